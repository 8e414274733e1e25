"""Where a light falls. On a grid its radius is counted in squares, as the ruler counts."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import ceil, floor
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from app import limits
from app.errors import TooLarge
from app.i18n import _
from app.rules.sight.region import Box, Region, Window, without_slivers
from app.rules.sight.visibility import visible_in_box
from app.rules.space.barriers import Barriers, by_barriers
from app.rules.space.layout import Layout
from app.rules.space.outlines import stairs_round
from app.rules.space.raster import rasterise
from app.rules.space.space import SQUARE_FEET, Point, Space
from app.rules.space.vectors import Bools, Floats

_SMOOTH = 24
_NO_DARKNESS = np.empty((0, 4))


@lru_cache(maxsize=64)
def _stairs(across: int, down: int, feet: int) -> Floats:
    ring = shapely.simplify(shapely.Polygon(stairs_round(0, 0, across, down, feet)), 0)
    return shapely.get_coordinates(ring)


def _outline(source: Box, feet: int, gridless: bool) -> shapely.Polygon:
    left, top, right, bottom = source
    if gridless:
        return shapely.Point(left, top).buffer(feet / SQUARE_FEET, quad_segs=_SMOOTH)
    if feet < SQUARE_FEET and (left == right or top == bottom):
        return shapely.Polygon()
    return shapely.Polygon(_stairs(int(right - left), int(bottom - top), feet) + source[:2])


@lru_cache(maxsize=6)
def _cells(source: Box, feet: int, gridless: bool) -> Bools:
    far = ceil(feet / SQUARE_FEET)
    return rasterise(_outline(source, feet, gridless), -far, -far, *(ceil(each) + 2 * far for each in source[2:]))


def check_brightness(radii: Iterable[int]) -> None:
    """Of all a map's lights. What each costs grows with the ground that it may light."""
    if sum(3 * (2 * feet // SQUARE_FEET) ** 2 for feet in radii) > limits.LIT_SQUARES:
        raise TooLarge("too_many", _("The lights reach too far, taken together. Remove some, or make them smaller."))


class _Pools:
    def __init__(self, at: Point, source: Box, feet: int, gridless: bool, bounds: Box, barriers: Barriers) -> None:
        self._source, self._feet, self._gridless = source, feet, gridless
        self._line = visible_in_box(at, barriers, *bounds)

    def _within(self, feet: int) -> Region:
        return Region(without_slivers(self._line.intersection(_outline(self._source, feet, self._gridless))))

    @cached_property
    def bright(self) -> Region:
        return self._within(self._feet)

    @cached_property
    def dim(self) -> Region:
        return self._within(2 * self._feet)


class Glow:
    """A light that is bright to `feet` and dim to twice that. It remembers its pools, and is compared by identity."""

    def __init__(
        self, at: Point, feet: int, bearer: Space | None = None, darkness: Floats = _NO_DARKNESS, gridless: bool = False
    ) -> None:
        """It is counted from its bearer's space, or else from its square, or like a burst if it is on a corner.

        It does not pass the edges of `darkness`.
        """
        self.at, self.feet, self._darkness, self._gridless = at, feet, darkness, gridless
        self._source: Box = floor(at[0]), floor(at[1]), ceil(at[0]), ceil(at[1])
        if gridless:
            self._source = at + at
        elif bearer:
            x, y = bearer.square
            self._source = x, y, x + bearer.side, y + bearer.side
        (left, top, right, bottom), far = self._source, 2 * feet / SQUARE_FEET + 1
        self.bounds = left - far, top - far, right + far, bottom + far
        self._among = by_barriers(keep=2)(_Pools)
        self._pools: WeakKeyDictionary[Layout, _Pools] = WeakKeyDictionary()

    def may_reach(self, left: float, top: float, right: float, bottom: float) -> bool:
        mine = self.bounds
        return left < mine[2] and mine[0] < right and top < mine[3] and mine[1] < bottom

    def may_light(self, space: Space) -> bool:
        x, y = space.at
        return self.may_reach(x + 0.5, y + 0.5, x + space.side - 0.5, y + space.side - 0.5)

    def pool(self, walls: Layout, *, bright: bool) -> Region:
        if walls not in self._pools:
            near = Barriers(np.vstack([walls.stopping("sight").within(*self.bounds).segments, self._darkness]))
            self._pools[walls] = self._among(self.at, self._source, self.feet, self._gridless, self.bounds, near)
        return self._pools[walls].bright if bright else self._pools[walls].dim

    def unhindered(self) -> Window:
        """What it would light with nothing in its way."""
        (left, top, right, bottom), far = self._source, ceil(2 * self.feet / SQUARE_FEET)
        x, y = floor(left), floor(top)
        return Window(
            x - far, y - far, _cells((left - x, top - y, right - x, bottom - y), 2 * self.feet, self._gridless)
        )
