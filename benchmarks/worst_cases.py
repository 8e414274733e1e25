"""Scenes at the stated limits, and the worst requests that each allows."""

import io
import json
from functools import partial
from itertools import product
from math import cos, isqrt, sin
from typing import get_args

from PIL import Image

from app import limits
from app.encounter.model.moment import Moment
from tests.support.files import character, npc, zipped
from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok, strike

SIDE = limits.MAP_SQUARES
MIDDLE = [SIDE // 2] * 2
_JSON = {"content-type": "application/json"}
ZIGZAG = [[(SIDE - 1) * (number % 2), number * (SIDE - 1) // limits.WAYPOINTS] for number in range(limits.WAYPOINTS)]
_BLESSING = {"modifiers": [{"to": "attack", "value": 1}]}


def _squares(side):
    return list(product(range(side), repeat=2))


def _spokes(count, centre):
    """Long walls that all cross near one point, as far as their total length allows."""
    far = min(100, limits.WALL_SQUARES / count / 2 - 0.01)
    ways = [(far * cos(turn), far * sin(turn)) for turn in range(count)]
    return [{"from": [centre + x, centre + y], "to": [centre - x, centre - y]} for x, y in ways]


def _pillars(count, kind="wall"):
    """Short walls, spread evenly, each of which casts its own shadow."""
    side = isqrt(count)
    corners = [(round(x * SIDE / side, 1), round(y * SIDE / side, 1)) for x, y in _squares(side)]
    return [{"from": [x, y], "to": [round(x + 0.2, 1), y], "kind": kind} for x, y in corners]


def _ability(number):
    return {"name": f"Epic {number}", "description": [{"text": "word " * 1_999}] * (limits.DESCRIPTION // 10_000)}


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


def _previews(trial, person):
    def preview(name, type, **fields):
        path, hero = f"/screens/{person.table.encounter['id']}/previews", person.table.ids["Hero"]
        trial(f"preview: {name}", person.request, "POST", path, json={"type": type, "creature": hero, **fields})

    preview("a pick-up", "moves")
    preview("a pick-up after waypoints", "moves", via=[[MIDDLE[0] + 50, MIDDLE[1]], [MIDDLE[0] + 1, MIDDLE[1]]])
    preview("every waypoint", "moves", via=ZIGZAG, to=[0, 0])
    preview("a climb to no foothold", "moves", action="fly", to=[0, 0], elevation=2_000)
    preview("the largest burst", "area", shape="burst", feet=limits.AREA_FEET, origin=MIDDLE)
    preview("targets", "targets", strike="Bow")


def _reads(trial, gm, seat):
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


def _keeping(trial, gm):
    """What copies a whole encounter."""
    trial("GM: a checkpoint", gm.request, "POST", f"{gm.path}/checkpoints", json={"name": "Here"})
    gm.do("set_scene", light="dim")
    for each in ok(gm.request("GET", f"{gm.path}/checkpoints")):
        trial("GM: returning to a checkpoint", gm.request, "POST", f"{gm.path}/checkpoints/{each['id']}/return")
    trial("GM: copying the encounter", gm.request, "POST", f"{gm.path}/copy")
    trial("GM: an export", gm.request, "GET", f"{gm.table_path}/export")
    trial("host: copying the table", trial.client.post, f"{gm.table_path}/copy", headers=bearer(HOST_KEY))


def keyless(trial):
    def rules(name, route, **body):
        trial(f"rules/{route}: {name}", trial.client.post, f"/api/rules/{route}", json=body)

    here, burst = {"at": [0, 0], "size": "gargantuan"}, {"shape": "burst", "feet": limits.AREA_FEET, "origin": [3, 3]}
    spokes, squares = _spokes(limits.KEYLESS_WALLS, 20), _squares(isqrt(limits.BODY_VALUES // 3 - 9))
    rules("the longest", "reach", source=here, feet=limits.SPEED_FEET)
    rules("open", "area", **burst)
    rules("crossing walls", "area", **burst, walls=spokes)
    rules("long walls", "area", **burst, walls=_spokes(200, 20))
    rules("an emanation", "area", shape="emanation", feet=limits.AREA_FEET, source=here, walls=spokes)
    rules("far", "path", mover=here, to=[10_000, 4_000])
    rules("into crossing walls", "path", mover=here, to=[22, 20], walls=spokes)
    rules("most terrain", "path", mover=here, to=[200, 90], terrain=[{"kind": "favourable", "squares": squares}])
    rules("most rock", "path", mover=here, to=[200, 90], terrain=[{"kind": "solid", "squares": squares[999::2]}])
    rules("288,000 squares", "path", mover=here, to=[9, 9], terrain=[{"kind": "difficult", "squares": squares}] * 18)
    trial("rules/spells", trial.client.get, "/api/rules/spells")


def bodies(trial):
    """Malformed bodies of every size up to the largest, of which the worst is the last to be parsed."""
    gm, seat = largest_table(trial, watched=False)
    for values in (limits.BODY_VALUES - 20, limits.COMMAND_VALUES - 20, limits.BODY_BYTES // 6):
        junk = {
            "unknown fields": json.dumps(
                {"type": "stand"} | {f"{each:x}": 0 for each in range(values // 2)}, separators=",:"
            ),
            "empty walls": json.dumps({"type": "add_walls", "walls": [{}] * (values // 2)}),
            "lists": json.dumps({"type": "paint_terrain", "kind": "solid", "squares": [[]] * (values // 2)}),
        }
        for (name, body), path in product(junk.items(), ("/api/rules/path", f"{gm.path}/commands")):
            name = f"{path.rpartition('/')[2]}: {values:,} values, {name}"
            trial(name, trial.client.post, path, content=body, headers=bearer(seat.key) | _JSON)
    line = {"text": "/r " + "+".join(["1d100"] * limits.DICE)}
    trial("chat: most dice", seat.request, "POST", f"{gm.table_path}/chat", json=line)


def open_ground(trial):
    gm, seat = largest_table(trial, speeds={"fly": limits.SPEED_FEET})
    theirs, command = commands_of(trial, seat, undo=True), commands_of(trial, gm, undo=True)
    _previews(trial, seat)
    theirs("move", "by every waypoint", "Hero", via=ZIGZAG, to=[0, 0])
    theirs("move", "as far as is allowed", "Hero", via=[[0, 0], [SIDE - 1, 0], [SIDE - 1] * 2], to=[0, SIDE - 1])
    command("force_move", "", "Hero", direction="ne", feet=limits.AREA_FEET)
    star = [[MIDDLE[0] + 120 * cos(turn * 3), MIDDLE[1] + 120 * sin(turn * 3)] for turn in range(limits.REGION_POINTS)]
    command("reveal", "of a tangled region", region=star, explored=False)
    gm.do("set_scene", gridless=True)
    theirs("move", "without a grid", "Hero", via=ZIGZAG[:2], to=[0, 0])


def areas(trial):
    gm, seat = largest_table(trial)
    gm.do("add_walls", walls=_pillars(2_000))
    aura = {"shape": "emanation", "effect": _BLESSING, "terrain": {"kind": "difficult"}, "obscures": "darkness"}
    commands_of(trial, seat)("place_area", "at its largest", "Hero", feet=limits.AREA_FEET, **aura)
    for feet, person in product((limits.AREA_FEET, 30), (seat, gm)):
        for _ in range(limits.AREAS // 2):
            person.send("place_area", "Hero", feet=feet, **aura)
    commands_of(trial, seat)("move", "one step with every emanation", "Hero", to=[MIDDLE[0] + 1, MIDDLE[1]])
    commands_of(trial, seat)("move", "30 steps with every emanation", "Hero", to=[MIDDLE[0] + 31, MIDDLE[1]])
    _reads(trial, gm, seat)


def walls(trial):
    gm, seat = largest_table(trial)
    command = commands_of(trial, gm)
    commands_of(trial, gm, undo=True)("add_walls", "that cross", walls=_spokes(limits.WALLS, 120))
    commands_of(trial, gm, undo=True)("add_walls", "that are doors", walls=_pillars(limits.WALLS, "door"))
    command("add_walls", "at the limit", walls=_pillars(limits.WALLS - 9))
    command("undo", "of every wall")
    command("redo", "of every wall")
    if not gm.map()["walls"]:
        gm.do("add_walls", walls=_pillars(limits.WALLS - 9))
    door = gm.wall([126, 125], [126, 126], "door")
    command("set_door", door=door, open=True)
    command("edit_wall", wall=door, locked=True)
    command("move_corner", corner=[126, 125], to=[126, 124])
    _previews(trial, seat)
    commands_of(trial, seat)("move", "of 60 squares", "Hero", to=[MIDDLE[0] + 60, MIDDLE[1]])
    _reads(trial, gm, seat)
    _keeping(trial, gm)
    command("erase", "every wall", ids=[wall["id"] for wall in gm.map()["walls"]])


def lights(trial):
    gm, seat = largest_table(trial, watched=False)
    gm.do("add_walls", walls=_pillars(2_000))
    feet = isqrt(limits.LIT_SQUARES // limits.LIGHTS) // 4 * 5  # dim light reaches twice as far, each way
    for x, y in _squares(isqrt(limits.LIGHTS)):
        gm.do("add_light", at=[x * 11 + 0.5, y * 11 + 0.5], feet=feet)
    trial.screen(gm), trial.screen(seat)
    command = commands_of(trial, gm)
    command("set_scene", "to dark, with every light", light="dark")
    command("edit_light", light=gm.created, feet=5)
    command("add_light", at=MIDDLE, feet=feet)
    commands_of(trial, seat)("carry_light", "", "Hero", feet=limits.SPEED_FEET)
    commands_of(trial, seat)("move", "among every light", "Hero", to=[MIDDLE[0] + 5, MIDDLE[1]])


def terrain(trial):
    gm, seat = largest_table(trial)
    command, squares = commands_of(trial, gm), _squares(SIDE)
    commands_of(trial, gm, undo=True)("paint_terrain", "as a chequerboard of rock", kind="solid", squares=squares[1::3])
    command("paint_terrain", "everywhere", kind="hazardous", damage="1d4 fire", squares=squares)
    command("undo", "of all terrain")
    command("redo", "of all terrain")
    _previews(trial, seat)
    commands_of(trial, seat)("move", "through hazards", "Hero", to=[0, MIDDLE[1]])
    _reads(trial, gm, seat)
    _keeping(trial, gm)
    command("go_back", "to the start", entry=ok(gm.request("GET", f"{gm.path}/log"))[0]["id"])


def drawings(trial):
    gm, seat = largest_table(trial, watched=False)
    points = [[number % SIDE + 0.25, number // 8 + 0.75] for number in range(2_000)]
    for _ in range(limits.DRAWINGS):
        if gm.send("draw", points=points).status_code != 200:
            break
    gm.do("undo")
    gm.sockets = [trial.screen(gm), trial.screen(seat)]
    commands_of(trial, gm)("draw", "the last", points=points)
    commands_of(trial, gm)("reveal", "", region=[[0, 0], [99, 0], [0, 99]], explored=False)
    _reads(trial, gm, seat)
    _keeping(trial, gm)


def crowd(trial):
    """Every creature and effect, and every command that is left."""
    gm, seat = largest_table(trial, watched=False, size="tiny", hero_points=3, reactions=["reactive-strike"])
    for _ in range(limits.CREATURES // 50 - 1):
        gm.do("add_from_library", entry="granary-rat", at=MIDDLE, count=50)
    rats = [each["id"] for each in gm.view()["creatures"][1:]]
    gm.ids |= {id: id for id in rats}
    for _ in range(limits.EFFECTS // len(rats) - 1):
        gm.do("place_area", "Hero", shape="emanation", feet=100, effect=_BLESSING)
    area, gm.sockets = gm.created, [trial.screen(gm), trial.screen(seat)]
    command, theirs = commands_of(trial, gm, undo=True), commands_of(trial, seat, undo=True)
    command("start_combat")
    _previews(trial, seat)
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
    _reads(trial, gm, seat)
    _keeping(trial, gm)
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
    _reads(trial, gm, seat)
    _keeping(trial, gm)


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
    for number in range(limits.ABILITIES):
        if seat.send("learn", "Hero", ability={"name": f"Knack {number}", "passive": True, "rules": rules}).is_error:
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
    _previews(trial, seat)


def quick_drawing(trial):
    """The most that is drawn on the loop itself: eight heroes among 2,500 walls, and sixty creatures with effects."""
    gm, seat = largest_table(trial, watched=False)
    gm.do("add_walls", walls=_pillars(2_500))
    for number in range(7):
        gm.add(f"Ally {number}", [MIDDLE[0] + 1, MIDDLE[1] + number], side="party")
    gm.do("add_from_library", entry="granary-rat", at=MIDDLE, count=50)
    for _ in range(3):
        gm.do("place_area", "Hero", shape="emanation", feet=100, effect=_BLESSING)
    gm.sockets = [trial.screen(gm), trial.screen(seat)]
    allies = [gm.ids[f"Ally {number}"] for number in range(7)]
    commands_of(trial, gm)("place_creature", "the whole party", "Hero", at=[MIDDLE[0] + 1, MIDDLE[1] - 1], also=allies)
    commands_of(trial, seat)("move", "in sight of everything", "Hero", to=[MIDDLE[0] + 1, MIDDLE[1] - 12])


def uploads(trial):
    gm, seat = largest_table(trial)
    picture = io.BytesIO()
    Image.new("1", (isqrt(limits.PICTURE_PIXELS),) * 2).save(picture, "PNG")
    picture = picture.getvalue()
    trial("seat: a portrait of most pixels", seat.request, "POST", f"{gm.table_path}/portraits", content=picture)
    trial("seat: a character", seat.upload, json.dumps(character(level=20)), "hero.json")
    trial("seat: a file of empty lists", seat.upload, json.dumps([[]] * (limits.BODY_BYTES // 4 - 1)), "hero.json")
    trial("GM: a file of empty lists", gm.upload, b"[" + b"[]," * (limits.UPLOAD_BYTES // 3 - 2) + b"[]]", "map.json")
    for name, point in {"points": {"x": 1, "y": 1}, "faults": {}}.items():
        line = [point] * (limits.FILE_VALUES // limits.values_in(json.dumps([point]).encode()) - 9)
        file = {"resolution": {"map_size": {"x": 9, "y": 9}, "pixels_per_grid": 9}, "line_of_sight": [line]}
        trial(f"GM: a map of most {name}", gm.upload, json.dumps(file))
    trial("GM: a picture of most pixels", gm.request, "POST", f"{gm.path}/picture", content=picture)
    bestiary = zipped({f"{number}.json": npc(f"Drake {number}") for number in range(500)})
    trial("GM: a zip of 500 creatures", gm.upload, bestiary, "bestiary.zip")
    trial("GM: a search", gm.request, "GET", f"{gm.table_path}/library?q=drake&count=500")
    trial("GM: an export", gm.request, "GET", f"{gm.table_path}/export")


SCENES = {
    each.__name__: each
    for each in (
        keyless, bodies, open_ground, areas, walls, lights, terrain, drawings, crowd, party, sheets, features,
        quick_drawing, uploads,
    )
}  # fmt: skip
