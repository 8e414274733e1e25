"""A hero has one present state, wherever its tokens are."""

import pytest

from app.errors import not_saved
from tests.support.files import character
from tests.support.server import HOST_KEY
from tests.support.table import bearer, ok, strike


@pytest.fixture
def two(gm):
    """The paths of two encounters. Odo is in the first with 18 hit points, and the second has his marker."""
    gm.add("Odo", [1, 1], side="party", hp=30, ac=10, initiative=5, slots={1: 2}, strikes=[strike()])
    first = gm.prepare()
    gm.do("add_party", at=[9, 9])
    second, gm.path = gm.path, first
    gm.do("damage", "Odo", amount=12)
    return first, second


def hp(gm, name="Odo"):
    return gm.party()[name]["hp"]


def remove(gm, name, removed=True):
    ok(gm.request("PATCH", f"{gm.table_path}/library/{gm.ids[name]}", json={"deleted": removed}))


@pytest.mark.parametrize("turns", [0, 3])
def test_a_paused_fight_keeps_its_places_order_and_holds_and_the_heroes_arrive_as_they_are(gm, two, turns):
    gm.add("Ogre", [2, 1], hp=50, initiative=20)
    gm.do("start_combat")
    gm.next(turns)
    for name in ("prone", "grabbed", "sickened"):
        gm.do("set_condition", "Odo", name=name)
    gm.do("add_effect", name="Hex", source="Ogre", target="Odo", duration={"minutes": 5})
    active = gm.active
    gm.show(two[1])
    assert gm["Odo"]["conditions"] == {"sickened": 1}
    gm.do("heal", "Odo", amount=5)
    gm.do("set_condition", "Odo", name="sickened", value=0)
    gm.do("edit_creature", "Odo", level=2, slots={1: 1})
    gm.do("pass_time", minutes=3)
    gm.show(two[0])
    odo = gm["Odo"]
    assert (odo["at"], odo["hp"], odo["level"], odo["slots"]) == ([1, 1], 23, 2, {"1": 1})
    assert (odo["conditions"], gm.order, gm.active) == ({"prone": True, "grabbed": True}, ["Ogre", "Odo"], active)
    assert [(each["source"], each["rounds_left"]) for each in odo["effects"]] == [(gm.ids["Ogre"], 20)]


def test_the_dead_stay_dead_in_an_older_fight(gm, two):
    gm.do("start_combat")
    gm.show(two[1])
    gm.do("damage", "Odo", amount=99)
    gm.show(two[0])
    assert gm["Odo"]["dead"]


def test_a_look_at_another_encounter_costs_no_entry_and_no_undo(gm, two):
    gm.do("set_condition", "Odo", name="prone")
    before = gm.view(), gm.log()
    gm.show(two[1])
    gm.show(two[0])
    assert (gm.view(), gm.log()) == before
    gm.do("undo")
    gm.do("undo")
    assert hp(gm) == 30


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("damage", {"creature": "Odo", "amount": 1}),
        ("strike", {"creature": "Ogre", "target": "Odo", "strike": "Sword", "die": 10}),
        ("strike", {"creature": "Odo", "target": "Ogre", "strike": "Sword", "die": 10}),
        ("set_condition", {"creature": "Odo", "name": "prone"}),
        ("set_pools", {"creature": "Odo", "slots": {1: 0}}),
        ("learn", {"creature": "Odo", "spells": ["Bless"]}),
        ("damage", {"creature": "Odo", "amount": 1, "override": True}),
        ("heal", {"creature": "Odo", "amount": 1}),
        ("set_condition", {"creature": "Odo", "name": "wounded", "value": 0}),
        ("start_combat", {}),
        ("rest", {}),
    ],
)
def test_playing_on_a_marker_is_refused_until_the_party_is_brought(gm, two, type, fields):
    gm.path = two[1]
    gm.add("Ogre", [10, 9], hp=50, ac=5, strikes=[strike(damage="1 slashing")])
    assert (gm["Odo"]["away"], gm.refused(type, **fields)) == (True, "party_elsewhere")
    gm.do("bring_party")
    assert (gm["Odo"]["away"], gm["Odo"]["hp"]) == (False, 18)
    gm.do(type, **fields)
    table = ok(gm.request("GET", gm.table_path))
    assert hp(gm) == gm["Odo"]["hp"] and table["party_in"] in two[1] and table["shown"] in two[0]


