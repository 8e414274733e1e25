"""The layer of the initiative order."""

from collections.abc import Iterator

from app.encounter.model.creature import Creature
from app.web.layers.badges import Badge, badges, marks_of
from app.web.layers.looks import names_in
from app.web.layers.map import Shown
from app.web.render.painter import Layer, Piece
from app.web.render.short_names import ShortName
from app.web.render.templates import fragment


def _slot(id: str, creature: Creature, worn: tuple[Badge, ...], name: ShortName, *state: bool) -> str:
    worn = () if creature.dead else worn
    return fragment("order.slot", id, creature, worn, marks_of(worn, room=3), name, *state)


def _order(shown: Shown) -> Iterator[Piece]:
    view = shown.view
    worn, names, combat, gm = badges(view), names_in(view), view.combat, not view.for_players
    if combat.round:
        yield Piece("round", "order.round", (combat.round,))
    for creature in view.fighters:
        id = creature.id
        state = id == combat.active, id in combat.returning, gm
        yield Piece("slot-" + id, _slot, (creature, worn.get(id, ()), names[id], *state))


ORDER_LAYERS: dict[str, Layer[Shown]] = {"order": Layer(_order)}
