"""Scenes exported from Foundry VTT. Their lengths are pixels on a canvas with a margin round the map."""

from math import ceil

from pydantic import BaseModel, Field, field_validator

from app.errors import Malformed
from app.i18n import _
from app.library.maps import Length, MapFile, fitted, rough_wall, whole_squares
from app.rules.space import SQUARE_FEET, Point
from app.rules.walls import WallKind

_DOORS: dict[int, WallKind] = {1: "door", 2: "secret-door"}
_BY_MOVEMENT_AND_SIGHT: dict[tuple[bool, bool], WallKind] = {
    (True, True): "wall", (True, False): "window", (False, True): "curtain",
}  # fmt: skip
_OPEN, _LOCKED = 1, 2
_LIMITED = 10
_HEXAGONAL = (2, 3, 4, 5)


class _Grid(BaseModel):
    size: Length = Field(ge=1)
    distance: Length = Field(SQUARE_FEET, ge=0.001)
    type: int = 1


class _Wall(BaseModel):
    c: tuple[Length, Length, Length, Length]
    move: int = 20
    sight: int = 20
    door: int = 0
    ds: int = 0
    dir: int | None = None

    @property
    def kind(self) -> WallKind | None:
        return _DOORS.get(self.door) or _BY_MOVEMENT_AND_SIGHT.get((self.move > 0, self.sight > 0))


class _Radii(BaseModel):
    bright: Length | None = None
    dim: Length | None = None


class _Light(BaseModel):
    x: Length
    y: Length
    hidden: bool = False
    config: _Radii = _Radii()


class FoundryScene(BaseModel):
    width: Length
    height: Length
    padding: Length = 0
    grid: _Grid
    walls: list[_Wall]
    lights: list[_Light] = Field(default_factory=list)

    @field_validator("grid", mode="before")
    @classmethod
    def _size_alone(cls, grid: object) -> object:
        return {"size": grid} if isinstance(grid, int | float) else grid

    def _in_squares(self, x: float, y: float) -> Point:
        size = self.grid.size
        return x / size - ceil(self.padding * self.width / size), y / size - ceil(self.padding * self.height / size)

    def read(self) -> MapFile:
        if self.grid.type in _HEXAGONAL:
            raise Malformed("hex_grid", _("This scene has a hexagonal grid. Fivefoot plays on squares."))
        width, height = whole_squares(self.width / self.grid.size, self.height / self.grid.size)
        walls = [
            rough_wall(
                self._in_squares(*wall.c[:2]),
                self._in_squares(*wall.c[2:]),
                wall.kind,
                open=wall.door > 0 and wall.ds == _OPEN,
                locked=wall.door > 0 and wall.ds == _LOCKED,
            )
            for wall in self.walls
            if wall.kind
        ]
        feet = SQUARE_FEET / self.grid.distance
        lights = [
            (self._in_squares(light.x, light.y), feet * max(light.config.bright or 0, (light.config.dim or 0) / 2))
            for light in self.lights
            if not light.hidden
        ]
        warnings = [_("A Foundry scene holds no picture. Add one in the scene's settings.")]
        if any(wall.dir or wall.sight == _LIMITED for wall in self.walls):
            warnings.append(_("One-way walls and terrain walls became ordinary walls."))
        return fitted(width, height, walls, lights, warnings)
