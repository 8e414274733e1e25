"""The differences between two sheets, in words."""

from collections.abc import Iterable
from typing import Any

from app.encounter.differences import Difference
from app.i18n import N_, _, term
from app.rules.statistics import LABELS

_FIELDS: dict[str, str] = {str(name): label for name, label in LABELS.items()} | {
    "name": N_("Name"), "level": N_("Level"), "size": N_("Size"), "traits": N_("Traits"), "ac": N_("AC"),
    "hp": N_("HP"), "max_hp": N_("Max HP"), "temporary_hp": N_("Temporary HP"), "hero_points": N_("Hero Points"),
    "focus": N_("Focus Points"), "max_focus": N_("Max Focus Points"), "slots": N_("Slots left of rank"),
    "max_slots": N_("Max slots of rank"), "used_today": N_("Used today"), "speed": N_("Speed"), "speeds": N_("Speed"),
    "reach": N_("Reach"), "spell_attack": N_("Spell attack"), "spell_dc": N_("Spell DC"), "shield": N_("Shield"),
    "immunities": N_("Immunities"), "weaknesses": N_("Weaknesses"), "resistances": N_("Resistances"),
    "vision": N_("Vision"), "senses": N_("Sense"), "strikes": N_("Strike"), "reactions": N_("Reaction"),
    "abilities": N_("Spell or ability"), "bonus": N_("Bonus"), "damage": N_("Damage"), "mode": N_("Use it"),
    "range_increment": N_("Increment"), "rank": N_("Rank"), "actions": N_("Actions"), "prepared": N_("Usual rank"),
    "description": N_("Description"), "constitution": N_("Constitution"), "unchecked": N_("Not known in full"),
    "rolls_unaided": N_("Roll its saves without asking"), "actions_left": N_("Actions left"),
    "reaction_ready": N_("Reaction ready"), "saves": "", "skills": "", "value": "",
}  # fmt: skip
_OF_AN_ID = {"seat": N_("Its player is changed"), "portrait": N_("Its portrait is changed")}


def _label(step: str) -> str:
    """A field with no label, such as a Lore, is called what it is called."""
    return _(_FIELDS[step]) if step in _FIELDS else term(step[:1].upper() + step[1:].replace("_", " "))


def _value(value: Any) -> str:
    match value:
        case None:
            return "\N{EN DASH}"
        case bool():
            return _("yes") if value else _("no")
        case list():
            return ", ".join(map(_value, value))
        case dict():
            rest = dict(value)
            name = term(rest.pop("name", "") or rest.pop("type", ""))
            details = "; ".join(f"{_label(field).lower()} {_value(each)}".strip() for field, each in rest.items())
            return f"{name} ({details})" if name and details else name or details or _value(True)
    return term(str(value))


def _subject(difference: Difference) -> str:
    return " ".join(filter(None, map(_label, difference["path"])))


def _in_words(difference: Difference, *, both: str, only_new: str, only_old: str) -> str:
    old, new = difference["old"], difference["new"]
    if (field := difference["path"][0]) in _OF_AN_ID:
        return _(_OF_AN_ID[field])
    words = only_new if old is None else only_old if new is None else both
    return words.format(what=_subject(difference), old=_value(old), new=_value(new))


def changes_in_words(changes: Iterable[Difference]) -> list[str]:
    added, removed = _("{what}: added {new}"), _("{what}: removed {old}")
    return [_in_words(each, both="{what}: {old} → {new}", only_new=added, only_old=removed) for each in changes]


def kept_in_words(kept: Iterable[Difference]) -> list[str]:
    """`old` is what the file has, and `new` what the character has instead."""
    both, without = _("{what}: {new}, where the file has {old}"), _("{what}: without {old}")
    return [_in_words(each, both=both, only_new="{what}: {new}", only_old=without) for each in kept]
