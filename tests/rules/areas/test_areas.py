import pytest

from tests.support.boards import drawn, squares
from tests.support.table import ok


@pytest.fixture
def area(client):
    def ask(shape, feet, part="squares", at=None, size="medium", **more):
        source = {"source": {"at": at, "size": size}} if at else {}
        return squares(ok(client.post("/api/rules/area", json={"shape": shape, "feet": feet, **source, **more}))[part])

    return ask


def test_a_burst_spreads_from_a_corner(area):
    assert area("burst", 20, origin=[10, 10]) == {
        (x + 6, y + 6)
        for x, y in drawn("""
            . . . # # . . .
            . # # # # # # .
            . # # # # # # .
            # # # # # # # #
            # # # # # # # #
            . # # # # # # .
            . # # # # # # .
            . . . # # . . .
        """)
    }


@pytest.mark.parametrize(("feet", "count"), [(5, 4), (10, 12), (15, 24), (25, 68), (30, 96), (40, 172), (60, 384)])
def test_bursts_are_counted_and_not_drawn_as_circles(area, feet, count):
    assert len(area("burst", feet, origin=[-3, 2])) == count


def test_a_cone_starts_next_to_its_source(area):
    assert area("cone", 15, at=[5, 5], direction="se") == {(6, 6), (7, 6), (8, 6), (6, 7), (7, 7), (6, 8)}
    assert area("cone", 15, at=[5, 5], direction="e") == {(6, 5)} | {(x, y) for x in (7, 8) for y in (4, 5, 6)}


def test_a_long_straight_cone_has_two_placements(area):
    west = drawn("""
        . . . # # . . .
        . # # # # # # .
        # # # # # # # #
        . # # # # # # .
        . . # # # # . .
        . . . # # . . .
        . . . . C . . .
    """)
    assert area("cone", 30, at=[0, 0], direction="n") == west
    assert area("cone", 30, at=[0, 0], direction="n", corner=[1, 0]) == {(x + 1, y) for x, y in west}
    assert area("cone", 30, at=[0, 0], toward=[1, -6]) == {(x + 1, y) for x, y in west}


@pytest.mark.parametrize(("feet", "straight", "diagonal"), [(20, 14, 11), (40, 48, 43), (50, 74, 67), (60, 104, 96)])
def test_cones_are_the_same_size_in_every_direction(area, feet, straight, diagonal):
    assert {len(area("cone", feet, at=[1, 1], direction=way)) for way in ("n", "e", "s", "w")} == {straight}
    assert {len(area("cone", feet, at=[1, 1], direction=way)) for way in ("ne", "se", "sw", "nw")} == {diagonal}


def test_a_large_source_starts_a_cone_from_any_of_its_squares(area):
    assert (2, 0) in area("cone", 15, at=[0, 0], size="large", direction="e")
    assert (2, 1) in area("cone", 15, at=[0, 0], size="large", direction="e", corner=[2, 1])


@pytest.mark.parametrize(
    ("size", "counts"), [("tiny", [8, 20, 36, 120]), ("large", [12, 28, 48, 144]), ("huge", [16, 36, 60, 168])]
)
def test_an_emanation_grows_with_its_source(area, size, counts):
    assert [len(area("emanation", feet, at=[0, 0], size=size)) for feet in (5, 10, 15, 30)] == counts


def test_a_line_goes_straight_in_any_direction(area):
    assert area("line", 30, at=[5, 5], toward=[6, 5]) == {(x, 5) for x in range(6, 12)}
    assert area("line", 30, at=[5, 5], toward=[5, 0]) == {(5, y) for y in range(-1, 5)}
    assert area("line", 30, at=[0, 0], toward=[-1, 1]) == {(-step, step) for step in range(1, 5)}
    assert area("line", 30, at=[0, 0], toward=[3, -5], corner=[0, 0]) == drawn("""
        . . #
        . # #
        . # .
        # # .
        # . .
        C . .
    """)
    assert area("line", 10, at=[0, 0], toward=[9, 0], width=10) == {(1, 0), (2, 0), (1, 1), (2, 1)}


WALL = [{"from": [7, -20], "to": [7, 5]}, {"from": [7, 6], "to": [7, 30]}]


def test_walls_cut_an_area_off(area):
    def beyond(part, *more):
        return {square for square in area("burst", 20, part, origin=[5, 5], walls=[*WALL, *more]) if square[0] >= 7}

    assert {(8, 5), (7, 6)} <= beyond("squares")
    assert (7, 6) in beyond("cover") and (8, 5) not in beyond("cover")
    assert (7, 2) in beyond("blocked")
    assert beyond("squares", {"from": [7, 5], "to": [7, 6], "kind": "door"}) == set()
    assert len(area("burst", 20, origin=[5, 5], walls=[{"from": [7, -20], "to": [7, 30], "kind": "bars"}])) == 44


