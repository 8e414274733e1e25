"""What follows by itself from any change: areas take hold, durations lapse, fliers fall, fog lifts."""

import numpy as np

from app import limits
from app.encounter.board.conditions import can_act, conditions, effects_on, is_conscious
from app.encounter.board.fog import beside, repainted
from app.encounter.board.geometry import area_coverage, catching
from app.encounter.board.sight import Sight, party_sight, sight_of
from app.encounter.board.view import doors, is_disguised
from app.encounter.damage.dying import check_for_death
from app.encounter.damage.falling import fall
from app.encounter.draft import Draft
from app.encounter.effects.auras import keep_auras
from app.encounter.effects.lasting import end, give_effect
from app.encounter.effects.minions import follow_masters
from app.encounter.effects.timers import end_lapsed
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Effect
from app.encounter.model.scene import Sighting
from app.encounter.model.state import Encounter, creatures_where, effects_where, for_each, in_order, remembered
from app.encounter.movement.reshaping import reshape
from app.encounter.movement.swallowing import keep_the_swallowed_inside
from app.encounter.queries.abilities import traits_of_lasting
from app.encounter.queries.defences import is_immune
from app.encounter.queries.items import occasion_of
from app.encounter.queries.modifiers import with_speeds
from app.rules.checks.durations import Duration
from app.rules.sight.region import Window
from app.rules.space.vectors import Floats

_LONGEST_CHAIN = 5
_GLIMPSES = 12
"""A long move lays down what it has seen this often, since each glimpse may be a bitmap of the whole map."""
_MOST_WINDOWS = 16
"""Each may be a bitmap of the whole map."""
_MOST_SIGHTS = 2 * limits.PARTY
_A_SLIVER = 8
"""So few cells of fog, as in the corner of a known room, tell a player nothing."""


def settle(draft: Draft, *, passing: Creature | None = None) -> None:
    """What one that is `passing` sees from each square is gathered, and laid down when it stops."""
    # One thing can lead to another, as when a flier drops into an area. A ring of causes is cut short.
    for _ in range(_LONGEST_CHAIN):
        if (versions := draft.versions) == draft.followed:
            break
        told, draft.followed = len(draft.events), versions
        if passing is None:
            reshape(draft)
        _follow_on(draft)
        if len(draft.events) == told:
            break
    if draft.context.witnessed:
        perceive(draft, passing)


def settle_step(draft: Draft, creature: Creature, *, eventful: bool) -> None:
    """After one square of a move. Unless that square could change something, the rest waits for the move's end."""
    if eventful or _rests_on_its_square(draft, draft.creatures[creature.id]):
        settle(draft, passing=_unless_due(draft, creature))
    elif draft.context.witnessed:
        glimpse(draft, creature)


def glimpse(draft: Draft, passing: Creature) -> None:
    perceive(draft, _unless_due(draft, passing))


def _unless_due(draft: Draft, passing: Creature) -> Creature | None:
    return passing if len(draft.glimpses) < _GLIMPSES else None


@remembered(lambda state: state.effects.outward)
def any_effect_is_tethered(state: Encounter) -> bool:
    return any(
        each.duration.within_feet is not None or each.duration.in_area or each.inside for each in state.effects.values()
    )


def _rests_on_its_square(draft: Draft, creature: Creature) -> bool:
    granted = {each.area for each in effects_on(draft, creature)}
    return any_effect_is_tethered(draft) or any(
        area.centred_on == creature.id
        or catching(draft, area, area_coverage(draft, area))(creature) != (area.id in granted)
        for area in draft.areas.values()
        if area.effect
    )


def perceive(draft: Draft, passing: Creature | None = None) -> None:
    if not draft.scene.fog:
        _notice_secret_doors(draft)
    elif passing is None or passing.id not in draft.creatures or (passing.light and not passing.in_party):
        _explore(draft)
    elif passing.in_party and not (passing.hidden or passing.away):
        sight = sight_of(draft, passing.id)
        if sight not in _laid_down(draft):
            draft.glimpses[sight] = sight.learns()


def _is_aloft(creature: Creature) -> object:
    return creature.aloft and not creature.away


def _may_kill(effect: Effect) -> bool:
    return "dying" in effect.conditions or "doomed" in effect.conditions


