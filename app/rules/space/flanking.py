from fractions import Fraction

from app.rules.space.space import Space


def on_opposite_sides(a: Space, b: Space, target: Space) -> bool:
    """Whether the line between two centres crosses opposite sides. A corner belongs to both its sides."""

    def crosses_both(axis: int) -> bool:
        start, end = Fraction(a.centre[axis]), Fraction(b.centre[axis])
        aside, other_aside = Fraction(a.centre[1 - axis]), Fraction(b.centre[1 - axis])
        near, low = Fraction(target.at[axis]), Fraction(target.at[1 - axis])
        return all(
            min(start, end) <= edge <= max(start, end)
            and low <= aside + (other_aside - aside) * (edge - start) / (end - start) <= low + target.side
            for edge in (near, near + target.side)
        )

    return any(a.centre[axis] != b.centre[axis] and crosses_both(axis) for axis in (0, 1))
