"""The step that exposes a creature to an affliction, and that rolls each later save against it."""

from app.encounter.actions.steps.roles import affected, whom
from app.encounter.damage.afflictions import expose, is_due, progress, save_against
from app.encounter.draft import Draft
from app.encounter.model.feature import AfflictStep
from app.encounter.model.frames import Checking, Running
from app.encounter.model.occasion import Item
from app.encounter.queries.situation import Situation


def take_affliction(draft: Draft, at: Situation, frame: Running, step: AfflictStep) -> Running | None:
    """On exposure, or as the step of the affliction's own rule when its victim's turn ends."""
    name, effect = step.name or frame.item.name, at.held.effect
    running = effect if effect and effect.affliction else None
    victims = [at.bearer] if running else whom(at, frame, step.on)
    dose = Item(name=name, traits=step.traits)
    if len(victims) > 1:
        draft.push(*(frame.but(steps=(step,), targets=(each.id,), pool=None) for each in victims))
        return None
    cured = frame.effect and not effect and frame.answering == "turn-end"
    if not victims or victims[0].dead or cured:
        return None
    if frame.waiting and running:
        progress(draft, running, frame.degree)
    elif frame.waiting:
        expose(draft, victims[0], step, name, frame.degree, frame.creature, private=frame.private)
    elif is_due(draft, running) if running else affected(draft, at, frame, step.on, dose):
        attempt = save_against(draft, victims[0], step, name, None if running else at.bearer)
        secret = frame.private and frame.automatic
        draft.push(
            Checking(creature=victims[0].id, attempt=attempt.but(private=frame.private, secret=secret), asks=not secret)
        )
        return frame.but(waiting=True, degree=None)
    return None
