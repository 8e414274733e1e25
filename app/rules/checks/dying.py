from app.rules.checks.degrees import DEGREES, Degree

LETHAL_DYING = 4


def dying_after_blow(*, dying: int, wounded: int, critical: bool) -> int:
    """Wounded is added only when dying is first gained."""
    return (dying or wounded) + (2 if critical else 1)


def dying_after_recovery(*, dying: int, degree: Degree) -> int:
    return max(0, dying + (2, 1, -1, -2)[DEGREES.index(degree)])


def drained_hit_points(*, level: int, drained: int) -> int:
    return drained * max(1, level)
