"""Every message passes through here, and is put into the language of whoever it is for."""

import io
import re
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog

LANGUAGES = {"en": "English", "ko": "한국어"}
CATALOGUES = Path(__file__).parent / "locales"
_NOT_LATIN = re.compile(r"[^\W\x00-\u024f]")
"""A name such as “Déjà Vu” is English already, and is no reason to read a catalogue."""

language = ContextVar("language", default="en")


@cache
def _messages(code: str) -> "Catalog":
    from babel.messages.pofile import read_po  # slow to import, and English needs none of it

    return read_po(io.BytesIO((CATALOGUES / f"{code}.po").read_bytes()))


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    from babel.messages.mofile import write_mo

    write_mo(compiled := io.BytesIO(), _messages(code))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


class speaking:
    """`with speaking("ko"):`. A class, which costs a fifth of what a generator would on every screen's repaint."""

    def __init__(self, code: str) -> None:
        self._code = code

    def __enter__(self) -> None:
        self._before = language.set(self._code)

    def __exit__(self, *_error: object) -> None:
        language.reset(self._before)


def load(code: str) -> None:
    _catalogue(code)


def gettext(message: str) -> str:
    return message and _catalogue(language.get()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(language.get()).ngettext(one, many, count)


def term(name: str) -> str:
    """The name of something built in, such as a spell, a damage type or “Moor Wolf 2”. Any other stays as it is."""
    stem, _space, last = name.rpartition(" ")
    if stem and last == "(thrown)":
        return f"{gettext(stem)} ({gettext('thrown')})"
    return f"{gettext(stem)} {last}" if stem and last.isdecimal() else gettext(name)


def _word(word: str) -> str:
    """A condition, named as an immunity, is in the catalogue under its label."""
    return next((found for each in (word, word.capitalize()) if (found := gettext(each)) != each), word)


def terms(text: object) -> str:
    """Damage, a defence or a trait, with each word of the rules in it translated."""
    if language.get() == "en":
        return str(text)
    words = re.sub(r"(?<=magical)-(?=[a-z])", " ", str(text))
    return re.sub(r"(?<![\w])[a-z]{2,}(?:-[a-z]{2,})*", lambda word: _word(word[0]), words)


@cache
def _english_terms() -> dict[str, str]:
    """Where two are translated alike, the rules' own lower-case word wins."""
    pairs = ((each.string, each.id) for code in LANGUAGES.keys() - {"en"} for each in _messages(code))
    words = [(theirs, ours) for theirs, ours in pairs if isinstance(theirs, str) and isinstance(ours, str)]
    return dict(sorted(words, key=lambda pair: pair[1].islower()))


def in_english(word: str) -> str:
    """So that a damage type or a trait typed in another language meets the same weaknesses."""
    return word if word.isascii() or not _NOT_LATIN.search(word) else _english_terms().get(word, word)


def preferred(accepted: str) -> str:
    """From an Accept-Language header, which browsers send in order."""
    codes = (each.strip().lower()[:2] for each in accepted.split(","))
    return next((code for code in codes if code in LANGUAGES), "en")


def N_(message: str) -> str:
    """Mark a message for extraction, to be translated when it is shown."""
    return message


_ = gettext
