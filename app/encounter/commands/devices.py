"""Disable a Device, Pick a Lock and Force Open."""

from typing import Any, Literal

from pydantic import Field

from app.encounter.actions.striking import count_attacks
from app.encounter.board.conditions import can_act
from app.encounter.board.geometry import in_reach, line_of_effect
from app.encounter.checks.rolls import as_sent
from app.encounter.commands.base import ByCreature, Change
from app.encounter.commands.hazards import need_hazard
from app.encounter.commands.springing import set_state
from app.encounter.commands.walls import clear_the_way, is_beside, need_door
from app.encounter.costs import begin_action, heed_all
from app.encounter.draft import Draft
from app.encounter.effects.stealth import come_out
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Checking, DeviceTask, Working
from app.encounter.model.intent import RollChanges
from app.encounter.model.scene import DoorFigures, MapWall
from app.encounter.queries.attempts import plain_attempt
from app.encounter.queries.hazards import fittings_of, trigger_squares
from app.encounter.queries.items import occasion_of
from app.encounter.queries.requirements import why_forbidden
from app.encounter.triggers.moments import pauses
from app.encounter.triggers.tripping import ask_to_spring
from app.errors import Refusal
from app.i18n import N_, _, term
from app.rules.checks.degrees import Degree, Modifier, multiple_attack_penalty
from app.rules.checks.statistics import Lore, Skill
from app.rules.space.space import SQUARE_FEET, Space
from app.rules.value import Id

_TASKS = {
    "disable": (N_("Disable a Device"), "manipulate", 2),
    "pick": (N_("Pick a Lock"), "manipulate", 2),
    "force": (N_("Force Open"), "attack", 1),
}
"""Each one's name, trait and actions."""
_SUCCESSES: dict[Degree | None, int] = {"critical_success": 2, "success": 1}


class _Work(RollChanges, ByCreature):
    def begin(self, draft: Draft, creature: Creature, task: DeviceTask, thing: Id, way: int = 0, **check: Any) -> None:
        name, trait, actions = _TASKS[task]
        occasion = occasion_of(name, creature.id, None, trait)
        begin_action(draft, creature, actions)
        heed_all(draft, creature, lambda state: why_forbidden(state, creature, occasion))
        come_out(draft, creature)
        draft.tell("acted", creature, name=name, rank=None, automation="full")
        attempt = plain_attempt(creature, occasion=occasion, rolling=as_sent(draft, self), **check)
        draft.push(Working(creature=creature.id, task=task, thing=thing, way=way, attempt=attempt))


class DisableHazard(_Work):
    """Two actions, from within reach of its trigger. A critical failure asks the GM to spring it."""

    type: Literal["disable_hazard"]
    hazard: Id
    skill: Skill | Lore | None = Field(None, description="By default the first that it lists and the creature can try.")

    def act(self, draft: Draft, creature: Creature) -> None:
        hazard = need_hazard(draft, self.hazard)
        if hazard.mechanism.state == "disabled":
            raise Refusal("not_armed", _("{name} is not armed.").format(name=term(hazard.mask or hazard.name)))
        ways = [(place, each) for place, each in enumerate(hazard.workings.disable) if self.skill in (None, each.skill)]
        if not ways:
            raise Refusal("no_way", _("It cannot be disabled that way. Ask the GM."))
        able = [(place, each) for place, each in ways if creature.has_rank(each.skill, each.rank)]
        if not able:
            draft.refuse("untrained", _("{name} lacks the proficiency for that.").format(name=term(creature.name)))
        spaces = (Space(each, elevation=hazard.elevation) for each in trigger_squares(draft, hazard))
        feet = max(SQUARE_FEET, creature.usual_reach)
        near = (each for each in spaces if in_reach(draft, creature.space, each, feet))
        if not any(line_of_effect(draft, creature.space, each) for each in near):
            draft.refuse("too_far", _("Move next to it first."))
        place, way = (able or ways)[0]
        self.begin(draft, creature, "disable", hazard.id, place, statistic=way.skill, dc=way.dc)


class _OnADoor(_Work):
    door: Id

    def shut_door(self, draft: Draft, creature: Creature, *, barred: bool = False) -> MapWall:
        door = draft.walls[need_door(draft.known, self.door).id]
        if not is_beside(creature, door):
            draft.refuse("too_far", _("Move next to the door first."))
        if door.open or not (door.locked or (barred and door.kind in ("window", "bars"))):
            raise Refusal("not_locked", _("It is not locked."))
        return door


