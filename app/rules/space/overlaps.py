"""Walls that lie on one another. Plain ones merge, and a door, window or the like cuts what it lies on."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from math import dist

import numpy as np

from app.rules.space.barriers import Barriers
from app.rules.space.layout import CRACK
from app.rules.space.space import Point, tidy
from app.rules.space.vectors import lengths
from app.rules.space.walls import Wall, segments_of

ASIDE = 0.25
"""A door this near a wall lies on it. Plain walls merge only across a crack."""
_STEEPEST = 0.6
_BRUSH = 0.02
_SAME = 0.002

Pieces = dict[int, list[Wall]]
"""By its place in the list, what is left of each wall that changes."""


def merged(standing: Sequence[Wall], fresh: Sequence[Wall]) -> Pieces:
    """Lay fresh walls among those that stand, which come first in the numbering.

    Of two plain walls the older stays, so that nothing that leans on it shifts. Of two doors the newer does.
    """
    walls = [*standing, *fresh]
    plain = [index for index, wall in enumerate(walls) if wall.kind == "wall"]
    openings = [index for index, wall in enumerate(walls) if wall.kind != "wall"]
    order: list[int] = []
    twins: Pieces = {}
    firsts: dict[frozenset[Point], int] = {}
    for index in [*reversed(openings), *plain]:
        first = firsts.setdefault(frozenset((walls[index].start, walls[index].to)), index)
        if first == index or max(first, index) < len(standing):
            order.append(index)
        else:
            twins[index] = []
    under = _neighbours(walls, order, len(standing))
    if not under:
        return twins
    site = _Site(walls, order)
    for index, others in under.items():
        site.lay(index, others)
    site.fuse()
    return twins | site.changes()


def without_twins(standing: Sequence[Wall], erased: Sequence[Wall]) -> Pieces:
    """Take out whatever lay under the erased walls, as it may in an imported map. A door stays when a wall goes."""
    walls = [*standing, *erased]
    order = list(reversed(range(len(walls))))
    site = _Site(walls, order)
    for index, others in _neighbours(walls, order, len(standing)).items():
        for key in site.keys_of([other for other in others if other < len(standing)]):
            if walls[index].kind != "wall" or site.walls[key].kind == "wall":
                site.cut(key, walls[index], CRACK)
    return site.changes()


def _neighbours(walls: Sequence[Wall], order: Sequence[int], first_fresh: int) -> dict[int, list[int]]:
    """For each wall in `order`, the later ones that it may lie on, if either is fresh.

    Where two walls overlap, an end of one is on the other.
    """
    numbers = np.array(order, np.intp)
    rows = segments_of(walls)[numbers]
    fresh, everything = np.flatnonzero(numbers >= first_fresh), np.arange(len(rows))
    found = []
    for these, those in ((fresh, everything), (np.flatnonzero(numbers < first_fresh), fresh)):
        ends, near, _nearest, _gaps = Barriers(rows[those]).close_to(rows[these].reshape(-1, 2), ASIDE, thinned=True)
        found.append(np.sort([these[ends // 2], those[near]], axis=0))
    over, under = np.divmod(np.unique((len(rows), 1) @ np.hstack(found)), max(1, len(rows)))
    along = rows[over, 2:] - rows[over, :2]
    length = lengths(along)
    steps = ((rows[under].reshape(-1, 2, 2) - rows[over, None, :2]) * along[:, None]).sum(axis=2) / length[:, None]
    abreast = (over != under) & (steps.max(axis=1) > _SAME) & (steps.min(axis=1) < length - _SAME)
    pairs = defaultdict(list)
    for one, other in zip(numbers[over[abreast]].tolist(), numbers[under[abreast]].tolist(), strict=True):
        pairs[one].append(other)
    return pairs


def _measured(point: Point, wall: Wall) -> tuple[float, float]:
    """How far along a wall a point is, and how far to one side."""
    (x, y), (i, j) = wall.start, wall.to
    place = complex(point[0] - x, point[1] - y) * complex(i - x, y - j) / dist(wall.start, wall.to)
    return place.real, place.imag


def _part_way(wall: Wall, share: float) -> Point:
    (x, y), (i, j), share = wall.start, wall.to, min(max(share, 0), 1)
    return tidy(x + (i - x) * share), tidy(y + (j - y) * share)


def _foot(point: Point, wall: Wall) -> Point:
    return _part_way(wall, _measured(point, wall)[0] / dist(wall.start, wall.to))


def _stretch_under(wall: Wall, over: Wall, aside: float) -> tuple[float, float] | None:
    """From which share of a wall to which it lies under another."""
    (start, off), (end, far_off) = _measured(wall.start, over), _measured(wall.to, over)
    length, run = dist(over.start, over.to), end - start
    if abs(far_off - off) > _STEEPEST * abs(run):
        # A crossing wall stays, but not a kink of a rough wall that is wholly in a doorway.
        inside = over.kind != "wall" and min(start, end) > _SAME and max(start, end) < length - _SAME
        return (0, 1) if inside and max(abs(off), abs(far_off)) < aside else None
    first, last = sorted(min(max((edge - start) / run, 0), 1) for edge in (0, length))
    if (last - first) * abs(run) < min(_BRUSH, abs(run) / 2, length / 2):
        return None
    return (first, last) if all(abs(off + (far_off - off) * share) < aside for share in (first, last)) else None


class _Site:
    """Walls while they are cut and joined. Each piece has a key, and belongs to the wall that it came from."""

    def __init__(self, walls: Sequence[Wall], order: Sequence[int]) -> None:
        self.walls = {index: walls[index] for index in order}
        self._owners: dict[int, int] = {}
        self._keys: dict[int, list[int]] = {}
        self._next = count(len(walls))
        self._seams: list[Point] = []
        self._ends: defaultdict[Point, set[int]] = defaultdict(set)
        for key, wall in self.walls.items():
            self._ends[wall.start].add(key)
            self._ends[wall.to].add(key)

    def changes(self) -> Pieces:
        return {index: [self.walls[key] for key in keys] for index, keys in self._keys.items()}

    def keys_of(self, indexes: Sequence[int]) -> list[int]:
        return [key for index in indexes for key in self._keys.get(index, [index])]

    def _take(self, key: int) -> tuple[int, Wall]:
        owner, wall = self._owners.pop(key, key), self.walls.pop(key)
        self._keys.setdefault(owner, [owner]).remove(key)
        self._ends[wall.start].remove(key)
        self._ends[wall.to].remove(key)
        return owner, wall

    def _put(self, owner: int, wall: Wall) -> None:
        if dist(wall.start, wall.to) > _SAME:
            key = next(self._next)
            self.walls[key], self._owners[key] = wall, owner
            self._keys[owner].append(key)
            self._ends[wall.start].add(key)
            self._ends[wall.to].add(key)

    def cut(self, key: int, over: Wall, aside: float) -> list[tuple[int, Point]]:
        """Take out the part of a piece that lies under a wall. It gives the two ends of the gap, with their owner."""
        stretch = _stretch_under(self.walls[key], over, aside)
        if stretch is None:
            return []
        owner, wall = self._take(key)
        near, far = (
            next((end for end in (over.start, over.to, wall.start, wall.to) if dist(end, point) <= _SAME), point)
            for point in (_part_way(wall, share) for share in stretch)
        )
        for piece in (wall.but(to=near), wall.but(start=far)):
            self._put(owner, piece if dist(piece.start, piece.to) >= ASIDE else _plain(piece.start, piece.to))
        return [(owner, near), (owner, far)]

    def lay(self, index: int, others: Sequence[int]) -> None:
        for key in self.keys_of([index]):
            door = self.walls[key].kind != "wall"
            over = self._seated(key, others) if door else self.walls[key]
            gaps = {
                point: owner
                for other in self.keys_of(others)
                for owner, point in self.cut(other, over, ASIDE if door else CRACK)
            }
            for point, owner in gaps.items():
                # What was joined to the missing part is joined to its stand-in. One loose end is only a crack.
                if len(self._ends[point]) > (not door):
                    self._put(owner, _plain(point, _foot(point, over)))
            self._seams += () if door else gaps

    def _seated(self, key: int, others: Sequence[int]) -> Wall:
        """A door whose loose ends have been brought onto the walls that it lies on."""
        door = self.walls[key]
        under = [wall for other in self.keys_of(others) if _stretch_under(wall := self.walls[other], door, ASIDE)]

        def seat(end: Point) -> Point:
            foot = min((_foot(end, wall) for wall in under), key=lambda foot: dist(foot, end), default=end)
            return foot if len(self._ends[end]) == 1 and _SAME < dist(foot, end) < ASIDE else end

        seated = door.but(start=seat(door.start), to=seat(door.to))
        if seated == door or dist(seated.start, seated.to) < ASIDE:
            return door
        self._put(self._take(key)[0], seated)
        return seated

    def fuse(self) -> None:
        """Make one wall of two that overlapped in a straight line, unless a third meets them there."""
        for seam in self._seams:
            keys = sorted(self._ends[seam], key=lambda key: self._owners.get(key, key))
            pair = [self.walls[key] for key in keys]
            if len(pair) == 2 and all(wall.kind == "wall" for wall in pair):
                whole = _plain(*(wall.to if wall.start == seam else wall.start for wall in pair))
                if whole.start != whole.to and dist(_foot(seam, whole), seam) <= _SAME:
                    self._take(keys[1])
                    self._put(self._take(keys[0])[0], whole if pair[0].to == seam else _plain(whole.to, whole.start))


def _plain(start: Point, to: Point) -> Wall:
    return Wall.model_construct(start=start, to=to)
