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


def _rows(view: Encounter, viewer: Viewer, card: Sequence[Entry]) -> Iterator[Row]:
    assert card[-1].replay
    tray = card[-1].replay.tray
    known = (each for each in tray.amendables if each.creature in view.creatures)
    open_to = {each.id: each for each in known if may_amend(viewer, view.creatures[each.creature], each)}
    rerolling = set[Id]()
    for type, facts in as_told([event for entry in card for event in entry.events], viewer):
        if type == "hero_point":
            rerolling.add(facts["who"]["id"])
        elif type != "amended" and (each := open_to.pop(facts.get("roll") or "", None)):
            creature = view.creatures[each.creature]
            # Fortune may come from an effect that only the GM knows of.
            barred = each.subject != "check" or (each.lucky if viewer.is_gm else creature.id in rerolling)
            rerolling -= {creature.id}
            points = 0 if barred else creature.hero_points
            yield Row(each.id, each.subject, creature.id, creature.name, type, facts, points, each.failed)
    spared = {each.roll for each in tray.amendments}
    for each in open_to.values():
        if each.subject == "target" and each.id not in spared:
            yield Row(each.id, "target", each.creature, view.creatures[each.creature].name)


def amending_pieces(view: Encounter, viewer: Viewer, log: Sequence[Entry]) -> Iterator[Piece]:
    replay = log[-1].replay if log else None
    if replay and replay.tray.amendables:
        card = [entry for entry in log if entry.id in replay.entries]
        if rows := list(_rows(view, viewer, card)):
            yield Piece(f"amend-{card[0].id}", "amending.card", (rows,))
