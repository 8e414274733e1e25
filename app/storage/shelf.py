"""A table's library: its own entries, party and portraits, beside the host's compendium and what is built in."""

import time
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, RowMapping, delete, func, insert, select, update

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.sheet import Sheet
from app.encounter.queries.party import Member, Roster
from app.errors import NotFound, Problem, Refusal, TooLarge
from app.i18n import _, term
from app.library import builtin
from app.library.foundry.kinds import KINDS
from app.library.foundry.kinds import Kind as Findable
from app.rules.value import Id
from app.storage.built_in_cards import built_in_card, built_in_cards, built_in_forms
from app.storage.cards import PLACED, Card, Facets, Kind, card_of, wanted
from app.storage.database import Database, driver_of
from app.storage.loading import loaded, saved, those_that_load
from app.storage.rereading import Contents, as_it_is_now, block_of, contents_of
from app.storage.tables import TABLES
from app.storage.twins import UNKNOWN, twin_of

Row = dict[str, Any]
Update = tuple[Id, float, Row]
"""An entry, when it was last written, and its new columns."""

CONTENTS: dict[str, Any] = {kind: Sheet if kind in PLACED else list[Ability] for kind in KINDS.values()}
CONTENTS["character"] = Member
WRITTEN = ("name", "words", "level", "card", "data")
_entry, _portrait = TABLES["library_entry"], TABLES["portrait"]
_BATCH = 20
_ANY = Facets()
_SOURCES = ("origin", "document", "follows")


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def row_of(card: Card, contents: Contents | Member, earlier: Member | None = None) -> Row:
    data = f"[{','.join(map(saved, contents))}]" if isinstance(contents, list) else saved(contents, earlier)
    shown = {"id": card.id, "kind": card.kind, "name": card.name.casefold(), "words": card.words, "level": card.level}
    return shown | {"card": saved(card), "data": data, "deleted": False, "edited": False, "created": time.time()}


def creature_row(sheet: Sheet, id: Id, like: Card | None = None) -> Row:
    """It has the kind, source and rarity of the entry that it is `like`."""
    listed = like.model_dump(include={"source", "rarity"}) if like else {}
    usual: Kind = "hazard" if "hazard" in sheet.traits else "creature"
    return row_of(card_of(id, like.kind if like else usual, sheet, **listed), sheet)


def member_card(member: Member) -> Card:
    return card_of(member.id, "character", member.sheet, dead=member.dead)


