"""An entry of a library as any reader gives it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from app.encounter.model.ability import Ability, Automation
from app.encounter.model.sheet import Sheet, Strike
from app.encounter.rulebook.entries import ability_named
from app.i18n import _, term
from app.rules.value import slug

_NOTES = ("Hit Points", "Description", "Stealth", "Disable", "Reset")
"""The readers' own headings, which are no abilities."""


def left_as_text(abilities: Iterable[Ability]) -> list[str]:
    """A warning that names those of which the engine does nothing."""
    listed = [each for each in abilities if each.name not in _NOTES]
    working = {each.stem for each in listed if each.automation != "none"}
    names = dict.fromkeys(term(each.stem) for each in listed if each.stem not in working)
    return [_("Left as text: {names}.").format(names=", ".join(names))] if names else []


def left_to_its_player(sheet: Sheet) -> list[str]:
    """Warnings about a character, which are true only once it has found its rules in the library."""
    feats = (each for each in sheet.abilities if each.passive and not each.is_item and each.name not in _NOTES)
    names = [each.name for each in feats if each.automation == "none"]
    missing = [_("Not automated: {names}.").format(names=", ".join(names))] if names else []
    return missing + left_as_text(each for each in sheet.abilities if not each.passive)


def _automated(forms: Iterable[Ability]) -> Automation:
    levels = {each.automation for each in forms} or {"none"}
    return levels.pop() if len(levels) == 1 else "part"


def _kind_of(ability: Ability) -> str:
    if ability.rank:
        return "spell"
    if ability.name_only:
        return "unknown"
    return "reaction" if ability.reaction else "passive" if ability.passive else "action"


def _listed(sheet: Sheet) -> list[dict[str, str]]:
    """A spell's forms are listed as one."""
    named: dict[tuple[str, str], list[Ability]] = {}
    for each in (each for each in sheet.abilities if each.name not in _NOTES):
        named.setdefault((each.stem if each.rank else each.name, _kind_of(each)), []).append(each)
    had = {each.slug for each in sheet.abilities}
    for name in (each.name for each in sheet.reactions if slug(each.name) not in had):
        entry = ability_named(name)
        named[entry.name if entry else name, "reaction"] = [entry] if entry else []
    return [{"name": name, "kind": kind, "automated": _automated(forms)} for (name, kind), forms in named.items()]


@dataclass(kw_only=True)
class _Read:
    document: dict[str, Any] | None = field(default=None, compare=False, repr=False)
    """The file's own JSON, if it is one of Foundry's."""


@dataclass
class CreatureFile(_Read):
    sheet: Sheet
    source: str = ""
    """Its book, or a character's ancestry and class."""
    warnings: list[str] = field(default_factory=list)
    companions: list[Sheet] = field(default_factory=list)

    @property
    def is_character(self) -> bool:
        return self.sheet.side == "party"

    def summary(self) -> dict[str, Any]:
        sheet = self.sheet
        figures = sheet.model_dump(include={"name", "level", "size", "ac", "hp", "perception", "saves"})
        reactions = [each.name for each in sheet.reactions] + [
            each.name for each in sheet.abilities if each.reaction and not each.rank
        ]
        hazard = bool(self.document and self.document["type"] == "hazard")
        return {
            **({"kind": "hazard", "automated": _automated(sheet.abilities)} if hazard else {"kind": "creature"}),
            **figures,
            "speeds": {"land": sheet.speed, **sheet.speeds.model_dump(exclude_none=True)},
            "strikes": [
                each.model_dump(include={"name", "bonus", "damage", "range"})
                | {
                    "reach": each.reach_for(sheet.usual_reach) if each.melee else None,
                    "range_increment": None if each.range else each.increment,
                }
                for each in sheet.strikes
            ],
            "reactions": list(map(slug, reactions)),
            "abilities": _listed(sheet),
            "warnings": self.warnings
            + (left_to_its_player(sheet) if self.is_character else left_as_text(sheet.abilities)),
        }


@dataclass
class SpellFile(_Read):
    name: str
    forms: list[Ability]
    source: str = ""

    def summary(self) -> dict[str, Any]:
        shown = {"name", "actions", "range", "area", "check", "damage", "healing"}
        return {
            "kind": "spell",
            "name": self.name,
            "rank": self.forms[0].rank,
            "cantrip": "cantrip" in self.forms[0].traits,
            "forms": [form.model_dump(include=shown, exclude_defaults=True) for form in self.forms],
            "automated": _automated(self.forms),
            "warnings": left_as_text(self.forms),
        }


@dataclass
class AbilityFile(_Read):
    """An action, feat, item or effect, as the abilities that a creature gains with it.

    An effect has one form, whose `effect` and `duration` are what is put on a creature.
    """

    name: str
    forms: list[Ability]
    warnings: list[str] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        warnings = self.warnings + left_as_text(self.forms)
        return {"name": self.name, "automated": _automated(self.forms), "warnings": warnings}


Entry = CreatureFile | SpellFile | AbilityFile


def told_apart(strikes: list[Strike]) -> list[Strike]:
    """A Strike is chosen by its name, and a stat block lists a spear twice: once in the hand and once thrown."""
    named: dict[str, Strike] = {}
    for strike in sorted(strikes, key=lambda each: not each.melee):
        names = (strike.name, *[f"{strike.name[:70]} (thrown)"] * ("thrown" in strike.traits))
        numbered = (f"{strike.name[:70]} {number}" for number in range(2, len(strikes) + 2))
        named[next(name for name in (*names, *numbered) if name.casefold() not in map(str.casefold, named))] = strike
    name_of = {id(strike): name for name, strike in named.items()}
    return [strike.but(name=name_of[id(strike)]) for strike in strikes]
