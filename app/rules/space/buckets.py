"""Segments filed under the squares that they pass through, so that a long one costs only its length."""

import numpy as np

from app.rules.space.vectors import TOUCH, Bools, Floats, Ints, keys_of, spread


def _squares_under(low: Floats, high: Floats) -> tuple[Ints, Ints]:
    """Each box and the key of each square that it meets."""
    first = np.floor(low).astype(np.intp)
    size = np.floor(high).astype(np.intp) - first + 1
    boxes, x = spread(first[:, 0], size[:, 0])
    columns, y = spread(first[boxes, 1], size[boxes, 1])
    return boxes[columns], keys_of(x[columns], y)


class Buckets:
    def __init__(self, segments: Floats, margin: float = TOUCH) -> None:
        """A negative `margin` leaves out a square whose very edge is all that a segment touches."""
        along = segments[:, 2:] - segments[:, :2]
        counts = np.ceil(np.abs(along).max(axis=1)).astype(np.intp).clip(1)
        owners, steps = spread(np.zeros_like(counts), counts)
        piece = (along / counts[:, None])[owners]
        starts = segments[owners, :2] + piece * steps[:, None]
        pieces, keys = _squares_under(starts + piece.clip(max=0) - margin, starts + piece.clip(0) + margin)
        order = np.argsort(keys, kind="stable")
        keys, owners = keys[order], owners[pieces[order]]
        distinct = np.ones(len(keys), dtype=bool)
        distinct[1:] = (keys[1:] != keys[:-1]) | (owners[1:] != owners[:-1])
        self._keys, self._owners = keys[distinct], owners[distinct]

    def _spans(self, keys: Ints) -> tuple[Ints, Ints]:
        first = np.searchsorted(self._keys, keys)
        return first, np.searchsorted(self._keys, keys, "right") - first

    def holds(self, squares: Ints) -> Bools:
        return self._spans(keys_of(*squares.T))[1] > 0

    def pairs(self, low: Floats, high: Floats, most: int | None = None) -> tuple[Ints, Ints]:
        """The boxes and segments that share a square, once for each, and at `most` so many for each."""
        boxes, keys = _squares_under(low, high)
        first, counts = self._spans(keys)
        which, filed = spread(first, counts.clip(0, most))
        return boxes[which], self._owners[filed]