def _follow_on(draft: Draft) -> None:
    for creature in creatures_where(draft, _is_aloft):
        if (
            not is_conscious(draft, creature)
            or "prone" in conditions(draft, creature)
            or (creature.aloft == "flying" and not with_speeds(draft, creature).speeds.fly)
        ):
            fall(draft, creature)
    for effect in effects_where(draft, _may_kill):
        check_for_death(draft, draft.creatures[effect.target])
    end_lapsed(draft)
    keep_the_swallowed_inside(draft)
    keep_auras(draft)
    follow_masters(draft)
    _apply_areas(draft)
    for undertaking in list(draft.undertakings.values()):
        if not can_act(draft, draft.creatures[undertaking.id]):
            activity = undertaking.activity
            draft.tell("disrupted", draft.creatures[undertaking.id], name=activity.name, secret=activity.private)
            draft.drop(undertaking)


def _caught_in(state: Encounter, area: Area) -> list[Creature]:
    covers = area_coverage(state, area)
    rests_on = covers, area, state.creatures.lineup, state.effects.outward, state.painted_squares.version
    catches = catching(state, area, covers)
    ids = for_each(state, state.creatures, lambda each: catches(each) or None, (_caught_in, area.id), rests_on)
    return in_order({id: state.creatures[id] for id in ids})


def _shrugs_off(state: Encounter, creature: Creature, area: Area) -> bool:
    """It is immune to a trait of the ability that made the area."""
    if area.source is None or area.source == creature.id:
        return False
    return is_immune(state, creature, occasion_of(area.name, area.source, creature.id, *traits_of_lasting(state, area)))


def _apply_areas(draft: Draft) -> None:
    granted = {(effect.area, effect.target): effect for effect in in_order(draft.effects) if effect.area}
    for area in in_order(draft.areas):
        for creature in _caught_in(draft, area) if area.effect else ():
            if area.effect and not granted.pop((area.id, creature.id), None) and not creature.away:
                if _shrugs_off(draft, creature, area):
                    continue
                source = {"source": area.source, "area": area.id, "private": area.private, "rank": area.rank}
                give_effect(draft, creature, area.name, area.effect, Duration(), **source)
    for effect in granted.values():
        end(draft, effect, "left-area" if effect.area in draft.areas else "gone")


def _notice_secret_doors(draft: Draft) -> None:
    """Without fog the party sees every door that opens."""
    for door in doors(draft):
        if door.kind == "secret-door" and (door.open or door.id in draft.sightings):
            draft.put(Sighting(id=door.id, open=door.open))


@remembered(lambda state: state.walls.version)
def _door_sides(state: Encounter) -> tuple[np.ndarray, Floats]:
    owners, _, sides = beside(np.array([door.start + door.to for door in doors(state)], float).reshape(-1, 4))
    return np.repeat(owners, 2), sides.reshape(-1, 2)


def _ground_known(draft: Draft) -> object:
    return draft.explored.version, draft.sightings.version, draft.walls.version


def _laid_down(draft: Draft) -> frozenset[Sight]:
    """Those that can show nothing new, as when a follower treads in its leader's steps. An undo or a door ends that."""
    sights: frozenset[Sight] = draft.memory.get(_explore, {}).get(_ground_known(draft), frozenset())
    return sights


def _explore(draft: Draft) -> None:
    sights, done = frozenset(party_sight(draft)), _laid_down(draft).union(draft.glimpses)
    windows = list(draft.glimpses.values())
    for sight in sights - done:
        windows.append(sight.learns())
        if len(windows) > _MOST_WINDOWS:
            windows = [Window.joined(windows)]
    draft.glimpses = {}
    if windows:
        learned = Window.joined(windows)
        for chunk, cells in list(repainted(draft, learned, explored=True)):
            draft.put(chunk)
            draft.revealed |= cells > _A_SLIVER
        owners, sides = _door_sides(draft)
        for door in map(doors(draft).__getitem__, set(owners[learned.at(sides)].tolist())):
            seen = draft.sightings.get(door.id)
            if seen.open != door.open if seen else not is_disguised(door):
                draft.put(Sighting(id=door.id, open=door.open))
    draft.memory[_explore] = {_ground_known(draft): sights | done if len(done) < _MOST_SIGHTS else sights}
