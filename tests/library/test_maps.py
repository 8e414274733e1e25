import io
import json

import numpy as np
import pytest
import shapely
from PIL import Image
from typer.testing import CliRunner

from app.cli import cli
from app.library.reading import read_file
from app.rules.movement.mover import Mover
from app.rules.movement.paths import find_route
from app.rules.sight.visibility import visible_within
from app.rules.space.layout import Layout
from app.rules.space.space import Space
from tests.support.boards import SHARED, needs_samples, picture_file, points, two_rooms
from tests.support.table import Table, ok

SAMPLES = SHARED / "samples"


@pytest.fixture
def gm(client):
    return Table(client, width=None)


def test_a_universal_vtt_map_becomes_an_encounter_with_its_origin_subtracted(gm):
    gm.use(gm.upload(two_rooms(), "Two rooms.dd2vtt"))
    found = gm.map()
    assert (found["scene"]["width"], found["scene"]["light"], len(found["walls"])) == (24, "bright", 9)
    assert [(wall["from"], wall["to"]) for wall in found["walls"] if wall["kind"] == "door"] == [
        ([12, 5.52], [12, 6.48])
    ]
    assert [(light["at"], light["feet"]) for light in found["lights"]] == [([6, 3], 20)]
    assert ok(gm.request("GET", gm.table_path))["encounters"][0]["name"] == "Two rooms"


def test_walls_are_clipped_to_the_map_and_an_unclosed_portal_is_a_window():
    lines = [points((-50, 3), (50, 3)), points((90, 90), (95, 90)), points((5, 5), (5, 5))]
    found = read_file(
        two_rooms(
            line_of_sight=lines, portals=[{"bounds": points((4, 6), (5, 6)), "closed": False}], image="C:\\maps\\a.png"
        )
    )
    assert [(wall.start, wall.to, wall.kind) for wall in found.walls] == [
        ((0, 2), (24, 2), "wall"),
        ((2, 5), (3, 5), "window"),
    ]
    assert (found.picture, len(found.warnings)) == (None, 3)


def test_a_doors_loose_ends_are_welded_to_the_wall():
    found = read_file(two_rooms(portals=[{"bounds": points((14.04, 6.56), (14.04, 7.44))}]))
    assert (found.walls[-1].start, found.walls[-1].to) == ((12, 5.52), (12, 6.48))


@pytest.mark.parametrize(("closed", "kind"), [([True], "door"), ([False], "window")])
def test_a_portal_may_say_that_it_is_closed_in_a_list(closed, kind):
    found = read_file(two_rooms(portals=[{"bounds": points((14, 6.52), (14, 7.48)), "closed": closed}]))
    assert found.walls[-1].kind == kind


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_reads_the_same(encoding):
    assert read_file(two_rooms().decode().replace(", ", ",\r\n").encode(encoding)) == read_file(two_rooms())


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (b"", 422, "empty"),
        (two_rooms()[:900], 422, "cut off"),
        (b"%PDF-1.7", 422, "not a map"),
        (b'{"name": "Ogre"}', 422, "not a map"),
        (b"[" * 100_000, 422, "not a map"),
        (b"RIFF\x24\0\0\0WAVEfmt \xff", 422, "not a map"),
        (b'{"build": {"appId": "a"}, "resolution": "1920x1080"}', 422, "not a map"),
        (b'{"grid": [[0]], "walls": [[0, 0, 1, 1]]}', 422, "not a map"),
        (b'{"type": "npc", "system": {}, "_stats": {"systemId": "dnd5e"}}', 422, "“dnd5e” system"),
        (two_rooms(line_of_sight=[[{"x": 1}]]), 422, "line_of_sight.0.0.y"),
        (two_rooms(image="AAAA"), 422, "not PNG, JPEG or WebP"),
        (picture_file(9, 9)[:200], 422, "picture is damaged"),
        (two_rooms(resolution={"map_size": {"x": 900, "y": 9}}), 413, "900 by 9"),
    ],
    ids=range(13),
)
def test_a_bad_file_is_refused_with_its_cause_and_adds_nothing(gm, data, status, words):
    response = gm.upload(data)
    assert response.status_code == status and words in response.json()["message"]
    assert ok(gm.request("GET", gm.table_path))["encounters"] == []


def size_of(gm):
    scene = gm.map()["scene"]
    return scene["width"], scene["height"]


