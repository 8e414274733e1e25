"""Setting up a check, and all that goes into it. Rolls, previews, prompts and buttons share this."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from app.encounter.board.conditions import conditions, effects_on
from app.encounter.board.geometry import area_coverage, distance, in_reach
from app.encounter.model.ability import Ability
from app.encounter.model.check import Check
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Effect
from app.encounter.model.feature import slug_of
from app.encounter.model.intent import Rolling
from app.encounter.model.occasion import NO_OCCASION, Occasion
from app.encounter.model.roll import Attempt, Roll
from app.encounter.model.rule import AddDice, ChangeDice, Ignore, Modify, RollTwice, SetDie, ShiftDegree
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter
from app.encounter.queries.applying import AppliedRule, R, rules_for
from app.encounter.queries.hands import hands_free, is_wielded
from app.encounter.queries.items import occasion_of_ability
from app.encounter.queries.modifiers import as_known, as_modifier, base_dc, beyond_totals, modifiers_on, total
from app.encounter.queries.position import Position, caught_off_guard, cover_modifier, position
from app.encounter.queries.variants import chosen_dc, chosen_statistic, statistics_to_roll
from app.encounter.queries.wielding import weapons_for
from app.i18n import N_
from app.rules.checks.degrees import DEGREES, Degree, Modifier, degree_of_success, multiple_attack_penalty
from app.rules.checks.difficulty import dc_by_level
from app.rules.checks.knowledge import dc_to_identify
from app.rules.checks.statistics import DOMAINS, MENTAL_SKILL, Statistic, domains
from app.rules.sight.cover import Cover
from app.rules.space.distance import RANGE_INCREMENTS, range_penalty

_USUAL_DC = 15
CHANGE_A_BONUS = Modify, SetDie
"""The kinds of rule by which `assess` gives a roller modifiers."""


class Chip(NamedTuple):
    """A rule that hangs on a fact that is not known. The roller may tick it."""

    name: str
    value: int | None


class Assessment(NamedTuple):
    occasion: Occasion
    modifiers: list[Modifier]
    defences: list[Modifier]
    dc: int | None
    where: Position | None


def kept(modifiers: Iterable[Modifier], rolling: Rolling) -> list[Modifier]:
    return [each for each in modifiers if each.name not in rolling.drop or (each.private and not rolling.by_gm)]


def rules_of(state: Encounter, attempt: Attempt, kind: type[R], occasion: Occasion) -> list[AppliedRule[R]]:
    return rules_for(state, state.creatures[attempt.roller], kind, occasion, attempt.counts_as, with_item=True)


def ignored_by(state: Encounter, attempt: Attempt, occasion: Occasion) -> set[str]:
    return {each.rule.what for each in rules_of(state, attempt, Ignore, occasion.ticking(attempt.rolling.tick))}


def assess(state: Encounter, attempt: Attempt) -> Assessment:
    roller, rolling = state.creatures[attempt.roller], attempt.rolling
    defender = state.creatures.get(attempt.defender or "")
    occasion, where = attempt.occasion.ticking(rolling.tick), None
    defences: list[Modifier] = []
    occasion = occasion.stating({"check:statistic": attempt.counts_as, "check:attack": "attack" in occasion.traits})
    if defender and "ac" in attempt.defence:
        where = position(state, roller, defender, melee=bool(occasion.facts.get("item:melee")))
        off_guard = kept(caught_off_guard(state, roller, defender, where, occasion), rolling)
        defences = [*where.cover_modifiers(rolling), *off_guard]
        occasion = occasion.stating({"target:cover": (rolling.cover or where.cover) in ("standard", "greater")})
        occasion = occasion.stating({"target:condition:off-guard": True} if off_guard else {})
    if defender:
        # Only the roller's own chips can be ticked.
        defences[:0] = modifiers_on(state, defender, attempt.defence, occasion.ticking(()))
    own = (*attempt.situational, *map(as_modifier, rules_of(state, attempt, Modify, occasion)))
    ignored = ignored_by(state, attempt, occasion) if own or defences else set()
    own = tuple(beyond_totals(roller, attempt.counts_as, occasion, own))
    modifiers = [each for each in own if each.value > 0 or ignored.isdisjoint((slug_of(each.name), each.type))]
    for each in rules_of(state, attempt, SetDie, occasion):
        if each.rule.proficiency_only:
            rank = roller.rank_in(attempt.statistic)
            modifiers = [Modifier(each.name, roller.level + 2 * (rank or 1) - attempt.bonus, "untyped")]
    defences = kept((each for each in defences if each.value < 0 or slug_of(each.name) not in ignored), rolling)
    dc = None if attempt.dc is None else attempt.dc + total(defences)
    return Assessment(occasion, kept([*modifiers, Modifier(N_("Other"), rolling.bonus)], rolling), defences, dc, where)


def chips_of(state: Encounter, attempt: Attempt, occasion: Occasion) -> list[Chip]:
    roller, found = state.creatures[attempt.roller], dict[str, Chip]()
    counts_as = {*attempt.counts_as, *["damage"] * ("action:strike" in occasion.facts)}
    for kind in (Modify, AddDice, ChangeDice, ShiftDegree, RollTwice, SetDie, Ignore):
        for rule, at, sure in rules_for(state, roller, kind, occasion, counts_as, with_item=True, in_doubt_too=True):
            if not sure and not at.held.private:
                value = at.amount(rule.value) if isinstance(rule, Modify) and rule.to != "damage" else None
                found.setdefault(at.held.name, Chip(at.held.name, value))
    return list(found.values())


class GradedCheck(NamedTuple):
    degree: Degree | None
    """None where there is no DC."""
    shifts: list[AppliedRule[ShiftDegree]]


def graded(state: Encounter, attempt: Attempt, assessed: Assessment, die: int) -> GradedCheck:
    if assessed.dc is None:
        return GradedCheck(None, [])
    degree = degree_of_success(die=die, modifier=attempt.bonus + total(assessed.modifiers), dc=assessed.dc)
    rolled = assessed.occasion.stating({"check:die": die})
    rules = [each for each in rules_of(state, attempt, ShiftDegree, rolled) if each.rule.only in (None, degree)]
    rules = sorted(
        (each for each in rules if each.name not in attempt.rolling.drop or each.at.held.private),
        key=lambda each: each.rule.by,
    )
    shifts = [*(each for each in rules[:1] if each.rule.by < 0), *(each for each in rules[-1:] if each.rule.by > 0)]
    shifted = DEGREES[min(max(DEGREES.index(degree) + sum(each.rule.by for each in shifts), 0), 3)]
    return GradedCheck(shifted, shifts if shifted != degree else [])


def as_rolled(assessed: Assessment, roll: Roll) -> Assessment:
    """Once the die is down, only rules that were given for this very check can add to its modifiers."""
    added = {each.name for each in assessed.occasion.added}
    later = (each for each in assessed.modifiers if each.name in added and each not in roll.modifiers)
    return assessed._replace(modifiers=[*roll.modifiers, *later])


def _multiple_attack(occasion: Occasion, earlier_attacks: int, strike: Strike | None = None) -> Modifier:
    agile = "agile" in (strike or occasion).traits
    penalty = multiple_attack_penalty(earlier_attacks=earlier_attacks, agile=agile)
    return Modifier(N_("Multiple attack"), penalty * ("attack" in occasion.traits))


def listed_bonus(creature: Creature, statistic: str) -> int:
    return creature.modifier(statistic) if statistic in DOMAINS else creature.skills.get(statistic, 0)


def plain_attempt(creature: Creature, statistic: str, occasion: Occasion = NO_OCCASION, **more: Any) -> Attempt:
    """A statistic as it stands on the sheet, or a Lore."""
    bonus, counts_as = listed_bonus(creature, statistic), domains(statistic) if statistic in DOMAINS else MENTAL_SKILL
    if occasion.origin is None and "skill" in counts_as:
        occasion = occasion.but(origin=creature.id)
    if occasion.origin == creature.id:
        # A Lore, or a skill of a stat block, is at least trained.
        rank = creature.rank_in(statistic)
        occasion = occasion.stating({"origin:rank": 1 if rank is None else rank})
    fields = {"bonus": bonus, "counts_as": tuple(sorted(counts_as)), "occasion": occasion}
    return Attempt(roller=creature.id, statistic=statistic, **fields | more)


def against(target: Creature, statistic: Statistic) -> dict[str, Any]:
    dc = target.ac if statistic == "ac" else base_dc(target, statistic)
    return {"dc": dc, "defender": target.id, "defence": tuple(sorted(domains(statistic, as_dc=True)))}


def _rolled_with(strike: Strike, statistic: Statistic) -> dict[str, Any]:
    counts_as = domains(statistic)
    if "unarmed" in strike.traits:
        counts_as.add("unarmed")
    if "brutal" in strike.traits:
        counts_as = counts_as - {"dexterity"} | {"strength"}
    elif "finesse" in strike.traits:
        counts_as = counts_as - {"strength"} | {"dexterity"}
    return {"bonus": strike.bonus, "counts_as": tuple(sorted(counts_as))}


def strike_attempt(
    state: Encounter, attacker: Creature, strike: Strike, occasion: Occasion, earlier_attacks: int
) -> Attempt:
    occasion = occasion.stating({"check:earlier-attacks": min(earlier_attacks, 2)})
    ranged, target = occasion.facts["item:ranged"], state.creatures.get(occasion.target or "")
    statistic: Statistic = "ranged" if ranged else "melee"
    situational = [_multiple_attack(occasion, earlier_attacks)]
    if strike.increment and ranged and target:
        feet = min(distance(state, attacker.space, target.space), RANGE_INCREMENTS * strike.increment)
        situational.append(Modifier(N_("Range"), range_penalty(increment=strike.increment, feet=feet) or 0))
    fields = _rolled_with(strike, statistic) | {"situational": tuple(situational)}
    return plain_attempt(attacker, statistic, occasion, **fields, **against(target, "ac") if target else {})


def listed_dc(user: Creature, ability: Ability, check: Check) -> dict[str, Any]:
    """What lowers all of a creature's DCs lowers those in its stat block too."""
    counts_as = domains("spell", as_dc=True) if ability.rank or check.dc is None else {"everything"}
    dc = user.spell_dc if check.dc is None else check.dc
    if check.dc is None and check.dc_of == "class":
        dc, counts_as = user.class_dc or user.spell_dc, {"everything"}
    elif check.dc is None and check.dc_of == "class-or-spell":
        dc, counts_as = max(user.class_dc or 0, user.spell_dc), {"everything"}
    elif check.dc is None and check.dc_of and check.dc_of not in ("class", "class-or-spell"):
        dc, counts_as = base_dc(user, check.dc_of), domains(check.dc_of, as_dc=True)
    return {"dc": dc, "defender": user.id, "defence": tuple(sorted(counts_as))}


