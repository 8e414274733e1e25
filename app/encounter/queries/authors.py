"""Whose rules are whose. A seat can write any rule, so its rules know and do no more than the seat may."""

from collections.abc import Iterable

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import EffectRules
from app.encounter.model.moment import Trigger
from app.encounter.model.occasion import Item
from app.encounter.model.rule import Conditional
from app.encounter.model.state import Encounter
from app.encounter.queries.features import HeldFeature
from app.encounter.rulebook import entries
from app.encounter.rulebook.items import holds_a_built_in_spell
from app.rules.checks.amounts import FACT
from app.rules.checks.predicates import facts_in
from app.rules.value import Id

_BUILT_IN = {
    id(feature)
    for group in (entries.CONDITION_RULES, entries.ITEM_TRAITS, entries.CREATURE_TRAITS, entries.EVERYONE_HAS)
    for feature in group.values()
}
_OF_A_TRIGGER = 15


def author_of(held: HeldFeature, bearer: Creature) -> Id | None:
    """The seat that may have written a feature. None for the GM's and the rulebook's."""
    if held.effect:
        return None if held.effect.vouched else held.effect.maker
    feature = held.feature
    if bearer.seat is None or held.private or held.vouched or id(feature) in _BUILT_IN:
        return None
    listed = (each for chapter in (entries.SPELLS, entries.FEATS) for each in chapter.forms(feature.name))
    if isinstance(feature, Item) and any(each.rules == feature.rules for each in listed):
        return None
    return None if isinstance(feature, Ability) and _is_a_copy(feature) else bearer.seat


def vouched_name(ability: Ability, user: Creature) -> str | None:
    """For `Rolling.vouched`. Ask before the ability is heightened or aimed."""
    return None if author_of(HeldFeature(ability), user) else ability.name


def _is_a_copy(ability: Ability) -> bool:
    if holds_a_built_in_spell(ability):
        return True
    own = ability.triggers, ability.requires, ability.area
    return any((each.triggers, each.requires, each.area) == own for each in entries.originals_of(ability))


def _weight(rules: Iterable[Conditional]) -> int:
    """A trigger weighs more, since each response has every trigger looked at again."""
    return sum(
        (_OF_A_TRIGGER if isinstance(rule, Trigger) else 1)
        + sum(1 for statement in rule.when for _fact in facts_in(statement))
        + sum(len(FACT.findall(value)) for value in rule.__dict__.values() if isinstance(value, str))
        for rule in rules
    )


def is_overloaded(state: Encounter, seat: Id) -> bool:
    return load_of(state, seat) > limits.RULE_LOAD


def load_of(state: Encounter, seat: Id) -> int:
    """The standing rules that a seat has written and the facts that they name, which anyone's command must weigh."""
    own = (state.abilities_of(each) for each in state.creatures.values() if each.seat == seat)
    effects: list[EffectRules] = [each for each in state.effects.values() if each.maker == seat]
    effects += (each.effect for each in state.areas.values() if each.maker == seat and each.effect)
    listed = sum(_weight((*each.standing_rules, *each.triggers)) for abilities in own for each in abilities)
    return listed + sum(_weight((*each.modifiers, *each.rules)) for each in effects)
