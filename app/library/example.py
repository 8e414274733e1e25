"""The example fight: four adventurers at the door of a smugglers' cellar."""

from typing import Any

NAME = "The Smugglers' Cellar"

# `#` rock, `,` rubble, `~` water, `o` a pit, `^` a ledge, `=` steps to climb, `x` embers.
_PLAN = [
    "############################",
    "###########..........^^^^###",
    "##.......##..#....#..^^^^###",
    "##.......##..........=^^^###",
    "##..........,,.......^^^^###",
    "##.......##.,,,......^^^^###",
    "##.......##..#....#......###",
    "##.......##........xx....###",
    "#####.#####..............###",
    "#####.###########.##########",
    "###.....#######.....~~~~~###",
    "###.oo..#######....~~~~~~~##",
    "###.oo............,~~~~~~~##",
    "###.....#######..,,.~~~~~###",
    "################.....~~#####",
    "############################",
]
WIDTH, HEIGHT = len(_PLAN[0]), len(_PLAN)
_TERRAIN: dict[str, dict[str, Any]] = {
    "#": {"kind": "solid"},
    ",": {"kind": "difficult"},
    "~": {"kind": "water", "depth": 10},
    "o": {"kind": "pit", "depth": 20},
    "^": {"kind": "ledge", "depth": 5},
    "=": {"kind": "climbable", "dc": 10},
    "x": {"kind": "hazardous", "damage": "1d6 fire"},
}


def _creature(name: str, at: tuple[int, int], ac: int, hp: int, perception: int, **more: Any) -> dict[str, Any]:
    return {"type": "add_creature", "name": name, "at": at, "ac": ac, "hp": hp, "perception": perception, **more}


def _strike(name: str, bonus: int, damage: str, *traits: str) -> dict[str, Any]:
    return {"name": name, "bonus": bonus, "damage": damage, "traits": traits}


def commands() -> list[dict[str, Any]]:
    knife, sling = (
        _strike("Knife", 7, "1d4+2 piercing", "agile", "thrown-10"),
        _strike("Sling", 7, "1d6+1 bludgeoning", "range-increment-50"),
    )
    goblin = {"size": "small", "vision": "darkvision", "strikes": [knife, sling], "icon": "goblin"}
    return [
        *(
            {
                "type": "paint_terrain",
                **terrain,
                "squares": [(x, y) for y, row in enumerate(_PLAN) for x, mark in enumerate(row) if mark == sign],
            }
            for sign, terrain in _TERRAIN.items()
        ),
        {
            "type": "add_walls",
            "walls": [
                {"from": (11, 4), "to": (11, 5), "kind": "door", "open": True},
                {"from": (5, 9), "to": (6, 9), "kind": "door"},
                {"from": (17, 9), "to": (18, 9), "kind": "bars"},
                {"from": (8, 12), "to": (8, 13), "kind": "secret-door"},
            ],
        },
        *({"type": "add_light", "at": at} for at in ((5.5, 2.2), (20, 7.9), (15.5, 1.2))),
        {"type": "draw", "points": [(5.5, 7.6)], "text": "Wine cellar"},
        {"type": "draw", "points": [(15.5, 8.6)], "text": "Storeroom"},
        {"type": "draw", "points": [(22.5, 12.1)], "text": "Flooded dock"},
        _creature(
            "Brenna",
            (9, 4),
            20,
            44,
            8,
            side="party",
            icon="knight",
            athletics=9,
            reactions=["reactive-strike"],
            strikes=[_strike("Glaive", 11, "1d8+4 slashing", "reach")],
        ),
        _creature(
            "Wick",
            (8, 3),
            19,
            32,
            9,
            side="party",
            icon="rogue",
            size="small",
            athletics=5,
            vision="low-light",
            strikes=[
                _strike("Shortsword", 9, "1d6+4 piercing", "agile"),
                _strike("Shortbow", 9, "1d6 piercing", "range-increment-60"),
            ],
        ),
        _creature(
            "Odo",
            (7, 5),
            18,
            38,
            9,
            side="party",
            icon="cleric",
            speed=20,
            athletics=7,
            vision="darkvision",
            strikes=[_strike("Mace", 7, "1d6+2 bludgeoning")],
        ),
        _creature(
            "Selise",
            (6, 4),
            17,
            28,
            6,
            side="party",
            icon="wizard",
            speed=30,
            light=20,
            strikes=[_strike("Staff", 5, "1d4 bludgeoning")],
        ),
        _creature(
            "Cellar Ogre",
            (18, 3),
            17,
            52,
            5,
            size="large",
            icon="ogre",
            athletics=11,
            vision="darkvision",
            strikes=[
                _strike("Barrel Hook", 11, "1d10+6 piercing"),
                _strike("Keg", 7, "1d8+5 bludgeoning", "range-increment-20"),
            ],
        ),
        _creature(
            "Smuggler Captain",
            (15, 4),
            19,
            34,
            8,
            icon="soldier",
            athletics=8,
            reactions=["reactive-strike"],
            strikes=[_strike("Cutlass", 10, "1d8+3 slashing")],
        ),
        _creature("Goblin Lookout", (15, 6), 16, 12, 5, **goblin),
        _creature("Goblin Slinger", (22, 3), 16, 12, 5, **goblin),
        _creature("Goblin Lurker", (12, 1), 16, 12, 5, hidden=True, **goblin),
    ]
