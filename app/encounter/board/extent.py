"""How much ground an encounter's areas may cover together. A door or a step can make each be traced again."""

from app import limits
from app.encounter.model.effect import Area
from app.encounter.model.state import Encounter
from app.errors import TooLarge
from app.i18n import _

_SMALL = 500
"""An area of so few squares, such as a 60-ft burst, always has room."""


def check_extent(state: Encounter, area: Area) -> None:
    """Of one that has just been placed or has grown. The seats' areas are counted apart from the GM's."""

    def squares(each: Area) -> int:
        return min(each.template.most_squares, state.scene.width * state.scene.height)

    alike = (each for each in state.areas.values() if bool(each.maker) == bool(area.maker))
    most = limits.AREA_SQUARES // 2 if area.maker else limits.AREA_SQUARES
    if squares(area) > _SMALL and sum(map(squares, alike)) > most:
        raise TooLarge("too_many", _("There is no room for another area this large. Remove a large one first."))
