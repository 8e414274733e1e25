"""A creature's present numbers and choices, for its sheet and its hotbar. A move works none of them out again."""

from itertools import filterfalse
from operator import attrgetter
from typing import NamedTuple

from app.encounter.board.conditions import effects_on
from app.encounter.model.ability import Ability, Automation
from app.encounter.model.collection import only_modifies
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.sheet import Reaction
from app.encounter.model.state import Encounter, Same, remembered
from app.encounter.queries.abilities import find_ability, reactions_of
from app.encounter.queries.defences import defences_of
from app.encounter.queries.features import features_of
from app.encounter.queries.hands import held
from app.encounter.queries.numbers import Number, current, speeds_of
from app.encounter.queries.targeting import find_strike
from app.encounter.queries.toggles import Switch, toggles_of
from app.encounter.text.descriptions import ability_words
from app.i18n import _, language, terms
from app.rules.checks.conditions import CONDITIONS
from app.rules.checks.damage import Defence
from app.rules.value import Id, Value
from app.web.render.offers import Offer, StrikeOffer, offer, strike_offer

_BRINGS_RULES = attrgetter("strikes", "reactions", "traits", "immunities")
_ABOUT_OTHERS = ("source:", "source.", "allies-in-reach", "self:flanked", "self:in-difficult", "self:in-reach-of")
"""With nobody aimed at, only facts of these kinds change when someone moves, or when someone else changes."""


def unplaced(creature: Creature) -> Creature:
    """Without where it stands, so that a move alone does not draw a panel again."""
    return creature.but(at=(0, 0), diagonals=0)


class Basis(NamedTuple):
    """All that a creature's readouts rest on. It is compared by value, as the players' view is made afresh."""

    creature: Creature
    rest: tuple[object, ...]

    def __hash__(self) -> int:
        return hash((self.creature.id, self.creature.hp, self.creature.attacks))


@remembered(lambda state: None, keep=512)
def _speaks_of_others(state: Encounter, parts: Same) -> bool:
    written = "".join(each.model_dump_json(exclude_defaults=True) for each in parts.values if isinstance(each, Value))
    return any(word in written for word in _ABOUT_OTHERS)


@remembered(lambda state: None, keep=32)
def _heeds_but_for_auras(state: Encounter, id: Id, rests_on: Same) -> bool:
    creature = state.creatures[id]
    held = (each for each in features_of(state, creature).held if not (each.effect and only_modifies(each.effect)))
    parts = Same(*creature.strikes), Same(state.repertoires.get(id)), *(Same(each.feature) for each in held)
    return any(_speaks_of_others(state, each) for each in parts)


def basis_of(view: Encounter, creature: Creature) -> Basis:
    """The very same value while nothing changes but other creatures, so that comparing it costs nothing."""
    basis, heeds = _own_basis(view, Same(creature))
    if not heeds:
        return basis
    ground = view.walls.version, view.painted_squares.version, view.areas
    return basis._replace(rest=(*basis.rest, view.combat, view.effects, view.creatures, *ground))


def followed(view: Encounter, creature: Creature | None) -> object:
    """What a move, its own or another's, can change of its readouts."""
    if creature is None:
        return None
    effects = effects_on(view, creature)
    return (view.creatures, view.effects) if _heeds(view, creature, effects) else (creature, effects)


def _heeds(view: Encounter, creature: Creature, effects: tuple[Effect, ...]) -> bool:
    own = Same(*_BRINGS_RULES(creature), view.repertoires.get(creature.id), *filterfalse(only_modifies, effects))
    granted = [modifier for each in effects if each.area for modifier in each.modifiers]
    return _heeds_but_for_auras(view, creature.id, own) or bool(granted and _speaks_of_others(view, Same(*granted)))


def _besides_creatures(view: Encounter) -> object:
    versions = view.effects.version, view.repertoires.version, view.parts["combat"].version
    return versions, view.for_players, language.get()


def _as_granted(effect: Effect) -> Effect:
    """An area gives the same effect each time that it is entered, but for its id."""
    return effect.but(id=effect.area, serial=0) if effect.area else effect


@remembered(_besides_creatures, keep=32)
def _own_basis(view: Encounter, same: Same) -> tuple[Basis, bool]:
    [creature] = same.values
    assert isinstance(creature, Creature)
    still, combat = creature.but(at=(0, 0), diagonals=0, actions_left=0, flew=False, given_away=False), view.combat
    effects = effects_on(view, creature)
    around = combat.round > 0, view.has_the_turn(creature), tuple(map(_as_granted, effects))
    heeds = _heeds(view, creature, effects)
    return Basis(still, (view.for_players, language.get(), view.abilities_of(creature), *around)), heeds


class ListedReaction(NamedTuple):
    setting: Reaction
    watched: bool
    words: str
    by_hand: Offer | None
    automation: Automation


class Details(NamedTuple):
    numbers: dict[str, Number | None]
    immunities: list[str]
    weaknesses: list[Defence]
    resistances: list[Defence]
    lessened: list[str]
    """A sentence for each condition that it resists."""
    reactions: list[ListedReaction]
    toggles: list[Switch]


def _words(ability: Ability) -> str:
    return ability.prose or ability_words(ability)


def _lessened(resistance: Defence) -> str:
    words = _("Whenever it becomes {condition}, the value is {amount} lower.")
    return words.format(amount=resistance.value, condition=terms(resistance.type))


def _reaction(view: Encounter, creature: Creature, setting: Reaction, watched: bool) -> ListedReaction:
    ability = find_ability(view, creature, setting.name)
    aimed = ability if ability and not (watched or ability.passive) else None
    by_hand = offer(view, creature, aimed, type="react", reaction=setting.name) if aimed else None
    words = setting.trigger or (_words(ability) if ability else "")
    return ListedReaction(setting, watched, words, by_hand, ability.automation if ability else "none")


@remembered(lambda state: None, keep=32)
def details(view: Encounter, basis: Basis) -> Details:
    creature = view.creatures[basis.creature.id]
    immunities, weaknesses, resistances = defences_of(view, creature)
    # Every living thing is immune to vitality, which is not worth a line.
    given = sorted(immunities - {*creature.immunities, "vitality", "void"})
    return Details(
        current(view, creature),
        [*creature.immunities, *given],
        weaknesses,
        [each for each in resistances if each.type not in CONDITIONS],
        [*dict.fromkeys(_lessened(each) for each in resistances if each.type in CONDITIONS)],
        [_reaction(view, creature, *each) for each in reactions_of(view, creature)],
        [each for each in toggles_of(view, creature) if not each.strike],
    )


class Deeds(NamedTuple):
    strikes: list[StrikeOffer]
    readied: Offer | StrikeOffer | None
    """None too for an action that is on no list."""
    speeds: dict[str, Number]
    held: tuple[str, ...]


@remembered(lambda state: None, keep=32)
def deeds(view: Encounter, basis: Basis) -> Deeds:
    creature = view.creatures[basis.creature.id]
    return Deeds(
        [strike_offer(view, creature, each) for each in creature.strikes],
        _readied(view, creature, creature.readied.action) if creature.readied else None,
        speeds_of(view, creature),
        held(creature) if creature.counts_hands else (),
    )


def _readied(view: Encounter, creature: Creature, name: str) -> Offer | StrikeOffer | None:
    if strike := find_strike(creature, name):
        return strike_offer(view, creature, strike)
    ability = find_ability(view, creature, name)
    return offer(view, creature, ability, type="react") if ability else None
