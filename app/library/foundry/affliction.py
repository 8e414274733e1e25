"""Poisons, diseases and curses, from “Saving Throw …; Maximum Duration …; Stage 1 …”."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from app.encounter.model.affliction import AfflictStep
from app.encounter.model.passage import Passage
from app.i18n import N_
from app.library.foundry.items import FoundryItem
from app.library.foundry.stat_block import Figured, html_of
from app.rules.checks.conditions import CONDITIONS
from app.rules.checks.dice import parse_damage
from app.rules.checks.durations import ROUNDS_A_MINUTE
from app.rules.value import slug

_AN_HOUR = 60 * ROUNDS_A_MINUTE
_ROUNDS = {"round": 1, "minute": ROUNDS_A_MINUTE, "hour": _AN_HOUR, "day": 24 * _AN_HOUR, "week": 7 * 24 * _AN_HOUR}
_TIME = rf"(\d{{1,3}}|\d{{0,2}}d\d{{1,2}}) ({'|'.join(_ROUNDS)})s?"
_FIELD = re.compile(
    r"Saving Throw <(?P<save>fortitude|reflex|will) (?P<dc>\d+)>(?: save)?|Level (?P<level>\d\d?)\b"
    rf"|Onset (?P<onset>{_TIME})|Maximum Duration (?P<longest>{_TIME})"
)
_HEADING = re.compile(r"^(?P<name>[A-Z][\w' -]{2,60}?)(?: \((?P<traits>[a-z, -]+)\)|(?=\sSaving Throw)|$)", re.M)
_KINDS = {"poison", "disease", "curse"}
_TIMING = "rounds", "roll"
_JOINT = r"(?:,? (?:and|plus) |, |$)"
_PART = re.compile(
    r"(?:(?:<(?P<dice>\d[^<>]*)>|(?P<plain>\d+(?:d\d+)?(?:\+\d+)? (?:persistent )?[a-z]+))(?: poison)?(?: damage)?"
    rf"|(?P<condition>{'|'.join(CONDITIONS)}|flat-footed)(?: (?P<value>\d))?"
    r"|as stage (?P<like>\d)|(?P<dead>dead|death)|carrier(?: with no ill effects?)?|no (?:ill )?effects?)" + _JOINT,
    re.IGNORECASE,
)
_ALTERNATIVES = re.compile(r"\b(?:or|unless|instead|for \d)\b")


class Course(NamedTuple):
    step: AfflictStep
    paragraphs: range
    after: str


def _interval(words: str) -> dict[str, Any]:
    match = re.fullmatch(_TIME, words)
    assert match
    unit = _ROUNDS[match[2]]
    return {"rounds": unit, "roll": match[1]} if "d" in match[1] else {"rounds": int(match[1]) * unit}


def _stage(text: str, earlier: list[dict[str, Any]], words: Figured) -> dict[str, Any]:
    """Its parts are read from the first until one is not known. With no interval, it brings no further save."""
    text, stage = text.strip(" .;\n"), dict[str, Any](conditions={}, rounds=None)
    if timed := re.search(rf" ?\(({_TIME})\)$", text):
        text, stage = text[: timed.start()], stage | _interval(timed[1])
    at, damage = 0, list[str]()
    while at < len(text) and (part := _PART.match(text, at)):
        if part["condition"]:
            if _ALTERNATIVES.search(text):
                break
            name = part["condition"].lower().replace("flat-footed", "off-guard")
            stage["conditions"] = stage["conditions"] | {name: int(part["value"] or 1)}
        elif part["like"]:
            like = earlier[int(part["like"]) - 1]
            stage |= {name: each for name, each in like.items() if not (timed and name in _TIMING)}
        damage += filter(None, (part["dice"], part["plain"]))
        stage |= {"kills": True} if part["dead"] else {}
        at = part.end()
    if damage:
        stage["damage"] = ", ".join(map(str, parse_damage(", ".join(damage))))
    if not (stage["rounds"] or stage.get("kills") or text[at:]):
        return stage | {"text": N_("The stat block does not say how long this stage lasts.")}
    return stage | ({"text": words.as_written(text[at:])} if text[at:] else {})


def _maximum(words: str) -> dict[str, Any]:
    interval = _interval(words)
    return {"text": words} if "roll" in interval or interval["rounds"] > 100_000 else interval


def read_course(description: Sequence[Passage], traits: Sequence[str], *, headed: bool) -> Course | None:
    """One that is `headed` stands within a longer text, under its own name."""
    words = Figured(description)
    text, starts = words.text, list[re.Match[str]]()
    for match in re.finditer(r"(?<![Aa]s )\bStage (\d\d?) ", text):
        starts += [match] * (int(match[1]) == len(starts) + 1)
    if not starts or text.count("Stage 1 ") > 1:
        return None
    begins, opening, fields = 0, text[: starts[0].start()], dict[str, Any]()
    if headed:
        if not (headings := [each for each in _HEADING.finditer(opening) if not _FIELD.match(opening, each.start())]):
            return None
        heading = next((each for each in reversed(headings) if each["traits"]), headings[-1])
        begins, opening = heading.start(), opening[heading.end() :]
        fields["name"] = heading["name"]
        traits = heading["traits"].split(", ") if heading["traits"] else [each for each in traits if each in _KINDS]
    for field in _FIELD.finditer(opening):
        fields |= {name: field[name] for name in ("save", "dc", "level") if field[name]}
        fields |= {"onset": _interval(field["onset"])} if field["onset"] else {}
        fields |= {"duration": _maximum(field["longest"])} if field["longest"] else {}
    notes = " ".join(each.strip(" ;") for each in _FIELD.sub("\n", opening).splitlines() if each.strip(" ;."))
    last, _newline, after = text[starts[-1].end() :].partition("\n")
    bodies = [text[one.end() : other.start()] for one, other in pairwise(starts)]
    stages = list[dict[str, Any]]()
    try:
        for body in (*bodies, last):
            stages.append(_stage(body, stages, words))
        fields |= {"stages": stages, "traits": traits, "virulent": "virulent" in traits}
        step = AfflictStep(**fields, text=words.as_written(notes) or None)
    except (ValueError, IndexError):
        return None
    paragraphs = range(text.count("\n", 0, begins), text.count("\n", 0, starts[-1].end()) + 1)
    return Course(step, paragraphs, words.as_written(after))


def own_course(description: Sequence[Passage], item: FoundryItem, traits: Sequence[str]) -> AfflictStep | None:
    """Of an ability that is nothing but an affliction. Its save's link may have traits that it lacks."""
    linked = re.search(r"@Check\[[^\]]*traits:([\w,-]+)", html_of(item))
    traits = list(dict.fromkeys((*traits, *map(slug, linked[1].split(",") if linked else ()))))
    if not (course := read_course(description, traits, headed=False)) or course.step.dc is None:
        return None
    text = " ".join(filter(None, (course.step.text, course.after)))
    return course.step.but(name=item.short_name, text=text or None)
