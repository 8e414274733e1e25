"""A request that is sent again under the same `Idempotency-Key` applies once, and gets the first answer again.

Answers may hold keys, which are never written to the disk, so they are kept in memory. Commands and lines of chat
have a `request_id` of their own, which is saved with them.
"""

import asyncio
from contextlib import suppress
from hashlib import sha256
from time import monotonic

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.guards import error_response
from app.i18n import _

_SECONDS = 3600
_MOST_BYTES = 32 * 2**20
_BYTES_EACH = 2_000


class _First:
    """A request, and the answer that it got."""

    def __init__(self) -> None:
        self.at, self.done = monotonic(), asyncio.Event()
        self.answer: list[Message] = []
        self._body, self._was_read = sha256(), False

    async def run(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        async def noting_body() -> Message:
            message = await receive()
            self._body.update(message.get("body", b""))
            self._was_read |= message["type"] == "http.request"
            return message

        async def noting_answer(message: Message) -> None:
            self.answer.append(_copy(message))
            await send(message)

        await app(scope, noting_body, noting_answer)

    @property
    def succeeded(self) -> bool:
        return len(self.answer) > 1 and self.answer[0]["status"] == 200 and not self.answer[-1].get("more_body")

    @property
    def size(self) -> int:
        return _BYTES_EACH + sum(len(message.get("body", b"")) for message in self.answer)

    async def is_repeated_by(self, request: Request) -> bool:
        """The body counts, since an invitation in it is all that says who is asking."""
        if not self._was_read:
            return True
        body = sha256()
        with suppress(HTTPException, ClientDisconnect):
            async for chunk in request.stream():
                body.update(chunk)
        return body.digest() == self._body.digest()


def _copy(message: Message) -> Message:
    """The layers further out change a message's headers in place."""
    return {**message, "headers": list(message["headers"])} if "headers" in message else dict(message)


class Repeats:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._bytes = app, 0
        self._running: dict[bytes, _First] = {}
        self._answered: dict[bytes, _First] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope.get("method") in ("POST", "PATCH", "DELETE") else Headers()
        if "idempotency-key" not in headers:
            return await self._app(scope, receive, send)
        sender = [headers.get(name) for name in ("idempotency-key", "authorization", "cookie")]
        name = sha256(ascii((sender, scope["method"], scope["path"], scope["query_string"])).encode()).digest()
        while running := self._running.get(name):
            await running.done.wait()
        self._forget_the_oldest()
        if first := self._answered.get(name):
            return await self._answer_again(first, scope, receive, send)
        first = self._running[name] = _First()
        try:
            return await first.run(self._app, scope, receive, send)
        finally:
            if first.succeeded:
                self._answered[name] = first
                self._bytes += first.size
            self._running.pop(name).done.set()

    def _forget_the_oldest(self) -> None:
        while self._answered:
            name, oldest = next(iter(self._answered.items()))
            if self._bytes <= _MOST_BYTES and monotonic() - oldest.at < _SECONDS:
                return
            self._bytes -= self._answered.pop(name).size

    async def _answer_again(self, first: _First, scope: Scope, receive: Receive, send: Send) -> None:
        if await first.is_repeated_by(Request(scope, receive)):
            for message in first.answer:
                await send(_copy(message))
        else:
            words = _("That Idempotency-Key was used for a different request.")
            await error_response(422, "key_reused", words)(scope, receive, send)
