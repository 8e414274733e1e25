"""Explored ground: a bitmap finer than a square, kept in chunks so that a move saves only what it found."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress
from math import ceil, floor

import numpy as np
from shapely.geometry.base import BaseGeometry

from app.encounter.board import layout
from app.encounter.scene import TILE, Explored
from app.encounter.state import Encounter, remembered
from app.rules.barriers import Bools, Floats, Ints, any_in_row, lengths, spread
from app.rules.footing import BLOCK
from app.rules.layout import Layout
from app.rules.raster import CELLS, rasterise
from app.rules.space import Square

CHUNK = 4 * TILE
_SIDE = CHUNK * CELLS
_UNEXPLORED = np.zeros((_SIDE, _SIDE), dtype=bool)
_PIECE = 0.5
_BESIDE = 1.5 / CELLS


def chunk_id(chunk: Square) -> str:
    return f"{chunk[0]},{chunk[1]}"


@lru_cache(maxsize=1024)
def unpacked(bits: str) -> Bools:
    return np.unpackbits(np.frombuffer(zlib.decompress(b64decode(bits)), np.uint8)).view(bool).reshape(_SIDE, _SIDE)


def _cells(state: Encounter, chunk: Square) -> Bools:
    explored = state.explored.get(chunk_id(chunk))
    return unpacked(explored.bits) if explored else _UNEXPLORED


def repainted(state: Encounter, region: BaseGeometry, *, explored: bool) -> Iterator[Explored]:
    """The chunks that change when a region is explored, or covered again."""
    if region.is_empty:
        return
    low_x, low_y, high_x, high_y = region.bounds
    columns = range(max(0, floor(low_x / CHUNK)), ceil(min(high_x, state.scene.width) / CHUNK))
    rows = range(max(0, floor(low_y / CHUNK)), ceil(min(high_y, state.scene.height) / CHUNK))
    if not rows or not columns:
        return
    cells = rasterise(region, columns[0] * CHUNK, rows[0] * CHUNK, len(columns) * CHUNK, len(rows) * CHUNK)
    blocks = cells.reshape(len(rows), _SIDE, len(columns), _SIDE)
    for row, column in np.argwhere(blocks.any(axis=(1, 3))).tolist():
        chunk, block = (columns[column], rows[row]), blocks[row, :, column]
        before = _cells(state, chunk)
        after = before | block if explored else before & ~block
        if not np.array_equal(before, after):
            bits = b64encode(zlib.compress(np.packbits(after).tobytes(), 1)).decode()
            yield Explored(id=chunk_id(chunk), chunk=chunk, bits=bits)


def _map(state: Encounter) -> object:
    return state.explored.version, state.scene.width, state.scene.height


@remembered(_map, keep=2)
def _bitmap(state: Encounter) -> Bools:
    across, down = ceil(state.scene.width / CHUNK), ceil(state.scene.height / CHUNK)
    return np.block([[_cells(state, (x, y)) for x in range(across)] for y in range(down)])


def is_fogged(state: Encounter) -> bool:
    return state.for_players and state.scene.fog


def knowledge_of_map(state: Encounter) -> object:
    """Equal for as long as a viewer's knowledge of the map stays the same."""
    return layout(state), state.parts["scene"].version, is_fogged(state) and state.explored.version


def explored_points(state: Encounter, points: Floats) -> Bools:
    bitmap = _bitmap(state)
    x, y = np.floor(points * CELLS).astype(np.intp).reshape(-1, 2).T
    on_map = (x >= 0) & (y >= 0) & (x < bitmap.shape[1]) & (y < bitmap.shape[0])
    result: Bools = on_map & bitmap[y * on_map, x * on_map]
    return result


def known_squares(state: Encounter, squares: Sequence[Square]) -> list[Square]:
    """Those on the map of which this viewer has seen some part."""
    on_map = [square for square in squares if state.scene.contains(square)]
    if not is_fogged(state):
        return on_map
    seen = any_in_row(explored_points(state, layout(state).samples(on_map)).reshape(-1, 5))
    return list(compress(on_map, seen.tolist()))


