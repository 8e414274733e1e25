"""Observed, concealed, hidden, undetected or unnoticed, for each observer and target."""

from collections.abc import Mapping, Set
from itertools import compress
from operator import attrgetter
from typing import Any, cast

import shapely

from app.encounter.board.conditions import conditions, conditions_by_target, effects_on, is_conscious, is_under
from app.encounter.board.geometry import areas_between, distance, floor_under, is_buried, layout, line_of_effect
from app.encounter.board.sight import (
    lights,
    obscured,
    party,
    party_sight,
    sight_of,
    surroundings,
    too_dark_for,
    what_sight_rests_on,
)
from app.encounter.model.creature import Creature
from app.encounter.model.sheet import EVERYONE
from app.encounter.model.state import Encounter, Same, as_before, for_each, ids_where, remembered
from app.rules.sight.cover import cover_between
from app.rules.sight.region import Region
from app.rules.sight.senses import DARKVISIONS, DETECTIONS, HEARING, LOCATED, Detection, Sense, Vision, best, worst
from app.rules.space.space import SQUARE_FEET, WIDEST, Point, Size, Space
from app.rules.space.vectors import Floats, any_in_row
from app.rules.value import Id

_Strangers = frozenset[tuple[Id, Point, Size]]
_PLACED, _WHERE = attrgetter("id", "at", "size"), attrgetter("id", "at", "elevation")
_EARSHOT = HEARING.feet // SQUARE_FEET + 4
"""In squares, between the corners by which two creatures of any size are placed."""
UNSEEN = frozenset({"hidden", "undetected"})
"""The conditions that a Seek can beat."""
_OBSCURING = frozenset({*DETECTIONS, "invisible"})


def _is_veiled(state: Encounter, observer: Creature, target: Creature) -> bool:
    """By mist round either, by what conceals between them, or by a darkness that darkvision barely pierces."""
    if not state.areas:
        return False
    spaces = observer.space, target.space
    gloom = obscured(state, "greater-darkness") if observer.vision == "darkvision" else []
    return (
        any(each.holds(space) for each in (*obscured(state, "mist"), *gloom) for space in spaces)
        or any(each.lies_between(*spaces) for each in gloom)
        or bool(areas_between(state, *spaces, "conceals"))
    )


def _by_sight(state: Encounter, observer: Creature, target: Creature) -> Detection:
    seen, clearly = sight_of(state, observer.id).shows(target.space, lights(state).all)
    if not seen or is_buried(state, target.space):
        return "undetected"
    if "invisible" in conditions(state, target):
        shows = is_under(state, observer, "sees-invisible") or is_under(state, target, "revealed")
        return "concealed" if shows else "undetected"
    plain = clearly and not _is_veiled(state, observer, target) and "dazzled" not in conditions(state, observer)
    return "observed" if plain or is_under(state, target, "revealed") else "concealed"


def _reaches(state: Encounter, sense: Sense, observer: Creature, target: Creature) -> bool:
    if distance(state, observer.space, target.space) > sense.feet or not is_conscious(state, observer):
        return False
    had = conditions(state, observer)
    if "petrified" in had or (sense.by_ear and "deafened" in had):
        return False
    if sense.through_the_ground:
        return all(each.elevation <= floor_under(state, each.space) for each in (observer, target))
    return line_of_effect(state, observer.space, target.space)


def _betrays_its_square(state: Encounter, observer: Creature, target: Creature) -> bool:
    """By attacking from it, or by being heard. One that is invisible stays undetected, and the dead make no sound."""
    if target.given_away and line_of_effect(state, observer.space, target.space):
        return True
    if target.dead or target.is_hazard or not _may_be_in_earshot(observer, target):
        return False
    return "invisible" not in conditions(state, target) and _reaches(state, HEARING, observer, target)


def _may_be_in_earshot(observer: Creature, target: Creature) -> bool:
    (x, y), (far_x, far_y) = observer.at, target.at
    return abs(x - far_x) <= _EARSHOT and abs(y - far_y) <= _EARSHOT


