"""Processes for slow work, so that no table waits for it."""

import asyncio
import os
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

from app.errors import TooLarge, not_saved
from app.i18n import _, language, speaking

T = TypeVar("T")

COUNT = 2


def _start() -> None:
    """A worker would otherwise outlive a server that was killed, and take the processor from one that lives."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(19)


def _run(spoken: str, work: Callable[..., T], *args: object) -> T:
    with speaking(spoken):
        return work(*args)


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    async def run(self, work: Callable[..., T], *args: object) -> T:
        self._pool = self._pool or ProcessPoolExecutor(COUNT, get_context("spawn"), initializer=_start)
        try:
            # Submitting may start a process, which takes a while.
            return await asyncio.wrap_future(
                await asyncio.to_thread(self._pool.submit, _run, language.get(), work, *args)
            )
        except BrokenProcessPool as error:
            self._pool = None
            raise TooLarge("out_of_memory", _("The server ran out of memory while reading that file.")) from error
        except OSError as error:
            raise not_saved(error.strerror) from error