def square_test(state: Encounter) -> Callable[[Square], bool]:
    """`known_squares` for a search, which asks of one square at a time."""
    if not is_fogged(state):
        return state.scene.contains
    walls, width, height = layout(state), state.scene.width, state.scene.height

    @cache
    def block(left: int, top: int) -> list[list[bool]]:
        seen = any_in_row(explored_points(state, walls.block_samples(left, top)).reshape(-1, 5))
        result: list[list[bool]] = seen.reshape(BLOCK, BLOCK).tolist()
        return result

    def is_known(square: Square) -> bool:
        x, y = square
        return 0 <= x < width and 0 <= y < height and block(x - x % BLOCK, y - y % BLOCK)[x % BLOCK][y % BLOCK]

    return is_known


def beside(segments: Floats) -> tuple[Ints, Floats, Floats]:
    """Segments cut into short pieces: each piece's segment, its ends, and a point to each side of it.

    The cuts fall on fixed lines, so a piece says nothing of where its wall ends.
    """
    along = segments[:, 2:] - segments[:, :2]
    axis, rows = np.abs(along).argmax(axis=1), np.arange(len(segments))
    start, run = segments[rows, axis], along[rows, axis]
    first = np.floor(np.minimum(start, start + run) / _PIECE).astype(np.intp)
    owners, cuts = spread(first, np.ceil(np.maximum(start, start + run) / _PIECE).astype(np.intp) - first)
    shares = ((np.column_stack([cuts, cuts + 1]) * _PIECE - start[owners, None]) / run[owners, None]).clip(0, 1)
    ends = segments[owners, None, :2] + along[owners, None] * shares[..., None]
    aside = (along[:, ::-1] * (1, -1) * (_BESIDE / lengths(along))[:, None])[owners]
    middles = ends.mean(axis=1)
    return owners, ends.reshape(-1, 4), np.stack([middles + aside, middles - aside], axis=1)


def by_explored_ground(state: Encounter, sides: Floats) -> Bools:
    """For each piece from `beside`, whether either side of it is explored."""
    return any_in_row(explored_points(state, sides).reshape(-1, 2))


@remembered(knowledge_of_map, keep=2)
def known_layout(state: Encounter) -> Layout:
    """For a player's aim: only the walls that stand by explored ground."""
    whole = layout(state)
    if not is_fogged(state):
        return whole
    owners, _, sides = beside(whole.fixtures.segments)
    seen = np.unique(owners[by_explored_ground(state, sides)])
    return Layout([whole.walls[index] for index in seen.tolist()], _known_solid(state))


def _known_solid(state: Encounter) -> list[Square]:
    """A solid square is known by its face."""
    solid = sorted(layout(state).solid)
    if not is_fogged(state) or not solid:
        return solid
    faces = np.array(solid)[:, None] + np.array([(0.5, -0.1), (0.5, 1.1), (-0.1, 0.5), (1.1, 0.5), (0.5, 0.5)])
    return list(compress(solid, any_in_row(explored_points(state, faces).reshape(-1, 5)).tolist()))


@lru_cache(maxsize=1024)
def tiles_of(explored: Explored) -> tuple[Square, ...]:
    """The picture tiles that a chunk's explored cells touch."""
    count = CHUNK // TILE
    touched = unpacked(explored.bits).reshape(count, TILE * CELLS, count, TILE * CELLS).any(axis=(1, 3))
    return tuple(
        (explored.chunk[0] * count + x, explored.chunk[1] * count + y) for y, x in np.argwhere(touched).tolist()
    )


def shows_tile(state: Encounter, tile: Square) -> bool:
    explored = state.explored.get(chunk_id((tile[0] * TILE // CHUNK, tile[1] * TILE // CHUNK)))
    return not is_fogged(state) or (explored is not None and tile in tiles_of(explored))
