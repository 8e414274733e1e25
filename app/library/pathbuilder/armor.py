"""What worn armor does besides its AC, which is in the file's totals."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from app.encounter.model.ability import Ability
from app.encounter.model.feature import On
from app.encounter.model.plain_steps import DamageStep, ReduceStep
from app.encounter.model.rule import Defend, Modify
from app.encounter.rulebook.entries import FEATS
from app.i18n import N_
from app.library import builtin
from app.library.pathbuilder.parts import Armor

_RESISTED = {"composite": "piercing", "leather": "bludgeoning", "plate": "slashing", "skeletal": "precision"}
_SPECIALIZED = dict.fromkeys(_RESISTED, (1, 2)) | {"chain": (4, 6), "skeletal": (3, 5), "wood": (3, 5)}
"""Each group's figure in medium and in heavy armor."""


@cache
def _known() -> dict[str, Any]:
    return builtin.data("armor")


def _check_penalty(penalty: int, traits: list[str], *, strong: bool) -> Iterator[Modify]:
    skills = [] if strong else ["stealth", "thievery", *["acrobatics", "athletics"] * ("flexible" not in traits)]
    for skill in skills or ["stealth"] * ("noisy" in traits):
        # Against a DC the action is another creature's, and a plain roll has none.
        yield Modify(to=skill, value=penalty, type="untyped", when=({"not": "check:attack"}, "check:statistic"))


def _specialization(group: str, value: int) -> Defend | On:
    if group in _RESISTED:
        return Defend(against=_RESISTED[group], value=value)
    critical = "damage:tag:critical-hits"
    if group == "chain":  # it takes off no more than the doubling added
        lessen = ReduceStep(by=f"min({value}, @damage.amount / 2)")
        return On(moment="would-take-damage", when=(critical,), do=(lessen,))
    near = {"or": ["item:trait:unarmed", {"lte": ["origin:distance", 5]}]}
    splinters = DamageStep(on="origin", damage=f"{value} piercing")
    return On(moment="took-damage", when=(critical, "item:melee", near), do=(splinters,))


def worn_rules(armor: Armor, strength: int, *, specialized: bool) -> Iterator[Ability]:
    name = armor.name.strip().lower()
    if not (listed := _known().get(name) or _known().get(f"{name} armor")):
        return
    penalty, needed, group, *traits = listed.split()
    if "bulwark" in traits:
        yield FEATS["bulwark"]
    if rules := tuple(_check_penalty(int(penalty), traits, strong=strength >= int(needed))):
        yield Ability(name=N_("Armor Check Penalty"), passive=True, rules=rules)
    if specialized and group in _SPECIALIZED and armor.prof in ("medium", "heavy"):
        value = _SPECIALIZED[group][armor.prof == "heavy"] + min(max(armor.pot or 0, 0), 4)
        yield Ability(name=N_("Armor Specialization Effect"), passive=True, rules=(_specialization(group, value),))
