"""Stairs within a map and between maps."""

import pytest

from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok


@pytest.fixture
def mina(gm):
    """Odo and Wick stand by stairs that lead to a crypt, with a corpse and an open door behind them."""
    mina = gm.join()
    gm.add("Odo", [1, 1], seat=mina.seat, hp=30)
    gm.add("Wick", [2, 1], side="party", hp=20)
    gm.add("Rat", [4, 4], hp=1)
    gm.do("damage", "Rat", amount=1)
    gm.do("set_door", door=gm.wall([6, 0], [6, 1], "door"), open=True)
    gm.hall_path = gm.prepare("Crypt")
    gm.crypt_path, gm.path = gm.path, gm.hall_path
    gm.do("set_stairs", at=[1, 2], to=[5, 5], encounter=gm.encounter["id"])
    gm.stairs = gm.created
    return mina


def take(gm, stairs=None, **fields):
    """The GM follows, as the browser does."""
    answer = ok(gm.send("take_stairs", stairs=stairs or gm.view()["stairs"][0]["id"], **fields))
    gm.path = f"/api/encounters/{next(each['goes_to'] for each in answer['events'] if 'goes_to' in each)}"
    return answer


def shown(gm):
    table = ok(gm.request("GET", gm.table_path))
    assert table["shown"] == table["party_in"]
    return next(each["name"] for each in table["encounters"] if each["id"] == table["shown"])


def test_the_party_comes_out_as_it_is_and_each_map_keeps_its_corpses_and_doors(gm, mina):
    gm.do("damage", "Odo", amount=7)
    walls = gm.map()["walls"]
    take(gm)
    assert (shown(gm), mina.names(), mina["Odo"]["at"], mina["Odo"]["hp"]) == ("Crypt", ["Odo", "Wick"], [5, 5], 23)
    assert mina.log() == ["The party takes the stairs."]
    gm.do("damage", "Odo", amount=3)
    take(gm)
    assert (shown(gm), mina["Odo"]["at"], mina["Odo"]["hp"]) == ("Fight", [1, 2], 20)
    assert (mina["Rat"]["dead"], gm.map()["walls"], len(gm.map()["stairs"])) == (True, walls, 1)


@pytest.mark.parametrize("sprung", [True, False])
def test_a_trap_at_the_foot_of_the_stairs_asks_once_for_the_party_and_the_trip_can_be_undone(gm, mina, sprung):
    gm.path = gm.crypt_path
    figures = {"hazard": {"within": 10, "rank": 4}, "save": "reflex", "dc": 99, "damage": "2 acid"}
    gm.do("add_hazard", name="Drip", at=[5, 5], **figures)
    gm.path = gm.hall_path
    gm.do("edit_creature", "Odo", rolls_unaided=True)
    take(gm)
    gm.answer(sprung, faces={20: [5, 5]})
    assert (gm.asked, gm["Odo"]["hp"], gm["Wick"]["hp"]) == ((None, 26, 16) if sprung else (None, 30, 20))
    gm.do("undo")
    assert shown(gm) == "Fight"


def test_undo_takes_the_party_back_up_to_where_it_stood(gm, mina):
    before = mina.view()
    take(gm)
    [event] = ok(gm.send("undo"))["events"]
    assert (gm.names(), gm.map()["stairs"], shown(gm)) == ([], [], "Fight")
    gm.path = f"/api/encounters/{event['goes_to']}"
    assert mina.view() == before
    gm.do("damage", "Odo", amount=1)
    take(gm)
    assert mina["Odo"]["hp"] == 29


def test_undo_retraces_a_trip_down_and_up_with_the_wound_in_between(gm, mina):
    before = mina.view()
    take(gm)
    gm.do("damage", "Odo", amount=3)
    take(gm)
    steps = []
    for _step in range(3):
        gm.do("undo")
        gm.path = gm.crypt_path if shown(gm) == "Crypt" else gm.hall_path
        steps.append((shown(gm), mina["Odo"]["hp"]))
    assert (steps, mina.view()) == ([("Crypt", 27), ("Crypt", 30), ("Fight", 30)], before)


def test_a_newcomer_on_a_map_that_the_party_is_not_on_cannot_take_it_downstairs(gm, mina):
    gm.prepare("Attic")
    gm.add("Fern", [1, 1], side="party")
    gm.do("set_stairs", at=[1, 1], to=[1, 1], encounter=gm.crypt_path.rpartition("/")[2])
    assert gm.refused("take_stairs", stairs=gm.created) == "party_elsewhere"


def test_stairs_their_undo_the_xp_and_handouts_outlast_a_restart(server):
    gm = Table(server.client)
    gm.add("Odo", [1, 1], side="party")
    gm.path = upstairs = gm.prepare("Crypt")
    gm.do("set_stairs", at=[1, 2], to=[5, 5], encounter=gm.encounter["id"])
    gm.do("award_xp", xp=30)
    gm.do("show_handout", text="Below")
    take(gm)
    server.kill()
    server.start()
    gm.do("undo")
    gm.path, journal = upstairs, ok(gm.request("GET", f"{gm.table_path}/journal"))
    assert (shown(gm), gm["Odo"]["at"], journal["xp"], len(journal["handouts"])) == ("Fight", [1, 1], 30, 1)


