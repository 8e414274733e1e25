"""Polygons as bitmaps. A cell is set when its centre is inside, so none is set beyond a wall."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.rules.space.vectors import Bools, spread

CELLS = 8
"""To a side of a square."""
_ON_EDGE = 1e-6
"""A centre on the outline, as along a diagonal wall, is outside whichever way the wall faces."""


def rasterise(region: BaseGeometry, left: int, top: int, width: int, height: int) -> Bools:
    """The window is given in squares; the result is indexed by row, then column."""
    simple = isinstance(region, shapely.Polygon) and not shapely.get_num_interior_rings(region)
    points, rings = shapely.get_coordinates(
        region if simple else shapely.get_rings(shapely.get_parts(region)), return_index=True
    )
    points = (points - (left, top)) * CELLS - 0.5
    joined = rings[:-1] == rings[1:]
    starts, ends = points[:-1][joined], points[1:][joined]
    rows, columns = height * CELLS, width * CELLS
    first = np.ceil(np.minimum(starts[:, 1], ends[:, 1])).clip(0, rows).astype(np.intp)
    last = np.ceil(np.maximum(starts[:, 1], ends[:, 1])).clip(0, rows).astype(np.intp)
    edges, row = spread(first, last - first)
    start, along = starts[edges], (ends - starts)[edges]
    column = (start[:, 0] + (row - start[:, 1]) * along[:, 0] / along[:, 1]).clip(-0.5, columns - 0.5)

    # Each row is crossed an even number of times, so runs between crossings alternate out and in.
    crossings = np.sort(row * columns + column)
    crossings[::2] += _ON_EDGE
    crossings[1::2] -= _ON_EDGE
    flips = np.maximum.accumulate(np.ceil(crossings).astype(np.intp))
    runs = np.concatenate([flips, [rows * columns]]) - np.concatenate([[0], flips])
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(rows, columns)
