"""The walls and solid squares of a map, ready to be asked what they block."""

from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from typing import Literal

import numpy as np

from app.rules.barriers import Barriers, Bools, Floats, any_in_row
from app.rules.exits import Exits
from app.rules.footing import CHUNK, chunk_samples
from app.rules.space import Point, Space, Square
from app.rules.walls import Passage, Wall

# Movement ignores gaps under about a foot; sight and effects, only cracks.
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
        self._stopping: dict[Passage, Barriers] = {}
        self._exits: dict[int, Exits] = {}
        self._samples: dict[Square, Floats] = {}

    @cached_property
    def without_solid(self) -> "Layout":
        return Layout(self.walls)

    def stopping(self, passage: Passage) -> Barriers:
        if passage not in self._stopping:
            stops = np.array([wall.stops(passage) for wall in self.walls], dtype=bool)
            edges = np.array(edges_of(self.solid), float).reshape(-1, 4)
            barriers = Barriers(np.vstack([self.fixtures.segments[stops], edges]))
            self._stopping[passage] = barriers.sealed(_SEAL[passage])
        return self._stopping[passage]

    def exits(self, side: int) -> Exits:
        if side not in self._exits:
            self._exits[side] = Exits(self.stopping("movement"), self.fixtures, side)
        return self._exits[side]

    def _samples_of(self, x: int, y: int) -> Floats:
        left, top = key = x - x % CHUNK, y - y % CHUNK
        if key not in self._samples:
            near = self.fixtures.within(left - 2, top - 2, left + CHUNK + 2, top + CHUNK + 2)
            self._samples[key] = chunk_samples(left, top, near.packed())
        samples: Floats = self._samples[key][x - left, y - top]
        return samples

    def samples(self, squares: Sequence[Square]) -> Floats:
        """For each square, the five points to which rays are cast. The first is its footing."""
        return np.array([self._samples_of(*square) for square in squares]).reshape(-1, 5, 2)

    def footing(self, square: Square) -> Point:
        x, y = self._samples_of(*square)[0].tolist()
        return x, y

    def heart(self, space: Space) -> Point:
        """The one point from which a creature sees, and to which cover is traced."""
        return self.footing(space.square) if space.side == 1 else space.centre

    def footings(self, space: Space) -> list[Point]:
        return [self.footing(square) for square in space.squares()]

    def exposure(
        self, line: Line, origins: Sequence[Point], squares: Sequence[Square]
    ) -> tuple[Bools, Bools]:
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
