"""What would happen, worked out from the viewer's knowledge and never stored."""

from collections.abc import Iterable
from functools import cache
from itertools import compress, pairwise
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from app import limits
from app.encounter.actions.aiming import Plan, TargetSeen, judge, with_more_damage
from app.encounter.board.fog import known_layout, known_squares
from app.encounter.board.geometry import caught, distance, layout, size_of, terrain, threatens
from app.encounter.board.view import Viewer
from app.encounter.commands.areas import Aim
from app.encounter.commands.base import need_own
from app.encounter.costs import why_not_act, why_unable
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.intent import Choices, Rolling
from app.encounter.model.plain_steps import Gait
from app.encounter.model.state import Encounter, in_order, remembered
from app.encounter.model.targeting import Targeting
from app.encounter.queries.abilities import need_ability
from app.encounter.queries.casting import as_cast
from app.encounter.queries.hazards import known_perils
from app.encounter.queries.numbers import with_its_numbers
from app.encounter.queries.routes import (
    WayOfMoving,
    is_unprovoking,
    mover_for,
    needs_athletics,
    no_route,
    plan_route,
    why_not_move,
    why_not_stop,
)
from app.encounter.queries.spellshapes import carried_by, reshaped
from app.encounter.text.descriptions import formula_words
from app.encounter.triggers.listeners import watchers
from app.errors import RuleRefusal
from app.i18n import _, term
from app.rules.areas.coverage import Coverage, coverage
from app.rules.areas.paths import walked
from app.rules.checks.conditions import ACTIONS_A_TURN
from app.rules.checks.dice import Damage
from app.rules.movement.mover import MoveAction
from app.rules.movement.paths import Pace, Route, survey
from app.rules.sight.cover import Cover
from app.rules.space.distance import reach_squares
from app.rules.space.space import Elevation, Point, Space, Square, nearest_square, tidy
from app.rules.value import Id, Name, Value

_Spot = tuple[int | float, int | float]


class RouteSeen(TypedDict):
    path: list[_Spot]
    feet: int | float
    actions: int
    provokes: list[_Spot]
    """Squares whose leaving would trigger a reaction that this viewer knows of."""
    hazards: list[_Spot]
    refusal: str | None


class RoutesSeen(Value):
    routes: list[RouteSeen]
    actions: int = Field(0, description="Without `to`: every square that so many actions reach has its route.")
    refusal: str | None = None


class AreaSeen(Value):
    course: list[Square] = Field(default_factory=list, description="The corners that a barrier would pass.")
    squares: list[Square]
    blocked: list[Square]
    cover: list[Square]
    creatures: list[Id]
    refusal: str | None = None


class TargetsSeen(Value):
    targets: list[TargetSeen]


class FormulaSeen(Value):
    words: str


class RulerSeen(Value):
    feet: float


def _words(refusal: RuleRefusal | None) -> str | None:
    return refusal.message if refusal else None


def _as_cast(state: Encounter, creature: Creature, name: str, asked: "Targets | Reckoning") -> Ability:
    ability = need_ability(state, creature, name, asked.button, asked.rank)
    return reshaped(state, creature, as_cast(creature, ability, asked.rank, asked.spell_list))


class Moves(Gait):
    """With `to`, the route there. Without, the route to each square that a turn's actions reach, or the nearest."""

    type: Literal["moves"]
    creature: Id
    action: MoveAction = "stride"
    via: tuple[Point, ...] = Field((), max_length=limits.WAYPOINTS)
    to: Point | None = None
    elevation: Elevation | None = None
    times: int | None = Field(None, ge=1, le=3, description="As a step of an ability: so many moves, at no cost.")

    def ask(self, state: Encounter, viewer: Viewer) -> RoutesSeen:
        creature = need_own(state, viewer, self.creature)
        routes: list[Route] = []
        actions = 0
        if self.to is not None:
            way = WayOfMoving(self.action, self.elevation, self)
            route = plan_route(state, creature, [*self.via, self.to], way)
            if route is None:
                return RoutesSeen(routes=[], refusal=no_route(state, creature, self.to, self.action).message)
            routes = [route]
        elif not state.scene.gridless and self.elevation in (None, creature.elevation):
            mover = mover_for(state, creature, self.action, self)
            actions = self.times or max(creature.actions_left, ACTIONS_A_TURN)
            routes, actions = survey(mover, actions, [nearest_square(stop) for stop in self.via])
        return RoutesSeen.model_construct(routes=self._described(state, creature, routes), actions=actions)

    def _described(self, state: Encounter, creature: Creature, routes: Iterable[Route]) -> list[RouteSeen]:
        ground = terrain(state)
        foes = watchers(state, creature, self.action) if self.provokes else []
        one_check = needs_athletics(creature, self.action)
        unable = why_not_move(state, creature, self.action)
        start = Pace(creature.at, creature.elevation, 0, False, 0)
        taken, body = (
            (other.space.squares() for other in state.creatures.values()),
            Space((0, 0), creature.size).squares(),
        )
        crowded = {(x - i, y - j) for squares in taken for x, y in squares for i, j in body}
        perils = {square for square, each in ground.items() if each.hazardous or each.height < creature.elevation}
        perils |= known_perils(state)

        @cache
        def provokes(at: Point, elevation: int) -> bool:
            return any(threatens(state, foe, Space(at, creature.size, elevation)) for foe in foes)

        @cache
        def cannot(actions: int) -> str | None:
            if not self.times:
                return _words(why_not_act(state, creature, actions, moving=True) or unable)
            if actions > self.times:
                return _("{name} cannot move that far with this action.").format(name=term(creature.name))
            return _words(why_unable(state, creature, "moving") or unable)

        def describe(route: Route) -> RouteSeen:
            steps, actions = route.steps, 1 if one_check else route.actions
            refusal = cannot(actions)
            if not refusal and steps and nearest_square(steps[-1].at) in crowded:
                refusal = _words(why_not_stop(state, creature, route))
            risky = perils and self.action not in ("fly", "climb", "burrow", "leap")
            return RouteSeen(
                path=[step.at for step in steps],
                feet=route.feet,
                actions=actions,
                provokes=[step.at for step in (start, *steps)[:-1] if provokes(step.at, step.elevation)]
                if foes and not is_unprovoking(state, creature, self.action, route)
                else [],
                hazards=[step.at for step in steps if nearest_square(step.at) in perils] if risky else [],
                refusal=refusal,
            )

        return list(map(describe, routes))


