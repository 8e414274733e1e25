"""The running server: its tables, who holds which key, and the encounters that are open."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from app.encounter.draft import Setting
from app.encounter.party import Member
from app.encounter.view import Viewer
from app.errors import NotFound
from app.i18n import _
from app.live.room import Room
from app.live.workers import Workers
from app.rules.value import Id
from app.settings import Settings
from app.storage.database import Database
from app.storage.directory import Directory, digest, new_id
from app.storage.folder import DataFolder
from app.storage.journal import Journal
from app.storage.shelf import Shelf
from app.storage.tables import TableRow

_IDLE_SECONDS = 600


class Watcher(Protocol):
    """An open screen."""

    viewer: Viewer

    def table_changed(self) -> None: ...


def roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Hall:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folder = DataFolder(settings.data)
        self.folder.claim()
        self.host_key = settings.host_key or self.folder.host_key()
        self.database = Database(self.folder.database)
        self.directory = Directory(self.database)
        self.dice, self.new_id = roll, new_id
        self.watchers: defaultdict[Id, list[Watcher]] = defaultdict(list)
        self._rooms: dict[Id, asyncio.Future[Room]] = {}
        self.workers = Workers()
        self.started = time.time()

    def close(self) -> None:
        self.workers.close()
        self.database.close()
        self.folder.release()

    def is_host(self, key: str) -> bool:
        return secrets.compare_digest(digest(key), digest(self.host_key))

    def table(self, id: Id, *, deleted_too: bool = False) -> TableRow:
        table = self.directory.get(TableRow, id)
        if table is None or not table.ready or (table.deleted and not deleted_too):
            raise NotFound("no_such_table", _("There is no such table."))
        return table

    def shown(self, table_id: Id) -> Id | None:
        """The encounter that a table's players see."""
        shown = self.table(table_id, deleted_too=True).shown
        return next(
            (each.id for each in self.directory.encounters(table_id) if each.id == shown and not each.deleted), None
        )

    def table_changed(self, table_id: Id) -> None:
        for watcher in list(self.watchers[table_id]):
            watcher.table_changed()

    def connected(self, table_id: Id) -> set[Id | None]:
        return {watcher.viewer.seat for watcher in self.watchers[table_id]}

    async def room(self, encounter_id: Id) -> Room:
        if encounter_id not in self._rooms:
            self._rooms[encounter_id] = asyncio.ensure_future(
                asyncio.to_thread(Room, Journal(self.database, encounter_id))
            )
            self._close_when_idle(encounter_id)
        opening = self._rooms[encounter_id]
        try:
            room = opening.result() if opening.done() else await asyncio.shield(opening)
        except Exception:
            self._rooms.pop(encounter_id, None)
            raise
        room.used = time.monotonic()
        return room

    def _close_when_idle(self, encounter_id: Id) -> None:
        def check() -> None:
            if (opening := self._rooms.get(encounter_id)) is None:
                return
            room = opening.result() if opening.done() else None
            if room and not room.listeners and not room.lock.locked() and time.monotonic() - room.used > _IDLE_SECONDS:
                del self._rooms[encounter_id]
                room.state.memory.clear()  # it holds views that hold it, and cycles are seldom collected
            else:
                self._close_when_idle(encounter_id)

        asyncio.get_running_loop().call_later(_IDLE_SECONDS, check)

    def setting(self, table_id: Id, sender: Viewer, party: Sequence[Member] = ()) -> Setting:
        shelf, seats = Shelf(self.database, table_id), self.directory.taken_seats(table_id)
        return Setting(sender, self.dice, self.new_id, shelf, seats, party)
