"""What a square is like underfoot."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from pydantic import Field

from app.rules.checks.dice import Damage
from app.rules.space.space import Square
from app.rules.value import Value

Going = Literal["favourable", "normal", "headwind", "difficult", "greater-difficult"]
TerrainKind = Literal[
    "difficult", "greater-difficult", "favourable", "headwind", "hazardous",
    "solid", "water", "climbable", "pit", "ledge", "clear",
]  # fmt: skip
_HARDER: tuple[Going, ...] = ("normal", "favourable", "headwind", "difficult", "greater-difficult")
MAX_FALL_FEET = 1_500


class Ground(Value):
    going: Going = "normal"
    surface: Literal["floor", "water", "climbable", "solid"] = "floor"
    height: int = 0
    """Feet above the map's level: below it for a pit."""
    depth: int = 0
    """Of water."""
    dc: int = 15
    """Of the Athletics check to Climb or Swim here."""
    hazardous: bool = False
    damage: Damage | None = None


FLOOR = Ground()


class Terrain(Value):
    kind: TerrainKind
    depth: int = Field(10, ge=5, le=2_000, multiple_of=5, description="Of a pit or water; a ledge's height.")
    damage: Damage | None = Field(None, description="What a hazard deals for each square entered.")
    dc: int = Field(FLOOR.dc, ge=0, le=99, description="To Climb or Swim without that Speed.")

    def over(self, ground: Ground) -> Ground:
        """Kinds combine where they can: a ledge may be difficult, and hazardous as well."""
        match self.kind:
            case "clear":
                return FLOOR
            case "hazardous":
                return ground.but(hazardous=True, damage=self.damage)
            case "solid":
                return Ground(surface="solid")
            case "water":
                return ground.but(surface="water", depth=self.depth, dc=self.dc)
            case "climbable":
                return ground.but(surface="climbable", dc=self.dc)
            case "pit" | "ledge":
                return ground.but(height=self.depth if self.kind == "ledge" else -self.depth, dc=self.dc)
            case going:
                return ground.but(going=going)

    def added_to(self, ground: Ground) -> Ground:
        """As `over`, but where terrain overlaps the worst applies."""
        result = self.over(ground)
        return result.but(going=max(result.going, ground.going, key=_HARDER.index))

    def lay(self, squares: Iterable[Square], ground: dict[Square, Ground]) -> None:
        """Add it to each square of `ground`. Those that were alike share their result."""
        added = cache(self.added_to)
        for square in squares:
            ground[square] = added(ground.get(square, FLOOR))


class Patch(Terrain):
    squares: list[Square] = Field(max_length=62_500)


def falling_damage(feet: int, *, water_depth: int = 0, dive: bool = False) -> int:
    feet = min(feet, MAX_FALL_FEET) - min(water_depth, 30 if dive else 20)
    return feet // 2 if feet > 5 else 0
