"""What goes on a creature's hotbar and in which order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter, remembered
from app.encounter.queries.abilities import find_ability
from app.encounter.queries.carrying import count_left
from app.encounter.queries.casting import is_among, slot_choices
from app.encounter.queries.wielding import weapon_actions
from app.encounter.rulebook.entries import BASIC_ACTIONS
from app.web.render.offers import Offer, StrikeOffer, offer
from app.web.render.readouts import Basis, deeds

_ROW = 88
"""About how many letters' width of buttons a row holds on a laptop."""
_MORE = 8
"""The width of a button that counts those that are left out."""
_FEWEST_SPELLS = 3
"""A character takes a second row rather than show fewer."""
_SPARE = 26
"""Of that row, for the buttons that come and go, such as Sustain."""


def _waits_for_its_trigger(ability: Ability) -> bool:
    return bool(ability.triggers) and (ability.reaction or not ability.actions)


def _width(button: StrikeOffer | Ability) -> int:
    name = button.name if isinstance(button, Ability) else button.strike.name
    return min(26, max(14, len(name) + 4))


def _likeliest(creature: Creature, spells: Sequence[Ability]) -> list[Ability]:
    """Its class's own cantrips and an attack cantrip, then focus spells, then the highest ranks.

    Spending a slot does not move them. One that no slot could hold today, as when it is only in the book, is left out.
    """
    slots = {each.name: slot_choices(creature, each) for each in spells if each.takes_a_slot and creature.slots}
    spells = [each for each in spells if slots.get(each.name, True)]
    cantrip = next((each for each in spells if "cantrip" in each.traits and each.damage), None)
    own = tuple(name for each in creature.spell_lists if each.kind == "focus" for name in each.spells.get(0, ()))

    def place(spell: Ability) -> tuple[bool, bool, bool, bool, int]:
        prepared = (each.slot.rank for each in slots.get(spell.name, ()) if each.slot.spell)
        rank = max((spell.rank or 0, *spell.prepared, *prepared))
        usual = spell is cantrip or (is_among(spell, own) and spell.automation != "none")
        later = not usual, spell.automation == "none", "focus" not in spell.traits
        return *later, "cantrip" in spell.traits, -rank

    forms: dict[str, Ability] = {}
    for each in sorted(spells, key=place):
        forms.setdefault(each.stem, each)
    return list(forms.values())


def _of_one_form(items: list[Ability]) -> list[Ability]:
    """The forms of one scroll would fill the row with buttons whose names are cut short alike."""
    forms = Counter(each.stem for each in items if each.rank)
    return [each for each in items if forms[each.stem] < 2]


class Arranged(NamedTuple):
    tiles: list[Offer | StrikeOffer]
    spells: int
    more: dict[str, int]
    """How many have no tile, by the page of the sheet that lists them."""


def _without(abilities: Iterable[Ability], chosen: Sequence[object]) -> list[Ability]:
    taken = set(map(id, chosen))
    return [each for each in abilities if id(each) not in taken]


def _fitting(abilities: Iterable[Ability], room: int) -> list[Ability]:
    fitting = []
    for each in abilities:
        if (room := room - _width(each)) < 0:
            break
        fitting.append(each)
    return fitting


def _filling(taken: int, pages: dict[str, list[Ability]], *, in_party: bool) -> list[Ability]:
    """A monster has all its actions and items. So has a character, unless they pass two rows, which are then shared."""
    actions, items, spells = pages["actions"], pages["items"], pages["spells"]
    whole = taken + sum(map(_width, actions + items))
    if in_party and whole > 2 * _ROW - _MORE:
        in_turn = chain.from_iterable(zip_longest(actions[::2], actions[1::2], items, spells))
        left_out = _without(actions + items + spells, _fitting(filter(None, in_turn), 2 * _ROW - 3 * _MORE - taken))
        return _without(actions + items + spells, left_out)
    # The GM has had no time to pin a monster's spells, so they get a second row.
    fewest = sum(map(_width, spells[:_FEWEST_SPELLS])) + _MORE * (len(spells) > _FEWEST_SPELLS)
    room = 2 * _ROW - whole
    if in_party:
        room = _ROW - whole if whole + fewest <= _ROW else min(room, max(fewest, room - _SPARE))
    if sum(map(_width, spells)) > room:
        room = room - _MORE if in_party else max(room - _MORE, -(whole + _MORE) % _ROW)
    return actions + items + _fitting(spells, room)


@remembered(lambda state: None, keep=32)
def arranged(view: Encounter, basis: Basis) -> Arranged:
    """Pins and Strikes, and then actions, items and spells while there is room."""
    creature = view.creatures[basis.creature.id]
    strikes = {each.strike.name: each for each in deeds(view, basis).strikes if each.left != 0}
    shield = [BASIC_ACTIONS["raise-a-shield"]] if creature.whole_shield else []
    pinned = (strikes.get(name) or find_ability(view, creature, name) for name in creature.pins)
    first: list[StrikeOffer | Ability] = [*filter(None, pinned), *strikes.values(), *shield]
    first += [each for each in weapon_actions(creature) if each.name not in creature.pins]
    chosen = [*{id(each): each for each in first if not (isinstance(each, Ability) and each.passive)}.values()]
    own = [each for each in view.abilities_of(creature) if not each.passive and count_left(creature, each) != 0]
    usable = _without((each for each in own if not _waits_for_its_trigger(each)), chosen)
    spells = [each for each in usable if each.rank and not each.is_item]
    others = sorted(_without(usable, spells), key=lambda each: (each.reaction, each.automation == "none"))
    pages = {
        "actions": [each for each in others if not each.is_item],
        "items": [each for each in others if each.is_item],
        "spells": _likeliest(creature, spells),
    }
    fit = pages | {"items": _of_one_form(pages["items"])}
    chosen += _filling(sum(map(_width, chosen)), fit, in_party=creature.in_party)
    known = {each.stem for each in own if each.rank and not each.is_item}
    more = {page: len(_without(listed, chosen)) for page, listed in pages.items()}
    more["spells"] = len(known - {each.stem for each in chosen if isinstance(each, Ability)})
    tiles = [offer(view, creature, each) if isinstance(each, Ability) else each for each in chosen]
    return Arranged(tiles, len(known), more)
