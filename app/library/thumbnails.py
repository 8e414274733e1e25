"""A small picture of a map, to choose its encounter by."""

import io
from collections.abc import Iterable
from math import ceil

from PIL import Image, ImageDraw

from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter
from app.library.decoding import Upload, decoding
from app.rules.movement.terrain import Ground
from app.rules.space.space import Point

KINDS_SHOWN = ("scene", "wall", "plot", "creature")
_SIDE = 480
_FINER = 2
"""Pillow draws jagged edges, so it draws larger and shrinks."""
_LEAST_GRID_PIXELS = 12
_NIGHT, _FLOOR, _GRID, _WALL, _DOOR = "#0c0d11", "#34363d", "#43454e", "#d3cbb8", "#d9993f"
_SURFACES = {"solid": "#15161b", "water": "#27526e", "climbable": "#4d5a3c"}
_SIDES = {"party": "#62b4f0", "foes": "#f0764a"}
_NEUTRAL = "#b9b4a4"


def backdrop(picture: bytes) -> bytes:
    """A map's whole picture, no larger than a thumbnail needs."""
    upload = Upload(picture)
    with decoding():
        small: bytes = upload.shrunk(_SIDE / max(upload.size)).webpsave_buffer(Q=90, effort=0)
    return small


def _colour_of(ground: Ground) -> str:
    if ground.surface in _SURFACES:
        return _SURFACES[ground.surface]
    if ground.hazardous:
        return "#7a3524"
    if ground.height:
        return "#5c5a54" if ground.height > 0 else "#050507"
    return _FLOOR if ground.going == "normal" else "#54492f"


class _Canvas:
    """It is measured in squares."""

    def __init__(self, width: int, height: int) -> None:
        self._scale = _SIDE * _FINER / max(width, height)
        self.image = Image.new("RGB", (ceil(width * self._scale), ceil(height * self._scale)), _FLOOR)
        self._pen, self._size = ImageDraw.Draw(self.image), (width, height)

    def _pixels(self, *points: Point) -> list[float]:
        return [value * self._scale for point in points for value in point]

    def _box(self, corner: Point, width: float, height: float) -> list[float]:
        return self._pixels(corner, (corner[0] + width, corner[1] + height))

    def lay(self, picture: bytes, width: int, height: int) -> None:
        size = ceil(width * self._scale), ceil(height * self._scale)
        self.image.paste(Image.open(io.BytesIO(picture), formats=["WEBP"]).resize(size))

    def fill(self, square: Point, colour: str) -> None:
        self._pen.rectangle(self._box(square, 1, 1), colour)

    def line(self, start: Point, end: Point, colour: str, thickness: float = 0) -> None:
        self._pen.line(self._pixels(start, end), colour, max(_FINER, round(thickness * self._scale)))

    def grid(self) -> None:
        width, height = self._size
        if self._scale >= _LEAST_GRID_PIXELS:
            for x in range(1, width):
                self.line((x, 0), (x, height), _GRID)
            for y in range(1, height):
                self.line((0, y), (width, y), _GRID)

    def tokens(self, creatures: Iterable[Creature]) -> None:
        for each in creatures:
            box = self._box(each.at, each.space.side, each.space.side)
            self._pen.ellipse(box, _SIDES.get(each.side, _NEUTRAL), _NIGHT, ceil(self._scale / 10))


def thumbnail(state: Encounter, picture: bytes | None) -> bytes:
    """As the GM knows it. A map with a picture, from `backdrop`, shows that in place of its walls and terrain."""
    scene = state.scene
    canvas = _Canvas(scene.width, scene.height)
    if picture and scene.picture:
        canvas.lay(picture, scene.picture.width, scene.picture.height)
    else:
        if not scene.gridless:
            canvas.grid()
        for each in state.painted_squares.values():
            canvas.fill(each.square, _colour_of(each.ground))
        for wall in state.walls.values():
            canvas.line(wall.start, wall.to, _DOOR if wall.kind == "door" else _WALL, 0.2)
    canvas.tokens(each for each in state.creatures.values() if not each.dead)
    canvas.image.reduce(_FINER).save(data := io.BytesIO(), "WEBP", quality=80, method=1)
    return data.getvalue()
