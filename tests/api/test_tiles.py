"""The pixels of the map's picture that a seat can get."""

import io
import re
from itertools import product

import numpy as np
import shapely
from PIL import Image

from app.encounter.model.scene import TILE
from tests.support.boards import two_rooms
from tests.support.table import Table, ok

WIDTH, HEIGHT, PIXELS = 23, 11, 20


ROOM = shapely.box(4, 1, 13, 11)
SLANTED = shapely.Polygon([(13.3, 2.2), (23, 6.1), (23, 11), (16.4, 9.7)])


def pixels_in(shape):
    y, x = (np.indices((HEIGHT * PIXELS, WIDTH * PIXELS)) + 0.5) / PIXELS
    return shapely.contains_xy(shape, x, y)


def table_with_secrets_beyond(client, shape):
    """Its picture is green to half a square past the shape, and then red."""
    gm, data = Table(client, width=None), io.BytesIO()
    resolution = {"map_origin": {"x": 1, "y": 1}, "map_size": {"x": WIDTH, "y": HEIGHT}}
    gm.use(gm.upload(two_rooms(resolution=resolution, image="")))
    colours = np.where(pixels_in(shape.buffer(0.5))[..., None], (0, 200, 0), (200, 0, 0))
    Image.fromarray(colours.astype(np.uint8)).save(data, "PNG")
    picture = ok(gm.request("POST", f"{gm.path}/picture", content=data.getvalue()))
    gm.show()
    gm.mina, gm.tiles = gm.join(), f"{gm.path}/pictures/{picture['id']}"
    return gm


def assert_sent_only(gm, explored, query=""):
    """All of it, and no red, even for one who ignores the transparency."""
    whole = Image.new("RGBA", (WIDTH * PIXELS, HEIGHT * PIXELS))
    for x, y in product(range(8), range(4)):
        response = gm.mina.request("GET", f"{gm.tiles}/{x}/{y}{query}")
        if response.status_code != 404:
            tile = Image.open(io.BytesIO(response.content)).convert("RGBA")
            whole.paste(tile, (x * TILE * PIXELS, y * TILE * PIXELS))
    red, green, _blue, opacity = np.array(whole).transpose(2, 0, 1)
    assert np.minimum(green, opacity)[pixels_in(explored.buffer(-0.1))].min() > 150
    assert (red.astype(int) - green).max() < 30 and not opacity[~pixels_in(explored.buffer(0.5))].any()


def test_a_seat_gets_the_picture_of_its_room_and_nothing_past_the_wall(client):
    gm = table_with_secrets_beyond(client, ROOM)
    gm.add("Archer", [6, 5], seat=gm.mina.seat)
    assert_sent_only(gm, ROOM)


def test_a_seat_gets_what_is_revealed_now_whatever_address_it_asks_for(client):
    gm = table_with_secrets_beyond(client, SLANTED)
    gm.do("reveal")
    assert gm.mina.request("GET", f"{gm.tiles}/4/0").content == gm.request("GET", f"{gm.tiles}/4/0").content
    gm.do("undo")
    gm.do("reveal", region=list(SLANTED.exterior.coords))
    assert_sent_only(gm, SLANTED, "?seen=all")


def test_a_tiles_address_changes_with_what_is_explored_and_only_the_present_one_is_cached(client):
    gm = table_with_secrets_beyond(client, ROOM)

    def address_after(far):
        gm.do("reveal", region=[(0, 0), (far, 0), (far, 3), (0, 3)])
        return re.search(r'id="tile-0-0" href="([^"]+)"', gm.mina.request("GET", f"/play/{gm.made['id']}").text)[1]

    def is_cached(address):
        return "immutable" in gm.mina.request("GET", address).headers["cache-control"]

    first, second = address_after(1), address_after(2)
    assert list(map(is_cached, (first, second, f"{gm.tiles}/0/0"))) == [False, True, False]
    assert address_after(3) == f"{gm.tiles}/0/0" and is_cached(f"{gm.tiles}/0/0")
