"""Whether one creature may aim something at another, and if not, why."""

from app.encounter.board.conditions import effects_on, is_shut_off
from app.encounter.board.detection import detection
from app.encounter.board.fog import known_layout
from app.encounter.board.geometry import distance, in_reach, layout, line_of_effect, passes
from app.encounter.board.view import Stranger
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.occasion import Occasion
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter
from app.encounter.model.targeting import Targeting
from app.encounter.queries.carrying import why_none_left
from app.encounter.queries.hands import is_wielded, why_not_wield
from app.encounter.queries.wielding import weapons_for
from app.errors import NotFound, RuleRefusal
from app.i18n import _, term
from app.rules.areas.coverage import nudged
from app.rules.sight.senses import LOCATED
from app.rules.space.distance import distance_to_corner
from app.rules.space.space import SIZES, Point, Space


def _touch(source: Creature, rules: Targeting) -> int:
    """A weapon lends its reach to the maneuver that it has the trait of."""
    weapons = weapons_for(source, rules) if isinstance(rules, Ability) else ()
    ready = (each for each in weapons if each.melee and is_wielded(source, each))
    return max([source.usual_reach, *(each.reach_for(source.usual_reach) for each in ready)])


def why_not_target(
    state: Encounter, source: Creature, target: Creature, rules: Targeting, *, attack: bool = False
) -> RuleRefusal | None:
    def no(code: str, message: str, **more: object) -> RuleRefusal:
        return RuleRefusal(code, message.format(source=term(source.name), target=term(target.name), **more))

    feet = distance(state, source.space, target.space)
    if rules.range == 0 and not in_reach(state, source.space, target.space, _touch(source, rules)):
        return no("out_of_reach", _("{target} is too far away to touch."))
    if rules.range and feet > rules.range:
        return no(
            "out_of_range", _("{target} is {feet} ft away; the range is {range} ft."), feet=feet, range=rules.range
        )
    if not line_of_effect(state, source.space, target.space) or is_shut_off(state, source, target):
        return no("no_line_of_effect", _("{source} has no line of effect to {target}."))
    detected = detection(state, source, target)
    if detected not in LOCATED:
        return no("undetected", _("{target} is undetected by {source}. Attack a guessed square instead."))
    if rules.needs_sight and (detected == "hidden" or not layout(state).connects("sight", source.space, target.space)):
        return no("no_line_of_sight", _("{source} has no line of sight to {target}."))
    if not passes(target, rules.only, source):
        words = (
            _("{target} is not an ally of {source}.")
            if rules.only == "allies"
            else _("{target} is not an enemy of {source}.")
        )
        return no("restricted", words)
    if rules.at_most_larger is not None and SIZES.index(target.size) > SIZES.index(source.size) + rules.at_most_larger:
        return no("too_large", _("{target} is too large for {source} to do that."))
    if not isinstance(target, Stranger) and not fits(target, rules):
        return no("restricted", _("{target} does not have the traits that this needs."))
    for effect in effects_on(state, target):
        if target.id != source.id and (effect.bars == "targeting" or (attack and effect.bars)):
            return no("barred", _("{effect} bars targeting {target}."), effect=effect.name)
    return None


def other_party(state: Encounter, creature: Creature, occasion: Occasion) -> Creature | None:
    """Whom a reaction is aimed at: who brought its trigger about, or else whom that befell."""
    others = (state.creatures.get(id) for id in (occasion.origin, occasion.target) if id and id != creature.id)
    return next(filter(None, others), None)


def fits(target: Creature, rules: Targeting) -> bool:
    """A player does not know a stranger's traits, and finds out when the effect fails to take."""
    traits = set(target.traits)
    return traits.issuperset(rules.with_traits) and traits.isdisjoint(rules.without_traits)


def why_not_origin(
    state: Encounter, source: Creature, origin: Point, elevation: int, range_feet: int | None
) -> RuleRefusal | None:
    feet = distance_to_corner(source.space, origin, elevation, gridless=state.scene.gridless)
    if range_feet is not None and feet > max(range_feet, 5):
        message = _("That corner is {feet} ft away; the range is {range} ft.")
        return RuleRefusal("out_of_range", message.format(feet=feet, range=range_feet))
    walls = known_layout(state)
    if all(walls.stopping("effect").between(eye, nudged(origin, eye)) for eye in walls.footings(source.space)):
        message = _("{source} has no line of effect to that corner.")
        return RuleRefusal("no_line_of_effect", message.format(source=term(source.name)))
    return None


def find_strike(creature: Creature, name: str) -> Strike | None:
    return next((strike for strike in creature.strikes if strike.name.casefold() == name.casefold()), None)


def need_strike(creature: Creature, name: str) -> Strike:
    if strike := find_strike(creature, name):
        return strike
    raise NotFound(
        "no_such_strike", _("{name} has no Strike called {strike}.").format(name=term(creature.name), strike=term(name))
    )


def why_unready(attacker: Creature, strike: Strike) -> RuleRefusal | None:
    return why_none_left(attacker, strike) or why_not_wield(attacker, strike)


def why_not_strike(
    state: Encounter, attacker: Creature, strike: Strike, target: Creature | Space
) -> RuleRefusal | None:
    """`target` is a space when its square is guessed."""
    if unready := why_unready(attacker, strike):
        return unready
    space, name = (target, _("That square")) if isinstance(target, Space) else (target.space, target.name)
    feet, reach = distance(state, attacker.space, space), strike.reach_for(attacker.usual_reach)
    # A hazard's stat block gives no reach: it Strikes whoever its trigger or its routine names.
    if strike.increment is None and not attacker.is_hazard and not in_reach(state, attacker.space, space, reach):
        words = _("{target} is {feet} ft away; {strike} reaches {reach} ft.")
        return RuleRefusal(
            "out_of_reach", words.format(target=term(name), feet=feet, strike=term(strike.name), reach=reach)
        )
    if strike.farthest and feet > strike.farthest:
        words = _("{target} is {feet} ft away; {strike} goes no farther than {range} ft.")
        return RuleRefusal(
            "out_of_range", words.format(target=term(name), feet=feet, strike=term(strike.name), range=strike.farthest)
        )
    if isinstance(target, Creature):
        if target.id == attacker.id:
            return RuleRefusal("restricted", _("{name} cannot Strike itself.").format(name=term(name)))
        return why_not_target(state, attacker, target, Targeting(), attack=True)
    return None
