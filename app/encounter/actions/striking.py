"""Strikes: whether one can be made, what goes into the roll, and what comes of it."""

from app.encounter.board.geometry import distance, in_reach, line_of_effect
from app.encounter.checks.rolls import finds_its_mark, marked, roll_attack
from app.encounter.damage.blows import deal, start_persistent
from app.encounter.draft import Draft
from app.encounter.effects.stealth import give_away
from app.encounter.model.ability import Targeting
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Acting, Striking
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter, in_order
from app.encounter.queries.modifiers import as_known, is_off_guard, modifiers_on, total
from app.encounter.queries.targeting import why_not_target
from app.encounter.triggers.reactions import offer
from app.errors import NotFound, RuleRefusal
from app.i18n import N_, _, term
from app.rules.checks.damage import Part, roll_parts, shared
from app.rules.checks.degrees import Modifier, multiple_attack_penalty
from app.rules.checks.dice import Formula, parse_damage
from app.rules.checks.statistics import Domain, Statistic, domains
from app.rules.space.distance import RANGE_INCREMENTS, range_penalty
from app.rules.space.space import SQUARE_FEET, Space


def find_strike(creature: Creature, name: str) -> Strike | None:
    return next((strike for strike in creature.strikes if strike.name.casefold() == name.casefold()), None)


def need_strike(creature: Creature, name: str) -> Strike:
    if strike := find_strike(creature, name):
        return strike
    raise NotFound(
        "no_such_strike", _("{name} has no Strike called {strike}.").format(name=term(creature.name), strike=term(name))
    )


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
        return RuleRefusal(
            "out_of_reach", words.format(target=term(name), feet=feet, strike=term(strike.name), reach=reach)
        )
    if strike.farthest and feet > strike.farthest:
        words = _("{target} is {feet} ft away; {strike} goes no farther than {range} ft.")
        return RuleRefusal(
            "out_of_range", words.format(target=term(name), feet=feet, strike=term(strike.name), range=strike.farthest)
        )
    if isinstance(target, Creature):
        if target.id == attacker.id:
            return RuleRefusal("restricted", _("{name} cannot Strike itself.").format(name=term(name)))
        return why_not_target(state, attacker, target, Targeting(), attack=True)
    return None


def attack_modifiers(
    state: Encounter, attacker: Creature, strike: Strike, target: Space, earlier_attacks: int
) -> list[Modifier]:
    ranged = is_ranged(state, attacker, strike, target)
    statistic: Statistic = "ranged" if ranged else "melee"
    penalty = multiple_attack_penalty(earlier_attacks=earlier_attacks, agile="agile" in strike.traits)
    counts_as = domains(statistic)
    if "brutal" in strike.traits:
        counts_as = counts_as - {"dexterity"} | {"strength"}
    elif "finesse" in strike.traits:
        counts_as = counts_as - {"strength"} | {"dexterity"}
    modifiers = [Modifier(N_("Multiple attack"), penalty), *modifiers_on(state, attacker, counts_as)]
    if strike.increment and ranged:
        feet = min(distance(state, attacker.space, target), RANGE_INCREMENTS * strike.increment)
        modifiers.append(Modifier(N_("Range"), range_penalty(increment=strike.increment, feet=feet) or 0))
        modifiers.append(Modifier(N_("Volley"), -2 * (feet <= (strike.feet_in("volley") or -1))))
    return modifiers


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
    give_away(draft, attacker)


