"""Traps, haunts and other hazards from Foundry's pf2e system."""

# ruff: noqa: RUF012 (pydantic copies a mutable default)

import re
from collections.abc import Iterator
from html import escape

from app.encounter.model.ability import Ability
from app.encounter.model.hazard_design import hardness
from app.encounter.model.rule import Modify
from app.encounter.model.sheet import Sheet
from app.i18n import N_
from app.library.entries import CreatureFile
from app.library.foreign import Foreign
from app.library.foundry import prose
from app.library.foundry.action import read_action
from app.library.foundry.creature_items import ItemsReader
from app.library.foundry.defences import FoundryDefence, read_defences
from app.library.foundry.hazard_workings import read_workings
from app.library.foundry.items import SIZE_NAMES, FoundryItem, FoundryTraits, Publication, Valued
from app.library.foundry.leniency import leniently
from app.library.foundry.stat_block import html_of
from app.rules.checks.statistics import SAVES

_BLANK = Valued[int | None](value=None)
_HEADINGS = N_("Description"), N_("Stealth"), N_("Disable"), N_("Reset")
_UNPENALISED = re.compile(r"\bdo(?:es)?(?: not|n.t) (?:apply|take) an? (?:MAP|multiple attack penalty)")
_NO_MAP = Ability(
    name=N_("No MAP"),
    passive=True,
    rules=tuple(
        Modify(to="attack", value=f"{each} * @check.earlier-attacks", type="untyped", when=(agile,))
        for each, agile in ((4, "item:trait:agile"), (5, {"not": "item:trait:agile"}))
    ),
)


class _Health(Foreign):
    max: int | None = None
    details: str | None = None


class _Stealth(Foreign):
    value: int | None = None
    details: str | None = None


class _Attributes(Foreign):
    ac: Valued[int | None] = _BLANK
    hp: _Health = _Health()
    hardness: int | None = None
    stealth: _Stealth = _Stealth()
    immunities: list[FoundryDefence] = []
    weaknesses: list[FoundryDefence] = []
    resistances: list[FoundryDefence] = []


class _Details(Foreign):
    level: Valued[int]
    isComplex: bool = False
    description: str | None = None
    disable: str | None = None
    routine: str | None = None
    reset: str | None = None
    publication: Publication = Publication()


class _Traits(FoundryTraits):
    size: Valued[str] = Valued[str](value="med")


class _System(Foreign):
    attributes: _Attributes
    details: _Details
    saves: dict[str, Valued[int | None]] = {}
    traits: _Traits = _Traits()


def _paragraph(name: str, html: str) -> Ability:
    """Its dice and checks are buttons."""
    system = {"actionType": {"value": "passive"}, "description": {"value": html}}
    return read_action(FoundryItem.model_validate({"name": name, "type": "action", "system": system}))


def _stealth(stealth: _Stealth, *, complex: bool) -> str:
    if stealth.value is None:
        return stealth.details or ""
    dc = f"@Check[perception|dc:{stealth.value + 10}]"
    return f"{stealth.value:+d}; {dc} {stealth.details or ''}" if complex else f"{dc} {stealth.details or ''}"


def _paragraphs(system: _System) -> Iterator[Ability]:
    details, stats = system.details, system.attributes
    texts = details.description, _stealth(stats.stealth, complex=details.isComplex), details.disable, details.reset
    for name, html in (*zip(_HEADINGS, texts, strict=True), (N_("Hit Points"), escape(stats.hp.details or ""))):
        if html and (read := _paragraph(name, html)).description:
            yield read
    if stats.hardness and stats.hardness > 0:
        yield hardness(stats.hardness)
    if details.routine and (routine := _paragraph(N_("Routine"), details.routine)).description:
        yield routine.but(passive=False, actions=0, text=prose.note(prose.plain(routine.description)))


def _kind(item: FoundryItem) -> object:
    kind = item.system.get("actionType")
    return kind.get("value") if isinstance(kind, dict) else None


def _with_a_reaction(items: list[FoundryItem]) -> list[FoundryItem]:
    """One that has none, such as quicksand, springs with its first free action that has a trigger."""
    free = [each for each in items if _kind(each) == "free" and "Trigger" in html_of(each)]
    if not free or "reaction" in map(_kind, items):
        return items
    return [each.with_system(actionType={"value": "reaction"}) if each is free[0] else each for each in items]


def _never_silent(ability: Ability) -> Ability:
    """Words with no term of the rules, as that the exits seal, may be all that it does."""
    if not ability.reaction or ability.text or ability.automation != "none" or not ability.prose:
        return ability
    return ability.but(text=prose.note(ability.prose.rpartition("Effect ")[2]))


class FoundryHazard(Foreign):
    name: str
    system: _System
    items: list[FoundryItem] = []

    def read(self, warnings: list[str]) -> CreatureFile:
        system, stats, details = self.system, self.system.attributes, self.system.details
        size, traits = SIZE_NAMES.get(system.traits.size.value, "medium"), system.traits.kept()
        traits = ["hazard", *["complex"] * details.isComplex, *traits]
        items = ItemsReader(self.name, size, _with_a_reaction(self.items), traits, warnings)
        abilities = [*_paragraphs(system), *map(_never_silent, items.abilities)]
        # With several Strikes, its words may be about only one of them.
        if len(items.strikes) == 1 and any(_UNPENALISED.search(each.prose) for each in abilities):
            abilities = [*(each for each in abilities if each.slug != _NO_MAP.slug), _NO_MAP]
        stealth = stats.stealth.value
        fields = items.fields() | {
            "name": self.name.strip()[:80],
            "level": system.details.level.value,
            "size": size,
            "traits": traits,
            "hidden": True,
            "hazard": read_workings(stats.stealth.details, details.disable, details.reset, details.routine),
            "ac": stats.ac.value or None,
            "hp": stats.hp.max or None,
            "saves": {name: system.saves.get(name, _BLANK).value or 0 for name in SAVES},
            "skills": {} if stealth is None else {"stealth": stealth},
            "speed": 0,
            "vision": "greater-darkvision",  # darkness does not make a trap miss
            "abilities": abilities,
        }
        listed = {name: getattr(stats, name) for name in ("immunities", "weaknesses", "resistances")}
        fields |= read_defences(listed, items.left, ["object"] * ("haunt" not in traits), warnings)
        sheet = leniently(Sheet, fields, warnings, needed=("name", "level"))
        return CreatureFile(sheet.filled_in(), system.details.publication.title or "", warnings)
