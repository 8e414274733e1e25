"""A table's entry as it is now: what today's readers make of its document, with the GM's edits on top."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from app.encounter.heroes.merging import Merge
from app.encounter.model.ability import Ability
from app.encounter.model.sheet import Sheet, StatBlock
from app.errors import Malformed
from app.library.entries import CreatureFile, Entry
from app.storage.cards import PLACED
from app.storage.compendium import Compendium
from app.storage.loading import loaded, or_refused

Contents = Sheet | list[Ability]


def contents_of(entry: Entry) -> Contents:
    return entry.sheet if isinstance(entry, CreatureFile) else entry.forms


def as_stored(row: Mapping[Any, Any]) -> Contents:
    with or_refused():
        return loaded(Sheet, row["data"]) if row["kind"] in PLACED else loaded(list[Ability], row["data"])


def as_it_is_now(row: Mapping[Any, Any], compendium: Compendium) -> Contents:
    """A sheet that has a document has that as `imported`, which tells its edits apart when it is stored."""
    document = compendium.source_of(row["follows"]) if row["follows"] else row["document"]
    stored = as_stored(row)
    if document:
        with suppress(Malformed):
            new = contents_of(compendium.read(document))
            if isinstance(new, Sheet) and isinstance(stored, Sheet):
                own = _with_edits(stored, new) if row["edited"] else new.but(portrait=stored.portrait)
                return own.but(imported=block_of(new))
            return new
    return stored


def block_of(sheet: StatBlock) -> StatBlock:
    return StatBlock.model_construct(**sheet.fields_of(StatBlock))


def _with_edits(own: Sheet, new: Sheet) -> Sheet:
    if own.imported:
        merged = Merge(lambda base, own, new: own).fields(own.imported, block_of(own), block_of(new))
        return Sheet.model_construct(**dict(merged))
    # Nothing says what was edited, so only an ability that is still mere text is read anew.
    read = {each.name: each for each in new.abilities}
    abilities = (
        read.get(each.name, each) if each.description and each.automation == "none" else each for each in own.abilities
    )
    return own.but(abilities=tuple(abilities))
