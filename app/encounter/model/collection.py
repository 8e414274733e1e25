"""The entities of one kind, with a record of how they have changed, on which all that is remembered rests."""

from collections.abc import Iterable, Mapping
from typing import Self, TypeVar

from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.entity import Entity
from app.errors import NotFound
from app.i18n import _
from app.rules.checks.durations import Duration
from app.rules.value import Id

E = TypeVar("E", bound=Entity)

_COUNTERS = (
    "hp", "actions_left", "reaction_ready", "diagonals", "attacks", "used", "hits", "last_spell", "slots", "focus",
    "swings",
)  # fmt: skip
"""What changes all through a fight, and bears on no question of space or sight."""
_COUNTERS_AND_PLACE = (*_COUNTERS, "at", "elevation")
_WRITES_RECALLED = 32
_ENDLESS = Duration()


def differ_only_in(names: Iterable[str], before: Entity, now: Entity) -> bool:
    fields = now.__dict__
    return before.__dict__ | {name: fields[name] for name in names} == fields


def only_modifies(effect: Effect | None) -> bool:
    """It comes and goes with an area, and changes nothing but its bearer's numbers. So does no effect at all."""
    return effect is None or (
        bool(effect.area)
        and not (effect.conditions or effect.rules or effect.persistent or effect.inside or effect.affliction)
        and effect.duration == _ENDLESS
    )


class Entities(dict[Id, E]):
    version: object
    """Replaced on every write, so that what was worked out from these can be remembered."""
    outward: object
    """The same, but it outlasts a change of counters or timers, and the effects that only modify."""
    lineup: object
    """The same, but it outlasts moves too."""
    _writes: tuple[tuple[object, Id], ...] = ()
    """The latest, each with the version that it replaced."""

    def __init__(self, entities: Mapping[Id, E] | None = None) -> None:
        super().__init__(entities or {})
        if isinstance(entities, Entities):
            self.__dict__.update(entities.__dict__)
        else:
            self.version = self.outward = self.lineup = object()

    def need(self, id: Id) -> E:
        if id not in self:
            raise NotFound("not_found", _("That is not in this encounter. It may just have been removed."))
        return self[id]

    def by_id(self) -> list[E]:
        return [self[id] for id in sorted(self)]

    def write(self, id: Id, entity: E | None) -> None:
        self._note(id, self.get(id), entity)
        if entity is None:
            self.pop(id, None)
        else:
            self[id] = entity

    def followed_by(self, entities: Mapping[Id, E]) -> Self:
        """Those, as if they had been written over these."""
        after = type(self)(entities)
        after.__dict__.update(self.__dict__)
        for id in self.keys() | entities.keys():
            if (before := self.get(id)) is not (now := entities.get(id)):
                after._note(id, before, now)
        return after

    def written_since(self, version: object) -> set[Id] | None:
        """None if that was long ago, or if these did not come from it."""
        ids: set[Id] = set()
        if version is self.version:
            return ids
        for replaced, id in reversed(self._writes):
            ids.add(id)
            if replaced is version:
                return ids
        return None

    def _note(self, id: Id, before: E | None, now: E | None) -> None:
        self._writes, self.version = (*self._writes[-_WRITES_RECALLED:], (self.version, id)), object()
        if isinstance(before, Creature) and isinstance(now, Creature):
            if not differ_only_in(_COUNTERS_AND_PLACE, before, now):
                self.outward = self.lineup = self.version
            elif before.at != now.at or before.elevation != now.elevation:
                self.outward = self.version
        elif not _is_unfelt(before, now):
            self.outward = self.lineup = self.version


def _is_unfelt(before: Entity | None, now: Entity | None) -> bool:
    if not (isinstance(before, Effect | None) and isinstance(now, Effect | None)):
        return False
    if only_modifies(before) and only_modifies(now):
        return True
    return before is not None and now is not None and differ_only_in(["timers"], before, now)
