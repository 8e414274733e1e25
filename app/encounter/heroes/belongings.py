"""Gaining, losing and handing over items and coins. An item's rules come and go with it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count as counting
from typing import NamedTuple, TypeVar

from app import limits
from app.encounter.draft import Draft
from app.encounter.model.ability import Ability
from app.encounter.model.belongings import Coins, item_named, item_of
from app.encounter.model.creature import Creature
from app.encounter.model.sheet import Strike
from app.encounter.queries.carrying import daily_uses
from app.encounter.queries.new_weapons import in_the_hands_of
from app.encounter.queries.targeting import find_strike
from app.encounter.rulebook.weapons import is_of_its_making, strikes_named
from app.encounter.turns.entering import set_abilities
from app.errors import NotFound, Refusal, TooLarge
from app.i18n import _, term
from app.rules.checks.dice import parse_damage

_OF_ITS_WIELDER = "mastered", "sanctified", "simple"
_Use = TypeVar("_Use", Ability, Strike)


class Lot(NamedTuple):
    """Some of one item. Whoever lacks its rules gets `forms` and `strikes`, or else those that go by that name."""

    name: str
    number: int = 1
    forms: Sequence[Ability] = ()
    strikes: Sequence[Strike] = ()


def _by_item(inventory: Mapping[str, int], uses: Iterable[_Use]) -> defaultdict[str | None, list[_Use]]:
    found = defaultdict(list)
    for each in uses:
        found[item_of(inventory, each.name)].append(each)
    return found


def _forms(draft: Draft, creature: Creature) -> defaultdict[str | None, list[Ability]]:
    return _by_item(creature.inventory, (each for each in draft.abilities_of(creature) if each.is_item))


def _strikes(creature: Creature) -> defaultdict[str | None, list[Strike]]:
    return _by_item(creature.inventory, creature.as_on_its_sheet().strikes)


def _arm(draft: Draft, creature: Creature, weapons: Sequence[Strike]) -> bool:
    own = draft.creatures[creature.id].as_on_its_sheet()
    new = [in_the_hands_of(draft, own, each) for each in weapons if not find_strike(own, each.name)]
    if new:
        draft.put(own.but(strikes=(*own.strikes, *new)[:50]))
    return bool(weapons)


def gain(draft: Draft, creature: Creature, *lots: Lot) -> None:
    inventory, by_item = dict(draft.creatures[creature.id].inventory), dict[str, Lot]()
    for lot in lots:
        item = item_named(inventory, lot.name) or lot.name
        inventory[item] = inventory.get(item, 0) + lot.number
        by_item.setdefault(item, lot)
        if len(inventory) > limits.ITEMS or inventory[item] > limits.COUNT:
            words = _("A creature carries at most {kinds} kinds of item, and {count} of each.")
            raise TooLarge("too_many", words.format(kinds=limits.ITEMS, count=limits.COUNT))
    creature = draft.change(creature, inventory=inventory)
    had, forms, strikes = draft.abilities_of(creature), _forms(draft, creature), _strikes(creature)
    taken, new = {each.name.casefold() for each in had}, list[Ability]()
    for item, lot in by_item.items():
        armed = strikes[item] or _arm(draft, creature, lot.strikes or strikes_named(item))
        if (lot.forms or not armed) and not forms[item]:
            new += [each for each in lot.forms or [Ability.of_an_item(item)] if each.name.casefold() not in taken]
    if new:
        set_abilities(draft, creature, new, kept=had)


def lose(draft: Draft, creature: Creature, counts: Mapping[str, int | None]) -> list[Lot]:
    """None is all of them. Each lot is named as the inventory spelt it."""
    creature = draft.creatures[creature.id]
    inventory, forms, strikes = dict(creature.inventory), _forms(draft, creature), _strikes(creature)
    lots = []
    for name, count in counts.items():
        if not (item := item_named(inventory, name)):
            words = _("{name} carries no {item}.")
            raise NotFound("no_such_item", words.format(name=term(creature.name), item=term(name)))
        lots.append(lot := Lot(item, inventory[item] if count is None else count, forms[item], strikes[item]))
        if lot.number > inventory[item]:
            words = _("{name} has only {count} of {item}.")
            raise Refusal("too_few", words.format(name=term(creature.name), count=inventory[item], item=term(item)))
        inventory[item] -= lot.number
        if not inventory[item]:
            del inventory[item]
    _strip(draft, creature, [lot for lot in lots if lot.name not in inventory])
    draft.change(creature, inventory=inventory)
    return lots


def _strip(draft: Draft, creature: Creature, gone: Sequence[Lot]) -> None:
    if forms := {each.name for lot in gone for each in lot.forms}:
        set_abilities(draft, creature, (), kept=[it for it in draft.abilities_of(creature) if it.name not in forms])
    if weapons := {each.name for lot in gone for each in lot.strikes}:
        own = creature.as_on_its_sheet()
        draft.put(own.but(strikes=tuple(each for each in own.strikes if each.name not in weapons)))


def _may_go_along(draft: Draft, form: Ability, taker: Creature) -> bool:
    """A seat may have written it. It must not come to work by itself on another's creature, or pass for the GM's."""
    return draft.context.sender.controls(taker) or bool(
        taker.seat and not (form.passive or form.triggers or form.rules)
    )


def _making(strike: Strike) -> object:
    return strike.potency, parse_damage(strike.damage)[0].dice, {*filter(is_of_its_making, strike.traits)}


def _name_for(taker: Creature, item: str, strikes: Sequence[Strike]) -> str:
    """A weapon is not counted with another of its name that has other runes."""
    names = (item if number == 1 else f"{item[:66]} {number}" for number in counting(1))
    theirs = ((name, find_strike(taker, name)) for name in names)
    return next(name for name, it in theirs if not it or _making(it) == _making(strikes[0]))


def _hand_over_uses(draft: Draft, giver: Creature, taker: Creature, form: Ability) -> None:
    """A wand that has been used today has been used, whoever holds it. Those that have not are given first."""
    now, had = draft.creatures[giver.id], daily_uses(giver, form)
    kept = daily_uses(now, form).used if item_of(now.inventory, form.name) else 0
    if gone := had.used - kept:
        draft.change(now, used_today=now.used_today | {had.name: kept})
        taker = draft.creatures[taker.id]
        name, used, most = daily_uses(taker, form)
        draft.change(taker, used_today=taker.used_today | {name: min(used + gone, most)})


def hand_over(draft: Draft, giver: Creature, taker: Creature, counts: Mapping[str, int]) -> list[Lot]:
    """Gives the lots as the giver had them."""
    giver, taker = draft.creatures[giver.id], draft.creatures[taker.id].as_on_its_sheet()
    trusted = draft.context.sender.controls(taker) or taker.in_party
    lost, gained = lose(draft, giver, counts), []
    for lot in lost:
        strikes = [
            it.but(rules=(), traits=tuple(each for each in it.traits if each not in _OF_ITS_WIELDER))
            for it in lot.strikes
            if it.category and trusted
        ]
        name = _name_for(taker, lot.name, strikes) if strikes else lot.name
        if strikes := [each.but(name=(name + each.name[len(lot.name) :])[:80]) for each in strikes]:
            taker = taker.but(strikes=(*taker.strikes, *strikes))  # for the next weapon's name
        forms = lot.forms if all(_may_go_along(draft, each, taker) for each in lot.forms) else ()
        gained.append(Lot(name, lot.number, forms, strikes))
    gain(draft, taker, *gained)
    for form in {daily_uses(giver, it).name: it for lot in lost for it in lot.forms if it.per_day}.values():
        _hand_over_uses(draft, giver, taker, form)
    return lost


def earn(draft: Draft, creature: Creature, coins: Coins) -> None:
    purse = draft.creatures[creature.id].coins.plus(coins)
    if not purse.fits:
        raise TooLarge("too_many", _("A creature has at most {limit} of each coin.").format(limit=limits.COINS))
    draft.change(creature, coins=purse)


def pay(draft: Draft, creature: Creature, coins: Coins) -> None:
    purse = draft.creatures[creature.id].coins
    if purse.in_copper < coins.in_copper:
        raise Refusal("too_few", _("{name} does not have that much money.").format(name=term(creature.name)))
    draft.change(creature, coins=purse.plus(coins, -1))
