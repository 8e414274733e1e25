"""A reaction, or a free action with a trigger, made to offer itself."""

import re

from app.encounter.model.ability import Ability
from app.encounter.model.feature import AdjustStep, Step, StrikeStep
from app.encounter.model.moment import Trigger
from app.encounter.model.plain_steps import DisruptStep, ReduceStep
from app.encounter.model.rule import Modify
from app.library.foundry import prose
from app.library.foundry.triggers.phrases import Reactor
from app.library.foundry.triggers.reading import plainly, recognise

_LABELS = r"Requirements?|Effect|Frequency"
_TRIGGER = re.compile(rf"\bTrigger:? (.+?)(?=\n|$| (?:{_LABELS})\b)")
_OPENING = re.compile(r"\A(?:When(?:ever)?|If) ([^,]+),")
_SENTENCE = re.compile(r"[^.\s][^.\n]*\.?")
_TRIGGERING = r"(?:the triggering|this|that|the) (?:attack(?: roll)?|strike|save|saving throw|check|effect|spell|roll)"
_GAINS = r"@ (?P<how>[^.]{0,80}?)(?:gains?|gaining) "
_BONUS = re.compile(
    rf"{_GAINS}a \+(?P<value>\d) (?P<type>circumstance|status) bonus (?:to|on) (?:(?P<ac>(?:@'s )?ac against )|"
    rf"(?:@'s )?(?:saving throw|save) against )?{_TRIGGERING}"
)
_RESISTANCE = re.compile(
    rf"{_GAINS}resistance (?P<value>\d+) (?:to all damage )?(?:against|to) (?:the (?:triggering )?damage|{_TRIGGERING})"
)
_DISRUPTS = re.compile(
    r"If (?:it|the [Ss]trike|the attack) (?:hits|is successful|critically hits|is a critical hit), "
    r"(?:(?:it|the [\w ]{1,30}?) "
    r"disrupts the (?:triggering |creature's )?(?:move )?action|the triggering action is disrupted)\."
)
_MAY_NARROW = re.compile(r"\b(?:if|unless|when|while|all(?:y|ies)|rider|must|attempts?|either)\b")
_OF_A_CHECK = {"targeted", "check-begins", "check-rolled", "is-hit"}
_ITS_OWN_DOING = {"hits", "action-begins", "action-ends", "check-begins", "check-rolled", "check-ends"}


def _at_the_other(step: Step) -> Step:
    """A text's “the creature” is whoever set the reaction off, and not whom that befell."""
    return step.but(**{name: "origin" for name in ("at", "on") if getattr(step, name, None) == "target"})


def _is_set_off_by_another(trigger: Trigger) -> bool:
    if trigger.about == "self":
        return trigger.moment not in _ITS_OWN_DOING or "check:statistic:save" in trigger.when
    befalls = trigger.moment == "dropped" or "check:statistic:save" in trigger.when or "origin:self" in trigger.when
    return not befalls


def _defence_in(sentence: str, moments: set[str]) -> tuple[Step, bool] | None:
    """What it does to the triggering check or damage, and whether the sentence says no more."""
    match = _BONUS.match(sentence) or _RESISTANCE.match(sentence)
    if not match or _MAY_NARROW.search(match["how"]) or not re.match(r"$|,| and ", sentence[match.end() :]):
        return None
    whole = match.end() == len(sentence) and not match["how"]
    if match.re is _RESISTANCE:
        resists = ReduceStep(by=int(match["value"]), way="resistance")
        return (resists, whole) if moments <= {"would-take-damage", "is-hit"} else None
    bonus = Modify.model_validate({"to": "ac" if match["ac"] else "check", **{k: match[k] for k in ("value", "type")}})
    return (AdjustStep(rules=(bonus,)), whole) if moments <= _OF_A_CHECK else None


def _said(ability: Ability, sentence: str) -> Ability:
    """With its label, if it is the first of the effect."""
    labelled = f"Effect {sentence}"
    return prose.account_for(ability, labelled if labelled in prose.plain(ability.description) else sentence)


def _as_the_damage_lands(trigger: Trigger) -> Trigger:
    """A hit's damage can be lessened only once it is known."""
    if trigger.moment != "is-hit":
        return trigger
    when = ("damage:critical" if each == "check:outcome:critical_success" else each for each in trigger.when)
    return trigger.but(moment="would-take-damage", when=tuple(dict.fromkeys((*when, "item:trait:attack"))))


def _with_its_disruption(ability: Ability) -> Ability:
    match = _DISRUPTS.search(ability.text or "")
    stoppable = all(each.moment in ("leaving", "action-begins") for each in ability.triggers)
    if not (match and stoppable and [type(each) for each in ability.steps] == [StrikeStep]):
        return ability
    when = "previous:outcome:critical_success" if "critical" in match[0] else "previous:hit"
    return prose.account_for(ability.but(steps=(*ability.steps, DisruptStep(when=(when,)))), match[0])


def _with_its_defence(ability: Ability, reactor: Reactor) -> Ability:
    if ability.has_outcomes or any(each.about != "self" for each in ability.triggers):
        return ability
    moments = {str(each.moment) for each in ability.triggers}
    for sentence in _SENTENCE.finditer(_TRIGGER.sub("", ability.text or "").rpartition("Effect ")[2]):
        if found := _defence_in(words := plainly(sentence[0], reactor.name), moments):
            break
        if _MAY_NARROW.search(words):
            return ability
    else:
        return ability
    ability = ability.but(steps=(found[0], *ability.steps[:11]))
    if isinstance(found[0], ReduceStep):
        ability = ability.but(triggers=tuple(map(_as_the_damage_lands, ability.triggers)))
    return _said(ability, sentence[0]) if found[1] else ability


def with_its_triggers(ability: Ability, reactor: Reactor) -> Ability:
    """Words of the trigger that the engine cannot check stay on its card."""
    text = prose.plain(ability.description)
    written = _TRIGGER.search(text) or (_OPENING.search(text) if ability.reaction else None)
    if ability.passive or ability.triggers or not written or not (found := recognise(written[1], reactor)):
        return ability
    ability = ability.but(triggers=found.triggers)
    if all(map(_is_set_off_by_another, found.triggers)):
        ability = ability.but(steps=tuple(map(_at_the_other, ability.steps)))
    if found.exact and written.re is _TRIGGER:
        ability = prose.account_for(ability, written[0])
    if ability.automation == "none" and not ability.text:
        ability = ability.but(text=prose.note(text[written.end() :].removeprefix(",")))
    return _with_its_disruption(_with_its_defence(ability, reactor))
