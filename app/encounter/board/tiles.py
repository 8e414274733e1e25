"""How much of each tile of the picture the players may be sent."""

import zlib
from functools import lru_cache

import numpy as np

from app.encounter.board.fog import CHUNK, chunk_id, is_fogged, unpacked
from app.encounter.model.scene import TILE
from app.encounter.model.state import Encounter
from app.rules.space.raster import CELLS
from app.rules.space.space import Square
from app.rules.space.vectors import Bools

PATCHES = CELLS // 2
"""To a side of a square. A patch is sent once a cell in it, or beside it in the same tile, is explored."""

_TILES, _SIDE = CHUNK // TILE, TILE * PATCHES
_NEAR = (np.abs(np.arange(TILE * CELLS)[:, None] - (2 * np.arange(_SIDE) + 0.5)) < 2).astype(np.float32)
"""For each row of a tile's cells, the rows of patches that it brings."""

ALL = b"\1" * _SIDE**2


@lru_cache(maxsize=1024)
def patches_of(bits: str) -> dict[Square, bytes]:
    """A byte for each patch, row by row, of every tile of a chunk that is at all explored."""
    cells = unpacked(bits).reshape(_TILES, TILE * CELLS, _TILES, TILE * CELLS).transpose(0, 2, 1, 3)
    patches = (_NEAR.T @ cells.astype(np.float32) @ _NEAR > 0).tobytes()
    tiles = (patches[start : start + len(ALL)] for start in range(0, len(patches), len(ALL)))
    return {(index % _TILES, index // _TILES): tile for index, tile in enumerate(tiles) if 1 in tile}


def shown_patches(state: Encounter, tile: Square) -> bytes | None:
    if not is_fogged(state):
        return ALL
    explored = state.explored.get(chunk_id((tile[0] // _TILES, tile[1] // _TILES)))
    return patches_of(explored.bits).get((tile[0] % _TILES, tile[1] % _TILES)) if explored else None


def as_mask(patches: bytes, width: int, height: int) -> Bools:
    """For a tile of so many squares, which at the picture's edge is not all of them."""
    return np.frombuffer(patches, bool).reshape(_SIDE, _SIDE)[: height * PATCHES, : width * PATCHES]


def stamp(patches: bytes) -> str:
    """It goes in a tile's address, so that a browser asks again when more is explored."""
    return "" if patches == ALL else f"{zlib.crc32(patches):x}"
