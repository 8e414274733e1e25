"""A three-way merge of sheets. It walks whatever fields they have, so a new field needs nothing here."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ValidationError

from app.encounter.model.differences import parts_of
from app.rules.checks.dice import Formula, parse_damage
from app.rules.value import Value

V = TypeVar("V", bound=Value)
_MAIN = "main"
_MOST_FROM_A_LEVEL = 4
"""A level, a proficiency rank and an attribute. Such a rise may match a bonus by chance; 5 ft of Speed does not."""


def on_top(base: int | None, own: int, new: int, *, levelled: bool) -> int:
    """A bonus added by hand is added to the new number too, unless the file has now gained that very bonus."""
    if base is None or (own == new and not (levelled and abs(new - base) <= _MOST_FROM_A_LEVEL)):
        return max(own, new)
    return new + own - base


def higher(base: int | None, own: int, new: int) -> int:
    return max(own, new)


def newer(base: int | None, own: int, new: int) -> int:
    return new


@dataclass(frozen=True)
class Merge:
    """`own` is `base` as changed by hand, and `new` is what `base` has become. Both sets of changes are kept."""

    number: Callable[[int | None, int, int], int]
    """What becomes of a number that both have changed, given its base, if it has one, its own value and the new."""

    def fields(self, base: V | None, own: V, new: V) -> V:
        """A field that would not be valid, such as a list past its limit, stays as it is."""
        before = dict(base or ())
        merged = {name: self._value(before.get(name), mine, getattr(new, name)) for name, mine in own}
        try:
            return type(own).model_validate(merged)
        except ValidationError as error:
            refused = {str(each["loc"][0]) for each in error.errors() if each["loc"]} or merged.keys()
            return own.but(**{name: value for name, value in merged.items() if name not in refused})

    def _value(self, base: Any, own: Any, new: Any) -> Any:
        if own == base:
            return new
        if new == base or (new == own and base is None) or type(own) is not type(new) or isinstance(own, bool):
            return own
        base = base if type(base) is type(own) else None
        if isinstance(own, Value):
            return self.fields(base, own, new)
        if isinstance(own, int):
            return self.number(base, own, new)
        if isinstance(own, str):
            return self._text(base, own, new)
        return self._parts(base, own, new)

    def _parts(self, base: Any, own: Any, new: Any) -> Any:
        before, mine, theirs = parts_of(base) or {}, parts_of(own), parts_of(new)
        if mine is None or theirs is None:
            # Prose is kept only if it is known to have been written by hand.
            return new if base is None else own
        mine = _under_old_names(before, mine, theirs)
        merged = (
            (key, self._value(before.get(key), mine.get(key), theirs.get(key)))
            for key in (theirs | mine if list(mine) == list(before) else mine | theirs)
        )
        kept = {key: value for key, value in merged if value is not None}
        return tuple(kept.values()) if isinstance(own, tuple) else kept

    def _text(self, base: str | None, own: str, new: str) -> str:
        """Dice merge by their count, size, bonus and type, so that a flaming sword still gains its striking rune."""
        try:
            before, mine, theirs = (_dice_in(text) if text else {} for text in (base, own, new))
        except ValueError:
            # A word stays. One with a number in it, such as `deadly-2d10`, grows.
            return own if base else max(own, new, key=lambda text: list(map(int, re.findall(r"\d+", text))))
        # Two changes to the count or the size of the dice do not add up, as two to the bonus do.
        parts = Merge(higher)._parts(before, mine, theirs)
        bonus = self._value(*(each[_MAIN].bonus if each else None for each in (before, mine, theirs)))
        return ", ".join(map(str, (parts | {_MAIN: parts[_MAIN].but(bonus=bonus)}).values()))


class _Dice(Value):
    count: int
    sides: int
    bonus: int
    type: str
    category: str

    def __str__(self) -> str:
        return str(Formula((self.sides,) * self.count, self.bonus, self.type, self.category))


def _dice_in(damage: str) -> dict[object, _Dice]:
    """The first part is the weapon's own, whatever its type. ValueError if it is not plain dice."""
    parts: dict[object, _Dice] = {}
    for dice, bonus, type, category in parse_damage(damage):
        key = (type, category) if parts else _MAIN
        if len(set(dice)) > 1 or key in parts:
            raise ValueError(damage)
        parts[key] = _Dice(count=len(dice), sides=max(dice, default=0), bonus=bonus, type=type, category=category)
    return parts


def _under_old_names(base: dict[Any, Any], own: dict[Any, Any], new: dict[Any, Any]) -> dict[Any, Any]:
    """An item that was renamed, with at most one other field changed, is still the same item."""
    gone = {key: item for key, item in base.items() if key not in own and hasattr(item, "name")}
    keyed = {}
    for key, item in own.items():
        added = key not in base and key not in new
        old = next((old for old, was in gone.items() if added and _fields_changed(was, item) <= 2), key)
        gone.pop(old, None)
        keyed[old] = item
    return keyed


def _fields_changed(old: Value, new: Value) -> int:
    return sum(value != getattr(new, name) for name, value in old)
