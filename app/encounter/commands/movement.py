"""Moving, being moved, and falling."""

from itertools import takewhile
from typing import Literal, Self

from pydantic import Field, model_validator

from app import limits
from app.encounter.board.conditions import conditions
from app.encounter.board.geometry import floor_under, terrain
from app.encounter.checks.rolls import as_sent, roll_check
from app.encounter.commands.base import ByCreature, OnCreature
from app.encounter.costs import at_true_speed, begin_action, heed_all, need_no_prompt, prevented, why_not_act
from app.encounter.damage.falling import fall
from app.encounter.draft import Draft
from app.encounter.effects.lasting import give_condition, lower_condition
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Acting, ForceKind
from app.encounter.model.intent import Activity, RollChanges, Rolling
from app.encounter.movement.forcing import force
from app.encounter.movement.holds import comes_loose
from app.encounter.movement.moving import begin_move
from app.encounter.queries.attempts import plain_attempt
from app.encounter.queries.items import occasion_of
from app.encounter.queries.routes import (
    WayOfMoving,
    farther,
    needs_athletics,
    no_route,
    plan_route,
    why_not_move,
    why_not_stop,
)
from app.encounter.turns.entering import on_the_map
from app.errors import Refusal
from app.i18n import N_, _, term
from app.rules.checks.dice import D20
from app.rules.movement.mover import MoveAction, untrained_speed
from app.rules.movement.paths import Pace, Route
from app.rules.movement.terrain import FLOOR
from app.rules.space.space import DIRECTIONS, Direction, Elevation, Point


def _in_place(draft: Draft, creature: Creature, name: str) -> None:
    """A move action that leaves no square: done at once, and provoking afterwards."""
    begin_action(draft, creature, 1, moving=True)
    draft.tell("acted", creature, name=name, actions=1)
    draft.push(Acting(creature=creature.id, activity=Activity(name=name, traits=("move",)), stage="over"))


class Move(ByCreature):
    """Takes the best way, and spends as many actions as it needs. To Fly to its own square is to hover."""

    type: Literal["move"]
    to: Point
    via: tuple[Point, ...] = Field((), max_length=limits.WAYPOINTS)
    action: MoveAction = "stride"
    elevation: Elevation | None = Field(None, description="Where to end, when it Flies, Climbs, Swims or Burrows.")
    die: D20 | None = Field(None, description="For the check to Sneak, or to Climb or Swim without that Speed.")

    def act(self, draft: Draft, creature: Creature) -> None:
        need_no_prompt(draft)
        known = draft.known
        to = on_the_map(draft, creature.space._replace(at=self.to))
        heed_all(draft, creature, lambda state: why_not_act(state, creature, 1, moving=True))
        heed_all(draft, creature, lambda state: why_not_move(state, creature, self.action))
        route = plan_route(known, creature, [*self.via, to], WayOfMoving(self.action, self.elevation))
        if route is None:
            draft.heed(no_route(known, creature, to, self.action))
            floor = floor_under(draft, creature.space._replace(at=to))
            draft.change(creature, at=to, elevation=floor if self.elevation is None else self.elevation)
            draft.tell("placed", creature)
            return
        if not route.steps:
            if self.action != "fly":
                raise Refusal("already_there", _("{name} is already there.").format(name=term(creature.name)))
            _in_place(draft, creature, N_("Hover"))
            draft.change(creature, flew=True)
            return
        scrambles = needs_athletics(creature, self.action) and draft.is_fighting(creature)
        if scrambles:
            route = self._scramble(draft, creature, route)
        draft.heed(why_not_act(known, creature, route.actions, moving=True))
        draft.heed(why_not_stop(known, creature, route))
        if self.action == "leap" and route.actions > 1:
            draft.refuse("too_far", _("{name} cannot Leap that far.").format(name=term(creature.name)))
        if not scrambles:
            route = at_true_speed(draft, creature, self.action, route)
            draft.heed(why_not_act(known, creature, route.actions, moving=True) and prevented(creature))
        begin_move(
            draft, creature, self.action, route, as_sent(draft, RollChanges(die=self.die)), forced_through=self.override
        )

    def _scramble(self, draft: Draft, creature: Creature, route: Route) -> Route:
        """One action and one check take it as far along the route as the result allows."""
        ground = terrain(draft)
        spaces = [creature.space, *(creature.space._replace(at=step.at) for step in route.steps)]
        dcs = (ground[square].dc for space in spaces for square in space.squares() if square in ground)
        dc, occasion = max(dcs, default=FLOOR.dc), occasion_of(self.action, creature.id, None, "move")
        result = roll_check(draft, plain_attempt(creature, "athletics", occasion, dc=dc, rolling=Rolling(die=self.die)))
        degree = result.degree
        draft.tell(
            "athletics",
            creature,
            action=self.action,
            degree=degree,
            roll=result.roll.id,
            gm=result.facts() | {"dc": dc},
        )
        feet = untrained_speed(self.action, land_speed=creature.speed, critical=degree == "critical_success")
        if degree in ("success", "critical_success"):
            feet = farther(draft, creature, self.action, feet, degree)
            counts = takewhile(lambda count: Route(route.steps[:count]).feet <= feet, range(1, len(route.steps) + 1))
            steps: tuple[Pace, ...] = route.steps[: max(counts, default=1)]
            return Route(tuple(step._replace(actions=1) for step in steps))
        begin_action(draft, creature, 1, moving=True)
        if degree == "critical_failure" and self.action == "climb":
            fall(draft, creature, slips=True, lands_prone=True)
        return Route()


class Stand(ByCreature):
    type: Literal["stand"]

    def act(self, draft: Draft, creature: Creature) -> None:
        if "prone" not in conditions(draft.known, creature):
            raise Refusal("not_prone", _("{name} is not prone.").format(name=term(creature.name)))
        _in_place(draft, creature, N_("Stand"))
        lower_condition(draft, creature, "prone", known_only=not draft.context.sender.is_gm)


class DropProne(ByCreature):
    type: Literal["drop_prone"]

    def act(self, draft: Draft, creature: Creature) -> None:
        _in_place(draft, creature, N_("Drop Prone"))
        give_condition(draft, creature, "prone")


class ForceMove(OnCreature):
    """In a direction, or along a chosen path. It stops in the last space that it can occupy."""

    type: Literal["force_move"]
    feet: int = Field(ge=5, le=limits.AREA_FEET)
    kind: ForceKind = "push"
    direction: Direction | None = None
    path: tuple[Point, ...] = Field((), max_length=100, description="Squares to pass through, in order.")
    perilous: bool = Field(False, description="Lets `other` movement go into hazards and over ledges.")

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        if bool(self.direction) == bool(self.path):
            raise ValueError(_("give either a direction or a path"))
        return self

    def act(self, draft: Draft, creature: Creature) -> None:
        stops = self.path
        if self.direction:
            (x, y), (dx, dy) = creature.at, DIRECTIONS[self.direction]
            stops = ((x + dx * self.feet, y + dy * self.feet),)
        comes_loose(draft, creature, None, None)
        force(
            draft,
            creature,
            stops,
            self.feet,
            self.kind,
            perilous=self.kind != "other" or self.perilous or self.override,
        )


class Fall(OnCreature):
    type: Literal["fall"]

    def act(self, draft: Draft, creature: Creature) -> None:
        if creature.elevation <= floor_under(draft, creature.space):
            raise Refusal("on_the_ground", _("{name} is on the ground.").format(name=term(creature.name)))
        fall(draft, creature)
