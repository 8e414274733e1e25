"""Activities: their cost, consent, the reactions that they provoke, and disruption."""

from app.encounter.actions.outcomes import resolve_next, take_effect
from app.encounter.board.conditions import conditions, conditions_from
from app.encounter.board.view import known_effects
from app.encounter.checks.rolls import passes_flat_check
from app.encounter.costs import spend
from app.encounter.draft import Draft
from app.encounter.effects.lasting import check_duration, end, plan_area
from app.encounter.model.creature import Creature
from app.encounter.model.frames import Acting, Activity, Prompt, Undertaking
from app.encounter.queries.targeting import why_not_origin, why_not_target
from app.encounter.triggers.reactions import offer
from app.i18n import N_
from app.rules.checks.conditions import Conditions


def checked(draft: Draft, creature: Creature, activity: Activity) -> Activity:
    """With its area at the height at which the sender aimed it."""
    check_duration(draft, activity.duration, creature)
    for id in activity.targets:
        target = draft.known.creatures.need(id)
        draft.heed(why_not_target(draft.known, creature, target, activity, attack="attack" in activity.traits))
    if activity.area:
        template = plan_area(draft.known, activity.area, creature, None).template
        activity = activity.but(area=activity.area.but(elevation=template.elevation))
        if template.shape == "burst" and template.origin:
            draft.heed(why_not_origin(draft.known, creature, template.origin, template.elevation or 0, activity.range))
        elif template.shape != "emanation":
            template.start(creature.space)  # refuses a bad aim now, and not after a prompt
    return activity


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
    if frame.disrupted:
        draft.pop()
        disrupt(draft, creature, frame)
    elif frame.stage != "over" and "manipulate" in activity.traits and offer(draft, frame, "manipulate"):
        return
    elif frame.stage == "whole":
        if _ask_consent(draft, frame):
            return
        if _fumbles(draft, creature, frame):
            draft.update_top(disrupted=True)
        else:
            draft.update_top(stage="over")
            take_effect(draft, creature, frame)
    elif frame.left:
        resolve_next(draft, creature, frame)
    # A move action that leaves no square triggers once it has finished.
    elif "move" not in activity.traits or not offer(draft, frame, "move"):
        draft.pop()


def _fumble_dc(had: Conditions, activity: Activity) -> int:
    """Of several flat checks for one action, only the hardest is rolled."""
    return max(
        5 * ("grabbed" in had and "manipulate" in activity.traits),
        5 * ("deafened" in had and "auditory" in activity.traits),
        5 + had["stupefied"] if "stupefied" in had and activity.rank else 0,
    )


def _fumbles(draft: Draft, creature: Creature, frame: Acting) -> bool:
    dc = _fumble_dc(conditions(draft, creature), frame.activity)
    secret = dc != _fumble_dc(conditions_from(known_effects(draft, creature)), frame.activity)
    why = N_("to carry it through")
    return dc > 0 and not passes_flat_check(draft, creature, dc, why, frame.rolling.flat_die, secret=secret)


def disrupt(draft: Draft, creature: Creature, frame: Acting) -> None:
    draft.tell("disrupted", creature, name=frame.activity.name, secret=frame.activity.private)
    if frame.stage == "part" and creature.id in draft.undertakings:
        draft.drop(draft.undertakings[creature.id])
    if sustained := next((each for each in draft.lasting if each.id == frame.sustains), None):
        end(draft, sustained, "sustained")


def _ask_consent(draft: Draft, frame: Acting) -> bool:
    waiting = (
        id for id in frame.activity.targets if id not in (frame.creature, *frame.asked) and id in draft.creatures
    )
    target = next(waiting, None) if frame.activity.willing else None
    if target:
        draft.update_top(asked=(*frame.asked, target))
        draft.push(
            Prompt(
                id=draft.context.new_id(),
                kind="consent",
                creature=target,
                about=frame.creature,
                activity=frame.activity.name,
            )
        )
    return target is not None
