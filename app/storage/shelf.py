"""A table's library: its creatures, spells, party and portraits, beside those that are built in."""

import time
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, func, insert, select, update

from app import limits
from app.encounter.ability import Ability
from app.encounter.party import Member
from app.encounter.sheet import Sheet
from app.errors import NotFound, TooLarge
from app.i18n import _, term
from app.library import builtin
from app.rules.space import Size
from app.rules.value import Id, Value
from app.storage.database import Database
from app.storage.tables import TABLES

Kind = Literal["creature", "spell", "character"]
Row = dict[str, Any]

FORMS = TypeAdapter(list[Ability])
_entry, _portrait = TABLES["library_entry"], TABLES["portrait"]
_BATCH = 20


class Card(Value):
    """What a search shows of an entry."""

    id: Id
    kind: Kind
    name: str
    level: int
    """Of a spell, its rank."""
    traits: tuple[str, ...]
    source: str = ""
    size: Size = "medium"
    side: str = "foes"
    seat: Id | None = None
    icon: str | None = None
    portrait: str | None = None
    dead: bool = False
    built_in: bool = False

    @property
    def words(self) -> str:
        return " ".join((self.name, *self.traits)).casefold()


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def _card(id: Id, kind: Kind, sheet: Sheet, **more: Any) -> Card:
    return Card(id=id, kind=kind, **sheet.fields_of(Card), **more)


def _row(card: Card, data: str) -> Row:
    shown = {"id": card.id, "kind": card.kind, "name": card.name.casefold(), "words": card.words, "level": card.level}
    return shown | {"card": card.model_dump_json(), "data": data, "deleted": False, "created": time.time()}


def creature_row(sheet: Sheet, source: str, id: Id | None = None) -> Row:
    """Its id comes from what was imported, so a second import adds nothing and spoils no edit."""
    data = sheet.model_dump_json(exclude_defaults=True)
    return _row(_card(id or digest_of(data.encode()), "creature", sheet, source=source), data)


def _spell_card(id: Id, name: str, first: Ability, **more: Any) -> Card:
    return Card(id=id, kind="spell", name=name, level=first.rank or 1, traits=first.traits, **more)


def spell_row(name: str, forms: list[Ability], source: str) -> Row:
    data = FORMS.dump_json(forms, exclude_defaults=True)
    return _row(_spell_card(digest_of(data), name, forms[0], source=source), data.decode())


def member_card(member: Member) -> Card:
    return _card(member.id, "character", member.sheet, dead=member.dead)


@cache
def _built_in(kind: Kind) -> Sequence[Card]:
    if kind == "spell":
        return list(
            {each.stem: _spell_card(each.stem, each.stem, each, built_in=True) for each in builtin.SPELLS}.values()
        )
    return [_card(id, kind, sheet, built_in=True) for id, sheet in builtin.creatures().items() if kind == "creature"]


