"""Interruptions as data: whatever is half done is a frame on a stack in the saved state."""

from typing import Annotated, Literal

from pydantic import Field

from app.encounter.creature import Traits
from app.encounter.effect import AreaRules, EffectRules, Filter
from app.encounter.entity import ONLY, Entity
from app.rules.durations import Duration
from app.rules.mover import MoveAction
from app.rules.paths import Step
from app.rules.space import Point, Square
from app.rules.templates import Template
from app.rules.value import Id, Name, Value

Trigger = Literal["leaves", "move", "manipulate", "ranged"]


class Targeting(Value):
    """Whom an effect may be aimed at."""

    range: int | None = Field(None, ge=0, le=10_000, description="In feet; 0 is touch. By default any.")
    only: Filter = "all"
    with_traits: Traits = ()
    without_traits: Traits = ()
    willing: bool = False
    needs_sight: bool = False


class AreaPlan(AreaRules, Template):
    pass


class Activity(Targeting):
    """Something that a creature spends actions on, and what comes of it if nothing disrupts it."""

    name: Name
    actions: int = Field(1, ge=0, le=3, description="0 is a free action.")
    rounds: int | None = Field(None, ge=2, le=1_000, description="For one that takes longer than a turn.")
    traits: Traits = ()
    targets: tuple[Id, ...] = Field((), max_length=100)
    effect: EffectRules | None = Field(None, description="Given to each target, under the activity's name.")
    area: AreaPlan | None = None
    duration: Duration = Duration()


class _Doing(Value):
    creature: Id
    offered: tuple[Id, ...] = ()
    """Who has had their chance at the present trigger."""
    declined: tuple[Id, ...] = ()


class Moving(_Doing):
    frame: Literal["moving"] = "moving"
    action: MoveAction
    at: Point
    steps: tuple[Step, ...]
    paid: int = 0
    counted: bool
    """Whether it is on the mover's own turn, and so spends actions and adds to the diagonal count."""
    reacted: tuple[Id, ...] = ()
    """Who has responded to the present move action."""
    forced_through: bool = False


class Striking(_Doing):
    frame: Literal["striking"] = "striking"
    strike: Name
    target: Id | None
    square: Square | None = None
    ranged: bool = False
    earlier_attacks: int = 0
    die: int | None = None
    damage: int | None = None
    flat_die: int | None = None
    disrupts: bool = False


class Acting(_Doing):
    frame: Literal["acting"] = "acting"
    activity: Activity
    asked: tuple[Id, ...] = ()
    unwilling: tuple[Id, ...] = ()
    disrupted: bool = False
    overruled: bool = False
    door: tuple[Id, bool] | None = None
    sustains: Id | None = None
    stage: Literal["part", "whole", "over"] = "whole"
    """Part of a long activity; all of one; or one that has taken effect and may still provoke."""


class Prompt(Value):
    frame: Literal["prompt"] = "prompt"
    id: Id
    creature: Id
    """Whose owner is asked."""
    about: Id
    trigger: Trigger | None = None
    """None when consent is asked."""
    activity: Name | None = None


Doing = Moving | Striking | Acting
Frame = Annotated[Doing | Prompt, Field(discriminator="frame")]


class Pending(Entity):
    id: Id = ONLY
    frames: tuple[Frame, ...] = ()

    @property
    def prompt(self) -> Prompt | None:
        return self.frames[-1] if self.frames and isinstance(self.frames[-1], Prompt) else None


class Undertaking(Entity):
    """An activity that takes a creature's actions turn after turn. It has the creature's id."""

    activity: Activity
    spent: int = 0
    needed: int
