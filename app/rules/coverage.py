"""What an area really covers once walls have cut it, and whom it holds."""

from dataclasses import dataclass
from itertools import compress
from math import ceil, floor, hypot

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.rules.distance import grid_feet, true_feet
from app.rules.footing import squares_from
from app.rules.layout import Layout
from app.rules.space import SQUARE_FEET, Point, Space, Square
from app.rules.templates import Template, template_squares
from app.rules.true_shapes import footprint, true_shape
from app.rules.visibility import visible_within

_NUDGE = 0.02


@dataclass(frozen=True, eq=False)
class Coverage:
    template: Template
    source: Space
    squares: dict[Square, tuple[int, int]]
    blocked: frozenset[Square]
    covered: frozenset[Square]
    """Affected, but with cover: only a corner of them is in line with the origin."""
    shape: BaseGeometry | None = None
    """The true outline, in play without a grid."""

    def holds(self, space: Space) -> bool:
        if self.template.shape == "emanation" and space.overlaps(self.source):
            return True
        if self.shape is not None:
            x, y, _ = self._anchor.offsets(space)
            return bool(self.shape.intersects(footprint(space, 0.01))) and self._as_high(space, x, y)
        return any(self._as_high(space, *self.squares[each]) for each in space.squares() if each in self.squares)

    @property
    def _anchor(self) -> Space:
        if self.template.shape == "burst" and self.template.origin is not None:
            return Space((self.template.origin[0] - 0.5, self.template.origin[1] - 0.5))
        return self.source

    def _as_high(self, space: Space, a: float, b: float) -> bool:
        """Bursts and emanations are spheres, cones are level, and lines rise toward their aim."""
        template, source = self.template, self.source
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


def coverage(template: Template, source: Space | None, layout: Layout, *, gridless: bool = False) -> Coverage:
    """A burst needs no source, but with one it stays on the caster's side of a wall that it touches."""
    origins = _origins(template, source, layout)
    source = source or Space((0, 0))
    if gridless:
        return _true_coverage(template, source, layout, origins)
    counted = template_squares(template, source)
    squares = list(counted)
    reached, open_centre = layout.exposure("effect", origins, squares)
    if template.shape == "line" and template.width == SQUARE_FEET:
        reached = np.logical_and.accumulate(reached)
    return Coverage(
        template,
        source,
        dict(compress(counted.items(), reached.tolist())),
        frozenset(compress(squares, (~reached).tolist())),
        frozenset(compress(squares, (reached & ~open_centre).tolist())),
    )


def nudged(point: Point, toward: Point) -> Point:
    dx, dy = toward[0] - point[0], toward[1] - point[1]
    share = _NUDGE / max(hypot(dx, dy), _NUDGE)
    return point[0] + dx * share, point[1] + dy * share


def _origins(template: Template, source: Space | None, layout: Layout) -> list[Point]:
    if template.shape == "burst":
        assert template.origin is not None
        return [nudged(template.origin, source.centre) if source else template.origin]
    assert source is not None
    if template.shape == "emanation":
        return layout.footings(source)
    # Start just inside the source, so that a wall along its edge is in the way.
    start = template.start(source)
    stand = layout.footing(source.square_nearest((floor(start[0]), floor(start[1]))))
    origin = nudged(start, stand)
    return [stand if layout.stopping("effect").between(stand, origin) else origin]


def _true_coverage(template: Template, source: Space, layout: Layout, origins: list[Point]) -> Coverage:
    whole = true_shape(template, source)
    left, top, right, bottom = whole.bounds
    radius = hypot(right - left, bottom - top) + source.side
    open_to = shapely.union_all([visible_within(origin, layout.stopping("effect"), radius) for origin in origins])
    shape = whole.intersection(open_to)
    grid = squares_from(floor(left), floor(top), ceil(max(right - left, bottom - top)) + 1).astype(int)

    def inside(region: BaseGeometry) -> frozenset[Square]:
        found = frozenset(map(tuple, grid[shapely.contains_xy(region, grid + 0.5)].tolist()))
        return found if template.shape == "burst" else found - set(source.squares())

    squares = inside(shape)
    return Coverage(
        template, source, dict.fromkeys(sorted(squares), (0, 0)), inside(whole) - squares, frozenset(), shape
    )
