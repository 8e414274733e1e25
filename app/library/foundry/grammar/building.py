"""Turning what was read into the fields of an ability."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from app import limits
from app.encounter.model.feature import EffectRules
from app.library.foundry.grammar.plan import (
    ALWAYS,
    ANY_NUMBER,
    FAILS,
    RUNS_ITS_COURSE,
    SUCCEEDS,
    Consequence,
    Degrees,
    Fields,
    Plan,
)
from app.rules.checks.degrees import Degree
from app.rules.checks.durations import Duration

_DEGREES: tuple[Degree, ...] = "critical_success", "success", "failure", "critical_failure"


def _latest(consequences: Iterable[Consequence]) -> list[Consequence]:
    """Each in the place of any earlier one of its kind and name, whose length it keeps if it has none."""
    found: dict[object, Consequence] = {}
    for each in consequences:
        older = found.get(key := (each.kind, each.name, each.on_self))
        found[key] = each._replace(lasts=each.lasts or (older and older.lasts))
    return list(found.values())


def _effects(plan: Plan, consequences: Sequence[Consequence]) -> dict[Duration, Fields]:
    """One for each length of time."""
    found: dict[Duration, Fields] = {}
    for each in (each for each in consequences if each.kind in ("condition", "rule", "temporary_hp")):
        usual = plan.duration if plan.is_spell and each.name not in RUNS_ITS_COURSE else Duration()
        effect = found.setdefault(each.lasts or usual, {})
        if each.kind == "condition":
            effect.setdefault("conditions", {})[each.name] = each.value
        elif each.kind == "rule":
            effect.setdefault("rules", []).append(each.value)
        else:
            effect["temporary_hp"] = each.value
    return found


def _values(consequences: Iterable[Consequence], kind: str) -> list[Any]:
    return [each.value for each in consequences if each.kind == kind]


def _as_steps(plan: Plan, consequences: Sequence[Consequence]) -> list[Fields]:
    steps = list[Fields]()
    for on in ("target", "self"):
        own = [each for each in consequences if each.on_self == (on == "self")]
        steps += [{"step": "damage", "on": on, "damage": each} for each in _values(own, "damage")]
        steps += [{"step": "heal", "on": on, "dice": each} for each in _values(own, "heal")]
        steps += [
            {"step": "give", "on": on, "effect": each, "duration": lasts} for lasts, each in _effects(plan, own).items()
        ]
        steps += _values(own, "step")
        steps += [{"step": "force", "feet": each} for each in _values(own, "push")]
        # Last, or it would keep the rest off too.
        for each in (each for each in own if each.kind == "immune"):
            spared = {"blocks": plan.fields["name"], "immunity": each.value if on == "target" else None}
            steps.append({"step": "give", "on": on, "effect": spared, "duration": each.lasts})
    return steps


def _outcome(plan: Plan, consequences: Sequence[Consequence]) -> Fields:
    theirs = [each for each in consequences if not each.on_self]
    steps = _as_steps(plan, [each for each in consequences if each.on_self or each.kind not in ("damage", "push")])
    found = {
        "share": next(iter(_values(theirs, "share")), None),
        "damage": ", ".join(_values(theirs, "damage")) or None,
        "push": next(iter(_values(theirs, "push")), None),
        "text": " ".join(_values(theirs, "note"))[: limits.NOTE] or None,
    }
    first = next((each for each in steps if each["step"] == "give" and each["on"] == "target"), None)
    if first and "blocks" not in first["effect"]:
        steps.remove(first)
        found |= {"effect": first["effect"], "duration": first["duration"]}
    return {name: value for name, value in (found | {"steps": steps or None}).items() if value is not None}


def outcomes_of(plan: Plan) -> dict[Degree, Fields]:
    own = [each for each in plan.consequences if not each.of_a_step and (each.degrees or not each.on_self)]
    found = {
        degree: _outcome(plan, _latest(each for each in own if degree in (each.degrees or ALWAYS)))
        for degree in _DEGREES
    }
    # An unlisted critical result counts as the ordinary one.
    for critical, ordinary in zip(_DEGREES[::3], _DEGREES[1:3], strict=True):
        if found[critical] == found[ordinary]:
            del found[critical]
        if not found[ordinary]:
            del found[ordinary]
    return found


def _on_results(degrees: Degrees) -> list[object]:
    return (
        ["previous:hit"] if degrees == SUCCEEDS else [{"or": [f"previous:outcome:{each}" for each in sorted(degrees)]}]
    )


def _steps(plan: Plan, plain: Sequence[Consequence]) -> list[Fields]:
    steps = list[Fields]()
    for number, step in enumerate((*plan.steps, None)):
        steps += _as_steps(plan, [each for each in plain if each.after == number])
        steps += [step] if step else []
    riders = [each for each in plan.consequences if each.of_a_step]
    for degrees in dict.fromkeys(each.degrees for each in riders):
        same = [each for each in riders if each.degrees == degrees]
        steps += [each | {"when": _on_results(degrees)} for each in _as_steps(plan, same)]
    if plan.check and plan.steps:
        steps.append(
            {"step": "check", "check": plan.check, "outcomes": outcomes_of(plan), "when": _on_results(plan.gate)}
        )
    return steps


def _is_for_those_inside(plan: Plan) -> bool:
    """Whether all that it gives is had for as long as a creature is in its area."""
    kinds = ("condition", "rule")
    fits = (each.kind in kinds and each.name not in RUNS_ITS_COURSE and not each.on_self for each in plan.consequences)
    timed = any(each.lasts and not each.lasts.in_area for each in plan.consequences)
    return bool(plan.area_lasts and plan.consequences and all(fits)) and not (
        timed or plan.check or plan.again or plan.damage
    )


def is_sound(plan: Plan) -> bool:
    """Whether what befalls its targets is known in full: whom, by which check, and with what share of the damage."""
    if not plan.befalls_targets:
        return True
    check, shared = plan.check, {d for each in plan.consequences if each.kind == "share" for d in each.degrees}
    told = {d for each in plan.consequences for d in each.degrees if each.degrees != ALWAYS}
    if not (plan.area or plan.aim or plan.steps) or (plan.area and plan.hinted and not plan.named_whom):
        return False
    timeless = plan.is_aura or (plan.area_lasts and not (check or plan.damage))
    if timeless and not (plan.again or _is_for_those_inside(plan)):
        return False
    if plan.listed_check and not check:
        return False
    if not plan.damage:
        return not any(_values(plan.consequences, "share")) and not (check and check.save and check.basic)
    notes = " ".join(_values(plan.consequences, "note"))
    if any("persistent" in each for each in plan.damage) and re.search(r"(?<!\d )persistent (?:\w+ )?damage", notes):
        return False
    if check and check.save and not check.basic:
        return FAILS | told <= shared
    return not (check and not check.save) or check.against == "ac" or shared >= SUCCEEDS


def fields_of(plan: Plan) -> Fields:
    fields = {name: value for name, value in plan.fields.items() if name != "name"}
    area, own_check = plan.area, plan.check if not plan.steps else None
    if _is_for_those_inside(plan) and area:
        (effect,) = _effects(plan, [each._replace(lasts=Duration()) for each in plan.consequences]).values() or [{}]
        area, plan = area.but(effect=EffectRules(**effect)), plan.but(consequences=())
    immune = [each for each in plan.consequences if each.kind == "immune" and each.degrees == ALWAYS]
    if own_check and immune and immune[0].lasts and immune[0].lasts.minutes:
        fields |= {"immunity_minutes": immune[0].lasts.minutes, "immunity_to_all": immune[0].value == "anyone"}
        plan = plan.but(consequences=tuple(each for each in plan.consequences if each is not immune[0]))
    plain = [each for each in plan.consequences if not each.degrees and (each.on_self or not own_check)]
    if not (plan.steps or own_check):
        theirs = [each for each in plain if not each.on_self or not (plan.aim or area)]
        plain = _lifted(plan, plain, theirs, fields)
    if area:
        fields["area"] = area.but(affects=fields.pop("only", "all"))
    strikes = sum(each["step"] == "strike" or (each["step"] == "use" and "at" not in each) for each in plan.steps)
    return fields | {
        "traits": plan.traits,
        "aim": ANY_NUMBER if area else plan.aim or strikes or "self",
        "again": plan.again if plan.befalls_targets else (),
        "check": own_check,
        "damage": ", ".join(plan.damage) or None,
        "outcomes": outcomes_of(plan) if own_check else {},
        "steps": _steps(plan, plain),
        "duration": fields.get("duration", plan.duration),
    }


def _lifted(plan: Plan, plain: list[Consequence], theirs: list[Consequence], fields: Fields) -> list[Consequence]:
    """What needs no step goes into `fields`, and the rest is given back."""
    effects, heals = _effects(plan, theirs), _values(theirs, "heal")
    if len(effects) == 1 and (not plan.area or plan.duration in effects):
        ((fields["duration"], fields["effect"]),) = effects.items()
        plain = [each for each in plain if each not in theirs or each.kind not in ("condition", "rule", "temporary_hp")]
    # Healing of this sort does nothing for the undead.
    if len(heals) == 1 and not plan.damage and "vitality" in plan.traits:
        fields["healing"] = heals[0]
        plain = [each for each in plain if each not in theirs or each.kind != "heal"]
    return plain
