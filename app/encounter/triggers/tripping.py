"""A creature enters a hazard's trigger, and the GM is asked."""

from collections.abc import Iterable, Sequence

from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Forced, Marching, Moving, Prompt, Springing
from app.encounter.queries.hazards import hazards, is_in_trigger, reaction_of
from app.encounter.queries.routes import occupant
from app.rules.space.space import Space
from app.rules.value import Id


def ask_to_spring(draft: Draft, hazard: Creature, victim: Creature) -> None:
    reaction, draft.revealed = reaction_of(draft, hazard), True
    prompt = Prompt(id=draft.context.new_id(), kind="hazard", creature=hazard.id, about=victim.id, private=True)
    strikes = () if reaction and reaction.automation != "none" else tuple(each.name for each in hazard.strikes)
    draft.push(
        prompt.but(name=(reaction or hazard).name, options=strikes), Springing(creature=hazard.id, victim=victim.id)
    )


def trips(draft: Draft, among: Iterable[Creature], id: Id, came_from: Space | None = None) -> bool:
    """Whether the GM is asked. One of whom the players know nothing never holds up their play."""
    creature = draft.creatures[id]
    entered = [
        each
        for each in among
        if each.is_armed
        and is_in_trigger(draft, each, creature.space)
        and not (came_from and is_in_trigger(draft, each, came_from))
    ]
    if not entered or creature.is_hazard or not (creature.in_party or draft.public_mention(creature)):
        return False
    passed = {id for frame in draft.pending.frames if isinstance(frame, Marching) for id in frame.passed}
    asked = [each for each in entered if each.id not in passed]
    for hazard in asked:
        ask_to_spring(draft, hazard, creature)
    return bool(asked)


def arrive_together(draft: Draft, ids: Sequence[Id]) -> None:
    """The GM is asked once for each hazard, about the first who is in its trigger."""
    for hazard in hazards(draft):
        for id in ids:
            if trips(draft, [hazard], id):
                break


def let_the_party_pass(draft: Draft, hazard: Id) -> None:
    for place, frame in enumerate(draft.pending.frames):
        if isinstance(frame, Marching):
            draft.replace_frame(place, frame.but(passed=(*frame.passed, hazard)))


def stop_moving(draft: Draft, id: Id) -> None:
    """Unless it is passing through another's space."""
    creature = draft.creatures[id]
    if occupant(draft, creature, creature.space):
        return
    for place, frame in enumerate(draft.pending.frames):
        if isinstance(frame, Moving | Forced) and frame.creature == id:
            draft.replace_frame(place, frame.but(steps=()))
