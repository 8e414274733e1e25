"""Seek, darkness without fog, and secret doors that have been found."""

import pytest

from tests.support.table import strike

DARKNESS = {"shape": "burst", "feet": 10, "obscures": "darkness"}


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Hero", [2, 5], seat=mina.seat, strikes=[strike("Bow", range_increment=100)])
    gm.add("Goblin", [7, 5])
    return mina


def seek(person, die):
    person.do("cast", "Hero", ability="Seek", die=die)
    return person.names()[1:]


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize(
    ("conditions", "dice", "found"),
    [
        (["hidden"], [9, 10], [["?"], ["Goblin"]]),
        (["undetected"], [9, 10, 10], [[], ["?"], ["Goblin"]]),
        (["undetected"], [20], [["Goblin"]]),
        (["undetected", "invisible"], [20], [["?"]]),
    ],
)
def test_seek_uncovers_a_foe_with_the_hidden_or_undetected_condition(gm, mina, fog, conditions, dice, found):
    gm.do("set_scene", fog=fog)
    for name in conditions:
        gm.do("set_condition", "Goblin", name=name)
    assert [seek(mina, die) for die in dice] == found


def test_a_foe_is_uncovered_only_for_its_seeker_and_until_it_is_hidden_again(gm, mina):
    gm.add("Scout", [2, 6], seat=mina.seat, strikes=[strike("Bow", range_increment=100)])
    gm.do("set_condition", "Goblin", name="hidden")
    seek(mina, 10)
    gm.do("move", "Goblin", to=[8, 5])

    def flat_check(name):
        return "flat check" in str(mina.preview("targets", name, strike="Bow"))

    assert (mina["Goblin"]["conditions"], flat_check("Hero"), flat_check("Scout")) == ({}, False, True)
    gm.do("set_condition", "Goblin", name="hidden")
    assert mina["Goblin"]["name"] == "?"


def test_a_roll_against_a_crowd_takes_a_line_for_each_degree(gm, mina):
    for x in range(22):
        gm.add(f"Rat {x}", [x, 9], perception=20 * (x == 21))
    told = gm.do("cast", "Hero", ability="Hide", die=10)
    assert told[21:] == ["Hero's Stealth against 1 more: critical failure.", "Hero's Stealth against 2 more: success."]
    assert len(gm["Hero"]["hiding"]) == 22


def test_a_creature_two_sizes_larger_is_cover_to_hide_behind(gm, mina):
    gm.add("Wagon", [3, 4], size="huge", side="neutral")
    assert gm.do("cast", "Hero", ability="Hide", die=8)[-1] == "Hero's Stealth against Goblin: success."


@pytest.mark.parametrize("origin", [[8, 5], [5, 5], [2, 5]], ids=["round the foe", "between", "round the hero"])
def test_magical_darkness_hides_with_fog_off(gm, mina, origin):
    gm.do("set_scene", fog=False)
    gm.do("place_area", origin=origin, **DARKNESS | {"feet": 5})
    assert mina.names() == ["Hero"]
    gm.do("edit_creature", "Hero", vision="darkvision")
    assert mina.names() == ["Hero", "Goblin"]


def test_with_fog_off_the_dark_hides_whoever_is_unlit_and_walls_hide_nobody(gm, mina):
    gm.do("set_scene", fog=False, light="dark")
    gm.wall([5, 0], [5, 20])
    assert mina.names() == ["Hero"]
    gm.do("add_light", at=[8, 5], feet=10)
    gm.do("place_area", origin=[20, 15], **DARKNESS)
    assert mina.names() == ["Hero", "Goblin"]


@pytest.mark.parametrize("fog", [True, False])
def test_a_secret_door_that_the_party_saw_open_stays_known_when_it_shuts(gm, mina, fog):
    gm.do("set_scene", fog=fog)
    door = gm.wall([3, 5], [3, 6], "secret-door")
    assert mina.refused("set_door", door=door, open=True) == "not_found"
    gm.do("set_door", door=door, open=True)
    gm.do("set_door", door=door, open=False)
    assert door in mina.page()
    assert mina.do("set_door", door=door, open=True) == ["A door opens."]
