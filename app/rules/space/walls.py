"""The kinds of wall, and what each one stops."""

from collections.abc import Iterable, Sequence
from math import dist
from typing import Literal

import numpy as np
from pydantic import ConfigDict, Field

from app import limits
from app.errors import TooLarge
from app.i18n import _
from app.rules.space.space import Point
from app.rules.space.vectors import Floats
from app.rules.value import Value

WallKind = Literal["wall", "door", "secret-door", "window", "bars", "arrow-slit", "curtain"]
Stoppable = Literal["movement", "effect", "sight"]

_EVERYTHING: frozenset[Stoppable] = frozenset({"movement", "effect", "sight"})
STOPS: dict[WallKind, frozenset[Stoppable]] = {
    "wall": _EVERYTHING,
    "door": _EVERYTHING,
    "secret-door": _EVERYTHING,
    "window": frozenset({"movement", "effect"}),
    "bars": frozenset({"movement"}),
    "arrow-slit": frozenset({"movement"}),
    "curtain": frozenset({"sight"}),
}
OPENABLE: frozenset[WallKind] = frozenset({"door", "secret-door", "window", "bars", "curtain"})


class Wall(Value):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    start: Point = Field(alias="from")
    to: Point
    kind: WallKind = "wall"
    open: bool = False
    locked: bool = False

    @property
    def middle(self) -> Point:
        return (self.start[0] + self.to[0]) / 2, (self.start[1] + self.to[1]) / 2

    def stops(self, passage: Stoppable) -> bool:
        return passage in STOPS[self.kind] and not self.open


def segments_of(walls: Sequence[Wall]) -> Floats:
    return np.array([wall.start + wall.to for wall in walls], float).reshape(-1, 4)


def check_length(walls: Iterable[Wall]) -> None:
    """What walls cost grows with their length as much as with their number."""
    if sum(dist(wall.start, wall.to) for wall in walls) > limits.WALL_SQUARES:
        words = _("All the walls together may be at most {limit} squares long.")
        raise TooLarge("too_many", words.format(limit=limits.WALL_SQUARES))
