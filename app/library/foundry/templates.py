"""Abilities whose rules are known but for their figures: those of the glossary, and set phrases of stat blocks."""

import re
from contextlib import suppress
from functools import cache
from string import Template
from typing import Any

from app.encounter.model.ability import Ability
from app.encounter.model.feature import slug_of
from app.encounter.model.passage import accounted_for
from app.encounter.rulebook.entries import MONSTER_ABILITIES
from app.library.builtin import data
from app.library.foundry.items import FoundryItem
from app.library.foundry.markup import passages
from app.library.foundry.stat_block import CHANGES_THE_RULE, IT, ITS, Block, Figured, html_of
from app.rules.space.space import SIZES, SQUARE_FEET

Fields = dict[str, Any]
_GLOSSARY = re.compile(r"@Localize\[[\w.]*\.(\w+)\]")
_LONGEST = 2_000
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_MACROS = {
    "it": IT,
    "its": ITS,
    "save": r"<(?P<save>fortitude|reflex|will) (?P<dc>\d+)>(?: save)?",
    "damage": r"<(?P<damage>\d[^<>]*)>(?: damage)?",
    **{name: rf"(?P<{name}>{'|'.join(SIZES)})" for name in ("size", "other_size")},
    "becomes": rf"{IT} (?:can )?(?:transforms? into|takes? (?:on )?the (?:specific )?appearance of) (?:an?|any)",
    "feet": r"(?P<feet>\d{1,3}) feet",
    "escape": r"escape \(?dc (?P<escape>\d\d?)\)?",
    "rupture": r"(?P<rupture>\d{1,3})",
    "escapes": r"(?:(?:can |successfully )?escapes?(?: \(?dc \d\d?\)?)?)",
    "after_a_hit": rf"requirements? {ITS} last action was a success with a strike that lists [^.]*\.? effect",
    "stays_hidden": rf"if {IT} began this action hidden, {IT} remains? hidden until after "
    r"(?:the attack|this ability's strike)",
    **{name: rf"(?P<{name}>{'|'.join(_COUNTS)})" for name in ("count", "other_count")},
    **{name: rf"(?P<{name}>[a-z][a-z -]{{1,40}})" for name in ("strike", "other_strike", "third_strike", "ability")},
}


@cache
def _book() -> Fields:
    return data("stat_block_rules")


@cache
def _pattern(says: str) -> re.Pattern[str]:
    """What follows it must be a sentence of its own."""
    whole = re.sub(r"\{([a-z_]+)\}", lambda macro: _MACROS[macro[1]], says)
    return re.compile(rf"(?i:{whole})[.;]?(?: ?(?P<rest>(?<!\S)[A-Z].*))?")


def from_a_template(ability: Ability, item: FoundryItem, block: Block) -> list[Ability]:
    """It and any that comes with it, or none if no template accounts for its words."""
    html = html_of(item)
    key = match[1] if (match := _GLOSSARY.search(html)) else None
    words = Figured(passages(_GLOSSARY.sub("", html)) if key else ability.description)
    text, cost = " ".join(words.text.split()), item.system.get("actionType", {}).get("value")
    for rule in _book()["rule"] if len(text) < _LONGEST else ():
        if rule.get("glossary") != key or not (key or rule.get("cost", "action") == cost.replace("free", "action")):
            continue
        if any(each.get("key") in rule.get("unless", ()) for each in item.rules):
            continue
        if not (match := _pattern(rule.get("says", "")).fullmatch(text)):
            continue
        rest = words.as_written(match["rest"] or "")
        if rest and not (rule.get("rest") or (key and not CHANGES_THE_RULE.search(rest))):
            continue
        with suppress(LookupError, ValueError):  # it names what the creature lacks, or a figure is out of range
            fields = _filled(rule.get("ability", {}), _figures(match, ability, block) | _of_links(html))
            fields = _of_the_rulebook(rule, ability, block.listed_as(item)) | fields
            along = [MONSTER_ABILITIES[slug_of(rule["with"])]] if "with" in rule else []
            return [_as_listed(ability, fields, rest), *(each for each in along if not block.action_named(each.name))]
    return []


