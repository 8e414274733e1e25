"""An ability's description, as its stat block shows it."""

from pydantic import Field

from app.encounter.model.check import Check
from app.encounter.model.feature import EffectRules, Outcome
from app.encounter.model.targeting import AreaShape
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import Damage
from app.rules.checks.durations import Duration
from app.rules.value import Value


class Passage(Value):
    """A run of an ability's description. One with an area, a check, damage, healing or an effect is a button."""

    text: str = Field(max_length=10_000)
    strong: bool = False
    accounted_for: bool = Field(False, description="The ability's other fields hold all that it says.")
    area: AreaShape | None = None
    check: Check | None = None
    damage: Damage | None = None
    healing: Damage | None = None
    outcomes: dict[Degree, Outcome] = Field(default_factory=dict, description="Of its check.")
    effect: EffectRules | None = None
    duration: Duration | None = Field(None, description="Of its effect.")

    @property
    def is_button(self) -> bool:
        return bool(self.area or self.check or self.damage or self.healing or self.effect)


def accounted_for(description: tuple[Passage, ...]) -> tuple[Passage, ...]:
    return tuple(each.but(accounted_for=True) for each in description)
