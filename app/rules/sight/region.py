"""A part of the map, such as what is in sight or what a lamp lights."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, floor
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.rules.space.layout import Layout
from app.rules.space.raster import CELLS, rasterise
from app.rules.space.space import Space
from app.rules.space.vectors import Bools, Floats

_ROUGH = 0.035
_SMALL = 40 * 40
Box = tuple[float, float, float, float]


def without_slivers(shape: BaseGeometry) -> BaseGeometry:
    """Where two shapes only touch, lines and points are left."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    return shapely.MultiPolygon([each for each in shapely.get_parts(shape) if each.area])


class Window(NamedTuple):
    """Cells of fog, indexed by row and then column, whose first is at the corner of a square."""

    left: int
    top: int
    cells: Bools

    @property
    def bounds(self) -> Box:
        rows, columns = self.cells.shape
        return self.left, self.top, self.left + columns // CELLS, self.top + rows // CELLS

    def laid_over(self, other: "Window") -> tuple[Bools, Bools]:
        """Views of the cells of each that lie on the same ground."""
        x, y = (self.left - other.left) * CELLS, (self.top - other.top) * CELLS
        mine, theirs = self.cells[max(-y, 0) :, max(-x, 0) :], other.cells[max(y, 0) :, max(x, 0) :]
        rows, columns = min(mine.shape[0], theirs.shape[0]), min(mine.shape[1], theirs.shape[1])
        return mine[:rows, :columns], theirs[:rows, :columns]

    @classmethod
    def joined(cls, windows: Sequence["Window"]) -> "Window":
        left, top = min(each.left for each in windows), min(each.top for each in windows)
        rows = max((each.top - top) * CELLS + each.cells.shape[0] for each in windows)
        columns = max((each.left - left) * CELLS + each.cells.shape[1] for each in windows)
        whole = cls(left, top, np.zeros((rows, columns), dtype=bool))
        for window in windows:
            cells, part = whole.laid_over(window)
            cells |= part
        return whole

    def at(self, points: Floats) -> Bools:
        x, y = np.floor((points - (self.left, self.top)) * CELLS).astype(np.intp).reshape(-1, 2).T
        inside = (x >= 0) & (y >= 0) & (x < self.cells.shape[1]) & (y < self.cells.shape[0])
        found: Bools = inside & self.cells[y * inside, x * inside]
        return found


class Region:
    """Compared by identity, and it remembers its answers: most outlast many moves."""

    def __init__(self, shape: BaseGeometry) -> None:
        self.shape = shape
        self.bounds = (0, 0, 0, 0) if shape.is_empty else tuple(shapely.bounds(shape).tolist())
        self._held: dict[tuple[object, Space], int] = {}
        self._parts: WeakKeyDictionary[Region, Region] = WeakKeyDictionary()
        shapely.prepare(shape)

    def holds(self, layout: Layout, space: Space) -> int:
        """A bit for each of the space's sample points that is inside."""
        (left, top, right, bottom), (x, y) = self.bounds, space.at
        if not (left - 5 < x < right + 1 and top - 5 < y < bottom + 1):
            return 0
        key = layout.fixtures, space
        if key not in self._held:
            inside = shapely.contains_xy(self.shape, layout.samples(space.squares()).reshape(-1, 2))
            self._held[key] = int.from_bytes(np.packbits(inside).tobytes())
        return self._held[key]

    def rasterised(self, only: Sequence[Box] = ()) -> Window:
        """With `only`, no more of it than those boxes need."""
        left, top, right, bottom = self.bounds
        if only:
            lefts, tops, rights, bottoms = zip(*only, strict=True)
            left, top = max(left, min(lefts)), max(top, min(tops))
            right, bottom = min(right, max(rights)), min(bottom, max(bottoms))
        x, y = floor(left), floor(top)
        return Window(x, y, rasterise(self.shape, x, y, max(1, ceil(right) - x), max(1, ceil(bottom) - y)))

    window = cached_property(rasterised)

    def window_over(self, other: Window) -> Window:
        """Its cells, at least where the other has any. Only a small region keeps them: a large one takes megabytes."""
        left, top, right, bottom = self.bounds
        return self.window if (right - left) * (bottom - top) <= _SMALL else self.rasterised([other.bounds])

    @cached_property
    def rough(self) -> "Region":
        """With fewer corners, and true to within the width of a drawn wall."""
        return Region(shapely.simplify(shapely.normalize(self.shape), _ROUGH, preserve_topology=False))

    def part(self, other: "Region") -> "Region":
        """What lies inside the other."""
        if other not in self._parts:
            meets = self.shape.intersects(other.shape)
            shape = without_slivers(self.shape & other.shape) if meets else NOWHERE.shape
            # Rough outlines overlap by a sliver along a wall, which must not give away a light behind it.
            self._parts[other] = Region(shape) if shape.area > _ROUGH * shape.length else NOWHERE
        return self._parts[other]


NOWHERE = Region(shapely.Polygon())
