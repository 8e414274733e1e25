"""An activity that nothing has stopped: its area, whom it is aimed at, and the dice that serve them all."""

from app.encounter.actions.giving import give, has_room
from app.encounter.actions.outcomes import as_its_user
from app.encounter.actions.resolving import end_hiding_if_hostile
from app.encounter.board.geometry import area_coverage, caught
from app.encounter.checks.contests import roll_against_all
from app.encounter.damage.rolling import roll_damage
from app.encounter.draft import Draft
from app.encounter.effects.lasting import end, plan_area, put_area
from app.encounter.effects.minions import command, minions_of
from app.encounter.effects.timers import sustain
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area
from app.encounter.model.feature import EffectRules, Outcome
from app.encounter.model.frames import Acting, Lingering
from app.encounter.model.intent import Activity
from app.encounter.model.roll import Rolled
from app.encounter.model.tray import Amendable
from app.encounter.queries.damage_dice import DamageDice, damage_dice
from app.encounter.queries.items import occasion_of_ability
from app.errors import Problem
from app.rules.checks.dice import parse_damage
from app.rules.checks.durations import Duration
from app.rules.value import Id


def take_effect(draft: Draft, creature: Creature, frame: Acting) -> Acting:
    """Lay its area and roll its damage once. The GM's creatures are resolved before any player is asked."""
    activity = frame.activity
    willing = (id for id in dict.fromkeys(activity.targets) if id not in frame.unwilling)
    targets = list(filter(None, map(draft.creatures.get, willing)))
    if area := _lay_area(draft, creature, frame):
        draft.created, frame = area.id, frame.but(area=area.id)
        if activity.again:
            draft.put(Lingering(id=area.id, activity=activity))
        if (not activity.again or activity.at_once or "aura" in activity.traits) and (
            activity.has_outcomes or activity.steps
        ):
            draft.revealed = True  # or a refused undo would tell that it caught someone unseen
            targets = [each for each in caught(draft, area, area_coverage(draft, area)) if not each.dead]
    if activity.aim == "enemies":
        _leave_effects(draft, creature, frame, roll_against_all(draft, creature, frame))
    elif activity.steps and not activity.has_outcomes:
        frame = frame.but(reached=tuple(each.id for each in targets))
    else:
        frame = aimed_at(draft, creature, frame, sorted(targets, key=lambda each: each.seat is not None))
        if activity.again or not frame.left:
            end_hiding_if_hostile(draft, creature, frame)
    if activity.text:
        draft.tell("note", creature, note=activity.text, secret=activity.private or not creature.in_party)
    if frame.door and frame.door[0] in draft.walls:
        draft.change(draft.walls[frame.door[0]], open=frame.door[1])
        draft.tell("door", creature, open=frame.door[1])
    for lasting in draft.lasting:
        if lasting.id == frame.sustains:
            sustain(draft, lasting)
        elif lasting.id == frame.dismisses:
            end(draft, lasting, "removed")
    for minion in minions_of(draft, creature.id) if frame.commands or frame.sustains else ():
        if minion.bond and (minion.id == frame.commands or (frame.sustains and minion.bond.effect == frame.sustains)):
            command(draft, minion)
    return frame.but(stage="resolving")


def _leave_effects(draft: Draft, creature: Creature, frame: Acting, outcomes: dict[Id, Outcome]) -> None:
    """Of one roll against all. An effect that hides its user does so only from those whose outcome it is."""
    activity, occasion = frame.activity, occasion_of_ability(draft, creature, frame.activity)
    at = as_its_user(draft, frame, occasion)

    def leave(whom: Creature, rules: EffectRules, duration: Duration, **more: object) -> None:
        assert occasion.item
        give(draft, at, occasion.item, whom, rules, duration, private=activity.private, **more)

    for id in outcomes:
        if activity.effect:
            leave(draft.creatures[id], activity.effect, activity.duration)
    for outcome in activity.outcomes.values():
        if outcome.on_self and outcome.effect and outcome in outcomes.values():
            others = [id for id in draft.creatures if outcomes.get(id) != outcome]
            leave(creature, outcome.effect, outcome.duration or activity.duration, seen_through=others)


def _lay_area(draft: Draft, creature: Creature, frame: Acting) -> Area | None:
    activity = frame.activity
    if not activity.area or not has_room(draft, activity.area.effect):
        return None
    for older in list(draft.areas.values()) if "aura" in activity.traits else ():
        if (older.name, older.source, older.private) == (activity.name, creature.id, activity.private):
            end(draft, older, "gone")
    try:
        area = plan_area(draft, activity.area, creature, None).but(name=activity.name, private=activity.private)
        return put_area(draft, area.but(rank=activity.rank), activity.area_duration or activity.duration)
    except Problem:
        # After an interruption the command is someone else's, who must not be refused for this area.
        if not (frame.trigger or draft.start.pending.frames):
            raise
    draft.tell("disrupted", creature, name=activity.name, secret=activity.private)
    return None


def aimed_at(draft: Draft, creature: Creature, frame: Acting, targets: list[Creature]) -> Acting:
    """With its damage and healing rolled, once for them all."""
    activity, left = frame.activity, []
    for target in targets:
        id = draft.cup.label("target", target.id) if activity.area or len(targets) > 1 else None
        if id:
            draft.cup.amendables.append(Amendable(id=id, subject="target", creature=target.id))
        if not (id and draft.cup.amendments_to(id)):
            left.append(target.id)
    occasion = occasion_of_ability(draft, creature, activity, targets[0].id if len(targets) == 1 else None)
    occasion = occasion.but(ticked=frame.rolling.tick)

    def rolled(dice: DamageDice) -> Rolled:
        known = creature.in_party and not activity.private
        return roll_damage(draft, dice, occasion.but(target=None), creature, frame.rolling.damage, known=known)

    damage = healing = None
    if activity.damage and (left or not activity.again):
        damage = rolled(damage_dice(draft, creature, activity.damage, occasion, dropped=frame.rolling.drop))
    if activity.healing:
        dice = damage_dice(draft, creature, activity.healing, occasion, dropped=frame.rolling.drop, heals=True)
        healing = damage if damage and _same_roll(activity) and not (damage.sources or dice.sources) else rolled(dice)
    amount = sum(part.amount for part in healing.parts) if healing else 0
    return frame.but(left=tuple(left), damage=damage, healing=amount, stage="resolving", after=None)


def _same_roll(activity: Activity) -> bool:
    """One roll serves a spell that heals some and harms others by the same amount."""
    harm, mends = ([part[:2] for part in parse_damage(each or "0")] for each in (activity.damage, activity.healing))
    return harm == mends
