"""Draw built-in feats, spells and items at random, play each, and print what happened beside its published text.

    python -m scripts.audit_rulebook json-assets.zip --seed 1 [--count 60]

All have +10 against DC 20 and AC 20, and every damage die shows 1. An entry that waits for something which this board
does not bring about must be played by hand, with `tests.support.bout.play`.
"""

import argparse
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from random import Random

from app.encounter.model.ability import Ability
from app.encounter.rulebook.entries import CHAPTERS
from app.errors import Problem
from app.library.foundry.links import Document
from scripts.packs import Packs
from tests.support.bout import Bout, outcome, play_on, settle
from tests.support.published import PACKS

KINDS = "feat", "spell", "item"
_SHEET = {"strength": 4, "dexterity": 4, "constitution": 2, "intelligence": 5, "wisdom": 1, "charisma": 3}
_BLOWS = "Sword > Foe 15", "Fist > Foe 20", "Foe: Claw > Hero 15", "Foe: Dread > Hero 10"
_DICE = 1, 5, 10, 20
"""One for each degree of success."""


def published_text(documents: list[Document], entry: Ability) -> str:
    same = (each for each in documents if each["name"].casefold() == entry.name.casefold())
    alike = (each for each in documents if each["name"].partition(" (")[0].casefold() == entry.stem.casefold())
    if not (document := next(chain(same, alike), None)):
        return "It is not in the sample."
    system = document["system"]
    heading = (system[key] for key in ("time", "range", "target", "duration") if document["type"] == "spell")
    text = re.sub(r"<[^>]+>|@UUID\[[^\]]*\.", " ", system["description"]["value"])
    return " ".join([*(f"[{each['value']}]" for each in heading), *text.split()])


def _used(entry: Ability, bout: Bout, die: int) -> None:
    shape = entry.area and entry.area.shape
    aim = {"burst": {"origin": [4, 3]}, "wall": {"path": [[4, 0], [4, 2]]}}.get(shape or "", {"direction": "e"})
    target = "Ally" if entry.only == "allies" or entry.willing else "Foe"
    bout.do("cast", "Hero", ability=entry.name, targets=[target], override=True, faces={20: [die]}, **aim)
    settle(bout)


def _blows(bout: Bout) -> Iterator[str]:
    for line in _BLOWS:
        with suppress(Problem):
            settle(play_on(bout, line))
            yield f"{line}: {outcome(bout)}"


def played(entry: Ability) -> Iterator[str]:
    """What has changed after its use at each degree. What lasts or waits then meets blows from both sides."""
    for die in _DICE if entry.check else (15,):
        bout = Bout.begun(entry, class_dc=20, **_SHEET)
        settle(bout)
        if not entry.passive:
            try:
                _used(entry, bout, die)
            except Problem as refusal:
                yield f"refused: {refusal}"
            yield f"d20 {die}: {outcome(bout)} {[each.name for each in bout.state.effects.values()] or ''}"
    if (entry.passive and entry.rules) or entry.triggers or (not entry.check and bout.state.effects):
        yield from _blows(bout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("zip")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, default=60)
    options = parser.parse_args()
    packs = Packs(options.zip)
    pool = [(kind, slug) for kind in KINDS for slug in CHAPTERS[kind]]
    for kind, slug in Random(options.seed).sample(pool, options.count):
        entry, path = CHAPTERS[kind][slug], CHAPTERS[kind].headings[slug].path
        fields = entry.model_dump(mode="json", exclude={"name"}, exclude_defaults=True)
        print(f"## {entry.name} ({path.stem}): {entry.automation}")
        print("text:  ", published_text([each for pack in PACKS[kind] for each in packs[pack]], entry))
        print("engine:", json.dumps(fields, separators=(",", ":"), ensure_ascii=False).replace('"', ""))
        print("played:", " | ".join(played(entry)), end="\n\n")
    print(f"{options.count} of {len(pool)}")


if __name__ == "__main__":
    main()