def test_a_marker_can_be_arranged_and_an_area_waits_for_the_hero(gm, two):
    gm.path = two[1]
    gm.do("place_creature", "Odo", at=[4, 4])
    gm.do("move", "Odo", to=[5, 5])
    gm.do("place_area", shape="burst", feet=10, origin=[5, 5], effect={"conditions": {"dazzled": 1}})
    assert gm["Odo"]["conditions"] == {}
    gm.show()
    assert (gm["Odo"]["at"], gm["Odo"]["conditions"]) == ([5, 5], {"dazzled": True})


def test_a_marker_sees_nothing(gm, two):
    mina = gm.join()
    gm.path = two[1]
    gm.do("bring_party")
    gm.path = two[0]
    gm.add("Ogre", [2, 1])
    assert mina.names() == ["Odo"]


def test_heroes_made_in_an_unshown_encounter_are_played_there_and_join_when_the_party_comes(gm, two):
    gm.prepare()
    gm.add("Wick", [0, 0], side="party", hp=20)
    gm.do("damage", "Wick", amount=7)
    gm.do("rest", night=True)
    third, gm.path = gm.path, two[0]
    assert (hp(gm, "Wick"), hp(gm), gm.refused("add_party", at=[0, 0])) == (14, 18, "nobody")
    gm.show(third)
    gm.show(two[1])
    gm.do("add_party", at=[0, 0])
    assert gm["Wick"]["hp"] == 14


def test_a_token_that_is_only_given_a_heros_name_is_its_place(gm, two):
    gm.prepare()
    gm.add("odo", [3, 3], side="party")
    gm.show()
    gm.do("damage", "odo", amount=1)
    gm.show(two[0])
    assert (list(gm.party()), gm["Odo"]["hp"]) == (["Odo"], 17)


def test_a_namesake_who_has_been_played_keeps_its_own_wounds(gm, two):
    gm.prepare()
    gm.add("odo", [3, 3], side="party", hp=9)
    gm.do("damage", "odo", amount=1)
    gm.show()
    assert (hp(gm), hp(gm, "odo")) == (18, 8)


def test_undoing_the_making_of_a_hero_leaves_none(gm):
    gm.add("Odo", [0, 0], side="party")
    gm.do("undo")
    assert gm.party() == {}
    gm.do("redo")
    assert list(gm.party()) == ["Odo"]


def test_a_rest_reaches_those_off_the_board_and_undoes(gm, two):
    gm.do("set_condition", "Odo", name="stunned", value=3)
    gm.do("set_pools", "Odo", slots={1: 0})
    gm.do("add_effect", name="Ward", target="Odo", duration={"minutes": 60})
    gm.do("remove_creature", "Odo")
    assert "Odo is healed by 1." in gm.do("rest", night=True)
    gm.do("add_party", at=[0, 0])
    assert [gm["Odo"][key] for key in ("hp", "slots", "conditions", "effects")] == [19, {"1": 2}, {}, []]
    gm.do("undo")
    gm.do("undo")
    assert (hp(gm), gm.party()["Odo"]["slots"]) == (18, {"1": 0})


def test_a_night_ends_what_passes_but_no_curse(gm, two):
    for name in ("stunned", "slowed", "prone", "sickened", "unconscious", "blinded"):
        gm.do("set_condition", "Odo", name=name)
    gm.do("add_effect", name="Curse", target="Odo", conditions={"sickened": 2})
    gm.do("rest", night=True)
    assert gm["Odo"]["conditions"] == {"blinded": True, "sickened": 2}


def test_removing_a_token_keeps_an_example_hero(gm):
    example = ok(gm.client.post("/api/example", headers=bearer(HOST_KEY)))
    gm.key, gm.table_path = example["gm_key"], f"/api/tables/{example['id']}"
    gm.path = f"/api/encounters/{example['shown']}"
    party = gm.party()
    gm.do("remove_creature", next(each["id"] for each in gm.view()["creatures"] if each["side"] == "party"))
    assert gm.party() == party and len(party) == 4


