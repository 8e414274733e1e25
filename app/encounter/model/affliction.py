"""Poisons and diseases."""

from typing import Literal

from pydantic import Field

from app.encounter.model.moment import Role
from app.encounter.model.rule import Conditional
from app.rules.checks.conditions import ConditionValues
from app.rules.checks.dice import Damage
from app.rules.checks.durations import Duration
from app.rules.checks.statistics import Save
from app.rules.value import LongNote, Name, Traits, Value


class Interval(Value):
    rounds: int | None = Field(1, ge=1, le=10_000_000, description="In its victim's turns. With null it never ends.")
    roll: Damage | None = Field(None, description="Dice by which `rounds` is multiplied, as for 1d4 hours.")


class AfflictionStage(Interval):
    """Its victim saves again as the interval ends."""

    damage: Damage | None = Field(None, description="Dealt on reaching the stage, and on staying at it.")
    conditions: ConditionValues = Field(default_factory=dict)
    kills: bool = False
    text: LongNote | None = Field(None, description="The GM's to apply.")


class AfflictStep(Conditional):
    """Expose to a poison or a disease."""

    step: Literal["afflict"] = "afflict"
    on: Role = "target"
    name: Name | None = Field(None, description="By default the ability's.")
    traits: Traits = ("poison",)
    save: Save = "fortitude"
    dc: int | None = Field(None, ge=0, le=99, description="By default the spell DC.")
    level: int | None = Field(None, ge=-1, le=30, description="By default its source's, or twice the spell's rank.")
    stage: int | None = Field(None, ge=1, le=10, description="It is caught at this stage, with no first save.")
    onset: Interval | None = None
    stages: tuple[AfflictionStage, ...] = Field(min_length=1, max_length=10)
    duration: Duration = Field(Duration(), description="Its maximum duration, from the end of any onset.")
    virulent: bool = False
    text: LongNote | None = Field(None, description="The GM's to apply, once it is caught.")


class Affliction(Value):
    """How far a poison or a disease has got."""

    course: AfflictStep
    stage: int
    turns: int = 1
    """Those of its victim that are left in this stage."""
    counted: bool = False
    """The present one has been counted already, as by a Delay."""
    in_onset: bool = False
    """It does nothing until `turns` have passed."""
    resisted: bool = False
    """The last save against a virulent one was a success."""
