import io

from PIL import Image

from tests.support.table import ok


def colour_at(gm, x, y):
    """Of the middle of a square."""
    image = Image.open(io.BytesIO(gm.request("GET", f"{gm.path}/thumbnail").content))
    scale = image.width / ok(gm.request("GET", f"{gm.path}/map"))["scene"]["width"]
    return image.getpixel((int((x + 0.5) * scale), int((y + 0.5) * scale)))


def test_a_map_with_no_picture_is_drawn_with_its_terrain_and_creatures(gm):
    gm.add("Ogre", [1, 1])
    gm.do("paint_terrain", kind="water", squares=[[4, 4]])
    (red, _green, blue), water = colour_at(gm, 1, 1), colour_at(gm, 4, 4)
    assert red > 200 > blue
    assert water[2] > water[0] + 40


def test_a_map_with_a_picture_shows_it(gm):
    Image.new("RGB", (600, 600), "lime").save(file := io.BytesIO(), "PNG")
    ok(gm.request("POST", f"{gm.path}/picture", content=file.getvalue()))
    red, green, _blue = colour_at(gm, 2, 2)
    assert green > 200 > red


def test_a_thumbnail_is_sent_again_only_once_the_encounter_has_changed(gm, client):
    url, key = f"{gm.path}/thumbnail", {"authorization": f"Bearer {gm.key}"}
    gm.add("Ogre", [1, 1])
    held = key | {"if-none-match": client.get(url, headers=key).headers["etag"]}
    assert client.get(url, headers=held).status_code == 304
    gm.do("undo")
    assert client.get(url, headers=held).status_code == 200


def test_thumbnails_and_the_home_page_open_no_encounter(gm, hall):
    gm.add("Amiri", [1, 1], side="party", hp=20)
    hall._rooms.clear()
    assert [gm.request("GET", url).status_code for url in ("/", f"{gm.path}/thumbnail")] == [200, 200]
    assert not hall._rooms
