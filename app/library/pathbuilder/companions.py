"""A Pathbuilder character's animal companions, familiars and eidolon. The file has their kinds, and no figures."""

# ruff: noqa: RUF012 (pydantic copies a mutable default)

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from app.encounter.model.ability import Ability
from app.encounter.model.feature import Rules, slug_of
from app.encounter.model.parts import replaced
from app.encounter.model.plain_steps import DamageStep
from app.encounter.model.sheet import Sheet
from app.encounter.rulebook.entries import FEATS
from app.i18n import N_, _, term
from app.library import builtin
from app.library.pathbuilder.eidolons import eidolon_figures
from app.library.pathbuilder.parts import ATTRIBUTE_OF, BuildPart, Text
from app.rules.checks.dice import added
from app.rules.checks.statistics import SAVES
from app.rules.sight.senses import Sense
from app.rules.space.space import SIZES, Size
from app.rules.value import Value

_ATTRIBUTES = "str", "dex", "con", "wis", "cha"
_SKILLS = [name for name in ATTRIBUTE_OF if name not in (*SAVES, "perception")]
_FAMILIAR_ABILITIES: dict[str, dict[str, Any]] = {
    "amphibious": {"speeds": {"swim": 25}},
    "burrower": {"speeds": {"burrow": 5}},
    "climber": {"speeds": {"climb": 25}},
    "flier": {"speeds": {"fly": 25}},
    "darkvision": {"vision": "darkvision"},
    "scent": {"senses": [{"name": "Scent"}]},
    "echolocation": {"senses": [{"name": "Echolocation", "acuity": "precise", "feet": 20}]},
    "tough": {},
    "independent": {},
}


class _Animal(Value):
    size: Size = "small"
    trait: str = "animal"
    modifiers: tuple[int, ...]
    hp: int
    skill: str
    vision: str = "low-light"
    senses: tuple[Sense, ...] = ()
    speeds: dict[str, int]
    strikes: dict[str, tuple[str, ...]]
    more: dict[str, str] = {}
    rules: Rules = ()


@cache
def _animals() -> dict[str, _Animal]:
    return {slug_of(name): _Animal(**entry) for name, entry in builtin.data("companions").items()}


class Pet(BuildPart):
    type: Text = ""
    name: Text = ""
    animal: Text = ""
    mature: bool | None = False
    incredible: bool | None = False
    incredibleType: Text = ""
    specializations: list[Text] | None = None
    armor: Text = ""
    abilities: list[Text] | None = None

    def called(self, what: str, master: Sheet) -> str:
        """Pathbuilder writes “Rex - Young Wolf”, or with no name of its own only “Young Wolf”."""
        own, *kind = re.split(r" [-\u2013\u2014] ", self.name)
        named = own.strip() and (kind or what.casefold() not in own.casefold())
        return own.strip()[:80] if named else f"{what[:30]} ({master.name[:45]})"

    @property
    def advance(self) -> str:
        return self.incredibleType.lower() if self.mature and self.incredible else ""


def _grown(animal: _Animal, pet: Pet) -> tuple[dict[str, int], dict[str, int], int]:
    """Its attribute modifiers, its proficiency ranks and its size."""
    modifiers = dict(zip(_ATTRIBUTES, animal.modifiers, strict=True)) | {"int": -4}
    ranks = dict.fromkeys((*SAVES, "perception", "acrobatics", "athletics", "unarmed", animal.skill), 1)
    size, nimble, savage = SIZES.index(animal.size), pet.advance == "nimble", pet.advance == "savage"
    for _stage in range(bool(pet.mature) + (nimble or savage)):
        modifiers |= {name: modifiers[name] + 1 for name in ("str", "dex", "con", "wis")}
    if pet.mature:
        ranks |= dict.fromkeys((*SAVES, "perception"), 2)
        ranks |= {name: ranks.get(name, 0) + 1 for name in ("intimidation", "stealth", "survival")}
    if nimble or savage:
        modifiers["dex" if nimble else "str"] += 1
        ranks["acrobatics" if nimble else "athletics"] = 2
    if pet.specializations:
        modifiers |= {"dex": modifiers["dex"] + 1, "int": -2}
        ranks |= dict.fromkeys((*SAVES, "perception"), 3) | {"unarmed": 2}
    return modifiers, ranks, min(SIZES.index("large"), size + bool(pet.mature) + savage)


