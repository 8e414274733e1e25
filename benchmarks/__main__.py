"""Times a real server, with real sockets and Chromium, on loopback. Prints the table of docs/performance.md.

Run it from the checkout, after scripts/test has installed everything:  .venv/bin/python -m benchmarks [MAP]
"""

import json
import random
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from benchmarks import scenes
from tests.support.browser import Screen, launch
from tests.support.server import Server
from tests.support.table import bearer

MOVES = 400
STORM = {"name": "Storm", "aim": 30, "check": {"save": "reflex", "basic": True, "dc": 18}, "damage": "2d6 cold"}


def figures(seconds):
    return f"{median(seconds) * 1000:.1f} / {quantiles(seconds, n=20)[-1] * 1000:.1f}"


class Timer:
    """One table's six sockets, and a bare HTTP connection, so that little of what is timed is the client."""

    def __init__(self, server, table, stack):
        self.table, self.http = table, HTTPConnection("127.0.0.1", server.port)
        url = f"ws://127.0.0.1:{server.port}/screens/{table.made['id']}/socket?encounter={table.encounter['id']}"
        people = [table, *table.players]
        self.sockets = [
            stack.enter_context(connect(url, additional_headers=bearer(each.key), max_size=None, proxy=None))
            for each in people
        ]

    def drain(self):
        time.sleep(0.01)
        for socket in self.sockets:
            with suppress(TimeoutError):
                while True:
                    socket.recv(0)

    def post(self, person, path, body, sockets=()):
        """Seconds until each of the sockets has its update, or with none until the answer."""
        self.drain()
        body = json.dumps(body).encode()
        start = time.perf_counter()
        self.http.request("POST", path, body, bearer(person.key) | {"content-type": "application/json"})
        for socket in sockets:
            socket.recv(5)
        pushed = time.perf_counter()
        response = self.http.getresponse()
        self.answer = json.loads(response.read())
        assert response.status == 200, self.answer
        return (pushed if sockets else time.perf_counter()) - start

    def command(self, type, person=None, sockets=(), **fields):
        body = {"type": type, "request_id": f"{time.time_ns()}", **fields}
        return self.post(person or self.table, f"{self.table.path}/commands", body, sockets)

    def preview(self, person, **question):
        return self.post(person, f"/screens/{self.table.encounter['id']}/previews", question)


def over_rest(timer, rng):
    table, times = timer.table, {}

    def note(name, seconds):
        times.setdefault(name, []).append(seconds)

    # The heroes wander outward, so that most moves are to squares never stood on, and lift fog.
    home = table["Hero 0"]["at"]
    for turn in range(MOVES):
        player, hero = table.players[turn % scenes.PLAYERS], table.ids[f"Hero {turn % scenes.PLAYERS}"]
        note("Picking up a token", timer.preview(player, type="moves", creature=hero))
        ends = [route["path"][-1] for route in timer.answer["routes"] if route["feet"] == 25 and not route["refusal"]]
        to = max(rng.sample(ends, min(2, len(ends))), key=lambda at: abs(at[0] - home[0]) + abs(at[1] - home[1]))
        note(
            "A 25-ft move reaches five players", timer.command("move", player, timer.sockets[1:], creature=hero, to=to)
        )
        note(
            "Aiming a 20-ft burst", timer.preview(player, type="area", creature=hero, shape="burst", feet=20, origin=to)
        )
        if turn % 5 == 0:
            note("Choosing a target", timer.preview(player, type="targets", creature=hero, strike="Bow"))

    doors = [wall["id"] for wall in table.map()["walls"] if wall["kind"] == "door"]
    foes = [id for name, id in table.ids.items() if name.startswith("Goblin")]
    for number in range(100):
        table.do(
            "add_effect",
            name=f"Effect {number}",
            source=rng.choice(foes),
            target=rng.choice(foes),
            duration={"rounds": 50},
        )
    table.do("start_combat")
    for turn in range(40):
        active = table.view()["active"]
        target = rng.choice([foe for foe in foes if foe != active])
        note("A Strike", timer.command("strike", creature=active, target=target, strike="Bow", override=True))
        note("Undo", timer.command("undo"))
        table.do("learn", creature=active, ability=STORM)
        targets = rng.sample(foes, min(STORM["aim"], len(foes)))
        note(
            "A spell with saves and damage, on up to 30 targets",
            timer.command("cast", creature=active, ability="Storm", targets=targets, override=True),
        )
        timer.command("undo")
        note("Ending a turn, with 100 effects", timer.command("end_turn", creature=active))
        if doors:
            note("A door", timer.command("set_door", door=doors[turn // 2 % len(doors)], open=bool(turn % 2)))
    table.do("end_combat")
    return {name: figures(seconds) for name, seconds in times.items()}


def in_chromium(browser, table, rng):
    player, joins, sizes = table.players[0], [], []
    for _ in range(7):
        screen = Screen(browser)
        screen.open(f"{table.client.base_url}/healthz")
        start = time.time()
        screen.page.goto(player.url, wait_until="commit")
        screen.page.wait_for_url("**/play/*")
        painted = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(Date.now()))))"
        joins.append(screen.page.evaluate(painted) / 1000 - start)
        loaded = "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
        sizes.append(screen.live().page.evaluate(f"{loaded}.reduce((sum, each) => sum + each.transferSize, 0)"))
        if len(joins) < 7:
            screen.page.context.close()

    # The move is sent from the watching page itself, so one clock times both ends.
    seen = """async ([url, key, command]) => {
        const start = performance.now();
        const event = "htmx:ws:after:message:incoming";
        const updated = new Promise(done => document.addEventListener(event, done, {once: true}));
        const headers = {authorization: `Bearer ${key}`, "content-type": "application/json"};
        fetch(url, {method: "POST", body: JSON.stringify(command), headers});
        await updated;
        await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        return (performance.now() - start) / 1000;
    }"""
    paints, mover = [], table.players[1]
    for _ in range(40):
        ends = [
            route["path"][-1]
            for route in mover.preview("moves", "Hero 1")["routes"]
            if route["feet"] == 25 and not route["refusal"]
        ]
        command = {"type": "move", "creature": table.ids["Hero 1"], "to": rng.choice(ends)}
        paints.append(screen.page.evaluate(seen, [f"{table.path}/commands", mover.key, command]))
        time.sleep(0.1)
    screen.page.context.close()
    return {
        "A move is painted on another screen": figures(paints),
        "A cold join to a drawn board (median)": f"{median(joins) * 1000:.0f}",
        "kB over HTTP for that join": f"{median(sizes) / 1000:.0f}",
    }


def main():
    rng = random.Random()
    makers = {"Small": scenes.small, "Large": scenes.large}
    for path in map(Path, sys.argv[1:]):
        makers["Map, lit"] = lambda client, rng, path=path: scenes.from_file(client, rng, path, dark=False)
        makers["Map, by torchlight"] = lambda client, rng, path=path: scenes.from_file(client, rng, path, dark=True)
    columns = {}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        server = Server(Path(folder, "data")).start()
        stack.callback(server.kill)
        tables = {name: make(server.client, rng) for name, make in makers.items()}
        for name, table in tables.items():
            with ExitStack() as sockets:
                columns[name] = over_rest(Timer(server, table, sockets), rng)
        with sync_playwright() as playwright:
            browser = launch(playwright)
            for name, table in tables.items():
                columns[name] |= in_chromium(browser, table, rng)
    print(f"| Milliseconds, p50 / p95 | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for row in columns["Large"]:
        print(f"| {row} | {' | '.join(column.get(row, 'none') for column in columns.values())} |")


if __name__ == "__main__":
    main()
