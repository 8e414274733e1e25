"""What comes of an activity for one target, besides its damage: effects, forced movement and further steps."""

from app.encounter.actions.giving import give
from app.encounter.damage.blows import deal_dice
from app.encounter.draft import Draft
from app.encounter.effects.lasting import easing, give_effect, lower_condition
from app.encounter.model.affliction import AfflictStep
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.feature import EffectRules, GiveStep, Outcome, Step, Steps, every_step
from app.encounter.model.frames import Acting, Running
from app.encounter.model.intent import Activity, Rolling
from app.encounter.model.occasion import Occasion
from app.encounter.model.plain_steps import DamageStep, EndStep, ForceStep, HealStep
from app.encounter.model.roll import Attempt
from app.encounter.movement.forcing import force, force_straight
from app.encounter.movement.holds import comes_loose
from app.encounter.queries.attempts import hold_on, own_attempt, save_attempt
from app.encounter.queries.features import HeldFeature
from app.encounter.queries.items import occasion_of_ability
from app.encounter.queries.modifiers import dc_of, modifiers_on, total
from app.encounter.queries.numbers import dc_number
from app.encounter.queries.situation import Situation
from app.encounter.queries.variants import chosen_dc
from app.rules.checks.durations import Duration
from app.rules.value import Id

_UNAIDED = Rolling()


def is_done_in_secret(draft: Draft, creature: Creature, activity: Activity) -> bool:
    return activity.private or not draft.public_mention(creature)


def as_its_user(draft: Draft, frame: Acting, occasion: Occasion) -> Situation:
    activity, rolling = frame.activity, frame.rolling
    held = HeldFeature(activity, private=activity.private, vouched=rolling.vouched == activity.name)
    return Situation(draft, draft.creatures[frame.creature], occasion, held, rolling.maker)


def attempt_on(draft: Draft, creature: Creature, target: Creature, frame: Acting, occasion: Occasion) -> Attempt:
    activity, check = frame.activity, frame.activity.check
    assert check
    if check.save:
        rolling, area = frame.saves.get(target.id, _UNAIDED), draft.areas.get(frame.area or "")
        attempt = save_attempt(draft, creature, target, activity, occasion, area, rolling)
        return attempt.but(secret=check.secret, private=activity.private)
    return _users_roll(draft, creature, target, frame)


def _users_roll(draft: Draft, creature: Creature, target: Creature, frame: Acting) -> Attempt:
    activity, check = frame.activity, frame.activity.check
    assert check
    # A roll for each creature in an area would count those that nobody has seen.
    unseen = bool((activity.area or frame.subordinate) and not draft.public_mention(target))
    secret = check.secret or unseen or (activity.private and (check.against == "ac" or check.roll == "flat"))
    rolling = frame.rolling.but(hero=False) if unseen else frame.rolling
    return _own_attempt(draft, creature, target, frame).but(rolling=rolling, secret=secret)


def _own_attempt(draft: Draft, creature: Creature, target: Creature, frame: Acting) -> Attempt:
    return own_attempt(draft, creature, target, frame.activity, frame.earlier_attacks, frame.choices.option)


def _befalls_only_its_target(step: Step) -> bool:
    return (
        isinstance(step, DamageStep | GiveStep | HealStep | EndStep | ForceStep | AfflictStep) and step.on == "target"
    )


def affect(
    draft: Draft, creature: Creature, target: Creature, frame: Acting, outcome: Outcome, occasion: Occasion
) -> Acting:
    activity, check = frame.activity, frame.activity.check
    rank = creature.ranks.get(check.rolled, 0) if check else 0
    if check and (check.or_roll or check.any_skill):
        rank = creature.ranks.get(_own_attempt(draft, creature, target, frame).statistic, 0)

    def leave(whom: Creature, rules: EffectRules, duration: Duration) -> None:
        assert occasion.item
        at = as_its_user(draft, frame, occasion.stating({"origin:rank": rank, "origin:spell-rank": activity.rank or 0}))
        duration = duration.but(in_area=frame.area) if duration.in_area else duration
        item, dc = occasion.item.but(name=activity.name), _dc_to_end(draft, creature, activity)
        give(draft, at, item, whom, rules, duration, dc=dc, private=activity.private, rank=activity.rank)

    if activity.effect:
        leave(target, activity.effect, activity.duration)
    if activity.immunity_minutes:
        _make_immune(draft, creature, target, activity, occasion)
    if check and check.dc_from == "knowledge":
        draft.tell("recalled", creature, secret=True, target=target, degree=frame.degree)
    if not (activity.has_outcomes or target.id == creature.id):
        draft.tell("affected", target, name=activity.name, secret=is_done_in_secret(draft, creature, activity))
    if (activity.area or frame.subordinate) and not draft.public_mention(target):
        # What befalls anyone else would count the unseen creatures in the area.
        if outcome.on_self or outcome.lets_through:
            return frame
        if creature.in_party:
            outcome = outcome.but(steps=tuple(filter(_befalls_only_its_target, outcome.steps)))
    victim = creature if outcome.on_self else target
    _lower(draft, creature, victim, frame, outcome)
    if outcome.damage:
        deal_dice(draft, victim, outcome.damage, occasion, private=activity.private)
    if outcome.effect:
        leave(victim, outcome.effect, outcome.duration or activity.duration)
    _shift(draft, creature, draft.creatures[victim.id], frame, outcome)
    if outcome.text:
        draft.tell("note", victim, note=outcome.text, secret=activity.private or not creature.in_party)
    if outcome.steps:
        draft.push(steps_of(draft, creature, frame, outcome.steps, (target.id,)))
    if outcome.lets_through:
        refund = activity.actions * (draft.has_the_turn(creature))
        draft.change(creature, actions_left=draft.creatures[creature.id].actions_left + refund, tumbling=target.id)
        return frame.but(activity=activity.but(traits=()))
    return frame


