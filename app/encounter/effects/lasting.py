"""Making and ending effects, conditions and areas."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app import limits
from app.encounter.board.conditions import conditions, conditions_from, effects_on
from app.encounter.board.detection import known_as
from app.encounter.board.extent import check_extent
from app.encounter.board.fog import known_squares
from app.encounter.board.geometry import area_coverage, floor_under
from app.encounter.board.view import PlayersView, known_effects
from app.encounter.draft import Draft
from app.encounter.effects.allowance import identity, maker_now
from app.encounter.effects.barriers import lower_walls, raise_walls
from app.encounter.effects.consequences import follow_the_end_of
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, AreaRules, Effect, Lasting
from app.encounter.model.feature import EffectRules
from app.encounter.model.intent import AreaPlan
from app.encounter.model.state import Encounter
from app.encounter.queries.defences import defences_of
from app.encounter.queries.situation import Situation
from app.errors import Malformed, Problem
from app.i18n import LANGUAGES, _, speaking
from app.rules.areas.paths import length_of
from app.rules.areas.templates import Template
from app.rules.checks.conditions import CONDITIONS, ConditionName, Conditions
from app.rules.checks.durations import SOURCE, TARGET, Duration
from app.rules.checks.dying import drained_hit_points
from app.rules.sight.senses import SEEN
from app.rules.space.space import Space


def check_duration(draft: Draft, duration: Duration, source: Creature | None) -> None:
    for id in {duration.until_start_of, duration.until_end_of} - {SOURCE, TARGET}:
        if id:
            draft.creature(id)
    if duration.in_area and duration.in_area != SOURCE:
        draft.known.areas.need(duration.in_area)
    if source is None and (duration.sustained or duration.source_conscious or duration.within_feet is not None):
        raise Malformed("no_source", _("That duration needs a creature as its source."))


def tell_of(draft: Draft, type: str, lasting: Lasting, **facts: object) -> None:
    if isinstance(lasting, Effect):
        target = draft.creatures[lasting.target]
        secret = lasting.private or known_as(draft, target) == "hidden"
        name = lasting.model_dump(include={"conditions", "persistent"} if lasting.bare else {"name", "blocks"})
        name |= {"immune": lasting.is_an_immunity} if lasting.blocks else {}
        draft.tell(f"effect_{type}", target, secret=secret, gm=None, **name, **facts)
    else:
        draft.tell(
            f"area_{type}", None, secret=lasting.id not in PlayersView(draft).areas, gm=None, name=lasting.name, **facts
        )


def spell_out(draft: Draft, name: str, words: Callable[[], str]) -> None:
    """A player may give anything any name, so the GM is told what it does, in whichever language the GM reads."""
    if draft.context.sender.is_gm:
        return
    does = {}
    for code in LANGUAGES:
        with speaking(code):
            does[code] = words().removesuffix(".")
    if all(does.values()):
        draft.tell("spelt_out", secret=True, name=name, does=does)


def conditions_gained(draft: Draft, target: Creature, given: Conditions) -> dict[ConditionName, int]:
    """Less what it is immune to or resists. Gaining drained takes hit points."""
    if not given:
        return {}
    immunities, _weaknesses, resistances = defences_of(draft, target)
    resisted = {name: max((each.value for each in resistances if each.type == name), default=0) for name in given}
    gained = {
        name: value - resisted[name]
        for name, value in given.items()
        if name not in immunities and value > resisted[name]
    }
    drained, hp = gained.get("drained", 0) - conditions(draft, target).get("drained", 0), draft.creatures[target.id].hp
    if drained > 0 and hp is not None:
        draft.change(target, hp=max(0, hp - drained_hit_points(level=target.level, drained=drained)))
    return gained


def give_effect(
    draft: Draft, target: Creature, name: str, rules: EffectRules, duration: Duration, **more: object
) -> Effect:
    granting = draft.areas.get(str(more.get("area")))
    effect = Effect.model_validate(
        identity(draft, draft.effects, limits.EFFECTS, granting.maker if granting else maker_now(draft))
        | rules.fields_of(EffectRules)
        | {"name": name, "target": target.id, "duration": duration, **more}
        | {"temporary_hp": max(0, Situation(draft, target, maker=maker_now(draft)).amount(rules.temporary_hp))}
    )
    source = draft.creatures.get(effect.source or "")
    harmful = bool(source and source.is_enemy_of(target)) if rules.harmful is None else rules.harmful
    effect = effect.but(harmful=harmful, timers=duration.timers(source=effect.source, target=target.id))
    gained = conditions_gained(draft, target, effect.conditions)
    if effect.conditions and not gained and not effect.persistent and (effect.bare or not rules.beyond_conditions):
        if not granting:  # an area tries again after every change
            avoided = dict.fromkeys(sorted(effect.conditions), 1)
            draft.tell("unaffected", target, secret=effect.private, conditions=avoided)
        return effect
    effect, target = effect.but(conditions=gained), draft.creatures[target.id]
    draft.change(target, temporary_hp=max(target.temporary_hp, effect.temporary_hp))
    if "invisible" in effect.conditions:
        draft.change(target, given_away=target.in_party or known_as(draft, target) in SEEN)
    tell_of(draft, "began", effect)
    return draft.put(effect)


def give_condition(draft: Draft, target: Creature, name: ConditionName, value: int = 1) -> None:
    if conditions_from(known_effects(draft, target)).get(name, 0) < value:
        give_effect(draft, target, CONDITIONS[name].label, EffectRules(conditions={name: value}), Duration(), bare=True)


def set_condition(draft: Draft, target: Creature, name: ConditionName, value: int, *, known_only: bool = False) -> None:
    """With `known_only`, as for a player, it is as if there were no private effect."""
    effects = (known_effects if known_only else effects_on)(draft, target)
    had, shown = (conditions_from(each).get(name, 0) for each in (effects, known_effects(draft, target)))
    if value > had:
        older = [each for each in effects if each.bare and not each.timers and each.conditions.keys() == {name}]
        give_condition(draft, target, name, value)
        for effect in older:
            draft.drop(effect)
    elif value < had:
        lower_condition(draft, target, name, had - value, known_only=known_only)
        if value:
            left = conditions_from(known_effects(draft, target)).get(name, 0)
            whole = {"conditions": {name: value}}
            draft.tell("effect_began", target, secret=left in (0, shown), gm=whole, conditions={name: left})
    else:
        for effect in effects:
            if name in effect.conditions:
                draft.change(effect, seen_through=())  # it hides afresh


def raise_condition(draft: Draft, target: Creature, name: ConditionName, by: int) -> None:
    set_condition(draft, target, name, min(99, conditions(draft, target).get(name, 0) + by))


def lower_condition(
    draft: Draft,
    target: Creature,
    name: ConditionName,
    by: int = 99,
    *,
    known_only: bool = False,
    unwounded: bool = False,
    only: Callable[[Effect], bool] | None = None,
) -> None:
    """A reduction lowers every instance."""
    for effect in (known_effects if known_only else effects_on)(draft, target):
        if name in effect.conditions and not effect.area and (only is None or only(effect)):
            lowered = {each: value - by * (each == name) for each, value in effect.conditions.items()}
            left = {each: value for each, value in lowered.items() if value > 0}
            if (left or effect.affliction) and (name != effect.rests_on or name in left):
                draft.change(effect, conditions=left)
                _after_losing(draft, effect, unwounded=unwounded)
            else:
                end(draft, effect, "gone", unwounded=unwounded)


@contextmanager
def easing(draft: Draft, target: Creature, name: ConditionName) -> Iterator[None]:
    """Tells of a value that falls meanwhile but is not gone. Players hear only of the value that they know."""

    def values() -> list[int]:
        return [conditions_from(each(draft, target)).get(name, 0) for each in (effects_on, known_effects)]

    had, shown = values()
    yield
    has, left = values()
    if 0 < has < had or 0 < left < shown:
        secret = not 0 < left < shown or known_as(draft, target) == "hidden"
        draft.tell("eased", target, secret=secret, gm={"conditions": {name: has}}, conditions={name: left})


def _after_losing(draft: Draft, effect: Effect, *, unwounded: bool) -> None:
    """However dying ends, it leaves wounded."""
    target = draft.creatures[effect.target]
    if "dying" in effect.conditions and "dying" not in conditions(draft, target) and not unwounded and not target.dead:
        raise_condition(draft, target, "wounded", 1)


def _ground_as_known(state: Encounter, spot: Space, aimer: Creature | None) -> int:
    """Unexplored ground is taken to be level with the ground under whoever aims at it."""
    if known_squares(state, [spot.square]):
        return floor_under(state, spot)
    return floor_under(state, aimer.space) if aimer else 0


def plan_area(state: Encounter, plan: AreaPlan, source: Creature | None, anchor: Space | None) -> Area:
    """An area that is not yet on the board, so that a preview and the real thing cannot differ."""
    template = Template(**plan.fields_of(Template))
    space = anchor or (source.space if source else None)
    if template.origin and template.elevation is None:
        template = template.but(elevation=_ground_as_known(state, Space(template.origin), source))
    if template.shape == "wall" and template.elevation is None:
        template = template.but(elevation=_ground_as_known(state, Space(template.path[0]), source))
    if space is None and plan.shape not in ("burst", "wall"):
        raise Malformed("no_source", _("A cone, line or emanation needs a creature or a square as its source."))
    return Area(
        id="planned",
        serial=0,
        name=plan.shape.capitalize(),
        template=template,
        source=source.id if source else None,
        anchor=space,
        centred_on=source.id if source and not anchor and plan.shape == "emanation" else None,
        **plan.fields_of(AreaRules),
    )


def put_area(draft: Draft, area: Area, duration: Duration) -> Area:
    timers = duration.timers(source=area.source, target=area.centred_on or area.source)
    new = identity(draft, draft.areas, limits.AREAS, maker_now(draft))
    area = draft.put(area.but(**new, duration=duration, timers=timers, grown_in=draft.combat.round))
    try:
        check_extent(draft, area)
        area_coverage(draft, area)  # refuses a bad aim
        raise_walls(draft, area, lasting=duration.this_turn)
    except Problem:
        draft.drop(area)  # its caller may go on without it
        raise
    template = area.template
    feet = length_of(template.path, on_borders=bool(template.barrier)) if template.shape == "wall" else template.feet
    tell_of(draft, "began", area, shape=template.shape, feet=feet)
    return area


def end(draft: Draft, lasting: Lasting, why: str, *, unwounded: bool = False, rounds_ago: int = 0) -> None:
    if lasting.id not in draft.effects and lasting.id not in draft.areas:
        return
    tell_of(draft, "ended", lasting, why=why)
    draft.drop(lasting)
    if lasting.id in draft.lingering:
        draft.drop(draft.lingering[lasting.id])
    if isinstance(lasting, Area):
        lower_walls(draft, lasting)
    if not isinstance(lasting, Effect):
        return
    _after_losing(draft, lasting, unwounded=unwounded)
    follow_the_end_of(draft, lasting, rounds_ago)
    if lasting.temporary_hp >= (target := draft.creatures[lasting.target]).temporary_hp:
        draft.change(target, temporary_hp=0)
