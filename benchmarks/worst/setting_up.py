"""What the scenes share: the largest table, walls to fill it with, and the requests that several try."""

import json
from functools import partial
from itertools import product
from math import cos, isqrt, sin

from app import limits
from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok, strike

SIDE = limits.MAP_SQUARES
MIDDLE = [SIDE // 2] * 2
ZIGZAG = [[(SIDE - 1) * (number % 2), number * (SIDE - 1) // limits.WAYPOINTS] for number in range(limits.WAYPOINTS)]
BLESSING = {"modifiers": [{"to": "attack", "value": 1}]}


def squares_of(side):
    return list(product(range(side), repeat=2))


def spokes_round(count, centre):
    """Long walls that all cross near one point, as far as their total length allows."""
    far = min(100, limits.WALL_SQUARES / count / 2 - 0.01)
    ways = [(far * cos(turn), far * sin(turn)) for turn in range(count)]
    return [{"from": [centre + x, centre + y], "to": [centre - x, centre - y]} for x, y in ways]


def pillars(count, kind="wall"):
    """Short walls, spread evenly, each of which casts its own shadow."""
    side = isqrt(count)
    corners = [(round(x * SIDE / side, 1), round(y * SIDE / side, 1)) for x, y in squares_of(side)]
    return [{"from": [x, y], "to": [round(x + 0.2, 1), y], "kind": kind} for x, y in corners]


def largest_table(trial, *, watched=True, **hero):
    """The largest map, a player's hero in the middle of it, and a screen for each of them."""
    gm = Table(trial.client, SIDE, SIDE)
    seat = gm.join()
    gm.request("GET", f"{gm.table_path}/export")  # starts a worker, which then stays, and is no one request's cost
    sheet = {"speed": limits.SPEED_FEET, "hp": 9999, "ac": 10, "strikes": [strike("Bow", range_increment=1000)]}
    gm.add("Hero", MIDDLE, seat=seat.seat, **sheet | hero)
    gm.sockets = [trial.screen(gm), trial.screen(seat)] if watched else []
    return gm, seat


def commands_of(trial, person, undo=False):
    def command(type, note="", creature=None, **fields):
        name, then = (
            f"{'GM' if person.seat is None else 'seat'}: {type} {note}".strip(),
            partial(person.table.do, "undo"),
        )
        trial(name, person.send, type, creature, then=then if undo else None, **fields)

    return command


def try_previews(trial, person):
    def preview(name, type, **fields):
        path, hero = f"/screens/{person.table.encounter['id']}/previews", person.table.ids["Hero"]
        trial(f"preview: {name}", person.request, "POST", path, json={"type": type, "creature": hero, **fields})

    preview("a pick-up", "moves")
    preview("a pick-up after waypoints", "moves", via=[[MIDDLE[0] + 50, MIDDLE[1]], [MIDDLE[0] + 1, MIDDLE[1]]])
    preview("every waypoint", "moves", via=ZIGZAG, to=[0, 0])
    preview("a climb to no foothold", "moves", action="fly", to=[0, 0], elevation=2_000)
    preview("the largest burst", "area", shape="burst", feet=limits.AREA_FEET, origin=MIDDLE)
    preview("targets", "targets", strike="Bow")


def try_reads(trial, gm, seat):
    id, hero = gm.encounter["id"], gm.ids["Hero"]
    dialogs = ("history", "account", "spells", "palette", "effect", "stat-block", "creature")
    paths = {
        "view": gm.path,
        "log": f"{gm.path}/log?count=500",
        "recap": f"{gm.path}/recap",
        "page": f"/encounters/{id}",
    }
    paths |= {f"dialog {each}": f"/dialogs/{id}/{each}?creature={hero}" for each in dialogs}
    for name, path in paths.items():
        trial(f"seat reads: {name}", seat.request, "GET", path)
    paths |= {f"dialog {each}": f"/dialogs/{id}/{each}?creature={hero}" for each in ("detection", "party", "scene")}
    for name, path in (paths | {"map": f"{gm.path}/map", "party": f"{gm.table_path}/party"}).items():
        trial(f"GM reads: {name}", gm.request, "GET", path)
    trial("socket: connecting", trial.screen, seat)
    aim = {"type": "area", "creature": hero, "shape": "burst", "feet": limits.AREA_FEET, "origin": [9, 9]}
    for name, message in {
        "aiming": {"signal": "aim", "area": aim},
        "dragging": {"signal": "drag", "creature": hero, "at": [1, 1]},
        "every threat": {"threats": True, "selected": hero},
    }.items():
        trial(f"socket: {name}", lambda text: [each.send(text) for each in gm.sockets], json.dumps(message))


def try_keeping(trial, gm):
    """What copies a whole encounter."""
    trial("GM: a checkpoint", gm.request, "POST", f"{gm.path}/checkpoints", json={"name": "Here"})
    gm.do("set_scene", light="dim")
    for each in ok(gm.request("GET", f"{gm.path}/checkpoints")):
        trial("GM: returning to a checkpoint", gm.request, "POST", f"{gm.path}/checkpoints/{each['id']}/return")
    trial("GM: copying the encounter", gm.request, "POST", f"{gm.path}/copy")
    trial("GM: an export", gm.request, "GET", f"{gm.table_path}/export")
    trial("host: copying the table", trial.client.post, f"{gm.table_path}/copy", headers=bearer(HOST_KEY))
