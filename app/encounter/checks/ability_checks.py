"""The check that an ability calls for: a save, an attack, a skill, or one roll against every enemy."""

from app.encounter.board.conditions import effects_on
from app.encounter.board.geometry import area_coverage
from app.encounter.checks.rolls import Roll, roll_attack, roll_check
from app.encounter.draft import Draft
from app.encounter.model.ability import Check
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Acting, Activity, Rolling
from app.encounter.model.state import Encounter
from app.encounter.queries.modifiers import Position, dc_of, modifiers_on, taking_cover
from app.i18n import N_
from app.rules.checks.degrees import DEGREES, Degree, Modifier, multiple_attack_penalty
from app.rules.checks.statistics import Statistic, domains
from app.rules.sight.cover import Cover

_USUAL_DC = 15


def check_modifiers(
    state: Encounter, creature: Creature, statistic: Statistic, traits: tuple[str, ...], earlier_attacks: int
) -> list[Modifier]:
    penalty = multiple_attack_penalty(earlier_attacks=earlier_attacks, agile="agile" in traits) * ("attack" in traits)
    return [Modifier(N_("Multiple attack"), penalty), *modifiers_on(state, creature, domains(statistic))]


def save_modifiers(
    state: Encounter, target: Creature, save: Statistic, frame: Acting, rolling: Rolling | None = None
) -> list[Modifier]:
    modifiers = modifiers_on(state, target, domains(save))
    if save == "reflex" and (area := state.areas.get(frame.area or "")):
        covers = area_coverage(state, area)
        behind = all(square in covers.covered for square in target.space.squares() if square in covers.squares)
        cover: Cover = "standard" if behind else "none"
        where = Position(taking_cover(state, target, cover), None, taking_cover(state, target, cover, known=True))
        modifiers += where.cover_modifiers(rolling)
    return modifiers


def make_check(draft: Draft, creature: Creature, target: Creature, frame: Acting, check: Check) -> Degree | None:
    activity = frame.activity
    if check.save:
        rolling = frame.saves.get(target.id, Rolling())
        modifiers = save_modifiers(draft, target, check.save, frame, rolling)
        dc = dc_of(draft, creature, "spell") if check.dc is None else check.dc
        roll = roll_check(draft, target, target.modifier(check.save), modifiers, dc, rolling)
        degree = _incapacitation(roll.against(dc), creature, target, activity, 1)
        known_dc = dc_of(draft, creature, "spell", known=True) if check.dc is None else check.dc
        shown = known_dc if creature.in_party and not activity.private else None
        _tell_check(draft, target, check.save, roll, dc, degree, known_dc=shown, secret=check.secret)
        return degree

    # A roll for each creature in an area would count those that nobody has seen.
    unseen = bool(activity.area and not draft.public_mention(target))
    rolling = frame.rolling.but(hero=False) if unseen else frame.rolling
    statistic = check.rolled
    if "escape" in activity.traits and creature.modifier("acrobatics") > creature.modifier("athletics"):
        statistic = "acrobatics"
    modifiers = check_modifiers(draft, creature, statistic, activity.traits, frame.earlier_attacks)
    bonus = creature.modifier(statistic) if check.bonus is None else check.bonus
    if check.against == "ac":
        melee, secret = activity.range == 0, unseen or activity.private
        return roll_attack(
            draft, creature, target, activity.name, bonus, modifiers, rolling, melee=melee, secret=secret
        )
    if check.against:
        dc = dc_of(draft, target, check.against)
    else:
        lowered = {name for outcome in activity.outcomes.values() for name in outcome.lowers}
        holds = (
            effect.dc for effect in effects_on(draft, creature) if effect.dc and lowered & effect.conditions.keys()
        )
        dc = max(holds, default=_USUAL_DC) if check.dc is None else check.dc
    roll = roll_check(draft, creature, bonus, modifiers, dc, rolling)
    degree = _incapacitation(roll.against(dc), creature, target, activity, -1)
    shown = dc_of(draft, target, check.against, known=True) if check.against and target.in_party else None
    _tell_check(draft, creature, statistic, roll, dc, degree, known_dc=shown, secret=check.secret or unseen)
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
    known_dc: int | None,
    secret: bool,
) -> None:
    shown = (roll.known.facts() if roller.in_party else {}) | ({} if known_dc is None else {"dc": known_dc})
    draft.tell(
        "check", roller, secret=secret, gm=roll.facts() | {"dc": dc}, statistic=statistic, degree=degree, **shown
    )
