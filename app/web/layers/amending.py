"""What a viewer may change on the newest card.

A player's come only from the card and the events that the player was told of, so they never change for a secret.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from app.encounter.amending import may_amend
from app.encounter.board.view import ONLOOKER, Viewer
from app.encounter.model.creature import Creature
from app.encounter.model.event import Event, Facts
from app.encounter.model.state import Encounter
from app.encounter.model.tray import Amendable, Subject
from app.live.room import as_told
from app.rules.value import Id
from app.storage.journal import Entry
from app.web.cards import building, wording
from app.web.render.painter import Piece

_HERO_POINT_BUTTONS = 4


class Row(NamedTuple):
    card: Id
    roll: str
    subject: Subject
    creature: Id
    name: str
    seat: Id | None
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


class Controls(NamedTuple):
    """Those on the newest card. The players' screens share them, and each shows only its own seat's."""

    rolls: dict[str, Row]
    targets: dict[Id, str]

    @property
    def seats(self) -> str:
        return _seats(self.rolls.values())

    @property
    def rerollable(self) -> list[Row]:
        by_seat: dict[Id | None, list[Row]] = {}
        for each in self.rolls.values():
            by_seat.setdefault(each.seat, []).extend([each] if each.hero_points else [])
        return [each for rows in by_seat.values() for each in rows[:_HERO_POINT_BUTTONS]]

    def on(self, row: building.Row) -> tuple[str, str]:
        """The query that fetches that row's forms, and the seats that have any."""
        rolls = [self.rolls[each] for each in row.rolls if each in self.rolls]
        target = self.targets.get(row.creature["id"]) if row.creature else None
        ids = filter(None, (*(each.roll for each in rolls), target))
        return "&".join(f"roll={quote(id)}" for id in ids), _seats(rolls)


def _seats(rows: Iterable[Row]) -> str:
    return " ".join(sorted({each.seat for each in rows if each.seat}))


def _is_open_to(viewer: Viewer, creature: Creature, amendable: Amendable) -> bool:
    """The onlooker stands for every seat."""
    return may_amend(Viewer(creature.seat) if viewer == ONLOOKER and creature.seat else viewer, creature, amendable)


def amendable_rows(view: Encounter, viewer: Viewer, log: Sequence[Entry]) -> Iterator[Row]:
    """`log` is the viewer's own."""
    replay = log[-1].replay if log else None
    if not (replay and replay.tray.amendables):
        return
    tray, events = replay.tray, [event for entry in log if entry.id in replay.entries for event in entry.events]
    known = (each for each in tray.amendables if each.creature in view.creatures)
    open_to = {each.id: each for each in known if _is_open_to(viewer, view.creatures[each.creature], each)}
    for type, facts in as_told(events, viewer) if open_to else ():
        if type != "amended" and (each := open_to.pop(facts.get("roll") or "", None)):
            creature = view.creatures[each.creature]
            points = creature.hero_points if each.subject == "check" and not each.lucky else 0
            yield Row(
                log[-1].id,
                each.id,
                each.subject,
                creature.id,
                creature.name,
                creature.seat,
                type,
                facts,
                points,
                each.failed,
            )
    spared = {each.roll for each in tray.amendments}
    for each in open_to.values():
        if each.subject == "target" and each.id not in spared:
            yield Row(log[-1].id, each.id, "target", each.creature, view.creatures[each.creature].name, None)


def controls_of(view: Encounter, viewer: Viewer, log: Sequence[Entry]) -> Controls | None:
    """Only the buttons. The forms are fetched when they are opened, since a card may have very many."""
    rows = list(amendable_rows(view, viewer, log))
    rolls = {each.roll: each for each in rows if each.subject != "target"}
    return Controls(rolls, {each.creature: each.roll for each in rows if each.subject == "target"}) if rows else None


def _may_be_word(view: Encounter, viewer: Viewer, event: Event) -> bool:
    """Most screens need not build the card to know that it has none for them."""
    if event.public and event.type == "acted":
        actor = view.creatures.get(building.Told(event.type, event.public).id_of("who") or "")
        return bool(actor and viewer.controls(actor))
    return bool(event.public) and event.type == "learned"


def _word_of_it(view: Encounter, viewer: Viewer, card: building.Card) -> building.Told | None:
    """What the party has just been told, or a deed of the player's own of which the card shows nothing more."""
    match card.blocks:
        case [building.Line([told])] if told.type == "learned":
            return told
        case [building.Deed(head, [])] if head and (actor := view.creatures.get(head.id_of("who") or "")):
            return head if viewer.controls(actor) else None
    return None


def amending_pieces(view: Encounter, viewer: Viewer, log: Sequence[Entry], dialogs: str) -> Iterator[Piece]:
    """The newest card in brief: the row that a Hero Point would reroll, or else the last that may be changed."""
    if viewer == ONLOOKER or not log:
        return
    controls, id = controls_of(view, viewer, log), f"amend-{log[-1].id}"
    if not controls and (viewer.is_gm or not any(_may_be_word(view, viewer, each) for each in log[-1].events)):
        return
    told = [each for entry in building.actions_in(log)[-1] for each in as_told(entry.events, viewer)]
    card = building.card_of(told)
    if controls:
        rerollable = controls.rerollable[:_HERO_POINT_BUTTONS]
        rows = [row for deed in card.deeds for row in deed.rows if controls.on(row)[0]]
        rows = [row for row in rows if any(each.roll in row.rolls for each in rerollable)] or rows
        roll = next(reversed(rerollable or controls.rolls.values()), None)
        recalled = next((facts for type, facts in told if type == "recalled"), None)
        yield Piece(id, "latest.latest", (rows[-1] if rows else None, roll, wording, rerollable, recalled, dialogs))
    elif word := _word_of_it(view, viewer, card):
        yield Piece(id, "latest.word", (word,))
