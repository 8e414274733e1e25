"""Steps that change whatever is waiting for a response: a check, a blow or an action."""

from app.encounter.actions.steps.roles import past, whom
from app.encounter.checks.rolls import marked
from app.encounter.draft import Draft
from app.encounter.model.feature import AdjustStep
from app.encounter.model.frames import Acting, Checking, Frame, Hurting, Moving, Running, Striking, Working
from app.encounter.model.plain_steps import DisruptStep, ReduceStep, RollStep
from app.encounter.model.roll import Attempt
from app.encounter.model.rule import Modify
from app.encounter.queries.attempts import assess, plain_attempt
from app.encounter.queries.defences import suffered
from app.encounter.queries.modifiers import as_known, total
from app.encounter.queries.situation import Situation
from app.encounter.triggers.forecasts import lessened, with_rules


def _answered(draft: Draft, frame: Running) -> Frame | None:
    return None if frame.answers is None else draft.pending.frames[frame.answers]


def take_adjustment(draft: Draft, at: Situation, frame: Running, step: AdjustStep) -> None:
    for bearer in whom(at, frame, step.on):
        if frame.answers is not None and isinstance(checking := _answered(draft, frame), Checking):
            draft.replace_frame(
                frame.answers, with_rules(checking, bearer.id, frame.item.name, step.rules, private=frame.private)
            )


def take_reduction(draft: Draft, at: Situation, frame: Running, step: ReduceStep) -> None:
    if frame.answers is None or not isinstance(blow := _answered(draft, frame), Hurting):
        return
    blow, creature = lessened(blow, step, frame.item.name, at), at.bearer
    if step.way == "instead":
        blow = blow.but(creature=creature.id, occasion=blow.occasion.but(target=creature.id))
    draft.replace_frame(frame.answers, blow)
    if step.way == "shield" and creature.shield and blow.creature in draft.creatures:
        left = suffered(draft, blow, draft.cup.amendments_to(blow.id)).total
        shield = creature.shield.but(hp=max(0, creature.shield.hp - left))
        draft.tell("blocked", draft.change(creature, shield=shield), amount=left, broken=shield.broken)


def take_disruption(draft: Draft, at: Situation, frame: Running, step: DisruptStep) -> None:
    if frame.answers is not None and isinstance(
        action := _answered(draft, frame), Moving | Striking | Acting | Working
    ):
        draft.replace_frame(frame.answers, action.but(disrupted=True))


def _known_total(draft: Draft, attempt: Attempt, die: int) -> int:
    return die + attempt.bonus + total(as_known(assess(draft, attempt).modifiers))


def take_roll(draft: Draft, at: Situation, frame: Running, step: RollStep) -> Running:
    dice = draft.dice(draft.cup.label("d20", frame.creature), at.bearer)
    die, draft.revealed = dice(20), True
    secret = frame.private or not at.bearer.in_party
    draft.tell("d20", at.bearer, name=frame.item.name, die=die, secret=secret, **marked(dice.typed))
    if frame.answers is not None and isinstance(check := _answered(draft, frame), Checking) and check.roll:
        roll = check.roll.but(die=die, typed=dice.typed, lucky=True)
        if step.keeps_better and check.roll.die > die:
            roll = check.roll.but(lucky=True)
        if step.statistic:
            own = plain_attempt(at.bearer, step.statistic)
            gain = _known_total(draft, own, die) - _known_total(draft, check.attempt, check.roll.die)
            better = (Modify(to="check", value=gain, type="untyped"),) * (gain > 0)
            roll, check = check.roll.but(lucky=True), with_rules(check, check.creature, frame.item.name, better)
        draft.replace_frame(frame.answers, check.but(roll=roll))
    return past(frame, die=die)
