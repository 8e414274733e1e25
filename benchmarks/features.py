"""One table at a time, over REST and sockets."""

import asyncio
import json
from collections import defaultdict

from benchmarks.clients import figures, seated

MOVES = 300
STORM = {"name": "Storm", "aim": 30, "check": {"save": "reflex", "dc": 18}, "damage": "2d6 cold"}
_PAUSE = 0.01


async def features(server, table, rng):
    times = defaultdict(list)

    async def note(name, timing):
        await asyncio.sleep(_PAUSE)
        times[name].append(await timing)

    async with seated(server, table) as [[gm, *players]]:
        await _wander(note, table, players, rng)
        await _fight(note, table, gm, rng)
    return {name: figures(seconds) for name, seconds in times.items()}


async def _wander(note, table, players, rng):
    """The heroes go outward, so that most moves are to squares never stood on, and lift fog."""
    home = table["Hero 0"]["at"]
    for turn in range(MOVES):
        player, hero = players[turn % len(players)], table.ids[f"Hero {turn % len(players)}"]
        await note("Picking up a token", player.preview(type="moves", creature=hero))
        routes = json.loads(player.body)["routes"]
        ends = [route["path"][-1] for route in routes if route["feet"] == 25 and not route["refusal"]]
        to = max(rng.sample(ends, min(2, len(ends))), key=lambda at: abs(at[0] - home[0]) + abs(at[1] - home[1]))
        await note("A 25-ft move reaches five players", player.move(hero, to, players))
        await note(
            "Aiming a 20-ft burst", player.preview(type="area", creature=hero, shape="burst", feet=20, origin=to)
        )
        if turn % 5 == 0:
            await note("Choosing a target", player.preview(type="targets", creature=hero, strike="Bow"))


async def _fight(note, table, gm, rng):
    doors = [wall["id"] for wall in table.map()["walls"] if wall["kind"] == "door"]
    foes = [id for name, id in table.ids.items() if name.startswith("Goblin")]
    for number in range(100):
        aim = {"source": rng.choice(foes), "target": rng.choice(foes)}
        await gm.command("add_effect", name=f"Effect {number}", duration={"rounds": 50}, **aim)
    await gm.command("start_combat")
    for turn in range(30):
        await note("Reading the encounter", gm.request(table.path))
        active = json.loads(gm.body)["active"]
        target = rng.choice([foe for foe in foes if foe != active])
        await note("A Strike", gm.command("strike", creature=active, target=target, strike="Bow", override=True))
        await note("Undo", gm.command("undo"))
        await gm.command("learn", creature=active, ability=STORM)
        targets = rng.sample(foes, min(STORM["aim"], len(foes)))
        casting = gm.command("cast", creature=active, ability="Storm", targets=targets, override=True)
        await note("A spell with saves and damage, on up to 30 targets", casting)
        await gm.command("undo")
        await note("Ending a turn, with 100 effects", gm.command("end_turn", creature=active))
        if doors:
            await note("A door", gm.command("set_door", door=doors[turn // 2 % len(doors)], open=bool(turn % 2)))
        await note("Placing four from the library", gm.command("add_from_library", entry="odo", at=[15, 15], count=4))
        await gm.command("undo")
    await gm.command("end_combat")
