"""Stairs between two maps. Its callers hold the troupe's lock."""

from typing import NamedTuple

from app.encounter.board.view import GM, Viewer
from app.encounter.commands.history import Redo
from app.encounter.commands.stairs import ArriveByStairs, TakeStairs
from app.encounter.draft import Draft
from app.encounter.heroes.presence import Elsewhere
from app.encounter.model.landmarks import Stairs
from app.errors import NotFound, Refusal
from app.i18n import _
from app.live.hall import Hall
from app.live.journey import Journey
from app.live.lane import aside
from app.live.room import Result, Room
from app.rules.space.space import Square
from app.rules.value import Id
from app.storage.journal import Journal


class Trip(NamedTuple):
    """By stairs to another map, and undone."""

    at: float
    came_from: Id
    goes_to: Id


def _undone_trip(hall: Hall, encounter_id: Id) -> Trip | None:
    """If that is the entry which a redo there would bring back."""
    standing, total = (journal := Journal(hall.database, encounter_id)).extent()
    if standing == total:
        return None
    entry = journal.entry(standing + 1)
    came_from = next((each.facts.get("came_from") for each in entry.events if each.type == "took_stairs"), None)
    return Trip(entry.at, came_from, encounter_id) if came_from else None


def _ends(hall: Hall, table_id: Id, room: Room) -> set[Id]:
    kept = {each.id for each in hall.directory.encounters(table_id) if not each.deleted}
    return kept & {each.encounter for each in room.state.stairs.values()}


def trip_to_redo(hall: Hall, table_id: Id, room: Room) -> Trip | None:
    """The party's way from this map, unless something has been done here since."""
    ends = _ends(hall, table_id, room) if room.troupe.party_in == room.id else ()
    newest = max((each.at for each in room.log(GM)), default=0)
    trips = filter(None, (_undone_trip(hall, id) for id in ends))
    return min((each for each in trips if each.came_from == room.id and each.at >= newest), default=None)


class Stairway:
    def __init__(self, hall: Hall, table_id: Id, journey: Journey, room: Room) -> None:
        self._hall, self._table_id, self._journey, self._room = hall, table_id, journey, room
        self._shown = hall.shown(table_id) == room.id

    async def landing(self, encounter_id: Id, to: Square) -> Room:
        if not self._journey.is_kept(encounter_id):
            raise NotFound("no_such_encounter", _("The stairs lead to a map that this table does not have."))
        room = await self._hall.room(encounter_id)
        if not room.state.scene.contains(to):
            raise Refusal("off_the_map", _("The stairs lead to a square that is not on that map."))
        return room

    async def take(self, command: TakeStairs, stairs: Stairs, sender: Viewer) -> Result:
        """Nothing is written on the map that is left, so it stays as it was."""
        hall, here = self._hall, self._room
        draft = Draft(here.state, hall.context(self._table_id, sender, here), override=command.override)
        command.authorise(draft)
        there = await self.landing(stairs.encounter or here.id, stairs.to)
        if command.request_id and (answer := there.answered(GM, command.request_id)):
            return answer
        if here.troupe.party_in != here.id:
            raise Elsewhere
        members = tuple(here.troupe.roster.by_token[each.id].id for each in command.travellers(draft))
        arrival = ArriveByStairs(stairs=stairs, came_from=here.id, members=members, request_id=command.request_id)
        result = await self._journey.gather(there, witnessed=self._is_seen(there), arrival=arrival)
        await self._follow(there)
        return result

    async def retrace(self) -> Result | None:
        """If the log has gone back to just before the party came by stairs, the party goes back too."""
        trip = await aside(_undone_trip, self._hall, self._room.id)
        came_from = trip.came_from if trip else None
        if not (came_from and self._journey.is_kept(came_from) and self._room.troupe.party_in == self._room.id):
            return None
        back = await self._hall.room(came_from)
        await self._journey.gather(back, witnessed=self._is_seen(back))
        await self._follow(back)
        return Result(events=[("undone", {"goes_to": came_from})])

    async def redo(self, command: Redo) -> Result | None:
        """If a trip is what was undone last, the party goes again, and the rest of that map's log can be redone."""
        hall, here = self._hall, self._room
        for id in _ends(hall, self._table_id, here) if command.request_id else ():
            if (await hall.room(id)).answered(GM, command.request_id or ""):
                return Result(events=[("redone", {"goes_to": id})])
        arrival = await aside(_undone_trip, hall, here.id)
        if arrival and arrival.came_from == here.troupe.party_in:
            trip, self._shown = arrival, hall.shown(self._table_id) == arrival.came_from
        elif (arrival or here.standing == here.total) and (onward := trip_to_redo(hall, self._table_id, here)):
            trip = onward
        else:
            return None
        there = await hall.room(trip.goes_to)
        await there.execute(command, hall.context(self._table_id, GM, there, witnessed=self._is_seen(there)))
        await self._journey.gather(there, witnessed=self._is_seen(there))
        await self._follow(there)
        return Result(events=[("redone", {"goes_to": there.id})])

    def _is_seen(self, room: Room) -> bool:
        return self._shown or self._hall.shown(self._table_id) == room.id

    async def _follow(self, room: Room) -> None:
        if self._shown:
            await self._journey.show(room.id)
