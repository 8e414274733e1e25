"""What the newest card keeps, so that it can be amended."""

from app.encounter.model.event import Event
from app.encounter.model.tray import Tray
from app.rules.value import Id, Value


class Sent(Value):
    command: str
    """As JSON. One that a later release cannot read only keeps its card from being amended."""
    seat: Id | None
    answers: str | None
    """Which prompt, in terms that hold when it is put again."""


class Replay(Value):
    sent: tuple[Sent, ...]
    tray: Tray
    entries: tuple[Id, ...]
    """Those of the log that it spans, with any that it was amended from."""
    told: tuple[Event, ...] = ()
    """Who has changed what."""
