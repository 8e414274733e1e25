"""What the editor draws, and what it is asked to change. A draft is plain JSON, and need not be valid yet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import Field

from app.rules.value import Value

Path = tuple[str | int, ...]
Options = Mapping[str, str]


class Edit(Value):
    path: Path = Field(max_length=60)
    do: Literal["set", "add", "remove", "up", "down", "argument", "number", "plus"]
    value: str = Field("", max_length=400)


@dataclass
class Control:
    kind: Literal["text", "number", "check", "menu"]
    label: str
    value: object = ""
    do: str = "set"
    options: Mapping[str, str | Options] = field(default_factory=dict)
    """Words by value, or groups of them by heading."""
    attributes: Mapping[str, object] = field(default_factory=dict)


@dataclass
class Part:
    path: Path
    label: str
    controls: Sequence[Control] = ()
    parts: Sequence["Part"] = ()
    more: Control | None = None
    """The menu of what can be added to it."""
    look: Literal["field", "line", "list", "group"] = "field"
    words: str = ""
    """For what has no controls."""
    buttons: Sequence[str] = ()
    tag: str | None = None
    """Its kind, by which pydantic names it in an error."""

    def __iter__(self) -> Iterator["Part"]:
        yield self
        for part in self.parts:
            yield from part


class Place(NamedTuple):
    path: Path
    label: str
    holder: Mapping[str, Any] = {}
    """The fields beside it."""

    def within(self, step: str | int, label: str, holder: Mapping[str, Any] | None = None) -> "Place":
        return Place((*self.path, step), label, holder or {})


class Shape:
    """How one type of value starts, is drawn, and is changed."""

    def start(self, choice: str = "") -> Any:
        """`choice` is one of `choices`."""
        return choice

    def choices(self) -> Mapping[str, str | Options]:
        """What a list of these offers to add. With none, it has a plain button."""
        return {}

    def draw(self, value: Any, at: Place) -> Part:
        raise NotImplementedError

    def changed(self, value: Any, edit: Edit) -> Any:
        return edit.value.strip()

    def edited(self, value: Any, path: Path, edit: Edit) -> Any:
        """`path` is what is left of the edit's. Raises LookupError if it leads nowhere."""
        if path:
            raise LookupError(path)
        return self.changed(value, edit)
