"""Making effects and areas, counting their timers down, and ending them."""

from collections.abc import Callable, Iterable

from app import limits
from app.encounter.board import area_coverage, conditions, distance, effects_on, floor_under, is_conscious
from app.encounter.creature import Creature
from app.encounter.detection import known_as
from app.encounter.draft import Draft
from app.encounter.effect import Area, AreaRules, Effect, EffectRules, Lasting
from app.encounter.frames import AreaPlan
from app.encounter.state import Encounter, in_order
from app.encounter.view import PlayersView
from app.errors import Malformed
from app.i18n import _
from app.rules.conditions import CONDITIONS, ConditionName
from app.rules.durations import Duration, Happening, Timer
from app.rules.space import Space
from app.rules.templates import Template
from app.rules.value import Id


def check_duration(draft: Draft, duration: Duration, source: Creature | None) -> None:
    for id in filter(None, (duration.until_start_of, duration.until_end_of)):
        draft.creature(id)
    if duration.in_area:
        draft.known.areas.need(duration.in_area)
    if source is None and (duration.sustained or duration.source_conscious or duration.within_feet is not None):
        raise Malformed("no_source", _("That duration needs a creature as its source."))


def tell_of(draft: Draft, type: str, lasting: Lasting, **facts: object) -> None:
    if isinstance(lasting, Effect):
        target = draft.creatures[lasting.target]
        secret = lasting.private or known_as(draft, target) == "hidden"
        name = {"conditions": lasting.conditions} if lasting.bare else {"name": lasting.name}
        draft.tell(f"effect_{type}", target, secret=secret, gm=None, **name, **facts)
    else:
        draft.tell(
            f"area_{type}", None, secret=lasting.id not in PlayersView(draft).areas, gm=None, name=lasting.name, **facts
        )


def give_effect(
    draft: Draft, target: Creature, name: str, rules: EffectRules, duration: Duration, **more: object
) -> Effect:
    effect = Effect.model_validate(
        draft.numbered(draft.effects, limits.EFFECTS)
        | rules.fields_of(EffectRules)
        | {"name": name, "target": target.id, "duration": duration, **more}
    )
    source = draft.creatures.get(effect.source or "")
    harmful = bool(source and source.is_enemy_of(target)) if rules.harmful is None else rules.harmful
    effect = effect.but(harmful=harmful, timers=duration.timers(source=effect.source, target=target.id))
    if "invisible" in effect.conditions:
        draft.change(target, given_away=target.in_party or known_as(draft, target) in ("observed", "concealed"))
    tell_of(draft, "began", effect)
    return draft.put(effect)


def give_condition(draft: Draft, target: Creature, name: ConditionName, value: int = 1) -> None:
    if conditions(draft, target).get(name, 0) < value:
        give_effect(draft, target, CONDITIONS[name].label, EffectRules(conditions={name: value}), Duration(), bare=True)


def lower_condition(draft: Draft, target: Creature, name: ConditionName, by: int = 99) -> None:
    """A reduction lowers every instance."""
    for effect in effects_on(draft, target):
        if name in effect.conditions and not effect.area:
            lowered = {each: value - by * (each == name) for each, value in effect.conditions.items()}
            left = {each: value for each, value in lowered.items() if value > 0}
            if left:
                draft.change(effect, conditions=left)
            else:
                end(draft, effect, "gone")


def plan_area(state: Encounter, plan: AreaPlan, source: Creature | None, anchor: Space | None) -> Area:
    """An area that is not yet on the board, so that a preview and the real thing cannot differ."""
    template = Template(**plan.fields_of(Template))
    if template.origin and template.elevation is None:
        template = template.but(elevation=floor_under(state, Space(template.origin)))
    space = anchor or (source.space if source else None)
    if space is None and plan.shape != "burst":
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
    area = draft.put(area.but(**draft.numbered(draft.areas, limits.AREAS), duration=duration, timers=timers))
    area_coverage(draft, area)  # refuses a bad aim
    tell_of(draft, "began", area, shape=area.template.shape, feet=area.template.feet)
    return area


def end(draft: Draft, lasting: Lasting, why: str) -> None:
    tell_of(draft, "ended", lasting, why=why)
    draft.drop(lasting)


def _retime(draft: Draft, change: Callable[[Timer, Lasting], Timer]) -> None:
    for lasting in draft.lasting:
        timers = tuple(change(timer, lasting) for timer in lasting.timers)
        if run_out := next((timer for timer in timers if timer.left <= 0), None):
            end(draft, lasting, run_out.kind)
        elif timers != lasting.timers:
            draft.change(lasting, timers=timers)


def turn_starts(draft: Draft, id: Id | None, *, new_round: bool = True, resumed: bool = False) -> None:
    """`resumed` after a Delay, whose start and helpful endings have already been counted."""

    def change(timer: Timer, lasting: Lasting) -> Timer:
        if timer.creature != id:
            return timer
        if timer.kind == "turn-start" or (timer.kind == "rounds" and new_round):
            return timer.ticked()
        if timer.kind == "rounds" or (resumed and timer.phase == "paid"):
            return timer
        return timer.but(phase="due")

    _retime(draft, change)


def turn_ends(draft: Draft, id: Id | None, *, delaying: bool = False) -> None:
    """Delay cannot stretch a helpful effect, nor shake off a harmful one."""

    def change(timer: Timer, lasting: Lasting) -> Timer:
        if timer.creature != id or timer.phase == "waiting":
            return timer
        if delaying and timer.kind == "turn-end" and isinstance(lasting, Effect) and lasting.harmful:
            return timer
        return timer.ticked(timer.phase == "due").but(phase="paid" if delaying else "waiting")

    _retime(draft, change)


def rounds_pass(draft: Draft, rounds: int) -> None:
    _retime(draft, lambda timer, lasting: timer.ticked(rounds))


def timed_creatures(state: Encounter) -> set[Id | None]:
    return {timer.creature for lasting in state.lasting for timer in lasting.timers}


def sustain(draft: Draft, lasting: Lasting) -> None:
    """One Sustain serves every target of the same casting. Repeats in a turn add no time."""
    for each in draft.lasting:
        if (each.source, each.name) == (lasting.source, lasting.name):
            timers = tuple(timer.but(phase="paid") if timer.kind == "sustained" else timer for timer in each.timers)
            draft.change(each, timers=timers)
    if isinstance(lasting, Area) and lasting.grows:
        feet = min(lasting.template.feet + lasting.grows, limits.AREA_FEET)
        draft.change(lasting, template=lasting.template.but(feet=feet))


def happened(draft: Draft, creature: Creature, what: Happening) -> None:
    watching: Iterable[Lasting] = (
        *effects_on(draft, creature),
        *(area for area in in_order(draft.areas) if area.source == creature.id),
    )
    for lasting in watching:
        if what in lasting.duration.until:
            end(draft, lasting, what)


def end_lapsed(draft: Draft) -> None:
    """Conditional durations end at once when what they rest on changes."""
    for lasting in draft.lasting:
        duration, source = lasting.duration, draft.creatures.get(lasting.source or "")
        target = draft.creatures.get(lasting.target) if isinstance(lasting, Effect) else None
        if duration.source_conscious and not (source and is_conscious(draft, source)):
            end(draft, lasting, "source-down")
        elif (
            target
            and duration.within_feet is not None
            and not (source and distance(draft, source.space, target.space) <= duration.within_feet)
        ):
            end(draft, lasting, "too-far")
        elif (
            target
            and duration.in_area
            and not ((area := draft.areas.get(duration.in_area)) and area_coverage(draft, area).holds(target.space))
        ):
            end(draft, lasting, "left-area")
