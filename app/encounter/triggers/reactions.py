"""Who may react to what, and offering them the chance."""

from collections.abc import Iterator

from app.encounter.board.detection import detection
from app.encounter.board.geometry import in_reach, line_of_effect
from app.encounter.costs import why_unable
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Doing, Moving, Prompt, Rolling, Striking, Trigger
from app.encounter.model.sheet import Reaction, Strike
from app.encounter.model.state import Encounter, remembered
from app.errors import NotFound
from app.i18n import _, term
from app.rules.sight.senses import LOCATED
from app.rules.space.space import Space


@remembered(lambda state: (state.creatures.version, state.combat.order))
def _with_reactive_strike(state: Encounter) -> list[Creature]:
    """In initiative order, which is the order in which they answer one trigger."""
    return [each for each in state.fighters if each.reactions and each.reactive_strike]


def need_reaction(creature: Creature, name: str) -> Reaction:
    wanted = Reaction(name=name)
    for reaction in creature.reactions:
        if reaction.label.casefold() == wanted.label.casefold():
            return reaction
    words = _("{name} has no reaction called {reaction}.")
    raise NotFound("no_such_reaction", words.format(name=term(creature.name), reaction=term(name)))


def can_react(state: Encounter, creature: Creature) -> bool:
    return creature.reaction_ready and not creature.delaying and not why_unable(state, creature, "reacting")


def watchers(state: Encounter, actor: Creature) -> list[Creature]:
    """Those who would take a Reactive Strike at this creature, if it gave them the chance."""
    if not state.is_fighting(actor):
        return []
    return [
        reactor
        for reactor in _with_reactive_strike(state)
        if (reaction := reactor.reactive_strike)
        and reaction.mode != "never"
        and (reaction.while_unnoticed or not reactor.hidden)
        and reactor.id != actor.id
        and not reactor.is_ally_of(actor)
        and can_react(state, reactor)
    ]


def threatens(state: Encounter, reactor: Creature, space: Space) -> bool:
    return in_reach(state, reactor.space, space, reactor.longest_reach) and line_of_effect(state, reactor.space, space)


def reactors(state: Encounter, actor: Creature) -> Iterator[Creature]:
    for reactor in watchers(state, actor):
        if threatens(state, reactor, actor.space) and detection(state, reactor, actor) in LOCATED:
            yield reactor


def strikes_in_reach(state: Encounter, reactor: Creature, target: Creature) -> list[Strike]:
    return [
        strike
        for strike in reactor.strikes
        if strike.melee and in_reach(state, reactor.space, target.space, strike.reach_for(reactor.usual_reach))
    ]


def offer(draft: Draft, frame: Doing, trigger: Trigger) -> bool:
    """Interrupt the top frame for the next creature that may respond. False when none is left."""
    actor = draft.creatures[frame.creature]
    passed = {*frame.offered, *frame.declined, *(frame.reacted if isinstance(frame, Moving) else ())}
    reactor = next((each for each in reactors(draft, actor) if each.id not in passed), None)
    if reactor is None or reactor.reactive_strike is None:
        return False
    draft.update_top(offered=(*frame.offered, reactor.id))
    draft.revealed = True
    if reactor.reactive_strike.mode == "always":
        strike_back(draft, reactor, actor, trigger)
    else:
        draft.push(
            Prompt(id=draft.context.new_id(), kind="reaction", creature=reactor.id, about=actor.id, trigger=trigger)
        )
    return True


def spend_reaction(draft: Draft, creature: Creature, reaction: Reaction | None, name: str) -> None:
    """Using a reaction in the open shows the players that the creature has it."""
    seen = draft.public_mention(creature) is not None
    reactions = tuple(each.but(known=True) if seen and each == reaction else each for each in creature.reactions)
    draft.change(creature, reaction_ready=False, reactions=reactions)
    draft.tell("reacted", creature, name=name, reactive_strike=bool(reaction and reaction.is_reactive_strike))


def strike_back(
    draft: Draft,
    reactor: Creature,
    actor: Creature,
    trigger: Trigger,
    strike: Strike | None = None,
    rolling: Rolling | None = None,
) -> None:
    """A Reactive Strike at the creature of the top frame. It neither takes nor adds to the multiple attack penalty."""
    interrupted = draft.pending.frames[-1]
    if isinstance(interrupted, Moving):
        draft.update_top(reacted=(*interrupted.reacted, reactor.id))
    spend_reaction(draft, reactor, reactor.reactive_strike, "reactive-strike")
    strike = strike or next(iter(strikes_in_reach(draft, reactor, actor)), None)
    if strike:
        frame = Striking(creature=reactor.id, strike=strike.name, target=actor.id, disrupts=trigger == "manipulate")
        draft.push(frame.but(rolling=rolling or Rolling()))
