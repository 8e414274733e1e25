"""`decide(state, command, setting)`: the next state and its events, or a refusal."""

from dataclasses import dataclass

from app.encounter.actions.activities import advance_activity
from app.encounter.actions.striking import advance_strike
from app.encounter.board.conditions import can_act
from app.encounter.board.detection import known_creatures
from app.encounter.commands.base import Change
from app.encounter.damage.blows import advance_hurt
from app.encounter.draft import CommandContext, Draft
from app.encounter.heroes.presence import keep_those_who_left, refuse_play_on_markers
from app.encounter.heroes.witness import leave_no_trace
from app.encounter.model.event import Event
from app.encounter.model.frames import Acting, Doing, Hurting, Moving, Prompt, Striking
from app.encounter.model.state import Changes, Encounter
from app.encounter.movement.moving import advance_move
from app.encounter.movement.settle import settle
from app.encounter.triggers.reactions import reactors
from app.encounter.turns.order import keep_turns_going
from app.rules.value import Id


@dataclass(frozen=True)
class Decision:
    state: Encounter
    before: Changes
    events: list[Event]
    created: Id | None
    revealed: bool


def decide(state: Encounter, command: Change, context: CommandContext) -> Decision:
    draft = Draft(state, context, override=command.override)
    command.authorise(draft)
    command.apply(draft)
    _run(draft)
    if not command.sets_markers:
        refuse_play_on_markers(draft)
    keep_those_who_left(draft)
    if not context.witnessed:
        leave_no_trace(draft)
    before = {key: value for key, value in draft.before.items() if draft.parts[key[0]].get(key[1]) != value}
    revealed = draft.revealed or _shows_a_stranger(draft)
    return Decision(Encounter(draft.parts, draft.memory), before, draft.events, draft.created, revealed)


def _shows_a_stranger(draft: Draft) -> bool:
    return not draft.context.sender.is_gm and not known_creatures(draft).keys() <= draft.known.creatures.keys()


def _run(draft: Draft) -> None:
    """Work through the stack until it is empty, or someone must be asked."""
    while True:
        _drop_moot_frames(draft)
        keep_turns_going(draft)
        settle(draft)
        if _drop_moot_frames(draft):
            continue
        match draft.pending.frames[-1] if draft.pending.frames else None:
            case Moving() as frame:
                advance_move(draft, frame)
            case Striking() as frame:
                advance_strike(draft, frame)
            case Acting() as frame:
                advance_activity(draft, frame)
            case Hurting() as frame:
                advance_hurt(draft, frame)
            case _:
                return


def _drop_moot_frames(draft: Draft) -> bool:
    dropped = False
    while draft.pending.frames and _is_moot(draft, draft.pending.frames[-1]):
        draft.pop()
        dropped = True
    return dropped


def _is_moot(draft: Draft, frame: Doing | Prompt) -> bool:
    creature = draft.creatures.get(frame.creature)
    if creature is None:
        return True
    if isinstance(frame, Prompt) and frame.kind in ("save", "block"):
        return frame.kind == "save" and frame.about not in draft.creatures
    if isinstance(frame, Prompt):
        actor = draft.creatures.get(frame.about)
        if actor is None or not can_act(draft, actor):
            return True
        return frame.trigger is not None and creature not in reactors(draft, actor)
    if isinstance(frame, Acting) and frame.left:
        return False
    # A move ends itself, so that a flier comes down.
    return not isinstance(frame, Moving) and not can_act(draft, creature) and bool(frame.offered)
