"""A table from evening to evening: its encounters, and the party that goes from one to the next."""

import asyncio
from collections.abc import Sequence
from itertools import count

from pydantic import TypeAdapter

from app import limits
from app.encounter.combat import Combat
from app.encounter.commands.arrivals import AddParty, Arrive, Renew, on_board
from app.encounter.commands.base import Change, Command
from app.encounter.commands.creatures import RemoveCreature
from app.encounter.commands.union import AnyCommand
from app.encounter.decide import decide
from app.encounter.frames import Pending
from app.encounter.party import Member, counterpart, members_in
from app.encounter.renewal import renewed
from app.encounter.scene import Scene
from app.encounter.sheet import Sheet
from app.encounter.sight import party as party_on
from app.encounter.state import Encounter
from app.encounter.view import GM, Viewer
from app.errors import TooLarge
from app.i18n import _
from app.library import example
from app.library.pathbuilder.build import UNNAMED
from app.live.hall import Hall
from app.live.room import Result
from app.rules.space import Point
from app.rules.value import Id
from app.storage.journal import EntityData, Journal, as_rows
from app.storage.shelf import Shelf
from app.storage.tables import EncounterRow

_BATCH = 300


class Campaign:
    """The party lives in the encounter that was shown last. The library has it as it left the one before."""

    def __init__(self, hall: Hall, table_id: Id) -> None:
        self._hall, self._table_id = hall, table_id
        self.shelf = Shelf(hall.database, table_id)

    async def execute(self, encounter_id: Id, sender: Viewer, command: Command) -> Result:
        hall = self._hall
        party = await self.party() if isinstance(command, AddParty) and sender.is_gm else ()
        if isinstance(command, RemoveCreature) and sender.is_gm:
            await self._keep_wounds_of(command.creature)
        room = await hall.room(encounter_id)
        return await room.execute(command, hall.setting(self._table_id, sender, party))

    async def add_encounter(self, name: str, rows: Sequence[EntityData]) -> EncounterRow:
        """Written in small batches, so that other tables' commands commit in between."""
        hall = self._hall
        encounter = await hall.directory.add_encounter(self._table_id, name)
        rows = list({row[:2]: row for row in (*as_rows([Combat(), Pending()]), *rows)}.values())
        for start in range(0, len(rows), _BATCH):
            await Journal(hall.database, encounter.id).add_entities(rows[start : start + _BATCH])
        await hall.directory.change(encounter, ready=True)
        if sum(not each.deleted for each in hall.directory.encounters(self._table_id)) == 1:
            await self.show(encounter.id)
        hall.table_changed(self._table_id)
        return encounter

    async def add_copy(self, name: str, state: Encounter) -> EncounterRow:
        return await self.add_encounter(name, await rows_of(state))

    async def add_example(self) -> EncounterRow:
        state = Encounter.of([Scene(width=example.WIDTH, height=example.HEIGHT)])
        for command in TypeAdapter(list[AnyCommand]).validate_python(example.commands()):
            assert isinstance(command, Change)
            state = decide(state, command, self._hall.setting(self._table_id, GM)).state
        return await self.add_copy(_(example.NAME), state)

    async def _present(self) -> list[Member]:
        here = self._hall.table(self._table_id, deleted_too=True).party_in
        return members_in((await self._hall.room(here)).state) if here else []

    async def party(self) -> list[Member]:
        """As it is now."""
        present, stored = await self._present(), await asyncio.to_thread(self.shelf.party)
        replaced = _counterparts(present, stored)
        return [*present, *(each for each in stored if each.id not in replaced)]

    async def _write_back(self, members: list[Member]) -> None:
        await self.shelf.save_party(members, _counterparts(members, self.shelf.party()))

    async def _keep_wounds_of(self, id: Id) -> None:
        """A character whose token is taken off the board stays in the party. A summoned wolf does not."""
        leaving = [each for each in await self._present() if each.id == id]
        if leaving and (leaving[0].sheet.seat or _counterparts(leaving, self.shelf.party())):
            await self._write_back(leaving)

    async def show(self, encounter_id: Id | None) -> None:
        """In this order, a crash between any two steps leaves the party whole in the encounter that it was in.

        A fight that is under way resumes as it stood.
        """
        table = self._hall.table(self._table_id, deleted_too=True)
        if encounter_id and encounter_id != table.party_in:
            await self._write_back(await self._present())
            if party := await self.party():
                state = (await self._hall.room(encounter_id)).state
                paused = state.combat.round > 1 or len(state.combat.begun) > 1 or state.pending.frames
                if not paused and (expected := tuple(each for each in party if on_board(state, each))):
                    await self.execute(encounter_id, GM, Arrive(party=expected))
        await self._hall.directory.change(table, shown=encounter_id, party_in=encounter_id or table.party_in)

    async def welcome(self, sheet: Sheet, sender: Viewer) -> Member:
        """An imported character renews the one of its name, or else joins the party."""
        party, sheet = await self.party(), sheet.but(seat=sender.seat)
        known = self._namesake(sheet, sender, party)
        if known is None and len(party) >= limits.PARTY:
            raise TooLarge("too_many", _("A party has at most {limit} members.").format(limit=limits.PARTY))
        if known is None:
            taken = {each.sheet.name.casefold() for each in party if not each.sheet.hidden}
            names = (f"{sheet.name[:74]} {number}" if number > 1 else sheet.name for number in count(1))
            sheet = sheet.but(name=next(name for name in names if name.casefold() not in taken))
        else:
            sheet = sheet.but(name=known.sheet.name)
        member = known.but(sheet=renewed(known.sheet, sheet)) if known else Member(id=self._hall.new_id(), sheet=sheet)
        if here := self._hall.table(self._table_id).party_in:
            state = (await self._hall.room(here)).state
            if member.id in state.creatures:
                await self.execute(here, GM, Renew(member=member.but(sheet=sheet)))
            elif sender.seat and (near := _entrance(state, sender)):
                await self.execute(here, GM, Renew(member=member, near=near))
        await self._write_back([member])
        return member

    def _namesake(self, sheet: Sheet, sender: Viewer, party: list[Member]) -> Member | None:
        """A player renews only their own character, or one that nobody plays. Many are exported with no name."""
        others = {*self._hall.directory.taken_seats(self._table_id)} - {sender.seat}
        name, unnamed = sheet.name.casefold(), sheet.name == UNNAMED
        for each in sorted(party, key=lambda each: each.sheet.seat != sender.seat):
            own = sender.seat is not None and each.sheet.seat == sender.seat
            theirs = each.sheet.name.casefold()
            if own and name == theirs.rstrip("0123456789").strip():
                return each
            if (
                theirs == name
                and not unnamed
                and (sender.is_gm or not (each.sheet.seat in others or each.sheet.hidden))
            ):
                return each
        return None


def _counterparts(members: list[Member], stored: list[Member]) -> list[Id]:
    among = [(each.id, each.sheet) for each in stored]
    return [id for each in members if (id := counterpart(each.id, each.sheet, among))]


def _entrance(state: Encounter, player: Viewer) -> Point | None:
    """Beside the party, or anywhere if that shows nothing. Otherwise the GM chooses, as for a second character."""
    party = party_on(state)
    if any(map(player.controls, party)):
        return None
    hides_nothing = not state.scene.fog or not (state.walls or state.plots or state.scene.light == "dark")
    return party[0].at if party else (0, state.scene.height // 2) if hides_nothing else None


async def rows_of(state: Encounter) -> list[EntityData]:
    return await asyncio.to_thread(as_rows, filter(None, state.entities().values()))
