"""Hit points: damage, shields, healing, persistent damage and falling."""

from collections.abc import Collection, Sequence

from app.encounter.board.conditions import conditions, conditions_from, effects_on
from app.encounter.board.geometry import floor_under, painted
from app.encounter.board.view import known_effects
from app.encounter.checks.rolls import marked, passes_flat_check
from app.encounter.damage import dying
from app.encounter.damage.regeneration import deactivate, regenerates
from app.encounter.damage.summary import tally
from app.encounter.draft import Draft
from app.encounter.effects.lasting import end, give_condition, give_effect, lower_condition
from app.encounter.effects.timers import happened
from app.encounter.model.creature import Creature
from app.encounter.model.effect import EffectRules
from app.encounter.model.event import Facts
from app.encounter.model.frames import Hurting, Prompt
from app.encounter.model.state import Encounter
from app.encounter.triggers.reactions import can_react, spend_reaction
from app.i18n import N_
from app.rules.checks.damage import PHYSICAL, Part, after_defences, after_shield_block, roll_parts
from app.rules.checks.dice import Formula, parse_damage
from app.rules.checks.durations import Duration
from app.rules.checks.dying import drained_hit_points
from app.rules.movement.terrain import FLOOR, falling_damage


def deal(
    draft: Draft,
    creature: Creature,
    parts: Sequence[Part],
    traits: Collection[str] = (),
    *,
    critical: bool = False,
    attacker: Creature | None = None,
    rolled: str | None = None,
    known_parts: Sequence[Part] | None = None,
    typed: bool = False,
) -> int:
    """Through its defences, and then a raised shield if it is from an attack. Returns what got past the defences."""
    creature = draft.creatures[creature.id]
    # Void does not harm the undead, nor vitality the living.
    immunities = (*creature.immunities, "void" if "undead" in creature.traits else "vitality")
    suffered = after_defences(parts, traits, immunities, creature.weaknesses, creature.resistances)
    blow = Hurting(
        creature=creature.id,
        attacker=(attacker or creature).id,
        amount=suffered.total,
        damage_type=", ".join(kind for kind, amount in suffered.by_type.items() if kind and amount),
        rolled=rolled,
        parts=tuple(parts),
        known_parts=None if known_parts is None else tuple(known_parts),
        typed=typed,
        notes=tuple(suffered.notes),
        critical=critical,
        traits=tuple(traits),
    )
    if attacker and any(suffered.by_type.get(kind) for kind in PHYSICAL) and _can_block(draft, creature):
        draft.push(blow)
    else:
        _land(draft, blow)
    return suffered.total


def deal_rolled(draft: Draft, creature: Creature, damage: str) -> None:
    deal(draft, creature, roll_parts(parse_damage(damage), draft.roll, None), rolled=damage)


def _can_block(draft: Draft, creature: Creature) -> bool:
    block, raised = creature.shield_block, any(effect.raises_shield for effect in effects_on(draft, creature))
    return bool(block and block.mode != "never" and raised and creature.whole_shield and can_react(draft, creature))


def advance_hurt(draft: Draft, blow: Hurting) -> None:
    creature = draft.creatures[blow.creature]
    block = creature.shield_block if _can_block(draft, creature) else None
    if block and block.mode == "ask" and blow.blocked is None:
        draft.push(
            Prompt(
                id=draft.context.new_id(), kind="block", creature=creature.id, about=blow.attacker, amount=blow.amount
            )
        )
        return
    draft.pop()
    if block and creature.shield and blow.blocked is not False:
        spend_reaction(draft, creature, block, block.label)
        left = after_shield_block(blow.amount, creature.shield.hardness)
        shield = creature.shield.but(hp=max(0, creature.shield.hp - left))
        draft.change(creature, shield=shield)
        draft.tell("blocked", creature, amount=left, broken=shield.broken)
        blow = blow.but(amount=left, notes=(*blow.notes, ("shield", "", left - blow.amount)))
    _land(draft, blow)


