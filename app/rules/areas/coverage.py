"""What an area really covers once walls have cut it, and whom it holds."""

from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, floor, hypot

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.rules.areas.paths import walked
from app.rules.areas.templates import Template, template_squares
from app.rules.areas.true_shapes import footprint, true_apex, true_shape
from app.rules.sight.visibility import visible_within
from app.rules.space.barriers import Barriers
from app.rules.space.distance import grid_feet, true_feet
from app.rules.space.layout import Layout
from app.rules.space.outlines import shape_of
from app.rules.space.shadows import ON_WALL, kept_to_side
from app.rules.space.space import SIDES, SQUARE_FEET, Point, Space, Square, nearest_square
from app.rules.space.vectors import Floats, Ints, listed

_MOST_KEPT = 600


@dataclass(frozen=True, eq=False)
class Coverage:
    template: Template
    source: Space
    hit: Ints
    offsets: Ints
    """For each square that is hit, the two offsets by which its distance is counted."""
    cut_off: Ints
    sheltered: Ints
    """Hit, but with cover: only a corner of them is in line with the origin."""
    shape: BaseGeometry | None = None
    """The true outline, in play without a grid."""
    _held: dict[Space, bool] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def squares(self) -> dict[Square, int]:
        """Each square that is hit, and its row in `hit`."""
        return dict(zip(listed(self.hit), range(len(self.hit)), strict=True))

    @cached_property
    def blocked(self) -> frozenset[Square]:
        return frozenset(listed(self.cut_off))

    @cached_property
    def covered(self) -> frozenset[Square]:
        return frozenset(listed(self.sheltered))

    @cached_property
    def ground(self) -> BaseGeometry:
        """All that it lies over, with the space of an emanation's source."""
        if self.shape is not None:
            return self.shape
        return shape_of(np.vstack([self.hit, *(self.source.squares() if self.template.shape == "emanation" else ())]))

    @cached_property
    def edges(self) -> Floats:
        """The outline of its `ground`, as segments."""
        rings = shapely.get_rings(shapely.get_parts(self.ground))
        points, ring = shapely.get_coordinates(rings, return_index=True)
        edges: Floats = np.hstack([points[:-1], points[1:]])[ring[:-1] == ring[1:]]
        return edges

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """It holds no space, even the largest, whose first corner lies outside these."""
        corners = [self.source.at, *((self.hit.min(axis=0), self.hit.max(axis=0)) if len(self.hit) else ())]
        if self.shape is not None and not self.shape.is_empty:
            corners += [self.shape.bounds[:2], self.shape.bounds[2:]]
        margin = SIDES["gargantuan"] + 1
        (left, top), (right, bottom) = (
            (np.min(corners, axis=0) - margin).tolist(),
            (np.max(corners, axis=0) + margin).tolist(),
        )
        return left, top, right, bottom

    def holds(self, space: Space) -> bool:
        """The answers are kept, since those who stand still are asked about at each step of another's move."""
        if space not in self._held:
            if len(self._held) > _MOST_KEPT:
                self._held.clear()
            self._held[space] = self._holds(space)
        return self._held[space]

    def lies_between(self, one: Space, other: Space) -> bool:
        """Whether the line between two spaces, neither of them in it, passes through it."""
        if not len(self.hit) or self.holds(one) or self.holds(other):
            return False
        low = self.template.shape != "wall" or self._as_high(min(one, other, key=lambda each: each.elevation), 0, 0)
        line = shapely.LineString([one.centre, other.centre])
        return low and bool(line.intersection(self.ground).length > ON_WALL)

    def _holds(self, space: Space) -> bool:
        if self.template.shape == "emanation" and space.overlaps(self.source):
            return True
        if self.shape is not None:
            x, y, _ = self._anchor.offsets(space)
            return bool(self.shape.intersects(footprint(space, 0.01))) and self._as_high(space, x, y)
        rows = (self.squares[each] for each in space.squares() if each in self.squares)
        return any(self._as_high(space, *self.offsets[row].tolist()) for row in rows)

    @property
    def _anchor(self) -> Space:
        if self.template.shape == "burst" and self.template.origin is not None:
            return Space((self.template.origin[0] - 0.5, self.template.origin[1] - 0.5))
        return self.source

    def _as_high(self, space: Space, a: float, b: float) -> bool:
        """Bursts and emanations are spheres, cones are level, and lines rise toward their aim."""
        template, source = self.template, self.source
        if template.shape == "wall":
            foot = template.elevation or 0
            return space.elevation < foot + template.height and space.top > foot
        if template.shape == "line":
            rise = 0.0
            if template.elevation is not None:
                rise = (template.elevation - source.elevation) * hypot(a, b) / hypot(*template.heading(source))
            return space.elevation < source.top + rise and space.top > source.elevation + rise
        if template.shape == "burst":
            height = template.elevation or 0
            up = max(space.elevation - height, height - space.top, 0) / SQUARE_FEET + 1
        else:
            up = source.offsets(space)[2]
        if template.shape == "cone" and up and up >= max(a, b):
            return False
        if self.shape is not None:
            return up <= 1 or true_feet(max(0, a - 1), max(0, b - 1), up - 1) < template.feet
        return grid_feet(a, b, up) <= template.feet


