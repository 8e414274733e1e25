"""The choices that steps need: whom to Strike and with what, and where to move."""

from collections.abc import Container, Sequence
from math import dist

from app.encounter.board.geometry import in_reach, line_of_effect
from app.encounter.board.view import Viewer, view
from app.encounter.costs import why_unable
from app.encounter.draft import Draft
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import ChooseStep, StrikeStep, slug_of
from app.encounter.model.frames import Running
from app.encounter.model.intent import Activity, AreaPlan, Choices
from app.encounter.model.magic_steps import CounteractStep, SummonStep, TeleportStep
from app.encounter.model.occasion import Added, Occasion
from app.encounter.model.parts import nested
from app.encounter.model.plain_steps import MoveStep
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter, in_order, remembered
from app.encounter.model.targeting import AreaShape
from app.encounter.queries.hands import hands_free, no_free_hand
from app.encounter.queries.items import occasion_of_ability
from app.encounter.queries.places import why_not_appear
from app.encounter.queries.requirements import draws_first, usable_strikes, why_not_with
from app.encounter.queries.routes import WayOfMoving, mover_for, no_route, plan_route, why_not_move, why_not_stop
from app.encounter.queries.situation import Situation
from app.encounter.queries.summons import summonable
from app.encounter.queries.targeting import need_strike
from app.encounter.queries.variants import as_it_moves, variants_of
from app.errors import NotFound, RuleRefusal
from app.i18n import _, term
from app.rules.movement.paths import Route, survey
from app.rules.space.space import SQUARE_FEET, Space
from app.rules.value import Id


def as_its_player_knows(draft: Draft, frame: Running) -> Encounter:
    """The encounter as it is now, less what whoever chose this action may not know."""
    creature = draft.creatures[frame.creature]
    if (frame.rolling.reaches_secrets and not frame.automatic) or frame.private or not creature.seat:
        return draft
    known = view(Encounter(dict(draft.parts), draft.memory), Viewer(creature.seat))
    return known if creature.id in known.creatures else draft


def chosen_strike(
    state: Encounter,
    creature: Creature,
    step: StrikeStep,
    target: Creature | None,
    name: str,
    wanted: Sequence[str],
    used: Container[str],
) -> Strike | None:
    """The one that is named, or else the first that will do. Naming one twice says that it wields two."""
    usable = usable_strikes(state, creature, step, target, name)
    if wanted:
        return next((each for each in usable if each.name.casefold() == wanted[0].casefold()), None)
    return next((each for each in usable if not (step.another and each.name in used)), None)


def foes_to_strike(state: Encounter, frame: Running, step: StrikeStep) -> list[Creature]:
    creature = state.creatures[frame.creature]
    foes = (each for each in in_order(state.creatures) if each.is_enemy_of(creature) and not each.dead)
    return [
        each
        for each in foes
        if chosen_strike(state, creature, step, each, frame.item.name, frame.choices.strikes, frame.weapons)
    ]


def why_no_strike(
    state: Encounter, creature: Creature, step: StrikeStep, target: Creature | None, name: str, wanted: Sequence[str]
) -> RuleRefusal:
    fitting = [need_strike(creature, wanted[0])] if wanted else usable_strikes(state, creature, step, None, name)
    drawing = draws_first(state, creature, step, name)
    refusals = [why_not_with(state, creature, each, target, drawing=drawing) for each in fitting if target]
    if refusals and refusals[0] and all(refusals):
        return refusals[0]
    if drawing and not fitting and hands_free(creature) < 1:
        return no_free_hand(creature)
    if step.another and fitting and not wanted:
        words = _("{ability} needs a second weapon. Name the same one twice if {name} wields two of it.")
    else:
        words = _("{name} has no Strike that will do for {ability}.")
    return RuleRefusal("no_such_strike", words.format(name=term(creature.name), ability=term(name)))


def route_for(state: Encounter, creature: Creature, step: MoveStep, choices: Choices) -> Route | RuleRefusal:
    assert choices.to
    creature = state.creatures[creature.id]
    if refusal := why_unable(state, creature, "moving") or why_not_move(state, creature, step.action):
        return refusal
    route = plan_route(state, creature, [*choices.via, choices.to], WayOfMoving(step.action, gait=step))
    if route is None:
        return no_route(state, creature, choices.to, step.action)
    if route.actions > step.times:
        return RuleRefusal(
            "too_far", _("{name} cannot move that far with this action.").format(name=term(creature.name))
        )
    return why_not_stop(state, creature, route) or route


def route_into_reach(state: Encounter, frame: Running, step: MoveStep, target: Creature) -> Route | None:
    """The shortest that ends where the next Strike reaches the target."""
    creature = state.creatures[frame.creature]
    following = next((each for each in frame.steps[1:] if isinstance(each, StrikeStep)), None)
    strike = following and chosen_strike(
        state, creature, following, None, frame.item.name, frame.choices.strikes, frame.weapons
    )
    if (
        not strike
        or not strike.melee
        or why_unable(state, creature, "moving")
        or why_not_move(state, creature, step.action)
    ):
        return None

    feet = strike.reach_for(creature.usual_reach)
    squares_off = feet // SQUARE_FEET + creature.space.side + target.space.side

    def reaches(route: Route) -> bool:
        at, elevation = (
            (route.steps[-1].at, route.steps[-1].elevation) if route.steps else (creature.at, creature.elevation)
        )
        if abs(at[0] - target.at[0]) > squares_off or abs(at[1] - target.at[1]) > squares_off:
            return False
        space = Space(at, creature.size, elevation)
        near = in_reach(state, space, target.space, feet)
        return near and line_of_effect(state, space, target.space) and not why_not_stop(state, creature, route)

    return next(filter(reaches, _shortest_first(state, creature.id, step.but(when=()))), None)