def _strike_square(draft: Draft, frame: Striking, attacker: Creature, strike: Strike, space: Space) -> None:
    """The rolls are secret, and a miss does not say why."""
    draft.revealed = True
    there = (each for each in in_order(draft.creatures) if each.space.overlaps(space) and not each.dead)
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
    if not finds_its_mark(draft, attacker, target, frame.rolling, secret=secret):
        return False
    modifiers = attack_modifiers(draft, attacker, strike, target.space, frame.earlier_attacks)
    degree = roll_attack(
        draft,
        attacker,
        target,
        strike.name,
        strike.bonus,
        modifiers,
        frame.rolling,
        melee=not frame.ranged,
        secret=secret,
    )
    if (sneak := strike.dice_of("sneak-attack")) and is_off_guard(draft, attacker, target, melee=not frame.ranged):
        strike = strike.but(damage=f"{strike.damage}, {Formula(sneak, 0, category='precision')}")
    formulas = parse_damage(strike.damage)
    splash = roll_parts([each for each in formulas if each.category == "splash"], draft.roll, None)
    if degree in ("failure", "critical_failure"):
        if splash and degree == "failure":
            deal(draft, target, splash, (*strike.traits, "splash"))
        return False

    if strike.effects:
        draft.tell(
            "strike_effects", attacker, secret=secret or not attacker.in_party, effects=", ".join(strike.effects)
        )
    if strike.damage == "0":
        return True
    critical = degree == "critical_success"
    doubled = critical and "critical-hits" not in target.immunities
    parts, known = (
        each + splash for each in _damage(draft, frame, attacker, strike, critical=critical, doubled=doubled)
    )
    known, typed = known if attacker.in_party else parts, frame.rolling.damage is not None
    if degree is None:
        draft.tell(
            "damage_rolled",
            attacker,
            secret=secret,
            gm={"amount": sum(part.amount for part in parts)} | marked(typed),
            amount=sum(part.amount for part in known),
            damage_type=parts[0].type,
        )
        return True
    if critical and frame.disrupts and draft.pending.frames and isinstance(draft.pending.frames[-1], Acting):
        draft.update_top(disrupted=True)
    rolled = shared(strike.damage, 1 + doubled) if attacker.in_party else None
    dealt = deal(
        draft,
        target,
        parts,
        strike.traits,
        critical=critical,
        attacker=attacker,
        rolled=rolled,
        known_parts=known,
        typed=typed,
    )
    if dealt or not any(part.amount for part in parts):
        for formula in (each for each in formulas if each.category == "persistent"):
            start_persistent(draft, target, formula.times(1 + doubled))
    for other in in_order(draft.creatures) if splash else ():
        if other.id != target.id and not other.dead and distance(draft, other.space, target.space) <= SQUARE_FEET:
            deal(draft, other, splash, (*strike.traits, "splash"))
    return True


def _damage(
    draft: Draft, frame: Striking, attacker: Creature, strike: Strike, *, critical: bool, doubled: bool
) -> tuple[list[Part], list[Part]]:
    """As it is, and as the players would work it out.

    Fatal changes the dice before doubling. It and deadly each add theirs afterwards.
    """
    formulas = [each for each in parse_damage(strike.damage) if each.category in ("", "precision")]
    if not formulas:
        return [Part(0)], [Part(0)]
    weapon, fatal, deadly = formulas[0], strike.dice_of("fatal") * critical, strike.dice_of("deadly") * critical
    if fatal:
        formulas[0] = weapon._replace(dice=fatal[:1] * len(weapon.dice))
    if len(deadly) == 1:
        deadly *= max(1, len(weapon.dice) - 1)
    parts = [
        part._replace(type=part.type or weapon.type) for part in roll_parts(formulas, draft.roll, frame.rolling.damage)
    ]
    counts_as: set[Domain] = {"damage"} if frame.ranged and not strike.melee else {"damage", "melee-damage"}
    extra = [Part(draft.roll(sides), weapon.type) for sides in (*fatal[:1], *deadly)]
    modifiers, typed = modifiers_on(draft, attacker, counts_as), frame.rolling.damage is not None
    whole, known = total(modifiers), total(as_known(modifiers))
    if typed:  # a real total has in it all that its roller knows of
        whole, known = 0 if frame.rolling.by_gm else whole - known, 0

    def with_bonus(bonus: int) -> list[Part]:
        first = parts[0]._replace(amount=max(1, parts[0].amount + bonus)) if bonus or not typed else parts[0]
        return [part._replace(amount=part.amount * (2 if doubled else 1)) for part in (first, *parts[1:])] + extra

    return with_bonus(whole), with_bonus(known)
