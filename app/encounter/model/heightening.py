"""What a spell gains at a higher rank."""

from pydantic import Field

from app.encounter.model.effect import Obscurity
from app.encounter.model.feature import EffectRules, Outcome
from app.encounter.model.swaps import Gains, Swap
from app.encounter.model.targeting import AreaShape
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import Damage
from app.rules.checks.durations import Duration
from app.rules.value import LongNote, Value


class Raised(Value):
    """What a spell has instead, from some rank on."""

    range: int | None = Field(None, ge=0, le=10_000)
    area: AreaShape | None = None
    damage: Damage | None = None
    healing: Damage | None = None
    duration: Duration | None = None
    effect: EffectRules | None = None
    outcomes: dict[Degree, Outcome] | None = None
    swaps: tuple[Swap, ...] = Field((), max_length=20, description="For dice in its outcomes, steps, area and text.")
    text: LongNote | None = Field(None, description="What else changes. The GM's to apply.")


class Heightening(Value):
    every: int = Field(1, ge=1, le=9)
    damage: Damage | None = None
    healing: Damage | None = None
    others: Gains = Field((), description="Dice in its outcomes, steps or effect, and what each gains.")
    targets: dict[int, int] = Field(default_factory=dict, description="How many it has, from each rank on.")
    obscures: dict[int, Obscurity] = Field(default_factory=dict, description="What its area is, from each rank on.")
    fixed: dict[int, Raised] = Field(default_factory=dict)
