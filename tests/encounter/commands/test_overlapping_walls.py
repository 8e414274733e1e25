"""Walls that overlap merge, and a door cuts whatever it lies on, in any order."""

import json
import random
from itertools import combinations, pairwise

import pytest
import shapely

from app import limits
from app.rules.space.layout import Layout
from app.rules.space.overlaps import merged
from app.rules.space.walls import Wall
from tests.support.boards import points, two_rooms


def ends(gm):
    return sorted((*sorted([wall["from"], wall["to"]]), wall["kind"]) for wall in gm.map()["walls"])


def room(gm, left, top, right, bottom):
    corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
    gm.do("add_walls", walls=[{"from": start, "to": to} for start, to in pairwise(corners)])


def passes(gm, origin, square):
    return square in gm.preview("area", shape="burst", feet=30, origin=origin)["squares"]


def only_when_open(gm, door, origin, square):
    shut = passes(gm, origin, square)
    gm.do("set_door", door=door, open=True)
    return passes(gm, origin, square) and not shut


@pytest.mark.parametrize("door_at", range(3))
def test_a_door_joins_two_rooms_whenever_it_is_drawn(gm, door_at):
    steps = [lambda: room(gm, 1, 1, 6, 8), lambda: room(gm, 6, 2, 12, 9)]
    steps.insert(door_at, lambda: gm.wall([6, 4], [6, 5], "door"))
    assert only_when_open(gm, [step() for step in steps][door_at], [4, 4], [7, 4])


@pytest.mark.parametrize("door_first", [False, True])
@pytest.mark.parametrize("wall", [([5.13, 0], [5.2, 20]), ([4.1, 0], [6.1, 10]), ([4.8, -1], [4.8, 20])])
def test_a_door_sits_in_a_slanted_or_unsnapped_wall(gm, wall, door_first):
    steps = [lambda: gm.wall([5, 4], [5, 5], "door"), lambda: gm.wall(*wall)][:: 1 if door_first else -1]
    door = [step() for step in steps][not door_first]
    assert [kind for *_ends, kind in ends(gm)] == ["wall", "door", "wall"]
    assert only_when_open(gm, door, [3, 4], [6, 4])


def test_a_door_goes_through_both_faces_of_a_thick_wall_and_does_not_open_its_inside(gm):
    gm.wall([4.9, 0], [4.9, 20])
    gm.wall([5.1, 0], [5.1, 20])
    assert only_when_open(gm, gm.wall([5, 4], [5, 5], "door"), [3, 4], [6, 4])
    assert ([4.9, 4], [5.1, 4], "wall") in ends(gm)


def test_a_door_drawn_over_another_takes_its_place(gm):
    gm.wall([5, 0], [5, 20])
    gm.wall([5, 4], [5, 5], "door", locked=True)
    assert only_when_open(gm, gm.wall([5, 5], [5, 3], "door"), [3, 4], [6, 4])
    assert len(ends(gm)) == 3


def test_walls_that_overlap_become_one_and_undo_parts_them(gm):
    first = gm.wall([0, 3], [6, 3])
    assert gm.wall([9, 3], [4, 3]) == gm.wall([2, 3], [3, 3]) == first
    assert ends(gm) == [([0, 3], [9, 3], "wall")]
    while ends(gm) != [([0, 3], [6, 3], "wall")]:
        gm.do("undo")


def test_erasing_a_shared_wall_joins_the_rooms(gm):
    room(gm, 1, 1, 6, 8)
    room(gm, 6, 1, 12, 8)
    gm.do("erase", ids=[next(wall["id"] for wall in gm.map()["walls"] if wall["from"][0] == wall["to"][0] == 6)])
    assert passes(gm, [4, 4], [7, 4]) and len(ends(gm)) == 6


def test_a_door_moves_with_its_wall_and_a_wall_with_its_door(gm):
    gm.wall([0, 0], [10, 0])
    gm.wall([5, 0], [6, 0], "door")
    gm.do("move_corner", corner=[10, 0], to=[12, 9])
    assert ends(gm) == [([0, 0], [4, 3], "wall"), ([4, 3], [4.8, 3.6], "door"), ([4.8, 3.6], [12, 9], "wall")]
    gm.do("move_corner", corner=[4.8, 3.6], to=[8, 6])
    assert ends(gm) == [([0, 0], [4, 3], "wall"), ([4, 3], [8, 6], "door"), ([8, 6], [12, 9], "wall")]
    gm.do("move_corner", corner=[12, 9], to=[0, 3])
    assert ends(gm) == [([0, 0], [0, 1], "wall"), ([0, 1], [0, 2], "door"), ([0, 2], [0, 3], "wall")]


