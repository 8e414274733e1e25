"""Observed, concealed, hidden, undetected or unnoticed, for each observer and target."""

from itertools import compress

import shapely

from app.encounter.board import conditions, distance, floor_under, is_buried, is_conscious, layout, line_of_effect
from app.encounter.creature import EVERYONE, Creature
from app.encounter.sight import Regions, obscured, party, party_sight, pools_of_light, seen_from, viewpoint
from app.encounter.state import Encounter, remembered
from app.rules.barriers import Floats, any_in_row
from app.rules.senses import LOCATED, Detection, Sense, best, worst
from app.rules.value import Id


def _bodies(state: Encounter) -> object:
    return state.creatures.version, layout(state)


@remembered(_bodies)
def _samples(state: Encounter) -> tuple[list[Id], Floats]:
    squares = [(id, square) for id, creature in state.creatures.items() for square in creature.space.squares()]
    return [id for id, _ in squares], layout(state).samples([square for _, square in squares])


@remembered(_bodies, keep=32)
def _standing_in(state: Encounter, regions: Regions) -> frozenset[Id]:
    ids, points = _samples(state)
    inside = (any_in_row(shapely.contains_xy(region, points[..., 0], points[..., 1])) for region in regions)
    return frozenset(id for each in inside for id in compress(ids, each.tolist()))


def _by_sight(state: Encounter, observer: Creature, target: Creature) -> Detection:
    view = viewpoint(state, observer)
    if target.id not in _standing_in(state, Regions([seen_from(state, view)])):
        return "undetected"
    if "invisible" in conditions(state, target) or is_buried(state, target.space):
        return "undetected"
    if state.scene.light != "bright" and view.vision == "normal":
        pools = Regions(pools_of_light(state, bright=True))
        if target.id not in _standing_in(state, pools):
            return "concealed"
    spaces = observer.space, target.space
    in_mist = any(mist.holds(space) for mist in obscured(state, "mist") for space in spaces)
    return "concealed" if in_mist else "observed"


def _reaches(state: Encounter, sense: Sense, observer: Creature, target: Creature) -> bool:
    if distance(state, observer.space, target.space) > sense.feet or not is_conscious(state, observer):
        return False
    if sense.through_the_ground:
        return all(each.elevation <= floor_under(state, each.space) for each in (observer, target))
    return line_of_effect(state, observer.space, target.space)


def _after_conditions(state: Encounter, target: Creature, found: Detection) -> Detection:
    has = conditions(state, target)
    return worst(found, "hidden" if "hidden" in has else "concealed" if "concealed" in has else "observed")


def detection(state: Encounter, observer: Creature, target: Creature) -> Detection:
    """The GM's ruling if there is one; otherwise the best that any sense gives."""
    state = state.world
    observer, target = state.creatures[observer.id], state.creatures[target.id]
    if observer.id == target.id:
        return "observed"
    if target.hidden and not observer.is_ally_of(target):
        return "unnoticed"
    if ruling := target.detection.get(observer.id) or target.detection.get(EVERYONE):
        return ruling
    senses = (sense.gives for sense in observer.senses if _reaches(state, sense, observer, target))
    found = best(_by_sight(state, observer, target), "undetected", *senses)
    if found not in LOCATED and target.given_away and line_of_effect(state, observer.space, target.space):
        found = "hidden"
    return _after_conditions(state, target, found)


def _everything(state: Encounter) -> object:
    return tuple(state.parts[kind].version for kind in ("creature", "effect", "area", "light", "scene")), layout(state)


@remembered(_everything)
def _suspects(state: Encounter) -> frozenset[Id] | None:
    """Those in the party's sight; None if it has other senses, and so may detect anyone."""
    return None if any(member.senses for member in party(state)) else _standing_in(state, party_sight(state))


def known_as(state: Encounter, creature: Creature) -> Detection:
    """How well the players know a creature: as well as any of the party does."""
    if creature.hidden:
        return "unnoticed"
    if creature.in_party:
        return "observed"
    if not state.scene.fog and not creature.detection and "invisible" not in conditions(state, creature):
        return _after_conditions(state, creature, "observed")
    suspects = _suspects(state)
    found: Detection = "undetected"
    if suspects is None or creature.id in suspects or creature.detection or creature.given_away:
        for member in party(state):
            found = best(found, detection(state, member, creature))
            if found == "observed":
                break
    return found


@remembered(_everything)
def known_creatures(state: Encounter) -> dict[Id, Detection]:
    """Those whose square the players know."""
    found = {id: known_as(state, creature) for id, creature in state.creatures.items()}
    return {id: how for id, how in found.items() if how in LOCATED}
