"""Which names a seat may have. Nobody may pass for the GM, or for another player."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import category, normalize

from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from app.errors import Malformed, Refusal
from app.i18n import _

GM_NAMES = ("GM", "Game Master", "Gamemaster", "게임 마스터", "게임마스터", "마스터", "지엠")
"""In every language at once, since each player reads the chat in their own."""

# Accents, joiners, variation selectors, and the letters that are drawn as nothing.
_FAINT = re.compile("[\u0300-\u036f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_REORDERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


@lru_cache(maxsize=4096)
def _prototype(letter: str) -> str:
    """Unicode's table pairs each letter with the one that it resembles, which so has the most pairs."""
    alike = [letter, *(each["c"] for each in confusables_data.get(letter, ()))]
    return min(alike, key=lambda each: (-len(confusables_data.get(each, ())), each))


def _drawn(text: str) -> str:
    return "".join(map(_prototype, normalize("NFKD", text)))


@lru_cache(maxsize=1024)
def _looks(name: str) -> set[str]:
    """What is left of a name at a glance: no case, accents, spaces or punctuation, and one letter for all alike."""
    seen = [each for each in _FAINT.sub("", normalize("NFKD", name)) if category(each) not in ("Zs", "Cf")]
    letters = "".join([each for each in seen if category(each)[0] != "P"] or seen)
    return {_drawn(letters.casefold()), _drawn(_drawn(letters).casefold())}


def look_alike(name: str, other: str) -> bool:
    return not _looks(name).isdisjoint(_looks(other))


def check_name(name: str, taken: Iterable[str]) -> None:
    if _REORDERING.search(name) or "" in _looks(name):
        raise Malformed("bad_name", _("A name needs letters that can be seen, and no control characters."))
    parts = {name, *name.split(), *re.findall(r"\w+", name)}
    if any(look_alike(part, title) for title in GM_NAMES for part in (parts if title == "GM" else [name])):
        raise Refusal("gms_name", _("That name would pass for the GM's. Choose another."))
    if other := next((each for each in taken if look_alike(name, each)), None):
        words = _("{name} has a seat already. If that is you, ask for it back. If not, choose another name.")
        raise Refusal("name_taken", words.format(name=other))
