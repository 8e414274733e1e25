"""Catching a misspelt damage type, defence or trait as it is typed, since it would never match anything."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationInfo

from app.i18n import _, term
from app.rules.checks.conditions import CONDITIONS
from app.rules.value import Trait

TYPED = {"typed": True}
"""The context in which to validate what a person has typed. What is stored or imported is taken as it is."""

CATEGORIES = {"persistent", "precision", "splash"}
_TYPES = CATEGORIES | {
    "bludgeoning", "piercing", "slashing", "acid", "bleed", "cold", "electricity", "fire", "force", "mental", "poison",
    "sonic", "spirit", "vitality", "void", "untyped", "healing",
}  # fmt: skip
_KINDS = _TYPES | CONDITIONS.keys() | {
    "all", "physical", "area", "critical-hits", "nonlethal", "spells", "magical", "non-magical", "holy", "unholy",
    "adamantine", "cold-iron", "dawnsilver", "duskwood", "orichalcum", "silver", "ghost-touch", "axe-vulnerability",
    "arrow-vulnerability", "air", "earth", "metal", "water", "wood", "light", "alchemical", "auditory", "curse",
    "death", "disease", "emotion", "fear", "fortune", "misfortune", "illusion", "inhaled", "olfactory", "polymorph",
    "possession", "scrying", "sleep", "visual",
}  # fmt: skip
_TRAITS_WITH_DICE = {"deadly", "fatal", "fatal-aim", "jousting", "two-hand"}
_ALSO_RIGHT = {"magic", "energy", "good", "evil", "chaotic", "lawful", "positive", "negative", "plant", "radiation"}


def _nearest(word: str, known: Collection[str]) -> str | None:
    """A word like none that is known is a table's own, and is let be."""
    if word in _KINDS or word in _ALSO_RIGHT:
        return None
    return next(iter(get_close_matches(word, known, n=1, cutoff=0.7)), None)


def _refuse(word: str, meant: str | None) -> None:
    if meant:
        raise ValueError(_("“{word}” would match nothing: write “{meant}”").format(word=word, meant=term(meant)))


def damage_type_as_typed(word: str, info: ValidationInfo) -> str:
    if info.context is TYPED and word:
        words = word.split("-")
        # In `magical slashing`, as in `persistant bleed`, the type is lost among the other words.
        slips = (_nearest(each, _TYPES) for each in words)
        lost = (each for each in words if each in _TYPES - CATEGORIES and word not in _KINDS)
        _refuse(" ".join(words), next(filter(None, slips), None) or next(lost, None))
    return word


def _kind_as_typed(word: str, info: ValidationInfo) -> str:
    """A known one may be narrowed, as in `magical-silver`."""
    if info.context is TYPED and not any(word.endswith(f"-{each}") for each in _KINDS):
        _refuse(word, _nearest(word, _KINDS))
    return word


def traits_as_typed(traits: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
    for trait in traits if info.context is TYPED else ():
        if (match := re.fullmatch(r"(.+)-\d?d\d+", trait)) and match[1] not in _TRAITS_WITH_DICE:
            words = _("the trait “{trait}” would add no dice: give them by an ability, or by an `add-dice` rule")
            raise ValueError(words.format(trait=trait))
    return traits


DamageType = Annotated[Trait, AfterValidator(damage_type_as_typed)]
Kind = Annotated[Trait, AfterValidator(_kind_as_typed)]
"""What a defence is against: a damage type, a trait, a material or a condition."""
Kinds = Annotated[tuple[Kind, ...], Field(max_length=30)]
