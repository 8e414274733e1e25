"""The step that exposes a creature to an affliction, and that rolls each later save against it."""

from app.encounter.actions.steps.roles import affected, whom
from app.encounter.damage.afflictions import break_out, expose, is_due, progress, save_against
from app.encounter.draft import Draft
from app.encounter.model.affliction import AfflictStep
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.frames import Acting, Checking, Running
from app.encounter.model.occasion import Item
from app.encounter.queries.situation import Situation


def take_affliction(draft: Draft, at: Situation, frame: Running, step: AfflictStep) -> Running | None:
    """On exposure, or as the step of the affliction's own rule when its victim's turn ends."""
    effect = at.held.effect
    if effect and effect.affliction:
        return None if at.bearer.dead else _go_on(draft, at.bearer, frame, effect)
    name, victims, step = step.name or frame.item.name, whom(at, frame, step.on), _as_delivered(draft, frame, step)
    if len(victims) > 1:
        draft.push(*(frame.but(steps=(step,), targets=(each.id,), pool=None) for each in victims))
        return None
    cured = frame.effect and not effect and frame.answering == "turn-end"
    if not victims or victims[0].dead or cured:
        return None
    if not frame.waiting and not affected(draft, at, frame, step.on, Item(name=name, traits=step.traits)):
        return None
    if not (frame.waiting or step.stage):
        return _ask_for_a_save(draft, frame, victims[0], step, name, at.bearer)
    expose(draft, victims[0], step, name, frame.degree, frame.creature, private=frame.private)
    return None


def _as_delivered(draft: Draft, frame: Running, step: AfflictStep) -> AfflictStep:
    """A spell's has the DC and the level of that casting."""
    if step.dc is None:
        castings = (each for each in reversed(draft.pending.frames) if isinstance(each, Acting))
        check = next((each.activity.check for each in castings if each.creature == frame.creature), None)
        step = step.but(dc=(check and check.dc) or min(99, max(0, draft.creatures[frame.creature].spell_dc)))
    return step.but(level=2 * frame.rank) if step.level is None and frame.rank else step


def _go_on(draft: Draft, victim: Creature, frame: Running, effect: Effect) -> Running | None:
    assert effect.affliction
    if frame.waiting:
        progress(draft, effect, frame.degree)
    elif is_due(draft, effect):
        if not effect.affliction.in_onset:
            return _ask_for_a_save(draft, frame, victim, effect.affliction.course, effect.name, None)
        break_out(draft, draft.effects[effect.id])
    return None


def _ask_for_a_save(
    draft: Draft, frame: Running, victim: Creature, step: AfflictStep, name: str, source: Creature | None
) -> Running:
    secret = frame.private and frame.automatic
    attempt = save_against(draft, victim, step, name, source).but(private=frame.private, secret=secret)
    draft.push(Checking(creature=victim.id, attempt=attempt, asks=not secret))
    return frame.but(waiting=True, degree=None)
