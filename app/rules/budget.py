"""How hard a fight is."""

from typing import Literal

Threat = Literal["trivial", "low", "moderate", "severe", "extreme"]
_XP = (10, 15, 20, 30, 40, 60, 80, 120, 160)
_FOR_FOUR_AND_EACH: dict[Threat, tuple[int, int]] = {
    "trivial": (40, 10), "low": (60, 20), "moderate": (80, 20), "severe": (120, 30), "extreme": (160, 40),
}  # fmt: skip


def creature_xp(*, party_level: int, creature_level: int) -> int:
    above = creature_level - party_level
    return 0 if above < -4 else _XP[min(above, 4) + 4]


def budget(*, threat: Threat, party_size: int) -> int:
    for_four, each = _FOR_FOUR_AND_EACH[threat]
    return for_four + each * (party_size - 4)


def threat_of(xp: int, party_size: int) -> Threat:
    return next(
        (threat for threat in _FOR_FOUR_AND_EACH if xp <= budget(threat=threat, party_size=party_size)), "extreme"
    )
