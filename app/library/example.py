"""The example fight: four adventurers at the door of a smugglers' cellar."""

from typing import Any

from app.encounter.model.sheet import StatBlock
from app.i18n import N_
from app.library.builtin import creatures

NAME = N_("The Smugglers' Cellar")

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


def _creature(entry: str, at: tuple[int, int], **changes: Any) -> dict[str, Any]:
    return {"type": "add_creature", "at": at, **creatures()[entry].fields_of(StatBlock), **changes}


def commands() -> list[dict[str, Any]]:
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
        {"type": "draw", "points": [(5.5, 7.6)], "text": N_("Wine cellar")},
        {"type": "draw", "points": [(15.5, 8.6)], "text": N_("Storeroom")},
        {"type": "draw", "points": [(22.5, 12.1)], "text": N_("Flooded dock")},
        _creature("brenna", (9, 4)),
        _creature("wick", (8, 3)),
        _creature("odo", (7, 5)),
        _creature("selise", (6, 4)),
        _creature("cellar-ogre", (18, 3)),
        _creature("watch-soldier", (15, 4), name=N_("Smuggler Captain"), shield=None, reactions=["reactive-strike"]),
        _creature("goblin-lookout", (15, 6)),
        _creature("goblin-lookout", (22, 3), name=N_("Goblin Slinger")),
        _creature("goblin-lookout", (12, 1), name=N_("Goblin Lurker"), hidden=True),
    ]
