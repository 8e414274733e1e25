"""The layers of areas and of their handles."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

import numpy as np
import shapely

from app.encounter.board.fog import is_fogged, knowledge_of_map, known_rows
from app.encounter.board.geometry import area_coverage
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area
from app.encounter.model.state import Encounter, for_each, in_order, remembered
from app.rules.areas.coverage import Coverage
from app.rules.sight.region import without_slivers
from app.rules.space.outlines import shape_of
from app.rules.space.space import Point, Size, Space, Square
from app.rules.space.vectors import listed, rows_of
from app.rules.value import Id
from app.web.layers.badges import badge
from app.web.layers.map import Shown
from app.web.render import shapes
from app.web.render.painter import Layer, Piece

_CORNERS_TRIED = 24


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
def _drawn(view: Encounter, covers: Coverage, aura: bool) -> tuple[str, list[Square]]:
    """What it covers, and corners for its handle, the best first. An aura has no hole for its bearer."""
    known = known_rows(view, covers.hit)
    squares = known if len(known) else rows_of([covers.source.square])
    x, y = (squares.mean(axis=0) + 0.5).tolist()
    best = round(x), int(squares[:, 1].min()) if covers.template.shape == "emanation" else round(y)
    nearest = np.argsort(((squares - best) ** 2).sum(axis=1), kind="stable")[:_CORNERS_TRIED]
    whole = aura and covers.shape is None
    path = shapes.outline(np.vstack([known, covers.source.squares()])) if whole else area_paths(view, covers)[0]
    return path, [best, *listed(squares[nearest])]


def _aim_of(view: Encounter, area: Area) -> dict[str, object] | None:
    """What a drag of its handle needs. Players get it only for their own side's areas."""
    source = view.creatures.get(area.source or "")
    if area.centred_on or area.template.shape == "wall" or (view.for_players and not (source and source.in_party)):
        return None
    anchor = area.anchor and {"at": area.anchor.square, "size": area.anchor.size, "elevation": area.anchor.elevation}
    return area.template.model_dump(include={"shape", "feet", "width", "hollow", "origin", "elevation"}) | {
        "source": anchor
    }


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


def _placed(view: Encounter) -> Iterator[tuple[Area, Tint, str, list[Square]]]:
    for area in in_order(view.areas):
        tint = _tint(view, area)
        yield area, tint, *_drawn(view, area_coverage(view, area), tint.bearer is not None)


def _areas(shown: Shown) -> Iterator[Piece]:
    for area, tint, covered, _corners in _placed(shown.view):
        yield Piece(f"area-{area.id}", "board.area", (area.id, covered, tint))


@lru_cache(maxsize=4_096)
def _corners_of(at: Point, size: Size) -> tuple[Square, ...]:
    return tuple({(x + i, y + j) for x, y in Space(at, size).squares() for i in (0, 1) for j in (0, 1)})


def _corners_under(creature: Creature) -> tuple[Square, ...] | None:
    return None if creature.dead else _corners_of(creature.at, creature.size)


def _touched(view: Encounter) -> set[Square]:
    """The corners of the squares in which anyone stands."""
    return set[Square]().union(*for_each(view, view.creatures, _corners_under, _corners_under).values())


def _handles(shown: Shown) -> Iterator[Piece]:
    """Each keeps clear of tokens where it can, and of other handles."""
    view, taken = shown.view, set[Square]()
    touched = _touched(view) if view.areas else set()

    for area, tint, _covered, corners in _placed(view):
        source: Creature | None = view.creatures.get(area.source or "")
        free = [each for each in corners if each not in taken] or corners
        taken.add(at := next(filterfalse(touched.__contains__, free), free[0]))
        label = badge(view, area)._replace(timer="") if area.duration.this_turn else badge(view, area)
        yield Piece(f"handle-{area.id}", "board.handle", (label, at, _aim_of(view, area), source and source.seat, tint))


def _bearers(shown: Shown) -> object:
    view = shown.view
    bearers = filter(None, (view.world.creatures.get(each.centred_on or "") for each in view.areas.values()))
    return [each.at for each in bearers], view.areas and is_fogged(view) and view.explored.version


AREA_LAYERS: dict[str, Layer[Shown]] = {"areas": Layer(_areas, follows=_bearers), "handles": Layer(_handles)}
