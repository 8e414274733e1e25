"""Has a release store something of every kind, for the tests that later versions can still open it.

git worktree add ../released e76bcd5
PYTHONPATH=../released .venv/bin/python scripts/released_data.py tests/released/format-1

It speaks the API of that commit, and imports its modules, which have moved since. Never make the files again with a
later one: their age is what they test.
"""

import json
import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from app.encounter.state import KINDS
from app.encounter.wording import _SENTENCES
from fastapi.testclient import TestClient

from app.live.hall import Hall
from app.server import create_app
from app.settings import Settings
from app.storage.backups import back_up
from tests.support import files
from tests.support.boards import picture_file, two_rooms
from tests.support.server import HOST_KEY
from tests.support.table import Table, ok, strike

BOW = strike("Bow", 10, "1d6 piercing", "deadly-d10", range_increment=60)
FUMES = {
    "name": "Fumes",
    "traits": ["aura"],
    "area": {"shape": "emanation", "feet": 10},
    "again": ["turn-start"],
    "check": {"save": "fortitude", "dc": 15},
    "damage": "1d4 poison",
}
CHANT = {"name": "Chant", "actions": 1, "aim": "self", "effect": {"temporary_hp": 3}, "text": "It echoes."}


def begin(gm, name):
    gm.use(gm.request("POST", f"{gm.table_path}/encounters", json={"name": name, "width": 12, "height": 10}))


def checkpoint(gm, name):
    return ok(gm.request("POST", f"{gm.path}/checkpoints", json={"name": name}))["id"]


def stock_the_library(gm, mina):
    portrait = ok(gm.request("POST", f"{gm.table_path}/portraits", content=picture_file(1, 1)))["id"]
    gm.imports(files.npc())
    gm.imports(files.spell())
    gone = gm.imports(files.npc("Lid Drake"))["id"]
    ok(gm.request("PATCH", f"{gm.table_path}/library/{gone}", json={"deleted": True}))
    home_made = {"name": "Moth Knight", "hp": 33, "portrait": portrait, "abilities": [FUMES], "strikes": [BOW]}
    ok(gm.request("POST", f"{gm.table_path}/library", json=home_made | {"reactions": ["reactive-strike"]}))
    mina.imports(files.character(spellCasters=[files.caster("Bless", "Hailstone", "Unheard Of")]))
    return portrait


def paused_fights(gm, mina):
    """One for each kind of frame and prompt."""
    interruptions = {
        "Moving": {"type": "move", "to": [8, 4]},
        "Striking": {"type": "strike", "target": "Guard", "strike": "Bow", "die": 10, "damage": 6},
        "Consent": {"type": "act", "name": "Gift", "willing": True, "targets": ["Guard"], "effect": {}},
        "Save": {"type": "act", "name": "Sting", "targets": ["Guard"], "check": {"save": "will", "dc": 15}},
        "Block": {"type": "strike", "target": "Guard", "strike": "Sword", "die": 10, "damage": 9},
    }
    for name, command in interruptions.items():
        begin(gm, name)
        guard = {"ac": 15, "hp": 30, "shield": {}, "reactions": ["reactive-strike", "Shield Block"]}
        gm.ids["Guard"] = gm.add(f"{name} guard", [5, 5], seat=mina.seat, initiative=10, strikes=[strike()], **guard)
        gm.add("Raider", [4, 4], initiative=20, ac=15, hp=20, strikes=[strike(), BOW])
        gm.do("start_combat")
        if name == "Block":
            gm.do("add_effect", name="Raised shield", target="Guard", raises_shield=True)
        gm.do(creature="Raider", **command | ({"damage": "1d2+6 mental"} if name == "Save" else {}))
        assert gm.view()["prompts"], name
        checkpoint(gm, "Paused")


