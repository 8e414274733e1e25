"""Taking an ability's steps one at a time. Each puts its own frames on the stack, so that any can be interrupted."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from app.encounter.actions.choosing import (
    as_its_player_knows,
    chosen_strike,
    foes_to_strike,
    route_for,
    route_into_reach,
    start_of_step,
)
from app.encounter.actions.giving import give
from app.encounter.actions.outcomes import aimed_at, is_unaffected
from app.encounter.actions.striking import begin_strike, count_attacks
from app.encounter.board.conditions import can_act, effects_on
from app.encounter.board.view import known_effects
from app.encounter.costs import why_unable
from app.encounter.damage.afflictions import expose, is_due, progress, save_against
from app.encounter.damage.blows import deal
from app.encounter.damage.healing import heal, mend
from app.encounter.damage.rolling import roll_damage
from app.encounter.draft import Draft
from app.encounter.effects.lasting import end, lower_condition, raise_condition
from app.encounter.model.creature import Creature
from app.encounter.model.feature import (
    AdjustStep,
    AfflictStep,
    CheckStep,
    ChooseStep,
    DamageStep,
    DisruptStep,
    EffectRules,
    EndStep,
    GiveStep,
    HealStep,
    MoveStep,
    ReduceStep,
    Role,
    SpendStep,
    StrikeStep,
    slug_of,
)
from app.encounter.model.frames import Acting, Checking, Frame, Hurting, Moving, Prompt, Running, Striking
from app.encounter.model.intent import Activity
from app.encounter.model.occasion import Item, Occasion
from app.encounter.movement.moving import begin_move
from app.encounter.queries.damage_dice import DamageDice, Dealt
from app.encounter.queries.defences import suffered
from app.encounter.queries.features import Held
from app.encounter.queries.routes import why_not_move
from app.encounter.queries.situation import Situation
from app.encounter.triggers.forecasts import lessened, with_rules
from app.rules.checks.dice import parse_damage
from app.rules.movement.paths import Route
from app.rules.value import Id


def _situation(draft: Draft, frame: Running) -> Situation:
    pooled_parts = frame.pool.rolled.parts if frame.pool else ()
    occasion = frame.occasion.stating({
        "previous:outcome": (frame.degree or "",),
        "previous:hit": "success" in (frame.degree or ""),
        "previous:pooled": tuple(part.category for part in pooled_parts),
    })  # fmt: skip
    held = Held(frame.item, frame.figures, draft.effects.get(frame.effect or ""), frame.private)
    return Situation(draft, draft.creatures[frame.creature], occasion, held)


def _whom(at: Situation, frame: Running, role: Role) -> list[Creature]:
    if role == "target" and frame.targets:
        return list(filter(None, map(at.state.creatures.get, frame.targets)))
    return list(filter(None, [at.creature(role)]))


def _own(frame: Running, target: Creature, item: Item | None = None) -> Occasion:
    return Occasion(origin=frame.creature, target=target.id, item=item or frame.item)


def _affected(draft: Draft, at: Situation, frame: Running, role: Role, item: Item | None = None) -> list[Creature]:
    found = []
    for target in _whom(at, frame, role):
        if is_unaffected(draft, at.bearer, target, _own(frame, target, item)):
            secret = frame.private or not draft.public_mention(at.bearer)
            draft.tell("unaffected", target, name=(item or frame.item).name, secret=secret)
        else:
            found.append(target)
    return found


def advance_steps(draft: Draft, frame: Running) -> None:
    at = _situation(draft, frame)
    if frame.able and not can_act(draft, at.bearer):
        frame = frame.but(steps=())
    step = frame.steps[0] if frame.steps else None
    if frame.pool and not (
        isinstance(step, StrikeStep) and step.pooled and _aim(draft, at, frame, step) in ([], [frame.pool.creature])
    ):
        draft.push(frame.pool, frame.but(pool=None))
    elif step:
        # It goes back even with no step left, so that the rules that its steps set off cannot set it off again.
        after = TAKE[type(step)](draft, at, frame, step) if frame.waiting or at.holds(step.when) else None
        draft.push(after or _past(frame))


def _past(frame: Running, **changes: Any) -> Running:
    return frame.but(steps=frame.steps[1:], waiting=False, **changes)


def _ask(
    draft: Draft, frame: Running, choose: Literal["target", "square", "option"], options: Iterable[str] = ()
) -> Running:
    id, creature = draft.context.new_id(), frame.creature
    draft.push(
        Prompt(
            id=id,
            kind="choice",
            creature=creature,
            about=creature,
            name=frame.item.name,
            choose=choose,
            options=tuple(options),
        )
    )
    return frame


def _aim(draft: Draft, at: Situation, frame: Running, step: StrikeStep) -> list[Id]:
    """One target takes every Strike. Of several, each takes one in turn."""
    named = [each.id for each in _whom(at, frame, step.at) if each.id != frame.creature]
    if step.at == "origin" and not named:
        named = list(frame.targets)
    return named[min(len(frame.weapons), len(named) - 1) :][:1]


def _strike(draft: Draft, at: Situation, frame: Running, step: StrikeStep) -> Running | None:
    known, choices = as_its_player_knows(draft, frame), frame.choices
    aim = _aim(draft, at, frame, step) or [each.id for each in foes_to_strike(known, frame, step)]
    if len(aim) > 1:
        return _ask(draft, frame, "target", aim)
    creature, target = at.bearer, known.creatures.get(aim[0]) if aim else None
    reach = None if frame.overruled else target
    strike = target and chosen_strike(known, creature, step, reach, frame.item.name, choices.strikes, frame.weapons)
    frame = frame.but(choices=choices.but(strikes=choices.strikes[1:]), degree=None)
    if not target or not strike or (target.dead and frame.weapons):
        if not frame.answering:
            draft.tell("no_strike", creature, name=frame.item.name, secret=frame.private)
        return _past(frame)
    facts = {name: value for name, value in at.occasion.facts.items() if name.startswith("previous:")}
    start = start_of_step(creature, frame.item.name, step).stating(facts)
    earlier = count_attacks(draft, creature, step.counts_as)
    earlier = earlier if frame.earlier_attacks is None else frame.earlier_attacks
    striking = begin_strike(draft, creature, strike, draft.creatures[target.id], start)
    draft.push(
        striking.but(
            earlier_attacks=earlier * step.penalised, rolling=frame.rolling, part_of="pool" if step.pooled else "steps"
        )
    )
    return _past(
        frame,
        weapons=(*frame.weapons, strike.name),
        targets=frame.targets or ((target.id,) if step.at == "target" else ()),
        rolling=frame.rolling.but(die=None, damage=None, flat_die=None),
        earlier_attacks=None if frame.earlier_attacks is None else earlier + step.counts_as,
    )


def _move(draft: Draft, at: Situation, frame: Running, step: MoveStep) -> Running | None:
    known, creature, choices = as_its_player_knows(draft, frame), at.bearer, frame.choices
    if why_unable(draft, creature, "moving") or why_not_move(draft, creature, step.action):
        return None
    target = next((known.creatures[id] for id in frame.targets if id != creature.id and id in known.creatures), None)
    route = (
        route_for(known, creature, step, choices)
        if choices.to
        else target and route_into_reach(known, frame, step, target)
    )
    if not isinstance(route, Route):
        return _ask(draft, frame.but(choices=choices.but(to=None, via=())), "square")
    if route.steps:
        begin_move(draft, creature, step.action, route, frame.rolling.but(die=None), free=True)
    return _past(frame, choices=choices.but(to=None, via=()))


def _check(draft: Draft, at: Situation, frame: Running, step: CheckStep) -> None:
    fields = step.fields_of(Activity) | {
        "name": frame.item.name,
        "traits": frame.item.traits[:30],
        "private": frame.private,
    }
    activity = Activity(**fields, rules=frame.item.rules, rank=frame.rank, actions=0)
    attacks = frame.earlier_attacks or 0
    acting = Acting(
        creature=frame.creature,
        activity=activity,
        rolling=frame.rolling,
        earlier_attacks=attacks,
        subordinate=True,
        reports=True,
    )
    draft.push(aimed_at(draft, at.bearer, acting, _whom(at, frame, step.on)))


def _damage(draft: Draft, at: Situation, frame: Running, step: DamageStep) -> None:
    targets = _whom(at, frame, step.on)
    if targets:
        dice, occasion = DamageDice([Dealt(each) for each in parse_damage(step.damage)], []), _own(frame, targets[0])
        rolled = roll_damage(draft, dice, occasion, at.bearer, known=at.bearer.in_party and not frame.private)
        for target in targets:
            deal(draft, target, rolled, occasion, private=frame.private)


def _heal(draft: Draft, at: Situation, frame: Running, step: HealStep) -> None:
    dice = draft.dice(draft.cup.label("healing", frame.creature), at.bearer)
    amount = max(0, at.amount(step.amount) + sum(each.roll(dice) for each in parse_damage(step.dice or "0")))
    for target in _affected(draft, at, frame, step.on):
        if frame.automatic:
            mend(draft, target, amount)
        elif not target.dead:
            heal(draft, target, amount, typed=dice.typed)


def _give(draft: Draft, at: Situation, frame: Running, step: GiveStep) -> None:
    item = frame.item.but(name=step.name or frame.item.name)
    marked_one = next(iter(_whom(at, frame, step.marks)), None) if step.marks else None
    for target in _affected(draft, at, frame, step.on):
        rules = step.effect or (EffectRules() if step.marks else None)
        if rules:
            # When a foe's own ability will work again is not the players' to know.
            private = frame.private or bool(rules.blocks and target.id == frame.creature and not target.in_party)
            duration = step.duration.but(in_area=None)
            give(draft, at, item, target, rules, duration, private=private, marks=marked_one and marked_one.id)
        for name, by in step.raises.items():
            raise_condition(draft, target, name, by)


def _end(draft: Draft, at: Situation, frame: Running, step: EndStep) -> None:
    known_only = not (frame.rolling.by_gm or frame.private)
    for target in _whom(at, frame, step.on):
        for effect in (known_effects if known_only else effects_on)(draft, target):
            if step.name and effect.slug == slug_of(step.name) and not effect.area and effect.id in draft.effects:
                end(draft, effect, "gone")
        for name, by in step.lowers.items():
            lower_condition(draft, target, name, by, known_only=known_only, unwounded=step.unwounded)


def _spend(draft: Draft, at: Situation, frame: Running, step: SpendStep) -> None:
    if has := getattr(at.bearer, step.pool):
        draft.put(at.bearer.filled_in().but(**{step.pool: max(0, has - step.count)}))


def _choose(draft: Draft, at: Situation, frame: Running, step: ChooseStep) -> Running:
    wanted = (frame.choices.option or "").casefold()
    option = next((each for each in step.options if each.name.casefold() == wanted or len(step.options) == 1), None)
    if option is None:
        return _ask(draft, frame, "option", (each.name for each in step.options))
    return frame.but(steps=(*option.do, *frame.steps[1:]), choices=frame.choices.but(option=None))


def _answered(draft: Draft, frame: Running) -> Frame | None:
    return None if frame.answers is None else draft.pending.frames[frame.answers]


def _adjust(draft: Draft, at: Situation, frame: Running, step: AdjustStep) -> None:
    for whom in _whom(at, frame, step.on):
        if frame.answers is not None and isinstance(checking := _answered(draft, frame), Checking):
            draft.replace_frame(
                frame.answers, with_rules(checking, whom.id, frame.item.name, step.rules, private=frame.private)
            )


def _reduce(draft: Draft, at: Situation, frame: Running, step: ReduceStep) -> None:
    if frame.answers is None or not isinstance(blow := _answered(draft, frame), Hurting):
        return
    blow, creature = lessened(blow, step, frame.item.name, at), at.bearer
    draft.replace_frame(frame.answers, blow)
    if step.way == "shield" and creature.shield and blow.creature in draft.creatures:
        left = suffered(draft, blow, draft.cup.amendments_to(blow.id)).total
        shield = creature.shield.but(hp=max(0, creature.shield.hp - left))
        draft.tell("blocked", draft.change(creature, shield=shield), amount=left, broken=shield.broken)


def _disrupt(draft: Draft, at: Situation, frame: Running, step: DisruptStep) -> None:
    if frame.answers is not None and isinstance(action := _answered(draft, frame), Moving | Striking | Acting):
        draft.replace_frame(frame.answers, action.but(disrupted=True))


def _afflict(draft: Draft, at: Situation, frame: Running, step: AfflictStep) -> Running | None:
    """On exposure, or as the step of the affliction's own rule when its victim's turn ends."""
    name, effect = step.name or frame.item.name, at.held.effect
    running = effect if effect and effect.affliction else None
    victims = [at.bearer] if running else _whom(at, frame, step.on)
    if len(victims) > 1:
        draft.push(*(frame.but(steps=(step,), targets=(each.id,), pool=None) for each in victims))
    elif not victims or victims[0].dead or (frame.effect and not effect and frame.answering == "turn-end"):
        pass
    elif frame.waiting and running:
        progress(draft, running, frame.degree)
    elif frame.waiting:
        expose(draft, victims[0], step, name, frame.degree, frame.creature, private=frame.private)
    elif (
        is_due(draft, running) if running else _affected(draft, at, frame, step.on, Item(name=name, traits=step.traits))
    ):
        attempt = save_against(draft, victims[0], step, name, None if running else at.bearer)
        secret = bool(running and running.private)
        draft.push(
            Checking(creature=victims[0].id, attempt=attempt.but(private=frame.private, secret=secret), asks=not secret)
        )
        return frame.but(waiting=True, degree=None)
    return None


TAKE: dict[type, Callable[[Draft, Situation, Running, Any], Running | None]] = {
    StrikeStep: _strike, MoveStep: _move, CheckStep: _check, DamageStep: _damage, HealStep: _heal, GiveStep: _give,
    EndStep: _end, SpendStep: _spend, ChooseStep: _choose, AdjustStep: _adjust, ReduceStep: _reduce,
    DisruptStep: _disrupt, AfflictStep: _afflict,
}  # fmt: skip
"""Each returns the frame as it goes on, or None to go on to the next step."""
