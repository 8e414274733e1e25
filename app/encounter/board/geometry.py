"""The geometry of an encounter, worked out from its walls, terrain, areas and effects."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import attrgetter

from app import limits
from app.encounter.board.conditions import is_shut_off
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Filter
from app.encounter.model.scene import MapWall
from app.encounter.model.state import Encounter, for_each, in_order, remembered
from app.rules.areas.coverage import Coverage, coverage
from app.rules.areas.templates import Template
from app.rules.movement.terrain import FLOOR, Ground, Terrain
from app.rules.space import distance as measure
from app.rules.space.layout import Layout
from app.rules.space.space import SQUARE_FEET, WIDEST, Point, Space, Square
from app.rules.value import Id

_AT = attrgetter("at")


@remembered(lambda state: state.painted_squares.version)
def painted(state: Encounter) -> dict[Square, Ground]:
    return {plot.square: plot.ground for plot in state.painted_squares.values()}


@remembered(lambda state: state.painted_squares.version)
def _solid(state: Encounter) -> frozenset[Square]:
    return frozenset(square for square, ground in painted(state).items() if ground.surface == "solid")


@remembered(lambda state: (state.walls.version, state.painted_squares.version))
def layout(state: Encounter) -> Layout:
    walls, solid = state.walls, _solid(state)
    earlier: dict[Hashable, tuple[dict[Id, MapWall], Layout]] = state.memory.setdefault(Layout, {})
    for built_from, built in list(earlier.values()):
        if built.solid == solid and _differ_only_in_doors(walls, built_from):
            return built.swung(lambda door: walls[door.id])
    earlier["last"] = dict(walls), Layout(walls.values(), solid)
    return earlier["last"][1]


def _differ_only_in_doors(walls: Mapping[Id, MapWall], others: Mapping[Id, MapWall]) -> bool:
    changed = ((wall, others.get(id)) for id, wall in walls.items() if wall is not others.get(id))
    return len(walls) == len(others) and all(
        other and (wall.start, wall.to, wall.kind) == (other.start, other.to, other.kind) for wall, other in changed
    )


def terrain(state: Encounter) -> Mapping[Square, Ground]:
    """Painted terrain, with what areas carry laid over it."""
    carried = tuple((area.terrain, area_coverage(state, area)) for area in in_order(state.areas) if area.terrain)
    return _overlaid(state, carried) if carried else painted(state)


@remembered(lambda state: state.painted_squares.version, keep=2)
def _overlaid(state: Encounter, carried: tuple[tuple[Terrain, Coverage], ...]) -> dict[Square, Ground]:
    ground = dict(painted(state))
    for kind, covers in carried:
        kind.lay(covers.squares, ground)
    return ground


def size_of(state: Encounter) -> Square:
    return state.scene.width, state.scene.height


def floor_under(state: Encounter, space: Space) -> int:
    ground = painted(state)
    return max(ground.get(square, FLOOR).height for square in space.squares())


@remembered(lambda state: (layout(state), state.scene.gridless, size_of(state)), keep=2 * limits.AREAS)
def coverage_of(state: Encounter, template: Template, source: Space | None) -> Coverage:
    return coverage(template, source, layout(state), gridless=state.scene.gridless, size=size_of(state))


def area_coverage(state: Encounter, area: Area) -> Coverage:
    world = state.world
    area = world.areas[area.id]
    centre = world.creatures.get(area.centred_on or "")
    return coverage_of(world, area.template, centre.space if centre else area.anchor)


def areas_between(state: Encounter, one: Space, other: Space, having: str) -> list[Area]:
    """Those with that field set that lie between two spaces."""
    areas = (each for each in state.areas.values() if getattr(each, having))
    return [each for each in areas if area_coverage(state, each).lies_between(one, other)]


def passes(creature: Creature, only: Filter, source: Creature | None) -> bool:
    if only == "all" or source is None:
        return True
    return creature.is_ally_of(source) if only == "allies" else creature.is_enemy_of(source)


def catching(state: Encounter, area: Area, covers: Coverage) -> Callable[[Creature], bool]:
    """The test of whether an area affects a creature."""
    source = state.creatures.get(area.source or "")
    left, top, right, bottom = covers.bounds

    def is_caught(creature: Creature) -> bool:
        if creature.id in area.rulings:
            return area.rulings[creature.id]
        if creature.id == area.centred_on:
            return area.include_source
        x, y = creature.at
        if not (left <= x <= right and top <= y <= bottom):
            return False
        if is_shut_off(state, source, creature) if source and source.inside else creature.inside:
            return False
        return covers.holds(creature.space) and passes(creature, area.affects, source)

    return lambda creature: is_caught(creature) and not is_buried(state, creature.space)


def creatures_near(state: Encounter, points: Iterable[Point]) -> list[Creature]:
    """A quick sieve, in order: all who could overlap a creature that stood at one of these."""
    across, down = zip(*points, strict=True)
    left, right, top, bottom = min(across) - WIDEST, max(across) + WIDEST, min(down) - WIDEST, max(down) + WIDEST
    places = for_each(state, state.creatures, _AT, _AT).items()
    return in_order({id: state.creatures[id] for id, (x, y) in places if left < x < right and top < y < bottom})


def caught(state: Encounter, area: Area, covers: Coverage) -> list[Creature]:
    """The creatures that an area affects."""
    named, (left, _top, right, _bottom) = {*area.rulings, area.centred_on}, covers.bounds
    near = {id: each for id, each in state.creatures.items() if left <= each.at[0] <= right or id in named}
    return list(filter(catching(state, area, covers), in_order(near)))


def is_buried(state: Encounter, space: Space) -> bool:
    if space.elevation >= 0 and not state.painted_squares:
        return False
    in_water = painted(state).get(space.square, FLOOR).surface == "water"
    return not in_water and space.top <= floor_under(state, space)


def distance(state: Encounter, a: Space, b: Space) -> float:
    return measure.distance(a, b, gridless=state.scene.gridless)


def in_reach(state: Encounter, source: Space, target: Space, feet: int) -> bool:
    return measure.in_reach(source, target, feet, gridless=state.scene.gridless)


def line_of_effect(state: Encounter, source: Space, target: Space) -> bool:
    if is_buried(state, source) or is_buried(state, target):
        return False
    return _connected(state, source, target)


@remembered(layout, keep=1024)
def _connected(state: Encounter, source: Space, target: Space) -> bool:
    return layout(state).connects("effect", source, target)


def threatens(state: Encounter, creature: Creature, space: Space, feet: int | None = None) -> bool:
    """Whether a space is in the reach of any of its melee Strikes, or else in a reach of so many feet."""
    (x, y), (far_x, far_y), feet = creature.at, space.at, creature.longest_reach if feet is None else feet
    if creature.inside or creature.is_hazard or max(abs(x - far_x), abs(y - far_y)) > feet / SQUARE_FEET + 5:
        return False
    return in_reach(state, creature.space, space, feet) and line_of_effect(state, creature.space, space)
