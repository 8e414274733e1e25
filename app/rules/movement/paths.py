"""The best way somewhere: fewest actions, then fewest feet, then straightest."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, inf
from operator import attrgetter
from typing import NamedTuple

from app import limits
from app.errors import Refusal
from app.rules.movement.mover import LEVEL_COSTS, Mover, Place, too_long
from app.rules.space.layout import Layout
from app.rules.space.space import SQUARE_FEET, Point, Space, Square, tidy

_NO_WALLS = Layout()
_NEAR = 10


class Pace(NamedTuple):
    at: Point
    elevation: int
    feet: float
    diagonal: bool
    actions: int
    """How many actions the move has taken by the end of this step."""


_FEET = attrgetter("feet")


class Route(NamedTuple):
    steps: tuple[Pace, ...] = ()

    @property
    def feet(self) -> float:
        return tidy(round(sum(map(_FEET, self.steps)), 1))

    @property
    def actions(self) -> int:
        return self.steps[-1].actions if self.steps else 0

    def at_speed(self, speed: int, *, gridless: bool) -> "Route":
        """With its actions counted anew. On a grid, feet that are too few for the next step are lost."""
        steps, spent = [], 0.0
        for step in self.steps:
            room = -spent % speed
            spent += step.feet + (room if step.feet > room and not gridless else 0)
            steps.append(step._replace(actions=max(1, ceil(round(spent, 1) / speed))))
        return Route(tuple(steps))


class _Label:
    """One way of arriving, with every label that leads to it at that cost."""

    __slots__ = ("feet", "odd", "place", "sources", "spent", "steps")

    def __init__(self, spent: float, feet: float, place: Place, odd: bool) -> None:
        """`spent` is Speed used up, since unused feet are lost with each action. `odd` doubles the next diagonal."""
        self.spent, self.feet, self.place, self.odd = spent, feet, place, odd
        self.sources: list[_Label] = []
        self.steps: dict[_Label, Pace] = {}

    def __lt__(self, other: "_Label") -> bool:
        return (self.spent, self.feet, self.place, self.odd) < (other.spent, other.feet, other.place, other.odd)

    def step_from(self, source: "_Label", speed: int) -> Pace:
        """Kept in `steps`, because the trails to neighbouring squares share most of theirs."""
        x, y, z = self.place
        step = Pace((x, y), z, self.feet - source.feet, self.odd != source.odd, ceil(self.spent / speed))
        return self.steps.setdefault(source, step)


class _Spot:
    """What the search knows of one place. `fewest_feet` and `labels` are indexed by `odd`."""

    __slots__ = ("best", "fewest_feet", "labels", "least")

    def __init__(self) -> None:
        self.fewest_feet = [inf, inf]
        self.labels: tuple[list[_Label], list[_Label]] = [], []
        self.best: list[_Label] = []
        self.least = inf, inf


class _Spots(dict[Place, _Spot | None]):
    """None where the mover cannot go."""

    def __init__(self, mover: Mover) -> None:
        self._foothold = mover.foothold

    def __missing__(self, place: Place) -> _Spot | None:
        spot = self[place] = None if self._foothold(place) is None else _Spot()
        return spot


class _Search:
    """A* over places and the diagonal count. It keeps every equally good way, to pick the straightest."""

    def __init__(self, mover: Mover, after: _Label) -> None:
        self.mover, self.start = mover, _Label(after.spent, after.feet, after.place, after.odd)
        self.spots = _Spots(mover)
        self.spots[after.place] = _Spot()

    def run(self, goal: Place | None, budget: float = inf, most: int = limits.SEARCH_STATES) -> float:
        """Returns the Speed spent by the nearest way that it left untried for want of states."""
        mover, spots, speed, start = self.mover, self.spots, self.mover.speed, self.start
        level = goal[2] if goal else start.place[2]
        longest_step = SQUARE_FEET if mover.action == "step" else inf
        share, feet_budget, states, spend = mover.cheapest_share, inf, 0, mover.effort.spend
        queue = [(start.spent, start.spent, start.feet, start.place, start.odd, start)]
        while queue:
            estimate, spent, feet, place, odd, label = heappop(queue)
            if estimate > budget:
                break
            if states >= most:
                return spent
            here = spots[place]
            if not here or feet >= here.fewest_feet[odd] or feet + estimate - spent > feet_budget:
                continue
            spend(1)
            states += here.fewest_feet[odd] == inf
            here.fewest_feet[odd], total = feet, (ceil(spent / speed), feet)
            if total < here.least:
                here.least, here.best = total, [label]
            elif total == here.least:
                here.best.append(label)
            if place == goal:
                budget, feet_budget = total[0] * speed, feet
                continue
            if spent >= budget:
                continue
            room = -spent % speed
            for to, diagonal, costs in mover.stretches(place, level):
                there, cost, then_odd = spots[to], costs[odd], odd != diagonal
                then_feet = feet + cost
                if there is None or then_feet > there.fewest_feet[then_odd] or cost > longest_step:
                    continue
                estimate = then_spent = spent + cost + room if cost > room else spent + cost
                if then_spent > budget:
                    continue
                for rival in there.labels[then_odd]:  # a way that is no better than another is not queued
                    if rival.spent <= then_spent and rival.feet <= then_feet:
                        if rival.spent == then_spent and rival.feet == then_feet:
                            rival.sources.append(label)
                        break
                else:
                    then = _Label(then_spent, then_feet, to, then_odd)
                    then.sources.append(label)
                    there.labels[then_odd].append(then)
                    if goal:
                        a, b, c = abs(goal[0] - to[0]), abs(goal[1] - to[1]), abs(goal[2] - to[2])
                        estimate += max(SQUARE_FEET * (max(a, b) + (min(a, b) + then_odd) // 2) * share, c / 2)
                    heappush(queue, (estimate, then_spent, then_feet, to, then_odd, then))
        return inf

    def trail(self, goal: Place) -> list[_Label]:
        """From the start to the goal, as near as it can be to the straight line between them. Empty if none."""
        x, y, _ = self.start.place
        dx, dy, spot = goal[0] - x, goal[1] - y, self.spots.get(goal)
        line, trails = x * dy - y * dx, []
        for label in spot.best if spot else ():
            trail, astray = [label], 0
            while earlier := label.sources:
                least = -1
                for each in earlier:
                    i, j, _z = each.place
                    off = abs(i * dy - j * dx - line)
                    if least < 0 or off < least or (off == least and each < label):
                        least, label = off, each
                astray += least
                trail.append(label)
            trails.append((astray, trail[::-1]))
        return min(trails)[1] if trails else []

    def steps(self, trail: Sequence[_Label]) -> list[Pace]:
        speed = self.mover.speed
        return [after.steps.get(before) or after.step_from(before, speed) for before, after in pairwise(trail)]


def _way_through(
    mover: Mover, stops: Sequence[Square], elevation: int | None, budget: float = inf
) -> tuple[list[Pace], _Label] | None:
    steps: list[Pace] = []
    last = _Label(0, 0, mover.start, mover.diagonals % 2 == 1)
    for stop in stops:
        goal = *stop, mover.level_at(stop, last.place[2]) if elevation is None else elevation
        if goal != last.place and mover.foothold(goal) is None:
            return None
        search = _Search(mover, last)
        search.run(goal, budget)
        if not (trail := search.trail(goal)):
            return None
        steps += search.steps(trail)
        last = trail[-1]
        if len(steps) > limits.MOVE_SQUARES:
            raise too_long()
    return steps, last


@lru_cache(maxsize=1_024)
def _on_open_ground(goal: Square, diagonals: int) -> list[Pace]:
    """From the square (0, 0), with Speed to spare."""
    way = _way_through(Mover(Space((0, 0)), _NO_WALLS, speed=1_000, diagonals=diagonals), [goal], None)
    return way[0] if way else []


def _as_on_open_ground(mover: Mover, stop: Square, elevation: int | None) -> Route | None:
    """Most moves need no search: the best way on an empty map takes one action, and nothing hinders it here."""
    x, y, z = place = mover.start
    across, down, level = stop[0] - x, stop[1] - y, mover.level_at(stop, z) if elevation is None else elevation
    if max(abs(across), abs(down)) > _NEAR or level != z or mover.action == "step" or mover.cheapest_share < 1:
        return None
    steps = []
    for step in _on_open_ground((across, down), mover.diagonals % 2):
        to = x + int(step.at[0]), y + int(step.at[1]), z
        if (to, step.diagonal, LEVEL_COSTS[step.diagonal]) not in mover.stretches(place, z):
            return None
        if mover.foothold(place := to) is None:
            return None
        steps.append(Pace(to[:2], z, step.feet, step.diagonal, 1))
    return route if steps and (route := Route(tuple(steps))).feet <= mover.speed else None


def is_perilous(mover: Mover, route: Route) -> bool:
    spaces = (Space(step.at, mover.space.size) for step in route.steps)
    return bool(mover.perils) and any(not mover.perils.isdisjoint(each.squares()) for each in spaces)


def find_route(mover: Mover, stops: Sequence[Square], elevation: int | None = None) -> Route | None:
    """Through each stop in turn, with one count of diagonals. None if there is no way near."""
    route = _as_on_open_ground(mover, stops[0], elevation) if len(stops) == 1 else None
    if not route and (way := _way_through(mover, stops, elevation)):
        route = Route(tuple(way[0]))
    if route and is_perilous(mover, route):
        with suppress(Refusal):  # the way round is too long to plan
            way = _way_through(mover.wary, stops, elevation, (route.actions + mover.spare_actions) * mover.speed)
            return Route(tuple(way[0])) if way else route
    return route


class Survey(NamedTuple):
    routes: list[Route]
    """Nearest first."""
    actions: int
    """Every square that so many actions reach has its route."""


def survey(mover: Mover, actions: int, via: Sequence[Square] = ()) -> Survey:
    """The route that `find_route` gives to each square that so many actions reach on the level, or to the nearest."""
    found = _survey(mover, actions, via)
    if not (mover.perils and any(is_perilous(mover, each) for each in found.routes)):
        return found
    safe = {each.steps[-1].at: each for each in _survey(mover.wary, actions + mover.spare_actions, via).routes}

    def safest(route: Route) -> Route:
        other = safe.get(route.steps[-1].at, route)
        return other if is_perilous(mover, route) and other.actions <= route.actions + mover.spare_actions else route

    return found._replace(routes=[safest(each) for each in found.routes])


def _survey(mover: Mover, actions: int, via: Sequence[Square]) -> Survey:
    way = _way_through(mover, via, None)
    if way is None:
        return Survey([], actions)
    search = _Search(mover, way[1])
    if (untried := search.run(None, actions * mover.speed, limits.SURVEY_STATES)) < inf:
        actions = max(0, ceil(untried / mover.speed) - 1)
    # In the first action no Speed has been lost, so even a search that was cut short found the best ways.
    ends = sorted(
        (spot.least, place) for place, spot in search.spots.items() if spot and spot.least[0] <= max(actions, 1)
    )
    routes: list[Route] = []
    steps = 0
    for _least, place in ends:
        if place != mover.start and mover.level_at(place[:2], place[2]) == place[2]:
            route = Route((*way[0], *search.steps(search.trail(place))))
            if (steps := steps + len(route.steps)) > limits.SURVEY_STEPS:
                return Survey(routes, route.actions - 1)
            routes.append(route)
    return Survey(routes, actions)
