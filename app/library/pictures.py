"""Cutting a map's picture into tiles, so that a player can be sent only those that are explored."""

import io
import warnings
from collections.abc import Iterator
from math import ceil

from PIL import Image, ImageOps

from app import limits
from app.encounter.scene import TILE, Picture
from app.errors import Malformed, TooLarge
from app.i18n import _

WHOLE = "whole"
_FORMATS = ("PNG", "JPEG", "WEBP")
_MOST_PIXELS_A_SQUARE = 100
_PORTRAIT_PIXELS = 256
_LONGEST_SIDE = 8192


def is_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"RIFF"))


def open_picture(data: bytes) -> Image.Image:
    """Upright, as a camera or an editor marked it."""
    too_large = _("The picture has more than {limit} million pixels.").format(limit=limits.PICTURE_PIXELS // 10**6)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > limits.PICTURE_PIXELS:
            raise TooLarge("picture_too_large", too_large)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError as error:
        raise TooLarge("picture_too_large", too_large) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Malformed("bad_picture", _("The picture is damaged or cut off, or is not PNG, JPEG or WebP.")) from error
    return image


def tile_name(x: int, y: int) -> str:
    return f"{x}-{y}"


def cut(image: Image.Image, picture: Picture) -> Iterator[tuple[str, bytes]]:
    """The whole picture, lined up with the grid, then each tile of it."""
    pixels = min(ceil(picture.scale), _MOST_PIXELS_A_SQUARE, _LONGEST_SIDE // max(picture.width, picture.height))
    left, top = picture.offset
    edges = left, top, left + picture.width * picture.scale, top + picture.height * picture.scale
    cropped = image.convert("RGBA" if image.has_transparency_data else "RGB").crop(edges)
    aligned = cropped.resize((picture.width * pixels, picture.height * pixels), Image.Resampling.BICUBIC)
    yield WHOLE, _webp(aligned)
    side = TILE * pixels
    for x in range(ceil(picture.width / TILE)):
        for y in range(ceil(picture.height / TILE)):
            box = x * side, y * side, min((x + 1) * side, aligned.width), min((y + 1) * side, aligned.height)
            yield tile_name(x, y), _webp(aligned.crop(box))


def _webp(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "WEBP", quality=80, method=1)
    return data.getvalue()


def portrait(data: bytes) -> bytes:
    """A square from near the top, where a face is."""
    image = open_picture(data)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    return _webp(ImageOps.fit(image, (_PORTRAIT_PIXELS, _PORTRAIT_PIXELS), centering=(0.5, 0.2)))
