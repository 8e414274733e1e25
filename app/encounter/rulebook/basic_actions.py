"""What any creature can do, written as data."""

from typing import Any

from app.encounter.model.ability import Ability
from app.i18n import N_

_NEXT_TURN = {"until_start_of": "source"}
_HOLD = {"until_end_of": "source", "until": ["source-moves"], "source_conscious": True}
_PRONE = {"effect": {"conditions": {"prone": 1}}}
_FREED = {"lowers": {"grabbed": 9, "restrained": 9, "immobilized": 9}}


def _maneuver(name: str, against: str, **outcomes: Any) -> dict[str, Any]:
    check = {"roll": "athletics", "against": against}
    return {"name": name, "traits": ["attack"], "range": 0, "at_most_larger": 1, "check": check, "outcomes": outcomes}


def _circumstance(to: str, value: int) -> dict[str, Any]:
    return {"modifiers": [{"to": to, "value": value, "type": "circumstance"}]}


def _in_secret(name: str, roll: str, against: str, *traits: str, **more: Any) -> dict[str, Any]:
    return {
        "name": name,
        "aim": "enemies",
        "traits": traits,
        "check": {"roll": roll, "against": against, "secret": True},
        **more,
    }


_ACTIONS: list[dict[str, Any]] = [
    {"name": N_("Raise a Shield"), "aim": "self", "effect": {"raises_shield": True}, "duration": _NEXT_TURN},
    {
        "name": N_("Take Cover"),
        "aim": "self",
        "effect": {"takes_cover": True},
        "duration": {"until": ["moves", "attacks"], "source_conscious": True},
    },
    {"name": N_("Interact"), "aim": "self", "traits": ["manipulate"]},
    {
        "name": N_("Demoralize"),
        "range": 30,
        "immunity_minutes": 10,
        "traits": ["auditory", "concentrate", "emotion", "fear", "mental"],
        "check": {"roll": "intimidation", "against": "will"},
        "outcomes": {
            "critical_success": {"effect": {"conditions": {"frightened": 2}}},
            "success": {"effect": {"conditions": {"frightened": 1}}},
        },
    },
    _maneuver(
        N_("Shove"),
        "fortitude",
        critical_success={"push": 10},
        success={"push": 5},
        critical_failure=_PRONE | {"on_self": True},
    ),
    _maneuver(
        N_("Trip"),
        "reflex",
        critical_success=_PRONE | {"damage": "1d6 bludgeoning"},
        success=_PRONE,
        critical_failure=_PRONE | {"on_self": True},
    ),
    _maneuver(
        N_("Grapple"),
        "fortitude",
        critical_success={"effect": {"conditions": {"restrained": 1}}, "duration": _HOLD},
        success={"effect": {"conditions": {"grabbed": 1}}, "duration": _HOLD},
        failure={"lowers": {"grabbed": 9, "restrained": 9}},
        critical_failure={
            "lowers": {"grabbed": 9, "restrained": 9},
            "text": N_("The target may grab the grappler or knock it prone."),
        },
    ),
    _maneuver(
        N_("Reposition"),
        "fortitude",
        critical_success={"reposition": 10},
        success={"reposition": 5},
        critical_failure={"text": N_("The target may move the creature that tried 5 ft.")},
    ),
    _maneuver(
        N_("Disarm"),
        "reflex",
        critical_success={"text": N_("The item drops in the target's space.")},
        success={"effect": _circumstance("attack", -2), "duration": {"text": N_("until it Interacts to regrip")}},
        critical_failure={"on_self": True, "effect": {"conditions": {"off-guard": 1}}, "duration": _NEXT_TURN},
    ),
    {
        "name": N_("Escape"),
        "aim": "self",
        "traits": ["attack", "escape"],
        "check": {"roll": "athletics"},
        "outcomes": {
            "critical_success": _FREED | {"text": N_("It may Stride 5 ft.")},
            "success": _FREED,
            "critical_failure": {"effect": {"blocks": "Escape"}, "duration": _NEXT_TURN},
        },
    },
    {
        "name": N_("Tumble Through"),
        "traits": ["move"],
        "only": "enemies",
        "check": {"roll": "acrobatics", "against": "reflex"},
        "outcomes": {"success": {"lets_through": True}},
    },
    _in_secret(
        N_("Seek"),
        "perception",
        "stealth",
        "concentrate",
        range=30,
        outcomes={"critical_success": {"finds": 2}, "success": {"finds": 1}},
    ),
    _in_secret(
        N_("Hide"),
        "stealth",
        "perception",
        "stealthy",
        outcomes={"success": {"hides": "hidden"}, "failure": {"hides": "observed"}},
    ),
    {
        "name": N_("Aid"),
        "actions": 0,
        "reaction": True,
        "only": "allies",
        "check": {"roll": "melee", "dc": 15},
        "duration": _NEXT_TURN | {"until": ["rolls"]},
        "outcomes": {
            "critical_success": {"effect": _circumstance("check", 2)},
            "success": {"effect": _circumstance("check", 1)},
            "critical_failure": {"effect": _circumstance("check", -1)},
        },
    },
    {
        "name": N_("Retch"),
        "aim": "self",
        "check": {"roll": "fortitude"},
        "outcomes": {"critical_success": {"lowers": {"sickened": 2}}, "success": {"lowers": {"sickened": 1}}},
    },
]
BASIC_ACTIONS = tuple(map(Ability.model_validate, _ACTIONS))

SNEAK = Ability.model_validate(
    _in_secret(
        N_("Sneak"),
        "stealth",
        "perception",
        "stealthy",
        "sneak",
        actions=0,
        outcomes={
            "success": {"hides": "undetected"},
            "failure": {"hides": "hidden"},
            "critical_failure": {"hides": "observed"},
        },
    )
)
"""Rolled when a move made with `action: sneak` ends."""
