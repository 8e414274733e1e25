"""Poisons and diseases: an effect with stages, which each save moves up or down."""

from app.encounter.board.conditions import conditions, conditions_from, effects_on
from app.encounter.board.detection import known_as
from app.encounter.checks.checking import tell_check
from app.encounter.checks.rolls import roll_check
from app.encounter.damage.blows import deal_dice
from app.encounter.damage.dying import die
from app.encounter.draft import Draft
from app.encounter.effects.consequences import steps_of_rule
from app.encounter.effects.lasting import conditions_gained, end, give_effect
from app.encounter.model.affliction import Affliction, AfflictStep, Interval
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.feature import EffectRules, slug_of
from app.encounter.model.frames import Triggering
from app.encounter.model.occasion import Occasion
from app.encounter.model.roll import Attempt
from app.encounter.model.state import Encounter
from app.encounter.queries.attempts import plain_attempt
from app.encounter.queries.features import features_of
from app.encounter.queries.items import occasion_of
from app.rules.checks.conditions import CONDITIONS, ConditionName, Conditions
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import parse_damage
from app.rules.checks.durations import Duration
from app.rules.value import Id

_MOST_SAVES = 60
"""Of one affliction at one time. None lasts so long without ending or felling its victim, unless it is harmless."""
_ENDLESS = 10**9
_OUTLASTING: tuple[ConditionName, ...] = "drained", "doomed"
"""These stay when the stage that gave them is over, until rest lowers them."""
_ON_EXPOSURE: dict[Degree | None, int] = {"failure": 1, "critical_failure": 2}
_ON_A_LATER_SAVE: dict[Degree | None, int] = _ON_EXPOSURE | {"success": -1, "critical_success": -2}


def affliction_on(state: Encounter, victim: Creature, name: str) -> Effect | None:
    return next((each for each in effects_on(state, victim) if each.affliction and each.slug == slug_of(name)), None)


def save_against(state: Encounter, victim: Creature, step: AfflictStep, name: str, source: Creature | None) -> Attempt:
    """Its source's conditions change the DC only while the source is delivering it."""
    occasion = occasion_of(name, (source or victim).id, victim.id, *step.traits)
    had = affliction_on(state, victim, name)
    maker = source or state.creatures.get((had and had.source) or "", victim)
    occasion = occasion.stating({"check:save": True, "item:level": maker.level if step.level is None else step.level})
    against = {"defender": source.id, "defence": ("everything",)} if source else {}
    return plain_attempt(victim, step.save, occasion, dc=step.dc, **against)


def is_due(draft: Draft, effect: Effect) -> bool:
    """One more of its victim's turns has ended, unless a Delay has counted it."""
    assert effect.affliction
    if effect.affliction.counted:
        return False
    turns = effect.affliction.turns - 1
    draft.change(effect, affliction=effect.affliction.but(turns=turns, counted=True))
    return turns <= 0


def count_anew(draft: Draft, victim: Creature) -> None:
    for effect in effects_on(draft, victim):
        if effect.affliction and effect.affliction.counted:
            draft.change(effect, affliction=effect.affliction.but(counted=False))


def saves_fall_due(draft: Draft, victim: Creature) -> None:
    """As at the end of its turn, with nothing else that would happen then."""
    trigger = Triggering(moment="turn-end", occasion=Occasion(origin=victim.id, target=victim.id))
    for held in features_of(draft, victim).held:
        if held.effect and held.effect.affliction:
            draft.push(steps_of_rule(held, victim, (held.effect.affliction.course,), trigger))


def expose(
    draft: Draft, victim: Creature, step: AfflictStep, name: str, degree: Degree | None, source: Id, *, private: bool
) -> None:
    """A further dose of a poison raises its stage, and does not lengthen it. One of a disease does nothing."""
    had, by = affliction_on(draft, victim, name), step.stage or _ON_EXPOSURE.get(degree, 0)
    if by and not had:
        course = Affliction(course=step, stage=0)
        if step.onset:
            course = course.but(in_onset=True, turns=_length(draft, victim, step.onset))
        more = {"source": source, "private": private, "affliction": course, "dc": step.dc}
        had = give_effect(
            draft, victim, name, EffectRules(harmful=True), Duration() if step.onset else step.duration, **more
        )
        if step.text:
            draft.tell("note", victim, note=step.text, secret=True)
    elif "poison" not in step.traits:
        return
    if by and had and had.affliction and had.affliction.in_onset:
        draft.change(had, affliction=had.affliction.but(stage=min(had.affliction.stage + by, len(step.stages))))
    elif by and had and had.affliction:
        _reach(draft, had, had.affliction.stage + by)


