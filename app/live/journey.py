"""The party as it is now, and its way from one encounter to the next. Its callers hold the troupe's lock."""

from collections.abc import Callable, Sequence

from app.encounter.board.view import GM
from app.encounter.commands.arrivals import Arrive
from app.encounter.model.state import Encounter, in_order
from app.encounter.queries.party import Member, Stay, alike, hero_of, namesake
from app.live.hall import Hall
from app.live.room import Result, Room
from app.live.troupe import Troupe
from app.rules.value import Id


class Journey:
    def __init__(self, hall: Hall, table_id: Id, troupe: Troupe) -> None:
        self._hall, self._table_id, self.troupe = hall, table_id, troupe

    def is_kept(self, encounter_id: Id | None) -> bool:
        return self._hall.directory.is_kept(self._table_id, encounter_id)

    async def enrol(self, room: Room) -> None:
        """Tokens that no command made, as in the example or in an older table. Those with the party come first."""
        troupe = self.troupe
        if room.heroes.keys() <= troupe.roster.by_token.keys():
            return
        if troupe.party_in not in (None, room.id):
            await self.enrol(await self._hall.room(troupe.party_in or ""))
        roster, state = troupe.roster, room.state
        cast = roster.cast(state)
        unknown = (each for each in in_order(state.creatures) if each.is_hero and each.id not in roster.by_token)
        await troupe.save(
            [
                member.but(aliases=(*member.aliases, token.id))
                if (member := cast.get(token.id))
                else troupe.newcomer(state, room.id, token)
                for token in unknown
            ]
        )

    async def everyone(self) -> list[Member]:
        """As they are now, with those who were removed."""
        if self.troupe.party_in:
            await self.enrol(await self._hall.room(self.troupe.party_in))
        members, found = list(self.troupe.roster.members.values()), list[Member]()
        for home in dict.fromkeys(each.stay.encounter for each in members):
            there = [each for each in members if each.stay.encounter == home]
            if home is None:
                found += there
            else:
                room = await self._hall.room(home)
                found += await room.lane.run(_as_they_are, there, room.state)
        return found

    async def party(self) -> list[Member]:
        """Without those who were made in an encounter that was deleted before the party came."""
        members = (each for each in await self.everyone() if not each.removed)
        return [each for each in members if not each.stay.apart or self.is_kept(each.stay.encounter)]

    async def gather(self, room: Room, *, witnessed: bool, arrival: Arrive | None = None) -> Result:
        """The first write holds everyone whole, so a crash after any of them loses nothing."""
        hall, troupe = self._hall, self.troupe
        await self.enrol(room)
        everyone = await self.everyone()
        stored = list(troupe.roster.members.values())
        await troupe.save(*await room.lane.run(_setting_out, everyone, stored, room.state, room.id, hall.new_id))
        if troupe.party_in != room.id:
            await hall.directory.change(hall.table(self._table_id, deleted_too=True), party_in=room.id)
        hall.table_changed(self._table_id)
        return await room.execute(arrival or Arrive(), hall.context(self._table_id, GM, room, witnessed=witnessed))

    async def show(self, encounter_id: Id | None) -> None:
        """Once the party has gathered there."""
        hall = self._hall
        await hall.directory.change(hall.table(self._table_id, deleted_too=True), shown=encounter_id)
        hall.table_changed(self._table_id)
        self.troupe.recast()


def _as_they_are(members: Sequence[Member], home: Encounter) -> list[Member]:
    return [now for each in members if (now := each.now(home))]


def _setting_out(
    everyone: Sequence[Member], stored: Sequence[Member], state: Encounter, here: Id, new_id: Callable[[], Id]
) -> tuple[list[Member], list[Id]]:
    """The members whose stay here begins, and the ids of those that they replace."""
    members, replaced = {each.id: each for each in everyone}, []
    for made in stored:
        token = made.token_in(state)
        if made.id not in members and token and token.away:
            # Its making was undone, or it changed sides, so only a copy is left to go by.
            copy = made.like(hero_of(state, token))
            members[made.id] = copy.but(removed=not made.stay.first)
        elif made.stay.apart and made.stay.encounter == here and token and alike(made, hero_of(state, token)):
            # A token that was given a hero's name, and never played, was meant as that hero's place.
            others = (
                each for each in members.values() if not (each.stay.apart or each.removed or each.token_in(state))
            )
            if hero := namesake(token, others):
                members[hero.id] = hero.but(aliases=(*hero.aliases, *made.ids))
                members.pop(made.id, None)
                replaced.append(made.id)
    begun, as_stored = [], {each.id: each for each in stored}
    for member in members.values():
        stay, token = member.stay, member.token_in(state)
        if stay.encounter == here and member.aliases == as_stored[member.id].aliases and not (token and token.away):
            begun += [as_stored[member.id].but(stay=stay.but(apart=False))] if stay.apart else []
        elif token or not stay.apart:
            # One who has not changed takes up its token as it is, and what was done to that can still be undone.
            unchanged = token and not member.removed and alike(member, hero_of(state, token))
            arrival = token.arrival if token and unchanged else new_id()
            begun.append(member.but(stay=Stay(encounter=here, arrival=arrival)))
    return begun, replaced
