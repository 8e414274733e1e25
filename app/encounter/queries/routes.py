"""Planning a move from what the planner knows. A preview and the move itself both come here."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from app.encounter.board.conditions import conditions, is_conscious
from app.encounter.board.fog import square_test
from app.encounter.board.geometry import creatures_near, layout, terrain
from app.encounter.model.creature import Creature
from app.encounter.model.plain_steps import USUAL_GAIT, Gait
from app.encounter.model.rule import SetFact
from app.encounter.model.state import Encounter, for_each
from app.encounter.queries.applying import setting
from app.encounter.queries.features import features_of
from app.encounter.queries.hazards import known_perils
from app.encounter.queries.items import occasion_of
from app.encounter.queries.modifiers import modifiers_on, total, with_speeds
from app.encounter.queries.requirements import why_forbidden
from app.errors import RuleRefusal
from app.i18n import _, term
from app.rules.movement.mover import ON_FOOT, MoveAction, Mover, untrained_speed
from app.rules.movement.paths import Route, find_route
from app.rules.movement.terrain import FLOOR, Terrain
from app.rules.movement.true_paths import find_true_route
from app.rules.space.space import SIZES, SQUARE_FEET, Point, Size, Space, can_pass_unwilling, nearest_square
from app.rules.value import Id

_EASED: dict[str, str] = {"difficult": "normal", "greater-difficult": "difficult"}
_DIFFICULT = Terrain(kind="difficult")
_AS_A_MOVER = attrgetter("id", "tumbling", "size", "traits", "side", "ally_of")
"""All that `bars_the_way` reads of it."""
_DETOUR = 2
"""The further Strides that going round a known trap may take, when nobody is counting them."""


class WayOfMoving(NamedTuple):
    """How a move is made."""

    action: MoveAction = "stride"
    elevation: int | None = None
    gait: Gait = USUAL_GAIT


def needs_athletics(creature: Creature, action: MoveAction) -> bool:
    return action in ("climb", "swim") and not creature.speed_for(action)


def can_share(state: Encounter, mover: Creature, other: Creature) -> bool:
    if other.is_hazard or mover.is_hazard:
        return True
    if other.dead or other.inside or "tiny" in (mover.size, other.size) or mover.is_swarm or other.is_swarm:
        return True
    yields = other.is_ally_of(mover) or not is_conscious(state, other)
    smaller = SIZES.index(other.size) <= SIZES.index(mover.size)
    return yields and smaller and "prone" in conditions(state, other)


def goes_through(other: Creature, largest: Size | None) -> bool:
    return largest is not None and SIZES.index(other.size) <= SIZES.index(largest)


def bars_the_way(state: Encounter, mover: Creature, other: Creature, through: Size | None = None) -> bool:
    if other.id in (mover.id, mover.tumbling) or other.dead or can_pass_unwilling(mover.size, other.size):
        return False
    if other.inside or other.is_hazard or mover.is_swarm or other.is_swarm:
        return False
    return not other.is_ally_of(mover) and is_conscious(state, other) and not goes_through(other, through)


def occupant(state: Encounter, mover: Creature, space: Space) -> Creature | None:
    """Whoever keeps the mover from stopping in a space."""
    others = (each for each in creatures_near(state, [space.at]) if each.id != mover.id)
    return next((each for each in others if each.space.overlaps(space) and not can_share(state, mover, each)), None)


def farther(state: Encounter, creature: Creature, action: MoveAction, feet: int, degree: str = "") -> int:
    """What rules add to a move that has its own distance. It is never more than the Speed."""
    occasion = occasion_of(action, creature.id).stating({"item:speed": creature.speed, "check:outcome": (degree,)})
    more = total(modifiers_on(state, creature, {"move-feet"}, occasion))
    return max(SQUARE_FEET, min(feet + more, max(feet, creature.speed))) if more else feet


def _obstacles(state: Encounter, mover: Creature, through: Size | None) -> dict[Id, Space]:
    def space_of(other: Creature) -> Space | None:
        return other.space if bars_the_way(state, mover, other, through) else None

    return for_each(state, state.creatures, space_of, _obstacles, (_AS_A_MOVER(mover), through, state.effects.outward))


def mover_for(state: Encounter, creature: Creature, action: MoveAction, gait: Gait = USUAL_GAIT) -> Mover:
    creature = with_speeds(state, creature)
    speed, ground = creature.speed_for(action), terrain(state)
    if ground and setting(state, creature, "sure-footed", occasion_of(action, creature.id)):
        ground = {at: each.but(going=_EASED.get(each.going, each.going)) for at, each in ground.items()}
    if foe := state.creatures.get(creature.tumbling or ""):
        ground = {**ground, **{each: _DIFFICULT.added_to(ground.get(each, FLOOR)) for each in foe.space.squares()}}
    if action in ("step", "crawl"):
        speed = SQUARE_FEET
    elif needs_athletics(creature, action):
        speed = untrained_speed(action, land_speed=creature.speed, critical=False)
    if action in ("crawl", "leap", "sneak") and speed:
        speed = farther(state, creature, action, speed)
    if gait.half:
        speed = (creature.speed if action == "leap" else speed) // 10 * SQUARE_FEET
    speed = (gait.feet or speed) + gait.more_feet
    return Mover(
        creature.space,
        layout(state),
        "fly" if action == "leap" else action,  # a jump ignores the ground that it crosses
        max(speed, SQUARE_FEET),
        diagonals=creature.diagonals if state.has_the_turn(creature) else 0,
        hampered="blinded" in conditions(state, creature),
        terrain=ground,
        obstacles=list(_obstacles(state, creature, gait.through).values()),
        inside=square_test(state),
        perils=frozenset(known_perils(state).difference(creature.space.squares()) if action in ON_FOOT else ()),
        spare_actions=0 if state.combat.round or getattr(gait, "times", None) else _DETOUR,
    )


def is_unprovoking(state: Encounter, creature: Creature, action: MoveAction, route: Route) -> bool:
    """Whether a rule keeps reactions off this move."""
    if SetFact not in features_of(state, creature).rules:
        return False
    short = 2 * route.feet <= with_speeds(state, creature).speed_for(action)
    occasion = occasion_of(action, creature.id, None, "move").stating({"item:half-speed": short})
    return bool(setting(state, creature, "unprovoking", occasion))


def why_not_move(state: Encounter, creature: Creature, action: MoveAction) -> RuleRefusal | None:
    def no(code: str, message: str) -> RuleRefusal:
        return RuleRefusal(code, message.format(name=term(creature.name)))

    creature = with_speeds(state, creature)
    if "prone" in conditions(state, creature) and action not in ("crawl", "swim"):
        return no("prone", _("{name} is prone, and can only Crawl or Stand."))
    if action in ("step", "crawl") and creature.speed < 10:
        return no("no_speed", _("{name} needs a Speed of 10 ft to Step or Crawl."))
    if not creature.speed_for(action) and not needs_athletics(creature, action):
        return no("no_speed", _("{name} has no Speed for that way of moving."))
    if creature.aloft and action not in ("fly", "climb"):
        return no("aloft", _("{name} is off the ground, and must Fly or Climb."))
    return why_forbidden(state, creature, occasion_of(action, creature.id, None, "move"))


def plan_route(state: Encounter, creature: Creature, stops: Sequence[Point], way: WayOfMoving) -> Route | None:
    mover = mover_for(state, creature, way.action, way.gait)
    if state.scene.gridless:
        return find_true_route(mover, stops, way.elevation)
    return find_route(mover, [nearest_square(stop) for stop in stops], way.elevation)


def no_route(state: Encounter, creature: Creature, to: Point, action: MoveAction) -> RuleRefusal:
    if taken := _occupied(state, creature, creature.space._replace(at=to)):
        return taken
    if action == "step":
        return RuleRefusal("no_path", _("A Step goes 5 ft: not into difficult terrain, nor along a 10-ft diagonal."))
    return RuleRefusal("no_path", _("There is no known way there. If it is far round, add a waypoint."))


def _occupied(state: Encounter, creature: Creature, space: Space) -> RuleRefusal | None:
    other = occupant(state, creature, space)
    return RuleRefusal("occupied", _("{name} is in that space.").format(name=term(other.name))) if other else None


def why_not_stop(state: Encounter, creature: Creature, route: Route) -> RuleRefusal | None:
    last = route.steps[-1] if route.steps else None
    return _occupied(state, creature, Space(last.at, creature.size, last.elevation)) if last else None