def coverage(
    template: Template, source: Space | None, layout: Layout, *, gridless: bool = False, size: Square | None = None
) -> Coverage:
    """On a map of that `size`, or on an open plane.

    A burst needs no source, but with one it stays on the caster's side of a wall that it touches.
    """
    if template.shape == "wall":
        return _wall_coverage(template, source or Space((0, 0)), size)
    origins, barriers = _origins(template, source, layout, gridless)
    source = source or Space((0, 0))
    if gridless and not template.hollow:
        return _true_coverage(template, source, origins, barriers, size)
    squares, offsets = template_squares(template, source, size)
    if template.hollow:
        rim = offsets.max(axis=1) + offsets.min(axis=1) // 2 == template.feet // SQUARE_FEET
        squares, offsets = squares[rim], offsets[rim]
    reached, open_centre = layout.reached(barriers, origins, squares)
    if template.shape == "line" and template.width == SQUARE_FEET:
        reached = np.logical_and.accumulate(reached)
    return Coverage(
        template, source, squares[reached], offsets[reached], squares[~reached], squares[reached & ~open_centre]
    )


def _wall_coverage(template: Template, source: Space, size: Square | None) -> Coverage:
    """A barrier stands between squares, and covers none."""
    squares = np.array([] if template.barrier else list(dict.fromkeys(walked(template.path))), int).reshape(-1, 2)
    squares = squares[((squares >= 0) & (squares < size)).all(axis=1)] if size else squares
    return Coverage(template, source, squares, np.zeros_like(squares), squares[:0], squares[:0])


def nudged(point: Point, toward: Point) -> Point:
    dx, dy = toward[0] - point[0], toward[1] - point[1]
    share = ON_WALL / max(hypot(dx, dy), ON_WALL)
    return point[0] + dx * share, point[1] + dy * share


def _origins(template: Template, source: Space | None, layout: Layout, gridless: bool) -> tuple[list[Point], Barriers]:
    """Where its rays begin, and what stops them."""
    barriers = layout.stopping("effect")
    stands = layout.footings(source) if source else []
    if template.shape == "emanation":
        return stands, barriers
    if template.shape == "burst":
        assert template.origin is not None
        origin = template.origin if gridless else nearest_square(template.origin)
    else:
        assert source is not None
        origin = true_apex(template, source) if gridless else template.apex(source)
        squares = zip(source.squares(), stands, strict=True)
        stands = [stand for (x, y), stand in squares if max(abs(x + 0.5 - origin[0]), abs(y + 0.5 - origin[1])) <= 1]
    facing = [stand for stand in stands if not barriers.between(stand, nudged(origin, stand))]
    # A wall off the grid can part a creature from the edge of its own square.
    if not stands or not (facing or template.shape == "burst"):
        return stands or [origin], barriers
    return [origin], kept_to_side(origin, np.array(facing or stands), barriers)


def _true_coverage(
    template: Template, source: Space, origins: list[Point], barriers: Barriers, size: Square | None
) -> Coverage:
    whole = true_shape(template, source)
    left, top, right, bottom = whole.bounds
    radius = hypot(right - left, bottom - top) + source.side
    shape = whole.intersection(shapely.union_all([visible_within(origin, barriers, radius) for origin in origins]))
    if size:
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, size[0]), min(bottom, size[1])
    columns, rows = np.arange(floor(left), ceil(right)), np.arange(floor(top), ceil(bottom))
    grid = np.stack(np.meshgrid(columns, rows, indexing="ij"), axis=-1).reshape(-1, 2)
    if template.shape != "burst":
        grid = grid[((grid < source.square) | (grid >= np.add(source.square, source.side))).any(axis=1)]
    grid = grid[shapely.contains_xy(whole, grid + 0.5)]
    reached = shapely.contains_xy(shape, grid + 0.5)
    return Coverage(template, source, grid[reached], np.zeros_like(grid[reached]), grid[~reached], grid[:0], shape)
