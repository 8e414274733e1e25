"""Geometry as SVG path data, in squares. A whole layer is one path, because elements are slow to morph."""

import io
from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image
from shapely.geometry.base import BaseGeometry

from app.encounter.board.fog import unpacked
from app.rules.sight.region import Region
from app.rules.space.outlines import edges_of, stairs_round
from app.rules.space.space import Point, Space, Square
from app.rules.space.vectors import Floats, Squares

_REMEMBERED_GREY = 140


def outline(squares: Squares) -> str:
    """Closed rings round a set of squares, so that one path gives both the tint and a crisp edge."""
    onward: dict[Square, list[Square]] = {}
    for x, y, to_x, to_y in edges_of(squares).tolist():
        onward.setdefault((x, y), []).append((to_x, to_y))
    path = []
    for start in sorted(onward):
        while onward[start]:
            here, way = start, ""
            path.append(f"M{start[0]} {start[1]}")
            while way == "" or here != start:
                there = onward[here].pop()
                turn = "H" if there[1] == here[1] else "V"
                if turn == way:
                    path.pop()
                path.append(f"{turn}{there[turn == 'V']}")
                here, way = there, turn
            path.append("Z")
    return "".join(path)


def _numbers(points: Floats) -> str:
    return ("%g " * points.size % tuple((points.round(2) + 0.0).ravel().tolist()))[:-1]


def polyline(points: Iterable[Point]) -> str:
    return f"M{_numbers(np.array(list(points), float))}"


def segments(rows: Floats) -> str:
    return "".join("M{:g} {:g} {:g} {:g}".format(*row) for row in (rows.round(2) + 0.0).tolist())


def joined(rows: Floats) -> str:
    """Segments merged into the fewest lines, so that no joint shows where a secret door is."""
    lines = shapely.line_merge(shapely.union_all(shapely.multilinestrings(rows.round(3).reshape(-1, 2, 2))))
    return _subpaths(shapely.get_parts(shapely.normalize(shapely.simplify(lines, 0.005, preserve_topology=False))))


def _subpaths(lines: NDArray[np.object_], end: str = "") -> str:
    pattern = "".join("M" + "%g %g " * count + end for count in np.ravel(shapely.get_num_coordinates(lines)).tolist())
    return pattern % tuple((shapely.get_coordinates(lines).round(2) + 0.0).ravel().tolist())


def region(shape: BaseGeometry) -> str:
    plain = isinstance(shape, shapely.Polygon) and not shapely.get_num_interior_rings(shape)
    return _subpaths(np.array([shape]) if plain else shapely.get_rings(shapely.get_parts(shape)), "Z")


@lru_cache(maxsize=256)
def of_region(area: Region) -> str:
    return region(area.shape)


def within(space: Space, feet: int) -> str:
    """The outline of all the squares within a distance, without listing them."""
    x, y = space.square
    ring = stairs_round(x, y, x + space.side, y + space.side, feet)
    return f"{polyline(ring)}Z"


@lru_cache(maxsize=1024)
def fog_image(bits: str) -> str:
    """A chunk of the fog's mask: white where nothing is known, grey where it is remembered."""
    cells = unpacked(bits)
    image = Image.frombytes("P", cells.shape, cells.tobytes())
    image.putpalette([255] * 3 + [_REMEMBERED_GREY] * 3)
    data = io.BytesIO()
    image.save(data, "PNG", bits=1, compress_level=1)
    return f"data:image/png;base64,{b64encode(data.getvalue()).decode()}"
