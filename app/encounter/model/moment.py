"""The points in play at which rules can respond, and who has a part in them."""

from typing import Literal

from pydantic import Field

from app.encounter.model.rule import Conditional

Moment = Literal[
    "leaving", "entering", "move-ends", "action-begins", "targeted", "check-begins",
    "check-rolled", "is-hit", "check-ends", "hits",
    "action-ends", "would-take-damage", "would-drop", "took-damage", "dropped", "would-die", "turn-start", "turn-end",
    "initiative", "effect-ends", "would-fall",
]  # fmt: skip
"""Those of one action, check or blow are in the order in which they come."""
Role = Literal["self", "target", "origin"]
"""Whoever has the feature; whom the action is aimed at, or the moment befalls; and who brings the moment about."""


class Trigger(Conditional):
    moment: Moment
    about: Literal["self", "ally", "enemy", "other", "anyone"] = Field("self", description="Whose moment it is.")
    helpless: bool = Field(False, description="It is offered even to a creature that cannot act.")
