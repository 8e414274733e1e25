"""The layers of the board that show the map: picture, terrain, walls, doors, drawings, light and fog."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from app.encounter.board import layout, painted
from app.encounter.fog import CHUNK, beside, by_explored_ground, explored_points, is_fogged, known_squares, tiles_of
from app.encounter.scene import TILE
from app.encounter.sight import Regions, party_bright_sight, party_sight, pools_of_light
from app.encounter.state import Encounter, in_order, remembered
from app.encounter.view import is_disguised, known_doors
from app.rules.barriers import Floats
from app.rules.layout import edges_of
from app.rules.space import Square
from app.rules.value import Id
from app.storage.journal import Entry
from app.web import shapes
from app.web.painter import Layer, Piece


class Shown(NamedTuple):
    """All that is drawn for everyone who shares a view."""

    encounter_id: Id
    view: Encounter
    log: list[Entry]


def _when(*kinds: str) -> Callable[[Shown], object]:
    """When the scene changes, or any of these. What is explored limits only what players are shown."""

    def versions(shown: Shown) -> object:
        view = shown.view
        return [view.parts[kind].version for kind in ("scene", *kinds) if kind != "explored" or view.for_players]

    return versions


def _ground(shown: Shown) -> Iterator[Piece]:
    view, picture = shown.view, shown.view.scene.picture
    yield Piece("floor", "board.floor", (view.scene.width, view.scene.height, view.scene.gridless, picture is not None))
    if picture is None:
        return
    url = f"/api/encounters/{shown.encounter_id}/pictures/{picture.id}"
    if not is_fogged(view):
        yield Piece("picture", "board.picture", (url, 0, 0, picture.width, picture.height))


def _lines(shown: Shown) -> Iterator[Piece]:
    scene = shown.view.scene
    if not scene.gridless:
        yield Piece("grid-lines", "board.lines", (scene.width, scene.height))


def _tiles(shown: Shown) -> Iterator[Piece]:
    view, picture = shown.view, shown.view.scene.picture
    if picture and is_fogged(view):
        url = f"/api/encounters/{shown.encounter_id}/pictures/{picture.id}"
        for id, chunk in view.explored.items():
            boxes = [
                (x, y, min(TILE, picture.width - x * TILE), min(TILE, picture.height - y * TILE))
                for x, y in tiles_of(chunk)
            ]
            yield Piece(
                f"tiles-{id.replace(',', '-')}", "board.tiles", (url, TILE, [box for box in boxes if min(box[2:]) > 0])
            )


def _rock_faces(view: Encounter) -> list[tuple[int, int, int, int]]:
    """The edges of solid squares, but for those along the edge of the map."""
    across, down = (0, view.scene.width), (0, view.scene.height)
    edges = edges_of(layout(view).solid)
    return [(x, y, i, j) for x, y, i, j in edges if not (x == i in across or y == j in down)]


def _terrain(shown: Shown) -> Iterator[Piece]:
    ground = painted(shown.view)
    kinds: defaultdict[str, list[Square]] = defaultdict(list)
    heights: defaultdict[int, list[Square]] = defaultdict(list)
    for square in known_squares(shown.view, sorted(ground)):
        each = ground[square]
        for kind in {each.surface, each.going, "hazardous" if each.hazardous else "floor"} - {"floor", "normal"}:
            kinds[kind].append(square)
        if each.height:
            heights[each.height].append(square)
    for height in sorted(heights):
        yield Piece(f"height{height}", "board.height", (height, heights[height]))
    for kind in sorted(kinds):
        yield Piece(f"terrain-{kind}", "board.terrain", (kind, kinds[kind]))


@remembered(lambda view: (layout(view), view.scene), keep=2)
def _plain_walls(view: Encounter) -> dict[Square, tuple[Floats, Floats]]:
    """All that players take for wall, in short pieces, by chunk."""
    walls = layout(view)
    plain = [wall.start + wall.to for wall in walls.walls if wall.kind == "wall" or is_disguised(wall)]
    _owners, pieces, sides = beside(np.array(plain + _rock_faces(view), float).reshape(-1, 4))
    chunks = ((pieces[:, :2] + pieces[:, 2:]) // (2 * CHUNK)).astype(int).tolist()
    order = sorted(range(len(chunks)), key=chunks.__getitem__)
    groups = ((chunk, list(members)) for chunk, members in groupby(order, chunks.__getitem__))
    return {(x, y): (pieces[members], sides[members]) for (x, y), members in groups}


@remembered(lambda view: (layout(view), view.parts["scene"].version), keep=1024)
def _walls_in(view: Encounter, chunk: Square, explored_nearby: tuple[str | None, ...]) -> str:
    pieces, sides = _plain_walls(view)[chunk]
    seen = pieces[by_explored_ground(view, sides)] if is_fogged(view) else pieces
    return shapes.joined(seen) if len(seen) else ""


def _walls(shown: Shown) -> Iterator[Piece]:
    """On a picture, the picture shows players the walls."""
    view = shown.view
    if not view.for_players:
        walls = layout(view)
        plain = walls.fixtures.segments[np.array([wall.kind == "wall" for wall in walls.walls], bool)]
        rows = np.vstack([plain, np.array(_rock_faces(view), float).reshape(-1, 4)])
        yield Piece("all-walls", "board.walls", (shapes.segments(rows), view.scene.picture is not None))
    elif view.scene.picture is None:
        bits = {chunk.chunk: chunk.bits for chunk in view.explored.values()}
        for x, y in _plain_walls(view):
            nearby = tuple(bits.get((x + i, y + j)) for i in (-1, 0, 1) for j in (-1, 0, 1))
            if (any(nearby) or not is_fogged(view)) and (path := _walls_in(view, (x, y), nearby)):
                yield Piece(f"walls{x}_{y}", "board.walls", (path, False))


def _doors(shown: Shown) -> Iterator[Piece]:
    return (Piece(f"door-{door.id}", "board.door", (door,)) for door in known_doors(shown.view))


def _drawings(shown: Shown) -> Iterator[Piece]:
    for drawing in in_order(shown.view.drawings):
        runs = [list(drawing.points)]
        if is_fogged(shown.view):
            seen = zip(
                drawing.points, explored_points(shown.view, np.array(drawing.points, float)).tolist(), strict=True
            )
            runs = [
                [point for point, _seen in run] for explored, run in groupby(seen, lambda each: each[1]) if explored
            ]
        if runs:
            yield Piece(f"drawing-{drawing.id}", "board.drawing", (drawing.but(points=()), runs))


def _lights(shown: Shown) -> Iterator[Piece]:
    lights = shown.view.lights
    return (Piece(f"light-{id}", "board.light", (lights[id],)) for id in sorted(lights))


def _explored(shown: Shown) -> Iterator[Piece]:
    for id, chunk in shown.view.explored.items() if shown.view.scene.fog else ():
        yield Piece(f"explored-{id.replace(',', '-')}", "board.explored", (chunk, CHUNK))


def _regions(name: str, regions: Regions, level: str) -> Iterator[Piece]:
    for index, region in enumerate(regions):
        yield Piece(f"{name}-{index}", "board.region", (Regions([region]), level))


def _sight(shown: Shown) -> Iterator[Piece]:
    view = shown.view
    if view.scene.fog and view.for_players:
        if view.scene.light != "bright":
            yield from _regions("dimly-seen", party_sight(view.world), "dim")
        yield from _regions("seen", party_bright_sight(view.world), "bright")


def _lit(shown: Shown) -> Iterator[Piece]:
    """For the GM, who sees everything, and so is shown where the light falls."""
    view = shown.view
    if not view.for_players and view.scene.light != "bright":
        yield from _regions("dimly-lit", Regions(pools_of_light(view, bright=False)), "dim")
        yield from _regions("lit", Regions(pools_of_light(view, bright=True)), "bright")


def _shade(shown: Shown) -> Iterator[Piece]:
    scene, gm = shown.view.scene, not shown.view.for_players
    yield Piece("shades", "board.shades", (scene.width, scene.height, scene.fog, gm, scene.light))


MAP_LAYERS: dict[str, Layer[Shown]] = {
    "ground": Layer(_ground, _when()),
    "tiles": Layer(_tiles, _when("explored")),
    "lines": Layer(_lines, _when()),
    "terrain": Layer(_terrain, _when("plot", "wall", "explored")),
    "walls": Layer(_walls, _when("plot", "wall", "explored")),
    "doors": Layer(_doors, _when("wall", "sighting")),
    "drawings": Layer(_drawings, _when("drawing", "explored")),
    "lights": Layer(_lights),
    "explored": Layer(_explored, lambda shown: (shown.view.explored.version, shown.view.scene)),
    "sight": Layer(_sight),
    "lit": Layer(_lit),
    "shade": Layer(_shade, _when()),
}
