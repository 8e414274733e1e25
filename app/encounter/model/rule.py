"""Rules that hold for as long as their feature is there. Each applies only `when` its predicate holds."""

from typing import Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from app.rules.checks.amounts import Amount
from app.rules.checks.degrees import Degree, ModifierType
from app.rules.checks.dice import Damage
from app.rules.checks.predicates import Predicate
from app.rules.checks.spelling import DamageType, Kind, Kinds
from app.rules.checks.statistics import Domain
from app.rules.value import Name, Note, Trait, Value


class Conditional(Value):
    when: Predicate = ()

    @model_serializer(mode="wrap")
    def _tagged(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """Its tag stays when defaults are left out, or it could not be read. A return type would hide its schema."""
        return {tag: value for tag in ("kind", "step") if (value := self.__dict__.get(tag))} | dump(self)


class OnRolls(Conditional):
    to: Domain = Field(description="The rolls, or the number, that it applies to.")


class Modify(OnRolls):
    """A bonus or a penalty."""

    kind: Literal["modify"] = "modify"
    value: Amount
    type: ModifierType = "status"


class Ignore(OnRolls):
    """Something that would have counted against a roll does not."""

    kind: Literal["ignore"] = "ignore"
    what: Trait = Field(
        description="A modifier's name such as `range`, a type of penalty, `flat-check`, or a category of damage."
    )


class AddDice(OnRolls):
    """More damage. Of several from features of one name, only the first feature's count."""

    kind: Literal["add-dice"] = "add-dice"
    to: Domain = "damage"
    name: Name | None = Field(None, description="What the dice count as and are called. By default the feature's.")
    damage: Damage | None = Field(None, description="By default a die like the weapon's, and of its type.")
    times: Amount = 1
    die: Amount = Field(0, description="The sides that its dice have instead.")
    critical: bool = Field(False, description="Only on a critical hit, and after the doubling.")
    resizes: bool = Field(False, description="The weapon's own dice take its size too.")
    on_miss: float = Field(0, ge=0, le=1, description="The share of them that a failure, if not critical, deals.")
    like_spell: bool = Field(False, description="In an effect, they take the damage type of its giver's last spell.")


class ChangeDice(OnRolls):
    """The weapon's own dice are of another size or type. Of several that make them larger, one applies."""

    kind: Literal["change-dice"] = "change-dice"
    to: Domain = "damage"
    die: Amount = Field(0, description="The sides that they have instead.")
    by: int = Field(0, ge=-4, le=4, description="Steps larger, from d4 to d12.")
    damage_type: DamageType | None = None


class ShiftDegree(OnRolls):
    """A better or worse degree of success. Of several that help, or several that harm, one applies."""

    kind: Literal["shift-degree"] = "shift-degree"
    by: int = Field(1, ge=-3, le=3)
    only: Degree | None = Field(None, description="The degree that it changes. By default any.")


class RollTwice(OnRolls):
    """Fortune keeps the better die, and misfortune the worse."""

    kind: Literal["roll-twice"] = "roll-twice"
    luck: Literal["fortune", "misfortune"] = "fortune"


class SetDie(OnRolls):
    """The d20 is not rolled, and shows this number. It is a fortune effect."""

    kind: Literal["set-die"] = "set-die"
    die: Amount
    proficiency_only: bool = Field(False, description="Nothing is added to it but the proficiency bonus.")


class RollInstead(OnRolls):
    """For an action's own check, another statistic is rolled where that is better."""

    kind: Literal["roll-instead"] = "roll-instead"
    statistic: Trait = Field(description="A skill, a Lore or another statistic.")


class Remind(OnRolls):
    """Words on the roll's card, for what the table must apply."""

    kind: Literal["remind"] = "remind"
    text: Note


class Defend(Conditional):
    """An immunity, a weakness or a resistance. Resistance to a condition lowers the value that is gained."""

    kind: Literal["defend"] = "defend"
    defence: Literal["immunity", "weakness", "resistance"] = "resistance"
    against: Kind
    value: Amount = 1
    unless: Kinds = Field((), description="What a weakness or a resistance does not apply to.")
    doubled_against: Kinds = ()


class AddTrait(Conditional):
    """The Strike or spell in use has this trait too."""

    kind: Literal["add-trait"] = "add-trait"
    trait: Trait
    instead_of: Trait | None = Field(None, description="One that it loses.")


class SetFact(Conditional):
    """Predicates can then ask for it of the creature, as `self:` or `target:` and the fact."""

    kind: Literal["set-fact"] = "set-fact"
    fact: Trait


class Toggle(Conditional):
    """A fact that the creature's player switches on and off."""

    kind: Literal["toggle"] = "toggle"
    fact: Trait
    name: Name | None = Field(None, description="What the switch is called. By default the feature's name.")
    on: bool = Field(False, description="How it starts.")
    group: Trait | None = Field(None, description="Switching one of a group on switches the others off.")


class GrantSpeed(Conditional):
    """A Speed, unless it has a better one."""

    kind: Literal["grant-speed"] = "grant-speed"
    way: Literal["land", "climb", "swim", "fly", "burrow"]
    feet: Amount


class Reshape(Conditional):
    """A spell that it casts has a larger area, or another cost."""

    kind: Literal["reshape"] = "reshape"
    area: Amount = Field(0, description="More feet of radius or length.")
    actions: Amount = Field(0, description="More actions, or fewer. This alone applies to what is not a spell too.")
    slotless: bool = Field(False, description="It takes no slot.")


class Widen(Conditional):
    """An action that it uses can be aimed at more."""

    kind: Literal["widen"] = "widen"
    targets: Amount = Field(0, description="More of them.")
    sizes: Amount = Field(0, description="More sizes by which a target may be bigger.")
    range: Amount = Field(0, description="More feet. Touch counts as 0.")


class Forbid(Conditional):
    """It cannot use an action of which this is true. With `flat_dc`, it can if it passes a flat check."""

    kind: Literal["forbid"] = "forbid"
    flat_dc: Amount = 0
