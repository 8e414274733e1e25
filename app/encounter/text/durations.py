"""Spans of time in words: a duration that has not begun, and what is left of one that has."""

from app.encounter.model.affliction import Interval
from app.encounter.model.effect import Effect, Lasting
from app.encounter.model.state import Encounter
from app.encounter.text.naming import shown_name
from app.encounter.text.phrases import joined, listing
from app.i18n import N_, _, ngettext, term
from app.rules.checks.durations import ROUNDS_A_MINUTE, TARGET, Duration, Happening, Timer

UNTIL: dict[Happening, str] = {
    "moves": N_("until it moves"),
    "attacks": N_("until it attacks"),
    "damaged": N_("until it is damaged"),
    "rolls": N_("for its next check"),
    "attack-roll": N_("until its next attack roll"),
    "source-moves": N_("until its source moves"),
    "fight-ends": N_("until the fight ends"),
    "rests": N_("until the next daily preparations"),
}
_ROUNDS_A_DAY = 24 * 60 * ROUNDS_A_MINUTE


def rounds_words(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=count)


def minutes_words(count: int) -> str:
    return ngettext("{count} minute", "{count} minutes", count).format(count=count)


def limits_words(duration: Duration) -> str:
    """What ends it other than time."""
    limits = (
        *(_(UNTIL[each]) for each in duration.until),
        duration.within_feet is not None
        and _("while within {feet} ft of its source").format(feet=duration.within_feet),
        duration.in_area and _("while in the area"),
        duration.source_conscious and _("while its source is conscious"),
        duration.during and _("during {name}").format(name=term(duration.during)),
        duration.text and term(duration.text),
    )
    return joined([each for each in limits if isinstance(each, str) and each])


def lasting_words(duration: Duration) -> str:
    """A duration that has not begun."""
    turns = duration.target_turns or 0
    to_the_end = ngettext("to the end of the target's next turn", "for {count} of the target's turns", turns)
    time = listing(
        duration.rounds and _("for {time}").format(time=rounds_words(duration.rounds)),
        duration.minutes and _("for {time}").format(time=minutes_words(duration.minutes)),
        turns and to_the_end.format(count=turns),
        duration.until_start_of == TARGET and _("until its next turn starts"),
        duration.until_start_of not in (None, TARGET) and _("until your next turn starts"),
        duration.until_end_of and _("until your next turn ends"),
        duration.this_turn and _("for this turn"),
        duration.sustained and _("while it is Sustained"),
    )
    limits = limits_words(duration)
    if time and limits:
        return _("it lasts {time}, but only {limits}").format(time=time, limits=limits)
    return (time or limits) and _("it lasts {time}").format(time=time or limits)


def interval_words(interval: Interval) -> str:
    if not (rounds := interval.rounds):
        return _("until it is cured")
    if rounds % _ROUNDS_A_DAY == 0:
        time = ngettext("{count} day", "{count} days", days := rounds // _ROUNDS_A_DAY).format(count=days)
    else:
        time = rounds_words(rounds) if rounds % ROUNDS_A_MINUTE else minutes_words(rounds // ROUNDS_A_MINUTE)
    return f"{interval.roll} \N{MULTIPLICATION SIGN} {time}" if interval.roll else time


def _timer_words(state: Encounter, timer: Timer) -> str:
    creature = state.creatures.get(timer.creature or "")
    name = shown_name(creature.name if creature else None)
    if timer.kind == "rounds":
        if (timer.left > ROUNDS_A_MINUTE and not timer.left % ROUNDS_A_MINUTE) or timer.left > 10 * ROUNDS_A_MINUTE:
            return minutes_words(-(-timer.left // ROUNDS_A_MINUTE))
        return rounds_words(timer.left)
    this_turn = timer.phase == "due" and state.combat.active == timer.creature
    if timer.kind == "sustained":
        return _("Sustain it this turn") if this_turn else _("sustained")
    if timer.kind == "turn-start":
        return _("ends as {name}'s next turn starts").format(name=name)
    if timer.left > 1:
        return _("ends after {count} of {name}'s turns").format(name=name, count=timer.left)
    return (_("ends after {name}'s turn") if this_turn else _("ends after {name}'s next turn")).format(name=name)


def _may_be_told(state: Encounter, timer: Timer) -> bool:
    """Naming an unseen creature's turn would show players that there is one."""
    return timer.kind == "rounds" or not state.for_players or timer.creature in state.creatures


def duration_words(state: Encounter, lasting: Lasting) -> str:
    duration = lasting.duration
    if isinstance(lasting, Effect) and lasting.area:
        duration = duration.but(in_area=lasting.area)
    timers = (_timer_words(state, timer) for timer in lasting.timers if _may_be_told(state, timer))
    return listing(*timers, limits_words(duration))
