"""Activities: consent, the reactions that they provoke, disruption, and what they leave behind."""

from app.encounter.actions import spend
from app.encounter.creature import Creature
from app.encounter.detection import detection
from app.encounter.draft import Draft
from app.encounter.frames import Acting, Activity, Prompt, Undertaking
from app.encounter.reactions import offer
from app.encounter.targeting import fits, why_not_origin, why_not_target
from app.encounter.timers import check_duration, end, give_effect, happened, plan_area, put_area, sustain
from app.rules.senses import FLAT_CHECK_DC, LOCATED


def check_activity(draft: Draft, creature: Creature, activity: Activity) -> None:
    check_duration(draft, activity.duration, creature)
    for id in activity.targets:
        target = draft.known.creatures.need(id)
        draft.heed(why_not_target(draft.known, creature, target, activity, attack="attack" in activity.traits))
    if activity.area:
        template = plan_area(draft, activity.area, creature, None).template
        if template.shape == "burst" and template.origin:
            draft.heed(why_not_origin(draft.known, creature, template.origin, template.elevation or 0, activity.range))
        elif template.shape != "emanation":
            template.start(creature.space)  # refuses a bad aim now, and not after a prompt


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
            "progress", creature, name=undertaking.activity.name, spent=undertaking.spent, needed=undertaking.needed
        )
    draft.push(Acting(creature=creature.id, activity=undertaking.activity, stage="whole" if done else "part"))


def advance_activity(draft: Draft, frame: Acting) -> None:
    creature, activity = draft.creatures[frame.creature], frame.activity
    if frame.disrupted:
        draft.pop()
        disrupt(draft, creature, frame)
    elif "manipulate" in activity.traits and offer(draft, frame, "manipulate"):
        return
    elif frame.stage == "whole":
        if not _ask_consent(draft, frame):
            draft.update_top(stage="over")
            _take_effect(draft, creature, frame)
    # A move action that leaves no square triggers once it has finished.
    elif "move" not in activity.traits or not offer(draft, frame, "move"):
        draft.pop()


def disrupt(draft: Draft, creature: Creature, frame: Acting) -> None:
    draft.tell("disrupted", creature, name=frame.activity.name)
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
            Prompt(id=draft.setting.new_id(), creature=target, about=frame.creature, activity=frame.activity.name)
        )
    return target is not None


def _take_effect(draft: Draft, creature: Creature, frame: Acting) -> None:
    activity = frame.activity
    if "attack" in activity.traits:
        happened(draft, creature, "attacks")
    for id in dict.fromkeys(activity.targets):
        if id in draft.creatures and id not in frame.unwilling and _takes(draft, creature, draft.creatures[id], frame):
            if activity.effect:
                give_effect(
                    draft, draft.creatures[id], activity.name, activity.effect, activity.duration, source=creature.id
                )
            else:
                draft.tell("affected", draft.creatures[id], name=activity.name)
    if activity.area:
        area = plan_area(draft, activity.area, creature, None)
        draft.created = put_area(draft, area.but(name=activity.name), activity.duration).id
    if frame.door and frame.door[0] in draft.walls:
        draft.change(draft.walls[frame.door[0]], open=frame.door[1])
        draft.tell("door", creature, open=frame.door[1])
    if sustained := next((each for each in draft.lasting if each.id == frame.sustains), None):
        sustain(draft, sustained)


def _takes(draft: Draft, creature: Creature, target: Creature, frame: Acting) -> bool:
    detected = detection(draft, creature, target)
    # Only the GM's ruling lets an undetected creature be targeted, and then there is nothing to roll.
    if detected in LOCATED and (dc := FLAT_CHECK_DC.get(detected)):
        die = draft.roll(20)
        draft.tell("flat_check", creature, target=target, die=die, dc=dc, passed=die >= dc)
        if die < dc:
            return False
    if not fits(target, frame.activity) and not frame.overruled:
        draft.revealed = True
        draft.tell("unaffected", target, name=frame.activity.name)
        return False
    return True
