"""Clauses that expose a creature to an affliction, which the same text or another ability describes."""

import re

from app.encounter.model.affliction import AfflictStep
from app.library.foundry.affliction import Course, own_course, read_course
from app.library.foundry.grammar.parser import clause
from app.library.foundry.grammar.plan import Plan
from app.library.foundry.grammar.script import ACTOR, CHECK
from app.library.foundry.grammar.words import DICE, ITS, dice_in
from app.library.foundry.items import FoundryTraits
from app.library.foundry.markup import passages
from app.library.foundry.stat_block import html_of

_WORD = rf"(?:(?!(?:at|and|or|when|if|for)\b)[\w'-]++|{ACTOR})"
_NAME = rf"(?:the |{ITS} )?(?P<name>{_WORD}(?: {_WORD}){{0,5}})"


def course_within(plan: Plan) -> Course | None:
    return read_course(plan.script.description, plan.traits, headed=True)


def _named(plan: Plan, words: str) -> AfflictStep | None:
    """“Its poison” may stand for “Kettle Poison”, and “kettle ink poison” for “Kettle Ink”."""
    words = plan.script.plain(words).lower()
    names = words, re.sub(r" (?:poison|curse|disease)$", "", words)
    if (own := course_within(plan)) and (own.step.name or "").lower().removeprefix("the ") in names:
        return own.step
    for item in (each for each in plan.script.block.items if each.type == "action"):
        if f" {item.short_name.lower()}".endswith(tuple(f" {each}" for each in names)):
            traits = FoundryTraits.model_validate(item.system.get("traits") or {}).kept()
            if step := own_course(passages(html_of(item)), item, traits):
                return step
    return None


@clause(rf"(?:(?:is|are|be|being) (?:also )?exposed to |must save against |(?<=plus )){_NAME}")
def _exposed(plan: Plan, match: re.Match[str]) -> Plan | None:
    if not (step := _named(plan, match["name"])) or step.dc is None:
        return None
    # Said with the damage and its save, it befalls every target whatever the result.
    with_the_damage = plan.check and plan.damage and not plan.scope and re.search(CHECK, match.string[: match.start()])
    found = (plan.but(check=None) if with_the_damage else plan).adding("step", step.name or "", dict(step))
    return found and found.but(check=plan.check)


@clause(
    rf"(?:is|are|becomes?) afflicted (?:with|by) (?:stage (?P<first>\d) (?:of )?)?{_NAME}"
    r"(?(first)| at stage (?P<stage>\d))"
)
def _afflicted(plan: Plan, match: re.Match[str]) -> Plan | None:
    step = _named(plan, match["name"])
    if not (step and plan.check and plan.check.save in ("fortitude", "reflex", "will")):
        return None
    step = step.but(stage=int(match["first"] or match["stage"]))
    own = {} if step.dc else {"save": plan.check.save, "dc": plan.check.dc}
    return plan.adding("step", step.name or "", dict(step) | own)


@clause(rf"deals? (?P<dice>{DICE}) to the touched creature and afflicts? it with {_NAME}")
def _stings(plan: Plan, match: re.Match[str]) -> Plan | None:
    """The save that follows is against the affliction, and not against this damage."""
    found = plan.but(subject="target", antecedent="target") if _named(plan, match["name"]) and not plan.check else None
    for part in dice_in(plan, match["dice"]):
        found = found and found.adding("damage", part.partition(" ")[2], part)
    return found


@clause(r"if the target takes (?P<type>\w+) damage(?=, (?:it|they) must)")
def _if_it_is_stung(plan: Plan, match: re.Match[str]) -> Plan | None:
    stung = any(each.kind == "damage" and each.name == match["type"] for each in plan.consequences)
    return plan.but(kept=True, subject="target") if stung and not plan.check else None
