"""The stretches of a move on which nothing can happen, which are walked in one write."""

from collections.abc import Sequence

from app.encounter.board.detection import in_plain_view
from app.encounter.board.geometry import area_coverage, is_buried, layout, terrain
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Moving
from app.encounter.model.state import Encounter, remembered
from app.encounter.movement.settle import any_effect_is_tethered
from app.encounter.movement.trail import hazard_between
from app.encounter.queries.routes import bars_the_way
from app.encounter.triggers.bystanders import may_watch
from app.rules.space.space import Space
from app.rules.value import Id


@remembered(lambda state: (state.effects.outward, state.areas.version))
def _tied_to_their_squares(state: Encounter) -> set[Id | None]:
    """Those with whom an area moves, those whom the GM counts in or out of one, and whose moving ends something."""
    ending = [each for each in state.lasting if {"moves", "source-moves"}.intersection(each.duration.until)]
    bearers = {state.effects[each.id].target for each in ending if each.id in state.effects}
    in_areas = (id for each in state.areas.values() for id in (each.centred_on, *each.rulings))
    return {*bearers, *(each.source for each in ending), *in_areas}


def uneventful_steps(state: Encounter, frame: Moving, near: Sequence[Id], watchers: Sequence[Creature]) -> int:
    """How many of its next steps meet nobody, provoke nobody, cross no area's edge, and are in the players' sight."""
    creature = state.creatures[frame.creature]
    if frame.gait.through or creature.id in _tied_to_their_squares(state) or any_effect_is_tethered(state):
        return 0
    if not creature.in_party and creature.id not in in_plain_view(state):
        return 0
    others = [state.creatures[id] for id in near if id != creature.id]
    barring = [each for each in others if bars_the_way(state, creature, each)]
    here, ground = creature.space, terrain(state)
    areas = [area_coverage(state, area) for area in state.areas.values() if area.effect or area.id in state.lingering]
    inside, exits = [each.holds(here) for each in areas], layout(state).exits(here.side)
    if is_buried(state, here):
        return 0
    for count, step in enumerate(frame.steps):
        there = Space(step.at, here.size, step.elevation)
        if (
            any(each.space.overlaps(there) for each in (others if step is frame.steps[-1] else barring))
            or any(may_watch(state, each, here) for each in watchers)
            or not exits.allow(here.square, there.square)
            or is_buried(state, there)
            or (ground and hazard_between(ground, here, there))
            or [each.holds(there) for each in areas] != inside
        ):
            return count
        here = there
    return len(frame.steps)