def _after_conditions(state: Encounter, target: Creature, found: Detection, observers: Set[Id]) -> Detection:
    has = {
        name
        for effect in effects_on(state, target)
        for name in effect.conditions
        if name not in UNSEEN or observers.isdisjoint(effect.seen_through)
    }
    if "concealed" in has and is_under(state, target, "revealed"):
        has.remove("concealed")
    if not has:
        return found
    return worst(found, *(each for each in DETECTIONS if each in has))


def detection(state: Encounter, observer: Creature, target: Creature) -> Detection:
    """The GM's ruling if there is one; otherwise the best that any sense gives."""
    state = state.world
    return _detection(state, *_WHERE(state.creatures[observer.id]), *_WHERE(state.creatures[target.id]))


@remembered(surroundings, keep=1_024)
def _detection(state: Encounter, *who_and_where: Any) -> Detection:
    observer, target = state.creatures[who_and_where[0]], state.creatures[who_and_where[3]]
    if observer.id == target.id:
        return "observed"
    if target.hidden and not observer.is_ally_of(target):
        return "unnoticed"
    if ruling := target.detection.get(observer.id) or target.detection.get(EVERYONE):
        return best(ruling, "hidden") if ruling == "undetected" and observer.id in target.found_by else ruling
    senses = (sense.gives for sense in observer.senses if _reaches(state, sense, observer, target))
    found = best(_by_sight(state, observer, target), "undetected", *senses)
    if found not in LOCATED and _betrays_its_square(state, observer, target):
        found = "hidden"
    found = _after_conditions(state, target, found, {observer.id})
    if observer.id in target.hiding and (found != "observed" or _has_cover(state, observer, target)):
        found = worst(found, target.hiding[observer.id])
    return best(found, "hidden") if observer.id in target.found_by else found


def _has_cover(state: Encounter, observer: Creature, target: Creature) -> bool:
    taken = is_under(state, target, "taking-cover")
    return taken or cover_between(observer.space, target.space, [], layout(state)) == "standard"


def known_as(state: Encounter, creature: Creature) -> Detection:
    """How well the players know a creature: as well as any of the party does."""
    if creature.hidden:
        return "unnoticed"
    if creature.in_party:
        return "observed"
    found: Detection = "undetected"
    if not state.scene.fog and _shows_without_fog(state.world, creature):
        found = _after_conditions(state, creature, "observed", {member.id for member in party(state)})
    for member in party(state):
        if found == "observed":
            break
        found = best(found, detection(state, member, creature))
    return found


@remembered(what_sight_rests_on, keep=64)
def now_known_as(state: Encounter, id: Id) -> Detection:
    return known_as(state, state.creatures[id]) if id in state.creatures else "unnoticed"


def _shows_without_fog(state: Encounter, creature: Creature) -> bool:
    """Walls hide nothing, but darkness does. With no party, the players have ordinary sight."""
    if creature.detection or creature.hiding or "invisible" in conditions(state, creature):
        return False
    if _is_lit_throughout(state):
        return True
    if not party(state):
        return not _is_in_the_dark(state, creature.space, "normal")
    return any(
        not _is_in_the_dark(state, creature.space, member.vision) and not _is_cut_off(state, member, creature)
        for member in party(state)
    )


def _is_in_the_dark(state: Encounter, space: Space, vision: Vision) -> bool:
    if any(darkness.holds(space) for darkness in obscured(state, *too_dark_for(vision))):
        return True
    if state.scene.light != "dark" or vision in DARKVISIONS:
        return False
    walls, glows = layout(state), (glow for glow in lights(state).all if glow.may_light(space))
    return not any(glow.pool(walls, bright=False).holds(walls, space) for glow in glows)


def _is_cut_off(state: Encounter, observer: Creature, target: Creature) -> bool:
    """By magical darkness round the observer, or between the two where no wall is."""
    darknesses = obscured(state, *too_dark_for(observer.vision))
    if not darknesses:
        return False
    sight, walls = sight_of(state, observer.id), layout(state)
    screened = sight.line.holds(walls, target.space) and not sight.shows(target.space, lights(state).all)[0]
    return bool(screened) or any(darkness.holds(observer.space) for darkness in darknesses)


