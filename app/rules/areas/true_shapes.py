"""Areas and reach without a grid: circles, quarter circles and strips."""

from math import atan2, cos, pi, sin

import shapely

from app.rules.areas.templates import Template
from app.rules.space.space import SQUARE_FEET, Point, Space

_SMOOTH = 24


def footprint(space: Space, inset: float = 0) -> shapely.Polygon:
    x, y = space.at
    return shapely.box(x + inset, y + inset, x + space.side - inset, y + space.side - inset)


def surrounding(source: Space, feet: float) -> shapely.Polygon:
    return footprint(source).buffer(feet / SQUARE_FEET, quad_segs=_SMOOTH)


def _bearing(template: Template, source: Space) -> float:
    dx, dy = template.heading(source)
    if template.toward is not None and template.direction is None:
        dx, dy = template.toward[0] + 0.5 - source.centre[0], template.toward[1] + 0.5 - source.centre[1]
    return atan2(dy, dx)


def true_apex(template: Template, source: Space) -> Point:
    """Where a cone or line leaves its source's round token."""
    (x, y), angle = source.centre, _bearing(template, source)
    return x + cos(angle) * source.side / 2, y + sin(angle) * source.side / 2


def true_shape(template: Template, source: Space) -> shapely.Polygon:
    length = template.feet / SQUARE_FEET
    if template.origin is not None and template.shape == "burst":
        return shapely.Point(template.origin).buffer(length, quad_segs=_SMOOTH)
    if template.shape == "emanation":
        return surrounding(source, template.feet)

    angle, start = _bearing(template, source), true_apex(template, source)

    def ahead(turn: float) -> Point:
        return start[0] + cos(angle + turn) * length, start[1] + sin(angle + turn) * length

    if template.shape == "line":
        strip = shapely.LineString([start, ahead(0)])
        return strip.buffer(template.width / SQUARE_FEET / 2, cap_style="flat")
    arc = [ahead((step / _SMOOTH - 0.5) * pi / 2) for step in range(_SMOOTH + 1)]
    return shapely.Polygon([start, *arc])
