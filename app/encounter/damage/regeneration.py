"""Whether regeneration is at work, and the damage that switches it off."""

from collections.abc import Collection

from app.encounter.board.conditions import effects_on
from app.encounter.draft import Draft
from app.encounter.effects.lasting import give_effect
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect, EffectRules
from app.encounter.model.state import Encounter
from app.i18n import N_
from app.rules.checks.durations import Duration

_NAME = N_("Regeneration")


def _deactivations(state: Encounter, creature: Creature) -> list[Effect]:
    return [effect for effect in effects_on(state, creature) if effect.blocks == _NAME]


def regenerates(state: Encounter, creature: Creature) -> bool:
    return creature.regeneration > 0 and not _deactivations(state, creature)


def deactivate(draft: Draft, creature: Creature, suffered: Collection[str]) -> None:
    """To the end of its next turn, if it is stopped by any of these types and traits."""
    if creature.regeneration and any(each in suffered for each in creature.deactivated_by):
        for older in _deactivations(draft, creature):
            draft.drop(older)
        rules, lasts = EffectRules(blocks=_NAME, harmful=True), Duration(target_turns=1)
        give_effect(draft, creature, _NAME, rules, lasts, source=creature.id, private=not creature.in_party)
