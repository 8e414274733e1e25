"""The running server: its tables, who holds which key, and the encounters that are open."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import Any, Protocol, TypeVar

from pydantic import TypeAdapter

from app.encounter.combat import Combat
from app.encounter.commands.base import Change, Command
from app.encounter.commands.union import AnyCommand
from app.encounter.decide import decide
from app.encounter.draft import Setting
from app.encounter.frames import Pending
from app.encounter.scene import Scene
from app.encounter.state import Encounter
from app.encounter.view import GM, Viewer
from app.errors import NotFound, TooLarge, not_saved
from app.i18n import _
from app.library import example
from app.library.spells import SPELLS
from app.live.imports import leave_with_parent
from app.live.room import Result, Room
from app.rules.value import Id
from app.settings import Settings
from app.storage.database import Database
from app.storage.directory import Directory, digest, new_id
from app.storage.folder import DataFolder
from app.storage.journal import EntityData, Journal, as_rows
from app.storage.tables import EncounterRow, TableRow

T = TypeVar("T")
_IDLE_SECONDS = 600
_BATCH = 300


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
        self._workers: ProcessPoolExecutor | None = None

    def close(self) -> None:
        if self._workers:
            self._workers.shutdown(cancel_futures=True)
        self.database.close()
        self.folder.release()

    def is_host(self, key: str) -> bool:
        return secrets.compare_digest(digest(key), digest(self.host_key))

    def table(self, id: Id, *, deleted_too: bool = False) -> TableRow:
        table = self.directory.get(TableRow, id)
        if table is None or (table.deleted and not deleted_too):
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
            else:
                self._close_when_idle(encounter_id)

        asyncio.get_running_loop().call_later(_IDLE_SECONDS, check)

    async def execute(self, encounter: EncounterRow, sender: Viewer, command: Command) -> Result:
        room = await self.room(encounter.id)
        seats = [seat.id for seat in self.directory.seats(encounter.table_id)]
        return await room.execute(command, Setting(sender, self.dice, self.new_id, seats, SPELLS))

    async def add_encounter(self, table_id: Id, name: str, rows: Sequence[EntityData]) -> EncounterRow:
        """Written in small batches, so that other tables' commands commit in between."""
        encounter = await self.directory.add_encounter(table_id, name)
        rows = list({row[:2]: row for row in (*as_rows([Combat(), Pending()]), *rows)}.values())
        for start in range(0, len(rows), _BATCH):
            await Journal(self.database, encounter.id).add_entities(rows[start : start + _BATCH])
        await self.directory.change(encounter, ready=True)
        if sum(not each.deleted for each in self.directory.encounters(table_id)) == 1:
            await self.directory.change(self.table(table_id), shown=encounter.id)
        self.table_changed(table_id)
        return encounter

    async def add_copy(self, table_id: Id, name: str, state: Encounter) -> EncounterRow:
        rows = await asyncio.to_thread(as_rows, filter(None, state.entities().values()))
        return await self.add_encounter(table_id, name, rows)

    async def add_example(self, table_id: Id) -> EncounterRow:
        state = Encounter.of([Scene(width=example.WIDTH, height=example.HEIGHT)])
        commands: list[Any] = TypeAdapter(list[AnyCommand]).validate_python(example.commands())
        command: Change
        for command in commands:
            state = decide(state, command, Setting(GM, self.dice, self.new_id, (), SPELLS)).state
        return await self.add_copy(table_id, example.NAME, state)

    async def in_worker(self, work: Callable[..., T], *args: object) -> T:
        self._workers = self._workers or ProcessPoolExecutor(1, get_context("spawn"), initializer=leave_with_parent)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._workers, work, *args)
        except BrokenProcessPool as error:
            self._workers = None
            raise TooLarge("out_of_memory", _("The server ran out of memory while reading that file.")) from error
        except OSError as error:
            raise not_saved(error.strerror) from error
