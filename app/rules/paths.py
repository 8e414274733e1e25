"""The best way somewhere: fewest actions, then fewest feet, then straightest."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import repeat
from math import ceil, inf
from operator import attrgetter
from typing import NamedTuple

from app import limits
from app.rules.mover import Mover, Place
from app.rules.space import SQUARE_FEET, Point, Square, tidy


class Step(NamedTuple):
    at: Point
    elevation: int
    feet: float
    diagonal: bool
    actions: int
    """How many actions the move has taken by the end of this step."""


_FEET = attrgetter("feet")


class Route(NamedTuple):
    steps: tuple[Step, ...] = ()

    @property
    def feet(self) -> float:
        return tidy(round(sum(map(_FEET, self.steps)), 1))

    @property
    def actions(self) -> int:
        return self.steps[-1].actions if self.steps else 0


_Label = tuple[float, float, Place, bool]
"""One way of arriving: Speed used up (unused feet are lost with each action), feet moved, the
place, and whether the next diagonal costs double."""


class _Search:
    """A* over places and the diagonal count. It keeps every equally good way, to pick the straightest."""

    def __init__(self, mover: Mover, start: _Label) -> None:
        self.mover, self.start = mover, start
        self.sources: dict[_Label, list[_Label]] = {start: []}
        self.best: dict[Place, list[_Label]] = {}

    def _cost(self, label: _Label) -> tuple[int, float]:
        return ceil(label[0] / self.mover.speed), label[1]

    def run(self, goal: Place | None, budget: float = inf) -> None:
        mover, sources, speed = self.mover, self.sources, self.mover.speed
        level = goal[2] if goal else self.start[2][2]
        longest_step = SQUARE_FEET if mover.action == "step" else inf
        share = mover.cheapest_share
        fewest_feet: dict[tuple[Place, bool], float] = {}
        feet_budget = inf
        queue: list[tuple[float, _Label]] = [(self.start[0], self.start)]
        while queue and len(fewest_feet) < limits.SEARCH_STATES:
            estimate, label = heappop(queue)
            spent, feet, place, odd = label
            if estimate > budget:
                break
            if feet >= fewest_feet.get((place, odd), inf) or feet + estimate - spent > feet_budget:
                continue
            fewest_feet[place, odd] = feet
            self._arrive(label)
            if place == goal:
                budget, feet_budget = self._cost(label)[0] * speed, feet
                continue
            if spent >= budget:
                continue
            room = -spent % speed
            for to, diagonal, costs in mover.stretches(place, level):
                cost, then_odd = costs[odd], odd != diagonal
                if cost > longest_step or feet + cost > fewest_feet.get((to, then_odd), inf):
                    continue
                then_spent = spent + cost + (room if cost > room else 0)
                if then_spent > budget:
                    continue
                then = then_spent, feet + cost, to, then_odd
                if then in sources:
                    sources[then].append(label)
                    continue
                sources[then] = [label]
                if goal:
                    a, b, c = abs(goal[0] - to[0]), abs(goal[1] - to[1]), abs(goal[2] - to[2])
                    left = SQUARE_FEET * (max(a, b) + (min(a, b) + then_odd) // 2)
                    then_spent += max(left * share, c / 2)
                heappush(queue, (then_spent, then))

    def _arrive(self, label: _Label) -> None:
        rivals = self.best.get(label[2])
        if rivals is None or (cost := self._cost(label)) < (least := self._cost(rivals[0])):
            self.best[label[2]] = [label]
        elif cost == least:
            rivals.append(label)

    def trail(self, goal: Place) -> list[_Label]:
        """From the start to the goal, keeping as near as it can to the straight line between them."""
        x, y, _ = self.start[2]
        dx, dy = goal[0] - x, goal[1] - y

        sources, trails = self.sources, []
        for label in self.best[goal]:
            trail, astray = [label], 0
            while earlier := sources[label]:
                least = -1
                for each in earlier:
                    i, j, _z = each[2]
                    off = abs((i - x) * dy - (j - y) * dx)
                    if least < 0 or off < least or (off == least and each < label):
                        least, label = off, each
                astray += least
                trail.append(label)
            trails.append((astray, trail[::-1]))
        return min(trails)[1]


@lru_cache(maxsize=4_096)
def _step(before: _Label, after: _Label, speed: int) -> Step:
    """The routes to neighbouring squares share most of their steps."""
    spent, feet, place, odd = after
    return Step(place[:2], place[2], feet - before[1], odd != before[3], ceil(spent / speed))


def _route(trail: Sequence[_Label], speed: int) -> Route:
    return Route(tuple(map(_step, trail, trail[1:], repeat(speed))))


def _trail_through(mover: Mover, stops: Sequence[Square], elevation: int | None) -> list[_Label] | None:
    trail: list[_Label] = [(0, 0, mover.start, mover.diagonals % 2 == 1)]
    for stop in stops:
        goal = *stop, mover.level_at(stop, trail[-1][2][2]) if elevation is None else elevation
        if goal != trail[-1][2] and mover.foothold(goal) is None:
            return None
        search = _Search(mover, trail[-1])
        search.run(goal)
        if goal not in search.best:
            return None
        trail += search.trail(goal)[1:]
    return trail


def find_route(mover: Mover, stops: Sequence[Square], elevation: int | None = None) -> Route | None:
    """Through each stop in turn, with one count of diagonals. None if there is no way near."""
    trail = _trail_through(mover, stops, elevation)
    return None if trail is None else _route(trail, mover.speed)


def routes_within(mover: Mover, actions: int, via: Sequence[Square] = ()) -> Iterator[Route]:
    """The route that `find_route` gives to each square that so many actions reach on the level."""
    lead = _trail_through(mover, via, None)
    if lead is None:
        return
    search = _Search(mover, lead[-1])
    search.run(None, actions * mover.speed)
    for place in sorted(search.best):
        if place != mover.start and mover.level_at(place[:2], place[2]) == place[2]:
            yield _route(lead[:-1] + search.trail(place), mover.speed)