def long_fight(gm, mina):
    """Nearly every type of event."""

    def do(type, creature=None, **fields):
        return gm.do(type, creature, override=True, **fields)

    def blow(who, target, die, **more):
        do("strike", who, target=target, strike="Sword", die=die, **more)

    begin(gm, "Everything")
    sword = strike(effects=["Grab"])
    guard = {"ac": 15, "hp": 60, "shield": {}, "reactions": ["reactive-strike", "Shield Block"], "hero_points": 3}
    gm.add("Guard", [1, 1], side="party", strikes=[sword], abilities=[CHANT], rolls_unaided=True, **guard)
    gm.add("Raider", [2, 1], ac=15, hp=200, strikes=[sword], abilities=[FUMES], immunities=["sickened"], hidden=True)
    gm.add("Rat", [9, 8], hp=1)
    gm.add("Post", [1, 2])
    show(gm)
    mina.do("take_creature", "Guard")
    do("edit_creature", "Raider", hidden=False)
    do("carry_light", "Guard", feet=20)
    door = gm.wall([0, 4], [1, 4], "door")
    do("set_door", door=door, open=True)
    do("add_light", at=[6, 6])
    do("draw", points=[[3, 3], [4, 4]])
    gm.paint("pit", [7, 7], depth=10)
    gm.paint("water", [9, 7])
    for name, initiative in (("Guard", 30), ("Raider", 20), ("Rat", 10), ("Post", 5)):
        do("set_initiative", name, initiative=initiative)
    start = checkpoint(gm, "Before the fight")
    do("remove_creature", "Post")
    ok(gm.request("POST", f"{gm.path}/checkpoints/{start}/return"))
    do("start_combat")
    blow("Guard", "Raider", 19)
    blow("Guard", "Post", 10)
    blow("Guard", "Raider", 1, hero=True)
    do("set_actions", "Guard", actions_left=3)
    do("cast", "Guard", ability="Chant")
    do("cast", "Guard", ability="Demoralize", targets=["Raider"], die=15)
    do("act", "Guard", name="Glare", aim="enemies", check={"roll": "intimidation", "against": "will"})
    do("roll_check", "Guard", statistic="athletics", dc=15)
    do("roll_check", "Guard", statistic="perception", secret=True)
    do("set_condition", "Raider", name="sickened")
    do("set_condition", "Raider", name="invisible")
    do("strike", "Guard", square=[2, 1], strike="Sword", die=19, flat_die=20)
    do("strike", "Guard", square=[2, 2], strike="Sword")
    do("set_condition", "Raider", name="invisible", value=0)
    do("add_effect", name="Burning", target="Raider", persistent="1d4 fire")
    do("add_effect", name="Hum", source="Guard", target="Guard", duration={"sustained": True})
    hum = gm.created
    do("sustain", effect=hum)
    do("dismiss", effect=hum)
    do("place_area", name="Mist", shape="burst", feet=5, origin=[9, 2], obscures="mist")
    mist = gm.created
    do("move_area", area=mist, origin=[9, 8])
    do("rule_on_area", "Post", area=mist, inside=True)
    do("add_effect", name="Chill", area=mist, conditions={"clumsy": 1})
    do("remove_area", area=mist)
    do("act", "Guard", name="Gift", willing=True, targets=["Post"], effect={})
    gm.answer(True)
    do("act", "Guard", name="Wave", targets=["Post"])
    do("set_actions", "Guard", actions_left=3)
    do("ready", "Guard", trigger="It moves", action="Sword")
    do("add_effect", name="Raised shield", target="Guard", raises_shield=True)
    gm.next()
    blow("Raider", "Guard", 10, damage=8)
    gm.answer(True)
    do("set_actions", "Guard", reaction_ready=True)
    do("move", "Raider", to=[4, 1])
    gm.answer(False, later=True)
    do("move", "Raider", to=[2, 1])
    do("move", "Raider", to=[3, 1])
    gm.answer(True, die=2)
    do("cast", "Raider", ability="Fumes")
    gm.next()
    do("move", "Rat", to=[9, 7], action="swim", die=15)
    do("place_creature", "Rat", at=[8, 7])
    do("force_move", "Rat", direction="w", feet=5, kind="push")
    do("force_move", "Post", direction="w", feet=10, kind="push")
    do("force_move", "Post", direction="w", feet=5, kind="push")
    do("reorder", "Post", before="Rat")
    do("leave_combat", "Rat")
    while gm.active != "Guard":
        gm.next()
    do("delay", "Guard")
    do("return_from_delay", "Guard")
    gm.next()
    do("end_turn", "Guard")
    do("delay", gm.active)
    gm.next(3)
    do("damage", "Guard", amount=gm["Guard"]["hp"] + gm["Guard"].get("temporary_hp", 0))
    do("set_condition", "Guard", name="dying", value=1)
    for _ in range(3):
        gm.next()
    do("set_condition", "Guard", name="dying", value=1)
    do("heroic_recovery", "Guard")
    do("heal", "Guard", amount=40)
    do("set_condition", "Guard", name="prone", value=0)
    do("place_creature", "Raider", at=[8, 1])
    gm.add("Lurker", [1, 0], hidden=True)
    do("set_actions", "Guard", actions_left=3)
    while gm.active != "Guard":
        gm.next()
    mina.do("move", "Guard", to=[1, 0])
    do("end_combat")
    do("pass_time", minutes=10)
    do("rest")
    do("start_combat")
    do("cast", "Raider", ability="Fumes")
    for ending in ("disrupt", None):
        do("act", gm.active, name="Ritual", rounds=3, targets=["Post"], effect={})
        if ending:
            do(ending, gm.active)
            do("set_actions", gm.active, actions_left=3)
    checkpoint(gm, "In the ritual")


