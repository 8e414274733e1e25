import pytest

from tests.support.boards import squares


def start(gm, at=(0, 0), **sheet):
    gm.add("Mover", at, initiative=99, **{"side": "party", "hp": 50} | sheet)
    gm.do("start_combat")


def place(gm, name="Mover"):
    creature = gm[name]
    return *creature["at"], creature["elevation"]


def test_the_diagonal_count_lasts_the_turn(gm):
    start(gm)
    assert gm.do("move", "Mover", to=[3, 3]) == ["Mover Strides 20 ft."]
    assert gm.do("move", "Mover", to=[6, 6]) == ["Mover Strides 25 ft."]
    gm.next()
    assert gm.do("move", "Mover", to=[9, 9], via=[[7, 7], [8, 8]]) == ["Mover Strides 20 ft."]


def test_a_move_spends_as_many_actions_as_it_needs(gm):
    start(gm)
    assert gm.refused("move", "Mover", to=[16, 0]) == "no_actions"
    gm.do("move", "Mover", to=[6, 0])
    assert gm["Mover"]["actions_left"] == 1
    gm.do("move", "Mover", to=[20, 0], override=True)
    assert (place(gm), gm["Mover"]["actions_left"]) == ((20, 0, 0), 0)


def test_picking_up_gives_the_route_to_each_square_in_three_strides(gm):
    start(gm)
    routes = {tuple(route["path"][-1]): route for route in gm.preview("moves", "Mover")["routes"]}
    assert [routes[x, 0]["actions"] for x in (5, 6, 10, 11, 15)] == [1, 2, 2, 3, 3]
    assert (16, 0) not in routes
    assert routes[7, 3] == gm.route("Mover", [7, 3])


def test_outside_a_fight_movement_is_free_but_players_cannot_cross_walls(gm):
    mina = gm.join()
    gm.add("Mover", [0, 0], seat=mina.seat)
    gm.wall([0, 5], [30, 5], "window")
    mina.do("move", "Mover", to=[29, 4])
    assert mina.refused("move", "Mover", to=[29, 6]) == "no_path"
    gm.do("place_creature", "Mover", at=[29, 6])
    assert place(gm) == (29, 6, 0)


@pytest.mark.parametrize(
    ("other", "passes"),
    [
        ({"side": "party"}, True),
        ({}, False),
        ({"size": "tiny"}, True),
        ({"size": "huge"}, False),
        ({"size": "gargantuan"}, True),
        ({"ally_of": "party"}, True),
    ],
)
def test_passing_through_creatures(gm, other, passes):
    gm.wall([0, 1], [30, 1])
    gm.add("Other", [2, 0], **other)
    start(gm)
    assert bool(gm.route("Mover", [7, 0])) == passes


def test_a_move_cannot_end_in_an_allys_space_unless_it_lies_prone(gm):
    gm.add("Ally", [2, 0], side="party")
    start(gm)
    assert gm.refused("move", "Mover", to=[2, 0]) == "occupied"
    gm.do("set_condition", "Ally", name="prone")
    gm.do("move", "Mover", to=[2, 0])
    assert place(gm) == place(gm, "Ally")


def test_a_big_creature_pays_for_the_worst_square_that_it_newly_enters(gm):
    gm.wall([0, 2], [30, 2])
    gm.paint("difficult", [2, 1])
    start(gm, size="large")
    assert gm.route("Mover", [3, 0])["feet"] == 20


def test_a_step_goes_five_feet(gm):
    gm.paint("difficult", [2, 1])
    start(gm)
    assert gm.do("move", "Mover", to=[1, 1], action="step") == ["Mover Steps 5 ft."]
    assert gm.refused("move", "Mover", to=[2, 1], action="step") == "no_path"
    assert gm.route("Mover", [0, 2], action="step")["actions"] == 2


def test_the_prone_crawl_or_stand(gm):
    start(gm)
    gm.do("drop_prone", "Mover")
    assert gm.refused("move", "Mover", to=[1, 0]) == "prone"
    gm.do("move", "Mover", to=[1, 0], action="crawl")
    gm.do("stand", "Mover")
    assert (gm["Mover"]["actions_left"], gm["Mover"]["conditions"], place(gm)) == (0, {}, (1, 0, 0))


