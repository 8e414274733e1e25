"""Interruptions as data: whatever is half done is a frame on a stack in the saved state."""

from typing import Annotated, Literal

from pydantic import Field

from app.encounter.model.ability import Ability, AreaShape
from app.encounter.model.entity import ONLY, Entity
from app.rules.areas.templates import Template
from app.rules.checks.damage import Part
from app.rules.checks.dice import D20
from app.rules.checks.durations import Duration
from app.rules.checks.statistics import Statistic
from app.rules.movement.mover import MoveAction
from app.rules.movement.paths import Pace
from app.rules.sight.cover import Cover
from app.rules.space.space import Point, Square
from app.rules.value import Id, Name, Value

Trigger = Literal["leaves", "move", "manipulate", "ranged"]
_Amount = Annotated[int, Field(ge=0, le=99_999)]


class RollChanges(Value):
    """What whoever rolls may change about a roll."""

    die: D20 | None = Field(None, description="A real d20.")
    damage: _Amount | tuple[_Amount, ...] | None = Field(
        None, description="Real damage before doubling: the total, or each part."
    )
    flat_die: D20 | None = Field(None, description="A real d20 for a flat check.")
    drop: tuple[Name, ...] = Field((), max_length=30, description="Modifiers to leave out, by the preview's names.")
    bonus: int = Field(0, ge=-99, le=99, description="Anything else that applies.")
    cover: Cover | None = Field(None, description="In place of what the board gives.")
    fortune: Literal["fortune", "misfortune"] | None = None
    hero: bool = Field(False, description="Spend a Hero Point to reroll, if it fails.")


class Rolling(RollChanges):
    by_gm: bool = False
    """Only the GM's choices reach what is private, whoever answers the prompts that follow."""


class AreaPlan(AreaShape, Template):
    pass


class Activity(Ability):
    """An ability, aimed."""

    targets: tuple[Id, ...] = Field((), max_length=100)
    area: AreaPlan | None = None
    private: bool = Field(False, description="It, and all that it leaves, is known only to the GM.")
    area_duration: Duration | None = Field(None, description="By default the same as `duration`.")
    toward: Point | None = Field(None, description="Where a Reposition moves its target.")


class _Doing(Value):
    creature: Id
    offered: tuple[Id, ...] = ()
    """Who has had their chance at the present trigger."""
    declined: tuple[Id, ...] = ()


class Moving(_Doing):
    frame: Literal["moving"] = "moving"
    action: MoveAction
    at: Point
    steps: tuple[Pace, ...]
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
    rolling: Rolling = Rolling()
    disrupts: bool = False


class Acting(_Doing):
    frame: Literal["acting"] = "acting"
    activity: Activity
    rolling: Rolling = Rolling()
    earlier_attacks: int = 0
    asked: tuple[Id, ...] = ()
    unwilling: tuple[Id, ...] = ()
    disrupted: bool = False
    overruled: bool = False
    door: tuple[Id, bool] | None = None
    sustains: Id | None = None
    dismisses: Id | None = None
    stage: Literal["part", "whole", "over"] = "whole"
    """Part of a long activity; all of one; or one that has taken effect and may still provoke."""
    saves: dict[Id, Rolling] = Field(default_factory=dict)
    """For each target whose save has been typed in or asked for."""
    left: tuple[Id, ...] = ()
    """The targets that it has yet to be resolved on."""
    area: Id | None = None
    damage: tuple[Part, ...] = ()
    healing: int = 0


class Hurting(_Doing):
    """Damage that has got past its defences, and that a shield may yet block."""

    frame: Literal["hurting"] = "hurting"
    attacker: Id
    amount: int
    damage_type: str
    rolled: str | None
    """The dice, if the players may know them."""
    parts: tuple[Part, ...]
    known_parts: tuple[Part, ...] | None = None
    """In place of `parts` for the players, where a private effect has changed them."""
    typed: bool = False
    notes: tuple[tuple[str, str, int], ...]
    critical: bool
    traits: tuple[str, ...]
    blocked: bool | None = None


class Prompt(Value):
    frame: Literal["prompt"] = "prompt"
    id: Id
    kind: Literal["reaction", "consent", "save", "block"]
    creature: Id
    """Whose owner is asked."""
    about: Id
    trigger: Trigger | None = None
    activity: Name | None = None
    save: Statistic | None = None
    parts: tuple[tuple[str, int], ...] = ()
    """The modifiers that apply to the save."""
    known_parts: tuple[tuple[str, int], ...] | None = None
    """Those that the players are shown instead."""
    amount: int | None = None


Doing = Moving | Striking | Acting | Hurting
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


class Lingering(Entity):
    """The activity that an area repeats. It has the area's id."""

    activity: Activity
