from app.rules.value import Id, Value

ONLY = "only"
"""The id of an entity of which an encounter has exactly one."""


class Entity(Value):
    """The unit of saving and of undo: one row, replaced whole when it changes."""

    id: Id


class Numbered(Entity):
    serial: int
    """The order of adding, which a reload or an undo must not change."""
