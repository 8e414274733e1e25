"""What a line typed into the chat means. Chat lies outside an encounter's history, and is never undone."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from app.errors import Malformed
from app.i18n import _
from app.live.names import GM_NAMES
from app.rules.checks.dice import Dice, parse_formula
from app.rules.value import Id
from app.storage.directory import THE_GM

_MOST_WORDS = 40
"""In a name."""


class Said(NamedTuple):
    text: str
    to: Id | None = None
    """A seat, or `THE_GM`. None for everyone."""
    roll: str | None = None
    secret: bool = False
    """The roll is for the GM's eyes alone, even its sender's."""


def understand(line: str, seats: Mapping[Id, str], removed: Iterable[str], dice: Dice) -> Said:
    word, _space, rest = re.sub(r"\s", " ", line, count=1).partition(" ")
    match word.lower():
        case "/r" | "/roll":
            return Said(rest.strip(), roll=_rolled(rest, dice))
        case "/sr":
            return Said(rest.strip(), to=THE_GM, roll=_rolled(rest, dice), secret=True)
        case "/w":
            return _whisper(rest.strip(), [*seats.items(), *((THE_GM, name) for name in GM_NAMES)], removed)
        case _ if word.startswith("/"):
            raise Malformed(
                "no_such_command", _("The chat knows /r 2d6+3, /sr for a secret roll, and /w Name to whisper.")
            )
    return Said(line)


def _rolled(text: str, dice: Dice) -> str:
    faces: list[int] = []

    def noting(sides: int) -> int:
        faces.append(dice(sides))
        return faces[-1]

    try:
        total = parse_formula(text).roll(noting)
    except ValueError as error:
        raise Malformed("bad_dice", str(error)) from error
    return f"{total} ({', '.join(map(str, faces))})" if faces else str(total)


def _words(name: str) -> list[str]:
    return [word.rstrip(",:;.!?") for word in normalize("NFKC", name).casefold().split()]


def _whisper(text: str, present: Iterable[tuple[Id, str]], removed: Iterable[str]) -> Said:
    """Names may have spaces in them, so the longest that fits is meant, unless quotes mark its end."""
    names = [(id, name, _words(name)) for id, name in (*present, *((None, name) for name in removed))]
    quoted = re.match(r'["“](.+?)["”](?=\s)', text)
    cuts = [(text[: word.end()], word.end()) for word in islice(re.finditer(r"\S+", text), _MOST_WORDS)]
    for typed, end in reversed([*cuts, *([(quoted[1], quoted.end())] if quoted else [])]):
        wanted = _words(typed)
        fitting = {id: name for id, name, words in names if words == wanted}
        if len(ids := [id for id in fitting if id]) > 1:
            raise Malformed("no_such_name", _("More than one player has that name."))
        if fitting and not ids:
            words = _("{name} has left the table, so nothing was sent. To whisper to a shorter name, put it in quotes.")
            raise Malformed("no_such_name", words.format(name=fitting[None]))
        if ids and text[end:]:
            return Said(text[end:].strip(), to=ids[0])
        if ids:
            break
    raise Malformed("no_such_name", _("Whisper with /w, a player's name or GM, and your words."))
