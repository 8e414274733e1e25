"""Auras and clouds that call for their save again, as a creature enters them or its turn starts or ends."""

from collections.abc import Iterator

from app.encounter.ability import Moment
from app.encounter.board import area_coverage, caught, effects_on
from app.encounter.creature import Creature
from app.encounter.draft import Draft
from app.encounter.effect import Area
from app.encounter.frames import Acting, Rolling
from app.encounter.rolls import roll_damage
from app.encounter.state import in_order
from app.rules.space import Space


def exposures(draft: Draft, creature: Creature, moment: Moment, came_from: Space | None = None) -> Iterator[Area]:
    for area in in_order(draft.areas) if draft.lingering and not creature.dead else ():
        lingering, covers = draft.lingering.get(area.id), area_coverage(draft, area)
        if lingering is None or moment not in lingering.activity.again or (came_from and covers.holds(came_from)):
            continue
        name, source = lingering.activity.name, draft.creatures.get(area.source or "")
        immune = any((each.blocks, each.source) == (name, area.source) for each in effects_on(draft, creature))
        inside = any(each.id == creature.id for each in caught(draft, area, covers))
        if source and inside and not immune and not (source.dead and area.centred_on):
            yield area


def expose(draft: Draft, creature: Creature, moment: Moment, came_from: Space | None = None) -> None:
    for area in exposures(draft, creature, moment, came_from):
        activity, source = draft.lingering[area.id].activity, draft.creatures.need(area.source or "")
        draft.tell("exposed", creature, name=activity.name, secret=not draft.public_mention(source))
        frame = Acting(creature=source.id, activity=activity, stage="over", left=(creature.id,), area=area.id)
        draft.push(frame.but(damage=roll_damage(draft, activity.damage, Rolling())))
