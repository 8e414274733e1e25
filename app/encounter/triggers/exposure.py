"""Auras and clouds that call for their save again, as a creature enters them or its turn starts or ends."""

from collections.abc import Iterator

from app.encounter.board.conditions import is_spared
from app.encounter.board.geometry import area_coverage, caught
from app.encounter.checks.rolls import roll_damage
from app.encounter.draft import Draft
from app.encounter.model.ability import Moment
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area
from app.encounter.model.frames import Acting, Rolling
from app.encounter.model.state import in_order
from app.rules.space.space import Space


def exposures(draft: Draft, creature: Creature, moment: Moment, came_from: Space | None = None) -> Iterator[Area]:
    for area in in_order(draft.areas) if draft.lingering and not creature.dead else ():
        lingering, source = draft.lingering.get(area.id), draft.creatures.get(area.source or "")
        if not (lingering and source and moment in lingering.activity.again) or (source.dead and area.centred_on):
            continue
        covers = area_coverage(draft, area)
        if (came_from and covers.holds(came_from)) or is_spared(draft, creature, lingering.activity.name, source.id):
            continue
        if any(each.id == creature.id for each in caught(draft, area, covers)):
            yield area


def expose(draft: Draft, creature: Creature, moment: Moment, came_from: Space | None = None) -> None:
    for area in exposures(draft, creature, moment, came_from):
        activity, source = draft.lingering[area.id].activity, draft.creatures.need(area.source or "")
        draft.tell("exposed", creature, name=activity.name, secret=area.private or not draft.public_mention(source))
        frame = Acting(creature=source.id, activity=activity, stage="over", left=(creature.id,), area=area.id)
        draft.push(frame.but(damage=roll_damage(draft, activity.damage, Rolling())))
