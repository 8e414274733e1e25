"""Strikes: whether one can be made, what goes into the roll, and what comes of it."""

from typing import Any

from app.encounter.board import can_act, conditions, distance, in_reach, layout, line_of_effect
from app.encounter.creature import Creature, Strike
from app.encounter.detection import detection
from app.encounter.draft import Draft
from app.encounter.frames import Acting, Striking, Targeting
from app.encounter.harm import hurt
from app.encounter.reactions import offer, threatens
from app.encounter.state import Encounter, in_order
from app.encounter.targeting import why_not_target
from app.encounter.timers import happened, lower_condition
from app.errors import NotFound, RuleRefusal
from app.i18n import N_, _
from app.rules.checks import Modifier, degree_of_success, multiple_attack_penalty, stacked
from app.rules.conditions import condition_modifiers
from app.rules.cover import COVER_BONUS, cover_between, is_between
from app.rules.dice import parse_formula
from app.rules.distance import RANGE_INCREMENTS, range_penalty
from app.rules.flanking import on_opposite_sides
from app.rules.senses import FLAT_CHECK_DC, LOCATED
from app.rules.space import Space

_COVER_NAMES = {"none": "", "lesser": N_("Lesser cover"), "standard": N_("Cover"), "greater": N_("Greater cover")}


def find_strike(creature: Creature, name: str) -> Strike | None:
    return next((strike for strike in creature.strikes if strike.name.casefold() == name.casefold()), None)


def need_strike(creature: Creature, name: str) -> Strike:
    if strike := find_strike(creature, name):
        return strike
    raise NotFound("no_such_strike", _("{name} has no Strike called {strike}.").format(name=creature.name, strike=name))


def is_ranged(state: Encounter, attacker: Creature, strike: Strike, target: Space) -> bool:
    """A thrown weapon is thrown only at what it cannot reach."""
    reaches = strike.melee and in_reach(state, attacker.space, target, strike.reach_for(attacker.usual_reach))
    return strike.increment is not None and not reaches


def why_not_strike(
    state: Encounter, attacker: Creature, strike: Strike, target: Creature | Space
) -> RuleRefusal | None:
    """`target` is a space when its square is guessed."""
    space, name = (target, _("That square")) if isinstance(target, Space) else (target.space, target.name)
    feet, reach = distance(state, attacker.space, space), strike.reach_for(attacker.usual_reach)
    if strike.increment is None and not in_reach(state, attacker.space, space, reach):
        words = _("{target} is {feet} ft away; {strike} reaches {reach} ft.")
        return RuleRefusal("out_of_reach", words.format(target=name, feet=feet, strike=strike.name, reach=reach))
    if strike.increment and range_penalty(increment=strike.increment, feet=feet) is None:
        words = _("{target} is {feet} ft away; {strike} goes no farther than {range} ft.")
        farthest = RANGE_INCREMENTS * strike.increment
        return RuleRefusal("out_of_range", words.format(target=name, feet=feet, strike=strike.name, range=farthest))
    if isinstance(target, Creature):
        if target.id == attacker.id:
            return RuleRefusal("restricted", _("{name} cannot Strike itself.").format(name=name))
        return why_not_target(state, attacker, target, Targeting(), attack=True)
    return None


def attack_modifiers(
    state: Encounter, attacker: Creature, strike: Strike, target: Space, earlier_attacks: int
) -> list[Modifier]:
    penalty = multiple_attack_penalty(earlier_attacks=earlier_attacks, agile="agile" in strike.traits)
    modifiers = [Modifier(N_("Multiple attack"), penalty), *condition_modifiers(conditions(state, attacker), "attack")]
    if strike.increment and is_ranged(state, attacker, strike, target):
        feet = min(distance(state, attacker.space, target), RANGE_INCREMENTS * strike.increment)
        modifiers.append(Modifier(N_("Range"), range_penalty(increment=strike.increment, feet=feet) or 0))
    return stacked(modifiers)


def is_flanked(state: Encounter, attacker: Creature, target: Creature, among: list[Creature]) -> bool:
    return attacker.longest_reach > 0 and any(
        ally.is_ally_of(attacker)
        and ally.longest_reach > 0
        and in_reach(state, ally.space, target.space, ally.longest_reach)
        and on_opposite_sides(attacker.space, ally.space, target.space)
        and can_act(state, ally)
        and threatens(state, ally, target.space)
        for ally in among
    )


