"""What other abilities do to a spell: carry it, or change its range and area."""

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import every_step
from app.encounter.model.magic_steps import CastStep
from app.encounter.model.rule import Reshape
from app.encounter.model.state import Encounter
from app.encounter.queries.abilities import need_ability
from app.encounter.queries.applying import rules_for
from app.encounter.queries.casting import as_cast
from app.encounter.queries.features import features_of
from app.encounter.queries.items import occasion_of_ability
from app.encounter.queries.requirements import why_not_use
from app.encounter.queries.situation import Situation
from app.encounter.queries.widening import widened
from app.errors import NotFound, RuleRefusal
from app.i18n import _, term


def reshaped(state: Encounter, creature: Creature, spell: Ability) -> Ability:
    spell = widened(state, creature, spell)
    if not features_of(state, creature).rules.get(Reshape):
        return spell
    for rule, at, _sure in rules_for(state, creature, Reshape, occasion_of_ability(state, creature, spell)):
        spell = spell.but(actions=min(3, max(0, spell.actions + at.amount(rule.actions))))
        if not spell.rank:
            continue
        if rule.slotless and spell.takes_a_slot:
            spell = spell.but(traits=(*spell.traits, "innate"))
        if spell.area:
            feet = min(limits.AREA_FEET, max(5, spell.area.feet + at.amount(rule.area)))
            spell = spell.but(area=spell.area.but(feet=feet))
    return spell


def cast_step_of(ability: Ability) -> CastStep | None:
    return next((each for each in every_step(ability.steps) if isinstance(each, CastStep)), None)


def _will_do(state: Encounter, creature: Creature, step: CastStep, spell: Ability) -> bool:
    if not spell.rank or spell.passive or spell.reaction or spell.rounds or cast_step_of(spell):
        return False
    at = Situation(state, creature, occasion_of_ability(state, creature, spell), maker=creature.seat)
    return at.holds(step.using) is not False


def spells_for(state: Encounter, creature: Creature, step: CastStep) -> list[Ability]:
    """Those that will do and can be cast now. The usual one is first: a cantrip, and an attack if it has one."""
    spells = (as_cast(creature, each) for each in state.abilities_of(creature) if _will_do(state, creature, step, each))
    ready = (each for each in spells if not why_not_use(state, creature, each))
    return sorted(ready, key=lambda each: ("cantrip" not in each.traits, not each.damage, "attack" not in each.traits))


def carried_by(
    state: Encounter,
    creature: Creature,
    ability: Ability,
    name: str | None,
    rank: int | None = None,
    spell_list: str | None = None,
) -> Ability | None:
    """The spell that an ability casts, which is by default the first that will do."""
    names = {"ability": term(ability.name), "spell": term(name or "")}
    if (step := cast_step_of(ability)) is None:
        if name:
            raise NotFound("casts_no_spell", _("{ability} casts no other spell.").format(**names))
        return None
    name = name or next((each.name for each in spells_for(state, creature, step)), None)
    if name is None:
        return None
    if not _will_do(state, creature, step, spell := need_ability(state, creature, name)):
        raise RuleRefusal("no_such_spell", _("{spell} will not do for {ability}.").format(**names))
    return as_cast(creature, spell, rank, spell_list).but(description=())