def area_seen(state: Encounter, covers: Coverage, creatures: list[Creature]) -> AreaSeen:
    return AreaSeen.model_construct(
        squares=known_squares(state, covers.hit),
        blocked=known_squares(state, covers.cut_off),
        cover=known_squares(state, covers.sheltered),
        creatures=[creature.id for creature in creatures],
    )


class Aiming(Aim):
    """The squares that `place_area` would cover, and whom it would catch."""

    type: Literal["area"]

    def covers(self, state: Encounter) -> Coverage:
        area = self.planned(state)
        return coverage(
            area.template, area.anchor, known_layout(state), gridless=state.scene.gridless, size=size_of(state)
        )

    def ask(self, state: Encounter, viewer: Viewer) -> AreaSeen:
        if self.creature:
            need_own(state, viewer, self.creature)
        covers, refusal = self.covers(state), self.why_not(state)
        seen = area_seen(state, covers, caught(state, self.planned(state), covers))
        return seen.but(refusal=_words(refusal), course=walked(self.path) if self.barrier else [])


class Targets(Targeting):
    """Whom a Strike, an ability or an effect with these limits, may be aimed at, and why not the others."""

    type: Literal["targets"]
    creature: Id
    strike: Name | None = None
    ability: Name | None = None
    button: int | None = Field(None, ge=0)
    rank: int | None = Field(None, ge=1, le=10)
    spell_list: Name | None = None
    strikes: tuple[Name, ...] = Field((), max_length=12, description="For an ability's Strikes, in order.")
    to: Point | None = Field(None, description="Where an ability's movement ends, before its Strikes.")
    option: Name | None = Field(None, description="The statistic that it rolls, or its way of moving.")
    spell: Name | None = Field(None, description="The spell that it carries.")
    drop: tuple[Name, ...] = Field((), max_length=30)
    tick: tuple[Name, ...] = Field((), max_length=30)
    bonus: int = Field(0, ge=-99, le=99)
    cover: Cover | None = None
    more_damage: Damage | None = None

    def ask(self, state: Encounter, viewer: Viewer) -> TargetsSeen:
        creature = need_own(state, viewer, self.creature)
        choices = Choices(to=self.to, option=self.option, strikes=(self.strike,) if self.strike else self.strikes)
        rolling = Rolling(**self.fields_of(Rolling), by_gm=viewer.is_gm)
        plan = Plan(self.rules(state, creature), choices, rolling, with_more_damage(creature, self.more_damage))
        if isinstance(plan.rules, Ability) and self.spell:
            plan = plan._replace(
                carried=carried_by(state, creature, plan.rules, self.spell, self.rank, self.spell_list)
            )
        others = (
            each for each in in_order(state.creatures) if not each.dead and not (self.strike and each is creature)
        )
        return TargetsSeen(targets=[judge(state, creature, target, plan) for target in others])

    def rules(self, state: Encounter, creature: Creature) -> Targeting:
        if not self.ability:
            return self
        return _as_cast(state, creature, self.ability, self)


class Reckoning(Value):
    """The save, the damage and the healing that an ability would have now, whoever it catches."""

    type: Literal["formula"]
    creature: Id
    ability: Name
    button: int | None = Field(None, ge=0)
    rank: int | None = Field(None, ge=1, le=10)
    spell_list: Name | None = None

    def ask(self, state: Encounter, viewer: Viewer) -> FormulaSeen:
        creature = need_own(state, viewer, self.creature)
        ability = with_its_numbers(state, creature, _as_cast(state, creature, self.ability, self))
        return FormulaSeen(words=formula_words(ability))


class Ruler(Value):
    """From square to square, with one count of diagonals."""

    type: Literal["ruler"]
    points: tuple[Point, ...] = Field(min_length=1, max_length=limits.WAYPOINTS + 2)

    def ask(self, state: Encounter, viewer: Viewer) -> RulerSeen:
        if state.scene.gridless:
            legs = (distance(state, Space(a), Space(b)) for a, b in pairwise(self.points))
            return RulerSeen(feet=tidy(sum(legs)))
        offsets = [sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) for a, b in pairwise(self.points)]
        straightened = sum(far for _near, far in offsets), sum(near for near, _far in offsets)
        return RulerSeen(feet=distance(state, Space((0, 0)), Space(straightened)))


Preview = Annotated[Moves | Aiming | Targets | Reckoning | Ruler, Field(discriminator="type")]


@remembered(layout, keep=1024)
def threatened(state: Encounter, space: Space, feet: int) -> list[Square]:
    """The squares in reach that no wall shields."""
    walls, squares = layout(state), reach_squares(space, feet)
    return list(compress(squares, walls.exposure("effect", walls.footings(space), squares)[0].tolist()))
