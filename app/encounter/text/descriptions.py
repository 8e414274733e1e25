"""Abilities in words, in the viewer's language."""

from collections.abc import Iterator

from app.encounter.model.ability import Ability
from app.encounter.model.targeting import AreaShape
from app.encounter.text import mechanics
from app.encounter.text.durations import lasting_words, minutes_words, rounds_words
from app.encounter.text.facts import plain
from app.encounter.text.mechanics import effect_words, rules_words
from app.encounter.text.naming import TERMS
from app.encounter.text.phrases import joined, listing, prose
from app.encounter.text.reading_back import moment_words, predicate_words, trigger_words
from app.i18n import N_, _, ngettext, term, terms

_ANY_NUMBER = 100
"""Of targets, as an import gives where the text states none."""
_ONLY = {"all": "", "allies": N_("allies only"), "enemies": N_("enemies only")}
_OBSCURES = {
    "mist": N_("mist that conceals"),
    "darkness": N_("magical darkness"),
    "greater-darkness": N_("greater darkness that conceals even from darkvision"),
}


def _area_words(area: AreaShape) -> str:
    return listing(
        _("{feet}-ft {shape}").format(feet=area.feet, shape=_(TERMS[area.shape])),
        _(_ONLY[area.affects]),
        area.effect and effect_words(area.effect),
        area.terrain and _("{kind} terrain").format(kind=_(area.terrain.kind.capitalize().replace("-", " ")).lower()),
        area.terrain and area.terrain.damage and terms(area.terrain.damage),
        area.obscures and _(_OBSCURES[area.obscures]),
        area.hollow and _("only its rim"),
        area.barrier and _("a real barrier"),
        area.conceals and _("it conceals what is beyond it"),
        area.across and _("through it: {rules}").format(rules=rules_words(area.across)),
        area.grows and _("grows {feet} ft when Sustained").format(feet=area.grows),
    )


def _aim_words(ability: Ability) -> str:
    aim, feet = ability.aim, ability.range
    again = joined([moment_words(each, "anyone") for each in ability.again], either=True)
    return listing(
        feet is not None and (_("range {feet} ft").format(feet=feet) if feet else _("touch")),
        aim == "enemies" and _("all enemies"),
        isinstance(aim, int)
        and 1 < aim < _ANY_NUMBER
        and not ability.area
        and _("up to {count} targets").format(count=aim),
        _(_ONLY[ability.only]),
        ability.willing and _("willing"),
        ability.needs_sight and _("in line of sight"),
        *(_("only {trait} targets").format(trait=plain(each)) for each in ability.with_traits),
        *(_("no {trait} targets").format(trait=plain(each)) for each in ability.without_traits),
        ability.at_most_larger is not None
        and _("sizes larger than you: at most {count}").format(count=ability.at_most_larger),
        ability.area and _area_words(ability.area),
        again and _("when {trigger}").format(trigger=again),
    )


def _limits_words(ability: Ability) -> str:
    a_day = ngettext("once a day", "{count} times a day", ability.per_day or 0)
    a_round = ngettext("once a round", "{count} times a round", ability.per_round or 0)
    immune = ability.immunity_minutes
    often = listing(
        ability.per_day and a_day.format(count=ability.per_day),
        ability.per_round and a_round.format(count=ability.per_round),
    )
    return prose(
        ability.rounds and _("it takes {time}").format(time=rounds_words(ability.rounds)),
        often and _("use it at most {often}").format(often=often),
        ability.recharge and _("it recharges in {dice} rounds").format(dice=ability.recharge),
        immune and _("a target is then immune for {time}").format(time=minutes_words(immune)),
        immune and ability.immunity_to_all and _("that immunity is to anyone's"),
        ability.requires
        and _("you can use this ability only if {condition}").format(condition=predicate_words(ability.requires)),
    )


def formula_words(ability: Ability) -> str:
    """Its own check and dice."""
    dice = ability.damage and terms(ability.damage)
    return prose(
        ability.check and mechanics.check_words(ability.check),
        dice and (_("its dice are {dice}") if ability.passive else _("it deals {dice}")).format(dice=dice),
        ability.healing and _("it heals {dice}").format(dice=ability.healing),
    )


def _heightening_words(ability: Ability) -> Iterator[str]:
    """What the ranks above its own bring, beyond more of its own dice."""
    if not (more := ability.heighten):
        return
    for was, dice in ((each.was, each.more) for each in more.others):
        yield _("heightened (+{ranks}): {was} gains {dice}").format(ranks=more.every, was=terms(was), dice=dice)
    for rank in sorted(each for each in more.fixed if each > (ability.rank or 0)):
        alone = Ability(name=ability.name).but(**more.fixed[rank].given_fields_of(Ability))
        if changes := ability_words(alone):
            yield _("from rank {rank}: {changes}").format(rank=rank, changes=changes.removesuffix("."))


def ability_words(ability: Ability) -> str:
    """All that its rules do."""
    more = ability.heighten and (ability.heighten.damage or ability.heighten.healing)
    return prose(
        *(_("use it {trigger}").format(trigger=trigger_words(each)) for each in ability.triggers),
        _aim_words(ability),
        formula_words(ability),
        ability.effect and mechanics.lasting_effect_words(ability.effect, ability.duration),
        mechanics.outcomes_words(ability.outcomes),
        not ability.effect and lasting_words(ability.duration),
        mechanics.steps_words(ability.steps),
        mechanics.rules_words(ability.rules),
        ability.heighten
        and more
        and _("heightened (+{ranks}): {dice} more").format(ranks=ability.heighten.every, dice=terms(more)),
        *_heightening_words(ability),
        ability.counted_in and _("it is counted in {name}").format(name=term(ability.counted_in)),
        _limits_words(ability),
        ability.text and term(ability.text),
        ability.name_only and _("Only its name is known. Import it to give it its rules."),
    )
