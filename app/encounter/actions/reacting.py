"""Offering each listener its chance at a moment, and carrying out those that are taken."""

from app.encounter.actions.activities import use_up
from app.encounter.actions.choosing import area_at
from app.encounter.actions.taking_effect import aimed_at
from app.encounter.board.conditions import can_act
from app.encounter.costs import spend
from app.encounter.draft import Draft
from app.encounter.effects.consequences import steps_of_rule
from app.encounter.model.check import Check
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area
from app.encounter.model.feature import On
from app.encounter.model.frames import (
    Acting,
    Disruptable,
    Frame,
    Hurting,
    Moving,
    Offering,
    Prompt,
    Running,
    Triggering,
)
from app.encounter.model.intent import Activity, Choices, Rolling
from app.encounter.model.moment import Moment
from app.encounter.model.parts import replaced
from app.encounter.model.plain_steps import ReduceStep
from app.encounter.queries.abilities import setting_of, with_setting
from app.encounter.queries.casting import as_cast
from app.encounter.queries.targeting import other_party
from app.encounter.rulebook.entries import EVERYONE_HAS
from app.encounter.triggers.effort import OF_A_PROMPT, exert
from app.encounter.triggers.forecasts import ReactionProspect
from app.encounter.triggers.listeners import SPARE, Listener, exposed_to, has_a_spare_reaction, listeners
from app.encounter.triggers.moments import HOLDS_UP, next_to_respond
from app.rules.checks.durations import Duration

_UNSEEN_IN_PRIVATE = {"action-begins", "action-ends", "targeted", "check-begins", "check-rolled"}
"""A wound shows, whatever deals it. These do not."""


def spend_reaction(
    draft: Draft, creature: Creature, name: str, *, listed: bool = True, free: bool = False, secret: bool = False
) -> None:
    """Using a reaction in the open shows the players that the creature has it."""
    creature = draft.creatures[creature.id]
    if listed and not creature.in_party and draft.public_mention(creature):
        creature = with_setting(creature, setting_of(creature, name).but(known=True))
    if not free and draft.is_fighting(creature) and has_a_spare_reaction(draft, creature, name):
        creature, free = creature.but(used=(*creature.used, SPARE)), True
    draft.put(creature.but(reaction_ready=creature.reaction_ready and (free or not draft.is_fighting(creature))))
    draft.tell("reacted", creature, name=name, secret=secret)


def waiting_beneath(draft: Draft, offering: Offering, depth: int = 1) -> Frame | None:
    return draft.pending.frames[-depth] if offering.moment in HOLDS_UP else None


def is_in_private(draft: Draft) -> bool:
    """Whether what is going on comes of something that only the GM knows."""
    return any(
        each.activity.private if isinstance(each, Acting) else isinstance(each, Running | Hurting) and each.private
        for each in draft.pending.frames
    )


def advance_offering(draft: Draft, offering: Offering) -> None:
    waiting = waiting_beneath(draft, offering)
    if isinstance(waiting, Disruptable) and waiting.disrupted:
        return
    if not (found := next_to_respond(draft, offering, waiting)):
        return
    listener, prospect = found
    creature, maker = listener.creature, listener.maker
    # What one seat has put on another's creature is always asked, whatever it is called.
    always = setting_of(creature, listener.held.name).mode == "always" and maker in (None, creature.seat)
    unheard = maker and listener.automatic and offering.moment in _UNSEEN_IN_PRIVATE and is_in_private(draft)
    if unheard or not exert(draft, maker, creature.id, 1 if listener.automatic or always else OF_A_PROMPT):
        draft.push(offering.but(passed=(*offering.passed, listener.key)))
    elif listener.automatic or always:
        respond(draft, offering, listener, Rolling(by_gm=creature.seat is None), Choices())
    else:
        draft.revealed = True
        draft.push(_prompt(draft, offering, listener, prospect), offering.but(offered=listener.key))


def _prompt(draft: Draft, offering: Offering, listener: Listener, prospect: ReactionProspect) -> Prompt:
    occasion, ability = offering.occasion, listener.ability
    origin, amount = draft.creatures.get(occasion.origin or ""), occasion.facts.get("damage:amount")
    secret = listener.creature.seat and (is_in_private(draft) or not (origin and draft.public_mention(origin)))
    blocks = any(isinstance(each, ReduceStep) and each.way == "shield" for each in ability.steps)
    return Prompt(
        id=draft.context.new_id(),
        kind="block" if blocks else "reaction",
        creature=listener.creature.id,
        about=origin.id if origin else offering.creature,
        name=ability.name,
        trigger=offering.moment,
        subject=offering.creature,
        activity=occasion.item.name if occasion.item and not secret else None,
        amount=amount if isinstance(amount, int) else None,
        forecast=prospect.forecast,
        options=prospect.strikes,
        private=listener.held.private,
    )


