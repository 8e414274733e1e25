"""Keeping each creature's body as its rules say, and finding room for one that grows."""

from itertools import product
from operator import attrgetter

from app.encounter.board.detection import known_as
from app.encounter.board.geometry import layout, line_of_effect
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.state import ids_where
from app.encounter.queries.bodies import with_body_rules, with_its_body
from app.encounter.queries.hazards import hazards
from app.encounter.queries.routes import occupant
from app.encounter.triggers.tripping import trips
from app.rules.sight.senses import LOCATED
from app.rules.space.space import Point, Space, tidy

_IS_CHANGED = attrgetter("natural")


def reshape(draft: Draft) -> None:
    ids = with_body_rules(draft).union(ids_where(draft, _IS_CHANGED))
    for creature in [each for each in draft.creatures.values() if each.id in ids] if ids else ():
        now = creature if creature.away else with_its_body(draft, creature)
        if now.space.side > creature.space.side:
            draft.put(now.but(at=_room_for(draft, now, creature.space)))
            trips(draft, hazards(draft), creature.id, creature.space)
        else:
            draft.put(now)


def _room_for(draft: Draft, creature: Creature, had: Space) -> Point:
    """Of the places that hold its old space, the least cramped. It grows east and south where it can."""
    (x, y), heart = had.at, had._replace(size="medium")
    shifts = product(range(creature.space.side - had.side + 1), repeat=2)

    def cramped(at: Point) -> tuple[int, int, bool]:
        space = creature.space._replace(at=at)
        inside = list(filter(draft.scene.contains, space.squares()))
        walled = sum(
            each in layout(draft).solid or not line_of_effect(draft, heart, heart._replace(at=each)) for each in inside
        )
        # Where it ends up must not tell of a creature that the players have not found.
        other = occupant(draft, creature, space)
        return -len(inside), walled, bool(other and known_as(draft, other) in LOCATED)

    return min(((tidy(x - i), tidy(y - j)) for i, j in shifts), key=cramped)
