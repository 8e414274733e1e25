"""A Strike or an ability as the item of an occasion, with the traits that rules add to it."""

from math import ceil

from app.encounter.board.geometry import distance, in_reach
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import slug_of
from app.encounter.model.occasion import NO_OCCASION, Item, Occasion, Stated
from app.encounter.model.rule import AddTrait
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter
from app.encounter.queries.applying import rules_for
from app.encounter.queries.features import stem_and_figures
from app.encounter.queries.wielding import as_wielded, earlier_swings
from app.rules.checks.dice import parse_damage
from app.rules.space.space import Space
from app.rules.value import Id

_ITEM = Item(name="-")
_TRADITIONS = frozenset(("arcane", "divine", "occult", "primal"))


def _with_traits(state: Encounter, user: Creature, occasion: Occasion) -> Occasion:
    assert occasion.item
    listed = occasion.traits
    stems = (stem_and_figures(trait)[0] for trait in listed)
    rules = [each.rule for each in rules_for(state, user, AddTrait, occasion, with_item=True)]
    added, lost = (each.trait for each in rules), {each.instead_of for each in rules}
    traits = tuple(each for each in dict.fromkeys((*listed, *stems, *added)) if each not in lost)
    return occasion if traits == listed else occasion.but(item=occasion.item.but(traits=traits))


def is_ranged(
    state: Encounter, attacker: Creature, strike: Strike, target: Space, start: Occasion = NO_OCCASION
) -> bool:
    """A thrown weapon is thrown only at what it cannot reach."""
    more = start.facts.get("more-reach")
    feet = strike.reach_for(attacker.usual_reach) + (more if isinstance(more, int) else 0)
    reaches = strike.melee and in_reach(state, attacker.space, target, feet)
    return strike.increment is not None and not reaches


def occasion_of_strike(
    state: Encounter, attacker: Creature, strike: Strike, target: Creature | None, start: Occasion = NO_OCCASION
) -> Occasion:
    """With no target, as it stands on the sheet."""
    strike = as_wielded(attacker, strike)
    ranged = is_ranged(state, attacker, strike, target.space, start) if target else not strike.melee
    formulas = parse_damage(strike.damage)
    dice = formulas[0].dice
    facts: dict[str, Stated] = {
        "action:strike": True,
        "item:type": ("strike",),
        "item:melee": not ranged,
        "item:ranged": ranged,
        "item:thrown-melee": ranged and (strike.melee or "thrown-melee" in strike.traits),
        "item:dice": len(dice),
        "item:die": dice[0] if dice else 0,
        "item:level": attacker.level,
        "item:potency": strike.potency,
        "item:extra": tuple(each.type for each in formulas[1:]),
        **earlier_swings(
            attacker if state.has_the_turn(attacker) else attacker.but(swings=()), strike, target.id if target else None
        ),
        "item:group": (strike.group,) if strike.group else (),
        "item:damage:type": tuple(each.type for each in formulas),
        "item:effect": tuple(map(slug_of, strike.effects)),
    }
    if ranged and target and strike.increment:
        facts["item:range-increment"] = ceil(distance(state, attacker.space, target.space) / strike.increment)
    traits = "attack", *strike.traits, *filter(None, [strike.group]), *["simple"] * (strike.category == "simple")
    item = _ITEM.but(name=strike.name, rules=strike.rules, traits=traits)
    occasion = start.but(origin=attacker.id, target=target and target.id, item=item).stating(facts)
    return _with_traits(state, attacker, occasion)


def occasion_of_ability(state: Encounter, user: Creature, ability: Ability, target: Id | None = None) -> Occasion:
    attack = bool(ability.check and ability.check.against == "ac")
    facts: dict[str, Stated] = {
        "item:type": ("spell" if ability.rank else "action",),
        "item:melee": ability.range == 0,
        "item:ranged": attack and ability.range != 0,
        "item:reaction": ability.reaction,
        "item:strikes": any(each.step == "strike" for each in ability.steps[:1]),
        "item:area": ability.area is not None,
        "item:shape": (ability.area.shape,) if ability.area else (),
        "item:area-feet": ability.area.feet if ability.area else 0,
        "item:lasts": ability.fleeting_area is None,
        "item:actions": 0 if ability.reaction else ability.actions,
        "item:save": bool(ability.check and ability.check.save),
        "item:damaging": bool(ability.damage or any(each.damage for each in ability.outcomes.values())),
        "item:rank": ability.rank or 0,
        "item:slot": ability.takes_a_slot and not ability.is_item,
        "item:level": 2 * ability.rank if ability.rank else user.level,
        "item:damage:type": tuple(each.type for each in parse_damage(ability.damage)) if ability.damage else (),
    }
    magical = bool(ability.rank) or not _TRADITIONS.isdisjoint(ability.traits)
    traits = (*ability.traits, *["attack"] * attack, *["magical"] * magical)
    item = _ITEM.but(name=ability.stem, rules=() if ability.standing_rules else ability.rules, traits=traits)
    return _with_traits(state, user, NO_OCCASION.but(origin=user.id, target=target, item=item, facts=facts))


def occasion_of(name: str, origin: Id, target: Id | None = None, *traits: str) -> Occasion:
    """For something that is on no list, such as initiative or a Stride."""
    item = _ITEM.but(name=name, traits=traits)
    return NO_OCCASION.but(origin=origin, target=target, item=item)