@remembered(lambda state: (state.for_players, *(part.version for part in state.parts.values())), keep=1)
def _shortest_first(state: Encounter, id: Id, step: MoveStep) -> list[Route]:
    """A preview asks for the way to each target in turn."""
    creature = state.creatures[id]

    def effort(route: Route) -> tuple[int, float, float]:
        return route.actions, route.feet, dist(creature.at, route.steps[-1].at) if route.steps else 0

    return sorted([Route(), *survey(mover_for(state, creature, step.action, step), step.times, [])[0]], key=effort)


def check_choices(draft: Draft, creature: Creature, activity: Activity, choices: Choices) -> None:
    """Refuse what is sure to fail before anything is spent. What goes wrong later is asked again, or skipped."""
    known, moved, wanted, used = draft.known, False, list(choices.strikes), list[str]()
    targets = [known.creatures.need(id) for id in activity.targets if id != creature.id]
    _check_magic(draft, creature, activity, choices)
    if choices.option and not any(isinstance(each, SummonStep | CounteractStep) for each in nested(activity.steps)):
        _check_option(activity, choices.option, variants_of(known, creature, activity))
    for name in wanted:
        need_strike(creature, name)
    for step in (each for each in activity.steps if not each.when):
        if isinstance(step, MoveStep) and not moved:
            moved, move = True, as_it_moves(known, creature, step, choices.option)
            draft.heed(why_unable(known, creature, "moving") or why_not_move(known, creature, move.action))
            if choices.to and isinstance(refusal := route_for(known, creature, move, choices), RuleRefusal):
                draft.heed(refusal)
        elif isinstance(step, TeleportStep):
            moved = True
        elif isinstance(step, StrikeStep):
            target = None if moved or not targets else targets[min(len(used), len(targets) - 1)]
            strike = chosen_strike(known, creature, step, target, activity.name, wanted, used)
            if not strike and not (step.optional and not wanted and not targets):
                draft.heed(why_no_strike(known, creature, step, target, activity.name, wanted))
            wanted, used = wanted[1:], [*used, strike.name if strike else ""]


def _check_magic(draft: Draft, creature: Creature, activity: Activity, choices: Choices) -> None:
    """That there is something to summon, and that the square of a first teleport or summoning will do."""
    known = draft.known
    for step in (each for each in activity.steps if isinstance(each, SummonStep | TeleportStep)):
        at = Situation(known, known.creatures[creature.id], occasion_of_ability(known, creature, activity))
        if not at.holds(step.when):
            continue
        if isinstance(step, SummonStep):
            names = list(summonable(draft.context.library.summonable, creature, step, activity.rank))
            if not names:
                words = _("The library has no creature that {who} could summon with that.")
                raise NotFound("nothing_to_summon", words.format(who=term(creature.name)))
            if choices.option and choices.option.casefold() not in map(str.casefold, names):
                raise no_such_option(names[:20])
        if choices.to and getattr(step, "on", "self") == "self" and not activity.moves_first:
            draft.heed(why_not_appear(at, step, at.bearer, choices.to))
        return


def _check_option(activity: Activity, wanted: str, variants: Sequence[str]) -> None:
    options = [option.name for step in nested(activity) if isinstance(step, ChooseStep) for option in step.options]
    if not options and not variants:
        raise NotFound("no_such_option", _("{name} has no options.").format(name=term(activity.name)))
    if wanted.casefold() not in map(str.casefold, options) and slug_of(wanted) not in variants:
        raise no_such_option([*options, *variants])


def no_such_option(options: Sequence[str]) -> NotFound:
    return NotFound(
        "no_such_option", _("Choose one of these: {options}.").format(options=", ".join(map(term, options)))
    )


def start_of_step(creature: Creature, name: str, step: StrikeStep) -> Occasion:
    """What a Strike has from the ability that it is part of."""
    added = Added.model_construct(name=name, rules=step.rules, bearer=creature.id)
    return Occasion(facts={f"action:{slug_of(name)}": True, "more-reach": step.more_reach}, added=(added,))


def _pointed(area: AreaShape, creature: Creature, other: Creature | None) -> AreaPlan:
    plan = AreaPlan.model_construct(**dict(area))
    if area.shape == "burst":
        return plan.but(origin=(other or creature).at)
    if area.shape == "wall":
        return plan.but(path=((other or creature).at,))
    if area.shape == "emanation":
        return plan
    return plan.but(toward=other.at) if other and not other.space.overlaps(creature.space) else plan.but(direction="e")


def area_at(ability: Ability, creature: Creature, other: Creature | None) -> dict[str, object]:
    """The fields of an activity whose area, if it has one, nobody aims by hand."""
    if not ability.area:
        return {}
    return {"area": _pointed(ability.area, creature, other), "area_duration": ability.fleeting_area}
