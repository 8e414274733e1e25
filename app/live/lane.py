"""Work that grows with an encounter is done in a thread, so that however long it takes, other tables play on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from traceback import clear_frames
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_PATIENCE_SECONDS = 0.01
# A lane takes one at a time, and they are started only as needed.
_THREADS = ThreadPoolExecutor(256, "lane")


async def aside(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """The loop waits a moment, in which nearly all work ends: sharing the interpreter would only slow both."""
    running = _THREADS.submit(copy_context().run, partial(work, *args, **kwargs))
    with suppress(TimeoutError):
        running.exception(_PATIENCE_SECONDS)
    if not running.done():
        ended = asyncio.wrap_future(running)
        try:
            await asyncio.shield(ended)
        except asyncio.CancelledError:
            await asyncio.wait([ended])  # a thread cannot be stopped, and its lane is not free until it ends
            raise
    if error := running.exception():
        clear_frames(error.__traceback__)  # or all that it worked with stays until cycles are next collected
    return running.result()


class Lane(asyncio.Lock):
    """One piece of work at a time, in order. What an encounter remembers is safe in only one thread at once."""

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """No later work starts until the caller next awaits."""
        async with self:
            return await aside(work, *args, **kwargs)
