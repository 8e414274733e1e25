from collections.abc import Iterable
from typing import Literal

import shapely

from app.rules.layout import Layout
from app.rules.space import SIZES, Space
from app.rules.true_shapes import footprint

Cover = Literal["none", "lesser", "standard", "greater"]
COVER_BONUS: dict[Cover, int] = {"none": 0, "lesser": 1, "standard": 2, "greater": 4}


def cover_between(attacker: Space, target: Space, others: Iterable[Space], layout: Layout) -> Cover:
    """Trace centre to centre. Grazing a creature's corner gives nothing."""
    if layout.stopping("effect").between(layout.heart(attacker), layout.heart(target)):
        return "standard"
    line = shapely.LineString([attacker.centre, target.centre])
    low, high = min(attacker.elevation, target.elevation), max(attacker.top, target.top)
    in_the_way = [
        other
        for other in others
        if other.elevation < high
        and other.top > low
        and not (other.overlaps(attacker) or other.overlaps(target))
        and line.intersects(footprint(other, 0.01))
    ]
    biggest_party = max(SIZES.index(attacker.size), SIZES.index(target.size))
    if any(SIZES.index(other.size) >= biggest_party + 2 for other in in_the_way):
        return "standard"
    return "lesser" if in_the_way else "none"