def _animal_figures(animal: _Animal, pet: Pet, level: int) -> dict[str, Any]:
    modifiers, ranks, size = _grown(animal, pet)
    special = bool(pet.specializations)

    def total(name: str, attribute: str) -> int:
        return modifiers[attribute] + (level + 2 * ranks[name] if name in ranks else 0)

    dice, extra = 1 + bool(pet.mature) + special, {"nimble": 2, "savage": 3}.get(pet.advance, 0) * (1 + special)
    strikes = []
    for name, (die, type, *traits) in animal.strikes.items():
        more = [added(each, each, special) for each in filter(None, [animal.more.get(name)])]
        strikes.append({
            "name": name,
            "bonus": max(total("unarmed", each) for each in ("str", "dex" if "finesse" in traits else "str")),
            "damage": ", ".join(filter(None, [f"{dice}{die}+{modifiers['str'] + extra} {type}", *more])),
            "traits": [*traits, "unarmed", *["magical"] * bool(extra)],
            "rules": animal.rules,
        })  # fmt: skip
    return {
        "size": SIZES[size],
        "reach": 5,
        "traits": [animal.trait, "minion"],
        "ac": 10 + level + 2 + modifiers["dex"],
        "hp": animal.hp + level * (6 + modifiers["con"]),
        "saves": {name: total(name, ATTRIBUTE_OF[name]) for name in SAVES},
        "perception": total("perception", "wis"),
        "skills": {name: total(name, ATTRIBUTE_OF[name]) for name in _SKILLS},
        "ranks": ranks,
        "constitution": modifiers["con"],
        "speed": animal.speeds["land"],
        "speeds": {way: feet for way, feet in animal.speeds.items() if way != "land"},
        "vision": animal.vision,
        "senses": animal.senses,
        "strikes": strikes,
    }


def _support(pet: Pet) -> Ability:
    """A nimble or savage companion's has twice the dice."""
    support = FEATS[slug_of(f"Support ({pet.animal})")]
    if not pet.advance:
        return support
    return replaced(support, DamageStep, lambda step: step.but(damage=added(step.damage, step.damage, 1)))


def _companion(pet: Pet, master: Sheet, warnings: list[str]) -> dict[str, Any]:
    name, animal = pet.called(pet.animal or N_("Companion"), master), _animals().get(slug_of(pet.animal or "-"))
    fields = {"name": name, "bond": {"kind": "companion", "independent": bool(pet.mature)}}
    if animal is None:
        words = _("The file has no figures for {name}, and its kind is not built in. The GM can edit it to give them.")
        warnings.append(words.format(name=name))
        return fields | {"traits": ["minion"]}
    left = [
        *[term(N_("Advanced maneuver"))] * bool(pet.advance),
        *[pet.incredibleType] * (pet.advance not in ("", "nimble", "savage")),
        *(pet.specializations or ()),
        *[pet.armor] * (pet.armor not in ("", "Unarmored")),
    ]
    if left:
        warnings.append(_("The figures of {name} leave out: {names}.").format(name=name, names=", ".join(left)))
    return fields | _animal_figures(animal, pet, master.level) | {"abilities": [_support(pet)]}


def _familiar(pet: Pet, master: Sheet, casting: int, warnings: list[str]) -> dict[str, Any]:
    """`casting` is its master's spellcasting modifier, which it uses if that is more than 3."""
    name, level = pet.called(N_("Familiar"), master), master.level
    had = {each.strip().lower(): each for each in pet.abilities or () if each.strip()}
    given = [_FAMILIAR_ABILITIES[each] for each in had if each in _FAMILIAR_ABILITIES]
    if left := [written for each, written in had.items() if each not in _FAMILIAR_ABILITIES]:
        warnings.append(_("The figures of {name} leave out: {names}.").format(name=name, names=", ".join(left)))
    keen = level + max(3, casting)
    return {
        "name": name,
        "bond": {"kind": "familiar", "independent": "independent" in had},
        "size": "tiny",
        "traits": ["animal", "minion"],
        "ac": master.ac,
        "saves": master.saves,
        "hp": level * (7 if "tough" in had else 5),
        "perception": keen,
        "skills": dict.fromkeys(_SKILLS, level) | {"acrobatics": keen, "stealth": keen},
        "speeds": {way: feet for each in given for way, feet in each.get("speeds", {}).items()},
        "vision": next((each["vision"] for each in given if "vision" in each), "low-light"),
        "senses": [sense for each in given for sense in each.get("senses", ())],
    }


def _eidolon(pet: Pet, master: Sheet, features: list[str], warnings: list[str]) -> dict[str, Any]:
    name, figures = pet.called(N_("Eidolon"), master), eidolon_figures(master, features)
    words = (
        _("{name} has the usual figures of its kind, without its evolutions or your armor's runes. Check them.")
        if figures
        else _("The file has no figures for {name}. The GM can edit it to give its AC, saves, skills and Strikes.")
    )
    warnings.append(words.format(name=name))
    shares = N_("It shares hit points with its summoner. Where one effect reaches both, count only the greater amount.")
    bond = Ability(name=N_("Shared life"), passive=True, text=shares)
    fields = {"name": name, "bond": {"kind": "eidolon"}, "traits": ["eidolon"], "hp": master.max_hp}
    return fields | {"abilities": [bond]} | (figures or {})


def companions_of(
    master: Sheet, pets: list[Pet], features: list[str], casting: int, warnings: list[str]
) -> Iterator[Sheet]:
    """None has its master yet, who has no id."""
    if "Manifest Eidolon" in features and not any("eidolon" in each.type.lower() for each in pets):
        pets = [*pets, Pet(type="Eidolon")]
    for pet in pets:
        if "eidolon" in pet.type.lower():
            fields = _eidolon(pet, master, features, warnings)
        elif pet.type.lower() in ("familiar", "pet"):
            fields = _familiar(pet, master, casting, warnings)
        else:
            fields = _companion(pet, master, warnings)
        yield Sheet.model_validate({"side": "party", "level": master.level} | fields).filled_in()
