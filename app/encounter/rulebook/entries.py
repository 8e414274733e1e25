"""The rules that are built in, by slug. Adding one takes an entry in `data/` and no code."""

import tomllib
from pathlib import Path
from typing import Any

from app.encounter.model.ability import Ability
from app.encounter.model.feature import Feature, nested, slug_of
from app.encounter.model.rule import SetFact
from app.rules.checks.conditions import CONDITIONS

_FOLDER = Path(__file__).parent / "data"


def _entries(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _features(file: str) -> dict[str, Feature]:
    return {slug_of(name): Feature(name=name, **entry) for name, entry in _entries(_FOLDER / file).items()}


def _abilities(*paths: Path) -> dict[str, Ability]:
    return {slug_of(name): Ability(name=name, **entry) for path in paths for name, entry in _entries(path).items()}


_BY_CONDITION = _features("conditions.toml")
CONDITION_RULES = {
    name: _BY_CONDITION[name].but(name=condition.label)
    for name, condition in CONDITIONS.items()
    if name in _BY_CONDITION
}
ITEM_TRAITS = _features("item_traits.toml")
CREATURE_TRAITS = _features("creature_traits.toml")
EVERYONE_HAS = _abilities(_FOLDER / "everyone.toml")
BASIC_ACTIONS = _abilities(_FOLDER / "basic_actions.toml")
MOVEMENTS = _abilities(_FOLDER / "movements.toml")
SNEAK = _abilities(_FOLDER / "sneak.toml")["sneak"]
ABILITIES = _abilities(*sorted((_FOLDER / "abilities").glob("*.toml")))
"""Feats and monsters' abilities."""
FEATS = {slug_of(name) for name in _entries(_FOLDER / "abilities" / "feats.toml")}
"""The slugs of those that a character can have. A monster's ability may share its name with an unlike feat."""
_RENAMED = {slug_of(old): slug_of(new) for old, new in _entries(_FOLDER / "renamed.toml").items()}


def present_slug(name: str) -> str:
    """Of a name in any language, from before the remaster or since."""
    return _RENAMED.get(slug_of(name), slug_of(name))


def ability_named(name: str) -> Ability | None:
    return ABILITIES.get(present_slug(name))


SET_FACTS = {
    part.fact
    for group in (CONDITION_RULES, CREATURE_TRAITS, EVERYONE_HAS, BASIC_ACTIONS, ABILITIES)
    for part in nested(group)
    if isinstance(part, SetFact)
}
"""These are false, and not unknown, for a creature that has no rule that sets them."""


def is_as_in_the_rulebook(ability: Ability) -> bool:
    entry = ABILITIES.get(ability.slug) or BASIC_ACTIONS.get(ability.slug)
    mechanics = "rules", "steps", "check", "damage", "effect", "outcomes"
    return entry is not None and all(getattr(entry, name) == getattr(ability, name) for name in mechanics)
