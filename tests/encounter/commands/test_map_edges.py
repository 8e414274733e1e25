"""Erasing terrain, and making the map smaller."""


def test_erase_takes_walls_and_terrain_in_one_step(gm):
    wall = gm.wall([1, 1], [4, 1])
    gm.paint("difficult", [2, 2], [3, 2])
    gm.paint("pit", [2, 3], depth=10)
    before = gm.map()
    gm.do("erase", ids=[wall], squares=[[2, 2], [2, 3]])
    assert (gm.map()["walls"], [plot["square"] for plot in gm.map()["terrain"]]) == ([], [[3, 2]])
    gm.do("undo")
    assert gm.map() == before
    assert gm.refused("erase") == "malformed"


def test_a_smaller_map_keeps_nothing_outside_it_until_it_is_undone(gm):
    for start, to in (([14, 2], [6, 2]), ([12, 4], [12, 8]), ([10, 5], [10, 9]), ([10, 1], [13, 1])):
        gm.wall(start, to)
    gm.paint("difficult", [9, 3], [10, 3])
    gm.do("add_light", at=[12, 3], feet=20)
    gm.do("draw", points=[[12, 3], [13, 4]])
    before = gm.map()
    gm.do("set_scene", width=10)
    after = gm.map()
    assert sorted((wall["from"], wall["to"]) for wall in after["walls"]) == [([10, 2], [6, 2]), ([10, 5], [10, 9])]
    assert ([plot["square"] for plot in after["terrain"]], after["lights"], after["drawings"]) == ([[9, 3]], [], [])
    gm.do("undo")
    assert gm.map() == before


def test_a_map_with_no_walls_can_be_made_smaller(gm):
    gm.do("set_scene", height=5)
    assert gm.map()["scene"]["height"] == 5
