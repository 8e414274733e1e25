"""The rules that an item's own elements give to whoever has it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from app.encounter.model.ability import Ability
from app.encounter.model.body_rule import Form
from app.encounter.model.feature import ChooseStep, EffectRules, Option
from app.encounter.model.plain_steps import SwitchStep
from app.encounter.model.rule import Remind, Toggle
from app.encounter.model.sheet import Strike
from app.library.foundry import prose
from app.library.foundry.effects import NOT_ALL_READ
from app.library.foundry.elements.bearing import Bearing, Element, listed
from app.library.foundry.elements.reading import read_elements
from app.library.foundry.elements.switches import switched_among
from app.library.foundry.items import FoundryItem
from app.library.foundry.strikes import name_in_rule
from app.rules.checks.predicates import facts_in, holds

_IN_ITS_FIGURES = re.compile(
    r"\b(?:already (?:been )?(?:included|factored|calculated|added)|(?:included|factored) (?:in|into|above|below))\b"
)


def is_used(item: FoundryItem) -> bool:
    match item.system:
        case {"actionType": {"value": "action" | "reaction" | "free"}}:
            return True
    return False


def switched_in(items: Iterable[FoundryItem]) -> frozenset[str]:
    """What is switched on by using an action is never a chip, or every roll would offer it."""
    items = list(items)
    of_actions = [element for each in items if is_used(each) for element in each.rules]
    return switched_among((element for each in items for element in each.rules), always=of_actions)


def without_idle_toggles(abilities: Iterable[Ability], strikes: Iterable[Strike]) -> list[Ability]:
    """A switch is no use if all that asked for it was left unread. One of a choice stays with the others."""
    abilities = list(abilities)
    rules = [rule for each in (*abilities, *strikes) for rule in each.rules]
    asked = {fact for rule in rules for statement in rule.when for fact in facts_in(statement)}
    toggles = [each for each in rules if isinstance(each, Toggle)]
    needed = {each.group or each.fact for each in toggles if f"self:{each.fact}" in asked}
    idle = [each for each in toggles if (each.group or each.fact) not in needed]
    return [_without(each, idle) if idle and each.standing_rules else each for each in abilities]


def _without(ability: Ability, toggles: list[Toggle]) -> Ability:
    left = ability.but(rules=tuple(each for each in ability.rules if each not in toggles))
    # An action's other rules held only because it had a toggle.
    return left.but(rules=left.standing_rules)


def with_its_elements(
    ability: Ability, elements: list[Element], bearing: Bearing, items: Iterable[FoundryItem] = ()
) -> tuple[Ability, list[Element]]:
    """With the elements that were not read. One that has rules from its text already is let be."""
    text = prose.plain(ability.description)
    if not elements or ability.automation == "full" or ability.rules or _IN_ITS_FIGURES.search(text):
        return ability, elements
    read = read_elements(elements, replace(bearing, name=ability.name, text=text))
    toggles = [each for each in read.rules if isinstance(each, Toggle)]
    choices = [each for each in toggles if each.group and each.group == toggles[0].group][:10]
    if not ability.passive and not (choices or (toggles and ability.automation == "none")):
        return ability, elements
    ability = _with_each_shapes_strikes(ability.but(rules=tuple(read.rules)), items)
    changes = any(each.when and not isinstance(each, Toggle | Remind) for each in ability.rules)
    if choices and changes and not (ability.passive or ability.steps or ability.has_outcomes or ability.area):
        options = (
            Option(name=(each.name or "").rpartition(": ")[2], do=(SwitchStep(fact=each.fact),)) for each in choices
        )
        ability = ability.but(aim="self", steps=(ChooseStep(options=tuple(options)),))
    if ability.passive and "conditions" in read.gives:
        ability = ability.but(effect=EffectRules(conditions=read.gives["conditions"]))
    if read.in_totals:
        ability = ability.but(counted_in="the sheet")
    left = read.unread or read.gives.keys() - {"conditions"}
    unsaid = left and not ability.text and all(each.accounted_for for each in ability.description)
    return ability.but(text=NOT_ALL_READ) if unsaid else ability, read.unread


def _with_each_shapes_strikes(ability: Ability, items: Iterable[FoundryItem]) -> Ability:
    """Each choice of its toggles loses the Strikes that the file gives only with another."""
    choices = [each for each in ability.rules if isinstance(each, Toggle) and each.group]
    ruled = [(it, each) for it in items for each in it.rules if each.get("key") == "Strike"] if choices else []
    forms = []
    for choice in choices:
        facts = {_option(each): each is choice for each in choices if each.group == choice.group}
        had: dict[str, bool] = {}
        for item, element in ruled:
            name = name_in_rule(element, item.short_name)
            had[name] = had.get(name, False) or holds(tuple(listed(element.get("predicate"))), facts.get) is not False
        if lost := tuple(name for name, has in had.items() if not has):
            forms.append(Form(loses=lost[:20], when=(f"self:{choice.fact}",)))
    return ability.but(rules=(*ability.rules, *forms)[:30])


def _option(choice: Toggle) -> str:
    return f"{choice.group}:{choice.fact.removeprefix(f'{choice.group}-')}"
