"""An encounter on disk: its entities, its log, and the answers already given."""

import json
from collections.abc import Awaitable, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, delete, func, insert, select, update

from app.encounter.entity import Entity
from app.encounter.event import Event
from app.encounter.state import KIND_OF, KINDS, Changes, Encounter
from app.rules.value import Id, Value
from app.storage.database import Database
from app.storage.tables import TABLES

_entity, _entry, _head, _receipt = (TABLES[name] for name in ("entity", "entry", "head", "receipt"))
_HERE: Any = bindparam("here")

# Plain SQL, which the driver keeps prepared: building these for each move would cost more than running them.
_ADD_ENTITY = "INSERT INTO entity (data, encounter_id, kind, id) VALUES (?, ?, ?, ?)"
_SET_ENTITY = "UPDATE entity SET data = ? WHERE encounter_id = ? AND kind = ? AND id = ?"
_DROP_ENTITY = "DELETE FROM entity WHERE encounter_id = ? AND kind = ? AND id = ?"
_ADD_ENTRY = "INSERT INTO entry (encounter_id, number, id, public, entry, swap) VALUES (?, ?, ?, ?, ?, ?)"
_ADD_RECEIPT = "INSERT INTO receipt (encounter_id, sender, request_id, answer) VALUES (?, ?, ?, ?)"
_SET_SWAP = (
    update(_entry)
    .where((_entry.c.encounter_id == _HERE) & (_entry.c.number == bindparam("n")))
    .values(swap=bindparam("s"))
)
_FIND_RECEIPT = select(_receipt.c.answer).where(
    (_receipt.c.encounter_id == _HERE)
    & (_receipt.c.sender == bindparam("s"))
    & (_receipt.c.request_id == bindparam("r"))
)


class Entry(Value):
    number: int
    id: Id
    at: float
    sender: Id | None
    events: list[Event]
    revealed: bool
    paused: bool
    """It left a new prompt open."""
    continues: bool
    """It answers the prompt of the entry before, and is undone with it."""

    @property
    def public(self) -> bool:
        return any(event.public is not None for event in self.events)


class Receipt(NamedTuple):
    sender: Id
    request_id: str
    answer: str


_Statements = Sequence[tuple[str, Sequence[tuple[object, ...]]]]
EntityData = tuple[str, Id, str]


def as_rows(entities: Iterable[Entity]) -> list[EntityData]:
    return [(KIND_OF[type(entity)], entity.id, entity.model_dump_json()) for entity in entities]


def _packed(changes: Changes) -> str:
    items = (
        f"[{json.dumps(kind)},{json.dumps(id)},{value.model_dump_json() if value else 'null'}]"
        for (kind, id), value in changes.items()
    )
    return f"[{','.join(items)}]"


def unpacked_changes(text: str) -> Changes:
    return {(kind, id): value and KINDS[kind].model_validate(value) for kind, id, value in json.loads(text)}


