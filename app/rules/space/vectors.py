"""Arithmetic on many points at once."""

from collections.abc import Collection
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from app.rules.space.space import Square

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Ints = NDArray[np.intp]
Squares = Collection[Square] | Ints

TOUCH = 1e-9
"""Nearer than this is touching, so that rounding never decides a square."""


def rows_of(squares: Squares) -> Ints:
    if isinstance(squares, np.ndarray):
        return squares
    return np.fromiter(chain.from_iterable(squares), np.intp, 2 * len(squares)).reshape(-1, 2)


def listed(rows: Ints) -> list[Square]:
    return list(zip(*rows.T.tolist(), strict=True))


def keys_of(x: Ints, y: Ints) -> Ints:
    """One number for each square, in the order of x and then y."""
    return (x << 20) + y


def cross(a: Floats, b: Floats) -> Floats:
    product: Floats = a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
    return product


def any_in_row(flags: Bools) -> Bools:
    rows: Bools = np.logical_or.reduce(flags, axis=1)
    return rows


def lengths(vectors: Floats) -> Floats:
    result: Floats = np.hypot(vectors[..., 0], vectors[..., 1])
    return result


def bearings(vectors: Floats) -> Floats:
    angles: Floats = np.arctan2(vectors[..., 1], vectors[..., 0])
    return angles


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
