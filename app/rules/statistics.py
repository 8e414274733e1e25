"""The numbers that checks use, and the bonuses and penalties that effects put on them."""

from typing import Literal

from pydantic import Field

from app.i18n import N_
from app.rules.checks import ModifierType
from app.rules.value import Value

Save = Literal["fortitude", "reflex", "will"]
Skill = Literal["perception", "athletics", "acrobatics", "stealth", "intimidation"]
Statistic = Save | Skill | Literal["ac", "melee", "ranged", "spell"]
Group = Literal[
    "everything", "check", "attack", "save", "skill", "strength", "dexterity", "constitution", "mental",
    "damage", "melee-damage", "speed",
]  # fmt: skip
Domain = Statistic | Group

_ROLLED: set[Domain] = {"everything", "check"}
DOMAINS: dict[Statistic, set[Domain]] = {
    "ac": {"everything", "dexterity"},
    "melee": _ROLLED | {"attack", "strength"},
    "ranged": _ROLLED | {"attack", "dexterity"},
    "spell": _ROLLED | {"attack", "mental"},
    "fortitude": _ROLLED | {"save", "constitution"},
    "reflex": _ROLLED | {"save", "dexterity"},
    "will": _ROLLED | {"save", "mental"},
    "perception": _ROLLED | {"mental"},
    "athletics": _ROLLED | {"skill", "strength"},
    "acrobatics": _ROLLED | {"skill", "dexterity"},
    "stealth": _ROLLED | {"skill", "dexterity"},
    "intimidation": _ROLLED | {"skill", "mental"},
}
LABELS: dict[Domain, str] = {
    "ac": N_("AC"), "attack": N_("Attack rolls"), "damage": N_("Strike damage"), "save": N_("Saves"),
    "fortitude": N_("Fortitude"), "reflex": N_("Reflex"), "will": N_("Will"), "perception": N_("Perception"),
    "skill": N_("Skills"), "athletics": N_("Athletics"), "acrobatics": N_("Acrobatics"), "stealth": N_("Stealth"),
    "intimidation": N_("Intimidation"), "spell": N_("Spell attack"), "melee": N_("Melee attack"),
    "ranged": N_("Ranged attack"), "speed": N_("Speeds"), "check": N_("Checks"), "everything": N_("Checks and DCs"),
}  # fmt: skip


def domains(statistic: Statistic, *, as_dc: bool = False) -> set[Domain]:
    """What a roll, or the DC made from it, counts as. A bonus to rolls does not raise a DC."""
    return (DOMAINS[statistic] | {statistic}) - ({"check", "attack"} if as_dc else set())


class Adjustment(Value):
    to: Domain
    value: int = Field(ge=-99, le=99)
    type: ModifierType = "status"
