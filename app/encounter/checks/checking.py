"""A check that others may interrupt: as its target is chosen, once it is rolled, and when it hits."""

from collections.abc import Sequence

from app.encounter.checks.rolls import CheckResult, conclude, result_of, tell_flat_check, throw
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.event import Facts
from app.encounter.model.frames import Checking, Prompt, Striking
from app.encounter.model.roll import Attempt
from app.encounter.model.rule import Remind
from app.encounter.queries.attempts import assess, chips_of, rules_of
from app.encounter.queries.modifiers import as_known, named
from app.encounter.triggers.moments import announce, pauses
from app.i18n import N_


def advance_check(draft: Draft, frame: Checking) -> None:
    attempt, occasion = frame.attempt, frame.attempt.occasion
    roller, target = draft.creatures[frame.creature], draft.creatures.get(occasion.target or "")
    if frame.roll is None:
        aimed = target and occasion.origin not in (None, target.id)
        occasion = occasion.stating({"check:statistic": attempt.counts_as})
        if target and aimed and pauses(draft, frame, "targeted", target, occasion):
            return
        if frame.asks and roller.seat and not roller.rolls_unaided:
            draft.push(_save_prompt(draft, roller, attempt), frame.but(asks=False, after="targeted"))
            return
        if not attempt.secret and pauses(draft, frame, "check-begins", roller, occasion):
            return
        result = throw(draft, attempt)
        attempt, frame = result.attempt, frame.but(attempt=result.attempt, roll=result.roll)
    else:
        result = result_of(draft, attempt, frame.roll)
    occasion = result.assessed.occasion.stating({
        "check:outcome": (result.degree or "",),
        "check:die": result.roll.die,
        "check:total": result.total,
        "check:adjusted-by": tuple(each.slug for each in attempt.occasion.added if not each.private),
        "check:fortune": result.roll.lucky,
    })  # fmt: skip
    if not attempt.secret and pauses(draft, frame, "check-rolled", roller, occasion):
        return
    if target and "ac" in attempt.defence and result.succeeded and pauses(draft, frame, "is-hit", target, occasion):
        return
    tell_check(draft, result)
    conclude(draft, result)
    if frame.reports:
        waiting = draft.pending.frames[-1]
        draft.update_top(degree=result.degree, **{"occasion": occasion} if isinstance(waiting, Striking) else {})
    if not attempt.secret:
        announce(draft, "check-ends", roller, occasion)


def _save_prompt(draft: Draft, roller: Creature, attempt: Attempt) -> Prompt:
    assessed, item = assess(draft, attempt), attempt.occasion.item
    origin = draft.creatures.get(attempt.occasion.origin or "", roller)
    return Prompt(
        id=draft.context.new_id(),
        kind="save",
        creature=roller.id,
        about=origin.id,
        activity=item.name if item and not attempt.private and draft.public_mention(origin) else None,
        save=attempt.statistic,
        parts=named(assessed.modifiers),
        known_parts=named(as_known(assessed.modifiers)),
        chips=tuple(each.name for each in chips_of(draft, attempt, assessed.occasion)),
    )


def tell_check(draft: Draft, result: CheckResult) -> None:
    attempt, occasion = result.attempt, result.assessed.occasion
    roller, defender = draft.creatures[attempt.roller], draft.creatures.get(attempt.defender or "")
    if attempt.statistic == "flat":
        tell_flat_check(draft, result, N_("to shake it off"))
        return
    reminders = rules_of(draft, attempt, Remind, occasion.stating({"check:outcome": (result.degree or "",)}))
    chips = [each.name for each in chips_of(draft, attempt, occasion)]
    withheld = result.facts() | _listed(reminders=[(each.name, each.rule.text) for each in reminders], chips=chips)
    withheld["roll"] = result.roll.id
    shown: Facts = {"degree": result.degree}
    if roller.in_party:
        public = [(each.name, each.rule.text) for each in reminders if not each.at.held.private]
        shown |= result.facts(known=True) | {"roll": result.roll.id} | _listed(reminders=public, chips=chips)
    if not defender or "ac" not in attempt.defence:
        # The DC of a plain check is as its sender gave it.
        known = occasion.item is None or (defender and defender.in_party and not attempt.private)
        shown |= {"dc": result.dc(known=True)[0]} if known else {}
        dc, defences = result.dc()
        withheld |= {"dc": dc} | _listed(defences=defences)
        draft.tell("check", roller, secret=attempt.secret, gm=withheld, statistic=attempt.statistic, **shown)
        return
    withheld |= dict(zip(("ac", "defences"), result.dc(), strict=True))
    shown |= dict(zip(("ac", "defences"), result.dc(known=True), strict=True)) if defender.in_party else {}
    seen, withheld["strike"] = draft.public_mention(roller), occasion.item and occasion.item.name
    shown["strike"] = withheld["strike"] if seen else None
    subject = roller if seen else defender
    draft.tell("strike", subject, secret=attempt.secret, gm=withheld, attacker=roller, target=defender, **shown)


def _listed(**lists: Sequence[object]) -> Facts:
    return {name: each for name, each in lists.items() if each}
