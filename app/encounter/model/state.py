"""The whole state of an encounter, as collections of frozen entities."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from app.encounter.model.ability import Ability
from app.encounter.model.apart import Import, Repertoire
from app.encounter.model.chronicle import Award, Handout
from app.encounter.model.clock import Clock
from app.encounter.model.combat import Combat
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Effect, Lasting
from app.encounter.model.entity import ONLY, Entity, Numbered
from app.encounter.model.frames import Lingering, Pending, Undertaking
from app.encounter.model.landmarks import Chest, Landmark, MapNote, Stairs
from app.encounter.model.offstage import Offstage
from app.encounter.model.scene import Drawing, Explored, Fittings, Light, MapWall, PaintedSquare, Scene, Sighting
from app.encounter.model.sheet import Sheet
from app.errors import NotFound
from app.i18n import _
from app.rules.value import Id, Value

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

E = TypeVar("E", bound=Entity)
N = TypeVar("N", bound=Numbered)
P = ParamSpec("P")
T = TypeVar("T")


_SERIAL = attrgetter("serial")
_UNKNOWN: Any = object()


_COUNTERS: dict[type[Entity], tuple[str, ...]] = {
    Creature: (
        "hp", "actions_left", "reaction_ready", "diagonals", "attacks", "used", "hits", "last_spell", "slots", "focus",
    ),
    Effect: ("timers",),
}  # fmt: skip
"""What changes all through a fight, and bears on no question of space or sight."""
_PLACE = ("at", "elevation")


def _differ_only_in(names: Iterable[str], before: Entity, now: Entity) -> bool:
    fields = now.__dict__
    return before.__dict__ | {name: fields[name] for name in names} == fields


class Entities(dict[Id, E]):
    def __init__(self, entities: Mapping[Id, E] | None = None) -> None:
        super().__init__(entities or {})
        self.version = object()
        """Replaced on every write, so that what was worked out from these can be remembered."""
        self.outward: object = getattr(entities, "outward", self.version)
        """The same, but it outlasts a change of counters."""
        self.lineup: object = getattr(entities, "lineup", self.version)
        """The same, but it outlasts moves too."""

    def need(self, id: Id) -> E:
        if id not in self:
            raise NotFound("not_found", _("That is not in this encounter. It may just have been removed."))
        return self[id]

    def by_id(self) -> list[E]:
        return [self[id] for id in sorted(self)]

    def write(self, id: Id, entity: E | None) -> None:
        before, self.version = self.get(id), object()
        if entity is None:
            self.pop(id, None)
        else:
            self[id] = entity
        if not (before and entity and (counters := _COUNTERS.get(type(entity)))):
            self.outward = self.lineup = self.version
        elif not _differ_only_in(counters, before, entity):
            self.outward = self.version
            if not (isinstance(entity, Creature) and _differ_only_in(counters + _PLACE, before, entity)):
                self.lineup = self.version


def in_order(entities: Mapping[Id, N]) -> list[N]:
    return sorted(entities.values(), key=_SERIAL) if entities else []


class _Part(Generic[E]):
    def __init__(self, entity: type[E]) -> None:
        self._kind = KIND_OF[entity]

    def __get__(self, state: "Encounter", owner: type) -> Entities[E]:
        return state.parts[self._kind]


class _Only(Generic[E]):
    def __init__(self, entity: type[E]) -> None:
        self._kind = KIND_OF[entity]

    def __get__(self, state: "Encounter", owner: type) -> E:
        entity: E = state.parts[self._kind][ONLY]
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

    values: tuple[Value | None, ...]

    def __new__(cls, *values: Value | None) -> "Same":
        same = super().__new__(cls, map(id, values))
        same.values = values
        return same


on_recall: Callable[[Callable[..., Any], Encounter, tuple[Any, ...], Any], None] | None = None
"""Tests set this, to work out each remembered value afresh and compare."""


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
            known[key] = value
            if len(known) > keep:
                known.pop(list(known)[0], None)  # noqa: RUF015 (another thread may be changing it)
            if on_recall:
                on_recall(function, state, args, value)
            return value

        return recall

    return decorate


@remembered(lambda state: state.creatures.lineup, keep=32)
def ids_where(state: Encounter, test: Callable[[Creature], object]) -> list[Id]:
    """`test` is a constant function that reads neither a counter nor where the creature stands."""
    return [id for id, each in state.creatures.items() if test(each)]


def creatures_where(state: Encounter, test: Callable[[Creature], object]) -> list[Creature]:
    return list(map(state.creatures.__getitem__, ids_where(state, test)))


def as_before(state: Encounter, values: frozenset[T]) -> frozenset[T]:
    """The very same set while it is equal, so that looking up what rests on it need not compare its members."""
    return _first_of(state, values)


@remembered(lambda state: None, keep=8)
def _first_of(state: Encounter, values: frozenset[Any]) -> frozenset[Any]:
    return values
