"""Line segments that stop something, and the vectorised questions asked of them."""

from functools import cached_property
from math import tau
from typing import Self

import numpy as np
from numpy.typing import NDArray

from app.rules.space import Point

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Ints = NDArray[np.intp]

_TOUCH = 1e-9


def cross(a: Floats, b: Floats) -> Floats:
    product: Floats = a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
    return product


def any_in_row(flags: Bools) -> Bools:
    rows: Bools = np.logical_or.reduce(flags, axis=1)
    return rows


def lengths(vectors: Floats) -> Floats:
    result: Floats = np.hypot(vectors[..., 0], vectors[..., 1])
    return result


def nearest_on(points: Floats, starts: Floats, ends: Floats) -> Floats:
    """For each point, the nearest point of its segment."""
    along = ends - starts
    share = ((points - starts) * along).sum(-1) / (along * along).sum(-1)
    nearest: Floats = starts + along * share.clip(0, 1)[..., None]
    return nearest


def spread(first: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Unroll ranges: for each member of each range, the range's number and the member."""
    owners = np.repeat(np.arange(len(first)), counts)
    return owners, np.arange(len(owners)) + (first - np.cumsum(counts) + counts)[owners]


class Barriers:
    """Segments as rows of x1, y1, x2, y2. Touching one counts as crossing it, so joints never leak."""

    def __init__(self, segments: Floats) -> None:
        self.segments = segments
        self.starts, self.ends = segments[:, :2], segments[:, 2:]
        columns = segments.T.copy()
        self._low, self._high = np.minimum(columns[:2], columns[2:]), np.maximum(columns[:2], columns[2:])

    def __len__(self) -> int:
        return len(self.segments)

    def packed(self) -> bytes:
        """As a key by which to remember what was worked out from them."""
        return self.segments.tobytes()

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        return cls(np.frombuffer(data).reshape(-1, 4))

    @cached_property
    def joints(self) -> tuple[Floats, Floats, Ints]:
        """The x and y of each distinct end, and for the starts and for the ends which of them it is."""
        ends = self.segments.reshape(-1, 2)
        distinct, which = np.unique(ends[:, 0] + 1j * ends[:, 1], return_inverse=True)
        return distinct.real.copy(), distinct.imag.copy(), which.reshape(-1, 2).T.copy()

    def loose_ends(self) -> Floats:
        """For each end that meets no other, a unit vector pointing on past it; zero for the rest."""
        which, along = self.joints[2].T.ravel(), self.ends - self.starts
        outward: Floats = np.hstack([-along, along]) / lengths(along)[:, None]
        outward[np.repeat(np.bincount(which)[which] > 1, 2).reshape(-1, 4)] = 0
        return outward

    def within(self, left: float, top: float, right: float, bottom: float) -> Self:
        (low_x, low_y), (high_x, high_y) = self._low, self._high
        near = (high_x >= left) & (low_x <= right) & (high_y >= top) & (low_y <= bottom)
        return type(self)(self.segments[near])

    def around(self, points: Floats, margin: float = 0) -> Self:
        (left, top), (right, bottom) = points.min(0) - margin, points.max(0) + margin
        return self.within(left, top, right, bottom)

    def _pairs(self, low: Floats, high: Floats) -> tuple[Ints, Ints]:
        """The boxes and the segments whose bounds meet."""
        (low_x, low_y), (high_x, high_y) = self._low - _TOUCH, self._high + _TOUCH
        boxes, segments = np.nonzero((low[:, :1] <= high_x) & (high[:, :1] >= low_x))
        meet = (low[boxes, 1] <= high_y[segments]) & (high[boxes, 1] >= low_y[segments])
        return boxes[meet], segments[meet]

    def crossed(self, starts: Floats, ends: Floats) -> Bools:
        """For each short segment, whether a barrier meets it."""
        mine, theirs = self._pairs(np.minimum(starts, ends), np.maximum(starts, ends))
        p, q, a, b = starts[mine], ends[mine], self.starts[theirs], self.ends[theirs]

        def straddles(start: Floats, end: Floats, one: Floats, other: Floats) -> Bools:
            return cross(end - start, one - start) * cross(end - start, other - start) <= _TOUCH**2

        result = np.zeros(len(starts), dtype=bool)
        result[mine[straddles(p, q, a, b) & straddles(a, b, p, q)]] = True
        return result

    def between(self, a: Point, b: Point) -> bool:
        return bool(self.crossed(np.array([a], float), np.array([b], float))[0])

    def closest(self, points: Floats, within: float) -> tuple[Ints, Ints, Floats]:
        """The points that have a barrier within that distance, that barrier, and its nearest point."""
        mine, theirs = self._pairs(points - within, points + within)
        nearest = nearest_on(points[mine], self.starts[theirs], self.ends[theirs])
        gaps = lengths(nearest - points[mine])
        order = np.argsort(gaps, kind="stable")[: np.count_nonzero(gaps < within)]
        first = order[np.unique(mine[order], return_index=True)[1]]
        return mine[first], theirs[first], nearest[first]

    def crowds(self, points: Floats, within: float) -> Bools:
        result = np.zeros(len(points), dtype=bool)
        result[self.closest(points, within)[0]] = True
        return result

    def hide(self, origin: Point, points: Floats) -> Bools:
        """For each point, whether a barrier stands between it and the origin. One through the origin does not.

        Only the pairs that overlap in angle are tested.
        """
        near = self.around(np.vstack([points, origin]))
        a, b = near.starts - origin, near.ends - origin
        turn = cross(a, b)
        facing = np.abs(turn) > _TOUCH
        a, b, flip = a[facing], b[facing], (turn[facing] < 0)[:, None]
        a, b = np.where(flip, b, a), np.where(flip, a, b)
        first, last = np.arctan2(a[:, 1], a[:, 0]), np.arctan2(b[:, 1], b[:, 0])
        last[last < first] += tau

        offsets = points - origin
        angles = np.arctan2(offsets[:, 1], offsets[:, 0])
        order = np.argsort(angles)
        around = np.concatenate([angles[order] - tau, angles[order], angles[order] + tau])
        start = np.searchsorted(around, first - _TOUCH)
        barriers, rays = spread(start, np.searchsorted(around, last + _TOUCH) - start)
        rays = order[rays % max(1, len(order))]
        hidden = np.zeros(len(points), dtype=bool)
        hidden[rays[cross((b - a)[barriers], offsets[rays] - a[barriers]) <= 0]] = True
        return hidden