def hold_on(state: Encounter, creature: Creature, ability: Ability) -> Effect | None:
    """What the ability would shake off. Of several, the hardest."""
    lowered = {name for outcome in ability.outcomes.values() for name in outcome.lowers}
    holds = (each for each in effects_on(state, creature) if lowered & each.conditions.keys())
    return max(holds, key=lambda each: each.dc or 0, default=None)


def save_attempt(
    state: Encounter,
    user: Creature,
    target: Creature,
    ability: Ability,
    occasion: Occasion,
    area: Area | None,
    rolling: Rolling,
) -> Attempt:
    assert ability.check and ability.check.save
    occasion = occasion.stating({"check:save": True})
    fields = listed_dc(user, ability, ability.check) | {"rolling": rolling}
    attempt = plain_attempt(target, ability.check.save, occasion, **fields)
    if area and ability.check.save == "reflex":
        covers = area_coverage(state, area)
        behind = all(square in covers.covered for square in target.space.squares() if square in covers.squares)
        return _against_an_area(attempt, rolling.cover or ("standard" if behind else "none"))
    return attempt


def _against_an_area(save: Attempt, cover: Cover) -> Attempt:
    occasion = save.occasion.stating({"target:cover": cover in ("standard", "greater"), "item:area": True})
    return save.but(occasion=occasion, situational=(cover_modifier(cover),))


