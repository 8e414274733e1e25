"""Creatures that are inside another."""

from operator import attrgetter

from app.encounter.draft import Draft
from app.encounter.effects.lasting import end
from app.encounter.model.creature import Creature
from app.encounter.model.state import creatures_where, effects_where
from app.encounter.queries.hazards import hazards
from app.encounter.queries.room import free_space_near
from app.encounter.triggers.tripping import trips

_IS_INSIDE = attrgetter("inside")


def _was_taken_out(draft: Draft, creature: Creature, holder: Creature) -> bool:
    """As by the GM's hand, or a teleport."""
    before = draft.start.creatures.get(holder.id, holder)
    return creature.inside and holder.at == before.at and not creature.space.overlaps(holder.space)


def keep_the_swallowed_inside(draft: Draft) -> None:
    """One whose effect has ended comes out at the nearest free space."""
    holders: dict[str, Creature] = {}
    for effect in effects_where(draft, _IS_INSIDE):
        holder = draft.creatures.get(effect.source or "")
        holds = holder and holder.id not in (effect.target, *holders) and "grabbed" in effect.conditions
        if holder and holds and not _was_taken_out(draft, draft.creatures[effect.target], holder):
            holders[effect.target] = holder
        else:
            end(draft, effect, "gone")
    for id, holder in holders.items():
        draft.change(draft.creatures[id], inside=True, at=holder.at, elevation=holder.elevation, aloft=None)
    for creature in [each for each in creatures_where(draft, _IS_INSIDE) if each.id not in holders]:
        at = free_space_near(draft, creature.space, leaving=(creature.id,))
        draft.tell("came_out", draft.change(creature, inside=False, at=at))
        trips(draft, hazards(draft), creature.id)
