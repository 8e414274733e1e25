"""What every step needs: the facts as it sees them, and whom it is for."""

from typing import Any

from app.encounter.actions.resolving import is_unaffected
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Running
from app.encounter.model.moment import Role
from app.encounter.model.occasion import Item, Occasion
from app.encounter.queries.features import HeldFeature
from app.encounter.queries.situation import Situation


def situation_of(draft: Draft, frame: Running) -> Situation:
    pooled_parts = frame.pool.rolled.parts if frame.pool else ()
    occasion = frame.occasion.stating({
        "previous:outcome": (frame.degree or "",),
        "previous:hit": "success" in (frame.degree or ""),
        "previous:damaged": frame.damaged,
        "previous:off-guard": frame.off_guard,
        "previous:die": frame.die,
        "previous:pooled": tuple(part.category for part in pooled_parts),
    })  # fmt: skip
    effect, vouched = draft.effects.get(frame.effect or ""), frame.rolling.vouched == frame.item.name
    held = HeldFeature(frame.item, frame.figures, effect, frame.private, vouched)
    creature = draft.creatures[frame.creature]
    # An item holds no steps, so its likeness to an entry of the rulebook says nothing of who wrote these.
    author = None if vouched or effect or frame.private else creature.seat
    return Situation(draft, creature, occasion, held, frame.rolling.maker or author)


def whom(at: Situation, frame: Running, role: Role) -> list[Creature]:
    if role == "target" and frame.targets:
        return list(filter(None, map(at.state.creatures.get, frame.targets)))
    creature = at.creature(role)
    return [creature] if creature and at.knows_of(creature) else []


def own_occasion(frame: Running, target: Creature, item: Item | None = None) -> Occasion:
    return Occasion(origin=frame.creature, target=target.id, item=item or frame.item)


def affected(draft: Draft, at: Situation, frame: Running, role: Role, item: Item | None = None) -> list[Creature]:
    found = []
    for target in whom(at, frame, role):
        if not frame.made_immune and is_unaffected(draft, at.bearer, target, own_occasion(frame, target, item)):
            secret = frame.private or not draft.public_mention(at.bearer)
            draft.tell("unaffected", target, name=(item or frame.item).name, secret=secret)
        else:
            found.append(target)
    return found


def past(frame: Running, **changes: Any) -> Running:
    return frame.but(steps=frame.steps[1:], waiting=False, picked=(), **changes)