def test_each_way_of_moving_uses_its_own_speed(gm):
    gm.paint("water", *[[x, y] for x in range(1, 9) for y in range(20)])
    start(gm, speeds={"swim": 20, "fly": 45})
    assert gm.route("Mover", [9, 0]) is None
    assert [gm.route("Mover", [9, 0], action=action)["actions"] for action in ("swim", "fly")] == [3, 1]
    assert gm.refused("move", "Mover", to=[0, 1], action="burrow") == "no_speed"


def test_a_burrower_goes_through_solid_squares(gm):
    gm.paint("solid", *[[2, y] for y in range(20)])
    start(gm, speeds={"burrow": 10})
    assert gm.route("Mover", [4, 0]) is None
    assert gm.do("move", "Mover", to=[4, 0], action="burrow") == ["Mover Burrows 20 ft."]


@pytest.mark.parametrize(
    ("action", "kind", "die", "squares"),
    [
        ("swim", "water", 10, 2),
        ("swim", "water", 20, 3),
        ("swim", "water", 9, 0),
        ("climb", "climbable", 10, 1),
        ("climb", "climbable", 20, 2),
    ],
)
def test_anyone_can_climb_or_swim_by_an_athletics_check(gm, action, kind, die, squares):
    gm.paint(kind, *[[x, 0] for x in range(1, 9)])
    start(gm, skills={"athletics": 5})
    gm.do("move", "Mover", to=[8, 0], action=action, die=die)
    assert (place(gm), gm["Mover"]["actions_left"]) == ((squares, 0, 0), 2)


def test_a_ledge_is_climbed_and_a_critical_failure_falls(gm):
    gm.paint("ledge", [1, 0], depth=15)
    start(gm)
    assert gm.route("Mover", [1, 0]) is None
    gm.do("move", "Mover", to=[1, 0], action="climb", die=20)
    assert place(gm) == (0, 0, 10)
    assert "Mover falls 10 ft." in gm.do("move", "Mover", to=[1, 0], action="climb", die=1)
    gm.do("undo")
    gm.do("move", "Mover", to=[1, 0], action="climb", die=15)
    assert (place(gm), gm["Mover"]["aloft"]) == ((1, 0, 15), None)


def test_flying_up_is_difficult_and_straight_down_costs_half(gm):
    start(gm, speeds={"fly": 40})
    assert gm.do("move", "Mover", to=[0, 0], action="fly", elevation=20) == ["Mover Flies 40 ft."]
    assert gm.refused("move", "Mover", to=[1, 0]) == "aloft"
    assert gm.do("move", "Mover", to=[0, 0], action="fly", elevation=0) == ["Mover Flies 10 ft."]


def test_a_flier_that_does_not_fly_falls(gm):
    start(gm, speeds={"fly": 40}, elevation=30)
    gm.do("move", "Mover", to=[0, 0], action="fly")
    gm.next()
    assert place(gm) == (0, 0, 30)
    gm.next()
    assert (place(gm), gm["Mover"]["hp"], gm["Mover"]["conditions"]) == ((0, 0, 0), 35, {"prone": True})


def test_a_hazard_hurts_for_each_square_entered(gm, dice):
    gm.paint("hazardous", [1, 0], [2, 0], damage="1d6 fire")
    start(gm)
    assert squares(gm.route("Mover", [3, 0])["hazards"]) == {(1, 0), (2, 0)}
    dice.extend([2, 5])
    gm.do("move", "Mover", to=[3, 0])
    assert gm["Mover"]["hp"] == 43


def test_a_route_goes_round_a_pit_unless_it_ends_there(gm):
    gm.paint("pit", [1, 0], depth=20)
    start(gm)
    assert [1, 0] not in gm.route("Mover", [2, 0])["path"]
    gm.do("move", "Mover", to=[1, 0])
    assert (place(gm), gm["Mover"]["hp"]) == ((1, 0, -20), 40)


