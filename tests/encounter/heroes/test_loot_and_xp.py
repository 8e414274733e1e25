"""Looting bodies and chests, and the party's XP."""

import pytest

from app.storage.shelf import Shelf
from tests.support.table import ok, strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Odo", [1, 1], seat=mina.seat, hp=30, level=1, initiative=20)
    gm.add("Bandit", [4, 1], hp=5, level=1, mask="Stranger", inventory={"Rope": 2}, coins={"gp": 3}, initiative=1)
    return mina


def loot(person):
    piles = ok(person.request("GET", f"{person.table.path}/loot?creature={person.table.ids['Odo']}"))
    return {each["name"]: (each["inventory"], each["coins"]["gp"]) for each in piles}


def journal(person):
    return ok(person.request("GET", f"{person.table.table_path}/journal"))


def awards(person):
    return [(each["xp"], *each["names"]) for each in journal(person)["awards"]]


def fight(gm, *foes):
    gm.do("start_combat")
    for foe in foes:
        gm.do("damage", foe, amount=5)
    gm.do("end_combat")


def test_a_foe_is_looted_once_it_is_down_and_undo_puts_it_all_back(gm, mina):
    assert (loot(mina), mina.refused("take_loot", "Odo", source=gm.ids["Bandit"])) == ({}, "no_loot")
    gm.do("damage", "Bandit", amount=5)
    assert loot(mina) == {"Stranger": ({"Rope": 2}, 3)}
    assert mina.do("take_loot", "Odo", item="rope", count=1) == ["Odo takes Rope from Stranger."]
    assert mina.do("take_loot", "Odo") == ["Odo takes Rope, 3 gp from Stranger."]
    assert (mina["Odo"]["inventory"], mina["Odo"]["coins"]["gp"], loot(mina)) == ({"Rope": 2}, 3, {})
    mina.do("undo")
    assert loot(mina) == {"Stranger": ({"Rope": 1}, 3)}


def test_in_a_fight_looting_takes_an_action_beside_the_body(gm, mina):
    gm.do("start_combat")
    gm.do("damage", "Bandit", amount=5)
    assert loot(mina) == {}
    mina.do("move", "Odo", to=[3, 1])
    mina.do("take_loot", "Odo")
    assert mina["Odo"]["actions_left"] == 1


def test_a_chest_shows_what_it_holds_only_to_one_beside_it_once_it_is_unlocked(gm, mina):
    gm.do("set_chest", at=[1, 3], name="Coffer", items=[{"name": "Opal", "count": 2}], coins={"gp": 9}, locked=True)
    chest = gm.created
    assert (mina.view()["chests"], loot(mina)) == ([{"id": chest, "name": "Coffer", "at": [1, 3]}], {})
    mina.do("move", "Odo", to=[1, 2])
    assert (loot(mina), mina.refused("take_loot", "Odo", source=chest)) == ({"Coffer": ({}, 0)}, "locked")
    gm.do("set_chest", id=chest, locked=False)
    gm.wall([0, 3], [9, 3])
    assert loot(mina) == {}
    gm.do("undo")
    assert mina.do("take_loot", "Odo", only_coins=True) == ["Odo takes 9 gp."]
    assert loot(mina) == {"Coffer": ({"Opal": 2}, 0)}


def test_a_fight_is_awarded_once_through_undo_and_another_fight_with_the_same_foe(gm, mina):
    fight(gm, "Bandit")
    assert awards(mina) == [(160, "Stranger")]
    gm.do("undo")
    assert awards(gm) == []
    gm.do("end_combat")
    gm.do("heal", "Bandit", amount=5, override=True)
    gm.do("set_initiative", "Bandit", initiative=1)
    fight(gm, "Bandit")
    assert (awards(mina), gm["Bandit"]["hp"]) == ([(160, "Stranger")], 0)


def test_the_xp_is_the_tables_and_neither_a_copy_nor_a_deleted_map_changes_it(gm, mina):
    fight(gm, "Bandit")
    ok(gm.request("POST", f"{gm.path}/copy"))
    first = gm.prepare()
    gm.show()
    assert gm.do("award_xp", xp=30, name="A rescue") == ["The party's XP changes by +30."]
    ok(gm.request("PATCH", first, json={"deleted": True}))
    assert (journal(mina)["xp"], awards(mina)) == (190, [(160, "Stranger"), (30, "A rescue")])


def test_a_fight_that_is_copied_midway_and_ended_on_both_maps_counts_once(gm, mina):
    gm.do("start_combat")
    gm.do("damage", "Bandit", amount=5)
    copy = gm.request("POST", f"{gm.path}/copy")
    gm.do("end_combat")
    gm.use(copy)
    gm.show()
    gm.do("end_combat")
    assert awards(gm) == [(160, "Stranger")]


def test_xp_for_a_foe_that_the_players_never_knew_of_waits_for_the_gm(gm, mina):
    gm.add("Lurker", [9, 9], hp=5, level=0, hidden=True, initiative=0)
    fight(gm, "Bandit", "Lurker")
    assert (journal(mina)["xp"], journal(gm)["xp"]) == (160, 280)
    gm.do("reveal_award", award=journal(gm)["awards"][1]["id"])
    assert journal(mina)["xp"] == 280


def test_like_weapons_with_other_runes_stay_apart_when_several_bodies_are_looted_at_once(gm, mina):
    for y, (name, damage) in enumerate({"Thug": "1d8 slashing", "Chief": "2d8 slashing"}.items(), 2):
        gm.add(name, [2, y], hp=5, inventory={"Sword": 1}, strikes=[strike(damage=damage, category="martial")])
        gm.do("damage", name, amount=5)
    mina.do("take_loot", "Odo")
    assert mina["Odo"]["inventory"] == {"Sword": 1, "Sword 2": 1}
    assert {each["name"]: each["damage"][:3] for each in mina["Odo"]["strikes"]} == {"Sword": "1d8", "Sword 2": "2d8"}


def test_each_looted_item_is_looked_up_in_the_library_once(gm, mina, monkeypatch):
    asked, names = [], [f"Trinket {number}" for number in range(5)]
    for some in (names[:3], names):
        gm.do("set_chest", at=[1, 2], items=[{"name": each} for each in some])
    monkeypatch.setattr(Shelf, "imported", lambda shelf, kind, name: asked.append(name) or ())
    mina.do("take_loot", "Odo")
    assert (asked, list(mina["Odo"]["inventory"].values())) == (names, [2, 2, 2, 1, 1])
