"""A table's library: its creatures, spells, party and portraits, beside those that are built in."""

import re
import time
from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from typing import Any, Literal, get_args

from sqlalchemy import Connection, delete, func, insert, or_, select, update

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.sheet import Sheet
from app.encounter.queries.party import Member
from app.errors import NotFound, TooLarge
from app.i18n import _, in_english, term
from app.library import builtin
from app.rules.space.space import Size
from app.rules.value import Id, Value
from app.storage.database import Database
from app.storage.loading import loaded, or_refused, saved, those_that_load
from app.storage.tables import TABLES
from app.storage.twins import UNKNOWN, twin_of

Kind = Literal["creature", "spell", "character"]
Row = dict[str, Any]

CONTENTS: dict[str, Any] = {"creature": Sheet, "spell": list[Ability], "character": Member}
_entry, _portrait = TABLES["library_entry"], TABLES["portrait"]
_BATCH = 20
_WORD = re.compile(r"(?<!\w)-\d+|\w+")
_WRITTEN = ("name", "words", "level", "card", "data")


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
    return shown | {"card": saved(card), "data": data, "deleted": False, "edited": False, "created": time.time()}


def creature_row(sheet: Sheet, source: str, id: Id | None = None) -> Row:
    data = saved(sheet)
    return _row(_card(id or digest_of(data.encode()), "creature", sheet, source=source), data)


def _spell_card(id: Id, name: str, first: Ability, **more: Any) -> Card:
    return Card(id=id, kind="spell", name=name, level=first.rank or 1, traits=first.traits, **more)


def spell_row(name: str, forms: list[Ability], source: str, id: Id | None = None) -> Row:
    data = f"[{','.join(map(saved, forms))}]"
    return _row(_spell_card(id or digest_of(data.encode()), name, forms[0], source=source), data)


def member_card(member: Member) -> Card:
    return _card(member.id, "character", member.sheet, dead=member.dead)


@cache
def _built_in(kind: Kind) -> Sequence[Card]:
    if kind == "spell":
        return list(
            {each.stem: _spell_card(each.stem, each.stem, each, built_in=True) for each in builtin.SPELLS}.values()
        )
    return [_card(id, kind, sheet, built_in=True) for id, sheet in builtin.creatures().items() if kind == "creature"]


def _sizes_meant(word: str, kind: Kind) -> list[Size]:
    """A size is found while it is still being typed."""
    start = in_english(word).casefold()
    return [size for size in get_args(Size) if kind == "creature" and len(start) > 2 and size.startswith(start)]


