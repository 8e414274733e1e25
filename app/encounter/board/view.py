"""The one gate for secrets. A player's view is an encounter with all that they may not know taken out.

Pages, REST answers, previews and refusals draw only on it. Two things in it are not for showing as
they are: walls and terrain, which `fog` cuts down to explored ground wherever they are used.
"""

from collections.abc import Collection
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from app.encounter.board.conditions import effects_on
from app.encounter.board.detection import UNSEEN, known_creatures
from app.encounter.board.fog import known_rows, known_squares
from app.encounter.board.geometry import area_coverage
from app.encounter.model.collection import Entities
from app.encounter.model.combat import Combat
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Effect
from app.encounter.model.entity import ONLY, Entity
from app.encounter.model.frames import Pending, Prompt
from app.encounter.model.hazard import Disabling, Hazard, Mechanism
from app.encounter.model.icons import icon_for
from app.encounter.model.landmarks import Chest, Stairs
from app.encounter.model.scene import MapWall
from app.encounter.model.sheet import Reaction
from app.encounter.model.state import KIND_OF, Encounter, remembered
from app.rules.sight.senses import Detection
from app.rules.value import Id

Health = Literal["unhurt", "hurt", "badly-hurt", "near-death", "down"]
UNKNOWN_NAME = "?"
_OBSERVABLE = {"id", "serial", "at", "elevation", "size", "side"}
_VISIBLE = _OBSERVABLE | {"portrait", "ally_of", "aloft", "dead", "actions_left", "reaction_ready", "delaying"}
_VISIBLE |= {"learned", "inside"}

_KINDS_FOR_PLAYERS = {
    "scene", "combat", "pending", "creature", "effect", "area", "undertaking", "repertoire", "drawing", "wall", "plot",
    "explored", "sighting", "clock",
    "stairs", "chest",
}  # fmt: skip
"""Any other kind of entity is the GM's alone."""


class Viewer(NamedTuple):
    seat: Id | None
    """None for the GM."""

    @property
    def is_gm(self) -> bool:
        return self.seat is None

    def controls(self, creature: Creature) -> bool:
        return self.is_gm or creature.seat == self.seat

    def is_among(self, seats: Collection[Id]) -> bool:
        """Of those who were shown something. With none named, everyone was."""
        return self.is_gm or not seats or self.seat in seats


GM = Viewer(None)
ONLOOKER = Viewer("onlooker")
"""Sees what every player sees, and controls nothing, as the GM does to check their view."""


class Stranger(Creature):
    """A creature outside the party, as players know it. Its statistics are blank."""

    health: Health | None = None
    marker: bool = False
    """Only its square is known."""


class FoundDoor(MapWall):
    """A secret door that the party has seen open. It keeps its kind, so that the map is not laid out again."""


def health(creature: Creature) -> Health | None:
    if isinstance(creature, Stranger):
        return creature.health
    if creature.hp is None or not creature.max_hp:
        return None
    share = creature.hp / creature.max_hp
    steps: list[tuple[float, Health]] = [(1, "unhurt"), (0.5, "hurt"), (0.25, "badly-hurt"), (1e-9, "near-death")]
    return next((word for least, word in steps if share >= least), "down")


def public_name(creature: Creature, known: Detection) -> str:
    return UNKNOWN_NAME if known == "hidden" else creature.mask or creature.name


def _hazard_as_known(hazard: Creature) -> dict[str, Any]:
    """Where it is set off, the skills that bear on it, and whether it is armed."""
    skills = dict.fromkeys(each.skill for each in hazard.workings.disable)
    extent = hazard.workings.model_dump(include={"across", "down", "within"})
    workings = Hazard(**extent, disable=tuple(Disabling(skill=each, dc=0) for each in skills))
    return {"hazard": workings, "mechanism": Mechanism(state=hazard.mechanism.state)}


