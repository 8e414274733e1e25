"""Creatures that come from outside the encounter: from the library, or with the party."""

from typing import Literal

from pydantic import Field

from app import limits
from app.encounter.adjustments import adjusted
from app.encounter.board import effects_on, floor_under
from app.encounter.commands.base import Change
from app.encounter.creature import Creature
from app.encounter.draft import Draft
from app.encounter.entering import enter, free_space_near, numbered_name, on_the_map, put_down, set_abilities
from app.encounter.party import Member, counterpart
from app.encounter.renewal import renewed
from app.encounter.sheet import Figures, Sheet, Version
from app.encounter.state import Encounter, in_order
from app.errors import Refusal
from app.i18n import _
from app.rules.space import Point, Size, Space
from app.rules.value import Id


def _room_near(draft: Draft, at: Point, size: Size) -> Point:
    on_the_map(draft, Space(at))
    return free_space_near(draft, Space(at, size, floor_under(draft, Space(at))))


class AddFromLibrary(Change):
    """Copies of a creature in the table's library, in the free spaces nearest a square. Namesakes are numbered."""

    type: Literal["add_from_library"]
    entry: Id
    at: Point
    count: int = Field(1, ge=1, le=50)
    version: Version | None = None
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        sheet = draft.setting.library.creature(self.entry).but(hidden=self.hidden)
        sheet = adjusted(sheet, self.version) if self.version and self.version != sheet.version else sheet
        names = {each.name for each in draft.creatures.values()}
        alone = self.count == 1 and not names & {sheet.name, f"{sheet.name} 1"}
        for _copy in range(self.count):
            name = sheet.name if alone else numbered_name(draft, sheet.name, first=1 + (sheet.name in names))
            enter(draft, sheet.but(name=name), _room_near(draft, self.at, sheet.size))


def on_board(state: Encounter, member: Member) -> Creature | None:
    party = ((each.id, each) for each in in_order(state.creatures) if each.in_party or each.id == member.id)
    return state.creatures.get(counterpart(member.id, member.sheet, party) or "")


def _take_on(draft: Draft, creature: Creature, sheet: Sheet) -> None:
    creature = draft.change(creature, **sheet.fields_of(Figures))
    set_abilities(draft, creature, sheet.abilities)
    if not all(map(draft.scene.contains, creature.space.squares())):
        put_down(draft, creature, free_space_near(draft, creature.space), None)


def _carry_in(draft: Draft, creature: Creature, member: Member) -> None:
    """Whoever made an effect may not be here, so its time is counted by the turns of whoever has it."""
    draft.change(creature, dead=member.dead)
    for effect in effects_on(draft, creature):
        draft.drop(effect)
    for effect in member.effects:
        timers = tuple(timer.but(creature=creature.id) for timer in effect.timers)
        source = creature.id if effect.source == member.id else None
        identity = draft.numbered(draft.effects, limits.EFFECTS)
        draft.put(effect.but(**identity, target=creature.id, source=source, timers=timers))


def _bring(draft: Draft, member: Member, near: Point) -> None:
    creature = enter(draft, member.sheet, _room_near(draft, near, member.sheet.size), id=member.id)
    _carry_in(draft, creature, member)


class AddParty(Change):
    """Those of the table's party who are not yet on the board, with their wounds, near a square."""

    type: Literal["add_party"]
    at: Point
    member: Id | None = Field(None, description="Only this one.")

    def apply(self, draft: Draft) -> None:
        wanted = (each for each in draft.setting.party if each.id == self.member or not (self.member or each.dead))
        if not (absent := [each for each in wanted if not on_board(draft, each)]):
            raise Refusal("nobody", _("None of the party is waiting to be placed."))
        for member in absent:
            _bring(draft, member, self.at)


class Arrive(Change):
    """Sent by the server as an encounter is shown: the party's tokens take on the state that it is in now."""

    party: tuple[Member, ...]

    def apply(self, draft: Draft) -> None:
        for member in self.party:
            if creature := on_board(draft, member):
                _take_on(draft, creature, member.sheet.but(hidden=creature.hidden))
                _carry_in(draft, creature, member)
        draft.tell("arrived")


class Renew(Change):
    """Sent by the server when a character is imported. A newcomer is put near a square."""

    member: Member
    near: Point = (0, 0)

    def apply(self, draft: Draft) -> None:
        if creature := draft.creatures.get(self.member.id):
            _take_on(draft, creature, renewed(draft.sheet_of(creature), self.member.sheet))
            draft.tell("updated", creature)
        else:
            _bring(draft, self.member, self.near)
