"""Moving the corner at which walls meet."""

from collections.abc import Sequence
from math import dist
from typing import TypeVar

import numpy as np

from app.rules.space.space import Point, tidy
from app.rules.space.vectors import lengths
from app.rules.space.walls import Wall, segments_of

W = TypeVar("W", bound=Wall)
_JOINED = 0.01
_STRAIGHT = 0.9995


def corner_moved(walls: Sequence[W], corner: Point, to: Point) -> list[W]:
    """The walls that change. A straight wall swings whole, with the doors in it."""
    ends = segments_of(walls).reshape(-1, 2)

    def meeting(point: Point) -> list[int]:
        """Ends are numbered two to a wall."""
        near = np.flatnonzero(np.abs(ends[:, 0] - point[0]) < _JOINED)
        found: list[int] = near[lengths(ends[near] - point) < _JOINED].tolist()
        return found

    def is_jamb(joint: list[int]) -> bool:
        if len(joint) != 2 or all(walls[end // 2].kind == "wall" for end in joint):
            return False
        one, other = (ends[end ^ 1] - ends[end] for end in joint)
        return bool(one @ other < -_STRAIGHT * lengths(one) * lengths(other))

    held = meeting(corner)
    moved = dict.fromkeys(held, to)
    for end in () if is_jamb(held) else held:
        jambs: list[int] = []
        while is_jamb(joint := meeting(ends[end ^ 1].tolist())) and joint[0] not in jambs:
            jambs += joint
            end = sum(joint) - (end ^ 1)
        pivot, length = ends[end ^ 1], dist(ends[end ^ 1], to)
        # Doors keep their width and their distance from the far end, unless the wall gets too short for that.
        fits = jambs and dist(pivot, ends[jambs[0]]) + _JOINED < length
        for jamb in jambs:
            x, y = (pivot + (to - pivot) * dist(pivot, ends[jamb]) / (length if fits else dist(pivot, corner))).tolist()
            moved[jamb] = tidy(x), tidy(y)
    changed = {index: walls[index] for index in sorted(end // 2 for end in moved)}
    return [
        wall.but(start=moved.get(2 * index, wall.start), to=moved.get(2 * index + 1, wall.to))
        for index, wall in changed.items()
    ]
