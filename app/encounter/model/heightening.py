"""What a spell gains at a higher rank."""

from pydantic import Field

from app.encounter.model.feature import EffectRules, Outcome
from app.encounter.model.swaps import Gains, Swap
from app.encounter.model.targeting import AreaShape
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import Damage, added
from app.rules.checks.durations import Duration
from app.rules.value import LongNote, Value


class Raised(Value):
    """What a spell has instead, from some rank on."""

    aim: int | None = Field(None, description="How many targets it has.")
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
    fixed: dict[int, Raised] = Field(default_factory=dict)

    def reached(self, rank: int) -> list[Raised]:
        """The lowest first."""
        return [self.fixed[least] for least in sorted(self.fixed) if least <= rank]

    def swaps(self, own: int | None, rank: int) -> tuple[Swap, ...]:
        """What the dice within a spell of rank `own` become."""
        fixed = next((each.swaps for each in reversed(self.reached(rank)) if each.swaps), ())
        if not own or (times := (rank - own) // self.every) < 1:
            return fixed
        return (*fixed, *(Swap(was=each.was, now=added(each.was, each.more, times)) for each in self.others))
