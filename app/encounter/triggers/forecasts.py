"""What a reaction would change. One that would change nothing is not offered."""

from typing import NamedTuple

from app.encounter.board.detection import detection
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.feature import AdjustStep, EffectRules, GiveStep, Rules, StrikeStep, UseStep
from app.encounter.model.frames import Checking, Forecast, Frame, Hurting, Running
from app.encounter.model.occasion import Added, Occasion
from app.encounter.model.plain_steps import MoveStep, ReduceStep
from app.encounter.model.rule import AddDice, Ignore, RollTwice, ShiftDegree
from app.encounter.queries.abilities import find_ability
from app.encounter.queries.attempts import as_rolled, assess, graded, rules_of
from app.encounter.queries.defences import suffered
from app.encounter.queries.modifiers import as_known, total
from app.encounter.queries.requirements import is_elsewhere, usable_strikes, why_not_use
from app.encounter.queries.situation import Situation
from app.encounter.queries.targeting import other_party, why_not_target
from app.encounter.triggers.listeners import Listener
from app.rules.sight.senses import LOCATED
from app.rules.value import Id


class ReactionProspect(NamedTuple):
    strikes: tuple[str, ...] = ()
    forecast: Forecast | None = None


def with_rules(frame: Checking, bearer: Id, name: str, rules: Rules, *, private: bool = False) -> Checking:
    occasion = frame.attempt.occasion
    added = (*occasion.added, Added.model_construct(name=name, rules=rules, bearer=bearer, private=private))
    return frame.but(attempt=frame.attempt.but(occasion=occasion.but(added=added)))


def lessened(blow: Hurting, step: ReduceStep, name: str, at: Situation) -> Hurting:
    by, blow = max(0, at.amount(step.by)), blow.but(leaves=max(blow.leaves, step.leaves))
    if step.way == "instead" and not by:
        return blow
    if step.way == "resistance":
        return blow.but(resisted=(*blow.resisted, by)) if by else blow
    return blow.but(reduced=(*blow.reduced, (name, by)))


def _of_check(draft: Draft, reactor: Creature, before: Checking, after: Checking) -> ReactionProspect | None:
    def figures(frame: Checking) -> tuple[int, int, object]:
        attempt, assessed = frame.attempt, assess(draft, frame.attempt)
        assessed = as_rolled(assessed, frame.roll) if frame.roll else assessed
        kinds = (RollTwice, ShiftDegree, Ignore, AddDice)
        rest = graded(draft, attempt, assessed, frame.roll.die).degree if frame.roll else (
            assessed.dc,
            total(assessed.modifiers),
            [len(rules_of(draft, attempt, kind, assessed.occasion)) for kind in kinds],
        )  # fmt: skip
        own, theirs = (total(as_known(each)) for each in (assessed.modifiers, assessed.defences))
        return attempt.bonus + own, (attempt.dc or 0) + theirs, rest

    (bonus, dc, rest), (new_bonus, new_dc, new_rest) = figures(before), figures(after)
    forecast = Forecast(what="check", before=bonus, after=new_bonus) if bonus != new_bonus else None
    if dc != new_dc:
        forecast = Forecast(what="ac" if "ac" in before.attempt.defence else "dc", before=dc, after=new_dc)
    # The figures of a foe are not the players' to see.
    whose = draft.creatures.get((before.attempt.defender if dc != new_dc else before.creature) or "")
    forecast = forecast if reactor.seat is None or (whose and whose.in_party) else None
    return None if rest == new_rest else ReactionProspect(forecast=forecast)


def _of_blow(draft: Draft, before: Hurting, after: Hurting) -> ReactionProspect | None:
    old, new = (suffered(draft, each, draft.cup.amendments_to(each.id)).total for each in (before, after))
    return None if old == new else ReactionProspect(forecast=Forecast(what="damage", before=old, after=new))


def _is_in_an_activity(draft: Draft, creature: Creature) -> bool:
    """No action that has a cost can come between its steps."""
    running = (each for each in draft.pending.frames if isinstance(each, Running) and each.creature == creature.id)
    return any(isinstance(step, StrikeStep | MoveStep) for each in running for step in each.steps)


def _next_foe(draft: Draft, creature: Creature, step: StrikeStep, last: Creature | None, name: str) -> Creature | None:
    foes = (each for each in draft.creatures.values() if each.is_enemy_of(creature) and not each.dead)
    located = (each for each in foes if detection(draft, creature, each) in LOCATED)
    near = (each for each in located if is_elsewhere(draft, step, last, each))
    return next((each for each in near if usable_strikes(draft, creature, step, each, name)), None)


def prospect_of(draft: Draft, listener: Listener, occasion: Occasion, waiting: Frame | None) -> ReactionProspect | None:
    """None if it cannot be carried out, or would change nothing."""
    creature, ability, changed = listener.creature, listener.ability, waiting
    other = other_party(draft, creature, occasion)
    aims = ability.area.shape != "emanation" if ability.area else ability.has_outcomes and ability.aim != "self"
    if other and aims and why_not_target(draft, creature, other, ability):
        return None
    if ability.actions and not ability.reaction and _is_in_an_activity(draft, creature):
        return None
    follows_a_hit = listener.trigger.moment == "hits" and ability.steps and not ability.finds_its_targets
    if other and follows_a_hit and (other.dead or why_not_target(draft, creature, other, ability)):
        return None
    at = Situation(draft, creature, occasion, listener.held)
    strikes, does_more = tuple[str, ...](), not ability.steps or ability.has_outcomes
    untracked = not creature.strikes  # with none written down, the table rolls for it
    for step in (each for each in ability.steps if at.holds(each.when)):
        whom = at.creature(getattr(step, "on", "self"))
        match step, changed:
            case StrikeStep(), _ if not strikes:
                foe = at.creature(step.at)
                if step.elsewhere and not (foe := _next_foe(draft, creature, step, foe, ability.name)):
                    return None
                usable = usable_strikes(
                    draft,
                    creature,
                    step,
                    foe if foe and foe.id != creature.id else None,
                    ability.name,
                )
                strikes, does_more = tuple(each.name for each in usable), does_more or bool(usable) or untracked
                if not (usable or step.optional or untracked):
                    return None
            case UseStep(), _ if not does_more:
                used = find_ability(draft, creature, step.action)
                does_more = used is not None and not why_not_use(draft, creature, used, other.id if other else None)
            case AdjustStep(), Checking() if whom:
                changed = with_rules(changed, whom.id, ability.name, step.rules)
            case GiveStep(effect=EffectRules() as effect), Checking() if whom and (effect.modifiers or effect.rules):
                changed = with_rules(changed, whom.id, ability.name, (*effect.modifiers, *effect.rules))
            case ReduceStep(way="instead"), Hurting():
                does_more = True
            case ReduceStep(), Hurting():
                changed = lessened(changed, step, ability.name, at)
            case AdjustStep() | ReduceStep(), _:
                pass
            case _:
                does_more = True
    found = None
    if changed is not waiting and isinstance(waiting, Checking) and isinstance(changed, Checking):
        found = _of_check(draft, creature, waiting, changed)
    elif changed is not waiting and isinstance(waiting, Hurting) and isinstance(changed, Hurting):
        found = _of_blow(draft, waiting, changed)
    return ReactionProspect(strikes, found and found.forecast) if found or does_more else None
