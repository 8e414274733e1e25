"""Has a release store fights that are paused at a prompt, and then play each out, for tests to compare with.

git worktree add ../released e76bcd5
PYTHONPATH=../released .venv/bin/python scripts/released_prompts.py tests/released/format-1

It speaks the API of that commit, and imports its modules, which have moved since. Never make the files again with a
later one: their age is what they test.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

from app.live.hall import Hall
from app.server import create_app
from app.settings import Settings
from tests.support.server import HOST_KEY
from tests.support.table import Table, ok, strike

YES, NO, LATER = {"accept": True}, {"accept": False}, {"accept": False, "later": True}
HIT, CRITICAL = YES | {"die": 10}, YES | {"die": 20}
BOW = strike("Bow", 10, "1d6 piercing, 1d4 persistent fire", "deadly-d10", range_increment=60)
MOVE = {"type": "move", "to": [6, 8], "via": [[5, 4], [6, 5]]}
SHOOT = {"type": "strike", "target": "Guard", "strike": "Bow", "die": 20}
SPELL = {"type": "act", "name": "Hex", "rank": 1, "targets": ["Guard", "Squire"], "damage": "2d6 fire"}
HEX = SPELL | {"traits": ["manipulate"], "effect": {"conditions": {"sickened": 1}}}
BLAST = SPELL | {
    "check": {"save": "reflex", "dc": 20},
    "outcomes": {"failure": {"effect": {"conditions": {"prone": 1}}}},
}
BURST = BLAST | {"targets": [], "area": {"shape": "burst", "feet": 10, "origin": [5, 6]}}
DART = SPELL | {"check": {"against": "ac", "bonus": 10}, "damage": "2d6 piercing"}
GIFT = HEX | {"willing": True}
ROLL = {"type": "act", "name": "Roll", "traits": ["move"], "targets": ["Raider"], "effect": {"temporary_hp": 9}}

FIGHTS = {
    "a move is struck": (MOVE, [], [[HIT, NO, NO], [LATER, NO, HIT, YES]]),
    "a move was declined": (MOVE, [NO], [[HIT, YES], [LATER, LATER, NO]]),
    "a blow on the move may be blocked": (MOVE, [HIT], [[YES, HIT], [NO, NO]]),
    "a shot is struck": (SHOOT, [], [[CRITICAL, YES, NO, YES], [NO, NO, NO]]),
    "a shot may be blocked": (SHOOT, [NO, NO], [[YES], [NO]]),
    "a spell may be disrupted": (HEX, [], [[CRITICAL, YES], [HIT, NO, CRITICAL, NO], [NO, NO]]),
    "a spell is disrupted by a blow that may be blocked": (HEX, [CRITICAL], [[YES], [NO]]),
    "a spell survives a blow that may be blocked": (HEX, [HIT], [[YES, NO], [NO, CRITICAL, NO]]),
    "a move action is over": (ROLL, [], [[CRITICAL, NO, NO], [NO, NO]]),
    "a gift needs consent": (GIFT, [NO, NO], [[YES, NO], [NO, YES]]),
    "the first of two saves": (BLAST, [], [[HIT, CRITICAL], [YES, YES]]),
    "the second of two saves": (BURST, [HIT], [[YES | {"die": 1}], [CRITICAL]]),
    "a spell attack may be blocked": (DART, [], [[YES], [NO]]),
}  # fmt: skip
"""The Raider's command, the answers that lead to the stored prompt, and several ways of going on from there."""


def begin(gm, mina, name, command, answers):
    gm.use(gm.request("POST", f"{gm.table_path}/encounters", json={"name": name, "width": 10, "height": 10}))
    sheet = {"ac": 15, "hp": 90, "shield": {}, "strikes": [strike(), BOW], "resistances": ["physical 2"]}
    gm.add("Raider", [4, 4], initiative=20, reactions=["Shield Block"], **sheet)
    gm.add("Guard", [5, 5], initiative=9, seat=mina.seat, reactions=["reactive-strike", "Shield Block"], **sheet)
    gm.add("Squire", [4, 5], initiative=8, seat=mina.seat, reactions=["reactive-strike"], **sheet)
    for hero in ("Guard", "Squire"):  # or later releases take those of one name for one hero
        gm.do("edit_creature", hero, name=f"{hero} ({name})")
    for each in ("Raider", "Guard"):
        gm.do("cast", each, ability="Raise a Shield")
    gm.do("start_combat")
    gm.do("cast", "Raider", ability="Raise a Shield")
    gm.do(creature="Raider", **command)
    for answer in answers:
        gm.answer(**answer)
    assert gm.asked, name


def played_out(gm, answers):
    """Who is asked each time, and how everyone stands at the end."""
    asked, newest = [], ok(gm.request("GET", f"{gm.path}/log"))[-1]["id"]
    for answer in answers:
        if gm.asked:
            asked.append([gm.asked, answer])
            gm.answer(**answer)
    shown = "at", "hp", "temporary_hp", "conditions", "reaction_ready", "actions_left", "shield"
    creatures = {gm.name_of(each["id"]): {name: each[name] for name in shown} for each in gm.view()["creatures"]}
    outcome = {"answers": asked, "then": gm.asked, "creatures": creatures}
    ids = [entry["id"] for entry in ok(gm.request("GET", f"{gm.path}/log"))]
    gm.do("go_back", entry=ids[ids.index(newest) + 1])
    return outcome


def main():
    out, outcomes = Path(sys.argv[1]), {}
    with TemporaryDirectory() as scratch:
        hall = Hall(Settings(data=Path(scratch), host_key=HOST_KEY))
        hall.dice = lambda sides: sides // 2
        with TestClient(create_app(hall), client=("127.0.0.1", 1)) as client:
            gm = Table(client, width=None)
            mina = gm.join()
            for name, (command, answers, endings) in FIGHTS.items():
                begin(gm, mina, name, command, answers)
                outcomes[name] = [played_out(gm, each) for each in endings]
            (out / "prompts.fivefoot").write_bytes(gm.request("GET", f"{gm.table_path}/export").content)
    (out / "prompts.json").write_text(json.dumps(outcomes) + "\n")


if __name__ == "__main__":
    main()
