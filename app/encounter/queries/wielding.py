"""How a weapon is being used, and what its wielder's figures and earlier attacks add to it."""

from typing import NamedTuple

from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.occasion import Stated
from app.encounter.model.rule import ChangeDice
from app.encounter.model.sheet import Strike
from app.encounter.queries.features import stem_and_figures
from app.encounter.rulebook.entries import WEAPON_ACTIONS
from app.encounter.rulebook.weapons import type_of
from app.i18n import N_
from app.rules.checks.dice import parse_damage
from app.rules.value import Id

TWO_HANDS = N_("two hands")
_TYPES = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
"""Each adds the proficiency rank to damage, from expert on. The Strikes on a sheet have that already."""
_MANEUVERS = {"disarm", "grapple", "reposition", "shove", "trip"}


class Way(NamedTuple):
    """One that a weapon's trait lets it be used in. Its `fact` is among the creature's toggles."""

    fact: str
    name: str
    group: str | None = None
    die: int = 0
    damage_type: str | None = None
    trait: str | None = None


def ways_of(strike: Strike) -> list[Way]:
    def way(name: str, **what: object) -> Way:
        return Way(f"{strike.slug[:55]}/{name.replace(' ', '-')[:24]}", name)._replace(**what)  # type: ignore[arg-type]

    ways = []
    for trait in strike.traits:
        if trait == "modular" or trait.startswith("versatile-"):
            named = _TYPES if trait == "modular" else [trait.removeprefix("versatile-")]
            others = {_TYPES.get(each, each) for each in named} - {parse_damage(strike.damage)[0].type}
            ways += [way(each, group=strike.slug, damage_type=each) for each in sorted(others)]
        elif trait == "nonlethal":
            ways.append(way(N_("lethal"), trait="lethal"))
        elif trait.startswith("two-hand-") and strike.melee:
            ways.append(way(TWO_HANDS, die=stem_and_figures(trait)[1].get("die", 0)))
        elif trait.startswith("jousting-"):
            ways.append(way(N_("mounted, in one hand"), die=stem_and_figures(trait)[1].get("die", 0)))
    return ways


def ways_chosen(creature: Creature, strike: Strike) -> list[Way]:
    return [each for each in ways_of(strike) if creature.toggles.get(each.fact)] if creature.toggles else []


def as_wielded(creature: Creature, strike: Strike) -> Strike:
    """Its damage is changed for the facts about it, and by a rule for the roll, which starts from the listed dice."""
    for way in ways_chosen(creature, strike):
        if way.trait:
            strike = strike.but(traits=tuple(way.trait if each == "nonlethal" else each for each in strike.traits))
            continue
        own, *more = parse_damage(strike.damage)
        own = own._replace(dice=tuple(way.die or each for each in own.dice), type=way.damage_type or own.type)
        change = ChangeDice.model_construct(die=way.die, damage_type=way.damage_type)
        strike = strike.but(damage=", ".join(map(str, (own, *more))), rules=(change, *strike.rules))
    return strike


def hands_on(creature: Creature, strike: Strike) -> int | None:
    """None where that is not known."""
    changed = [each.name for each in ways_chosen(creature, strike) if each.die]
    return (2 if TWO_HANDS in changed else 1) if changed else strike.hands


def earlier_swings(creature: Creature, strike: Strike, target: Id | None) -> dict[str, Stated]:
    """The facts about its attacks so far in this turn."""
    own = [each for each in creature.swings if each.weapon == strike.weapon]
    others = {each.weapon for each in creature.swings} - {strike.weapon}
    twins = (each for each in creature.strikes if each.weapon in others and "twin" in each.traits)
    return {
        "item:swings": len(own),
        "item:missed": bool(own and own[-1].missed),
        "item:new-target": bool(target) and any(each.target != target for each in own),
        "item:after-its-twin": any(type_of(each) == type_of(strike) for each in twins),
    }


def attributes_for(creature: Creature, strike: Strike) -> tuple[int, int]:
    """What its attributes add to a Strike's attack roll, and to its damage."""
    strength, dexterity = creature.strength, creature.dexterity
    if strike.melee:
        return max(strength, dexterity) if "finesse" in strike.traits else strength, strength
    if "thrown" in strike.traits and {"bomb", "splash"}.isdisjoint(strike.traits):
        return dexterity, strength
    return dexterity, min(strength, strength // 2) * ("propulsive" in strike.traits)


def _is_untrained_with(creature: Creature, strike: Strike) -> bool:
    """Training in one weapon, and not in its category, shows only in the bonus."""
    proficiency = strike.bonus - strike.potency - attributes_for(creature, strike)[0]
    in_category = "simple" not in creature.ranks or creature.ranks.get(strike.category or "simple")
    return not in_category and proficiency < 2 + creature.level


def weapon_actions(creature: Creature) -> list[Ability]:
    """Ranged Trip reaches as far as its weapon's first increment."""
    found = {
        trait: each
        for each in creature.strikes
        for trait in each.traits
        if trait in WEAPON_ACTIONS and not (trait == "parry" and _is_untrained_with(creature, each))
    }
    actions = ((WEAPON_ACTIONS[trait], strike) for trait, strike in found.items())
    return [action.but(range=strike.increment or 0) if action.check else action for action, strike in actions]


def is_a_maneuver(ability: Ability) -> bool:
    return ability.slug in _MANEUVERS


def weapons_for(creature: Creature, ability: Ability) -> list[Strike]:
    """Those whose trait lets them be used for it, as a whip is to Trip."""
    return (
        [each for each in creature.strikes if ability.slug in each.traits]
        if is_a_maneuver(ability) or ability.slug in WEAPON_ACTIONS
        else []
    )
