"""The map: walls, doors, terrain, lights, drawings, fog and settings."""

from math import dist
from typing import Literal

import numpy as np
import shapely
from pydantic import Field

from app import limits
from app.encounter.actions import begin_action
from app.encounter.board import floor_under, painted
from app.encounter.commands.base import Change
from app.encounter.creature import Creature
from app.encounter.draft import Draft
from app.encounter.fog import beside, repainted
from app.encounter.frames import Acting, Activity
from app.encounter.scene import Drawing, Lamp, Light, MapSide, MapWall, Picture, Plot, Scene, Sighting, Sketch
from app.encounter.sight import party_sight
from app.encounter.view import doors, is_disguised, known_doors
from app.errors import Malformed, NotFound, Refusal
from app.i18n import N_, _
from app.rules.gaps import gaps_cut
from app.rules.region import Region
from app.rules.senses import LightLevel
from app.rules.space import SQUARE_FEET, Point, nearest_square
from app.rules.terrain import FLOOR, Patch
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


class Erase(Change):
    """Remove walls, lights or drawings."""

    type: Literal["erase"]
    ids: tuple[Id, ...] = Field(min_length=1, max_length=limits.WALLS)

    def apply(self, draft: Draft) -> None:
        for id in dict.fromkeys(self.ids):
            draft.drop(draft.walls.get(id) or draft.lights.get(id) or draft.drawings.need(id))
            if id in draft.sightings:
                draft.drop(draft.sightings[id])
        draft.tell("map", what="erased", secret=True)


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


class PaintTerrain(Patch, Change):
    type: Literal["paint_terrain"]

    def apply(self, draft: Draft) -> None:
        standing = [each for each in draft.creatures.values() if each.elevation == floor_under(draft, each.space)]
        ground = painted(draft)
        for x, y in filter(draft.scene.contains, self.squares):
            plot = Plot(id=f"{x},{y}", square=(x, y), ground=self.over(ground.get((x, y), FLOOR)))
            if plot.ground == FLOOR:
                draft.drop(plot)
            else:
                draft.put(plot)
        for creature in standing:
            draft.change(creature, elevation=floor_under(draft, creature.space))
        draft.tell("map", what="terrain", secret=True)


class AddLight(Lamp, Change):
    type: Literal["add_light"]

    def apply(self, draft: Draft) -> None:
        draft.make_room(draft.lights, 1, limits.LIGHTS)
        draft.created = draft.put(Light(id=draft.setting.new_id(), **self.fields_of(Lamp))).id
        draft.tell("map", what="lights", secret=True)


class EditLight(Change):
    type: Literal["edit_light"]
    light: Id
    at: Point | None = None
    feet: int | None = Field(None, ge=0, le=limits.AREA_FEET)
    lit: bool | None = None

    def apply(self, draft: Draft) -> None:
        changes = {name: value for name, value in self.fields_of(Lamp).items() if value is not None}
        draft.change(draft.lights.need(self.light), **changes)
        draft.tell("map", what="lights", secret=True)


class Draw(Sketch, Change):
    type: Literal["draw"]

    def apply(self, draft: Draft) -> None:
        draft.created = draft.put(
            Drawing(**draft.numbered(draft.drawings, limits.DRAWINGS), **self.fields_of(Sketch))
        ).id
        draft.tell("map", what="drawing", secret=True)


class Reveal(Change):
    """Mark a polygon as explored, or cover it again. With no `region`, the whole map."""

    type: Literal["reveal"]
    region: tuple[Point, ...] | None = Field(None, min_length=3, max_length=1_000)
    explored: bool = True

    def apply(self, draft: Draft) -> None:
        whole = shapely.box(0, 0, draft.scene.width, draft.scene.height)
        region = (
            shapely.make_valid(shapely.Polygon(self.region), method="structure", keep_collapsed=False) & whole
            if self.region
            else whole
        )
        for chunk, _cells in list(repainted(draft, Region(region).window, explored=self.explored)):
            draft.put(chunk)
        for door in doors(draft):
            if shapely.intersects_xy(region, *door.middle) and not is_disguised(door):
                (draft.put if self.explored else draft.drop)(Sighting(id=door.id, open=door.open))
        draft.tell("map", what="fog", secret=True)


class SetScene(Change):
    """Changes only the settings that are given."""

    type: Literal["set_scene"]
    width: MapSide | None = None
    height: MapSide | None = None
    gridless: bool | None = None
    fog: bool | None = None
    light: LightLevel | None = None
    early_reactions: bool | None = None

    def apply(self, draft: Draft) -> None:
        changes = {name: value for name, value in self.fields_of(Scene).items() if value is not None}
        scene = draft.change(draft.scene, **changes)
        for creature in list(draft.creatures.values()):
            if not all(map(scene.contains, creature.space.squares())):
                raise Refusal(
                    "off_the_map", _("{name} would be off the map. Move it first.").format(name=creature.name)
                )
            if not scene.gridless:
                draft.change(creature, at=nearest_square(creature.at))
        draft.tell("map", what="settings", secret=True)


class SetPicture(Change):
    """Sent by the server once an upload has been cut into tiles. The map takes the picture's size."""

    picture: Picture

    def apply(self, draft: Draft) -> None:
        draft.change(draft.scene, picture=self.picture)
        SetScene(type="set_scene", width=self.picture.width, height=self.picture.height).apply(draft)
