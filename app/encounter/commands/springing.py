"""A hazard at work: its reaction, its turns, its end and its reset."""

from app.encounter.actions.choosing import area_at
from app.encounter.actions.striking import begin_strike
from app.encounter.commands.fights import StartCombat
from app.encounter.damage.summary import note_leaving
from app.encounter.draft import Draft
from app.encounter.effects.awards import award
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Acting, Springing
from app.encounter.model.hazard import HazardState
from app.encounter.model.intent import Activity, Rolling
from app.encounter.model.state import in_order
from app.encounter.queries.exploring import heroes_here
from app.encounter.queries.fights import proposed
from app.encounter.queries.hazards import hazards, is_in_trigger, reaction_of
from app.encounter.queries.targeting import find_strike
from app.encounter.queries.threats import difficulty_among
from app.encounter.turns.joining import join_the_fight
from app.rules.checks.durations import ROUNDS_A_MINUTE


def set_state(draft: Draft, hazard: Creature, state: HazardState) -> Creature:
    mechanism = draft.creatures[hazard.id].mechanism.but(state=state)
    if state == "armed":
        mechanism = mechanism.but(successes={})
    if state in ("armed", "disabled") and draft.is_fighting(hazard):
        note_leaving(draft, hazard.but(dead=state == "disabled"))
        draft.change(hazard, initiative=None, actions_left=0)
    return draft.change(hazard, mechanism=mechanism)


def _aimed(draft: Draft, hazard: Creature, reaction: Ability, victim: Creature | None) -> Activity:
    """A cone or a line cannot point at one who stands on the hazard, so then it strikes that one alone."""
    area, apart = reaction.area, victim and not victim.space.overlaps(hazard.space)
    if area and (area.shape in ("emanation", "burst") or (apart and area.shape != "wall")):
        return Activity.of(reaction, **area_at(reaction, hazard, victim))
    standing = (each for each in in_order(draft.creatures) if not (each.is_hazard or each.dead or each.away))
    inside = (each.id for each in standing if is_in_trigger(draft, hazard, each.space) and not area)
    ids = tuple(dict.fromkeys((*([victim.id] if victim else []), *inside)))
    most = reaction.aim if isinstance(reaction.aim, int) else 100
    return Activity.of(reaction, area=None, targets=(hazard.id,) if reaction.aim == "self" else ids[:most])


def advance_springing(draft: Draft, frame: Springing) -> None:
    if not frame.accepted:
        return
    hazard = draft.change(draft.creatures[frame.creature], hidden=False)
    draft.change(hazard, mechanism=hazard.mechanism.but(sprung_at=draft.clock.rounds))
    set_state(draft, hazard, "rousing" if hazard.is_complex else "sprung")
    draft.tell("sprung", hazard)
    victim = draft.creatures.get(frame.victim or "")
    if reaction := reaction_of(draft, hazard):
        _react(draft, hazard, reaction, victim, frame.rolling)
    if victim and frame.strike and (strike := find_strike(hazard, frame.strike)):
        draft.push(begin_strike(draft, hazard, strike, victim).but(rolling=frame.rolling))


def _react(draft: Draft, hazard: Creature, reaction: Ability, victim: Creature | None, rolling: Rolling) -> None:
    activity = _aimed(draft, hazard, reaction, victim)
    unaimed = reaction.area and not activity.area
    draft.tell("acted", hazard, name=reaction.name, rank=None, automation="part" if unaimed else reaction.automation)
    # Its Strike reaches whoever set it off, wherever in its trigger that is.
    overruled = not activity.has_outcomes
    draft.push(Acting(creature=hazard.id, activity=activity, rolling=rolling, overruled=overruled))


def overcome(draft: Draft, hazard: Creature) -> None:
    """Its XP is given once, however often it resets."""
    draft.change(hazard, mechanism=draft.creatures[hazard.id].mechanism.but(overcome=True))
    rated = difficulty_among([*heroes_here(draft), hazard])
    if rated and award(draft, rated.award, [hazard.mask or hazard.name], beaten=[hazard.id], private=hazard.hidden):
        draft.tell("awarded", secret=hazard.hidden, xp=rated.award)


def _take_turns(draft: Draft, hazard: Creature) -> None:
    hazard = set_state(draft, hazard, "running")
    if not draft.combat.round:
        StartCombat(type="start_combat", creatures=(hazard.id, *(each.id for each in proposed(draft)))).apply(draft)
    elif not draft.is_fighting(hazard):
        join_the_fight(draft, hazard)


def _is_due_to_reset(draft: Draft, hazard: Creature) -> bool:
    minutes, mechanism = hazard.workings.reset_minutes, hazard.mechanism
    if minutes is None or hazard.is_broken or mechanism.state not in ("sprung", "running"):
        return False
    waits = minutes * ROUNDS_A_MINUTE
    return (mechanism.state == "sprung" or waits > 0) and draft.clock.rounds >= mechanism.sprung_at + waits


def keep_hazards(draft: Draft) -> None:
    """Once nothing is under way."""
    for id in () if draft.pending.frames else [each.id for each in hazards(draft)]:
        if draft.pending.frames or draft.scheduled:
            return
        hazard = draft.creatures[id]
        if hazard.is_broken and hazard.mechanism.state != "disabled":
            hazard = set_state(draft, hazard, "disabled")
            if not hazard.dead:
                draft.tell("hazard_broken", hazard)
        elif hazard.mechanism.state == "rousing":
            _take_turns(draft, hazard)
            continue
        elif hazard.mechanism.state == "running" and not draft.is_fighting(hazard):
            hazard = set_state(draft, hazard, "sprung")
        resets = _is_due_to_reset(draft, hazard)
        if (resets or hazard.is_disarmed) and not hazard.mechanism.overcome:
            overcome(draft, hazard)
        if resets:
            draft.tell("hazard_reset", set_state(draft, hazard, "armed"), secret=True)
