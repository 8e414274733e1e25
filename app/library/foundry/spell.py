"""Spells from Foundry's pf2e system, alone or inside a creature."""

# ruff: noqa: RUF012 (pydantic copies a mutable default)

import re
from typing import Any, Literal

from app.encounter.model.ability import Ability, Passage, accounted_for
from app.library import builtin
from app.library.entries import SpellFile
from app.library.foreign import Foreign
from app.library.foundry import prose
from app.library.foundry.items import FoundryItem, FoundryTraits, Publication, Valued
from app.library.foundry.markup import passages, written_damage
from app.rules.checks.durations import ROUNDS_A_MINUTE, Duration
from app.rules.space.space import SQUARE_FEET

_SHAPES = {"burst": "burst", "cylinder": "burst", "cone": "cone", "emanation": "emanation", "line": "line"}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "any": 100, "all": 100}
_NOTHING = Valued[str](value="")


class _Area(Foreign):
    type: str = ""
    value: int | Literal[""] | None = None


class _Damage(Foreign):
    formula: str = ""
    type: str | None = None
    category: str | None = None
    kinds: list[str] = ["damage"]


class _Save(Foreign):
    statistic: str
    basic: bool = False


class _Defense(Foreign):
    save: _Save | None = None


class _Duration(Foreign):
    value: str = ""
    sustained: bool = False


class _Heightening(Foreign):
    type: str | None = None
    interval: int = 1
    damage: dict[str, str] = {}
    levels: dict[int, dict[str, Any]] = {}


class _Overlay(Foreign):
    name: str | None = None
    sort: int = 0
    system: dict[str, Any] = {}


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    deep = (key for key, value in changes.items() if isinstance(value, dict) and isinstance(base.get(key), dict))
    return base | changes | {key: _merged(base[key], changes[key]) for key in deep}


class _Spell(Foreign):
    level: Valued[int]
    time: Valued[str]
    traits: FoundryTraits
    range: Valued[str] = _NOTHING
    target: Valued[str] = _NOTHING
    description: Valued[str] = _NOTHING
    area: _Area | None = None
    damage: dict[str, _Damage] = {}
    defense: _Defense | None = None
    duration: _Duration = _Duration()
    heightening: _Heightening | None = None
    overlays: dict[str, _Overlay] = {}
    publication: Publication = Publication()

    def dice(self, kind: str, more: dict[str, str] | None = None) -> str | None:
        parts = ((key, part) for key, part in self.damage.items() if kind in part.kinds and part.formula.strip())
        if more is not None:
            return ", ".join(written_damage(more.get(key) or "0") for key, _part in parts) or None
        typed = kind == "damage"
        return ", ".join(written_damage(part.formula, *(part.category, part.type) * typed) for _, part in parts) or None

    def figures(self) -> dict[str, Any]:
        """Those that a higher rank may replace."""
        feet, area = re.match(r"([\d,]+) (?:feet|ft)", self.range.value), None
        if self.area and self.area.type in _SHAPES and SQUARE_FEET <= (self.area.value or 0) <= 500:
            area = {"shape": _SHAPES[self.area.type], "feet": self.area.value}
        reach = min(10_000, int(feet[1].replace(",", ""))) if feet else 0 if "touch" in self.range.value else None
        return {"range": reach, "area": area, "damage": self.dice("damage")}

    def _cost(self) -> dict[str, Any]:
        time = self.time.value.strip().lower()
        if time in ("reaction", "free"):
            return {"actions": 0, "reaction": time == "reaction"}
        if minutes := prose.duration(time).minutes:
            return {"actions": 3, "rounds": min(1_000, minutes * ROUNDS_A_MINUTE)}
        return {"actions": int(time[0]) if time[:1] in ("1", "2", "3") else 3}

    def _aim(self, *, checked: bool) -> int | str:
        target = self.target.value.lower()
        if not re.search(r"creature|all(y|ies)|enem|undead|animal|humanoid|target", target):
            return 100 if checked else "self"
        counts = (int(word) if word.isdecimal() else _COUNTS.get(word, 1) for word in re.findall(r"\w+", target[:200]))
        return min(100, max(1, *counts))

    def form(self, name: str, system: dict[str, Any], description: tuple[Passage, ...]) -> Ability:
        text, traits = prose.plain(description), self.traits.kept()
        save = self.defense.save if self.defense else None
        check = {"save": save.statistic, "basic": save.basic} if save else None
        check = {"roll": "spell", "against": "ac"} if "attack" in traits else check
        fields = self.figures() | {
            "check": check,
            "healing": self.dice("healing"),
            "aim": self._aim(checked=bool(check)),
        }
        lasts = prose.duration(self.duration.value, sustained=self.duration.sustained)
        if fields["aim"] == "self" and not fields["area"] and fields["damage"]:
            # As with a wall, the caster is not who takes it.
            description = (*description, Passage(text="\n"), Passage(text=fields["damage"], damage=fields["damage"]))
            fields["damage"] = None
        outcomes = prose.outcomes(text) if check else {}
        if not (outcomes or fields["damage"] or fields["healing"]):
            fields["text"] = prose.note(text)
            fields["effect"] = {} if lasts != Duration() and not check and not fields["area"] else None
        elif fields["area"] and lasts != Duration():
            fields["text"] = prose.note(text)
        elif not outcomes:
            fields["text"] = prose.riders(text.partition("\nHeightened")[0])
        if (
            fields["area"]
            and check
            and lasts != Duration()
            and not re.search(r"(?i)when (you cast|the spell is)", text)
        ):
            fields["again"] = prose.moments(text)
            fields["text"] = prose.riders(text) if fields["again"] else fields.get("text")
        if more := self.heightening:
            fixed = {rank: _Spell(**system | each).figures() for rank, each in more.levels.items()}
            steps = {kind: self.dice(kind, more.damage) for kind in ("damage", "healing") if more.type == "interval"}
            if not fields["damage"]:
                fixed = {rank: each | {"damage": None} for rank, each in fixed.items()}
            fields["heighten"] = {"every": more.interval, **steps, "fixed": fixed if more.type == "fixed" else {}}
        fields |= {"rank": self.level.value, "duration": lasts, "outcomes": outcomes, "description": description}
        return Ability.model_validate({"name": name[:80], "traits": traits, **self._cost(), **fields})


