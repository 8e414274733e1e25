"""A Foundry creature's Strikes: its `melee` items, ranged ones too, and those that are rule elements."""

# ruff: noqa: RUF012 (pydantic copies a mutable default)

import re
from typing import Any

from app.encounter.model.sheet import Strike
from app.library.foreign import Foreign
from app.library.foundry.items import FoundryItem, FoundryTraits, Valued
from app.library.foundry.markup import written_damage
from app.rules.checks.damage import PHYSICAL
from app.rules.space.space import SQUARE_FEET, Size


class _Roll(Foreign):
    damage: str
    damageType: str | None = None
    category: str | None = None


class _Range(Foreign):
    increment: int | None = None
    max: int | None = None


class _Melee(Foreign):
    bonus: Valued[int]
    damageRolls: dict[str, _Roll]
    traits: FoundryTraits = FoundryTraits()
    range: _Range | None = None
    attackEffects: FoundryTraits = FoundryTraits()


class _Dice(Foreign):
    dice: int = 1
    die: str
    modifier: int = 0
    damageType: str


class _Rule(Foreign):
    label: str
    attackModifier: int
    damage: dict[str, _Dice]
    traits: list[str] = []
    range: _Range | None = None


def _placed(strike: Strike, distance: _Range | None, size: Size) -> Strike:
    """Reach is the Strike's own, whatever the creature's size. A thrown one is listed apart from the melee one."""
    traits = tuple(re.sub(r"^thrown-\d+$", "thrown", trait) for trait in strike.traits)
    increment = (distance and distance.increment) or strike.feet_in("(?:thrown|range-increment)")
    farthest = None if increment else (distance and distance.max) or strike.feet_in("range")
    reach = None if increment or farthest else strike.reach_for(0 if size == "tiny" else SQUARE_FEET)
    return Strike(**dict(strike) | {"traits": traits, "range_increment": increment, "range": farthest, "reach": reach})


def read_melee(item: FoundryItem, size: Size) -> Strike:
    melee = _Melee(**item.system)
    rolls = sorted(
        (each for each in melee.damageRolls.values() if each.damage),
        # The weapon's own dice come first, because deadly and fatal change them.
        key=lambda each: (bool(each.category), each.damageType not in PHYSICAL, each.damageType or ""),
    )
    try:
        damage = ", ".join(written_damage(each.damage, each.category, each.damageType) for each in rolls) or "0"
    except ValueError:
        damage = ""
    strike = Strike(
        name=item.short_name,
        bonus=melee.bonus.value,
        damage=damage or "0",
        traits=tuple(melee.traits.kept()),
        effects=tuple(effect.replace("-", " ").title() for effect in melee.attackEffects.kept()[:10]),
        unchecked=not damage,
    )
    return _placed(strike, melee.range, size)


def read_rule(element: dict[str, Any], size: Size) -> Strike:
    rule = _Rule(**element)
    damage = ", ".join(f"{each.dice}{each.die}{each.modifier:+d} {each.damageType}" for each in rule.damage.values())
    name = rule.label.removesuffix(".Label").rpartition(".")[2]
    return _placed(
        Strike(name=name, bonus=rule.attackModifier, damage=damage, traits=tuple(rule.traits)), rule.range, size
    )