def test_a_hero_is_removed_from_the_party_with_its_markers_and_brought_back_as_it_left(gm, two):
    remove(gm, "Odo")
    assert (gm.party(), gm.names()) == ({}, [])
    gm.do("undo")
    assert hp(gm) == 18
    remove(gm, "Odo")
    gm.show(two[1])
    assert (gm.party(), gm.names()) == ({}, [])
    assert "Bring back" in gm.request("GET", gm.path.replace("api/encounters", "dialogs") + "/party").text
    remove(gm, "Odo", False)
    assert hp(gm) == 18


def test_undoing_an_arrival_loses_nothing(gm, two):
    gm.show(two[1])
    gm.do("undo")
    assert (gm["Odo"]["away"], hp(gm)) == (True, 18)
    gm.do("damage", "Odo", amount=1)
    assert (gm["Odo"]["hp"], hp(gm)) == (17, 17)


def test_undoing_as_far_as_an_arrival_brings_back_no_wound_that_was_undone(gm, two):
    gm.show(two[1])
    gm.do("damage", "Odo", amount=5)
    gm.prepare()
    gm.show()
    gm.show(two[1])
    gm.do("undo")
    gm.do("undo")
    assert (gm["Odo"]["away"], hp(gm)) == (True, 18)


def test_going_back_where_the_party_is_not_loses_nothing(gm, two):
    go_back = gm.checkpoint()
    gm.do("damage", "Odo", amount=1)
    gm.show(two[1])
    gm.do("damage", "Odo", amount=1)
    gm.path = two[0]
    gm.do("undo")
    go_back()
    gm.show()
    assert gm["Odo"]["hp"] == 16


def test_a_checkpoint_made_in_preparation_has_the_heroes_as_they_arrived(gm, two):
    gm.path = two[1]
    go_back = gm.checkpoint()
    gm.show()
    gm.do("damage", "Odo", amount=9)
    go_back()
    assert (gm["Odo"]["hp"], gm["Odo"]["away"]) == (18, False)
    gm.do("undo")
    assert hp(gm) == 9


def test_going_back_never_changes_who_plays_whom(gm, two):
    mina, joon = gm.join(), gm.join("Joon")
    gm.show(two[1])
    go_back = gm.checkpoint()
    mina.do("take_creature", "Odo")
    joon.imports(character())
    go_back()
    assert (gm["Odo"]["seat"], gm.party()["Tamsin"]["seat"]) == (mina.seat, joon.seat)
    gm.do("go_back", entry=ok(gm.request("GET", f"{gm.path}/log"))[0]["id"])
    assert {name: each["seat"] for name, each in gm.party().items()} == {"Odo": mina.seat, "Tamsin": joon.seat}


def test_a_copy_has_markers_and_a_deleted_encounter_gives_the_party_up(gm, two):
    gm.use(gm.request("POST", f"{gm.path}/copy"))
    assert gm.refused("damage", "Odo", amount=1) == "party_elsewhere"
    ok(gm.request("PATCH", two[0], json={"deleted": True}))
    gm.do("damage", "Odo", amount=1)
    assert (list(gm.party()), hp(gm)) == (["Odo"], 17)


@pytest.mark.parametrize("writes", range(4))
def test_the_party_is_whole_whichever_write_of_a_showing_is_the_last(gm, two, hall, monkeypatch, writes):
    write, left = hall.database.write, iter(range(writes))

    def failing(work, **how):
        if next(left, None) is None:
            raise not_saved("the power is off")
        return write(work, **how)

    with monkeypatch.context() as patch:
        patch.setattr(hall.database, "write", failing)
        assert gm.request("PATCH", gm.table_path, json={"shown": two[1].rpartition("/")[2]}).status_code == 507
    assert hp(gm) == 18
    for path, expected in zip(two, (17, 16), strict=True):
        gm.show(path)
        gm.do("damage", "Odo", amount=1)
        assert hp(gm) == expected
