"""Damage of several types, and what immunities, weaknesses and resistances make of it."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from app.i18n import _, terms
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import Dice, Formula
from app.rules.checks.spelling import Kind, Kinds
from app.rules.value import Value

PHYSICAL = frozenset({"bludgeoning", "piercing", "slashing", "bleed"})
_BASIC_SAVE: dict[Degree, float] = {"critical_success": 0, "success": 0.5, "failure": 1, "critical_failure": 2}

LIFELESS = [
    "bleed", "death", "disease", "doomed", "drained", "fatigued", "healing", "nonlethal", "paralyzed", "poison",
    "sickened", "spirit", "unconscious", "vitality", "void",
]  # fmt: skip
"""What a thing that was never alive is immune to."""


class Part(NamedTuple):
    amount: int
    type: str = ""
    category: str = ""
    tags: tuple[str, ...] = ()
    """What else a defence may name: its traits, material and weapon group, `critical-hits`, `spells` or `area`."""
    doubles: bool = True


class _Defence(Value):
    type: Kind = Field(description="A damage type, `physical`, `all`, or a trait such as `cold-iron` or `area`.")
    value: int = Field(ge=1, le=999)
    unless: Kinds = Field((), description="`magical-silver` is whatever is both.")
    doubled_against: Kinds = Field((), description="Damage types, traits, or `non-magical`.")

    def against(self, part: Part) -> int:
        """0 where it does not apply."""
        kinds = {part.type, part.category, "all", *part.tags, *(["physical"] if part.type in PHYSICAL else [])}
        kinds |= {f"magical-{kind}" for kind in kinds} if "magical" in part.tags else {"non-magical"}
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
    words = " ".join(defence.split())
    for joining in ("except", "or", "doubled against"):  # as a sheet in another language shows them
        words = re.sub(rf"(?<=[ (]){re.escape(terms(joining))}(?= )", joining, words)
    match = re.fullmatch(pattern, words, re.IGNORECASE)
    if not match:
        raise ValueError(_("write it like “fire 5” or “physical 5 except silver”"))
    unless, doubled = (kinds.split(" or ") if kinds else () for kinds in match.groups()[2:])
    return {"type": match[1], "value": match[2], "unless": unless, "doubled_against": doubled}


Defence = Annotated[_Defence, BeforeValidator(_written, json_schema_input_type=_Defence | str)]


def defence(type: str, value: int) -> Defence:
    return _Defence(type=type, value=min(value, 999))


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


class SufferedDamage(NamedTuple):
    by_type: dict[str, int]
    notes: list[tuple[str, str, int]]
    """Each immunity, weakness or resistance that mattered, and what it added or took away."""

    @property
    def total(self) -> int:
        return sum(self.by_type.values())

    def lessen(self, name: str, by: int) -> None:
        """From its largest parts first."""
        if (left := min(by, self.total)) > 0:
            self.notes.append(("lessened", name, -left))
        for kind in sorted(self.by_type, key=lambda kind: -self.by_type[kind]):
            taken = min(max(left, 0), self.by_type[kind])
            self.by_type[kind], left = self.by_type[kind] - taken, left - taken


def after_defences(
    parts: Iterable[Part],
    immunities: Collection[str] = (),
    weaknesses: Sequence[Defence] = (),
    resistances: Sequence[Defence] = (),
) -> SufferedDamage:
    """Immunity, then every weakness once, then each resistance once and to each type only one."""
    left: list[Part] = []
    notes: list[tuple[str, str, int]] = []
    for part in parts:
        kinds = part.category, part.type, *(tag for tag in part.tags if tag == "nonlethal")
        if immune := next((each for each in kinds if each in immunities), None):
            notes.append(("immunity", immune, -part.amount))
        else:
            left.append(part)
    for weakness in weaknesses:
        struck = next((place for place, part in enumerate(left) if part.amount and weakness.against(part)), None)
        if struck is not None:
            more = weakness.against(left[struck])
            left[struck] = left[struck]._replace(amount=left[struck].amount + more)
            notes.append(("weakness", weakness.type, more))
    # Precision damage is resisted apart, and then joins the attack's own type.
    categories = {part.category for part in left}
    for resistance in sorted(resistances, key=lambda each: -each.value):
        if resistance.type in categories and resistance.type:
            categories.remove(resistance.type)
            left, stopped = _without(left, resistance)
            notes += [("resistance", resistance.type, -stopped)] if stopped else []
    amounts: dict[str, int] = {}
    for part in left:
        amounts[part.type] = amounts.get(part.type, 0) + part.amount
    general = (each for each in resistances if not any(each.type == part.category for part in left))
    useful = sorted((each for each in general if any(map(each.against, left))), key=lambda each: -each.value)[:5]
    stops = [
        {kind: _without([part for part in left if part.type == kind], each)[1] for kind in amounts} for each in useful
    ]
    for damage_type, name, prevented in _best_use(
        [(each.type, most) for each, most in zip(useful, stops, strict=True)]
    ):
        amounts[damage_type] -= prevented
        notes.append(("resistance", name, -prevented))
    return SufferedDamage(amounts, notes)


def _without(parts: list[Part], resistance: Defence) -> tuple[list[Part], int]:
    """What is left when it is applied once, and how much it stopped."""
    left, stopped = [], 0
    for part in parts:
        taken = min(part.amount, max(0, resistance.against(part) - stopped))
        left.append(part._replace(amount=part.amount - taken))
        stopped += taken
    return left, stopped


def _best_use(
    stops: Sequence[tuple[str, dict[str, int]]], used: frozenset[str] = frozenset()
) -> list[tuple[str, str, int]]:
    """The defender picks whichever assignment prevents most. `stops` is what each would stop of each type."""
    if not stops:
        return []
    (name, most), rest = stops[0], stops[1:]
    best = sorted((kind for kind in most if most[kind] and kind not in used), key=lambda kind: -most[kind])[
        : len(stops)
    ]
    choices = [_best_use(rest, used), *([(kind, name, most[kind]), *_best_use(rest, used | {kind})] for kind in best)]
    return max(choices, key=lambda choice: sum(each[2] for each in choice))
