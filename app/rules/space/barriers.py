"""Line segments that stop something, and the vectorised questions asked of them."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache, wraps
from hashlib import blake2b
from typing import Self, TypeVar, TypeVarTuple

import numpy as np

from app.rules.space.buckets import Buckets
from app.rules.space.space import Point
from app.rules.space.vectors import TOUCH, Bools, Floats, Ints, cross, lengths, nearest_on

Ts = TypeVarTuple("Ts")
T = TypeVar("T")

_FEW_PAIRS = 200_000
_MOST_PAIRS = 500_000


class Barriers:
    """Segments as rows of x1, y1, x2, y2. Touching one counts as crossing it, so joints never leak."""

    def __init__(self, segments: Floats) -> None:
        self.segments = segments
        self.starts, self.ends = segments[:, :2], segments[:, 2:]
        columns = segments.T.copy()
        self._low, self._high = np.minimum(columns[:2], columns[2:]), np.maximum(columns[:2], columns[2:])

    def __len__(self) -> int:
        return len(self.segments)

    @cached_property
    def joints(self) -> tuple[Floats, Floats, Ints]:
        """The x and y of each distinct end, and for the starts and for the ends which of them it is."""
        ends = self.segments.reshape(-1, 2)
        distinct, which = np.unique(ends[:, 0] + 1j * ends[:, 1], return_inverse=True)
        return distinct.real.copy(), distinct.imag.copy(), which.reshape(-1, 2).T.copy()

    @cached_property
    def loose(self) -> Bools:
        """For the start and the end of each, whether it meets no other end."""
        which = self.joints[2].T
        alone: Bools = np.bincount(which.ravel())[which] == 1
        return alone

    def lengthened(self, by: float) -> Floats:
        """The segments, with each loose end drawn out."""
        along = self.ends - self.starts
        outward = np.hstack([-along, along]) * (by / lengths(along))[:, None]
        longer: Floats = self.segments + outward * np.repeat(self.loose, 2, axis=1)
        return longer

    def meeting(self, left: float, top: float, right: float, bottom: float) -> Ints:
        """Which of them have bounds that meet a box."""
        (low_x, low_y), (high_x, high_y) = self._low, self._high
        return np.flatnonzero((high_x >= left) & (low_x <= right) & (high_y >= top) & (low_y <= bottom))

    def within(self, left: float, top: float, right: float, bottom: float) -> Self:
        return type(self)(self.segments[self.meeting(left, top, right, bottom)])

    def around(self, points: Floats, margin: float = 0) -> Self:
        (left, top), (right, bottom) = points.min(0) - margin, points.max(0) + margin
        return self.within(left, top, right, bottom)

    @cached_property
    def _buckets(self) -> Buckets:
        return Buckets(self.segments + 0.5)  # most walls end on corners, which then fall in just one

    def _pairs(self, low: Floats, high: Floats, most: int | None = None) -> tuple[Ints, Ints]:
        """The boxes and the segments that may meet, some more than once. Many boxes must be small ones."""
        (low_x, low_y), (high_x, high_y) = self._low - TOUCH, self._high + TOUCH
        if len(low) * len(self) <= _FEW_PAIRS or len(low) == 1:
            boxes, segments = np.nonzero((low[:, :1] <= high_x) & (high[:, :1] >= low_x))
        else:
            boxes, segments = self._buckets.pairs(low + 0.5, high + 0.5, most)
            meet = (low[boxes, 0] <= high_x[segments]) & (high[boxes, 0] >= low_x[segments])
            boxes, segments = boxes[meet], segments[meet]
        meet = (low[boxes, 1] <= high_y[segments]) & (high[boxes, 1] >= low_y[segments])
        return boxes[meet], segments[meet]

    def crossed(self, starts: Floats, ends: Floats) -> Bools:
        """For each short segment, whether a barrier meets it."""
        mine, theirs = self._pairs(np.minimum(starts, ends), np.maximum(starts, ends))
        p, q, a, b = starts[mine], ends[mine], self.starts[theirs], self.ends[theirs]

        def straddles(start: Floats, end: Floats, one: Floats, other: Floats) -> Bools:
            sides = cross(end - start, one - start), cross(end - start, other - start)
            return (np.minimum(*sides) <= TOUCH) & (np.maximum(*sides) >= -TOUCH)

        result = np.zeros(len(starts), dtype=bool)
        result[mine[straddles(p, q, a, b) & straddles(a, b, p, q)]] = True
        return result

    def between(self, a: Point, b: Point) -> bool:
        return bool(self.crossed(np.array([a], float), np.array([b], float))[0])

    def close_to(self, points: Floats, within: float, *, thinned: bool = False) -> tuple[Ints, Ints, Floats, Floats]:
        """Each point and each barrier nearer to it than that, the barrier's nearest point, and the gap.

        If `thinned`, some are passed over where thousands of points meet a heap of barriers.
        """
        most = _MOST_PAIRS // max(1, len(points)) if thinned else None
        mine, theirs = self._pairs(points - within, points + within, most)
        nearest = nearest_on(points[mine], self.starts[theirs], self.ends[theirs])
        gaps = lengths(nearest - points[mine])
        close = gaps < within - TOUCH
        return mine[close], theirs[close], nearest[close], gaps[close]

    def closest(self, points: Floats, within: float) -> tuple[Ints, Ints, Floats]:
        """The points that have a barrier within that distance, that barrier, and its nearest point."""
        mine, theirs, nearest, gaps = self.close_to(points, within)
        order = np.argsort(gaps, kind="stable")
        first = order[np.unique(mine[order], return_index=True)[1]]
        return mine[first], theirs[first], nearest[first]

    def crowds(self, points: Floats, within: float) -> Bools:
        result = np.zeros(len(points), dtype=bool)
        result[self.close_to(points, within)[0]] = True
        return result

    def bridges(self, others: Floats, within: float) -> tuple[Ints, Floats]:
        """A segment from each loose end to each barrier just short of it, here or among `others`, and whose it is."""
        loose = np.flatnonzero(self.loose)
        ends, targets = self.segments.reshape(-1, 2)[loose], Barriers(np.vstack([self.segments, others]))
        mine, _theirs, nearest, gaps = targets.close_to(ends, within, thinned=True)
        return loose[mine[gaps > TOUCH]] // 2, np.hstack([ends[mine], nearest])[gaps > TOUCH]


def by_barriers(keep: int) -> Callable[[Callable[[*Ts], T]], Callable[[*Ts], T]]:
    """Cache a function by what its barriers hold, without keeping them: a door elsewhere leaves the answer alone."""

    def key_of(value: Hashable) -> Hashable:
        return blake2b(value.segments.tobytes(), digest_size=16).digest() if isinstance(value, Barriers) else value

    def decorate(function: Callable[[*Ts], T]) -> Callable[[*Ts], T]:
        slots: Callable[..., list[T]] = lru_cache(keep)(lambda *key: [])

        @wraps(function)
        def recall(*args: *Ts) -> T:
            slot = slots(*map(key_of, args))
            if not slot:
                slot.append(function(*args))
            return slot[0]

        return recall

    return decorate
