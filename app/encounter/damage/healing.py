"""Regaining hit points."""

from app.encounter.board.conditions import conditions, effects_on
from app.encounter.checks.rolls import marked
from app.encounter.damage.dying import revive
from app.encounter.draft import Draft
from app.encounter.effects.lasting import end
from app.encounter.model.creature import Creature
from app.encounter.model.feature import On
from app.encounter.model.plain_steps import HealStep
from app.encounter.model.state import Encounter
from app.encounter.queries.features import features_of
from app.encounter.queries.situation import Situation
from app.rules.checks.dice import parse_damage
from app.rules.checks.dying import drained_hit_points


def most_hit_points(state: Encounter, creature: Creature) -> int:
    drained = conditions(state, creature).get("drained", 0)
    return (creature.max_hp or 0) - drained_hit_points(level=creature.level, drained=drained)


def heal(draft: Draft, creature: Creature, amount: int, *, typed: bool = False) -> None:
    creature = draft.creatures[creature.id]
    draft.tell("healed", creature, amount=amount, **marked(typed))
    if creature.hp is None or not amount:
        return
    most = most_hit_points(draft, creature)
    creature = draft.change(creature, hp=min(creature.hp + amount, max(most, creature.hp, 1)))
    revive(draft, creature)
    for effect in effects_on(draft, creature):
        if effect.persistent and parse_damage(effect.persistent)[0].type == "bleed" and creature.hp == most:
            end(draft, effect, "gone")


def mend(draft: Draft, creature: Creature, amount: int) -> None:
    """For healing that comes by itself, which says nothing when there is nothing to heal."""
    creature = draft.creatures[creature.id]
    missing = most_hit_points(draft, creature) - (creature.hp or 0)
    if amount > 0 and missing > 0 and not creature.dead:
        heal(draft, creature, min(amount, missing))


def mend_over_time(draft: Draft, creature: Creature, rounds: int) -> None:
    """What it regains as each turn starts goes on between fights."""
    amount = 0
    for held, trigger in features_of(draft, creature).triggers.get("turn-start", ()):
        at = Situation(draft, creature, held=held)
        if isinstance(trigger, On) and trigger.cost == "none" and at.holds(trigger.when):
            amount += sum(
                at.amount(each.amount) for each in trigger.do if isinstance(each, HealStep) and each.on == "self"
            )
    mend(draft, creature, rounds * amount)
