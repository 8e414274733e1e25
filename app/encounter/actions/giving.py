"""Giving the effect of an ability or a step."""

import re
from typing import Any

from app import limits
from app.encounter.board.conditions import effects_on
from app.encounter.draft import Draft
from app.encounter.effects.allowance import maker_now
from app.encounter.effects.lasting import end, give_effect
from app.encounter.model.creature import Creature
from app.encounter.model.feature import EffectRules
from app.encounter.model.frames import Acting, Running
from app.encounter.model.occasion import Item
from app.encounter.model.parts import replaced
from app.encounter.model.rule import AddDice
from app.encounter.queries.applying import R
from app.encounter.queries.authors import is_overloaded
from app.encounter.queries.situation import Situation
from app.rules.checks.dice import parse_damage
from app.rules.checks.durations import Duration

_OF_THE_SOURCE = re.compile(r"@(?:source|previous)(?:[.-][a-z][a-z0-9]*)+")
_AMOUNTS = {"value", "times", "die", "feet", "flat_dc", "bonus", "ac"}


def has_room(draft: Draft, rules: EffectRules | None) -> bool:
    """A seat's rules go on through the commands of others, where it cannot be refused, so they stop short instead."""
    frame, maker = draft.doing, maker_now(draft)
    if maker is None or not isinstance(frame, Acting | Running):
        return True
    full = frame.rolling.maker and sum(each.maker == maker for each in draft.effects.values()) >= limits.EFFECTS // 10
    if full or (rules and (rules.rules or rules.modifiers) and is_overloaded(draft, maker)):
        draft.tell("cut_short", secret=True)
        return False
    return True


def _fixed(rule: R, at: Situation) -> R:
    """What a rule takes from its source, or from the step before, is worked out now, since those will not last."""
    last = at.bearer.last_spell
    if isinstance(rule, AddDice) and rule.like_spell:
        dice = parse_damage(rule.damage or "1")[0]
        dice = dice._replace(type=(last and last.damage_type) or dice.type)
        rule = rule.but(damage=str(dice), like_spell=False)
    formulas = {name: value for name, value in rule if name in _AMOUNTS and _OF_THE_SOURCE.search(str(value))}
    fixed = {
        name: _OF_THE_SOURCE.sub(lambda fact: f"({at.amount(fact[0])})", formula) for name, formula in formulas.items()
    }
    return (
        rule.but(**{name: each if "@" in each else at.amount(each) for name, each in fixed.items()}) if fixed else rule
    )


def _at_rank(rules: EffectRules, rank: int) -> EffectRules:
    """The rank of the spell that gives an effect is written into it, at any depth."""
    return replaced(rules, str, lambda text: text.replace("@feature.rank", str(rank)))


def give(
    draft: Draft, at: Situation, item: Item, target: Creature, rules: EffectRules, duration: Duration, **more: Any
) -> None:
    """The same effect twice does not stack: the newer replaces the older. So does one stance another."""
    if draft.creatures[target.id].dead or not has_room(draft, rules):
        return
    bare = duration == Duration() and bool(rules.conditions) and not rules.beyond_conditions
    stance = "stance" in item.traits and target.id == at.bearer.id and not bare
    kept = 0
    for older in effects_on(draft, target):
        if older.private != bool(more.get("private")):
            continue
        alike = (older.conditions.keys(), older.blocks) == (rules.conditions.keys(), rules.blocks)
        # An immunity to one creature's ability does not replace that to another's.
        alike = alike and not (older.is_an_immunity and older.immunity != "anyone" and older.source != at.bearer.id)
        if older.slug == item.slug and alike and not older.area and not older.bare:
            if not rules.conditions or older.source == at.bearer.id or "source-moves" not in older.duration.until:
                draft.drop(older)
                # Temporary hit points that no effect held would never run out.
                kept = min(older.temporary_hp, draft.creatures[target.id].temporary_hp)
        elif stance and older.stance:
            end(draft, older, "replaced")
    if rank := at.amount("@feature.rank or @self.last-spell"):
        rules = _at_rank(rules, rank)
    rules = rules.but(
        modifiers=tuple(_fixed(each, at) for each in rules.modifiers),
        rules=tuple(_fixed(each, at) for each in rules.rules),
        temporary_hp=max(kept, at.amount(rules.temporary_hp)),
    )
    if stance:
        duration = duration.but(source_conscious=True, until=tuple(dict.fromkeys((*duration.until, "fight-ends"))))
    more |= {"bare": bare, "stance": stance, "vouched": not at.is_a_seats}
    give_effect(draft, target, item.name, rules, duration, source=at.bearer.id, **more)
