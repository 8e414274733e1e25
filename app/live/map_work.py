"""Cutting and aligning maps. It runs in a worker process, so that no table waits for it."""

from math import floor
from pathlib import Path
from typing import Self

from PIL import Image
from pydantic import Field, model_validator

from app.encounter.entity import Entity
from app.encounter.scene import Light, MapSide, MapWall, Picture, Scene
from app.i18n import _
from app.library.maps import MapFile, whole_squares
from app.library.pictures import cut, open_picture
from app.rules.space import Point
from app.rules.value import Id, Value
from app.storage.directory import new_id
from app.storage.folder import PictureStore
from app.storage.journal import EntityData, as_rows

_ORIGINAL = "original"


class Alignment(Value):
    """Either the squares across the whole picture, or a box marked on the board and the squares across it."""

    squares: MapSide
    box: tuple[Point, Point] | None = Field(None, description="Two opposite corners, in the present squares.")

    @model_validator(mode="after")
    def _has_width(self) -> Self:
        if self.box and abs(self.box[0][0] - self.box[1][0]) < 0.1:
            raise ValueError(_("the box is too narrow to measure"))
        return self


def map_rows(found: MapFile, store: PictureStore) -> list[EntityData]:
    picture = found.picture and _first_cut(
        found.picture, found.across or found.width, (found.width, found.height), store
    )
    entities: list[Entity] = [Scene(width=found.width, height=found.height, picture=picture or None)]
    entities += (MapWall(id=new_id(), **dict(wall)) for wall in found.walls)
    entities += (Light(id=new_id(), **dict(lamp)) for lamp in found.lights)
    return as_rows(entities)


def import_picture(upload: Path, scene: Scene, keep_size: bool, store: PictureStore) -> Picture:
    """It is laid across the map's width. A map that has walls keeps its height too."""
    return _first_cut(upload.read_bytes(), scene.width, (scene.width, scene.height) if keep_size else None, store)


def _first_cut(data: bytes, across: float, size: tuple[int, int] | None, store: PictureStore) -> Picture:
    image, original = open_picture(data), new_id()
    picture = _cut(image, original, image.width / across, (0, 0), size, store)
    store.save(original, [(_ORIGINAL, data)])
    return picture


def align_picture(picture: Picture, alignment: Alignment, store: PictureStore) -> Picture:
    image = open_picture(store.read(picture.original, _ORIGINAL))
    if alignment.box is None:
        return _cut(image, picture.original, image.width / alignment.squares, (0, 0), None, store)
    (x, y), (far_x, _far_y) = alignment.box
    scale = abs(far_x - x) * picture.scale / alignment.squares

    def first_line(marked: float) -> float:
        """The last grid line at or before the picture's edge, give or take a slip of the hand."""
        return marked - scale * floor(marked / scale + 0.9)

    offset = (first_line(picture.offset[0] + x * picture.scale), first_line(picture.offset[1] + y * picture.scale))
    return _cut(image, picture.original, scale, offset, None, store)


def _cut(
    image: Image.Image,
    original: Id,
    scale: float,
    offset: tuple[float, float],
    size: tuple[int, int] | None,
    store: PictureStore,
) -> Picture:
    width, height = size or whole_squares((image.width - offset[0]) / scale, (image.height - offset[1]) / scale)
    picture = Picture(id=new_id(), original=original, width=width, height=height, scale=scale, offset=offset)
    store.save(picture.id, cut(image, picture))
    return picture
