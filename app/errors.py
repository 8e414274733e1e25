"""The ways in which a request can fail. Each carries a stable code and words for a person."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pydantic import ValidationError

from app.i18n import N_, _

FieldPath = tuple[str | int, ...]


class Problem(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, message: str, path: FieldPath = ()) -> None:
        """`path` is that of the field which the message names."""
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.path = path

    def __str__(self) -> str:
        return self.message


class NoKey(Problem):
    status = 401


class Forbidden(Problem):
    status = 403


class NotFound(Problem):
    status = 404


class Refusal(Problem):
    """The state of play does not allow it."""

    status = 409


class RuleRefusal(Refusal):
    """A rule of the game does not allow it, and the GM may do it anyway."""


class TooLarge(Problem):
    status = 413


class Malformed(Problem):
    status = 422


class TooFast(Problem):
    status = 429


class NotSaved(Problem):
    status = 507


def not_saved(cause: object) -> NotSaved:
    return NotSaved("not_saved", _("That could not be saved, so nothing changed: {cause}.").format(cause=cause))


def too_many_bytes(limit: int) -> TooLarge:
    return TooLarge("too_large", _("That is larger than the limit of {limit} MB.").format(limit=limit // 2**20))


def too_many_values(limit: int) -> TooLarge:
    return TooLarge("too_large", _("That has more than {limit} values.").format(limit=limit))


class CannotStart(Exception):
    """A command cannot use its data folder, its port or its file."""


# Those of pydantic's complaints that a form or a damaged file brings, in words that can be translated.
_FAULTS = {
    "missing": N_("it is missing"),
    "extra_forbidden": N_("there is no such field"),
    "greater_than_equal": N_("it must be at least {ge}"),
    "less_than_equal": N_("it must be at most {le}"),
    "multiple_of": N_("it must be a multiple of {multiple_of}"),
    "string_too_short": N_("it is empty"),
    "string_too_long": N_("it may have at most {max_length} characters"),
    "too_long": N_("it may have at most {max_length} items"),
    "literal_error": N_("it must be {expected}"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), N_("it must be a whole number")),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), N_("it must be a number")),
    "string_type": N_("it must be text"),
}


def path_of(errors: Sequence[Mapping[str, Any]]) -> FieldPath:
    return tuple(part for index, part in enumerate(errors[0]["loc"]) if (index, part) != (0, "body"))


def dotted(path: FieldPath) -> str:
    return ".".join(map(str, path))


def first_fault(errors: Sequence[Mapping[str, Any]]) -> str:
    """The first of pydantic's complaints, as `where: what`. It never repeats the input, which may be a key."""
    error, where = errors[0], dotted(path_of(errors))
    what = str(error["msg"]).removeprefix("Value error, ")
    if words := _FAULTS.get(error["type"]):
        what = _(words).format_map(error.get("ctx", {}))
    return f"{where}: {what}" if where else what


def malformed(errors: Sequence[Mapping[str, Any]]) -> Malformed:
    return Malformed("malformed", first_fault(errors), path_of(errors))


def damaged_file(error: Exception) -> Malformed:
    fault = first_fault(error.errors()) if isinstance(error, ValidationError) else error
    return Malformed("damaged_file", _("The file is damaged: {fault}").format(fault=fault))
