"""Elite and weak versions of a creature."""

import re
from bisect import bisect_right
from typing import Any

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.affliction import AfflictionStage, AfflictStep
from app.encounter.model.check import Check
from app.encounter.model.feature import CheckStep, GiveStep, Outcome
from app.encounter.model.parts import mapped
from app.encounter.model.plain_steps import DamageStep
from app.encounter.model.sheet import Saves, Sheet, Version
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import added

# The starting levels at which the change of hit points grows, and each change.
_HIT_POINTS: dict[Version, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "elite": ((2, 5, 20), (10, 15, 20, 30)),
    "weak": ((1, 3, 6, 21), (0, -10, -15, -20, -30)),
}


def _raised(bonus: int, by: int) -> int:
    """It stops at the most and the least that a sheet holds."""
    return min(199, max(-99, bonus + by))


def _harder(damage: str | None, by: int) -> str | None:
    return damage if damage == "0" or not by else added(damage, f"0{by:+d}", 1)


def _dc(dc: int, by: int) -> int:
    return min(99, max(0, dc + by))


def _check(check: Check | None, by: int) -> Check | None:
    if check is None:
        return None
    bonus = None if check.bonus is None else _raised(check.bonus, by)
    return check.but(dc=check.dc and _dc(check.dc, by), bonus=bonus)


def _within(part: Any, by: int, more: int) -> Any:
    """Every DC and bonus, and the damage of every step and stage, however deep they lie."""
    if isinstance(part, Check):
        return _check(part, by)
    part = mapped(part, lambda each, _key: _within(each, by, more))
    if isinstance(part, AfflictStep | GiveStep) and part.dc:
        part = part.but(dc=_dc(part.dc, by))
    if isinstance(part, CheckStep | DamageStep | AfflictionStage):
        part = part.but(damage=_harder(part.damage, more))
    return part


def _harsher(outcomes: dict[Degree, Outcome], more: int) -> dict[Degree, Outcome]:
    """Where each result has dice of its own. Persistent damage stays as it is."""
    return {
        degree: each
        if "persistent" in (each.damage or "").partition(",")[0]
        else each.but(damage=_harder(each.damage, more))
        for degree, each in outcomes.items()
    }


def _ability(ability: Ability, by: int) -> Ability:
    """What can be used only so often changes its damage twice as much."""
    limited = ability.recharge or ability.per_day or (ability.rank and "cantrip" not in ability.traits)
    more = 2 * by if limited else by
    # Dice that a passive adds to a Strike do not bring the Strike's change a second time.
    own, description, text = 0 if ability.passive and ability.rules and ability.damage else more, [], ability.text
    for passage in ability.description:
        changed = passage.but(check=_check(passage.check, by), damage=_harder(passage.damage, own))
        if passage.check and changed.check and passage.check.dc:
            changed = changed.but(text=passage.text.replace(str(passage.check.dc), str(changed.check.dc)))
        changed = changed.but(text=changed.damage) if changed.damage and not changed.check else changed
        description.append(changed if passage.damage else changed.but(outcomes=_harsher(passage.outcomes, more)))
    now = {was.text: each.text for was, each in zip(ability.description, description, strict=True) if was.is_button}
    if text and now:
        written = "|".join(map(re.escape, sorted(now, key=len, reverse=True)))
        text = re.sub(rf"(?<![\w+-])(?:{written})(?![\w+-]| feet| rounds?)", lambda match: now[match[0]], text)
        text = text[: limits.NOTE]
    inner = {
        name: _within(getattr(ability, name), by, more) for name in ("check", "rules", "steps", "outcomes", "effect")
    }
    inner["outcomes"] = inner["outcomes"] if ability.damage else _harsher(inner["outcomes"], more)
    return ability.but(**inner, text=text, damage=_harder(ability.damage, own), description=tuple(description))


def adjusted(sheet: Sheet, version: Version) -> Sheet:
    sheet, way = sheet.filled_in(), 1 if version == "elite" else -1
    by, (levels, changes) = 2 * way, _HIT_POINTS[version]
    hp = sheet.max_hp and min(99_999, max(1, sheet.max_hp + changes[bisect_right(levels, sheet.level)]))
    steps = 2 if (sheet.level < 1 if version == "elite" else sheet.level == 1) else 1
    return sheet.but(
        version=version,
        level=min(30, max(-1, sheet.level + way * steps)),
        hp=hp,
        max_hp=hp,
        ac=sheet.ac and _raised(sheet.ac, by),
        perception=_raised(sheet.perception, by),
        saves=Saves(**{save: _raised(bonus, by) for save, bonus in sheet.saves}),
        skills={skill: _raised(bonus, by) for skill, bonus in sheet.skills.items()},
        spell_attack=_raised(sheet.spell_attack, by),
        spell_dc=_raised(sheet.spell_dc, by),
        spell_lists=tuple(
            each.but(dc=each.dc and _dc(each.dc, by), attack=each.attack and _raised(each.attack, by))
            for each in sheet.spell_lists
        ),
        strikes=tuple(
            _within(each, by, by).but(bonus=_raised(each.bonus, by), damage=_harder(each.damage, by))
            for each in sheet.strikes
        ),
        abilities=tuple(_ability(each, by) for each in sheet.abilities),
    )
