"""A mode in which all that an encounter remembers is worked out again with no memory, and compared."""

from contextlib import contextmanager
from copy import copy
from functools import partial
from unittest.mock import patch

import numpy as np
from pydantic import BaseModel
from shapely.geometry.base import BaseGeometry

from app.encounter.draft import Draft
from app.encounter.model import state as model
from app.encounter.model.state import Encounter
from app.encounter.movement import settle

_STATES_KEPT = 8
_BUILT_ON_EARLIER_ONES = {"layout", "_players_view"}
"""These use the memory by hand, so even a new value may be stale."""


class _Fresh(dict):
    """The memory of one state alone, in which nothing can be stale."""

    def __init__(self):
        self.compared = {}


def same(a, b):
    """By value, even for what the engine compares by identity. Of an object, what it keeps private is left out."""
    if a is b or type(a) is not type(b):
        return a is b
    match a:
        case np.ndarray():
            return np.array_equal(a, b)
        case Encounter():
            return a.entities() == b.entities() and same(a.waiting_for_gm, b.waiting_for_gm)
        case dict():
            return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
        case list() | tuple():
            return len(a) == len(b) and all(map(same, a, b))
        case BaseModel() | BaseGeometry() | str():
            return a == b
        case object(__dict__=fields):
            shared = (name for name in fields.keys() & vars(b).keys() if not name.startswith("_"))
            return all(same(fields[name], vars(b)[name]) for name in shared)
    return a == b


def _versions(state):
    return tuple(part.version for kind, part in state.world.parts.items() if kind != "pending")


def _afresh(state):
    world, versions = state.world, _versions(state)
    memories = state.memory.setdefault(_Fresh, {})
    if versions not in memories and len(memories) >= _STATES_KEPT:
        del memories[next(iter(memories))]
    twin = copy(state)
    twin.memory = memories.setdefault(versions, _Fresh())
    if world is not state:
        twin._world = Encounter(world.parts, twin.memory)
    return twin


def _compare(stale, function, state, args, value):
    if isinstance(state.memory, _Fresh):
        return
    now = _versions(state), state.for_players
    first_seen, _kept = state.memory.setdefault(_compare, {}).setdefault((function, args, id(value)), (now, value))
    if first_seen == now and function.__name__ not in _BUILT_ON_EARLIER_ONES:
        return  # it was worked out from this very state
    twin = _afresh(state)
    key, compared = (function, args, state.for_players, id(value)), twin.memory.compared
    if key not in compared:
        compared[key] = value
        if not same(value, function(twin, *args)):
            stale.append(f"{function.__module__}.{function.__name__}")


def _compare_each(stale, name, entities, work, found):
    if found != {id: result for id, each in entities.items() if (result := work(each)) is not None}:
        stale.append(str(name))


def _explore_twice(stale, explore, draft):
    """It skips the sights that it remembers laying down, so with no memory it must find nothing more."""
    explore(draft)
    again = Draft(_afresh(Encounter(dict(draft.parts), draft.memory)), draft.context)
    explore(again)
    if again.before:
        stale.append("explored ground")


@contextmanager
def recomputed():
    """Gives the names of the functions whose values were stale. They are listed, since drawing swallows errors."""
    stale = []
    with (
        patch.object(model, "on_recall", partial(_compare, stale)),
        patch.object(model, "on_for_each", partial(_compare_each, stale)),
        patch.object(settle, "_explore", partial(_explore_twice, stale, settle._explore)),
    ):
        yield stale
