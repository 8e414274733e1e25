"""Dice formulas such as `2d6+4 slashing`."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import chain, repeat
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field, ValidationInfo

from app import limits
from app.i18n import _, in_english
from app.rules.checks.spelling import CATEGORIES, damage_type_as_typed

Dice = Callable[[int], int]
"""Rolls one die with that many sides."""

_MOST_PARTS = 6
_TERM = r"\d{0,4}d\d{1,4}|\d{1,5}"
_FORMULA = re.compile(rf"((?:{_TERM})(?:\s*[+-]\s*(?:{_TERM}))*)(?:\s+([^\W\d_]+(?:[ -][^\W\d_]+)*))?")


class Formula(NamedTuple):
    dice: tuple[int, ...]
    """The sides of each die; negative for a die that is subtracted."""
    bonus: int
    type: str = ""
    category: str = ""
    """`persistent`, `precision` or `splash`."""

    @property
    def average(self) -> float:
        return self.bonus + sum(sides + (1 if sides > 0 else -1) for sides in self.dice) / 2

    def times(self, count: int) -> "Formula":
        return self._replace(dice=self.dice * count, bonus=self.bonus * count)

    def __str__(self) -> str:
        terms = [f"{'-' if sides < 0 else '+'}{count}d{abs(sides)}" for sides, count in Counter(self.dice).items()]
        text = "".join([*terms, f"{self.bonus:+d}" if self.bonus else ""]).removeprefix("+") or "0"
        return " ".join(filter(None, ("0" + text if text.startswith("-") else text, self.category, self.type)))

    def roll(self, dice: Dice) -> int:
        return self.bonus + sum(dice(sides) if sides > 0 else -dice(-sides) for sides in self.dice)


def parse_formula(text: str) -> Formula:
    match = _FORMULA.fullmatch(text.strip().lower().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-"))
    if not match:
        raise ValueError(_("write dice like 2d6+4 slashing, not “{text}”").format(text=text))
    dice: list[int] = []
    bonus = 0
    for minus, term in re.findall(rf"(-?)\s*({_TERM})", match[1]):
        count, is_die, sides = term.partition("d")
        way = -1 if minus else 1
        if not is_die:
            bonus += way * int(term)
        elif int(sides) == 0:
            raise ValueError(_("a die needs at least one side"))
        else:
            dice += [way * int(sides)] * int(count or 1)
    if len(dice) > limits.DICE:
        raise ValueError(_("a roll may have at most {limit} dice").format(limit=limits.DICE))
    words = [in_english(word).lower() for word in (match[2] or "").split()]
    category = next((word for word in words if word in CATEGORIES), "")
    return Formula(tuple(dice), bonus, "-".join(word for word in words if word not in (category, "damage")), category)


@lru_cache(maxsize=1024)
def parse_damage(text: str) -> tuple[Formula, ...]:
    """Several parts, as in `1d8+4 slashing + 1d6 fire, 1d4 persistent bleed`."""
    return tuple(map(parse_formula, re.split(r"\s*,\s*|\s+plus\s+|(?<=[^\W\d_])\s*\+\s*", text)))


def added(damage: str | None, more: str | None, times: int) -> str | None:
    """Each part of `more` goes onto the part in the same place."""
    if not damage or not more:
        return damage
    extras = chain((each.times(times) for each in parse_damage(more)), repeat(Formula((), 0)))
    pairs = zip(parse_damage(damage), extras, strict=False)
    return ", ".join(
        str(part._replace(dice=part.dice + extra.dice, bonus=part.bonus + extra.bonus)) for part, extra in pairs
    )


def _checked(text: str, info: ValidationInfo) -> str:
    if len(parse_damage(text)) > _MOST_PARTS:
        raise ValueError(_("damage may have at most {limit} parts").format(limit=_MOST_PARTS))
    for formula in parse_damage(text):
        damage_type_as_typed(formula.type, info)
    return text.strip()


Damage = Annotated[str, Field(max_length=160, examples=["1d8+4 slashing"]), AfterValidator(_checked)]
D20 = Annotated[int, Field(ge=1, le=20)]
