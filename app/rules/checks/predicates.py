"""When a rule applies: a list of statements about facts, in the syntax of Foundry's pf2e."""

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from app.i18n import _

Fact = bool | int | frozenset[str] | None
"""None where it is not known, which is not the same as false."""
Ask = Callable[[str], Fact]
Verdict = bool | None
Statement = str | dict[str, Any]

COMPARISONS = {"eq": operator.eq, "gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}
JOINS = ("and", "or", "nand", "nor", "xor", "iff")
_DEEPEST = 6
_MOST_FACTS = 40


def holds(predicate: Iterable[Statement], ask: Ask) -> Verdict:
    """None if it hangs on a fact that is not known."""
    verdict: Verdict = True
    for statement in predicate:
        if (each := _judged(statement, ask)) is False:
            return False
        verdict = verdict and each
    return verdict


def _opposite(verdict: Verdict) -> Verdict:
    return None if verdict is None else not verdict


def _judged(statement: Statement, ask: Ask) -> Verdict:
    if isinstance(statement, str):
        fact = ask(statement)
        return None if fact is None else bool(fact)
    if "if" in statement:
        return _opposite(holds([statement["if"], {"not": statement["then"]}], ask))
    ((word, parts),) = statement.items()
    match word:
        case "not":
            return _opposite(_judged(parts, ask))
        case "and" | "nand":
            return holds(parts, ask) if word == "and" else _opposite(holds(parts, ask))
        case "or" | "nor":
            none = holds(({"not": each} for each in parts), ask)
            return none if word == "nor" else _opposite(none)
        case "xor" | "iff":
            verdicts = [_judged(each, ask) for each in parts]
            return None if None in verdicts else verdicts.count(True) == 1 if word == "xor" else len({*verdicts}) < 2
    left, right = (ask(each) if isinstance(each, str) else each for each in parts)
    if word == "share":
        return bool(left & right) if isinstance(left, frozenset) and isinstance(right, frozenset) else None
    return COMPARISONS[word](left, right) if isinstance(left, int) and isinstance(right, int) else None


def facts_in(statement: object, depth: int = 0) -> Iterator[str]:
    """Raises ValueError for what is not a statement."""
    parts: list[object]
    match statement:
        case str() if 0 < len(statement) <= 120:
            yield statement
            return
        case {"if": first, "then": second, **rest} if not rest:
            parts = [first, second]
        case {"not": first, **rest} if not rest:
            parts = [first]
        case dict() if len(statement) == 1 and isinstance(listed := next(iter(statement.values())), list):
            parts = listed
            if statement.keys() <= {*COMPARISONS, "share"}:
                parts = [each for each in listed if not isinstance(each, int)]
                if len(listed) != 2 or not all(isinstance(each, str) for each in parts):
                    raise ValueError(_("a comparison takes a fact, and then a number or another fact"))
            elif not listed or not statement.keys() <= {*JOINS}:
                raise _no_statement()
        case _:
            raise _no_statement()
    if depth == _DEEPEST:
        raise ValueError(_("a predicate may be nested at most {limit} deep").format(limit=_DEEPEST))
    for part in parts:
        yield from facts_in(part, depth + 1)


def _no_statement() -> ValueError:
    return ValueError(_("each part of a predicate is a fact, or one of not, and, or, nor, eq, gt, gte, lt and lte"))


def _checked(predicate: tuple[Statement, ...]) -> tuple[Statement, ...]:
    if sum(1 for statement in predicate for _fact in facts_in(statement)) > _MOST_FACTS:
        raise ValueError(_("a predicate may name at most {limit} facts").format(limit=_MOST_FACTS))
    return predicate


Predicate = Annotated[
    tuple[Statement, ...],
    Field(examples=[["target:condition:off-guard", {"or": ["item:trait:agile", "item:ranged"]}]]),
    AfterValidator(_checked),
]
