"""What is going on, as far as rules can ask about it."""

from typing import Self

from pydantic import Field

from app.encounter.model.feature import Feature
from app.rules.value import Id, Value

Stated = bool | int | tuple[str, ...]


class Item(Feature):
    """The Strike, spell or action in use."""

    traits: tuple[str, ...] = ()


class Added(Feature):
    """Rules that a creature has for one occasion only."""

    bearer: Id
    private: bool = False


class Occasion(Value):
    origin: Id | None = None
    target: Id | None = None
    item: Item | None = None
    facts: dict[str, Stated] = Field(default_factory=dict)
    """Those that cannot be read off the encounter, such as `item:ranged` or `check:outcome`."""
    added: tuple[Added, ...] = ()
    ticked: tuple[str, ...] = ()
    """Features whose rules apply though they hang on a fact that is not known."""

    def stating(self, facts: dict[str, Stated]) -> Self:
        return self.but(facts=self.facts | facts)

    def ticking(self, names: tuple[str, ...]) -> Self:
        return self if names == self.ticked else self.but(ticked=names)

    @property
    def traits(self) -> tuple[str, ...]:
        return self.item.traits if self.item else ()


NO_OCCASION = Occasion()
