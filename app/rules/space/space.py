"""Squares, sizes and the space that a creature takes up. x runs east and y south."""

from math import floor
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, Field, PlainSerializer

SQUARE_FEET = 5


def tidy(number: float) -> float:
    """Whole numbers stay whole in JSON and in words."""
    number = round(number, 4)
    return int(number) if number == int(number) else number


_Whole = Annotated[int, Field(ge=-10_000, le=10_000)]
_Fraction = Annotated[float, Field(ge=-10_000, le=10_000), AfterValidator(tidy), PlainSerializer(tidy, Any)]
Square = tuple[_Whole, _Whole]
Point = tuple[_Fraction, _Fraction]
Elevation = Annotated[int, Field(ge=-2_000, le=2_000, multiple_of=SQUARE_FEET)]

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: tuple[Size, ...] = get_args(Size)
SIDES: dict[Size, int] = dict(zip(SIZES, (1, 1, 1, 2, 3, 4), strict=True))
WIDEST = max(SIDES.values())
USUAL_REACH: dict[Size, int] = dict(zip(SIZES, (0, 5, 5, 10, 15, 20), strict=True))

Direction = Literal["e", "se", "s", "sw", "w", "nw", "n", "ne"]
DIRECTIONS: dict[Direction, Square] = dict(
    zip(get_args(Direction), ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)), strict=True)
)


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def nearest_square(at: Point) -> Square:
    return floor(at[0] + 0.5), floor(at[1] + 0.5)


class Space(NamedTuple):
    """A cube placed by its top-left square. `at` is fractional only in play without a grid."""

    at: Point
    size: Size = "medium"
    elevation: int = 0

    @property
    def side(self) -> int:
        return SIDES[self.size]

    @property
    def centre(self) -> Point:
        return self.at[0] + self.side / 2, self.at[1] + self.side / 2

    @property
    def square(self) -> Square:
        return nearest_square(self.at)

    @property
    def top(self) -> int:
        return self.elevation + self.side * SQUARE_FEET

    def squares(self) -> list[Square]:
        x, y = square = nearest_square(self.at)
        if SIDES[self.size] == 1:
            return [square]
        return [(x + i, y + j) for j in range(self.side) for i in range(self.side)]

    def square_nearest(self, to: Point) -> Square:
        x, y = self.square
        far = self.side - 1
        return nearest_square((min(max(to[0], x), x + far), min(max(to[1], y), y + far)))

    def offsets(self, other: "Space") -> tuple[float, float, float]:
        """Squares between the nearest pair of squares, on each axis: 1 if adjacent, 0 if overlapping."""

        (x, y), (i, j), mine, theirs = self.at, other.at, SIDES[self.size] - 1, SIDES[other.size] - 1
        up = (other.elevation - self.elevation) / SQUARE_FEET
        return (
            max(0, i - x - mine, x - i - theirs),
            max(0, j - y - mine, y - j - theirs),
            max(0, up - mine, -up - theirs),
        )

    def overlaps(self, other: "Space") -> bool:
        (x, y), (i, j) = self.at, other.at
        if not (-4 < x - i < 4 and -4 < y - j < 4):
            return False
        return max(self.offsets(other)) < 0.75  # without a grid, round tokens may brush


def can_pass_unwilling(mover: Size, occupant: Size) -> bool:
    return "tiny" in (mover, occupant) or abs(SIZES.index(mover) - SIZES.index(occupant)) >= 3