def test_a_picture_is_aligned_by_its_name_by_a_number_or_by_a_marked_box(gm):
    gm.use(gm.upload(picture_file(30, 20, 40, "JPEG"), "crypt [30x20].jpg"))
    assert size_of(gm) == (30, 20)
    ok(gm.request("POST", f"{gm.path}/alignment", json={"squares": 15}))
    assert size_of(gm) == (15, 10)
    picture = ok(gm.request("POST", f"{gm.path}/alignment", json={"squares": 3, "box": [[1.25, 1], [2.75, 2.5]]}))
    assert (picture["scale"], picture["offset"], size_of(gm)) == (40, [-20, 0], (31, 20))
    gm.do("undo")
    assert size_of(gm) == (15, 10)


def test_a_map_without_a_picture_gets_one_afterwards(gm):
    gm.use(gm.upload(two_rooms(image="")))
    picture = ok(gm.request("POST", f"{gm.path}/picture", content=picture_file(24, 12, 30)))
    tile = gm.request("GET", f"{gm.path}/pictures/{picture['id']}/7/3").content
    assert (size_of(gm), Image.open(io.BytesIO(tile)).size) == ((24, 12), (90, 90))


def test_inspect_prints_a_line_for_each_file_and_fails_if_one_does(tmp_path):
    (tmp_path / "good").write_bytes(two_rooms())
    result = CliRunner().invoke(cli, ["inspect", str(tmp_path / "good"), str(tmp_path / "missing")])
    good, missing = map(json.loads, result.output.splitlines())
    assert good == {
        "file": str(tmp_path / "good"),
        "kind": "map",
        "width": 24,
        "height": 12,
        "walls": 8,
        "doors": 1,
        "lights": 1,
        "warnings": [],
    }
    assert (set(missing), result.exit_code) == ({"file", "error"}, 1)


@needs_samples
def test_each_sample_map_has_the_expected_size_and_doors():
    for name, expected in json.loads((SAMPLES / "expected.json").read_text())["maps"].items():
        found = read_file((SAMPLES / name).read_bytes())
        assert [found.width, found.height] == expected["grid_size"], name
        assert (found.summary()["doors"], bool(found.picture)) == (
            expected["portals_on_map"],
            bool(expected["image"]),
        ), name


@needs_samples
def test_no_sample_leaks_sight_round_a_shut_door():
    """No ray gets from one side of a door to the other through the joint at either of its ends."""
    checked = 0
    for path in (SAMPLES / "maps").rglob("*.*"):
        found = read_file(path.read_bytes())
        layout = Layout(wall.but(open=False) for wall in found.walls)
        opaque = [wall for wall in layout.walls if wall.stops("sight")]
        for door in (wall for wall in opaque if wall.kind == "door"):
            others = shapely.multilinestrings([[wall.start, wall.to] for wall in opaque if wall is not door])
            ends = np.array([door.start, door.to])
            along = (ends[1] - ends[0]) / np.hypot(*(ends[1] - ends[0]))
            across = along[::-1] * (1, -1)
            for end in (end for end in ends if others.distance(shapely.Point(end)) < 0.1):
                # Only where the wall carries on from the door: at a corner, its far side is open ground.
                outward = along * np.sign((end - ends.mean(axis=0)) @ along)
                if others.distance(shapely.Point(end + outward * 0.15)) < 0.05:
                    seen = visible_within(tuple(end + across * 0.3), layout.stopping("sight"), 20)
                    assert not seen.intersects(shapely.Point(end - across * 0.3).buffer(0.08)), (path.name, door)
                    checked += 1
    assert checked > 60


@needs_samples
def test_each_door_of_the_sample_tomb_can_be_walked_through_only_when_open():
    found = read_file((SAMPLES / "maps/dd-lich-tomb.dd2vtt").read_bytes())
    for door in (wall for wall in found.walls if wall.kind == "door"):
        x, y = map(int, door.middle)
        dx, dy = (1, 0) if abs(door.start[0] - door.to[0]) < 0.1 else (0, 1)

        def feet(open, door=door, start=(x - dx, y - dy), goal=(x + dx, y + dy)):
            layout = Layout(wall.but(open=open and wall is door) for wall in found.walls)
            route = find_route(
                Mover(Space(start), layout, inside=lambda square: min(square) >= 0 and max(square) < 48), [goal]
            )
            return route.feet if route else None

        assert feet(True) == 10 and feet(False) != 10
