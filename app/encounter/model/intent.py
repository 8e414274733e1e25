"""What someone means to do: an ability with its aim, its choices, and any changes to its rolls."""

from typing import Annotated, Literal, Self

from pydantic import Field

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.targeting import AreaShape
from app.rules.areas.templates import Template
from app.rules.checks.dice import D20
from app.rules.checks.durations import Duration
from app.rules.sight.cover import Cover
from app.rules.space.space import Point
from app.rules.value import Id, Name, Value

_Amount = Annotated[int, Field(ge=0, le=99_999)]


class RollChanges(Value):
    """What whoever rolls may change about a roll."""

    die: D20 | None = Field(None, description="A real d20.")
    damage: _Amount | tuple[_Amount, ...] | None = Field(
        None, description="Real damage before doubling: the total, or each part."
    )
    flat_die: D20 | None = Field(None, description="A real d20 for a flat check.")
    drop: tuple[Name, ...] = Field((), max_length=30, description="Modifiers to leave out, by the preview's names.")
    tick: tuple[Name, ...] = Field((), max_length=30, description="The preview's chips that apply, by their names.")
    bonus: int = Field(0, ge=-99, le=99, description="Anything else that applies.")
    cover: Cover | None = Field(None, description="In place of what the board gives.")
    fortune: Literal["fortune", "misfortune"] | None = None
    hero: bool = Field(False, description="Spend a Hero Point to reroll, if it fails.")


class Rolling(RollChanges):
    by_gm: bool = False
    """Only the GM's choices reach what is private, whoever answers the prompts that follow."""
    maker: Id | None = None
    """The seat whose rule set this off. It can do no more than that seat could, whoever sent the command."""
    vouched: str | None = None
    """The name of the ability in use, if no seat wrote it. Another that it sets off must be vouched for anew."""

    @property
    def reaches_secrets(self) -> bool:
        return self.by_gm and self.maker is None

    def without_real_dice(self) -> "Rolling":
        """They serve one roll, and not those that follow it."""
        return self.but(die=None, damage=None, flat_die=None)


class Choices(Value):
    """For an ability's steps. One that is left out takes its default, or is asked for."""

    to: Point | None = Field(None, description="Where its movement ends.")
    via: tuple[Point, ...] = Field((), max_length=limits.WAYPOINTS)
    strikes: tuple[Name, ...] = Field((), max_length=12, description="Its Strikes, in order.")
    option: Name | None = Field(None, description="Its variant, the statistic that it rolls, or its way of moving.")
    spell: Name | None = Field(None, description="The spell that it carries.")


class AreaPlan(AreaShape, Template):
    pass


class Activity(Ability):
    """An ability, aimed."""

    targets: tuple[Id, ...] = Field((), max_length=100)
    area: AreaPlan | None = None
    private: bool = Field(False, description="It, and all that it leaves, is known only to the GM.")
    area_duration: Duration | None = Field(None, description="By default the same as `duration`.")
    toward: Point | None = Field(None, description="Where a Reposition moves its target.")

    @classmethod
    def of(cls, ability: Ability, **aim: object) -> Self:
        """It leaves the description behind, because it is stored with each frame that holds it."""
        return cls(**dict(ability) | {"description": ()} | aim)
