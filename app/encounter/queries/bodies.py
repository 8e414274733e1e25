"""A creature's body, as the rules that change it leave it."""

from collections.abc import Iterable, Sequence
from typing import Any

from app import limits
from app.encounter.board.conditions import effects_on
from app.encounter.model.body_rule import BodyRule, ExtendRange, Form, GrantSense, GrantStrike, Regain, Resize
from app.encounter.model.creature import Body, Creature
from app.encounter.model.feature import Rules, slug_of
from app.encounter.model.sheet import Speeds, Strike
from app.encounter.model.state import Encounter, remembered
from app.encounter.queries.applying import AppliedRule, rules_for
from app.encounter.queries.features import stem_and_figures
from app.encounter.queries.new_weapons import in_the_hands_of
from app.encounter.queries.wielding import attributes_for
from app.encounter.rulebook.weapons import is_of_its_making
from app.rules.checks.dice import parse_damage
from app.rules.sight.senses import DETECTIONS, Sense, Vision
from app.rules.space.space import SIZES, USUAL_REACH
from app.rules.value import Id

_VISIONS: dict[str, Vision] = {
    "sight": "normal", "low-light-vision": "low-light", "darkvision": "darkvision",
    "greater-darkvision": "greater-darkvision",
}  # fmt: skip
"""From the weakest."""


def _changes_a_body(rules: Rules) -> bool:
    return any(isinstance(rule, BodyRule) for rule in rules)


@remembered(lambda state: state.repertoires.version)
def _by_passives(state: Encounter) -> frozenset[Id]:
    lists = state.repertoires.items()
    return frozenset(id for id, listed in lists if any(_changes_a_body(it.standing_rules) for it in listed.abilities))


@remembered(lambda state: (state.repertoires.version, state.effects.outward))
def with_body_rules(state: Encounter) -> frozenset[Id]:
    return _by_passives(state) | {each.target for each in state.effects.values() if _changes_a_body(each.rules)}


def _within(least: int, number: int, most: int) -> int:
    return min(max(number, least), most)


def _resized(creature: Creature, rule: Resize) -> Creature:
    size = SIZES[_within(0, SIZES.index(rule.size or creature.size) + rule.by, len(SIZES) - 1)]
    had = creature.usual_reach
    more = USUAL_REACH[size] - USUAL_REACH[creature.size] if rule.reach is None else rule.reach - had

    def moved(feet: int) -> int:
        return _within(0, feet + more, limits.SPEED_FEET)

    strikes = (each.but(reach=moved(each.reach_for(had))) if each.melee else each for each in creature.strikes)
    return creature.but(size=size, reach=moved(had), strikes=tuple(strikes))


def _in_form(creature: Creature, applied: AppliedRule[Form]) -> Creature:
    form, amount = applied.rule, applied.at.amount
    changes: dict[str, Any] = {"traits": tuple(dict.fromkeys((*creature.traits, *form.traits)))[:30]}
    if form.ac:
        changes["ac"] = _within((creature.ac or 0) * form.own_if_better, amount(form.ac), 199)
    if form.speeds:
        others = {way: feet for way, feet in form.speeds.items() if way != "land"}
        changes |= {"speed": form.speeds.get("land", 0), "speeds": Speeds.model_validate(others)}
    better = {name: _within(creature.modifier(name), amount(bonus), 199) for name, bonus in form.skills.items()}
    lost = set(map(slug_of, form.loses))
    strikes = tuple(each for each in creature.strikes if each.slug not in lost)
    return creature.but(**changes, skills=dict([*(creature.skills | better).items()][:60]), strikes=strikes)


def _sensing(creature: Creature, applied: AppliedRule[GrantSense]) -> Creature:
    rule = applied.rule
    if rule.sense in _VISIONS:
        keenest = max(creature.vision, _VISIONS[rule.sense], key=["none", *_VISIONS.values()].index)
        return creature.but(vision=keenest)
    feet = _within(5, applied.at.amount(rule.feet), 1_000)
    new = Sense(name=rule.sense.replace("-", " ").capitalize().strip()[:80] or "-", acuity=rule.acuity, feet=feet)

    def outdoes(one: Sense, other: Sense) -> bool:
        keener = DETECTIONS.index(one.gives) <= DETECTIONS.index(other.gives)
        return slug_of(one.name) == slug_of(other.name) and keener and one.feet >= other.feet

    if any(outdoes(each, new) for each in creature.senses):
        return creature
    return creature.but(senses=(*(each for each in creature.senses if not outdoes(new, each)), new)[:10])


