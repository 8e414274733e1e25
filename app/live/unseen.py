"""A change that the players did not see must not stop their undo, redo or amendment, or they would learn of it.

Entries that changed different entities can trade places in the log, so the unseen ones step aside.
"""

from collections.abc import Iterable

from app.encounter.model.state import Key
from app.storage.journal import Entry, Journal

_FARTHEST = 100


def _keys(journal: Journal, numbers: range) -> set[Key]:
    return {key for swap in journal.swaps(numbers[0], numbers[-1]).values() for key in swap}


def to_the_top(journal: Journal, seen: Entry, standing: int) -> dict[int, int]:
    """New numbers that put the players' newest entry, with the rest of its card, after the unseen ones."""
    card = range(seen.number + 1 - (len(seen.replay.entries) if seen.replay else 1), seen.number + 1)
    unseen = range(card.stop, standing + 1)
    if not 0 < len(unseen) <= _FARTHEST or journal.entry(unseen[0]).continues:
        return {}
    if not _keys(journal, card).isdisjoint(_keys(journal, unseen)):
        return {}
    return {number: number + len(unseen) for number in card} | {number: number - len(card) for number in unseen}


def spared_by(journal: Journal, changed: Iterable[Key], undone: range) -> range:
    """The undone entries that can still be redone after an unseen change: all, if they are the players', or none."""
    # An answer is undone and redone with the entry before it, so nothing may come between them.
    if not 0 < len(undone) <= _FARTHEST or journal.entry(undone[0]).continues:
        return range(0)
    theirs = all(entry.sender for entry in journal.entries(upto=undone[-1], count=len(undone)))
    return undone if theirs and _keys(journal, undone).isdisjoint(changed) else range(0)
