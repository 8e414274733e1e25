"""The worst bodies and files, and the worst questions that need no key."""

import io
import json
from itertools import product
from math import isqrt

from PIL import Image

from app import limits
from benchmarks.worst.setting_up import largest_table, spokes_round, squares_of
from tests.support.files import character, npc, zipped
from tests.support.table import bearer

_JSON = {"content-type": "application/json"}


def keyless(trial):
    def rules(name, route, **body):
        trial(f"rules/{route}: {name}", trial.client.post, f"/api/rules/{route}", json=body)

    here, burst = {"at": [0, 0], "size": "gargantuan"}, {"shape": "burst", "feet": limits.AREA_FEET, "origin": [3, 3]}
    spokes, squares = spokes_round(limits.KEYLESS_WALLS, 20), squares_of(isqrt(limits.BODY_VALUES // 3 - 9))
    rules("the longest", "reach", source=here, feet=limits.SPEED_FEET)
    rules("open", "area", **burst)
    rules("crossing walls", "area", **burst, walls=spokes)
    rules("long walls", "area", **burst, walls=spokes_round(200, 20))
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
