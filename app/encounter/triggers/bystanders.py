"""Who listens for other creatures' moments, indexed by moment, so that nobody else need be asked."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf

from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import Feature
from app.encounter.model.moment import Moment, Trigger
from app.encounter.model.state import Encounter, in_order, remembered
from app.encounter.queries.features import features_of
from app.encounter.rulebook.entries import ability_named
from app.rules.space.space import SIDES, SQUARE_FEET, Point, Space
from app.rules.value import Id

_Index = dict[Moment, set[Id]]


def _minded_by(feature: Feature) -> list[Moment]:
    triggers = (*feature.rules, *(feature.triggers if isinstance(feature, Ability) else ()))
    return [each.moment for each in triggers if isinstance(each, Trigger) and each.about != "self"]


@lru_cache(maxsize=1024)
def _minded_by_reaction(name: str) -> list[Moment]:
    return _minded_by(ability) if (ability := ability_named(name)) else []


def _indexed(minding: Iterable[tuple[Id, list[Moment]]]) -> _Index:
    index: _Index = {}
    for id, moments in minding:
        for moment in moments:
            index.setdefault(moment, set()).add(id)
    return index


@remembered(lambda state: state.creatures.lineup)
def _by_reactions(state: Encounter) -> _Index:
    reactors = (each for each in state.creatures.values() if each.reactions)
    return _indexed((each.id, _minded_by_reaction(reaction.name)) for each in reactors for reaction in each.reactions)


@remembered(lambda state: state.repertoires.version)
def _by_abilities(state: Encounter) -> _Index:
    return _indexed((id, _minded_by(ability)) for id, each in state.repertoires.items() for ability in each.abilities)


@remembered(lambda state: state.effects.outward)
def _by_effects(state: Encounter) -> _Index:
    return _indexed((each.target, _minded_by(each)) for each in state.effects.values() if each.rules)


def _listening(state: Encounter) -> object:
    return state.creatures.lineup, state.repertoires.version, state.effects.outward


@remembered(_listening)
def _by_moment(state: Encounter) -> dict[Moment, list[Id]]:
    found: dict[Moment, dict[Id, Creature]] = {}
    creatures = state.creatures
    for index in (_by_reactions(state), _by_abilities(state), _by_effects(state)):
        for moment, ids in index.items():
            found.setdefault(moment, {}).update({id: creatures[id] for id in ids if id in creatures})
    return {moment: [each.id for each in in_order(listening)] for moment, listening in found.items()}


def bystanders(state: Encounter, moment: Moment) -> list[Creature]:
    return [state.creatures[id] for id in _by_moment(state).get(moment, ())]


@remembered(_listening, keep=16)
def own_moments(state: Encounter, id: Id) -> set[Moment]:
    """Those at which a creature may respond to what it does itself."""
    triggers = features_of(state, state.creatures[id]).triggers
    return {moment for moment, listed in triggers.items() if any(it.about in ("self", "anyone") for _, it in listed)}


def _must_reach(state: Encounter, creature: Creature) -> bool:
    triggers = features_of(state, creature).triggers.get("leaving", ())
    return all("origin:in-reach" in trigger.when for _held, trigger in triggers)


@remembered(_listening)
def _watching_within(state: Encounter) -> dict[Id, float]:
    """For each who listens for `leaving`: the squares between two spaces at which it is sure not to respond."""
    return {
        each.id: each.longest_reach / SQUARE_FEET + 1 if _must_reach(state, each) else inf
        for each in bystanders(state, "leaving")
    }


def may_watch(state: Encounter, watcher: Creature, left: Space) -> bool:
    across, down, _up = left.offsets(state.creatures[watcher.id].space)
    return max(across, down) < _watching_within(state).get(watcher.id, 0)


def watching_the_way(state: Encounter, mover: Creature, way: Sequence[Point]) -> list[Creature]:
    """Those who listen for `leaving`, less those who need a reach that this way stays far from."""
    across, down = zip(*way, strict=True)
    more = SIDES[mover.size] - 1
    left, right, top, bottom = min(across), max(across) + more, min(down), max(down) + more

    found = []
    for id, squares in _watching_within(state).items():
        watcher = state.creatures[id]
        (x, y), more = watcher.at, SIDES[watcher.size] - 1
        if left - squares - more < x < right + squares and top - squares - more < y < bottom + squares:
            found.append(watcher)
    return [each for each in found if each.id != mover.id]
