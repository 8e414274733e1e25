"""Explored ground: a bitmap finer than a square, kept in chunks so that a move saves only what it found."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import compress
from math import ceil

import numpy as np

from app.encounter.board.geometry import layout
from app.encounter.model.scene import TILE, Explored
from app.encounter.model.state import Encounter, remembered
from app.rules.sight.region import Window
from app.rules.space.footing import BLOCK
from app.rules.space.layout import Layout
from app.rules.space.raster import CELLS
from app.rules.space.space import Square
from app.rules.space.vectors import Bools, Floats, Ints, Squares, any_in_row, lengths, listed, rows_of, spread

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


def repainted(state: Encounter, window: Window, *, explored: bool) -> Iterator[tuple[Explored, int]]:
    """The chunks that change when some cells are explored, or covered again, and how many cells of each."""
    on_map = window.cells[
        : max(0, state.scene.height - window.top) * CELLS, : max(0, state.scene.width - window.left) * CELLS
    ]
    window = window._replace(cells=on_map)
    rows, columns = (length // CELLS for length in window.cells.shape)
    for y in range(max(0, window.top) // CHUNK, ceil((window.top + rows) / CHUNK)):
        for x in range(max(0, window.left) // CHUNK, ceil((window.left + columns) / CHUNK)):
            chunk = Window(x * CHUNK, y * CHUNK, _cells(state, (x, y)).copy())
            cells, chosen = chunk.laid_over(window)
            changed = chosen > cells if explored else chosen & cells
            if count := int(np.count_nonzero(changed)):
                cells ^= changed
                bits = b64encode(zlib.compress(np.packbits(chunk.cells).tobytes(), 1)).decode()
                yield Explored(id=chunk_id((x, y)), chunk=(x, y), bits=bits), count


def _map(state: Encounter) -> object:
    return state.explored.version, state.scene.width, state.scene.height


@remembered(_map, keep=2)
def _bitmap(state: Encounter) -> Bools:
    across, down = ceil(state.scene.width / CHUNK), ceil(state.scene.height / CHUNK)
    bitmap = np.zeros((down, _SIDE, across, _SIDE), dtype=bool)
    for explored in state.explored.values():
        x, y = explored.chunk
        bitmap[y : y + 1, :, x : x + 1] = unpacked(explored.bits)[:, None]
    return bitmap.reshape(down * _SIDE, across * _SIDE)


def is_fogged(state: Encounter) -> bool:
    return state.for_players and state.scene.fog


def knowledge_of_map(state: Encounter) -> object:
    """Equal for as long as a viewer's knowledge of the map stays the same."""
    return layout(state), state.parts["scene"].version, is_fogged(state) and state.explored.version


def explored_points(state: Encounter, points: Floats) -> Bools:
    return Window(0, 0, _bitmap(state)).at(points)


def cell_indexes(state: Encounter, points: Floats) -> Ints:
    """For points that are asked of again and again. One off the map counts as at its edge."""
    rows, columns = _bitmap(state).shape
    cells = np.floor(points * CELLS).astype(np.intp).clip(0, (columns - 1, rows - 1))
    indexes: Ints = cells[..., 1] * columns + cells[..., 0]
    return indexes


def explored_cells(state: Encounter, indexes: Ints) -> Bools:
    return _bitmap(state).ravel()[indexes]


def known_rows(state: Encounter, squares: Squares) -> Ints:
    """Those on the map of which this viewer has seen some part."""
    rows = rows_of(squares)
    rows = rows[((rows >= 0) & (rows < (state.scene.width, state.scene.height))).all(axis=1)]
    if is_fogged(state):
        rows = rows[any_in_row(explored_points(state, layout(state).samples(rows)).reshape(-1, 5))]
    return rows


def known_squares(state: Encounter, squares: Squares) -> list[Square]:
    return listed(known_rows(state, squares))


@remembered(knowledge_of_map, keep=16)
def _known_in_block(state: Encounter, left: int, top: int) -> list[list[bool]]:
    seen = any_in_row(explored_points(state, layout(state).block_samples(left, top)).reshape(-1, 5))
    known: list[list[bool]] = seen.reshape(BLOCK, BLOCK).tolist()
    return known


def square_test(state: Encounter) -> Callable[[Square], bool]:
    """`known_squares` for a search, which asks of one square at a time."""
    if not is_fogged(state):
        return state.scene.contains
    width, height, block = state.scene.width, state.scene.height, cache(partial(_known_in_block, state))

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


@remembered(knowledge_of_map, keep=2)
def known_layout(state: Encounter) -> Layout:
    """For a player's aim: only the stretches of wall that stand by explored ground."""
    whole = layout(state)
    if not is_fogged(state):
        return whole
    owners, ends, sides = beside(whole.fixtures.segments)
    seen = any_in_row(explored_points(state, sides).reshape(-1, 2))
    joined = seen[1:] & seen[:-1] & (owners[1:] == owners[:-1])
    firsts, lasts = np.flatnonzero(seen & ~np.r_[False, joined]), np.flatnonzero(seen & ~np.r_[joined, False])
    in_part = set(owners[~seen].tolist())
    walls = [
        whole.walls[index].but(start=tuple(start), to=tuple(to)) if index in in_part else whole.walls[index]
        for index, start, to in zip(
            *(each.tolist() for each in (owners[firsts], ends[firsts, :2], ends[lasts, 2:])), strict=True
        )
    ]
    return Layout(walls, _known_solid(state))


def _known_solid(state: Encounter) -> list[Square]:
    """A solid square is known by its face."""
    solid = sorted(layout(state).solid)
    if not is_fogged(state) or not solid:
        return solid
    faces = np.array(solid)[:, None] + np.array([(0.5, -0.1), (0.5, 1.1), (-0.1, 0.5), (1.1, 0.5), (0.5, 0.5)])
    return list(compress(solid, any_in_row(explored_points(state, faces).reshape(-1, 5)).tolist()))
