"""Where in a square a creature stands, when walls are drawn without regard for the grid.

Each square belongs to one side of any wall that cuts it, so nothing can enter it from one side and
leave by the other.
"""

import numpy as np

from app.rules.space.barriers import Barriers, by_barriers
from app.rules.space.buckets import Buckets
from app.rules.space.vectors import Floats, lengths

BLOCK = 8
_INSET_CORNERS = np.array([(1, 1), (15, 1), (1, 15), (15, 15)]) / 16  # each the centre of a cell of fog
_SAMPLES = np.vstack([(0.5, 0.5), _INSET_CORNERS])
_CROWDED = 0.15
_ELBOW_ROOM = 0.2
_NARROW = 1.15


def footings(squares: Floats, walls: Barriers) -> Floats:
    """Usually the centre. A wall through the middle pushes it aside, into a passage that needs it."""
    points = squares + 0.5
    crowded, which, nearest = walls.closest(points, _CROWDED)
    away = points[crowded] - nearest
    along = walls.ends[which] - walls.starts[which]
    normal = along[:, ::-1] * (1, -1)
    normal *= np.where(normal @ (1, 1.001) < 0, -1, 1)[:, None]
    away = np.where((lengths(away) < 1e-6)[:, None], normal, away)
    away /= lengths(away)[:, None]

    def narrow(way: Floats) -> np.ndarray:
        return walls.crossed(nearest + way * 2.5 * _ELBOW_ROOM, nearest + way * _NARROW)

    away[narrow(-away) & ~narrow(away)] *= -1
    points[crowded] = nearest + away * _ELBOW_ROOM
    return points


def squares_from(left: int, top: int, size: int) -> Floats:
    grid: Floats = np.indices((size, size), dtype=float).reshape(2, -1).T + np.array((left, top))
    return grid


def _samples(squares: Floats, walls: Barriers) -> Floats:
    """Five points for each square: its footing, then four inset corners.

    A corner that a wall cuts off is not part of the square, or blasts and glances would reach
    through walls that lie off the grid. The footing stands in for it.
    """
    stands = np.repeat(footings(squares, walls), 4, axis=0)
    corners = (squares[:, None] + _INSET_CORNERS).reshape(-1, 2)
    corners = np.where(walls.crossed(stands, corners)[:, None], stands, corners)
    return np.hstack([stands[::4, None], corners.reshape(-1, 4, 2)])


@by_barriers(keep=4096)
def block_samples(left: int, top: int, fixtures: Barriers) -> Floats:
    return _samples(squares_from(left, top, BLOCK), fixtures).reshape(BLOCK, BLOCK, 5, 2)


def samples_of_blocks(corners: Floats, fixtures: Barriers) -> Floats:
    """`block_samples` for many blocks at once. Only the squares that a wall enters need working out."""
    squares = (corners[:, None] + squares_from(0, 0, BLOCK)).reshape(-1, 2)
    walls = fixtures.around(squares, 3)
    samples: Floats = squares[:, None] + _SAMPLES
    entered = Buckets(walls.segments, margin=-_INSET_CORNERS.min() / 2).holds(squares.astype(np.intp))
    samples[entered] = _samples(squares[entered], walls)
    return samples.reshape(-1, BLOCK, BLOCK, 5, 2)
