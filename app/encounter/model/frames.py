"""Interruptions as data: whatever is half done is a frame on a stack in the saved state."""

from typing import Annotated, Literal

from pydantic import Field

from app.encounter.model.ability import Ability
from app.encounter.model.check import Check
from app.encounter.model.entity import ONLY, Entity
from app.encounter.model.feature import Step
from app.encounter.model.intent import Activity, Choices, Rolling
from app.encounter.model.moment import Moment
from app.encounter.model.occasion import Item, Occasion
from app.encounter.model.plain_steps import USUAL_GAIT, Gait, MoveStep
from app.encounter.model.roll import Attempt, Roll, Rolled
from app.encounter.model.tray import EMPTY_TRAY, Tray
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import D20
from app.rules.checks.durations import Duration
from app.rules.checks.statistics import Statistic
from app.rules.movement.mover import MoveAction
from app.rules.movement.paths import Pace
from app.rules.space.space import Point, Space, Square
from app.rules.value import Id, Name, Value

Parts = tuple[tuple[str, int], ...]
"""Modifiers, by name."""


class Triggering(Value):
    """What a reaction, or a rule that fires by itself, is answering."""

    moment: Moment
    occasion: Occasion
    frame: int | None = None
    """The place on the stack of whatever waits for it."""


class Doing(Value):
    creature: Id
    after: Moment | None = None
    """The last moment at which others have had their chance."""


class Disruptable(Doing):
    disrupted: bool = False
    able: bool = True
    """Whether it could act as this began. If so, being stopped from acting stops this too."""


class Moving(Disruptable):
    frame: Literal["moving"] = "moving"
    action: MoveAction
    at: Point
    steps: tuple[Pace, ...]
    paid: int = 0
    counted: bool
    """Whether it is on the mover's own turn, and so spends actions and adds to the diagonal count."""
    free: bool = False
    """It is part of an activity that is paid for."""
    declined: tuple[str, ...] = ()
    reacted: tuple[Id, ...] = ()
    """Who has responded to the present move action."""
    forced_through: bool = False
    start: Space | None = None
    gait: Gait = USUAL_GAIT
    company: tuple[Id, ...] = ()
    """Those who march behind it, and Search as it goes."""
    passed: tuple[Id, ...] = ()


ForceKind = Literal["push", "pull", "other"]


class Forced(Doing):
    """Forced movement. It waits only where it enters a hazard's trigger."""

    frame: Literal["forced"] = "forced"
    kind: ForceKind
    start: Space
    at: Point
    steps: tuple[Pace, ...]
    perilous: bool
    """It may go into hazardous terrain and over ledges."""
    within: Id | None = None
    """In whose reach it must stay."""
    entered: tuple[Id, ...] = ()
    """The areas that have caught it."""


class Checking(Doing):
    frame: Literal["checking"] = "checking"
    attempt: Attempt
    asks: bool = False
    """Its player is still to be asked for the roll."""
    roll: Roll | None = None
    reports: bool = True
    """The frame beneath waits for its degree."""


class Striking(Disruptable):
    frame: Literal["striking"] = "striking"
    strike: Name
    target: Id | None
    square: Square | None = None
    earlier_attacks: int = 0
    rolling: Rolling = Rolling()
    occasion: Occasion = Occasion()
    checked: bool = False
    degree: Degree | None = None
    part_of: Literal["steps", "pool"] | None = None
    """The steps beneath are told its degree, and perhaps handed its damage."""
    rolled: Rolled | None = None
    """Its damage before doubling, if that is an earlier Strike's."""


