"""Giving the effect of an ability or a step."""

import re
from typing import Any

from app.encounter.board.conditions import effects_on
from app.encounter.draft import Draft
from app.encounter.effects.lasting import end, give_effect
from app.encounter.model.creature import Creature
from app.encounter.model.feature import EffectRules
from app.encounter.model.occasion import Item
from app.encounter.queries.situation import R, Situation
from app.rules.checks.durations import Duration

_OF_THE_SOURCE = re.compile(r"@source(?:[.-][a-z][a-z0-9]*)+")


def _fixed(rule: R, at: Situation) -> R:
    """What a rule takes from its source is worked out now, since the source may change or leave."""
    formulas = {name: value for name, value in rule if isinstance(value, str) and "@source" in value}
    fixed = {
        name: _OF_THE_SOURCE.sub(lambda fact: f"({at.amount(fact[0])})", formula) for name, formula in formulas.items()
    }
    return (
        rule.but(**{name: each if "@" in each else at.amount(each) for name, each in fixed.items()}) if fixed else rule
    )


def give(
    draft: Draft, at: Situation, item: Item, target: Creature, rules: EffectRules, duration: Duration, **more: Any
) -> None:
    """The same effect twice does not stack: the newer replaces the older. So does one stance another."""
    if draft.creatures[target.id].dead:
        return
    bare = duration == Duration() and bool(rules.conditions) and not rules.beyond_conditions
    stance = "stance" in item.traits and target.id == at.bearer.id and not bare
    for older in effects_on(draft, target):
        alike = (older.conditions.keys(), older.blocks, older.private) == (
            rules.conditions.keys(),
            rules.blocks,
            bool(more.get("private")),
        )
        if older.slug == item.slug and alike and not older.area and not older.bare:
            if not rules.conditions or older.source == at.bearer.id or "source-moves" not in older.duration.until:
                draft.drop(older)
        elif stance and older.stance:
            end(draft, older, "replaced")
    rules = rules.but(
        modifiers=tuple(_fixed(each, at) for each in rules.modifiers),
        rules=tuple(_fixed(each, at) for each in rules.rules),
        temporary_hp=max(0, at.amount(rules.temporary_hp)),
    )
    if stance:
        duration = duration.but(source_conscious=True, until=tuple(dict.fromkeys((*duration.until, "fight-ends"))))
    give_effect(draft, target, item.name, rules, duration, source=at.bearer.id, bare=bare, stance=stance, **more)
