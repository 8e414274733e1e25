"""The rulebook gives the mechanics of what it knows, and an imported entry of that slug adds its text."""

from dataclasses import replace

from app.encounter.model.feature import slug_of
from app.encounter.model.passage import accounted_for
from app.encounter.rulebook.entries import BASIC_ACTIONS, FEATS, ITEMS
from app.library.entries import AbilityFile

# A monster's ability is left out: its figures are its stat block's, and its own reader checks its words.
_KNOWN = {"feat": (FEATS,), "action": (BASIC_ACTIONS, FEATS), "item": (ITEMS,)}


def with_the_rulebook(kind: str, read: AbilityFile) -> AbilityFile:
    slug, forms = slug_of(read.name), read.forms
    known = next((chapter[slug] for chapter in _KNOWN.get(kind, ()) if slug in chapter), None)
    if known and (kind != "action" or known.takes == forms[0].takes):
        read, forms = replace(read, warnings=[]), [known.but(description=accounted_for(forms[0].description))]
    return replace(read, forms=[each.as_an_item() for each in forms] if kind == "item" else forms)
