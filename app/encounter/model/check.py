"""The check or the save that an ability or a step calls for."""

from typing import Literal

from pydantic import Field

from app.rules.checks.statistics import Statistic
from app.rules.value import Value


class Harder(Value):
    """A higher DC that its user may choose."""

    dc: int = Field(ge=0, le=99)
    rank: int = Field(0, ge=0, le=4, description="The proficiency rank that it needs.")
    value: int = Field(0, ge=0, le=999, description="The fact `feature:value`, for the steps of its outcomes.")

    @property
    def option(self) -> str:
        return f"dc-{self.dc}"


class Check(Value):
    """With `save`, each target rolls against the user's DC. Otherwise the user rolls."""

    save: Statistic | None = None
    basic: bool = Field(True, description="Otherwise damage is whole on a failure, and none on a success.")
    roll: Statistic | None = None
    or_roll: tuple[Statistic, ...] = Field((), max_length=5, description="Rolled instead, where it is better.")
    any_skill: bool = Field(False, description="Its user may name any skill or attack instead, as `option`.")
    against: Statistic | None = Field(None, description="The target's statistic that sets the DC.")
    dc: int | None = Field(None, ge=0, le=99, description="By default the spell DC, or that of what holds it.")
    dc_of: Literal["class", "class-or-spell"] | Statistic | None = Field(
        None, description="The user's DC that a save is against. `class-or-spell` is the higher of the two."
    )
    as_class: bool = Field(False, description="The user's roll has the modifier of its class DC.")
    bonus: int | None = Field(None, ge=-99, le=199, description="In place of the user's own, for its roll.")
    secret: bool = False
    trained: bool = Field(False, description="Its user must be trained in what it rolls.")
    harder: tuple[Harder, ...] = Field((), max_length=5, description="`option` names one, as in `DC 20`.")
    dc_from: Literal["knowledge", "recovery", "level"] | None = Field(
        None, description="The DC to identify the target, or of its recovery check or its level. Any `dc` is added."
    )

    @property
    def rolled(self) -> Statistic:
        return self.roll or "spell"
