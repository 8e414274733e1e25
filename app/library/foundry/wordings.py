"""Whether a stat block's text states an ability of the rulebook, going by the words that it has and has not."""

import re
from collections import Counter
from typing import Any

from app.library.builtin import data
from app.library.foundry.markup import COMMON_ABILITIES
from app.rules.checks.conditions import CONDITIONS
from app.rules.value import slug

Wording = dict[str, Any]
WORDINGS: dict[str, Wording] = {slug(name): entry for name, entry in data("wordings").items()}
_LONGEST = 600
_ALWAYS = {"a", "an", "the", "it", "its", "they", "their", "he", "his", "she", "her"}
_FIGURES = {*CONDITIONS, "critical", "success", "failure"}
_DEALS = re.compile(
    r"(?:it|its strikes|its (?P<strike>\w+) strike) deals? "
    r"(?:an (?:extra|additional) )?(?P<dice>[1-9]d(?:4|6|8|10|12)) "
)
_ITS_KIND = re.compile(r"(?:the|an?) ([\w-]+)(?:'s strikes)? deals? ")


def read(wording: Wording, text: str, creature: str) -> dict[str, str] | None:
    """What the text changes in the entry, or None if it says anything else. `plain` dice are not precision damage."""
    text = " ".join(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
    if len(text) > _LONGEST:
        return None
    if key := wording.get("glossary"):
        pattern = wording.get("before", "") + re.escape(COMMON_ABILITIES[key]["summary"])
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            return _groups(match)
    text, found = _with_pronouns(text.lower(), creature), dict[str, str]()
    if wording.get("deals"):
        if not (match := _DEALS.match(text)):
            return None
        text = text[match.end() :]
        found = _groups(match) | ({} if "precision" in text else {"plain": "damage"})
    return found if "must" in wording and _has_its_words(wording, text) else None


def _groups(match: re.Match[str]) -> dict[str, str]:
    return {name: each for name, each in match.groupdict().items() if each}


def _with_pronouns(text: str, creature: str) -> str:
    """A word of its name is the creature only where a noun would start, so a fire drake's fire damage stays."""
    kind = _ITS_KIND.match(text)
    names = [*re.findall(r"[\w-]+", creature.lower()), *(kind.groups() if kind else ())]
    name = "|".join(map(re.escape, names))
    noun = rf"(?:\b(?:the|an?) |^|(?<=\. )|(?<=\beffect ))(?:the )?(?:(?:{name}) )*(?:{name})(s'|'s)?(?![\w-])"
    return re.sub(noun, lambda match: "its" if match[1] else "it", text) if names else text


def _has_its_words(wording: Wording, text: str) -> bool:
    words = [each for each in re.findall(r"[^\s.,;()]+", text) if each not in _ALWAYS]
    figures = [each for each in words if each in _FIGURES or re.search(r"\d", each)]
    has, must = Counter(words) - Counter(figures), Counter(wording["must"].split())
    known = must <= has and {*(has - must)} <= {*wording.get("may", "").split()}
    return known and figures == wording.get("figures", "").split()
