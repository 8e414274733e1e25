"""The one query for the rules that apply to a creature on an occasion."""

from collections.abc import Callable, Container, Sequence
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from app.encounter.board.geometry import areas_between
from app.encounter.model.creature import Creature
from app.encounter.model.feature import Feature
from app.encounter.model.occasion import NO_OCCASION, Occasion
from app.encounter.model.rule import Conditional, OnRolls, SetFact
from app.encounter.model.state import Encounter
from app.encounter.queries.features import HeldFeature, features_of, rules_of_item
from app.encounter.queries.situation import Situation

R = TypeVar("R", bound=Conditional)
_ON_ROLLS = frozenset(OnRolls.__subclasses__())
_ACROSS = attrgetter("across")


class AppliedRule(NamedTuple, Generic[R]):
    rule: R
    at: Situation
    sure: bool
    """Otherwise it hangs on a fact that is not known, and is a chip that the roller may tick."""

    @property
    def name(self) -> str:
        return self.at.held.name


def _candidates(
    state: Encounter, creature: Creature, kind: type, occasion: Occasion, with_item: bool
) -> list[tuple[Creature, Sequence[tuple[HeldFeature, Any]]]]:
    """Each bearer, with its rules of that kind."""
    found = []
    if with_item and (item := occasion.item) and (user := state.creatures.get(occasion.origin or "")):
        found.append((user, rules_of_item(item, kind)))
    found.append((creature, features_of(state, creature).rules.get(kind, ())))
    if occasion.origin == creature.id and state.areas and (target := state.creatures.get(occasion.target or "")):
        for area in areas_between(state, creature.space, target.space, "across") if _any_across(state) else ():
            held = HeldFeature(Feature.model_construct(name=area.name, rules=area.across), private=area.private)
            found.append((creature, [(held, rule) for rule in area.across if type(rule) is kind]))
    for added in occasion.added:
        if added.bearer == creature.id:
            held = HeldFeature(added, private=added.private)
            found.append((creature, [(held, rule) for rule in added.rules if type(rule) is kind]))
    return found


def _any_across(state: Encounter) -> bool:
    return any(map(_ACROSS, state.areas.values()))


def rules_for(
    state: Encounter,
    creature: Creature,
    kind: type[R],
    occasion: Occasion = NO_OCCASION,
    counts_as: Container[str] = (),
    *,
    with_item: bool = False,
    in_doubt_too: bool = False,
    only: Callable[[R], bool] | None = None,
) -> list[AppliedRule[R]]:
    """A creature's rules of one kind that apply. `with_item`, also those of the item in use.

    `only` leaves out those that could not matter, before any of their facts is worked out.
    """
    found, on_rolls = [], kind in _ON_ROLLS
    for bearer, rules in _candidates(state, creature, kind, occasion, with_item):
        for held, rule in rules:
            if (on_rolls and rule.to not in counts_as) or (only and not only(rule)):
                continue
            at = Situation(state, bearer, occasion, held)
            if (verdict := at.holds(rule.when)) is not False:
                sure = verdict or held.name in occasion.ticked
                if sure or in_doubt_too:
                    found.append(AppliedRule(rule, at, sure))
    return found


def setting(state: Encounter, creature: Creature, fact: str, occasion: Occasion) -> list[AppliedRule[SetFact]]:
    """The rules that make a fact true of a creature on this occasion. No tick can."""
    return rules_for(state, creature, SetFact, occasion.ticking(()), only=lambda rule: rule.fact == fact)
