"""Things that last: effects on creatures, and areas on the board."""

from typing import Annotated, Literal

from pydantic import Field

from app.encounter.model.affliction import Affliction
from app.encounter.model.entity import Numbered
from app.encounter.model.feature import EffectRules, Feature
from app.encounter.model.rule import Forbid, Modify
from app.rules.areas.templates import Template
from app.rules.checks.conditions import ACTIONS_A_TURN
from app.rules.checks.durations import Duration, Timer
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
    rank: int | None = None
    """Of the spell that made it."""
    maker: Id | None = None
    """The seat whose allowance it counts against; None for the GM's."""

    @property
    def sustainable(self) -> bool:
        return self.duration.sustained


class Effect(EffectRules, Lasting, Feature):
    temporary_hp: int = 0
    target: Id
    area: Id | None = None
    """The area that grants it for as long as the target is inside."""
    dc: int | None = None
    """To Escape it, or shake it off."""
    bare: bool = False
    """A condition, with no name of its own."""
    seen_through: tuple[Id, ...] = ()
    """Those whose Seek has beaten its hidden or undetected condition."""
    marks: Id | None = None
    """The other creature that it is about."""
    stance: bool = False
    vouched: bool = False
    """No seat wrote its rules, whoever gave it."""
    halved: bool = False
    """Of its persistent damage."""
    affliction: Affliction | None = None

    @property
    def is_an_immunity(self) -> bool:
        return bool(self.blocks) and (self.immunity is not None or self.source != self.target)

    @property
    def stuns_throughout(self) -> bool:
        """Its stunned value covers every action of its duration, so it is stunned for that time and pays none off."""
        return 0 < ACTIONS_A_TURN * self.duration.in_rounds <= self.conditions.get("stunned", 0)


class AreaRules(Value):
    """What an area does while it lasts."""

    include_source: bool = Field(False, description="Whether an emanation affects its source.")
    affects: Filter = "all"
    effect: EffectRules | None = Field(None, description="Given to those inside, under the area's name.")
    terrain: Terrain | None = None
    obscures: Obscurity | None = None
    conceals: bool = Field(False, description="Those on either side of it are concealed from each other.")
    across: tuple[Annotated[Modify | Forbid, Field(discriminator="kind")], ...] = Field(
        (), max_length=6, description="For any action aimed through it."
    )
    grows: int = Field(0, ge=0, le=100, multiple_of=5, description="Feet that each Sustain adds.")


class Area(AreaRules, Lasting):
    template: Template
    anchor: Space | None = None
    """Where the source stood, or a marked square. An emanation follows its source instead."""
    centred_on: Id | None = None
    """The creature that an emanation follows."""
    rulings: dict[Id, bool] = Field(default_factory=dict)
    """Creatures that the GM has added or dropped."""
    grown_in: int = 0
    """The round in which it was made or last grew. It can grow once in each later one."""

    @property
    def sustainable(self) -> bool:
        return self.duration.sustained or self.grows > 0
