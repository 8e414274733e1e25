import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, PngImagePlugin

from app.errors import Malformed, TooLarge
from app.library.pictures import portrait
from tests.support.boards import picture_file, two_rooms
from tests.support.table import Table, ok


def saved(image, format="PNG", **options):
    image.save(data := io.BytesIO(), format, **options)
    return data.getvalue()


def face(data):
    return np.array(Image.open(io.BytesIO(portrait(data))).convert("RGBA")).astype(int)


def blank_png(side, depth=1, interlaced=False):
    pixels = b"" if interlaced else zlib.compress(bytes((side * depth // 8 + 1) * side), 1)
    chunks = b"IHDR" + struct.pack(">IIBBBBB", side, side, depth, 0, 0, 0, interlaced), b"IDAT" + pixels, b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )


@pytest.mark.parametrize(
    ("mode", "format"), [("L", "PNG"), ("LA", "PNG"), ("P", "PNG"), ("L", "JPEG"), ("CMYK", "JPEG"), ("RGBA", "WEBP")]
)
def test_grey_stays_grey_in_every_kind_of_picture(mode, format):
    grey = face(saved(Image.new("RGB", (40, 40), "#666").convert(mode), format))[9, 9]
    assert grey == pytest.approx([102, 102, 102, 255], abs=25 if mode == "CMYK" else 3)


def test_a_grey_of_sixteen_bits_keeps_its_shade():
    assert face(saved(Image.new("I;16", (40, 40), 0x4000)))[9, 9] == pytest.approx([64, 64, 64, 255], abs=3)


def test_a_png_may_carry_megabytes_of_notes():
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "x" * 3 * 2**20, zip=True)
    image = Image.new("RGB", (40, 40), "teal")
    assert portrait(saved(image, pnginfo=notes)) == portrait(saved(image))


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_turned_upright_and_one_that_is_cut_off_is_refused(format):
    image, exif = Image.new("L", (60, 60)), Image.Exif()
    image.paste(255, (0, 0, 30, 60))
    exif[ExifTags.Base.Orientation] = 6
    assert (face(saved(image, format, exif=exif))[[20, 230], 230, 0] > 128).tolist() == [True, False]
    whole = picture_file(9, 9, format=format)
    with pytest.raises(Malformed, match="cut off"):
        portrait(whole[: len(whole) * 2 // 3])


def test_a_picture_of_another_format_is_not_called_damaged():
    with pytest.raises(Malformed, match=r"^The picture is not PNG, JPEG or WebP"):
        portrait(picture_file(1, 1, format="GIF"))


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="it reads Linux's account of memory")
def test_the_largest_portrait_takes_under_300_megabytes():
    script = (
        "import sys; from app.library.pictures import portrait; portrait(sys.stdin.buffer.read());"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    kilobytes = subprocess.check_output([sys.executable, "-c", script], input=blank_png(12_240))
    assert int(kilobytes) < 300_000


def test_a_huge_picture_that_cannot_be_read_row_by_row_is_refused_with_the_remedy():
    with pytest.raises(TooLarge, match="not interlaced"):
        portrait(blank_png(12_000, 16, interlaced=True))


@pytest.fixture
def aligned(client):
    gm = Table(client, width=None)
    gm.use(gm.upload(picture_file(15, 10, 40), "crypt 15x10.png"))
    gm.picture = ok(gm.request("POST", f"{gm.path}/alignment", json={"squares": 3, "box": [[1.25, 1.5], [3.25, 3]]}))
    return gm


@pytest.mark.parametrize("zoom", [1, 2])
def test_a_picture_of_the_same_shape_keeps_the_alignment(aligned, zoom):
    old = aligned.picture
    new = ok(aligned.request("POST", f"{aligned.path}/picture", content=picture_file(15, 10, 40 * zoom, "JPEG")))
    assert new["id"] != old["id"] and (new["width"], new["height"]) == (old["width"], old["height"])
    assert [new["scale"], *new["offset"]] == pytest.approx([each * zoom for each in (old["scale"], *old["offset"])])


def test_a_picture_of_another_shape_is_laid_across_the_map(aligned):
    new = ok(aligned.request("POST", f"{aligned.path}/picture", content=picture_file(10, 10)))
    assert (new["offset"], new["width"], new["height"]) == ([0, 0], *[aligned.picture["width"]] * 2)


def test_aligning_to_the_present_width_changes_nothing(aligned):
    ok(aligned.request("POST", f"{aligned.path}/alignment", json={"squares": aligned.picture["width"]}))
    assert aligned.map()["scene"]["picture"] == aligned.picture


def test_the_same_picture_is_stored_once(client, hall):
    gm, stored = Table(client, width=None), hall.folder.pictures.path
    gm.use(gm.upload(two_rooms()))
    before = set(stored.iterdir())
    gm.use(gm.upload(two_rooms()))
    ok(gm.request("POST", f"{gm.path}/picture", content=picture_file(24, 12)))
    assert set(stored.iterdir()) == before
