"""Putting a summoned creature on the board."""

from app import limits
from app.encounter.board.geometry import floor_under
from app.encounter.draft import Draft
from app.encounter.effects.lasting import give_effect
from app.encounter.effects.minions import command
from app.encounter.model.bond import Bond
from app.encounter.model.collection import Entities
from app.encounter.model.feature import EffectRules
from app.encounter.model.frames import Summoning
from app.encounter.queries.hazards import hazards
from app.encounter.queries.room import free_space_near
from app.encounter.triggers.tripping import trips
from app.encounter.turns.entering import enter, numbered_name
from app.errors import Problem
from app.rules.space.space import Space


def advance_summoning(draft: Draft, frame: Summoning) -> None:
    """It cannot summon in its turn, or cast a spell as high as the one that brought it."""
    master, created = draft.creatures[frame.creature], draft.created
    try:
        summoned = {id: each for id, each in draft.creatures.items() if each.bond and each.bond.master == master.id}
        draft.make_room(Entities(summoned), 1, limits.MINIONS)
        sheet = draft.context.library.creature(frame.entry)
        taken = any(each.name == sheet.name for each in draft.creatures.values())
        sheet = sheet.but(
            name=numbered_name(draft, sheet.name, first=2) if taken else sheet.name,
            side=master.side,
            ally_of=master.ally_of,
            seat=master.seat,
            hidden=master.hidden or frame.private,
            traits=(*sheet.traits[:28], "minion", "summoned"),
            bond=Bond(kind="summoned", master=master.id),
            abilities=tuple(
                each
                for each in sheet.abilities
                if "summon" not in each.traits and (not each.rank or each.rank < (frame.rank or 11))
            ),
        )
        near = Space(frame.near, sheet.size, floor_under(draft, Space(frame.near)))
        minion = enter(draft, sheet, free_space_near(draft, near))
    except Problem:
        # After an interruption the command is someone else's, who must not be refused for a full board.
        draft.tell("disrupted", master, name=frame.name, secret=frame.private)
        return
    more = {"source": master.id, "rank": frame.rank, "private": frame.private, "dc": master.spell_dc}
    effect = give_effect(draft, minion, frame.name, EffectRules(), frame.duration, **more)
    minion = draft.change(minion, bond=Bond(kind="summoned", master=master.id, effect=effect.id))
    draft.created = created or minion.id
    command(draft, minion)
    trips(draft, hazards(draft), minion.id)
