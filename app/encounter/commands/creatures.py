"""Adding, changing and removing creatures."""

import re
from typing import Any, Literal

from pydantic import Field

from app import limits
from app.encounter import dying, turns
from app.encounter.board import effects_on, floor_under, line_of_effect
from app.encounter.commands.base import ByCreature, Change, OnCreature, on_the_map
from app.encounter.creature import Creature
from app.encounter.draft import Draft
from app.encounter.lasting import end
from app.encounter.reactions import need_reaction
from app.encounter.routes import occupant
from app.encounter.sheet import EVERYONE, Bonus, Feet, ReactionMode, Sheet
from app.errors import NotFound, Refusal
from app.i18n import _
from app.rules.senses import Detection
from app.rules.space import Elevation, Point, Space
from app.rules.value import Id, Name


def _check_seat(draft: Draft, seat: Id | None) -> None:
    if seat is not None and seat not in draft.setting.seats:
        raise NotFound("no_such_seat", _("That seat is not at this table."))


def _put(draft: Draft, creature: Creature, at: Point, elevation: int | None) -> Creature:
    space = creature.space._replace(at=at)
    at, floor = on_the_map(draft, space), floor_under(draft, space)
    elevation = floor if elevation is None else elevation
    aloft = "flying" if elevation > floor and creature.speeds.fly else None
    return draft.put(creature.but(at=at, elevation=elevation, aloft=aloft, given_away=False))


def _add(draft: Draft, sheet: dict[str, Any], at: Point, elevation: int | None, initiative: int | None) -> None:
    creature = Creature(**sheet, **draft.numbered(draft.creatures, limits.CREATURES), at=at, initiative=initiative)
    creature = _put(draft, creature, at, elevation)
    draft.created = creature.id
    draft.tell("added", creature)
    if draft.combat.round:
        turns.join(draft, creature if initiative is not None else turns.roll_initiative(draft, creature))


class AddCreature(Sheet, Change):
    """During a fight it joins the order, rolling initiative if none is given."""

    type: Literal["add_creature"]
    at: Point
    elevation: Elevation | None = None
    initiative: Bonus | None = None

    def apply(self, draft: Draft) -> None:
        _check_seat(draft, self.seat)
        sheet = self.fields_of(Sheet)
        if self.seat and "side" not in self.model_fields_set:
            sheet["side"] = "party"
        sheet["hp"] = self.max_hp if self.hp is None else self.hp
        sheet["max_hp"] = self.hp if self.max_hp is None else self.max_hp
        _add(draft, sheet, self.at, self.elevation, self.initiative)


class EditCreature(Sheet, OnCreature):
    """Changes only the fields that are given. Null clears one that may be blank."""

    type: Literal["edit_creature"]
    name: Name = ""

    def act(self, draft: Draft, creature: Creature) -> None:
        changes = {name: getattr(self, name) for name in self.model_fields_set & Sheet.model_fields.keys()}
        if changes.get("seat") != creature.seat:
            _check_seat(draft, changes.get("seat"))
        edited = Creature.model_validate(dict(creature) | changes)
        if edited.hp is None and creature.hp is None:
            edited = edited.but(hp=edited.max_hp)
        edited = edited.but(max_hp=edited.hp if edited.max_hp is None else edited.max_hp)
        if edited.hp is not None and edited.max_hp is not None and edited.hp > edited.max_hp:
            edited = edited.but(hp=edited.max_hp) if "max_hp" in changes else edited.but(max_hp=edited.hp)
        on_the_map(draft, edited.space)
        draft.put(edited)
        revealed = creature.hidden and not edited.hidden
        draft.tell("revealed" if revealed else "edited", edited, secret=not (revealed or edited.in_party))
        if edited.hp == 0 and creature.hp != 0:
            dying.drop(draft, edited)
        elif creature.hp == 0 and edited.hp != 0:
            dying.revive(draft, edited)


class CopyCreature(OnCreature):
    """A fresh, numbered copy, by default in the nearest free space."""

    type: Literal["copy_creature"]
    at: Point | None = None

    def act(self, draft: Draft, creature: Creature) -> None:
        stem = re.sub(r" \d+$", "", creature.name)[:74]
        taken = {each.name for each in draft.creatures.values()}
        name = next(name for number in range(2, limits.CREATURES + 3) if (name := f"{stem} {number}") not in taken)
        sheet = creature.fields_of(Sheet) | {"name": name, "seat": None, "hp": creature.max_hp}
        _add(draft, sheet, self.at or _free_space_near(draft, creature), None, None)


