"""How often one sender may do a thing."""

from collections.abc import Hashable
from time import monotonic

from fastapi import Request
from starlette.requests import HTTPConnection

from app import limits
from app.encounter.board.view import Viewer
from app.errors import TooFast
from app.i18n import _

_MOST_SENDERS = 10_000


class Rate:
    """A minute's allowance may be spent at once, and it fills up again evenly."""

    def __init__(self, a_minute: int) -> None:
        self._a_minute = a_minute
        self._full_at: dict[Hashable, float] = {}

    def spend(self, sender: Hashable) -> None:
        now = monotonic()
        full_at = max(now, self._full_at.pop(sender, now))
        refused = full_at - now > 60 - 30 / self._a_minute
        self._full_at[sender] = full_at if refused else full_at + 60 / self._a_minute
        if len(self._full_at) > _MOST_SENDERS:
            del self._full_at[next(iter(self._full_at))]
        if refused:
            raise TooFast(
                "too_fast", _("That is more than {limit} a minute. Wait a moment.").format(limit=self._a_minute)
            )


CHAT, UPLOADS = Rate(limits.CHAT_A_MINUTE), Rate(limits.UPLOADS_A_MINUTE)
_KEYLESS, _PLAYING = Rate(limits.KEYLESS_A_MINUTE), Rate(limits.PLAY_A_MINUTE)


def _from_elsewhere(request: HTTPConnection) -> str | None:
    """The host's own scripts are not held back. A trusted proxy passes on the address of its visitor."""
    address = request.client.host if request.client else None
    return None if address in ("127.0.0.1", "::1") else address


async def keyless(request: Request) -> None:
    if address := _from_elsewhere(request):
        _KEYLESS.spend(address)


def invited(request: Request, invite: str) -> None:
    if address := _from_elsewhere(request):
        _KEYLESS.spend((address, invite))


def playing(request: HTTPConnection, viewer: Viewer) -> None:
    if viewer.seat and _from_elsewhere(request):
        _PLAYING.spend(viewer.seat)
