"""`decide(state, command, context)`: the next state and its events, or a refusal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from app.encounter.actions.activities import advance_activity
from app.encounter.actions.reacting import advance_offering, is_in_private, offered
from app.encounter.actions.steps.taking import advance_steps
from app.encounter.actions.striking import advance_strike
from app.encounter.board.conditions import can_act
from app.encounter.board.detection import known_creatures
from app.encounter.checks.checking import advance_check
from app.encounter.commands.base import Change
from app.encounter.commands.devices import advance_working
from app.encounter.commands.fights import advance_running_on
from app.encounter.commands.mapping import check_carried_lights
from app.encounter.commands.marching import advance_march
from app.encounter.commands.patching_up import advance_resting
from app.encounter.commands.springing import advance_springing, keep_hazards
from app.encounter.cup import Cup
from app.encounter.damage.blows import advance_blow
from app.encounter.damage.dying import advance_expiry
from app.encounter.damage.falling import advance_fall
from app.encounter.draft import CommandContext, Draft
from app.encounter.heroes.presence import keep_those_who_left, refuse_play_on_markers
from app.encounter.heroes.witness import leave_no_trace
from app.encounter.model.event import Event
from app.encounter.model.frames import (
    Acting,
    Checking,
    Expiring,
    Falling,
    Forced,
    Frame,
    Hurting,
    Marching,
    Moving,
    Offering,
    Prompt,
    Resting,
    Running,
    RunningOn,
    Springing,
    Striking,
    Summoning,
    Turning,
    Working,
)
from app.encounter.model.state import Changes, Encounter
from app.encounter.model.tray import EMPTY_TRAY, Tray
from app.encounter.movement.forcing import advance_force
from app.encounter.movement.moving import advance_move
from app.encounter.movement.settle import settle
from app.encounter.triggers.effort import refuse_overload
from app.encounter.turns.joining import let_others_join
from app.encounter.turns.order import advance_turn, keep_turns_going
from app.encounter.turns.summoning import advance_summoning
from app.rules.value import Id


@dataclass(frozen=True)
class Decision:
    state: Encounter
    before: Changes
    events: list[Event]
    created: Id | None
    revealed: bool
    tray: Tray


def decide(state: Encounter, command: Change, context: CommandContext, tray: Tray | None = None) -> Decision:
    """With a `tray`, the dice come from it, as when a card is decided again."""
    draft = Draft(state, context, override=command.override)
    draft.cup = Cup(tray or command.tray_for(state, context.sender), context.dice)
    command.authorise(draft)
    command.apply(draft)
    refuse_overload(draft)
    _run(draft)
    if not draft.pending.frames:
        draft.change(draft.pending, tray=EMPTY_TRAY)
    elif draft.pending.prompt != state.pending.prompt:
        draft.change(draft.pending, tray=draft.cup.tray)
    if not command.sets_markers:
        refuse_play_on_markers(draft)
        check_carried_lights(draft)
    keep_those_who_left(draft)
    if not context.witnessed:
        leave_no_trace(draft)
    before = {key: value for key, value in draft.before.items() if draft.parts[key[0]].get(key[1]) != value}
    revealed = draft.revealed or draft.cup.thrown or _shows_a_stranger(draft)
    return Decision(Encounter(draft.parts, draft.memory), before, draft.events, draft.created, revealed, draft.cup.tray)


def _shows_a_stranger(draft: Draft) -> bool:
    return not draft.context.sender.is_gm and not known_creatures(draft).keys() <= draft.known.creatures.keys()


_ADVANCE: dict[type, Callable[[Draft, Any], None]] = {
    Moving: advance_move, Checking: advance_check, Striking: advance_strike, Acting: advance_activity,
    Hurting: advance_blow, Running: advance_steps, Offering: advance_offering, Turning: advance_turn,
    Springing: advance_springing, Working: advance_working, Resting: advance_resting,
    Expiring: advance_expiry, Summoning: advance_summoning, Falling: advance_fall, Marching: advance_march,
    RunningOn: advance_running_on, Forced: advance_force,
}  # fmt: skip


def _run(draft: Draft) -> None:
    """Take the top frame off the stack and advance it, until none is left or someone must be asked."""
    settled: object = None
    while True:
        draft.stack_up()
        draft.doing = None
        let_others_join(draft)
        keep_hazards(draft)
        draft.stack_up()
        keep_turns_going(draft)
        if settled != draft.versions or draft.glimpses:
            settle(draft)
            settled = draft.versions
        draft.stack_up()
        if not draft.pending.frames or (draft.pending.prompt and not _is_moot(draft, draft.pending.prompt)):
            return
        frame = draft.doing = draft.pop()
        if isinstance(frame, Prompt):
            _let_pass(draft, frame)
        elif frame.creature in draft.creatures or isinstance(frame, Turning | Marching | RunningOn | Resting):
            _advance(draft, frame)


def _advance(draft: Draft, frame: Frame) -> None:
    """What is rolled wholly in secret does not stop a player's undo, or the refusal would tell of it."""
    told, before = len(draft.events), (draft.revealed, draft.cup.thrown)
    _ADVANCE[type(frame)](draft, frame)
    unheard = (draft.revealed, draft.cup.thrown) != before and all(each.public is None for each in draft.events[told:])
    if unheard and _is_secret(draft, frame):
        draft.revealed, draft.cup.thrown = before


def _is_secret(draft: Draft, frame: Frame) -> bool:
    if (isinstance(frame, Running) and frame.private) or is_in_private(draft):
        return True
    creature = draft.creatures.get(frame.creature)
    return bool(creature and creature.hidden)


def _let_pass(draft: Draft, prompt: Prompt) -> None:
    if prompt == draft.start.pending.prompt:
        draft.cup.faces += draft.pending.tray.faces  # they waited for what now goes on
    if prompt.trigger and isinstance(offering := draft.pop(), Offering):
        draft.push(offering.but(passed=(*offering.passed, offering.offered or ""), offered=None))


def _is_moot(draft: Draft, prompt: Prompt) -> bool:
    """Something has changed since it was put, so that its answer could do nothing."""
    creature, about = draft.creatures.get(prompt.creature), draft.creatures.get(prompt.about)
    *_rest, waiting, _prompt = draft.pending.frames
    if creature is None or (about is None and prompt.kind != "block"):
        return True
    if isinstance(waiting, Offering):
        stopped = waiting.moment in ("leaving", "action-begins") and about and not can_act(draft, about)
        return bool(stopped) or offered(draft, waiting) is None
    if prompt.kind == "hazard":
        return not creature.is_armed
    return prompt.kind != "save" and about is not None and not can_act(draft, about) and getattr(waiting, "able", True)