class Acting(Disruptable):
    frame: Literal["acting"] = "acting"
    activity: Activity
    rolling: Rolling = Rolling()
    choices: Choices = Choices()
    earlier_attacks: int = 0
    asked: tuple[Id, ...] = ()
    unwilling: tuple[Id, ...] = ()
    overruled: bool = False
    door: tuple[Id, bool] | None = None
    sustains: Id | None = None
    dismisses: Id | None = None
    commands: Id | None = None
    carried: Ability | None = None
    """The spell that its steps cast."""
    stage: Literal["part", "whole", "resolving", "over"] = "whole"
    """Part of a long activity; all of one; one that is reaching its targets; or one that may still provoke."""
    saves: dict[Id, Rolling] = Field(default_factory=dict)
    """For each target whose save has been typed in."""
    left: tuple[Id, ...] = ()
    """The targets that it has yet to be resolved on."""
    reached: tuple[Id, ...] = ()
    phase: Literal["aim", "damage", "effects"] = "aim"
    degree: Degree | None = None
    """With `phase`, how far it has got with the first of `left`."""
    area: Id | None = None
    damage: Rolled | None = None
    healing: int = 0
    trigger: Triggering | None = None
    readied: bool = False
    subordinate: bool = False
    """It is one step of something else, or an area at work, and not an action of its own."""
    reports: bool = False
    automatic: bool = False
    """A rule set it off, with nobody's choice."""


class Hurting(Doing):
    """Damage on its way to a creature."""

    frame: Literal["hurting"] = "hurting"
    id: str
    rolled: Rolled
    occasion: Occasion
    critical: bool = False
    hits: tuple[Occasion, ...] = ()
    """The Strikes that it comes from."""
    resisted: tuple[int, ...] = ()
    """Resistances to all damage that reactions have given it."""
    reduced: Parts = ()
    leaves: int = 0
    knocks_prone: bool = False
    private: bool = False


class Falling(Doing):
    frame: Literal["falling"] = "falling"
    past_an_edge: bool = False
    lands_prone: bool = False


class Running(Disruptable):
    """The steps of an ability or of a trigger."""

    frame: Literal["running"] = "running"
    item: Item
    steps: tuple[Step, ...]
    """Those that are still to be taken."""
    occasion: Occasion
    """What its predicates ask about. In a reaction that is the trigger, and not the reaction."""
    targets: tuple[Id, ...] = ()
    answering: Moment | None = None
    answers: int | None = None
    """The place on the stack of whatever waits for it."""
    choices: Choices = Choices()
    rolling: Rolling = Rolling()
    earlier_attacks: int | None = None
    """For a readied action, which keeps the penalty of its turn."""
    figures: dict[str, int] = Field(default_factory=dict)
    effect: Id | None = None
    """The effect whose rule this is."""
    private: bool = False
    automatic: bool = False
    overruled: bool = False
    rank: int | None = None
    degree: Degree | None = None
    made_immune: bool = False
    """Its ability has just made its targets immune, which does not keep these steps from them."""
    waiting: bool = False
    """The first of `steps` has asked for a check."""
    die: int = 0
    """The d20 of its last Strike or roll."""
    damaged: bool = False
    """Its last Strike hit, and dealt damage."""
    off_guard: bool = False
    """The target of its last Strike was off-guard to it."""
    rolled: Rolled | None = None
    """The damage of its last hit, before doubling."""
    struck: Id | None = None
    """Whom its last Strike was at."""
    carried: Ability | None = None
    casting: Check | None = None
    """The DC and bonus of the list that its spell is from, if they are not the creature's own."""
    weapons: tuple[Name, ...] = ()
    pool: Hurting | None = None
    passed: tuple[Id, ...] = ()
    """Those whom its last move went through."""
    picked: tuple[Id, ...] = ()
    """Those whom its player has chosen for the first of `steps`."""


class Offering(Doing):
    """A moment, at which each who listens has a chance in turn. `creature` is whose moment it is."""

    frame: Literal["offering"] = "offering"
    moment: Moment
    occasion: Occasion
    passed: tuple[str, ...] = ()
    """Creatures that have responded, and features that have had their chance."""
    offered: str | None = None
    """The feature that the prompt above is about."""


TurnPart = Literal[
    "persistent", "flat-checks", "afflictions", "turn-end", "finish", "next", "start", "recovery", "regain",
]  # fmt: skip


class Turning(Doing):
    """A turn's end or start, which may be interrupted between any two of its parts."""

    frame: Literal["turning"] = "turning"
    parts: tuple[TurnPart, ...]
    die: D20 | None = None
    """For a recovery check, if `seat` plays whoever makes it."""
    seat: Id | None = None


