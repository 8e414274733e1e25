"""Boards drawn as text, and small map files."""

import base64
import io
import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

SHARED = Path(__file__).parents[3] / "shared"
needs_samples = pytest.mark.skipif(not (SHARED / "samples").is_dir(), reason="the sample files are not here")


def drawn(picture, marks="#", source=(0, 0)):
    """The marked squares. If the picture has a `C`, its first one is at `source`."""
    cells = {(x, y): mark for y, row in enumerate(picture.strip().splitlines()) for x, mark in enumerate(row.split())}
    left, top = next((square for square, mark in cells.items() if mark == "C"), source)
    return {(x - left + source[0], y - top + source[1]) for (x, y), mark in cells.items() if mark in marks}


def squares(found):
    return set(map(tuple, found))


def picture_file(width, height, pixels=20, format="PNG"):
    image = Image.new("RGB", (width * pixels, height * pixels), "#6b6457")
    for x in range(width):
        for y in range(x % 2, height, 2):
            ImageDraw.Draw(image).rectangle(
                [x * pixels, y * pixels, (x + 1) * pixels - 1, (y + 1) * pixels - 1], "#7d7668"
            )
    data = io.BytesIO()
    image.save(data, format)
    return data.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def two_rooms(**changes):
    """A Universal VTT map of 24 by 12 squares. The door between its rooms straddles rows 5 and 6."""
    content = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 24, "y": 12}, "pixels_per_grid": 20},
        "line_of_sight": [
            points((14, 6.52), (14, 2), (5, 2), (5, 12), (14, 12), (14, 7.48)),
            points((14, 2), (24, 2), (24, 12), (14, 12)),
        ],
        "portals": [{"bounds": points((14, 6.52), (14, 7.48)), "closed": True}],
        "lights": [{"position": {"x": 8, "y": 4}, "range": 8}],
        "image": base64.b64encode(picture_file(24, 12)).decode(),
    }
    return json.dumps(content | changes).encode()


def three_rooms():
    """A Universal VTT map of 28 by 13 squares, with a door in each wall between its rooms."""
    walls = [points((1, 1), (27, 1), (27, 12), (1, 12), (1, 1))]
    walls += [points((x, top), (x, bottom)) for x in (9, 20) for top, bottom in ((1, 6), (7, 12))]
    return two_rooms(
        resolution={"map_size": {"x": 28, "y": 13}},
        line_of_sight=walls,
        portals=[{"bounds": points((x, 6), (x, 7))} for x in (9, 20)],
        lights=[],
        image="",
    )
