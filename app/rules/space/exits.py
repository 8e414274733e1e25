"""Which of the eight steps out of each square the walls leave open, for a creature of each size."""

import numpy as np

from app.rules.space.barriers import Barriers, by_barriers
from app.rules.space.footing import BLOCK, footings, squares_from
from app.rules.space.space import DIRECTIONS, Square
from app.rules.space.vectors import Bools, Floats

_CORNER = 0.1
_SQUEEZE = 0.25
_LEANS = np.array([(0, 0), *(way for far in (0.2, -0.2, 0.4, -0.4) for way in ((far, 0), (0, far)))])
_SIDESTEPS = (0.25, -0.25, 0.5, -0.5)
_FORWARD = np.array(list(DIRECTIONS.values())[:4])
_ALL_OPEN = [[0xFF] * BLOCK] * BLOCK


class Exits:
    """Worked out a block at a time and remembered by the walls near it, so a door costs only its block."""

    def __init__(self, barriers: Barriers, fixtures: Barriers, side: int) -> None:
        self._barriers, self._fixtures, self._side = barriers, fixtures, side
        self._blocks: dict[Square, list[list[int]]] = {}

    def __call__(self, x: int, y: int) -> int:
        """One bit for each of `DIRECTIONS`."""
        key = x // BLOCK, y // BLOCK
        if key not in self._blocks:
            left, top, far = key[0] * BLOCK, key[1] * BLOCK, BLOCK + self._side + 2
            box = left - 3, top - 3, left + far, top + far
            near = self._barriers.within(*box)
            fixtures = self._fixtures.within(*box)
            self._blocks[key] = _block(left, top, self._side, near, fixtures) if near else _ALL_OPEN
        return self._blocks[key][x % BLOCK][y % BLOCK]

    def allow(self, square: Square, to: Square) -> bool:
        """Whether the walls let a creature step to a neighbouring square, or stay where it is."""
        step = to[0] - square[0], to[1] - square[1]
        return step == (0, 0) or bool(self(*square) >> list(DIRECTIONS.values()).index(step) & 1)


@by_barriers(keep=4096)
def _block(left: int, top: int, side: int, barriers: Barriers, walls: Barriers) -> list[list[int]]:
    size = BLOCK + 4
    squares = squares_from(left - 2, top - 2, size)
    if side == 1:
        stands, fits = footings(squares, walls), np.ones(len(squares), dtype=bool)
    else:
        stands, fits = squares + side / 2, _fit(squares + side / 2, side, barriers)

    # Steps are the same both ways, so four directions from a border of squares give all eight.
    inner = np.arange(size * size).reshape(size, size)[1:-1, 1:-1].ravel()
    here = np.tile(inner, 4)
    steps = np.repeat(_FORWARD, len(inner), axis=0)
    there = here + steps @ (size, 1)
    middles = squares[here] + side / 2 + steps / 2
    across, diagonal = steps[:, ::-1] * (1, -1), steps.all(axis=1)

    clear = ~barriers.crossed(stands[here], stands[there])
    if side == 1:
        # A doorway or passage that straddles two squares is reached by a sidestep.
        for sidestep in _SIDESTEPS:
            stuck = np.flatnonzero(~clear & ~diagonal)
            via = middles[stuck] + across[stuck] * sidestep
            clear[stuck] = ~(barriers.crossed(stands[here[stuck]], via) | barriers.crossed(via, stands[there[stuck]]))
    else:
        clear &= _fit(middles, side, barriers) | ~fits[here] | ~fits[there]
    for flank in {(side - 1) / 2, (1 - side) / 2}:
        clear[diagonal] &= ~barriers.crowds(middles[diagonal] + across[diagonal] * flank, _CORNER)

    bits = np.zeros(size * size, dtype=np.intp)
    directions = np.repeat(np.arange(4), len(inner))
    np.add.at(bits, here, (clear & fits[there]) << directions)
    np.add.at(bits, there, (clear & fits[here]) << (directions + 4))
    result: list[list[int]] = bits.reshape(size, size)[2:-2, 2:-2].tolist()
    return result


def _fit(centres: Floats, side: int, barriers: Barriers) -> Bools:
    """Whether a big creature's round body stands clear of the walls, leaning a little if it must."""
    fits = np.zeros(len(centres), dtype=bool)
    for lean in _LEANS:
        trying = np.flatnonzero(~fits)
        fits[trying] = ~barriers.crowds(centres[trying] + lean, side / 2 - _SQUEEZE)
    return fits
