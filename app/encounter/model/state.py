"""The whole state of an encounter, as collections of frozen entities."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, cast

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.apart import Import, Repertoire
from app.encounter.model.chronicle import Award, Handout
from app.encounter.model.clock import Clock
from app.encounter.model.collection import E, Entities
from app.encounter.model.combat import Combat
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Effect, Lasting
from app.encounter.model.entity import ONLY, Entity, Numbered
from app.encounter.model.frames import Lingering, Pending, Undertaking
from app.encounter.model.landmarks import Chest, Landmark, MapNote, Stairs
from app.encounter.model.offstage import Offstage
from app.encounter.model.scene import Drawing, Explored, Fittings, Light, MapWall, PaintedSquare, Scene, Sighting
from app.encounter.model.sheet import Sheet
from app.rules.value import Id

KINDS: dict[str, type[Entity]] = {
    "scene": Scene, "combat": Combat, "pending": Pending, "creature": Creature, "effect": Effect, "area": Area,
    "undertaking": Undertaking, "wall": MapWall, "plot": PaintedSquare, "light": Light, "drawing": Drawing,
    "explored": Explored, "sighting": Sighting, "repertoire": Repertoire, "lingering": Lingering, "fittings": Fittings,
    "import": Import, "offstage": Offstage, "clock": Clock,
    "stairs": Stairs, "chest": Chest, "note": MapNote, "handout": Handout, "award": Award,
}  # fmt: skip
KIND_OF = {entity: kind for kind, entity in KINDS.items()}

Key = tuple[str, Id]
Changes = dict[Key, Entity | None]
"""The value of each entity that differs; None where it does not exist."""

N = TypeVar("N", bound=Numbered)
P = ParamSpec("P")
T = TypeVar("T")


_SERIAL = attrgetter("serial")
_UNKNOWN: Any = object()
_MOST_FOR_EACH = limits.AREAS + 48


def in_order(entities: Mapping[Id, N]) -> list[N]:
    return sorted(entities.values(), key=_SERIAL) if entities else []


_ATTRIBUTES: dict[str, str] = {}
"""By kind."""


class _Kept(Generic[E]):
    """The attribute for one kind. It is read thousands of times a command, so the state keeps its value."""

    def __init__(self, entity: type[E]) -> None:
        self._kind = KIND_OF[entity]

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = _ATTRIBUTES[self._kind] = name


class _Part(_Kept[E]):
    def __get__(self, state: "Encounter", owner: type) -> Entities[E]:
        part = state.__dict__[self._name] = state.parts[self._kind]
        return part


class _Only(_Kept[E]):
    def __get__(self, state: "Encounter", owner: type) -> E:
        entity: E = state.parts[self._kind][ONLY]
        state.__dict__[self._name] = entity
        return entity


class Encounter:
    """Never changed once made; the next state shares every collection that a command left alone."""

    scene, combat, pending = _Only(Scene), _Only(Combat), _Only(Pending)
    clock = _Only(Clock)
    creatures, effects, areas = _Part(Creature), _Part(Effect), _Part(Area)
    undertakings, repertoires = _Part(Undertaking), _Part(Repertoire)
    lingering, imports, offstage = _Part(Lingering), _Part(Import), _Part(Offstage)
    walls, painted_squares, lights, drawings = _Part(MapWall), _Part(PaintedSquare), _Part(Light), _Part(Drawing)
    explored, sightings, fittings = _Part(Explored), _Part(Sighting), _Part(Fittings)
    stairs, chests, notes = _Part(Stairs), _Part(Chest), _Part(MapNote)
    handouts, awards = _Part(Handout), _Part(Award)

    for_players = False

    def __init__(self, parts: dict[str, Entities[Any]], memory: dict[object, dict[Hashable, Any]]) -> None:
        self.parts, self.memory = parts, memory

    def _set_part(self, kind: str, entities: Entities[Any]) -> None:
        """For a draft, and for a view while it is made."""
        self.parts[kind] = entities
        self.__dict__.pop(_ATTRIBUTES[kind], None)

    @staticmethod
    def of(entities: Iterable[Entity]) -> "Encounter":
        parts: dict[str, Entities[Any]] = {kind: Entities() for kind in KINDS}
        for entity in (Combat(), Pending(), Clock(), *entities):
            parts[KIND_OF[type(entity)]][entity.id] = entity
        return Encounter(parts, {})

    @property
    def world(self) -> "Encounter":
        """What is really there. Only light, the senses, loot and handouts may ask a player's view for it."""
        return self

    @property
    def lasting(self) -> list[Lasting]:
        return [*in_order(self.areas), *in_order(self.effects)]

    @property
    def landmarks(self) -> dict[Id, Landmark]:
        return {**self.stairs, **self.chests, **self.notes}

    @property
    def fighters(self) -> list[Creature]:
        """In the order of their turns."""
        slots = map(self.creatures.get, self.combat.order)
        return [creature for creature in slots if creature and creature.initiative is not None]

    def entities(self) -> Changes:
        return {(kind, id): entity for kind, part in self.parts.items() for id, entity in part.items()}

    def values_of(self, keys: Iterable[Key]) -> Changes:
        return {(kind, id): self.parts[kind].get(id) for kind, id in keys}

    def changed(self, changes: Changes) -> "Encounter":
        parts = self.parts | {kind: Entities(self.parts[kind]) for kind in {kind for kind, _id in changes}}
        for (kind, id), entity in changes.items():
            parts[kind].write(id, entity)
        return Encounter(parts, self.memory)

    def supposing(self, creature: Creature) -> Self:
        """The same view of things, were one creature otherwise."""
        supposed, creatures = copy(self), Entities(self.creatures)
        creatures.write(creature.id, creature)
        supposed.parts = dict(self.parts)
        supposed._set_part("creature", creatures)
        return supposed

    def abilities_of(self, creature: Creature) -> tuple[Ability, ...]:
        return self.repertoires[creature.id].abilities if creature.id in self.repertoires else ()

    def sheet_of(self, creature: Creature) -> Sheet:
        imported = self.imports[creature.id].stat_block if creature.id in self.imports else None
        return Sheet.model_construct(
            **creature.as_on_its_sheet().fields_of(Sheet), abilities=self.abilities_of(creature), imported=imported
        )

    def is_fighting(self, creature: Creature) -> bool:
        return self.combat.round > 0 and self.leader_of(creature).initiative is not None

    def leader_of(self, creature: Creature) -> Creature:
        """In whose turn it acts: its master's, or its own."""
        if creature.bond is None or creature.initiative is not None:
            return creature
        master = self.creatures.get(creature.bond.master or "")
        return master if master and not master.bond else creature

    def has_the_turn(self, creature: Creature) -> bool:
        return self.combat.active == self.leader_of(creature).id


