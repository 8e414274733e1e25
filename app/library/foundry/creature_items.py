"""The items of a Foundry creature or hazard: its Strikes, abilities, spells, shield and Lores."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.feature import EffectRules, stem_of
from app.encounter.model.passage import accounted_for
from app.encounter.model.rule import Toggle
from app.encounter.model.sheet import Strike
from app.errors import first_fault
from app.i18n import _
from app.library.entries import told_apart
from app.library.foreign import Foreign
from app.library.foundry import known, strikes
from app.library.foundry.action import alternatives_in, read_action
from app.library.foundry.casting import Casting
from app.library.foundry.effects import NOT_ALL_READ, effects_in
from app.library.foundry.elements.bearing import Bearing, Element
from app.library.foundry.elements.reading import read_elements
from app.library.foundry.hits import as_a_coating
from app.library.foundry.items import FoundryItem, Valued
from app.library.foundry.linking import with_linked_effects
from app.library.foundry.reactions import with_its_triggers
from app.library.foundry.spell import read_spell
from app.library.foundry.standing import switched_in, with_its_elements, without_idle_toggles
from app.library.foundry.stat_block import Block, html_of
from app.library.foundry.triggers.phrases import Reactor
from app.rules.checks.conditions import CONDITIONS
from app.rules.space.space import Size
from app.rules.value import slug

_WATCHED = {
    "reactive-strike": "reactive-strike",
    "attack-of-opportunity": "reactive-strike",
    "shield-block": "Shield Block",
}
_OF_A_SHEET = {"Immunity", "Weakness", "Resistance", "FastHealing"}
_ORDER = {"melee": 0, "spell": 2}
"""Strikes come before the abilities that name them, and spells after the entries that cast them."""


class _Most(Foreign):
    max: int


class _Shield(Foreign):
    acBonus: int
    hardness: int
    hp: _Most


def _goes_on_the_sheet(element: Element) -> bool:
    key = str(element.get("key"))
    return key == "Strike" or (key in _OF_A_SHEET and not element.get("predicate"))


class ItemsReader:
    """One that cannot be read is named, and spoils no other. What gear adds is in the stat block's totals already."""

    def __init__(self, name: str, size: Size, items: list[FoundryItem], traits: list[str], warnings: list[str]) -> None:
        self.warnings = warnings
        self.strikes, self._named, self.lores = list[Strike](), dict[str, Ability](), dict[str, int]()
        self.left = list(items)
        """The items, less the elements that have become rules."""
        self._block, self._casting = Block(name, size, self.strikes, items, traits), Casting()
        self._gear = [each for each in items if each.type == "weapon" or each.rules][: limits.ABILITIES]
        self._bearing = Bearing(name, switched=switched_in(each for each in self._gear if each.type == "action"))
        self._reactions, self._shield = dict[str, dict[str, Any]](), dict[str, int]()
        ordered = sorted(enumerate(items), key=lambda pair: _ORDER.get(pair[1].type, 1))
        self._read([each for each in ordered if each[1].type == "melee"])
        self._read_ruled_strikes()
        self._read([each for each in ordered if each[1].type != "melee"])
        self.abilities = without_idle_toggles(self._named.values(), self.strikes)

    def fields(self) -> dict[str, Any]:
        return self._casting.fields() | {
            "strikes": told_apart(self.strikes[:100]),
            "reactions": list(self._reactions.values()),
            "shield": self._shield or None,
        }

    @contextmanager
    def _reading(self, item: FoundryItem) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            fault = first_fault(error.errors()) if isinstance(error, ValidationError) else error
            self.warnings.append(_("{name} was left out: {fault}.").format(name=item.short_name, fault=fault))

    def _read(self, items: list[tuple[int, FoundryItem]]) -> None:
        for place, item in items:
            with self._reading(item):
                self._item(place, item)

    def _read_ruled_strikes(self) -> None:
        for item in self._block.items:
            for element in (each for each in item.rules if each.get("key") == "Strike"):
                with self._reading(item):
                    self.strikes.append(strikes.read_rule(element, self._block.size, item.short_name))

    def _item(self, place: int, item: FoundryItem) -> None:
        match item.type:
            case "melee":
                self._strike(item)
            case "action" if watched := _WATCHED.get(str(item.system.get("slug") or slug(stem_of(item.name)))):
                special = None if slug(item.name) in _WATCHED else item.short_name
                only = known.only_strikes(read_action(item), self._block)
                self._reactions[watched] = {"name": watched, "trigger": special, "only": only}
                if special:
                    self._add(read_action(item).but(passive=True, reaction=False))
            case "action":
                for each in alternatives_in(item) or [item]:
                    self._action(place, each)
            case "effect":
                # Its name keeps its heading, so that it does not take the place of the spell.
                effect, *variants = effects_in(item)
                self._constant(item.short_name, effect.rules, whole=effect.whole and not variants)
            case "condition" if (name := slug(item.short_name)) in CONDITIONS:
                value = Valued[int | None].model_validate(item.system.get("value") or {"value": None}).value
                self._constant(item.short_name, EffectRules.model_validate({"conditions": {name: value or 1}}))
            case "consumable":
                for coating in as_a_coating(item, self._block):
                    self._add(coating)
            case "lore":
                self.lores[item.short_name] = Valued[int].model_validate(item.system.get("mod")).value
            case "shield":
                shield = _Shield(**item.system)
                hp = {"hp": shield.hp.max, "broken_at": shield.hp.max // 2}
                self._shield = {"bonus": shield.acBonus, "hardness": shield.hardness, **hp}
            case "spellcastingEntry":
                self._casting.add_entry(item)
            case "spell":
                for form in self._casting.add_spell(item, read_spell(item).forms):
                    self._add(form)

    def _strike(self, item: FoundryItem) -> None:
        strike = strikes.read_melee(item, self._block.size, self._gear)
        read = read_elements(item.rules, replace(self._bearing, name=strike.name, own_strikes=()))
        self.strikes.append(strike.but(rules=tuple(each for each in read.rules if not isinstance(each, Toggle))))
        if any(each.get("key") != "RollOption" for each in read.unread):
            self.warnings.append(_("{name} has rules that are not read.").format(name=strike.name))

    def _constant(self, name: str, effect: EffectRules, *, whole: bool = True) -> None:
        """A condition or an effect that the file has on the creature already, as of a constant spell."""
        if effect != EffectRules():
            self._add(Ability(name=name, aim="self", passive=True, effect=effect, text=None if whole else NOT_ALL_READ))

    @property
    def _reactor(self) -> Reactor:
        radii = [each.get("radius") for item in self._gear for each in item.rules if each.get("key") == "Aura"]
        return Reactor(self._block.name, self.strikes, radii[0] if len(radii) == 1 and type(radii[0]) is int else None)

    def _action(self, place: int, item: FoundryItem) -> None:
        read = read_action(item, self._block)
        forms = known.with_its_rules(read, item, self._block)
        if forms[0] is read:
            forms = with_linked_effects(with_its_triggers(read, self._reactor) if not read.passive else read, item)
            elements = [each for each in item.rules if not _goes_on_the_sheet(each)]
            forms[0], unread = with_its_elements(forms[0], elements, self._bearing, self._gear)
            left = [each for each in item.rules if each not in elements or each in unread]
            self.left[place] = item.with_system(rules=left)
            forms[0] = _counted(forms[0], item)
        for form in forms:
            self._add(form)

    def _add(self, ability: Ability) -> None:
        other = self._named.setdefault(ability.name.casefold(), ability)
        slotted = ability.takes_a_slot and other.takes_a_slot
        if not slotted and ability.rank and (other.rank, other.traits) != (ability.rank, ability.traits):
            name = f"{ability.name[:65]} (rank {ability.rank})"
            self._named.setdefault(name.casefold(), ability.but(name=name))


def _counted(ability: Ability, item: FoundryItem) -> Ability:
    """Fast healing and regeneration that are no more than the glossary says."""
    match item.rules:
        case [{"key": "FastHealing", "value": int()} as element] if ability.passive and "predicate" not in element:
            usual = html_of(item).removeprefix("<p>").startswith("@Localize") and html_of(item).count("<p>") <= 1
            description = accounted_for(ability.description) if usual else ability.description
            return ability.but(counted_in="the sheet", description=description)
    return ability
