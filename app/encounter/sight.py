"""What can be seen from where: line of sight, cut down to what is lit."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app import limits
from app.encounter.board import area_coverage, conditions, is_buried, layout
from app.encounter.creature import Creature
from app.encounter.effect import Obscurity
from app.encounter.state import Encounter, in_order, remembered
from app.rules.conditions import with_implied
from app.rules.coverage import Coverage
from app.rules.senses import Vision
from app.rules.space import SQUARE_FEET, Point
from app.rules.visibility import box, visible_from

NOWHERE = shapely.Polygon()
_CIRCLE = np.column_stack([np.cos(turn := np.linspace(0, 2 * np.pi, 48, endpoint=False)), np.sin(turn)])
_ARMS_LENGTH = 1.6
_Glow = tuple[Point, int]


class Viewpoint(NamedTuple):
    eye: Point
    vision: Vision
    side: int


class Regions(tuple[BaseGeometry, ...]):
    """Remembered regions, told apart by identity, because hashing a polygon reads all of it."""

    def __hash__(self) -> int:
        return hash(tuple(map(id, self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Regions) and list(map(id, self)) == list(map(id, other))

    def __ne__(self, other: object) -> bool:
        return not self == other


def _surroundings(state: Encounter) -> tuple[object, ...]:
    return layout(state).stopping("sight"), state.scene.width, state.scene.height


def viewpoint(state: Encounter, creature: Creature) -> Viewpoint:
    space = creature.space
    blind = creature.dead or "blinded" in with_implied(conditions(state, creature)) or is_buried(state, space)
    return Viewpoint(layout(state).heart(space), "none" if blind else creature.vision, space.side)


@remembered(_surroundings, keep=512)
def line_of_sight(state: Encounter, eye: Point) -> BaseGeometry:
    region = visible_from(eye, layout(state).stopping("sight"), box(0, 0, state.scene.width, state.scene.height))
    shapely.prepare(region)
    return region


@remembered(_surroundings, keep=2 * limits.LIGHTS)
def _within(state: Encounter, at: Point, radius: float) -> BaseGeometry:
    """What a point has in sight within a radius, in squares."""
    return visible_from(at, layout(state).stopping("sight"), _CIRCLE * radius + at)


@remembered(lambda state: (state.lights.version, state.creatures.version))
def _glows(state: Encounter) -> tuple[tuple[_Glow, ...], tuple[_Glow, ...]]:
    """Placed lights, and carried ones."""
    carriers = [creature for creature in state.creatures.values() if creature.light and not creature.hidden]
    return _placed(state), tuple(sorted((layout(state).heart(each.space), each.light) for each in carriers))


@remembered(lambda state: state.lights.version)
def _placed(state: Encounter) -> tuple[_Glow, ...]:
    return tuple(sorted((light.at, light.feet) for light in state.lights.values() if light.lit and light.feet))


@remembered(_surroundings, keep=8)
def _lit_by(state: Encounter, glows: tuple[_Glow, ...], times: int) -> BaseGeometry:
    region = shapely.union_all([_within(state, at, times * feet / SQUARE_FEET) for at, feet in glows])
    shapely.prepare(region)
    return region


def pools_of_light(state: Encounter, *, bright: bool) -> list[BaseGeometry]:
    """Where lights shine brightly, or at least dimly. Placed ones are merged once and kept."""
    times = 1 if bright else 2
    placed, carried = _glows(state)
    pools = [_within(state, at, times * feet / SQUARE_FEET) for at, feet in carried]
    return [_lit_by(state, placed, times), *pools] if placed else pools


def obscured(state: Encounter, *kinds: Obscurity) -> tuple[Coverage, ...]:
    return tuple(area_coverage(state, area) for area in in_order(state.areas) if area.obscures in kinds)


@remembered(lambda state: None, keep=limits.AREAS)
def _region(state: Encounter, covers: Coverage) -> BaseGeometry:
    if covers.shape is not None:
        return covers.shape
    squares = {*covers.squares, *(covers.source.squares() if covers.template.shape == "emanation" else ())}
    x, y = np.array(sorted(squares), float).reshape(-1, 2).T
    return shapely.union_all(shapely.box(x, y, x + 1, y + 1))


def seen_from(state: Encounter, view: Viewpoint) -> BaseGeometry:
    if view.vision == "none":
        return NOWHERE
    darkness: dict[Vision, tuple[Obscurity, ...]] = {"greater-darkvision": (), "darkvision": ("greater-darkness",)}
    shrouds = obscured(state, *darkness.get(view.vision, ("darkness", "greater-darkness")))
    needs_light = state.scene.light == "dark" and view.vision not in darkness
    return _seen(state, view.eye, _touching(state, view, bright=False) if needs_light else None, shrouds)


def _touching(state: Encounter, view: Viewpoint, *, bright: bool) -> Regions:
    """Only the light in sight, so that a torch moving elsewhere changes nothing here."""
    sight = line_of_sight(state, view.eye)
    return Regions(pool for pool in pools_of_light(state, bright=bright) if sight.intersects(pool))


def _lit_part(region: BaseGeometry, pools: Regions) -> BaseGeometry:
    return _areas_of(shapely.union_all([_areas_of(region.intersection(pool)) for pool in pools]))


@remembered(_surroundings, keep=64)
def _seen(state: Encounter, eye: Point, pools: Regions | None, shrouds: tuple[Coverage, ...]) -> BaseGeometry:
    region = line_of_sight(state, eye)
    if pools is not None:
        region = _lit_part(region, pools)
    for shroud in shrouds:
        region = _areas_of(region.difference(_region(state, shroud)))
    shapely.prepare(region)
    return region


def _areas_of(region: BaseGeometry) -> BaseGeometry:
    """Without the lines and points that are left where two regions only touch."""
    if isinstance(region, shapely.Polygon | shapely.MultiPolygon):
        return region
    return shapely.MultiPolygon([part for part in shapely.get_parts(region) if isinstance(part, shapely.Polygon)])


def felt_from(state: Encounter, view: Viewpoint) -> BaseGeometry:
    """The ground beside a creature, which it knows even in the dark."""
    return _within(state, view.eye, _ARMS_LENGTH + (view.side - 1) * 0.71)


@remembered(lambda state: state.creatures.version)
def party(state: Encounter) -> list[Creature]:
    """Those whose sight the players share."""
    return [creature for creature in in_order(state.creatures) if creature.in_party and not creature.hidden]


def party_sight(state: Encounter) -> Regions:
    return Regions(seen_from(state, viewpoint(state, member)) for member in party(state))


def party_bright_sight(state: Encounter) -> Regions:
    """The part of the party's sight that is as clear as day to whoever sees it."""
    views = [viewpoint(state, member) for member in party(state)]
    dimmed = state.scene.light != "bright"
    return Regions(
        _brightly_lit(state, Regions([seen_from(state, view)]), _touching(state, view, bright=True))
        if dimmed and view.vision == "normal"
        else seen_from(state, view)
        for view in views
    )


@remembered(lambda state: None, keep=64)
def _brightly_lit(state: Encounter, seen: Regions, pools: Regions) -> BaseGeometry:
    return _lit_part(seen[0], pools)
