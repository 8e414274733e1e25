"""What `option` may choose without a step of its own: the statistic for a check, or the way of moving."""

from app.encounter.board.geometry import floor_under, terrain
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import Check, MoveStep, every_step, slug_of
from app.encounter.model.state import Encounter
from app.encounter.queries.modifiers import with_speeds
from app.rules.checks.statistics import SKILLS
from app.rules.movement.mover import MoveAction
from app.rules.movement.terrain import FLOOR


def statistics_for(creature: Creature, check: Check | None) -> list[str]:
    """Those that its user may choose among, with any Lore that it has."""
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
    return list(dict.fromkeys((*statistics_for(creature, ability.check), *ways)))
