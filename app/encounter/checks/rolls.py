"""The one way in which a d20 is rolled, graded and told to each viewer."""

from typing import NamedTuple

from app.encounter.board.detection import detection
from app.encounter.draft import Draft
from app.encounter.effects.timers import happened
from app.encounter.model.creature import Creature
from app.encounter.model.event import Facts
from app.encounter.model.frames import Parts
from app.encounter.model.intent import RollChanges, Rolling
from app.encounter.model.roll import Attempt, Roll
from app.encounter.model.rule import RollTwice, SetDie, ShiftDegree
from app.encounter.model.tray import Amendable
from app.encounter.queries.applying import AppliedRule
from app.encounter.queries.attempts import Assessment, as_rolled, assess, graded, ignored_by, plain_attempt, rules_of
from app.encounter.queries.items import occasion_of
from app.encounter.queries.modifiers import as_known, modifiers_on, named, total
from app.i18n import N_
from app.rules.checks.degrees import Degree, Modifier
from app.rules.sight.senses import FLAT_CHECK_DC


class CheckResult(NamedTuple):
    attempt: Attempt
    assessed: Assessment
    roll: Roll
    degree: Degree | None
    shifts: list[AppliedRule[ShiftDegree]]

    @property
    def succeeded(self) -> bool:
        return self.degree in ("success", "critical_success")

    @property
    def total(self) -> int:
        return self.roll.die + self.attempt.bonus + total(self.assessed.modifiers)

    def facts(self, *, known: bool = False) -> Facts:
        """With `known`, as the players are told of it. Only its degree is then the true one."""
        modifiers, die = as_known(self.assessed.modifiers) if known else self.assessed.modifiers, self.roll.die
        bonus = self.attempt.bonus
        facts = {"die": die, "total": die + bonus + total(modifiers), "bonus": bonus, "modifiers": named(modifiers)}
        shifts = [(each.name, each.rule.by) for each in self.shifts if not (known and each.at.held.private)]
        if self.attempt.rolling.fortune:
            facts["luck"] = self.attempt.rolling.fortune
        return facts | marked(self.roll.typed) | ({"shifts": shifts} if shifts else {})

    def dc(self, *, known: bool = False) -> tuple[int | None, Parts]:
        defences = as_known(self.assessed.defences) if known else self.assessed.defences
        return None if self.attempt.dc is None else self.attempt.dc + total(defences), named(defences)


def marked(typed: bool) -> Facts:
    """The fact by which real dice look different in the log."""
    return {"typed": True} if typed else {}


def as_sent(draft: Draft, changes: RollChanges) -> Rolling:
    return Rolling(**changes.fields_of(RollChanges), by_gm=draft.context.sender.is_gm)


def amended(draft: Draft, attempt: Attempt, id: str) -> Attempt:
    for amendment in draft.cup.amendments_to(id):
        rolling, more = attempt.rolling, Modifier(N_("Amended"), amendment.bonus, amendment.bonus_type)
        rolling = rolling.but(drop=rolling.drop + amendment.drop, tick=rolling.tick + amendment.tick)
        rolling = rolling.but(by_gm=amendment.by_gm) if amendment.drop else rolling
        attempt = attempt.but(rolling=rolling, situational=(*attempt.situational, more))
    return attempt


def _label(draft: Draft, attempt: Attempt) -> str:
    """Players see those of their own rolls, so it counts no secret roll and names no unseen creature."""
    target = draft.creatures.get(attempt.occasion.target or "")
    if attempt.secret:
        return draft.cup.label("secret", attempt.statistic, attempt.roller, target.id if target else "")
    return draft.cup.label(
        attempt.statistic, attempt.roller, target.id if target and draft.public_mention(target) else ""
    )


