"""Moving along the log. These write earlier values back, and all but the last make no entry of their own."""

from typing import Literal

from app.encounter.commands.arrivals import become, stand_for
from app.encounter.commands.base import Change, Command
from app.encounter.draft import Draft
from app.encounter.heroes.witness import forget_preparation
from app.encounter.model.entity import Entity
from app.encounter.model.offstage import Hero, Offstage
from app.encounter.model.state import Changes, Encounter
from app.encounter.queries.party import Roster, seated
from app.rules.value import Id


class Undo(Command):
    """Take back the last command, whole, with the answers to its prompts.

    A player may undo only the newest entry, if it is theirs and it rolled and revealed nothing.
    """

    type: Literal["undo"]


class Redo(Command):
    """Possible until the next change."""

    type: Literal["redo"]


class GoBack(Command):
    """Take back an entry of the log and all that came after it. For the GM alone."""

    type: Literal["go_back"]
    entry: Id


class Restore(Change):
    """Sent by the server, to return to a checkpoint. It is a change like any other, so it can be undone.

    Only heroes who are in this encounter go back. One who was then still to come is as it arrived.
    """

    sets_markers = True
    entities: tuple[Entity, ...]

    def apply(self, draft: Draft) -> None:
        roster, seats = draft.context.roster, draft.context.roster.seats(draft, draft.context.encounter)
        saved = Encounter.of(self.entities).entities()
        for key, entity in draft.entities().items():
            if entity and key not in saved and not isinstance(entity, Offstage):
                draft.drop(entity)
        for entity in filter(None, seated(saved, seats).values()):
            if not isinstance(entity, Offstage):
                draft.put(entity)
            elif (member := roster.by_token.get(entity.id)) and member.stay.encounter == draft.context.encounter:
                draft.put(entity.but(arrival=member.stay.arrival))
        for id, member in roster.cast(draft).items():
            if (token := draft.creatures[id]).away and member.stay.encounter == draft.context.encounter:
                become(draft, token, member.played_by(token.seat))
            stand_for(draft, token, member)
        if draft.context.witnessed:
            forget_preparation(draft)
        draft.tell("restored")


def checkpoint_of(state: Encounter, roster: Roster, here: Id) -> Encounter:
    """With the heroes who are here and off the board, so that they go back too."""
    kept: Changes = dict.fromkeys(("offstage", id) for id in state.offstage)
    for member in roster.off_the_board(state, here):
        kept["offstage", member.id] = Offstage.model_construct(**member.fields_of(Hero))
    return state.changed(kept)
