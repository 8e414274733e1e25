import pytest


def ends(gm):
    return sorted((wall["from"], wall["to"], wall["kind"]) for wall in gm.map()["walls"])


def test_a_door_laid_along_a_wall_cuts_its_own_gap(gm):
    gm.wall([5, 0], [5, 10])
    gm.wall([5, 4], [5, 3], "door")
    assert ends(gm) == [([5, 0], [5, 3], "wall"), ([5, 4], [5, 3], "door"), ([5, 4], [5, 10], "wall")]


def test_moving_a_corner_keeps_its_joint_and_walls_can_be_erased(gm):
    first = gm.wall([0, 0], [5, 0])
    gm.wall([5, 0], [5, 5])
    gm.do("move_corner", corner=[5, 0], to=[6, 1])
    assert ends(gm) == [([0, 0], [6, 1], "wall"), ([6, 1], [5, 5], "wall")]
    gm.do("erase", ids=[first])
    assert ends(gm) == [([6, 1], [5, 5], "wall")]


@pytest.mark.parametrize(
    ("kind", "passes"),
    [
        ("wall", ""),
        ("door", ""),
        ("secret-door", ""),
        ("window", "sight"),
        ("bars", "effect sight"),
        ("arrow-slit", "effect sight"),
        ("curtain", "movement effect"),
    ],
)
def test_each_kind_of_wall_blocks_what_it_should(gm, kind, passes):
    mina = gm.join()
    gm.do("edit_wall", wall=gm.wall([3, 0], [3, 20]), kind=kind)
    gm.add("Hero", [1, 5], seat=mina.seat)
    gm.add("Goblin", [4, 5])
    found = {
        "movement": gm.route("Hero", [5, 6]),
        "effect": gm.preview("area", shape="burst", feet=15, origin=[2, 5])["creatures"][1:],
        "sight": "Goblin" in mina.names(),
    }
    assert " ".join(name for name, passed in found.items() if passed) == passes


def test_a_player_must_stand_by_a_door_and_cannot_open_a_locked_one(gm):
    mina = gm.join()
    gm.add("Hero", [0, 5], seat=mina.seat)
    door = gm.wall([5, 5], [5, 6], "door", locked=True)
    assert mina.refused("set_door", door=door, open=True) == "too_far"
    mina.do("move", "Hero", to=[4, 5])
    assert mina.refused("set_door", door=door, open=True) == "locked"
    gm.do("edit_wall", wall=door, locked=False)
    assert mina.do("set_door", door=door, open=True) == ["A door opens."]


def test_terrain_combines_and_is_cleared(gm):
    gm.add("Goblin", [1, 1])
    gm.paint("ledge", [1, 1], depth=10)
    gm.paint("difficult", [1, 1])
    ground = gm.map()["terrain"][0]["ground"]
    assert (ground["height"], ground["going"], gm["Goblin"]["elevation"]) == (10, "difficult", 10)
    gm.paint("clear", [1, 1])
    assert (gm.map()["terrain"], gm["Goblin"]["elevation"]) == ([], 0)


def test_lights_and_drawings_are_added_changed_and_erased(gm):
    gm.do("add_light", at=[1, 1])
    light = gm.created
    gm.do("edit_light", light=light, at=[2.5, 2], lit=False)
    gm.do("draw", points=[[1, 1]], text="Altar")
    assert (gm.map()["lights"][0]["at"], gm.map()["drawings"][0]["text"]) == ([2.5, 2], "Altar")
    gm.do("erase", ids=[light, gm.created])
    assert gm.map()["lights"] == gm.map()["drawings"] == []
