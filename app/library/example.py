"""The example fight: four adventurers at the door of a smugglers' cellar."""

from typing import Any

from app.encounter.ability import Ability
from app.library.spells import SPELLS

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


def _creature(
    name: str, at: tuple[int, int], level: int, ac: int, hp: int, saves: tuple[int, int, int], **more: Any
) -> dict[str, Any]:
    defences = {"ac": ac, "hp": hp, "saves": dict(zip(("fortitude", "reflex", "will"), saves, strict=True))}
    return {"type": "add_creature", "name": name, "at": at, "level": level, **defences, **more}


def _spells(*names: str) -> list[Ability]:
    return [spell for spell in SPELLS if spell.name.partition(" (")[0] in names]


def _strike(name: str, bonus: int, damage: str, *traits: str) -> dict[str, Any]:
    return {"name": name, "bonus": bonus, "damage": damage, "traits": traits}


def commands() -> list[dict[str, Any]]:
    knife, sling = (
        _strike("Knife", 7, "1d4+2 piercing", "agile", "thrown-10"),
        _strike("Sling", 7, "1d6+1 bludgeoning", "range-increment-50"),
    )
    goblin = {
        "size": "small",
        "vision": "darkvision",
        "strikes": [knife, sling],
        "icon": "goblin",
        "perception": 5,
        "stealth": 6,
    }
    hero = {"side": "party", "hero_points": 1}
    caster = {"spell_attack": 9, "spell_dc": 19, "slots": {1: 3, 2: 2}}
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
            3,
            20,
            44,
            (9, 8, 7),
            **hero,
            icon="knight",
            perception=8,
            athletics=9,
            intimidation=6,
            reactions=["reactive-strike"],
            strikes=[_strike("Glaive", 11, "1d8+4 slashing", "reach", "deadly-d8")],
        ),
        _creature(
            "Wick",
            (8, 3),
            3,
            19,
            32,
            (6, 11, 8),
            **hero,
            icon="rogue",
            size="small",
            perception=9,
            athletics=5,
            acrobatics=9,
            stealth=11,
            vision="low-light",
            strikes=[
                _strike("Shortsword", 9, "1d6+4 piercing", "agile", "finesse"),
                _strike("Shortbow", 9, "1d6 piercing", "range-increment-60", "deadly-d10"),
            ],
        ),
        _creature(
            "Odo",
            (7, 5),
            3,
            18,
            38,
            (9, 5, 11),
            **hero,
            **caster,
            icon="cleric",
            speed=20,
            perception=9,
            athletics=7,
            vision="darkvision",
            shield={},
            reactions=["Shield Block"],
            strikes=[_strike("Mace", 7, "1d6+2 bludgeoning")],
            abilities=_spells("Heal", "Bless", "Fear", "Divine Lance", "Guidance"),
        ),
        _creature(
            "Selise",
            (6, 4),
            3,
            17,
            28,
            (6, 8, 8),
            **hero,
            **caster,
            icon="wizard",
            speed=30,
            perception=6,
            light=20,
            strikes=[_strike("Staff", 5, "1d4 bludgeoning")],
            abilities=_spells(
                "Breathe Fire", "Electric Arc", "Force Barrage", "Ignition", "Invisibility", "Noise Blast", "Shield"
            ),
        ),
        _creature(
            "Cellar Ogre",
            (18, 3),
            3,
            17,
            52,
            (11, 5, 6),
            size="large",
            icon="ogre",
            perception=5,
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
            2,
            18,
            34,
            (8, 9, 6),
            icon="soldier",
            perception=8,
            athletics=8,
            intimidation=7,
            reactions=["reactive-strike"],
            strikes=[_strike("Cutlass", 10, "1d8+3 slashing")],
        ),
        _creature("Goblin Lookout", (15, 6), 0, 16, 12, (4, 8, 3), **goblin),
        _creature("Goblin Slinger", (22, 3), 0, 16, 12, (4, 8, 3), **goblin),
        _creature("Goblin Lurker", (12, 1), 0, 16, 12, (4, 8, 3), hidden=True, **goblin),
    ]
