"""The rules that an ability's description states in set phrases. Anything less plain is left for the GM."""

import re
from collections.abc import Sequence
from textwrap import shorten
from typing import Any

from app.encounter.model.ability import Passage
from app.rules.checks.conditions import CONDITIONS
from app.rules.checks.durations import Duration

_DEGREES = {
    "Critical Success": "critical_success", "Success": "success", "Failure": "failure",
    "Critical Failure": "critical_failure",
}  # fmt: skip
_CONDITION = rf"(?:{'|'.join(name.title() for name in CONDITIONS)})(?: \d)?"
_SUFFERS = rf"({_CONDITION})(?: and ({_CONDITION})| for (\d{{1,3}} (?:round|minute|hour)s?))?\."
_SHARES = {"no": 0, "half": 0.5, "full": 1, "double": 2}
_MINUTES = {"minute": 1, "hour": 60, "day": 24 * 60}


def plain(description: Sequence[Passage]) -> str:
    return "".join(passage.text for passage in description)


def note(text: str) -> str | None:
    return shorten(text, 300, placeholder="…") or None


def duration(text: str, *, sustained: bool = False) -> Duration:
    text = text.strip().lower()
    if match := re.fullmatch(r"(?:up to )?([1-9]\d{0,2}) (round|minute|hour|day)s?", text):
        if match[2] == "round":
            return Duration(rounds=int(match[1]), sustained=sustained)
        if (minutes := int(match[1]) * _MINUTES[match[2]]) <= 10_000:
            return Duration(minutes=minutes, sustained=sustained)
    turns = {
        "until the start of your next turn": Duration(until_start_of="source"),
        "until the end of your next turn": Duration(until_end_of="source"),
        "until the end of your turn": Duration(this_turn=True),
    }
    return turns.get(text) or Duration(sustained=sustained, text=note(text))


def _suffering(match: re.Match[str]) -> dict[str, Any]:
    named = (each.lower().partition(" ") for each in filter(None, match.groups()[:2]))
    conditions = {name: int(value or 1) or 1 for name, _space, value in named}
    return {"effect": {"conditions": conditions}, **({"duration": duration(match[3])} if match[3] else {})}


def _outcome(text: str) -> dict[str, Any]:
    if re.fullmatch(r"The \w+ is unaffected\.|No effect\.", text):
        return {"share": 0}
    share = re.search(r"takes (no|half|full|double)(?: the)?(?: \w+)? damage", text)
    outcome: dict[str, Any] = {"share": _SHARES[share[1]]} if share else {}
    if match := re.fullmatch(rf"The \w+ (?:is|becomes|falls) {_SUFFERS}", text):
        return _suffering(match)
    return outcome if share and re.fullmatch(rf"The \w+ {share[0]}\.", text) else outcome | {"text": note(text)}


def outcomes(text: str) -> dict[str, dict[str, Any]]:
    """From a paragraph for each degree, or from “must succeed at a save or become…”."""
    listed = re.findall(rf"^({'|'.join(_DEGREES)}) (.+)$", text, re.MULTILINE)
    if listed:
        found = {_DEGREES[degree]: _outcome(words.strip()) for degree, words in reversed(listed)}
        for degree, words in listed:
            if (like := re.match(r"As (?:a )?(success|failure)", words)) and "share" in found.get(like[1], {}):
                found[_DEGREES[degree]].setdefault("share", found[like[1]]["share"])
        return found
    match = re.search(
        rf"save(?: or (?:become|be|fall)|\. If (?:it|the \w+) fails, it(?:'s| is| becomes)) {_SUFFERS}", text
    )
    return {"failure": _suffering(match)} if match and "critical" not in text.lower() else {}


def riders(text: str) -> str | None:
    """The sentences that give a condition, a bonus or a penalty."""
    sentences = re.split(r"(?<=\.)\s+|\n", text)
    return note(" ".join(each for each in sentences if re.search(rf"{_CONDITION}|\bbonus\b|\bpenalty\b|push", each)))


def recharge(text: str) -> str | None:
    match = re.search(r"(?:can't|cannot|can.t) use [^.]{1,80} again for (\d{0,2}d\d{1,2}|\d{1,2}) rounds?", text)
    return match and match[1]


def moments(text: str) -> list[str]:
    """When a creature in an aura or a cloud is affected."""
    phrases = {
        "entering": r"\benters (?:the|its|this) (?:aura|area|cloud|emanation)",
        "turn-start": r"(?:starts|begins) (?:its|their) turn (?:there|in|within)",
        "turn-end": r"ends (?:its|their) turn (?:there|in|within)",
    }
    return [moment for moment, phrase in phrases.items() if re.search(phrase, text)]
