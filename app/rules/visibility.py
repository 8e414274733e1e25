"""The polygon that can be seen, or reached by an effect, from one point."""

from math import pi, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.rules.barriers import Barriers, Fan, Floats, cross, lengths, nearest_on, wrapped
from app.rules.space import Point

_PAST_THE_END = 1e-6
_FEW = 160
_SECTORS = 256


def box(left: float, top: float, right: float, bottom: float) -> Floats:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def visible_from(origin: Point, barriers: Barriers, rim: Floats) -> BaseGeometry:
    """`rim` is the corners of the convex limit of sight, and has the origin strictly inside it."""
    frame = np.hstack([rim, np.roll(rim, -1, axis=0)])
    fan = Fan.seen_from(origin, Barriers(np.vstack([frame, barriers.around(rim).segments])))
    region = shapely.Polygon(_outline(_unhidden(fan, len(rim))) + origin)
    return region if region.is_valid else shapely.make_valid(region, method="structure", keep_collapsed=False)


def _outline(fan: Fan) -> Floats:
    ends = np.unique(wrapped(np.concatenate([fan.first, fan.last])).round(9))
    angles = np.sort(wrapped(np.concatenate([ends - _PAST_THE_END, ends + _PAST_THE_END])))
    depths, stoppers = fan.cast(angles)
    points = np.column_stack([np.cos(angles), np.sin(angles)]) * depths[:, None]

    # Where two barriers cross there is a corner, though neither ends there.
    following = np.roll(stoppers, -1)
    gaps = (np.roll(angles, -1) - angles) % tau
    at = np.flatnonzero((stoppers != following) & (gaps > 4 * _PAST_THE_END))
    one, other = stoppers[at], following[at]
    slant = cross(fan.along[one], fan.along[other])
    share = cross(fan.starts[other] - fan.starts[one], fan.along[other]) / np.where(slant, slant, np.inf)
    corners = fan.starts[one] + fan.along[one] * share[:, None]
    turn = (np.arctan2(corners[:, 1], corners[:, 0]) - angles[at]) % tau
    real = (turn > 0) & (turn < gaps[at])

    turning = (stoppers != following) | (stoppers != np.roll(stoppers, 1))
    order = np.argsort(np.concatenate([np.flatnonzero(turning), at[real] + 0.5]))
    return np.vstack([points[turning], corners[real]])[order]


def _unhidden(fan: Fan, rim: int) -> Fan:
    """Drop barriers that lie wholly behind the nearest few, which in a big dungeon is nearly all."""
    if len(fan.first) <= 2 * _FEW:
        return fan
    gaps = lengths(nearest_on(np.zeros(2), fan.starts, fan.starts + fan.along))
    nearest = np.union1d(np.argpartition(gaps, _FEW)[:_FEW], np.arange(rim))
    near = fan.only(nearest)

    # The view through the near barriers is deepest in each sector at an edge of it or at a corner.
    edges = np.linspace(-pi, pi, _SECTORS + 1)
    edge_depths = near.cast(edges)[0]
    deepest = np.maximum(edge_depths[:-1], edge_depths[1:])
    corners = _outline(near)
    np.maximum.at(deepest, _sector(np.arctan2(corners[:, 1], corners[:, 0])) % _SECTORS, lengths(corners))

    first, last = _sector(fan.first), _sector(fan.last)
    deepest = np.tile(deepest, 3)
    limit = np.maximum(np.maximum(deepest[first], deepest[last]), deepest[(first + last) // 2])
    keep = (gaps <= limit) | (last - first > 2)
    keep[nearest] = True
    return fan.only(keep)


def _sector(angles: Floats) -> np.ndarray:
    return ((angles + pi) * (_SECTORS / tau)).astype(np.intp)