def _land(draft: Draft, blow: Hurting) -> None:
    creature, amount = draft.creatures[blow.creature], blow.amount
    notes = {"notes": list(blow.notes)}
    whole = notes | marked(blow.typed) | {"parts": [list(part) for part in blow.parts]}
    shown: Facts = {"rolled": blow.rolled, "parts": [list(part) for part in blow.known_parts or blow.parts]}
    shown |= (notes if creature.in_party else {}) | marked(blow.typed and blow.rolled is not None)
    draft.tell("damaged", creature, secret=False, gm=whole, amount=amount, damage_type=blow.damage_type, **shown)
    if not amount:
        return
    happened(draft, creature, "damaged")
    deactivate(draft, creature, (*blow.damage_type.split(", "), *blow.traits))
    tally(draft, creature, blow.attacker if blow.attacker != creature.id else draft.combat.active, amount)
    if "confused" in conditions(draft, creature):
        secret = "confused" not in conditions_from(known_effects(draft, creature))
        if passes_flat_check(draft, creature, 11, N_("to shake off confusion"), secret=secret):
            lower_condition(draft, creature, "confused")
    cushioned = min(creature.temporary_hp, amount)
    creature = draft.change(creature, temporary_hp=creature.temporary_hp - cushioned)
    if creature.hp is not None:
        creature = draft.change(creature, hp=max(0, creature.hp - amount + cushioned))
    if creature.hp == 0 and amount > cushioned:
        outright = "death" in blow.traits or amount >= 2 * (creature.max_hp or amount)
        dying.drop(draft, creature, critical=blow.critical, nonlethal="nonlethal" in blow.traits, outright=outright)
    elif creature.hp != 0:
        lower_condition(draft, creature, "unconscious")


def most_hit_points(state: Encounter, creature: Creature) -> int:
    drained = conditions(state, creature).get("drained", 0)
    return (creature.max_hp or 0) - drained_hit_points(level=creature.level, drained=drained)


def regain(draft: Draft, creature: Creature, rounds: int = 1) -> None:
    """By fast healing and regeneration."""
    amount = rounds * (creature.fast_healing + creature.regeneration * regenerates(draft, creature))
    missing = most_hit_points(draft, creature) - (creature.hp or 0)
    if amount and missing > 0 and not creature.dead:
        heal(draft, creature, min(amount, missing))


def heal(draft: Draft, creature: Creature, amount: int, *, typed: bool = False) -> None:
    creature = draft.creatures[creature.id]
    draft.tell("healed", creature, amount=amount, **marked(typed))
    if creature.hp is None or not amount:
        return
    most = most_hit_points(draft, creature)
    creature = draft.change(creature, hp=min(creature.hp + amount, max(most, creature.hp, 1)))
    dying.revive(draft, creature)
    for effect in effects_on(draft, creature):
        if effect.persistent and parse_damage(effect.persistent)[0].type == "bleed" and creature.hp == most:
            end(draft, effect, "gone")


def start_persistent(draft: Draft, creature: Creature, formula: Formula, *, private: bool = False) -> None:
    """Of two of the same type, the higher is kept. A private one and a known one leave each other be."""
    for effect in effects_on(draft, creature):
        other = parse_damage(effect.persistent)[0] if effect.persistent else None
        if other and other.type == formula.type and effect.private == private:
            if other.average >= formula.average:
                return
            draft.drop(effect)
    if formula.type not in creature.immunities and not draft.creatures[creature.id].dead:
        rules = EffectRules(persistent=str(formula._replace(category="")), harmful=True)
        give_effect(draft, creature, N_("Persistent damage"), rules, Duration(), bare=True, private=private)


def suffer_persistent(draft: Draft, creature: Creature) -> None:
    """All of it is one blow, and then each kind has its flat check."""
    effects = [effect for effect in effects_on(draft, creature) if effect.persistent]
    if effects and not creature.dead:
        formulas = [formula for effect in effects for formula in parse_damage(effect.persistent or "")]
        highest = {each.type: each for each in sorted(formulas, key=lambda each: each.average)}
        formulas = [highest[type] for type in dict.fromkeys(each.type for each in formulas)]
        rolled = None if any(effect.private for effect in effects) else ", ".join(map(str, formulas))
        deal(draft, creature, roll_parts(formulas, draft.roll, None), rolled=rolled)
    for effect in effects:
        if (
            effect.id in draft.effects
            and not draft.creatures[creature.id].dead
            and passes_flat_check(draft, creature, 15, N_("to end persistent damage"), secret=effect.private)
        ):
            end(draft, effect, "gone")


def fall(draft: Draft, creature: Creature) -> None:
    """To the ground, if it is above it."""
    creature = draft.change(creature, aloft=None)
    floor = floor_under(draft, creature.space)
    feet = creature.elevation - floor
    if feet <= 0:
        return
    draft.change(creature, elevation=floor)
    draft.tell("fell", creature, feet=feet)
    ground = painted(draft).get(creature.space.square, FLOOR)
    damage = falling_damage(feet, water_depth=ground.depth if ground.surface == "water" else 0)
    if damage and deal(draft, creature, [Part(damage, "bludgeoning")]) and not draft.creatures[creature.id].dead:
        give_condition(draft, creature, "prone")
