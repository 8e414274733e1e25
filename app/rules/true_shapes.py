"""Areas and reach without a grid: circles, quarter circles and strips."""

from math import atan2, cos, pi, sin

import shapely

from app.rules.space import SQUARE_FEET, Point, Space
from app.rules.templates import Template

_SMOOTH = 24


def footprint(space: Space, inset: float = 0) -> shapely.Polygon:
    x, y = space.at
    return shapely.box(x + inset, y + inset, x + space.side - inset, y + space.side - inset)


def surrounding(source: Space, feet: float) -> shapely.Polygon:
    return footprint(source).buffer(feet / SQUARE_FEET, quad_segs=_SMOOTH)


def true_shape(template: Template, source: Space) -> shapely.Polygon:
    length = template.feet / SQUARE_FEET
    if template.origin is not None and template.shape == "burst":
        return shapely.Point(template.origin).buffer(length, quad_segs=_SMOOTH)
    if template.shape == "emanation":
        return surrounding(source, template.feet)

    dx, dy = template.heading(source)
    if template.toward is not None and template.direction is None:
        dx, dy = template.toward[0] + 0.5 - source.centre[0], template.toward[1] + 0.5 - source.centre[1]
    angle = atan2(dy, dx)

    def ahead(start: Point, turn: float, far: float) -> Point:
        return start[0] + cos(angle + turn) * far, start[1] + sin(angle + turn) * far

    start = ahead(source.centre, 0, source.side / 2)
    if template.shape == "line":
        strip = shapely.LineString([start, ahead(start, 0, length)])
        return strip.buffer(template.width / SQUARE_FEET / 2, cap_style="flat")
    arc = [ahead(start, (step / _SMOOTH - 0.5) * pi / 2, length) for step in range(_SMOOTH + 1)]
    return shapely.Polygon([start, *arc])
