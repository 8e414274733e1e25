"""No hit points left: knock-outs, dying, recovery and death."""

from app.encounter.board.conditions import conditions
from app.encounter.checks.rolls import marked
from app.encounter.damage.regeneration import regenerates
from app.encounter.draft import Draft
from app.encounter.effects.lasting import give_condition, lower_condition, set_condition
from app.encounter.model.creature import Creature
from app.rules.checks.dying import death_threshold, dying_after_blow, dying_after_recovery


def drop(
    draft: Draft, creature: Creature, *, critical: bool = False, nonlethal: bool = False, outright: bool = False
) -> None:
    """One of the party, one that regenerates, or anyone whom the GM marks, is knocked out. Anyone else dies."""
    had = conditions(draft, creature)
    if creature.dead:
        return
    if not nonlethal and (outright or not (creature.in_party or creature.uses_dying or regenerates(draft, creature))):
        die(draft, creature)
        return
    give_condition(draft, creature, "unconscious")
    give_condition(draft, creature, "prone")
    if not nonlethal:
        value = dying_after_blow(dying=had.get("dying", 0), wounded=had.get("wounded", 0), critical=critical)
        _set_dying(draft, creature, value)
    combat = draft.combat
    if "unconscious" not in had and draft.is_fighting(creature) and combat.active not in (None, creature.id):
        # Its slot moves to just before the turn in which it dropped, which gives its friends a round.
        draft.put(combat.moved(creature.id, before=combat.active).but(begun=(*combat.begun, creature.id)))


def _set_dying(draft: Draft, creature: Creature, value: int) -> None:
    if regenerates(draft, creature):
        value = min(value, death_threshold(conditions(draft, creature).get("doomed", 0)) - 1)
    set_condition(draft, creature, "dying", max(0, value))


def die(draft: Draft, creature: Creature) -> None:
    draft.tell("died", creature)
    draft.change(creature, dead=True, delaying=False, readied=None)


def check_for_death(draft: Draft, creature: Creature) -> None:
    had = conditions(draft, creature)
    if not creature.dead and had.get("dying", 0) >= death_threshold(had.get("doomed", 0)):
        die(draft, creature)


def _lose_dying(draft: Draft, creature: Creature) -> None:
    had = conditions(draft, creature)
    if "dying" in had:
        lower_condition(draft, creature, "dying")
        set_condition(draft, creature, "wounded", had.get("wounded", 0) + 1)


def revive(draft: Draft, creature: Creature) -> None:
    """It has hit points again. It is still prone."""
    draft.change(creature, dead=False)
    _lose_dying(draft, creature)
    lower_condition(draft, creature, "unconscious")


def recovery_check(draft: Draft, creature: Creature, die: int | None) -> None:
    if value := conditions(draft, creature).get("dying"):
        typed, die = marked(die is not None), die or draft.roll(20)
        draft.tell("recovery", creature, die=die, dc=10 + value, **typed)
        if value := dying_after_recovery(dying=value, die=die):
            _set_dying(draft, creature, value)
            check_for_death(draft, creature)
        else:
            _lose_dying(draft, creature)
