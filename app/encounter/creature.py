"""A creature: what the GM writes down about it, and what play has done to it."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from app import limits
from app.encounter.entity import Numbered
from app.i18n import _
from app.rules.dice import Damage
from app.rules.mover import ON_FOOT, MoveAction
from app.rules.senses import Detection, Sense, Vision
from app.rules.space import SQUARE_FEET, USUAL_REACH, Elevation, Point, Size, Space
from app.rules.value import Id, Name, Note, Value

Side = Literal["party", "foes", "neutral"]
Bonus = Annotated[int, Field(ge=-99, le=199)]
Feet = Annotated[int, Field(ge=0, le=limits.SPEED_FEET)]
HitPoints = Annotated[int, Field(ge=0, le=99_999)]
Icon = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}$")]
ReactionMode = Literal["ask", "always", "never"]
EVERYONE = "everyone"


def _slug(trait: str) -> str:
    """`Reach 10 feet` is `reach-10`."""
    return re.sub(r"\s+", "-", re.sub(r"(?<=\d)[\s-]*(feet|ft\.?)$", "", trait.lower()))


Traits = Annotated[tuple[Annotated[Name, AfterValidator(_slug)], ...], Field(max_length=30)]


class Strike(Value):
    name: Name
    bonus: Bonus
    damage: Damage
    traits: Traits = Field((), description="Read: agile, reach, reach-N, thrown-N and range-increment-N.")
    reach: Feet | None = None
    range_increment: int | None = Field(None, ge=5, le=1_000)

    def _feet_in(self, pattern: str) -> int | None:
        found = (re.fullmatch(rf"{pattern}-(\d{{1,3}})", trait) for trait in self.traits)
        return next((int(match[1]) for match in found if match), None)

    @property
    def increment(self) -> int | None:
        return self.range_increment or self._feet_in("(?:thrown|range|range-increment)") or None

    @property
    def melee(self) -> bool:
        """A thrown weapon is one too, unless it is given only a range increment."""
        return self.increment is None or self.reach is not None or bool(self._feet_in("thrown"))

    def reach_for(self, usual: int) -> int:
        stated = self._feet_in("reach") if self.reach is None else self.reach
        return usual + SQUARE_FEET * ("reach" in self.traits) if stated is None else stated


class Reaction(Value):
    """Reactive Strike is watched for. Any other is triggered by hand."""

    name: Name
    trigger: Note | None = None
    mode: ReactionMode = "ask"
    while_unnoticed: bool = Field(False, description="Whether it may pause a move though the creature is hidden.")
    known: bool = Field(False, description="Whether the players know of it.")

    @property
    def is_reactive_strike(self) -> bool:
        return _slug(self.name) in ("reactive-strike", "attack-of-opportunity")

    @property
    def label(self) -> str:
        return _("Reactive Strike") if self.is_reactive_strike else self.name


def _named(reaction: Any) -> Any:
    return {"name": reaction} if isinstance(reaction, str) else reaction


class Speeds(Value):
    climb: Feet | None = None
    swim: Feet | None = None
    fly: Feet | None = None
    burrow: Feet | None = None


class Sheet(Value):
    """A name is enough. What is left out is not tracked."""

    name: Name
    size: Size = "medium"
    side: Side = "foes"
    ally_of: Side | None = Field(None, description="A second side that counts it as an ally.")
    seat: Id | None = None
    hidden: bool = Field(False, description="Unnoticed: players do not know of it at all.")
    mask: Name | None = Field(None, description="The name that players see instead.")
    icon: Icon | None = None
    traits: Traits = ()
    speed: Feet = 25
    speeds: Speeds = Speeds()
    reach: Feet | None = None
    ac: Bonus | None = None
    hp: HitPoints | None = None
    max_hp: HitPoints | None = None
    perception: Bonus = 0
    athletics: Bonus = 0
    vision: Vision = "normal"
    senses: tuple[Sense, ...] = Field((), max_length=10)
    light: Feet = Field(0, description="The bright radius of a light that it carries.")
    strikes: tuple[Strike, ...] = Field((), max_length=20)
    reactions: tuple[Annotated[Reaction, BeforeValidator(_named, json_schema_input_type=Reaction | str)], ...] = Field(
        (), max_length=20
    )

    @model_validator(mode="after")
    def _strikes_differ(self) -> Self:
        if len({strike.name.casefold() for strike in self.strikes}) < len(self.strikes):
            raise ValueError(_("two Strikes have the same name"))
        return self


class Readied(Value):
    trigger: Note
    action: Name
    attacks: int
    """A readied attack keeps the multiple attack penalty of the turn in which it was readied."""


class Creature(Sheet, Numbered):
    at: Point
    elevation: Elevation = 0
    aloft: Literal["flying", "climbing"] | None = None
    dead: bool = False
    initiative: int | None = None
    actions_left: int = 0
    reaction_ready: bool = True
    diagonals: int = 0
    attacks: int = 0
    flew: bool = False
    delaying: bool = False
    readied: Readied | None = None
    detection: dict[Id, Detection] = Field(default_factory=dict)
    """The GM's rulings on how it is detected, by an observer's id or by `EVERYONE`."""
    given_away: bool = False
    """It has attacked from this square, or vanished in it, so others know the square."""

    @property
    def space(self) -> Space:
        return Space(self.at, self.size, self.elevation)

    @property
    def in_party(self) -> bool:
        return self.side == "party" or self.seat is not None

    @property
    def usual_reach(self) -> int:
        return USUAL_REACH[self.size] if self.reach is None else self.reach

    @property
    def longest_reach(self) -> int:
        melee = (strike.reach_for(self.usual_reach) for strike in self.strikes if strike.melee)
        return max(melee, default=self.usual_reach)

    @property
    def reactive_strike(self) -> Reaction | None:
        return next((reaction for reaction in self.reactions if reaction.is_reactive_strike), None)

    def speed_for(self, action: MoveAction) -> int:
        return self.speed if action in ON_FOOT else getattr(self.speeds, action) or 0

    def is_ally_of(self, other: "Creature") -> bool:
        shared = {self.side, self.ally_of} & {other.side, other.ally_of}
        return self.id != other.id and bool(shared - {None})

    def is_enemy_of(self, other: "Creature") -> bool:
        """Anyone who is not an ally, but for bystanders who have joined no side."""
        bystander = any(each.side == "neutral" and each.ally_of is None for each in (self, other))
        return self.id != other.id and not self.is_ally_of(other) and not bystander
