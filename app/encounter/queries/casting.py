"""Which list and which slot a spell is cast from, and at what rank and DC.

A sheet's `slots` are the totals by rank. Any that no list accounts for are loose, and take any spell.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from app.encounter.model.ability import Ability
from app.encounter.model.check import Check
from app.encounter.model.creature import Creature
from app.encounter.model.feature import slug_of, stem_of
from app.encounter.model.spell_list import SpellList, SpentSlot
from app.encounter.rulebook.entries import present_spell
from app.errors import NotFound, RuleRefusal
from app.i18n import _, term


class Uses(NamedTuple):
    left: int
    most: int


class SlotChoice(NamedTuple):
    slot: SpentSlot
    """What casting from it would spend."""
    uses: Uses


def spell_slug(name: str) -> str:
    """The same for each form of a spell, and for its old name."""
    return slug_of(present_spell(stem_of(name)))


def is_among(spell: Ability, names: tuple[str, ...]) -> bool:
    return spell_slug(spell.name) in map(spell_slug, names)


def need_list(creature: Creature, name: str) -> SpellList:
    for each in creature.spell_lists:
        if each.name.casefold() == name.casefold():
            return each
    words = _("{name} has no spell list called {list}.")
    raise NotFound("no_such_list", words.format(name=term(creature.name), list=term(name)))


def lists_of(creature: Creature, spell: Ability) -> list[SpellList]:
    """One that no list names, as when it was added by hand, is on the first that could hold it."""
    if spell.rank is None or spell.is_item:
        return []
    kind = next((each for each in ("focus", "innate") if each in spell.traits), None)
    able = [
        each
        for each in creature.spell_lists
        if "cantrip" in spell.traits or (each.kind == kind if kind else each.has_slots)
    ]
    found = [each for each in able if any(is_among(spell, names) for names in each.spells.values())]
    return found or [each for each in able if each.has_slots][:1]


def spent_at(creature: Creature, rank: int) -> list[SpentSlot]:
    """Raising the total by hand gives back those that were spent last."""
    gone = creature.max_slots.get(rank, 0) - creature.slots.get(rank, 0)
    return [each for each in creature.spent_slots if each.rank == rank][: max(0, gone)]


def slots_in(creature: Creature, spell_list: SpellList, rank: int) -> Uses:
    most = spell_list.slots.get(rank, 0)
    left = most - sum(each.spell_list == spell_list.name for each in spent_at(creature, rank))
    return Uses(max(0, min(left, creature.slots.get(rank, 0))), most)


def loose_slots(creature: Creature, rank: int) -> Uses:
    listed = [slots_in(creature, each, rank) for each in creature.spell_lists if rank in each.slots]
    left = max(0, creature.slots.get(rank, 0) - sum(each.left for each in listed))
    return Uses(left, max(left, creature.max_slots.get(rank, 0) - sum(each.most for each in listed)))


def _choices_in(creature: Creature, spell_list: SpellList, spell: Ability, rank: int) -> Iterator[SlotChoice]:
    whole, slot = slots_in(creature, spell_list, rank), SpentSlot(rank=rank, spell_list=spell_list.name)
    if spell_list.kind == "spontaneous":
        known = [each for each, names in spell_list.spells.items() if is_among(spell, names)]
        if rank in known or not known or is_among(spell, spell_list.signature):
            yield SlotChoice(slot, whole)
        return
    if not spell_list.prepared:
        yield SlotChoice(slot, whole)
    elif copies := [each for each in spell_list.prepared_at(rank) if is_among(spell, (each,))]:
        held = slot.but(spell=copies[0])
        left = len(copies) - spent_at(creature, rank).count(held)
        yield SlotChoice(held, Uses(max(0, min(whole.left, left)), len(copies)))


def slot_choices(creature: Creature, spell: Ability) -> list[SlotChoice]:
    """All that could hold it, spent or not: first those that it is prepared in, then the lowest."""
    ranks = [rank for rank in sorted(creature.slots) if rank >= (spell.rank or 1)]
    found = [
        choice
        for each in lists_of(creature, spell)
        if spell.spell_list in (None, each.name)
        for rank in ranks
        if each.slots.get(rank)
        for choice in _choices_in(creature, each, spell, rank)
    ]
    found += [SlotChoice(SpentSlot(rank=rank), uses) for rank in ranks if (uses := loose_slots(creature, rank)).most]
    return sorted(found, key=lambda each: (not (each.slot.spell or each.slot.rank in spell.prepared), each.slot.rank))


def choices_at_its_rank(creature: Creature, spell: Ability) -> list[SlotChoice]:
    return [each for each in slot_choices(creature, spell) if each.slot.rank == spell.rank]


def _usual_slot(creature: Creature, spell: Ability, rank: int | None) -> SpentSlot | None:
    """Failing one that is left, one that is spent, so that the refusal is about the right slot."""
    choices = [each for each in slot_choices(creature, spell) if rank in (None, each.slot.rank)]
    usual = [each for each in choices if each.slot.rank in spell.prepared] or choices
    return next((each.slot for each in sorted(usual, key=lambda each: not each.uses.left)), None)


def as_cast(creature: Creature, ability: Ability, rank: int | None = None, spell_list: str | None = None) -> Ability:
    """With the rank and the DC that its list gives it. Cantrips and focus spells heighten by themselves."""
    if ability.rank is None:
        return ability
    if {"scroll", "wand"} & {*ability.traits}:
        return ability
    lists = lists_of(creature, ability)
    if spell_list and need_list(creature, spell_list) not in lists:
        words = _("{name} is not on the list {list}.")
        raise NotFound("not_on_list", words.format(name=term(ability.name), list=term(spell_list)))
    source = need_list(creature, spell_list) if spell_list else next(iter(lists), None)
    if ability.takes_a_slot:
        slot = _usual_slot(creature, ability.but(spell_list=source.name if source and spell_list else None), rank)
        source = need_list(creature, slot.spell_list) if slot and slot.spell_list else source
        rank = rank or (slot.rank if slot else None)
    elif {"cantrip", "focus"} & {*ability.traits}:
        rank = rank or (source and source.own_rank) or min(10, ceil(creature.level / 2))
    cast = ability.heightened(max(rank or 1, ability.rank))
    if source is None:
        return cast
    casting = None if source.dc is None and source.attack is None else Check(dc=source.dc, bonus=source.attack)
    return cast.with_casting(casting).but(spell_list=source.name, casting=casting)


def why_no_slot(creature: Creature, spell: Ability) -> RuleRefusal | None:
    """For a spell as it is cast. A creature with no slots written down is not counted."""
    if not (spell.takes_a_slot and creature.slots):
        return None
    choices = choices_at_its_rank(creature, spell)
    if any(each.uses.left for each in choices):
        return None
    source = next((each for each in creature.spell_lists if each.name == spell.spell_list), None)
    if any(each.slot.spell for each in choices):
        words = _("{name} has cast each {spell} that was prepared at rank {rank}.")
    elif choices or not (source and source.slots.get(spell.rank or 0)):
        words = _("{name} has no slot of rank {rank} left.")
    elif source.kind == "prepared":
        words = _("{name} has not prepared {spell} at rank {rank}.")
    else:
        words = _("{name} does not know {spell} at rank {rank}, and it is not a signature spell.")
    return RuleRefusal("no_slot", words.format(name=term(creature.name), spell=term(spell.stem), rank=spell.rank))


def with_slot_spent(creature: Creature, spell: Ability) -> Creature:
    """One that the GM casts with no slot for it spends none."""
    creature = creature.but(max_slots=creature.filled_in().max_slots)
    slot = next((each.slot for each in choices_at_its_rank(creature, spell) if each.uses.left), None)
    if slot is None:
        return creature
    spent = (*(each for rank in creature.slots for each in spent_at(creature, rank)), slot)
    left = creature.slots | {slot.rank: creature.slots[slot.rank] - 1}
    return creature.but(slots=left, spent_slots=spent if creature.spell_lists else ())
