"""A hazard from a few figures, as the form and the built-in library give it."""

from typing import Self

from pydantic import Field, model_validator

from app.encounter.model.ability import Ability
from app.encounter.model.check import Check
from app.encounter.model.feature import EffectRules, On, Outcome
from app.encounter.model.hazard import Hazard
from app.encounter.model.plain_steps import ReduceStep
from app.encounter.model.sheet import Bonus, HitPoints, Saves, Sheet
from app.encounter.model.targeting import AreaShape
from app.i18n import N_, _
from app.rules.checks.damage import LIFELESS
from app.rules.checks.dice import Damage
from app.rules.checks.difficulty import DC
from app.rules.checks.statistics import Save
from app.rules.space.space import Size
from app.rules.value import LongNote, Name, Trait, Value


def hardness(value: int) -> Ability:
    rule = On(moment="would-take-damage", do=(ReduceStep(by=value),))
    return Ability(name=f"Hardness {value}", passive=True, rules=(rule,))


class HazardDesign(Value):
    name: Name
    level: int = Field(1, ge=-1, le=30)
    size: Size = "medium"
    complex: bool = Field(False, description="Once sprung it joins a fight, and its routine does the same again.")
    traits: tuple[Trait, ...] = Field(("trap",), max_length=20)
    stealth_dc: DC = Field(15, description="A complex one rolls 10 less for initiative.")
    hazard: Hazard = Hazard()
    ac: Bonus | None = None
    hp: HitPoints | None = None
    hardness: int = Field(0, ge=0, le=999)
    saves: Saves = Saves()
    reaction: Name = N_("Spring")
    bonus: Bonus | None = Field(None, description="Of an attack on whoever sets it off.")
    save: Save | None = Field(None, description="A basic one, rolled by all in its trigger.")
    dc: DC | None = None
    feet: int | None = Field(None, ge=5, le=500, description="It strikes all in an emanation instead.")
    damage: Damage | None = None
    effect: EffectRules | None = Field(None, description="On a hit or a failed save.")
    text: LongNote | None = Field(None, description="What else it does. The GM's to apply.")

    @model_validator(mode="after")
    def _has_one_roll(self) -> Self:
        if (self.save is None) != (self.dc is None) or (self.save and self.bonus is not None):
            raise ValueError(_("give either an attack bonus, or a save and its DC"))
        return self

    def _deed(self) -> Ability:
        area = AreaShape(shape="emanation", feet=self.feet) if self.feet else None
        deed, felt = Ability(name=self.reaction, area=area, damage=self.damage, text=self.text), self.effect
        if self.save:
            outcomes = {"failure": Outcome(effect=felt)} if felt else {}
            return deed.but(aim=100, check=Check(save=self.save, dc=self.dc), outcomes=outcomes)
        if self.bonus is not None:
            outcomes = {"success": Outcome(effect=felt)} if felt else {}
            return deed.but(traits=("attack",), check=Check(against="ac", bonus=self.bonus), outcomes=outcomes)
        return deed.but(aim=100, effect=felt)

    def sheet(self) -> Sheet:
        deed = self._deed()
        abilities = [deed.but(reaction=True), *[deed.but(name=N_("Routine"))] * self.complex]
        return Sheet(
            **self.model_dump(include={"name", "level", "size", "hazard", "ac", "hp", "saves"}),
            traits=tuple(dict.fromkeys(("hazard", *["complex"] * self.complex, *self.traits))),
            hidden=True,
            speed=0,
            skills={"stealth": self.stealth_dc - 10},
            vision="greater-darkvision",  # darkness does not make a trap miss
            immunities=(*LIFELESS, "mental", "critical-hits", "precision"),
            abilities=(*abilities, *([hardness(self.hardness)] if self.hardness else [])),
        ).filled_in()
