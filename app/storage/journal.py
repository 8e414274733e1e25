"""An encounter on disk: its entities, its log, and the answers already given."""

from collections.abc import Awaitable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, func, select

from app import limits
from app.encounter.model.creature import Creature
from app.encounter.model.entity import Entity
from app.encounter.model.event import Event
from app.encounter.model.replay import Replay
from app.encounter.model.state import KIND_OF, Changes, Encounter, Key
from app.errors import TooLarge
from app.i18n import _
from app.rules.value import Id, Value
from app.storage.bounds import BULKY, check_size, spend
from app.storage.database import Database
from app.storage.entities import Texts, changes_in, state_in, swap_of, texts_of
from app.storage.loading import UNREADABLE, loaded, or_refused, saved
from app.storage.packing import packed, unpacked
from app.storage.tables import TABLES

_entity, _entry, _head, _receipt = (TABLES[name] for name in ("entity", "entry", "head", "receipt"))
_HERE: Any = bindparam("here")
_MANY = 200

# Plain SQL, which the driver keeps prepared: building these for each move would cost more than running them.
_PUT_ENTITY = (
    "INSERT INTO entity (encounter_id, kind, id, data) VALUES (?, ?, ?, ?) "
    "ON CONFLICT (encounter_id, kind, id) DO UPDATE SET data = excluded.data"
)
_DROP_ENTITY = "DELETE FROM entity WHERE encounter_id = ? AND kind = ? AND id = ?"
_ADD_ENTRY = "INSERT INTO entry (encounter_id, number, id, public, entry, swap) VALUES (?, ?, ?, ?, ?, ?)"
_ADD_RECEIPT = "INSERT OR REPLACE INTO receipt (encounter_id, sender, request_id, answer) VALUES (?, ?, ?, ?)"
_DROP_ENTRIES = "DELETE FROM entry WHERE encounter_id = ? AND number >= ?"
_DROP_HEAD = "DELETE FROM head WHERE encounter_id = ?"
_ADD_HEAD = "INSERT INTO head (encounter_id, undone_from) VALUES (?, ?)"
_SET_SWAP = "UPDATE entry SET swap = ? WHERE encounter_id = ? AND number = ?"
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
    answers: Id | None = None
    """The entry that began the action whose prompt it answers, whatever has come between them."""
    replay: Replay | None = None
    replaces: tuple[Id, ...] = ()
    """The entries that it amends, which the log then leaves out."""

    @property
    def public(self) -> bool:
        return any(event.public is not None for event in self.events)


class Receipt(NamedTuple):
    sender: Id
    request_id: str
    answer: str


_Statements = list[tuple[str, Sequence[tuple[object, ...]]]]
EntityData = tuple[str, Id, str]


def as_rows(entities: Iterable[Entity]) -> list[EntityData]:
    return [(KIND_OF[type(entity)], entity.id, saved(entity)) for entity in entities]


def _entry_in(number: int, id: Id, text: str) -> Entry:
    try:
        return loaded(Entry, text)
    except UNREADABLE:
        lost = [Event(type="unreadable", facts={}, public=None)]
        return Entry(number=number, id=id, at=0, sender=None, events=lost, revealed=True, paused=False, continues=False)


def _text_of(entity: Entity | None, earlier: Entity | None) -> str | None:
    """A creature's sheet is long, and play changes little of it."""
    return saved(entity, earlier if isinstance(earlier, Creature) else None) if entity else None


def _is_long(changes: Changes) -> bool:
    return len(changes) > _MANY or any(kind in BULKY for kind, _id in changes)


