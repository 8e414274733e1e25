import ifaddr
import pytest

from tests.support.server import HOST_KEY
from tests.support.table import Person, bearer, ok


def test_a_player_joins_with_a_name_and_takes_a_free_character(gm):
    mina, joon = gm.join("Mina"), gm.join("Joon")
    gm.add("Hero", [0, 0], side="party")
    gm.add("Goblin", [3, 0])
    mina.do("take_creature", "Hero")
    assert (joon.refused("take_creature", "Hero"), joon.refused("take_creature", "Goblin")) == ("taken", "taken")
    assert joon.refused("move", "Hero", to=[1, 1]) == mina.refused("move", "Goblin", to=[1, 1]) == "not_yours"
    gm.do("edit_creature", "Hero", seat=joon.seat)
    assert joon.do("move", "Hero", to=[1, 1])


def test_a_seat_is_reached_from_another_device_until_it_is_removed(gm):
    mina = gm.join()
    gm.add("Hero", [0, 0], seat=mina.seat)
    phone = Person(gm, ok(gm.request("POST", f"{gm.table_path}/seats/{mina.seat}/link"))["key"])
    phone.do("move", "Hero", to=[1, 0])
    ok(gm.request("DELETE", f"{gm.table_path}/seats/{mina.seat}"))
    assert [each.request("GET", gm.path).status_code for each in (mina, phone)] == [401, 401]
    assert gm.join("Joon").do("take_creature", "Hero")


def test_a_renewed_invitation_replaces_the_old_and_keeps_the_seats(gm, client):
    mina = gm.join()
    invite = ok(gm.request("POST", f"{gm.table_path}/invite"))["invite"]
    assert [
        client.post("/api/join", json={"invite": each, "name": "X"}).status_code for each in (gm.made["invite"], invite)
    ] == [403, 200]
    assert mina.view()


def test_players_reach_only_the_encounter_that_is_shown(gm):
    mina, first = gm.join(), gm.path
    gm.use(gm.request("POST", f"{gm.table_path}/encounters", json={"name": "Next", "width": 5, "height": 5}))
    assert mina.request("GET", gm.path).json() == mina.request("GET", "/api/encounters/nothing").json()
    gm.show()
    assert [mina.request("GET", path).status_code for path in (first, gm.path)] == [404, 200]


def test_an_encounter_is_renamed_copied_deleted_and_brought_back(gm):
    gm.add("Ogre", [1, 1])
    ok(gm.request("PATCH", gm.path, json={"name": "Bridge"}))
    copy = ok(gm.request("POST", f"{gm.path}/copy"))
    assert ok(gm.request("GET", f"/api/encounters/{copy['id']}")) == gm.view()
    ok(gm.request("PATCH", gm.path, json={"deleted": True}))
    assert gm.request("GET", gm.path).status_code == 404
    ok(gm.request("PATCH", gm.path, json={"deleted": False}))
    assert gm.log() == ["Ogre enters."]
    assert [each["name"] for each in ok(gm.request("GET", gm.table_path))["encounters"]] == ["Bridge", "Bridge (copy)"]


def test_a_table_is_copied_deleted_and_brought_back(gm, client):
    mina = gm.join()
    copy = ok(client.post(f"{gm.table_path}/copy", headers=bearer(HOST_KEY)))
    assert (copy["name"], len(copy["encounters"]), copy["seats"]) == ("Test (copy)", 1, [])
    ok(gm.request("PATCH", gm.table_path, json={"deleted": True}))
    assert mina.request("GET", gm.path).status_code == 404
    ok(gm.request("PATCH", gm.table_path, json={"deleted": False}))
    assert mina.view()


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ({}, "start Fivefoot with --lan"),
        ({"lan": True}, "http://192.168.7.7:8000/join#"),
        ({"public_url": "https://table.example/"}, "https://table.example/join#"),
    ],
)
def test_the_invitation_shows_an_address_that_players_can_reach(gm, hall, monkeypatch, settings, shown):
    addresses = [ifaddr.IP(address, 24, "") for address in ("127.0.0.1", "172.17.0.1", "192.168.7.7")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", addresses)])
    monkeypatch.setattr(hall, "settings", hall.settings.model_copy(update=settings))
    page = gm.request("GET", f"http://localhost/dialogs/tables/{gm.made['id']}/people").text
    assert shown in page
    assert ('class="qr"' in page) == bool(settings)
