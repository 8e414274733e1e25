"""Creatures that come from outside the encounter: from the library, or with the party."""

from typing import Literal

from pydantic import Field

from app.encounter.board.conditions import effects_on
from app.encounter.board.geometry import floor_under
from app.encounter.commands.base import Change, Command
from app.encounter.commands.creatures import RemoveCreature
from app.encounter.draft import Draft
from app.encounter.heroes.editing import tell_edit
from app.encounter.heroes.renewal import renewed
from app.encounter.heroes.witness import forget_preparation
from app.encounter.model.creature import Creature
from app.encounter.model.offstage import Hero
from app.encounter.model.sheet import Sheet, Version
from app.encounter.model.versions import adjusted
from app.encounter.movement.settle import settle
from app.encounter.queries.party import Member, travels
from app.encounter.queries.room import free_space_near
from app.encounter.turns.clock import catch_up
from app.encounter.turns.entering import enter, numbered_name, on_the_map, put_down, write_sheet, written_out
from app.errors import Refusal
from app.i18n import _
from app.rules.space.space import Point, Size, Space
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
    hidden: bool = Field(False, description="A hazard is always placed unnoticed.")

    def apply(self, draft: Draft) -> None:
        sheet = draft.context.library.creature(self.entry)
        sheet = sheet.but(hidden=self.hidden or sheet.hidden)
        if self.version and self.version != sheet.version:
            sheet = adjusted(sheet.but(abilities=written_out(sheet.abilities, draft.context.library)), self.version)
        names = {each.name for each in draft.creatures.values()}
        alone = self.count == 1 and not names & {sheet.name, f"{sheet.name} 1"}
        for _copy in range(self.count):
            name = sheet.name if alone else numbered_name(draft, sheet.name, first=1 + (sheet.name in names))
            exactly = "hazard" in sheet.traits and self.count == 1
            enter(draft, sheet.but(name=name), self.at if exactly else _room_near(draft, self.at, sheet.size))


def _take_on(draft: Draft, creature: Creature, sheet: Sheet) -> Creature:
    creature = write_sheet(draft, creature, sheet.filled_in().but(hidden=creature.hidden))
    if not draft.scene.holds(creature.space):
        return put_down(draft, creature, free_space_near(draft, creature.space), None)
    return creature


def _carry_in(draft: Draft, creature: Creature, hero: Hero) -> None:
    """A paused fight keeps its holds. An effect whose maker is not here is timed by the turns of whoever has it."""
    draft.change(creature, dead=hero.dead)
    had = {each.id: each for each in effects_on(draft, creature)}
    for effect in had.values():
        if travels(effect) or not draft.combat.round:
            draft.drop(effect)
    serial = max((each.serial for each in (*draft.effects.values(), *had.values())), default=0)
    for effect in hero.effects:
        if earlier := had.get(effect.id):
            timers = (old.but(left=new.left) for old, new in zip(earlier.timers, effect.timers, strict=True))
            draft.put(effect.but(**earlier.model_dump(include={"serial", "source", "target"}), timers=tuple(timers)))
        else:
            source = creature.id if effect.source == hero.id else None
            timers = (timer.but(creature=creature.id) for timer in effect.timers)
            draft.put(
                effect.but(serial=(serial := serial + 1), target=creature.id, source=source, timers=tuple(timers))
            )


def become(draft: Draft, token: Creature, hero: Hero) -> None:
    _carry_in(draft, _take_on(draft, token, hero.sheet), hero)


def stand_for(draft: Draft, token: Creature, member: Member) -> None:
    """It is the hero if the hero is in this encounter, and otherwise a marker."""
    here = member.stay.encounter == draft.context.encounter
    draft.change(token, away=not here, arrival=member.stay.arrival if here else draft.context.new_id())
    for hero in filter(None, map(draft.offstage.get, member.ids)):
        draft.drop(hero)


def bring(draft: Draft, hero: Hero, near: Point) -> Creature:
    token = enter(draft, hero.sheet, _room_near(draft, near, hero.sheet.size), id=hero.id)
    _carry_in(draft, token, hero)
    return token


class AddParty(Change):
    """Those of the party who are not yet on the board, near a square. If it is elsewhere, this marks its place."""

    needs_party = True
    type: Literal["add_party"]
    at: Point
    member: Id | None = Field(None, description="Only this one.")

    def apply(self, draft: Draft) -> None:
        if not (absent := [each for each in draft.context.party if self._wants(draft, each)]):
            raise Refusal("nobody", _("None of the party is waiting to be placed."))
        for member in absent:
            stand_for(draft, bring(draft, member, self.at), member)

    def _wants(self, draft: Draft, member: Member) -> bool:
        if member.token_in(draft):
            return False
        apart = member.stay.apart and member.stay.encounter != draft.context.encounter
        return member.id == self.member if self.member else not (member.dead or apart)


class BringParty(Command):
    """The party comes here as it is now, which answers a 409 of `party_elsewhere`. What is shown does not change."""

    type: Literal["bring_party"]


class Arrive(Change):
    """Sent by the server: the markers become the heroes, who look around. If nothing changes, there is no entry."""

    sets_markers = True

    def apply(self, draft: Draft) -> None:
        catch_up(draft)
        for id, member in draft.context.roster.cast(draft).items():
            if (token := draft.creatures[id]).away and member.removed:
                RemoveCreature(type="remove_creature", creature=id).act(draft, token)
            elif token.away:
                become(draft, token, member)
                stand_for(draft, token, member)
        self.take_places(draft)
        if draft.context.witnessed:
            forget_preparation(draft)
        settle(draft)
        if draft.before and not draft.events:
            draft.tell("map", what="fog", secret=True)

    def take_places(self, draft: Draft) -> None:
        """They are where their markers stood."""
        if draft.before:
            draft.tell("arrived", secret=True)


class Renew(Change):
    """Sent by the server when a character who is on the board is imported again."""

    creature: Id
    file: Sheet

    def apply(self, draft: Draft) -> None:
        creature = draft.creatures[self.creature]
        sheet = renewed(draft.sheet_of(creature), self.file, draft.context.library)
        tell_edit(draft, _take_on(draft, creature, sheet), "updated")
