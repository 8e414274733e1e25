"""Kills, a full disk, a stalled screen and races. `FIVEFOOT_KILLS=200` runs the kills at length."""

import os
import random
import resource
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from app import limits
from tests.support.table import Table, bearer, ok, strike

FULL = 99_999
ROPES = limits.COUNT // 2
TARGETS = ("A", "B", "C")


def socket_to(server, person, **options):
    table = person.table
    url = f"ws://127.0.0.1:{server.port}/screens/{table.made['id']}/socket?encounter={table.encounter['id']}"
    return connect(url, additional_headers=bearer(person.key), proxy=None, max_size=None, **options)


def three_creatures(server):
    gm = Table(server.client)
    for x, name in enumerate(TARGETS):
        gm.add(name, [x, 0], hp=FULL, side="party")
    gm.answered = 0
    return gm


def hit_all(gm):
    """One command that changes three rows and writes a fourth, so that half of it would show."""
    return gm.send("damage", "A", amount=1, also=[gm.ids["B"], gm.ids["C"]])


def damage_taken(gm):
    [taken] = {FULL - creature["hp"] for creature in gm.view()["creatures"]}
    return taken


def test_after_a_kill_under_load_every_answered_command_is_there_and_none_is_half_applied(server):
    rng, tables = random.Random(8), [three_creatures(server) for _ in range(4)]

    def load(gm):
        with suppress(httpx.TransportError):
            while True:
                ok(hit_all(gm))
                gm.answered += 1

    for _kill in range(int(os.environ.get("FIVEFOOT_KILLS", 3))):
        with ThreadPoolExecutor(len(tables)) as pool:
            loads = [pool.submit(load, gm) for gm in tables]
            time.sleep(rng.uniform(0.02, 0.4))
            server.kill()
        server.start()
        for gm, finished in zip(tables, loads, strict=True):
            finished.result()
            assert damage_taken(gm) - gm.answered in (0, 1)  # the one in flight may have been saved
            gm.answered = damage_taken(gm)
            if gm.answered:
                gm.do("undo")
                gm.answered -= 1
                assert damage_taken(gm) == gm.answered
    assert all(gm.answered for gm in tables)


def kill_and_restart(server, load, *, after):
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(load)
        time.sleep(after)
        server.kill()
    loading.result()
    server.start()


def test_a_kill_on_the_stairs_or_at_a_chest_leaves_one_party_and_every_rope(server):
    gm, rng, stairs = Table(server.client), random.Random(8), {}
    gm.answered = 0
    for x, name in enumerate(TARGETS):
        gm.add(name, [x, 0], hp=10, side="party")
    maps = gm.prepare(), gm.path
    for gm.path, other in (maps[::-1], maps):
        gm.do("set_chest", at=[1, 0], items=[{"name": "Rope", "count": ROPES}])
        gm.do("set_stairs", at=[0, 0], to=[0, 0], encounter=other.rpartition("/")[2])
        stairs[gm.path] = gm.created

    def go_on():
        hero = next(each["id"] for each in gm.view()["creatures"] if each["name"] == "A")
        gm.do("take_loot", hero, item="Rope", count=1)
        gm.answered += 1
        gm.do("take_stairs", stairs=stairs[gm.path])
        gm.path = maps[gm.path == maps[0]]

    def load():
        with suppress(httpx.TransportError):
            while True:
                go_on()

    for _kill in range(int(os.environ.get("FIVEFOOT_KILLS", 1))):
        go_on()
        kill_and_restart(server, load, after=rng.uniform(0.02, 0.3))
        party, left = ok(gm.request("GET", f"{gm.table_path}/party")), 0
        for gm.path in maps:
            left += gm.map()["chests"][0]["inventory"]["Rope"]
        ropes = sum(each["sheet"].get("inventory", {}).get("Rope", 0) for each in party)
        assert ropes + left == 2 * ROPES and ropes - gm.answered in (0, 1)
        gm.answered = ropes
        [place] = {each["stay"]["encounter"] for each in party}
        assert len(party) == len(TARGETS)
        gm.show(f"/api/encounters/{place}")


