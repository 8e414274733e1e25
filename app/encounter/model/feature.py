"""Features, effects, outcomes and the steps that hold them. They share a file because each can hold the others."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app import limits
from app.encounter.model.affliction import AfflictStep
from app.encounter.model.body_rule import ExtendRange, Form, GrantSense, GrantStrike, Regain, Resize
from app.encounter.model.check import Check
from app.encounter.model.magic_steps import CastStep, CounteractStep, DismissStep, ProlongStep, SummonStep, TeleportStep
from app.encounter.model.moment import Role, Trigger
from app.encounter.model.parts import nested
from app.encounter.model.plain_steps import (
    DamageStep,
    DisruptStep,
    EndStep,
    ForceStep,
    HealStep,
    MoveStep,
    NoteStep,
    ReduceStep,
    RollStep,
    SpendStep,
    SwitchStep,
)
from app.encounter.model.rule import (
    AddDice,
    AddTrait,
    ChangeDice,
    Conditional,
    Defend,
    Forbid,
    GrantSpeed,
    Ignore,
    Modify,
    Remind,
    Reshape,
    RollInstead,
    RollTwice,
    SetDie,
    SetFact,
    ShiftDegree,
    Toggle,
    Widen,
)
from app.encounter.model.skill_steps import SkillStep
from app.i18n import _
from app.rules.checks.amounts import Amount
from app.rules.checks.conditions import ConditionName, ConditionValues
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import Damage
from app.rules.checks.durations import Duration
from app.rules.checks.predicates import Predicate
from app.rules.sight.senses import Detection
from app.rules.value import LongNote, Name, Value, slug


class On(Trigger):
    """Steps that are taken at a moment: by themselves, or if the creature's player takes the offer."""

    kind: Literal["on"] = "on"
    cost: Literal["none", "free", "reaction"] = "none"
    per_round: int | None = Field(None, ge=1, le=9, description="Its turns are counted in the fact `used`.")
    do: "Steps"


Rule = Annotated[
    Modify | Ignore | AddDice | ShiftDegree | RollTwice | Remind | Defend | AddTrait | SetFact | GrantSpeed | Forbid
    | ChangeDice | Toggle | Resize | GrantSense | GrantStrike | Form | Regain | SetDie | ExtendRange | On
    | Reshape | RollInstead | Widen,
    Field(discriminator="kind"),
]  # fmt: skip
Rules = Annotated[tuple[Rule, ...], Field(max_length=30)]


slug_of = lru_cache(maxsize=4_096)(slug)


def stem_of(name: str) -> str:
    """The name that the forms of one spell share, such as “Heal (touch)” and “Heal (30 ft)”."""
    return name.partition(" (")[0]


class Feature(Value):
    """Something with a name that brings rules: a feat, a monster's ability, a weapon or an effect."""

    name: Name
    rules: Rules = ()

    @property
    def slug(self) -> str:
        return slug_of(self.name)

    @model_validator(mode="after")
    def _is_bounded(self) -> Self:
        held = tuple(map(self.__dict__.get, ("rules", "steps", "outcomes", "effect")))
        if any(held) and sum(isinstance(each, Conditional) for each in nested(held)) > limits.RULES:
            raise ValueError(_("it may have at most {limit} rules and steps in all").format(limit=limits.RULES))
        return self


class EffectRules(Value):
    """What an effect does to a creature while it lasts."""

    conditions: ConditionValues = Field(default_factory=dict)
    modifiers: tuple[Modify, ...] = Field((), max_length=20)
    rules: Rules = ()
    persistent: Damage | None = Field(None, description="Dealt as each of its turns ends, until a flat check ends it.")
    temporary_hp: Amount = 0
    blocks: Name | None = Field(
        None, description="An ability that the effect's source cannot use on, or as, its target."
    )
    immunity: Literal["its-source", "anyone"] | None = Field(
        None, description="Its bearer is immune to that one's use of what it `blocks`, and can still use it on others."
    )
    bars: Literal["attacks", "targeting"] | None = Field(None, description="What it shields its target from.")
    inside: bool = Field(False, description="Its bearer is inside its source, for as long as it is also grabbed by it.")
    rests_on: ConditionName | None = Field(None, description="One of its conditions. Losing that one ends it all.")
    harmful: bool | None = Field(None, description="For Delay. By default, whether an enemy made it.")

    @property
    def beyond_conditions(self) -> bool:
        plain = EffectRules(conditions=self.conditions, harmful=self.harmful)
        return self.fields_of(EffectRules) != dict(plain)


class Outcome(Value):
    """What one degree of success does to the target, or with `on_self` to the user."""

    share: float | None = Field(None, ge=0, le=3, description="Of the ability's damage.")
    damage: Damage | None = None
    effect: EffectRules | None = None
    duration: Duration | None = Field(None, description="By default the ability's.")
    on_self: bool = False
    lowers: ConditionValues = Field(default_factory=dict)
    lowers_from: Literal["anyone", "user", "holder"] = Field(
        "anyone", description="Whose conditions are lowered: the user's own, or those that the check was against."
    )
    push: int = Field(0, ge=0, le=100, description="Feet away from the user.")
    reposition: int = Field(0, ge=0, le=100, description="Feet toward a chosen square.")
    hides: Detection | None = Field(None, description="How the target then detects the user.")
    finds: int = Field(0, ge=0, le=2, description="Steps by which the user detects the target better.")
    lets_through: bool = Field(False, description="The action becomes a Stride that may pass through the target.")
    steps: "Steps" = ()
    text: LongNote | None = Field(None, description="The GM's to apply.")


