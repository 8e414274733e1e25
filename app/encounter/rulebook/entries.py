"""The rules that are built in, by slug. Adding one takes an entry in `data/` and no code."""

import re
from collections import ChainMap
from collections.abc import Mapping
from functools import cache

from app.encounter.model.ability import Ability
from app.encounter.model.exploring import ExplorationActivity, Treatment
from app.encounter.model.feature import Feature, slug_of
from app.encounter.rulebook.chapters import FOLDER, Chapter, Fields, tables_of
from app.rules.checks.conditions import CONDITIONS


def _features(file: str) -> dict[str, Feature]:
    """One with traits is a passive, so that an immunity to them stops its steps."""
    return {
        slug_of(name): Ability(name=name, passive=True, **entry) if "traits" in entry else Feature(name=name, **entry)
        for name, entry in tables_of(FOLDER / file).items()
    }


def _abilities(file: str) -> dict[str, Ability]:
    return {slug_of(name): Ability(name=name, **entry) for name, entry in tables_of(FOLDER / file).items()}


def _as_a_spell(fields: Fields) -> Fields:
    """Unless it says otherwise, it takes two actions, and its `components` are concentrate and manipulate."""
    traits = [*fields.pop("components", ["concentrate", "manipulate"]), *fields.pop("traits", [])]
    return {"actions": 2, "traits": traits, **fields}


_BY_CONDITION = _features("conditions.toml")
CONDITION_RULES = {
    name: _BY_CONDITION[name].but(name=condition.label)
    for name, condition in CONDITIONS.items()
    if name in _BY_CONDITION
}
ITEM_TRAITS = _features("item_traits.toml") | _features("weapon_groups.toml") | _features("weapon_runes.toml")
CREATURE_TRAITS = _features("creature_traits.toml")
EVERYONE_HAS = _abilities("everyone.toml")
BASIC_ACTIONS = _abilities("basic_actions.toml")
WEAPON_ACTIONS = _abilities("weapon_actions.toml")
MOVEMENTS = _abilities("movements.toml")
SNEAK = _abilities("sneak.toml")["sneak"]
EXPLORATION = {
    slug_of(name): ExplorationActivity(name=name, **entry)
    for name, entry in tables_of(FOLDER / "exploration.toml").items()
}
TREATMENT = Treatment(**tables_of(FOLDER / "resting.toml")["treatment"])

FEATS = Chapter("classes", "feats")
"""With class features, heritages and the actions that they grant: all that a character can have."""
SPELLS = Chapter("spells", with_defaults=_as_a_spell)
ITEMS = Chapter("items")
MONSTER_ABILITIES = Chapter("monsters")
CHAPTERS = {"feat": FEATS, "spell": SPELLS, "item": ITEMS, "monster-ability": MONSTER_ABILITIES}
"""A name is unique within one, and may be in several."""
ABILITIES: Mapping[str, Ability] = ChainMap(FEATS, MONSTER_ABILITIES)  # type: ignore[arg-type]
"""What a bare name means on a creature's list."""
_RENAMED = {slug_of(old): slug_of(new) for old, new in tables_of(FOLDER / "renamed.toml").items()}
RENAMED_SPELLS: dict[str, str] = tables_of(FOLDER / "renamed_spells.toml")
_PRESENT_SPELLS = {old.casefold(): new for old, new in RENAMED_SPELLS.items()}


def present_spell(name: str) -> str:
    """The name that a spell has had since the remaster."""
    return _PRESENT_SPELLS.get(name.casefold(), name)


def present_slug(name: str) -> str:
    """Of a name in any language, from before the remaster or since."""
    return _RENAMED.get(slug_of(name), slug_of(name))


def ability_named(name: str) -> Ability | None:
    return ABILITIES.get(present_slug(name))


@cache
def set_facts() -> frozenset[str]:
    """These are false, and not unknown, for a creature that has no rule that sets them."""
    texts = (path.read_text(encoding="utf-8") for path in FOLDER.rglob("*.toml"))
    return frozenset(fact for text in texts for fact in re.findall(r'fact = "([^"]+)"', text))


def originals_of(ability: Ability) -> list[Ability]:
    """The entries of its name whose mechanics it has."""
    slug, mechanics = ability.slug, ("rules", "steps", "check", "damage", "effect", "outcomes", "heighten")
    groups = FEATS, SPELLS, MONSTER_ABILITIES, ITEMS, BASIC_ACTIONS, WEAPON_ACTIONS
    named = (group[slug] for group in groups if slug in group)
    return [each for each in named if all(getattr(each, name) == getattr(ability, name) for name in mechanics)]


def is_as_in_the_rulebook(ability: Ability) -> bool:
    return bool(originals_of(ability))
