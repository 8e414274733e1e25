"""The layer of the log: a card for each action."""

from collections.abc import Iterator, Mapping, Sequence

from app.encounter.board.view import GM, ONLOOKER
from app.encounter.model.event import Facts
from app.live.room import as_told
from app.rules.value import Id
from app.storage.journal import Entry
from app.web.cards import wording
from app.web.cards.alike import drawn_once
from app.web.cards.building import actions_in, card_of
from app.web.cards.news import news_in
from app.web.layers.amending import Controls, controls_of
from app.web.layers.map import Shown
from app.web.render.painter import Drawn, Layer, Piece
from app.web.render.templates import fragment


def _drawn(
    id: str, told: list[list[tuple[str, Facts]]], back: Id | None, dialogs: str, controls: Controls | None = None
) -> str:
    card = card_of(event for events in told for event in events)
    return fragment("log.entry", id, card, wording, news_in(told[-1]), back, dialogs, controls)


def drawn_card(id: str, action: Sequence[Entry], gm: bool, dialogs: str, controls: Controls | None = None) -> str:
    """`action` is an entry, and those that answer its prompts."""
    told = [as_told(entry.events, GM if gm else ONLOOKER) for entry in action]
    back = action[0].id if gm else None
    if len(told) == 1 and not controls:
        return drawn_once(_drawn, id, told[0], back, dialogs)
    return _drawn(id, told, back, dialogs, controls)


def _cards(shown: Shown, actions: list[list[Entry]]) -> Iterator[Piece]:
    """Of actions that end the log."""
    gm, dialogs = not shown.view.for_players, f"/dialogs/{shown.encounter_id}"
    controls = controls_of(shown.view, GM if gm else ONLOOKER, shown.log)
    for action in actions:
        # Named for its last entry, which stays in the log longest, and which makes an answer news.
        yield Piece(
            "entry-" + action[-1].id, drawn_card, (action, gm, dialogs, controls if action is actions[-1] else None)
        )


def _log(shown: Shown) -> Iterator[Piece]:
    return _cards(shown, actions_in(shown.log))


def _one_more(shown: Shown, before: Shown, drawn: Mapping[str, Drawn]) -> dict[str, Piece | None] | None:
    """Where each entry at either end is a card of its own, those between need not be looked at."""
    log, earlier = shown.log, before.log
    dropped = len(earlier) + 1 - len(log)
    if len(log) < 3 or dropped not in (0, 1) or log[:-1] != earlier[dropped:]:
        return None
    if any(each.continues or each.answers for each in (log[0], *log[-2:])):
        return None
    gone: dict[str, Piece | None] = {"entry-" + each.id: None for each in earlier[:dropped]}
    return gone | {piece.id: piece for piece in _cards(shown, [[each] for each in log[-2:]])}


def _ids(shown: Shown) -> list[Id]:
    """Not the last alone, since a player can take an entry back from under the GM's secret ones."""
    return [each.id for each in shown.log]


LOG_LAYERS: dict[str, Layer[Shown]] = {"log": Layer(_log, _ids, _one_more)}
