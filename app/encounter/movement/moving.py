"""Walking a planned route one square at a time, pausing wherever something responds to it."""

from typing import Any

from app.encounter.board.conditions import conditions
from app.encounter.board.detection import detection
from app.encounter.board.geometry import area_coverage, caught, creatures_near, floor_under, layout
from app.encounter.costs import spend, why_unable
from app.encounter.damage.falling import fall
from app.encounter.draft import Draft
from app.encounter.effects.stealth import come_out, stay_hidden
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Acting, Moving, Running
from app.encounter.model.intent import Activity, Rolling
from app.encounter.model.plain_steps import USUAL_GAIT
from app.encounter.movement.lookout import Lookout
from app.encounter.movement.trail import Trail
from app.encounter.movement.uneventful import uneventful_steps
from app.encounter.queries.hazards import hazards, trigger_squares
from app.encounter.queries.items import occasion_of
from app.encounter.queries.routes import bars_the_way, goes_through, is_unprovoking, occupant
from app.encounter.rulebook.entries import SNEAK
from app.encounter.text.naming import TERMS
from app.encounter.triggers.bystanders import bystanders, own_moments, watching_the_way
from app.encounter.triggers.moments import announce, pauses
from app.encounter.triggers.tripping import trips
from app.rules.movement.mover import ON_FOOT, MoveAction
from app.rules.movement.paths import Pace, Route
from app.rules.space.space import Space
from app.rules.value import Id


def advance_move(draft: Draft, frame: Moving) -> None:
    trail = Trail(draft, draft.creatures[frame.creature], resumed=frame.start is not None)
    points = [frame.at, *(step.at for step in frame.steps)]
    way = {square for step in frame.steps for square in Space(step.at, trail.start.size).squares()}
    about = creatures_near(draft, points)
    near = [each.id for each in about if draft.scene.gridless or not way.isdisjoint(each.space.squares())]
    leaving = watching_the_way(draft, draft.creatures[frame.creature], points)
    entering = bystanders(draft, "entering")
    listens = own_moments(draft, frame.creature)
    watched = frame.gait.provokes and (leaving or "leaving" in listens)
    occasion = occasion_of(frame.action, frame.creature, None, "move")
    frame = frame.but(start=frame.start or trail.start)
    lookout = Lookout.of(draft, frame)
    traps = [each for each in hazards(draft) if each.is_armed and not way.isdisjoint(trigger_squares(draft, each))]
    may_hurry = not (traps or lookout or entering or listens & {"entering", "leaving"})
    while frame.steps and not frame.disrupted and _can_go_on(draft, frame):
        near = [id for id in near if id in draft.creatures]  # a step can end what keeps a summoned creature here
        leaving = [each for each in leaving if each.id in draft.creatures]
        if may_hurry and (count := uneventful_steps(draft, frame, near, leaving if watched else ())):
            frame = _pass_over(draft, frame, trail, count)
            if not frame.steps:
                break
        creature, step = draft.creatures[frame.creature], frame.steps[0]
        frame = _paid_for(draft, frame, step)
        if watched and pauses(draft, frame, "leaving", creature, occasion, leaving):
            trail.report("moved", action=frame.action)
            return
        if _is_stopped(draft, creature, frame, near):
            draft.revealed = True
            draft.tell("stopped", creature)
            break
        if frame.counted and step.diagonal:
            draft.change(creature, diagonals=creature.diagonals + 1)
        trail.take(step)
        if creature.id not in draft.creatures:
            trail.report("moved", action=frame.action)
            return
        frame = frame.but(at=step.at, steps=frame.steps[1:], after=None)
        if frame.gait.through:
            frame = _noting_those_passed(draft, frame, near)
        if (entering and frame.gait.provokes) or draft.lingering or "entering" in listens:
            came_from = tuple(map(str, (*creature.at, creature.elevation)))
            crossed = areas_entered(draft, creature.id, creature.space)
            entered = occasion.stating({"areas-entered": crossed, "came-from": came_from})
            announce(draft, "entering", draft.creatures[creature.id], entered)
        if traps and not (frame.action == "leap" and frame.steps):
            trips(draft, traps, creature.id, (frame.action == "leap" and frame.start) or creature.space)
        if lookout and lookout.halts(last=not frame.steps):
            frame = frame.but(steps=())
        if draft.scheduled and frame.steps:
            trail.report("moved", action=frame.action)
            draft.push(frame)
            return
    trail.report("moved", action=frame.action)
    if frame.disrupted:
        draft.tell("disrupted", draft.creatures[frame.creature], name=TERMS[frame.action])
    if frame.passed and isinstance(draft.pending.frames[-1], Running):
        draft.update_top(passed=frame.passed)
    _arrive(draft, draft.creatures[frame.creature], frame.action, start=frame.start or trail.start)
    if "move-ends" in listens or (frame.gait.provokes and bystanders(draft, "move-ends")):
        announce(draft, "move-ends", draft.creatures[frame.creature], occasion)


