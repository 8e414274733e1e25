"""A table's roster while any of its encounters is open."""

import asyncio
from collections.abc import Sequence
from typing import Protocol
from weakref import WeakSet

from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter
from app.encounter.queries.party import Member, Roster, Stay, hero_of
from app.live.lane import aside
from app.rules.value import Id
from app.storage.directory import Directory
from app.storage.shelf import Shelf
from app.storage.tables import TableRow


class Board(Protocol):
    def recast(self) -> None: ...


class Troupe:
    def __init__(self, directory: Directory, shelf: Shelf, table_id: Id) -> None:
        self._directory, self._shelf, self._table_id = directory, shelf, table_id
        self.roster = Roster()
        self.boards: WeakSet[Board] = WeakSet()
        self.lock = asyncio.Lock()
        """Held for each change to the table's encounters, so that none falls between two steps of the party's."""
        self._reading: asyncio.Future[None] | None = None

    @property
    def party_in(self) -> Id | None:
        table = self._directory.get(TableRow, self._table_id)
        return table.party_in if table else None

    async def ready(self) -> None:
        self._reading = self._reading or asyncio.ensure_future(self.read())
        try:
            await asyncio.shield(self._reading)
        except Exception:
            self._reading = None
            raise

    async def read(self) -> None:
        """One that was stored with no stay is with the party."""
        members, with_party = await aside(self._shelf.party), Stay(encounter=self.party_in)
        self._adopt(Roster(each if each.stay.encounter else each.but(stay=with_party) for each in members))

    async def save(self, members: Sequence[Member], instead_of: Sequence[Id] = ()) -> None:
        if members := self.roster.coloured(members):
            await self._shelf.save_party(members, instead_of, self.roster)
            self._adopt(
                Roster([*(each for each in self.roster.members.values() if each.id not in instead_of), *members])
            )

    async def readmit(self, state: Encounter, here: Id) -> None:
        """One who was removed is of the party again once undo or a checkpoint has brought its token back."""
        back = (each for each in self.roster.at(here) if each.removed and isinstance(each.held_in(state), Creature))
        await self.save([each.but(removed=False) for each in back])

    def _adopt(self, roster: Roster) -> None:
        self.roster = roster
        self.recast()

    def recast(self) -> None:
        for board in list(self.boards):
            board.recast()

    def newcomer(self, state: Encounter, here: Id, token: Creature) -> Member:
        stay = Stay(encounter=here, arrival=token.arrival, first=True, apart=here != self.party_in)
        return Member.model_construct(**dict(hero_of(state, token)), stay=stay)
