"""What goes up and comes down a screen's socket, besides the drawing of a change."""

import json
import re

from app.web.push.screen import RELOAD
from tests.support.table import bearer


def _opened(gm, person, query=""):
    return gm.client.websocket_connect(gm.socket_path + query, headers=bearer(person.key))


def _answer(socket, command):
    socket.send_bytes(command if isinstance(command, bytes) else json.dumps(command).encode())
    while not (message := socket.receive_text()).startswith('{"status"'):
        pass
    return tuple(json.loads(message).values())


def test_a_command_on_the_socket_is_answered_as_a_posted_one_is(gm):
    mina = gm.join()
    gm.add("Hero", [1, 1], seat=mina.seat)
    gm.add("Lurker", [9, 9], hidden=True)
    move = {"type": "move", "creature": gm.ids["Hero"], "to": [2, 1], "request_id": "once"}
    refused = [move | {"request_id": "other", "creature": gm.ids["Lurker"]}, {"type": "end_combat"}, {"type": "move"}]
    with _opened(gm, mina) as socket:
        for command, status in zip([move, *refused], (200, 404, 403, 422), strict=True):
            answer, posted = _answer(socket, command), mina.request("POST", f"{gm.path}/commands", json=command)
            assert answer == (status, posted.json())
        assert _answer(socket, b"\xff{")[0] == 422
    gm.do("undo")
    assert gm["Hero"]["at"] == [1, 1]


def test_the_gms_look_at_the_players_view_sends_no_command(gm):
    with _opened(gm, gm, "&as=onlooker") as socket:
        status, answer = _answer(socket, {"type": "add_creature", "name": "Ogre", "at": [1, 1]})
    assert (status, answer["code"], gm.view()["creatures"]) == (403, "looking_only", [])


def test_a_page_with_the_scripts_of_another_version_is_told_to_reload(gm):
    assets = re.search(r"&assets=[\w/]+", gm.request("GET", f"/encounters/{gm.encounter['id']}").text)[0]
    with _opened(gm, gm, assets) as socket:
        assert socket.receive_text()
    with _opened(gm, gm, f"{assets}0") as socket:
        assert socket.receive()["code"] == RELOAD


def test_a_page_that_was_just_served_is_sent_again_only_what_has_changed_since(gm):
    gm.add("Ogre", [1, 1])
    has = re.search(r"&has=\w+", gm.request("GET", f"/encounters/{gm.encounter['id']}").text)[0]
    with _opened(gm, gm, has) as socket:
        assert "hx-partial" not in socket.receive_text()
    gm.do("place_creature", "Ogre", at=[2, 2])
    with _opened(gm, gm, has) as socket:
        assert 'data-at="2,2"' in socket.receive_text()
