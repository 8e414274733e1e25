"""Feeds the parsers damaged input, and prints whatever is neither a result nor a refusal.

.venv/bin/python -m scripts.fuzz [SECONDS] [FILE...]

JSON files, if given, are used as seeds too, and so is a draw of the documents in a json-assets.zip.
"""

import io
import json
import logging
import random
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from app.errors import Problem
from app.live.chat import understand
from app.live.inspection import inspected
from app.rules.checks.dice import parse_damage
from app.storage.cards import ENTRY_KINDS, Wanted
from app.storage.compendium import Compendium
from app.storage.stocking import stock
from scripts.fuzz_seeds import PACKS, SEEDS
from scripts.packs import Packs
from tests.support import files
from tests.support.boards import picture_file
from tests.support.releases import release
from tests.support.server import serving
from tests.support.table import Table

SLOW_SECONDS = 2
_ALWAYS = "hazards", "spells", "spell-effects", "feats", "actions", "equipment", "pathfinder-monster-core"
ODD = [
    None,
    True,
    0,
    -1,
    10**30,
    1e308,
    0.5,
    "",
    " ",
    "1",
    "d",
    "\ud800",
    "(" * 500,
    "x" * 5_000,
    [],
    [[]],
    [None],
    {},
    {"value": None},
]
BITS = [
    *"0123456789d+-, ()[]{}|:<>@/#",
    "@Damage[",
    "@Check[",
    "@Template[",
    "[[/r ",
    "]]",
    "fire",
    "dc:",
    "<p>",
    "9999",
    "화염",
]


def text(rng, start=""):
    at = rng.randint(0, len(start))
    return start[:at] + "".join(rng.choices(BITS, k=rng.randint(0, 12))) + start[at + rng.randint(0, 3) :]


def mutated(rng, value):
    """With one value somewhere in it changed, or left out."""
    if isinstance(value, dict | list) and value and rng.random() < 0.92:
        copy = value.copy()
        key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        copy[key] = mutated(rng, copy[key])
        if rng.random() < 0.03:
            del copy[key]
        return copy
    return text(rng, value) if isinstance(value, str) and rng.random() < 0.6 else rng.choice(ODD)


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        data[rng.choice([rng.randrange(len(data)), -rng.randint(1, min(200, len(data)))])] = rng.choice(
            [0, 255, rng.randrange(256)]
        )
    return bytes(data)


def table_files(folder):
    with serving(folder) as server:
        gm = Table(server.client)
        gm.imports(files.character())
        gm.do("add_from_library", entry="odo", at=[1, 1], count=2)
        gm.do("add_hazard", name="Pit", at=[3, 3], damage="1d6", save="reflex", dc=15)
        gm.do("set_stairs", at=[4, 4], to=[5, 5])
        gm.do("set_chest", at=[6, 6], items=[{"name": "Rope"}], coins={"gp": 1})
        gm.do("show_handout", text="Come at once.")
        gm.do("award_xp", xp=10)
        gm.do("start_combat")
        with ZipFile(io.BytesIO(gm.request("GET", f"{gm.table_path}/export").content)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}


def inputs(rng, seeds, table):
    binary = [files.zipped({"a.json": files.npc(), "a.png": picture_file(1, 1)}), files.zipped(table), release()]
    binary += [picture_file(2, 2, format=each) for each in ("PNG", "JPEG", "WEBP")]
    while True:
        for _ in range(6):
            yield json.dumps(mutated(rng, mutated(rng, rng.choice(rng.choice(seeds))))).encode()
        yield damaged(rng, rng.choice(binary))
        packs = {f"packs/{name}.json": mutated(rng, mutated(rng, pack)) for name, pack in PACKS.items()}
        yield files.zipped(packs | {"lang/en.json": mutated(rng, {"GAME": {"Hiss": "<p>Steam.</p>"}})})
        name = rng.choice([name for name, data in table.items() if data])
        rows = [json.loads(line) for line in ([table[name]] if name.endswith(".json") else table[name].splitlines())]
        yield files.zipped(table | {name: "\n".join(json.dumps(mutated(rng, row)) for row in rows).encode()})


def seeds_in(rng, name):
    if not name.endswith(".zip"):
        return [json.loads(Path(name).read_bytes())]
    packs = Packs(name)
    names = [each for each in packs.names if not each.endswith("_folders")]
    chosen = (packs[each] for each in {*_ALWAYS, *rng.sample(names, min(5, len(names)))} & {*names})
    return [document for pack in chosen for document in rng.sample(pack, min(40, len(pack)))]


def read_every_entry(path):
    """An import of the compendium only indexes it. A document is read when it is used."""
    with tempfile.TemporaryDirectory() as folder:
        stock(Path(folder), path, lambda percent: None)
        compendium = Compendium(Path(folder))
        for card in compendium.search(Wanted(list(ENTRY_KINDS), [], (-99, 99), "", 100), []):
            with suppress(Problem):
                compendium.read(compendium.source_of(card.id)).summary()


def main():
    # A table file whose version is damaged goes through upgrades that do not fit it, and is checked after them.
    logging.getLogger("app.storage.upgrades").setLevel(logging.CRITICAL)
    seconds, rng, seen = float(sys.argv[1]) if sys.argv[1:] else 60, random.Random(), set()
    given = [each for name in sys.argv[2:] for each in seeds_in(rng, name)]
    seeds = SEEDS, given or SEEDS  # half and half, or the many documents would crowd out the maps and characters
    folder = Path(tempfile.mkdtemp(prefix="fivefoot-fuzz-"))
    end, path = time.monotonic() + seconds, folder / "input"
    for count, data in enumerate(inputs(rng, seeds, table_files(folder))):
        if time.monotonic() > end:
            print(f"{len(seen)} faults in {count} inputs")
            sys.exit(bool(seen))
        path.write_bytes(data)
        start = time.process_time()
        try:
            json.dumps(found := list(inspected(path)), ensure_ascii=False).encode()
            if found and found[0].get("kind") == "compendium":
                read_every_entry(path)
            with suppress(Problem):
                understand(f"/r {text(rng, '2d6+3')}", {}, (), lambda sides: sides)
            with suppress(ValueError):
                parse_damage(text(rng, "2d6+4 slashing, 1d6 persistent fire"))
            fault = time.process_time() - start > SLOW_SECONDS and "slow"
        except Exception as error:
            ours = [
                frame for frame in traceback.extract_tb(error.__traceback__) if "site-packages" not in frame.filename
            ]
            fault = f"{type(error).__name__} at {Path(ours[-1].filename).name}:{ours[-1].lineno}"
        if fault and fault not in seen:
            seen.add(fault)
            print(fault, path.rename(folder / f"fault-{len(seen)}"), flush=True)


if __name__ == "__main__":
    main()
