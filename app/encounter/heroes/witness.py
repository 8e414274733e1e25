"""Preparation is unwitnessed: the party perceives and remembers only while its encounter is shown."""

from app.encounter.board.conditions import effects_on
from app.encounter.draft import CommandContext, Draft
from app.encounter.model.creature import Creature
from app.encounter.model.state import Changes, Encounter
from app.encounter.movement.settle import perceive


def leave_no_trace(draft: Draft) -> None:
    """What gives a creature away still counts for play that goes on unshown, so it is only noted, to be forgotten."""
    draft.events = [event.but(public=None) for event in draft.events]
    reacted = any(event.type == "reacted" for event in draft.events)
    for id in [id for kind, id in draft.before if kind == "creature" and id in draft.creatures]:
        now = draft.creatures[id]
        was = draft.start.creatures.get(id) or now.but(given_away=False, found_by=())
        if now.given_away > was.given_away or not {*now.found_by} <= {*was.found_by}:
            draft.change(now, unwitnessed=True)
        if reacted:
            _unlearn_reactions(draft, was, now)
    for effect in [draft.effects[id] for kind, id in draft.before if kind == "effect" and id in draft.effects]:
        if effect.seen_through != draft.start.effects.get(effect.id, effect).seen_through:
            draft.change(draft.creatures[effect.target], unwitnessed=True)


def _unlearn_reactions(draft: Draft, was: Creature, now: Creature) -> None:
    known = {each.name for each in was.reactions if each.known}
    reactions = (each.but(known=each.known and each.name in known) for each in now.reactions)
    draft.change(now, reactions=tuple(reactions))


def forgotten(state: Encounter) -> Changes:
    """The entities that would tell the party what it did not witness, without that."""
    changes = Changes()
    for creature in (each for each in state.creatures.values() if each.unwitnessed):
        changes["creature", creature.id] = creature.but(given_away=False, found_by=(), unwitnessed=False)
        changes |= {("effect", each.id): each.but(seen_through=()) for each in effects_on(state, creature)}
    return changes


def forget_preparation(draft: Draft) -> None:
    for entity in filter(None, forgotten(draft).values()):
        draft.put(entity)


def foreseen(state: Encounter, context: CommandContext) -> Encounter:
    """As the party would find it, if it were shown now."""
    draft = Draft(state, context)
    for marker in [each for each in state.creatures.values() if each.away]:
        draft.change(marker, away=False)
    forget_preparation(draft)
    perceive(draft)
    return Encounter(draft.parts, draft.memory)
