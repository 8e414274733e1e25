"""What follows by itself from any change: areas take hold, durations lapse, fliers fall, fog lifts."""

import numpy as np
import shapely

from app.encounter.board import area_coverage, can_act, caught, conditions, is_conscious
from app.encounter.draft import Draft
from app.encounter.fog import beside, repainted
from app.encounter.harm import fall
from app.encounter.scene import Sighting
from app.encounter.sight import Regions, felt_from, party, party_sight, viewpoint
from app.encounter.state import Encounter, in_order, remembered
from app.encounter.timers import end, end_lapsed, give_effect
from app.encounter.view import doors, is_disguised
from app.rules.barriers import Floats
from app.rules.durations import Duration


def settle(draft: Draft) -> None:
    _apply_areas(draft)
    for creature in [each for each in draft.creatures.values() if each.aloft]:
        if not is_conscious(draft, creature) or "prone" in conditions(draft, creature):
            fall(draft, creature)
            _apply_areas(draft)
    end_lapsed(draft)
    _apply_areas(draft)
    for undertaking in list(draft.undertakings.values()):
        if not can_act(draft, draft.creatures[undertaking.id]):
            draft.tell("disrupted", draft.creatures[undertaking.id], name=undertaking.activity.name)
            draft.drop(undertaking)
    if draft.scene.fog:
        _explore(draft)


def _apply_areas(draft: Draft) -> None:
    granted = {(effect.area, effect.target): effect for effect in in_order(draft.effects) if effect.area}
    for area in in_order(draft.areas):
        for creature in caught(draft, area, area_coverage(draft, area)) if area.effect else ():
            if area.effect and not granted.pop((area.id, creature.id), None):
                source = {"source": area.source, "area": area.id, "private": area.private}
                give_effect(draft, creature, area.name, area.effect, Duration(), **source)
    for effect in granted.values():
        end(draft, effect, "left-area" if effect.area in draft.areas else "gone")


def _known_regions(state: Encounter) -> Regions:
    """Where there is light enough for everyone, sight takes in all that they could feel."""
    views = [viewpoint(state, member) for member in party(state)]
    groping = state.scene.light == "dark" or any(area.obscures for area in state.areas.values())
    felt = (felt_from(state, view) for view in views if groping or view.vision == "none")
    return Regions((*party_sight(state), *felt))


@remembered(lambda state: state.walls.version)
def _door_sides(state: Encounter) -> tuple[np.ndarray, Floats]:
    owners, _, sides = beside(np.array([door.start + door.to for door in doors(state)], float).reshape(-1, 4))
    return np.repeat(owners, 2), sides.reshape(-1, 2)


def _explore(draft: Draft) -> None:
    regions = _known_regions(draft)
    # Skip the regions that were laid down before, unless an undo or the GM has covered ground since.
    done = draft.memory.get(_explore, {}).get((draft.explored.version, draft.sightings.version), ())
    owners, sides = _door_sides(draft)
    for region in regions:
        if any(region is each for each in done) and draft.walls is draft.start.walls:
            continue
        for chunk in list(repainted(draft, region, explored=True)):
            draft.put(chunk)
            draft.revealed = True
        for index in np.unique(owners[shapely.contains_xy(region, sides)]).tolist():
            door = doors(draft)[index]
            if not is_disguised(door) or door.id in draft.sightings:
                draft.put(Sighting(id=door.id, open=door.open))
    draft.memory[_explore] = {(draft.explored.version, draft.sightings.version): regions}