class Expiring(Doing):
    """It has reached the dying value that kills it."""

    frame: Literal["expiring"] = "expiring"


class Summoning(Doing):
    """A creature of the library is about to appear."""

    frame: Literal["summoning"] = "summoning"
    entry: Id
    name: Name
    near: Point
    duration: Duration
    rank: int | None = None
    private: bool = False


class Marching(Doing):
    """The party's move, between the move of one of it and the next."""

    frame: Literal["marching"] = "marching"
    marchers: tuple[Id, ...]
    line: tuple[Point, ...]
    """Where they stood, from the back."""
    steps: tuple[Pace, ...]
    """The leader's, which carry the line on."""
    moved: int = 1
    behind: int = 0
    """The place in the line of the last to have moved."""
    passed: tuple[Id, ...] = ()
    """The hazards that the GM has let it pass, and is not asked about again."""


class RunningOn(Doing):
    """The rounds after a fight."""

    frame: Literal["running-on"] = "running-on"
    rounds: int = 0
    played: tuple[Id, ...] = ()
    """Those who were in danger in the last one."""


class Springing(Doing):
    """A hazard's reaction, which waits for the GM's word."""

    frame: Literal["springing"] = "springing"
    victim: Id | None = None
    accepted: bool = False
    strike: Name | None = None
    """One that the GM has it make, where the engine cannot read its reaction."""
    rolling: Rolling = Rolling()


DeviceTask = Literal["disable", "pick", "force"]


class Working(Disruptable):
    """On a hazard or a door."""

    frame: Literal["working"] = "working"
    task: DeviceTask
    thing: Id
    way: int = 0
    """Its place among the hazard's ways of being disabled."""
    attempt: Attempt
    checked: bool = False
    degree: Degree | None = None


RestTask = Literal["dc-15", "dc-20", "dc-30", "dc-40", "refocus", "repair", "nothing"]
"""A DC is that of a treatment."""


class Resting(Doing):
    """Ten minutes at a time."""

    frame: Literal["resting"] = "resting"
    tasks: dict[Id, RestTask]
    first: Id | None
    repair_dc: int
    most: int
    minutes: int = 0
    under_way: bool = False
    treatments: tuple[tuple[Id, Id, str], ...] = ()
    """The healer, patient and DC of each that is still to come in these ten minutes."""
    refocusing: tuple[Id, ...] = ()


class Forecast(Value):
    """What taking a reaction would change."""

    what: Literal["dc", "ac", "check", "damage"]
    before: int
    after: int


class Prompt(Value):
    frame: Literal["prompt"] = "prompt"
    id: Id
    kind: Literal["reaction", "consent", "save", "block", "choice", "hazard"]
    creature: Id
    """Whose owner is asked."""
    about: Id
    name: Name | None = None
    """The reaction that is offered, or the ability that needs a choice."""
    trigger: Moment | None = None
    subject: Id | None = None
    """Whose moment it is."""
    activity: Name | None = None
    save: Statistic | None = None
    parts: Parts = ()
    """The modifiers that apply to the save."""
    known_parts: Parts | None = None
    """Those that the players are shown instead."""
    chips: tuple[Name, ...] = ()
    amount: int | None = None
    forecast: Forecast | None = None
    choose: Literal["target", "square", "option"] | None = None
    options: tuple[str, ...] = ()
    """The Strikes that would do, or what there is to choose from."""
    movement: MoveStep | None = None
    """How it moves to the square that is asked for."""
    private: bool = False
    """It comes of a private effect, so the GM answers it."""


UnderWay = (
    Springing
    | Working
    | Resting
    | Moving
    | Forced
    | Checking
    | Striking
    | Acting
    | Hurting
    | Running
    | Offering
    | Turning
    | Expiring
    | Summoning
    | Falling
)
Frame = Annotated[UnderWay | Marching | RunningOn | Prompt, Field(discriminator="frame")]


class Pending(Entity):
    id: Id = ONLY
    frames: tuple[Frame, ...] = ()
    tray: Tray = EMPTY_TRAY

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
