"""Mirroring or turning a board mirrors or turns everything on it.

Three things have no mirror image, and are left out: the side that a square halved exactly by a wall
belongs to, which of its two placements a long cone takes when it is aimed dead ahead, and the side
to which a straight or diagonal line of even width spreads.
"""

import random
from itertools import product

import numpy as np
import pytest

from app.rules.areas.coverage import coverage
from app.rules.areas.templates import Template
from app.rules.movement.mover import Mover
from app.rules.movement.paths import survey
from app.rules.movement.terrain import Ground
from app.rules.sight.cover import cover_between, is_between
from app.rules.sight.light import Glow
from app.rules.sight.region import Region
from app.rules.sight.visibility import visible_on_map
from app.rules.space.flanking import on_opposite_sides
from app.rules.space.footing import squares_from
from app.rules.space.layout import Layout
from app.rules.space.raster import rasterise
from app.rules.space.space import Space, tidy
from app.rules.space.walls import Wall

SIDE = 12
SQUARES = list(product(range(SIDE), repeat=2))


class Turn:
    """One of the eight ways to lay the board down."""

    def __init__(self, swap=False, flip_x=False, flip_y=False):
        self.swap, self.flips = swap, (flip_x, flip_y)

    def point(self, point, side=0):
        point = point[::-1] if self.swap else point
        return tuple(tidy(SIDE - side - each if flip else each) for each, flip in zip(point, self.flips, strict=True))

    def square(self, square):
        return self.point(square, 1)

    def space(self, space):
        return space._replace(at=self.point(space.at, space.side))

    def cells(self, cells):
        return np.flip(cells.T if self.swap else cells, [1 - axis for axis in (0, 1) if self.flips[axis]])


TURNS = [Turn(*ways) for ways in product((False, True), repeat=3)][1:]


class Board:
    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.walls, count = [], rng.randint(4, 16)
        while len(self.walls) < count:
            step = rng.choice([1, 1, 1, 0.5, 0.05])
            start = [round(rng.uniform(1, SIDE - 1) / step) * step for _ in "xy"]
            start = rng.choice(self.walls).to if self.walls and rng.random() < 0.5 else start
            run = [round(rng.uniform(-4, 4) / step) * step for _ in "xy"]
            to = np.add(start, np.multiply(run, rng.choice([(1, 0), (0, 1), (1, 1)]))).tolist()
            kind = rng.choice(["wall"] * 5 + ["door", "window", "curtain"])
            wall = Wall(start=start, to=to, kind=kind, open=kind == "door" and rng.random() < 0.5)
            if wall.start != wall.to and not Layout([wall]).fixtures.crowds(squares_from(-9, -9, 30) + 0.5, 1e-4).any():
                self.walls.append(wall)
        self.solid, self.difficult = rng.sample(SQUARES, 3), rng.sample(SQUARES, 15)
        self.spaces = [
            Space((rng.randint(1, SIDE - 4), rng.randint(1, SIDE - 4)), size)
            for size in ("medium", "medium", "large", "huge")
        ]

    def layout(self, turn):
        walls = [wall.but(start=turn.point(wall.start), to=turn.point(wall.to)) for wall in self.walls]
        return Layout(walls, map(turn.square, self.solid))

    def aims(self, source):
        for shape, feet in (("cone", 15), ("cone", 30), ("line", 40), ("line", 30), ("line", 30)):
            toward = self.rng.choice([each for each in SQUARES if each not in source.squares()])
            dx, dy = Template(shape=shape, feet=feet, toward=toward).heading(source)
            if shape == "line":
                widths = [5, 5, 15] + [10] * (dx * dy != 0 and abs(dx) != abs(dy))
                yield {"shape": shape, "feet": feet, "toward": toward, "width": self.rng.choice(widths)}
            elif feet == 15 or dx * dy:
                yield {"shape": shape, "feet": feet, "toward": toward}
        yield {"shape": "emanation", "feet": 20}
        yield {"shape": "burst", "feet": 20, "origin": tuple(map(round, self.rng.choice(self.walls).to))}


@pytest.fixture(params=range(10))
def board(request):
    return Board(request.param)


def assert_turns_with_the_board(board, marked):
    """`marked` gives a value to some squares of the board, as it is laid down."""
    plain = marked(Turn(), board.layout(Turn()))
    for turn in board.rng.sample(TURNS, 3):
        assert marked(turn, board.layout(turn)) == {turn.square(square): value for square, value in plain.items()}


def test_areas_turn_with_the_board(board):
    for source in board.spaces:
        for aim in board.aims(source):

            def marked(turn, layout, source=source, aim=aim):
                moves = {"toward": turn.square, "origin": turn.point}
                template = Template(**aim | {key: moves[key](aim[key]) for key in moves.keys() & aim})
                covers = coverage(template, turn.space(source), layout)
                return {square: square in covers.covered for square in covers.squares} | dict.fromkeys(covers.blocked)

            assert_turns_with_the_board(board, marked)


def test_sight_light_cover_and_flanking_turn_with_the_board(board):
    for source, other in zip(board.spaces[1:3], board.spaces[:2], strict=True):

        def marked(turn, layout, source=source, other=other):
            here, there = turn.space(source), turn.space(other)
            line = Region(visible_on_map(layout.heart(here), layout.stopping("sight"), SIDE, SIDE))
            pool = Glow(layout.heart(here), 10, here).pool(layout, bright=False)
            reached = layout.exposure("effect", layout.footings(here), SQUARES)[0]
            return {
                target.at: (
                    line.holds(layout, target).bit_count(),
                    pool.holds(layout, target).bit_count(),
                    in_line,
                    cover_between(here, target, [there] * is_between(here, target, there), layout),
                    on_opposite_sides(here, target, there),
                )
                for target, in_line in zip(map(Space, SQUARES), reached, strict=True)
            }

        assert_turns_with_the_board(board, marked)


def test_explored_ground_turns_with_the_board(board):
    def explored(turn):
        layout = board.layout(turn)
        eye = layout.heart(turn.space(board.spaces[0]))
        return rasterise(visible_on_map(eye, layout.stopping("sight"), SIDE, SIDE), 0, 0, SIDE, SIDE)

    assert all((explored(turn) == turn.cells(explored(Turn()))).all() for turn in TURNS)


def test_every_path_costs_the_same_on_a_turned_board(board):
    for source in board.spaces[1:]:

        def marked(turn, layout, source=source):
            terrain = dict.fromkeys(map(turn.square, board.difficult), Ground(going="difficult"))
            mover = Mover(turn.space(source), layout, terrain=terrain, inside=set(SQUARES).__contains__)
            middle = (source.side - 1) / 2
            return {
                tuple(each + middle for each in route.steps[-1].at): (route.feet, route.actions)
                for route in survey(mover, 2).routes
            }

        assert_turns_with_the_board(board, marked)
