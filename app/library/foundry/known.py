"""A creature's abilities that the rulebook knows. A name is never enough: the whole text must say the same."""

import re
from typing import Any

from app.encounter.model.ability import Ability
from app.encounter.model.feature import CheckStep, EachStep
from app.encounter.model.passage import accounted_for
from app.encounter.model.plain_steps import MoveStep, ReduceStep
from app.encounter.model.rule import AddDice
from app.encounter.rulebook.entries import ABILITIES, present_slug
from app.library.foundry import prose, wordings
from app.library.foundry.hits import as_a_rider, as_an_affliction
from app.library.foundry.items import FoundryItem
from app.library.foundry.markup import COMMON_ABILITIES
from app.library.foundry.stat_block import CHANGES_THE_RULE, ITS, Block
from app.library.foundry.templates import from_a_template


def with_its_rules(ability: Ability, item: FoundryItem, block: Block) -> list[Ability]:
    """It, and any other that comes with it."""
    if CHANGES_THE_RULE.search(ability.name.partition(" (")[2]):
        return [ability]
    if found := from_a_template(ability, item, block):
        return found
    passive = as_an_affliction(ability, item, block) or as_a_rider(ability, item, block)
    return [passive or _in_its_space(ability) or _by_name(ability, block)]


def _in_its_space(ability: Ability) -> Ability | None:
    """A swarm's attack finds its own targets."""
    match = re.search(
        rf"^(?:each|all) (enem|creature)\w+ in {ITS} (?:space|squares?)\.$", ability.text or "", re.I | re.M
    )
    if (
        not (match and ability.check and ability.check.save)
        or ability.steps
        or ability.effect
        or ability.immunity_minutes
    ):
        return None
    check = CheckStep(check=ability.check, damage=ability.damage, outcomes=ability.outcomes, duration=ability.duration)
    step = EachStep(of="enemies" if match[1] == "enem" else "others", within=0, do=(check,))
    rest = prose.note((ability.text or "").replace(match[0], ""))
    found = ability.but(
        aim="self", range=None, only="all", check=None, damage=None, outcomes={}, steps=(step,), text=rest
    )
    return found if rest else found.but(description=accounted_for(ability.description))


def _by_name(ability: Ability, block: Block) -> Ability:
    """Its name, traits, limits and description stay the stat block's."""
    known = wordings.WORDINGS.get(ability.slug)
    figures = wordings.read(known, prose.plain(ability.description), block.name) if known else None
    if not known or figures is None:
        return ability
    entry = ABILITIES[present_slug(ability.name)]
    if not entry.passive and entry.takes != ability.takes:
        return ability
    own = {name: getattr(ability, name) for name in ("name", "traits", "recharge", "per_day")}
    own["description"] = accounted_for(ability.description)
    found = entry.but(**own, damage=figures.get("dice", entry.damage), text=prose.note(figures.get("rest", "")))
    # A stat block that allowed other ways of moving would have named them.
    found = found.but(steps=tuple(each.but(or_move=()) if isinstance(each, MoveStep) else each for each in found.steps))
    if "plain" in figures:
        rules = (each.but(damage="1d6") if isinstance(each, AddDice) and each.damage else each for each in found.rules)
        found = found.but(rules=tuple(rules))
    if "by" in figures:
        steps = (each.but(by=int(figures["by"])) if isinstance(each, ReduceStep) else each for each in found.steps)
        found = found.but(steps=tuple(steps))
    carriers = block.strikes_named(figures["strike"]) if "strike" in figures else None
    if carriers is not None:
        which: dict[str, Any] = {"or": [f"item:slug:{each.slug}" for each in carriers[:10]]}
        found = found.but(rules=tuple(each.but(when=(which, *each.when)) for each in found.rules))
    return ability if carriers == [] else found


def only_strikes(reaction: Ability, block: Block) -> list[str]:
    """Those of “Reactive Strike (Tail Only)”, or of a text that opens with “Jaws only”."""
    in_name = re.search(r"\(([^()]+) only\)", reaction.name, re.IGNORECASE)
    only = in_name or re.match(r"([\w ,]{1,60}) only\b", prose.plain(reaction.description), re.IGNORECASE)
    return [each.name for each in block.strikes_named(only[1])][:10] if only else []


def gives_void_healing(item: FoundryItem) -> bool:
    flags = (rule for rule in item.rules if rule.get("path") == "system.attributes.hp.negativeHealing")
    return any(rule.get("value") is True and not rule.get("predicate") for rule in flags)


def with_void_healing(abilities: list[Ability]) -> list[Ability]:
    """Whatever else the stat block says of it is left to the GM."""
    entry = ABILITIES["void-healing"]
    own = next((each for each in abilities if present_slug(each.name) == entry.slug), entry)
    rest = prose.plain(own.description).replace(COMMON_ABILITIES["NegativeHealing"]["summary"], "")
    whole = entry.but(name=own.name, description=accounted_for(own.description), text=prose.note(rest))
    return [whole if each is own else each for each in abilities] + [whole] * (own is entry)
