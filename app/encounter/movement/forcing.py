"""Forced movement: it goes as far as the effect says, ignores terrain's cost, and triggers no reaction."""

from collections.abc import Iterator, Sequence
from math import ceil, dist

from app.encounter.board.geometry import floor_under, in_reach, layout, terrain
from app.encounter.damage.falling import fall
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Forced, ForceKind
from app.encounter.movement.holds import slip_from_grips
from app.encounter.movement.moving import areas_entered
from app.encounter.movement.trail import Trail
from app.encounter.queries.hazards import hazards
from app.encounter.queries.items import occasion_of
from app.encounter.queries.routes import occupant
from app.encounter.triggers.moments import announce
from app.encounter.triggers.tripping import trips
from app.rules.movement.paths import Pace
from app.rules.movement.terrain import FLOOR
from app.rules.space.distance import grid_feet
from app.rules.space.space import SQUARE_FEET, Point, Space, nearest_square, sign, tidy


def _steps(start: Space, stops: Sequence[Point], feet: int, *, gridless: bool) -> Iterator[Pace]:
    """Straight from stop to stop until the feet run out, counting diagonals afresh."""
    here, diagonals, left = start.at, 0, float(feet)
    for stop in stops:
        origin = here
        count = ceil(max(abs(stop[0] - origin[0]), abs(stop[1] - origin[1])))
        for index in range(1, count + 1):
            x, y = (a + (b - a) * index / count for a, b in zip(origin, stop, strict=True))
            if gridless:
                share = min(1, left / (SQUARE_FEET * dist(here, (x, y))))
                to: Point = tidy(here[0] + (x - here[0]) * share), tidy(here[1] + (y - here[1]) * share)
                cost = min(left, SQUARE_FEET * dist(here, (x, y)))
            else:
                to = nearest_square((x, y))
                diagonal = to[0] != here[0] and to[1] != here[1]
                diagonals += diagonal
                cost = grid_feet(diagonals, diagonals) - grid_feet(diagonals - 1, diagonals - 1) if diagonal else 5
            if cost > left or left <= 0:
                return
            here, left = to, left - cost
            yield Pace(to, start.elevation, cost, False, 0)


def force(
    draft: Draft,
    creature: Creature,
    stops: Sequence[Point],
    feet: int,
    kind: ForceKind,
    *,
    perilous: bool,
    within: Creature | None = None,
) -> None:
    creature = draft.creatures[creature.id]
    steps = tuple(_steps(creature.space, stops, feet, gridless=draft.scene.gridless))
    frame = Forced(
        creature=creature.id, kind=kind, start=creature.space, at=creature.at, steps=steps, perilous=perilous
    )
    advance_force(draft, frame.but(within=within.id if within else None))


def _is_stopped(draft: Draft, creature: Creature, frame: Forced) -> bool:
    space, within = creature.space._replace(at=frame.steps[0].at), draft.creatures.get(frame.within or "")
    grounds = [terrain(draft).get(square, FLOOR) for square in space.squares()]
    floor = floor_under(draft, space)
    peril = any(ground.hazardous for ground in grounds) or floor < floor_under(draft, creature.space)
    return bool(
        creature.at != frame.at
        or not draft.scene.holds(space)
        or not layout(draft).exits(space.side).allow(creature.space.square, space.square)
        or (within and not in_reach(draft, within.space, space, within.usual_reach))
        or floor > space.elevation
        or occupant(draft, creature, space)
        or (peril and not frame.perilous and creature.aloft != "flying")
    )


def advance_force(draft: Draft, frame: Forced) -> None:
    trail = Trail(draft, draft.creatures[frame.creature])
    while frame.steps and not _is_stopped(draft, creature := draft.creatures[frame.creature], frame):
        step = frame.steps[0]
        trail.take(step._replace(elevation=creature.elevation))
        if creature.id not in draft.creatures:  # it was summoned only until it moved
            trail.report("forced", kind=frame.kind)
            return
        entered = frame.entered + areas_entered(draft, creature.id, creature.space)
        frame = frame.but(at=step.at, steps=frame.steps[1:], entered=entered)
        if trips(draft, hazards(draft), creature.id, creature.space):
            trail.report("forced", kind=frame.kind)
            draft.push(frame)
            return
    trail.report("forced", kind=frame.kind)
    creature = draft.creatures[frame.creature]
    if creature.space == frame.start:
        draft.tell("unmoved", creature)
    else:
        if creature.aloft != "flying":
            fall(draft, creature, slips=True)
        occasion = occasion_of("Forced movement", creature.id).stating({"areas-entered": frame.entered})
        announce(draft, "entering", draft.creatures[creature.id], occasion)
    slip_from_grips(draft, draft.creatures[creature.id])


def force_straight(draft: Draft, victim: Creature, mover: Creature, feet: int, *, pull: bool = False) -> None:
    dx, dy = (there - here for here, there in zip(mover.space.centre, victim.space.centre, strict=True))
    away = sign(dx) * (2 * abs(dx) > abs(dy)) * feet, sign(dy) * (2 * abs(dy) > abs(dx)) * feet
    x, y = (-dx, -dy) if pull else away
    force(draft, victim, [(victim.at[0] + x, victim.at[1] + y)], feet, "pull" if pull else "push", perilous=True)
