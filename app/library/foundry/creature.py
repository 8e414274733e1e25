"""Creatures from Foundry's pf2e system."""

# ruff: noqa: RUF012 (pydantic copies a mutable default)

from typing import Any, Literal

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.passage import Passage
from app.encounter.model.sheet import ATTRIBUTES, Sheet, Speeds, Version
from app.encounter.model.versions import adjusted
from app.i18n import N_, _
from app.library.entries import CreatureFile
from app.library.foreign import Foreign
from app.library.foundry import known
from app.library.foundry.belongings import read_belongings, usable
from app.library.foundry.creature_items import ItemsReader
from app.library.foundry.defences import FoundryDefence, read_defences, read_regaining
from app.library.foundry.items import SIZE_NAMES, FoundryItem, FoundryTraits, Publication, Valued
from app.library.foundry.leniency import leniently
from app.rules.checks.knowledge import RARITIES
from app.rules.space.space import USUAL_REACH

_VISIONS = {"greater-darkvision": "greater-darkvision", "darkvision": "darkvision", "low-light-vision": "low-light"}
_NEEDED = "name", "level", "ac", "hp", "saves", "perception", "speed", "abilities", "strikes"
"""A fault in one of these refuses the creature, which would be wrong without it."""


class _Traits(FoundryTraits):
    rarity: str = "common"
    size: Valued[Literal["tiny", "sm", "med", "lg", "huge", "grg"]]


class _Details(Foreign):
    level: Valued[int]
    publication: Publication = Publication()


class _Pool(Foreign):
    max: int
    details: str | None = None
    negativeHealing: bool | None = None


class _OtherSpeed(Foreign):
    type: str
    value: int


class _Speed(Foreign):
    value: int | None
    otherSpeeds: list[_OtherSpeed] = []


class _Attributes(Foreign):
    ac: Valued[int]
    hp: _Pool
    speed: _Speed
    adjustment: Version | None = None
    hardness: Valued[int] | None = None
    immunities: list[FoundryDefence] = []
    weaknesses: list[FoundryDefence] = []
    resistances: list[FoundryDefence] = []


class _Sense(Foreign):
    type: str
    acuity: str | None = None
    range: int | None = None


class _Perception(Foreign):
    mod: int
    senses: list[_Sense] = []
    vision: bool = True

    def ours(self) -> dict[str, Any]:
        kinds = {sense.type for sense in self.senses}
        vision = next((ours for theirs, ours in _VISIONS.items() if theirs in kinds), "normal")
        others = [
            {
                "name": each.type.replace("-", " ").capitalize(),
                "acuity": each.acuity or "imprecise",
                "feet": min(each.range, 1_000),
            }
            for each in self.senses
            if each.type not in _VISIONS and each.range
        ]
        return {"perception": self.mod, "vision": vision if self.vision else "none", "senses": others[:10]}


class _Saves(Foreign):
    fortitude: Valued[int]
    reflex: Valued[int]
    will: Valued[int]


class _Skill(Foreign):
    base: int


class _Modifier(Foreign):
    mod: int = 0


class _Resources(Foreign):
    focus: _Pool | None = None


class _System(Foreign):
    details: _Details
    traits: _Traits
    attributes: _Attributes
    perception: _Perception
    saves: _Saves
    skills: dict[str, _Skill] = {}
    abilities: dict[str, _Modifier] = {}
    resources: _Resources = _Resources()


class FoundryCreature(Foreign):
    name: str
    system: _System
    items: list[FoundryItem]

    def read(self, warnings: list[str]) -> CreatureFile:
        system, stats, size = self.system, self.system.attributes, SIZE_NAMES[self.system.traits.size.value]
        reader = ItemsReader(self.name, size, self.items, system.traits.kept(), warnings)
        if stats.hardness and stats.hardness.value:
            stats.resistances.append(FoundryDefence(type="all-damage", value=stats.hardness.value))
        listed = {name: getattr(stats, name) for name in ("immunities", "weaknesses", "resistances")}
        abilities = reader.abilities
        if stats.hp.negativeHealing or any(map(known.gives_void_healing, self.items)):
            abilities = known.with_void_healing(abilities)
        if stats.hp.details:
            abilities.append(
                Ability(name=N_("Hit Points"), passive=True, description=(Passage(text=stats.hp.details[:500]),))
            )
        reaches = [strike.reach for strike in reader.strikes if strike.reach is not None]
        speeds = {each.type: each.value for each in stats.speed.otherSpeeds if each.type in Speeds.model_fields}
        fields = {
            "name": self.name.strip()[:80],
            "level": system.details.level.value,
            "size": size,
            "traits": [*system.traits.kept(), *{system.traits.rarity} & {*RARITIES}],
            "ac": stats.ac.value,
            "hp": stats.hp.max,
            "saves": {name: save.value for name, save in system.saves},
            "skills": {name: skill.base for name, skill in system.skills.items()} | reader.lores,
            **{name: system.abilities.get(name[:3], _Modifier()).mod for name in ATTRIBUTES},
            "speed": stats.speed.value or 0,
            "speeds": {way: min(feet, limits.SPEED_FEET) for way, feet in speeds.items()},
            "reach": min(USUAL_REACH[size], max(reaches, default=USUAL_REACH[size])),
            "focus": (system.resources.focus and system.resources.focus.max) or None,
            "abilities": abilities,
        }
        fields |= system.perception.ours() | reader.fields() | read_regaining(reader.left, warnings)
        fields |= (belongings := read_belongings(self.items))
        abilities += usable(belongings["inventory"], abilities)
        fields |= read_defences(listed, reader.left, system.traits.value, warnings)
        sheet = leniently(Sheet, fields, warnings, needed=_NEEDED)
        for strike in (strike for strike in sheet.strikes if strike.unchecked):
            warnings.append(_("The damage of {name} could not be read. Edit that Strike.").format(name=strike.name))
        sheet = adjusted(sheet, stats.adjustment) if stats.adjustment else sheet.filled_in()
        return CreatureFile(sheet, system.details.publication.title or "", warnings)
