"""The ways in which a request can fail. Each carries a stable code and words for a person."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from app.i18n import _


class Problem(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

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


class NotSaved(Problem):
    status = 507


def not_saved(cause: object) -> NotSaved:
    return NotSaved("not_saved", _("That could not be saved, so nothing changed: {cause}.").format(cause=cause))


def too_many_bytes(limit: int) -> TooLarge:
    return TooLarge("too_large", _("That is larger than the limit of {limit} MB.").format(limit=limit // 2**20))


class CannotStart(Exception):
    """A command cannot use its data folder, its port or its file."""


def first_fault(errors: Sequence[Mapping[str, Any]], skip: object = None) -> str:
    """The first of pydantic's complaints, as `where: what`. It never repeats the input, which may be a key."""
    error = errors[0]
    where = ".".join(
        str(part) for index, part in enumerate(error["loc"]) if (index, part) not in ((0, "body"), (1, skip))
    )
    what = str(error["msg"]).removeprefix("Value error, ")
    return f"{where}: {what}" if where else what