def _regaining(creature: Creature, applied: AppliedRule[Regain]) -> Creature:
    rule, value = applied.rule, min(applied.at.amount(applied.rule.value), 999)
    if not rule.regeneration:
        return creature.but(fast_healing=max(creature.fast_healing, value))
    better = value > creature.regeneration
    return creature.but(regeneration=value, deactivated_by=rule.deactivated_by) if better else creature


def _like(creature: Creature, strike: Strike, model: Strike) -> Strike:
    """With the proficiency, runes and specialization that the model has."""
    (own, *more), (theirs, *runes) = parse_damage(strike.damage), parse_damage(model.damage)
    (attack, damage), (their_attack, their_damage) = attributes_for(creature, strike), attributes_for(creature, model)
    dice = (own.dice + own.dice[:1] * (len(theirs.dice) - len(own.dice)))[: limits.DICE]
    first = own._replace(dice=dice, bonus=_within(-9_999, own.bonus + theirs.bonus + damage - their_damage, 9_999))
    whole = ", ".join(map(str, (first, *more, *runes)[:6]))
    traits = dict.fromkeys((*strike.traits, *filter(is_of_its_making, model.traits)))
    return strike.but(
        bonus=_within(-99, model.bonus + attack - their_attack, 199),
        damage=whole if len(whole) <= 160 else strike.damage,
        traits=tuple(traits)[:30],
        rules=model.rules,
        potency=model.potency,
    )


def _granted(state: Encounter, creature: Creature, applied: AppliedRule[GrantStrike]) -> Strike:
    rule = applied.rule
    strike = Strike.model_construct(**rule.fields_of(Strike)).but(bonus=0)
    unarmed = [each for each in creature.strikes if "unarmed" in each.traits and each.melee]
    if rule.category and not rule.bonus:
        return in_the_hands_of(state, creature, strike)
    if rule.bonus:
        least = creature.modifier("unarmed") if rule.own_if_better else -99
        return strike.but(bonus=_within(least, applied.at.amount(rule.bonus), 199))
    if unarmed:
        return _like(creature, strike, max(unarmed, key=lambda each: each.bonus))
    return strike.but(bonus=creature.modifier("melee"))


def _strikes(
    state: Encounter, natural: Creature, own: Iterable[Strike], grants: Sequence[AppliedRule[GrantStrike]]
) -> list[Strike]:
    """Those that are granted come first, or last if they are weapons, and take the place of any of the same name."""
    if sole := [each.at.held for each in grants if each.rule.only]:
        own, grants = (), [each for each in grants if each.at.held is sole[-1]]
    granted = {each.rule.name.casefold(): _granted(state, natural, each) for each in grants}
    first, last = ([each for each in granted.values() if bool(each.category) == weapon] for weapon in (False, True))
    return [*first, *(each for each in own if each.name.casefold() not in granted), *last][:50]


def _extended(strike: Strike, rule: ExtendRange) -> Strike:
    fits = rule.trait is None or rule.trait in (stem_and_figures(each)[0] for each in strike.traits)
    if strike.range or not (strike.increment and fits):
        return strike
    return strike.but(range_increment=min(strike.increment * rule.times + rule.more_feet, 1_000))


def with_its_body(state: Encounter, creature: Creature) -> Creature:
    """With its body as it should be now, what its sheet says under `natural`, and what is `believed` of it."""
    now = _with_its_body(state, creature)
    secrets = [each for each in effects_on(state, creature) if each.private and _changes_a_body(each.rules)]
    if not (secrets and now.in_party and now.natural):
        return now
    known = _with_its_body(state.changed({("effect", each.id): None for each in secrets}), creature)
    # Anyone can see how much room it takes.
    return now.but(believed=Body.model_construct(**known.but(size=now.size).fields_of(Body)))


def _with_its_body(state: Encounter, creature: Creature) -> Creature:
    natural = now = creature.as_on_its_sheet()
    if natural is not creature:
        state = state.changed({("creature", creature.id): natural})
    for resize in rules_for(state, natural, Resize)[-1:]:
        now = _resized(now, resize.rule)
    for form in rules_for(state, natural, Form)[-1:]:
        now = _in_form(now, form)
    for sense in rules_for(state, natural, GrantSense):
        now = _sensing(now, sense)
    for healing in rules_for(state, natural, Regain):
        now = _regaining(now, healing)
    now = now.but(strikes=tuple(_strikes(state, natural, now.strikes, rules_for(state, natural, GrantStrike))))
    for extension in rules_for(state, natural, ExtendRange):
        now = now.but(strikes=tuple(_extended(each, extension.rule) for each in now.strikes))
    return natural if now == natural else now.but(natural=Body.model_construct(**natural.fields_of(Body)))
