"""What goes into a roll or a DC: effects, conditions and position."""

from typing import NamedTuple

from app.encounter.board.conditions import can_act, conditions, conditions_from, effects_on
from app.encounter.board.detection import detection, known_as
from app.encounter.board.geometry import in_reach, layout, line_of_effect
from app.encounter.board.view import known_effects
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Rolling
from app.encounter.model.state import Encounter
from app.i18n import N_
from app.rules.checks.conditions import condition_modifiers, with_implied
from app.rules.checks.degrees import Modifier, stacked
from app.rules.checks.statistics import Domain, Statistic, domains
from app.rules.sight.cover import COVER_BONUS, Cover, cover_between, is_between
from app.rules.sight.senses import LOCATED, SEEN
from app.rules.space.flanking import on_opposite_sides
from app.rules.space.space import SQUARE_FEET

_COVER_NAMES = {"none": "", "lesser": N_("Lesser cover"), "standard": N_("Cover"), "greater": N_("Greater cover")}


def modifiers_on(state: Encounter, creature: Creature, counts_as: set[Domain]) -> list[Modifier]:
    """Not yet stacked, so that dropping one lets the next of its type apply."""
    effects = effects_on(state, creature)
    found = condition_modifiers(conditions_from(known_effects(state, creature)), counts_as)
    if any(effect.private for effect in effects):
        whole = condition_modifiers(conditions_from(effects), counts_as)
        found += [each._replace(private=True) for each in whole if each not in found]
    for effect in effects:
        adjustments = (each for each in effect.modifiers if each.to in counts_as)
        found += [Modifier(effect.name, each.value, each.type, effect.private) for each in adjustments]
        if effect.raises_shield and "ac" in counts_as and (shield := creature.whole_shield):
            found.append(Modifier(N_("Shield"), shield.bonus, "circumstance", effect.private))
    return found


def total(modifiers: list[Modifier]) -> int:
    return sum(each.value for each in stacked(modifiers))


def as_known(modifiers: list[Modifier]) -> list[Modifier]:
    """Those that the players believe to apply, which include any that a private one displaces."""
    return stacked(each for each in modifiers if not each.private)


def dc_of(state: Encounter, creature: Creature, statistic: Statistic, *, known: bool = False) -> int:
    base = creature.spell_dc if statistic == "spell" else 10 + creature.modifier(statistic)
    modifiers = modifiers_on(state, creature, domains(statistic, as_dc=True))
    return base + total(as_known(modifiers) if known else modifiers)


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
    known_cover: Cover = "none"
    """Without what private effects and unseen creatures give."""

    def cover_modifiers(self, rolling: Rolling | None = None) -> list[Modifier]:
        """A player's choice of cover replaces only the cover that they know of."""
        chosen = rolling.cover if rolling else None
        known = [cover_modifier(chosen or self.known_cover)]
        if self.cover == self.known_cover or (rolling and rolling.by_gm and chosen):
            return known
        return [*known, cover_modifier(self.cover)._replace(private=True)]


def taking_cover(state: Encounter, creature: Creature, cover: Cover, *, known: bool = False) -> Cover:
    effects = (known_effects if known else effects_on)(state, creature)
    if not any(effect.takes_cover for effect in effects):
        return cover
    return "greater" if cover == "standard" or "prone" in conditions_from(effects) else "standard"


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
        each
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

    def cover(*, known: bool) -> Cover:
        spaces = [each.space for each in between if not known or _is_located(state, each)]
        return taking_cover(
            state, target, cover_between(attacker.space, target.space, spaces, layout(state)), known=known
        )

    flanker = min(flankers, key=lambda ally: (not _is_located(state, ally), ally.serial), default=None)
    return Position(cover(known=False), flanker, cover(known=True))


def _is_located(state: Encounter, creature: Creature) -> bool:
    return state.for_players or known_as(state, creature) in LOCATED


def ac_modifiers(
    state: Encounter, attacker: Creature, target: Creature, where: Position, rolling: Rolling | None = None
) -> list[Modifier]:
    found = [*modifiers_on(state, target, domains("ac")), *where.cover_modifiers(rolling)]
    if where.flanker:
        found.append(Modifier(N_("Flanked"), -2, "circumstance", private=not _is_located(state, where.flanker)))
    if not state.for_players and detection(state, target, attacker) not in SEEN:
        found.append(Modifier(N_("Unseen attacker"), -2, "circumstance"))
    return found


def is_off_guard(state: Encounter, attacker: Creature, target: Creature, *, melee: bool) -> bool:
    return (
        "off-guard" in with_implied(conditions(state, target))
        or position(state, attacker, target, melee=melee).flanker is not None
        or detection(state, target, attacker) not in SEEN
    )