def test_heroes_see_nothing_from_where_their_markers_stood(gm, mina):
    gm.path = gm.crypt_path
    gm.wall([10, 0], [10, 20])
    gm.do("add_party", at=[15, 15])
    gm.do("set_chest", at=[16, 16])
    gm.path = gm.hall_path
    take(gm)
    assert (mina["Odo"]["at"], mina.view()["chests"]) == ([5, 5], [])


def test_the_head_of_the_marching_order_comes_out_first(gm, mina):
    gm.do("edit_creature", "Wick", march=1)
    take(gm)
    assert mina["Wick"]["at"] == [5, 5]


def test_a_repeated_request_takes_the_stairs_once(gm, mina):
    first = take(gm, request_id="down")
    gm.path = gm.hall_path
    assert take(gm, request_id="down") == first
    assert gm.log() == ["The party takes the stairs."]


@pytest.mark.parametrize("exported", [False, True])
def test_stairs_lead_to_the_new_map_in_a_copy_or_an_import_of_the_table(gm, mina, client, exported):
    file = gm.request("GET", f"{gm.table_path}/export").content if exported else None
    url = "/api/tables/import" if exported else f"{gm.table_path}/copy"
    made = ok(client.post(url, content=file, headers=bearer(HOST_KEY)))
    copy = Table(client, width=None, made=made | {"gm_key": HOST_KEY})
    copy.path = f"/api/encounters/{ok(copy.request('GET', copy.table_path))['shown']}"
    take(copy)
    assert (shown(copy), copy.names(), shown(gm)) == ("Crypt", ["Odo", "Wick"], "Fight")
    assert copy.path != gm.crypt_path


def test_stairs_within_a_map_undo_and_a_chute_leaves_no_way_back(gm, mina):
    gm.do("set_stairs", id=gm.stairs, to=[20, 10], one_way=True)
    gm.do("take_stairs", stairs=gm.stairs)
    assert (mina["Odo"]["at"], mina["Wick"]["at"], len(gm.view()["stairs"])) == ([20, 10], [21, 10], 1)
    gm.do("undo")
    assert mina["Odo"]["at"] == [1, 1]


def test_stairs_that_lead_nowhere_or_out_of_a_fight_are_refused(gm, mina, client):
    assert gm.refused("set_stairs", at=[1, 1]) == "malformed"
    assert gm.refused("set_stairs", id=gm.stairs, to=[25, 5], encounter=gm.encounter["id"]) == "off_the_map"
    assert (
        gm.refused("set_stairs", at=[1, 1], to=[1, 1], encounter=Table(client).encounter["id"]) == "no_such_encounter"
    )
    assert mina.refused("take_stairs", stairs=gm.stairs) == "gm_only"
    gm.do("start_combat")
    assert gm.refused("take_stairs", stairs=gm.stairs) == "already_fighting"
    ok(gm.request("PATCH", gm.crypt_path, json={"deleted": True}))
    assert gm.refused("take_stairs", stairs=gm.stairs, override=True) == "no_such_encounter"
    assert shown(gm) == "Fight"


def test_redo_retraces_a_trip_down_and_up_until_something_else_is_done(gm, mina):
    def go(way):
        gm.do(way)
        gm.path = gm.crypt_path if shown(gm) == "Crypt" else gm.hall_path
        return shown(gm), mina["Odo"]["hp"]

    take(gm)
    gm.do("damage", "Odo", amount=3)
    take(gm)
    after = mina.view()
    assert [go("undo") for _step in range(3)][-1] == ("Fight", 30)
    assert ([go("redo") for _step in range(3)], mina.view()) == ([("Crypt", 30), ("Crypt", 27), ("Fight", 27)], after)
    assert [go("undo") for _step in range(3)][-1] == ("Fight", 30)
    gm.do("damage", "Odo", amount=1)
    assert gm.refused("redo") == "nothing_to_redo"


def test_a_repeated_redo_does_not_go_on_to_redo_the_trip_after_it(gm, mina):
    gm.do("damage", "Odo", amount=3)
    take(gm)
    gm.do("undo")
    gm.path = gm.hall_path
    gm.do("undo")
    assert gm.do("redo", request_id="again") == gm.do("redo", request_id="again")
    assert shown(gm) == "Fight"


def test_a_repeated_undo_of_a_trip_still_says_where_the_party_went_back_to(gm, mina):
    take(gm)
    assert ok(gm.send("undo", request_id="back")) == ok(gm.send("undo", request_id="back"))


def test_a_repeated_call_for_the_party_does_not_fetch_it_back_from_where_it_has_since_gone(gm, mina):
    gm.do("bring_party", request_id="here")
    take(gm)
    gm.path = gm.hall_path
    gm.do("bring_party", request_id="here")
    assert shown(gm) == "Crypt"
