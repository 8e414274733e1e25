"""The server, with a route that tells how long its event loop was held, and its peak memory, since last asked.

Times are processor time, so a busy machine hardly moves them. Linux only.
"""

import asyncio
import gc
import os
import re
import time
from pathlib import Path

from app import server
from app.cli import cli

_BEAT_SECONDS = 0.002


def _megabytes(pid, field):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def _family():
    children = Path("/proc/self/task").glob("*/children")
    return [os.getpid(), *(int(pid) for each in children for pid in each.read_text().split())]


class Watch:
    def __init__(self):
        self._last, self._before = None, {}
        self._loop = self._held = self._spent = self._collecting = self._began = 0
        gc.callbacks.append(self._collected)

    def _collected(self, phase, _details):
        if phase == "stop":
            self._collecting = max(self._collecting, time.thread_time() - self._began)
        self._began = time.thread_time()

    def _beat(self):
        """Between two beats: the loop's own time, and every thread's, since one that keeps the GIL stops it too."""
        now = time.thread_time(), time.process_time()
        if self._last:
            own, whole = (after - before for after, before in zip(now, self._last, strict=True))
            self._loop, self._held = max(self._loop, own), max(self._held, whole)
        self._last = now
        asyncio.get_running_loop().call_later(_BEAT_SECONDS, self._beat)

    async def read(self):
        if self._last is None:
            self._beat()
        await asyncio.sleep(3 * _BEAT_SECONDS)
        figures = {
            "loop": self._loop * 1000,
            "held": self._held * 1000,
            "collecting": self._collecting * 1000,
            "spent": (time.process_time() - self._spent) * 1000,
            "memory": sum(_megabytes(pid, "VmHWM") - self._before.get(pid, 0) for pid in _family()),
        }
        for pid in _family():
            Path(f"/proc/{pid}/clear_refs").write_text("5")  # the peak starts again from the present
            self._before[pid] = _megabytes(pid, "VmRSS")
        self._loop, self._held, self._collecting, self._spent = 0, 0, 0, time.process_time()
        return figures


def _watched(hall, create_app=server.create_app):
    app = create_app(hall)
    app.post("/watch")(Watch().read)
    return app


if __name__ == "__main__":
    server.create_app = _watched
    cli()
