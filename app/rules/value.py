import re
from collections.abc import Iterable
from typing import Annotated, Any, Self, cast

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetCoreSchemaHandler, StringConstraints
from pydantic_core import CoreSchema

from app import limits
from app.i18n import in_english

Id = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Note = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
LongNote = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NOTE)]


_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)
_NOT_VALIDATED = {"default", "expected", "metadata", "config", "serialization"}


def _stop_at_first_fault(schema: dict[str, Any] | list[Any]) -> None:
    """Only the first is reported, and listing one for each of a long list's members would hold up every table."""
    if isinstance(schema, list):
        parts: Iterable[Any] = schema
    elif isinstance(kind := schema.get("type"), str):
        if kind in ("list", "tuple", "dict"):
            schema["fail_fast"] = True
        parts = map(schema.get, schema.keys() - _NOT_VALIDATED)
    else:
        parts = schema.values()
    for part in parts:
        if isinstance(part, (dict, list)):
            _stop_at_first_fault(part)


class Value(BaseModel):
    """Frozen, and strict about unknown fields so that a misspelt one is never silently ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(source)
        if not cls.__pydantic_complete__:
            _stop_at_first_fault(cast(dict[str, Any], handler.resolve_ref_schema(schema)))
        return schema

    def __eq__(self, other: object) -> bool:
        """As pydantic's, which takes ten times as long to say no."""
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __deepcopy__(self, memo: object = None) -> Self:
        """It never changes, so a default that is a value need not be copied for each model that takes it."""
        return self

    def but(self, **changes: Any) -> Self:
        """A changed copy. The changes are not validated."""
        # A quarter of the time of `model_copy`, and a move makes dozens.
        copy = object.__new__(type(self))
        _set_fields(copy, self.__dict__ | changes)
        _set_given(copy, self.__pydantic_fields_set__.union(changes))
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy

    def fields_of(self, other: type[BaseModel]) -> dict[str, Any]:
        """The values of the fields that `other` has too."""
        return {name: value for name, value in self.__dict__.items() if name in other.__pydantic_fields__}

    def given_fields_of(self, other: type[BaseModel]) -> dict[str, Any]:
        return {name: value for name, value in self.fields_of(other).items() if value is not None}


def slug(trait: str) -> str:
    """`Reach 10 feet` is `reach-10`."""
    if trait.isascii() and trait.isalpha():
        return trait.lower()
    lower = in_english(trait).replace("İ", "i").lower()  # the one letter that would become two, and pass a limit
    return re.sub(r"\s+", "-", re.sub(r"(?<=\d)[\s-]*(feet|ft\.?)$", "", lower))


Trait = Annotated[Name, AfterValidator(slug)]
Traits = Annotated[tuple[Trait, ...], Field(max_length=30)]
