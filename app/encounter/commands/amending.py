"""Asking for the newest card to be decided again."""

from typing import Literal

from pydantic import Field

from app.encounter.commands.base import MayRoll
from app.encounter.model.tray import Corrections
from app.rules.checks.dice import D20
from app.rules.value import Id


class OnACard(MayRoll):
    card: Id | None = Field(
        None, description="The id of the log entry that is meant. It is refused if that is no longer the newest card."
    )


class Amend(Corrections, OnACard):
    """Decide the newest entry again with one thing changed, and every other die kept. It can be undone.

    A player amends only their own creatures' checks and wounds, and everyone is told.
    """

    type: Literal["amend"]
    creature: Id
    roll: str | None = Field(
        None, max_length=300, description="An event's `roll`. By default the creature's last that fits."
    )


class Reroll(OnACard):
    """Spend a Hero Point on that creature's check in the newest entry: by default, the last that it failed."""

    type: Literal["reroll"]
    creature: Id
    roll: str | None = Field(None, max_length=300)
    die: D20 | None = Field(None, description="A real d20 for the new roll.")

    @property
    def as_amendment(self) -> Amend:
        faces = self.faces | ({20: (self.die, *self.faces.get(20, ()))} if self.die else {})
        return Amend(type="amend", card=self.card, creature=self.creature, roll=self.roll, hero_point=True, faces=faces)
