"""Announcing a moment, which holds up whatever is going on if anyone would respond to it."""

from collections.abc import Collection
from typing import get_args

from app.encounter.board.conditions import can_act
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Acting, Frame, Moving, Offering, Running, UnderWay
from app.encounter.model.moment import Moment
from app.encounter.model.occasion import NO_OCCASION, Occasion
from app.encounter.triggers.effort import is_worn_out
from app.encounter.triggers.forecasts import ReactionProspect, prospect_of
from app.encounter.triggers.listeners import Listener, listeners
from app.rules.value import Id

_ORDER = {moment: place for place, moment in enumerate(get_args(Moment))}
HOLDS_UP: set[Moment] = {
    "leaving", "action-begins", "targeted", "check-rolled", "is-hit", "action-ends", "would-take-damage", "would-drop",
    "would-die", "check-begins", "would-fall",
}  # fmt: skip
"""At these, the frame beneath the offering waits to see what comes of it."""


def _is_under_way(draft: Draft, listener: Listener) -> bool:
    """A rule never sets itself off, however indirectly."""
    mine = listener.creature.id, listener.held.feature.slug, listener.trigger.moment
    return any(
        (isinstance(each, Running) and (each.creature, each.item.slug, each.answering) == mine)
        or (
            isinstance(each, Acting)
            and each.trigger
            and (each.creature, each.activity.slug, each.trigger.moment) == mine
        )
        for each in draft.pending.frames
    )


def next_to_respond(
    draft: Draft, offering: Offering, waiting: Frame | None
) -> tuple[Listener, ReactionProspect] | None:
    return _first(draft, offering.moment, offering.creature, offering.occasion, waiting, offering.passed)


def _first(
    draft: Draft,
    moment: Moment,
    whose: Id,
    occasion: Occasion,
    waiting: Frame | None = None,
    passed: Collection[str] = (),
    among: list[Creature] | None = None,
) -> tuple[Listener, ReactionProspect] | None:
    subject = draft.creatures.get(whose)
    if not subject or (moment in ("leaving", "action-begins") and not can_act(draft, subject)):
        return None
    for listener in listeners(draft, moment, subject, occasion, passed, among):
        if _is_under_way(draft, listener) or is_worn_out(draft, listener.maker, listener.creature.id):
            continue
        if prospect := ReactionProspect() if listener.automatic else prospect_of(draft, listener, occasion, waiting):
            return listener, prospect
    return None


def announce(draft: Draft, moment: Moment, subject: Creature, occasion: Occasion | None = None) -> None:
    """For a moment that nothing waits on."""
    occasion = occasion or NO_OCCASION.but(origin=subject.id, target=subject.id)
    if _first(draft, moment, subject.id, occasion):
        draft.push(Offering(creature=subject.id, moment=moment, occasion=occasion))


def pauses(
    draft: Draft,
    frame: UnderWay,
    moment: Moment,
    subject: Creature,
    occasion: Occasion,
    among: list[Creature] | None = None,
) -> bool:
    """If anyone would respond, the frame is put back beneath their offers, and will not pause here again."""
    if frame.after and _ORDER[frame.after] >= _ORDER[moment]:
        return False
    passed = (*frame.declined, *frame.reacted) if isinstance(frame, Moving) else ()
    if not _first(draft, moment, subject.id, occasion, frame, passed, among):
        return False
    draft.push(Offering(creature=subject.id, moment=moment, occasion=occasion, passed=passed), frame.but(after=moment))
    return True
