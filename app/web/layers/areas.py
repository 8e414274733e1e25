"""The layers of areas and of their handles."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from app.encounter.board.fog import knowledge_of_map, known_rows
from app.encounter.board.geometry import area_coverage
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area
from app.encounter.model.state import Encounter, in_order, remembered
from app.rules.areas.coverage import Coverage
from app.rules.sight.region import without_slivers
from app.rules.space.outlines import shape_of
from app.rules.space.space import Point
from app.rules.space.vectors import rows_of
from app.rules.value import Id
from app.web.layers.badges import badge
from app.web.layers.map import Shown
from app.web.render import shapes
from app.web.render.painter import Layer, Piece


def area_paths(view: Encounter, covers: Coverage) -> tuple[str, str]:
    """What it covers and what walls cut off, as far as this viewer knows the ground."""
    squares = known_rows(view, covers.hit)
    if covers.shape is None:
        return shapes.outline(squares), shapes.outline(known_rows(view, covers.cut_off))
    shape = covers.shape.intersection(shapely.box(0, 0, view.scene.width, view.scene.height))
    if len(squares) < len(covers.hit):
        shape = without_slivers(shape.intersection(shape_of(squares)))
    return shapes.region(shapely.simplify(shape, 0.01)), ""


@remembered(knowledge_of_map, keep=256)
def _drawn(view: Encounter, covers: Coverage) -> tuple[str, Point]:
    """What it covers, and the place for its handle: the middle of what the viewer knows of it."""
    known = known_rows(view, covers.hit)
    squares = known if len(known) else rows_of([covers.source.square])
    x, y = (squares.mean(axis=0) + 0.5).tolist()
    handle = round(x), int(squares[:, 1].min()) if covers.template.shape == "emanation" else round(y)
    return area_paths(view, covers)[0], handle


def _aim_of(view: Encounter, area: Area) -> dict[str, object] | None:
    """What a drag of its handle needs. Players get it only for their own side's areas."""
    source = view.creatures.get(area.source or "")
    if area.centred_on or (view.for_players and not (source and source.in_party)):
        return None
    anchor = area.anchor and {"at": area.anchor.square, "size": area.anchor.size, "elevation": area.anchor.elevation}
    return area.template.model_dump(include={"shape", "feet", "width", "origin", "elevation"}) | {"source": anchor}


class Tint(NamedTuple):
    """How an area and its handle are coloured. An aura is in the colour of the creature that it follows."""

    look: str
    bearer: Id | None = None
    colour: int | None = None


def _tint(view: Encounter, area: Area) -> Tint:
    ground, private = area.obscures or (area.terrain and "terrain"), " private" * area.private
    if not ground and (bearer := view.creatures.get(area.centred_on or "")):
        return Tint(f"aura of-{bearer.side}{private}", bearer.id, bearer.colour)
    return Tint((ground or area.affects) + private)


def _areas(shown: Shown) -> Iterator[Piece]:
    view = shown.view
    for area in in_order(view.areas):
        covered = _drawn(view, area_coverage(view, area))[0]
        yield Piece(f"area-{area.id}", "board.area", (area.id, covered, _tint(view, area)))


def _handles(shown: Shown) -> Iterator[Piece]:
    view, taken = shown.view, set()
    for area in in_order(view.areas):
        source: Creature | None = view.creatures.get(area.source or "")
        at = _drawn(view, area_coverage(view, area))[1]
        while at in taken:
            at = at[0] + 0.5, at[1]
        taken.add(at)
        label = badge(view, area)._replace(timer="") if area.duration.this_turn else badge(view, area)
        args = label, at, _aim_of(view, area), source and source.seat, _tint(view, area)
        yield Piece(f"handle-{area.id}", "board.handle", args)


AREA_LAYERS: dict[str, Layer[Shown]] = {"areas": Layer(_areas), "handles": Layer(_handles)}
