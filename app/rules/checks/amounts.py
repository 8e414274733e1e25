"""A number in a rule, which may be worked out from facts, as in `2 + @self.level`."""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from math import ceil, floor
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from app.i18n import _
from app.rules.checks.predicates import Ask

FACT = re.compile(r"@([a-z]+(?:[.-][a-z][a-z0-9]*)*)")
_MOST = 9_999
_FUNCTIONS: dict[str, Callable[..., float]] = {"min": min, "max": max, "floor": floor, "ceil": ceil}
_OPERATORS: dict[type, Callable[[Any, Any], float]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: lambda a, b: b and a / b,
    ast.Gt: operator.gt, ast.GtE: operator.ge, ast.Lt: operator.lt, ast.LtE: operator.le, ast.Eq: operator.eq,
}  # fmt: skip


@lru_cache(maxsize=1024)
def parsed(formula: str) -> ast.expr:
    return ast.parse(FACT.sub(lambda fact: repr(fact[1].replace(".", ":")), formula.strip()), mode="eval").body


def _value(node: ast.expr, ask: Ask) -> float:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.Constant(value=str(name)):
            return fact if isinstance(fact := ask(name), int) else 0
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            return _value(node.operand, ask) * (-1 if isinstance(node.op, ast.USub) else 1)
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return _OPERATORS[type(op)](_value(left, ask), _value(right, ask))
        case ast.BoolOp(ast.Or(), values):
            return next(filter(None, [_value(each, ask) for each in values]), 0)
        case ast.Call(ast.Name(name), arguments, []):
            return _FUNCTIONS[name](*(_value(each, ask) for each in arguments))
    raise TypeError


def worked_out(amount: int | str, ask: Ask) -> int:
    """Rounded down. A fact that is false or not known counts as 0, and `a or b` is `b` where `a` is 0."""
    return amount if isinstance(amount, int) else floor(min(max(_value(parsed(amount), ask), -_MOST), _MOST))


def _whole(amount: object) -> object:
    """A form sends its numbers as text."""
    return int(amount) if isinstance(amount, str) and re.fullmatch(r"\s*[+-]?\d{1,9}\s*", amount) else amount


def _checked(amount: int | str) -> int | str:
    if isinstance(amount, int) and abs(amount) > _MOST:
        raise ValueError(_("it must be at most {le}").format(le=_MOST))
    try:
        if isinstance(amount, str) and (len(amount) > 160 or re.search(r"['\"]|\d{6}", amount)):
            raise TypeError
        worked_out(amount, lambda fact: 1)
    except (SyntaxError, TypeError, KeyError, ValueError) as error:
        raise ValueError(_("write a number, or a formula like 2 + @self.level")) from error
    return amount


Amount = Annotated[int | str, Field(examples=[2, "2 + @self.level"]), BeforeValidator(_whole), AfterValidator(_checked)]
