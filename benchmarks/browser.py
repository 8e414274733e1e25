"""What people see, in Chromium."""

import time
from collections import defaultdict
from statistics import median

from benchmarks.clients import figures
from benchmarks.features import STORM
from tests.support.browser import Screen, middle

_JOINS = 7
_QUIET_SECONDS = 1

# The page notes its own times. To ask it while it loads would add Playwright's scripts to the work that is timed.
_NOTE_TIMES = """const now = () => performance.timeOrigin + performance.now();
addEventListener("DOMContentLoaded", () => requestAnimationFrame(() => setTimeout(() => (window.framedAt = now()))));
addEventListener("htmx:ws:after:message:incoming", () => (window.liveAt ??= now()));"""
# The later of the browser's first paint, and the first frame after the camera is set.
_PAINTED = "Math.max(framedAt, performance.timeOrigin + performance.getEntriesByType('paint').at(-1).startTime)"
_LOADED = "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"

# The command is sent from the watching page itself, so one clock times both ends.
_SEEN = """async ([url, key, command]) => {
    const start = performance.now();
    const event = "htmx:ws:after:message:incoming";
    const updated = new Promise(done => document.addEventListener(event, done, {once: true}));
    const headers = {authorization: `Bearer ${key}`, "content-type": "application/json"};
    fetch(url, {method: "POST", body: JSON.stringify(command), headers});
    await updated;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return (performance.now() - start) / 1000;
}"""

# Until the frame after the last of its updates. A message that is no command turns the sheet to another page.
_DRAWN = """async ([url, key, message]) => {
    const { look } = await import(new URL("socket.js", document.querySelector("script[type=module]").src));
    const pause = (milliseconds) => new Promise(done => setTimeout(done, milliseconds));
    await pause(100);
    let [start, last] = [performance.now(), Infinity];
    const note = () => ((last = Infinity), requestAnimationFrame(() => setTimeout(() => (last = performance.now()))));
    document.addEventListener("htmx:ws:after:message:incoming", note);
    const headers = {authorization: `Bearer ${key}`, "content-type": "application/json"};
    if (!message.type) look(message);
    else if (!(await fetch(url, {method: "POST", body: JSON.stringify(message), headers})).ok) throw Error("Refused");
    while (performance.now() < Math.min(last + 200, start + 20_000)) await pause(20);
    document.removeEventListener("htmx:ws:after:message:incoming", note);
    return (last - start) / 1000;
}"""

_FOUND = """async query => {
    const [start, field] = [performance.now(), document.querySelector("#search input")];
    field.value = query;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    while (document.querySelector("#found [data-query]")?.dataset.query !== query) {
        await new Promise(done => document.addEventListener("htmx:after:settle", done, {once: true}));
    }
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return (performance.now() - start) / 1000;
}"""

# Sends the pointer round a circle, a step in every frame, and counts the frames.
_CIRCLING = """async ([x, y]) => {
    const start = performance.now();
    for (let frame = 0; frame < 120; frame++) {
        const at = {clientX: x + 120 * Math.cos(frame / 10), clientY: y + 120 * Math.sin(frame / 10)};
        document.getElementById("viewport").dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, ...at}));
        await new Promise(requestAnimationFrame);
    }
    return 120_000 / (performance.now() - start);
}"""


def cold_join(browser, table):
    """From opening a seat's link in a new profile to the first frame of the board."""
    screen, frames = Screen(browser), []
    screen.page.add_init_script(_NOTE_TIMES)
    screen.open(f"{table.client.base_url}/healthz")
    screen.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(len(frame))))
    time.sleep(_QUIET_SECONDS)  # Chromium is still making this profile, and clearing away the last
    start = time.time()
    screen.page.goto(table.players[0].url, wait_until="commit")
    time.sleep(_QUIET_SECONDS)
    seconds, live = (screen.live().page.evaluate(moment) / 1000 - start for moment in (_PAINTED, "liveAt"))
    loaded = screen.page.evaluate(f"{_LOADED}.reduce((sum, each) => sum + each.transferSize, 0)")
    return screen, seconds, loaded + sum(frames), live


def _seen(screen, person, **command):
    time.sleep(0.1)
    return screen.page.evaluate(_SEEN, [f"{person.table.path}/commands", person.key, command])


def until_drawn(screen, person, message):
    return screen.page.evaluate(_DRAWN, [f"{person.table.path}/commands", person.key, message])


