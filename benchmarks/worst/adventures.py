"""The worst requests of exploring, of loot and handouts, and of the readers of rules text."""

import json

from app import limits
from benchmarks.worst.setting_up import MIDDLE, SIDE, ZIGZAG, commands_of, largest_table
from tests.support.files import action, character, npc, spell
from tests.support.releases import published, release
from tests.support.server import HOST_KEY
from tests.support.table import bearer, ok

_DART = {"name": "Dart", "save": "reflex", "dc": 15, "damage": "1 piercing"}
_SENTENCE = "The target takes 2d6 fire damage (@Check[reflex|dc:21|basic]) and is frightened 1 for 1 round. "


def _with_a_party(trial, count):
    gm, seat = largest_table(trial, watched=False, speed=25)
    for number in range(1, count):
        gm.add(f"Ally {number}", [MIDDLE[0] - 1 - number % 10, MIDDLE[1] + number // 10], side="party", hp=1, max_hp=99)
    gm.sockets = [trial.screen(gm), trial.screen(seat)]
    return gm, seat, list(gm.ids)


def marching(trial):
    """The largest party, in fog."""
    gm, seat, heroes = _with_a_party(trial, limits.PARTY)
    command, theirs = commands_of(trial, gm, undo=True), commands_of(trial, seat, undo=True)
    commands_of(trial, gm)("set_marching_order", "of everyone", creatures=heroes)
    theirs("move_party", "25 ft", to=[MIDDLE[0] + 5, MIDDLE[1]])
    gm.do("set_marching_order", creatures=heroes[:6])
    theirs("move_party", "of six, to the corner", to=[SIDE - 1, SIDE - 1])
    theirs("move_party", "of six, through every waypoint", to=[0, 0], via=ZIGZAG)
    command("ask_check", "of fifty", creatures=heroes[:50], dc=20)
    command("patch_up", "for everyone")
    command("pass_time", "at its longest", minutes=100_000)
    command("start_combat", "with everyone")
    below = ok(gm.request("POST", f"{gm.table_path}/encounters", json={"name": "Below", "width": 20, "height": 20}))
    gm.do("set_stairs", at=MIDDLE, to=[5, 5], encounter=below["id"])
    trial.close_screens()
    commands_of(trial, gm)("take_stairs", "with everyone", stairs=gm.created)


def landmarks(trial):
    """As many full chests and long notes as may be, and a hundred hazards."""
    gm, seat, _heroes = _with_a_party(trial, 6)
    items = [{"name": f"Trinket {number}"} for number in range(limits.ITEMS)]
    text = (_SENTENCE * limits.NOTE)[: limits.NOTE]
    trial.close_screens()
    for number in range(limits.LANDMARKS - 1):
        gm.do("set_chest", at=MIDDLE, items=items)
        gm.do("set_note", at=[number % SIDE, number // SIDE], text=text)
        gm.do("show_handout", text=text)
    for number in range(100):
        gm.do("add_hazard", at=[MIDDLE[0] + 2 + number, MIDDLE[1] + 2], **_DART)
    gm.sockets = [trial.screen(gm), trial.screen(seat)]
    command, theirs = commands_of(trial, gm, undo=True), commands_of(trial, seat, undo=True)
    command("set_chest", "the last", at=MIDDLE, items=items)
    command("set_note", "the last", at=MIDDLE, text=text)
    command("show_handout", "the last", text=text)
    trial("seat: the journal", seat.request, "GET", f"{gm.table_path}/journal")
    trial("seat: what can be looted", seat.request, "GET", f"{gm.path}/loot", params={"creature": gm.ids["Hero"]})
    theirs("take_loot", "from every chest", "Hero")
    seat.do("explore", "Hero", activity="Search")
    theirs("move", "searching past every hazard", "Hero", to=[MIDDLE[0] + 110, MIDDLE[1]])


def readers(trial):
    gm, seat = largest_table(trial)
    for name, text in {"sentences": _SENTENCE, "one sentence": "the target is prone and ", "links": "@UUID[x"}.items():
        html = f"<p>{text * (limits.DESCRIPTION // len(text))}</p>"
        trial(f"GM: a spell of {name}", gm.upload, json.dumps(spell(html=html)), "spell.json")
        creature = npc("Talker", *(action(f"Trick {number}", html) for number in range(20)))
        trial(f"GM: a creature of {name}", gm.upload, json.dumps(creature), "creature.json")
    feats = [[f"Feat {number}", None, "Class Feat", 1] for number in range(limits.ABILITIES)]
    trial("seat: a character of most feats", seat.upload, json.dumps(character(level=20, feats=feats)), "hero.json")
    data = release(*(published(npc(f"{number} Drake")) for number in range(2_000)))
    trial("host: a compendium", gm.client.post, "/api/compendium", content=data, headers=bearer(HOST_KEY))
    trial("GM: a search of it", gm.request, "GET", f"{gm.table_path}/library?q=e+a+r&count=500")