def test_a_wall_that_is_moved_onto_a_door_is_cut(gm):
    door = gm.wall([5, 4], [5, 5], "door")
    gm.wall([5, 0], [15, 10])
    gm.do("move_corner", corner=[15, 10], to=[5, 20])
    assert only_when_open(gm, door, [3, 4], [6, 4])


@pytest.fixture
def imported(gm):
    """Its file has a wall twice, and a door twice on top of that."""
    wall, door = points((8, 1), (8, 13)), {"bounds": points((8, 5), (8, 6))}
    gm.use(gm.upload(two_rooms(line_of_sight=[wall, wall[::-1]], portals=[door, door], lights=[], image="")))
    return {wall["kind"]: wall["id"] for wall in gm.map()["walls"]}


def test_an_imported_door_does_not_open_onto_a_wall(gm, imported):
    assert only_when_open(gm, imported["door"], [4, 4], [7, 4])


def test_a_door_that_is_imported_open_has_no_wall_under_it(gm):
    walls = [{"c": [600, 0, 600, 1000]}, {"c": [600, 400, 600, 500], "door": 1, "ds": 1}]
    scene = {"width": 1000, "height": 1000, "padding": 0, "grid": {"size": 100}, "walls": walls}
    gm.use(gm.upload(json.dumps(scene), "scene.json"))
    gm.add("Scout", [4, 4])
    assert gm.route("Scout", [7, 4])["feet"] == 15


def test_erasing_an_imported_wall_leaves_no_twin(gm, imported):
    gm.do("erase", ids=[imported["wall"]])
    assert {kind for *_ends, kind in ends(gm)} == {"door"}
    gm.do("erase", ids=[imported["door"]])
    assert ends(gm) == []


def test_all_the_walls_together_have_a_limit_of_length(gm):
    walls = [{"from": [0, y / 4], "to": [250, y / 4]} for y in range(limits.WALL_SQUARES // 250 + 1)]
    assert gm.refused("add_walls", walls=walls) == "too_many"


def laid(batches):
    walls = []
    for batch in batches:
        pieces = merged(walls, batch)
        walls = [piece for index, wall in enumerate([*walls, *batch]) for piece in pieces.get(index, [wall])]
    return walls


def line(wall):
    return shapely.LineString([wall.start, wall.to])


@pytest.mark.parametrize("seed", range(40))
def test_rooms_and_doors_drawn_in_any_order_leak_nowhere_and_open_everywhere(seed):
    """Two rooms share part of a wall, on a board that is turned by any angle, and the hand may slip."""
    rng = random.Random(seed)
    turn, slip = 1j ** rng.choice([0, 1, 0.5, rng.random()]), rng.choice([0, 0, 0.03])

    def at(x, y):
        point = complex(x, y) * turn + 15 + 15j
        return point.real, point.imag

    def rough(x, y, slip=slip):
        return at(x + rng.uniform(-slip, slip), y + rng.uniform(-slip, slip))

    top, bottom, doorway = rng.randint(-2, 2), rng.randint(6, 10), rng.choice([3, 3.5, 4])
    rooms = [[(-6, 0), (0, 0), (0, 8), (-6, 8)], [(0, top), (6, top), (6, bottom), (0, bottom)]]
    outlines = [[rough(*corner) for corner in corners] for corners in (*rooms, rng.choice(rooms))]
    drawn = [Wall(start=start, to=to) for corners in outlines for start, to in pairwise([*corners, corners[0]])]
    drawn += [
        Wall(start=rough(0, doorway, 2 * slip), to=rough(0, doorway + rng.choice([1, 2]), 2 * slip), kind="door")
        for _ in range(rng.randint(1, 2))
    ]
    rng.shuffle(drawn)
    cuts = [0, *sorted(rng.sample(range(1, len(drawn)), rng.choice([0, 3, len(drawn) - 1]))), len(drawn)]
    walls = laid([drawn[start:end] for start, end in pairwise(cuts)])

    for one, other in combinations(map(line, walls), 2):
        assert one.buffer(0.01, cap_style="flat").intersection(other).length < 0.15
    assert shapely.union_all([line(wall).buffer(0.15) for wall in walls]).covers(shapely.union_all([*map(line, drawn)]))
    shut = Layout(walls)
    for y in range(-20, 100):
        assert shut.stopping("sight").between(at(-3, 4), at(9, y / 10))
        assert shut.stopping("sight").between(at(3, 4), at(-9, y / 10))
        assert shut.stopping("sight").between(at(-3, 4), at(1, 2 + y / 50))
    doorway = at(-1, doorway + 0.5), at(1, doorway + 0.5)
    crossed = [wall for wall in walls if line(wall).intersects(shapely.LineString(doorway))]
    assert [wall.kind for wall in crossed] == ["door"]
    opened = Layout(wall.but(open=wall is crossed[0]) for wall in walls)
    assert not any(opened.stopping(passage).between(*doorway) for passage in ("sight", "effect", "movement"))
