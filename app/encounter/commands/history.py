"""Moving along the log. These write earlier values back, and make no entry of their own."""

from typing import Literal

from app.encounter.commands.base import Command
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
