"""The feats and class features that the rulebook knows. A character's are as printed, so a name is enough."""

from app.encounter.model.ability import Ability
from app.encounter.rulebook.entries import ABILITIES, FEATS, present_slug
from app.i18n import _, term

_GRANTS = {"dhampir": "void-healing", "void-healing": "void-healing"}
_WEAKER_FROM = {"sneak-attack": "sneak-attacker"}
"""An archetype's feat gives a lesser form under the same name."""
_CHANGED_BY = {"rage": " Instinct"}
"""Part of the name of a feature that changes its figures."""


def known_feats(features: list[str], warnings: list[str]) -> list[Ability]:
    slugs = list(dict.fromkeys(present_slug(each.strip()) for each in features))
    had = (_GRANTS.get(each, each) for each in slugs if each in FEATS or each in _GRANTS)
    found = []
    for entry in (ABILITIES[each] for each in dict.fromkeys(had) if _WEAKER_FROM.get(each) not in slugs):
        words_in_name = _CHANGED_BY.get(entry.slug)
        for feature in [each for each in features if words_in_name and words_in_name in each][:1]:
            words = _("{name} has its basic figures. Edit it to add what {feature} changes.")
            warnings.append(words.format(name=term(entry.name), feature=feature))
        found.append(entry)
    return found
