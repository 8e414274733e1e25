"""The layers that differ from screen to screen: the selection, the actions, and prompts."""

from collections.abc import Iterator

from app.encounter.board.sight import party
from app.encounter.board.view import PlayersView
from app.encounter.queries.fights import dangers, is_won
from app.encounter.text.naming import effect_name
from app.live.room import as_told
from app.web.layers.amending import amending_pieces
from app.web.layers.highlight import HIGHLIGHT
from app.web.layers.hotbar import HOTBAR
from app.web.layers.landmarks import AT_HAND
from app.web.layers.prompts import prompt_piece
from app.web.layers.seated import Seated
from app.web.layers.sheet import SHEET
from app.web.render.painter import Layer, Piece


def _prompts(seated: Seated) -> Iterator[Piece]:
    view, viewer, prompt = seated.view, seated.viewer, seated.view.pending.prompt
    if view.clock.paused:
        yield Piece("paused", "fights.paused", (viewer.is_gm,))
    if prompt:
        asked = view.creatures[prompt.creature]
        if viewer.controls(asked):
            player = seated.table.seats.get(asked.seat or "") if viewer.is_gm and not prompt.private else None
            yield prompt_piece(view, prompt, player)
        else:
            yield Piece("waiting", "cards.waiting", (asked.name,))
    elif isinstance(view, PlayersView) and view.waiting_for_gm:
        yield Piece("waiting", "cards.waiting", (None,))
    if not prompt:
        yield from _cards(seated)


def _cards(seated: Seated) -> Iterator[Piece]:
    view, viewer = seated.view, seated.viewer
    if latest := seated.end_of_a_fight:
        for _type, facts in as_told(latest.events[:1], viewer):
            yield Piece(f"summary-{latest.id}", "cards.summary", (seated.dialogs, facts, viewer.is_gm))
    if viewer.is_gm and view.combat.round and is_won(view):
        at_risk = ((each.name, [*map(effect_name, dangers(view, each))]) for each in party(view))
        yield Piece(f"won-{view.clock.rounds}", "fights.won", ([each for each in at_risk if each[1]],))
    if viewer.is_gm:
        yield from _whereabouts(seated)
    elif viewer.seat in seated.table.seats and not any(map(viewer.controls, party(view))):
        yield _without_a_character(seated)


def _whereabouts(seated: Seated) -> Iterator[Piece]:
    view, table, here = seated.view, seated.table, seated.table.encounter
    anyone = any(not (each.removed or each.stay.apart) for each in seated.roster.members.values())
    place = table.party_in if anyone else None
    unshown = not table.shown and bool(table.seats or place)
    markers = any(each.away for each in view.creatures.values())
    elsewhere = place.name if place and place.id != here.id else None
    if unshown or markers or elsewhere:
        yield Piece("whereabouts", "cards.whereabouts", (here, unshown, elsewhere or bool(place), markers))
    at = here.id if table.party_in else None
    if not elsewhere and (absent := [each for each in seated.roster.off_the_board(view, at) if not each.dead]):
        yield Piece(f"absent-{absent[-1].id}", "cards.absent", ([each.sheet.name for each in absent],))


def _without_a_character(seated: Seated) -> Piece:
    view, table, roster = seated.view, seated.table, seated.roster
    here = table.encounter.id
    elsewhere = (each for each in roster.members.values() if each.stay.encounter != here)
    waiting = (*roster.off_the_board(view.world, here), *(each for each in elsewhere if not each.stay.apart))
    for each in waiting:
        if each.sheet.seat == seated.viewer.seat and not (each.dead or each.removed):
            return Piece("offstage", "cards.offstage", (each.sheet.name,))
    free = [each for each in party(view) if each.side == "party" and not each.bond and each.seat not in table.taken]
    return Piece("choose", "cards.choose", (free, table.encounter.table_id))


def _amending(seated: Seated) -> Iterator[Piece]:
    return amending_pieces(seated.view, seated.viewer, seated.log, seated.dialogs)


def _chat(seated: Seated) -> Iterator[Piece]:
    return (Piece(f"message-{message.id}", "panels.message", (message,)) for message in seated.table.chat)


def _status(seated: Seated) -> Iterator[Piece]:
    here = [name for id, name in seated.table.seats.items() if id in seated.table.connected]
    yield Piece(
        "status-buttons",
        "panels.status",
        (*seated.history, here, len(seated.table.seats), seated.viewer.is_gm, seated.dialogs, seated.table.handouts),
    )


def _light_levels(seated: Seated) -> Iterator[Piece]:
    yield Piece("light-buttons", "panels.light_levels", (seated.view.scene.light,))


OWN_LAYERS: dict[str, Layer[Seated]] = {
    "highlight": HIGHLIGHT,
    "sheet": SHEET,
    "bar": HOTBAR,
    "prompts": Layer(_prompts),
    "at-hand": AT_HAND,
    "amending": Layer(_amending, lambda seated: seated.latest and seated.latest.id),
    "status": Layer(_status, lambda seated: (seated.history, seated.table)),
    "chat": Layer(_chat, lambda seated: seated.table.chat),
}
GM_LAYERS: dict[str, Layer[Seated]] = OWN_LAYERS | {
    "light-levels": Layer(_light_levels, lambda seated: seated.view.scene)
}
