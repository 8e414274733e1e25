"""Resolving an activity on one target: whether it takes, its check, and its damage or healing."""

from app.encounter.actions.outcomes import affect, attempt_on, is_done_in_secret
from app.encounter.board.conditions import is_spared
from app.encounter.board.detection import detection
from app.encounter.checks.rolls import finds_its_mark
from app.encounter.damage.blows import deal
from app.encounter.damage.healing import heal
from app.encounter.damage.rolling import with_share
from app.encounter.draft import Draft
from app.encounter.effects.stealth import give_away
from app.encounter.model.check import Check
from app.encounter.model.creature import Creature
from app.encounter.model.feature import Outcome
from app.encounter.model.frames import Acting, Checking
from app.encounter.model.intent import Activity
from app.encounter.model.occasion import Occasion
from app.encounter.model.roll import Attempt
from app.encounter.queries.applying import setting
from app.encounter.queries.defences import immunities_of, is_immune
from app.encounter.queries.items import occasion_of_ability
from app.encounter.queries.modifiers import modifiers_on, total
from app.encounter.queries.situation import is_so
from app.encounter.queries.targeting import fits
from app.encounter.triggers.moments import announce, pauses
from app.rules.checks.damage import basic_save_share
from app.rules.checks.degrees import Degree
from app.rules.sight.senses import LOCATED

_ATTACK_SHARE: dict[Degree, float] = {"critical_success": 2, "success": 1, "failure": 0, "critical_failure": 0}
_NOTHING_MORE = Outcome()


def resolve_next(draft: Draft, creature: Creature, frame: Acting) -> None:
    """The first of the targets that are left: its check, then its damage, then all else."""
    activity, target = frame.activity, draft.creatures.get(frame.left[0])
    occasion = occasion_of_ability(draft, creature, activity, frame.left[0])
    if target and frame.phase == "aim":
        healed = activity.healing and _mends(draft, activity, target)
        attempt = attempt_on(draft, creature, target, frame, occasion) if activity.check and not healed else None
        if frame.after is None and not _takes(draft, creature, target, frame, occasion, attempt, healed=bool(healed)):
            target = None
        elif attempt:
            asks = bool(activity.check and activity.check.save) and not attempt.secret and target.id not in frame.saves
            draft.push(
                Checking(creature=attempt.roller, attempt=attempt, asks=asks), frame.but(phase="damage", degree=None)
            )
            return
        elif target.id != creature.id and pauses(draft, frame, "targeted", target, occasion):
            return
        elif healed:
            typed = creature.in_party and frame.rolling.damage is not None
            more = total(modifiers_on(draft, target, {"healing-received"}, occasion))
            heal(draft, target, max(0, frame.healing + more), typed=typed)
            frame = affect(draft, creature, draft.creatures[target.id], frame, _NOTHING_MORE, occasion)
            frame, target = frame.but(reached=(*frame.reached, target.id)), None
    if target:
        outcome = (activity.outcome(frame.degree) if frame.degree else None) or _NOTHING_MORE
        if frame.phase != "effects":
            _harm(draft, creature, target, frame, outcome, occasion)
            if draft.scheduled:
                draft.push(frame.but(phase="effects"))
                return
        frame = affect(draft, creature, target, frame, outcome, occasion).but(reached=(*frame.reached, target.id))
        # What heals is hostile only to one that it harms, and must not tell of an unseen one in its area.
        if activity.healing and activity.damage and (not activity.area or draft.public_mention(target)):
            give_away(draft, creature)
    if len(frame.left) == 1 and not activity.again:
        end_hiding_if_hostile(draft, creature, frame)
    draft.push(frame.but(left=frame.left[1:], phase="aim", after=None))


def _mends(draft: Draft, activity: Activity, target: Creature) -> bool:
    """A spell or an item of neither energy heals those with void healing too."""
    either = activity.damage or not {"vitality", "void"}.isdisjoint(activity.traits)
    neutral = bool(activity.rank or activity.is_item) and not either
    return neutral or is_so(draft, target, "healed-by-void") == ("void" in activity.traits)


