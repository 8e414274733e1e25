"""What aiming a Strike or an ability at one creature would come to: its refusal, or its numbers."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from app.encounter.actions.choosing import chosen_strike, route_for, route_into_reach, start_of_step, why_no_strike
from app.encounter.board.detection import detection
from app.encounter.board.geometry import distance
from app.encounter.board.view import Stranger
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import StrikeStep
from app.encounter.model.frames import Running
from app.encounter.model.intent import Choices, Rolling
from app.encounter.model.occasion import NO_OCCASION, Added, Item, Occasion
from app.encounter.model.plain_steps import MoveStep
from app.encounter.model.roll import Attempt
from app.encounter.model.rule import AddDice
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter
from app.encounter.model.targeting import Targeting
from app.encounter.queries.attempts import assess, chips_of, ignored_by, own_attempt, strike_attempt
from app.encounter.queries.damage_dice import damage_dice
from app.encounter.queries.items import occasion_of_ability, occasion_of_strike
from app.encounter.queries.modifiers import named, total
from app.encounter.queries.numbers import earlier_attacks
from app.encounter.queries.requirements import why_not_on
from app.encounter.queries.routes import mover_for
from app.encounter.queries.targeting import need_strike, why_not_strike, why_not_target
from app.encounter.queries.variants import as_it_moves
from app.errors import RuleRefusal
from app.i18n import N_, _, term, terms
from app.rules.checks.degrees import Modifier, stacked
from app.rules.movement.paths import Route
from app.rules.sight.cover import Cover
from app.rules.sight.senses import FLAT_CHECK_DC
from app.rules.value import Id, Value


class PartSeen(Value):
    name: str
    """What `drop` calls it."""
    label: str
    value: int


class ChipSeen(Value):
    name: str
    label: str
    value: int | None


class RollSeen(Value):
    label: str
    bonus: int | None
    parts: list[tuple[str, int]] = Field(description="The modifiers that `bonus` includes.")
    damage: str | None = Field(description="In the viewer's language.")


class TargetSeen(Value):
    creature: Id
    refusal: str | None
    notes: list[str] = Field(default_factory=list)
    parts: list[PartSeen] = Field(default_factory=list)
    chips: list[ChipSeen] = Field(default_factory=list, description="What `tick` may name.")
    bonus: int | None = None
    damage: str | None = None
    rolls: list[RollSeen] = Field(default_factory=list, description="One for each Strike of an ability, in order.")
    cover: Cover = "none"
    flanker: Id | None = None


class Plan(NamedTuple):
    """With a plain Strike, its name is the one in `choices`."""

    rules: Targeting
    choices: Choices = Choices()
    rolling: Rolling = Rolling()
    start: Occasion = NO_OCCASION
    carried: Ability | None = None


class _Roll(NamedTuple):
    name: str
    occasion: Occasion
    attempt: Attempt | None
    damage: str | None


def with_more_damage(creature: Creature, damage: str | None) -> Occasion:
    """What a Strike starts from, when dice are added to it by hand."""
    if not damage:
        return NO_OCCASION
    return Occasion(added=(Added(name=N_("Other"), rules=(AddDice(damage=damage),), bearer=creature.id),))


def certain_strikes(ability: Ability) -> Iterator[StrikeStep]:
    """Those before the first that hangs on how things go."""
    for step in () if ability.has_outcomes else ability.steps:
        if isinstance(step, StrikeStep):
            if step.when:
                return
            yield step


def judge(state: Encounter, creature: Creature, target: Creature, plan: Plan) -> TargetSeen:
    if isinstance(plan.rules, Ability) and (unmet := why_not_on(state, creature, plan.rules, target.id)):
        return TargetSeen(creature=target.id, refusal=unmet.message)
    try:
        state = _once_it_has_moved(state, creature, target, plan)
        creature = state.creatures[creature.id]
        rolls = list(_rolls(state, creature, target, plan))
        if spell := plan.carried:
            rolls.append(_Roll(spell.name, occasion_of_ability(state, creature, spell, target.id), None, spell.damage))
    except RuleRefusal as refusal:
        return TargetSeen(creature=target.id, refusal=refusal.message)
    attempt = rolls[0].attempt if rolls else None
    dc = FLAT_CHECK_DC.get(detection(state, creature, target))
    spared = attempt and "flat-check" in ignored_by(state, attempt, attempt.occasion)
    notes = [_("DC {dc} flat check").format(dc=dc)] if dc and not spared else []
    seen = TargetSeen(creature=target.id, refusal=None, notes=notes)
    for roll in rolls:
        seen = _with_the_roll(state, creature, seen, roll, plan.rolling)
    return seen


def _once_it_has_moved(state: Encounter, creature: Creature, target: Creature, plan: Plan) -> Encounter:
    """A charge is judged from where its movement would end."""
    ability = plan.rules
    if not (isinstance(ability, Ability) and ability.moves_first and any(certain_strikes(ability))):
        return state
    step, route = ability.steps[0], None
    assert isinstance(step, MoveStep)
    step = as_it_moves(state, creature, step, plan.choices.option)
    if plan.choices.to:
        if not isinstance(found := route_for(state, creature, step, plan.choices), Route):
            raise found
        route = found
    elif target is creature:
        return state
    elif _may_be_reached(state, creature, target, step):
        item = Item.model_construct(name=ability.name)
        frame = Running(creature=creature.id, item=item, steps=ability.steps, occasion=NO_OCCASION)
        route = route_into_reach(state, frame.but(choices=plan.choices), step, target)
    if not (route and route.steps):
        return state
    end = route.steps[-1]
    return state.supposing(creature.but(at=end.at, elevation=end.elevation))


def _may_be_reached(state: Encounter, creature: Creature, target: Creature, step: MoveStep) -> bool:
    """Only to spare a search for each of those that are far off."""
    farthest = step.times * mover_for(state, creature, step.action, step).speed + creature.longest_reach
    return distance(state, creature.space, target.space) <= farthest


def _rolls(state: Encounter, creature: Creature, target: Creature, plan: Plan) -> Iterator[_Roll]:
    """Raises the refusal."""
    rules, wanted = plan.rules, plan.choices.strikes
    if isinstance(rules, Ability) and any(certain_strikes(rules)):
        yield from _strikes(state, creature, target, rules, wanted)
    elif wanted and not isinstance(rules, Ability):
        strike = need_strike(creature, wanted[0])
        if refusal := why_not_strike(state, creature, strike, target):
            raise refusal
        yield _strike(state, creature, target, strike, plan.start, earlier_attacks(state, creature, strike.name))
    elif refusal := why_not_target(state, creature, target, rules):
        raise refusal
    elif isinstance(rules, Ability) and ((rolls := bool(rules.check and not rules.check.save)) or rules.damage):
        attacks = earlier_attacks(state, creature, rules.name)
        if rules.check and rules.check.dc_from == "knowledge" and isinstance(target, Stranger):
            rolls = bool(plan.choices.option)  # otherwise its skill rests on traits that are not known
        attempt = own_attempt(state, creature, target, rules, attacks, plan.choices.option) if rolls else None
        occasion = attempt.occasion if attempt else occasion_of_ability(state, creature, rules, target.id)
        yield _Roll(rules.name, occasion, attempt, rules.damage)


def _strikes(
    state: Encounter, creature: Creature, target: Creature, ability: Ability, wanted: tuple[str, ...]
) -> Iterator[_Roll]:
    attacks, used = earlier_attacks(state, creature, ability.name), list[str]()
    counts = state.has_the_turn(creature) or bool(creature.readied and creature.readied.action == ability.name)
    for step in certain_strikes(ability.in_order_of(wanted)):
        strike = chosen_strike(state, creature, step, target, ability.name, wanted, used)
        if not strike:
            raise why_no_strike(state, creature, step, target, ability.name, wanted)
        start = start_of_step(creature, ability.name, step)
        yield _strike(state, creature, target, strike, start, attacks if step.penalised else 0)
        attacks, wanted, used = attacks + (step.counts_as if counts else 0), wanted[1:], [*used, strike.name]


def _strike(
    state: Encounter, creature: Creature, target: Creature, strike: Strike, start: Occasion, attacks: int
) -> _Roll:
    occasion = occasion_of_strike(state, creature, strike, target, start)
    return _Roll(strike.name, occasion, strike_attempt(state, creature, strike, occasion, attacks), strike.damage)


def _with_the_roll(state: Encounter, creature: Creature, seen: TargetSeen, roll: _Roll, rolling: Rolling) -> TargetSeen:
    """Its parts and chips are listed whatever has been dropped or ticked, so that either can be taken back."""
    occasion, bonus, modifiers = roll.occasion.but(ticked=rolling.tick), None, list[Modifier]()
    if attempt := roll.attempt:
        plain = assess(state, attempt.but(rolling=Rolling(cover=rolling.cover)))
        occasion, modifiers, *_rest = assess(state, attempt.but(rolling=rolling))
        bonus, listed = attempt.bonus + total(modifiers), (*stacked(plain.modifiers), *stacked(plain.defences))
        parts = [PartSeen(name=each.name, label=term(each.name), value=each.value) for each in listed]
        found = chips_of(state, attempt, plain.occasion)
        chips = [ChipSeen(name=name, label=term(name), value=value) for name, value in found]
        if not seen.rolls:
            where = plain.where
            seen = seen.but(
                notes=[f"{bonus:+d}", *seen.notes, *(part.label for part in parts if part.name not in rolling.drop)],
                cover=where.cover if where else "none",
                flanker=where.flanker.id if where and where.flanker else None,
            )
        seen = seen.but(
            parts=seen.parts + [each for each in parts if each.name not in {part.name for part in seen.parts}],
            chips=seen.chips + [each for each in chips if each not in seen.chips],
        )
    damage = roll.damage and damage_dice(state, creature, roll.damage, occasion, dropped=rolling.drop).words()
    shown = RollSeen(label=term(roll.name), bonus=bonus, parts=list(named(modifiers)), damage=damage and terms(damage))
    return seen.but(rolls=[*seen.rolls, shown], **{} if seen.rolls else {"bonus": bonus, "damage": damage})
