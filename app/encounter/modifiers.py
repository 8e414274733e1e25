"""What goes into a roll or a DC: effects, conditions and position."""

from typing import NamedTuple

from app.encounter.board import can_act, conditions, effects_on, in_reach, layout, line_of_effect
from app.encounter.creature import Creature
from app.encounter.detection import detection
from app.encounter.state import Encounter
from app.i18n import N_
from app.rules.checks import Modifier, stacked
from app.rules.conditions import condition_modifiers, with_implied
from app.rules.cover import COVER_BONUS, Cover, cover_between, is_between
from app.rules.flanking import on_opposite_sides
from app.rules.senses import LOCATED, SEEN
from app.rules.space import SQUARE_FEET
from app.rules.statistics import Domain, Statistic, domains

_COVER_NAMES = {"none": "", "lesser": N_("Lesser cover"), "standard": N_("Cover"), "greater": N_("Greater cover")}


def modifiers_on(state: Encounter, creature: Creature, counts_as: set[Domain]) -> list[Modifier]:
    """Not yet stacked, so that dropping one lets the next of its type apply."""
    found = condition_modifiers(conditions(state, creature), counts_as)
    for effect in effects_on(state, creature):
        found += [Modifier(effect.name, each.value, each.type) for each in effect.modifiers if each.to in counts_as]
        if effect.raises_shield and "ac" in counts_as and (shield := creature.whole_shield):
            found.append(Modifier(N_("Shield"), shield.bonus, "circumstance"))
    return found


def total(modifiers: list[Modifier]) -> int:
    return sum(each.value for each in stacked(modifiers))


def dc_of(state: Encounter, creature: Creature, statistic: Statistic) -> int:
    base = creature.spell_dc if statistic == "spell" else 10 + creature.modifier(statistic)
    return base + total(modifiers_on(state, creature, domains(statistic, as_dc=True)))


def with_speeds(state: Encounter, creature: Creature) -> Creature:
    """As fast as its effects make it. A penalty leaves a Speed at 5 ft or more."""
    effects = effects_on(state, creature)
    if not effects:
        return creature
    change = total(modifiers_on(state, creature, {"speed"}))
    speeds = dict(creature.speeds)
    if any(effect.grants_flight for effect in effects):
        speeds["fly"] = max(speeds["fly"] or 0, creature.speed, 20)
    changed = {
        way: feet and max(SQUARE_FEET, feet + change) for way, feet in {**speeds, "land": creature.speed}.items()
    }
    return creature.but(speed=changed.pop("land"), speeds=creature.speeds.but(**changed))


class Position(NamedTuple):
    cover: Cover
    flanker: Creature | None


def taking_cover(state: Encounter, creature: Creature, cover: Cover) -> Cover:
    if not any(effect.takes_cover for effect in effects_on(state, creature)):
        return cover
    return "greater" if cover == "standard" or "prone" in conditions(state, creature) else "standard"


def cover_modifier(cover: Cover) -> Modifier:
    return Modifier(_COVER_NAMES[cover], COVER_BONUS[cover], "circumstance")


def position(state: Encounter, attacker: Creature, target: Creature, *, melee: bool) -> Position:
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
    flankers = (
        ally
        for ally in (others if melee and attacker.longest_reach else ())
        if ally.is_ally_of(attacker)
        and ally.longest_reach
        and in_reach(state, ally.space, target.space, ally.longest_reach)
        and on_opposite_sides(attacker.space, ally.space, target.space)
        and can_act(state, ally)
        and line_of_effect(state, ally.space, target.space)
    )
    cover = taking_cover(state, target, cover_between(attacker.space, target.space, between, layout(state)))
    return Position(cover, min(flankers, key=lambda ally: ally.serial, default=None))


def ac_modifiers(state: Encounter, attacker: Creature, target: Creature, where: Position) -> list[Modifier]:
    found = [*modifiers_on(state, target, domains("ac")), cover_modifier(where.cover)]
    if where.flanker:
        found.append(Modifier(N_("Flanked"), -2, "circumstance"))
    if not state.for_players and detection(state, target, attacker) not in SEEN:
        found.append(Modifier(N_("Unseen attacker"), -2, "circumstance"))
    return found


def is_off_guard(state: Encounter, attacker: Creature, target: Creature, *, melee: bool) -> bool:
    return (
        "off-guard" in with_implied(conditions(state, target))
        or position(state, attacker, target, melee=melee).flanker is not None
        or detection(state, target, attacker) not in SEEN
    )
