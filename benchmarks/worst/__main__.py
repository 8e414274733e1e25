"""Sends the worst request allowed of each kind to a server of its own, and prints what each one cost it."""

import argparse
import resource
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import httpx
from websockets.sync.client import connect

from benchmarks.worst import adventures, fights, inputs, maps
from tests.support.server import serving
from tests.support.table import bearer, ok

SCENES = {
    each.__name__: each
    for each in (
        inputs.keyless, inputs.bodies, maps.open_ground, maps.areas, maps.walls, maps.lights, maps.terrain,
        maps.drawings, fights.crowd, fights.party, fights.sheets, fights.features, fights.quick_drawing,
        inputs.uploads, adventures.marching, adventures.landmarks, adventures.readers,
    )
}  # fmt: skip
LOOP_MS, MEGABYTES = 100, 300
_SERVER_BYTES = 3 * 2**30
_PATIENCE_SECONDS = 300


class Trial:
    """One scene's server. Calling it sends one request, and measures until every open screen is up to date."""

    def __init__(self, server, stack, scene, words):
        self.client, self._port, self._stack, self._scene, self._words = server.client, server.port, stack, scene, words
        self._sockets, self.failures = [], []
        self.client.timeout = _PATIENCE_SECONDS

    def __call__(self, name, send, /, *args, then=None, **fields):
        """`then` tidies up after a request that was accepted, and is not measured."""
        if self._words and not any(word in name for word in self._words):
            return
        self._drawn()
        self.client.post("/watch")
        answer = send(*args, **fields)
        self._drawn()
        cost = ok(self.client.post("/watch"))
        status, size = (answer.status_code, len(answer.content)) if isinstance(answer, httpx.Response) else (200, 0)
        failed = cost["held"] >= LOOP_MS or cost["memory"] >= MEGABYTES or status >= 500
        self.failures += [name] * failed
        told = status if status == 200 else f"{status} {answer.json()['code']}"
        figures = " | ".join(f"{each:.0f}" for each in (*cost.values(), size / 1000))
        print(f"| {self._scene} | {name} | {told} | {figures} |{' OVER' * failed}", flush=True)
        if then and status == 200:
            then()

    def screen(self, person, pinged=True):
        url = f"ws://127.0.0.1:{self._port}{person.table.socket_path}"
        socket = connect(url, additional_headers=bearer(person.key), max_size=None, max_queue=None, proxy=None)
        socket = self._stack.enter_context(socket)
        self._sockets += [socket] * pinged
        return socket

    def close_screens(self):
        self._stack.close()
        self._sockets = []

    def _drawn(self):
        """A ping comes back after all that was to be drawn before it."""
        for socket in self._sockets:
            socket.send('{"signal": "ping"}')
            for each in self._sockets:
                while '"ping": true' not in each.recv(_PATIENCE_SECONDS):
                    pass


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="scene", help=f"of {', '.join(SCENES)}; by default all")
    parser.add_argument("--only", action="append", metavar="WORDS", help="only requests with these words in their name")
    options, failures = parser.parse_args(), []
    print(
        "| Scene | Request | Answer | Loop, ms | Held, ms | Collecting, ms | In all, ms | Memory, MB | Answer, kB |\n"
        + "|---" * 9
        + "|"
    )
    for scene in options.scenes or SCENES:
        with tempfile.TemporaryDirectory() as folder, serving(Path(folder), "benchmarks.worst.watched") as server:
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (_SERVER_BYTES,) * 2)
            with ExitStack() as stack:
                trial = Trial(server, stack, scene, options.only)
                SCENES[scene](trial)
        failures += trial.failures
    sys.exit(f"Past {LOOP_MS} ms or {MEGABYTES} MB: {'; '.join(failures)}" if failures else 0)


if __name__ == "__main__":
    main()
