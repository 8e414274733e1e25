"""The board in words, for those who cannot see it."""

from math import atan2, tau
from typing import NamedTuple

from app.encounter.board import conditions, distance
from app.encounter.creature import Creature
from app.encounter.scene import MapWall
from app.encounter.state import Encounter, in_order
from app.encounter.view import known_doors
from app.encounter.wording import condition_words
from app.i18n import N_, _
from app.rules.space import Space
from app.rules.walls import OPENABLE

_COMPASS = (
    N_("east"), N_("south-east"), N_("south"), N_("south-west"), N_("west"), N_("north-west"), N_("north"),
    N_("north-east"),
)  # fmt: skip
_NEAREST_DOORS = 8


class Standing(NamedTuple):
    creature: Creature
    where: str
    conditions: str


def _where(view: Encounter, here: Space, there: Space) -> str:
    dx, dy = (b - a for a, b in zip(here.centre, there.centre, strict=True))
    words = _("{feet} ft {direction}").format(
        feet=round(distance(view, here, there)), direction=_(_COMPASS[round(8 * atan2(dy, dx) / tau) % 8])
    )
    return words if here != there else _("here")


def who_stands_where(view: Encounter, here: Space) -> list[Standing]:
    """Nearest first."""
    creatures = sorted(in_order(view.creatures), key=lambda each: distance(view, here, each.space))
    return [
        Standing(each, _where(view, here, each.space), condition_words(conditions(view, each))) for each in creatures
    ]


def doors_near(view: Encounter, here: Space) -> list[tuple[MapWall, str]]:
    spaces = [
        (door, Space((door.middle[0] - 0.5, door.middle[1] - 0.5)))
        for door in known_doors(view)
        if door.kind in OPENABLE
    ]
    spaces.sort(key=lambda each: distance(view, here, each[1]))
    return [(door, _where(view, here, space)) for door, space in spaces[:_NEAREST_DOORS]]