class PickLock(_OnADoor):
    """Two actions. Enough successes unlock the door."""

    type: Literal["pick_lock"]

    def act(self, draft: Draft, creature: Creature) -> None:
        door = self.shut_door(draft, creature)
        if not creature.has_rank("thievery", 1):
            draft.refuse("untrained", _("{name} lacks the proficiency for that.").format(name=term(creature.name)))
        self.begin(draft, creature, "pick", door.id, statistic="thievery", dc=fittings_of(draft, door.id).pick_dc)


class ForceOpen(_OnADoor):
    """One action, with the attack trait."""

    type: Literal["force_open"]
    crowbar: bool = False

    def act(self, draft: Draft, creature: Creature) -> None:
        fittings = fittings_of(draft, self.shut_door(draft, creature, barred=True).id)
        earlier = count_attacks(draft, creature)
        situational = (
            Modifier(N_("Multiple attack"), multiple_attack_penalty(earlier_attacks=earlier, agile=False)),
            Modifier(N_("No crowbar"), 0 if self.crowbar else -2, "item"),
            Modifier(N_("Jammed"), -2 if fittings.jammed else 0, "circumstance"),
        )
        check: dict[str, Any] = {"statistic": "athletics", "dc": fittings.force_dc, "situational": situational}
        self.begin(draft, creature, "force", fittings.id, **check)


class EditDoor(DoorFigures, Change):
    """Changes only the fields that are given."""

    type: Literal["edit_door"]
    door: Id
    locked: bool | None = None

    def apply(self, draft: Draft) -> None:
        door = draft.walls[need_door(draft, self.door).id]
        given = self.model_dump(include=self.model_fields_set & DoorFigures.model_fields.keys())
        draft.put(fittings_of(draft, door.id).but(**given))
        if self.locked is not None:
            draft.change(door, locked=self.locked)
        draft.tell("map", what="walls", secret=True)


def advance_working(draft: Draft, frame: Working) -> None:
    creature = draft.creatures[frame.creature]
    if frame.checked:
        if frame.task == "disable" and frame.thing in draft.creatures:
            _tamper(draft, creature, draft.creatures[frame.thing], frame)
        elif frame.thing in draft.walls:
            (_pick if frame.task == "pick" else _force)(draft, creature, draft.walls[frame.thing], frame.degree)
    elif frame.disrupted:
        draft.tell("disrupted", creature, name=_TASKS[frame.task][0])
    elif frame.after and not can_act(draft, creature):
        return
    elif not pauses(draft, frame, "action-begins", creature, frame.attempt.occasion):
        draft.push(Checking(creature=creature.id, attempt=frame.attempt), frame.but(checked=True))


def _tamper(draft: Draft, creature: Creature, hazard: Creature, frame: Working) -> None:
    if frame.degree == "critical_failure" and hazard.is_armed:
        ask_to_spring(draft, hazard, creature)
    ways = hazard.workings.disable
    if not (gained := _SUCCESSES.get(frame.degree)) or frame.way >= len(ways):
        return
    successes = hazard.mechanism.successes
    count, needed = successes.get(frame.way, 0) + gained, ways[frame.way].successes
    draft.change(hazard, mechanism=hazard.mechanism.but(successes=successes | {frame.way: count}))
    if needed and count >= needed:
        draft.tell("hazard_disabled", set_state(draft, hazard, "disabled"))
        return
    draft.tell("headway", creature, count=count)
    if not needed:
        draft.tell("note", secret=True, note=N_("Its stat block says when it is disabled. Mark that on its sheet."))


def _pick(draft: Draft, creature: Creature, door: MapWall, degree: Degree | None) -> None:
    fittings = fittings_of(draft, door.id)
    count = fittings.picked + _SUCCESSES.get(degree, 0)
    draft.put(fittings.but(picked=0 if count >= fittings.picks else count))
    if count >= fittings.picks:
        draft.change(door, locked=False)
        draft.tell("unlocked", creature)
    elif degree in _SUCCESSES:
        draft.tell("headway", creature, count=count)
    elif degree == "critical_failure":
        draft.tell("toolkit_broken", creature)


def _force(draft: Draft, creature: Creature, door: MapWall, degree: Degree | None) -> None:
    if degree in _SUCCESSES:
        clear_the_way(draft, draft.change(door, locked=False))
        draft.change(door, open=True)
        draft.tell("door_forced", creature, broken=degree == "success")
    elif degree == "critical_failure":
        draft.put(fittings_of(draft, door.id).but(jammed=True))
        draft.tell("door_jammed", creature)
