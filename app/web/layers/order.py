"""The layer of the initiative order."""

from collections.abc import Iterator

from app.web.layers.badges import badges
from app.web.layers.map import Shown
from app.web.render.painter import Layer, Piece


def _order(shown: Shown) -> Iterator[Piece]:
    view = shown.view
    worn, combat, gm = badges(view), view.combat, not view.for_players
    if combat.round:
        yield Piece("round", "order.round", (combat.round,))
    for creature in view.fighters:
        state = creature.id == combat.active, creature.id in combat.returning
        yield Piece("slot-" + creature.id, "order.slot", (creature, worn.get(creature.id, ()), *state, gm))


ORDER_LAYERS: dict[str, Layer[Shown]] = {"order": Layer(_order)}
