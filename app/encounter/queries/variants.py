"""What `option` may choose without a step of its own: the statistic or the DC of a check, or the way of moving."""

from app.encounter.board.geometry import floor_under, terrain
from app.encounter.model.ability import Ability
from app.encounter.model.check import Check, Harder
from app.encounter.model.creature import Creature
from app.encounter.model.feature import every_step, slug_of
from app.encounter.model.occasion import Occasion
from app.encounter.model.plain_steps import MoveStep
from app.encounter.model.rule import RollInstead
from app.encounter.model.state import Encounter
from app.encounter.queries.applying import rules_for
from app.encounter.queries.items import occasion_of_ability
from app.encounter.queries.modifiers import with_speeds
from app.rules.checks.knowledge import TRAITS_KNOWN, skills_to_identify
from app.rules.checks.statistics import SKILLS, domains
from app.rules.movement.mover import MoveAction
from app.rules.movement.terrain import FLOOR


def statistics_for(creature: Creature, check: Check | None) -> list[str]:
    """Those that its user may choose among, with any Lore that it has."""
    if check and check.dc_from == "knowledge":
        return sorted({*TRAITS_KNOWN, "medicine", *creature.lores})
    if not (check and check.any_skill):
        return []
    attacks = {
        "melee": any(each.melee for each in creature.strikes),
        "ranged": any(each.increment for each in creature.strikes),
        "unarmed": any("unarmed" in each.traits for each in creature.strikes),
        "spell": creature.spell_attack,
    }
    return [*(name for name, has in attacks.items() if has), *sorted({*SKILLS, *creature.skills})]


def chosen_statistic(creature: Creature, check: Check, option: str | None) -> str | None:
    return slug_of(option) if option and slug_of(option) in statistics_for(creature, check) else None


def statistics_to_roll(
    state: Encounter, creature: Creature, check: Check, occasion: Occasion, rank: int = 0
) -> list[str]:
    """Those that will do unless its user names another, and in which it has that proficiency rank."""
    usual, target = [check.rolled, *check.or_roll], state.creatures.get(occasion.target or "")
    if check.dc_from == "knowledge":
        usual = [*skills_to_identify(target.traits if target else ())]
    counts_as = {domain for each in usual for domain in domains(each)}
    instead = rules_for(state, creature, RollInstead, occasion, counts_as, with_item=True)
    others = (each.rule.statistic for each in instead)
    ranks = {each: creature.rank_in(each) for each in (*usual, *others)}
    return [each for each, has in ranks.items() if has is None or has >= max(rank, check.trained)]


def dcs_for(state: Encounter, creature: Creature, ability: Ability) -> list[str]:
    """The usual DC, and each higher one that it may try."""
    if not ((check := ability.check) and check.harder):
        return []
    occasion = occasion_of_ability(state, creature, ability)
    dcs = Harder(dc=check.dc or 0), *check.harder
    return [each.option for each in dcs if statistics_to_roll(state, creature, check, occasion, each.rank)]


def chosen_dc(check: Check | None, option: str | None) -> Harder | None:
    return next((each for each in check.harder if each.option == slug_of(option)), None) if check and option else None


def ways_for(state: Encounter, creature: Creature, step: MoveStep) -> list[MoveAction]:
    """The step's own, and each other that it allows and that the creature has a Speed for."""
    others: list[MoveAction] = [each for each in step.or_move if with_speeds(state, creature).speed_for(each)]
    return [step.action, *others] if others else []


def _way_in_use(state: Encounter, creature: Creature) -> MoveAction | None:
    surfaces = {terrain(state).get(square, FLOOR).surface for square in creature.space.squares()}
    if creature.aloft:
        return "fly" if creature.aloft == "flying" else "climb"
    if "water" in surfaces:
        return "swim"
    return "burrow" if "solid" in surfaces or creature.elevation < floor_under(state, creature.space) else None


def as_it_moves(state: Encounter, creature: Creature, step: MoveStep, option: str | None = None) -> MoveStep:
    """In the way that was chosen, or else the one that it is using."""
    if not (ways := ways_for(state, creature, step)):
        return step
    wanted = slug_of(option or ""), _way_in_use(state, creature), step.action
    return step.but(action=next(way for each in wanted for way in ways if way == each), or_move=())


def variants_of(state: Encounter, creature: Creature, ability: Ability) -> list[str]:
    moves = (each for each in every_step(ability.steps) if isinstance(each, MoveStep))
    ways = (way for step in moves for way in ways_for(state, creature, step))
    return list(dict.fromkeys((*statistics_for(creature, ability.check), *dcs_for(state, creature, ability), *ways)))
