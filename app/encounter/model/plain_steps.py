"""The common steps that hold no rule and no other step."""

from typing import Literal

from pydantic import Field

from app import limits
from app.encounter.model.moment import Role
from app.encounter.model.rule import Conditional
from app.rules.checks.amounts import Amount
from app.rules.checks.conditions import ConditionValues
from app.rules.checks.dice import Damage
from app.rules.checks.statistics import Statistic
from app.rules.movement.mover import MoveAction
from app.rules.space.space import Size
from app.rules.value import LongNote, Name, Trait, Value


class Gait(Value):
    """How an ability changes each of its moves."""

    feet: int | None = Field(None, ge=5, le=limits.SPEED_FEET, description="In place of its Speed.")
    half: bool = Field(False, description="At half its Speed, which for a Leap is its land Speed.")
    more_feet: int = Field(0, ge=0, le=100, description="Added to its Speed.")
    through: Size | None = Field(None, description="It may pass through creatures of this size or smaller.")
    provokes: bool = Field(True, description="Otherwise it triggers no reaction.")
    stays_hidden: bool = Field(False, description="From those who do not see it now, until it attacks.")


USUAL_GAIT = Gait()


class MoveStep(Gait, Conditional):
    """Move, at no further cost."""

    step: Literal["move"] = "move"
    action: MoveAction = "stride"
    or_move: tuple[Literal["burrow", "climb", "fly", "swim"], ...] = Field(
        (), max_length=4, description="Used instead, with that Speed, if it is moving that way or `option` names it."
    )
    times: int = Field(1, ge=1, le=3)


class ForceStep(Conditional):
    """Push a creature straight away, or pull it straight nearer."""

    step: Literal["force"] = "force"
    on: Role = "target"
    feet: int = Field(5, ge=5, le=500)
    pull: bool = False


class SwitchStep(Conditional):
    """Switch one of its own toggles."""

    step: Literal["switch"] = "switch"
    fact: Trait
    off: bool = False


class NoteStep(Conditional):
    """Put words on the card, for the GM to apply."""

    step: Literal["note"] = "note"
    text: LongNote


class DamageStep(Conditional):
    """Deal damage."""

    step: Literal["damage"] = "damage"
    on: Role = "target"
    damage: Damage
    times: Amount = 1


class HealStep(Conditional):
    """Restore hit points."""

    step: Literal["heal"] = "heal"
    on: Role = "self"
    dice: Damage | None = None
    amount: Amount = 0


class EndStep(Conditional):
    """End an effect, or lower conditions."""

    step: Literal["end"] = "end"
    on: Role = "self"
    name: Name | None = None
    lowers: ConditionValues = Field(default_factory=dict)
    unwounded: bool = Field(False, description="Losing dying this way adds no wounded.")


class SpendStep(Conditional):
    """Spend points, or all that it has if that is fewer."""

    step: Literal["spend"] = "spend"
    pool: Literal["focus", "hero_points", "attacks"] = "focus"
    count: int = Field(1, ge=-9, le=9, description="Below 0, it gains them.")


class RollStep(Conditional):
    """Roll a d20, for the fact `previous:die`. It replaces the die of a triggering check, as a fortune effect."""

    step: Literal["roll"] = "roll"
    statistic: Statistic | None = Field(None, description="It rolls this, and the check takes the better total.")
    keeps_better: bool = Field(False, description="The check keeps its own die, if that is higher.")


class ReduceStep(Conditional):
    """Lessen the triggering damage."""

    step: Literal["reduce"] = "reduce"
    by: Amount = 0
    way: Literal["outright", "resistance", "shield", "instead"] = Field(
        "outright",
        description="A resistance does not add to others. A shield takes what is left too, and its user `instead`.",
    )
    leaves: int = Field(0, ge=0, le=999, description="Hit points that the damage cannot take.")


class DisruptStep(Conditional):
    """Disrupt the triggering action."""

    step: Literal["disrupt"] = "disrupt"
