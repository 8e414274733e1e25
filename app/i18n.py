"""Every message passes through here, so that a catalogue can be chosen for each viewer."""

from contextvars import ContextVar
from gettext import NullTranslations

_ENGLISH = NullTranslations()
catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=_ENGLISH)


def gettext(message: str) -> str:
    return catalogue.get().gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue.get().ngettext(one, many, count)


def N_(message: str) -> str:
    """Mark a message for extraction, to be translated when it is shown."""
    return message


_ = gettext
