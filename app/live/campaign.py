"""A table from evening to evening: its encounters, and the party that goes from one to the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from typing import TypeVar

from app import limits
from app.encounter.board.sight import party as party_on
from app.encounter.board.view import GM, Viewer
from app.encounter.commands.arrivals import AddParty, BringParty, Renew
from app.encounter.commands.base import Change, Command, gm_only
from app.encounter.commands.chronicle import ShowHandout
from app.encounter.commands.creatures import RemoveCreature
from app.encounter.commands.giving import FindRules
from app.encounter.commands.history import GoBack, Redo, Undo, checkpoint_of
from app.encounter.commands.landmarks import SetNote, SetStairs
from app.encounter.commands.stairs import TakeStairs
from app.encounter.heroes.linking import with_its_rules
from app.encounter.heroes.presence import Elsewhere
from app.encounter.heroes.renewal import renewed
from app.encounter.model.chronicle import Given
from app.encounter.model.combat import Combat
from app.encounter.model.frames import Pending
from app.encounter.model.sheet import Sheet
from app.encounter.model.state import Changes, Encounter
from app.encounter.queries.party import Member, Stay
from app.errors import TooLarge
from app.i18n import _
from app.library import example
from app.library.pathbuilder.build import UNNAMED
from app.library.pictures import HANDOUT
from app.live.hall import Hall
from app.live.journey import Journey
from app.live.lane import aside
from app.live.renewals import chosen, new_name
from app.live.room import Result, Room
from app.live.stairs import Stairway
from app.rules.value import Id
from app.storage.journal import EntityData, Journal, as_rows
from app.storage.shelf import Shelf
from app.storage.tables import EncounterRow

T = TypeVar("T")
_BATCH = 300


class Campaign:
    def __init__(self, hall: Hall, table_id: Id) -> None:
        self._hall, self._table_id = hall, table_id
        self.shelf = Shelf(hall.database, table_id)

    async def _alone(self, work: Callable[[Journey], Awaitable[T]]) -> T:
        """One at a time for each table. Shielded: a sender who hangs up must not leave the disk ahead of memory."""

        async def locked() -> T:
            troupe = await self._hall.troupe(self._table_id)
            async with troupe.lock:
                return await work(Journey(self._hall, self._table_id, troupe))

        return await asyncio.shield(locked())

    def _shows(self, room: Room) -> bool:
        return self._hall.shown(self._table_id) == room.id

    async def execute(self, encounter_id: Id, sender: Viewer, command: Command) -> Result:
        room = await self._hall.room(encounter_id)

        async def execute(journey: Journey) -> Result:
            handouts = room.state.handouts
            result = await self._execute(journey, room, sender, command)
            if room.state.handouts is not handouts:
                self._hall.table_changed(self._table_id)
            return result

        return await self._alone(execute)

    async def _execute(self, journey: Journey, room: Room, sender: Viewer, command: Command) -> Result:
        if command.request_id and (answer := room.answered(sender, command.request_id)):
            return answer
        if isinstance(command, BringParty):
            if not sender.is_gm:
                raise gm_only()
            return await room.keep_answer(sender, command, await journey.gather(room, witnessed=self._shows(room)))
        await self._catch_up(journey, room, arrive=isinstance(command, Change))
        if isinstance(command, Redo) and sender.is_gm and (again := await self._stairway(journey, room).redo(command)):
            return await room.keep_answer(sender, command, again)
        if isinstance(command, AddParty) and sender.is_gm and not journey.is_kept(journey.troupe.party_in):
            await journey.gather(room, witnessed=self._shows(room))
        if sender.is_gm:
            await self._check_references(journey, room, command)
        standing = room.standing
        try:
            result = await self._send(journey, room, sender, command)
        except Elsewhere:
            if journey.is_kept(journey.troupe.party_in) and journey.troupe.party_in != room.id:
                raise
            await journey.gather(room, witnessed=self._shows(room))  # there is no other place to take it from
            result = await self._send(journey, room, sender, command)
        if isinstance(command, AddParty):
            await self._catch_up(journey, room)
        await journey.troupe.readmit(room.state, room.id)
        if isinstance(command, Undo | GoBack) and sender.is_gm and room.standing < standing:
            retraced = await self._stairway(journey, room).retrace()
            return await room.keep_answer(sender, command, retraced) if retraced else result
        return result

    async def _check_references(self, journey: Journey, room: Room, command: Command) -> None:
        """To what lies outside the encounter."""
        if isinstance(command, SetStairs) and command.encounter and command.to:
            await self._stairway(journey, room).landing(command.encounter, command.to)
        elif isinstance(command, SetNote | ShowHandout) and command.picture:
            await aside(self._hall.folder.pictures.read, command.picture, HANDOUT)

    def _stairway(self, journey: Journey, room: Room) -> Stairway:
        return Stairway(self._hall, self._table_id, journey, room)

    async def _send(self, journey: Journey, room: Room, sender: Viewer, command: Command) -> Result:
        if isinstance(command, TakeStairs) and (stairs := room.state.stairs.get(command.stairs)) and stairs.encounter:
            return await self._stairway(journey, room).take(command, stairs, sender)
        party = await journey.party() if isinstance(command, Change) and command.needs_party and sender.is_gm else ()
        return await room.execute(
            command, self._hall.context(self._table_id, sender, room, party, witnessed=self._shows(room))
        )

    async def _catch_up(self, journey: Journey, room: Room, *, arrive: bool = True) -> None:
        """Where the party is, a marker is left only by an undo or a crash, and the hero arrives again."""
        await journey.enrol(room)
        if arrive and journey.troupe.party_in == room.id and any(room.heroes.values()):
            await journey.gather(room, witnessed=self._shows(room))

    async def add_encounter(self, name: str, rows: Sequence[EntityData]) -> EncounterRow:
        """Written in small batches, so that other tables' commands commit in between.

        A table's first is shown, unless it is a picture with no walls, which would hide nothing.
        """
        return await self._fill(await self._hall.directory.add_encounter(self._table_id, name), rows)

    async def _fill(self, encounter: EncounterRow, rows: Sequence[EntityData]) -> EncounterRow:
        hall = self._hall
        rows = list({row[:2]: row for row in (*as_rows([Combat(), Pending()]), *rows)}.values())
        for start in range(0, len(rows), _BATCH):
            await Journal(hall.database, encounter.id).add_entities(rows[start : start + _BATCH])
        await hall.directory.change(encounter, ready=True)
        if sum(not each.deleted for each in hall.directory.encounters(self._table_id)) == 1:
            state = (await hall.room(encounter.id)).state
            if state.walls or not state.scene.picture:
                await self.show(encounter.id)
        hall.table_changed(self._table_id)
        return encounter

    async def add_copy(self, name: str, encounter_id: Id) -> EncounterRow:
        """The heroes stay where they are, and the copy has their markers. XP and handouts are not doubled."""
        room = await self._hall.room(encounter_id)
        await self._alone(lambda journey: journey.enrol(room))
        given: Changes = {key: None for key, each in room.state.entities().items() if isinstance(each, Given)}
        return await self.add_encounter(name, await _rows_of(room.state.changed(given)))

    async def add_example(self) -> EncounterRow:
        """Both of its levels. The upper one is returned, and shown."""
        add, context = self._hall.directory.add_encounter, self._hall.context(self._table_id, GM, witnessed=True)
        cellar, shrine = await add(self._table_id, _(example.CELLAR)), await add(self._table_id, _(example.SHRINE))
        await self._fill(cellar, await _rows_of(await aside(example.cellar, context, shrine.id)))
        await self._fill(shrine, await _rows_of(await aside(example.shrine, context)))
        return cellar

    async def checkpoint(self, encounter_id: Id) -> list[EntityData]:
        room = await self._hall.room(encounter_id)
        return await _rows_of(await room.lane.run(checkpoint_of, room.state, room.troupe.roster, room.id))

    async def party(self) -> list[Member]:
        """As it is now."""
        return await self._alone(Journey.party)

    async def everyone(self) -> list[Member]:
        """With those who were removed."""
        return await self._alone(Journey.everyone)

    async def show(self, encounter_id: Id | None) -> None:
        """The party comes too."""
        hall = self._hall

        async def show(journey: Journey) -> None:
            if encounter_id:
                await journey.gather(await hall.room(encounter_id), witnessed=True)
            await journey.show(encounter_id)

        await self._alone(show)

    async def set_removed(self, id: Id, removed: bool) -> None:
        """Take a hero out of the party, with its token, or bring it back as it left."""

        async def change(journey: Journey) -> None:
            troupe = journey.troupe
            if id not in troupe.roster.members:
                await self.shelf.set_deleted(id, removed)
                return await troupe.read()
            member = troupe.roster.members[id]
            if removed and member.stay.encounter:
                room = await self._hall.room(member.stay.encounter)
                if (token := member.token_in(room.state)) and token.in_party:
                    await self._execute(journey, room, GM, RemoveCreature(type="remove_creature", creature=token.id))
            return await troupe.save([troupe.roster.members[id].but(removed=removed)])

        await self._alone(change)

    async def find_rules(self) -> None:
        """For what the party has only by name. Where an encounter holds a hero, that is an entry in its log."""

        async def find(journey: Journey) -> None:
            held: dict[Room, list[Id]] = {}
            for member in await journey.everyone():
                sheet = await aside(with_its_rules, member.sheet, self.shelf)
                if sheet.abilities == member.sheet.abilities:
                    continue
                room = await self._hall.room(member.stay.encounter) if member.stay.encounter else None
                if room and (holder := member.held_in(room.state)):
                    held.setdefault(room, []).append(holder.id)
                else:
                    await journey.troupe.save([member.but(sheet=sheet)])
            for room, heroes in held.items():
                await self._send(journey, room, GM, FindRules(heroes=tuple(heroes)))

        if (await self._hall.troupe(self._table_id)).roster.members:
            await self._alone(find)

    async def welcome(self, sheet: Sheet, sender: Viewer, character: Id | None = None) -> Member:
        """An imported character renews the chosen one or the one of its name, or else joins the party."""
        return await self._alone(lambda journey: self._welcome(journey, sheet.but(seat=sender.seat), sender, character))

    async def _welcome(self, journey: Journey, file: Sheet, sender: Viewer, character: Id | None) -> Member:
        hall, troupe = self._hall, journey.troupe
        party = [each for each in await journey.party() if sender.is_gm or _is_known_to(each, sender)]
        alike = [each for each in party if _master_of(each.sheet) == _master_of(file)]
        known = chosen(character, party, sender) if character else self._namesake(file, sender, alike)
        if known is None:
            sheet = await aside(with_its_rules, _newcomer(file, party), self.shelf)
            member = Member(id=hall.new_id(), sheet=sheet, stay=Stay(encounter=troupe.party_in))
        else:
            file = file.but(name=new_name(known, file, party))
            member = known.but(sheet=await aside(renewed, known.sheet, file, self.shelf))
        room = await hall.room(member.stay.encounter) if member.stay.encounter else None
        token = member.token_in(room.state) if room else None
        if room and token and not token.away:
            await self._send(journey, room, GM, Renew.model_construct(creature=token.id, file=file))
            return member
        await troupe.save([member.but(stay=member.stay.but(arrival=hall.new_id(), first=False))])
        # A player's first character joins the party on the board, and a new companion its master.
        others = party_on(room.state) if room else []
        master = next((each for each in others if each.id == _master_of(file)), None)
        first = sender.seat and others and not any(map(sender.controls, others))
        if room and not token and (first or (master and not known)):
            await self._send(
                journey, room, GM, AddParty(type="add_party", at=(master or others[0]).at, member=member.id)
            )
        return member

    def _namesake(self, sheet: Sheet, sender: Viewer, party: list[Member]) -> Member | None:
        """A player renews only their own character, or one that nobody plays. Many are exported with no name."""
        others = {*self._hall.directory.taken_seats(self._table_id)} - {sender.seat}
        name, unnamed = sheet.name.casefold(), sheet.name == UNNAMED
        for each in sorted(
            party, key=lambda each: (each.sheet.seat != sender.seat, each.sheet.name.casefold() != name)
        ):
            own = sender.seat is not None and each.sheet.seat == sender.seat
            theirs = each.sheet.name.casefold()
            if own and name == theirs.rstrip("0123456789").strip():
                return each
            if (
                name in (theirs, (each.sheet.imported or each.sheet).name.casefold())
                and not unnamed
                and (sender.is_gm or not (each.sheet.seat in others or each.sheet.hidden))
            ):
                return each
        return None


def _is_known_to(member: Member, player: Viewer) -> bool:
    return member.sheet.seat == player.seat or not member.stay.apart


def _master_of(sheet: Sheet) -> Id | None:
    return sheet.bond.master if sheet.bond else None


def _newcomer(file: Sheet, party: Sequence[Member]) -> Sheet:
    if len(party) >= limits.PARTY:
        raise TooLarge("too_many", _("A party has at most {limit} members.").format(limit=limits.PARTY))
    taken = {each.sheet.name.casefold() for each in party if not each.sheet.hidden}
    names = (f"{file.name[:74]} {number}" if number > 1 else file.name for number in count(1))
    return file.but(name=next(name for name in names if name.casefold() not in taken))


async def _rows_of(state: Encounter) -> list[EntityData]:
    return await aside(as_rows, filter(None, state.entities().values()))