def _make_immune(draft: Draft, creature: Creature, target: Creature, activity: Activity, occasion: Occasion) -> None:
    changes = (
        each for whose in (creature, target) for each in modifiers_on(draft, whose, {"immunity-minutes"}, occasion)
    )
    lasts = Duration(minutes=min(max(1, (activity.immunity_minutes or 0) + total(changes)), 10_000))
    give_effect(draft, target, activity.name, activity.immunity, lasts, source=creature.id, private=activity.private)


def steps_of(draft: Draft, creature: Creature, frame: Acting, steps: Steps, targets: tuple[Id, ...]) -> Running:
    activity, trigger = frame.activity, frame.trigger
    own = occasion_of_ability(draft, creature, activity, next(iter(targets), None))
    if activity.triggers and any(getattr(step, "on", None) == "origin" for step in every_step(steps)):
        own = own.but(origin=own.target if own.target != creature.id else None)  # by hand, whoever it is aimed at
    answered = trigger and trigger.occasion
    if answered and activity.area:  # its targets are those whom the area caught, if any
        answered = answered.but(target=own.target)
    harder = chosen_dc(activity.check, frame.choices.option)
    if activity.immunity_minutes and not activity.has_outcomes:  # last, or it would keep the rest off too
        lasts = Duration(minutes=activity.immunity_minutes)
        steps = (*steps, GiveStep(on="target", effect=activity.immunity, duration=lasts))
    return Running(
        creature=creature.id,
        item=own.item,
        made_immune=bool(activity.immunity_minutes and activity.has_outcomes),
        steps=steps,
        occasion=answered or own,
        targets=() if trigger and not activity.area else targets,
        answering=trigger and trigger.moment,
        answers=trigger and trigger.frame,
        choices=frame.choices,
        rolling=frame.rolling.without_real_dice() if activity.has_outcomes else frame.rolling,
        earlier_attacks=frame.earlier_attacks if frame.readied or "attack" in activity.traits else None,
        private=activity.private,
        degree=frame.degree,
        overruled=frame.overruled,
        rank=activity.rank,
        figures=({"rank": activity.rank} if activity.rank else {}) | ({"value": harder.value} if harder else {}),
        carried=frame.carried,
        casting=activity.casting,
        automatic=frame.automatic,
        able=frame.able and not frame.subordinate,
    )


def _dc_to_end(draft: Draft, creature: Creature, activity: Activity) -> int:
    """To Escape it, or shake it off: the DC of its own save, or else its maker's Athletics or spell DC."""
    if activity.check and activity.check.save:
        return dc_number(draft, creature, activity, activity.check).total
    return dc_of(draft, creature, "spell" if activity.rank else "athletics")


def _lower(draft: Draft, creature: Creature, victim: Creature, frame: Acting, outcome: Outcome) -> None:
    hold = hold_on(draft, victim, frame.activity) if outcome.lowers_from == "holder" else None

    def is_meant(effect: Effect) -> bool:
        if outcome.lowers_from == "user":
            return effect.source == creature.id
        return hold is None or effect.source == hold.source

    for name, by in outcome.lowers.items():
        with easing(draft, victim, name):
            lower_condition(draft, victim, name, by, known_only=not frame.rolling.reaches_secrets, only=is_meant)


def _shift(draft: Draft, creature: Creature, victim: Creature, frame: Acting, outcome: Outcome) -> None:
    check, toward = frame.activity.check, frame.activity.toward
    if not (outcome.push or (outcome.reposition and toward)):
        return
    rolls = check and not check.save and check.roll != "flat" and victim.id != creature.id
    attempt = _users_roll(draft, creature, victim, frame) if rolls else None
    # A typed die was for the first check.
    attempt = attempt and attempt.but(rolling=attempt.rolling.but(die=None, hero=False))
    if not comes_loose(draft, victim, creature, attempt):
        return
    if outcome.push:
        force_straight(draft, victim, creature, outcome.push)
    if outcome.reposition and toward:
        force(draft, victim, [toward], outcome.reposition, "other", perilous=False, within=creature)
