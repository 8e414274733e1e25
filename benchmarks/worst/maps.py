"""The worst requests on maps that are at the stated limits."""

from itertools import product
from math import cos, isqrt, sin

from app import limits
from benchmarks.worst.setting_up import (
    BLESSING,
    MIDDLE,
    SIDE,
    ZIGZAG,
    commands_of,
    largest_table,
    pillars,
    spokes_round,
    squares_of,
    try_keeping,
    try_previews,
    try_reads,
)
from tests.support.table import ok


def open_ground(trial):
    gm, seat = largest_table(trial, speeds={"fly": limits.SPEED_FEET})
    theirs, command = commands_of(trial, seat, undo=True), commands_of(trial, gm, undo=True)
    try_previews(trial, seat)
    theirs("move", "by every waypoint", "Hero", via=ZIGZAG, to=[0, 0])
    theirs("move", "as far as is allowed", "Hero", via=[[0, 0], [SIDE - 1, 0], [SIDE - 1] * 2], to=[0, SIDE - 1])
    command("force_move", "", "Hero", direction="ne", feet=limits.AREA_FEET)
    star = [[MIDDLE[0] + 120 * cos(turn * 3), MIDDLE[1] + 120 * sin(turn * 3)] for turn in range(limits.REGION_POINTS)]
    command("reveal", "of a tangled region", region=star, explored=False)
    gm.do("set_scene", gridless=True)
    theirs("move", "without a grid", "Hero", via=ZIGZAG[:2], to=[0, 0])


def areas(trial):
    gm, seat = largest_table(trial)
    gm.do("add_walls", walls=pillars(2_000))
    aura = {"shape": "emanation", "effect": BLESSING, "terrain": {"kind": "difficult"}, "obscures": "darkness"}
    commands_of(trial, seat)("place_area", "at its largest", "Hero", feet=limits.AREA_FEET, **aura)
    for feet, person in product((limits.AREA_FEET, 30), (seat, gm)):
        for _ in range(limits.AREAS // 2):
            person.send("place_area", "Hero", feet=feet, **aura)
    commands_of(trial, seat)("move", "one step with every emanation", "Hero", to=[MIDDLE[0] + 1, MIDDLE[1]])
    commands_of(trial, seat)("move", "30 steps with every emanation", "Hero", to=[MIDDLE[0] + 31, MIDDLE[1]])
    try_reads(trial, gm, seat)


def walls(trial):
    gm, seat = largest_table(trial)
    command = commands_of(trial, gm)
    commands_of(trial, gm, undo=True)("add_walls", "that cross", walls=spokes_round(limits.WALLS, 120))
    commands_of(trial, gm, undo=True)("add_walls", "that are doors", walls=pillars(limits.WALLS, "door"))
    command("add_walls", "at the limit", walls=pillars(limits.WALLS - 9))
    command("undo", "of every wall")
    command("redo", "of every wall")
    if not gm.map()["walls"]:
        gm.do("add_walls", walls=pillars(limits.WALLS - 9))
    door = gm.wall([126, 125], [126, 126], "door")
    command("set_door", door=door, open=True)
    command("edit_wall", wall=door, locked=True)
    command("move_corner", corner=[126, 125], to=[126, 124])
    try_previews(trial, seat)
    commands_of(trial, seat)("move", "of 60 squares", "Hero", to=[MIDDLE[0] + 60, MIDDLE[1]])
    try_reads(trial, gm, seat)
    try_keeping(trial, gm)
    command("erase", "every wall", ids=[wall["id"] for wall in gm.map()["walls"]])


def lights(trial):
    gm, seat = largest_table(trial, watched=False)
    gm.do("add_walls", walls=pillars(2_000))
    feet = isqrt(limits.LIT_SQUARES // limits.LIGHTS) // 4 * 5  # dim light reaches twice as far, each way
    for x, y in squares_of(isqrt(limits.LIGHTS)):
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
    command, squares = commands_of(trial, gm), squares_of(SIDE)
    commands_of(trial, gm, undo=True)("paint_terrain", "as a chequerboard of rock", kind="solid", squares=squares[1::3])
    command("paint_terrain", "everywhere", kind="hazardous", damage="1d4 fire", squares=squares)
    command("undo", "of all terrain")
    command("redo", "of all terrain")
    try_previews(trial, seat)
    commands_of(trial, seat)("move", "through hazards", "Hero", to=[0, MIDDLE[1]])
    try_reads(trial, gm, seat)
    try_keeping(trial, gm)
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
    try_reads(trial, gm, seat)
    try_keeping(trial, gm)