def test_a_kill_in_a_fight_leaves_it_before_or_after_a_command_and_play_goes_on_from_there(server):
    gm, rng, dice = Table(server.client), random.Random(8), {"faces": {20: [15], 8: [4]}}
    fighter = {"hp": 99, "ac": 20, "strikes": [strike()], "reactions": ["reactive-strike"]}
    gm.add("Hero", [1, 1], seat=gm.join().seat, initiative=20, **fighter)
    gm.add("Squire", [0, 1], side="party", hp=9, initiative=1)
    gm.add("Ogre", [9, 1], initiative=10, **fighter)
    gm.do("learn", "Hero", abilities=["Sudden Charge"])
    plays = [
        partial(gm.do, "move_party", to=[3, 1]),
        partial(gm.do, "start_combat"),
        partial(gm.do, "cast", "Hero", ability="Sudden Charge", to=[8, 1], targets=["Ogre"], **dice),
        partial(gm.do, "amend", "Hero", bonus=5),
        partial(gm.do, "react", "Ogre", reaction="reactive-strike", strike="Sword", target="Hero", **dice),
        partial(gm.do, "end_turn", "Hero"),
        partial(gm.do, "move", "Ogre", to=[12, 1]),
        partial(gm.answer, True, **dice),
        gm.checkpoint(),
    ]

    def state():
        view = gm.view()
        creatures = [(each["at"][0], each["hp"], each["actions_left"]) for each in view["creatures"]]
        return creatures, view["active"], [each["creature"] for each in view["prompts"]]

    def play():
        plays[gm.answered % len(plays)]()
        gm.answered += 1

    def load():
        with suppress(httpx.TransportError):
            while True:
                play()

    states, gm.answered = [], 0
    for _ in plays:
        states.append(state())
        play()
    assert [creatures[2][1] for creatures, *_ in states] == [99, 99, 99, 91, 83, 83, 83, 83, 75]
    for _kill in range(int(os.environ.get("FIVEFOOT_KILLS", 2))):
        kill_and_restart(server, load, after=rng.uniform(0.02, 0.3))
        saved = (states.index(state()) - gm.answered) % len(plays)
        assert saved in (0, 1)
        gm.answered += saved
        play()
        assert state() == states[gm.answered % len(plays)]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux")
def test_a_full_disk_refuses_the_command_and_leaves_memory_the_database_and_screens_in_agreement(server):
    gm, unlimited = three_creatures(server), resource.getrlimit(resource.RLIMIT_FSIZE)
    with socket_to(server, gm.join()) as screen:
        room_left = (server.data / "fivefoot.db-wal").stat().st_size + 150_000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room_left, unlimited[1]))
        while (response := hit_all(gm)).status_code == 200:
            gm.answered += 1
        assert (response.status_code, response.json()["code"], gm.send("undo").status_code) == (507, "not_saved", 507)
        assert gm.upload(b" " * (room_left + 10_000)).status_code == 507
        assert damage_taken(gm) == gm.answered > 0
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        gm.do("set_condition", "A", name="prone")
        shown = ""
        while "A gains Prone" not in shown:
            shown += screen.recv(10)
        assert shown.count("A takes 1 damage") == gm.answered
    before = gm.view()
    server.kill()
    server.start()
    assert gm.view() == before


def test_a_stalled_screen_is_cut_off_and_holds_nobody_up(server):
    gm, raw = three_creatures(server), socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2_048)
    raw.connect(("127.0.0.1", server.port))
    rng, mina = random.Random(1), gm.join()
    gm.do("set_scene", fog=False)
    gm.do("draw", points=[[rng.uniform(0, 20), rng.uniform(0, 20)] for _ in range(2_000)])
    with ExitStack() as stack:
        stalled = stack.enter_context(socket_to(server, mina, sock=raw, max_queue=1, close_timeout=0))
        lively = stack.enter_context(socket_to(server, gm.join("Joon"), max_queue=None))
        for _ in range(250):
            gm.do("undo")
            gm.do("redo")
        ok(hit_all(gm))
        while "A takes 1 damage" not in lively.recv(10):
            pass
        with pytest.raises(ConnectionClosed):
            while True:
                assert "A takes 1 damage" not in stalled.recv(10)


def test_racing_moves_and_turns_leave_one_consistent_state(server):
    gm, start = Table(server.client), threading.Barrier(6)
    for number in range(6):
        gm.add(f"Runner {number}", [number, 0], initiative=20 - number)

    def race(type, creature, **fields):
        def send(number):
            start.wait()
            return gm.send(type, creature(number), **fields).status_code

        with ThreadPoolExecutor(6) as pool:
            return sorted(pool.map(send, range(6)))

    assert race("move", "Runner {}".format, to=[3, 4]) == [200, *[409] * 5]
    gm.do("start_combat")
    assert race("end_turn", lambda number: "Runner 0") == [200, *[409] * 5]
    before = gm.view()
    server.kill()
    server.start()
    assert (gm.view(), gm.active) == (before, "Runner 1")
