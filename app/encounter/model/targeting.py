"""What an ability can be aimed at: creatures, or an area."""

from pydantic import Field

from app.encounter.model.effect import AreaRules, Filter
from app.rules.areas.templates import Outline
from app.rules.value import Traits, Value


class Targeting(Value):
    """Whom an effect may be aimed at."""

    range: int | None = Field(None, ge=0, le=10_000, description="In feet; 0 is touch. By default any.")
    only: Filter = "all"
    with_traits: Traits = ()
    without_traits: Traits = ()
    willing: bool = False
    needs_sight: bool = False
    at_most_larger: int | None = Field(None, ge=0, le=5, description="Sizes by which a target may be bigger.")


class AreaShape(AreaRules, Outline):
    pass
