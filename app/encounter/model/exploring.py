"""What a hero does between fights."""

from app.rules.checks.degrees import Degree
from app.rules.checks.statistics import Statistic
from app.rules.value import Id, Name, Value


class ExplorationActivity(Value):
    """An entry of the rulebook."""

    name: Name
    pace: float = 0.5
    """As a share of its travel Speed."""
    most_feet: int | None = None
    """In a round, if it is to miss nothing before it walks into it."""
    tiring: bool = False
    """It can be kept up for ten minutes for each point of Constitution, and for ten at least."""
    sneaks: bool = False
    """Its initiative is Stealth, and that roll also says who notices it."""
    initiative_bonus: int = 0
    """For the whole party, as a fight starts."""
    searches: bool = False
    detects: str | None = None
    """The trait of the hazards that it comes upon, of which the GM is told."""
    uses: Name | None = None
    """An ability that it must be able to use. One that it aims at itself is in effect as a fight starts."""
    takes: str | None = None
    """What must be chosen with it: an `expert`, a `cantrip`, or an `effect` that it Sustains."""


class Treatment(Value):
    """The rulebook's entry for tending the wounded in a rest."""

    uses: Name
    skill: Statistic
    """Those who are best at it take the worst hurt."""
    usually_heals: dict[Degree, float]
    """On average, at the lowest DC. A healer's DC is chosen by it."""


class Exploring(Value):
    """An activity, as one hero has taken it up."""

    activity: Name
    expert: Id | None = None
    skill: str | None = None
    spell: Name | None = None
    rounds: int = 0
    """For which it has kept up one that is tiring."""
