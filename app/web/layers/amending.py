"""What a viewer may change on the newest card.

A player's come only from the card and the events that the player was told of, so they never change for a secret.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.encounter.amending import may_amend
from app.encounter.board.view import Viewer
from app.encounter.model.event import Facts
from app.encounter.model.state import Encounter
from app.encounter.model.tray import Subject
from app.live.room import as_told
from app.rules.value import Id
from app.storage.journal import Entry
from app.web.render.painter import Piece

_HERO_POINT_BUTTONS = 4


class Row(NamedTuple):
    roll: str
    subject: Subject
    creature: Id
    name: str
    type: str = ""
    facts: Facts | None = None
    hero_points: int = 0
    """Those that it has, if one could be spent on this."""
    failed: bool = False

    @property
    def droppable(self) -> list[tuple[str, int | None]]:
        facts = self.facts or {}
        shifts = ((name, None) for name, _by in facts.get("shifts", ()))
        return [*facts.get("modifiers", ()), *facts.get("defences", ()), *shifts]


def amendable_rows(view: Encounter, viewer: Viewer, log: Sequence[Entry]) -> Iterator[Row]:
    """`log` is the viewer's own."""
    replay = log[-1].replay if log else None
    if not (replay and replay.tray.amendables):
        return
    tray, events = replay.tray, [event for entry in log if entry.id in replay.entries for event in entry.events]
    known = (each for each in tray.amendables if each.creature in view.creatures)
    open_to = {each.id: each for each in known if may_amend(viewer, view.creatures[each.creature], each)}
    for type, facts in as_told(events, viewer) if open_to else ():
        if type != "amended" and (each := open_to.pop(facts.get("roll") or "", None)):
            creature = view.creatures[each.creature]
            points = creature.hero_points if each.subject == "check" and not each.lucky else 0
            yield Row(each.id, each.subject, creature.id, creature.name, type, facts, points, each.failed)
    spared = {each.roll for each in tray.amendments}
    for each in open_to.values():
        if each.subject == "target" and each.id not in spared:
            yield Row(each.id, "target", each.creature, view.creatures[each.creature].name)


def amending_pieces(view: Encounter, viewer: Viewer, log: Sequence[Entry], dialogs: str) -> Iterator[Piece]:
    """Only the buttons. The rows are fetched when they are opened, since a card may have very many."""
    if rows := list(amendable_rows(view, viewer, log)):
        rerollable = [each for each in rows if each.hero_points][:_HERO_POINT_BUTTONS]
        yield Piece(f"amend-{log[-1].id}", "amending.buttons", (rerollable, f"{dialogs}/amend"))
