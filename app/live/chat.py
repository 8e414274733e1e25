"""What a line typed into the chat means. Chat lies outside an encounter's history, and is never undone."""

from collections.abc import Mapping
from typing import NamedTuple

from app.errors import Malformed
from app.i18n import _
from app.rules.dice import Dice, parse_formula
from app.rules.value import Id
from app.storage.directory import THE_GM


class Said(NamedTuple):
    text: str
    to: Id | None = None
    """A seat, or `THE_GM`. None for everyone."""
    roll: str | None = None
    secret: bool = False
    """The roll is for the GM's eyes alone, even its sender's."""


def understand(line: str, seats: Mapping[Id, str], dice: Dice) -> Said:
    word, _space, rest = line.partition(" ")
    match word.lower():
        case "/r" | "/roll":
            return Said(rest.strip(), roll=_rolled(rest, dice))
        case "/sr":
            return Said(rest.strip(), to=THE_GM, roll=_rolled(rest, dice), secret=True)
        case "/w":
            return _whisper(rest.strip(), {**seats, THE_GM: "GM"})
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


def _whisper(text: str, names: Mapping[Id, str]) -> Said:
    """Names may have spaces in them, so the longest that fits is meant."""
    fitting = [id for id, name in names.items() if text[: len(name) + 1].casefold() == f"{name} ".casefold()]
    longest = [id for id in fitting if len(names[id]) == max(len(names[each]) for each in fitting)]
    if len(longest) != 1:
        words = (
            _("More than one player has that name.")
            if longest
            else _("Whisper with /w, a player's name or GM, and your words.")
        )
        raise Malformed("no_such_name", words)
    return Said(text[len(names[longest[0]]) :].strip(), to=longest[0])
