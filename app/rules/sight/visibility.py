"""The polygon that can be seen, or reached by an effect, from one point.

It is built on a fixed fan of rays, which costs the same few array operations however many walls
there are. It never reaches past a wall, and falls short of the true view by at most one ray's width.
"""

from math import pi, tau

import numpy as np
import shapely

from app.rules.space.barriers import Barriers
from app.rules.space.space import Point
from app.rules.space.vectors import Floats, Ints, spread

RAYS = 1024
_ANGLES = (np.arange(RAYS) + 0.5) * (tau / RAYS) - pi  # half a step off the axes, along which walls so often lie
_COS, _SIN = np.cos(_ANGLES), np.sin(_ANGLES)
_NEXT = (np.arange(RAYS) + 1) % RAYS
_SECTOR_WAYS = np.exp(1j * np.column_stack([_ANGLES, _ANGLES[_NEXT]]))
_FIRST_RAY = tau - _ANGLES[0]
_SLIGHT = 1e-7


def visible_within(origin: Point, barriers: Barriers, radius: float) -> shapely.Polygon:
    return _polygon(origin, barriers, np.full(RAYS, radius))


def visible_on_map(origin: Point, barriers: Barriers, width: int, height: int) -> shapely.Polygon:
    """It runs a little past the edge, or a chord would cut off the map's corners."""
    spare = (width + height) * tau / RAYS
    return visible_in_box(origin, barriers, -spare, -spare, width + spare, height + spare)


def visible_in_box(
    origin: Point, barriers: Barriers, left: float, top: float, right: float, bottom: float
) -> shapely.Polygon:
    x, y = origin
    across = np.where(_COS > 0, right - x, left - x) / _COS
    to_edge = np.minimum(across, np.where(_SIN > 0, bottom - y, top - y) / _SIN)
    return _polygon(origin, barriers, np.maximum(to_edge, 0.01))


def _polygon(origin: Point, barriers: Barriers, depths: Floats) -> shapely.Polygon:
    """`depths` is how far each ray could go with nothing in its way."""
    x, y, ends = barriers.joints
    x, y = x - origin[0], y - origin[1]
    sectors = ((np.arctan2(y, x) + _FIRST_RAY) * (RAYS / tau)).astype(np.intp) & (RAYS - 1)
    depths = _stopped(depths, x, y, sectors, ends)

    # Each sector ends on the chord between its two rays, unless the end of a wall pokes in front of that.
    radii = np.empty((RAYS, 2))
    radii[:, 0], radii[:, 1] = depths, depths[_NEXT]
    near = np.flatnonzero(x * x + y * y < (np.maximum(depths, radii[:, 1]) ** 2)[sectors])
    x, y, sectors = x[near], y[near], sectors[near]
    tip_x, tip_y = _COS * depths, _SIN * depths
    from_x, from_y, to = tip_x[sectors], tip_y[sectors], _NEXT[sectors]
    pokes = (tip_x[to] - from_x) * (y - from_y) - (tip_y[to] - from_y) * (x - from_x) > _SLIGHT**2
    cut, sectors = np.minimum(depths, radii[:, 1]), sectors[pokes]
    np.minimum.at(cut, sectors, np.hypot(x[pokes], y[pokes]))
    radii[sectors] = np.maximum(cut[sectors, None], _SLIGHT)

    distinct = np.ones((RAYS, 2), dtype=bool)
    distinct[:, 1] = radii[:, 1] != radii[_NEXT, 0]
    points = _SECTOR_WAYS[distinct] * radii[distinct]
    steps = np.concatenate([points, points[:1]]) - np.concatenate([points[-1:], points])
    corners = points[np.abs((steps[:-1].conj() * steps[1:]).imag) > 1e-10] + complex(*origin)
    return shapely.Polygon(corners.view(float).reshape(-1, 2))


def _stopped(depths: Floats, x: Floats, y: Floats, sectors: Ints, ends: Ints) -> Floats:
    """Stop each ray at the first barrier that it meets. A barrier through the origin hides nothing."""
    crossing = np.flatnonzero(sectors[ends[0]] != sectors[ends[1]])
    a, b = ends[0][crossing], ends[1][crossing]
    from_x, from_y, to_x, to_y = x[a], y[a], x[b], y[b]
    turn = from_x * to_y - from_y * to_x
    first = np.where(turn > 0, sectors[a], sectors[b])
    counts = ((sectors[a] + sectors[b] - 2 * first) & (RAYS - 1)) * (np.abs(turn) > _SLIGHT**2)
    which, rays = spread(first + 1, counts)
    rays &= RAYS - 1
    turn[counts == 0] = 1
    nearness = 1 / depths
    np.maximum.at(
        nearness, rays, _COS[rays] * ((to_y - from_y) / turn)[which] - _SIN[rays] * ((to_x - from_x) / turn)[which]
    )
    return 1 / nearness
