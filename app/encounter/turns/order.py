"""The turn order, and what happens as turns start and end."""

from app.encounter.actions.activities import carry_on
from app.encounter.board.conditions import conditions
from app.encounter.damage.blows import fall, regain, suffer_persistent
from app.encounter.damage.dying import recovery_check
from app.encounter.draft import Draft
from app.encounter.effects import timers
from app.encounter.effects.lasting import lower_condition
from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter
from app.encounter.queries.modifiers import modifiers_on, total
from app.encounter.triggers.exposure import expose
from app.rules.checks.conditions import regain_actions
from app.rules.checks.statistics import domains
from app.rules.value import Id


def rank(creature: Creature) -> tuple[int, bool, int]:
    """Highest first; on a tie foes go first, then the order of adding."""
    return -(creature.initiative or 0), creature.side != "foes", creature.serial


def takes_turns(state: Encounter, id: Id) -> bool:
    creature = state.creatures.get(id)
    return creature is not None and creature.initiative is not None and not creature.dead


def roll_initiative(draft: Draft, creature: Creature) -> Creature:
    rolled = draft.roll(20) + creature.perception + total(modifiers_on(draft, creature, domains("perception")))
    draft.tell("initiative", creature, secret=not creature.in_party, total=rolled)
    return draft.change(creature, initiative=rolled)


def move_slot(draft: Draft, id: Id, before: Id | None) -> None:
    draft.put(draft.combat.moved(id, before=before))


def join(draft: Draft, creature: Creature) -> None:
    """Take the slot that its initiative gives. A newcomer whose slot has gone by waits for the next round."""
    newcomer = creature.id not in draft.combat.order
    others = (draft.creatures.get(id) for id in draft.combat.order if id != creature.id)
    behind = (other.id for other in others if other and other.initiative is not None and rank(other) > rank(creature))
    move_slot(draft, creature.id, next(behind, None))
    combat = draft.combat
    if newcomer:
        draft.change(creature, reaction_ready=draft.scene.early_reactions)
        if combat.active and combat.order.index(creature.id) < combat.order.index(combat.active):
            draft.change(combat, begun=(*combat.begun, creature.id))


def end_turn(draft: Draft, id: Id) -> None:
    timers.turn_ends(draft, id)
    if creature := draft.creatures.get(id):
        if not creature.bled:
            suffer_persistent(draft, creature)
        expose(draft, creature, "turn-end")
        lower_condition(draft, creature, "frightened", 1)
        if creature.aloft == "flying" and not creature.flew:
            fall(draft, creature)
        draft.change(
            creature, actions_left=0, diagonals=0, attacks=0, flew=False, delaying=False, bled=False, tumbling=None
        )


def next_turn(draft: Draft, recovery_die: int | None = None) -> None:
    """Start the next turn, passing through the slots of the dead and departed so that their timers run."""
    draft.change(draft.combat, active=None)
    while any(takes_turns(draft, id) for id in draft.combat.order):
        combat = draft.combat
        if combat.returning:
            id = combat.returning[0]
            draft.change(combat, returning=combat.returning[1:])
            if takes_turns(draft, id) and draft.creatures[id].delaying:
                return _resume(draft, draft.creatures[id])
        elif waiting := [id for id in combat.order if id not in combat.begun]:
            id = waiting[0]
            draft.change(combat, begun=(*combat.begun, id))
            if takes_turns(draft, id):
                return _start_turn(draft, draft.creatures[id], recovery_die)
            timers.turn_starts(draft, id)
            timers.turn_ends(draft, id)
        else:
            _next_round(draft)
    return None


def _next_round(draft: Draft) -> None:
    timed = timers.timed_creatures(draft)
    order = tuple(
        id
        for id in draft.combat.order
        if id in timed or (id in draft.creatures and draft.is_fighting(draft.creatures[id]))
    )
    combat = draft.change(draft.combat, round=draft.combat.round + 1, order=order, begun=())
    draft.tell("round", round=combat.round)
    # Timers of those who have no slot count from the top of the round.
    for id in sorted(timed - set(order), key=str):
        timers.turn_starts(draft, id)
        timers.turn_ends(draft, id)


def _start_turn(draft: Draft, creature: Creature, recovery_die: int | None) -> None:
    if creature.delaying:
        draft.tell("delay_lapsed", creature)
        end_turn(draft, creature.id)
    draft.change(draft.combat, active=creature.id)
    draft.tell("turn", creature)
    timers.turn_starts(draft, creature.id)
    regain(draft, draft.creatures[creature.id])
    recovery_check(draft, creature, recovery_die if draft.context.sender.controls(creature) else None)
    actions, stun_paid = regain_actions(conditions(draft, creature))
    lower_condition(draft, creature, "stunned", stun_paid)
    draft.change(creature, actions_left=actions, reaction_ready=True, readied=None, diagonals=0, attacks=0, flew=False)
    if creature.id in draft.undertakings:
        carry_on(draft, draft.undertakings[creature.id])
    expose(draft, creature, "turn-start")


def _resume(draft: Draft, creature: Creature) -> None:
    """After a Delay, in a new slot that is its own from now on."""
    combat = draft.combat
    new_round = creature.id not in combat.begun
    after = combat.order.index(draft.start.combat.active) + 1 if draft.start.combat.active in combat.order else 0
    move_slot(draft, creature.id, next((id for id in combat.order[after:] if id != creature.id), None))
    draft.change(combat, active=creature.id, begun=(*combat.begun, creature.id) if new_round else combat.begun)
    draft.change(creature, delaying=False)
    draft.tell("returned", creature)
    timers.turn_starts(draft, creature.id, new_round=new_round, resumed=True)


def keep_turns_going(draft: Draft) -> None:
    """A fight is never left without an active creature while there is one who could act."""
    active = draft.combat.active
    if not draft.combat.round or draft.pending.frames:
        return
    present = active in draft.creatures and draft.is_fighting(draft.creatures[active or ""])
    if not present:
        if active:
            end_turn(draft, active)
        next_turn(draft)
    elif paid := min(
        (creature := draft.creatures[active or ""]).actions_left, conditions(draft, creature).get("stunned", 0)
    ):
        # Stunned on its own turn, it pays with the actions that it has left.
        draft.change(creature, actions_left=creature.actions_left - paid)
        lower_condition(draft, creature, "stunned", paid)
