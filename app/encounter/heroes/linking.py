"""Giving a hero's spells, feats and items their rules and their text from the library."""

from collections.abc import Iterable
from typing import Literal

from app.encounter.draft import Library
from app.encounter.model.ability import Ability
from app.encounter.model.sheet import Sheet
from app.encounter.turns.entering import written_out

_MECHANICS = "name", "rules", "steps", "damage", "healing", "effect", "outcomes", "text"


def with_its_rules(sheet: Sheet, library: Library) -> Sheet:
    """Its file gets them too, so that they are not taken for edits when a later release has better ones."""
    own, file = in_full(sheet.abilities, library), sheet.imported
    if file:
        file = file.but(abilities=own if file.abilities == sheet.abilities else in_full(file.abilities, library))
    return sheet.but(abilities=own, imported=file)


def in_full(abilities: Iterable[Ability], library: Library) -> tuple[Ability, ...]:
    """Written out, and with the library's text for those that have only the rulebook's mechanics."""
    return tuple(_with_its_text(each, library) for each in written_out(abilities, library))


def _with_its_text(ability: Ability, library: Library) -> Ability:
    if ability.description or ability.name_only:
        return ability
    kind: Literal["spell", "item", "feat"] = "spell" if ability.rank else "item" if ability.is_item else "feat"
    forms = library.imported(kind, ability.stem if ability.rank else ability.name)
    same = (each for each in forms if all(getattr(each, name) == getattr(ability, name) for name in _MECHANICS))
    return next((ability.but(description=each.description) for each in same), ability)