def throw(draft: Draft, attempt: Attempt) -> CheckResult:
    """Of the attempt as amended. Fortune and misfortune cancel, and a Hero Point is itself a fortune effect."""
    id = _label(draft, attempt)
    attempt = amended(draft, attempt, id)
    roller, rolling, assessed = draft.creatures[attempt.roller], attempt.rolling, assess(draft, attempt)
    twice = rules_of(draft, attempt, RollTwice, assessed.occasion)
    luck = {rolling.fortune, *(each.rule.luck for each in twice)} - {None}
    lucky = rolling.fortune is not None or any(not each.at.held.private for each in twice)
    dice, draft.revealed = draft.dice(id, None if attempt.secret and attempt.private else roller), True
    if settled := rules_of(draft, attempt, SetDie, assessed.occasion):
        die, typed, lucky = min(max(settled[-1].at.amount(settled[-1].rule.die), 1), 20), False, True
    else:
        faces = [rolling.die] if rolling.die else [dice(20) for _die in range(2 if len(luck) == 1 else 1)]
        die, typed = (max if "fortune" in luck else min)(faces), dice.typed or rolling.die is not None
    modifiers = tuple(assessed.modifiers)
    declared = rolling.hero and not lucky and "failure" in (graded(draft, attempt, assessed, die).degree or "")
    if roller.hero_points and (declared or any(each.hero_point for each in draft.cup.amendments_to(id))):
        draft.change(roller, hero_points=roller.hero_points - 1)
        draft.tell("hero_point", roller, secret=attempt.secret, die=die, **marked(typed))
        dice = draft.dice(f"{id}/again", roller)
        roll = Roll(id=id, die=dice(20), typed=dice.typed, modifiers=modifiers, lucky=True)
        return result_of(draft, attempt, roll)
    return _graded(draft, attempt, assessed, Roll(id=id, die=die, typed=typed, modifiers=modifiers, lucky=lucky))


def result_of(draft: Draft, attempt: Attempt, roll: Roll, *, afresh: bool = False) -> CheckResult:
    """`afresh` for one roll against several creatures, whose modifiers may differ for each."""
    assessed = assess(draft, attempt) if afresh else as_rolled(assess(draft, attempt), roll)
    return _graded(draft, attempt, assessed, roll)


def _graded(draft: Draft, attempt: Attempt, assessed: Assessment, roll: Roll) -> CheckResult:
    degree, shifts = graded(draft, attempt, assessed, roll.die)
    for amendment in draft.cup.amendments_to(roll.id):
        degree, shifts = (amendment.degree, []) if amendment.degree else (degree, shifts)
    return CheckResult(attempt, assessed, roll, degree, shifts)


def conclude(draft: Draft, result: CheckResult) -> CheckResult:
    """It stands, and so uses up what lasts for one roll, unless that would betray it."""
    attempt, flat = result.attempt, result.attempt.statistic == "flat"
    roller = draft.creatures[attempt.roller]
    draft.cup.amendables.append(
        Amendable(
            id=result.roll.id,
            subject="check",
            creature=roller.id,
            public=not attempt.secret,
            failed=result.degree is not None and not result.succeeded,
            flat=flat,
            lucky=result.roll.lucky,
        )
    )
    if not flat and not (attempt.secret and attempt.private):
        happened(draft, roller, "rolls")
    if "attack" in attempt.counts_as:
        happened(draft, roller, "attack-roll")
    return result


def roll_check(draft: Draft, attempt: Attempt) -> CheckResult:
    """At once, for a check that nothing can interrupt."""
    return conclude(draft, throw(draft, attempt))


def flat_attempt(creature: Creature, dc: int, die: int | None = None, *, secret: bool = False) -> Attempt:
    occasion = occasion_of("Flat check", creature.id)
    return plain_attempt(creature, "flat", occasion, dc=dc, rolling=Rolling(die=die), secret=secret)


def tell_flat_check(draft: Draft, result: CheckResult, why: str) -> None:
    roller, typed = draft.creatures[result.attempt.roller], marked(result.roll.typed)
    facts: Facts = {"die": result.roll.die, "dc": result.attempt.dc, "passed": result.succeeded}
    withheld = typed | {"roll": result.roll.id}
    facts |= withheld if roller.in_party else {}
    draft.tell("flat_check", roller, secret=result.attempt.secret, gm=withheld, reason=why, **facts)


def passes_flat_check(
    draft: Draft, creature: Creature, dc: int, why: str, die: int | None = None, *, secret: bool = False
) -> bool:
    result = roll_check(draft, flat_attempt(creature, dc, die, secret=secret))
    tell_flat_check(draft, result, why)
    return result.succeeded


def finds_its_mark(
    draft: Draft,
    creature: Creature,
    target: Creature,
    attempt: Attempt | None,
    rolling: Rolling,
    *,
    secret: bool = False,
) -> bool:
    found = detection(draft, creature, target)
    dc = FLAT_CHECK_DC.get(found, 0)
    if dc and attempt:
        dc += total(modifiers_on(draft, creature, {"targeting"}, attempt.occasion, with_item=True))
    if dc <= 1 or (attempt and {"flat-check", found} & ignored_by(draft, attempt, attempt.occasion)):
        return True
    return passes_flat_check(draft, creature, dc, N_("to find its mark"), rolling.flat_die, secret=secret)
