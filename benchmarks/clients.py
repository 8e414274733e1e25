"""Clients that cost little, since they share the processor with what they time."""

import asyncio
import json
import re
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from statistics import median, quantiles
from time import perf_counter, time_ns

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.table import bearer

_ANSWER = '{"status"'


def figures(seconds):
    return f"{median(seconds) * 1000:.1f} / {quantiles(seconds, n=20)[-1] * 1000:.1f}"


class Client:
    """One person: a kept-alive HTTP connection, and a socket."""

    def __init__(self, person, socket, reader, writer):
        self.person, self._socket, self._reader, self._writer = person, socket, reader, writer
        self._awaited, self.by_socket = {}, False

    async def listen(self):
        with suppress(ConnectionClosed):
            async for message in self._socket:
                if message.startswith(_ANSWER):
                    self.body = message.encode()
                    self._awaited.pop(_ANSWER).set_result(perf_counter())
                    continue
                for mark in [mark for mark in self._awaited if mark in message]:
                    self._awaited.pop(mark).set_result(perf_counter())

    @property
    def is_connected(self):
        return self._socket.close_code is None

    async def select(self, creature):
        if creature:
            await self._socket.send(json.dumps({"selected": creature}))

    async def look(self, focus):
        """Seconds until the sheet has changed."""
        start, arrival = perf_counter(), self.expect(f'id="page-{focus["selected"]}')
        await self._socket.send(json.dumps(focus))
        async with asyncio.timeout(30):
            return await arrival - start

    def expect(self, mark):
        self._awaited[mark] = asyncio.get_running_loop().create_future()
        return self._awaited[mark]

    async def request(self, path, body=None):
        """Seconds until the whole answer."""
        data = b"" if body is None else json.dumps(body).encode()
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\n"
        head += f"authorization: Bearer {self.person.key}\r\ncontent-type: application/json\r\n"
        start = perf_counter()
        self._writer.write(f"{head}content-length: {len(data)}\r\n\r\n".encode() + data)
        headers = await self._reader.readuntil(b"\r\n\r\n")
        self.body = await self._reader.readexactly(int(re.search(rb"content-length: (\d+)", headers)[1]))
        assert headers.startswith(b"HTTP/1.1 200"), self.body
        return perf_counter() - start

    def command(self, type, **fields):
        body = {"type": type, "request_id": str(time_ns()), **fields}
        return self._send_up(body) if self.by_socket else self.request(f"{self.person.table.path}/commands", body)

    async def _send_up(self, body):
        start, answered = perf_counter(), self.expect(_ANSWER)
        await self._socket.send(json.dumps(body).encode())
        end = await answered
        assert self.body.startswith(b'{"status":200'), self.body
        return end - start

    def preview(self, **question):
        return self.request(f"/screens/{self.person.table.encounter['id']}/previews", question)

    async def move(self, creature, to, watchers):
        """Seconds until the last of the watchers has the token on its new square."""
        arrivals = [each.expect(f'data-creature="{creature}"') for each in watchers]
        start = perf_counter()
        await self.command("move", creature=creature, to=to)
        if b'"events"' in self.body and b'"moved"' not in self.body:  # held up by a foe at once, so no token changes
            return perf_counter() - start
        async with asyncio.timeout(30):
            return max([await arrival for arrival in arrivals]) - start


@asynccontextmanager
async def seated(server, *tables):
    """For each table, a client for its GM and then one for each player."""
    async with AsyncExitStack() as stack:

        async def client(person):
            url = f"ws://127.0.0.1:{server.port}{person.table.socket_path}"
            socket = connect(url, additional_headers=bearer(person.key), max_size=None, proxy=None)
            streams = await asyncio.open_connection("127.0.0.1", server.port)
            made = Client(person, await stack.enter_async_context(socket), *streams)
            stack.callback(streams[1].close)
            await made.select(getattr(person, "selected", None))
            stack.callback(asyncio.create_task(made.listen()).cancel)
            return made

        clients = [[await client(person) for person in (table, *table.players)] for table in tables]
        await asyncio.sleep(0.3)
        yield clients
