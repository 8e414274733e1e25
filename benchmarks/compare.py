"""Real fights on this checkout, on another such as the last release, and on the bare relay. Linux only.

The servers take turns, a few commands at a time, so a busy machine slows all alike.
"""

import argparse
import asyncio
import json
import random
from collections import defaultdict
from contextlib import AsyncExitStack, ExitStack, chdir
from pathlib import Path
from statistics import median
from time import perf_counter

import uvloop

from benchmarks import real_fight
from benchmarks.clients import figures, seated
from benchmarks.features import STORM
from benchmarks.running import at_rest, checkouts, print_table, serving

SCENES = {"Small": real_fight.small, "Large": real_fight.large}
_WARM_UP, _ROUNDS, _MOVES = 2, 14, 6
_TABLES, _SATURATED_SECONDS = 20, 4


class Side:
    """One server, with a GM's screen and five players' at one table."""

    def __init__(self, server, table, clients):
        self.server, self.table, (self.gm, self.mover, *self.others) = server, table, clients
        self.waits, self.costs = defaultdict(list), defaultdict(list)

    async def time(self, name, command):
        before = await at_rest(self.server)
        self.waits[name].append(await command)
        self.costs[name].append(await at_rest(self.server) - before)

    def move(self, to):
        return self.mover.move(self.table.heroes[0], to, [self.gm, *self.others])

    def use_sockets(self, by_socket=True):
        """As the browser does. Version 0.1.0 and the relay take commands only by POST."""
        self.gm.by_socket = self.mover.by_socket = by_socket

    def give_back_actions(self):
        return self.gm.command("set_actions", creature=self.table.heroes[0], actions_left=3)


async def _pace(side, name="A move reaches the GM and four players"):
    for number in range(_MOVES):
        await side.time(name, side.move(next(side.table.way)))
        if number % 3 == 2:
            await side.give_back_actions()


async def _pace_both_ways(side):
    await _pace(side)
    if side.server.takes_sockets:
        side.use_sockets()
        await _pace(side, "The same, sent over the socket")
        side.use_sockets(False)


async def _act(side):
    gm, hero, foes = side.gm, side.table.heroes[0], side.table.foes
    strike = {"creature": hero, "target": foes[3], "strike": side.table.strike, "die": 15, "damage": 1}
    await side.time("A Strike", gm.command("strike", override=True, **strike))
    await side.time("Undo", gm.command("undo"))
    spell = {"creature": hero, "ability": "Storm", "targets": foes[: STORM["aim"]], "override": True}
    await side.time("A spell on up to 30 targets", gm.command("cast", **spell))
    await gm.command("undo")
    await side.time("Ending a turn", gm.command("end_turn", creature=hero))
    await gm.command("undo")


async def _explore(side):
    """Outward, so that most moves lift fog. It takes no way that provokes."""
    hero, rng = side.table.heroes[0], side.table.rng
    for _move in range(3):
        await side.time("Picking up a token", side.mover.preview(type="moves", creature=hero))
        routes = [each for each in json.loads(side.mover.body)["routes"] if not (each["refusal"] or each["provokes"])]
        ends = sorted(each["path"][-1] for each in routes if each["feet"] == 25 and each["actions"] == 1)
        to = max(rng.sample(ends, min(4, len(ends))), key=lambda at: min(_apart(at, each) for each in side.table.been))
        side.table.been.append(to)
        await side.time("25 ft into fog reaches them", side.move(to))
        while prompts := side.table.view()["prompts"]:
            await side.gm.command("answer", prompt=prompts[0]["id"], accept=False)
        await side.give_back_actions()


def _apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


async def _take_turns(sides, play, rounds):
    for number in range(-_WARM_UP, rounds):
        for side in sides:
            kept = side.waits, side.costs
            if number < 0:
                side.waits, side.costs = defaultdict(list), defaultdict(list)
            await play(side)
            side.waits, side.costs = kept


async def _one_table(servers, relay, make, rounds):
    tables = [make(server.client, random.Random(1)) for server in servers]
    async with AsyncExitStack() as stack:
        pairs = list(zip((*servers, relay), (*tables, tables[0]), strict=True))
        *sides, bare = [Side(*each, (await stack.enter_async_context(seated(*each)))[0]) for each in pairs]
        await _take_turns([*sides, bare], _pace_both_ways, rounds)
        for table in tables:
            table.do("learn", "Hero 0", ability=STORM)
            hero = table["Hero 0"]
            table.strike, table.been, table.rng = hero["strikes"][-1]["name"], [hero["at"]], random.Random(1)
        await _take_turns(sides, _act, rounds)
        if make is real_fight.large:
            await _take_turns(sides, _explore, rounds)
        if not all(each.is_connected for side in sides for each in (side.gm, side.mover, *side.others)):
            raise RuntimeError("A screen was cut off, so its drawing was not timed. Try again on a quieter machine.")
    return [*sides, bare]


async def _saturated(server, tables, by_socket=False):
    """At each table one move follows as soon as the last has arrived. Giving back the actions is not counted."""

    async def play(side):
        moves = 0
        while perf_counter() < end or moves % 6:
            await side.move(next(side.table.way))
            if (moves := moves + 1) % 3 == 0:
                await side.give_back_actions()
        return moves

    async with seated(server, *tables) as everyone:
        await at_rest(server)
        end = (start := perf_counter()) + _SATURATED_SECONDS
        sides = [Side(server, *each) for each in zip(tables, everyone, strict=True)]
        for side in sides:
            side.use_sockets(by_socket)
        return sum(await asyncio.gather(*map(play, sides))) / (perf_counter() - start)


def compare(other, rounds=_ROUNDS, only=None):
    with ExitStack() as stack:
        servers = {}
        for name, checkout in checkouts(other).items():
            with chdir(checkout):
                servers[name] = stack.enter_context(serving())
        relay = stack.enter_context(serving("benchmarks.relay"))
        names = [*servers, "Relay"]
        for server in (*servers.values(), relay):
            server.takes_sockets = server is servers["Now"]
        waits, costs = {name: {} for name in names}, {name: {} for name in names}
        for scene in [each for each in SCENES if only in (None, each)]:
            sides = uvloop.run(_one_table(list(servers.values()), relay, SCENES[scene], rounds))
            for name, side in zip(names, sides, strict=True):
                waits[name] |= {f"{scene}: {row}": figures(each) for row, each in side.waits.items()}
                costs[name] |= {f"{scene}: {row}": f"{median(each) * 1000:.2f}" for row, each in side.costs.items()}
        if only in (None, "Saturated"):
            rng = random.Random(1)
            tables = [[real_fight.small(each.client, rng) for _ in range(_TABLES)] for each in servers.values()]
            for name, server, own in zip(names, (*servers.values(), relay), (*tables, tables[0]), strict=True):
                waits[name][f"Moves a second, over {_TABLES} small tables"] = (
                    f"{uvloop.run(_saturated(server, own)):.0f}"
                )
            by_socket = uvloop.run(_saturated(servers["Now"], tables[0], by_socket=True))
            waits["Now"]["The same, sent over the sockets"] = f"{by_socket:.0f}"
    print_table("In a fight, ms, p50 / p95", waits)
    print_table("The server's processor time, ms", costs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, nargs="?", help="the checkout to compare with")
    parser.add_argument(
        "--rounds", type=int, default=_ROUNDS, help=f"each has {_MOVES} moves, and one of each other command"
    )
    parser.add_argument("--only", choices=[*SCENES, "Saturated"])
    compare(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
