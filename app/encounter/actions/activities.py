"""Activities: their cost, consent, the reactions that they provoke, and disruption."""

from app import limits
from app.encounter.actions.outcomes import steps_of
from app.encounter.actions.resolving import resolve_next
from app.encounter.actions.taking_effect import take_effect
from app.encounter.board.conditions import can_act
from app.encounter.checks.rolls import passes_flat_check
from app.encounter.costs import is_barred, prevented, spend
from app.encounter.draft import Draft
from app.encounter.effects.lasting import check_duration, end, give_effect, plan_area
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature, LastSpell
from app.encounter.model.feature import EffectRules
from app.encounter.model.frames import Acting, Prompt, Undertaking
from app.encounter.model.intent import Activity
from app.encounter.model.occasion import Occasion
from app.encounter.queries.carrying import consumed_by, daily_uses, with_one_used
from app.encounter.queries.casting import with_slot_spent
from app.encounter.queries.hands import with_hand_emptied
from app.encounter.queries.items import occasion_of_ability
from app.encounter.queries.places import why_not_raise
from app.encounter.queries.requirements import forbidding
from app.encounter.queries.targeting import other_party, why_not_origin, why_not_target
from app.encounter.rulebook.entries import ITEM_TRAITS
from app.encounter.triggers.moments import pauses
from app.i18n import N_
from app.rules.checks.dice import parse_damage, parse_formula
from app.rules.checks.durations import Duration


def checked(draft: Draft, creature: Creature, activity: Activity) -> Activity:
    """With its area at the height at which the sender aimed it."""
    check_duration(draft, activity.duration, creature)
    for id in activity.targets:
        target = draft.known.creatures.need(id)
        # One that moves first is not yet where it will act from, and its Strikes check their own reach.
        later = activity.moves_first and not activity.has_outcomes
        if not (later and activity.finds_its_targets):
            aimed = activity.but(range=None) if later else activity
            draft.heed(why_not_target(draft.known, creature, target, aimed, attack="attack" in activity.traits))
            if is_barred(draft, creature, [id], attack="attack" in activity.traits):
                draft.heed(prevented(creature))
    if activity.area:
        template = plan_area(draft.known, activity.area, creature, None).template
        activity = activity.but(area=activity.area.but(elevation=template.elevation))
        if template.shape == "burst" and template.origin:
            draft.heed(why_not_origin(draft.known, creature, template.origin, template.elevation or 0, activity.range))
        elif template.shape == "wall":
            draft.heed(why_not_raise(draft.known, creature, template, activity.range))
        elif template.shape != "emanation":
            template.start(creature.space)  # refuses a bad aim now, and not after a prompt
    return activity


def _remember(draft: Draft, creature: Creature, spell: Ability) -> None:
    last = LastSpell(
        rank=spell.rank,
        traits=(*spell.traits, *["slot"] * spell.takes_a_slot, *["damage"] * bool(spell.damage)),
        damage_type=parse_damage(spell.damage)[0].type if spell.damage else None,
        actions_left=creature.actions_left,
    )
    draft.change(creature, last_spell=last)


def use_up(draft: Draft, creature: Creature, activity: Ability) -> None:
    """Its slot, its Focus Point, one of its uses, its recharge, or the item itself."""
    creature = draft.creatures[creature.id]
    creature = draft.put(with_one_used(with_hand_emptied(creature, consumed_by(creature, activity)), activity))
    if creature.hits and not activity.reaction:
        draft.change(creature, hits=tuple(each.but(followed=True) for each in creature.hits))
    if draft.is_fighting(creature):
        counted = [each for each in activity.traits if each in ITEM_TRAITS]
        counted += [activity.slug] if activity.per_round else []
        draft.change(creature, used=(*creature.used, *counted)[-limits.ABILITIES :])
    if activity.rank:
        _remember(draft, creature, activity)
    if "focus" in activity.traits and creature.focus is not None:
        draft.change(creature, focus=max(0, creature.focus - 1), max_focus=creature.filled_in().max_focus)
    elif activity.takes_a_slot and creature.slots:
        draft.put(with_slot_spent(draft.creatures[creature.id], activity))
    if activity.per_day:
        name, used, most = daily_uses(creature, activity)
        draft.change(creature, used_today=creature.used_today | {name: min(used + 1, most)})
    if activity.recharge:
        # The rounds start once this one is over.
        rounds = parse_formula(activity.recharge).roll(draft.dice(draft.cup.label("recharge", creature.id), creature))
        rules, lasts = EffectRules(blocks=activity.stem), Duration(rounds=min(max(0, rounds) + 1, 100_000))
        give_effect(draft, creature, activity.stem, rules, lasts, source=creature.id, private=not creature.in_party)


