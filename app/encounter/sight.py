"""What a creature can see: its line of sight, cut down to what is lit and not shrouded."""

from dataclasses import dataclass
from functools import lru_cache, reduce
from math import dist
from operator import attrgetter, itemgetter, or_
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from app import limits
from app.encounter.board import area_coverage, conditions, is_buried, layout
from app.encounter.creature import Creature
from app.encounter.effect import Obscurity
from app.encounter.state import Encounter, in_order, remembered
from app.rules.barriers import Barriers
from app.rules.conditions import with_implied
from app.rules.coverage import Coverage
from app.rules.layout import Layout
from app.rules.raster import CELLS
from app.rules.region import NOWHERE, Region, Window
from app.rules.senses import Vision
from app.rules.space import SQUARE_FEET, Point, Space
from app.rules.visibility import visible_on_map, visible_within

_VERSION = attrgetter("version")
_WHAT_SIGHT_RESTS_ON = itemgetter("creature", "effect", "area", "light", "scene", "wall", "plot")
_ARMS_LENGTH = 1.6
_DARK: tuple[Obscurity, ...] = ("darkness", "greater-darkness")
_DARK_TO_DARKVISION: dict[Vision, tuple[Obscurity, ...]] = {"darkvision": _DARK[1:], "greater-darkvision": ()}


class Glow(NamedTuple):
    at: Point
    feet: int

    def may_reach(self, left: float, top: float, right: float, bottom: float) -> bool:
        (x, y), far = self.at, 2 * self.feet / SQUARE_FEET
        return left - far < x < right + far and top - far < y < bottom + far

    def may_light(self, space: Space) -> bool:
        return dist(self.at, space.centre) < 2 * self.feet / SQUARE_FEET + space.side


@lru_cache(maxsize=4 * limits.LIGHTS)
def _pool(at: Point, radius: float, near: bytes) -> Region:
    """Remembered by the walls near it, so that a door elsewhere leaves it alone."""
    return Region(visible_within(at, Barriers.unpacked(near), radius))


_pools: WeakKeyDictionary[Layout, dict[tuple[Glow, bool], Region]] = WeakKeyDictionary()


def pool_of(walls: Layout, glow: Glow, *, bright: bool) -> Region:
    """Where a light shines brightly, or at least dimly."""
    known = _pools.setdefault(walls, {})
    if (glow, bright) not in known:
        if len(known) > 4 * limits.LIGHTS:
            known.clear()
        (x, y), radius = glow.at, glow.feet / SQUARE_FEET * (1 if bright else 2)
        near = walls.stopping("sight").within(x - radius, y - radius, x + radius, y + radius)
        known[glow, bright] = _pool(glow.at, radius, near.packed())
    return known[glow, bright]


@dataclass(frozen=True)
class Sight:
    """Asked three ways: of a creature's space, as cells to remember, and as outlines to draw."""

    walls: Layout
    line: Region
    eye: Point
    reach: float
    """How far it knows the ground by touch, in squares."""
    blind: bool
    needs_light: bool
    needs_bright_light: bool
    torch: Glow | None
    others: tuple[Glow, ...]
    """The lights that are not in the hands of one of the party who can see."""
    shrouds: tuple[Region, ...]

    def _lit(self, space: Space, glows: tuple[Glow, ...], *, bright: bool) -> int:
        return reduce(or_, (pool_of(self.walls, glow, bright=bright).holds(self.walls, space) for glow in glows), 0)

    def shows(self, space: Space, glows: tuple[Glow, ...]) -> tuple[bool, bool]:
        """Whether any of a space is seen, and whether any is seen clearly."""
        seen = 0 if self.blind else self.line.holds(self.walls, space)
        for shroud in self.shrouds:
            seen &= ~shroud.holds(self.walls, space)
        if seen and (self.needs_light or self.needs_bright_light):
            glows = tuple(glow for glow in glows if glow.may_light(space))
        if seen and self.needs_light:
            seen &= self._lit(space, glows, bright=False)
        clear = seen & self._lit(space, glows, bright=True) if seen and self.needs_bright_light else seen
        return bool(seen), bool(clear)

    def learns(self) -> Window:
        """The ground that it sees or feels. What a companion's torch lights, that companion learns."""
        groping = self.blind or self.needs_light
        if not groping and not self.shrouds:
            return self.line.rasterised()
        pools = [pool_of(self.walls, glow, bright=False) for glow in self.others if self.needs_light and not self.blind]
        pools = [pool for pool in pools if pool.shape.intersects(self.line.shape)]
        torch = 2 * self.torch.feet / SQUARE_FEET if self.torch and not self.blind else 0
        (x, y), far = self.eye, max(torch, self.reach)
        line = self.line.rasterised([(x - far, y - far, x + far, y + far), *(pool.bounds for pool in pools)] * groping)
        known = line._replace(cells=np.full_like(line.cells, not groping))
        for pool in pools:
            lit, cells = known.laid_over(pool.window)
            lit |= cells
        self._add_disc(known, torch)
        for shroud in self.shrouds:
            lit, dark = known.laid_over(shroud.window)
            lit &= ~dark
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
        parts = [] if self.blind else [self.line.rough]
        bright = clear and self.needs_bright_light
        if parts and (bright or self.needs_light):
            parts = [parts[0].part(pool_of(self.walls, glow, bright=bright).rough, inside=True) for glow in self.others]
            parts += [pool_of(self.walls, self.torch, bright=bright).rough] if self.torch else []
        for shroud in self.shrouds:
            parts = [part.part(shroud, inside=False) for part in parts]
        return [part for part in parts if part is not NOWHERE]


