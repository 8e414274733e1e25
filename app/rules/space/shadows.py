"""Exactly which points lie behind barriers, as seen from one origin."""

from math import cos, pi, tau

import numpy as np

from app.rules.space.barriers import Barriers
from app.rules.space.space import Point
from app.rules.space.vectors import TOUCH, Bools, Floats, bearings, cross, lengths, nearest_on, spread

ON_WALL = 0.02
"""An origin this near a wall is on it."""

_SECTORS = 256
_WIDTH = tau / _SECTORS
_EDGES = np.arange(-1, 2 * _SECTORS + 3) * _WIDTH - pi
_COS, _SIN = np.cos(_EDGES), np.sin(_EDGES)
_SLACK = 1e-6
_FAR = 1e5
_BATCH = 100_000


def hidden_from(origin: Point, points: Floats, barriers: Barriers) -> Bools:
    """For each point, whether a barrier stands between it and the origin. One through the origin does not.

    Sector by sector, a point behind a barrier that spans the whole sector is hidden, and one before all
    its barriers is not. Only the rest are tested, so the cost does not grow as points times barriers.
    """
    offsets = points - origin
    near = barriers.around(np.vstack([points, origin]), TOUCH)
    a, b = near.starts - origin, near.ends - origin
    turn = cross(a, b)
    facing = np.abs(turn) > TOUCH
    if not facing.any():
        return np.zeros(len(points), dtype=bool)
    a, b, flip = a[facing], b[facing], (turn[facing] < 0)[:, None]
    a, b = np.where(flip, b, a), np.where(flip, a, b)
    first, last = (bearings(a) + pi) / _WIDTH, (bearings(b) + pi) / _WIDTH
    last[last < first - _SLACK] += _SECTORS
    start = np.floor(first - _SLACK).astype(np.intp)
    which, sectors = spread(start, np.floor(last + _SLACK).astype(np.intp) + 1 - start)

    # Nearness is one over the distance to a barrier's line, here along the two edges of each sector.
    x, y = ((b - a) / np.abs(turn[facing, None]))[which].T
    one, other = (_COS[edge] * y - _SIN[edge] * x for edge in (sectors + 1, sectors + 2))
    spans = (sectors > first[which]) & (sectors + 1 < last[which])
    nearest = np.maximum(one, other).clip(1 / _FAR) / cos(_WIDTH)
    sectors %= _SECTORS
    shut, clear = np.full(_SECTORS, 1 / _FAR), np.zeros(_SECTORS)
    np.maximum.at(shut, sectors, np.minimum(one, other) * spans)
    np.maximum.at(clear, sectors, nearest)

    far, sector = lengths(offsets), ((bearings(offsets) + pi) / _WIDTH).astype(np.intp) % _SECTORS
    hidden: Bools = far * shut[sector] > 1
    doubtful = np.flatnonzero(~hidden & (far * clear[sector] >= 1))
    if len(doubtful):
        keys = sector[doubtful] * _FAR + far[doubtful]
        order = np.argsort(keys)
        start = np.searchsorted(keys[order], sectors * _FAR + 1 / nearest)
        counts = np.searchsorted(keys[order], (sectors + 1) * _FAR) - start
        for batch in np.array_split(np.arange(len(start)), counts.sum() // _BATCH + 1):
            pairs, tried = spread(start[batch], counts[batch])
            tried, mine = doubtful[order[tried]], which[batch[pairs]]
            p, q, point = a[mine], b[mine], offsets[tried]
            behind = (cross(p, point) >= -TOUCH) & (cross(point, q) >= -TOUCH) & (cross(q - p, point - p) <= TOUCH)
            hidden[tried[behind]] = True
    return hidden


def kept_to_side(origin: Point, sides: Floats, barriers: Barriers) -> Barriers:
    """The barriers, for something that starts on a wall and spreads only where it faces one of `sides`.

    The walls that meet at the origin part its surroundings into wedges, and each other wedge gets a lid.
    A wall's free end parts nothing.
    """
    here = np.array(origin, float)
    near = barriers.meeting(*here - ON_WALL, *here + ON_WALL)
    touching = near[lengths(nearest_on(here, barriers.starts[near], barriers.ends[near]) - here) < ON_WALL]
    if not len(touching):
        return barriers
    arms = barriers.segments[touching].reshape(-1, 2) - here
    first = np.sort(bearings(arms[lengths(arms) >= ON_WALL]))
    widths = np.diff(first, append=first[:1] + tau)
    faced = ((bearings(sides - here)[:, None] - first + TOUCH) % tau <= widths + 2 * TOUCH).any(axis=0)
    shut = ~faced & (widths > TOUCH)
    angles = first[shut, None] + widths[shut, None] * np.linspace(0, 1, 4)
    lids = here + np.stack([np.cos(angles), np.sin(angles)], axis=-1) * ON_WALL
    lids = np.concatenate([lids[:, :-1], lids[:, 1:]], axis=-1).reshape(-1, 4)
    return Barriers(np.vstack([np.delete(barriers.segments, touching, axis=0), lids]))
