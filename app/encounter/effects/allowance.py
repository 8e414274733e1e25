"""Each seat's effects and areas are counted apart from the GM's, so that no player can use them up."""

from typing import Any

from app.encounter.draft import Draft
from app.encounter.model.collection import Entities
from app.encounter.model.frames import Acting, Running
from app.errors import TooLarge
from app.i18n import _
from app.rules.value import Id


def maker_now(draft: Draft) -> Id | None:
    """The seat of whoever's activity is being resolved, which may be on another's command. Otherwise the sender's."""
    frame = draft.doing
    if isinstance(frame, Acting | Running) and frame.creature in draft.creatures:
        return frame.rolling.maker or (None if frame.rolling.by_gm else draft.creatures[frame.creature].seat)
    return draft.context.sender.seat


def identity(draft: Draft, among: Entities[Any], limit: int, maker: Id | None) -> dict[str, Any]:
    """Of a new effect or area. Besides the GM's `limit`, a seat has a fifth as many, and all seats half.

    Only its maker is ever refused, so what follows from one person's effects never stops another's command.
    """
    if maker == draft.context.sender.seat:
        seats = [each.maker for each in among.values() if each.maker]
        if maker is None:
            draft.make_room(among, 1 - len(seats), limit)
        elif seats.count(maker) >= limit // 5 or len(seats) >= limit // 2:
            raise TooLarge("too_many", _("There is no room for more of your effects or areas. Remove some first."))
    return draft.numbered(among, len(among) + 1) | {"maker": maker}
