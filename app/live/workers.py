"""Processes for slow work, so that no table waits for it."""

import asyncio
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, TypeVar

from app.errors import TooLarge, not_saved
from app.i18n import _, language, speaking

T = TypeVar("T")
_Job = tuple[str, Callable[..., Any], tuple[object, ...]]
_Answer = tuple[Any, Exception | None]

COUNT = 2


def _serve(server: Connection) -> None:
    """A worker would otherwise outlive a server that was killed, and take the processor from one that lives."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(19)
    with suppress(EOFError, ConnectionError):
        while True:
            server.send(_answer(*server.recv()))


def _answer(spoken: str, work: Callable[..., object], args: tuple[object, ...]) -> _Answer:
    try:
        with speaking(spoken):
            return work(*args), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error


class _Worker:
    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, its_end = context.Pipe()
        self._process = context.Process(target=_serve, args=[its_end], daemon=True)
        with its_end:
            self._process.start()

    def ask(self, job: _Job) -> _Answer | None:
        """None if it has died."""
        try:
            self._pipe.send(job)
            answer: _Answer = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            return None
        return answer

    def stop(self) -> None:
        self._pipe.close()
        self._process.kill()
        self._process.join()


class Workers:
    """Each has a pipe of its own. In the standard pool, one that dies fails the others' work, and can hang it."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(COUNT, "worker")
        self._idle: list[_Worker] = []

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        while self._idle:
            self._idle.pop().stop()

    def _ask(self, job: _Job) -> _Answer | None:
        """One that was waiting may have been killed meanwhile, so work is blamed only for a new one's death."""
        worker = None
        with suppress(IndexError):
            worker = self._idle.pop()
        if not (worker and (answer := worker.ask(job))):
            answer = (worker := _Worker()).ask(job)
        if answer:
            self._idle.append(worker)
        return answer

    async def run(self, work: Callable[..., T], *args: object) -> T:
        try:
            answer = await asyncio.wrap_future(self._threads.submit(self._ask, (language.get(), work, args)))
            if answer is None:
                raise TooLarge("out_of_memory", _("The server ran out of memory while reading that file."))
            result: T = answer[0]
            if answer[1]:
                raise answer[1]
        except OSError as error:
            raise not_saved(error.strerror) from error
        return result
