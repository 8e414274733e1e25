"""The newest entries of an encounter's log, which stay in memory."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Self

from app.storage.journal import Entry

LOG_LENGTH = 40


def unreplaced(entries: Sequence[Entry]) -> list[Entry]:
    """Without those that an amended card has taken the place of."""
    replaced = set(chain.from_iterable(each.replaces for each in entries))
    return [entry for entry in entries if entry.id not in replaced]


class Log(NamedTuple):
    entries: list[Entry]
    shown: list[Entry]
    """Those that are `unreplaced`."""

    @classmethod
    def of(cls, entries: list[Entry]) -> Self:
        return cls(entries, unreplaced(entries))

    @property
    def latest(self) -> Entry | None:
        return self.entries[-1] if self.entries else None

    def after(self, entry: Entry) -> "Log":
        entries = [*self.entries, entry][-LOG_LENGTH:]
        return Log.of(entries) if entry.replaces or len(self.shown) < len(self.entries) else Log(entries, entries)


class Logs(NamedTuple):
    """The players' is kept apart, so that its length says nothing of what they did not see."""

    gms: Log
    players: Log

    def after(self, entry: Entry) -> "Logs":
        return Logs(self.gms.after(entry), self.players.after(entry) if entry.public else self.players)