def test_without_a_grid_lengths_and_shapes_are_true(gm):
    gm.do("set_scene", gridless=True)
    gm.add("Edge", [12.3, 12.3])
    gm.add("Outside", [13, 13])
    start(gm)
    assert gm.do("move", "Mover", to=[3, 4]) == ["Mover Strides 25 ft."]
    assert gm.do("move", "Mover", to=[4.5, 5.5]) == ["Mover Strides 10.6 ft."]
    assert (place(gm), gm["Mover"]["actions_left"]) == ((4.5, 5.5, 0), 1)
    assert gm.preview("ruler", points=[[0, 0], [2, 2]]) == {"feet": 14.1}
    gm.do("place_area", shape="burst", feet=20, origin=[10, 10])
    assert (gm.caught(), len(gm.view()["areas"][0]["squares"])) == ({"Edge"}, 52)


def test_without_a_grid_walls_still_stand(gm):
    gm.do("set_scene", gridless=True)
    gm.wall([3, 0], [3, 4])
    start(gm)
    assert 45 < gm.route("Mover", [5, 0])["feet"] < 50


def test_the_ruler_keeps_one_count_of_diagonals(gm):
    assert gm.preview("ruler", points=[[0, 0], [1, 1], [0, 2], [0, 4]]) == {"feet": 25}


def test_forced_movement_ignores_speed_and_terrain_and_stops_where_blocked(gm):
    gm.paint("greater-difficult", [1, 1], [2, 2])
    gm.add("Other", [9, 3])
    start(gm, speed=0)
    assert gm.do("force_move", "Mover", direction="se", feet=25, kind="push") == ["Mover is pushed 20 ft."]
    gm.do("force_move", "Mover", direction="e", feet=100, kind="pull")
    assert (place(gm), gm["Mover"]["actions_left"], gm["Mover"]["diagonals"]) == ((8, 3, 0), 3, 0)
    gm.wall([0, 6], [30, 6])
    gm.do("force_move", "Mover", path=[[7, 3], [7, 9]], feet=100, kind="other")
    assert place(gm) == (7, 5, 0)


@pytest.mark.parametrize(
    ("kind", "more", "ends"),
    [("push", {}, (2, 0, -30)), ("other", {}, (1, 0, 0)), ("other", {"perilous": True}, (2, 0, -30))],
)
def test_only_a_push_or_pull_goes_over_a_ledge(gm, kind, more, ends):
    gm.paint("pit", [2, 0], depth=30)
    start(gm)
    gm.do("force_move", "Mover", direction="e", feet=10, kind=kind, **more)
    assert (place(gm), gm["Mover"]["hp"]) == (ends, 35 if ends[2] else 50)


@pytest.mark.parametrize(("kind", "hp"), [("pull", 46), ("other", 50)])
def test_only_a_push_or_pull_goes_into_a_hazard(gm, kind, hp):
    gm.paint("hazardous", [1, 0], damage="4 fire")
    start(gm)
    gm.do("force_move", "Mover", direction="e", feet=5, kind=kind)
    assert gm["Mover"]["hp"] == hp


def test_water_softens_a_fall(gm):
    gm.paint("water", [0, 0], depth=10)
    start(gm, elevation=40)
    gm.do("fall", "Mover")
    assert gm["Mover"]["hp"] == 35


@pytest.mark.parametrize(("until", "mover", "ends"), [("source-moves", "Mage", [4, 0]), ("moves", "Rat", [0, 0])])
def test_a_move_may_send_a_summoned_creature_away(gm, until, mover, ends):
    gm.add("Mage", [0, 0], side="party")
    call = {"step": "summon", "traits": ["animal"], "level": 1, "duration": {"until": [until]}}
    gm.do("learn", "Mage", ability={"name": "Call", "aim": "self", "steps": [call]})
    gm.do("cast", "Mage", ability="Call", option="Granary Rat", to=[2, 0])
    gm.ids["Rat"] = gm.view()["creatures"][1]["id"]
    gm.do("move", mover, to=[4, 0])
    assert (gm.names(), gm["Mage"]["at"]) == (["Mage"], ends)