def carry_on(draft: Draft, undertaking: Undertaking) -> None:
    """A long activity takes all the actions that the creature has, until it has had enough."""
    creature = draft.creatures[undertaking.id]
    actions = min(creature.actions_left, undertaking.needed - undertaking.spent)
    spend(draft, creature, actions)
    undertaking = draft.put(undertaking.but(spent=undertaking.spent + actions))
    done = undertaking.spent == undertaking.needed
    if done:
        draft.drop(undertaking)
    else:
        draft.tell(
            "progress",
            creature,
            secret=undertaking.activity.private,
            name=undertaking.activity.name,
            spent=undertaking.spent,
            needed=undertaking.needed,
        )
    draft.push(Acting(creature=creature.id, activity=undertaking.activity, stage="whole" if done else "part"))


def advance_activity(draft: Draft, frame: Acting) -> None:
    creature, activity = draft.creatures[frame.creature], frame.activity
    if frame.left:
        resolve_next(draft, creature, frame)
        return
    occasion = occasion_of_ability(draft, creature, activity, next(iter(activity.targets), None))
    if frame.stage in ("part", "whole"):
        _begin(draft, creature, frame, occasion)
    elif frame.stage == "resolving" and activity.steps:
        steps = steps_of(draft, creature, frame, activity.steps, frame.reached)
        draft.push(steps, frame.but(stage="over"))
    elif frame.reports:
        draft.update_top(degree=frame.degree)
    elif not frame.subordinate:
        if frame.trigger and (other := other_party(draft, creature, frame.trigger.occasion)):
            occasion = occasion.but(target=other.id)
        pauses(draft, frame.but(stage="over"), "action-ends", creature, occasion)


def _begin(draft: Draft, creature: Creature, frame: Acting, occasion: Occasion) -> None:
    if not frame.disrupted:
        if frame.after and frame.able and not can_act(draft, creature):
            return
        if pauses(draft, frame, "action-begins", creature, occasion) or frame.stage == "part":
            return
        if _asks_consent(draft, frame):
            return
    if frame.disrupted or _fumbles(draft, creature, frame, occasion):
        _disrupt(draft, creature, frame)
    else:
        draft.push(take_effect(draft, creature, frame.but(after=None)))


def _fumbles(draft: Draft, creature: Creature, frame: Acting, occasion: Occasion) -> bool:
    """Of several flat checks for one action, only the hardest is rolled."""
    dcs = [
        (each.at.amount(each.rule.flat_dc), not each.at.held.private) for each in forbidding(draft, creature, occasion)
    ]
    dc, known = max(dcs, default=(0, True))
    why = N_("to carry it through")
    return dc > 0 and not passes_flat_check(draft, creature, dc, why, frame.rolling.flat_die, secret=not known)


def _disrupt(draft: Draft, creature: Creature, frame: Acting) -> None:
    draft.tell("disrupted", creature, name=frame.activity.name, secret=frame.activity.private)
    if frame.reports and frame.activity.slug == "interact":  # the steps after it need what it would have drawn
        draft.update_top(steps=())
    if frame.stage == "part" and creature.id in draft.undertakings:
        draft.drop(draft.undertakings[creature.id])
    if sustained := next((each for each in draft.lasting if each.id == frame.sustains), None):
        end(draft, sustained, "sustained")


def _asks_consent(draft: Draft, frame: Acting) -> bool:
    waiting = (
        id for id in frame.activity.targets if id not in (frame.creature, *frame.asked) and id in draft.creatures
    )
    target = next(waiting, None) if frame.activity.willing else None
    if target:
        prompt = Prompt(
            id=draft.context.new_id(),
            kind="consent",
            creature=target,
            about=frame.creature,
            activity=frame.activity.name,
        )
        draft.push(prompt, frame.but(asked=(*frame.asked, target), after="action-begins"))
    return target is not None
