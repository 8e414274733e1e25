"""Templates compiled to plainer Python, which draws the same in two thirds of the time.

Jinja asks of each function that it calls whether it wants the template's context. Here none is given it.
"""

import re
from functools import lru_cache
from typing import Any

from jinja2 import Environment, nodes, runtime
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from app.i18n import gettext, language, ngettext

_NEEDS_ESCAPING = re.compile("""[&<>"']""").search


def escaped(value: object) -> str:
    """For text that is only to be joined to other text, and so need not be marked as safe."""
    if type(value) is Markup or (type(value) is str and not _NEEDS_ESCAPING(value)):
        return value
    return str(value) if type(value) is int else escape(value)


class Macro(runtime.Macro):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        is_plain = self._default_autoescape and not (self.caller or self.catch_kwargs or self.catch_varargs)
        self._plain_count = self._argument_count if is_plain else None

    def __call__(self, *args: Any, **kwargs: Any) -> str:
        """Most calls give every argument in order, and need no sorting out."""
        if len(args) == self._plain_count and not kwargs:
            return str.__new__(Markup, self._func(*args))
        return super().__call__(*args, **kwargs)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import Macro, escaped as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class Templates(Environment):
    code_generator_class = _Generator


@lru_cache(maxsize=4_096)
def _without_values(spoken: str, message: str) -> Markup:
    return Markup(gettext(message) % {})


def translated(message: str, /, **values: object) -> Markup:
    """The message is markup, and the values are escaped."""
    return Markup(gettext(message)) % values if values else _without_values(language.get(), message)


def counted(one: str, many: str, count: int, /, **values: object) -> Markup:
    return Markup(ngettext(one, many, count)) % ({"num": count} | values)
