"""The layer of the log."""

from collections.abc import Iterator

from app.encounter.board.view import GM, ONLOOKER
from app.live.room import as_told
from app.storage.journal import Entry
from app.web.layers.map import Shown
from app.web.render.painter import Layer, Piece
from app.web.render.templates import fragment


def _entry(id: str, entry: Entry, gm: bool) -> str:
    return fragment("panels.entry", id, entry.id, as_told(entry.events, GM if gm else ONLOOKER), gm)


def _log(shown: Shown) -> Iterator[Piece]:
    gm = not shown.view.for_players
    return (Piece("entry-" + entry.id, _entry, (entry, gm)) for entry in shown.log)


LOG_LAYERS: dict[str, Layer[Shown]] = {"log": Layer(_log, lambda shown: shown.log and shown.log[-1].id)}
