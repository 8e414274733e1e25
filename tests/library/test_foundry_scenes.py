import io
import json

import pytest
from PIL import Image

from app.errors import Malformed
from app.library.reading import read_file
from tests.support.table import Table, ok


def scene(**changes):
    """Ten squares each way, inside a margin of 300 pixels."""
    return {"width": 1000, "height": 1000, "padding": 0.25, "grid": {"size": 100}, "walls": [], **changes}


def read(**changes):
    return read_file(json.dumps(scene(**changes)).encode())


def wall(row=0, **changes):
    return {"c": [500, 400 + 100 * row, 700, 400 + 100 * row], **changes}


def light(**config):
    return {"x": 800, "y": 800, "config": config}


def test_a_scene_loses_its_margin_and_keeps_its_doors():
    walls = [wall(0), wall(1, door=1, ds=2), wall(2, sight=0), wall(3, move=0), wall(4, sight=30), wall(5, door=2)]
    found = read(width=1050, walls=walls, lights=[light(bright=0, dim=30), light(bright=10, dim=20) | {"hidden": True}])
    assert (found.width, found.height, found.walls[0].start, found.walls[1].locked) == (11, 10, (2, 1), True)
    assert [each.kind for each in found.walls] == ["wall", "door", "window", "curtain", "window", "secret-door"]
    assert [(each.at, each.feet, each.lit) for each in found.lights] == [((5, 5), 15, True), ((5, 5), 10, False)]


def test_the_margin_is_rounded_as_foundry_rounds_it():
    found = read(width=4200, height=4200, grid={"size": 150}, walls=[{"c": [1200, 1350, 1500, 1350]}])
    assert (found.walls[0].start, found.walls[0].to) == ((0, 1), (2, 1))


@pytest.mark.parametrize("offset", [{"background": {"offsetX": 50, "offsetY": -130}}, {"shiftX": 50, "shiftY": -130}])
@pytest.mark.parametrize("pixels", [(1000, 1000), (500, 500), (500, 1000)])
def test_a_wall_lies_on_the_pixel_that_it_lay_on_in_foundry_and_on_the_same_grid_line(client, offset, pixels):
    gm, image, data = Table(client, width=None), Image.new("L", (1000, 1000)), io.BytesIO()
    image.paste(255, (250, 170, 1000, 1000))
    image.resize(pixels).save(data, "PNG")
    gm.use(gm.upload(json.dumps(scene(walls=[wall(2)], **offset))))
    picture = ok(gm.request("POST", f"{gm.path}/picture", content=data.getvalue()))
    served = Image.open(io.BytesIO(gm.request("GET", f"{gm.path}/pictures/{picture['id']}").content))
    corner = served.convert("L").point(lambda grey: grey > 128).getbbox()[:2]
    assert [each * picture["width"] / served.width for each in corner] == pytest.approx([3, 2], abs=0.03)
    assert (gm.map()["walls"][0]["from"], picture["width"], picture["height"]) == ([3, 2], 11, 11)


@pytest.mark.parametrize(
    ("grid", "squares", "feet"),
    [
        ({"distance": 10}, 20, 30),
        ({"distance": 1.5, "units": "m"}, 10, 100),
        ({"distance": 2.5, "units": "ft."}, 5, 30),
    ],
)
def test_a_square_is_five_feet_whatever_the_scenes_grid_measures(grid, squares, feet):
    found = read(grid={"size": 100, **grid}, walls=[wall()], lights=[light(bright=30, dim=60)])
    assert (found.width, found.walls[0].start[0], found.lights[0].feet) == (squares, squares / 5, feet)
    assert len(found.warnings) == 1


@pytest.mark.parametrize("config", [{"negative": True, "dim": 20}, {"luminosity": -0.5, "bright": 20}, {"dim": -20}])
def test_a_negative_light_is_an_area_of_darkness(client, config):
    gm = Table(client, width=None)
    gm.use(gm.upload(json.dumps(scene(lights=[light(**config)]))))
    gm.add("Near", [8, 5])
    gm.add("Far", [9, 5])
    assert (gm.view()["areas"][0]["name"], gm.caught(), gm.map()["lights"]) == ("Darkness", {"Near"}, [])


def test_a_scene_keeps_its_darkness_and_its_lack_of_a_grid(client):
    gm = Table(client, width=None)
    gm.use(gm.upload(json.dumps(scene(grid={"size": 100, "type": 0}, environment={"darknessLevel": 0.75}))))
    assert gm.map()["scene"].items() >= {"gridless": True, "light": "dark"}.items()
    assert [read(darkness=level).light for level in (0.25, 0.5, 1)] == ["bright", "dim", "dark"]


def test_an_older_scene_reads_as_a_newer_one_does():
    new = read(
        grid={"size": 100, "type": 0, "distance": 10},
        walls=[wall(0, sight=0), wall(1)],
        lights=[light(bright=20, dim=40)],
    )
    old = read(
        grid=100,
        gridType=0,
        gridDistance=10,
        shiftX=None,
        walls=[wall(0, move=1, sense=0), wall(1, move=1, sense=1)],
        lights=[{"x": 800, "y": 800, "bright": 20, "dim": 40}],
    )
    assert old == new


@pytest.mark.parametrize("fault", [{"grid": 0}, {"grid": {"size": 100, "distance": 0}}])
def test_a_scene_with_a_measure_of_nothing_is_refused(fault):
    with pytest.raises(Malformed, match=next(iter(fault))):
        read(**fault)


LOSSES = {
    "One-way": {"walls": [wall(dir=1)]},
    "terrain walls": {"walls": [wall(sense=2)]},
    "Doors that can be seen": {"walls": [wall(door=1, sight=0)]},
    "light and sight": {"walls": [wall(light=0)]},
    "heights": {"walls": [wall(flags={"wall-height": {"top": 10}})]},
    "cone": {"lights": [light(angle=90)]},
    "resized": {"lights": [light(bright=20, dim=25)]},
    "light off the map": {"lights": [light() | {"x": 0}]},
    "switched off": {"lights": [light(negative=True, dim=20) | {"hidden": True}]},
    "6 mi": {"grid": {"size": 100, "distance": 6, "units": "mi"}},
    "500 ft": {"grid": {"size": 100, "distance": 500}},
    "dim or dark": {"darkness": 1},
    "only its lights": {"environment": {"globalLight": {"enabled": False}}},
    "turn off fog": {"tokenVision": False},
    "turned": {"background": {"rotation": 90}},
    "levels": {"levels": [{}, {}]},
    "tiles, tokens": {"tiles": [{}], "tokens": [{}], "notes": []},
}


@pytest.mark.parametrize("words", LOSSES)
def test_what_does_not_come_over_is_reported(words):
    _no_picture, warning = read(**LOSSES[words]).warnings
    assert words in warning
