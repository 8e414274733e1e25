"""Damage of several types, and what immunities, weaknesses and resistances make of it."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from app.i18n import _
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import Dice, Formula
from app.rules.value import Trait, Traits, Value

PHYSICAL = frozenset({"bludgeoning", "piercing", "slashing", "bleed"})
_BASIC_SAVE: dict[Degree, float] = {"critical_success": 0, "success": 0.5, "failure": 1, "critical_failure": 2}


class Part(NamedTuple):
    amount: int
    type: str = ""
    category: str = ""


class _Defence(Value):
    type: Trait = Field(description="A damage type, `physical`, `all`, or a trait such as `cold-iron` or `area`.")
    value: int = Field(ge=1, le=999)
    unless: Traits = Field((), description="`magical-silver` is whatever is both.")
    doubled_against: Traits = Field((), description="Damage types, traits, or `non-magical`.")

    def against(self, damage_type: str, traits: Collection[str]) -> int:
        """0 where it does not apply."""
        kinds = {damage_type, "all", *traits, *(["physical"] if damage_type in PHYSICAL else [])}
        kinds |= {f"magical-{kind}" for kind in kinds} if "magical" in traits else {"non-magical"}
        applies = self.type in kinds and kinds.isdisjoint(self.unless)
        return applies * self.value * (1 if kinds.isdisjoint(self.doubled_against) else 2)

    def __str__(self) -> str:
        clauses = {"except": self.unless, "doubled against": self.doubled_against}
        more = (f"{words} {' or '.join(kinds)}" for words, kinds in clauses.items() if kinds)
        return " ".join([self.type, str(self.value), *more])


def _written(defence: Any) -> Any:
    """As in a stat block: `physical 5 (except silver or force)`."""
    if not isinstance(defence, str):
        return defence
    pattern = r"(.{1,80}?)(?: damage)? (\d+) ?(?:\(?except (.{1,200}?)\)?)? ?(?:doubled against (.+))?"
    match = re.fullmatch(pattern, " ".join(defence.split()), re.IGNORECASE)
    if not match:
        raise ValueError(_("write it like “fire 5” or “physical 5 except silver”"))
    unless, doubled = (kinds.split(" or ") if kinds else () for kinds in match.groups()[2:])
    return {"type": match[1], "value": match[2], "unless": unless, "doubled_against": doubled}


Defence = Annotated[_Defence, BeforeValidator(_written, json_schema_input_type=_Defence | str)]


def scaled(amount: int, share: float) -> int:
    """Halving rounds down, but never takes 1 to nothing."""
    return max(int(amount * share), int(amount > 0 and share > 0))


def shared(damage: str, share: float) -> str:
    """A formula with its doubling or halving, for the log."""
    return damage if share == 1 else f"({damage}) \N{MULTIPLICATION SIGN} {'½' if share == 0.5 else format(share, 'g')}"


def basic_save_share(degree: Degree) -> float:
    return _BASIC_SAVE[degree]


def roll_parts(formulas: Sequence[Formula], dice: Dice, typed: int | Sequence[int] | None) -> list[Part]:
    """Real dice may be typed for each part, or as one total, which is shared out by the parts' averages."""
    if typed is None:
        amounts = [max(0, formula.roll(dice)) for formula in formulas]
    elif isinstance(typed, int):
        whole = sum(max(0, formula.average) for formula in formulas) or 1
        rest = [int(typed * max(0, formula.average) / whole) for formula in formulas[1:]]
        amounts = [typed - sum(rest), *rest]
    else:
        amounts = [*typed, *(max(0, formula.roll(dice)) for formula in formulas[len(typed) :])]
    return [Part(amount, formula.type, formula.category) for amount, formula in zip(amounts, formulas, strict=False)]


class Suffered(NamedTuple):
    by_type: dict[str, int]
    notes: list[tuple[str, str, int]]
    """Each immunity, weakness or resistance that mattered, and what it added or took away."""

    @property
    def total(self) -> int:
        return sum(self.by_type.values())


def after_defences(
    parts: Iterable[Part],
    traits: Collection[str] = (),
    immunities: Collection[str] = (),
    weaknesses: Sequence[Defence] = (),
    resistances: Sequence[Defence] = (),
) -> Suffered:
    """Immunity, then every weakness once, then each resistance once and to each type only one."""
    amounts: dict[str, int] = {}
    notes: list[tuple[str, str, int]] = []
    for amount, damage_type, category in parts:
        if immune := next((each for each in (category, damage_type) if each in immunities), None):
            notes.append(("immunity", immune, -amount))
            continue
        resisted = max((min(amount, each.value) for each in resistances if each.type == category), default=0)
        notes += [("resistance", category, -resisted)] if resisted else []
        amounts[damage_type] = amounts.get(damage_type, 0) + amount - resisted
    for weakness in weaknesses:
        struck = next((each for each, amount in amounts.items() if amount and weakness.against(each, traits)), None)
        if struck is not None:
            amounts[struck] += (more := weakness.against(struck, traits))
            notes.append(("weakness", weakness.type, more))
    useful = sorted(
        (each for each in resistances if any(each.against(kind, traits) for kind in amounts)),
        key=lambda each: -each.value,
    )
    for damage_type, resistance, prevented in _best_use(useful[:5], amounts, traits):
        amounts[damage_type] -= prevented
        notes.append(("resistance", resistance, -prevented))
    return Suffered(amounts, notes)


def _best_use(
    resistances: Sequence[Defence], amounts: dict[str, int], traits: Collection[str]
) -> list[tuple[str, str, int]]:
    """The defender picks whichever assignment prevents most."""
    if not resistances:
        return []
    first, rest = resistances[0], resistances[1:]
    choices = [_best_use(rest, amounts, traits)]
    for kind, amount in amounts.items():
        if amount and (value := first.against(kind, traits)):
            others = {other: left for other, left in amounts.items() if other != kind}
            choices.append([(kind, first.type, min(amount, value)), *_best_use(rest, others, traits)])
    return max(choices, key=lambda choice: sum(each[2] for each in choice))


def after_shield_block(damage: int, hardness: int) -> int:
    """The creature and the shield each take all of what is left."""
    return max(0, damage - hardness)
