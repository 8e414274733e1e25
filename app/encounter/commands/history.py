"""Moving along the log. These write earlier values back, and all but the last make no entry of their own."""

from typing import Literal

from app.encounter.commands.base import Change, Command
from app.encounter.draft import Draft
from app.encounter.entity import Entity
from app.encounter.state import Encounter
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
    """Sent by the server, to return to a checkpoint. It is a change like any other, so it can be undone."""

    entities: tuple[Entity, ...]

    def apply(self, draft: Draft) -> None:
        saved = Encounter.of(self.entities).entities()
        for key, entity in draft.entities().items():
            if entity and key not in saved:
                draft.drop(entity)
        for entity in self.entities:
            draft.put(entity)
        draft.tell("restored")
