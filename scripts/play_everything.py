"""Import every creature, hazard and spell of a `json-assets.zip`, and use each ability once on a test board.

    python -m scripts.play_everything json-assets.zip [--packs hazards spells] [--kinds feat item effect]

Each Strike, ability and button is used, every offer is taken, and each creature is attacked and takes a turn. A rule's
refusal is no error. Anything else that is raised is, and so is a state that would not load again.
"""

import argparse
import copy
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any, get_args

from app.api.views import view_of
from app.encounter.board.view import ONLOOKER, view
from app.encounter.model.ability import Ability
from app.encounter.model.sheet import StatBlock
from app.encounter.model.state import Encounter
from app.encounter.text.descriptions import ability_words
from app.errors import Refusal
from app.library.entries import CreatureFile
from app.library.foundry.documents import read_document
from app.library.foundry.kinds import KINDS, Kind
from app.library.foundry.links import Document, among
from app.web.render.stat_blocks import readout
from scripts.packs import Packs
from tests.support.bout import Bout
from tests.support.table import strike

_DUMMY = {"ac": 10, "hp": 9_000, "side": "party", "strikes": [strike("Club", 60, "1d4 bludgeoning")]}
CASTER = StatBlock(name="User", level=10, hp=100, ac=20, spell_dc=25, strikes=(strike("Fist", 9, "1d4", "unarmed"),))
_MOST_PROMPTS = 60

Play = Callable[[Bout], None]


@cache
def _board() -> Bout:
    bout = Bout()
    for name, at, side in (("Target", [5, 2], "party"), ("Far", [1, 2], "party"), ("Friend", [6, 1], "foes")):
        bout.do("add_creature", name=name, at=at, initiative=1, **_DUMMY | {"side": side})
        bout.ids[name] = bout.created
    return bout


def _settle(bout: Bout) -> None:
    for _ in range(_MOST_PROMPTS):
        if not (prompt := bout.prompt):
            return
        choices = {
            "square": {"to": [6, 3]},
            "target": {"target": "Target"},
            "option": {"option": [*prompt.options, ""][0]},
        }
        try:
            bout.answer(**choices.get(prompt.choose or "", {}))
        except Refusal:
            bout.answer(False)
    raise RuntimeError("it never stops asking")


def _do(bout: Bout, type: str, creature: str | None = None, **fields: Any) -> None:
    before = bout.state.entities()
    bout.do(type, creature, override=True, **fields)
    for key, entity in bout.state.entities().items():
        if entity and before.get(key) is not entity and key[0] != "repertoire":
            entity.model_validate_json(entity.model_dump_json())
    _settle(bout)


def begun_with(sheet: StatBlock) -> Bout:
    bout = copy.copy(_board())
    bout.ids, bout.state = dict(bout.ids), Encounter(bout.state.parts, {})
    bout.do("add_creature", at=[6, 2], initiative=20, **sheet.fields_of(StatBlock) | {"hidden": False})
    bout.ids["User"] = bout.created
    _settle(bout)
    _do(bout, "start_combat")
    return bout


def use(ability: Ability, button: int | None, bout: Bout) -> None:
    area = ability.area if button is None else ability.description[button].area
    aim: dict[str, Any] = {} if not area else {"origin": [4, 2]} if area.shape == "burst" else {"direction": "w"}
    aim = {"path": [[2, 4], [4, 4]]} if area and area.shape == "wall" else aim
    target = "Friend" if ability.only == "allies" or ability.willing else "Target"
    _do(bout, "cast", "User", ability=ability.name, button=button, targets=[] if area else [target], **aim)
    if bout.state.effects or bout.state.lingering:
        view_of(view(bout.state, ONLOOKER))
        _a_round(bout)


def strike_with(name: str, bout: Bout) -> None:
    _do(bout, "strike", "User", target="Target", strike=name, die=20)


def _a_round(bout: Bout) -> None:
    for _ in range(len(bout.state.fighters)):
        _do(bout, "end_turn", next(name for name, id in bout.ids.items() if id == bout.state.combat.active))


def is_set_upon(bout: Bout) -> None:
    """For its passives and reactions, and for all that the screen says of it."""
    readout(bout.state, bout["User"])
    for ability in bout.state.abilities_of(bout["User"]):
        ability_words(ability)
    for command in (
        partial(_do, bout, "move", "Far", to=[5, 3]),
        partial(_do, bout, "strike", "Target", target="User", strike="Club", die=20),
        partial(_a_round, bout),
        partial(_do, bout, "move", "Far", to=[1, 2]),
        partial(_do, bout, "strike", "Target", target="User", strike="Club", die=20, damage=999),
    ):
        with suppress(Refusal):
            command()


def _plays(sheet: StatBlock, begun: Bout, seen: set[str]) -> Iterator[tuple[str, Play]]:
    """A spell that another creature has cast in just the same form is not cast again."""
    yield "its passives", is_set_upon
    yield from (
        (each.name, partial(strike_with, each.name)) for each in begun["User"].strikes if each not in CASTER.strikes
    )
    for ability in sheet.abilities:
        if ability.rank and (written := ability.model_dump_json()) in seen:
            continue
        seen.update([written] if ability.rank else [])
        if not ability.passive:
            yield ability.name, partial(use, ability, None)
        for index in (index for index, each in enumerate(ability.description) if each.is_button):
            yield f"{ability.name}, button {index}", partial(use, ability, index)


def _failed(counts: Counter[str], *names: str) -> None:
    counts["errors"] += 1
    print(" / ".join(names), *traceback.format_exc().splitlines()[-4:], sep="\n    ", flush=True)


def play(document: Document, counts: Counter[str], seen: set[str]) -> None:
    try:
        read = read_document(document)
        begun = begun_with(
            sheet := read.sheet if isinstance(read, CreatureFile) else CASTER.but(abilities=(*read.forms,))
        )
    except Exception:
        _failed(counts, document["name"])
        return
    counts[KINDS[document["type"]]] += 1
    for name, deed in _plays(sheet, begun, seen):
        try:
            deed(copy.copy(begun))
            counts["used"] += 1
        except Refusal as refusal:
            counts[f"refused ({refusal.code})"] += 1
        except Exception:
            _failed(counts, document["name"], name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip")
    parser.add_argument("--packs", nargs="+", help="by default all")
    parser.add_argument("--kinds", nargs="+", choices=get_args(Kind), default=["creature", "hazard", "spell"])
    parser.add_argument("--every", type=int, default=1, help="only each so-manyth document")
    options = parser.parse_args()
    packs, counts, seen = Packs(options.zip), Counter[str](errors=0), set[str]()
    with among(packs):
        for name in options.packs or packs.names:
            documents = [each for each in packs[name] if KINDS.get(each.get("type", "")) in options.kinds]
            for document in documents[:: options.every]:
                play(document, counts, seen)
    print(", ".join(f"{name}: {count}" for name, count in sorted(counts.items())))
    return 1 if counts["errors"] else 0


if __name__ == "__main__":
    sys.exit(main())