def end_hiding_if_hostile(draft: Draft, creature: Creature, frame: Acting) -> None:
    """Whether or not it caught anyone, which its user may not know."""
    activity = frame.activity
    attacks = "attack" in activity.traits and activity.aim != "self"
    harms = activity.damage or (not frame.automatic and _is_resisted(activity))
    if attacks or (harms and not activity.healing and not activity.is_constant_aura):
        give_away(draft, creature)


def _is_resisted(activity: Activity) -> bool:
    """It calls for a save, or rolls against its target to leave an effect there."""
    if not (check := activity.check):
        return False
    leaves = any(each.effect and not each.on_self for each in activity.outcomes.values())
    return bool(check.save or (check.against and leaves))


def is_unaffected(draft: Draft, creature: Creature, target: Creature, occasion: Occasion) -> bool:
    assert occasion.item
    spared = is_spared(draft, target, occasion.item.name, creature.id)
    return target.id != creature.id and (spared or is_immune(draft, target, _as_felt(draft, target, occasion)))


def _as_felt(draft: Draft, target: Creature, occasion: Occasion) -> Occasion:
    """What a healing effect leaves on a creature is not shut out by its immunity to harm from the same energy."""
    if not occasion.item or "healing" not in occasion.traits:
        return occasion
    own = "void" if is_so(draft, target, "healed-by-void") else "vitality"
    return occasion.but(item=occasion.item.but(traits=tuple(each for each in occasion.traits if each != own)))


def _takes(
    draft: Draft,
    creature: Creature,
    target: Creature,
    frame: Acting,
    occasion: Occasion,
    attempt: Attempt | None,
    *,
    healed: bool,
) -> bool:
    activity = frame.activity
    # Only the GM's ruling lets an undetected creature be targeted, and then there is nothing to roll.
    aimed = not activity.area and not frame.subordinate and detection(draft, creature, target) in LOCATED
    own = attempt if attempt and attempt.roller == creature.id else None
    if aimed and not finds_its_mark(draft, creature, target, own, frame.rolling):
        return False
    if target.id == creature.id:
        return True
    if healed:  # what heals a creature is not shut out by the immunity that keeps the same energy from harming it
        traits = tuple(each for each in activity.traits if each not in ("vitality", "void"))
        occasion = occasion_of_ability(draft, creature, activity.but(traits=traits), target.id)
    refused = not fits(target, activity) or is_spared(draft, target, activity.stem, creature.id)
    # The GM's ruling sets aside what would have been refused, which an immunity never is.
    if (refused and not frame.overruled) or is_immune(draft, target, _as_felt(draft, target, occasion)):
        draft.revealed = True
        draft.tell("unaffected", target, name=activity.name, secret=is_done_in_secret(draft, creature, activity))
        return False
    return True


def _usual_share(check: Check, degree: Degree) -> float:
    if not check.save:
        return _ATTACK_SHARE[degree]
    return basic_save_share(degree) if check.basic else "failure" in degree


def _harm(
    draft: Draft, creature: Creature, target: Creature, frame: Acting, outcome: Outcome, occasion: Occasion
) -> None:
    check, degree, share = frame.activity.check, frame.degree, outcome.share
    if share is None:
        share = 1 if check is None else _usual_share(check, degree) if degree else 0
    if check and check.save and degree:
        occasion = occasion.stating({"check:save": True, "check:statistic": (check.save,), "check:outcome": (degree,)})
        share /= 2 if degree == "failure" and setting(draft, target, "halves-failures", occasion) else 1
    attack = bool(check and check.against == "ac")
    hits = (occasion.stating({"check:outcome": (degree,)}),) if attack and degree and "success" in degree else ()
    if frame.damage and share:
        critical = degree == ("critical_failure" if check and check.save else "critical_success")
        if attack and critical and "critical-hits" in immunities_of(draft, target):
            share = min(share, 1)
        rolled = with_share(frame.damage, share, *["critical-hits"] * (attack and critical))
        deal(draft, target, rolled, occasion, critical=critical, hits=hits, private=frame.activity.private)
    elif hits:
        announce(draft, "hits", creature, hits[0])
