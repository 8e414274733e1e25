"""A Foundry creature's actions, reactions and passive abilities."""

import re
from typing import Any

from app.encounter.model.ability import Ability, AreaShape, Passage
from app.encounter.rulebook.entries import BASIC_ACTIONS
from app.library.foreign import Foreign
from app.library.foundry import prose
from app.library.foundry.items import FoundryItem, FoundryTraits, Valued
from app.library.foundry.markup import common_ability, passages
from app.rules.checks.statistics import SAVES

_ROUNDS_BETWEEN = {"turn": 0, "round": 0, "PT1M": 9, "PT10M": 99, "PT1H": 599}
_BASIC = {action.name: action for action in BASIC_ACTIONS.values()}


class _Frequency(Foreign):
    max: int = 1
    per: str = "day"


class _Action(Foreign):
    actionType: Valued[str]
    actions: Valued[int | None] = Valued[int | None](value=None)
    description: Valued[str] = Valued[str](value="")
    traits: FoundryTraits = FoundryTraits()
    frequency: _Frequency | None = None

    def limit(self, text: str) -> dict[str, Any]:
        often = self.frequency
        if often and often.max == 1 and often.per in _ROUNDS_BETWEEN:
            return {"recharge": str(_ROUNDS_BETWEEN[often.per])}
        daily = often and often.per in ("day", "PT24H") and 0 < often.max < 100
        return {"per_day": often.max} if often and daily else {"recharge": prose.recharge(text)}


def _aura(item: FoundryItem, traits: list[str], text: str) -> AreaShape | None:
    """Many auras have no rule element, and only open with their radius."""
    radii = [rule.get("radius") for rule in item.rules if rule.get("key") == "Aura"]
    written = re.match(r"(\d{1,3}) feet", text) if "aura" in traits else None
    feet = radii[0] if radii else written and int(written[1])
    return AreaShape(shape="emanation", feet=feet) if isinstance(feet, int) and 5 <= feet <= 500 else None


def _rules(description: tuple[Passage, ...], aura: AreaShape | None) -> dict[str, Any]:
    """The first area, save and damage work together if the text ties them: by an area, or by a basic save."""
    text = prose.plain(description)
    degrees = next((n for n, each in enumerate(description) if each.strong and "Success" in each.text), None)
    opening = description[:degrees]
    area = aura or next((each.area for each in opening if each.area), None)
    check = next((each.check for each in opening if each.check and each.check.save in SAVES), None)
    damage = next((each.damage for each in opening if each.damage), None)
    outcomes = prose.outcomes(text) if check else {}
    if not area and not (check and (outcomes or (check.basic and damage))):
        return {"aim": "self", "text": prose.note(text)}
    fields: dict[str, Any] = {"aim": 100, "check": check, "damage": check and damage, "outcomes": outcomes}
    if aura and check:
        fields["again"] = prose.moments(text)
    if area:
        only = re.search(r"\b(?:(enem(?:y|ies))|(allies)) (?:with)?in\b|^An (enemy) ", text, re.MULTILINE)
        fields["area"] = area.but(affects="allies" if only[2] else "enemies") if only else area
    if (not area or area.shape == "burst") and (feet := re.search(r"(?:range of|within) (\d{1,3}) feet", text)):
        fields["range"] = int(feet[1])
    return fields | {"text": None if outcomes else prose.riders(text) if check else prose.note(text)}


def read_action(item: FoundryItem) -> Ability:
    action = _Action(**item.system)
    description, common = passages(action.description.value), common_ability(action.description.value)
    text, kind, traits = prose.plain(description), action.actionType.value, action.traits.kept()
    aura = _aura(item, traits, text) if kind == "passive" else None
    fields: dict[str, Any] = (
        {"aim": "self", "passive": True} if kind == "passive" and not aura else _rules(description, aura)
    )
    common.pop("summary", None)
    if like := common.pop("like", None):
        fields = _BASIC[like].model_dump(include={"check", "outcomes", "at_most_larger"})
        if like == "Shove" and (feet := re.search(r"(\d\d) feet", item.name)):
            fields["outcomes"]["success"] = fields["outcomes"]["critical_success"] = {"push": feet[1]}
        traits = [trait for trait in traits if trait != "attack"]
    elif common and fields.get("check"):
        fields |= common | {"text": None}
    fields |= action.limit(text) | {"traits": [*traits, *["aura"] * (bool(aura) and "aura" not in traits)]}
    cost = {"actions": (action.actions.value or 1) if kind == "action" else 0, "reaction": kind == "reaction"}
    return Ability.model_validate({"name": item.short_name, "description": description, **cost, **fields})
