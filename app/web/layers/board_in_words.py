"""The board in words, for those who cannot see it."""

from math import atan2, tau
from typing import NamedTuple

from app.encounter.board.conditions import conditions
from app.encounter.board.geometry import distance
from app.encounter.board.view import known_doors
from app.encounter.model.creature import Creature
from app.encounter.model.scene import MapWall
from app.encounter.model.state import Encounter, in_order
from app.encounter.text.naming import condition_words
from app.i18n import N_, _
from app.rules.space.space import Space
from app.rules.space.walls import OPENABLE

_COMPASS = (
    N_("east"), N_("south-east"), N_("south"), N_("south-west"), N_("west"), N_("north-west"), N_("north"),
    N_("north-east"),
)  # fmt: skip
_NEAREST_DOORS = 8


class Whereabouts(NamedTuple):
    creature: Creature
    where: str
    conditions: str


def _where(view: Encounter, here: Space, there: Space) -> str:
    dx, dy = (b - a for a, b in zip(here.centre, there.centre, strict=True))
    words = _("{feet} ft {direction}").format(
        feet=round(distance(view, here, there)), direction=_(_COMPASS[round(8 * atan2(dy, dx) / tau) % 8])
    )
    return words if here != there else _("here")


def who_stands_where(view: Encounter, here: Space) -> list[Whereabouts]:
    """Nearest first."""
    creatures = sorted(in_order(view.creatures), key=lambda each: distance(view, here, each.space))
    return [
        Whereabouts(each, _where(view, here, each.space), condition_words(conditions(view, each))) for each in creatures
    ]


def doors_near(view: Encounter, here: Space) -> list[tuple[MapWall, str]]:
    spaces = [
        (door, Space((door.middle[0] - 0.5, door.middle[1] - 0.5)))
        for door in known_doors(view)
        if door.kind in OPENABLE
    ]
    spaces.sort(key=lambda each: distance(view, here, each[1]))
    return [(door, _where(view, here, space)) for door, space in spaces[:_NEAREST_DOORS]]
