"""Things that last: effects on creatures, and areas on the board."""

from typing import Annotated, Literal

from pydantic import Field

from app.encounter.model.entity import Numbered
from app.rules.areas.templates import Template
from app.rules.checks.conditions import ConditionName
from app.rules.checks.dice import Damage
from app.rules.checks.durations import Duration, Timer
from app.rules.checks.statistics import Adjustment
from app.rules.movement.terrain import Terrain
from app.rules.space.space import Space
from app.rules.value import Id, Name, Value

Filter = Literal["all", "allies", "enemies"]
Obscurity = Literal["mist", "darkness", "greater-darkness"]


class Lasting(Numbered):
    name: Name
    source: Id | None = None
    duration: Duration = Duration()
    timers: tuple[Timer, ...] = ()
    private: bool = False
    maker: Id | None = None
    """The seat whose allowance it counts against; None for the GM's."""

    @property
    def sustainable(self) -> bool:
        return self.duration.sustained


class EffectRules(Value):
    """What an effect does to a creature while it lasts."""

    conditions: dict[ConditionName, Annotated[int, Field(ge=1, le=99)]] = Field(default_factory=dict)
    modifiers: tuple[Adjustment, ...] = Field((), max_length=20)
    persistent: Damage | None = Field(None, description="Dealt as each of its turns ends, until a flat check ends it.")
    temporary_hp: int = Field(0, ge=0, le=9_999)
    fortune: Literal["fortune", "misfortune"] | None = None
    grants_flight: bool = False
    raises_shield: bool = False
    takes_cover: bool = False
    blocks: Name | None = Field(
        None, description="An ability that the effect's source cannot use on, or as, its target."
    )
    bars: Literal["attacks", "targeting"] | None = Field(None, description="What it shields its target from.")
    harmful: bool | None = Field(None, description="For Delay. By default, whether an enemy made it.")

    @property
    def beyond_conditions(self) -> bool:
        return EffectRules(**self.fields_of(EffectRules)) != EffectRules(
            conditions=self.conditions, harmful=self.harmful
        )


class Effect(EffectRules, Lasting):
    target: Id
    area: Id | None = None
    """The area that grants it for as long as the target is inside."""
    dc: int | None = None
    """To Escape it, or shake it off."""
    bare: bool = False
    """A condition, with no name of its own."""
    seen_through: tuple[Id, ...] = ()
    """Those whose Seek has beaten its hidden or undetected condition."""


class AreaRules(Value):
    """What an area does while it lasts."""

    include_source: bool = Field(False, description="Whether an emanation affects its source.")
    affects: Filter = "all"
    effect: EffectRules | None = Field(None, description="Given to those inside, under the area's name.")
    terrain: Terrain | None = None
    obscures: Obscurity | None = None
    grows: int = Field(0, ge=0, le=100, multiple_of=5, description="Feet that each Sustain adds.")


class Area(AreaRules, Lasting):
    template: Template
    anchor: Space | None = None
    """Where the source stood, or a marked square. An emanation follows its source instead."""
    centred_on: Id | None = None
    """The creature that an emanation follows."""
    rulings: dict[Id, bool] = Field(default_factory=dict)
    """Creatures that the GM has added or dropped."""

    @property
    def sustainable(self) -> bool:
        return self.duration.sustained or self.grows > 0
