"""A short card, such as a move's, is drawn once for all that read alike."""

import secrets
from collections.abc import Callable
from functools import lru_cache

from markupsafe import escape
from pydantic_core import from_json, to_json

from app.encounter.model.event import Facts
from app.i18n import language
from app.rules.value import Id

# No name can hold these, since nobody is ever sent them.
_ID, _BACK, _PATH = (secrets.token_hex(8) for _blank in range(3))
_SHORT = 1_000

Told = list[tuple[str, Facts]]
Draw = Callable[[str, list[Told], Id | None, str], str]


@lru_cache(maxsize=1_024)
def _with_blanks(spoken: str, draw: Draw, gm: bool, dialogs: str, told: bytes) -> str:
    return draw(_ID, [[(type, facts) for type, facts in from_json(told)]], _BACK if gm else None, dialogs)


def drawn_once(draw: Draw, id: str, told: Told, back: Id | None, dialogs: str) -> str:
    """What `draw` would give."""
    path = told[0][1]["path"] if told and told[0][0] == "moved" else None
    text = to_json([("moved", told[0][1] | {"path": _PATH}), *told[1:]] if path else told)
    if len(text) > _SHORT:
        return draw(id, [told], back, dialogs)
    html = _with_blanks(language.get(), draw, bool(back), dialogs, text)
    html = html.replace(f"&#34;{_PATH}&#34;", to_json(path).decode())
    return html.replace(_ID, escape(id)).replace(_BACK, escape(back))
