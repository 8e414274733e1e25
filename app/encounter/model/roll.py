"""Checks and damage, as they are kept while a prompt is open."""

from app.encounter.model.intent import Rolling
from app.encounter.model.occasion import Occasion
from app.rules.checks.damage import Part
from app.rules.checks.degrees import Modifier
from app.rules.value import Id, Value


class Attempt(Value):
    """A check, before it is rolled."""

    roller: Id
    statistic: str
    bonus: int
    occasion: Occasion
    counts_as: tuple[str, ...]
    situational: tuple[Modifier, ...] = ()
    """Those that no feature gives, such as the multiple attack penalty."""
    dc: int | None = None
    defender: Id | None = None
    """Whose modifiers change the DC."""
    defence: tuple[str, ...] = ()
    """What the DC counts as."""
    rolling: Rolling = Rolling()
    secret: bool = False
    private: bool = False
    """What it is made against is the GM's secret."""


class Roll(Value):
    id: str
    die: int
    typed: bool
    modifiers: tuple[Modifier, ...]
    """Not yet stacked, since the GM and the players stack different ones."""
    lucky: bool = False


class Rolled(Value):
    """Damage as it was rolled, and as the players would work it out."""

    parts: tuple[Part, ...]
    formula: str | None = None
    sources: tuple[str, ...] = ()
    """The features that added to it."""
    known: "Rolled | None" = None
    """In its place for the players, where they may know less."""
    persistent: tuple[tuple[str, float], ...] = ()
    """Each formula, with its doubling or halving."""
    typed: bool = False