def after_reloading(screen, cause):
    """Until the first frame of the page to which the server then sends this screen."""
    screen.page.add_init_script(f"{{{_NOTE_TIMES}}}")
    with screen.page.expect_event("load"):
        start = time.time()
        cause()
    return screen.live().page.wait_for_function("window.framedAt").json_value() / 1000 - start


def searches_in_chromium(browser, table, queries):
    screen = Screen(browser).sign_in(table.made["gm_url"], table.encounter["url"])
    screen.key("b")
    screen.using("library").page.wait_for_selector("#found [data-query]", state="attached")
    seconds = [screen.page.evaluate(_FOUND, query) for query in queries]
    screen.page.context.close()
    return seconds


def on_the_gms_screen(browser, table, rng):
    screen, times = Screen(browser).sign_in(table.made["gm_url"], table.encounter["url"]), defaultdict(list)
    doors = [wall["id"] for wall in table.map()["walls"] if wall["kind"] == "door"]
    foes = [id for name, id in table.ids.items() if name.startswith("Goblin")]
    table.do("start_combat")
    for turn in range(20):
        active = table.view()["active"]
        table.do("learn", active, ability=STORM)
        targets = rng.sample(foes, min(STORM["aim"], len(foes)))
        commands = {
            "A spell on up to 30 targets": {
                "type": "cast",
                "creature": active,
                "ability": "Storm",
                "targets": targets,
                "override": True,
            },
            "Undo": {"type": "undo"},
            "The end of a turn": {"type": "end_turn", "creature": active},
        } | ({"A door": {"type": "set_door", "door": doors[0], "open": bool(turn % 2)}} if doors else {})
        for name, command in commands.items():
            times[f"{name} is painted for the GM"].append(_seen(screen, table, **command))
    screen.page.context.close()
    return {name: figures(seconds) for name, seconds in times.items()}


def library_in_chromium(browser, table, bestiary, queries):
    screen = Screen(browser).sign_in(table.made["gm_url"], table.encounter["url"])
    screen.key("b")
    screen.using("library").choose_file("[data-options=library] .drop", "bestiary.zip", bestiary)
    start = time.perf_counter()
    screen.page.wait_for_selector(".imported", timeout=60_000)
    rows = {"That zip in Chromium, until its report shows": f"{time.perf_counter() - start:.1f} s"}
    screen.page.context.close()
    seconds = searches_in_chromium(browser, table, queries)
    return rows | {"A search in them is painted, p50 / p95": f"{figures(seconds)} ms"}


def resumed_in_chromium(browser, server, table):
    """Signed in, with the assets cached, on a server that has just started."""
    screen = Screen(browser).sign_in(table.made["gm_url"], table.encounter["url"])
    screen.open(f"{server.url}/healthz").page.add_init_script(_NOTE_TIMES)
    server.kill()
    server.start()
    start = time.time()
    screen.page.goto(table.encounter["url"], wait_until="commit")
    time.sleep(_QUIET_SECONDS)
    seconds = screen.live().page.evaluate(_PAINTED) / 1000 - start
    screen.page.context.close()
    return {"Resuming it in Chromium, to a drawn board": f"{seconds * 1000:.0f} ms"}


def in_chromium(browser, table, rng):
    joins = []
    for _ in range(_JOINS):
        joins.append(cold_join(browser, table))
        if len(joins) < _JOINS:
            joins[-1][0].page.context.close()
    screen, mover, hero = joins[-1][0], table.players[1], table.ids["Hero 1"]

    def somewhere():
        routes = mover.preview("moves", hero)["routes"]
        return rng.choice([route["path"][-1] for route in routes if route["feet"] == 25 and not route["refusal"]])

    rows = {
        "A move is painted on another screen": figures(
            [_seen(screen, mover, type="move", creature=hero, to=somewhere()) for _ in range(40)]
        ),
        "A cold join to a drawn board (median)": f"{median(each[1] for each in joins) * 1000:.0f}",
        "…and until it takes input": f"{median(each[3] for each in joins) * 1000:.0f}",
        "kB for that join, with the socket's": f"{median(each[2] for each in joins) / 1000:.0f}",
    }
    square, rates = screen.square_of("Hero 0"), []
    for button, point in (("left", middle(square)), ("middle", middle(square))):
        screen.point_at(point)
        screen.page.mouse.down(button=button)
        rates.append(screen.page.evaluate(_CIRCLING, list(screen.pixel(point))))
        screen.key("Escape")
        screen.page.mouse.up(button=button)
    screen.page.context.close()
    return rows | {"Frames a second, dragging / panning": "{:.0f} / {:.0f}".format(*rates)}
