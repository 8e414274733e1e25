"""Walls and doors."""

from math import dist
from typing import Literal

import numpy as np
import shapely
from pydantic import Field

from app import limits
from app.encounter.actions import begin_action
from app.encounter.commands.base import Change
from app.encounter.creature import Creature
from app.encounter.draft import Draft
from app.encounter.fog import beside
from app.encounter.frames import Acting, Activity
from app.encounter.scene import MapWall
from app.encounter.sight import party_sight
from app.encounter.view import known_doors
from app.errors import Malformed, NotFound, Refusal
from app.i18n import N_, _
from app.rules.gaps import gaps_cut
from app.rules.space import SQUARE_FEET, Point
from app.rules.true_shapes import footprint
from app.rules.value import Id
from app.rules.walls import OPENABLE, Wall, WallKind


def _put_wall(draft: Draft, wall: MapWall) -> None:
    if not 0.001 <= dist(wall.start, wall.to) <= 2 * limits.MAP_SQUARES:
        raise Malformed("bad_wall", _("A wall needs two different ends, no farther apart than a map is wide."))
    draft.put(wall.but(open=wall.open and wall.kind in OPENABLE))


class AddWalls(Change):
    """A door, window or the like that is laid along a plain wall cuts its own gap in it."""

    type: Literal["add_walls"]
    walls: tuple[Wall, ...] = Field(max_length=limits.WALLS)

    def apply(self, draft: Draft) -> None:
        draft.make_room(draft.walls, len(self.walls), limits.WALLS)
        for wall in self.walls:
            draft.created = draft.setting.new_id()
            _put_wall(draft, MapWall(id=draft.created, **dict(wall)))
        if openings := [wall for wall in self.walls if wall.kind != "wall"]:
            plain = [wall for wall in draft.walls.values() if wall.kind == "wall"]
            for wall, pieces in gaps_cut(plain, openings):
                draft.drop(wall)
                for start, to in pieces:
                    draft.put(MapWall(id=draft.setting.new_id(), start=start, to=to))
        draft.tell("map", what="walls", secret=True)


class EditWall(Change):
    type: Literal["edit_wall"]
    wall: Id
    kind: WallKind | None = None
    locked: bool | None = None

    def apply(self, draft: Draft) -> None:
        if self.kind == "secret-door" and self.wall in draft.sightings:
            draft.drop(draft.sightings[self.wall])  # the party has to find it
        _put_wall(
            draft, draft.walls.need(self.wall).but(**self.model_dump(include={"kind", "locked"}, exclude_none=True))
        )
        draft.tell("map", what="walls", secret=True)


class MoveCorner(Change):
    """Move the end of every wall that meets at a point, so that joints stay joined."""

    type: Literal["move_corner"]
    corner: Point
    to: Point

    def apply(self, draft: Draft) -> None:
        for wall in list(draft.walls.values()):
            if ends := {end: self.to for end in ("start", "to") if dist(getattr(wall, end), self.corner) < 0.01}:
                _put_wall(draft, wall.but(**ends))
        if not draft.before:
            raise NotFound("not_found", _("No wall ends there."))
        draft.tell("map", what="walls", secret=True)


class SetDoor(Change):
    """A player needs a character beside it, and in a fight Interacts: one action, with the manipulate trait."""

    access = "anyone"
    type: Literal["set_door"]
    door: Id
    open: bool

    def apply(self, draft: Draft) -> None:
        if not any(door.id == self.door and door.kind in OPENABLE for door in known_doors(draft.known)):
            raise NotFound("not_found", _("There is no such door."))
        door = draft.walls[self.door]
        if draft.setting.sender.is_gm:
            draft.change(door, open=self.open, locked=door.locked and not self.open)
            sides = beside(np.array([door.start + door.to], float))[2]
            unseen = draft.scene.fog and not any(sight.learns().at(sides).any() for sight in party_sight(draft))
            draft.tell("door", open=self.open, secret=unseen)
            return
        creature = self._opener(draft, door)
        if door.locked or door.kind in ("window", "bars"):
            raise Refusal("locked", _("It will not open. Ask the GM."))
        begin_action(draft, creature, 1)
        interact = Activity(name=N_("Interact"), traits=("manipulate",))
        draft.push(Acting(creature=creature.id, activity=interact, door=(door.id, self.open)))

    def _opener(self, draft: Draft, door: MapWall) -> Creature:
        line = shapely.LineString([door.start, door.to])
        near = [
            creature
            for creature in draft.known.creatures.values()
            if draft.setting.sender.controls(creature)
            and line.distance(footprint(creature.space)) < max(1, creature.usual_reach / SQUARE_FEET)
        ]
        if not near:
            raise Refusal("too_far", _("Move next to the door first."))
        return min(near, key=lambda creature: (creature.id != draft.combat.active, creature.serial))
