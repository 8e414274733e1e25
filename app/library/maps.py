"""A map as any reader gives it, and the tidying that all of them need."""

from dataclasses import dataclass, field
from math import ceil
from typing import Annotated, Any, NamedTuple

import numpy as np
import shapely
from pydantic import Field

from app import limits
from app.encounter.model.scene import Lamp, PictureFrame
from app.errors import Malformed, TooLarge
from app.i18n import _, ngettext
from app.rules.areas.templates import Template
from app.rules.sight.light import check_brightness
from app.rules.sight.senses import LightLevel
from app.rules.space.barriers import Barriers
from app.rules.space.space import SQUARE_FEET, Point, nearest_square, tidy
from app.rules.space.walls import Wall, WallKind, check_length

LONGEST = 1e7
"""In a file's own units. Any larger would overflow the geometry."""
Length = Annotated[float, Field(ge=-LONGEST, le=LONGEST)]

_WELD = 0.1
_SHORTEST = 0.001


@dataclass
class MapFile:
    width: int
    height: int
    walls: list[Wall] = field(default_factory=list)
    lights: list[Lamp] = field(default_factory=list)
    darkness: list[Template] = field(default_factory=list)
    picture: bytes | None = None
    frame: PictureFrame | None = None
    """With none, the picture is laid across the map's width."""
    gridless: bool = False
    light: LightLevel = "bright"
    guessed: bool = False
    warnings: list[str] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        plain = sum(wall.kind == "wall" for wall in self.walls)
        return {
            "kind": "map", "width": self.width, "height": self.height, "walls": plain,
            "doors": len(self.walls) - plain, "lights": len(self.lights), "warnings": self.warnings,
        }  # fmt: skip


def whole_squares(width: float, height: float) -> tuple[int, int]:
    size = ceil(width - 0.02), ceil(height - 0.02)
    if min(size) < 1:
        raise Malformed("empty_map", _("The map is less than one square wide or high."))
    if max(size) > limits.MAP_SQUARES:
        words = _("The map is {0} by {1} squares; the most is {limit} by {limit}.")
        raise TooLarge("map_too_large", words.format(*size, limit=limits.MAP_SQUARES))
    return size


def rough_wall(start: Point, to: Point, kind: WallKind = "wall", *, open: bool = False, locked: bool = False) -> Wall:
    """Unchecked, because it may lie far off the map until `fitted` has clipped it."""
    return Wall.model_construct(start=start, to=to, kind=kind, open=open, locked=locked)


class RoughLight(NamedTuple):
    at: Point
    feet: float
    """Of its bright light, or of its darkness."""
    on: bool = True
    is_darkness: bool = False


def fitted(width: int, height: int, walls: list[Wall], lights: list[RoughLight], warnings: list[str]) -> MapFile:
    """Cropped exports keep the whole level's geometry, so clip it."""
    real = [wall for wall in walls if wall.start != wall.to]
    lines = shapely.linestrings(np.array([(wall.start, wall.to) for wall in real], float).reshape(-1, 2, 2))
    clipped = np.asarray(shapely.intersection(lines, shapely.box(0, 0, width, height)))
    on_map = np.flatnonzero(shapely.length(clipped) >= _SHORTEST)
    if len(on_map) > limits.WALLS:
        raise TooLarge("too_many", _("A map may have at most {limit} walls.").format(limit=limits.WALLS))
    if off := len(real) - len(on_map):
        words = ngettext(
            "{count} wall or door off the map was left out.", "{count} walls and doors off the map were left out.", off
        )
        warnings.append(words.format(count=off))
    kept = [real[index] for index in on_map.tolist()]
    segments = _welded(
        shapely.get_coordinates(clipped[on_map]).reshape(-1, 4), np.array([wall.kind != "wall" for wall in kept], bool)
    )
    walls = [
        wall.but(start=(tidy(a), tidy(b)), to=(tidy(c), tidy(d)))
        for wall, (a, b, c, d) in zip(kept, segments.tolist(), strict=True)
    ]
    inside = [light for light in lights if 0 <= light.at[0] <= width and 0 <= light.at[1] <= height]
    if off := len(lights) - len(inside):
        words = ngettext("{count} light off the map was left out.", "{count} lights off the map were left out.", off)
        warnings.append(words.format(count=off))
    check_length(walls)
    lamps = [
        Lamp(at=light.at, feet=min(max(round(light.feet), 0), limits.AREA_FEET), lit=light.on)
        for light in inside
        if not light.is_darkness
    ]
    darkness = [_burst(light) for light in inside if light.is_darkness and light.on and light.feet]
    if len(darkness) > limits.AREAS:
        raise TooLarge("too_many", _("A map may have at most {limit} areas of darkness.").format(limit=limits.AREAS))
    if len(lamps) > limits.LIGHTS:
        raise TooLarge("too_many", _("A map may have at most {limit} lights.").format(limit=limits.LIGHTS))
    check_brightness(lamp.feet for lamp in lamps)
    return MapFile(width, height, walls, lamps, darkness, warnings=warnings)


def _burst(light: RoughLight) -> Template:
    feet = min(max(round(light.feet / SQUARE_FEET), 1) * SQUARE_FEET, limits.AREA_FEET)
    return Template(shape="burst", feet=feet, origin=nearest_square(light.at), elevation=0)


def _welded(segments: np.ndarray, is_door: np.ndarray) -> np.ndarray:
    """Bring each door's ends onto the wall beside them, or sight would leak round a shut door."""
    walls, welded = Barriers(segments[~is_door]), segments.copy()
    for index in np.flatnonzero(is_door).tolist():
        ends = segments[index].reshape(2, 2).copy()
        loose, _which, nearest = walls.around(ends, _WELD).closest(ends, _WELD)
        ends[loose] = nearest
        if np.hypot(*(ends[0] - ends[1])) > _WELD:
            welded[index] = ends.ravel()
    return welded