@remembered(lambda state: (layout(state).stopping("sight"), state.scene.width, state.scene.height), keep=256)
def _line_of_sight(state: Encounter, eye: Point) -> Region:
    return Region(visible_on_map(eye, layout(state).stopping("sight"), state.scene.width, state.scene.height))


def too_dark_for(vision: Vision) -> tuple[Obscurity, ...]:
    return _DARK_TO_DARKVISION.get(vision, _DARK)


def obscured(state: Encounter, *kinds: Obscurity) -> list[Coverage]:
    return [area_coverage(state, area) for area in in_order(state.areas) if area.obscures in kinds]


@remembered(lambda state: None, keep=limits.AREAS)
def _region(state: Encounter, covers: Coverage) -> Region:
    if covers.shape is not None:
        return Region(covers.shape)
    squares = {*covers.squares, *(covers.source.squares() if covers.template.shape == "emanation" else ())}
    x, y = np.array(sorted(squares), float).reshape(-1, 2).T
    return Region(shapely.union_all(shapely.box(x, y, x + 1, y + 1)))


def _is_blind(state: Encounter, creature: Creature) -> bool:
    if creature.dead or creature.vision == "none" or is_buried(state, creature.space):
        return True
    return "blinded" in with_implied(conditions(state, creature))


def what_sight_rests_on(state: Encounter) -> object:
    return (*map(_VERSION, _WHAT_SIGHT_RESTS_ON(state.parts)),)


class Lights(NamedTuple):
    all: tuple[Glow, ...]
    others: tuple[Glow, ...]
    carried: dict[str, Glow]


@remembered(lambda state: state.lights.version)
def _placed(state: Encounter) -> list[Glow]:
    return sorted(Glow(light.at, light.feet) for light in state.lights.values() if light.lit and light.feet)


@remembered(what_sight_rests_on)
def lights(state: Encounter) -> Lights:
    """Magical darkness smothers a light inside it, and a creature that the GM hides sheds none."""
    if state.scene.light == "bright":
        return Lights((), (), {})
    dark = [_region(state, covers).shape for covers in obscured(state, *_DARK)]

    def shines(glow: Glow) -> bool:
        return glow.feet > 0 and not any(shapely.intersects_xy(shape, *glow.at) for shape in dark)

    carriers = [each for each in state.creatures.values() if each.light and not each.hidden]
    carried = {each.id: glow for each in carriers if shines(glow := Glow(layout(state).heart(each.space), each.light))}
    ours = {each.id for each in carriers if each.in_party and not _is_blind(state, each)}
    placed = filter(shines, _placed(state)) if dark else _placed(state)
    others = sorted([*placed, *(glow for id, glow in carried.items() if id not in ours)])
    return Lights((*others, *(carried[id] for id in sorted(ours & carried.keys()))), tuple(others), carried)


@remembered(what_sight_rests_on, keep=64)
def sight_of(state: Encounter, id: str) -> Sight:
    creature, walls, lit = state.creatures[id], layout(state), lights(state)
    eye, vision = walls.heart(creature.space), creature.vision
    line = _line_of_sight(state, eye)
    return Sight(
        walls,
        line,
        eye,
        reach=_ARMS_LENGTH + (creature.space.side - 1) * 0.71,
        blind=_is_blind(state, creature),
        needs_light=state.scene.light == "dark" and vision not in _DARK_TO_DARKVISION,
        needs_bright_light=state.scene.light != "bright" and vision == "normal",
        torch=lit.carried.get(id),
        others=tuple(glow for glow in lit.others if glow.may_reach(*line.bounds)),
        shrouds=tuple(_region(state, covers) for covers in obscured(state, *too_dark_for(vision))),
    )


@remembered(lambda state: state.creatures.version)
def party(state: Encounter) -> list[Creature]:
    """Those whose sight the players share."""
    members = (each for each in state.creatures.values() if each.in_party and not each.hidden)
    return sorted(members, key=lambda member: member.serial)


def party_sight(state: Encounter) -> list[Sight]:
    return [sight_of(state, member.id) for member in party(state)]
