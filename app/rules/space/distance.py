"""Distance, reach and range, counted in squares or, without a grid, as true lengths."""

from math import ceil, floor, hypot

from app.rules.space.space import SQUARE_FEET, Point, Space, Square, tidy

RANGE_INCREMENTS = 6


def grid_feet(a: float, b: float, c: float = 0) -> int:
    """Every second diagonal costs double. A step along all three axes counts 1.75 squares."""
    low, middle, high = sorted((abs(a), abs(b), abs(c)))
    return SQUARE_FEET * floor(high + middle / 2 + low / 4)


def true_feet(a: float, b: float, c: float = 0) -> float:
    return tidy(round(SQUARE_FEET * hypot(a, b, c), 1))


def distance(a: Space, b: Space, *, gridless: bool = False) -> float:
    return (true_feet if gridless else grid_feet)(*a.offsets(b))


def distance_to_corner(space: Space, corner: Point, elevation: int = 0, *, gridless: bool = False) -> float:
    """Range to a burst's origin, counting the squares outward from that corner."""
    middle = Space((corner[0] - 0.5, corner[1] - 0.5), elevation=elevation)
    x, y, z = space.offsets(middle)
    return true_feet(x, y, z) if gridless else grid_feet(floor(x) + 1, floor(y) + 1, z)


def in_reach(source: Space, target: Space, feet: int, *, gridless: bool = False) -> bool:
    """A reach of exactly 10 feet covers two diagonals, which anything else counts as 15."""
    offsets = source.offsets(target)
    if gridless and feet:
        return true_feet(*(max(0, offset - 1) for offset in offsets)) < feet
    return grid_feet(*offsets) <= feet or (feet == 10 and max(offsets) <= 2)


def squares_around(source: Space, feet: int) -> list[Square]:
    """The box of squares that anything measured `feet` from the source lies in, without its own."""
    (x, y), far, own = source.square, feet // SQUARE_FEET, set(source.squares())
    span = range(-far, source.side + far)
    return [(x + i, y + j) for i in span for j in span if (x + i, y + j) not in own]


def reach_squares(source: Space, feet: int) -> list[Square]:
    return [
        square
        for square in squares_around(source, feet)
        if in_reach(source, Space(square, elevation=source.elevation), feet)
    ]


def range_penalty(*, increment: int, feet: float) -> int | None:
    """None beyond the sixth increment."""
    increments = max(1, ceil(feet / increment))
    return -2 * (increments - 1) if increments <= RANGE_INCREMENTS else None
