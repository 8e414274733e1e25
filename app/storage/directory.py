"""Tables, seats, keys and the list of encounters: all that lies outside an encounter's history."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from hashlib import sha256
from typing import Any, TypeVar

from sqlalchemy import Connection, Float, literal_column, tuple_
from sqlmodel import Session, SQLModel, col, delete, select, update

from app.rules.value import Id
from app.storage.database import Database
from app.storage.tables import EncounterRow, KeyRow, MessageRow, SeatRow, TableRow

Row = TypeVar("Row", bound=SQLModel)
T = TypeVar("T")
THE_GM = "gm"
"""In place of a seat, as a message's sender or reader."""

CHAT_LENGTH = 50

_ID_BYTES, _IDS_AT_ONCE = 6, 256
_spare_ids = list[Id]()


def new_id() -> Id:
    """Drawn many at once. A thread that makes a system call for each of 20,000 walls keeps the loop from its turn."""
    while True:
        try:
            return _spare_ids.pop()
        except IndexError:
            _spare_ids.extend(secrets.token_bytes(_ID_BYTES * _IDS_AT_ONCE).hex(" ", _ID_BYTES).split())


def new_key() -> str:
    return secrets.token_urlsafe(24)


def digest(key: str) -> str:
    """Keys are long and random, so a fast hash is enough."""
    return sha256(key.encode(errors="replace")).hexdigest()


def _key_row(key: str, table_id: Id, seat_id: Id | None, code: str | None = None) -> KeyRow:
    return KeyRow(digest=digest(key), table_id=table_id, seat_id=seat_id, created=time.time(), code=code)


def _taking(seat_id: Id | None) -> Any:
    return update(SeatRow).where(col(SeatRow.id) == seat_id).values(vacant=False)


def _dropping_requests(which: Any) -> Any:
    return delete(KeyRow).where(which, col(KeyRow.code).is_not(None))