def defence_modifiers(state: Encounter, attacker: Creature, strike: Strike, target: Creature) -> list[Modifier]:
    """Creatures that the attacker has not located give no cover, or the roll would give them away."""
    others = [
        each
        for each in state.creatures.values()
        if each.id not in (attacker.id, target.id) and not each.dead and not each.hidden
    ]
    between = [
        each.space
        for each in others
        if is_between(attacker.space, target.space, each.space) and detection(state, attacker, each) in LOCATED
    ]
    cover = cover_between(attacker.space, target.space, between, layout(state))
    modifiers = condition_modifiers(conditions(state, target), "ac")
    modifiers.append(Modifier(_COVER_NAMES[cover], COVER_BONUS[cover], "circumstance"))
    if not is_ranged(state, attacker, strike, target.space) and is_flanked(state, attacker, target, others):
        modifiers.append(Modifier(N_("Flanked"), -2, "circumstance"))
    if not state.for_players and detection(state, target, attacker) not in ("observed", "concealed"):
        modifiers.append(Modifier(N_("Unseen attacker"), -2, "circumstance"))
    return stacked(modifiers)


def advance_strike(draft: Draft, frame: Striking) -> None:
    if frame.ranged and offer(draft, frame, "ranged"):
        return
    draft.pop()
    attacker = draft.creatures[frame.creature]
    strike = find_strike(attacker, frame.strike)
    if strike is None:
        return
    if frame.square:
        _strike_square(draft, frame, attacker, strike, Space(frame.square, elevation=attacker.elevation))
    elif target := draft.creatures.get(frame.target or ""):
        _strike(draft, frame, attacker, strike, target)
    happened(draft, attacker, "attacks")
    lower_condition(draft, attacker, "hidden")
    draft.change(attacker, given_away=True)


def _strike_square(draft: Draft, frame: Striking, attacker: Creature, strike: Strike, space: Space) -> None:
    """The rolls are secret, and a miss does not say why."""
    draft.revealed = True
    there = [each for each in in_order(draft.creatures) if each.space.overlaps(space) and not each.dead]
    draft.tell("guessed", attacker, strike=strike.name)
    target = next((each for each in there if each.id != attacker.id), None)
    hit = (
        target
        and line_of_effect(draft, attacker.space, target.space)
        and _strike(draft, frame, attacker, strike, target)
    )
    draft.tell("guess_hit" if hit else "guess_missed", attacker)


def _strike(draft: Draft, frame: Striking, attacker: Creature, strike: Strike, target: Creature) -> bool:
    secret = frame.square is not None
    draft.revealed = True
    if dc := FLAT_CHECK_DC.get(detection(draft, attacker, target)):
        flat_die = frame.flat_die or draft.roll(20)
        draft.tell("flat_check", attacker, secret=secret, target=target, die=flat_die, dc=dc, passed=flat_die >= dc)
        if flat_die < dc:
            return False

    modifiers = attack_modifiers(draft, attacker, strike, target.space, frame.earlier_attacks)
    defences = defence_modifiers(draft, attacker, strike, target)
    die, bonus = frame.die or draft.roll(20), strike.bonus + sum(each.value for each in modifiers)
    ac = None if target.ac is None else target.ac + sum(each.value for each in defences)
    degree = None if ac is None else degree_of_success(die=die, modifier=bonus, dc=ac)

    # Players see the numbers of their own side of the roll.
    shown: dict[str, Any] = {"strike": strike.name, "degree": degree}
    kept: dict[str, Any] = {}
    (shown if attacker.in_party else kept).update(
        die=die, total=die + bonus, bonus=strike.bonus, modifiers=[each[:2] for each in modifiers]
    )
    (shown if target.in_party else kept).update(ac=ac, defences=[each[:2] for each in defences])
    subject = attacker if draft.public_mention(attacker) else target
    if subject is target:
        kept["strike"], shown["strike"] = strike.name, None
    draft.tell("strike", subject, secret=secret, gm=kept, attacker=attacker, target=target, **shown)
    if degree in ("failure", "critical_failure"):
        return False

    formula = parse_formula(strike.damage)
    damage = max(1, formula.roll(draft.roll)) if frame.damage is None else frame.damage
    if degree is None:
        draft.tell("damage_rolled", attacker, secret=secret, amount=damage, damage_type=formula.damage_type)
        return True
    critical = degree == "critical_success"
    hurt(draft, target, damage * 2 if critical else damage, formula.damage_type)
    if critical and frame.disrupts and draft.pending.frames and isinstance(draft.pending.frames[-1], Acting):
        draft.update_top(disrupted=True)
    return True