def show(gm):
    ok(gm.request("PATCH", gm.table_path, json={"shown": gm.encounter["id"]}))


def dungeon(gm, mina, portrait):
    """The one that is shown, with a picture, the party, receipts and undone entries."""
    gm.use(gm.upload(two_rooms(), "Dungeon.dd2vtt"))
    gm.do("add_party", at=[4, 2])
    show(gm)
    gm.ids |= {each["name"]: each["id"] for each in gm.view()["creatures"]}
    drake = ok(gm.request("GET", f"{gm.table_path}/library?q=kettle"))[0]["id"]
    gm.do("add_from_library", entry=drake, at=[7, 2], version="elite", hidden=True)
    ok(gm.request("POST", f"{gm.path}/picture", content=picture_file(4, 3)))
    mina.imports(files.character(level=4, spellCasters=[files.caster("Bless", "Hailstone", "Unheard Of")]))
    mina.do("edit_creature", "Tamsin", portrait=portrait)
    mina.do("learn", "Tamsin", ability=CHANT)
    gm.do("set_condition", "Tamsin", name="drained")
    gm.do("damage", "Tamsin", amount=7, request_id="wound")
    gm.do("damage", "Tamsin", amount=2)
    gm.do("damage", "Tamsin", amount=1)
    for number, type in enumerate(("undo", "undo", "undo", "redo")):
        gm.do(type, request_id=f"{type}-{number}")


def chat(gm, mina, joon):
    lines = (gm, "Welcome, 여러분"), (mina, "/r 1d20+3"), (mina, "/w GM I pocket it"), (joon, "/w Mina between us")
    for who, text in (*lines, (gm, "/w Joon You hear a bell")):
        ok(who.request("POST", f"{gm.table_path}/chat", json={"text": text}))


def as_it_was(gm):
    """What the release showed, for tests to compare with."""
    seen = {}
    for encounter in ok(gm.request("GET", gm.table_path))["encounters"]:
        gm.path = f"/api/encounters/{encounter['id']}"
        creatures = {each["name"]: [each["at"], each.get("hp")] for each in gm.view()["creatures"]}
        seen[encounter["name"]] = {"id": encounter["id"], "creatures": creatures}
    return seen


def main():
    out = Path(sys.argv[1])
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        hall, rng = Hall(Settings(data=Path(scratch, "data"), host_key=HOST_KEY)), random.Random(1)
        hall.dice = lambda sides: rng.randint(1, sides)
        with TestClient(create_app(hall), client=("127.0.0.1", 1)) as client:
            gm = Table(client, width=None)
            mina, joon = gm.join(), gm.join("Joon")
            portrait = stock_the_library(gm, mina)
            long_fight(gm, mina)
            dungeon(gm, mina, portrait)
            paused_fights(gm, mina)
            chat(gm, mina, joon)
            keys = {"gm": gm.key, "Mina": mina.key, "Joon": joon.key}
            about = {"table": gm.made["id"], "keys": keys, "encounters": as_it_was(gm)}
            about |= {"kinds": sorted(KINDS), "events": sorted(_SENTENCES)}
            (out / "about.json").write_text(json.dumps(about) + "\n")
            (out / "table.fivefoot").write_bytes(gm.request("GET", f"{gm.table_path}/export").content)
            back_up(hall.folder, out / "backup.zip")
        with closing(sqlite3.connect(hall.folder.database)) as database:
            database.execute("VACUUM")
        with ZipFile(out / "data-folder.zip", "w", ZIP_DEFLATED) as archive:
            for path in (hall.folder.database, *hall.folder.pictures.path.iterdir()):
                archive.write(path, path.relative_to(hall.folder.path))


if __name__ == "__main__":
    main()