def _pass_over(draft: Draft, frame: Moving, trail: Trail, count: int) -> Moving:
    creature, passed = draft.creatures[frame.creature], frame.steps[:count]
    frame = _paid_for(draft, frame, passed[-1])
    if frame.counted and (diagonals := sum(step.diagonal for step in passed)):
        draft.change(creature, diagonals=creature.diagonals + diagonals)
    trail.pass_over(passed)
    return frame.but(at=passed[-1].at, steps=frame.steps[count:], after=None)


def _paid_for(draft: Draft, frame: Moving, step: Pace) -> Moving:
    if step.actions <= frame.paid:
        return frame
    spend(draft, draft.creatures[frame.creature], (step.actions - frame.paid) * (frame.counted and not frame.free))
    return frame.but(paid=step.actions, reacted=())


def _noting_those_passed(draft: Draft, frame: Moving, near: list[Id]) -> Moving:
    space = draft.creatures[frame.creature].space
    others = (draft.creatures[id] for id in near if id not in (frame.creature, *frame.passed))
    under = (each.id for each in others if each.space.overlaps(space) and goes_through(each, frame.gait.through))
    return frame.but(passed=(*frame.passed, *under))


def areas_entered(draft: Draft, id: Id, came_from: Space) -> tuple[Id, ...]:
    """The auras and clouds that have caught it with its last step."""
    areas = (draft.areas[each] for each in draft.lingering if each in draft.areas)
    crossed = ((area, covers) for area in areas if not (covers := area_coverage(draft, area)).holds(came_from))
    return tuple(area.id for area, covers in crossed if any(each.id == id for each in caught(draft, area, covers)))


def begin_move(
    draft: Draft, creature: Creature, action: MoveAction, route: Route, rolling: Rolling, **more: Any
) -> None:
    """A Sneak's check comes when the move is over. It counts against all who do not see it now."""
    counted = draft.has_the_turn(creature)
    if is_unprovoking(draft, creature, action, route):
        more["gait"] = more.get("gait", USUAL_GAIT).but(provokes=False)
    draft.push(Moving(creature=creature.id, action=action, at=creature.at, steps=route.steps, counted=counted, **more))
    if action == "sneak":
        enemies = (each for each in draft.creatures.values() if each.is_enemy_of(creature))
        found = {each.id: detection(draft, each, creature) for each in enemies}
        draft.change(creature, hiding={id: how for id, how in found.items() if how in ("hidden", "undetected")})
        draft.push(Acting(creature=creature.id, activity=Activity(**dict(SNEAK)), rolling=rolling, subordinate=True))
    elif more.get("gait", USUAL_GAIT).stays_hidden:
        stay_hidden(draft, creature)
    elif action != "step":
        come_out(draft, creature)


def _can_go_on(draft: Draft, frame: Moving) -> bool:
    creature = draft.creatures[frame.creature]
    if creature.at != frame.at:
        return False
    if frame.forced_through:
        return not creature.dead or draft.start.creatures[creature.id].dead
    knocked_down = "prone" in conditions(draft, creature) and frame.action not in ("crawl", "swim")
    return not knocked_down and not why_unable(draft, creature, "moving")


def _is_stopped(draft: Draft, creature: Creature, frame: Moving, near: list[Id]) -> bool:
    """By what its planner could not know: an unseen creature, or a door that has shut since."""
    if frame.forced_through:
        return False
    step = frame.steps[0]
    space = Space(step.at, creature.size, step.elevation)
    if len(frame.steps) == 1 and occupant(draft, creature, space):
        return True
    if frame.action != "burrow" and any(
        other.space.overlaps(space)
        and not other.space.overlaps(creature.space)
        and bars_the_way(draft, creature, other, frame.gait.through)
        for other in map(draft.creatures.__getitem__, near)
    ):
        return True
    walls = layout(draft).without_solid if frame.action == "burrow" else layout(draft)
    return not walls.exits(space.side).allow(creature.space.square, space.square)


def _arrive(draft: Draft, creature: Creature, action: MoveAction, start: Space) -> None:
    if not (creature.tumbling or creature.aloft or creature.elevation or draft.painted_squares or action == "fly"):
        return
    creature = draft.change(creature, tumbling=None)
    above = creature.elevation > floor_under(draft, creature.space)
    if action == "fly":
        draft.change(creature, aloft="flying" if above else None, flew=True)
    elif action == "climb":
        draft.change(creature, aloft="climbing" if above else None)
    elif (action in ON_FOOT or action == "leap") and start.elevation <= floor_under(draft, start):
        fall(draft, creature)