def _agrees(ours: list[Ability], theirs: list[Ability]) -> bool:
    """Whether the file's spell is the built-in one, and not a house version of it."""

    def figures(form: Ability) -> set[object]:
        area = form.area and (form.area.shape, form.area.feet)
        dice, save = (form.damage or "").partition(" ")[0] or None, form.check and form.check.save
        named = {
            "rank": form.rank,
            "area": area,
            "dice": dice,
            "save": save,
            "range": form.range,
            "actions": form.actions,
        }
        return {figure for figure in named.items() if figure[1] is not None}

    # A built-in spell whose save is the GM's to call for has none.
    claimed = theirs[0] if any(form.check for form in ours) else theirs[0].but(check=None)
    return bool(ours) and figures(claimed) <= {each for form in ours for each in figures(form)}


def read_spell(item: FoundryItem) -> SpellFile:
    """A built-in spell of the same name and figures is used, because its effects are written as rules."""
    spell, name = _Spell(**item.system), item.short_name
    description = passages(spell.description.value)
    forms = [spell.form(name, item.system, description)]
    if _agrees(ours := builtin.spell(forms[0].stem), forms):
        named = (form.but(name=name) if len(ours) == 1 else form for form in ours)
        forms = [form.but(description=accounted_for(description)) for form in named]
    elif spell.overlays:
        forms = []
        for number, overlay in enumerate(sorted(spell.overlays.values(), key=lambda each: each.sort)[:10], 1):
            system = _merged(item.system, overlay.system)
            label = re.search(r"\((.+)\)", overlay.name or "")
            forms.append(_Spell(**system).form(f"{name[:50]} ({label[1] if label else number})", system, description))
    elif costs := re.fullmatch(r"([12]) (?:to|or) ([23])", spell.time.value):
        forms = [
            forms[0].but(
                name=f"{name[:70]} ({'◆' * actions})", actions=actions, text=prose.note(prose.plain(description))
            )
            for actions in range(int(costs[1]), int(costs[2]) + 1)
        ]
    return SpellFile(name, forms, spell.publication.title or "")
