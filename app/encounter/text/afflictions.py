"""Poisons and diseases in plain words."""

from app.encounter.model.affliction import AfflictionStage, AfflictStep
from app.encounter.text.durations import interval_words, lasting_words
from app.encounter.text.facts import plain, role_words
from app.encounter.text.naming import condition_words, statistic_words
from app.encounter.text.phrases import going_on, listing
from app.i18n import _, term, terms


def _stage_words(place: int, stage: AfflictionStage) -> str:
    what = listing(stage.damage and terms(stage.damage), condition_words(stage.conditions), stage.text)
    if stage.kills:
        return listing(_("stage {stage} kills").format(stage=place), stage.text, by="; ")
    words = _("stage {stage} lasts {time} and brings {what}")
    return words.format(stage=place, time=interval_words(stage), what=what or _("nothing"))


def affliction_words(step: AfflictStep) -> str:
    name = term(step.name) if step.name else ", ".join(map(plain, step.traits)) or _("this effect")
    words = _("expose {whom} to {name}, with a DC {dc} {save} save")
    if step.dc is None:
        words = _("expose {whom} to {name}, with a {save} save against the spell DC")
    return going_on(
        words.format(whom=role_words(step.on), name=name, dc=step.dc, save=statistic_words(step.save)),
        step.stage and _("it starts at stage {stage} with no first save").format(stage=step.stage),
        step.onset and _("its onset is {time}").format(time=interval_words(step.onset)),
        step.virulent and _("it is virulent"),
        lasting_words(step.duration),
        *(_stage_words(*each) for each in enumerate(step.stages, 1)),
        step.text,
    )
