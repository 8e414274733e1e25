"""Who listens for a moment, and whether they would respond to this one."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from app.encounter.board.conditions import can_act, is_spared
from app.encounter.board.detection import detection
from app.encounter.board.geometry import area_coverage, caught
from app.encounter.costs import why_not_act, why_unable
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area
from app.encounter.model.feature import On
from app.encounter.model.moment import Moment, Trigger
from app.encounter.model.occasion import Occasion
from app.encounter.model.state import Encounter, in_order
from app.encounter.queries.abilities import setting_of
from app.encounter.queries.applying import setting
from app.encounter.queries.authors import author_of
from app.encounter.queries.defences import is_immune
from app.encounter.queries.features import HeldFeature, features_of, triggers_of_item
from app.encounter.queries.items import occasion_of, occasion_of_ability
from app.encounter.queries.requirements import why_not_use
from app.encounter.queries.situation import Situation
from app.encounter.queries.targeting import fits
from app.encounter.triggers.bystanders import bystanders
from app.rules.movement.mover import MoveAction
from app.rules.sight.senses import LOCATED
from app.rules.value import Id

SPARE = "spare-reaction"


class Listener(NamedTuple):
    creature: Creature
    held: HeldFeature
    trigger: Trigger
    area: Area | None = None

    @property
    def key(self) -> str:
        """The same for all the triggers of one ability, which is offered once at a moment."""
        if self.area:
            return self.area.id
        feature, trigger = self.held.feature, self.trigger
        return f"{self.creature.id}/{feature.slug}/{feature.rules.index(trigger) if isinstance(trigger, On) else ''}"

    @property
    def ability(self) -> Ability:
        """What it does."""
        feature, trigger = self.held.feature, self.trigger
        if isinstance(trigger, On):
            return Ability(name=feature.name, actions=0, reaction=trigger.cost == "reaction", steps=trigger.do)
        assert isinstance(feature, Ability)
        return feature

    @property
    def maker(self) -> Id | None:
        return self.area.maker if self.area else author_of(self.held, self.creature)

    @property
    def automatic(self) -> bool:
        return self.area is not None or (isinstance(self.trigger, On) and self.trigger.cost == "none")


def can_react(state: Encounter, creature: Creature) -> bool:
    return creature.reaction_ready and not creature.delaying and not why_unable(state, creature, "reacting")


def has_a_spare_reaction(state: Encounter, creature: Creature, name: str) -> bool:
    """One more a round, which a rule gives for certain reactions alone."""
    return SPARE not in creature.used and bool(setting(state, creature, SPARE, occasion_of(name, creature.id)))


def _concerns(trigger: Trigger, creature: Creature, subject: Creature) -> bool:
    match trigger.about:
        case "self" | "other":
            return (creature.id == subject.id) == (trigger.about == "self")
        case "ally":
            return subject.is_ally_of(creature)
    return trigger.about == "anyone" or subject.is_enemy_of(creature)


def _is_ready(state: Encounter, listener: Listener, subject: Creature) -> bool:
    creature, trigger = listener.creature, listener.trigger
    if isinstance(trigger, On) and 0 < (trigger.per_round or 0) <= creature.used.count(listener.held.feature.slug):
        return False
    if listener.automatic:
        there = not creature.dead or trigger.moment == "dropped"
        return there and Situation(state, creature, held=listener.held).knows_of(subject)
    ability, chosen = listener.ability, setting_of(creature, listener.held.name)
    if chosen.mode == "never" or (creature.dead and not trigger.helpless):
        return False
    if trigger.helpless:
        able = creature.reaction_ready or not ability.reaction
    else:
        spare = not creature.reaction_ready and has_a_spare_reaction(state, creature, ability.name)
        reactor = creature.but(reaction_ready=True) if spare else creature
        able = can_react(state, reactor) if ability.reaction else can_act(state, creature)
    if ability.actions and not ability.reaction and why_not_act(state, creature, ability.actions):
        return False
    if not able or why_not_use(state, creature, ability):
        return False
    if subject.id == creature.id:
        return True
    return (chosen.while_unnoticed or not creature.hidden) and detection(state, creature, subject) in LOCATED


def exposed_to(state: Encounter, area: Area, subject: Creature) -> list[Creature]:
    """Whom an area affects at a creature's moment. At its bearer's, an aura that works only once reaches all inside."""
    activity, source = state.lingering[area.id].activity, state.creatures[area.source or ""]
    arrives = subject.id == area.centred_on and _works_once(activity)

    def is_open_to_it(creature: Creature) -> bool:
        occasion = occasion_of_ability(state, source, activity, creature.id)
        if creature.dead or is_spared(state, creature, activity.name, source.id):
            return False
        needs = Situation(state, source, occasion, HeldFeature(activity)).holds(activity.requires)
        # The log would otherwise say in every round that it is unaffected.
        idle = activity.is_constant_aura and (is_immune(state, creature, occasion) or not fits(creature, activity))
        return needs is not False and not idle

    return list(filter(is_open_to_it, caught(state, area, area_coverage(state, area)) if arrives else [subject]))


def _works_once(aura: Ability) -> bool:
    return bool(aura.immunity_minutes) and "entering" in aura.again


def _of_areas(state: Encounter, moment: Moment, subject: Creature, occasion: Occasion) -> Iterator[Listener]:
    """An aura or a cloud, for a creature that enters it, or whose turn starts or ends there."""
    entered = occasion.facts.get("areas-entered")
    for area in in_order(state.areas) if not subject.dead else ():
        lingering, source = state.lingering.get(area.id), state.creatures.get(area.source or "")
        if not (lingering and source) or (source.dead and area.centred_on):
            continue
        if subject.id == area.centred_on and _works_once(lingering.activity):
            inside = moment in ("entering", "turn-start") and state.is_fighting(subject)
        elif moment not in lingering.activity.again:
            continue
        elif isinstance(entered, tuple):
            inside = area.id in entered
        else:
            inside = any(each.id == subject.id for each in caught(state, area, area_coverage(state, area)))
        if inside and exposed_to(state, area, subject):
            yield Listener(source, HeldFeature(lingering.activity), Trigger(moment=moment), area)


def _of_creature(state: Encounter, creature: Creature, moment: Moment, occasion: Occasion) -> list[Listener]:
    triggers = features_of(state, creature).triggers.get(moment, ())
    if occasion.item and occasion.origin == creature.id:
        triggers = [*triggers_of_item(occasion.item, moment), *triggers]
    return [Listener(creature, held, trigger) for held, trigger in triggers] if triggers else []


def listeners(
    state: Encounter,
    moment: Moment,
    subject: Creature,
    occasion: Occasion,
    passed: Collection[str] = (),
    among: list[Creature] | None = None,
) -> list[Listener]:
    """What just happens comes first. Then others respond in the order of their turns, and last whose moment it is."""
    areas = state.lingering and _of_areas(state, moment, subject, occasion)
    found = [each for each in areas if each.key not in passed] if areas else []
    others = [each for each in (bystanders(state, moment) if among is None else among) if each.id != subject.id]
    user = state.creatures.get(occasion.origin or "") if occasion.item and occasion.item.rules else None
    if user and user.id != subject.id:  # the rules of what it is using may listen for others
        others = [user, *(each for each in others if each.id != user.id)]
    for creature in (subject, *others):
        for each in _of_creature(state, creature, moment, occasion):
            if (
                _concerns(each.trigger, creature, subject)
                and not (passed and (each.key in passed or (creature.id in passed and not each.automatic)))
                and Situation(state, creature, occasion, each.held).holds(each.trigger.when)
                and _is_ready(state, each, subject)
            ):
                found.append(each)
    if len(found) < 2:
        return found
    order = state.combat.order

    def place(listener: Listener) -> tuple[bool, bool, int]:
        id = listener.creature.id
        turn = order.index(id) if id in order else len(order) + listener.creature.serial
        return (False, False, 0) if listener.automatic else (True, id == subject.id, turn)

    return sorted(found, key=place)


def watchers(state: Encounter, mover: Creature, action: MoveAction) -> list[Creature]:
    """Those who would react to this move, if it left a square in their reach."""
    occasion = occasion_of(action, mover.id, None, "move").stating({"origin:in-reach": True, "origin:distance": 0})
    return [
        reactor
        for reactor in bystanders(state, "leaving")
        if any(
            not each.automatic
            and _concerns(each.trigger, reactor, mover)
            and Situation(state, reactor, occasion, each.held).holds(each.trigger.when)
            and _is_ready(state, each, mover)
            for each in _of_creature(state, reactor, "leaving", occasion)
        )
    ]