def _length(draft: Draft, victim: Creature, interval: Interval) -> int:
    dice = draft.dice(draft.cup.label("interval", victim.id))
    times = sum(each.roll(dice) for each in parse_damage(interval.roll)) if interval.roll else 1
    return min(max(1, times) * (interval.rounds or _ENDLESS), _ENDLESS)


def break_out(draft: Draft, effect: Effect, rounds_passed: int = 0) -> None:
    """Its onset is over, and its maximum duration starts. `rounds_passed` are yet to be taken off every timer."""
    affliction = effect.affliction
    assert affliction
    duration = affliction.course.duration
    timers = tuple(each.ticked(-rounds_passed) for each in duration.timers(source=effect.source, target=effect.target))
    effect = draft.change(effect, affliction=affliction.but(in_onset=False), duration=duration, timers=timers)
    _reach(draft, effect, affliction.stage)


def progress(draft: Draft, effect: Effect, degree: Degree | None) -> None:
    """A virulent one takes two successes in a row to lower, and a critical success lowers it by only one stage."""
    affliction, by = effect.affliction, _ON_A_LATER_SAVE.get(degree, 0)
    assert affliction
    if effect.id not in draft.effects:  # it lasted only until a roll, which this save was
        return
    first_success = affliction.course.virulent and degree == "success" and not affliction.resisted
    if affliction.course.virulent and by < 0:
        by = 0 if first_success else -1
    _reach(draft, draft.change(effect, affliction=affliction.but(resisted=first_success)), affliction.stage + by)


def run_course(draft: Draft, effect: Effect, rounds: int) -> None:
    """Time passes outside a fight, and each save that falls due is rolled.

    It waits on a victim who is dying, unless the time passes round by round.
    """
    passed = 0
    for _save in range(_MOST_SAVES):
        now, victim = draft.effects.get(effect.id), draft.creatures[effect.target]
        if not now or not now.affliction or victim.dead or (rounds > 1 and "dying" in conditions(draft, victim)):
            return
        left = min([rounds, *(timer.left for timer in now.timers)]) - passed
        if now.affliction.turns > left:
            draft.change(now, affliction=now.affliction.but(turns=now.affliction.turns - left))
            return
        passed += now.affliction.turns
        if now.affliction.in_onset:
            break_out(draft, now, passed)
            continue
        attempt = save_against(draft, victim, now.affliction.course, now.name, None)
        result = roll_check(draft, attempt.but(private=now.private, secret=now.private))
        tell_check(draft, result)
        progress(draft, now, result.degree)


def _reach(draft: Draft, effect: Effect, number: int) -> None:
    affliction, victim = effect.affliction, draft.creatures[effect.target]
    assert affliction
    if number < 1:
        end(draft, effect, "shaken-off")
        return
    number = min(number, len(affliction.course.stages))
    stage = affliction.course.stages[number - 1]
    gained = conditions_gained(draft, victim, stage.conditions)
    draft.change(
        effect, conditions=gained, affliction=affliction.but(stage=number, turns=_length(draft, victim, stage))
    )
    _leave_marks(draft, victim, gained, private=effect.private)
    secret = effect.private or known_as(draft, victim) == "hidden"
    draft.tell("stage", victim, secret=secret, name=effect.name, stage=number)
    if stage.text:
        draft.tell("note", victim, note=stage.text, secret=True)
    if stage.kills:
        die(draft, victim)
    elif stage.damage:
        occasion = occasion_of(effect.name, effect.source or victim.id, victim.id, *affliction.course.traits)
        deal_dice(draft, victim, stage.damage, occasion, private=effect.private)


def _leave_marks(draft: Draft, victim: Creature, gained: Conditions, *, private: bool) -> None:
    marks = tuple(each for each in effects_on(draft, victim) if each.bare and each.private == private)
    for name in _OUTLASTING:
        if gained.get(name, 0) > conditions_from(marks).get(name, 0):
            rules = EffectRules(conditions={name: gained[name]})
            give_effect(draft, victim, CONDITIONS[name].label, rules, Duration(), bare=True, private=private)
