import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from app.i18n import in_english

Id = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Note = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


class Value(BaseModel):
    """Frozen, and strict about unknown fields so that a misspelt one is never silently ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        """A changed copy. The changes are not validated."""
        return self.model_copy(update=changes)

    def fields_of(self, other: type[BaseModel]) -> dict[str, Any]:
        """The values of the fields that `other` has too."""
        return {name: value for name, value in self if name in other.model_fields}

    def given_fields_of(self, other: type[BaseModel]) -> dict[str, Any]:
        return {name: value for name, value in self.fields_of(other).items() if value is not None}


def slug(trait: str) -> str:
    """`Reach 10 feet` is `reach-10`."""
    return re.sub(r"\s+", "-", re.sub(r"(?<=\d)[\s-]*(feet|ft\.?)$", "", in_english(trait).lower()))


Trait = Annotated[Name, AfterValidator(slug)]
Traits = Annotated[tuple[Trait, ...], Field(max_length=30)]
