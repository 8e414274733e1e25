"""The steps and rules of magic in plain words."""

from app.encounter.model.magic_steps import (
    CastStep,
    CounteractStep,
    DismissStep,
    MagicStep,
    OnItsOwn,
    ProlongStep,
    SummonStep,
    TeleportStep,
)
from app.encounter.model.rule import Reshape
from app.encounter.text.facts import ROLES, plain
from app.encounter.text.phrases import joined
from app.encounter.text.reading_back import amount_words, predicate_words
from app.i18n import _, term


def _own_words(step: OnItsOwn) -> str:
    return term(step.name) if step.name else plain(step.trait or "")


def reshape_words(rule: Reshape) -> str:
    if rule.slotless:
        return _("a spell takes no slot")
    if rule.actions:
        return _("its number of actions changes by {amount}").format(amount=amount_words(rule.actions))
    return _("a spell's area grows by {area} ft").format(area=amount_words(rule.area))


def magic_words(step: MagicStep) -> tuple[str, list[object]]:
    """What it does, and notes on that."""
    match step:
        case CastStep():
            return _("cast a spell on the target") if step.on == "target" else _("cast a spell on yourself"), [
                step.fails_save and _("after a hit, with its save failed"),
                step.using and _("it is allowed only if {condition}").format(condition=predicate_words(step.using)),
                step.shares_roll and _("a spell attack takes the result of the step before"),
            ]
        case DismissStep():
            return _("end your {what}").format(what=_own_words(step)), []
        case ProlongStep():
            words = _("add to the rounds of your {what}: {count}")
            return words.format(what=_own_words(step), count=step.rounds), []
        case SummonStep():
            kinds = joined([term(step.named)] if step.named else list(map(plain, step.traits)), either=True)
            level = _("of a level that the rank allows") if step.level is None else _("of level {level} or lower")
            return _("summon a creature within {feet} ft").format(feet=step.feet), [
                kinds,
                level.format(level=step.level),
            ]
        case TeleportStep():
            words = _("teleport {whom} up to {amount} ft")
            return words.format(whom=_(ROLES[step.on].whom), amount=amount_words(step.feet)), [
                step.needs_sight and _("to a space that you can see")
            ]
        case CounteractStep():
            what = joined(list(map(plain, (*step.traits, *step.conditions))), either=True) or _("a spell")
            rank = step.rank and _("at rank {amount}").format(amount=amount_words(step.rank))
            return _("try to counteract {what} on the target").format(what=what), [rank]
