"""Counting timers down, and watching for what ends a duration early."""

from collections.abc import Callable, Iterable

from app import limits
from app.encounter.board.conditions import effects_on, is_conscious
from app.encounter.board.extent import check_extent
from app.encounter.board.geometry import area_coverage, distance
from app.encounter.draft import Draft
from app.encounter.effects.lasting import end
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Effect, Lasting
from app.encounter.model.feature import slug_of
from app.encounter.model.state import Encounter, effects_where, in_order
from app.rules.checks.durations import Happening, Timer
from app.rules.value import Id


def _retime(draft: Draft, change: Callable[[Timer, Lasting], Timer]) -> None:
    for lasting in draft.lasting:
        timers = tuple(change(timer, lasting) for timer in lasting.timers)
        if run_out := next((timer for timer in timers if timer.left <= 0), None):
            end(draft, lasting, run_out.kind, rounds_ago=-run_out.left)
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


def rounds_pass(draft: Draft, rounds: int, only: Callable[[Timer, Lasting], bool]) -> None:
    _retime(draft, lambda timer, lasting: timer.ticked(rounds) if only(timer, lasting) else timer)


def timed_creatures(state: Encounter) -> set[Id | None]:
    return {timer.creature for lasting in state.lasting for timer in lasting.timers}


def can_grow(state: Encounter, area: Area) -> bool:
    """Once a round, and not in the round in which it was made."""
    return area.grows > 0 and (not state.combat.round or area.grown_in != state.combat.round)


def sustain(draft: Draft, lasting: Lasting) -> None:
    """One Sustain serves every target of the same casting. Repeats in a turn add no time."""
    summons = any(each.bond and each.bond.effect == lasting.id for each in draft.creatures.values())
    for each in draft.lasting:
        if each.id == lasting.id or ((each.source, each.name) == (lasting.source, lasting.name) and not summons):
            timers = tuple(timer.but(phase="paid") if timer.kind == "sustained" else timer for timer in each.timers)
            draft.change(each, timers=timers)
    if isinstance(lasting, Area) and can_grow(draft, lasting):
        feet = min(lasting.template.feet + lasting.grows, limits.AREA_FEET)
        check_extent(
            draft, draft.change(lasting, template=lasting.template.but(feet=feet), grown_in=draft.combat.round)
        )


def _ends_when_its_source_moves(effect: Effect) -> bool:
    return "source-moves" in effect.duration.until


def happened(draft: Draft, creature: Creature, what: Happening) -> None:
    watching: Iterable[Lasting] = (
        *effects_on(draft, creature),
        *(area for area in in_order(draft.areas) if area.source == creature.id),
    )
    for lasting in watching:
        if what in lasting.duration.until:
            end(draft, lasting, what)
    for effect in effects_where(draft, _ends_when_its_source_moves) if what == "moves" else ():
        if effect.source == creature.id:
            end(draft, effect, "source-moves")


def _is_conditional(lasting: Lasting) -> object:
    duration = lasting.duration
    return duration.source_conscious or duration.during or duration.within_feet is not None or duration.in_area


def end_lapsed(draft: Draft) -> None:
    """Conditional durations end at once when what they rest on changes."""
    for lasting in (*filter(_is_conditional, in_order(draft.areas)), *effects_where(draft, _is_conditional)):
        duration, source = lasting.duration, draft.creatures.get(lasting.source or "")
        target = draft.creatures.get(lasting.target) if isinstance(lasting, Effect) else None
        if duration.source_conscious and not (source and is_conscious(draft, source)):
            end(draft, lasting, "source-down")
        elif duration.during and not (
            source and any(each.slug == slug_of(duration.during) for each in effects_on(draft, source))
        ):
            end(draft, lasting, "gone")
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
