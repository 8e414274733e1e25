from collections.abc import Sequence
from typing import Literal

from app.rules.space.layout import Layout
from app.rules.space.space import SIZES, Space

Cover = Literal["none", "lesser", "standard", "greater"]
COVER_BONUS: dict[Cover, int] = {"none": 0, "lesser": 1, "standard": 2, "greater": 4}


def is_between(attacker: Space, target: Space, other: Space) -> bool:
    """Whether the line from centre to centre passes through a space. Grazing its corner does not count."""
    enters, leaves = 0.0, 1.0
    for start, end, edge in zip(attacker.centre, target.centre, other.at, strict=True):
        if start == end:
            if not edge < start < edge + other.side:
                return False
            continue
        near, far = sorted(((edge - start) / (end - start), (edge + other.side - start) / (end - start)))
        enters, leaves = max(enters, near), min(leaves, far)
        if leaves - enters < 1e-9:
            return False
    level = other.elevation < max(attacker.top, target.top) and other.top > min(attacker.elevation, target.elevation)
    return level and not (other.overlaps(attacker) or other.overlaps(target))


def cover_between(attacker: Space, target: Space, between: Sequence[Space], layout: Layout) -> Cover:
    biggest_party = max(SIZES.index(attacker.size), SIZES.index(target.size))
    huge = any(SIZES.index(other.size) >= biggest_party + 2 for other in between)
    if huge or layout.stopping("effect").between(layout.heart(attacker), layout.heart(target)):
        return "standard"
    return "lesser" if between else "none"
