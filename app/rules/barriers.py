"""Line segments that stop something, and the vectorised questions asked of them."""

from math import pi, tau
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
        self._low = np.minimum(self.starts, self.ends).T.copy()
        self._high = np.maximum(self.starts, self.ends).T.copy()

    def __len__(self) -> int:
        return len(self.segments)

    def packed(self) -> bytes:
        """As a key by which to remember what was worked out from them."""
        return self.segments.tobytes()

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        return cls(np.frombuffer(data).reshape(-1, 4))

    def loose_ends(self) -> Floats:
        """For each end that meets no other, a unit vector pointing on past it; zero for the rest."""
        ends = self.segments.reshape(-1, 2)
        _, which, shared = np.unique(ends[:, 0] + 1j * ends[:, 1], return_inverse=True, return_counts=True)
        along = self.ends - self.starts
        outward: Floats = np.hstack([-along, along]) / lengths(along)[:, None]
        outward[np.repeat(shared[which] > 1, 2).reshape(-1, 4)] = 0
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
        """For each point, whether a barrier stands between it and the origin."""
        near = self.around(np.vstack([points, origin]))
        offsets = points - origin
        angles = np.arctan2(offsets[:, 1], offsets[:, 0])
        order = np.argsort(angles)
        depths = np.empty(len(points))
        depths[order] = Fan.seen_from(origin, near).cast(angles[order])[0]
        return depths <= lengths(offsets)


class Fan:
    """Barriers as seen from one point: each spans the angles from `first` to `last`."""

    def __init__(self, starts: Floats, along: Floats, first: Floats, last: Floats) -> None:
        self.starts, self.along, self.first, self.last = starts, along, first, last

    @classmethod
    def seen_from(cls, origin: Point, barriers: Barriers) -> Self:
        """A barrier in line with the origin, or through it, hides nothing."""
        a, b = barriers.starts - origin, barriers.ends - origin
        turn = cross(a, b)
        facing = np.abs(turn) > _TOUCH
        a, b, flip = a[facing], b[facing], (turn[facing] < 0)[:, None]
        a, b = np.where(flip, b, a), np.where(flip, a, b)
        first, last = np.arctan2(a[:, 1], a[:, 0]), np.arctan2(b[:, 1], b[:, 0])
        return cls(a, b - a, first, np.where(last < first, last + tau, last))

    def only(self, chosen: Bools | Ints) -> Self:
        return type(self)(self.starts[chosen], self.along[chosen], self.first[chosen], self.last[chosen])

    def cast(self, angles: Floats) -> tuple[Floats, Ints]:
        """For sorted angles in [-pi, pi]: how far each ray gets, and the barrier that stops it.

        Only the pairs that overlap in angle are tested.
        """
        around = np.concatenate([angles - tau, angles, angles + tau])
        first = np.searchsorted(around, self.first - _TOUCH)
        barriers, rays = spread(first, np.searchsorted(around, self.last + _TOUCH) - first)
        rays %= len(angles)
        slant = np.cos(angles)[rays] * self.along[barriers, 1] - np.sin(angles)[rays] * self.along[barriers, 0]
        hits = cross(self.starts, self.along)[barriers] / np.maximum(slant, _TOUCH**2)
        depths, stoppers = np.full(len(angles), np.inf), np.full(len(angles), -1)
        np.minimum.at(depths, rays, hits)
        nearest = hits == depths[rays]
        stoppers[rays[nearest]] = barriers[nearest]
        return depths, stoppers


def wrapped(angles: Floats) -> Floats:
    return (angles + pi) % tau - pi