def _free_space_near(draft: Draft, creature: Creature) -> Point:
    (x, y), stranger = creature.at, creature.but(id="copy")
    offsets = sorted(((i, j) for i in range(-8, 9) for j in range(-8, 9)), key=lambda o: (o[0] ** 2 + o[1] ** 2, -o[0]))
    spaces = (Space((x + i, y + j), creature.size, creature.elevation) for i, j in offsets[1:])
    free = (
        each
        for each in spaces
        if all(map(draft.scene.contains, each.squares())) and not occupant(draft, stranger, each)
    )
    return next((each.at for each in free if line_of_effect(draft, creature.space, each)), creature.at)


class RemoveCreature(OnCreature):
    """What it made runs on, timed by its slot in the order."""

    type: Literal["remove_creature"]

    def act(self, draft: Draft, creature: Creature) -> None:
        for area in list(draft.areas.values()):
            if area.centred_on == creature.id:
                end(draft, area, "gone")
        draft.tell("removed", creature)
        for entity in (*effects_on(draft, creature), draft.undertakings.get(creature.id), creature):
            if entity:
                draft.drop(entity)


class PlaceCreature(OnCreature):
    """Put it anywhere, with no path and no cost."""

    type: Literal["place_creature"]
    at: Point
    elevation: Elevation | None = None

    def act(self, draft: Draft, creature: Creature) -> None:
        flying = creature.aloft == "flying" and self.elevation is None
        draft.tell("placed", _put(draft, creature, self.at, creature.elevation if flying else self.elevation))


class TakeCreature(ByCreature):
    """A player takes one of the party that nobody plays."""

    access = "anyone"
    type: Literal["take_creature"]

    def act(self, draft: Draft, creature: Creature) -> None:
        if creature.side != "party" or creature.seat in draft.setting.seats:
            raise Refusal("taken", _("That character is not free. Ask the GM to give it to you."))
        draft.tell("taken", draft.change(creature, seat=draft.setting.sender.seat))


class SetActions(ByCreature):
    """Correct the count of actions, or the reaction."""

    type: Literal["set_actions"]
    actions_left: int | None = Field(None, ge=0, le=4)
    reaction_ready: bool | None = None

    def act(self, draft: Draft, creature: Creature) -> None:
        creature = draft.change(
            creature, **self.model_dump(include={"actions_left", "reaction_ready"}, exclude_none=True)
        )
        draft.tell("corrected", creature, actions=creature.actions_left, reaction=creature.reaction_ready)


class SetReaction(ByCreature):
    type: Literal["set_reaction"]
    reaction: Name
    mode: ReactionMode | None = None
    while_unnoticed: bool | None = None

    def act(self, draft: Draft, creature: Creature) -> None:
        chosen = need_reaction(creature, self.reaction)
        changed = chosen.but(**self.model_dump(include={"mode", "while_unnoticed"}, exclude_none=True))
        draft.change(creature, reactions=tuple(changed if each is chosen else each for each in creature.reactions))
        draft.tell("edited", creature, secret=not creature.in_party)


class CarryLight(ByCreature):
    """Light a torch, or with 0 feet put it out."""

    type: Literal["carry_light"]
    feet: Feet = 20

    def act(self, draft: Draft, creature: Creature) -> None:
        draft.tell("carried_light", draft.change(creature, light=self.feet), lit=self.feet > 0)


class SetDetection(OnCreature):
    """Rule how one observer, or everyone, detects it. With no `state`, light and senses decide again."""

    type: Literal["set_detection"]
    observer: Id | None = None
    state: Detection | None = None

    def act(self, draft: Draft, creature: Creature) -> None:
        observer = draft.creature(self.observer).id if self.observer else EVERYONE
        rulings = {id: state for id, state in creature.detection.items() if id != observer}
        draft.change(creature, detection=rulings | ({observer: self.state} if self.state else {}))
        draft.tell("edited", creature, secret=True)
