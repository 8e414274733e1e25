"""Immunities, weaknesses and resistances, and what they leave of a blow."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from app.encounter.board.conditions import traits_missed_by
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Hurting
from app.encounter.model.occasion import NO_OCCASION, Occasion
from app.encounter.model.rule import Defend
from app.encounter.model.state import Encounter
from app.encounter.model.tray import Amendment
from app.encounter.queries.applying import rules_for
from app.i18n import N_
from app.rules.checks.damage import Defence, SufferedDamage, after_defences, defence, scaled


class Defences(NamedTuple):
    immunities: set[str]
    weaknesses: list[Defence]
    resistances: list[Defence]


def defences_of(
    state: Encounter, creature: Creature, occasion: Occasion = NO_OCCASION, kinds: Container[str] | None = None
) -> Defences:
    """Those on its sheet, and those that its features give. With `kinds`, other immunities may be left out."""

    def matters(rule: Defend) -> bool:
        return kinds is None or rule.against in kinds or rule.defence != "immunity"

    found = Defences({*creature.immunities}, [*creature.weaknesses], [*creature.resistances])
    for rule, at, _sure in rules_for(state, creature, Defend, occasion, only=matters):
        if rule.defence == "immunity":
            found.immunities.add(rule.against)
        elif (value := at.amount(rule.value)) > 0:
            given = defence(rule.against, value).but(unless=rule.unless, doubled_against=rule.doubled_against)
            (found.weaknesses if rule.defence == "weakness" else found.resistances).append(given)
    return found


def immunities_of(state: Encounter, creature: Creature) -> set[str]:
    return defences_of(state, creature).immunities


def is_immune(state: Encounter, target: Creature, occasion: Occasion) -> bool:
    """To the whole of an effect, by a trait. One that deals other damage besides loses only that type's."""
    traits = {*occasion.traits}
    shut_out = traits and traits & (
        defences_of(state, target, occasion, traits).immunities | traits_missed_by(state, target)
    )
    types = occasion.facts.get("item:damage:type")
    dealt = {*types} if isinstance(types, tuple) else set()
    return bool(shut_out - dealt if dealt - shut_out else shut_out)


def suffered(state: Encounter, blow: Hurting, amendments: Iterable[Amendment] = ()) -> SufferedDamage:
    """Immunity, weakness and resistance, and then whatever has been done to lessen it."""
    creature, parts, reduced = state.creatures[blow.creature], blow.rolled.parts, list(blow.reduced)
    notes = []
    for amendment in amendments:
        changed = [part._replace(amount=scaled(part.amount, amendment.share)) for part in parts]
        changed[0] = changed[0]._replace(amount=max(0, changed[0].amount + amendment.bonus))
        if difference := sum(new.amount - old.amount for new, old in zip(changed, parts, strict=True)):
            notes.append(("lessened", N_("Amended"), difference))
        parts = tuple(changed)
        reduced.append((N_("Amended"), amendment.reduce))
    kinds = {kind for part in parts for kind in (part.type, part.category, *part.tags)}
    immunities, weaknesses, resistances = defences_of(state, creature, blow.occasion, kinds)
    resistances = [each for each in resistances if f"ignores-{each.type}-resistance" not in blow.occasion.traits]
    resistances += [defence("all", value) for value in blow.resisted]
    found = after_defences(parts, immunities, weaknesses, resistances)
    found.notes[:0] = notes
    for name, by in reduced:
        found.lessen(name, by)
    if blow.leaves and creature.hp:
        found.lessen(N_("Stays standing"), found.total - max(0, creature.hp + creature.temporary_hp - blow.leaves))
    return found


def occasion_of_blow(state: Encounter, blow: Hurting, taken: SufferedDamage) -> Occasion:
    creature = state.creatures[blow.creature]
    types = tuple(kind for kind, amount in taken.by_type.items() if kind and amount)
    tags = {tag for part in blow.rolled.parts for tag in (part.category, *part.tags) if tag}
    return blow.occasion.stating({
        "damage:amount": taken.total,
        **{f"damage:amount:{kind}": taken.by_type[kind] for kind in types},
        "damage:type": types,
        "damage:tag": (*types, *sorted(tags)),
        "damage:critical": blow.critical,
        "damage:kills": "death" in tags or taken.total >= 2 * (creature.max_hp or taken.total + 1),
    })  # fmt: skip
