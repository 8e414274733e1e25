"""What a creature can see: its line of sight, cut down to what is lit and not shrouded."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import attrgetter, itemgetter, or_
from typing import NamedTuple

import numpy as np
import shapely

from app import limits
from app.encounter.board.conditions import conditions
from app.encounter.board.geometry import area_coverage, is_buried, layout
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Obscurity
from app.encounter.model.state import Encounter, creatures_where, in_order, remembered
from app.rules.areas.coverage import Coverage
from app.rules.checks.conditions import with_implied
from app.rules.sight.light import Glow
from app.rules.sight.region import NOWHERE, Region, Window
from app.rules.sight.senses import DARKVISIONS, Vision
from app.rules.sight.visibility import visible_on_map
from app.rules.space.barriers import Barriers
from app.rules.space.layout import Layout
from app.rules.space.raster import CELLS, rasterise
from app.rules.space.space import Point, Space

_OUTWARD, _OBSCURES, _CONCEALS = map(attrgetter, ("outward", "obscures", "conceals"))
_BESIDES_CREATURES = "effect", "area", "light", "scene", "wall", "plot"
_WHAT_SIGHT_RESTS_ON, _THE_SETTING = itemgetter("creature", *_BESIDES_CREATURES), itemgetter(*_BESIDES_CREATURES)
_ARMS_LENGTH = 1.6
_DARK: tuple[Obscurity, ...] = ("darkness", "greater-darkness")


@dataclass(frozen=True)
class Sight:
    """Asked three ways: of a creature's space, as cells to remember, and as outlines to draw."""

    walls: Layout
    line: Region
    """As far as walls decide it."""
    unshrouded: Region
    """The same, less what lies in or behind magical darkness."""
    on_map: Region
    """The line runs a little past the map's edge, where a light can shine round the end of a wall."""
    eye: Point
    reach: float
    """How far it knows the ground by touch, in squares."""
    blind: bool
    needs_light: bool
    needs_bright_light: bool
    torch: Glow | None
    others: tuple[Glow, ...]
    """The lights that are not in the hands of one of the party who can see."""

    def _lit(self, space: Space, glows: tuple[Glow, ...], *, bright: bool) -> int:
        return reduce(or_, (glow.pool(self.walls, bright=bright).holds(self.walls, space) for glow in glows), 0)

    def shows(self, space: Space, glows: tuple[Glow, ...]) -> tuple[bool, bool]:
        """Whether any of a space is seen, and whether any is seen clearly."""
        seen = 0 if self.blind else self.unshrouded.holds(self.walls, space)
        if seen and (self.needs_light or self.needs_bright_light):
            glows = tuple(glow for glow in glows if glow.may_light(space))
        if seen and self.needs_light:
            seen &= self._lit(space, glows, bright=False)
        clear = seen & self._lit(space, glows, bright=True) if seen and self.needs_bright_light else seen
        return bool(seen), bool(clear)

    def learns(self) -> Window:
        """The ground that it sees or feels. What a companion's torch lights, that companion learns."""
        view = NOWHERE if self.blind else self.unshrouded
        if view is self.line and not self.needs_light:
            return self.line.rasterised()
        (x, y), far = self.eye, self.reach
        boxes, pools, torch = [(x - far, y - far, x + far, y + far)], [], None
        if self.needs_light and view is not NOWHERE:
            pools = [glow.pool(self.walls, bright=False) for glow in self.others]
            pools = [pool for pool in pools if pool.shape.intersects(view.shape)]
            torch = self.torch.unhindered() if self.torch else None
            boxes += [each.bounds for each in (*pools, torch) if each]
        elif view is not NOWHERE:
            boxes.append(view.bounds)
        line = self.line.rasterised(boxes)
        known = line._replace(cells=np.full_like(line.cells, not self.needs_light))
        for window in chain([torch] if torch else [], (pool.window_over(line) for pool in pools)):
            cells, light = known.laid_over(window)
            cells |= light
        if view is not self.line:
            rows, columns = (length // CELLS for length in line.cells.shape)
            known.cells[:] &= rasterise(view.shape, line.left, line.top, columns, rows)
        self._add_disc(known, self.reach)
        return line._replace(cells=line.cells & known.cells)

    def _add_disc(self, window: Window, radius: float) -> None:
        x, y = (self.eye[0] - window.left) * CELLS - 0.5, (self.eye[1] - window.top) * CELLS - 0.5
        far, (rows, columns) = radius * CELLS, window.cells.shape
        down, across = (
            np.arange(max(0, int(at - far)), min(end, int(at + far) + 1)) for at, end in ((y, rows), (x, columns))
        )
        if len(down) and len(across):
            inside = (across - x) ** 2 < (far**2 - (down - y) ** 2)[:, None]
            window.cells[down[0] : down[-1] + 1, across[0] : across[-1] + 1] |= inside

    def outlines(self, *, clear: bool) -> list[Region]:
        """What it sees at all, or what it sees clearly."""
        if self.blind or self.unshrouded is NOWHERE:
            return []
        parts, bright = [self.unshrouded.rough], clear and self.needs_bright_light
        if bright or self.needs_light:
            parts = [parts[0].part(glow.pool(self.walls, bright=bright).rough) for glow in self.others]
            parts = [part if self.on_map.shape.covers(part.shape) else part.part(self.on_map) for part in parts]
            parts += [self.torch.pool(self.walls, bright=bright).rough] if self.torch else []
        return [part for part in parts if part is not NOWHERE]


@remembered(lambda state: (layout(state).stopping("sight"), state.scene.width, state.scene.height), keep=256)
def _line_of_sight(state: Encounter, eye: Point, darkness: tuple[Coverage, ...]) -> Region:
    barriers = layout(state).stopping("sight")
    if darkness:
        barriers = Barriers(np.vstack([barriers.segments, *(each.edges for each in darkness)]))
    return Region(visible_on_map(eye, barriers, state.scene.width, state.scene.height))


@remembered(lambda state: None)
def _whole_map(state: Encounter, width: int, height: int) -> Region:
    return Region(shapely.box(0, 0, width, height))


def too_dark_for(vision: Vision) -> tuple[Obscurity, ...]:
    return () if vision in DARKVISIONS else _DARK


def obscured(state: Encounter, *kinds: Obscurity) -> list[Coverage]:
    return [area_coverage(state, area) for area in in_order(state.areas) if area.obscures in kinds]


def _is_inside(point: Point, darkness: Iterable[Coverage]) -> bool:
    return any(shapely.intersects_xy(each.ground, *point) for each in darkness)


def _is_blind(state: Encounter, creature: Creature) -> bool:
    if creature.dead or creature.vision == "none" or is_buried(state, creature.space):
        return True
    return "blinded" in with_implied(conditions(state, creature))


def what_sight_rests_on(state: Encounter) -> object:
    return (*map(_OUTWARD, _WHAT_SIGHT_RESTS_ON(state.parts)),)


class Lights(NamedTuple):
    all: tuple[Glow, ...]
    others: tuple[Glow, ...]
    carried: dict[str, Glow]


@remembered(lambda state: state.scene.gridless, keep=2 * limits.LIGHTS + limits.CREATURES)
def _glow(state: Encounter, at: Point, feet: int, bearer: Space | None, darkness: tuple[Coverage, ...]) -> Glow:
    edges = np.vstack([np.empty((0, 4)), *(each.edges for each in darkness)])
    return Glow(at, feet, bearer, edges, state.scene.gridless)


def _shining(state: Encounter, at: Point, feet: int, bearer: Space | None, dark: tuple[Coverage, ...]) -> Glow | None:
    """Magical darkness smothers a light inside it, and stops the light of one outside."""
    glow = _glow(state, at, feet, bearer, ())
    near = tuple(each for each in dark if glow.may_reach(*each.ground.bounds))
    return None if _is_inside(at, near) else _glow(state, at, feet, bearer, near) if near else glow


@remembered(lambda state: (state.lights.version, state.scene.gridless))
def _placed(state: Encounter, dark: tuple[Coverage, ...]) -> list[Glow]:
    lamps = sorted((light.at, light.feet) for light in state.lights.values() if light.lit and light.feet)
    return [glow for at, feet in lamps if (glow := _shining(state, at, feet, None, dark))]


@remembered(what_sight_rests_on)
def lights(state: Encounter) -> Lights:
    """A creature that the GM hides sheds none."""
    if state.scene.light == "bright":
        return Lights((), (), {})
    dark, walls = tuple(obscured(state, *_DARK)), layout(state)
    carriers = [each for each in state.creatures.values() if each.light and not each.hidden and not each.away]
    glows = {each.id: _shining(state, walls.heart(each.space), each.light, each.space, dark) for each in carriers}
    carried = {id: glow for id in sorted(glows) if (glow := glows[id])}
    ours = {each.id for each in carriers if each.in_party and not _is_blind(state, each)}
    others = (*_placed(state, dark), *(glow for id, glow in carried.items() if id not in ours))
    return Lights((*others, *(glow for id, glow in carried.items() if id in ours)), others, carried)


@remembered(what_sight_rests_on)
def _what_moves_with_creatures(state: Encounter) -> object:
    clouds = (area_coverage(state, area) for area in state.areas.values() if area.obscures or area.conceals)
    return *lights(state).carried.values(), *clouds


def surroundings(state: Encounter) -> object:
    """All that one creature's senses of another rest on, but for where the two stand. It outlasts others' moves."""
    carried = _what_moves_with_creatures(state) if state.scene.light != "bright" or _has_clouds(state) else ()
    return state.creatures.lineup, *map(_OUTWARD, _THE_SETTING(state.parts)), carried


def _has_clouds(state: Encounter) -> bool:
    return any(map(_OBSCURES, state.areas.values())) or any(map(_CONCEALS, state.areas.values()))


def sight_of(state: Encounter, id: str) -> Sight:
    return _sight_from(state, id, state.creatures[id].space)


@remembered(surroundings, keep=256)
def _sight_from(state: Encounter, id: str, space: Space) -> Sight:
    creature, walls, lit = state.creatures[id], layout(state), lights(state)
    eye, vision = walls.heart(creature.space), creature.vision
    line, darkness = _line_of_sight(state, eye, ()), tuple(obscured(state, *too_dark_for(vision)))
    unshrouded = NOWHERE if _is_inside(eye, darkness) else _line_of_sight(state, eye, darkness) if darkness else line
    return Sight(
        walls,
        line,
        unshrouded,
        _whole_map(state, state.scene.width, state.scene.height),
        eye,
        reach=_ARMS_LENGTH + (creature.space.side - 1) * 0.71,
        blind=_is_blind(state, creature),
        needs_light=state.scene.light == "dark" and vision not in DARKVISIONS,
        needs_bright_light=state.scene.light != "bright" and vision == "normal",
        torch=lit.carried.get(id),
        others=tuple(glow for glow in lit.others if glow.may_reach(*line.bounds)),
    )


def _shares_its_sight(creature: Creature) -> bool:
    return creature.in_party and not creature.hidden and not creature.away


@remembered(lambda state: state.creatures.version)
def party(state: Encounter) -> list[Creature]:
    """Those whose sight the players share."""
    return sorted(creatures_where(state, _shares_its_sight), key=lambda member: member.serial)


@remembered(what_sight_rests_on)
def party_sight(state: Encounter) -> list[Sight]:
    return [sight_of(state, member.id) for member in party(state)]
