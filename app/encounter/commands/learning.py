"""A creature's list of spells and abilities."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app import limits
from app.encounter.commands.base import ByCreature
from app.encounter.draft import Draft
from app.encounter.heroes.editing import tell_edit
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.queries.abilities import need_ability
from app.encounter.rulebook.entries import ability_named
from app.encounter.turns.entering import set_abilities
from app.errors import NotFound
from app.i18n import _, term
from app.rules.value import Name


class Learn(ByCreature):
    """Add spells, feats or monsters' abilities by name, or a home-made ability. One of the same name is replaced."""

    type: Literal["learn"]
    spells: tuple[Name, ...] = Field((), max_length=limits.ABILITIES)
    abilities: tuple[Name, ...] = Field((), max_length=limits.ABILITIES, description="From the built-in rulebook.")
    ability: Ability | None = None
    replaces: Name | None = Field(None, description="The name that `ability` had before it was edited.")

    @model_validator(mode="after")
    def _has_something(self) -> Self:
        if not self.spells and not self.abilities and not self.ability:
            raise ValueError(_("give spells, abilities or an ability"))
        return self

    def act(self, draft: Draft, creature: Creature) -> None:
        learned = [self.ability] if self.ability else []
        for name in self.spells:
            if not (forms := draft.context.library.spell(name)):
                raise NotFound("no_such_spell", _("The library has no spell called {name}.").format(name=term(name)))
            learned += forms
        for name in self.abilities:
            if not (known := ability_named(name)):
                raise NotFound("no_such_ability", _("The rulebook has nothing called {name}.").format(name=term(name)))
            learned.append(known)
        stems = {each.stem for each in learned}
        kept = (
            each
            for each in draft.abilities_of(creature)
            if not (each.name_only and each.stem in stems) and each.name != self.replaces
        )
        set_abilities(draft, creature, [*kept, *learned])
        tell_edit(draft, creature)


class Forget(ByCreature):
    type: Literal["forget"]
    ability: Name

    def act(self, draft: Draft, creature: Creature) -> None:
        gone = need_ability(draft, creature, self.ability)
        set_abilities(draft, creature, [each for each in draft.abilities_of(creature) if each is not gone])
        tell_edit(draft, creature)