class StrikeStep(Conditional):
    """Make a Strike."""

    step: Literal["strike"] = "strike"
    at: Role = "target"
    named: Name | None = Field(None, description="The only Strike that will do.")
    using: Predicate = Field((), description="What must be true of the Strike, such as `item:melee`.")
    another: bool = Field(False, description="With a weapon that it has not used yet.")
    elsewhere: bool = Field(False, description="At another creature than the last one.")
    within: int | None = Field(None, ge=0, le=500, description="With `elsewhere`, the most feet between the two.")
    same_damage: bool = Field(False, description="It has the weapon and the damage roll of the last one.")
    more_reach: int = Field(0, ge=0, le=100, description="Feet added to its reach.")
    any_order: bool = Field(False, description="It changes places with others like it, to suit `strikes`.")
    optional: bool = Field(False, description="The action can be used though nothing is in reach.")
    penalised: bool = Field(True, description="Whether the multiple attack penalty applies.")
    counts_as: int = Field(1, ge=0, le=3, description="The attacks that it then adds to that penalty.")
    pooled: bool = Field(False, description="Its damage joins that of the pooled Strikes beside it.")
    rules: Rules = Field((), description="For this Strike alone.")


class UseStep(Conditional):
    """Use another action, at no further cost in actions. Where that cannot be used, the step is passed over."""

    step: Literal["use"] = "use"
    action: Name = Field(description="A basic action, or one on its own list.")
    at: Role = "target"
    any_range: bool = Field(False, description="The action's own range does not apply, as after a hit.")
    penalised: bool = Field(True, description="Whether the multiple attack penalty applies.")
    counts_as: int = Field(1, ge=0, le=3, description="The attacks that an attack then adds to that penalty.")
    rules: Rules = Field((), description="For this use alone.")
    outcomes: dict[Degree, Outcome] = Field(default_factory=dict, description="In place of its own, by degree.")


class EachStep(Conditional):
    """Take steps on each of several creatures, which is their target."""

    step: Literal["each"] = "each"
    of: Literal["enemies", "allies", "others", "targets", "passed"] = "enemies"
    and_self: bool = False
    within: int | None = Field(None, ge=0, le=1_000, description="Feet, with line of effect. By default anywhere.")
    around: Role = Field("self", description="Whom `within` is measured from.")
    where: Predicate = Field((), description="What must be true of each, such as `target:in-reach`.")
    besides: Role | None = Field(None, description="Who is left out.")
    most: int | None = Field(None, ge=1, le=99, description="Only so many. Of more, its player chooses.")
    same_penalty: bool = Field(False, description="The multiple attack penalty rises only when all are done.")
    do: "Steps" = ()


class CheckStep(Conditional):
    """A check or a save, and what comes of each degree."""

    step: Literal["check"] = "check"
    on: Role = "target"
    check: Check
    damage: Damage | None = None
    times: Amount = Field(1, description="Its damage is multiplied by this.")
    outcomes: dict[Degree, Outcome] = Field(default_factory=dict)
    duration: Duration = Duration()


class GiveStep(Conditional):
    """Give an effect or conditions."""

    step: Literal["give"] = "give"
    on: Role = "self"
    name: Name | None = Field(None, description="By default the ability's.")
    effect: EffectRules | None = None
    duration: Duration = Duration()
    marks: Role | None = Field(None, description="Whom the effect is about, for the fact `mark`.")
    raises: ConditionValues = Field(default_factory=dict, description="Added to the values that it has.")
    dc: int | None = Field(None, ge=0, le=99, description="To Escape it or shake it off. By default its giver's.")


class Option(Value):
    name: Name
    do: "Steps" = ()


class ChooseStep(Conditional):
    """Take the steps of one option."""

    step: Literal["choose"] = "choose"
    by: Role = Field("self", description="Whose player chooses.")
    options: tuple[Option, ...] = Field(min_length=1, max_length=10)


class LetStep(Conditional):
    """Another creature takes these steps. In a rule that a player wrote, only one of that player's does."""

    step: Literal["let"] = "let"
    on: Role = "target"
    do: "Steps"


class AdjustStep(Conditional):
    """Give rules for the triggering check alone."""

    step: Literal["adjust"] = "adjust"
    on: Role = "self"
    rules: Rules


Step = Annotated[
    SkillStep | StrikeStep | MoveStep | CheckStep | DamageStep | HealStep | GiveStep | EndStep | SpendStep | ChooseStep
    | AdjustStep | ReduceStep | DisruptStep | AfflictStep | UseStep | EachStep | ForceStep | NoteStep | SwitchStep
    | LetStep | RollStep | CastStep | SummonStep | TeleportStep | CounteractStep | DismissStep | ProlongStep,
    Field(discriminator="step"),
]  # fmt: skip
Steps = Annotated[tuple[Step, ...], Field(max_length=12)]


def every_step(steps: Steps) -> Iterator[Step]:
    """With those of each option."""
    for step in steps:
        yield step
        for option in step.options if isinstance(step, ChooseStep) else ():
            yield from every_step(option.do)


for _model in (
    On, Feature, EffectRules, Outcome, StrikeStep, CheckStep, GiveStep, Option, ChooseStep, AdjustStep, UseStep,
    LetStep, EachStep,
):  # fmt: skip
    _model.model_rebuild()
