"""Auras that are always there: each starts when its creature is out in the open, and ends when it dies."""

from contextlib import suppress

from app import limits
from app.encounter.draft import Draft
from app.encounter.effects.lasting import end, plan_area, put_area
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Lingering
from app.encounter.model.intent import Activity, AreaPlan
from app.encounter.model.state import Encounter, remembered
from app.errors import Problem
from app.rules.checks.durations import Duration
from app.rules.value import Id


@remembered(lambda state: state.repertoires.version)
def _auras(state: Encounter) -> dict[Id, list[Ability]]:
    found = ((id, [each for each in own.abilities if each.is_constant_aura]) for id, own in state.repertoires.items())
    return {id: auras for id, auras in found if auras}


def keep_auras(draft: Draft) -> None:
    """One that has been removed by hand stays off until it is used."""
    auras = _auras(draft)
    for id in [id for kind, id in draft.before if kind == "repertoire" and id in draft.start.repertoires]:
        if id in draft.creatures:
            _renew(draft, draft.creatures[id], auras.get(id, []))
    for creature in filter(None, map(draft.creatures.get, auras)):
        if creature.dead or creature.away:
            _stop(draft, creature, creature.auras)
        elif not creature.hidden:
            for aura in auras[creature.id]:
                if aura.name not in creature.auras:
                    _start(draft, creature, aura)


def _renew(draft: Draft, creature: Creature, auras: list[Ability]) -> None:
    """Those that an edit has changed or taken away."""
    running = (each for each in draft.start.abilities_of(creature) if each.name in creature.auras)
    stale = {each.name for each in running if each not in auras}
    older = (each for each in draft.start.areas.values() if each.centred_on == creature.id)
    _stop(draft, creature, tuple(each.name for each in older if each.name in stale and each.id in draft.areas))


def _stop(draft: Draft, creature: Creature, names: tuple[str, ...]) -> None:
    for area in list(draft.areas.values()) if names else ():
        if area.centred_on == creature.id and area.name in names:
            end(draft, area, "gone")
    draft.change(creature, auras=tuple(each for each in creature.auras if each not in names))


def _start(draft: Draft, creature: Creature, aura: Ability) -> None:
    """A foe's aura that is left to the GM is drawn for the GM alone."""
    assert aura.area
    draft.change(creature, auras=(*draft.creatures[creature.id].auras, aura.name))
    running = any((each.centred_on, each.name) == (creature.id, aura.name) for each in draft.areas.values())
    if running or len(draft.areas) >= limits.AREAS // 2:
        return
    plan = AreaPlan.model_construct(**dict(aura.area))
    works = aura.again or plan.effect or plan.terrain or plan.obscures
    area = plan_area(draft, plan, creature, None).but(name=aura.name, private=not (works or creature.in_party))
    # One that is too large for the board is left out, and the command that brought it about is not refused.
    with suppress(Problem):
        area = put_area(draft, area, Duration())
        if aura.again:
            draft.put(Lingering(id=area.id, activity=Activity.of(aura, area=plan)))
