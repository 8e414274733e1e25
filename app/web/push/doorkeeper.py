"""Beside each open screen: closes it when its key is revoked, and shows it who asks to be let in."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from starlette.requests import HTTPConnection

from app.api.access import key_used
from app.api.keys import KeyInUse, keys_for
from app.errors import Problem
from app.i18n import language, speaking
from app.storage.directory import digest
from app.web.push.screen import RELOAD, Outbox
from app.web.render.painter import Layer, Painter, Piece


def _knocks(own_key: str, line: Outbox) -> Iterator[Piece]:
    for key in keys_for(line.hall, line.table_id, line.viewer, own_key):
        if key.code:
            yield Piece(f"knock-{key.id}", "knocks.knock", (line.table_id, key))


class _Doorkeeper(KeyInUse):
    def __init__(self, line: Outbox, key: str) -> None:
        super().__init__(line.viewer, digest(key))
        self._line, self._key, self._language = line, key, language.get()
        self._painter = Painter[Outbox]({"knocks": Layer(partial(_knocks, self.digest))})

    def table_changed(self) -> None:
        hall = self._line.hall
        if not (hall.is_host(self._key) or hall.directory.key(self._key)):
            return self._line.close(RELOAD)
        with speaking(self._language):
            return self._line.send(self._painter.paint(self._line))


@contextmanager
def doorkeeper(socket: HTTPConnection, line: Outbox) -> Iterator[None]:
    try:
        key = key_used(socket, line.table_id)
    except Problem:  # it was revoked while the encounter loaded
        key = ""
    keeper, watchers = _Doorkeeper(line, key), line.hall.watchers[line.table_id]
    watchers.append(keeper)
    try:
        keeper.table_changed()
        yield
    finally:
        watchers.remove(keeper)
