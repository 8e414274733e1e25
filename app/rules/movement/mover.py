"""One creature moving in one way: where it can be, and what each step costs it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal

from app import limits
from app.errors import Refusal
from app.i18n import _
from app.rules.movement.terrain import FLOOR, Going, Ground
from app.rules.space.layout import Layout
from app.rules.space.space import DIRECTIONS, SQUARE_FEET, Space, Square, sign

MoveAction = Literal["stride", "step", "crawl", "climb", "swim", "fly", "burrow", "sneak", "leap"]
ON_FOOT: frozenset[MoveAction] = frozenset({"stride", "step", "crawl", "sneak"})
Place = tuple[int, int, int]
"""A square and an elevation in feet."""

_SURCHARGE: dict[Going, int] = {"difficult": 5, "greater-difficult": 10}
_WAYS = [(1 << bit, dx, dy, bool(dx and dy)) for bit, (dx, dy) in enumerate(DIRECTIONS.values())]


Stretch = tuple[Place, bool, tuple[float, float]]
"""A step to a neighbouring place, whether it is diagonal, and its cost after an even and an odd number of those."""

LEVEL_COSTS = {False: (5, 5), True: (5, 10)}
_squares_of = lru_cache(maxsize=4_096)(Space.squares)


@lru_cache(maxsize=4_096)
def _level_stretches(place: Place, exits: int) -> list[Stretch]:
    x, y, z = place
    return [((x + dx, y + dy, z), diagonal, LEVEL_COSTS[diagonal]) for bit, dx, dy, diagonal in _WAYS if exits & bit]


def _round_about(x: int, y: int, side: int) -> Iterator[Square]:
    return product(range(x - 1, x + side + 1), range(y - 1, y + side + 1))


def too_long() -> Refusal:
    return Refusal("too_long", _("That move is too long to plan at once. Make it in parts."))


class Effort:
    """The work that is left for planning one move, through all its waypoints."""

    def __init__(self) -> None:
        self._left = limits.MOVE_EFFORT

    def spend(self, positions: int) -> None:
        self._left -= positions
        if self._left < 0:
            raise too_long()


@dataclass
class Mover:
    space: Space
    layout: Layout
    action: MoveAction = "stride"
    speed: int = 25
    diagonals: int = 0
    hampered: bool = False
    """All ground is difficult for it."""
    terrain: Mapping[Square, Ground] = field(default_factory=dict)
    obstacles: Sequence[Space] = ()
    """Creatures that will not let it through."""
    inside: Callable[[Square], bool] = lambda square: True
    """Whether a square is on the map, and known to whoever plans the move."""
    perils: frozenset[Square] = frozenset()
    """It goes round these, if that takes no more than `spare_actions` more."""
    spare_actions: int = 0
    effort: Effort = field(default_factory=Effort)
    _footholds: dict[Place, bool | None] = field(default_factory=dict)
    _stretches: dict[Place, list[Stretch]] = field(default_factory=dict)

    @cached_property
    def start(self) -> Place:
        return *self.space.square, self.space.elevation

    @cached_property
    def _offsets(self) -> list[Square]:
        return Space((0, 0), self.space.size).squares()

    @cached_property
    def _exits(self) -> Callable[[int, int], int]:
        return (self.layout.without_solid if self.action == "burrow" else self.layout).exits(self.space.side)

    @cached_property
    def _occupied(self) -> dict[Square, list[Space]]:
        occupied: dict[Square, list[Space]] = {}
        for obstacle in self.obstacles:
            for square in _squares_of(obstacle):
                occupied.setdefault(square, []).append(obstacle)
        return occupied

    @cached_property
    def _perched(self) -> bool:
        """Set above the ground by the GM, as on a balcony that the map does not model."""
        return self.space.elevation > self.floor(self.space.square)

    @cached_property
    def cheapest_share(self) -> float:
        """No step costs less than this share of its length."""
        return 0.5 if any(ground.going == "favourable" for ground in self.terrain.values()) else 1

    @cached_property
    def wary(self) -> "Mover":
        """The same, but kept out of its perils."""

        def inside(square: Square) -> bool:
            return square not in self.perils and self.inside(square)

        return replace(self, inside=inside, perils=frozenset(), effort=Effort(), _footholds={}, _stretches={})

    def grounds(self, at: Square) -> list[Ground]:
        return [self.terrain.get((at[0] + i, at[1] + j), FLOOR) for i, j in self._offsets]

    def floor(self, at: Square) -> int:
        return max(ground.height for ground in self.grounds(at))

    def level_at(self, at: Square, elevation: int) -> int:
        """The elevation at which a move to this square ends, when none is asked for."""
        if self.action == "fly":
            return max(elevation, self.floor(at))
        if self.action == "climb" and not any(ground.surface == "climbable" for ground in self.grounds(at)):
            return self.floor(at)
        if self.action == "swim" and not any(ground.surface == "water" for ground in self.grounds(at)):
            return self.floor(at)
        return elevation

    def foothold(self, place: Place) -> bool | None:
        """True if it can go on from there, False if a move there must end there, None if it cannot enter."""
        if place not in self._footholds:
            self._footholds[place] = self._foothold(place)
        return self._footholds[place]

    def _foothold(self, place: Place) -> bool | None:
        x, y, z = place
        plain = True
        for i, j in self._offsets:
            square = x + i, y + j
            if not self.inside(square):
                return None
            if square in self._occupied and self.action != "burrow":
                top = z + self.space.side * SQUARE_FEET
                level = (other for other in self._occupied[square] if other.elevation < top and z < other.top)
                if not all(map(self.space.overlaps, level)):  # it can always get out of an accidental overlap
                    return None
            plain = plain and square not in self.terrain
        if plain and z == 0 and self.action in ON_FOOT:
            return True

        grounds, floor = self.grounds((x, y)), self.floor((x, y))
        surfaces = {ground.surface for ground in grounds}
        if self.action == "burrow":
            return True if z <= floor and "water" not in surfaces else None
        if "solid" in surfaces:
            return None
        if self.action == "swim":
            if "water" not in surfaces:
                return False if z == floor else None
            return True if max(ground.height - ground.depth for ground in grounds) <= z <= floor else None
        if z < floor:
            return None
        if self.action == "fly":
            return True
        if self.action == "climb":
            return True if z == floor or "climbable" in surfaces or self._beside_a_face(place) else None
        if z > floor:
            return self._perched
        return True if "floor" in surfaces else None

    def _beside_a_face(self, place: Place) -> bool:
        x, y, z = place
        return self._exits(x, y) != 0xFF or any(self.floor((x + dx, y + dy)) >= z for _bit, dx, dy, _diagonal in _WAYS)

    def stretches(self, place: Place, level: int) -> Sequence[Stretch]:
        """The steps from a place that no wall bars, on the level or toward `level`. They may end on no foothold."""
        if not self.foothold(place) and place != self.start:
            return ()
        x, y, z = place
        steps = _level_stretches(place, self._exits(x, y))
        if level == z and self._is_plain(x, y):
            return steps
        rise = 0 if self.action in ON_FOOT else SQUARE_FEET * sign(level - z)
        if not rise and place in self._stretches:
            return self._stretches[place]
        ways = [(to, diagonal) for to, diagonal, _costs in steps]
        if rise:
            ways += [((a, b, z + rise), True) for (a, b, _z), _diagonal in ways] + [((x, y, z + rise), False)]
        stretches = [(to, diagonal, self._costs(place, to, diagonal)) for to, diagonal in ways]
        if not rise:  # those of a search through the air are so many that freeing them would hold up every table
            self._stretches[place] = stretches
        return stretches

    def _is_plain(self, x: int, y: int) -> bool:
        """Whether every level step from a square costs just its length."""
        if self.hampered:
            return False
        return not self.terrain or self.terrain.keys().isdisjoint(_round_about(x, y, self.space.side))

    def entered(self, place: Place, to: Place) -> list[Ground]:
        """The ground of the squares that a step newly enters."""
        side = self.space.side
        dx, dy = to[0] - place[0], to[1] - place[1]
        return [
            self.terrain.get((to[0] + i, to[1] + j), FLOOR)
            for i, j in self._offsets
            if not (0 <= i + dx < side and 0 <= j + dy < side)
        ]

    def _costs(self, place: Place, to: Place, diagonal: bool) -> tuple[float, float]:
        """Terrain adds to a step and is never multiplied on a diagonal. The worst square entered counts."""
        goings = {ground.going for ground in self.entered(place, to)}
        rise = to[2] - place[2]
        if self.action == "fly":
            surcharge = 5 * (("headwind" in goings) + (rise > 0))
            halved = goings == {"favourable"} or (rise < 0 and not goings)
        elif self.action == "burrow":
            surcharge, halved = 0, False
        else:
            surcharge = max((_SURCHARGE.get(going, 0) for going in goings), default=0)
            surcharge = max(surcharge, 5 * (self.hampered or (self.action == "swim" and rise != 0)))
            halved = goings == {"favourable"}
        share = 0.5 if halved else 1
        return 5 * share + surcharge, (10 if diagonal else 5) * share + surcharge


def untrained_speed(action: MoveAction, *, land_speed: int, critical: bool) -> int:
    """Feet for one successful Athletics check to Climb or Swim."""
    return SQUARE_FEET * (max(1, land_speed // 20) + (action == "swim") + critical)