class Shelf:
    def __init__(self, database: Database, table_id: Id) -> None:
        self._database, self._table_id = database, table_id

    def _ours(self, kind: Kind | None = None) -> Any:
        ours = _entry.c.table_id == self._table_id
        return ours & (_entry.c.kind == kind) & _entry.c.deleted.is_(False) if kind else ours

    def _found(self, query: Any) -> Sequence[Any]:
        with self._database.engine.connect() as connection:
            return connection.execute(query).scalars().all()

    def search(self, kind: Kind, text: str = "", levels: tuple[int, int] = (-1, 30), count: int = 60) -> list[Card]:
        """Every word must be in the name or a trait, and a number is a level. Names that start so come first."""
        words = text.casefold().replace(",", " ").split()[:10]
        numbers = [int(word) for word in words if word.removeprefix("-").isdecimal() and len(word) < 3]
        if numbers:
            levels = min(numbers), max(numbers)
            words = [word for word in words if word not in (*map(str, numbers), "level", "rank")]
        start = " ".join(words)
        wanted = (_entry.c.words.contains(word, autoescape=True) for word in words)
        ids = select(_entry.c.id).where(self._ours(kind), _entry.c.level.between(*levels), *wanted)
        ids = ids.order_by(~_entry.c.words.startswith(start, autoescape=True), _entry.c.words).limit(count)
        stored = self._found(select(_entry.c.card).where(self._ours(), _entry.c.id.in_(self._found(ids))))
        cards = list(map(Card.model_validate_json, stored))
        names = {card.name for card in cards if kind == "spell"}
        cards += [
            card
            for card in _built_in(kind)
            if levels[0] <= card.level <= levels[1]
            and card.name not in names
            and all(word in f"{card.words} {term(card.name).casefold()}" for word in words)
        ]
        return sorted(cards, key=lambda card: (not card.words.startswith(start), card.words))[:count]

    def count(self, kind: Kind | None = None) -> int:
        total: int = self._found(select(func.count()).where(self._ours(kind)))[0]
        return total

    def card(self, id: Id) -> Card:
        """A deleted one too."""
        stored = self._found(select(_entry.c.card).where(self._ours(), _entry.c.id == id))
        cards = [*map(Card.model_validate_json, stored), *(each for each in _built_in("creature") if each.id == id)]
        if not cards:
            raise _no_entry()
        return cards[0]

    def creature(self, id: Id) -> Sheet:
        if id in builtin.creatures():
            return builtin.creatures()[id]
        stored = self._found(select(_entry.c.data).where(self._ours("creature"), _entry.c.id == id))
        if not stored:
            raise _no_entry()
        return Sheet.model_validate_json(stored[0])

    def spell(self, name: str) -> Sequence[Ability]:
        """The newest import of that name, or else the built-in one."""
        query = select(_entry.c.data).where(self._ours("spell"), _entry.c.name == name.casefold())
        stored = self._found(query.order_by(_entry.c.created.desc()).limit(1))
        return FORMS.validate_json(stored[0]) if stored else builtin.spell(name)

    def party_cards(self) -> list[Card]:
        stored = self._found(select(_entry.c.card).where(self._ours("character")).order_by(_entry.c.name))
        return list(map(Card.model_validate_json, stored))

    def party(self) -> list[Member]:
        """As they were when last written back."""
        stored = self._found(select(_entry.c.data).where(self._ours("character")).order_by(_entry.c.name))
        return list(map(Member.model_validate_json, stored))

    async def save_party(self, members: Sequence[Member], instead_of: Sequence[Id] = ()) -> None:
        await self.replace([_row(member_card(each), each.model_dump_json()) for each in members], instead_of)

    async def replace(self, rows: Sequence[Row], instead_of: Sequence[Id] = ()) -> None:
        def work(connection: Connection) -> None:
            ids = [*instead_of, *(row["id"] for row in rows)]
            connection.execute(delete(_entry).where(self._ours(), _entry.c.id.in_(ids)))
            connection.execute(insert(_entry), [row | {"table_id": self._table_id} for row in rows])

        if rows:
            await self._database.write(work)

    async def add(self, rows: Sequence[Row]) -> None:
        """In small batches, so that commands commit in between. One that is there already is only restored."""
        if self.count() + len(rows) > limits.LIBRARY:
            raise _full()
        for start in range(0, len(rows), _BATCH):
            batch = {row["id"]: row | {"table_id": self._table_id} for row in rows[start : start + _BATCH]}

            def work(connection: Connection, batch: dict[Id, Row] = batch) -> None:
                those = self._ours() & _entry.c.id.in_(batch)
                there = set(connection.execute(select(_entry.c.id).where(those)).scalars())
                if there:
                    connection.execute(update(_entry).where(those, _entry.c.deleted).values(deleted=False))
                if fresh := [row for id, row in batch.items() if id not in there]:
                    connection.execute(insert(_entry), fresh)

            await self._database.write(work)

    async def set_deleted(self, id: Id, deleted: bool) -> None:
        statement = update(_entry).where(self._ours(), _entry.c.id == id).values(deleted=deleted)
        await self._database.write(lambda connection: connection.execute(statement))

    async def add_portrait(self, picture: bytes) -> str:
        id, ours = digest_of(picture), _portrait.c.table_id == self._table_id
        if self._found(select(func.count()).where(ours))[0] >= limits.LIBRARY:
            raise _full()

        def work(connection: Connection) -> None:
            connection.execute(delete(_portrait).where(ours, _portrait.c.id == id))
            connection.execute(insert(_portrait).values(table_id=self._table_id, id=id, data=picture))

        await self._database.write(work)
        return id


def portraits(database: Database, id: str) -> dict[Id, bytes]:
    """The picture, by each table that has it."""
    with database.engine.connect() as connection:
        rows = connection.execute(select(_portrait.c.table_id, _portrait.c.data).where(_portrait.c.id == id))
        return {row.table_id: row.data for row in rows}


def _full() -> TooLarge:
    return TooLarge("too_many", _("A library holds at most {limit} entries.").format(limit=limits.LIBRARY))


def _no_entry() -> NotFound:
    return NotFound("no_such_entry", _("That is not in the library."))