def as_answered(save: Attempt, rolling: Rolling) -> Attempt:
    """A save that was asked for, with what its roller changes."""
    save = save.but(rolling=rolling)
    takes_cover = save.statistic == "reflex" and save.occasion.facts.get("item:area")
    return _against_an_area(save, rolling.cover) if rolling.cover and takes_cover else save


def recovery_dc(state: Encounter, creature: Creature) -> int:
    return 10 + conditions(state, creature).get("dying", 0) + total(modifiers_on(state, creature, {"recovery-dc"}))


def _dc_from(state: Encounter, target: Creature, check: Check) -> int:
    if check.dc_from == "level":
        return dc_by_level(target.level)
    return recovery_dc(state, target) if check.dc_from == "recovery" else dc_to_identify(target.level, target.traits)


def _weapon_used(state: Encounter, user: Creature, target: Creature | None, ability: Ability) -> Strike | None:
    """For a maneuver, where it has a bonus to lend, or where a bare hand will not do."""
    if not (weapons := [each for each in weapons_for(user, ability) if is_wielded(user, each)]):
        return None
    far = target and not in_reach(state, user.space, target.space, user.usual_reach)
    best = max(weapons, key=lambda each: (each.reach_for(user.usual_reach) if far else 0, each.potency))
    return best if far or best.potency or (user.counts_hands and hands_free(user) < 1) else None


