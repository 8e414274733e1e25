"""Passives that befall whoever a Strike hits, as in “A creature hit by its tail must succeed at a save or…”."""

import re
from typing import Any

from app.encounter.model.ability import Ability
from app.encounter.model.feature import CheckStep, GiveStep, On, Step
from app.encounter.model.moment import Trigger
from app.encounter.model.passage import Passage, accounted_for
from app.encounter.model.plain_steps import DamageStep, NoteStep
from app.library.foundry import prose
from app.library.foundry.affliction import own_course
from app.library.foundry.grammar.plan import Plan
from app.library.foundry.grammar.reading import read_all
from app.library.foundry.grammar.script import Script
from app.library.foundry.items import FoundryItem, FoundryTraits
from app.library.foundry.markup import passages
from app.library.foundry.stat_block import CHANGES_THE_RULE, IT, ITS, Block, html_of
from app.rules.checks.durations import Duration
from app.rules.space.space import SIZES
from app.rules.value import slug

_VICTIM = (
    rf"(?:an?|any) (?:(?P<size>{'|'.join(SIZES)}) or smaller )?(?P<living>living,? )?(?:non-(?P<spared>[a-z]+) )?"
    r"(?:creature|target)"
)
_WITH = rf"(?:{ITS} |[\w-]+'s |an? |the )?(?P<strikes>[a-z][a-z, -]{{1,40}}?)(?: strikes?| attacks?| of {IT})?"
_OPENINGS = [
    re.compile(rf"(?:^|(?<=[.!] )){each}", re.IGNORECASE)
    for each in (
        rf"{_VICTIM} (?:that is |that's )?(?P<critical>critically )?"
        rf"(?:hit by|struck by|(?P<wound>damaged by|that takes (?:(?P<type>\w+) )?damage from)) "
        rf"{_WITH} (?=must |is |takes |becomes )",
        rf"(?:when|whenever|if) {IT} (?P<critical>critically )?(?:hits|(?P<wound>damages))(?: {_VICTIM})? "
        rf"with {_WITH}, (?:the|that) (?:target|creature) ",
    )
]
_ANY_STRIKE = {"attack": (), "attacks": (), "strike": (), "strikes": (), "melee": ("item:melee",)}
_MAY_SPARE = re.compile(r"\b(?:sav(?:e|ing)|already|once|first)\b", re.IGNORECASE)


def _may_spare(words: str | None) -> bool:
    return bool(words and (CHANGES_THE_RULE.search(words) or _MAY_SPARE.search(words)))


def _on_a_hit(listed: Ability, when: list[Any], steps: list[Step], rest: str | None) -> Ability:
    """It just happens, unless the unread `rest` might say otherwise. Then the GM is asked."""
    whole = {"name": listed.name, "traits": listed.traits, "actions": 0}
    if _may_spare(rest):
        found = Ability(**whole, triggers=(Trigger(moment="hits", when=when),), steps=steps, text=rest)
    else:
        do = *steps, *([NoteStep(text=rest)] if rest else [])
        found = Ability(**whole, passive=True, rules=(On(moment="hits", when=when, do=do),))
    return found.but(description=accounted_for(listed.description))


def _when(match: re.Match[str], item: FoundryItem, block: Block) -> list[Any] | None:
    named, listed = block.strikes_named(match["strikes"]), block.listed_as(item)
    limits = _ANY_STRIKE.get(match["strikes"].lower())
    if listed and (named or limits is not None or " " not in match["strikes"]):
        when: list[Any] = [f"item:effect:{listed}"]
    elif named and len(named) >= len(re.split(r",? (?:or|and) |, ", match["strikes"])):
        when = [{"or": [f"action:{each.slug}" for each in named[:10]]}]
    elif limits is not None:
        when = ["item:type:strike", *limits]
    else:
        return None
    kind = match.groupdict().get("type")
    when += [f"damage:type:{slug(kind)}" if kind else "damage:amount"] * bool(match["wound"])
    when += ["check:outcome:critical_success"] * bool(match["critical"])
    when += [{"lte": ["target:size", SIZES.index(match["size"].lower())]}] if match["size"] else []
    spared = [*["undead", "construct"] * bool(match["living"]), *filter(None, [match["spared"]])]
    return when + [{"nor": [f"target:trait:{slug(each)}" for each in spared]}] * bool(spared)


def _as_steps(read: Ability) -> list[Step]:
    steps = list[Step]()
    if read.check:
        steps += [CheckStep(check=read.check, damage=read.damage, outcomes=read.outcomes, duration=read.duration)]
    elif read.damage:
        steps += [DamageStep(damage=read.damage)]
    steps += [GiveStep(on="target", effect=read.effect, duration=read.duration)] if read.effect else []
    if read.immunity_minutes:
        lasts = Duration(minutes=read.immunity_minutes)
        return [*steps, *read.steps, GiveStep(on="target", effect=read.immunity, duration=lasts)]
    return [*steps, *read.steps]


def as_an_affliction(ability: Ability, item: FoundryItem, block: Block) -> Ability | None:
    """One that no Strike lists is a free action, for the GM to aim at whoever is exposed."""
    if not ability.passive or not (step := own_course(ability.description, item, ability.traits)):
        return None
    if not (listed := block.listed_as(item)):
        found = Ability(name=ability.name, traits=ability.traits, actions=0, aim=100, steps=(step,))
        return found.but(description=accounted_for(ability.description))
    wounds = all(each.damage != "0" for each in block.strikes if listed in map(slug, each.effects))
    when = [f"item:effect:{listed}", *["damage:amount"] * wounds]
    if _may_spare(step.text):
        return _on_a_hit(ability, when, [step.but(text=None)], step.text)
    return _on_a_hit(ability, when, [step], None)


def as_a_coating(item: FoundryItem, block: Block) -> list[Ability]:
    """A poison that it carries and that a Strike lists. The GM is asked, since a dose may be gone."""
    listed, description = block.listed_as(item), passages(html_of(item))
    traits = FoundryTraits.model_validate(item.system.get("traits") or {}).kept()
    if not listed or not (step := own_course(description, item, traits)):
        return []
    trigger = Trigger(moment="hits", when=(f"item:effect:{listed}", "damage:amount"))
    found = Ability(name=item.short_name, actions=0, triggers=(trigger,), steps=(step.but(text=None),), text=step.text)
    return [found.but(description=accounted_for(description))]


def as_a_rider(ability: Ability, item: FoundryItem, block: Block) -> Ability | None:
    """With “The target” for its opening words, it reads as an action would."""
    if not (ability.passive and ability.description):
        return None
    first, *rest = ability.description
    match = next(filter(None, (each.search(first.text[:400]) for each in _OPENINGS)), None)
    if not match or not (when := _when(match, item, block)):
        return None
    opening = Passage(text=f"{first.text[: match.start()]}The target {first.text[match.end() :]}")
    plan = Plan(Script((opening, *rest), block), ability.traits, aim=1, fields={"name": ability.name})
    read = prose.ability_of({"name": ability.name, **prose.as_fields(read_all(plan))}, plan)
    steps = _as_steps(read)
    if not steps or read.area or read.healing or (read.check and not (read.outcomes or read.damage)):
        return None
    return _on_a_hit(ability, when, steps, read.text)