class Shelf:
    """An entry of its own that `follows` one of the compendium's stands in that one's place."""

    def __init__(self, database: Database, table_id: Id) -> None:
        self._database, self._table_id, self.compendium = database, table_id, database.compendium

    def _ours(self, kind: Kind | None = None) -> Any:
        ours = _entry.c.table_id == self._table_id
        return ours & (_entry.c.kind == kind) & _entry.c.deleted.is_(False) if kind else ours

    def _found(self, query: Any) -> Sequence[Any]:
        with self._database.engine.connect() as connection:
            return connection.execute(query).scalars().all()

    def _row(self, *conditions: Any) -> RowMapping | None:
        query = select(_entry).where(self._ours(), *conditions)
        with self._database.engine.connect() as connection:
            return max(connection.execute(query).mappings(), key=lambda row: row["created"], default=None)

    def search(
        self,
        kind: Findable | None,
        text: str = "",
        levels: tuple[int, int] = (-1, 30),
        count: int = 60,
        facets: Facets = _ANY,
    ) -> list[Card]:
        """With no kind, among all that can go on the board."""
        kinds = (kind,) if kind else PLACED
        needles = facets.needles(self.compendium.sources() if facets.source else ())
        asked = wanted(kinds, text, levels, count, needles)
        with self._database.engine.connect() as connection:
            ours = "table_id = ? AND deleted = 0"
            cards = those_that_load(Card, asked.stored(driver_of(connection), _entry.name, ours, self._table_id))
        followed = self._found(select(_entry.c.follows).where(self._ours(), _entry.c.follows.is_not(None)))
        cards += self.compendium.search(asked, but=list(followed))
        names = {card.name for card in cards if card.kind not in PLACED}
        built_in = (card for each in kinds for card in built_in_cards(each).values() if card.name not in names)
        return asked.best([*cards, *filter(asked.matches, built_in)])

    def count(self, kind: Kind | None = None) -> int:
        """Of its own."""
        total: int = self._found(select(func.count()).where(self._ours(kind)))[0]
        return total

    def card(self, id: Id) -> Card:
        """A deleted one too."""
        stored = those_that_load(Card, self._found(select(_entry.c.card).where(self._ours(), _entry.c.id == id)))
        if card := next(iter(stored), None) or self.compendium.card(id) or built_in_card(id):
            return card
        raise _no_entry()

    def contents(self, id: Id) -> Contents:
        """A sheet's `imported` is its document, if it has one."""
        if row := self._row(_entry.c.id == id):
            if row["deleted"] or row["kind"] == "character":
                raise _no_entry()
            return as_it_is_now(row, self.compendium)
        if document := self.compendium.source_of(id):
            found = contents_of(self.compendium.read(document))
            return found.but(imported=block_of(found)) if isinstance(found, Sheet) else found
        sheet = builtin.creatures().get(id) or builtin.summons().get(id) or builtin.hazards().get(id)
        return sheet or built_in_forms(self.card(id))

    def creature(self, id: Id) -> Sheet:
        return self.sheet(id).but(imported=None)

    def sheet(self, id: Id) -> Sheet:
        if isinstance(found := self.contents(id), Sheet):
            return found
        words = _("{name} does not go on the board. Give it to a creature.")
        raise Refusal("not_a_creature", words.format(name=term(self.card(id).name)))

    def gift(self, id: Id) -> tuple[str, Sequence[Ability]]:
        card, found = self.card(id), self.contents(id)
        if isinstance(found, Sheet):
            raise Refusal(
                "not_a_gift", _("{name} goes on the board, and cannot be given.").format(name=term(card.name))
            )
        return card.kind, found

    def home_made(self, name: str) -> Id | None:
        """The newest creature of that name that came from no file."""
        made = self._ours("creature") & (_entry.c.name == name.casefold())
        made &= _entry.c.origin.is_(None) & _entry.c.follows.is_(None)
        return next(iter(self._found(select(_entry.c.id).where(made).order_by(_entry.c.created.desc()))), None)

    def imported(self, kind: Findable, name: str) -> Sequence[Ability]:
        """The table's newest import of that name, or else the compendium's."""
        folded = name.casefold()
        # An entry's words start with its name, and the index has them in order.
        own = self._row(self._ours(kind), _entry.c.words.between(folded, f"{folded}!"), _entry.c.name == folded)
        try:
            named = () if own else self.compendium.named(kind, name)
            shared = (each.id for each in named if not self._row(_entry.c.follows == each.id))
            id = own["id"] if own else next(shared, None)
            found = self.contents(id) if id else ()
            return () if isinstance(found, Sheet) else found
        except Problem:  # one that cannot be read stays a name
            return ()

    def spell(self, name: str) -> Sequence[Ability]:
        return self.imported("spell", name) or builtin.spell(name)

    def summonable(self, traits: Sequence[str], level: int) -> dict[str, Id]:
        """Only what a book lists as common, since a player is shown the names. Failing any, those that are built in."""
        cards = [
            card
            for trait in traits
            for card in self.search("creature", trait, (-1, level), count=2_000)
            if card.source and trait in card.traits and card.rarity == "common" and not card.built_in
        ]
        found = {card.name: card.id for card in sorted(cards, key=lambda card: (-card.level, card.name))}
        return found or builtin.summonable(traits, level)

    def party(self) -> list[Member]:
        """As they were when last written back."""
        stored = self._found(select(_entry.c.data).where(self._ours("character")).order_by(_entry.c.name))
        return those_that_load(Member, stored)

    async def save_party(self, members: Sequence[Member], instead_of: Sequence[Id], stored: Roster) -> None:
        await self.replace(
            [row_of(member_card(each), each, stored.members.get(each.id)) for each in members], instead_of
        )

    async def replace(self, rows: Sequence[Row], instead_of: Sequence[Id] = ()) -> None:
        """An entry remembers its file, so that importing that again spoils no edit."""

        def work(connection: Connection) -> None:
            those = self._ours() & _entry.c.id.in_([*instead_of, *(row["id"] for row in rows)])
            earlier = connection.execute(select(_entry.c.id, *(_entry.c[name] for name in _SOURCES)).where(those))
            sources = {id: dict(zip(_SOURCES, rest, strict=True)) for id, *rest in earlier}
            connection.execute(delete(_entry).where(those))
            ours = {"table_id": self._table_id, **dict.fromkeys(_SOURCES)}
            connection.execute(
                insert(_entry), [ours | sources.get(row["id"], {}) | row | {"edited": True} for row in rows]
            )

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
                changes = {} if twin["edited"] else {name: anew[name] for name in WRITTEN}
                changes["document"] = row["document"]
                changes |= {"deleted": False, "origin": row["id"] if twin["origin"] == UNKNOWN else twin["origin"]}
                connection.execute(update(_entry).where(self._ours(), _entry.c.id == twin["id"]).values(changes))

        self._make_room(len(rows))
        for start in range(0, len(rows), _BATCH):
            await self._database.write(partial(work, rows[start : start + _BATCH]), long=True)
        return ids

    def own_copy(self, id: Id) -> Row | None:
        """What an entry of the compendium needs before this table can edit or delete it. None if it has that."""
        if self._row(_entry.c.id == id) or not (card := self.compendium.card(id)):
            return None
        return row_of(card, self.contents(id)) | {"follows": id}

    async def keep_copy(self, row: Row) -> None:
        statement = insert(_entry).prefix_with("OR IGNORE").values(row | {"table_id": self._table_id})
        await self._database.write(lambda connection: connection.execute(statement), long=True)

    def has_imports(self) -> bool:
        imported = _entry.c.origin.is_not(None), _entry.c.follows.is_not(None)
        return any(self._found(select(1).select_from(_entry).where(self._ours(), each).limit(1)) for each in imported)

    async def follow(self, updates: Sequence[Update]) -> None:
        """An entry that has been edited meanwhile is left as it is."""

        def work(batch: Sequence[Update], connection: Connection) -> None:
            for id, created, changes in batch:
                unchanged = self._ours(), _entry.c.id == id, _entry.c.created == created
                connection.execute(update(_entry).where(*unchanged).values(changes))

        for start in range(0, len(updates), _BATCH):
            await self._database.write(partial(work, updates[start : start + _BATCH]), long=True)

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
