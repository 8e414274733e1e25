"""What goes on a creature's hotbar and in which order, and how its spells are grouped."""

from collections.abc import Sequence
from typing import NamedTuple

from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter, remembered
from app.encounter.queries.abilities import find_ability
from app.encounter.rulebook.entries import BASIC_ACTIONS
from app.i18n import _
from app.web.render.offers import Offer, StrikeOffer, Uses, focus_of, offer, slots_of
from app.web.render.readouts import Basis, deeds

_ROW = 88
"""About how many letters' width of buttons a row holds on a laptop."""


def _waits_for_its_trigger(ability: Ability) -> bool:
    return bool(ability.triggers) and (ability.reaction or not ability.actions)


def _width(button: StrikeOffer | Ability) -> int:
    name = button.name if isinstance(button, Ability) else button.strike.name
    return min(22, max(14, len(name) + 4))


def _within_ranks(creature: Creature, spells: list[Ability]) -> list[Ability]:
    """Without those that are in the book but above every slot, even after a night's rest."""
    top = max((rank for rank in creature.slots if (uses := slots_of(creature, rank)) and uses.most), default=None)
    return [each for each in spells if top is None or not _keys(each)[0].isdecimal() or (each.rank or 0) <= top]


def _likeliest(spells: Sequence[Ability]) -> list[Ability]:
    """An attack cantrip, then focus spells, then the highest ranks. Spending a slot does not move them."""
    cantrip = next((each for each in spells if "cantrip" in each.traits and each.damage), None)

    def place(spell: Ability) -> tuple[bool, bool, bool, bool, int]:
        rank = max((spell.rank or 0, *spell.prepared))
        later = spell is not cantrip, spell.automation == "none", "focus" not in spell.traits
        return *later, "cantrip" in spell.traits, -rank

    forms: dict[str, Ability] = {}
    for each in sorted(spells, key=place):
        forms.setdefault(each.stem, each)
    return list(forms.values())


@remembered(lambda state: None, keep=32)
def arranged(view: Encounter, basis: Basis) -> list[Offer | StrikeOffer]:
    """Pins, every Strike, action and item, and spells to fill the row. The other spells are behind their ranks."""
    creature = view.creatures[basis.creature.id]
    strikes = {each.strike.name: each for each in deeds(view, basis).strikes}
    usable = [each for each in view.abilities_of(creature) if not (each.passive or _waits_for_its_trigger(each))]
    actions = [each for each in usable if not each.rank or each.is_item]
    actions.sort(key=lambda each: (each.is_item, each.reaction, each.automation == "none"))
    shield = [BASIC_ACTIONS["raise-a-shield"]] if creature.whole_shield else []
    pinned = (strikes.get(name) or find_ability(view, creature, name) for name in creature.pins)
    chosen: list[StrikeOffer | Ability] = []
    for each in (*filter(None, pinned), *strikes.values(), *shield, *actions):
        if not (any(each is other for other in chosen) or (isinstance(each, Ability) and each.passive)):
            chosen.append(each)
    spells = [each for each in usable if each.rank and not (each.is_item or each.name in creature.pins)]
    room = -sum(map(_width, chosen)) % _ROW if chosen else _ROW
    for spell in _likeliest(_within_ranks(creature, spells)):
        if (room := room - _width(spell)) < 0:
            break
        chosen.append(spell)
    return [offer(view, creature, each) if isinstance(each, Ability) else each for each in chosen]


class SpellGroup(NamedTuple):
    key: str
    """A rank, or the trait of those that take no slot."""
    title: str
    uses: Uses | None
    spells: list[Ability]


def _keys(spell: Ability) -> list[str]:
    """One that is prepared at two ranks is under both."""
    slotless: list[str] = [each for each in ("cantrip", "focus", "innate") if each in spell.traits]
    ranks = [rank for rank in spell.prepared if rank >= (spell.rank or 1)] or [spell.rank or 1]
    return slotless[:1] or list(map(str, ranks))


@remembered(lambda state: None, keep=32)
def spell_groups(view: Encounter, basis: Basis) -> list[SpellGroup]:
    creature = basis.creature
    groups = [
        SpellGroup("cantrip", _("Cantrips"), None, []),
        SpellGroup("focus", _("Focus"), focus_of(creature), []),
        SpellGroup("innate", _("Innate"), None, []),
        *(SpellGroup(str(n), _("Rank %(rank)d") % {"rank": n}, slots_of(creature, n), []) for n in range(1, 11)),
    ]
    by_key = {each.key: each for each in groups}
    for spell in view.abilities_of(creature):
        for key in dict.fromkeys(_keys(spell)) if spell.rank and not (spell.passive or spell.is_item) else ():
            by_key[key].spells.append(spell)
    return [each for each in groups if each.spells or (each.uses and each.uses.most)]
