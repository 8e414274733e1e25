import pytest

from tests.support.boards import squares
from tests.support.table import Table


def test_what_is_placed_is_what_was_previewed(gm):
    gm.add("Wizard", [5, 5])
    gm.add("Ogre", [8, 6], size="large")
    gm.wall([10, 0], [10, 20])
    aim = {"shape": "line", "feet": 60, "toward": [12, 8]}
    preview = gm.preview("area", "Wizard", **aim)
    gm.do("place_area", "Wizard", **aim)
    placed = gm.view()["areas"][0]
    assert (placed["squares"], placed["creatures"]) == (preview["squares"], [gm.ids["Ogre"]])
    assert preview["blocked"]


def test_an_area_holds_any_square_of_a_creature_whatever_the_terrain(gm):
    gm.add("Giant", [13, 10], size="huge")
    gm.add("Goblin", [13, 8])
    gm.paint("greater-difficult", [11, 10], [12, 10])
    gm.do("place_area", shape="burst", feet=20, origin=[10, 10])
    assert (gm.caught(), len(gm.view()["areas"][0]["squares"])) == ({"Giant"}, 44)


def test_a_burst_is_placed_within_range(gm):
    gm.add("Wizard", [0, 0])
    assert gm.refused("place_area", "Wizard", shape="burst", feet=5, origin=[7, 1], range=30) == "out_of_range"
    gm.do("place_area", "Wizard", shape="burst", feet=5, origin=[6, 1], range=30)
    assert len(gm.view()["areas"]) == 1


def test_a_burst_needs_line_of_effect_to_its_origin_and_stays_on_that_side(gm):
    gm.add("Wizard", [0, 5])
    gm.wall([4, 0], [4, 20])
    assert gm.refused("place_area", "Wizard", shape="burst", feet=10, origin=[5, 5]) == "no_line_of_effect"
    gm.do("place_area", "Wizard", shape="burst", feet=10, origin=[4, 5])
    assert {x for x, _ in gm.view()["areas"][0]["squares"]} == {2, 3}


def test_a_cone_may_start_from_a_marked_square(gm):
    gm.do("place_area", shape="cone", feet=5, source={"at": [3, 3]}, direction="s")
    assert gm.view()["areas"][0]["squares"] == [[3, 4]]


@pytest.mark.parametrize("include_source", [True, False])
def test_a_lasting_emanation_follows_its_source(gm, include_source):
    gm.add("Cleric", [0, 0], side="party")
    gm.add("Friend", [8, 0], side="party")
    gm.add("Foe", [6, 1])
    gm.do(
        "place_area",
        "Cleric",
        shape="emanation",
        feet=15,
        name="Bless",
        affects="allies",
        effect={},
        include_source=include_source,
    )
    assert "Friend gains Bless." in gm.do("move", "Cleric", to=[5, 0])
    assert [name for name in gm.ids if gm.effects(name)] == ["Cleric", "Friend"][not include_source :]
    assert "Bless ends on Friend: it is out of the area." in gm.do("move", "Friend", to=[9, 0])


def test_a_shut_door_ends_the_effect_and_the_area_stays(gm):
    gm.wall([7, 0], [7, 20])
    door = gm.wall([7, 5], [7, 6], "door", open=True)
    gm.add("Goblin", [8, 5])
    gm.do("place_area", shape="burst", feet=20, origin=[5, 5], name="Stench", effect={"conditions": {"sickened": 1}})
    assert gm["Goblin"]["conditions"] == {"sickened": 1}
    gm.do("set_door", door=door, open=False)
    assert (gm["Goblin"]["conditions"], gm.caught()) == ({}, set())
    gm.do("set_door", door=door, open=True)
    assert gm["Goblin"]["conditions"] == {"sickened": 1}


def test_an_area_carries_terrain_grows_and_expires(gm):
    gm.add("Druid", [0, 0], initiative=1)
    gm.wall([0, 1], [30, 1])
    gm.do("start_combat")
    gm.do(
        "place_area",
        "Druid",
        shape="burst",
        feet=5,
        origin=[4, 0],
        terrain={"kind": "difficult"},
        grows=5,
        duration={"rounds": 2},
    )
    area = gm.created
    assert gm.route("Druid", [8, 0])["feet"] == 50
    gm.next()
    gm.do("sustain", effect=area)
    assert gm.route("Druid", [8, 0])["feet"] == 60
    assert "Burst ends: its time ran out." in gm.next()
    assert gm.route("Druid", [8, 0])["feet"] == 40


def test_an_area_is_moved_and_removed(gm):
    gm.do("place_area", shape="burst", feet=5, origin=[4, 4])
    area = gm.created
    gm.do("move_area", area=area, origin=[1, 1])
    assert squares(gm.view()["areas"][0]["squares"]) == {(0, 0), (0, 1), (1, 0), (1, 1)}
    gm.do("remove_area", area=area)
    assert gm.view()["areas"] == []


def test_the_gm_adds_and_drops_creatures_and_gives_all_an_effect(gm):
    for name, x in (("In", 4), ("Dropped", 3), ("Added", 20)):
        gm.add(name, [x, 4])
    gm.do("place_area", shape="burst", feet=5, origin=[4, 4])
    area = gm.created
    gm.do("rule_on_area", "Dropped", area=area, inside=False)
    gm.do("rule_on_area", "Added", area=area, inside=True)
    gm.do("add_effect", name="Dazzled", area=area)
    assert {name for name in gm.ids if gm.effects(name)} == gm.caught() == {"In", "Added"}


def test_elevation_counts_in_an_area(gm):
    gm.add("Low", [10, 10], elevation=15)
    gm.add("High", [9, 9], elevation=20)
    gm.add("Edge", [13, 10], elevation=10)
    gm.do("place_area", shape="burst", feet=20, origin=[10, 10])
    gm.do("place_area", shape="burst", feet=5, origin=[10, 10], elevation=25)
    assert (gm.caught(0), gm.caught(1)) == ({"Low"}, {"High"})


def test_a_players_area_is_their_characters_to_remove(gm):
    mina, joon = gm.join(), gm.join("Joon")
    gm.add("Wizard", [0, 0], seat=mina.seat)
    mina.do("place_area", shape="burst", feet=5, origin=[4, 4])
    assert joon.refused("remove_area", area=mina.created) == "not_yours"
    assert mina.do("remove_area", area=mina.created) == ["Burst ends: it was ended by hand."]


def test_large_areas_share_a_limit_that_never_keeps_out_a_small_one_or_the_gms(client):
    gm = Table(client, 250, 250)
    mina = gm.join()
    gm.add("Hero", [0, 0], seat=mina.seat)
    mina.do("place_area", "Hero", shape="emanation", feet=500)
    assert mina.send("place_area", "Hero", shape="emanation", feet=500).status_code == 413
    mina.do("place_area", "Hero", shape="emanation", feet=60)
    assert mina.send("move_area", area=mina.created, feet=500).status_code == 413
    gm.do("place_area", "Hero", shape="emanation", feet=500)


def test_a_creature_that_is_pushed_right_through_a_cloud_saves_against_it(gm):
    gm.add("Witch", [0, 0])
    gm.add("Ogre", [3, 5], hp=20)
    cloud = {"shape": "burst", "feet": 5, "origin": [6, 6]}
    gm.do(
        "act", "Witch", name="Fumes", area=cloud, again=["entering"], check={"save": "will", "dc": 15}, damage="4 acid"
    )
    gm.do("force_move", "Ogre", direction="e", feet=30, faces={20: [10]})
    assert (gm["Ogre"]["at"], gm["Ogre"]["hp"]) == ([9, 5], 16)
