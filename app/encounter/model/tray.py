"""The dice of one command and its answers, kept so that the newest card can be decided again with the same dice."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from app.rules.checks.degrees import Degree, ModifierType
from app.rules.value import Id, Name, Value

Subject = Literal["check", "damage", "target"]


class Face(NamedTuple):
    """A real die that waits to be used."""

    sides: int
    face: int
    seat: Id | None
    """Whose rolls it is for; None for anyone's."""


class Amendable(Value):
    """A check, a blow or a target on the card."""

    id: str
    subject: Subject
    creature: Id
    public: bool = True
    failed: bool = False
    flat: bool = False
    lucky: bool = False
    """Fortune or misfortune applied, so a Hero Point cannot."""


class Corrections(Value):
    """What may be changed on the newest card."""

    hero_point: bool = Field(False, description="Spend one to roll the check again, and keep the new die.")
    bonus: int = Field(0, ge=-99, le=99, description="A modifier to add to the check, or to the damage.")
    bonus_type: ModifierType = "untyped"
    drop: tuple[Name, ...] = Field((), max_length=30, description="Modifiers to leave out, by name.")
    tick: tuple[Name, ...] = Field((), max_length=30, description="Chips that applied after all, by name.")
    degree: Degree | None = None
    reduce: int = Field(0, ge=0, le=99_999, description="Taken off the damage, after its defences.")
    share: Annotated[float, Field(ge=0, le=4)] = Field(1, description="0.5 halves the damage, and 2 doubles it.")
    spared: bool = Field(False, description="It was not a target after all. For the GM alone.")


class Amendment(Corrections):
    roll: str
    by_gm: bool


class Tray(Value):
    faces: tuple[Face, ...] = ()
    rolled: dict[str, tuple[tuple[int, bool], ...]] = Field(default_factory=dict)
    """Each face that has come up, and whether it was typed, by what it was rolled for."""
    counts: dict[str, int] = Field(default_factory=dict)
    """How many of each have been used so far."""
    amendables: tuple[Amendable, ...] = ()
    amendments: tuple[Amendment, ...] = ()


EMPTY_TRAY = Tray()
