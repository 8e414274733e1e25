"""However little is looked at after a change, each screen ends up as one that was drawn from the start."""

import random

import pytest

from app.api.access import Visit
from app.encounter.board.view import GM, Viewer
from app.storage.tables import EncounterRow
from app.web.layers.map import MAP_LAYERS, Shown
from app.web.layers.play import PLAY_LAYERS
from app.web.layers.seated import Focus
from app.web.push import stage
from app.web.push.screen import Screen
from app.web.render.painter import Painter
from tests.support.table import bearer, strike

_ROW = 3


def _fight(gm, fog):
    gm.do("set_scene", fog=fog)
    gm.wall((6, 0), (6, 3))
    player = gm.join()
    sheet = {"ac": 15, "hp": 20, "strikes": [strike()], "seat": player.seat}
    for number, name in enumerate(("Runner", "Priest")):
        gm.add(name, (2 + number, _ROW + number), initiative=20 - number, **sheet)
    gm.add("Ogre", (9, 6), initiative=5, ac=15, hp=30, size="large")
    gm.do("start_combat")
    aura = {"shape": "emanation", "feet": 10}
    gm.do("place_area", "Ogre", name="Stench", effect={"conditions": {"sickened": 1}}, **aura)
    gm.do("place_area", "Priest", name="Ward", effect={"modifiers": [{"to": "ac", "value": 1}]}, **aura)
    return player, gm.created


@pytest.mark.parametrize("fog", [False, True])
def test_moves_through_auras_leave_no_layer_stale(gm, hall, client, fog):
    (player, aura), rng = _fight(gm, fog), random.Random(1)
    encounter = hall.directory.get(EncounterRow, gm.encounter["id"])
    room = client.portal.call(hall.room, encounter.id)

    def screen(viewer, **focus):
        made = Screen(Visit(hall, viewer, encounter), room)
        made._focus = Focus(**focus)
        return made

    looks = [{"selected": id} for id in (*gm.ids.values(), aura, None)] + [{"threats": True}]
    screens = [(viewer, look, screen(viewer, **look)) for viewer in (GM, Viewer(player.seat)) for look in looks]
    for _turn in range(24):
        mover = rng.choice(["Runner", "Runner", "Priest"])
        gm.send("move", mover, to=(rng.randrange(9), rng.choice((_ROW, _ROW + 1))), override=True)
        gm.do("set_actions", "Runner", actions_left=rng.randrange(4))
        for viewer, look, each in screens:
            shown = Shown(encounter.id, room.view(viewer), room.log(viewer))
            (afresh := Painter(MAP_LAYERS | PLAY_LAYERS)).paint(shown)
            assert each.contents() == screen(viewer, **look).contents() | afresh.contents()


def _listening(gm, person):
    return gm.client.websocket_connect(gm.socket_path, headers=bearer(person.key))


def test_the_gm_is_sent_a_moved_token_before_the_panels_are_drawn(gm):
    _fight(gm, fog=False)
    with _listening(gm, gm) as socket:
        socket.receive_text()
        gm.do("move", "Runner", to=(1, _ROW))
        first, second = socket.receive_text(), socket.receive_text()
    assert 'data-at="1,3"' in first and "#slot-" not in first and "#slot-" in second


def test_panels_that_wait_on_a_crowded_server_are_drawn_in_the_end(gm, monkeypatch):
    player, _aura = _fight(gm, fog=False)
    monkeypatch.setattr(stage, "_CROWD", 0)
    with _listening(gm, player) as socket:
        socket.receive_text()
        for left, x in ((2, 1), (1, 0)):
            gm.do("move", "Runner", to=(x, _ROW))
            while f'data-left="{left}"' not in socket.receive_text():
                pass


def test_a_move_that_is_taken_back_from_under_a_secret_leaves_the_gms_log(gm, hall, client):
    mina = gm.join()
    gm.add("Hero", (1, 1), seat=mina.seat)
    mina.do("move", "Hero", to=(2, 1))
    gm.add("Lurker", (9, 9), hidden=True)
    encounter = hall.directory.get(EncounterRow, gm.encounter["id"])
    screen = Screen(Visit(hall, GM, encounter), client.portal.call(hall.room, encounter.id))
    assert "Strides" in screen.contents()["log"]
    mina.do("undo")
    assert "Strides" not in screen.contents()["log"]
