from itertools import pairwise
from math import cos, radians, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.movement.mover import Mover
from app.rules.movement.paths import find_route, survey
from app.rules.movement.terrain import Ground
from app.rules.space.layout import Layout
from app.rules.space.space import Space
from app.rules.space.walls import Wall
from tests.support.table import ok

EVERYWHERE = [[x, y] for x in range(-6, 12) for y in range(-6, 12)]


@pytest.fixture
def path(client):
    return lambda to, **more: ok(client.post("/api/rules/path", json={"mover": {"at": [0, 0]}, "to": to, **more}))


def walls(*lines):
    return [Wall(start=a, to=b) for line in lines for a, b in pairwise(line)]


def way(layout, start, to, size="medium"):
    mover = Mover(Space(start, size), Layout(layout), inside=lambda square: max(map(abs, square)) < 16)
    return find_route(mover, [to])


def test_diagonals_cost_five_then_ten(path):
    assert path([3, 3]) == {"path": [[1, 1], [2, 2], [3, 3]], "feet": 20}
    assert path([3, 3], diagonals_used=3)["feet"] == 25


@pytest.mark.parametrize(("kind", "feet"), [("difficult", 35), ("greater-difficult", 50), ("favourable", 10)])
def test_terrain_is_never_multiplied_on_a_diagonal(path, kind, feet):
    assert path([3, 3], terrain=[{"squares": EVERYWHERE, "kind": kind}])["feet"] == feet


def test_favourable_terrain_costs_half_unrounded(path):
    assert path([1, 0], terrain=[{"squares": [[1, 0]], "kind": "favourable"}])["feet"] == 2.5


def test_of_equal_paths_the_straightest_is_taken(path):
    assert path([9, 3])["path"] == [[1, 0], [2, 1], [3, 1], [4, 1], [5, 2], [6, 2], [7, 2], [8, 3], [9, 3]]


def test_no_diagonal_goes_past_a_walls_corner(path):
    assert path([1, 1], walls=[{"from": [1, -5], "to": [1, 1]}]) == {"path": [[0, 1], [1, 1]], "feet": 10}


def test_there_is_no_path_into_a_closed_room(client):
    room = [{"from": a, "to": b} for a, b in pairwise([[4, 4], [6, 4], [6, 6], [4, 6], [4, 4]])]
    response = client.post("/api/rules/path", json={"mover": {"at": [0, 0]}, "to": [5, 5], "walls": room})
    assert (response.status_code, response.json()["code"]) == (409, "no_path")


def test_unused_feet_are_lost_with_each_stride():
    rubble = dict.fromkeys([(x, 0) for x in range(1, 6)], Ground(going="difficult"))
    route = find_route(Mover(Space((0, 0)), Layout(), terrain=rubble, inside=lambda square: square[1] == 0), [(5, 0)])
    assert (route.feet, route.actions) == (50, 3)


@pytest.mark.parametrize("shift", [step / 20 for step in range(20)])
@pytest.mark.parametrize("x", [3, 3.27, 3.5])
def test_a_door_of_about_five_feet_admits_a_medium_creature_wherever_it_lies(shift, x):
    jambs = walls([(x, -20), (x, shift + 0.02)], [(x, shift + 0.98), (x, 20)])
    assert way(jambs, (0, 0), (6, 0))
    assert not way(jambs, (0, 0), (6, 0), "large")
    assert not way([*jambs, Wall(start=(x, shift + 0.02), to=(x, shift + 0.98), kind="door")], (0, 0), (6, 0))


@pytest.mark.parametrize("shift", [0, 0.25, 0.5, 0.75])
def test_a_ten_foot_door_admits_a_large_creature_and_no_huge_one(shift):
    jambs = walls([(4, -20), (4, shift)], [(4, shift + 2), (4, 20)])
    assert way(jambs, (0, 0), (7, 0), "large")
    assert not way(jambs, (0, 0), (7, 0), "huge")


@pytest.mark.parametrize("degrees", range(0, 91, 9))
@pytest.mark.parametrize("shift", [0, 0.2, 0.5, 0.7])
def test_a_five_foot_passage_can_be_walked_at_any_angle(degrees, shift):
    def turned(along, aside):
        turn = radians(degrees)
        return along * cos(turn) - aside * sin(turn) + shift, along * sin(turn) + aside * cos(turn) + shift

    sides = walls(
        *(
            [turned(-4, 30 * side), turned(-4, 0.49 * side), turned(4, 0.49 * side), turned(4, 30 * side)]
            for side in (1, -1)
        )
    )
    assert way(sides, tuple(map(round, turned(-8, 0))), tuple(map(round, turned(8, 0))))


@given(st.lists(st.floats(2.5, 6), min_size=8, max_size=16), st.floats(0, 1), st.sampled_from(["medium", "large"]))
def test_nothing_walks_out_of_a_closed_cave(radii, shift, size):
    ring = [
        (r * cos(radians(360 * i / len(radii))) + shift, r * sin(radians(360 * i / len(radii))))
        for i, r in enumerate(radii)
    ]
    assert not way(walls([*ring, ring[0]]), (0, 0), (10, 10), size)


_SQUARES = st.tuples(st.integers(-5, 5), st.integers(-5, 5))


@given(
    st.dictionaries(_SQUARES, st.sampled_from(["difficult", "greater-difficult", "favourable"]), max_size=60),
    st.integers(0, 1),
    st.randoms(),
)
def test_the_route_shown_on_pick_up_is_the_route_taken(goings, diagonals, random):
    terrain = {square: Ground(going=going) for square, going in goings.items()}
    mover = Mover(Space((0, 0)), Layout(walls([(2, -2), (2, 2)])), speed=20, diagonals=diagonals, terrain=terrain)
    for route in random.sample(survey(mover, 2).routes, 5):
        assert find_route(mover, [route.steps[-1].at]) == route
