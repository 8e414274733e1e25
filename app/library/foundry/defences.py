"""A Foundry creature's immunities, weaknesses, resistances and regeneration."""

# ruff: noqa: RUF012 (pydantic copies a mutable default)

import re
from typing import Any

from pydantic import Field, ValidationError

from app.i18n import _
from app.library.foreign import Foreign
from app.library.foundry.items import FoundryItem
from app.rules.checks.damage import LIFELESS

_OUR_WORDS = {"all-damage": "all", "area-damage": "area", "splash-damage": "splash", "nonlethal-attacks": "nonlethal"}
_LISTS = {"Immunity": "immunities", "Weakness": "weaknesses", "Resistance": "resistances"}
# Foundry works these out from the traits, so its files leave them out.
_IMPLIED = {
    "mindless": ["mental"],
    "construct": LIFELESS,
    "object": [*LIFELESS, "mental"],
}


class _Custom(Foreign):
    label: str = ""


def _word(kind: str | _Custom) -> str:
    if isinstance(kind, _Custom):
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", kind.label.rpartition(".")[2]).lower() or "special"
    return _OUR_WORDS.get(kind, kind.removesuffix("-effects"))


class FoundryDefence(Foreign):
    type: str
    value: int = 0
    exceptions: list[str | _Custom] = []
    doubleVs: list[str | _Custom] = []

    def ours(self) -> dict[str, Any]:
        lists = {"unless": self.exceptions, "doubled_against": self.doubleVs}
        return {"type": _word(self.type), "value": self.value} | {
            key: [*map(_word, each)] for key, each in lists.items()
        }


def _holds_at_first(predicate: object) -> bool:
    """For a creature that is unhurt, and has switched nothing on."""
    tests = predicate if isinstance(predicate, list) else []
    return all(isinstance(test, dict) and ("not" in test or test.keys() & {"gt", "gte"}) for test in tests)


def _note_untracked(item: FoundryItem, warnings: list[str]) -> None:
    words = _("{name} changes its defences in ways that are not tracked.").format(name=item.short_name)
    if words not in warnings:
        warnings.append(words)


class _FastHealing(Foreign):
    type: str = "fast-healing"
    value: int = Field(ge=1, le=999)
    deactivatedBy: list[str] = []

    def ours(self) -> dict[str, Any]:
        if self.type == "regeneration":
            return {"regeneration": self.value, "deactivated_by": self.deactivatedBy}
        return {"fast_healing": self.value}


def _at_its_count(item: FoundryItem, rule: dict[str, Any]) -> dict[str, Any]:
    """So much for each of what its item counts, such as a hydra's heads."""
    match item.system.get("badge"), re.fullmatch(r"@item\.system\.badge\.value \* (\d{1,3})", str(rule.get("value"))):
        case {"value": int(count)}, re.Match() as each:
            return rule | {"value": count * int(each[1])}
    return rule


def read_regaining(items: list[FoundryItem], warnings: list[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for item in items:
        for rule in (rule for rule in item.rules if rule.get("key") == "FastHealing"):
            now = _at_its_count(item, rule)
            try:
                found |= _FastHealing(**now).ours() if _holds_at_first(rule.get("predicate")) else {}
            except ValidationError:  # any other formula
                _note_untracked(item, warnings)
            if rule.get("predicate") or now is not rule:
                _note_untracked(item, warnings)
    return found


def read_defences(
    listed: dict[str, list[FoundryDefence]], items: list[FoundryItem], traits: list[str], warnings: list[str]
) -> dict[str, Any]:
    found, lost = {name: list(each) for name, each in listed.items()}, set[str]()
    for item in items:
        for rule in (rule for rule in item.rules if str(rule.get("key")) in _LISTS):
            try:
                defence = FoundryDefence(**rule)
            except ValidationError:
                defence = None
            partial = rule["key"] == "Immunity" and defence and defence.exceptions
            if defence and (rule["key"], rule.get("mode")) == ("Immunity", "remove"):
                lost |= set() if rule.get("predicate") else {_word(defence.type)}
            elif defence and not partial and _holds_at_first(rule.get("predicate")):
                found[_LISTS[rule["key"]]].append(defence)
            if not defence or partial or rule.get("predicate"):
                _note_untracked(item, warnings)
    immunities = [_word(each.type) for each in found.pop("immunities")]
    implied = (immunity for trait in traits for immunity in _IMPLIED.get(trait, ()))
    return {"immunities": [each for each in dict.fromkeys((*immunities, *implied)) if each not in lost]} | {
        name: [each.ours() for each in defences if each.value > 0] for name, defences in found.items()
    }
