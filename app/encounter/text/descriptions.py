"""Durations and abilities in words, in the viewer's language."""

from app.encounter.model.ability import Ability
from app.encounter.model.effect import Effect, Lasting
from app.encounter.model.feature import EffectRules, Outcome
from app.encounter.model.state import Encounter
from app.encounter.text.reading_back import rule_words
from app.encounter.text.sentences import TERMS, condition_words, shown_name, terms
from app.i18n import _, ngettext, term
from app.rules.checks.durations import ROUNDS_A_MINUTE, Timer
from app.rules.checks.statistics import LABELS


def _timer_words(state: Encounter, timer: Timer) -> str:
    creature = state.creatures.get(timer.creature or "")
    name = shown_name(creature.name if creature else None)
    if timer.kind == "rounds":
        if (timer.left > ROUNDS_A_MINUTE and not timer.left % ROUNDS_A_MINUTE) or timer.left > 10 * ROUNDS_A_MINUTE:
            minutes = -(-timer.left // ROUNDS_A_MINUTE)
            return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)
        return ngettext("{count} round", "{count} rounds", timer.left).format(count=timer.left)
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
    until = {
        "moves": _("until it moves"),
        "attacks": _("until it attacks"),
        "damaged": _("until it is damaged"),
        "rolls": _("for its next check"),
        "source-moves": _("until its source moves"),
        "fight-ends": _("until the fight ends"),
        "rests": _("until the next daily preparations"),
    }
    words = [_timer_words(state, timer) for timer in lasting.timers if _may_be_told(state, timer)] + [
        until[each] for each in duration.until
    ]
    if duration.within_feet is not None:
        words.append(_("while within {feet} ft of its source").format(feet=duration.within_feet))
    if duration.in_area or (isinstance(lasting, Effect) and lasting.area):
        words.append(_("while in the area"))
    if duration.source_conscious:
        words.append(_("while its source is conscious"))
    return ", ".join([*words, *filter(None, [duration.text])])


def ability_words(ability: Ability) -> str:
    """For one that has no description, from its rules."""
    area, check = ability.area, ability.check
    words = [
        ability.range is not None
        and (_("range {feet} ft").format(feet=ability.range) if ability.range else _("touch")),
        area and _("{feet}-ft {shape}").format(feet=area.feet, shape=_(TERMS[area.shape])),
        check and check.dc and f"DC {check.dc}",
        check and (_("{save} save").format(save=_(LABELS[check.save])) if check.save else _(LABELS[check.rolled])),
        check and check.bonus is not None and not check.save and f"{check.bonus:+d}",
        ability.damage and terms(ability.damage),
        ability.healing and _("heals {dice}").format(dice=ability.healing),
        ability.effect and effect_words(ability.effect),
        area and area.effect and effect_words(area.effect),
        *(f"{_(TERMS[degree])}: {does}" for degree, each in ability.outcomes.items() if (does := _outcome_words(each))),
        ability.recharge and _("recharges in {dice} rounds").format(dice=ability.recharge),
        ability.text and term(ability.text),
        ability.name_only and _("Only its name is known. Import the spell to automate it."),
    ]
    return _listed(*words, by="; ")


def _listed(*words: object, by: str = ", ") -> str:
    return by.join(each for each in words if isinstance(each, str) and each)


def effect_words(effect: EffectRules) -> str:
    return _listed(
        condition_words(effect.conditions, effect.persistent),
        *map(rule_words, (*effect.modifiers, *effect.rules)),
        effect.temporary_hp and _("{amount} temporary hit points").format(amount=effect.temporary_hp),
        effect.blocks and _("No more {name}").format(name=term(effect.blocks)),
        effect.bars and (_("cannot be attacked") if effect.bars == "attacks" else _("cannot be targeted")),
    )


def _outcome_words(outcome: Outcome) -> str:
    moved = max(outcome.push, outcome.reposition)
    words = _listed(
        outcome.share is not None and _("{percent}% of the damage").format(percent=round(100 * outcome.share)),
        outcome.damage and terms(outcome.damage),
        outcome.effect and effect_words(outcome.effect),
        outcome.lowers and _("lowers {conditions}").format(conditions=condition_words(outcome.lowers)),
        moved and _("moved {feet} ft").format(feet=moved),
        outcome.hides and _(outcome.hides.capitalize()),
        outcome.finds and _("Seek"),
        outcome.lets_through and _("Tumble Through"),
    )
    return _("{outcome} (its user)").format(outcome=words) if words and outcome.on_self else words
