import html
import re

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.support.files import action, npc
from tests.support.server import HOST_KEY
from tests.support.table import bearer, ok


def test_a_player_cannot_edit_or_override(gm):
    mina = gm.join()
    gm.add("Hero", [0, 0], seat=mina.seat)
    assert (
        mina.refused("edit_creature", "Hero", ac=99)
        == mina.refused("move", "Hero", to=[1, 1], override=True)
        == "gm_only"
    )


def test_a_key_becomes_a_cookie_that_other_sites_cannot_use(gm, client):
    cookie = client.post("/enter", json={"key": gm.key}).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie

    def start(**headers):
        return client.post(f"{gm.path}/commands", json={"type": "reveal"}, headers=headers).status_code

    assert (
        start(origin="http://elsewhere.example")
        == start(origin="null")
        == start(**{"sec-fetch-site": "same-site"})
        == 403
    )
    assert start(origin="http://testserver") == 200


@pytest.mark.parametrize(("keyed", "origin"), [(False, "http://testserver"), (True, "http://elsewhere.example")])
def test_a_socket_needs_a_key_and_its_own_origin(gm, client, keyed, origin):
    headers = {"origin": origin} | (bearer(gm.key) if keyed else {})
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(gm.socket_path, headers=headers):
        pass


def test_pages_run_under_a_strict_policy_and_load_nothing_from_elsewhere(gm):
    page = gm.request("GET", f"/encounters/{gm.encounter['id']}")
    policy = page.headers["content-security-policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy
    assert not re.search(r'(src|href)="(https?:)?//', page.text)


def test_markup_in_any_name_stays_text(gm, client):
    markup = '"><hx-partial><script>{0}%s'
    mina = gm.join(markup)
    ok(gm.request("PATCH", gm.table_path, json={"name": markup}))
    ok(gm.request("PATCH", gm.path, json={"name": markup}))
    hero = gm.add(
        markup, [1, 1], seat=mina.seat, strikes=[{"name": markup, "bonus": 1, "damage": "1"}], reactions=[markup]
    )
    gm.imports(npc(markup, action(markup, markup + html.escape(markup))))
    ok(gm.request("POST", f"{gm.path}/checkpoints", json={"name": markup}))
    ok(mina.request("POST", f"{gm.table_path}/chat", json={"text": markup}))
    gm.do("learn", hero, ability={"name": markup, "description": [{"text": markup}, {"text": markup, "damage": "1"}]})
    gm.do("start_combat")
    gm.do("add_effect", name=markup, target=hero, duration={"text": markup})
    gm.do("place_area", name=markup, shape="burst", feet=5, origin=[1, 1])
    gm.do("draw", points=[[1, 1]], text=markup)
    dialogs = [
        f"/dialogs/{gm.encounter['id']}/{name}?creature={hero}"
        for name in (
            "creature",
            "effect",
            "activity",
            "ready",
            "detection",
            "scene",
            "history",
            "people",
            "stat-block",
            "palette",
            "account",
            "spells",
            "library",
        )
    ]
    for url in (f"/encounters/{gm.encounter['id']}", "/", *dialogs):
        page = client.get(url, headers=bearer(HOST_KEY)).text
        assert "&lt;hx-partial&gt;" in page and "<hx-partial>" not in page, url


def test_a_body_past_the_limit_is_refused(client):
    response = client.post(
        "/api/rules/check", content=b" " * (4 * 2**20 + 1), headers={"content-type": "application/json"}
    )
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"\xff",
        b'{"type": "dance"}',
        b'{"type": "add_creature", "name": "\\ud800", "at": [0, 0]}',
        b'{"type": "add_light", "at": [NaN, 0]}',
    ],
)
def test_a_malformed_command_gets_a_code_and_a_message(gm, client, body):
    response = client.post(
        f"{gm.path}/commands", content=body, headers=bearer(gm.key) | {"content-type": "application/json"}
    )
    assert (response.status_code, response.json().keys() - {"in_words"}) == (422, {"code", "message"})
