"""The facts about a creature that its player switches on and off."""

from typing import NamedTuple

from app.encounter.model.creature import Creature
from app.encounter.model.rule import Toggle
from app.encounter.model.state import Encounter
from app.encounter.queries.applying import rules_for
from app.encounter.queries.wielding import ways_of


class Switch(NamedTuple):
    fact: str
    name: str
    on: bool
    group: str | None
    private: bool
    strike: str | None = None
    """The one that it is a way of using."""


def toggles_of(state: Encounter, creature: Creature) -> list[Switch]:
    found: dict[str, Switch] = {}
    for rule, at, _sure in rules_for(state, creature, Toggle, in_doubt_too=True):
        on = creature.toggles.get(rule.fact, rule.on)
        found.setdefault(rule.fact, Switch(rule.fact, rule.name or at.held.name, on, rule.group, at.held.private))
    for strike in creature.strikes:
        for way in ways_of(strike):
            found[way.fact] = Switch(
                way.fact, way.name, creature.toggles.get(way.fact, False), way.group, False, strike.name
            )
    return list(found.values())
