"""Degrees of success, and the modifiers that go into a check."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

Degree = Literal["critical_failure", "failure", "success", "critical_success"]
DEGREES: tuple[Degree, ...] = get_args(Degree)
ModifierType = Literal["circumstance", "item", "status", "untyped"]


class Modifier(NamedTuple):
    name: str
    value: int
    type: ModifierType = "untyped"
    private: bool = False
    """It counts, but only the GM is told of it."""


def degree_of_success(*, die: int, modifier: int, dc: int) -> Degree:
    """Grade a check. A natural 20 or 1 shifts the grade one step; it does not decide it."""
    margin = die + modifier - dc
    grade = (margin > -10) + (margin >= 0) + (margin >= 10) + (die == 20) - (die == 1)
    return DEGREES[min(max(grade, 0), 3)]


def stacked(modifiers: Iterable[Modifier]) -> list[Modifier]:
    """Those that apply: of each type the best bonus and the worst penalty, and all untyped ones."""
    best: dict[object, Modifier] = {}
    for place, modifier in enumerate(modifiers):
        key = place if modifier.type == "untyped" else (modifier.type, modifier.value > 0)
        if modifier.value and (key not in best or abs(modifier.value) > abs(best[key].value)):
            best[key] = modifier
    return list(best.values())


def multiple_attack_penalty(*, earlier_attacks: int, agile: bool) -> int:
    return min(earlier_attacks, 2) * (-4 if agile else -5)
