"""The conditions that the engine applies, as data."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator

from app.i18n import N_
from app.rules.checks import Modifier

_Condition = Literal[
    "blinded", "concealed", "frightened", "grabbed", "hidden", "immobilized", "invisible", "off-guard",
    "paralyzed", "prone", "quickened", "restrained", "sickened", "slowed", "stunned", "unconscious",
]  # fmt: skip
ConditionName = Annotated[_Condition, BeforeValidator(lambda name: "off-guard" if name == "flat-footed" else name)]
Conditions = Mapping[ConditionName, int]
ACTIONS_A_TURN = 3


class Condition(NamedTuple):
    label: str
    valued: bool = False
    implies: tuple[ConditionName, ...] = ()
    stops: Literal["moving", "acting"] | None = None
    ac: int = 0
    attack: int = 0
    """Like `ac`, a penalty for each point of the condition's value."""
    type: Literal["circumstance", "status"] = "status"


CONDITIONS: dict[ConditionName, Condition] = {
    "blinded": Condition(N_("Blinded")),
    "concealed": Condition(N_("Concealed")),
    "frightened": Condition(N_("Frightened"), valued=True, ac=-1, attack=-1),
    "grabbed": Condition(N_("Grabbed"), implies=("off-guard", "immobilized")),
    "hidden": Condition(N_("Hidden")),
    "immobilized": Condition(N_("Immobilized"), stops="moving"),
    "invisible": Condition(N_("Invisible")),
    "off-guard": Condition(N_("Off-guard"), ac=-2, type="circumstance"),
    "paralyzed": Condition(N_("Paralyzed"), implies=("off-guard",), stops="acting"),
    "prone": Condition(N_("Prone"), implies=("off-guard",), attack=-2, type="circumstance"),
    "quickened": Condition(N_("Quickened")),
    "restrained": Condition(N_("Restrained"), implies=("off-guard", "immobilized")),
    "sickened": Condition(N_("Sickened"), valued=True, ac=-1, attack=-1),
    "slowed": Condition(N_("Slowed"), valued=True),
    "stunned": Condition(N_("Stunned"), valued=True, stops="acting"),
    "unconscious": Condition(N_("Unconscious"), implies=("off-guard", "blinded"), stops="acting", ac=-4),
}


def with_implied(conditions: Conditions) -> Conditions:
    return {**{implied: 1 for name in conditions for implied in CONDITIONS[name].implies}, **conditions}


def stopped_by(conditions: Conditions, what: Literal["moving", "acting"]) -> ConditionName | None:
    """The condition that keeps a creature from it, if any does."""
    return next((name for name in with_implied(conditions) if CONDITIONS[name].stops in (what, "acting")), None)


def condition_modifiers(conditions: Conditions, statistic: Literal["ac", "attack"]) -> list[Modifier]:
    return [
        Modifier(CONDITIONS[name].label, getattr(CONDITIONS[name], statistic) * value, CONDITIONS[name].type)
        for name, value in with_implied(conditions).items()
    ]


def regain_actions(conditions: Conditions) -> tuple[int, int]:
    """The actions that a turn starts with, and how many of those lost pay off stunned."""
    pool = ACTIONS_A_TURN + ("quickened" in conditions)
    paid = min(conditions.get("stunned", 0), pool)
    return max(0, pool - max(paid, conditions.get("slowed", 0))), paid
