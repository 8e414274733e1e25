"""Universal VTT maps, as Dungeondraft and Dungeon Alchemist write them. All lengths are in squares."""

import binascii
from itertools import pairwise

from pydantic import Field, field_validator

from app import limits
from app.encounter.model.scene import PictureFrame
from app.errors import Malformed, TooLarge
from app.i18n import _, ngettext
from app.library.foreign import Foreign
from app.library.maps import Length, MapFile, RoughLight, fitted, rough_wall, whole_squares
from app.rules.space.space import SQUARE_FEET, Point


class _Point(Foreign):
    x: Length
    y: Length


class _Resolution(Foreign):
    map_size: _Point
    map_origin: _Point = _Point(x=0, y=0)


class _Portal(Foreign):
    bounds: tuple[_Point, _Point]
    closed: bool = True

    @field_validator("closed", mode="before")
    @classmethod
    def _unwrapped(cls, closed: object) -> object:
        """Some exporters write a list of one."""
        return closed[0] if isinstance(closed, list) and len(closed) == 1 else closed


class _Light(Foreign):
    position: _Point
    range: Length


class UniversalVtt(Foreign):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] = Field(default_factory=list)
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Light] | None = None
    image: str | None = None

    def _on_picture(self, point: _Point) -> Point:
        origin = self.resolution.map_origin
        return point.x - origin.x, point.y - origin.y

    def read(self) -> MapFile:
        size = self.resolution.map_size
        width, height = whole_squares(size.x, size.y)
        outlines = self.line_of_sight + (self.objects_line_of_sight or [])
        if sum(map(len, outlines)) > limits.FILE_CORNERS:
            raise TooLarge("too_many", _("A map may have at most {limit} walls.").format(limit=limits.WALLS))
        walls = [rough_wall(a, b) for line in outlines for a, b in pairwise(map(self._on_picture, line))]
        # `closed` says only whether sight is blocked. As open doors, windows would let tokens through.
        for portal in self.portals or []:
            start, to = map(self._on_picture, portal.bounds)
            walls.append(rough_wall(start, to, "door" if portal.closed else "window"))
        # The one range is where the light fades out, so it is bright to half of that.
        lights = [
            RoughLight(self._on_picture(light.position), light.range * SQUARE_FEET / 2) for light in self.lights or []
        ]
        found = fitted(width, height, walls, lights, [])
        if windows := sum(wall.kind == "window" for wall in found.walls):
            words = ngettext(
                "{count} opening that does not block sight became a window. The wall tool changes its kind.",
                "{count} openings that do not block sight became windows. The wall tool changes their kind.",
                windows,
            )
            found.warnings.append(words.format(count=windows))
        found.picture, found.frame = self._picture(), PictureFrame(width=size.x, height=size.y)
        if found.picture is None:
            found.warnings.append(_("The file holds no picture. Add one in the scene's settings."))
        return found

    def _picture(self) -> bytes | None:
        """Some files hold nothing here, and some the path of a picture on their maker's computer."""
        text = (self.image or "").rpartition("base64,")[2]
        try:
            return None if "." in text else binascii.a2b_base64(text) or None
        except (binascii.Error, ValueError) as error:
            raise Malformed("bad_picture", _("The picture inside the map file is damaged or cut off.")) from error