def _as_known(creature: Creature, known: Detection) -> Creature:
    if creature.in_party:
        if body := creature.believed:
            natural = None if body == creature.natural else creature.natural
            creature = creature.but(**dict(body), natural=natural, believed=None)
        secretive = creature.detection or creature.hiding or creature.found_by
        return creature.but(detection={}, hiding={}, found_by=()) if secretive else creature
    marker = known == "hidden"
    shown = {name: getattr(creature, name) for name in (_OBSERVABLE if marker else _VISIBLE)}
    if not marker:
        seen = tuple(Reaction(name=each.name, known=True) for each in creature.reactions if each.known)
        shown["icon"] = icon_for(
            creature.icon, creature.mask or creature.name, () if creature.mask else creature.traits
        )
        shown["traits"] = tuple(each for each in creature.traits if each in ("swarm", "hazard"))  # a move must know
        shown |= _hazard_as_known(creature) if creature.is_hazard else {}
        shown |= {"health": health(creature), "reactions": seen, "reach": creature.longest_reach if seen else None}
    return Stranger(
        name=public_name(creature, known), marker=marker, initiative=None if creature.initiative is None else 0, **shown
    )


def known_effects(state: Encounter, creature: Creature) -> tuple[Effect, ...]:
    return tuple(effect for effect in effects_on(state, creature) if not effect.private)


def _prompt_as_known(prompt: Prompt) -> Prompt:
    """A save against something unnamed does not say whose doing it is."""
    nameless = prompt.kind == "save" and prompt.activity is None
    return prompt.but(
        parts=prompt.parts if prompt.known_parts is None else prompt.known_parts, about="" if nameless else prompt.about
    )


class PlayersView(Encounter):
    for_players = True

    def __init__(self, world: Encounter) -> None:
        super().__init__(dict(world.parts), world.memory)
        self._world = world
        known = known_creatures(world)
        self._show(Creature, self._known_creatures(known))
        in_sight = {id for id, how in known.items() if how != "hidden"}

        combat = world.combat
        order = tuple(id for id in combat.order if id in known)
        self._show(Combat, {ONLY: Combat(
            round=combat.round,
            order=order,
            active=combat.active if combat.active in known else None,
            returning=tuple(id for id in combat.returning if id in known),
        )})  # fmt: skip

        prompt = world.pending.prompt
        ours = prompt and not prompt.private and prompt.creature in known and world.creatures[prompt.creature].seat
        self._show(Pending, {ONLY: Pending(frames=(_prompt_as_known(prompt),) if prompt and ours else ())})
        self.waiting_for_gm = bool(prompt and not ours)

        self._keep("effect", lambda effect: effect.target in in_sight and not effect.private)
        self._uncover()
        self._keep("undertaking", lambda undertaking: undertaking.id in in_sight and not undertaking.activity.private)
        self._keep("repertoire", lambda repertoire: repertoire.id in known and world.creatures[repertoire.id].in_party)
        self._keep("drawing", lambda drawing: not drawing.private)
        for kind in filter(self.parts.get, self.parts.keys() - _KINDS_FOR_PLAYERS):
            self._replace(kind, {})
        self._set_part("wall", _walls_as_known(world))
        self._keep("area", lambda area: self._shows_area(area, in_sight))
        if world.stairs or world.chests:
            self._show_landmarks()

    @property
    def world(self) -> Encounter:
        return self._world

    def _show(self, kind: type[Entity], entities: dict[Id, Any]) -> None:
        self._replace(KIND_OF[kind], entities)

    def _replace(self, kind: str, entities: dict[Id, Any]) -> None:
        """What is as it was in the last view keeps its version, so that all that rests on it stays remembered."""
        last = self.memory.setdefault(PlayersView, {})
        if last.get(kind) != entities:
            last[kind] = last[kind].followed_by(entities) if kind in last else Entities(entities)
        self._set_part(kind, last[kind])

    def _keep(self, kind: str, shown: Any) -> None:
        kept = {id: entity for id, entity in self.parts[kind].items() if shown(entity)}
        if len(kept) < len(self.parts[kind]):
            self._replace(kind, kept)

    def _uncover(self) -> None:
        """A stranger that one of the party has found is not shown as hidden."""
        found = {
            id: effect.but(conditions={name: value for name, value in effect.conditions.items() if name not in UNSEEN})
            for id, effect in self.effects.items()
            if effect.seen_through and not self.creatures[effect.target].in_party
        }
        if found:
            shown = (self.effects | found).items()
            self._show(Effect, {id: each for id, each in shown if each.conditions or each.persistent or not each.bare})

    def _known_creatures(self, known: dict[Id, Detection]) -> dict[Id, Creature]:
        """An unchanged creature keeps its redacted copy, so that nothing of it is drawn again."""
        earlier, now = self.memory.get(_as_known, {}), {}
        for id, how in known.items():
            creature, before = self._world.creatures[id], earlier.get(id)
            unchanged = before and before[0] is creature and before[1] == how
            now[id] = before if unchanged else (creature, how, _as_known(creature, how))
        self.memory[_as_known] = dict(now.items())
        return {id: each[2] for id, each in now.items() if each}

    def _show_landmarks(self) -> None:
        """Not where stairs lead, nor what a chest holds: `loot` tells that."""
        there: list[Stairs | Chest] = [*self.stairs.values(), *self.chests.values()]
        found = [each for each in there if not each.hidden]
        explored = known_squares(self, [each.at for each in found]) if found else []
        seen = {
            each.id: {"id": each.id, "serial": 0, "at": each.at, "name": each.name}
            for each in found
            if each.at in explored
        }
        self._show(Stairs, {id: Stairs(**seen[id], to=(0, 0)) for id in sorted(seen.keys() & self.stairs)})
        self._show(Chest, {id: Chest(**seen[id]) for id in sorted(seen.keys() & self.chests)})

    def _shows_area(self, area: Area, in_sight: set[Id]) -> bool:
        if area.private or (area.centred_on and area.centred_on not in in_sight):
            return False
        source = self.creatures.get(area.source or "")
        return bool(source and source.in_party) or len(known_rows(self, area_coverage(self, area).hit)) > 0


