"""The walls and solid squares of a map, ready to be asked what they block."""

from collections.abc import Callable, Iterable, Sequence, Set
from copy import copy
from functools import cached_property
from typing import Any, Literal

import numpy as np

from app.rules.barriers import Barriers, Bools, Floats, any_in_row
from app.rules.exits import Exits
from app.rules.footing import BLOCK, block_samples
from app.rules.space import Point, Space, Square
from app.rules.walls import Passage, Wall

# Loose ends are lengthened by this much, to close the cracks that map makers leave. Movement ignores
# gaps of about a foot as well.
_SEAL: dict[Passage, float] = {"movement": 0.12, "effect": 0.05, "sight": 0.05}

Line = Literal["effect", "sight"]


def edges_of(squares: Set[Square]) -> list[tuple[int, int, int, int]]:
    """The outline of a set of squares, clockwise, one edge of one square at a time."""
    edges = []
    for x, y in squares:
        if (x, y - 1) not in squares:
            edges.append((x, y, x + 1, y))
        if (x + 1, y) not in squares:
            edges.append((x + 1, y, x + 1, y + 1))
        if (x, y + 1) not in squares:
            edges.append((x + 1, y + 1, x, y + 1))
        if (x - 1, y) not in squares:
            edges.append((x, y + 1, x, y))
    return sorted(edges)


class Layout:
    def __init__(self, walls: Iterable[Wall] = (), solid: Iterable[Square] = ()) -> None:
        real = [wall for wall in walls if wall.start != wall.to]
        segments = np.array([wall.start + wall.to for wall in real], float).reshape(-1, 4)
        order = np.lexsort(segments.T)  # so that no result depends on the order of loading
        self.walls = [real[index] for index in order.tolist()]
        self.solid = frozenset(solid)
        self.fixtures = Barriers(segments[order])
        """Open doors too, so that opening one moves nobody to its other side."""
        self._loose_ends = self.fixtures.loose_ends()
        self._special = [index for index, wall in enumerate(self.walls) if wall.kind != "wall"]
        self._rock = np.array(edges_of(self.solid), float).reshape(-1, 4)
        self._samples: dict[Square, Floats] = {}
        self._footings: dict[Square, Point] = {}
        self._stopping: dict[Passage, Barriers] = {}
        self._exits: dict[int, Exits] = {}

    def swung(self, opened: Callable[[Any], Wall]) -> "Layout":
        """The same map with its doors in other states. All that doors do not affect is shared."""
        other = copy(self)
        vars(other).pop("without_solid", None)
        other.walls, other._stopping, other._exits = self.walls.copy(), {}, {}
        for index in self._special:
            other.walls[index] = opened(self.walls[index])
        return other

    @cached_property
    def without_solid(self) -> "Layout":
        return Layout(self.walls)

    def stopping(self, passage: Passage) -> Barriers:
        if passage not in self._stopping:
            passable = [index for index in self._special if not self.walls[index].stops(passage)]
            sealed = np.delete(self.fixtures.segments + self._loose_ends * _SEAL[passage], passable, axis=0)
            self._stopping[passage] = Barriers(np.vstack([sealed, self._rock]))
        return self._stopping[passage]

    def exits(self, side: int) -> Exits:
        if side not in self._exits:
            self._exits[side] = Exits(self.stopping("movement"), self.fixtures, side)
        return self._exits[side]

    def block_samples(self, left: int, top: int) -> Floats:
        if (left, top) not in self._samples:
            near = self.fixtures.within(left - 2, top - 2, left + BLOCK + 2, top + BLOCK + 2)
            self._samples[left, top] = block_samples(left, top, near.packed())
        return self._samples[left, top]

    def _samples_of(self, x: int, y: int) -> Floats:
        samples: Floats = self.block_samples(x - x % BLOCK, y - y % BLOCK)[x % BLOCK, y % BLOCK]
        return samples

    def samples(self, squares: Sequence[Square]) -> Floats:
        """For each square, the five points to which rays are cast. The first is its footing."""
        return np.array([self._samples_of(*square) for square in squares]).reshape(-1, 5, 2)

    def footing(self, square: Square) -> Point:
        if square not in self._footings:
            x, y = self._samples_of(*square)[0].tolist()
            self._footings[square] = x, y
        return self._footings[square]

    def heart(self, space: Space) -> Point:
        """The one point from which a creature sees, and to which cover is traced."""
        return self.footing(space.square) if space.side == 1 else space.centre

    def footings(self, space: Space) -> list[Point]:
        return [self.footing(square) for square in space.squares()]

    def exposure(self, line: Line, origins: Sequence[Point], squares: Sequence[Square]) -> tuple[Bools, Bools]:
        """For each square: whether any ray reaches it, and whether one reaches its centre."""
        barriers = self.stopping(line)
        hidden = np.zeros((len(squares), 5), dtype=bool)
        if len(barriers) and squares:
            points = self.samples(squares)
            hidden[:] = True
            for origin in origins:
                hidden[hidden] = barriers.hide(origin, points[hidden])
        return any_in_row(~hidden), ~hidden[:, 0]

    def connects(self, line: Line, source: Space, target: Space) -> bool:
        """Line of effect, or of sight as far as walls decide it."""
        return bool(self.exposure(line, self.footings(source), target.squares())[0].any())
