"""Values to and from their JSON. What would not load is never saved, and what is bad already does the least harm."""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from app.errors import Malformed, Refusal, first_fault, path_of
from app.i18n import _
from app.rules.value import Value

T = TypeVar("T")
UNREADABLE = (ValueError, LookupError, TypeError, RecursionError)
"""What reading a bad row raises."""

_MOST_MENDS = 100
_FEW_FIELDS = 8
_adapter = cache(TypeAdapter)
log = logging.getLogger(__name__)


def saved(value: Value, earlier: Value | None = None) -> str:
    """`Value.but` checks nothing, so this reads it back. Given an `earlier` one that loads, only what differs."""
    text = value.model_dump_json()
    try:
        if not (earlier and _changes_load(value, earlier)):
            value.__pydantic_validator__.validate_json(text)
    except ValidationError as error:
        words = _("That would go past a limit, so nothing changed. {fault}")
        name, fault = getattr(value, "name", None), first_fault(error.errors())
        message = words.format(fault=f"{name}: {fault}" if name else fault)
        raise Malformed("past_a_limit", message, path_of(error.errors())) from error
    return text


def _changes_load(value: Value, earlier: object) -> bool:
    """False too if it would be quicker to read all of it."""
    if type(earlier) is not type(value):
        return False
    fields, was = value.__dict__, earlier.__dict__
    changed = [name for name, each in fields.items() if each is not was.get(name, was) and each != was.get(name, was)]
    if len(changed) > _FEW_FIELDS:
        return False
    stored = {
        name: each for name in changed if isinstance(each := fields[name], Value) and _changes_load(each, was.get(name))
    }
    stored |= value.model_dump(mode="json", include={*changed} - stored.keys())
    try:
        for name, each in stored.items():  # each also runs the checks on the whole model
            value.__pydantic_validator__.validate_assignment(value.but(), name, each)
    except ValidationError:
        return False
    return True


def loaded(kind: type[T], stored: Any) -> T:
    """From JSON, or what it parses to. The first release saved values past their limits, and those are cut to fit."""
    adapter: TypeAdapter[T] = _adapter(kind)  # type: ignore[arg-type]
    if isinstance(stored, str):
        try:
            return adapter.validate_json(stored)
        except ValidationError:
            stored = json.loads(stored)
    for _try in range(_MOST_MENDS):
        try:
            return adapter.validate_python(stored)
        except ValidationError as error:
            if not _mend(stored, error.errors()[0]):
                raise
    return adapter.validate_python(stored)


def _mend(data: Any, fault: ErrorDetails) -> bool:
    path, limits = list(_path(data, fault)), fault.get("ctx", {})
    if not path:
        return False
    holder, key = path[-1]
    match fault["type"]:
        case "greater_than_equal" | "less_than_equal" if holder[key] == fault["input"]:
            holder[key] = limits.get("ge", limits.get("le"))
        case "string_too_long" if fault["loc"][-1] == "[key]":
            holder[key[: limits["max_length"]]] = holder.pop(key)
        case "too_long" | "string_too_long" if isinstance(holder[key], str | list):
            holder[key] = holder[key][: limits["max_length"]]
        case _:
            return False
    return True


def _path(data: Any, fault: ErrorDetails) -> Iterator[tuple[Any, Any]]:
    """Each container on the way to the fault, and the key in it. Pydantic's also names the members of unions."""
    for key in fault["loc"]:
        if key in data if isinstance(data, dict) else isinstance(data, list) and key in range(len(data)):
            yield data, key
            data = data[key]


def those_that_load(kind: type[T], rows: Iterable[str]) -> list[T]:
    values = []
    for row in rows:
        try:
            values.append(loaded(kind, row))
        except UNREADABLE as error:
            log.warning("A row of the library cannot be read, and is left out: %s", type(error).__name__)
    return values


@contextmanager
def or_refused() -> Iterator[None]:
    """For a row that only one request needs."""
    try:
        yield
    except UNREADABLE as error:
        raise Refusal(
            "damaged", _("What was saved for that is damaged and cannot be read. Nothing changed.")
        ) from error
