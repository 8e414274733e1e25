"""A spell's heading: its figures, and what they become at each higher rank."""

# ruff: noqa: RUF012 (pydantic copies a mutable default)

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any, Literal, Self

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.check import Check
from app.encounter.model.passage import Passage
from app.encounter.model.targeting import AreaShape
from app.library.foreign import Foreign
from app.library.foundry import prose
from app.library.foundry.formulas import inline_damage, written_damage
from app.library.foundry.grammar.plan import Fields
from app.library.foundry.grammar.whom import read_targets
from app.library.foundry.heightening import RANKS, Ladder
from app.library.foundry.items import FoundryTraits, Publication, Valued
from app.rules.checks.dice import added
from app.rules.checks.durations import ROUNDS_A_MINUTE
from app.rules.space.space import SQUARE_FEET

_SHAPES = {"burst": "burst", "cylinder": "burst", "cone": "cone", "emanation": "emanation", "line": "line"}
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
    area: int | None = 0
    damage: dict[str, str] = {}
    levels: dict[int, dict[str, Any]] = {}


class _Overlay(Foreign):
    name: str | None = None
    sort: int = 0
    system: dict[str, Any] = {}


def dice_of(description: tuple[Passage, ...]) -> list[str]:
    return [part for each in description for part in (each.damage or each.healing or "").split(", ")]


def is_written_as(part: str, written: str) -> bool:
    """The figures may leave out the type that the text gives, or give one where it has a choice."""
    return part == written or (part.split()[:1] == written.split()[:1] and (" " not in part or " " not in written))


class SpellFigures(Foreign):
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
    ritual: dict[str, Any] | None = None
    overlays: dict[str, _Overlay] = {}
    publication: Publication = Publication()

    def parts(self) -> dict[str, str]:
        """Its damage and healing, by their keys."""
        found = {}
        for key, part in self.damage.items():
            with suppress(ValueError):
                kinds = (part.category, part.type) if "damage" in part.kinds else ()
                found[key] = written_damage(part.formula, *kinds, rank=self.level.value)
        return found

    @property
    def only_gives(self) -> bool:
        """Whether an effect that it links to is plainly for its caster or its targets, as it is cast."""
        target = self.target.value.strip()
        whom = re.fullmatch(r"(?:up to )?\w+ (?:\w+ ){0,2}(?:creatures?|ally|allies)(?: touched)?|you", target)
        nothing_else = not (self.defense or self.damage or self.area or self.time.value == "reaction")
        return nothing_else and bool(whom or not (target or self.range.value))

    @property
    def feet(self) -> int | None:
        feet = re.match(r"(\d[\d,]*) (?:feet|ft)", self.range.value)
        return min(10_000, int(feet[1].replace(",", ""))) if feet else 0 if "touch" in self.range.value else None

    @property
    def template(self) -> AreaShape | None:
        """A square of 10 feet is a burst of 5. No other square has a template."""
        kind, feet = (self.area.type, self.area.value or 0) if self.area else ("", 0)
        if (kind, feet) == ("square", 10):
            return AreaShape(shape="burst", feet=SQUARE_FEET)
        if kind not in _SHAPES or not SQUARE_FEET <= feet <= limits.AREA_FEET:
            return None
        return AreaShape.model_validate({"shape": _SHAPES[kind], "feet": feet})

    @property
    def check(self) -> Check | None:
        if "attack" in self.traits.value:
            return Check(roll="spell", against="ac")
        save = self.defense.save if self.defense else None
        return Check.model_validate({"save": save.statistic, "basic": save.basic}) if save else None

    def cost(self) -> dict[str, Any]:
        time = self.time.value.strip().lower()
        if time in ("reaction", "free"):
            return {"actions": 0, "reaction": time == "reaction"}
        if minutes := prose.duration(time).minutes:
            return {"actions": 3, "rounds": min(1_000, minutes * ROUNDS_A_MINUTE)}
        return {"actions": int(time[0]) if time[:1] in ("1", "2", "3") else 3}

    def _higher(self, system: dict[str, Any]) -> Iterator[tuple[int, Self]]:
        """Its figures at each rank above its own."""
        levels, spell = (self.heightening.levels if self.heightening and self.heightening.type == "fixed" else {}), self
        for rank in (each for each in RANKS if each > self.level.value):
            if levels.get(rank):
                system = system | levels[rank]
                spell = self.model_validate(system)
            yield rank, spell

    def ladders(self, system: dict[str, Any], description: tuple[Passage, ...]) -> dict[str, Ladder]:
        ladders, more, own = dict[str, Ladder](), self.heightening or _Heightening(), self.parts()
        written = sorted({*dice_of(description)})
        formulas = re.findall(r"@Damage\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]", self.description.value)
        for rank, spell in self._higher(system):
            now = spell.parts() if spell is not self else own
            for (key, was), each in product(own.items(), written):
                if is_written_as(was, each):
                    with suppress(ValueError):
                        steps = written_damage(more.damage.get(key) or "0") if more.type == "interval" else None
                        dice = (
                            added(now.get(key, was), steps, (rank - self.level.value) // max(1, more.interval)) or was
                        )
                        if dice != was:
                            ladders.setdefault(each, {})[rank] = " ".join([dice.split()[0], *each.split()[1:]])
            for body in (each for each in formulas[:20] if "@item." in each):
                with suppress(ValueError):
                    before, after = (inline_damage(body, each)[0].split(", ") for each in (self.level.value, rank))
                    for was, dice in zip(before, after, strict=True):
                        ladders.setdefault(was, {})[rank] = dice
        return ladders

    def raised(self, system: dict[str, Any], form: Ability) -> dict[int, Fields]:
        found, growth = dict[int, Fields](), self.heightening.area if self.heightening else 0
        for rank, spell in self._higher(system):
            area, aim = spell.template, read_targets(spell.target.value).aim
            if area and growth and self.heightening:
                more = growth * ((rank - self.level.value) // max(1, self.heightening.interval))
                area = area.but(feet=min(limits.AREA_FEET, max(SQUARE_FEET, area.feet + more)))
            found[rank] = {
                "range": spell.feet if spell.feet != self.feet else None,
                "area": form.area.but(shape=area.shape, feet=area.feet)
                if form.area and area and area != self.template
                else None,
                "aim": aim if aim != form.aim and form.aim != "self" and not form.area else None,
            }
        return found
