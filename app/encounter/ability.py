"""The vocabulary in which actions, spells and abilities are written. Built-in and home-made ones run alike."""

from typing import Literal

from pydantic import Field

from app.encounter.effect import AreaRules, EffectRules, Filter, Obscurity
from app.rules.checks import Degree
from app.rules.conditions import ConditionName
from app.rules.dice import Damage
from app.rules.durations import Duration
from app.rules.senses import Detection
from app.rules.space import SQUARE_FEET
from app.rules.statistics import Statistic
from app.rules.templates import AreaFeet, Shape
from app.rules.value import Name, Note, Traits, Value


class Targeting(Value):
    """Whom an effect may be aimed at."""

    range: int | None = Field(None, ge=0, le=10_000, description="In feet; 0 is touch. By default any.")
    only: Filter = "all"
    with_traits: Traits = ()
    without_traits: Traits = ()
    willing: bool = False
    needs_sight: bool = False
    at_most_larger: int | None = Field(None, ge=0, le=5, description="Sizes by which a target may be bigger.")


class AreaShape(AreaRules):
    shape: Shape
    feet: AreaFeet
    width: int = Field(SQUARE_FEET, ge=SQUARE_FEET, le=100, description="Of a line, in feet.")


class Check(Value):
    """With `save`, each target rolls against the user's DC. Otherwise the user rolls."""

    save: Statistic | None = None
    basic: bool = False
    roll: Statistic | None = None
    against: Statistic | None = Field(None, description="The target's statistic that sets the DC.")
    dc: int | None = Field(None, ge=0, le=99, description="By default the spell DC, or that of what holds it.")
    secret: bool = False

    @property
    def rolled(self) -> Statistic:
        return self.roll or "spell"


class Outcome(Value):
    """What one degree of success does to the target, or with `on_self` to the user."""

    share: float | None = Field(None, ge=0, le=3, description="Of the ability's damage.")
    damage: Damage | None = None
    effect: EffectRules | None = None
    duration: Duration | None = Field(None, description="By default the ability's.")
    on_self: bool = False
    lowers: dict[ConditionName, int] = Field(default_factory=dict)
    push: int = Field(0, ge=0, le=100, description="Feet away from the user.")
    reposition: int = Field(0, ge=0, le=100, description="Feet toward a chosen square.")
    hides: Detection | None = Field(None, description="How the target then detects the user.")
    finds: int = Field(0, ge=0, le=2, description="Steps by which the user detects the target better.")
    lets_through: bool = Field(False, description="The action becomes a Stride that may pass through the target.")
    text: Note | None = Field(None, description="The GM's to apply.")


class Heightening(Value):
    every: int = Field(1, ge=1, le=9)
    damage: Damage | None = None
    healing: Damage | None = None
    targets: dict[int, int] = Field(default_factory=dict, description="How many it has, from each rank on.")
    obscures: dict[int, Obscurity] = Field(default_factory=dict, description="What its area is, from each rank on.")


class Ability(Targeting):
    name: Name
    actions: int = Field(1, ge=0, le=3, description="0 is a free action.")
    reaction: bool = False
    rounds: int | None = Field(None, ge=2, le=1_000, description="For one that takes longer than a turn.")
    traits: Traits = ()
    rank: int | None = Field(None, ge=1, le=10, description="Makes it a spell: `cantrip` and `focus` are traits.")
    recharge: Damage | None = Field(None, description="Dice for the rounds before it can be used again.")
    immunity_minutes: int | None = Field(
        None, ge=1, le=10_000, description="Each target is then immune to this user's."
    )
    aim: Literal["self", "enemies"] | int = Field(1, description="Itself, all enemies in range, or so many targets.")
    area: AreaShape | None = None
    check: Check | None = None
    damage: Damage | None = None
    healing: Damage | None = Field(
        None, description="For the living; any damage then goes to undead. `void` swaps them."
    )
    effect: EffectRules | None = Field(None, description="Given to each target whatever the check.")
    outcomes: dict[Degree, Outcome] = Field(default_factory=dict)
    duration: Duration = Duration()
    heighten: Heightening | None = None
    text: Note | None = Field(None, description="What it does beyond these fields. The GM's to apply.")

    def outcome(self, degree: Degree) -> Outcome | None:
        """An unlisted critical result counts as the ordinary one."""
        ordinary: Degree = "success" if degree in ("success", "critical_success") else "failure"
        return self.outcomes.get(degree) or self.outcomes.get(ordinary)