def offered(draft: Draft, offering: Offering) -> Listener | None:
    """The one that the prompt is about, unless it can no longer respond."""
    subject = draft.creatures.get(offering.creature)
    found = listeners(draft, offering.moment, subject, offering.occasion, offering.passed) if subject else []
    return next((each for each in found if each.key == offering.offered), None)


def decline(draft: Draft, offering: Offering, *, later: bool) -> None:
    """One “no” covers the rest of a move, unless it asks for a later square."""
    waiting, key = waiting_beneath(draft, offering), offering.offered or ""
    if isinstance(waiting, Moving) and not later:
        draft.update_top(declined=(*waiting.declined, key))
    draft.push(offering.but(passed=(*offering.passed, key), offered=None))


def respond(draft: Draft, offering: Offering, listener: Listener, rolling: Rolling, choices: Choices) -> None:
    """The offering is off the stack, and goes back beneath the response."""
    creature, ability, waiting = listener.creature, listener.ability, waiting_beneath(draft, offering)
    place = len(draft.pending.frames) - 1 if waiting else None
    trigger, passed = Triggering(moment=offering.moment, occasion=offering.occasion, frame=place), [listener.key]
    if isinstance(listener.trigger, On) and listener.trigger.per_round and draft.is_fighting(creature):
        draft.change(creature, used=(*creature.used, listener.held.feature.slug))
    if listener.area:
        _expose(draft, creature, listener.area, draft.creatures[offering.creature], offering.moment)
    elif listener.automatic:
        draft.push(steps_of_rule(listener.held, creature, ability.steps, trigger))
    else:
        passed.append(creature.id)
        if isinstance(waiting, Moving):
            draft.update_top(reacted=(*waiting.reacted, creature.id))
        _react(
            draft,
            listener,
            trigger,
            rolling.but(maker=listener.maker, vouched=None if listener.maker else listener.held.name),
            choices,
        )
    draft.push(offering.but(passed=(*offering.passed, *passed), offered=None))


def _in_its_turns(duration: Duration) -> Duration:
    """A round from the end of a creature's turn takes in its next turn, wherever the source is in the order."""
    return duration.but(rounds=None, target_turns=1) if duration.rounds == 1 else duration


def _expose(draft: Draft, source: Creature, area: Area, creature: Creature, moment: Moment) -> None:
    activity, exposed = draft.lingering[area.id].activity, exposed_to(draft, area, creature)
    if moment == "turn-end":
        activity = replaced(activity, Duration, _in_its_turns)
    for each in exposed:
        draft.tell("exposed", each, name=activity.name, secret=activity.private or not draft.public_mention(source))
    if activity.text and exposed:
        draft.tell("note", source, note=activity.text, secret=activity.private or not source.in_party)
    frame = Acting(creature=source.id, activity=activity, area=area.id, subordinate=True, automatic=True)
    frame = frame.but(rolling=Rolling(maker=area.maker))
    draft.push(aimed_at(draft, source, frame, exposed))


def _react(draft: Draft, listener: Listener, trigger: Triggering, rolling: Rolling, choices: Choices) -> None:
    creature, ability, occasion = listener.creature, listener.ability, trigger.occasion
    ability = as_cast(creature, ability)
    if (effect := listener.held.effect) and effect.rank and effect.dc:  # a save is against the spell's DC
        ability = ability.with_casting(Check(dc=effect.dc))
    draft.revealed = True
    listed = not listener.held.effect and ability.slug not in EVERYONE_HAS
    takes_actions, secret = ability.actions and not ability.reaction, listener.held.private
    if takes_actions:
        spend(draft, creature, ability.actions)
    else:
        spend_reaction(draft, creature, ability.name, listed=listed, free=not ability.reaction, secret=secret)
    # One with words for the table gets a card of its own, which holds their buttons.
    if takes_actions or (ability.text and any(each.is_button for each in ability.description)):
        draft.tell(
            "acted", creature, secret=secret, name=ability.name, rank=ability.rank, automation=ability.automation
        )
    use_up(draft, creature, ability)
    other = other_party(draft, creature, occasion)
    fields = area_at(ability, creature, other)
    if not ability.area:
        fields["targets"] = (creature.id,) if ability.aim == "self" or not other else (other.id,)
    activity = Activity.of(ability, private=secret, **fields)
    frame = Acting(creature=creature.id, activity=activity, rolling=rolling, choices=choices)
    draft.push(frame.but(trigger=trigger, able=can_act(draft, creature)))