@remembered(what_sight_rests_on)
def known_creatures(state: Encounter) -> dict[Id, Detection]:
    """Those whose square the players know."""
    suspects, plain = list(state.creatures.values()), in_plain_view(state)
    if len(plain) == len(suspects):
        return dict.fromkeys(state.creatures, "observed")
    if state.scene.fog and not any(member.senses for member in party(state)):
        suspects = _near_the_partys_sight(state)
    found: dict[Id, Detection] = {
        each.id: "observed" if each.id in plain else known_as(state, each) for each in suspects
    }
    return {id: how for id, how in found.items() if how in LOCATED}


@remembered(surroundings)
def in_plain_view(state: Encounter) -> Set[Id]:
    """A quick sieve: with no fog and no darkness, nothing hides a creature that has no such condition or ruling."""
    if state.scene.fog or not _is_lit_throughout(state):
        return set()
    plain = {id for id, each in state.creatures.items() if not (each.hidden or each.detection or each.hiding)}
    return plain - {id for id, had in conditions_by_target(state).items() if not _OBSCURING.isdisjoint(had)}


def _is_lit_throughout(state: Encounter) -> bool:
    return state.scene.light != "dark" and not any(area.obscures for area in state.areas.values())


def _near_the_partys_sight(state: Encounter) -> list[Creature]:
    """A quick sieve: in a dungeon most creatures are in nobody's line of sight, or earshot."""
    strangers, sights, glows = _strangers(state), party_sight(state), lights(state).all
    in_line = frozenset().union(*(_in_line(state, sight.line, strangers) for sight in sights))
    if all(sight.needs_light for sight in sights):
        in_line = frozenset(id for id in in_line if any(glow.may_light(state.creatures[id].space) for glow in glows))
    in_line = in_line.union(*(_in_earshot(state, member.space, strangers) for member in party(state)))
    in_line = in_line.union(ids_where(state, _may_be_known_anywhere))
    return [each for id, each in state.creatures.items() if id in in_line]


def in_line_of_sight(state: Encounter, observer: Creature, strangers: Mapping[Id, Point]) -> Set[Id]:
    """A quick sieve: those of some strangers, each with its square, that no wall hides from it."""
    line = sight_of(state, observer.id).line
    left, top, right, bottom = line.bounds
    if not any(x < right and y < bottom and x > left - WIDEST and y > top - WIDEST for x, y in strangers.values()):
        return frozenset()
    return strangers.keys() & _in_line(state, line, _strangers(state))


def _strangers(state: Encounter) -> _Strangers:
    return _as_a_set(state, Same(for_each(state, state.creatures, _place_of_a_stranger, _strangers)))


def _place_of_a_stranger(creature: Creature) -> tuple[Id, Point, Size] | None:
    return None if creature.in_party else _PLACED(creature)


@remembered(lambda state: None, keep=2)
def _as_a_set(state: Encounter, places: Same) -> _Strangers:
    return as_before(state, frozenset(cast(dict[Id, Any], places.values[0]).values()))


def _may_be_known_anywhere(creature: Creature) -> object:
    return creature.detection or creature.given_away or creature.found_by or creature.in_party


@remembered(lambda state: layout(state).fixtures, keep=2)
def _samples(state: Encounter, strangers: _Strangers) -> tuple[list[Id], Floats]:
    squares = [(id, square) for id, at, size in strangers for square in Space(at, size).squares()]
    return [id for id, _square in squares], layout(state).samples([square for _id, square in squares]).reshape(-1, 2)


@remembered(lambda state: layout(state).fixtures, keep=16)
def _in_earshot(state: Encounter, listener: Space, strangers: _Strangers) -> list[Id]:
    ids, points = _samples(state, strangers)
    near = abs(points[::5] - listener.centre).max(axis=1) <= HEARING.feet / SQUARE_FEET + listener.side / 2 + 1
    return list(compress(ids, near.tolist()))


@remembered(lambda state: layout(state).fixtures, keep=16)
def _in_line(state: Encounter, line: Region, strangers: _Strangers) -> frozenset[Id]:
    ids, points = _samples(state, strangers)
    return frozenset(compress(ids, any_in_row(shapely.contains_xy(line.shape, points).reshape(-1, 5)).tolist()))
