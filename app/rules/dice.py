"""Dice formulas such as `2d6+4 slashing`."""

import re
from collections.abc import Callable
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from app import limits
from app.i18n import _

Dice = Callable[[int], int]
"""Rolls one die with that many sides."""

_TERM = r"\d{0,4}d\d{1,4}|\d{1,5}"
_FORMULA = re.compile(rf"((?:{_TERM})(?:\s*[+-]\s*(?:{_TERM}))*)(?:\s+([^\W\d_]+(?:[ -][^\W\d_]+)*))?")


class Formula(NamedTuple):
    dice: tuple[int, ...]
    """The sides of each die; negative for a die that is subtracted."""
    bonus: int
    damage_type: str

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
    return Formula(tuple(dice), bonus, match[2] or "")


def _checked(text: str) -> str:
    parse_formula(text)
    return text.strip()


Damage = Annotated[str, Field(max_length=80, examples=["1d8+4 slashing"]), AfterValidator(_checked)]
D20 = Annotated[int, Field(ge=1, le=20)]
