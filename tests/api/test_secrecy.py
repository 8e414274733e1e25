"""What a player may not know never leaves the server."""

import json
import re

import pytest

from tests.support.boards import two_rooms
from tests.support.table import Table, ok, strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Archer", [2, 5], seat=mina.seat, initiative=20, strikes=[strike("Bow", range_increment=60)])
    return mina


def test_a_hidden_creature_is_absent_but_for_its_turn(gm, mina):
    goblin = gm.add("Goblin", [4, 5], hidden=True, initiative=30)
    gm.do("start_combat")
    assert (mina.view()["active"], mina.view()["order"]) == (None, [gm.ids["Archer"]])
    everything = json.dumps([mina.view(), mina.log()]) + mina.page()
    assert goblin not in everything and "Goblin" not in everything
    assert mina.send("end_turn", "Goblin").json() == mina.send("end_turn", "nobody").json()


def test_walking_into_an_unseen_creature_stops_the_move(gm, mina):
    gm.add("Goblin", [5, 5], hidden=True)
    assert mina.do("move", "Archer", to=[7, 5]) == ["Archer Strides 10 ft.", "Archer runs into something, and stops."]
    assert (mina["Archer"]["at"], mina.names(), mina.refused("undo")) == ([4, 5], ["Archer"], "not_yours")


def test_players_get_a_rough_state_of_health_and_a_masked_name(gm, mina):
    gm.add("Vampire", [5, 5], mask="Butler", hp=40, ac=25, strikes=[strike("Fangs")])
    gm.do("damage", "Vampire", amount=25)
    seen = mina["Vampire"]
    assert (seen["name"], seen["health"]) == ("Butler", "badly-hurt")
    assert not {"hp", "max_hp", "ac", "strikes", "speed", "mask"} & set(seen)
    assert mina.log()[-1] == "Butler takes 25 damage."


def test_only_the_seen_part_of_a_path_is_told(gm, mina):
    gm.wall([5, 0], [5, 5])
    gm.wall([5, 6], [5, 20])
    gm.add("Goblin", [6, 1])
    gm.do("move", "Goblin", to=[6, 9])
    told = ok(mina.request("GET", f"{gm.path}/log"))[-1]["events"][0]
    assert (told["text"], told["path"], mina.names()) == ("Goblin moves.", [[6, 4], [6, 5], [6, 6]], ["Archer"])


def test_a_preview_never_uses_a_secret_door_or_an_unexplored_passage(gm):
    mina = gm.join()
    gm.wall([5, 0], [5, 18])
    door = gm.wall([5, 5], [5, 6], "secret-door")
    gm.add("Archer", [4, 5], seat=mina.seat)
    gm.do("reveal", region=[[5, 3], [9, 3], [9, 8], [5, 8]])
    assert gm.route("Archer", [6, 5]) and not mina.route("Archer", [6, 5])
    assert mina.refused("set_door", door=door, open=True) == "not_found"
    gm.do("set_door", door=door, open=True)
    assert mina.route("Archer", [6, 5])["feet"] == 10


def test_a_door_out_of_sight_stays_as_it_was_last_seen(gm):
    mina = gm.join()
    gm.wall([5, 0], [5, 20])
    gm.wall([9, 0], [9, 20])
    door = gm.wall([9, 5], [9, 6], "door")
    gm.add("Archer", [7, 5], seat=mina.seat)
    gm.do("place_creature", "Archer", at=[2, 5])
    page = mina.page()
    gm.do("set_door", door=door, open=True)
    assert door in page and mina.page() == page


def test_a_burst_over_an_undetected_creature_shows_it_only_to_the_gm(gm, mina):
    gm.add("Goblin", [8, 5])
    gm.do("set_detection", "Goblin", state="undetected")
    mina.do("place_area", "Archer", shape="burst", feet=10, origin=[8, 5])
    assert (mina.view()["areas"][0]["creatures"], gm.caught()) == ([], {"Goblin"})


def test_a_private_effect_its_expiry_and_its_undo_stay_with_the_gm(gm, mina):
    gm.add("Ogre", [5, 5], initiative=10)
    gm.do("start_combat")
    gm.do("set_condition", "Ogre", name="frightened")
    gm.do("add_effect", name="Rage", source="Archer", target="Ogre", duration={"rounds": 3}, private=True)
    assert (mina["Ogre"]["conditions"], mina.effects("Ogre")) == ({"frightened": 1}, {})
    assert "Rage ends on Ogre: its time ran out." in gm.next(6)
    assert "Rage" not in str(mina.log())
    gm.do("undo")
    assert "Rage" in gm.effects("Ogre") and "Rage" not in str([mina.log(), mina.view()])


def test_a_player_gets_only_the_tiles_that_are_explored(client):
    gm = Table(client, width=None)
    gm.use(gm.upload(two_rooms()))
    mina, picture = gm.join(), f"{gm.path}/pictures/{gm.map()['scene']['picture']['id']}"
    gm.add("Archer", [5, 5], seat=mina.seat)

    def statuses(person):
        return [person.request("GET", picture + part).status_code for part in ("", "/1/1", "/4/1", "/5/1", "/99/1")]

    assert (statuses(gm), statuses(mina)) == ([200, 200, 200, 200, 404], [404, 200, 404, 404, 404])
    gm.do("set_scene", fog=False)
    assert statuses(mina) == statuses(gm)


def test_the_drawn_wall_does_not_end_where_a_secret_door_does(gm):
    mina = gm.join()
    gm.wall([5, 0], [5, 20])
    gm.do("reveal", region=[[0, 0], [5, 0], [5, 8.6], [0, 8.6]])

    def drawn():
        return re.findall('class="wall" d="(.*?)"', mina.page())

    before = drawn()
    gm.wall([5, 7.53], [5, 8.53], "secret-door")
    assert drawn() == before != []


def test_a_light_behind_a_wall_does_not_show_round_its_end_at_the_edge_of_the_map(client):
    gm = Table(client, 20, 10)
    mina, url = gm.join(), f"/encounters/{gm.encounter['id']}"
    gm.do("set_scene", light="dark")
    gm.wall([11, 0], [11, 10])
    gm.add("Archer", [1, 5], seat=mina.seat)
    page = mina.request("GET", url).text
    for y in range(1, 9):
        gm.add(f"Sleeper {y}", [12 + y % 2 * 4, y], light=20)
    assert mina.request("GET", url).text == page
