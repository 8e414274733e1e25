"""Taking the party through stairs."""

from collections.abc import Sequence
from typing import Literal

from app import limits
from app.encounter.board.geometry import floor_under
from app.encounter.commands.arrivals import Arrive, bring, stand_for
from app.encounter.commands.base import Change
from app.encounter.costs import need_no_prompt
from app.encounter.draft import Draft
from app.encounter.heroes.presence import Elsewhere
from app.encounter.model.creature import Creature
from app.encounter.model.landmarks import Stairs
from app.encounter.model.state import in_order
from app.encounter.queries.exploring import explorers, living_heroes
from app.encounter.queries.room import free_space_near
from app.encounter.triggers.tripping import arrive_together
from app.encounter.turns.entering import on_the_map, put_down
from app.errors import Refusal
from app.i18n import _
from app.rules.space.space import Space
from app.rules.value import Id


def _come_out(draft: Draft, heroes: Sequence[Creature], stairs: Stairs, came_from: Id | None) -> None:
    """The first stands where the stairs end, and the others as near as there is room."""
    foot = Space(stairs.to, elevation=floor_under(draft, Space(stairs.to)))
    for number, hero in enumerate(heroes):
        leaving = {each.id for each in heroes[number:]}
        put_down(draft, hero, free_space_near(draft, foot._replace(size=hero.size), leaving=leaving), None)
    arrive_together(draft, [each.id for each in heroes])
    if not (stairs.one_way or any(each.at == stairs.to for each in draft.stairs.values())):
        identity = draft.numbered(draft.stairs, limits.LANDMARKS)
        draft.put(Stairs(**identity, at=stairs.to, to=stairs.at, encounter=came_from))


class TakeStairs(Change):
    """Every living hero on the board goes through, in marching order.

    Another map is then shown in place of this one, and its id is the event's `goes_to`. Undo there brings them back.
    """

    type: Literal["take_stairs"]
    stairs: Id

    def travellers(self, draft: Draft) -> list[Creature]:
        need_no_prompt(draft)
        heroes = living_heroes(draft)
        if not heroes:
            raise Refusal("nobody", _("None of the party is on this map."))
        if any(each.away for each in heroes):
            raise Elsewhere
        if draft.combat.round:
            draft.refuse("already_fighting", _("A fight is going on. End it before the party takes the stairs."))
        in_file = explorers(draft)
        return in_file + [each for each in heroes if each not in in_file]

    def apply(self, draft: Draft) -> None:
        stairs = draft.stairs.need(self.stairs)
        on_the_map(draft, Space(stairs.to))
        draft.tell("took_stairs")
        _come_out(draft, self.travellers(draft), stairs, None)


class ArriveByStairs(Arrive):
    """Sent by the server to the map that they lead to. The heroes see nothing from where their markers stood."""

    stairs: Stairs
    came_from: Id
    members: tuple[Id, ...]

    def take_places(self, draft: Draft) -> None:
        members, told = [draft.context.roster.members[id] for id in self.members], len(draft.events)
        for member in members:
            if not member.token_in(draft):
                stand_for(draft, bring(draft, member, self.stairs.to), member)
        draft.events[told:] = [each for each in draft.events[told:] if each.type != "added"]
        draft.created = None
        draft.tell("took_stairs", gm={"came_from": self.came_from, "goes_to": draft.context.encounter})
        # A hero who was off the board may have a marker here.
        tokens = (*(each.token_in(draft) for each in members), *in_order(draft.creatures))
        heroes = {each.id: each for each in tokens if each and each.is_hero and not each.dead}
        _come_out(draft, list(heroes.values()), self.stairs, self.came_from)
