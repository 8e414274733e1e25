"""A fall, which a reaction may stop, and its damage."""

from app.encounter.board.geometry import floor_under, painted
from app.encounter.damage.blows import deal_amount
from app.encounter.draft import Draft
from app.encounter.effects.lasting import give_condition
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Falling
from app.encounter.queries.hazards import hazards
from app.encounter.queries.items import occasion_of
from app.encounter.queries.modifiers import modifiers_on, total
from app.encounter.triggers.moments import pauses
from app.encounter.triggers.tripping import trips
from app.rules.checks.damage import Part
from app.rules.movement.terrain import FLOOR, falling_damage


def fall(draft: Draft, creature: Creature, *, slips: bool = False, lands_prone: bool = False) -> None:
    """To the ground, if it is above it. One that `slips` may catch an edge that is beside it."""
    creature = draft.change(creature, aloft=None)
    edge = slips and _is_beside_an_edge(draft, creature)
    advance_fall(draft, Falling(creature=creature.id, past_an_edge=edge, lands_prone=lands_prone))


def _is_beside_an_edge(draft: Draft, creature: Creature) -> bool:
    x, y = creature.at
    around = (creature.space._replace(at=(x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    return any(floor_under(draft, each) >= creature.elevation for each in around)


def advance_fall(draft: Draft, frame: Falling) -> None:
    creature = draft.creatures[frame.creature]
    floor = floor_under(draft, creature.space)
    if (feet := creature.elevation - floor) > 0:
        occasion = occasion_of("Fall", creature.id, creature.id).stating(
            {"item:edge": frame.past_an_edge, "item:feet": feet}
        )
        if creature.aloft or pauses(draft, frame, "would-fall", creature, occasion):
            return
        draft.change(creature, elevation=floor)
        draft.tell("fell", creature, feet=feet)
        ground = painted(draft).get(creature.space.square, FLOOR)
        feet += total(modifiers_on(draft, creature, {"fall"}, occasion))
        if damage := falling_damage(feet, water_depth=ground.depth if ground.surface == "water" else 0):
            deal_amount(draft, creature, [Part(damage, "bludgeoning")], knocks_prone=True)
        trips(draft, hazards(draft), creature.id, creature.space)
    if frame.lands_prone:
        give_condition(draft, creature, "prone")
