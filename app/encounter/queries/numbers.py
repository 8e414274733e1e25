"""The numbers that sheets and buttons show. They come from the same queries as the rolls, so they cannot differ."""

from typing import NamedTuple

from app.encounter.model.ability import Ability
from app.encounter.model.check import Check
from app.encounter.model.creature import Creature
from app.encounter.model.feature import Rule
from app.encounter.model.roll import Attempt
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter
from app.encounter.queries.attempts import (
    CHANGE_A_BONUS,
    assess,
    listed_bonus,
    listed_dc,
    own_attempt,
    plain_attempt,
    strike_attempt,
)
from app.encounter.queries.damage_dice import damage_dice
from app.encounter.queries.features import features_of
from app.encounter.queries.items import occasion_of_ability, occasion_of_strike
from app.encounter.queries.modifiers import modifiers_on, named, on_speed, with_speeds
from app.i18n import N_
from app.rules.checks.amounts import FACT, worked_out
from app.rules.checks.statistics import SAVES, domains


class Number(NamedTuple):
    base: int
    parts: tuple[tuple[str, int], ...] = ()

    @property
    def total(self) -> int:
        return self.base + sum(value for _name, value in self.parts)


class StrikeNumbers(NamedTuple):
    bonus: Number
    damage: str
    sources: tuple[str, ...]


def _of(state: Encounter, attempt: Attempt) -> Number:
    return Number(attempt.bonus, named(assess(state, attempt).modifiers))


def statistic_number(state: Encounter, creature: Creature, statistic: str) -> Number:
    if features_of(state, creature).rules.keys().isdisjoint(CHANGE_A_BONUS):  # as for most creatures
        return Number(listed_bonus(creature, statistic))
    return _of(state, plain_attempt(creature, statistic))


def dc_number(state: Encounter, creature: Creature, ability: Ability, check: Check) -> Number:
    listed = listed_dc(creature, ability, check)
    return Number(listed["dc"], named(modifiers_on(state, creature, listed["defence"])))


def ability_number(state: Encounter, creature: Creature, ability: Ability) -> Number | None:
    """The DC of its save, or else the bonus of its user's roll."""
    if not ability.check:
        return None
    if ability.check.save:
        return dc_number(state, creature, ability, ability.check)
    return _of(state, own_attempt(state, creature, None, ability, earlier_attacks(state, creature, ability.name)))


def spell_dc_number(state: Encounter, creature: Creature) -> Number:
    return Number(creature.spell_dc, named(modifiers_on(state, creature, domains("spell", as_dc=True))))


def _at_level(rule: Rule, level: int) -> Rule:
    """With each amount that hangs only on the level worked out."""
    amounts = {name: each for name in ("value", "times", "die", "feet") if (each := getattr(rule, name, None))}
    by_level = {name: each for name, each in amounts.items() if {*FACT.findall(str(each))} == {"self.level"}}
    return rule.but(**{name: worked_out(each, lambda _fact: level) for name, each in by_level.items()})


def with_its_numbers(state: Encounter, creature: Creature, ability: Ability) -> Ability:
    """For putting into words: with the DC or bonus, and the dice, that it would have now."""
    if ability.passive:
        return ability.but(rules=tuple(_at_level(each, creature.level) for each in ability.rules))
    if ability.check and (number := ability_number(state, creature, ability)):
        ability = ability.but(check=ability.check.but(**{"dc" if ability.check.save else "bonus": number.total}))
    if ability.damage:
        occasion = occasion_of_ability(state, creature, ability)
        ability = ability.but(damage=damage_dice(state, creature, ability.damage, occasion).words())
    return ability


def earlier_attacks(state: Encounter, creature: Creature, action: str) -> int:
    """The penalty applies only on a creature's own turn, and to the action that it has Readied."""
    if state.has_the_turn(creature):
        return creature.attacks
    readied = creature.readied
    return readied.attacks if readied and readied.action.casefold() == action.casefold() else 0


def strike_numbers(state: Encounter, creature: Creature, strike: Strike, attacks: int | None = None) -> StrikeNumbers:
    occasion = occasion_of_strike(state, creature, strike, None)
    attacks = earlier_attacks(state, creature, strike.name) if attacks is None else attacks
    dice = damage_dice(state, creature, strike.damage, occasion)
    bonus = _of(state, strike_attempt(state, creature, strike, occasion, attacks))
    return StrikeNumbers(bonus, dice.words(), dice.sources)


def speeds_of(state: Encounter, creature: Creature) -> dict[str, Number]:
    """On land, and each other that it has."""
    now = with_speeds(state, creature)

    def speed(way: str, listed: int | None, feet: int) -> Number:
        if not listed:
            return Number(feet)
        haste = named(on_speed(state, creature, way))
        short = feet - Number(listed, haste).total
        return Number(listed, (*haste, (N_("Least Speed"), short)) if short else haste)

    others = {way: speed(way, getattr(creature.speeds, way), feet) for way, feet in now.speeds if feet}
    return {"land": speed("land", creature.speed, now.speed), **others}


def current(state: Encounter, creature: Creature) -> dict[str, Number | None]:
    """With all that applies whoever the opponent is."""
    armour = named(modifiers_on(state, creature, domains("ac", as_dc=True)))
    return {
        "ac": None if creature.ac is None else Number(creature.ac, armour),
        **{name: statistic_number(state, creature, name) for name in (*SAVES, "perception")},
        "speed": speeds_of(state, creature)["land"],
    }
