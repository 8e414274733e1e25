"""What a creature holds. Nothing here refuses anything to one whose hands are not counted."""

from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.sheet import Strike
from app.encounter.queries.carrying import consumed_by, spell_holder_of
from app.encounter.queries.wielding import hands_on, is_a_maneuver, weapons_for
from app.errors import RuleRefusal
from app.i18n import N_, _, term

HANDS = 2
SHIELD = N_("Shield")


def holdable(creature: Creature) -> dict[str, int]:
    """With the hands that each takes. A buckler takes none, and so is always ready."""
    found = {name: 1 for name, count in creature.inventory.items() if count}
    found |= {SHIELD: 1} if creature.shield and creature.shield.bonus > 1 else {}
    for strike in reversed(creature.strikes):
        if hands := hands_on(creature, strike):
            found[strike.weapon] = hands
    return found


def held(creature: Creature) -> tuple[str, ...]:
    """Until it first draws or stows something, its first weapon, and its shield if there is room."""
    sizes = holdable(creature)
    if creature.held is not None:
        return tuple(each for each in creature.held if each in sizes)
    first = [each.weapon for each in creature.strikes if each.hands][:1]
    return (*first, *[SHIELD] * (SHIELD in sizes and sum(sizes[each] for each in first) < HANDS))


def hands_free(creature: Creature) -> int:
    sizes = holdable(creature)
    return HANDS - sum(sizes[each] for each in held(creature))


def has_in_hand(creature: Creature, name: str) -> bool:
    return not creature.counts_hands or name in held(creature) or name not in holdable(creature)


def is_wielded(creature: Creature, strike: Strike) -> bool:
    return not (strike.hands or consumed_by(creature, strike)) or has_in_hand(creature, strike.weapon)


def is_two_handed(creature: Creature, name: str | None) -> bool | None:
    """Of the weapon in use, or else of any that it holds. None where that is left to the table."""
    used = [each for each in creature.strikes if each.name == name]
    among = used or [each for each in creature.strikes if each.hands and is_wielded(creature, each)]
    found = any(hands_on(creature, each) == HANDS for each in among)
    return found if creature.counts_hands or (used and found) else None


def reload_of(strike: Strike) -> int:
    return 0 if "repeating" in strike.traits else strike.feet_in("reload") or 0


def _no(code: str, message: str, creature: Creature, item: str = "") -> RuleRefusal:
    return RuleRefusal(code, message.format(name=term(creature.name), item=term(item)))


def not_in_hand(creature: Creature, item: str) -> RuleRefusal:
    return _no("not_in_hand", _("{item} is not in hand."), creature, item)


def no_free_hand(creature: Creature) -> RuleRefusal:
    return _no("no_free_hand", _("{name} has no hand free for that."), creature)


def why_not_wield(creature: Creature, strike: Strike) -> RuleRefusal | None:
    if not creature.counts_hands:
        return None
    if not is_wielded(creature, strike):
        return not_in_hand(creature, strike.weapon)
    if strike.weapon in creature.unloaded:
        return _no("not_loaded", _("{item} is not loaded."), creature, strike.weapon)
    needs_one = "free-hand" in strike.traits or (strike.group == "bow" and strike.hands == 1)
    return no_free_hand(creature) if needs_one and hands_free(creature) < 1 else None


def why_not_handle(creature: Creature, ability: Ability) -> RuleRefusal | None:
    """An item must be held, and a maneuver takes a free hand or a weapon with its trait."""
    if not creature.counts_hands:
        return None
    if item := consumed_by(creature, ability) or spell_holder_of(creature, ability):
        return None if has_in_hand(creature, item) else not_in_hand(creature, item)
    weapons = weapons_for(creature, ability)
    if any(is_wielded(creature, each) for each in weapons):
        return None
    if is_a_maneuver(ability):
        return no_free_hand(creature) if hands_free(creature) < 1 else None
    return not_in_hand(creature, weapons[0].weapon) if weapons else None


def with_drawn(creature: Creature, strike: Strike) -> Creature:
    """With the Strike's weapon in hand, whether or not there is room for it."""
    return creature if is_wielded(creature, strike) else creature.but(held=(*held(creature)[-9:], strike.weapon))


def why_not_draw(creature: Creature, strike: Strike) -> RuleRefusal | None:
    crowded = not is_wielded(creature, strike) and hands_free(with_drawn(creature, strike)) < 0
    return no_free_hand(creature) if crowded else None


def with_hand_emptied(creature: Creature, item: str | None) -> Creature:
    counted = creature.counts_hands and item
    return creature.but(held=tuple(each for each in held(creature) if each != item)) if counted else creature


def after_a_strike(creature: Creature, strike: Strike, traits: tuple[str, ...], *, ranged: bool) -> Creature:
    """What was thrown has left the hand, and what was shot must be loaded again."""
    if not (creature.counts_hands and ranged):
        return creature
    if reload_of(strike):
        return creature.but(unloaded=tuple(dict.fromkeys((*creature.unloaded, strike.weapon)))[-50:])
    return with_hand_emptied(creature, strike.weapon if "thrown" in traits and "returning" not in traits else None)
