"""What a creature can use, by name."""

from typing import NamedTuple

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect, Lasting
from app.encounter.model.passage import Passage
from app.encounter.model.sheet import Reaction
from app.encounter.model.state import Encounter
from app.encounter.queries.casting import as_cast
from app.encounter.queries.features import features_of
from app.encounter.queries.wielding import weapon_actions
from app.encounter.rulebook.entries import (
    ABILITIES,
    BASIC_ACTIONS,
    EVERYONE_HAS,
    MOVEMENTS,
    present_slug,
    present_spell,
)
from app.errors import NotFound
from app.i18n import _, term


def find_ability(state: Encounter, creature: Creature, name: str) -> Ability | None:
    """On its list, or else a basic action or a reaction that it has from the rulebook."""
    slug, own = present_slug(name), state.abilities_of(creature)
    listed = ABILITIES.get(slug) if any(present_slug(each.name) == slug for each in creature.reactions) else None
    exact = next((each for each in own if each.name.casefold() == name.casefold()), None)
    exact = exact or next((each for each in own if each.rank and each.name == present_spell(name)), None)
    alike = exact or next((each for each in own if present_slug(each.name) == slug), None)
    listed = listed or next((each for each in weapon_actions(creature) if each.slug == slug), None)
    return alike or listed or BASIC_ACTIONS.get(slug) or MOVEMENTS.get(slug)


def traits_of_lasting(state: Encounter, lasting: Lasting) -> tuple[str, ...]:
    if isinstance(lasting, Effect) and lasting.affliction:
        return lasting.affliction.course.traits
    source = state.world.creatures.get(lasting.source or "")
    ability = source and find_ability(state.world, source, lasting.name)
    return ability.traits if ability else ()


def need_ability(
    state: Encounter, creature: Creature, name: str, button: int | None = None, rank: int | None = None
) -> Ability:
    """A button of a spell that is still at work has the rank at which that was cast."""
    ability = find_ability(state, creature, name)
    if ability and button is None:
        return ability
    if ability and button is not None and button < len(ability.description) and ability.description[button].is_button:
        return button_of(state, creature, ability, ability.description[button], rank)
    words = _("{name} has nothing called {ability}.")
    raise NotFound("no_such_ability", words.format(name=term(creature.name), ability=term(name)))


def button_of(
    state: Encounter, creature: Creature, ability: Ability, passage: Passage, rank: int | None = None
) -> Ability:
    part = ability.button(passage, rank or rank_at_work(state, creature, ability))
    return part.with_casting(as_cast(creature, ability).casting)


def rank_at_work(state: Encounter, creature: Creature, ability: Ability) -> int | None:
    """That of its newest casting that still lasts, or else the usual one."""
    own = (each for each in state.lasting if each.rank and (each.source, each.name) == (creature.id, ability.name))
    newest = max(own, key=lambda each: each.serial, default=None) if ability.rank else None
    return newest.rank if newest else as_cast(creature, ability).rank


def setting_of(creature: Creature, name: str) -> Reaction:
    """How its player has set a reaction."""
    slug = present_slug(name)
    return next((each for each in creature.reactions if present_slug(each.name) == slug), None) or Reaction(name=name)


def with_setting(creature: Creature, setting: Reaction) -> Creature:
    slug = present_slug(setting.name)
    reactions = [setting if present_slug(each.name) == slug else each for each in creature.reactions]
    return creature.but(
        reactions=tuple(reactions if setting in reactions else [*reactions, setting][: limits.REACTIONS])
    )


class ListedReaction(NamedTuple):
    setting: Reaction
    watched: bool
    """Whether it is offered when its trigger comes. Otherwise it is used by hand."""


def reactions_of(state: Encounter, creature: Creature) -> list[ListedReaction]:
    """Those on its sheet, and any other ability or effect that offers itself."""
    triggers = (each for listening in features_of(state, creature).triggers.values() for each in listening)
    asking = {
        present_slug(held.name): held.name
        for held, trigger in triggers
        if getattr(trigger, "cost", None) != "none" and held.feature.slug not in EVERYONE_HAS and not held.private
    }
    names = {present_slug(each.name): each.name for each in creature.reactions} | asking
    return [ListedReaction(setting_of(creature, name), slug in asking) for slug, name in names.items()]


def need_reaction(state: Encounter, creature: Creature, name: str) -> Reaction:
    for setting, _watched in reactions_of(state, creature):
        if present_slug(setting.name) == present_slug(name):
            return setting
    words = _("{name} has no reaction called {reaction}.")
    raise NotFound("no_such_reaction", words.format(name=term(creature.name), reaction=term(name)))
