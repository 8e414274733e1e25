"""The weapons that are built in, and the traits that stand for their runes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from app.encounter.model.sheet import Strike
from app.encounter.rulebook.chapters import FOLDER, tables_of
from app.encounter.rulebook.entries import ITEM_TRAITS
from app.rules.value import slug

_OLD_RUNES = {"disrupting": "vitalizing"}
_MATERIALS = "adamantine", "cold-iron", "dawnsilver", "duskwood", "orichalcum", "silver"
STRIKING = "", "striking", "greater-striking", "major-striking"


class KnownWeapon(NamedTuple):
    damage_type: str = ""
    group: str | None = None
    traits: tuple[str, ...] = ()
    category: str = ""
    hands: int | None = None
    die: str = ""


def weapon(name: str) -> KnownWeapon | None:
    match tables_of(FOLDER / "weapons.toml").get(name.strip().lower().removesuffix(" - ranged"), "").split():
        case [category, hands, die, damage_type, group, *traits]:
            return KnownWeapon(damage_type, None if group == "-" else group, tuple(traits), category, int(hands), die)
    return None


def type_of(strike: Strike) -> str | None:
    """“hook sword”, from “+1 Hook Sword (off hand)”. One that the rulebook lacks has only its group to go by."""
    words = strike.name.partition(" (")[0].lower().split()
    return next(filter(weapon, (" ".join(words[start:]) for start in range(len(words)))), strike.group)


def rune_trait(name: str) -> str | None:
    """`greater-flaming-rune`, from “Flaming (Greater)” or `greaterFlaming`. None if the rulebook lacks it."""
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    words = sorted((_OLD_RUNES.get(each, each) for each in words), key=lambda each: each != "greater")
    trait = "-".join([*words, "rune"])
    return trait if trait in ITEM_TRAITS else None


def is_of_its_making(trait: str) -> bool:
    """A rune or a material, which handwraps and the like lend to every unarmed attack."""
    return trait in ("magical", *_MATERIALS) or trait.endswith("-rune")


def _read_runes(words: str) -> tuple[int, int, list[str]] | None:
    """The potency, the number of dice and the traits in “+1-striking-flaming-”."""
    potency, dice, traits = 0, 1, list[str]()
    while words:
        match = re.match(r"\+[1-4]-|((?:greater-|major-)?(?:ghost-touch|cold-iron|[a-z]+))-", words)
        if not match:
            return None
        word, words = match[1], words[match.end() :]
        if word is None:
            potency = int(match[0][1])
        elif word in STRIKING:
            dice = 1 + STRIKING.index(word)
        elif trait := word if word in _MATERIALS else rune_trait(word):
            traits.append(trait)
        else:
            return None
    return potency, dice, [*traits, *["magical"] * (potency > 0 or dice > 1)]


def with_its_throw(strike: Strike) -> list[Strike]:
    """A melee weapon that can be thrown is two Strikes, because throwing it uses Dexterity."""
    if not (feet := strike.feet_in("thrown")):
        return [strike]
    held = strike.but(traits=tuple(each for each in strike.traits if each != f"thrown-{feet}"))
    traits = (*held.traits[:28], "thrown", "thrown-melee")
    return [held, held.but(name=f"{strike.name[:70]} (thrown)", traits=traits, range_increment=feet)]


@lru_cache(maxsize=1_024)
def strikes_named(name: str) -> Sequence[Strike]:
    """Of a weapon such as “+1 Striking Longsword”, with nothing of its wielder's in them yet."""
    words = name[:70].split()
    for start in range(len(words)):
        known, runes = weapon(" ".join(words[start:])), _read_runes("".join(f"{slug(it)}-" for it in words[:start]))
        if known and runes and known.category != "unarmed":
            potency, dice, traits = runes
            damage = f"{dice}{known.die}" if known.die.startswith("d") else known.die
            fields = known._asdict() | {"traits": (*known.traits, *traits)[:30], "potency": potency}
            fields = {key: value for key, value in fields.items() if key in Strike.model_fields}
            return with_its_throw(Strike(name=name[:70], bonus=0, damage=f"{damage} {known.damage_type}", **fields))
    return []