class Journal:
    def __init__(self, database: Database, encounter_id: Id) -> None:
        self._database, self._id = database, encounter_id
        self._requests: set[int] = set()
        """Hashes of the request ids that have been seen, so that a new one costs no look-up."""
        self._damaged: dict[Key, EntityData] = {}
        self._last_written: tuple[Changes, Texts] = {}, {}

    @property
    def crowd(self) -> int:
        return self._database.crowd

    def _read(self, query: Select[*tuple[Any, ...]], **values: object) -> Sequence[Any]:
        return list(self._each(query, **values))

    def _each(self, query: Select[*tuple[Any, ...]], **values: object) -> Generator[Any, None, None]:
        with (
            self._database.engine.connect() as connection,
            connection.execute(query, {"here": self._id, **values}) as rows,
        ):
            yield from rows

    def load(self) -> Encounter:
        requests = self._read(select(_receipt.c.request_id).where(_receipt.c.encounter_id == _HERE))
        self._requests.update(hash(row[0]) for row in requests)
        rows = self._read(select(_entity.c.kind, _entity.c.id, _entity.c.data).where(_entity.c.encounter_id == _HERE))
        state, self._damaged = state_in(rows)
        return state

    def extent(self) -> tuple[int, int]:
        """How many entries stand, and how many there are with those that are undone."""
        total = self._read(select(func.max(_entry.c.number)).where(_entry.c.encounter_id == _HERE))[0][0] or 0
        undone = self._read(select(_head.c.undone_from).where(_head.c.encounter_id == _HERE))
        return undone[0][0] - 1 if undone else total, total

    def entries(
        self, *, upto: int, count: int, public_only: bool = False, at_hand: Mapping[Id, Entry] = {}
    ) -> list[Entry]:
        """The newest, oldest first. There are fewer if they are very long. Those `at_hand` are not parsed."""
        query = select(_entry.c.number, _entry.c.id, _entry.c.entry)
        query = query.where((_entry.c.encounter_id == _HERE) & (_entry.c.number <= upto))
        query = query.where(_entry.c.public) if public_only else query
        entries, size = [], 0
        with closing(self._each(query.order_by(_entry.c.number.desc()).limit(count))) as rows:
            for row in rows:
                entry = at_hand.get(row.id) or _entry_in(*row)
                entries.append(entry if entry.number == row.number else entry.but(number=row.number))
                if (size := size + len(row.entry)) > limits.LOG_BYTES:
                    break
        return entries[::-1]

    def entry(self, number: int) -> Entry:
        return self.entries(upto=number, count=1)[0]

    def number_of(self, id: Id) -> int | None:
        rows = self._read(select(_entry.c.number).where((_entry.c.encounter_id == _HERE) & (_entry.c.id == id)))
        return rows[0][0] if rows else None

    def swaps(self, first: int, last: int) -> dict[int, Changes]:
        query = select(_entry.c.number, _entry.c.swap).where(
            (_entry.c.encounter_id == _HERE) & _entry.c.number.between(first, last)
        )
        texts, size = {}, 0
        with or_refused(), closing(self._each(query)) as rows:
            for number, swap in rows:
                if size > limits.ENCOUNTER_BYTES:
                    raise TooLarge("too_far", _("That is too much to take back at once. Go back in smaller steps."))
                texts[number] = unpacked(swap)
                size += len(texts[number])
            return {number: changes_in(text) for number, text in texts.items()}

    def answer_to(self, sender: Id, request_id: str) -> str | None:
        rows = self._read(_FIND_RECEIPT, s=sender, r=request_id) if hash(request_id) in self._requests else ()
        return rows[0][0] if rows else None

    async def keep(self, receipt: Receipt) -> None:
        await self._database.write(lambda connection: _run(connection, self._storing({}, receipt)))

    async def add_entities(self, rows: Sequence[EntityData]) -> None:
        values = [(self._id, *row) for row in rows]
        await self._database.write(lambda connection: _run(connection, [(_PUT_ENTITY, values)]), long=True)

    def append(
        self,
        entry: Entry,
        before: Changes,
        after: Changes,
        receipt: Receipt | None,
        *,
        forks: bool,
        spares: range = range(0),
    ) -> Awaitable[None]:
        """`forks` when there are undone entries, which this one replaces unless it `spares` them.

        It refuses what would not load again.
        """

        def work(connection: Connection) -> None:
            old = {key: self._text_before(key, entity) for key, entity in before.items()}
            new = {key: _text_of(entity, before[key]) for key, entity in after.items()}
            self._last_written = ({}, {}) if _is_long(after) else (after, new)
            words, swap = entry.model_dump_json(), packed(swap_of(old))
            if spares:
                self._renumber(connection, {number: number + 1 for number in spares})
                self._set_head(connection, entry.number + 1)
            elif forks:
                _run(connection, [(_DROP_ENTRIES, [(self._id, entry.number)])])
                self._set_head(connection, None)
            row = self._id, entry.number, entry.id, entry.public, words, swap
            _run(connection, [(_ADD_ENTRY, [row]), *self._storing(new, receipt)])
            growth = {key: len(text or "") - len(old[key] or "") for key, text in new.items()}
            check_size(connection, self._id, {key: new[key] for key in growth if growth[key] > 0})
            if entry.sender:
                spend(
                    entry.sender, len(words) + len(swap) + len(receipt.answer if receipt else "") + sum(growth.values())
                )

        return self._database.write(work, long=_is_long(after) or len(entry.events) > _MANY)

    def _text_before(self, key: Key, entity: Entity | None) -> str | None:
        """One command often changes what the last did."""
        values, texts = self._last_written
        if entity is None:
            return None
        return texts[key] if values.get(key) is entity else entity.model_dump_json()

    async def travel(
        self,
        swaps: dict[int, Changes],
        undone_from: int | None,
        after: Changes,
        receipt: Receipt | None,
    ) -> None:
        def work(connection: Connection) -> None:
            rows = [(packed(swap_of(texts_of(swap))), self._id, number) for number, swap in swaps.items()]
            self._set_head(connection, undone_from)
            _run(connection, [(_SET_SWAP, rows), *self._storing(texts_of(after), receipt)])

        await self._database.write(work, long=_is_long(after) or len(swaps) > 1)

    async def renumber(self, numbers: Mapping[int, int]) -> None:
        await self._database.write(lambda connection: self._renumber(connection, numbers))

    def _renumber(self, connection: Connection, numbers: Mapping[int, int]) -> None:
        """By way of negative numbers, since no two may share one even for a moment."""
        rows = [(-new, self._id, old) for old, new in numbers.items()] + [
            (new, self._id, -new) for new in numbers.values()
        ]
        _run(connection, [("UPDATE entry SET number = ? WHERE encounter_id = ? AND number = ?", rows)])

    def _set_head(self, connection: Connection, undone_from: int | None) -> None:
        _run(connection, [(_DROP_HEAD, [(self._id,)]), (_ADD_HEAD, [(self._id, undone_from)] if undone_from else [])])

    def _storing(self, texts: Texts, receipt: Receipt | None) -> _Statements:
        if receipt:
            self._requests.add(hash(receipt.request_id))
        return [
            (_PUT_ENTITY, [(self._id, *self._damaged[key]) for key in texts if key in self._damaged]),
            (_PUT_ENTITY, [(self._id, *key, text) for key, text in texts.items() if text]),
            (_DROP_ENTITY, [(self._id, *key) for key, text in texts.items() if not text]),
            (_ADD_RECEIPT, [(self._id, *receipt)] if receipt else []),
        ]


def _run(connection: Connection, statements: _Statements) -> None:
    cursor = connection.connection.cursor()
    for statement, rows in statements:
        if rows:
            cursor.executemany(statement, rows)
