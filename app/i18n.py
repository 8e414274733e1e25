"""Every message passes through here, and is put into the language of whoever it is for."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

LANGUAGES = {"en": "English", "ko": "한국어"}
CATALOGUES = Path(__file__).parent / "locales"

language = ContextVar("language", default="en")


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    from babel.messages import mofile, pofile  # slow to import, and English needs none of it

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO((CATALOGUES / f"{code}.po").read_bytes())))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = language.set(code)
    try:
        yield
    finally:
        language.reset(before)


def gettext(message: str) -> str:
    return message and _catalogue(language.get()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(language.get()).ngettext(one, many, count)


def term(name: str) -> str:
    """The name of something built in, such as a spell or a damage type. Any other comes back as it is."""
    return gettext(name)


def N_(message: str) -> str:
    """Mark a message for extraction, to be translated when it is shown."""
    return message


_ = gettext
