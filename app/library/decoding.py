"""Reading an uploaded picture within a bound on memory. libvips reads most a few rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from math import sqrt
from tempfile import TemporaryFile
from typing import IO
from weakref import finalize

import pyvips  # type: ignore[import-untyped]
from pyvips import Image

from app import limits
from app.errors import Malformed, TooLarge
from app.i18n import _

_MEMORY = 175 * 2**20
"""What a worker may spend on one picture."""
_LEAST_ROOM = 20 * 2**20
_BYTES_A_PIXEL = 8
"""Of the shrunk picture, at the worst moment of decoding or encoding it."""
_ROWS_HELD = 2_000
_LONGEST_SIDE = 20_000
_MOST_EXIF_BYTES = 2**16
_SIDEWAYS = (5, 6, 7, 8)
_IN_ORDER = {"access": "sequential", "fail_on": "truncated"}

pyvips.cache_set_max(0)
pyvips.concurrency_set(1)


def format_of(data: bytes) -> str | None:
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "webp"
    return "png" if data.startswith(b"\x89PNG") else "jpeg" if data.startswith(b"\xff\xd8\xff") else None


@contextmanager
def decoding() -> Iterator[None]:
    """Pixels are read only when they are needed, so damage may show at any step."""
    try:
        yield
    except pyvips.Error as error:
        raise Malformed("bad_picture", _("The picture is damaged or cut off.")) from error


def spooled(image: Image) -> Image:
    """On disk, so that it can be read in any order."""
    file = Image.new_temp_file("%s.v")
    image.write(file)
    return file


class Upload:
    """Its file waits on disk. Only the header is read until it is `shrunk`, which can be done once."""

    def __init__(self, data: bytes) -> None:
        if (format := format_of(data)) is None:
            raise Malformed("bad_picture", _("The picture is not PNG, JPEG or WebP. Save it as one of those."))
        self.digest, self._format, self._file = sha256(data).hexdigest(), format, TemporaryFile()  # noqa: SIM115
        finalize(self, self._file.close)
        self._file.write(data)
        with decoding():
            self._image = image = _png(data) if format == "png" else self._opened()
        turned = image.get_typeof("orientation") and image.get("orientation") in _SIDEWAYS
        self.size: tuple[int, int] = (image.height, image.width) if turned else (image.width, image.height)
        self._pixels: int = image.width * image.height
        if self._pixels > limits.PICTURE_PIXELS or max(self.size) > _LONGEST_SIDE:
            words = _("The picture has more than {limit} million pixels, or more than {side} to a side.")
            raise TooLarge("picture_too_large", words.format(limit=limits.PICTURE_PIXELS // 10**6, side=_LONGEST_SIDE))
        room = _MEMORY - self._bytes_held(data)
        if room < _LEAST_ROOM:
            words = _(
                "The picture is too large for the way it was saved. Save it as a JPEG that is not progressive, "
                "or as an 8-bit PNG that is not interlaced."
            )
            raise TooLarge("picture_too_large", words)
        # A JPEG or PNG has let go of what it held by the time that its shrunk copy is encoded.
        self.most_pixels = (room if format == "webp" else _MEMORY) / _BYTES_A_PIXEL

    def original(self) -> bytes:
        self._file.seek(0)
        return self._file.read()

    def _opened(self, **options: float) -> Image:
        load = Image.webpload_source if self._format == "webp" else Image.jpegload_source
        return load(_source(self._file), **_IN_ORDER, **options)

    def _bytes_held(self, data: bytes) -> float:
        """By the decoder. Some ways of saving cannot be read row by row."""
        image = self._image
        if self._format == "webp":
            return len(data) + (0 if _is_plain_lossy(data) else 5 * self._pixels)
        row: int = image.width * image.bands * (2 if image.format == "ushort" else 1)
        rows: float = image.height if image.get_typeof("interlaced") else 0
        if self._format == "jpeg" and (image.bands != 3 or image.get("jpeg-chroma-subsample") != "4:2:0"):
            rows *= 2
        return row * max(rows, _ROWS_HELD)

    def shrunk(self, factor: float) -> Image:
        """Upright, in 8-bit sRGB, and never enlarged. It is smaller than asked if `most_pixels` demands."""
        factor = min(factor, 1, sqrt(self.most_pixels / self._pixels))
        image = self._image
        del self._image
        width, height = max(1, round(image.width * factor)), max(1, round(image.height * factor))
        if self._format == "webp":
            image = self._opened(scale=max(width / image.width, height / image.height))
        return spooled(resized(image.colourspace("srgb"), width, height)).autorot()


def resized(image: Image, width: int, height: int) -> Image:
    return image.resize(width / image.width, vscale=height / image.height, kernel="cubic")


def _source(file: IO[bytes]) -> pyvips.Source:
    """It outlives the file object."""
    file.flush()
    file.seek(0)
    return pyvips.Source.new_from_descriptor(file.fileno())


def _png(data: bytes) -> Image:
    with TemporaryFile() as file:
        file.writelines(_png_without_notes(data))
        return Image.pngload_source(_source(file), **_IN_ORDER)


def _png_without_notes(data: bytes) -> Iterator[memoryview]:
    """Text and profiles are no use here, and a few kilobytes of them can unpack to gigabytes."""
    view, at = memoryview(data), 8
    yield view[:at]
    while at < len(data):
        length, kind = int.from_bytes(data[at : at + 4]), data[at + 4 : at + 8]
        if kind.isupper() or kind == b"tRNS" or (kind == b"eXIf" and length < _MOST_EXIF_BYTES):
            yield view[at : at + length + 12]
        at += length + 12


def _is_plain_lossy(data: bytes) -> bool:
    """Whether a WebP has no transparency, animation or lossless part."""
    at = 12
    while (kind := data[at : at + 4]) in (b"VP8X", b"ICCP"):
        at += 8 + (int.from_bytes(data[at + 4 : at + 8], "little") + 1) // 2 * 2
    return kind == b"VP8 "
