"""However much a request asks for, its work is bounded, and other tables play on."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from pydantic import ValidationError

from app import limits
from app.api import encounters
from app.encounter.commands.walls import AddWalls
from app.encounter.previews import Moves
from app.errors import TooLarge
from app.library.uvtt import UniversalVtt
from app.live import room
from app.live.lane import Lane
from app.rules.sight.region import Window
from app.web.render.painter import Painter
from tests.support.table import Table, bearer, ok

CORNERS = [[29, 0], [29, 19], [0, 19], [0, 0]]
_PATIENCE = 20


@pytest.mark.parametrize(
    ("owner", "work", "method", "path", "body"),
    [
        (room, "decide", "POST", "/api/encounters/{id}/commands", {"type": "drop_prone"}),
        (Painter, "paint", "POST", "/api/encounters/{id}/commands", {"type": "learn", "spells": ["Heal"]}),
        (Moves, "ask", "POST", "/api/encounters/{id}/previews", {"type": "moves"}),
        (Moves, "ask", "POST", "/screens/{id}/previews", {"type": "moves"}),
        (encounters, "view_of", "GET", "/api/encounters/{id}", None),
        (Painter, "paint", "GET", "/encounters/{id}", None),
    ],
)
def test_another_table_plays_while_one_is_busy(gm, client, monkeypatch, owner, work, method, path, body):
    other, hero, id = Table(client), gm.add("Hero", [0, 0]), gm.encounter["id"]
    real, begun, played, waits = getattr(owner, work), Event(), Event(), []

    def endless(*args, **kwargs):
        if not begun.is_set():
            begun.set()
            waits.append(played.wait(_PATIENCE))
        return real(*args, **kwargs)

    with client.websocket_connect(gm.socket_path, headers=bearer(gm.key)) as screen, ThreadPoolExecutor() as people:
        screen.send_json({"signal": "ping"})
        while '"ping": true' not in screen.receive_text():
            pass
        monkeypatch.setattr(owner, work, endless)
        slow = people.submit(gm.request, method, path.format(id=id), json=body and body | {"creature": hero})
        assert begun.wait(_PATIENCE)
        other.add("Ogre", [0, 0])
        played.set()
        assert slow.result().status_code == 200
        gm.view()
    assert waits == [True]


def test_a_lane_stays_taken_until_its_abandoned_work_ends():
    async def abandon():
        lane, may_end, order = Lane(), Event(), []
        first = asyncio.create_task(lane.run(lambda: order.append(may_end.wait(_PATIENCE) and "first")))
        second = asyncio.create_task(lane.run(order.append, "second"))
        await asyncio.sleep(0)
        first.cancel()
        for _ in range(9):
            await asyncio.sleep(0)
        may_end.set()
        await second
        return order, first.cancelled()

    assert asyncio.run(abandon()) == (["first", "second"], True)


@pytest.mark.parametrize("gridless", [False, True])
def test_waypoints_share_one_budget(gm, monkeypatch, gridless):
    monkeypatch.setattr(limits, "MOVE_EFFORT", 1_000)
    gm.do("set_scene", gridless=gridless)
    gm.add("Hero", [0, 0])
    assert gm.route("Hero", [29, 19]) and gm.route("Hero", [0, 0], via=[[29, 0]])
    assert gm.refused("move", "Hero", via=[[29, 19], [0, 0]] * 10, to=[1, 1]) == "too_long"


def test_a_move_has_a_most_squares(gm, monkeypatch):
    monkeypatch.setattr(limits, "MOVE_SQUARES", 96)
    gm.add("Hero", [0, 0])
    assert gm.refused("move", "Hero", via=CORNERS, to=[1, 0]) == "too_long"
    assert gm.do("move", "Hero", via=CORNERS[:3], to=[0, 0]) == ["Hero Strides 480 ft."]


def test_a_move_across_the_largest_map_by_every_waypoint_is_allowed(client):
    gm = Table(client, limits.MAP_SQUARES, limits.MAP_SQUARES)
    gm.add("Hero", [0, 0])
    via = [[12 * number + 5 * (number % 2), 12 * number] for number in range(1, limits.WAYPOINTS + 1)]
    gm.do("move", "Hero", via=via, to=[249, 249])
    assert gm["Hero"]["at"] == [249, 249]


def test_a_long_move_sees_all_that_it_passes_and_keeps_few_bitmaps(client, monkeypatch):
    gm, joined, counts = Table(client, 60, 3), Window.joined, []
    mina = gm.join()
    gm.do("set_scene", light="dark")
    gm.add("Hero", [0, 1], seat=mina.seat)
    monkeypatch.setattr(Window, "joined", lambda windows: counts.append(len(windows)) or joined(windows))
    gm.do("move", "Hero", to=[59, 1])
    assert max(counts) < 20 and len(mina.route("Hero", [0, 1])["path"]) == 59


@pytest.mark.parametrize(("speed", "actions"), [(25, 3), (100, 1), (limits.SPEED_FEET, 0)])
def test_a_pick_up_lists_the_nearest_routes_and_shades_only_whole_actions(client, speed, actions):
    gm = Table(client, limits.MAP_SQUARES, limits.MAP_SQUARES)
    question = {"type": "moves", "creature": gm.add("Hero", [125, 125], speed=speed)}
    response = gm.request("POST", f"/screens/{gm.encounter['id']}/previews", json=question)
    seen = ok(response)
    routes = {tuple(route["path"][-1]): route for route in seen["routes"]}
    assert len(response.content) < 1_500_000 and seen["actions"] == seen["svg"].count('d="M') == actions
    assert (125 + max(1, speed * actions // 5), 125) in routes and routes[127, 129] == gm.route("Hero", [127, 129])


def test_a_body_of_too_many_values_is_refused_unread(gm, client):
    terrain = [{"kind": "difficult", "squares": [[1, 1]] * (limits.BODY_VALUES // 3)}]
    keyless = client.post("/api/rules/path", json={"mover": {"at": [0, 0]}, "to": [1, 1], "terrain": terrain})
    command = gm.send("erase", ids=["a"] * limits.COMMAND_VALUES)
    assert (keyless.status_code, command.status_code) == (413, 413) and "values" in command.json()["message"]


def test_a_file_of_too_many_values_is_refused_unread(gm):
    response = gm.upload(b"[" + b"0," * limits.FILE_VALUES + b"0]")
    assert (response.status_code, response.json()["message"]) == (413, "That has more than 1200000 values.")


def test_a_map_of_too_many_corners_is_refused_even_if_they_lie_off_it(monkeypatch):
    monkeypatch.setattr(limits, "FILE_CORNERS", 3)
    line = [{"x": 99, "y": y} for y in range(4)]
    with pytest.raises(TooLarge):
        UniversalVtt(resolution={"map_size": {"x": 9, "y": 9}}, line_of_sight=[line]).read()


def test_only_the_first_fault_of_a_long_list_is_looked_for(gm):
    assert gm.send("add_walls", walls=[{}] * 5_000).json()["message"] == "walls.0.from: it is missing"
    unknown = gm.send("stand", **{f"field{number}": 0 for number in range(5_000)})
    assert unknown.json()["message"] == "That has too many unknown fields."
    for model, field, member in ((AddWalls, "walls", {}), (UniversalVtt, "line_of_sight", [{}])):
        with pytest.raises(ValidationError) as faults:
            model.model_validate({field: [member] * 5_000})
        assert faults.value.error_count() < 9