def own_attempt(
    state: Encounter,
    user: Creature,
    target: Creature | None,
    ability: Ability,
    earlier_attacks: int,
    option: str | None = None,
) -> Attempt:
    """The check that an ability's user rolls, with the statistic that it chose, or else the best."""
    check = ability.check
    assert check
    occasion = occasion_of_ability(state, user, ability, target.id if target else None)
    harder = chosen_dc(check, option)
    if check.against:
        dc = against(target, check.against) if target else {}
    elif harder:
        dc = {"dc": harder.dc}
    elif check.dc_from:
        dc = {"dc": (check.dc or 0) + _dc_from(state, target, check)} if target else {}
        dc |= {"defender": target.id} if target and check.dc_from == "level" else {}
    else:
        hold = hold_on(state, user, ability)
        dc = {"dc": (hold and hold.dc) or _USUAL_DC if check.dc is None else check.dc}

    weapon = _weapon_used(state, user, target, ability)

    def using(statistic: str, strike: Strike | None) -> Attempt:
        lent = [Modifier(weapon.name, weapon.potency, "item")] if weapon else []
        fields = {"situational": (_multiple_attack(occasion, earlier_attacks, strike or weapon), *lent), **dc}
        fields |= _rolled_with(strike, "unarmed") if strike else {}
        if check.as_class:
            counts_as = "attack", "check", "constitution", "everything"
            fields |= {"bonus": (user.class_dc or user.spell_dc) - 10, "counts_as": counts_as}
        fields |= {} if check.bonus is None else {"bonus": check.bonus}
        counted = occasion.stating({"check:earlier-attacks": min(earlier_attacks, 2)})
        return plain_attempt(user, statistic, counted, **fields)

    unarmed = [each for each in user.strikes if "unarmed" in each.traits]
    chosen = chosen_statistic(user, check, option)
    usual = statistics_to_roll(state, user, check, occasion, harder.rank if harder else 0) or [check.rolled]
    attempts = [
        using(statistic, strike)
        for statistic in ((chosen,) if chosen else usual)
        for strike in (unarmed if statistic == "unarmed" and unarmed else [None])
    ]
    if len(attempts) == 1:
        return attempts[0]
    return max(attempts, key=lambda each: each.bonus + total(as_known(assess(state, each).modifiers)))