class Journal:
    def __init__(self, database: Database, encounter_id: Id) -> None:
        self._database, self._id = database, encounter_id
        self._requests: set[int] = set()
        """Hashes of the request ids that have been seen, so that a new one costs no look-up."""

    def _read(self, query: Select[*tuple[Any, ...]], **values: object) -> Sequence[Any]:
        with self._database.engine.connect() as connection:
            return connection.execute(query, {"here": self._id, **values}).all()

    def load(self) -> Encounter:
        requests = self._read(select(_receipt.c.request_id).where(_receipt.c.encounter_id == _HERE))
        self._requests.update(hash(row[0]) for row in requests)
        rows = self._read(select(_entity.c.kind, _entity.c.data).where(_entity.c.encounter_id == _HERE))
        return Encounter.of(KINDS[kind].model_validate_json(data) for kind, data in rows)

    def extent(self) -> tuple[int, int]:
        """How many entries stand, and how many there are with those that are undone."""
        total = self._read(select(func.max(_entry.c.number)).where(_entry.c.encounter_id == _HERE))[0][0] or 0
        undone = self._read(select(_head.c.undone_from).where(_head.c.encounter_id == _HERE))
        return undone[0][0] - 1 if undone else total, total

    def entries(self, *, upto: int, count: int, public_only: bool = False) -> list[Entry]:
        """The newest, oldest first."""
        query = select(_entry.c.entry).where((_entry.c.encounter_id == _HERE) & (_entry.c.number <= upto))
        query = query.where(_entry.c.public) if public_only else query
        rows = self._read(query.order_by(_entry.c.number.desc()).limit(count))
        return [Entry.model_validate_json(row[0]) for row in reversed(rows)]

    def entry(self, number: int) -> Entry:
        return self.entries(upto=number, count=1)[0]

    def number_of(self, id: Id) -> int | None:
        rows = self._read(select(_entry.c.number).where((_entry.c.encounter_id == _HERE) & (_entry.c.id == id)))
        return rows[0][0] if rows else None

    def swaps(self, first: int, last: int) -> dict[int, Changes]:
        query = select(_entry.c.number, _entry.c.swap).where(
            (_entry.c.encounter_id == _HERE) & _entry.c.number.between(first, last)
        )
        return {number: unpacked_changes(swap) for number, swap in self._read(query)}

    def answer_to(self, sender: Id, request_id: str) -> str | None:
        rows = self._read(_FIND_RECEIPT, s=sender, r=request_id) if hash(request_id) in self._requests else ()
        return rows[0][0] if rows else None

    async def add_entities(self, rows: Sequence[EntityData]) -> None:
        values = [(data, self._id, kind, id) for kind, id, data in rows]
        await self._database.write(lambda connection: _run(connection, [(_ADD_ENTITY, values)]))

    def append(
        self, entry: Entry, before: Changes, after: Changes, receipt: Receipt | None, *, forks: bool
    ) -> Awaitable[None]:
        """`forks` when there are undone entries, which this one replaces."""
        row = self._id, entry.number, entry.id, entry.public, entry.model_dump_json(), _packed(before)
        statements = [(_ADD_ENTRY, [row]), *self._storing(before, after, receipt)]

        def work(connection: Connection) -> None:
            if forks:
                connection.execute(
                    delete(_entry).where((_entry.c.encounter_id == self._id) & (_entry.c.number >= entry.number))
                )
                self._set_head(connection, None)
            _run(connection, statements)

        return self._database.write(work)

    async def travel(
        self,
        swaps: dict[int, Changes],
        undone_from: int | None,
        before: Changes,
        after: Changes,
        receipt: Receipt | None,
    ) -> None:
        def work(connection: Connection) -> None:
            connection.execute(
                _SET_SWAP, [{"here": self._id, "n": number, "s": _packed(swap)} for number, swap in swaps.items()]
            )
            self._set_head(connection, undone_from)
            _run(connection, self._storing(before, after, receipt))

        await self._database.write(work)

    def _set_head(self, connection: Connection, undone_from: int | None) -> None:
        connection.execute(delete(_head).where(_head.c.encounter_id == self._id))
        if undone_from:
            connection.execute(insert(_head).values(encounter_id=self._id, undone_from=undone_from))

    def _storing(self, before: Changes, after: Changes, receipt: Receipt | None) -> _Statements:
        rows: dict[str, list[tuple[object, ...]]] = {_ADD_ENTITY: [], _SET_ENTITY: [], _DROP_ENTITY: []}
        for key, entity in after.items():
            if entity is None:
                rows[_DROP_ENTITY].append((self._id, *key))
            else:
                rows[_SET_ENTITY if before[key] else _ADD_ENTITY].append((entity.model_dump_json(), self._id, *key))
        if receipt:
            self._requests.add(hash(receipt.request_id))
            rows[_ADD_RECEIPT] = [(self._id, *receipt)]
        return list(rows.items())


def _run(connection: Connection, statements: _Statements) -> None:
    cursor = connection.connection.cursor()
    for statement, rows in statements:
        if rows:
            cursor.executemany(statement, rows)
