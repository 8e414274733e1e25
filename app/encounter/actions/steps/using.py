"""The step that uses another action, such as a Grapple, as part of this one."""

from app.encounter.actions.activities import use_up
from app.encounter.actions.choosing import area_at, as_its_player_knows
from app.encounter.actions.steps.deeds import ask
from app.encounter.actions.steps.roles import past, whom
from app.encounter.actions.striking import count_attacks
from app.encounter.board.conditions import can_act
from app.encounter.costs import is_barred, why_unable
from app.encounter.draft import Draft
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import UseStep
from app.encounter.model.frames import Acting, Running
from app.encounter.model.intent import Activity, Choices
from app.encounter.model.state import Encounter, in_order
from app.encounter.queries.abilities import find_ability
from app.encounter.queries.authors import vouched_name
from app.encounter.queries.casting import as_cast
from app.encounter.queries.requirements import why_not_use
from app.encounter.queries.situation import Situation
from app.encounter.queries.targeting import why_not_target
from app.encounter.queries.widening import widened


def _is_under_way(draft: Draft, creature: Creature, ability: Ability) -> bool:
    """An action is never a part of itself."""
    using = (each for each in draft.pending.frames if isinstance(each, Acting) and each.creature == creature.id)
    return any(each.activity.slug == ability.slug for each in using)


def _vouched(listed: Ability, creature: Creature, frame: Running, step: UseStep) -> str | None:
    """Rules that a seat adds to an action of the rulebook are still the seat's."""
    own = frame.rolling.vouched == frame.item.name or not (step.rules or step.outcomes)
    return vouched_name(listed, creature) if own else None


def _as_used(ability: Ability, creature: Creature, step: UseStep) -> Ability:
    changes = {"rules": (*ability.rules, *step.rules)[:30], "outcomes": ability.outcomes | step.outcomes}
    ability = as_cast(creature, ability).but(**changes, description=())
    return ability.but(range=None) if step.any_range else ability


def _may_aim(state: Encounter, creature: Creature, target: Creature, ability: Ability) -> bool:
    attack = "attack" in ability.traits
    return target.id in state.creatures and not (
        target.dead or why_not_target(state, creature, state.creatures[target.id], ability, attack=attack)
    )


def take_use(draft: Draft, at: Situation, frame: Running, step: UseStep) -> Running:
    known, creature = as_its_player_knows(draft, frame), at.bearer
    listed = find_ability(draft, creature, step.action)
    named = [each for each in whom(at, frame, step.at) if each.id != creature.id or step.at == "self"]
    if step.at == "origin" and not named:
        named = [each for each in whom(at, frame, "target") if each.id in frame.targets]
    if not listed or listed.passive or _is_under_way(draft, creature, listed) or why_unable(draft, creature):
        return _passed_over(draft, creature, frame, step)
    ability = _as_used(widened(draft, creature, listed), creature, step)
    targets = [creature] if ability.aim == "self" and not ability.area else []
    if isinstance(ability.aim, int) and not ability.area and (named or not ability.finds_its_targets):
        side = Creature.is_ally_of if ability.only == "allies" else Creature.is_enemy_of
        among = named or [each for each in in_order(known.creatures) if side(each, creature)]
        aimed = ability.but(range=None) if ability.finds_its_targets or frame.overruled else ability
        targets = [each for each in among if _may_aim(known, creature, each, aimed)]
        if not named and len(targets) > 1:
            return ask(draft, frame, "target", options=tuple(each.id for each in targets))
        if not targets:
            return _passed_over(draft, creature, frame, step)
    ids = tuple(each.id for each in targets[: ability.aim if isinstance(ability.aim, int) else 1])
    attack = "attack" in ability.traits
    if why_not_use(draft, creature, ability, next(iter(ids), None)) or is_barred(draft, creature, ids, attack=attack):
        return _passed_over(draft, creature, frame, step)
    area = area_at(ability, creature, next(iter(named), None))
    earlier = count_attacks(draft, creature, step.counts_as) if attack else 0
    earlier = earlier if frame.earlier_attacks is None else frame.earlier_attacks
    draft.tell("used", creature, name=ability.name, secret=frame.private)
    use_up(draft, creature, ability)
    acting = Acting(creature=creature.id, activity=Activity.of(ability, targets=ids, private=frame.private, **area))
    draft.push(
        acting.but(
            rolling=frame.rolling.but(vouched=_vouched(listed, creature, frame, step)),
            choices=frame.choices if ability.steps else Choices(),
            earlier_attacks=earlier if step.penalised else 0,
            overruled=frame.overruled,
            able=can_act(draft, creature),
            reports=True,
        )
    )
    return past(
        frame,
        degree=None,
        targets=frame.targets or (ids if step.at == "target" and ability.aim != "self" else ()),
        rolling=frame.rolling.without_real_dice() if ability.check else frame.rolling,
    )


def _passed_over(draft: Draft, creature: Creature, frame: Running, step: UseStep) -> Running:
    draft.tell("not_used", creature, name=step.action, secret=frame.private or not creature.in_party)
    return past(frame, degree=None)
