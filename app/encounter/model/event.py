from typing import Any

from app.rules.value import Value

Facts = dict[str, Any]


class Event(Value):
    """Something that happened, as values. `wording` puts it into words for each viewer."""

    type: str
    facts: Facts
    public: Facts | None
    """What the players learned of it at the time; None if nothing."""

    def facts_for(self, *, gm: bool) -> Facts | None:
        return self.facts if gm else self.public
