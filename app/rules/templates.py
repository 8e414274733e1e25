"""The squares of a burst, cone, emanation or line on an open plane."""

from collections.abc import Iterator
from math import atan2, floor, pi
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app import limits
from app.errors import Malformed
from app.i18n import _
from app.rules.distance import grid_feet, squares_around
from app.rules.space import DIRECTIONS, SQUARE_FEET, Direction, Elevation, Point, Space, Square, nearest_square, sign
from app.rules.value import Value

Shape = Literal["burst", "cone", "emanation", "line"]
AreaFeet = Annotated[int, Field(ge=SQUARE_FEET, le=limits.AREA_FEET)]
_LONGEST_EDGE_CONE = 15


class Template(Value):
    shape: Shape
    feet: AreaFeet
    origin: Point | None = Field(None, description="A burst's corner.")
    direction: Direction | None = Field(None, description="Where a cone points.")
    toward: Point | None = Field(None, description="The square that a line, or a cone, is aimed at.")
    corner: Point | None = Field(None, description="Where on the source's edge a cone or line starts.")
    width: int = Field(SQUARE_FEET, ge=SQUARE_FEET, le=100, description="Of a line, in feet.")
    elevation: Elevation | None = Field(None, description="Of a burst's origin, or of what a line is aimed at.")

    @model_validator(mode="after")
    def _is_aimed(self) -> Self:
        if self.shape == "burst" and self.origin is None:
            raise ValueError(_("a burst needs an origin"))
        if self.shape in ("cone", "line") and self.direction is None and self.toward is None:
            raise ValueError(_("a cone or line needs a direction or a square to point toward"))
        return self

    def heading(self, source: Space) -> Point:
        """From the source's nearest square toward the aim."""
        if self.direction:
            return DIRECTIONS[self.direction]
        assert self.toward is not None
        x, y = source.square_nearest(self.toward)
        if nearest_square(self.toward) == (x, y):
            raise Malformed("aimed_at_source", _("Aim at a square outside the source's own space."))
        return self.toward[0] - x, self.toward[1] - y

    def start(self, source: Space) -> Point:
        """The point on the source's edge from which a cone or line spreads."""
        (x, y), side = source.square, source.side
        dx, dy = self.compass(source) if self.shape == "cone" else map(sign, self.heading(source))
        if self.corner is not None:
            across, down = self.corner[0] - x, self.corner[1] - y
            facing = (dx and across == side * (dx > 0)) or (dy and down == side * (dy > 0))
            if not (0 <= across <= side and 0 <= down <= side and facing):
                raise Malformed("bad_corner", _("The corner must lie on the edge of the source that faces the aim."))
            return self.corner
        if self.toward is None:
            return x + side * (dx > 0), y + side * (dy > 0)
        near_x, near_y = source.square_nearest(self.toward)
        if self.shape == "line":
            return near_x + (dx > 0), near_y + (dy > 0)
        # An aim to one side of a straight cone picks the placement on that side.
        wide = self.feet > _LONGEST_EDGE_CONE
        return (
            x + side * (dx > 0) if dx else near_x + (wide and self.toward[0] > near_x),
            y + side * (dy > 0) if dy else near_y + (wide and self.toward[1] > near_y),
        )

    def compass(self, source: Space) -> Square:
        dx, dy = self.heading(source)
        return list(DIRECTIONS.values())[round(atan2(dy, dx) / (pi / 4)) % 8]


def template_squares(template: Template, source: Space) -> dict[Square, tuple[int, int]]:
    """Each square, with the two offsets by which its distance is counted. A line's come in order."""
    match template.shape:
        case "burst":
            assert template.origin is not None
            candidates = _quadrants(nearest_square(template.origin), template.feet, (-1, 1), (-1, 1))
        case "emanation":
            candidates = _from_source(source, iter(squares_around(source, template.feet)))
        case "cone":
            candidates = _cone(template, source)
        case "line":
            return _line(template, source)
    return {square: offsets for square, offsets in candidates if grid_feet(*offsets) <= template.feet}


_Counted = Iterator[tuple[Square, tuple[int, int]]]


def _outward(corner: int, way: int, count: int) -> int:
    """The row or column that is `count` squares from a grid line, counting from 1."""
    return corner + count - 1 if way > 0 else corner - count


def _quadrants(corner: Square, feet: int, across: tuple[int, ...], down: tuple[int, ...]) -> _Counted:
    counts = range(1, feet // SQUARE_FEET + 1)
    columns = sorted((_outward(corner[0], way, i), i) for way in across for i in counts)
    rows = sorted((_outward(corner[1], way, j), j) for way in down for j in counts)
    return (((x, y), (i, j)) for x, i in columns for y, j in rows)


def _from_source(source: Space, squares: Iterator[Square]) -> _Counted:
    for square in squares:
        x, y = source.square_nearest(square)
        yield square, (abs(square[0] - x), abs(square[1] - y))


def _cone(template: Template, source: Space) -> _Counted:
    (dx, dy), start = template.compass(source), template.start(source)
    if dx and dy:
        yield from _quadrants(nearest_square(start), template.feet, (dx,), (dy,))
    elif template.feet > _LONGEST_EDGE_CONE:
        half = _quadrants(nearest_square(start), template.feet, (dx,) if dx else (-1, 1), (dy,) if dy else (-1, 1))
        yield from ((square, (i, j)) for square, (i, j) in half if (j <= i if dx else i <= j))
    else:
        x, y = source.square_nearest((floor(start[0]), floor(start[1])))
        for ahead in range(1, template.feet // SQUARE_FEET + 1):
            for aside in range(1 - ahead, ahead):
                yield (x + dx * ahead + dy * aside, y + dy * ahead + dx * aside), (ahead, abs(aside))


def _line(template: Template, source: Space) -> dict[Square, tuple[int, int]]:
    """The squares whose inside a ray crosses. Along a grid line it takes the source's side."""
    dx, dy = nearest_square(template.heading(source))
    start = nearest_square(template.start(source))
    own_x, own_y = source.square_nearest(start)

    def ray() -> Iterator[Square]:
        i = j = 1
        for _step in range(2 * template.feet // SQUARE_FEET):
            yield _outward(start[0], dx, i) if dx else own_x, _outward(start[1], dy, j) if dy else own_y
            lead = i * abs(dy) - j * abs(dx)
            i, j = i + (lead <= 0), j + (lead >= 0)

    middle = [each for each in _from_source(source, ray()) if 0 < grid_feet(*each[1]) <= template.feet]
    squares = {}
    for copy in range(template.width // SQUARE_FEET):
        shift = (copy + 1) // 2 * (1 if copy % 2 else -1)
        for (x, y), offsets in middle:
            squares[(x, y + shift) if abs(dx) >= abs(dy) else (x + shift, y)] = offsets
    return squares