class Same(tuple[int, ...]):
    """A key for values that cannot be hashed. It is equal only for the very same ones, and keeps them alive."""

    values: tuple[object, ...]

    def __new__(cls, *values: object) -> "Same":
        same = super().__new__(cls, map(id, values))
        same.values = values
        return same


on_recall: Callable[[Callable[..., Any], Encounter, tuple[Any, ...], Any], None] | None = None
"""Tests set this, to work out each remembered value afresh and compare."""
on_for_each: Callable[[Hashable, Mapping[Id, Any], Callable[[Any], Any], dict[Id, Any]], None] | None = None
"""Likewise."""


def remembered(
    depends_on: Callable[[Encounter], Hashable], keep: int = 4
) -> Callable[[Callable[Concatenate[Encounter, P], T]], Callable[Concatenate[Encounter, P], T]]:
    """Cache a function of the state with the encounter, which frees it when it leaves memory."""

    def decorate(function: Callable[Concatenate[Encounter, P], T]) -> Callable[Concatenate[Encounter, P], T]:
        @wraps(function)
        def recall(state: Encounter, /, *args: P.args, **kwargs: P.kwargs) -> T:
            known = state.memory.setdefault(function, {})
            key = depends_on(state), args
            value: T = known.pop(key, _UNKNOWN)
            if value is _UNKNOWN:
                value = function(state, *args, **kwargs)
                if len(known) >= keep:
                    with suppress(RuntimeError, StopIteration):  # another thread may be changing it
                        known.pop(next(iter(known)), None)
            known[key] = value
            if on_recall:
                on_recall(function, state, args, value)
            return value

        return recall

    return decorate


def for_each(
    state: Encounter, entities: Entities[E], work: Callable[[E], T | None], name: Hashable, rests_on: object = None
) -> dict[Id, T]:
    """The `work` of each that has any, in no order. While `rests_on` is equal, it is done again only for the written.

    It is the very same dict for as long as it is equal.
    """
    known, key = state.memory.setdefault(for_each, {}), (name, state.for_players)
    rested_on, version, found = known.pop(key, (_UNKNOWN, None, {}))
    written = entities.written_since(version) if rested_on == rests_on else None
    if written is None:
        now = {id: result for id, each in entities.items() if (result := work(each)) is not None}
        found = found if now == found else now
    for id in written or ():
        result = work(entities[id]) if id in entities else None
        if result != found.get(id):
            found = found | {id: result}
            if result is None:
                del found[id]
    known[key] = rests_on, entities.version, found
    if len(known) > _MOST_FOR_EACH:
        del known[next(iter(known))]
    if on_for_each:
        on_for_each(name, entities, work, found)
    return cast(dict[Id, T], found)


@remembered(lambda state: state.creatures.lineup, keep=32)
def ids_where(state: Encounter, test: Callable[[Creature], object]) -> list[Id]:
    """`test` is a constant function that reads neither a counter nor where the creature stands."""
    found = for_each(state, state.creatures, lambda each: True if test(each) else None, (ids_where, test))
    return list(filter(found.__contains__, state.creatures)) if found else []


def creatures_where(state: Encounter, test: Callable[[Creature], object]) -> list[Creature]:
    return list(map(state.creatures.__getitem__, ids_where(state, test)))


@remembered(lambda state: state.effects.outward, keep=16)
def _effect_ids_where(state: Encounter, test: Callable[[Effect], object]) -> list[Id]:
    return [each.id for each in in_order(state.effects) if test(each)]


def effects_where(state: Encounter, test: Callable[[Effect], object]) -> list[Effect]:
    """In order. `test` is a constant function that reads no timer, and fails for an effect that only modifies."""
    return list(map(state.effects.__getitem__, _effect_ids_where(state, test)))


def as_before(state: Encounter, values: frozenset[T]) -> frozenset[T]:
    """The very same set while it is equal, so that looking up what rests on it need not compare its members."""
    return _first_of(state, values)


@remembered(lambda state: None, keep=8)
def _first_of(state: Encounter, values: frozenset[Any]) -> frozenset[Any]:
    return values
