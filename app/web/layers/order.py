"""The layer of the initiative order."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from app.encounter.model.creature import Creature, Readied
from app.i18n import language
from app.web.layers.badges import Badge, marks_of, worn_by
from app.web.layers.looks import Look, look_of, names_in, outdated
from app.web.layers.map import Shown
from app.web.render.painter import Drawn, Layer, Piece
from app.web.render.templates import fragment


class Turn(NamedTuple):
    """What a creature has left of the round."""

    initiative: int | None
    actions_left: int
    reaction_ready: bool
    delaying: bool
    readied: Readied | None


_TURN = attrgetter(*Turn._fields)


@lru_cache(maxsize=2_048)
def _drawn(spoken: str, look: Look, turn: Turn, worn: tuple[Badge, ...], *more: object) -> str:
    """It does not rest on the creature's square, so most moves render nothing."""
    worn = () if look.dead else worn
    return fragment("order.slot", f"slot-{look.id}", look, turn, worn, marks_of(worn, room=3), *more)


def _slot(id: str, creature: Creature, *more: object) -> str:
    return _drawn(language.get(), look_of(creature), Turn._make(_TURN(creature)), *more)


def _order(shown: Shown) -> Iterator[Piece]:
    view = shown.view
    combat, gm = view.combat, not view.for_players
    if not combat.round:
        if view.clock.minutes:
            yield Piece("clock", "fights.clock", (view.clock.minutes,))
        return
    names = names_in(view)
    yield Piece("round", "order.round", (combat.round,))
    for creature in view.fighters:
        id = creature.id
        state = id == combat.active, id in combat.returning, gm
        yield Piece("slot-" + id, _slot, (creature, worn_by(view, id), names[id], *state))


def _moved(shown: Shown, before: Shown, drawn: Mapping[str, Drawn]) -> dict[str, Piece]:
    return outdated(shown.view, before.view, drawn, "slot-")


ORDER_LAYERS: dict[str, Layer[Shown]] = {"order": Layer(_order, moved=_moved)}
