"""A feat, a spell or a creature's ability is data. The engine knows none by name."""

import ast
import re
from pathlib import Path

import app
from app.encounter.rulebook.entries import ABILITIES, EVERYONE_HAS, MOVEMENTS, RENAMED_SPELLS, TREATMENT
from app.library import builtin

ROOT = Path(app.__file__).parent
NAMES = {
    *(each.name for each in ABILITIES.values()),
    *(each.stem for each in builtin.SPELLS),
    *(each.stem for sheet in builtin.creatures().values() for each in sheet.abilities),
    *(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) for name in builtin.data("common_abilities")),
    *RENAMED_SPELLS,
    "Power Attack",
    TREATMENT.uses,
}
# These are general rules too: a sense, a way of moving, a kind of life, a figure on every sheet.
GENERAL = {"Darkvision", "Greater Darkvision", "Low Light Vision", "Tremorsense", "Scent", "Void Healing"}
GENERAL |= {each.name for each in (*EVERYONE_HAS.values(), *MOVEMENTS.values())}
# These are ordinary words of the rules. The engine may use them, but may not compare anything with one as a name.
ORDINARY = {"Heal", "Harm", "Fear", "Shield", "Slow", "Darkness", "Mist", "Web", "Push", "Grab", "Haste", "Stamp"}
ORDINARY |= {"Shake it Off", "Stand Still", "One for All", "True Strike"}
# Among so many entries, one of a single word is often an ordinary word too.
ORDINARY |= {name for name in NAMES if " " not in name and name not in ("Rage", "Ferocity", "Diehard", "Spellstrike")}


def named_in(source):
    words = re.sub(r"[^a-z]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", source).lower())
    found = {name for name in NAMES - GENERAL - ORDINARY if f" {name.lower().replace('-', ' ')} " in f" {words} "}
    compared = (
        each for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Compare) for each in ast.walk(node)
    )
    return found | {each.value for each in compared if isinstance(each, ast.Constant) and each.value in ORDINARY}


def test_a_name_is_found_however_it_is_written():
    source = "class ShieldBlock: sudden_charge = slug == 'all-around-vision' or name == 'Heal'  # for rage, not storage"
    assert named_in(source) >= {"Shield Block", "Sudden Charge", "All-Around Vision", "Heal", "Rage"}


def test_no_engine_file_names_a_feat_a_spell_or_a_creatures_ability():
    files = [path for package in ("encounter", "rules") for path in (ROOT / package).rglob("*.py")]
    found = {str(path.relative_to(ROOT)): named_in(path.read_text(encoding="utf-8")) for path in files}
    assert {path: names for path, names in found.items() if names} == {}
