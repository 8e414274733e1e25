"""Reading any one of Foundry's pf2e documents, by its type."""

from collections.abc import Callable

from app.library.entries import AbilityFile, Entry
from app.library.foundry.creature import FoundryCreature
from app.library.foundry.effects import read_effect
from app.library.foundry.gains import read_feat, read_gear
from app.library.foundry.hazard import FoundryHazard
from app.library.foundry.items import FoundryItem
from app.library.foundry.kinds import KINDS, Kind
from app.library.foundry.leniency import leniently
from app.library.foundry.links import Document
from app.library.foundry.rulebook_first import with_the_rulebook
from app.library.foundry.spell import read_spell


def _actor(model: type[FoundryCreature | FoundryHazard], document: Document) -> Entry:
    warnings = list[str]()
    return leniently(model, document, warnings, needed=("name",)).read(warnings)


_OF_ITEMS: dict[Kind, Callable[[FoundryItem], Entry]] = {
    "spell": read_spell,
    "action": read_feat,
    "feat": read_feat,
    "item": read_gear,
    "effect": read_effect,
}


def read_document(document: Document) -> Entry:
    """Its type must be in `KINDS`. It raises ValueError for one that cannot be read."""
    kind = KINDS[document["type"]]
    if kind in _OF_ITEMS:
        read = _OF_ITEMS[kind](FoundryItem.model_validate(document))
        return with_the_rulebook(kind, read) if isinstance(read, AbilityFile) else read
    return _actor(FoundryHazard if kind == "hazard" else FoundryCreature, document)
