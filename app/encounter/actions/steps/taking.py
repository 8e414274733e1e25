"""Taking an ability's steps one at a time. Each puts its own frames on the stack, so that any can be interrupted."""

from collections.abc import Callable
from typing import Any

from app.encounter.actions.steps import (
    afflicting,
    appearing,
    casting,
    deeds,
    effects,
    on_the_trigger,
    several,
    skills,
    using,
)
from app.encounter.actions.steps.roles import past, situation_of
from app.encounter.board.conditions import can_act
from app.encounter.draft import Draft
from app.encounter.model.affliction import AfflictStep
from app.encounter.model.creature import Creature
from app.encounter.model.feature import (
    AdjustStep,
    CheckStep,
    ChooseStep,
    EachStep,
    GiveStep,
    LetStep,
    Step,
    StrikeStep,
    UseStep,
)
from app.encounter.model.frames import Hurting, Running
from app.encounter.model.magic_steps import (
    CastStep,
    CounteractStep,
    DismissStep,
    MagicStep,
    ProlongStep,
    SummonStep,
    TeleportStep,
)
from app.encounter.model.plain_steps import (
    DamageStep,
    DisruptStep,
    EndStep,
    ForceStep,
    HealStep,
    MoveStep,
    NoteStep,
    ReduceStep,
    RollStep,
    SpendStep,
    SwitchStep,
)
from app.encounter.model.skill_steps import ClingStep, LocateStep, PersistStep
from app.encounter.queries.situation import Situation
from app.encounter.triggers.effort import OF_A_PROMPT, exert

_TAKE: dict[type, Callable[[Draft, Situation, Running, Any], Running | None]] = {
    ClingStep: skills.take_cling,
    LocateStep: skills.take_location,
    PersistStep: skills.take_persistence,
    StrikeStep: deeds.take_strike,
    MoveStep: deeds.take_move,
    ChooseStep: deeds.take_choice,
    LetStep: deeds.take_letting,
    RollStep: on_the_trigger.take_roll,
    CheckStep: effects.take_check,
    DamageStep: effects.take_damage,
    HealStep: effects.take_healing,
    GiveStep: effects.take_gift,
    EndStep: effects.take_end,
    ForceStep: effects.take_force,
    NoteStep: effects.take_note,
    SwitchStep: effects.take_switch,
    SpendStep: effects.take_spending,
    AdjustStep: on_the_trigger.take_adjustment,
    ReduceStep: on_the_trigger.take_reduction,
    DisruptStep: on_the_trigger.take_disruption,
    AfflictStep: afflicting.take_affliction,
    UseStep: using.take_use,
    EachStep: several.take_each,
    CastStep: casting.take_cast,
    CounteractStep: casting.take_counteract,
    DismissStep: casting.take_dismissal,
    ProlongStep: casting.take_prolonging,
    SummonStep: appearing.take_summons,
    TeleportStep: appearing.take_teleport,
}
"""Each returns the frame as it goes on, or None to go on to the next step."""
_MAY_ASK = MagicStep, StrikeStep, MoveStep, ChooseStep, CheckStep, AfflictStep, UseStep


def advance_steps(draft: Draft, frame: Running) -> None:
    at = situation_of(draft, frame)
    if frame.able and not can_act(draft, at.bearer):
        frame = frame.but(steps=())
    step = frame.steps[0] if frame.steps else None
    if frame.pool and not _adds_to(frame.pool, at, frame, step):
        draft.push(frame.pool, frame.but(pool=None))
    elif step:
        taken = frame.waiting or (at.holds(step.when) and _is_allowed(draft, at.bearer, frame, step))
        after = _TAKE[type(step)](draft, at, frame, step) if taken else None
        # It goes back even with no step left, so that the rules that its steps set off cannot set it off again.
        draft.push(after or past(frame))


def _adds_to(pool: Hurting, at: Situation, frame: Running, step: Step | None) -> bool:
    return isinstance(step, StrikeStep) and step.pooled and deeds.aim_of(at, frame, step) in ([], [pool.creature])


def _is_allowed(draft: Draft, creature: Creature, frame: Running, step: Step) -> bool:
    """A seat's rule can offer another's creature a deed, but cannot make it act."""
    maker = frame.rolling.maker
    deed = isinstance(step, StrikeStep | MoveStep | SwitchStep | SpendStep | UseStep | MagicStep)
    if frame.automatic and maker not in (None, creature.seat) and deed:
        return False
    unbidden = frame.answering or maker or isinstance(step, UseStep | EachStep)
    return not unbidden or exert(draft, maker, creature.id, OF_A_PROMPT if isinstance(step, _MAY_ASK) else 1)
