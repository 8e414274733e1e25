"""The template environment."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache

from fastapi.responses import HTMLResponse
from jinja2 import FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from pydantic_core import to_json

from app.encounter.board.view import health
from app.encounter.model import icons
from app.encounter.text import naming, sentences, small_print
from app.encounter.text.descriptions import ability_words
from app.i18n import LANGUAGES, N_, language, term, terms
from app.resources import resource
from app.rules.checks.conditions import CONDITIONS
from app.rules.checks.statistics import LABELS, SKILLS
from app.storage.cards import ENTRY_KINDS, RARITIES
from app.web.render import labels, shapes
from app.web.render.assets import STATIC_URL
from app.web.render.compiling import Templates, counted, translated


def data(name: str, value: object) -> Markup:
    return Markup(f'data-{name}="{escape(to_json(value).decode())}"')


def command(type: str, **fields: object) -> Markup:
    """Makes a button or a form send a command. A form adds its own fields."""
    return data("send", {"body": {"type": type, **fields}})


def call(method: str, url: str, /, **body: object) -> Markup:
    """Makes a button or a form call another REST route."""
    return data("send", {"method": method, "url": url, "body": body})


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}/vendor/icons/controls.svg#{}"/></svg>').format(
        STATIC_URL, name
    )


def kept(macro: Callable[..., Markup], *args: Hashable) -> Markup:
    """For a part of a panel that seldom changes with the rest. The macro may draw on nothing but its arguments."""
    return _kept(language.get(), macro, *args)


@lru_cache(maxsize=2_048, typed=True)
def _kept(spoken: str, macro: Callable[..., Markup], *args: Hashable) -> Markup:
    return macro(*args)


templates = Templates(
    loader=FileSystemLoader(resource("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(term=term, terms=terms, shown_name=naming.shown_name)
templates.globals.update(
    _=translated,
    ngettext=counted,
    static=STATIC_URL,
    data=data,
    command=command,
    call=call,
    icon=icon,
    kept=kept,
    tuple=tuple,
    labels=labels,
    ENTRY_KINDS=ENTRY_KINDS,
    RARITIES=RARITIES,
    shapes=shapes,
    naming=naming,
    sentences=sentences,
    small_print=small_print,
    health=health,
    CONDITIONS=CONDITIONS,
    STATISTICS=LABELS,
    SKILLS=list(SKILLS),
    term=term,
    ability_words=ability_words,
    N_=N_,
    LANGUAGES=LANGUAGES,
    current_language=language.get,
    icons=icons,
)


def page(template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(context), status)


@cache
def _macro(name: str) -> Callable[..., Markup]:
    file, _dot, name = name.partition(".")
    macro: Callable[..., Markup] = getattr(templates.get_template(f"screen/{file}.html").module, name)
    return macro


def fragment(macro: str, *args: object) -> str:
    """`board.token` is the macro `token` in `screen/board.html`."""
    return str(_macro(macro)(*args))


def compile_templates() -> None:
    """At start, since compiling one later would hold up every table."""
    for name in templates.list_templates():
        templates.get_template(name)
