from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np

from app.rules.barriers import cross, lengths
from app.rules.space import Point
from app.rules.walls import Wall

W = TypeVar("W", bound=Wall)
_IN_LINE = 0.02


def gaps_cut(walls: Sequence[W], openings: Sequence[Wall]) -> Iterator[tuple[W, list[tuple[Point, Point]]]]:
    """Each wall that openings lie along, and the pieces of it that are left."""
    segments = np.array([wall.start + wall.to for wall in walls], float).reshape(-1, 4)
    starts, length = segments[:, :2], lengths(segments[:, 2:] - segments[:, :2])
    ways = (segments[:, 2:] - starts) / length[:, None]
    gaps: dict[int, list[tuple[float, float]]] = {}
    for opening in openings:
        ends = np.array([opening.start, opening.to])[:, None] - starts
        near, far = np.sort((ends * ways).sum(axis=2), axis=0).clip(0, length)
        along = (np.abs(cross(ends, ways)).max(axis=0) < _IN_LINE) & (far - near > _IN_LINE)
        for index in np.flatnonzero(along).tolist():
            gaps.setdefault(index, []).append((near[index], far[index]))
    for index, cuts in gaps.items():
        pieces, done = [], 0.0
        for near, far in [*sorted(cuts), (length[index], length[index])]:
            if near - done > 1e-6:
                a, b, c, d = (starts[index] + ways[index] * [[done], [near]]).ravel().tolist()
                pieces.append(((a, b), (c, d)))
            done = max(done, far)
        yield walls[index], pieces
