"""The walls and solid squares of a map, ready to be asked what they block."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, cached_property, partial
from typing import Any, Literal

import numpy as np

from app.rules.space.barriers import Barriers
from app.rules.space.exits import Exits
from app.rules.space.footing import BLOCK, block_samples, samples_of_blocks
from app.rules.space.outlines import edges_of
from app.rules.space.shadows import hidden_from
from app.rules.space.space import Point, Space, Square
from app.rules.space.vectors import Bools, Floats, Squares, any_in_row, keys_of, listed, rows_of
from app.rules.space.walls import Stoppable, Wall, segments_of

CRACK = 0.101
"""Map makers leave gaps up to this wide. Nothing passes them."""
_SHOULDER = 0.12
"""A mover keeps this far from a wall's loose end, and so cannot slip through a gap of about a foot."""
_FEW_SQUARES = 200

LineOf = Literal["effect", "sight"]


class Layout:
    def __init__(self, walls: Iterable[Wall] = (), solid: Iterable[Square] = ()) -> None:
        real = [wall for wall in walls if wall.start != wall.to]
        segments = segments_of(real)
        order = np.lexsort(segments.T)  # so that no result depends on the order of loading
        self.walls = [real[index] for index in order.tolist()]
        self.solid = frozenset(solid)
        self.fixtures = Barriers(segments[order])
        """Open doors too, so that opening one moves nobody to its other side."""
        self._special = [index for index, wall in enumerate(self.walls) if wall.kind != "wall"]
        self._rock = edges_of(self.solid).astype(float)
        self._bridges = cache(partial(self.fixtures.bridges, self._rock, CRACK))
        self._samples: dict[Square, Floats] = {}
        self._footings: dict[Square, Point] = {}
        self._stopping: dict[Stoppable, Barriers] = {}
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

    def stopping(self, passage: Stoppable) -> Barriers:
        if passage not in self._stopping:
            passable = [index for index in self._special if not self.walls[index].stops(passage)]
            if passage == "movement":
                sealed = np.delete(self.fixtures.lengthened(_SHOULDER), passable, axis=0)
            else:
                owners, bridges = self._bridges()
                walls = np.delete(self.fixtures.segments, passable, axis=0)
                sealed = np.vstack([walls, bridges[~np.isin(owners, passable)]])
            self._stopping[passage] = Barriers(np.vstack([sealed, self._rock]))
        return self._stopping[passage]

    def exits(self, side: int) -> Exits:
        if side not in self._exits:
            self._exits[side] = Exits(self.stopping("movement"), self.fixtures, side)
        return self._exits[side]

    def block_samples(self, left: int, top: int) -> Floats:
        if (left, top) not in self._samples:
            near = self.fixtures.within(left - 2, top - 2, left + BLOCK + 2, top + BLOCK + 2)
            self._samples[left, top] = block_samples(left, top, near)
        return self._samples[left, top]

    def _samples_of(self, x: int, y: int) -> Floats:
        samples: Floats = self.block_samples(x - x % BLOCK, y - y % BLOCK)[x % BLOCK, y % BLOCK]
        return samples

    def samples(self, squares: Squares) -> Floats:
        """For each square, the five points to which rays are cast. The first is its footing."""
        if len(squares) <= _FEW_SQUARES:
            few = listed(squares) if isinstance(squares, np.ndarray) else squares
            return np.array([self._samples_of(*square) for square in few]).reshape(-1, 5, 2)
        blocks, inside = np.divmod(rows_of(squares), BLOCK)
        _keys, first, which = np.unique(keys_of(*blocks.T), return_index=True, return_inverse=True)
        corners = listed(blocks[first] * BLOCK)
        if missing := [corner for corner in corners if corner not in self._samples]:
            self._samples.update(zip(missing, samples_of_blocks(np.array(missing, float), self.fixtures), strict=True))
        samples: Floats = np.array([self._samples[corner] for corner in corners])[which, *inside.T]
        return samples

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

    def exposure(self, line: LineOf, origins: Sequence[Point], squares: Squares) -> tuple[Bools, Bools]:
        return self.reached(self.stopping(line), origins, squares)

    def reached(self, barriers: Barriers, origins: Sequence[Point], squares: Squares) -> tuple[Bools, Bools]:
        """For each square: whether any ray reaches it, and whether one reaches its centre."""
        hidden = np.zeros((len(squares), 5), dtype=bool)
        if len(barriers) and len(squares):
            points = self.samples(squares)
            hidden[:] = True
            for origin in origins:
                hidden[hidden] = hidden_from(origin, points[hidden], barriers)
        return any_in_row(~hidden), ~hidden[:, 0]

    def connects(self, line: LineOf, source: Space, target: Space) -> bool:
        """Line of effect, or of sight as far as walls decide it."""
        return bool(self.exposure(line, self.footings(source), target.squares())[0].any())