@remembered(lambda state: state.walls.version)
def doors(state: Encounter) -> list[MapWall]:
    """Whatever is more than a plain wall."""
    return sorted((wall for wall in state.walls.values() if wall.kind != "wall"), key=lambda wall: wall.id)


@remembered(lambda world: (world.walls.version, world.sightings.version, world.scene.fog))
def _walls_as_known(world: Encounter) -> Entities[MapWall]:
    """Doors stand as the party last saw them."""
    seen = world.sightings
    found = tuple(door.id for door in doors(world) if door.kind == "secret-door" and door.id in seen)
    stale = tuple(
        door.id
        for door in (doors(world) if world.scene.fog else ())
        if (seen[door.id].open != door.open if door.id in seen else door.kind == "secret-door" and door.open)
    )
    return _with_doors(world, found, stale) if found or stale else world.walls


@remembered(lambda state: state.walls.version)
def _with_doors(world: Encounter, found: tuple[Id, ...], swung: tuple[Id, ...]) -> Entities[MapWall]:
    walls = world.walls | {id: FoundDoor(**dict(world.walls[id])) for id in found}
    return Entities(walls | {id: walls[id].but(open=not walls[id].open) for id in swung})


def is_disguised(wall: MapWall) -> bool:
    return wall.kind == "secret-door" and not wall.open and not isinstance(wall, FoundDoor)


def known_doors(state: Encounter) -> list[MapWall]:
    if not state.for_players:
        return doors(state)
    return [
        door.but(kind="door" if door.kind == "secret-door" else door.kind, locked=False)
        for door in doors(state)
        if not is_disguised(door) and (door.id in state.sightings or not state.scene.fog)
    ]


@remembered(lambda state: tuple(map(attrgetter("version"), state.parts.values())), keep=2)
def _players_view(state: Encounter) -> PlayersView:
    return PlayersView(Encounter(dict(state.parts), state.memory))


def view(state: Encounter, viewer: Viewer) -> Encounter:
    """The party shares its knowledge, so every seat has the same view."""
    return state if viewer.is_gm else _players_view(state)