@pytest.mark.parametrize(
    "aim",
    [{"shape": "cone", "direction": "e"}, {"shape": "cone", "direction": "ne"}, {"shape": "line", "toward": [9, 2]}],
)
def test_nothing_is_cast_through_a_wall_at_the_sources_edge(area, aim):
    assert area(feet=30, at=[6, 2], walls=WALL, **aim) == set()


def test_a_wall_off_the_grid_shields_the_squares_that_stand_behind_it(area):
    assert max(x for x, _ in area("burst", 20, origin=[5, 5], walls=[{"from": [7.3, -9], "to": [7.3, 20]}])) == 6


def test_a_line_stops_at_a_barrier(area):
    assert area("line", 30, at=[0, 0], toward=[1, 0], walls=[{"from": [3, -1], "to": [3, 2]}]) == {(1, 0), (2, 0)}


@pytest.mark.parametrize(
    "body",
    [
        {"shape": "burst", "feet": 20},
        {"shape": "cone", "feet": 20, "direction": "e"},
        {"shape": "burst", "feet": 505, "origin": [0, 0]},
        {"shape": "line", "feet": 20, "source": {"at": [0, 0]}, "toward": [0, 0]},
        {"shape": "cone", "feet": 20, "source": {"at": [0, 0]}, "direction": "e", "corner": [0, 0]},
    ],
)
def test_an_area_that_makes_no_sense_is_refused(client, body):
    response = client.post("/api/rules/area", json=body)
    assert response.status_code == 422
    assert response.json().keys() - {"in_words"} == {"code", "message"}


ARCHWAY = [{"from": [10, 0], "to": [10, 6]}, {"from": [10, 7], "to": [10, 14]}]


@pytest.mark.parametrize(
    "aim",
    [
        {"shape": "cone", "feet": 15, "direction": "e"},
        {"shape": "cone", "feet": 30, "direction": "e"},
        {"shape": "cone", "feet": 30, "direction": "e", "corner": [10, 7]},
        {"shape": "line", "feet": 30, "toward": [15, 6]},
        {"shape": "burst", "feet": 20, "origin": [10, 6]},
        {"shape": "burst", "feet": 20, "origin": [10, 7]},
    ],
)
def test_an_area_passes_an_archway_and_gives_no_cover_straight_ahead(area, aim):
    ahead = {(10, 6), (11, 6), (12, 6)}
    assert ahead <= area(at=[9, 6], walls=ARCHWAY, **aim) - area(part="cover", at=[9, 6], walls=ARCHWAY, **aim)


def test_a_burst_on_a_walls_free_end_spreads_to_both_sides_wherever_its_caster_stands(area):
    assert {(9, 4), (10, 4), (12, 6)} <= area("burst", 20, at=[7, 2], origin=[10, 6], walls=ARCHWAY)


def test_a_burst_on_a_rooms_corner_keeps_to_its_casters_side(area):
    corner = [{"from": [5, 5], "to": [15, 5]}, {"from": [5, 5], "to": [5, 15]}]
    assert area("burst", 5, at=[8, 8], origin=[5, 5], walls=corner) == {(5, 5)}
    assert area("burst", 5, at=[8, 3], origin=[5, 5], walls=corner) == {(4, 4), (5, 4), (4, 5)}


def test_a_wall_that_ends_on_the_far_side_of_another_does_not_part_a_burst(area):
    tee = [{"from": [5, 0], "to": [5, 10]}, {"from": [5, 5], "to": [9, 5]}]
    assert area("burst", 5, at=[2, 2], origin=[5, 5], walls=tee) == {(4, 4), (4, 5)}


def test_a_crack_between_two_walls_lets_nothing_through(area):
    cracked = [{"from": [10, 0], "to": [10, 6]}, {"from": [10, 6.08], "to": [10, 14]}]
    assert max(x for x, _ in area("burst", 20, at=[7, 6], origin=[10, 6], walls=cracked)) == 9


def test_a_short_straight_cone_is_even_on_both_sides_of_a_corridors_mouth(area):
    corridor = [{"from": [0, y], "to": [11, y]} for y in (6, 7)]
    for part, expected in (("squares", {5, 6, 7}), ("cover", {5, 7})):
        assert {y for x, y in area("cone", 15, part, at=[9, 6], direction="e", walls=corridor) if x == 11} == expected