def _as_listed(ability: Ability, fields: Fields, rest: str) -> Ability:
    """Its name, cost, traits, limits and description stay the stat block's."""
    own = {name: getattr(ability, name) for name in ("name", "actions", "reaction", "recharge", "per_day", "per_round")}
    traits = [each for each in ability.traits if each != "attack" or "check" in fields]
    traits += ["aura"] * ("again" in fields and "aura" not in traits)
    text = " ".join(filter(None, (fields.get("text"), rest))) or None
    passive = fields.keys() <= {"name", "passive", "rules"}
    found = Ability.model_validate(fields | own | {"traits": traits, "text": text, "passive": passive})
    return found.but(description=accounted_for(ability.description))


def _distance(ability: Ability) -> int:
    return int(match[1]) if (match := re.search(r"(\d{1,3}) f(?:ee)?t", ability.name)) else SQUARE_FEET


def _of_the_rulebook(rule: Fields, ability: Ability, listed_as: str | None) -> Fields:
    if "is" not in rule:
        return {}
    names = [rule[each] for each in ("is", "or_is") if each in rule]
    entries = [MONSTER_ABILITIES[slug_of(name)].model_dump(exclude_defaults=True) for name in names]
    for name, entry in zip(names, entries, strict=True) if rule.get("distance") else ():
        if (feet := _distance(ability)) != SQUARE_FEET:
            entry["steps"][0]["outcomes"] = {
                degree: {"steps": [{"step": "force", "feet": far, "pull": True}]} if "Pull" in name else {"push": far}
                for degree, far in (("critical_success", max(feet, 2 * SQUARE_FEET)), ("success", feet))
            }
    fields = entries[0]
    if entries[1:]:
        options = [{"name": each["name"], "do": each["steps"]} for each in entries]
        fields["steps"] = [{"step": "choose", "options": options}]
    for name in ("requires", "triggers") if listed_as and "triggers" in fields else ():
        fields[name] = _relisted(fields[name], f":{slug_of(rule['is'])}", f":{listed_as}")
    return fields


def _relisted(part: Any, old: str, new: str) -> Any:
    if isinstance(part, dict):
        return {key: _relisted(each, old, new) for key, each in part.items()}
    if isinstance(part, list | tuple):
        return [_relisted(each, old, new) for each in part]
    return part.removesuffix(old) + new if isinstance(part, str) and part.endswith(old) else part


def _figures(match: re.Match[str], ability: Ability, block: Block) -> Fields:
    figures: Fields = {"name": ability.name, "own_size": block.size, "distance": _distance(ability)}
    for name, words in ((name, each.lower()) for name, each in match.groupdict().items() if each and name != "rest"):
        figures[name] = _COUNTS[words] if name.endswith("count") else int(words) if words.isdecimal() else words
        if name.endswith("strike"):
            strike = block.strikes_named(words)[0]
            figures |= {name: strike.name, f"{name}_slug": strike.slug, f"{name}_damage": strike.damage}
        elif name.endswith("size"):
            figures |= {f"{name}_number": SIZES.index(figures[name]), f"{name}_name": words.capitalize()}
        elif name == "ability":
            if not (named := block.action_named(words)):
                raise LookupError(words)
            figures[name] = named.short_name
    return figures


def _of_links(html: str) -> Fields:
    """A link's label may leave out its DC."""
    return {"escape": int(link[1])} if (link := re.search(r"/act escape[^\]]* dc=(\d\d?)\b", html)) else {}


def _filled(part: Any, figures: Fields) -> Any:
    if isinstance(part, dict):
        return {key: _filled(each, figures) for key, each in part.items()}
    if isinstance(part, list):
        members = (_filled(each, figures) for each in part)
        return [each for each in members for _ in range(each.pop("repeat", 1) if isinstance(each, dict) else 1)]
    if not isinstance(part, str):
        return part
    if part.startswith("&"):
        return _filled(_book()["parts"][part[1:]], figures)
    return figures[part[1:]] if part.startswith("$") else Template(part).substitute(figures)
