"""What an upgrade is written with."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any

Data = dict[str, Any]
ShapeHook = Callable[[Any], None]
EntitiesHook = Callable[[dict[str, Data]], None]
SqlHook = Callable[[Connection], None]


class Upgrade:
    """Its methods are decorators, and run in the order in which they stand here. A hook changes what it is given."""

    def __init__(self) -> None:
        self.first: list[SqlHook] = []
        self.by_shape: list[tuple[str, ShapeHook]] = []
        self.by_id: list[EntitiesHook] = []

    def sql_first(self, hook: SqlHook) -> None:
        """The library and plain columns are as the older format left them. Encounters' JSON may be older still."""
        self.first.append(hook)

    def shape(self, name: str) -> Callable[[ShapeHook], None]:
        """For each value of a model or its subclasses, by its name in the older format's file, wherever it lies.

        Every field is there, with that format's default if it was left out, and what it holds is upgraded already.
        `Event` reaches the log and receipts. A named tuple is a list.
        """
        return lambda hook: self.by_shape.append((name, hook))

    def entities(self, hook: EntitiesHook) -> None:
        """For the entities that share an id, by kind: a creature with its repertoire, or the scene with the combat.

        It may add kinds, with any `id`, and remove them. It is called on each state that they have been in, so undo
        and checkpoints follow, and it must give the same answer for the same entities.
        """
        self.by_id.append(hook)
