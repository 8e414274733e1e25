"""Past each stated limit there is a refusal, from a server that has little memory to spare."""

import json
import re
import resource
from pathlib import Path

import pytest

from app import limits
from app.api import rates
from tests.support.table import Table, bearer, ok

WALL = {"from": [0, 0], "to": [1, 0]}


def cap_memory(server):
    if hasattr(resource, "prlimit"):
        used = int(re.search(r"VmData:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) * 1024
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (used + 300 * 2**20,) * 2)


def test_past_each_limit_there_is_a_refusal_and_no_change(server):
    gm = Table(server.client, 40, 40)
    mina = gm.join()
    for _ in range(limits.CREATURES // 50):
        gm.do("add_from_library", entry="granary-rat", at=[20, 20], count=50)
    rat, before = gm.created, gm.view()
    cap_memory(server)

    def rules(route, **body):
        return server.client.post(f"/api/rules/{route}", json=body)

    def endless():
        yield from (b" " * 2**20 for _ in range(limits.UPLOAD_BYTES // 2**20 + 1))

    here = {"at": [0, 0]}
    refusals = {
        "map": gm.request("POST", f"{gm.table_path}/encounters", json={"name": "Vast", "width": 251, "height": 1}),
        "walls": gm.send("add_walls", walls=[WALL] * (limits.WALLS + 1)),
        "creatures": gm.send("add_creature", name="One more", at=[0, 0]),
        "area": gm.send("place_area", shape="burst", feet=limits.AREA_FEET + 5, origin=[1, 1]),
        "waypoints": gm.send("move", rat, to=[1, 1], via=[[2, 2]] * (limits.WAYPOINTS + 1)),
        "dice": gm.request("POST", f"{gm.table_path}/chat", json={"text": "/r " + "+".join(["9999d9999"] * 99)}),
        "upload": gm.upload(endless()),
        "a player's upload": mina.upload(b" " * (limits.BODY_BYTES + 1)),
        "body": rules("check", die="1" * limits.BODY_BYTES),
        "body, on a path like an upload's": server.client.patch(
            "/api/tables/import", json={"name": "1" * limits.BODY_BYTES}
        ),
        "description": gm.send("learn", rat, ability={"name": "Epic", "description": [{"text": "a" * 9_000}] * 5}),
        "nesting": server.client.post(
            "/api/rules/check", content=b"[" * 200_000, headers={"content-type": "application/json"}
        ),
        "keyless area": rules("area", shape="burst", feet=10**6, origin=[0, 0]),
        "keyless reach": rules("reach", source=here, feet=10**6),
        "keyless walls": rules("path", mover=here, to=[1, 1], walls=[WALL] * (limits.KEYLESS_WALLS + 1)),
        "keyless path": rules("path", mover=here, to=[900, 900], terrain=[{"kind": "solid", "squares": [[900, 900]]}]),
        "keyless coordinates": rules("distance", **{"from": here, "to": {"at": [10**30, 0]}}),
    }
    assert {
        name: response.status_code for name, response in refusals.items() if response.status_code not in (409, 413, 422)
    } == {}
    assert all(response.json()["message"] for response in refusals.values()) and gm.view() == before


@pytest.mark.parametrize(
    ("path", "body", "rate", "limit"),
    [
        ("/api/rules/check", {"die": 1, "modifier": 0, "dc": 1}, rates._KEYLESS, limits.KEYLESS_A_MINUTE),
        ("{encounter}/previews", {"type": "ruler", "points": [[0, 0]]}, rates._PLAYING, limits.PLAY_A_MINUTE),
        ("{table}/chat", {"text": "hello"}, rates.CHAT, limits.CHAT_A_MINUTE),
    ],
)
def test_a_flood_is_refused_and_others_are_not(gm, client, monkeypatch, path, body, rate, limit):
    assert rate._a_minute == limit
    monkeypatch.setattr(rate, "_a_minute", few := 7)
    monkeypatch.setattr("app.api.rates.monotonic", lambda: 0.0)
    url, mina = path.format(encounter=gm.path, table=gm.table_path), gm.join()
    flooder = type(client)(client.app, client=("203.0.113.9", 1))
    flooder.portal = client.portal
    statuses = [
        flooder.post(
            url, content=json.dumps(body), headers=bearer(mina.key) | {"content-type": "application/json"}
        ).status_code
        for _ in range(few + 1)
    ]
    assert statuses == [*[200] * few, 429]
    ok(gm.request("POST", url, json=body))
