"""The map and what is fixed to it."""

from typing import Annotated, Literal

from pydantic import Field

from app import limits
from app.encounter.entity import ONLY, Entity, Numbered
from app.rules.senses import LightLevel
from app.rules.space import Point, Square
from app.rules.terrain import Ground
from app.rules.value import Id, Name, Value
from app.rules.walls import Wall

MapSide = Annotated[int, Field(ge=1, le=limits.MAP_SQUARES)]
TILE = 3
"""Squares to a side of a picture tile. A player gets a tile once any part of it is explored."""


class Picture(Value):
    id: Id
    original: Id
    """The upload that it was cut from, kept so that the grid can be aligned again."""
    width: int
    height: int
    scale: float
    """The original's pixels to a square."""
    offset: tuple[float, float] = (0, 0)
    """The original's pixel at the map's top-left corner."""


class Settings(Value):
    gridless: bool = False
    fog: bool = True
    light: LightLevel = "bright"
    early_reactions: bool = Field(True, description="Whether creatures may react before their first turn.")


class Scene(Settings, Entity):
    id: Id = ONLY
    width: MapSide
    height: MapSide
    picture: Picture | None = None

    def contains(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height


class MapWall(Wall, Entity):
    pass


class Plot(Entity):
    """One square of painted terrain."""

    square: Square
    ground: Ground


class Lamp(Value):
    at: Point
    feet: int = Field(20, ge=0, le=limits.AREA_FEET, description="Bright to this, and dim to twice this.")
    lit: bool = True


class Light(Lamp, Entity):
    pass


class Sketch(Value):
    """A freehand line, or with `text` a label at its first point."""

    points: tuple[Point, ...] = Field(min_length=1, max_length=2_000)
    text: Name | None = None
    colour: Literal["chalk", "gold", "red", "blue", "green"] = "chalk"
    private: bool = False


class Drawing(Sketch, Numbered):
    pass


class Explored(Entity):
    """One chunk of the bitmap of what the party has seen."""

    chunk: Square
    bits: str


class Sighting(Entity):
    """A door as the party last saw it. It has the door's id."""

    open: bool
