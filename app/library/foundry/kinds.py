"""The kind of entry that each type of Foundry's documents is."""

from typing import Literal

Kind = Literal["creature", "hazard", "spell", "action", "feat", "item", "effect"]

_ITEMS = ("ammo", "armor", "backpack", "book", "consumable", "equipment", "kit", "shield", "treasure", "weapon")
KINDS: dict[str, Kind] = {
    "npc": "creature", "hazard": "hazard", "spell": "spell", "action": "action", "feat": "feat", "heritage": "feat",
    "effect": "effect", **dict.fromkeys(_ITEMS, "item"),
}  # fmt: skip
"""By a document's type. Any other type is no entry of a library."""
