"""Scenes exported from Foundry VTT. Their lengths are pixels on a canvas with a margin round the picture."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Any

from pydantic import AliasChoices, AliasPath, ConfigDict, Field, model_validator

from app import limits
from app.encounter.model.scene import PictureFrame
from app.errors import Malformed
from app.i18n import N_, _
from app.library.foreign import Foreign
from app.library.maps import LONGEST, Length, MapFile, RoughLight, fitted, rough_wall, whole_squares
from app.rules.sight.senses import LightLevel
from app.rules.space.space import SQUARE_FEET, Point
from app.rules.space.walls import WallKind

_DOORS: dict[int, WallKind] = {1: "door", 2: "secret-door"}
_BY_MOVEMENT_AND_SIGHT: dict[tuple[bool, bool], WallKind] = {
    (True, True): "wall", (True, False): "window", (False, True): "curtain",
}  # fmt: skip
_OPEN, _LOCKED = 1, 2
_SEEN_THROUGH = (0, 30)
"""Always, or from near by."""
_PARTLY_SEEN_THROUGH = (2, 10, 40)
"""Terrain, in older scenes and in newer ones, and what is seen through only from afar."""
_GRIDLESS, _HEXAGONAL = 0, (2, 3, 4, 5)
_FEET_IN = {
    **dict.fromkeys(("", "'", "ft", "feet", "foot", "피트"), 1.0),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres", "미터"), SQUARE_FEET / 1.5),
    **dict.fromkeys(("yd", "yard", "yards"), 3.0),
}
_DIM_ABOVE, _DARK_FROM = 0.25, 0.75
"""As Foundry's pf2e system reads a scene's darkness."""
_NOT_READ = {
    "tiles": N_("tiles"), "foreground": N_("the foreground picture"), "drawings": N_("drawings"),
    "tokens": N_("tokens"), "notes": N_("notes"), "templates": N_("templates"), "regions": N_("regions"),
}  # fmt: skip


def _at(*paths: str, **constraints: Any) -> Any:
    """A value that versions of Foundry keep in different places, newest first."""
    return Field(validation_alias=AliasChoices(*(AliasPath(*path.split(".")) for path in paths)), **constraints)


class _Document(Foreign):
    @model_validator(mode="before")
    @classmethod
    def _null_is_unset(cls, content: object) -> object:
        return _without_nulls(content)


def _without_nulls(content: object) -> object:
    if not isinstance(content, dict):
        return content
    return {key: _without_nulls(value) for key, value in content.items() if value is not None}


class _Wall(_Document):
    c: tuple[Length, Length, Length, Length]
    move: int = 20
    sight: int = _at("sight", "sense", default=20)
    light: int | None = None
    door: int = 0
    ds: int = 0
    dir: int = 0
    top: float | None = _at("flags.wall-height.top", "flags.wallHeight.wallHeightTop", default=None)
    bottom: float | None = _at("flags.wall-height.bottom", "flags.wallHeight.wallHeightBottom", default=None)

    @property
    def is_opaque(self) -> bool:
        return self.sight not in _SEEN_THROUGH

    @property
    def kind(self) -> WallKind | None:
        return _DOORS.get(self.door) or _BY_MOVEMENT_AND_SIGHT.get((self.move > 0, self.is_opaque))

    def losses(self) -> Iterator[str]:
        if self.dir or self.sight in _PARTLY_SEEN_THROUGH:
            yield N_("One-way walls and terrain walls became ordinary walls.")
        if self.door and not (self.move and self.is_opaque):
            yield N_("Doors that can be seen or walked through while shut became ordinary doors.")
        if self.light is not None and (self.light not in _SEEN_THROUGH) != self.is_opaque:
            yield N_("Some walls treated light and sight differently. Here light passes wherever sight does.")
        if self.top is not None or self.bottom is not None:
            yield N_("The heights of walls were left out, so every wall reaches the ceiling.")


class _Light(_Document):
    x: Length
    y: Length
    hidden: bool = False
    walls: bool = True
    bright: Length = _at("config.bright", "bright", default=0)
    dim: Length = _at("config.dim", "dim", default=0)
    angle: float = _at("config.angle", "angle", default=360)
    negative: bool = _at("config.negative", "negative", default=False)
    luminosity: float = _at("config.luminosity", default=0)
    least_darkness: float = _at("config.darkness.min", "darkness.min", "darknessThreshold", default=0)
    most_darkness: float = _at("config.darkness.max", "darkness.max", default=1)

    @property
    def is_darkness(self) -> bool:
        """Older versions say so with a number below zero."""
        return self.negative or min(self.luminosity, self.bright, self.dim) < 0

    @property
    def radius(self) -> float:
        """Of the darkness, or of the bright light. Here dim light always reaches twice as far as bright."""
        return max(abs(self.bright), abs(self.dim) / (1 if self.is_darkness else 2))

    def losses(self) -> Iterator[str]:
        if 0 < self.angle < 360 or not self.walls:
            yield N_("Lights that shine in a cone or through walls became ordinary lights.")
        if not self.is_darkness and self.dim != 2 * self.bright:
            yield N_("Some lights were resized, so that dim light reaches twice as far as bright light.")


class FoundryScene(_Document):
    model_config = ConfigDict(extra="allow")

    width: float = Field(ge=1, le=LONGEST)
    height: float = Field(ge=1, le=LONGEST)
    padding: Length = 0.25
    size: float = _at("grid.size", "grid", ge=1, le=LONGEST)
    type: int = _at("grid.type", "gridType", default=1)
    distance: float = _at("grid.distance", "gridDistance", default=SQUARE_FEET, ge=0.001, le=LONGEST)
    units: str = _at("grid.units", "gridUnits", default="")
    offset_x: Length = _at("background.offsetX", "shiftX", default=0)
    offset_y: Length = _at("background.offsetY", "shiftY", default=0)
    rotation: float = _at("background.rotation", default=0)
    scale_x: float = _at("background.scaleX", default=1)
    scale_y: float = _at("background.scaleY", default=1)
    darkness: float = _at("environment.darknessLevel", "darkness", default=0)
    global_light: bool = _at("environment.globalLight.enabled", "globalLight", default=True)
    token_vision: bool = _at("tokenVision", default=True)
    levels: list[object] = Field(default_factory=list)
    walls: list[_Wall] = Field(default_factory=list)
    lights: list[_Light] = Field(default_factory=list)

    @property
    def _light(self) -> LightLevel:
        return "dark" if self.darkness >= _DARK_FROM else "dim" if self.darkness > _DIM_ABOVE else "bright"

    def _square_pixels(self) -> float | None:
        """None if the scene is in other units, or too large or small to play on in squares of five feet."""
        feet = _FEET_IN.get(self.units.strip().rstrip(".").casefold())
        pixels = feet and self.size * SQUARE_FEET / (self.distance * feet)
        fits = pixels and all(1 <= side / pixels <= limits.MAP_SQUARES for side in (self.width, self.height))
        return pixels if fits else None

    def read(self) -> MapFile:
        if self.type in _HEXAGONAL:
            raise Malformed("hex_grid", _("This scene has a hexagonal grid. Fivefoot plays on squares."))
        pixels = self._square_pixels() or self.size
        # The offset moves the picture under the grid. The map starts at the last grid line before the picture.
        x, y = -self.offset_x / pixels, -self.offset_y / pixels
        frame = PictureFrame(
            left=x - floor(x), top=y - floor(y), width=self.width / pixels, height=self.height / pixels
        )
        # Foundry multiplies by the inverse, and a division would sometimes round the other way.
        left, top = (ceil(self.padding * side * (1 / self.size)) * self.size for side in (self.width, self.height))

        def in_squares(across: float, down: float) -> Point:
            return (across - left) / pixels - floor(x), (down - top) / pixels - floor(y)

        walls = [
            rough_wall(
                in_squares(*wall.c[:2]),
                in_squares(*wall.c[2:]),
                wall.kind,
                open=wall.door > 0 and wall.ds == _OPEN,
                locked=wall.door > 0 and wall.ds == _LOCKED,
            )
            for wall in self.walls
            if wall.kind
        ]
        feet = self.size / self.distance / pixels * SQUARE_FEET
        lights = [
            RoughLight(in_squares(light.x, light.y), light.radius * feet, self._is_on(light), light.is_darkness)
            for light in self.lights
        ]
        size = whole_squares(frame.left + frame.width, frame.top + frame.height)
        found = fitted(*size, walls, lights, list(self._warnings()))
        found.frame, found.gridless, found.light = frame, self.type == _GRIDLESS, self._light
        return found

    def _is_on(self, light: _Light) -> bool:
        return not light.hidden and light.least_darkness <= self.darkness <= light.most_darkness

    def _warnings(self) -> Iterator[str]:
        yield _("A Foundry scene holds no picture. Add one in the scene's settings.")
        if self._square_pixels() is None:
            words = _("A square of this scene is {distance:g} {units}. Here each counts as 5 feet.")
            yield words.format(distance=self.distance, units=self.units[:20] or "ft")
        parts: list[_Wall | _Light] = [*self.walls, *self.lights]
        yield from map(_, dict.fromkeys(loss for part in parts for loss in part.losses()))
        if any(light.is_darkness and not self._is_on(light) for light in self.lights):
            yield _("Darkness that was switched off was left out.")
        if self._light != "bright":
            yield _("The scene is dim or dark, as it was in Foundry. The scene's settings change its light.")
        elif self.token_vision and not self.global_light:
            yield _("In Foundry only its lights lit this scene. For that, choose Darkness in the scene's settings.")
        if not self.token_vision:
            yield _("In Foundry the players saw all of this scene. For that, turn off fog in the scene's settings.")
        if (self.rotation % 360, self.scale_x, self.scale_y) != (0, 1, 1):
            yield _("The picture was turned or scaled in Foundry. Do the same to it before you add it.")
        if len(self.levels) > 1:
            yield _("The walls and lights of all the scene's levels were put on one map.")
        if left_out := [_(words) for key, words in _NOT_READ.items() if (self.model_extra or {}).get(key)]:
            yield _("These parts of the scene were left out: {parts}.").format(parts=", ".join(left_out))
