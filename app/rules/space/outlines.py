"""Sets of squares as edges and as shapes."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.rules.space.distance import grid_feet
from app.rules.space.space import SQUARE_FEET, Square
from app.rules.space.vectors import Ints, Squares, keys_of, rows_of

_CLOCKWISE = np.array([(0, 0, 1, 0), (1, 0, 1, 1), (1, 1, 0, 1), (0, 1, 0, 0)])
_NEIGHBOURS = keys_of(np.array([0, 1, 0, -1]), np.array([-1, 0, 1, 0]))


def edges_of(squares: Squares) -> Ints:
    """The outline of a set of squares, clockwise, one edge of one square to a row, in order."""
    rows = rows_of(squares)
    keys, first = np.unique(keys_of(*rows.T), return_index=True)
    beside = keys + _NEIGHBOURS[:, None]
    sides, which = np.nonzero(keys.take(np.searchsorted(keys, beside), mode="clip") != beside)
    edges: Ints = np.tile(rows[first[which]], 2) + _CLOCKWISE[sides]
    return edges[np.lexsort(edges.T[::-1])]


def shape_of(squares: Squares) -> BaseGeometry:
    """Joined from the runs of squares in each column, which are far fewer than the squares."""
    rows = rows_of(squares)
    keys, first = np.unique(keys_of(*rows.T), return_index=True)
    tops, bottoms = rows[first[~np.isin(keys - 1, keys)]], rows[first[~np.isin(keys + 1, keys)]]
    return shapely.simplify(shapely.union_all(shapely.box(*tops.T, *bottoms.T + 1)), 0)


def stairs_round(left: int, top: int, right: int, bottom: int, feet: int) -> list[Square]:
    """The corners of the outline of all the squares within a distance of a box, which may be a mere corner."""
    far = across = feet // SQUARE_FEET
    stairs = []
    for down in range(far + 1):
        while grid_feet(across, down) > feet:
            across -= 1
        stairs += [(across, max(down - 1, 0)), (across, down)]
    return (
        [(right + i, bottom + j) for i, j in stairs]
        + [(left - i, bottom + j) for i, j in stairs[::-1]]
        + [(left - i, top - j) for i, j in stairs]
        + [(right + i, top - j) for i, j in stairs[::-1]]
    )
