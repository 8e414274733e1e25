"""Whether a creature can use an ability or a Strike at all, and if not, why."""

from itertools import pairwise

from app.encounter.board.conditions import is_switched_off
from app.encounter.board.geometry import distance
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.feature import StrikeStep, UseStep, slug_of
from app.encounter.model.occasion import Occasion
from app.encounter.model.rule import Forbid
from app.encounter.model.sheet import Strike
from app.encounter.model.state import Encounter
from app.encounter.queries.abilities import find_ability
from app.encounter.queries.applying import AppliedRule, rules_for
from app.encounter.queries.carrying import daily_uses, why_none_left
from app.encounter.queries.casting import why_no_slot
from app.encounter.queries.features import HeldFeature
from app.encounter.queries.hands import is_wielded, why_not_draw, why_not_handle, with_drawn
from app.encounter.queries.items import occasion_of_ability, occasion_of_strike
from app.encounter.queries.situation import Situation
from app.encounter.queries.targeting import why_not_strike, why_unready
from app.encounter.queries.variants import statistics_to_roll
from app.encounter.rulebook.entries import present_slug
from app.encounter.text.naming import statistic_words
from app.encounter.text.reading_back import predicate_words
from app.errors import RuleRefusal
from app.i18n import _, term
from app.rules.value import Id


def forbidding(state: Encounter, creature: Creature, occasion: Occasion) -> list[AppliedRule[Forbid]]:
    return rules_for(state, creature, Forbid, occasion, with_item=True)


def why_forbidden(state: Encounter, creature: Creature, occasion: Occasion) -> RuleRefusal | None:
    for each in forbidding(state, creature, occasion):
        if not each.rule.flat_dc:
            words = _("{name} cannot do that: {condition}.")
            return RuleRefusal("cannot_act", words.format(name=term(creature.name), condition=term(each.name)))
    return None


def why_spent(state: Encounter, creature: Creature, ability: Ability) -> RuleRefusal | None:
    """A creature with no slots, or no focus pool, written down is not counted."""

    def no(code: str, message: str, name: str = ability.name) -> RuleRefusal:
        return RuleRefusal(code, message.format(name=term(name)))

    once_a_round = ability.per_round and creature.used.count(ability.slug) >= ability.per_round
    if once_a_round or is_switched_off(state, creature, ability.name):
        return no("too_soon", _("{name} cannot be used that way again yet."))
    if "focus" in ability.traits and creature.focus == 0:
        return no("no_focus", _("{name} has no Focus Points left."), creature.name)
    if ability.per_day and (uses := daily_uses(creature, ability)).used == uses.most:
        return no("used_up", _("{name} has been used up for today."))
    return why_none_left(creature, ability) or why_not_handle(creature, ability) or why_no_slot(creature, ability)


def why_unmet(state: Encounter, creature: Creature, ability: Ability, occasion: Occasion) -> RuleRefusal | None:
    """A requirement that is not known is left to the table."""
    at = Situation(state, creature, occasion, HeldFeature(ability))
    if unmet := [each for each in ability.requires if at.holds((each,)) is False]:
        words = _("{name} can be used only when {requirement}.")
        return RuleRefusal("requirement", words.format(name=term(ability.name), requirement=predicate_words(unmet[:1])))
    return None


def why_not_on(state: Encounter, creature: Creature, ability: Ability, target: Id) -> RuleRefusal | None:
    """A requirement that fails because of this target."""
    if not ability.requires or why_unmet(state, creature, ability, occasion_of_ability(state, creature, ability)):
        return None
    return why_unmet(state, creature, ability, occasion_of_ability(state, creature, ability, target))


def why_not_use(state: Encounter, creature: Creature, ability: Ability, target: Id | None = None) -> RuleRefusal | None:
    """Its requirements and limits, whoever's turn it is."""
    occasion = occasion_of_ability(state, creature, ability, target)
    if refusal := why_unmet(state, creature, ability, occasion):
        return refusal
    if ability.check and ability.check.trained and not statistics_to_roll(state, creature, ability.check, occasion):
        words = _("{name} is not trained in {skill}.")
        skill = statistic_words(ability.check.rolled)
        return RuleRefusal("untrained", words.format(name=term(creature.name), skill=skill))
    return why_spent(state, creature, ability) or why_forbidden(state, creature, occasion)


def is_elsewhere(state: Encounter, step: StrikeStep, last: Creature | None, foe: Creature) -> bool:
    """Whether a Strike that must change its target can go on to this one."""
    if last is None:
        return True
    return foe.id != last.id and (step.within is None or distance(state, last.space, foe.space) <= step.within)


def draws_first(state: Encounter, creature: Creature, step: StrikeStep, ability: str) -> bool:
    """An Interact just before a Strike draws its weapon, where hands are counted."""
    listed = find_ability(state, creature, ability) if creature.counts_hands else None
    return listed is not None and any(
        isinstance(before, UseStep) and slug_of(before.action) == "interact" and after == step
        for before, after in pairwise(listed.steps)
    )


def why_not_with(
    state: Encounter, creature: Creature, strike: Strike, target: Creature | None, *, drawing: bool
) -> RuleRefusal | None:
    if drawing:
        return why_not_draw(creature, strike) or why_not_with(
            state, with_drawn(creature, strike), strike, target, drawing=False
        )
    return why_not_strike(state, creature, strike, target) if target else why_unready(creature, strike)


def usable_strikes(
    state: Encounter, creature: Creature, step: StrikeStep, target: Creature | None, ability: str
) -> list[Strike]:
    """Those that will do for a step. With no target, whatever their reach. What it would draw comes first."""
    slug, drawing = present_slug(ability), draws_first(state, creature, step, ability)
    only = {slug_of(name) for each in creature.reactions if present_slug(each.name) == slug for name in each.only}

    def will_do(strike: Strike) -> bool:
        if (step.named and strike.slug != slug_of(step.named)) or (only and strike.slug not in only):
            return False
        if step.more_reach and strike.melee:
            strike = strike.but(reach=strike.reach_for(creature.usual_reach) + step.more_reach)
        if why_not_with(state, creature, strike, target, drawing=drawing):
            return False
        occasion = occasion_of_strike(state, creature, strike, target)
        fits = Situation(state, creature, occasion, maker=creature.seat).holds(step.using) is not False
        return fits and not why_forbidden(state, creature, occasion)

    usable = list(filter(will_do, creature.strikes))
    return sorted(usable, key=lambda each: is_wielded(creature, each)) if drawing else usable