class Directory:
    """Reads are remembered until the next write, because every command asks who sent it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[Hashable, Any] = {}
        self.one_at_a_time = defaultdict[Id, asyncio.Lock](asyncio.Lock)
        """For each table, held from a check of its seats or chat to the write that relies on it."""

    def _read(self, name: Hashable, query: Callable[[Session], T]) -> T:
        if name not in self._known:
            with Session(self._database.engine) as session:
                found = query(session)
            if found is None:
                return found
            self._known[name] = found
        known: T = self._known[name]
        return known

    async def _write(self, *statements: Any, add: tuple[SQLModel, ...] = ()) -> None:
        def work(connection: Connection) -> None:
            for statement in statements:
                connection.execute(statement)
            for row in add:
                connection.execute(SQLModel.metadata.tables[str(row.__tablename__)].insert(), row.model_dump())

        await self._database.write(work)
        self._known = {}

    def get(self, kind: type[Row], id: str) -> Row | None:
        return self._read((kind, id), lambda session: session.get(kind, id))

    def key(self, key: str) -> KeyRow | None:
        """One that works."""
        row = self.get(KeyRow, digest(key))
        return row if row and not row.code else None

    def awaits_approval(self, key: str) -> bool:
        row = self.get(KeyRow, digest(key))
        return bool(row and row.code)

    def keys(self, table_id: Id) -> list[KeyRow]:
        return self._of_table(KeyRow, table_id)

    def invited_to(self, invite: str) -> TableRow | None:
        return next(
            (table for table in self.tables() if digest(table.invite) == digest(invite) and not table.deleted), None
        )

    def tables(self) -> list[TableRow]:
        return self._read(
            "tables",
            lambda session: list(session.exec(select(TableRow).where(TableRow.ready).order_by(col(TableRow.created)))),
        )

    def _of_table(self, kind: type[SeatRow | EncounterRow | KeyRow], table_id: Id) -> list[Any]:
        def query(session: Session) -> list[Any]:
            return list(session.exec(select(kind).where(kind.table_id == table_id).order_by(col(kind.created))))

        return self._read((kind, "of", table_id), query)

    def seats(self, table_id: Id, *, removed: bool = False) -> list[SeatRow]:
        return [seat for seat in self._of_table(SeatRow, table_id) if seat.removed == removed]

    def taken_seats(self, table_id: Id) -> list[Id]:
        return [seat.id for seat in self.seats(table_id) if not seat.vacant]

    def encounters(self, table_id: Id) -> list[EncounterRow]:
        return [encounter for encounter in self._of_table(EncounterRow, table_id) if encounter.ready]

    def is_kept(self, table_id: Id, encounter_id: Id | None) -> bool:
        """The table has that encounter, and has not deleted it."""
        return any(each.id == encounter_id and not each.deleted for each in self.encounters(table_id))

    def messages(
        self, table_id: Id, reader: Id, before: Id | None = None, count: int = CHAT_LENGTH
    ) -> list[MessageRow]:
        """The newest that a reader may see, oldest first. There are none before a message that it may not see."""

        def query(session: Session) -> list[MessageRow]:
            theirs = col(MessageRow.to).is_(None) | (MessageRow.to == reader) | (MessageRow.sender == reader)
            seen = select(MessageRow).where(MessageRow.table_id == table_id, theirs)
            order = col(MessageRow.created), literal_column("rowid", Float)  # a coarse clock makes ties
            if before:
                place = seen.where(MessageRow.id == before).with_only_columns(*order).correlate(None)
                seen = seen.where(tuple_(*order) < place.scalar_subquery())
            return list(session.exec(seen.order_by(*(each.desc() for each in order)).limit(count)))[::-1]

        if before is None and count == CHAT_LENGTH:
            return self._read(("messages", table_id, reader), query)
        with Session(self._database.engine) as session:
            return query(session)

    async def add_message(self, message: MessageRow) -> None:
        await self._write(add=(message,))

    async def add_table(self, name: str, *, id: Id | None = None, ready: bool = True) -> TableRow:
        table = TableRow(id=id or new_id(), name=name, invite=new_key(), ready=ready, created=time.time())
        await self._write(add=(table,))
        return table

    async def add_seat(self, table_id: Id, name: str) -> tuple[SeatRow, str]:
        seat, key = SeatRow(id=new_id(), table_id=table_id, name=name, created=time.time()), new_key()
        await self._write(add=(seat, _key_row(key, table_id, seat.id)))
        return seat, key

    async def add_encounter(self, table_id: Id, name: str) -> EncounterRow:
        encounter = EncounterRow(id=new_id(), table_id=table_id, name=name, created=time.time())
        await self._write(add=(encounter,))
        return encounter

    async def mint_key(self, table_id: Id, seat_id: Id | None = None) -> str:
        key = new_key()
        await self._write(_taking(seat_id), add=(_key_row(key, table_id, seat_id),))
        return key

    async def ask_for(self, seat: SeatRow) -> tuple[str, str]:
        """A key that awaits approval, and its code. It takes the place of an earlier request for that seat."""
        key, code = new_key(), f"{secrets.randbelow(10_000):04}"
        earlier = _dropping_requests(col(KeyRow.seat_id) == seat.id)
        await self._write(earlier, add=(_key_row(key, seat.table_id, seat.id, code),))
        return key, code

    async def approve(self, key: KeyRow) -> None:
        await self._write(
            _taking(key.seat_id), update(KeyRow).where(col(KeyRow.digest) == key.digest).values(code=None)
        )

    async def revoke(self, key: KeyRow) -> None:
        await self._write(delete(KeyRow).where(col(KeyRow.digest) == key.digest))

    async def renew_invitation(self, table_id: Id) -> None:
        """Requests that were made with the old one go with it."""
        renewal = update(TableRow).where(col(TableRow.id) == table_id).values(invite=new_key())
        await self._write(renewal, _dropping_requests(col(KeyRow.table_id) == table_id))

    async def change(self, row: TableRow | EncounterRow, **values: object) -> None:
        if values:
            await self._write(update(type(row)).where(col(type(row).id) == row.id).values(**values))

    async def remove_seat(self, seat: SeatRow) -> None:
        removal = update(SeatRow).where(col(SeatRow.id) == seat.id).values(removed=True)
        await self._write(removal, delete(KeyRow).where(col(KeyRow.seat_id) == seat.id))
