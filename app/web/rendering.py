"""The template environment, and static files."""

import json
from hashlib import sha256
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from app.encounter import icons, wording
from app.encounter.commands.casting import usual_rank
from app.encounter.view import health
from app.i18n import LANGUAGES, N_, gettext, language, ngettext, term
from app.resources import resource
from app.rules.checks import multiple_attack_penalty
from app.rules.conditions import CONDITIONS
from app.rules.statistics import LABELS, SKILLS
from app.web import labels, shapes

_STATIC = resource("static")
_FILES = sorted(path for path in _STATIC.rglob("*") if path.is_file())
STATIC_URL = f"/static/{sha256(b''.join(path.read_bytes() for path in _FILES)).hexdigest()[:10]}"


class Assets(StaticFiles):
    """Their address changes with their content, so a browser never asks twice."""

    def __init__(self) -> None:
        super().__init__(directory=_STATIC)

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["cache-control"] = "public, max-age=31536000, immutable"
        return response


def data(name: str, value: object) -> Markup:
    return Markup('data-{}="{}"').format(name, json.dumps(value, separators=(",", ":")))


def command(type: str, **fields: object) -> Markup:
    """Makes a button or a form send a command. A form adds its own fields."""
    return data("send", {"body": {"type": type, **fields}})


def call(method: str, url: str, /, **body: object) -> Markup:
    """Makes a button or a form call another REST route."""
    return data("send", {"method": method, "url": url, "body": body})


def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}/vendor/icons/controls.svg#{}"/></svg>').format(
        STATIC_URL, name
    )


templates = Environment(
    loader=FileSystemLoader(resource("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    extensions=["jinja2.ext.i18n"],
)
templates.install_gettext_callables(gettext, ngettext, newstyle=True)  # type: ignore[attr-defined]
templates.filters.update(term=term, terms=wording.terms, shown_name=wording.shown_name)
templates.globals.update(
    static=STATIC_URL,
    data=data,
    command=command,
    call=call,
    icon=icon,
    labels=labels,
    shapes=shapes,
    wording=wording,
    health=health,
    CONDITIONS=CONDITIONS,
    STATISTICS=LABELS,
    SKILLS=list(SKILLS),
    term=term,
    N_=N_,
    LANGUAGES=LANGUAGES,
    current_language=language.get,
    icons=icons,
    usual_rank=usual_rank,
    attack_penalty=multiple_attack_penalty,
)


def page(template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(context), status)


def fragment(macro: str, *args: object) -> str:
    """`board.token` is the macro `token` in `screen/board.html`."""
    file, name = macro.split(".")
    return str(getattr(templates.get_template(f"screen/{file}.html").module, name)(*args))
