"""Telling of a change made to a sheet by hand."""

from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.differences import differences


def tell_edit(draft: Draft, creature: Creature, type: str = "edited") -> None:
    """The GM is told each value as it was when the command began, and as it is now."""
    before, after = draft.start.creatures[creature.id], draft.creatures[creature.id]
    changes = list(
        differences(draft.start.sheet_of(before).but(imported=None), draft.sheet_of(after).but(imported=None))
    )
    draft.tell(type, after, secret=type != "revealed" and not after.in_party, gm={"changes": changes})
