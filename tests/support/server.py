"""A real server in its own process, for what a test client cannot show."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx

HOST_KEY = "the-hosts-key"


class Server:
    def __init__(self, data, module="app"):
        self.data, self.module = data, module
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = data.parent / "server-output.txt"
        self.client = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def start(self):
        command = [sys.executable, "-m", self.module, f"--port={self.port}", f"--data={self.data}", "--no-browser"]
        with self.output.open("a") as output:
            environment = os.environ | {"FIVEFOOT_HOST_KEY": HOST_KEY}
            self.process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        while self.process.poll() is None:
            try:
                self.client.get("/healthz").raise_for_status()
                return self
            except httpx.TransportError:
                time.sleep(0.05)
        raise RuntimeError(self.output.read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(folder, module="app"):
    server = Server(folder / "data", module).start()
    try:
        yield server
    finally:
        server.kill()
    assert "Traceback" not in server.output.read_text()
