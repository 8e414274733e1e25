"""Steps that need a choice, and ask for one that was left out: a Strike, a move or an option."""

from typing import Literal

from app.encounter.actions.choosing import (
    as_its_player_knows,
    chosen_strike,
    foes_to_strike,
    route_for,
    route_into_reach,
    start_of_step,
)
from app.encounter.actions.steps.roles import past, whom
from app.encounter.actions.striking import begin_strike, count_attacks
from app.encounter.board.conditions import can_act
from app.encounter.costs import at_true_speed, is_barred, why_unable
from app.encounter.draft import Draft
from app.encounter.model.feature import ChooseStep, LetStep, StrikeStep
from app.encounter.model.frames import Prompt, Running
from app.encounter.model.intent import Rolling
from app.encounter.model.plain_steps import Gait, MoveStep
from app.encounter.movement.moving import begin_move
from app.encounter.queries.hands import is_wielded, with_drawn
from app.encounter.queries.requirements import draws_first, is_elsewhere
from app.encounter.queries.routes import why_not_move
from app.encounter.queries.situation import Situation
from app.encounter.queries.variants import as_it_moves
from app.rules.movement.paths import Route
from app.rules.value import Id


def ask(draft: Draft, frame: Running, choose: Literal["target", "square", "option"], **what: object) -> Running:
    id, creature, name = draft.context.new_id(), frame.creature, frame.item.name
    draft.revealed = True
    prompt = Prompt(id=id, kind="choice", creature=creature, about=creature, name=name, choose=choose)
    draft.push(prompt.but(private=frame.private, **what))
    return frame


def aim_of(at: Situation, frame: Running, step: StrikeStep) -> list[Id]:
    """One target takes every Strike. Of several, each takes one in turn."""
    named = [each.id for each in whom(at, frame, step.at) if each.id != frame.creature and at.knows_of(each)]
    if step.at != "target" and not named:
        named = [id for id in frame.targets if id != frame.creature and id in at.state.creatures]
    return named[min(len(frame.weapons), len(named) - 1) :][:1]


def take_strike(draft: Draft, at: Situation, frame: Running, step: StrikeStep) -> Running | None:
    known, choices = as_its_player_knows(draft, frame), frame.choices
    if step.same_damage and frame.weapons:
        choices = choices.but(strikes=(frame.weapons[-1], *choices.strikes[1:]))
    aim = aim_of(at, frame, step)
    if step.elsewhere:
        # In a reaction, the last one is whom its trigger befell.
        last = known.creatures.get(frame.struck or (frame.answering and frame.occasion.target) or "")
        others = [each.id for each in foes_to_strike(known, frame, step) if is_elsewhere(known, step, last, each)]
        aim = [id for id in aim if id in others] or others
    else:
        aim = aim or [each.id for each in foes_to_strike(known, frame, step)]
    if len(aim) > 1:
        return ask(draft, frame, "target", options=tuple(aim))
    creature, target = at.bearer, known.creatures.get(aim[0]) if aim else None
    reach = None if frame.overruled else target
    strike = target and chosen_strike(known, creature, step, reach, frame.item.name, choices.strikes, frame.weapons)
    frame = frame.but(choices=choices.but(strikes=choices.strikes[1:]), degree=None, damaged=False)
    barred = reach and is_barred(draft, creature, [reach.id], attack=True)
    if not target or not strike or barred or (target.dead and frame.weapons):
        if not frame.answering:
            draft.tell("no_strike", creature, name=frame.item.name, secret=frame.private)
        return past(frame)
    if draws_first(draft, creature, step, frame.item.name) and not is_wielded(creature, strike):
        draft.put(creature := with_drawn(creature, strike))
        draft.tell("drew", creature, name=strike.weapon)
    facts = {name: value for name, value in at.occasion.facts.items() if name.startswith("previous:")}
    facts |= {"action:trait": frame.item.traits, "item:one-target": len({*frame.targets}) < 2}
    facts["action:against-a-move"] = bool(frame.answering) and "move" in frame.occasion.traits
    start = start_of_step(creature, frame.item.name, step).stating(facts)
    earlier = count_attacks(draft, creature, step.counts_as)
    earlier = earlier if frame.earlier_attacks is None else frame.earlier_attacks
    striking = begin_strike(draft, creature, strike, draft.creatures[target.id], start)
    draft.push(
        striking.but(
            earlier_attacks=earlier if step.penalised else 0,
            rolling=frame.rolling,
            rolled=frame.rolled if step.same_damage else None,
            part_of="pool" if step.pooled else "steps",
        )
    )
    return past(
        frame,
        weapons=(*frame.weapons, strike.name),
        struck=target.id,
        targets=frame.targets or ((target.id,) if step.at == "target" else ()),
        rolling=frame.rolling.without_real_dice(),
        earlier_attacks=None if frame.earlier_attacks is None else earlier + step.counts_as,
    )


def take_move(draft: Draft, at: Situation, frame: Running, step: MoveStep) -> Running | None:
    known, creature, choices = as_its_player_knows(draft, frame), at.bearer, frame.choices
    step = as_it_moves(draft, creature, step, choices.option)
    if why_unable(draft, creature, "moving") or why_not_move(draft, creature, step.action):
        return None
    target = next((known.creatures[id] for id in frame.targets if id != creature.id and id in known.creatures), None)
    route = (
        route_for(known, creature, step, choices)
        if choices.to
        else target and route_into_reach(known, frame, step, target)
    )
    if not isinstance(route, Route) or at_true_speed(draft, creature, step.action, route, step).actions > step.times:
        return ask(draft, frame.but(choices=choices.but(to=None, via=())), "square", movement=step.but(when=()))
    if route.steps:
        begin_move(
            draft,
            creature,
            step.action,
            route,
            frame.rolling.but(die=None),
            free=True,
            gait=Gait(**step.fields_of(Gait)),
        )
    return past(frame, choices=choices.but(to=None, via=()), passed=())


def take_choice(draft: Draft, at: Situation, frame: Running, step: ChooseStep) -> Running:
    wanted = (frame.choices.option or "").casefold()
    option = next((each for each in step.options if each.name.casefold() == wanted or len(step.options) == 1), None)
    chooser = next(iter(whom(at, frame, step.by)), at.bearer).id
    if option is None or (chooser != frame.creature and not frame.waiting):
        asking = frame.but(choices=frame.choices.but(option=None), waiting=True)
        return ask(draft, asking, "option", options=tuple(each.name for each in step.options), creature=chooser)
    return frame.but(steps=(*option.do, *frame.steps[1:]), choices=frame.choices.but(option=None), waiting=False)


def take_letting(draft: Draft, at: Situation, frame: Running, step: LetStep) -> None:
    for other in whom(at, frame, step.on):
        if can_act(draft, other) and (not at.is_a_seats or other.seat == (frame.rolling.maker or at.bearer.seat)):
            rolling = Rolling(by_gm=other.seat is None, maker=frame.rolling.maker, vouched=frame.rolling.vouched)
            theirs = Running(creature=other.id, item=frame.item, steps=step.do, occasion=frame.occasion)
            draft.push(theirs.but(rolling=rolling, private=frame.private, automatic=frame.automatic))
