"""The worst requests among the most creatures, effects, screens and rules."""

from itertools import cycle, islice
from typing import get_args

from app import limits
from app.encounter.model.moment import Moment
from benchmarks.worst.setting_up import (
    BLESSING,
    MIDDLE,
    SIDE,
    commands_of,
    largest_table,
    pillars,
    try_keeping,
    try_previews,
    try_reads,
)
from tests.support.table import ok, strike


def _ability(number):
    return {"name": f"Epic {number}", "description": [{"text": "word " * 1_999}] * (limits.DESCRIPTION // 10_000)}


def crowd(trial):
    """Every creature and effect, and every command that is left."""
    gm, seat = largest_table(trial, watched=False, size="tiny", hero_points=3, reactions=["reactive-strike"])
    for _ in range(limits.CREATURES // 50 - 1):
        gm.do("add_from_library", entry="granary-rat", at=MIDDLE, count=50)
    rats = [each["id"] for each in gm.view()["creatures"][1:]]
    gm.ids |= {id: id for id in rats}
    for _ in range(limits.EFFECTS // len(rats) - 1):
        gm.do("place_area", "Hero", shape="emanation", feet=100, effect=BLESSING)
    area, gm.sockets = gm.created, [trial.screen(gm), trial.screen(seat)]
    command, theirs = commands_of(trial, gm, undo=True), commands_of(trial, seat, undo=True)
    command("start_combat")
    try_previews(trial, seat)
    fire = {"check": {"save": "reflex", "dc": 20, "basic": True}, "damage": f"{limits.DICE}d6 fire"}
    theirs("act", "on everyone", "Hero", name="Storm", area={"shape": "emanation", "feet": 100}, **fire)
    seat.do("act", "Hero", name="Storm", area={"shape": "emanation", "feet": 100}, **fire)
    command("amend", "a card on everyone", rats[0], bonus=2)
    gm.do("undo")
    theirs("cast", "Hide", "Hero", ability="Hide")
    theirs("cast", "Seek", "Hero", ability="Seek", origin=MIDDLE)
    theirs("move", "out of the crowd", "Hero", to=[MIDDLE[0] + 20, MIDDLE[1]])
    theirs("strike", "", "Hero", strike="Bow", target=rats[0])
    theirs("react", "", "Hero", strike="Bow", target=rats[0])
    theirs("add_effect", name="Hex", source="Hero", target=rats[0], duration={"rounds": 9})
    theirs("set_condition", "", "Hero", name="blinded")
    theirs("roll_check", "", "Hero", statistic="will")
    theirs("set_reaction", "", "Hero", reaction="reactive-strike", mode="always")
    theirs("set_actions", "", "Hero", actions_left=1)
    theirs("set_pools", "", "Hero", focus=0)
    theirs("set_initiative", "", "Hero", initiative=199)
    theirs("move_area", area=area, feet=50)
    theirs("remove_area", area=area)
    for type in ("sustain", "dismiss", "remove_effect"):
        theirs(type, effect=area)
    for type in ("drop_prone", "stand", "disrupt", "take_creature", "heroic_recovery"):
        theirs(type, "", "Hero")
    for type in ("damage", "heal"):
        command(type, "everyone", rats[0], amount=1, also=rats[1:])
    for type in ("copy_creature", "remove_creature", "fall"):
        command(type, "", rats[0])
    command("place_creature", "a hundred", rats[0], at=[MIDDLE[0], 60], also=rats[1:100])
    command("add_from_library", entry="granary-rat", at=MIDDLE, count=49)
    command("add_party", at=MIDDLE)
    command("set_detection", "", rats[0], state="hidden")
    command("rule_on_area", "", rats[0], area=area, inside=False)
    command("pass_time", minutes=100_000)
    command("rest", night=True)
    gm.do("set_initiative", "Hero", initiative=199)
    gm.do("start_combat")
    theirs("delay", "", "Hero")
    theirs("return_from_delay", "", "Hero")
    theirs("ready", "", "Hero", trigger="A rat moves", action="Strike")
    theirs("end_turn", "", "Hero")
    theirs("answer", prompt="none", accept=True)
    command("reorder", "", rats[0], before="Hero")
    command("leave_combat", "", rats[0])
    try_reads(trial, gm, seat)
    try_keeping(trial, gm)
    command("end_combat")


def party(trial):
    """Every seat with a screen open, and as many of the party as may be, each with its own sight."""
    gm, seat = largest_table(trial, watched=False)
    for number in range(1, limits.PARTY):
        gm.add(f"Ally {number}", [number * 2, number], side="party")
    for person in (gm, seat, *(gm.join(f"Player {number}") for number in range(1, limits.SEATS))):
        trial.screen(person, pinged=person in (gm, seat))
    commands_of(trial, gm)("set_scene", "that changes every sight", width=SIDE - 1)
    commands_of(trial, seat)("move", "on every screen", "Hero", to=[MIDDLE[0] + 5, MIDDLE[1]])
    trial("chat: to every screen", seat.request, "POST", f"{gm.table_path}/chat", json={"text": "word " * 200})
    other = ok(gm.request("POST", f"{gm.table_path}/encounters", json={"name": "Next", "width": 9, "height": 9}))
    trial.close_screens()
    trial("GM: showing another encounter", gm.request, "PATCH", gm.table_path, json={"shown": other["id"]})
    commands_of(trial, gm)("bring_party")


def sheets(trial):
    gm, seat = largest_table(trial)
    command, theirs = commands_of(trial, gm), commands_of(trial, seat)
    abilities = [_ability(number) for number in range(limits.ENTITY_BYTES // limits.DESCRIPTION - 2)]
    command("add_creature", "with the most text", name="Sage", at=[0, 0], abilities=abilities)
    trial(
        "GM: the most text in the library",
        gm.request,
        "POST",
        f"{gm.table_path}/library",
        json={"name": "Sage", "abilities": abilities},
    )
    theirs("edit_creature", "", "Hero", strikes=[strike(f"Blow {number}") for number in range(50)])
    for number in range(limits.ABILITIES):
        if seat.send("learn", "Hero", ability=_ability(number)).status_code != 200:
            break
    theirs("forget", "", "Hero", ability="Epic 0")
    theirs("learn", "the last", "Hero", ability=_ability(0))
    for _ in range(30):
        gm.send("copy_creature", "Hero")
    try_reads(trial, gm, seat)
    try_keeping(trial, gm)


def features(trial):
    """As many rules as a seat may write, which weigh the dearest facts and set one another off, among fifty foes."""
    gm, seat = largest_table(trial, size="tiny", strikes=[strike("Bow", range_increment=1000), strike()])
    gm.do("add_from_library", entry="granary-rat", at=MIDDLE, count=50)
    rats = [each["id"] for each in gm.view()["creatures"][1:]]
    gm.ids |= {id: id for id in rats}
    dear = [{"gte": ["target:allies-in-reach", 0]}, {"or": ["target:seen", "origin:seen", "self:self"]}]
    steps = [{"step": "heal", "amount": 1}, {"step": "damage", "damage": "1d4 fire", "on": "self"}]
    rules = [{"kind": "on", "moment": each, "about": "anyone", "when": dear, "do": steps} for each in get_args(Moment)]
    rules += [{"kind": "modify", "to": each, "value": 1, "when": dear} for each in ("attack", "ac", "reflex", "speed")]
    theirs, command = commands_of(trial, seat, undo=True), commands_of(trial, gm, undo=True)
    in_turn = cycle(rules)  # one feature cannot hold them all
    for number in range(limits.ABILITIES):
        held = list(islice(in_turn, limits.RULES // (1 + len(steps))))
        if seat.send("learn", "Hero", ability={"name": f"Knack {number}", "passive": True, "rules": held}).is_error:
            assert number, "the features were refused"
            break
    theirs("forget", "a feature", "Hero", ability="Knack 0")
    theirs("move", "with every feature", "Hero", to=[MIDDLE[0] + 50, MIDDLE[1]])
    theirs("strike", "with every feature", "Hero", strike="Bow", target=rats[0])
    command("move", "past every feature", rats[0], to=[MIDDLE[0] - 20, MIDDLE[1]])
    command("start_combat", "with every feature")
    fire = {"check": {"save": "reflex", "dc": 20, "basic": True}, "damage": "1d4 fire"}
    storm = {"name": "Storm", "area": {"shape": "emanation", "feet": 100}, **fire}
    theirs("act", "with every feature", "Hero", **storm)
    seat.do("act", "Hero", **storm)
    command("amend", "with every feature", rats[0], bonus=2)
    try_previews(trial, seat)


def quick_drawing(trial):
    """The most that is drawn on the loop itself: eight heroes among 2,500 walls, and sixty creatures with effects."""
    gm, seat = largest_table(trial, watched=False)
    gm.do("add_walls", walls=pillars(2_500))
    for number in range(7):
        gm.add(f"Ally {number}", [MIDDLE[0] + 1, MIDDLE[1] + number], side="party")
    gm.do("add_from_library", entry="granary-rat", at=MIDDLE, count=50)
    for _ in range(3):
        gm.do("place_area", "Hero", shape="emanation", feet=100, effect=BLESSING)
    gm.sockets = [trial.screen(gm), trial.screen(seat)]
    allies = [gm.ids[f"Ally {number}"] for number in range(7)]
    commands_of(trial, gm)("place_creature", "the whole party", "Hero", at=[MIDDLE[0] + 1, MIDDLE[1] - 1], also=allies)
    commands_of(trial, seat)("move", "in sight of everything", "Hero", to=[MIDDLE[0] + 1, MIDDLE[1] - 12])
