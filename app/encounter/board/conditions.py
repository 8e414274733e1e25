"""The effects and conditions that a creature has."""

from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.feature import slug_of, stem_of
from app.encounter.model.rule import SetFact
from app.encounter.model.state import Encounter, in_order, remembered
from app.rules.checks.conditions import ConditionName, Conditions, stopped_by, with_implied
from app.rules.value import Id

GRIPS: tuple[ConditionName, ...] = "grabbed", "restrained"


@remembered(lambda state: state.effects.version)
def effects_by_target(state: Encounter) -> dict[Id, tuple[Effect, ...]]:
    found: dict[Id, tuple[Effect, ...]] = {}
    for effect in in_order(state.effects):
        found[effect.target] = (*found.get(effect.target, ()), effect)
    return found


def effects_on(state: Encounter, creature: Creature) -> tuple[Effect, ...]:
    return effects_by_target(state).get(creature.id, ()) if state.effects else ()


def is_spared(state: Encounter, creature: Creature, ability: str, user: Id) -> bool:
    """While a recharge or a temporary immunity keeps this user's ability from it."""
    return any(each.source == user or each.immunity == "anyone" for each in _blocking(state, creature, ability))


def is_switched_off(state: Encounter, creature: Creature, ability: str) -> bool:
    """While its own ability recharges."""
    return any(each.source == creature.id and not each.immunity for each in _blocking(state, creature, ability))


def _blocking(state: Encounter, creature: Creature, ability: str) -> list[Effect]:
    """What blocks an ability blocks each of its forms, such as “Breath (Frost)”."""
    slugs = slug_of(ability), slug_of(stem_of(ability))
    return [each for each in effects_on(state, creature) if each.blocks and slug_of(each.blocks) in slugs]


def is_held_by(effect: Effect, holder: Creature) -> bool:
    """A hold that was marked by hand names no holder, and may be anyone's."""
    grips = not effect.inside and not effect.conditions.keys().isdisjoint(GRIPS)
    return grips and effect.source in (holder.id, None)


def swallower_of(state: Encounter, creature: Creature) -> Id | None:
    return next((each.source for each in effects_on(state, creature) if each.inside), None) if creature.inside else None


def is_shut_off(state: Encounter, source: Creature, target: Creature) -> bool:
    """One that is inside another can reach only that one, and whoever is in there with it."""
    return swallower_of(state, source) not in (swallower_of(state, target), target.id)


def sets_fact(effect: Effect, fact: str) -> bool:
    return any(isinstance(rule, SetFact) and rule.fact == fact for rule in effect.rules)


def is_under(state: Encounter, creature: Creature, fact: str) -> bool:
    """Whether one of its effects sets that fact."""
    return any(sets_fact(effect, fact) for effect in effects_on(state, creature))


def conditions_from(effects: tuple[Effect, ...]) -> Conditions:
    """Every instance keeps its own timer, and the highest value applies."""
    highest: dict[ConditionName, int] = {}
    for effect in effects:
        for name, value in effect.conditions.items():
            highest[name] = max(value, highest.get(name, 0))
    return highest


@remembered(lambda state: state.effects.outward)
def conditions_by_target(state: Encounter) -> dict[Id, Conditions]:
    return {id: had for id, effects in effects_by_target(state).items() if (had := conditions_from(effects))}


def conditions(state: Encounter, creature: Creature) -> Conditions:
    return conditions_by_target(state).get(creature.id, {})


def is_conscious(state: Encounter, creature: Creature) -> bool:
    had = conditions(state, creature)
    return not creature.dead and not (had and "unconscious" in with_implied(had))


def can_act(state: Encounter, creature: Creature) -> bool:
    return not creature.dead and not stopped_by(conditions(state, creature), "acting")


def traits_missed_by(state: Encounter, creature: Creature) -> set[str]:
    """The traits that cannot reach it, for want of a sense."""
    had = with_implied(conditions(state, creature))
    return {trait for trait, lack in (("visual", "blinded"), ("auditory", "deafened")) if lack in had}
