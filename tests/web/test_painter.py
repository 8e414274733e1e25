"""What is sent when the pieces of a layer change places."""

import re

import pytest

from app.web.render.painter import Layer, Painter, Piece


def swaps_between(before, after):
    painter = Painter({"row": Layer(lambda letters: [Piece(each, str.upper, ()) for each in letters])})
    painter.paint(before)
    return re.findall(r'hx-target="#(\w+)" hx-swap="(\w+)">(\w*)<', painter.paint(after))


@pytest.mark.parametrize(
    ("after", "swaps"),
    [
        ("bcdefx", [("a", "delete", ""), ("row", "beforeend", "X")]),
        ("abxycdef", [("b", "afterend", "XY")]),
        ("eabcdf", [("e", "delete", ""), ("row", "afterbegin", "E")]),
        ("acdebf", [("b", "delete", ""), ("e", "afterend", "B")]),
        ("fedcba", [("row", "innerMorph", "FEDCBA")]),
    ],
)
def test_pieces_that_keep_their_order_are_not_sent_again(after, swaps):
    assert swaps_between("abcdef", after) == swaps
