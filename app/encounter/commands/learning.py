"""A creature's list of spells and abilities."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app import limits
from app.encounter.commands.base import ByCreature
from app.encounter.draft import Draft
from app.encounter.heroes.belongings import lose
from app.encounter.heroes.editing import tell_edit
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import Rule, StrikeStep
from app.encounter.model.rule import AddDice, Modify
from app.encounter.queries.abilities import find_ability, need_ability, setting_of
from app.encounter.queries.targeting import find_strike, need_strike
from app.encounter.rulebook.entries import FEATS, MOVEMENTS, ability_named, present_slug, present_spell
from app.encounter.turns.entering import add_abilities, set_abilities
from app.errors import NotFound, Refusal
from app.i18n import _, term
from app.rules.checks.dice import Damage
from app.rules.value import Name, Value


class SavedStrike(Value):
    """A Strike with the changes that the `strike` command takes, kept as an ability of one step."""

    name: Name
    strike: Name
    more_damage: Damage | None = None
    bonus: int = Field(0, ge=-99, le=99)
    actions: int = Field(1, ge=0, le=3)
    counts_as: int = Field(1, ge=0, le=3)

    def ability_of(self, draft: Draft, creature: Creature) -> Ability:
        """It may take the place of another that is one Strike, and of nothing else."""
        same = find_ability(draft, creature, self.name)
        if find_strike(creature, self.name) or (same and [each.step for each in same.steps] != ["strike"]):
            words = _("{name} has something called {ability} already.")
            raise Refusal("name_taken", words.format(name=term(creature.name), ability=term(self.name)))
        rules: list[Rule] = [Modify(to="attack", value=self.bonus, type="untyped")] if self.bonus else []
        rules += [AddDice(damage=self.more_damage)] if self.more_damage else []
        step = StrikeStep(named=need_strike(creature, self.strike).name, counts_as=self.counts_as, rules=tuple(rules))
        return Ability(name=self.name, actions=self.actions, steps=(step,))


def _rename_setting(draft: Draft, creature: Creature, old: str, new: str | None) -> None:
    """A reaction's setting goes with it. Left behind, it would bring back the rulebook's of that name."""
    others = [each for each in creature.reactions if present_slug(each.name) != present_slug(old)]
    if len(others) < len(creature.reactions):
        moved = [setting_of(creature, old).but(name=new)] if new else []
        draft.change(creature, reactions=(*others, *moved))


def _rename_pin(draft: Draft, creature: Creature, old: str, new: str | None) -> None:
    if old in creature.pins:
        renamed = (new if each == old else each for each in creature.pins)
        draft.change(draft.creature(creature.id), pins=tuple(dict.fromkeys(filter(None, renamed))))


class Learn(ByCreature):
    """Add spells, feats or monsters' abilities by name, or a home-made ability. One of the same name is replaced."""

    type: Literal["learn"]
    spells: tuple[Name, ...] = Field((), max_length=limits.ABILITIES)
    abilities: tuple[Name, ...] = Field((), max_length=limits.ABILITIES, description="From the built-in rulebook.")
    ability: Ability | None = None
    strike: SavedStrike | None = None
    replaces: Name | None = Field(None, description="The name that `ability` had before it was edited.")

    @model_validator(mode="after")
    def _has_something(self) -> Self:
        if not self.spells and not self.abilities and not self.ability and not self.strike:
            raise ValueError(_("give spells, abilities or an ability"))
        return self

    def act(self, draft: Draft, creature: Creature) -> None:
        learned = [self.ability] if self.ability else []
        learned += [self.strike.ability_of(draft, creature)] if self.strike else []
        for name in self.spells:
            if not (forms := draft.context.library.spell(name) or draft.context.library.spell(present_spell(name))):
                raise NotFound("no_such_spell", _("The library has no spell called {name}.").format(name=term(name)))
            learned += forms
        for name in self.abilities:
            if not (known := ability_named(name)):
                raise NotFound("no_such_ability", _("The rulebook has nothing called {name}.").format(name=term(name)))
            learned += [known, *(FEATS.granted_by(known.slug) if known.slug in FEATS else ())]
        kept = list(draft.abilities_of(creature))
        if self.ability and self.replaces:
            kept = [self.ability if each.name == self.replaces else each for each in kept]
            if self.ability.name != self.replaces:
                _rename_setting(draft, creature, self.replaces, self.ability.name)
                _rename_pin(draft, creature, self.replaces, self.ability.name)
        add_abilities(draft, creature, kept, learned)
        tell_edit(draft, creature)


class Forget(ByCreature):
    type: Literal["forget"]
    ability: Name

    def act(self, draft: Draft, creature: Creature) -> None:
        gone = need_ability(draft, creature, self.ability)
        set_abilities(draft, creature, [each for each in draft.abilities_of(creature) if each is not gone])
        if gone.is_item and gone.name in creature.inventory:
            lose(draft, creature, {gone.name: None})
        _rename_setting(draft, creature, gone.name, None)
        _rename_pin(draft, creature, gone.name, None)
        tell_edit(draft, creature)


class Pin(ByCreature):
    """Keep a Strike, a spell, an ability or a basic action at the front of the creature's hotbar, or let it go."""

    type: Literal["pin"]
    name: Name
    pinned: bool = True

    def act(self, draft: Draft, creature: Creature) -> None:
        chosen = find_strike(creature, self.name) or need_ability(draft, creature, self.name)
        if isinstance(chosen, Ability) and (chosen.passive or chosen.slug in MOVEMENTS):
            raise Refusal("no_button", _("{name} has no button to pin.").format(name=term(chosen.name)))
        # A pin whose Strike or ability has gone takes up no room.
        there = (each for each in creature.pins if find_strike(creature, each) or find_ability(draft, creature, each))
        pins = [each for each in there if each != chosen.name] + ([chosen.name] if self.pinned else [])
        if len(pins) > limits.PINS:
            raise Refusal("too_many_pins", _("A hotbar takes at most {limit} pins.").format(limit=limits.PINS))
        draft.change(creature, pins=tuple(pins))
        draft.tell("pinned", creature, secret=not creature.in_party, name=chosen.name, pinned=self.pinned)
