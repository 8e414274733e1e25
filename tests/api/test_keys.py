"""Seats' names, the way back to a seat, revoking keys, cookies, and whose address is believed."""

import pytest
from fastapi.testclient import TestClient
from pydantic import ValidationError
from starlette.websockets import WebSocketDisconnect

from app.api import rates
from app.live.hall import Hall
from app.server import create_app
from app.settings import Settings
from tests.support.server import HOST_KEY
from tests.support.table import Person, Table, bearer, ok


def joining(gm, name, route="join"):
    return gm.client.post(f"/api/{route}", json={"invite": gm.made["invite"], "name": name})


def keys(person):
    return ok(person.request("GET", f"{person.table.table_path}/keys"))


def test_nobody_joins_under_a_name_that_passes_for_anothers(gm):
    for name in ("Bob Hill", "민아"):
        gm.join(name)
    refused = {
        "gms_name": [
            "GM",
            "g.m.",
            "G M",
            "\uff27\uff2d",
            "\u050c\u041c",
            "G\u200bM",
            "GM (Sam)",
            "Game Master",
            "게임 마스터",
        ],
        "name_taken": ["bob  hill", "B0b Hi11", "Bob HiII", "\u0412\u043eb Hill", "Bób Hill.", "민\u3164아"],
        "bad_name": ["\u3164", "\u200b", "\u202eMG", "Ann\nGM"],
    }
    assert {name: joining(gm, name).json().get("code") for names in refused.values() for name in names} == {
        name: code for code, names in refused.items() for name in names
    }
    for name in ("Bob", "Bob Hall", "Sigmund", "Master Yun", "미나", "민우", "ハル", "バル", "🐉", "🐺", "?"):
        gm.join(name)


@pytest.mark.parametrize("approver", ["gm", "first device"])
def test_a_second_device_gets_the_same_seat_once_it_is_approved(gm, approver):
    mina, joon = gm.join("Mina"), gm.join("Joon")
    gm.add("Hero", [0, 0], seat=mina.seat)
    asked = ok(joining(gm, "mina", "rejoin"))
    phone = Person(gm, asked["key"])
    (waiting,) = [each for each in keys(mina) if each["code"]]
    approval = f"{gm.table_path}/keys/{waiting['id']}/approve"
    assert (waiting["code"], len(keys(joon))) == (asked["code"], 1)
    assert [each.request("POST", approval).status_code for each in (phone, joon)] == [401, 404]
    assert phone.request("GET", gm.path).json()["code"] == "not_approved"
    ok((gm if approver == "gm" else mina).request("POST", approval))
    assert phone.do("move", "Hero", to=[1, 0]) and mina.do("move", "Hero", to=[2, 0])
    assert len(ok(gm.request("GET", gm.table_path))["seats"]) == 2


def test_a_request_for_a_seat_ends_with_a_newer_one_a_refusal_or_a_new_invitation(gm):
    def state(asked):
        return gm.client.post("/enter", json={"key": asked["key"]}).json()["code"]

    gm.join("Mina")
    first, second = (ok(joining(gm, "Mina", "rejoin")) for _ in range(2))
    assert (state(first), state(second)) == ("no_key", "not_approved")
    ok(gm.request("DELETE", f"{gm.table_path}/keys/{keys(gm)[-1]['id']}"))
    assert state(second) == "no_key"
    third = ok(joining(gm, "Mina", "rejoin"))
    ok(gm.request("POST", f"{gm.table_path}/invite"))
    assert state(third) == "no_key"


def test_a_revoked_gms_key_stops_working_and_its_screen_closes(gm, client):
    mina, other = gm.join(), Person(gm, ok(gm.request("POST", f"{gm.table_path}/link"))["key"])
    with client.websocket_connect(gm.socket_path, headers=bearer(other.key)) as screen:
        screen.receive_text()
        listed = [each for each in keys(gm) if not each["seat"]]
        assert [(each["current"], each["connected"]) for each in listed] == [(True, False), (False, True)]
        revocation = f"{gm.table_path}/keys/{listed[1]['id']}"
        assert [each.request("DELETE", revocation).status_code for each in (mina, gm)] == [404, 200]
        gm.add("Ogre", [1, 1])
        with pytest.raises(WebSocketDisconnect):
            while "Ogre" not in screen.receive_text():
                pass
    assert [each.request("GET", gm.path).status_code for each in (other, gm)] == [401, 200]


def test_removing_a_seat_can_renew_the_invitation(gm):
    mina, joon = gm.join("Mina"), gm.join("Joon")
    ok(gm.request("DELETE", f"{gm.table_path}/seats/{mina.seat}?renew_invitation=true"))
    assert joining(gm, "Mina").json()["code"] == "bad_invite"
    assert gm.request("POST", f"{gm.table_path}/seats/{mina.seat}/link").status_code == 404
    assert joon.view()


def test_a_browser_has_one_seat_at_a_table_the_last_that_it_entered(gm, client):
    for name in ("Mina", "Joon"):
        client.post("/enter", json={"key": gm.join(name).key})
    assert ok(client.post(f"{gm.table_path}/chat", json={"text": "hi"}))["sender"] == "Joon"


def test_two_servers_on_one_machine_keep_their_hosts_signed_in(client, tmp_path):
    with TestClient(create_app(Hall(Settings(data=tmp_path, host_key="another")))) as other:
        client.post("/enter", json={"key": HOST_KEY})
        other.cookies = client.cookies
        other.post("/enter", json={"key": "another"})
        client.cookies = other.cookies
        assert [each.get("/api/tables").status_code for each in (client, other)] == [200, 200]


def test_only_a_named_proxy_is_believed_about_its_visitors(tmp_path, monkeypatch):
    monkeypatch.setattr(rates, "_KEYLESS", rates.Rate(1))
    app = create_app(Hall(Settings(data=tmp_path, host_key=HOST_KEY, proxy="172.17.0.0/16, 10.0.0.2")))
    with TestClient(app, client=("127.0.0.1", 1)) as local:

        def statuses(peer, *forwarded, route="rules/range", **body):
            visitor = TestClient(app, client=(peer, 1))
            visitor.portal, body = local.portal, body or {"increment": 10, "feet": 10}
            return [
                visitor.post(f"/api/{route}", json=body, headers={"x-forwarded-for": each}).status_code
                for each in forwarded
            ]

        assert statuses("172.17.0.1", "203.0.113.1", "203.0.113.2", "127.0.0.1, 203.0.113.1") == [200, 200, 429]
        assert statuses("198.51.100.7", "203.0.113.3", "203.0.113.4", "127.0.0.1") == [200, 429, 429]
        # Strangers at a shared address do not keep the invited out.
        invite = Table(local, width=None).made["invite"]
        assert statuses("198.51.100.7", "203.0.113.5", route="join", invite="guess", name="Mina") == [429]
        assert statuses("198.51.100.7", "203.0.113.5", route="join", invite=invite, name="Mina") == [200]
    with pytest.raises(ValidationError, match="nginx"):
        Settings(proxy="nginx")