def _has(word: str, kind: Kind) -> Any:
    sized = (func.json_extract(_entry.c.card, "$.size") == size for size in _sizes_meant(word, kind))
    return or_(_entry.c.words.contains(word, autoescape=True), *sized)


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
        """Every word must be in the name, size or a trait, and a number is a level. Names that start so come first.

        Punctuation only parts the words, since nobody remembers where a name has it.
        """
        words = (_WORD.findall(text.casefold()) or text.split())[:10]
        numbers = [int(word) for word in words if word.removeprefix("-").isdecimal() and len(word) < 3]
        if numbers:
            levels = min(numbers), max(numbers)
            words = [word for word in words if word not in (*map(str, numbers), "level", "rank")]
        start = " ".join(words if numbers else text.casefold().replace(",", " ").split())
        wanted = (_has(word, kind) for word in words)
        ids = select(_entry.c.id).where(self._ours(kind), _entry.c.level.between(*levels), *wanted)
        ids = ids.order_by(~_entry.c.words.startswith(start, autoescape=True), _entry.c.words).limit(count)
        stored = self._found(select(_entry.c.card).where(self._ours(), _entry.c.id.in_(self._found(ids))))
        cards = those_that_load(Card, stored)
        names = {card.name for card in cards if kind == "spell"}
        cards += [
            card
            for card in _built_in(kind)
            if levels[0] <= card.level <= levels[1]
            and card.name not in names
            and all(
                word in f"{card.words} {term(card.name).casefold()}" or card.size in _sizes_meant(word, kind)
                for word in words
            )
        ]
        return sorted(cards, key=lambda card: (not card.words.startswith(start), card.words))[:count]

    def count(self, kind: Kind | None = None) -> int:
        total: int = self._found(select(func.count()).where(self._ours(kind)))[0]
        return total

    def card(self, id: Id) -> Card:
        """A deleted one too."""
        stored = self._found(select(_entry.c.card).where(self._ours(), _entry.c.id == id))
        cards = [*those_that_load(Card, stored), *(each for each in _built_in("creature") if each.id == id)]
        if not cards:
            raise _no_entry()
        return cards[0]

    def creature(self, id: Id) -> Sheet:
        if id in builtin.creatures():
            return builtin.creatures()[id]
        stored = self._found(select(_entry.c.data).where(self._ours("creature"), _entry.c.id == id))
        if not stored:
            raise _no_entry()
        with or_refused():
            return loaded(Sheet, stored[0])

    def home_made(self, name: str) -> Id | None:
        """The newest creature of that name that came from no file."""
        made = self._ours("creature") & (_entry.c.name == name.casefold()) & _entry.c.origin.is_(None)
        return next(iter(self._found(select(_entry.c.id).where(made).order_by(_entry.c.created.desc()))), None)

    def spell(self, name: str) -> Sequence[Ability]:
        """The newest import of that name, or else the built-in one."""
        query = select(_entry.c.data).where(self._ours("spell"), _entry.c.name == name.casefold())
        stored = self._found(query.order_by(_entry.c.created.desc()).limit(1))
        return next(iter(those_that_load(list[Ability], stored)), None) or builtin.spell(name)

    def party(self) -> list[Member]:
        """As they were when last written back."""
        stored = self._found(select(_entry.c.data).where(self._ours("character")).order_by(_entry.c.name))
        return those_that_load(Member, stored)

    async def save_party(self, members: Sequence[Member], instead_of: Sequence[Id] = ()) -> None:
        await self.replace([_row(member_card(each), saved(each)) for each in members], instead_of)

    async def replace(self, rows: Sequence[Row], instead_of: Sequence[Id] = ()) -> None:
        """An entry remembers its file, so that importing that again spoils no edit."""

        def work(connection: Connection) -> None:
            those = self._ours() & _entry.c.id.in_([*instead_of, *(row["id"] for row in rows)])
            origins = {
                row.id: row.origin for row in connection.execute(select(_entry.c.id, _entry.c.origin).where(those))
            }
            connection.execute(delete(_entry).where(those))
            ours = {"table_id": self._table_id, "edited": True}
            connection.execute(insert(_entry), [row | ours | {"origin": origins.get(row["id"])} for row in rows])

        if rows:
            await self._database.write(work, long=True)

    async def add(self, rows: Sequence[Row]) -> None:
        """Those that were made by hand."""
        self._make_room(len(rows))
        await self.replace(rows)

    def _make_room(self, count: int) -> None:
        if self.count() + count > limits.LIBRARY:
            raise _full()

    async def take_in(self, rows: Sequence[Row]) -> dict[Id, Id]:
        """Imported ones, each with its file's digest for an id. The answer has the id that each is kept under.

        One that is there already is restored, and read anew unless it has been edited. They go in small batches, so
        that commands commit in between.
        """
        ids: dict[Id, Id] = {}

        def work(batch: Sequence[Row], connection: Connection) -> None:
            for row in batch:
                twin = twin_of(connection, self._table_id, row)
                ids[row["id"]] = twin["id"] if twin else row["id"]
                if twin is None:
                    connection.execute(insert(_entry), row | {"table_id": self._table_id, "origin": row["id"]})
                    continue
                anew = row | {"card": saved(loaded(Card, row["card"]).but(id=twin["id"]))}
                changes = {} if twin["edited"] else {name: anew[name] for name in _WRITTEN}
                changes |= {"deleted": False, "origin": row["id"] if twin["origin"] == UNKNOWN else twin["origin"]}
                connection.execute(update(_entry).where(self._ours(), _entry.c.id == twin["id"]).values(changes))

        self._make_room(len(rows))
        for start in range(0, len(rows), _BATCH):
            await self._database.write(partial(work, rows[start : start + _BATCH]), long=True)
        return ids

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
