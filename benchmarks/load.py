"""Small tables, alone and many at once, on Fivefoot and on the relay."""

import asyncio
import re
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.clients import figures, seated

_SATURATED_SECONDS = 5
_BUSY_SECONDS = 20


def pacing(table, seat):
    """A creature of this client's own, and the two ends of a row that it has to itself."""
    creature, ends = table.paces[seat]
    return creature, next(ends)


async def one_table(servers, table, moves=400):
    """Turn and turn about, so that the same noise falls on both."""
    async with seated(servers[0], table) as [ours], seated(servers[1], table) as [theirs]:
        times = [[], []]
        for turn in range(moves):
            seat = 1 + turn % len(table.players)
            move = pacing(table, seat)
            for clients, seconds in zip((ours, theirs), times, strict=True):
                await asyncio.sleep(0.01)
                seconds.append(await clients[seat].move(*move, clients[1:]))
    return [figures(seconds) for seconds in times], median(times[0]) / median(times[1])


async def saturation(server, tables):
    """At each table, one move follows as soon as the last has reached its five players."""

    async def play(table, clients):
        moves = 0
        while perf_counter() < end or moves % 10:
            seat = 1 + moves % len(table.players)
            await clients[seat].move(*pacing(table, seat), clients[1:])
            moves += 1
        return moves

    async with seated(server, *tables) as everyone:
        end = (start := perf_counter()) + _SATURATED_SECONDS
        return sum(await asyncio.gather(*map(play, tables, everyone))) / (perf_counter() - start)


async def busy_evening(server, tables, rng):
    """Every client moves once in two seconds."""
    seconds = []

    async def play(table, clients, seat):
        await asyncio.sleep(rng.uniform(0, 2))
        for _ in range(_BUSY_SECONDS // 2):
            seconds.append(await clients[seat].move(*pacing(table, seat), clients[1:]))
            await asyncio.sleep(rng.uniform(1.8, 2.2))

    async with seated(server, *tables) as everyone:
        await asyncio.gather(
            *(play(table, clients, seat) for table, clients in zip(tables, everyone, strict=True) for seat in range(6))
        )
        return figures(seconds), mebibytes(server)


def mebibytes(server):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


async def worst_delay(server, table, work):
    """The slowest move at one table while `work` runs, and the seconds that the work took."""
    async with seated(server, table) as [clients]:
        start, worst = perf_counter(), 0
        working = asyncio.create_task(asyncio.to_thread(work))
        while not working.done():
            worst = max(worst, await clients[1].move(*pacing(table, 1), clients[1:]))
            await asyncio.sleep(0.01)
        await working
        return worst, perf_counter() - start
