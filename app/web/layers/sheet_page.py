"""Where a screen has opened a creature's sheet. Only that page is worked out and sent."""

from typing import Literal

from pydantic import Field

from app.rules.value import Id, Name, Value

Tab = Literal["now", "actions", "spells", "items", "feats"]


class SheetPage(Value):
    creature: Id
    tab: Tab = "now"
    group: str | None = Field(None, max_length=20, description="The only group of spells that is shown.")
    unfolded: Name | None = None
