"""The step that takes its own steps on each of several creatures."""

from app.encounter.actions.steps.deeds import ask
from app.encounter.actions.steps.roles import whom
from app.encounter.board.conditions import is_shut_off
from app.encounter.board.geometry import distance, line_of_effect, passes
from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.feature import CheckStep, EachStep
from app.encounter.model.frames import Running
from app.encounter.model.plain_steps import DamageStep
from app.encounter.model.state import in_order
from app.encounter.queries.situation import Situation


def _among(draft: Draft, at: Situation, frame: Running, step: EachStep) -> list[Creature]:
    match step.of:
        case "targets":
            return whom(at, frame, "target")
        case "passed":
            return list(filter(None, map(draft.creatures.get, frame.passed)))
    others = (each for each in in_order(draft.creatures) if each.id != at.bearer.id and not each.away)
    return [each for each in others if step.of == "others" or passes(each, step.of, at.bearer)]


def _chosen(draft: Draft, at: Situation, frame: Running, step: EachStep) -> list[Creature]:
    centre = next(iter(whom(at, frame, step.around)), None)

    def is_near(creature: Creature) -> bool:
        if step.within is None or centre is None:
            return step.within is None
        near = distance(draft, centre.space, creature.space) <= step.within
        return near and line_of_effect(draft, centre.space, creature.space)

    def fits(creature: Creature) -> bool:
        theirs = Situation(draft, at.bearer, at.occasion.but(target=creature.id), at.held, frame.rolling.maker)
        return bool(theirs.holds(step.where))

    among = (each for each in _among(draft, at, frame, step) if not is_shut_off(draft, at.bearer, each))
    found = [each for each in among if not each.dead and is_near(each) and fits(each)]
    found = [each for each in found if not (step.besides and each in whom(at, frame, step.besides))]
    counts = step.most or not all(getattr(each, "on", None) == "target" for each in step.do)
    if (at.bearer.seat or frame.rolling.maker) and counts:
        # A choice, or what it does itself for each, would count those that the players do not know of.
        found = list(filter(draft.public_mention, found))
    return found


def take_each(draft: Draft, at: Situation, frame: Running, step: EachStep) -> Running | None:
    """A lone check or damage step rolls its dice once for them all."""
    ids = tuple(each.id for each in _chosen(draft, at, frame, step))
    if step.most and (frame.picked or len(ids) > step.most):
        others = tuple(id for id in ids if id not in frame.picked)
        if others and not frame.waiting and (left := step.most - len(frame.picked)):
            return ask(draft, frame, "target", options=others, amount=left)
        ids = tuple(id for id in frame.picked if id in ids)
    ids = (at.bearer.id,) * step.and_self + ids
    draft.revealed = True  # or a refused undo would tell that it caught someone unseen
    together = len(step.do) == 1 and isinstance(step.do[0], CheckStep | DamageStep) and not step.do[0].when
    inner = frame.but(steps=step.do, pool=None, weapons=(), picked=(), waiting=False)
    if step.same_penalty and frame.earlier_attacks is None:
        inner = inner.but(earlier_attacks=at.bearer.attacks)
    for group in [ids] * bool(ids) if together else [(id,) for id in ids]:
        draft.push(inner.but(targets=group, occasion=frame.occasion.but(target=group[0])))
        inner = inner.but(rolling=inner.rolling.without_real_dice())
    return None
