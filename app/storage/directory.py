"""Tables, seats, keys and the list of encounters: all that lies outside an encounter's history."""

import secrets
import time
from collections.abc import Callable, Hashable
from hashlib import sha256
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlmodel import Session, SQLModel, col, delete, select, update

from app.rules.value import Id
from app.storage.database import Database
from app.storage.tables import EncounterRow, KeyRow, MessageRow, SeatRow, TableRow

Row = TypeVar("Row", bound=SQLModel)
T = TypeVar("T")
THE_GM = "gm"
"""In place of a seat, as a message's sender or reader."""

_CHAT_LENGTH = 50


def new_id() -> Id:
    return secrets.token_hex(6)


def new_key() -> str:
    return secrets.token_urlsafe(24)


def digest(key: str) -> str:
    """Keys are long and random, so a fast hash is enough."""
    return sha256(key.encode(errors="replace")).hexdigest()


class Directory:
    """Reads are remembered until the next write, because every command asks who sent it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[Hashable, Any] = {}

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
            for row in add:
                connection.execute(SQLModel.metadata.tables[str(row.__tablename__)].insert(), row.model_dump())
            for statement in statements:
                connection.execute(statement)

        await self._database.write(work)
        self._known = {}

    def get(self, kind: type[Row], id: str) -> Row | None:
        return self._read((kind, id), lambda session: session.get(kind, id))

    def key(self, key: str) -> KeyRow | None:
        return self.get(KeyRow, digest(key))

    def invited_to(self, invite: str) -> TableRow | None:
        return next(
            (table for table in self.tables() if digest(table.invite) == digest(invite) and not table.deleted), None
        )

    def tables(self) -> list[TableRow]:
        return self._read(
            "tables",
            lambda session: list(session.exec(select(TableRow).where(TableRow.ready).order_by(col(TableRow.created)))),
        )

    def _of_table(self, kind: type[SeatRow] | type[EncounterRow], table_id: Id) -> list[Any]:
        def query(session: Session) -> list[Any]:
            return list(session.exec(select(kind).where(kind.table_id == table_id).order_by(col(kind.created))))

        return self._read((kind, "of", table_id), query)

    def seats(self, table_id: Id) -> list[SeatRow]:
        return self._of_table(SeatRow, table_id)

    def taken_seats(self, table_id: Id) -> list[Id]:
        return [seat.id for seat in self.seats(table_id) if not seat.vacant]

    def encounters(self, table_id: Id) -> list[EncounterRow]:
        return [encounter for encounter in self._of_table(EncounterRow, table_id) if encounter.ready]

    def messages(self, table_id: Id, reader: Id) -> list[MessageRow]:
        def query(session: Session) -> list[MessageRow]:
            theirs = col(MessageRow.to).is_(None) | (MessageRow.to == reader) | (MessageRow.sender == reader)
            newest = select(MessageRow).where(MessageRow.table_id == table_id, theirs)
            return list(session.exec(newest.order_by(col(MessageRow.created).desc()).limit(_CHAT_LENGTH)))[::-1]

        return self._read(("messages", table_id, reader), query)

    async def add_message(self, message: MessageRow) -> None:
        await self._write(add=(message,))

    async def add_table(self, name: str, *, id: Id | None = None, ready: bool = True) -> TableRow:
        table = TableRow(id=id or new_id(), name=name, invite=new_key(), ready=ready, created=time.time())
        await self._write(add=(table,))
        return table

    async def add_seat(self, table_id: Id, name: str) -> tuple[SeatRow, str]:
        seat, key = SeatRow(id=new_id(), table_id=table_id, name=name, created=time.time()), new_key()
        await self._write(add=(seat, KeyRow(digest=digest(key), table_id=table_id, seat_id=seat.id)))
        return seat, key

    async def add_encounter(self, table_id: Id, name: str) -> EncounterRow:
        encounter = EncounterRow(id=new_id(), table_id=table_id, name=name, created=time.time())
        await self._write(add=(encounter,))
        return encounter

    async def mint_key(self, table_id: Id, seat_id: Id | None = None) -> str:
        key = new_key()
        taken = update(SeatRow).where(col(SeatRow.id) == seat_id).values(vacant=False)
        await self._write(taken, add=(KeyRow(digest=digest(key), table_id=table_id, seat_id=seat_id),))
        return key

    async def change(self, row: TableRow | EncounterRow, **values: object) -> None:
        if values:
            await self._write(update(type(row)).where(col(type(row).id) == row.id).values(**values))

    async def remove_seat(self, seat: SeatRow) -> None:
        await self._write(delete(SeatRow).where(col(SeatRow.id) == seat.id))
