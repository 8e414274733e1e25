"""Every feature that a creature or an item has, wherever it comes from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from app import limits
from app.encounter.board.conditions import conditions_from, effects_on
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.feature import Feature, On, slug_of
from app.encounter.model.moment import Moment, Trigger
from app.encounter.model.occasion import Item
from app.encounter.model.rule import GrantSpeed, Modify, SetFact, Toggle
from app.encounter.model.state import Encounter, Same, remembered
from app.encounter.rulebook import entries
from app.rules.checks.conditions import Conditions, with_implied
from app.rules.checks.dice import parse_damage
from app.rules.value import Id

_NAME = attrgetter("name")
_FIGURES = re.compile(r"(.*?)(?:-(\d?)d(\d{1,3})|-(\d{1,4}))?", re.DOTALL)


class HeldFeature(NamedTuple):
    """A feature, as one creature or item has it."""

    feature: Feature
    figures: Mapping[str, int] = {}
    """What its rules read as `feature:value`, `feature:count` and `feature:die`."""
    effect: Effect | None = None
    private: bool = False
    vouched: bool = False
    """No seat wrote it, though it is no longer in the form that shows this."""

    @property
    def name(self) -> str:
        return self.feature.name


class Features:
    """With their rules sorted by kind, so that a query reads only those that it asks for."""

    def __init__(self, held: Iterable[HeldFeature]) -> None:
        self.held = tuple(held)
        self.rules: dict[type, list[tuple[HeldFeature, Any]]] = defaultdict(list)
        self.triggers: dict[Moment, list[tuple[HeldFeature, Trigger]]] = defaultdict(list)
        for each in self.held:
            feature = each.feature
            # An action's own rules are for when it is used.
            used = isinstance(feature, Ability) and not feature.passive
            own = (
                (*feature.triggers, *feature.standing_rules) if isinstance(feature, Ability) and used else feature.rules
            )
            for rule in (*(each.effect.modifiers if each.effect else ()), *own):
                if isinstance(rule, Trigger):
                    self.triggers[rule.moment].append((each, rule))
                else:
                    self.rules[type(rule)].append((each, rule))
        self.setting: dict[str, list[tuple[HeldFeature, Any]]] = defaultdict(list)
        """The rules that can set each fact."""
        for each, rule in (*self.rules.get(SetFact, ()), *self.rules.get(Toggle, ())):
            self.setting[rule.fact].append((each, rule))
        self.change_speed = GrantSpeed in self.rules or any(
            rule.to.endswith("speed") for _, rule in self.rules.get(Modify, ())
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Features) and self.held == other.held


def stem_and_figures(trait: str) -> tuple[str, dict[str, int]]:
    """`deadly-2d10` is deadly, with a count of 2 and a die of 10."""
    match = _FIGURES.fullmatch(trait)
    assert match
    figures = zip(("count", "die", "value"), match.groups()[1:], strict=True)
    return match[1], {name: int(figure) for name, figure in figures if figure}


@lru_cache(maxsize=1024)
def _of_traits(traits: tuple[str, ...]) -> Features:
    stems: dict[str, dict[str, int]] = {}
    for stem, figures in map(stem_and_figures, traits):
        stems[stem] = figures or stems.get(stem, {})
    return Features(
        HeldFeature(entries.ITEM_TRAITS[stem], figures)
        for stem, figures in stems.items()
        if stem in entries.ITEM_TRAITS
    )


def rules_of_item(item: Item, kind: type) -> Sequence[tuple[HeldFeature, Any]]:
    """Its own, and then those of its traits."""
    rules = _of_traits(item.traits).rules.get(kind, ())
    return [*((HeldFeature(item), rule) for rule in item.rules if type(rule) is kind), *rules] if item.rules else rules


def triggers_of_item(item: Item, moment: Moment) -> Sequence[tuple[HeldFeature, Trigger]]:
    own = [(held, rule) for held, rule in rules_of_item(item, On) if rule.moment == moment] if item.rules else ()
    return *own, *_of_traits(item.traits).triggers.get(moment, ())


def _as_held(ability: Ability) -> HeldFeature:
    dice = parse_damage(ability.damage)[0].dice if ability.damage else ()
    return HeldFeature(ability, {"count": len(dice), "die": dice[0]} if dice else {})


def in_force(conditions: Conditions, immunities: Iterable[str]) -> Conditions:
    """With those that they bring, unless it is immune to them."""
    return {name: value for name, value in with_implied(conditions).items() if name not in immunities}


def _gathered(state: Encounter, creature: Creature) -> Iterator[HeldFeature]:
    """Effects come before conditions, so that at a turn's end a poison's save is rolled before fear runs down."""
    own = state.abilities_of(creature)
    named = (entries.ability_named(each.name) for each in creature.reactions)
    abilities = {each.slug: each for each in (*entries.EVERYONE_HAS.values(), *filter(None, named))}
    abilities |= {each.slug: each for each in own if each.triggers or each.standing_rules}
    yield from map(_as_held, abilities.values())
    yield from (
        HeldFeature(entries.CREATURE_TRAITS[each]) for each in creature.traits if each in entries.CREATURE_TRAITS
    )
    effects = effects_on(state, creature)
    for effect in effects:
        if effect.affliction:
            saves = On(moment="turn-end", do=(effect.affliction.course,))
            yield HeldFeature(effect.but(rules=(saves,)), effect=effect, private=effect.private)
        elif effect.rules or effect.modifiers:
            yield HeldFeature(effect, effect=effect, private=effect.private)
    known = in_force(conditions_from(tuple(each for each in effects if not each.private)), creature.immunities)
    whole = in_force(conditions_from(effects), creature.immunities)
    # The known ones keep their own order, which decides a tie between penalties that players are shown.
    for name, value in dict.fromkeys((*known.items(), *whole.items())):
        if name in entries.CONDITION_RULES:
            yield HeldFeature(entries.CONDITION_RULES[name], {"value": value}, private=known.get(name) != value)


@remembered(lambda state: None, keep=2 * limits.CREATURES)
def _features_from(state: Encounter, id: Id, *_rests_on: object) -> Features:
    return Features(_gathered(state, state.creatures[id]))


@remembered(
    lambda state: (state.creatures.lineup, state.repertoires.version, state.effects.version), keep=2 * limits.CREATURES
)
def _features(state: Encounter, id: Id) -> Features:
    """A change to another creature, or to its effects or abilities, does not gather these again."""
    creature = state.creatures[id]
    own = Same(state.repertoires.get(id), *effects_on(state, creature))
    return _features_from(state, id, own, creature.traits, creature.immunities, *map(_NAME, creature.reactions))


def features_of(state: Encounter, creature: Creature) -> Features:
    return _features(state, creature.id)


def has_feature(state: Encounter, creature: Creature, slug: str) -> bool:
    names = [each.name for each in state.abilities_of(creature)] + [each.name for each in creature.reactions]
    return slug in map(slug_of, names)
