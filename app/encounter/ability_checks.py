"""The check that an ability calls for: a save, an attack, a skill, or one roll against every enemy."""

from app.encounter import stealth
from app.encounter.ability import Check, Outcome
from app.encounter.board import area_coverage, distance, effects_on, line_of_effect
from app.encounter.creature import Creature
from app.encounter.detection import detection
from app.encounter.draft import Draft
from app.encounter.frames import Acting, Activity, Rolling
from app.encounter.modifiers import cover_modifier, dc_of, modifiers_on, position, taking_cover
from app.encounter.rolls import Roll, roll_attack, roll_check
from app.encounter.state import Encounter, in_order
from app.i18n import N_
from app.rules.checks import DEGREES, Degree, Modifier, multiple_attack_penalty
from app.rules.cover import Cover
from app.rules.senses import SEEN
from app.rules.statistics import Statistic, domains

_USUAL_DC = 15
_LONGEST_SEEK = 30


def check_modifiers(
    state: Encounter, creature: Creature, statistic: Statistic, traits: tuple[str, ...], earlier_attacks: int
) -> list[Modifier]:
    penalty = multiple_attack_penalty(earlier_attacks=earlier_attacks, agile="agile" in traits) * ("attack" in traits)
    return [Modifier(N_("Multiple attack"), penalty), *modifiers_on(state, creature, domains(statistic))]


def save_modifiers(
    state: Encounter, target: Creature, save: Statistic, frame: Acting, cover: Cover | None = None
) -> list[Modifier]:
    modifiers = modifiers_on(state, target, domains(save))
    if save == "reflex" and (area := state.areas.get(frame.area or "")):
        covers = area_coverage(state, area)
        behind = all(square in covers.covered for square in target.space.squares() if square in covers.squares)
        modifiers.append(cover_modifier(cover or taking_cover(state, target, "standard" if behind else "none")))
    return modifiers


def make_check(draft: Draft, creature: Creature, target: Creature, frame: Acting, check: Check) -> Degree | None:
    activity = frame.activity
    if check.save:
        rolling = frame.saves.get(target.id, Rolling())
        modifiers = save_modifiers(draft, target, check.save, frame, rolling.cover)
        dc = dc_of(draft, creature, "spell") if check.dc is None else check.dc
        roll = roll_check(draft, target, target.modifier(check.save), modifiers, dc, rolling)
        degree = _incapacitation(roll.against(dc), creature, target, activity, 1)
        _tell_check(draft, target, check.save, roll, dc, degree, dc_known=creature.in_party, secret=check.secret)
        return degree

    statistic = check.rolled
    if "escape" in activity.traits and creature.modifier("acrobatics") > creature.modifier("athletics"):
        statistic = "acrobatics"
    modifiers = check_modifiers(draft, creature, statistic, activity.traits, frame.earlier_attacks)
    bonus = creature.modifier(statistic) if check.bonus is None else check.bonus
    if check.against == "ac":
        return roll_attack(
            draft, creature, target, activity.name, bonus, modifiers, frame.rolling, melee=activity.range == 0
        )
    if check.against:
        dc = dc_of(draft, target, check.against)
    else:
        lowered = {name for outcome in activity.outcomes.values() for name in outcome.lowers}
        holds = (
            effect.dc for effect in effects_on(draft, creature) if effect.dc and lowered & effect.conditions.keys()
        )
        dc = max(holds, default=_USUAL_DC) if check.dc is None else check.dc
    roll = roll_check(draft, creature, bonus, modifiers, dc, frame.rolling)
    degree = _incapacitation(roll.against(dc), creature, target, activity, -1)
    _tell_check(
        draft,
        creature,
        statistic,
        roll,
        dc,
        degree,
        dc_known=bool(check.against and target.in_party),
        secret=check.secret,
    )
    return degree


def _incapacitation(degree: Degree, creature: Creature, target: Creature, activity: Activity, favour: int) -> Degree:
    """A target of more than twice the spell's rank, or more than the user's level, does one step better."""
    if "incapacitation" not in activity.traits or target.level <= (
        2 * activity.rank if activity.rank else creature.level
    ):
        return degree
    return DEGREES[min(max(DEGREES.index(degree) + favour, 0), 3)]


def _tell_check(
    draft: Draft,
    roller: Creature,
    statistic: Statistic,
    roll: Roll,
    dc: int,
    degree: Degree,
    *,
    dc_known: bool,
    secret: bool,
) -> None:
    shown = (roll.facts() if roller.in_party else {}) | ({"dc": dc} if dc_known else {})
    draft.tell(
        "check", roller, secret=secret, gm=roll.facts() | {"dc": dc}, statistic=statistic, degree=degree, **shown
    )


def roll_against_all(draft: Draft, creature: Creature, frame: Acting) -> None:
    """One roll against each enemy's DC, as for Hide and Seek. It is made even if there is nobody there."""
    activity, check = frame.activity, frame.activity.check
    if not check or not check.roll or not check.against:
        return
    roll = roll_check(
        draft,
        creature,
        creature.modifier(check.roll),
        modifiers_on(draft, creature, domains(check.roll)),
        None,
        frame.rolling,
    )
    seeking = any(outcome.finds for outcome in activity.outcomes.values())
    reach = min(activity.range or _LONGEST_SEEK, _LONGEST_SEEK) if seeking else activity.range
    for other in in_order(draft.creatures):
        if not other.is_enemy_of(creature) or other.dead:
            continue
        if reach is not None and not (
            distance(draft, creature.space, other.space) <= reach and line_of_effect(draft, creature.space, other.space)
        ):
            continue
        if seeking and detection(draft, creature, other) in SEEN:
            continue
        cover = position(draft, other, creature, melee=False).cover if check.roll == "stealth" else "none"
        theirs = roll._replace(
            modifiers=[*roll.modifiers, *[cover_modifier(cover)] * (cover in ("standard", "greater"))]
        )
        dc = dc_of(draft, other, check.against)
        degree = theirs.against(dc)
        draft.tell(
            "contest",
            creature,
            secret=check.secret,
            gm=theirs.facts() | {"dc": dc},
            target=other,
            statistic=check.roll,
            degree=degree,
        )
        outcome = activity.outcome(degree) or Outcome()
        if outcome.hides:
            stealth.hide_from(draft, creature, other, outcome.hides, sneaking="sneak" in activity.traits)
        if outcome.finds:
            stealth.find(draft, creature, other, outcome.finds)
