"""Rules that reach a creature from the library."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from app.encounter.commands.base import Change, OnCreature
from app.encounter.draft import Draft
from app.encounter.effects.lasting import give_effect
from app.encounter.heroes.belongings import Lot, gain
from app.encounter.heroes.editing import tell_edit
from app.encounter.heroes.linking import with_its_rules
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import ChooseStep, EffectRules, GiveStep, Option
from app.encounter.model.frames import Running
from app.encounter.model.occasion import Item, Occasion
from app.encounter.turns.entering import add_abilities, write_sheet
from app.errors import Malformed
from app.i18n import _
from app.rules.value import Id, Name

_MOST_OPTIONS = 10


class GiveFromLibrary(OnCreature):
    """A spell, action, feat or item joins its list, in place of any of that name. An effect is put on it."""

    type: Literal["give_from_library"]
    entry: Id
    option: Name | None = Field(None, description="Which variant of an effect, such as `fire`. By default it asks.")

    def act(self, draft: Draft, creature: Creature) -> None:
        kind, forms = draft.context.library.gift(self.entry)
        if kind == "effect":
            self._put_on(draft, creature, forms)
            return
        add_abilities(draft, creature, draft.abilities_of(creature), forms)
        if kind == "item":
            name = forms[0].name
            gain(draft, creature, Lot(name if len(forms) == 1 else name.rpartition(" (")[0] or name))
        tell_edit(draft, creature)

    def _put_on(self, draft: Draft, creature: Creature, forms: Sequence[Ability]) -> None:
        named = {each.name.rpartition(" (")[2].removesuffix(")"): each for each in forms}
        chosen = [each for name, each in named.items() if name.casefold() == (self.option or "").casefold()]
        for form in forms if len(forms) == 1 else chosen:
            rules = form.effect or EffectRules()
            draft.created = give_effect(draft, creature, form.name, rules, form.duration, source=creature.id).id
            return
        if self.option or len(named) > _MOST_OPTIONS:
            raise Malformed("no_option", _("Choose one of these: {options}.").format(options=", ".join(named)))
        gifts = {name: GiveStep(name=it.name, effect=it.effect, duration=it.duration) for name, it in named.items()}
        choice = ChooseStep(options=tuple(Option(name=name, do=(step,)) for name, step in gifts.items()))
        item, occasion = Item(name=forms[0].stem), Occasion(origin=creature.id)
        draft.push(Running(creature=creature.id, item=item, steps=(choice,), occasion=occasion, able=False))


class FindRules(Change):
    """Sent by the server after an import: what these heroes had only by name gets its rules."""

    heroes: tuple[Id, ...]

    def apply(self, draft: Draft) -> None:
        library = draft.context.library
        for id in self.heroes:
            if token := draft.creatures.get(id):
                write_sheet(draft, token, with_its_rules(draft.sheet_of(token), library))
                draft.tell("rules_found", token)
            else:
                hero = draft.offstage[id]
                draft.put(hero.but(sheet=with_its_rules(hero.sheet, library)))
                draft.tell("rules_found_offstage", secret=True, name=hero.sheet.name)
