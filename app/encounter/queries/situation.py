"""The facts that rules ask about."""

from collections.abc import Callable
from itertools import combinations

from app.encounter.board.conditions import can_act, conditions, conditions_from, effects_on, is_held_by
from app.encounter.board.detection import detection, known_as
from app.encounter.board.geometry import area_coverage, distance, terrain, threatens
from app.encounter.board.view import Stranger, known_effects
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.feature import Feature, slug_of
from app.encounter.model.occasion import NO_OCCASION, Occasion, Stated
from app.encounter.model.rule import SetFact
from app.encounter.model.state import Encounter
from app.encounter.queries.authors import author_of
from app.encounter.queries.casting import as_cast, is_among, why_no_slot
from app.encounter.queries.features import HeldFeature, features_of, has_feature, in_force
from app.encounter.queries.hands import SHIELD, hands_free, has_in_hand, is_two_handed, is_wielded
from app.encounter.rulebook.entries import set_facts
from app.rules.checks.amounts import worked_out
from app.rules.checks.dice import parse_damage
from app.rules.checks.predicates import Fact, Predicate, Verdict, holds
from app.rules.sight.senses import LOCATED, SEEN
from app.rules.space.flanking import on_opposite_sides
from app.rules.space.space import SIZES, Space
from app.rules.value import Id

NO_FEATURE = HeldFeature(Feature(name="-"))
FIGURES = {
    "level", "constitution", "speed", "ac", "attacks", "hero-points", "focus", "fast-healing", "regeneration",
    "strength", "dexterity", "intelligence", "wisdom", "charisma", "deactivated-by",
}  # fmt: skip
"""Fields of a creature that are facts as they stand."""
_OF_A_SHEET = FIGURES | {
    "trait", "feature", "hp-percent", "hp-remaining", "shield", "precise-sense", "rank", "armor", "wields",
    "has-the-spell",
}  # fmt: skip
_SECRET = _OF_A_SHEET | {"used", "blocked", "rounds-left", "has-hit", "hits-in-a-row", "just-cast", "last-spell"}
"""Of a stranger, from a seat's rules."""
_OF_ITS_USER = {"item:level", "item:dice", "item:die", "item:potency", "item:rolled", "check:total"}


def _as_fact(stated: Stated | None, member: str = "") -> Fact:
    if isinstance(stated, tuple):
        return member in stated if member else frozenset(stated)
    return stated or False


class Situation:
    """An occasion as one creature's feature sees it. Each fact is worked out only when it is asked for."""

    __slots__ = ("_asking", "_maker", "bearer", "held", "occasion", "state")

    def __init__(
        self,
        state: Encounter,
        bearer: Creature,
        occasion: Occasion = NO_OCCASION,
        held: HeldFeature = NO_FEATURE,
        maker: Id | None = None,
    ) -> None:
        """`maker` is the seat whose rule this is, where `held` does not show it."""
        self.state, self.bearer, self.occasion, self.held = state, bearer, occasion, held
        self._asking: tuple[str, ...] = ()
        self._maker = maker

    @property
    def is_a_seats(self) -> bool:
        """Then it is told only what the players know."""
        return bool(self._maker or (self.held is not NO_FEATURE and author_of(self.held, self.bearer)))

    def knows_of(self, creature: Creature) -> bool:
        """A seat's rule goes on working on a bearer that is out of sight, but reports nothing from there."""
        if creature.id == self.bearer.id or not self.is_a_seats:
            return True
        return all(known_as(self.state, each) in LOCATED for each in (creature, self.bearer))

    def _may_not_read(self, creature: Creature | None) -> bool:
        return creature is not None and not creature.in_party and self.is_a_seats

    def effects_on(self, creature: Creature) -> tuple[Effect, ...]:
        effects = effects_on(self.state, creature)
        withheld = effects and any(each.private for each in effects) and self.is_a_seats
        return known_effects(self.state, creature) if withheld else effects

    def holds(self, predicate: Predicate) -> Verdict:
        return holds(predicate, self.ask) if predicate else True

    def amount(self, amount: int | str) -> int:
        return worked_out(amount, self.ask)

    def creature(self, role: str) -> Creature | None:
        if role == "source":
            id = self.held.effect.source if self.held.effect else self.bearer.id
        else:
            id = self.bearer.id if role == "self" else getattr(self.occasion, role)
        return self.state.creatures.get(id or "")

    def ask(self, fact: str) -> Fact:
        family, _colon, rest = fact.partition(":")
        item = self.occasion.item
        match family:
            case "self" | "target" | "origin" | "source":
                creature = self.creature(family)
                return self._of(creature, rest) if creature and self.knows_of(creature) else None
            case "feature" if rest == "rank" and (rank := getattr(self.held.feature, "rank", None)):
                return int(rank)
            case "feature" if rest == "in-use":
                return bool(item and item.slug == self.held.feature.slug)
            case "feature":
                return self.held.figures.get(rest, 0)
            case "item" | "action" if item is None:
                return None
            case "item" | "check" if fact in _OF_ITS_USER and self._may_not_read(self.creature("origin")):
                return None
            case "item" if rest.partition(":")[0] == "trait":
                return _as_fact(self.occasion.traits, rest.partition(":")[2])
            case "item" | "action" if item and rest.removeprefix("slug:") == item.slug:
                return True
            case "item" | "action" | "check" | "damage" | "previous":
                return self._stated(fact) or False
        return fact in self.occasion.traits or self._set(self.bearer, fact)

    def _stated(self, fact: str) -> Fact:
        facts = self.occasion.facts
        if fact in facts:
            return _as_fact(facts[fact])
        whole, _colon, member = fact.rpartition(":")
        return _as_fact(facts[whole], member) if isinstance(facts.get(whole), tuple) else None

    def _of(self, creature: Creature, fact: str) -> Fact:
        occasion, (name, _colon, which) = self.occasion, fact.partition(":")
        if name in _SECRET and self._may_not_read(creature):
            return None
        for role, id in (("target", occasion.target), ("origin", occasion.origin)) if occasion.facts else ():
            if id == creature.id and (stated := self._stated(f"{role}:{fact}")) is not None:
                return stated
        if isinstance(creature, Stranger) and name in _OF_A_SHEET:
            return None
        if name in FIGURES:
            return _as_fact(getattr(creature, name.replace("-", "_")), which)
        return OF_A_CREATURE[name](self, creature, which) if name in OF_A_CREATURE else self._set(creature, fact)

    def _set(self, creature: Creature, fact: str) -> Verdict:
        """A fact that only a rule can set. One that nothing here or in the rulebook sets is not known."""
        rules = features_of(self.state, creature).setting.get(fact, [])
        if rules and any(each[0].private for each in rules) and self.is_a_seats:
            rules = [each for each in rules if not each[0].private]
        if self._may_not_read(creature):
            rules = [each for each in rules if each[0].effect]
            if not rules:
                return None
        if not rules or fact in self._asking or len(self._asking) > 1:
            return False if rules or fact in set_facts() else None
        verdict: Verdict = False
        for held, rule in rules:
            theirs = Situation(self.state, creature, self.occasion, held)
            theirs._asking = (*self._asking, fact)
            if each := (type(rule) is SetFact or creature.toggles.get(fact, rule.on)) and theirs.holds(rule.when):
                return True
            verdict = None if each is None else verdict
        return verdict


def _condition(at: Situation, creature: Creature, name: str) -> Fact:
    had = conditions_from(at.effects_on(creature)) if at.is_a_seats else conditions(at.state, creature)
    return bool(had) and next((value for each, value in in_force(had, creature.immunities).items() if each == name), 0)


def _has_effect(at: Situation, creature: Creature, slug: str) -> Fact:
    return any(each.slug == slug and not each.blocks for each in at.effects_on(creature))


def _is_blocked(at: Situation, creature: Creature, slug: str) -> Fact:
    return any(each.blocks and slug_of(each.blocks) == slug for each in at.effects_on(creature))


def _is_marked(at: Situation, creature: Creature, slug: str) -> Fact:
    return any(each.slug == slug and each.marks == creature.id for each in at.effects_on(at.bearer))


def _allies_in_reach(at: Situation, creature: Creature, _which: str) -> Fact:
    allies = (each for each in at.state.creatures.values() if each.is_ally_of(at.bearer) and each.id != creature.id)
    return sum(
        threatens(at.state, each, creature.space) and can_act(at.state, each) and at.knows_of(each) for each in allies
    )


def _is_held(at: Situation, creature: Creature, _which: str) -> Fact:
    holds = (each for each in at.effects_on(creature) if is_held_by(each, at.bearer) and creature.id != at.bearer.id)
    return any(each.source or threatens(at.state, at.bearer, creature.space) for each in holds)


def _holding(at: Situation, creature: Creature, _which: str) -> Fact:
    holder = Situation(at.state, creature, held=at.held, maker=at._maker)
    return sum(bool(_is_held(holder, each, "")) for each in at.state.creatures.values() if at.knows_of(each))


def _has_hit(at: Situation, creature: Creature, name: str) -> Fact:
    last = creature.hits[-1] if creature.hits else None
    return bool(last and not last.followed and last.actions_left == creature.actions_left and name in ("", *last.names))


def _last_spell(at: Situation, creature: Creature, trait: str) -> Fact:
    last = creature.last_spell
    return last is not None and (trait in last.traits if trait else last.rank)


def _has_the_spell(at: Situation, creature: Creature, _which: str) -> Fact:
    item = at.occasion.item
    same = (each for each in at.state.abilities_of(creature) if item and each.rank and is_among(each, (item.name,)))
    return any(not why_no_slot(creature, as_cast(creature, each)) for each in same if not each.is_item)


def _hits_in_a_row(at: Situation, creature: Creature, name: str) -> Fact:
    return sum(name in ("", *each.names) for each in creature.hits)


def _was_last_hit(at: Situation, creature: Creature, _which: str) -> Fact:
    feet = distance(at.state, at.bearer.space, creature.space)
    near = (each for each in at.bearer.hits[-1:] if feet <= max(each.feet, at.bearer.longest_reach))
    return any(each.target == creature.id for each in near)


def _reaches(at: Situation, space: Space, feet: str) -> Fact:
    return threatens(at.state, at.bearer, space, int(feet) if feet.isdecimal() else None)


def _was_in_reach(at: Situation, creature: Creature, feet: str) -> Fact:
    match at.occasion.facts.get("came-from"):
        case (x, y, elevation) if creature.id == at.occasion.origin:
            return _reaches(at, Space((float(x), float(y)), creature.size, int(elevation)), feet)
    return None


def _is_in_an_aura(at: Situation, creature: Creature, _which: str) -> Fact:
    auras = (each for each in at.state.areas.values() if each.centred_on == at.bearer.id)
    return any(
        area_coverage(at.state, each).holds(creature.space) for each in auras if not (each.private and at.is_a_seats)
    )


def _shield(at: Situation, creature: Creature, figure: str) -> Fact:
    shield = creature.whole_shield if has_in_hand(creature, SHIELD) else None
    return bool(shield) and (dict(shield or ()).get(figure, 0) if figure else True)


def _rounds_left(at: Situation, creature: Creature, slug: str) -> Fact:
    timers = (timer for each in at.effects_on(creature) if each.slug == slug for timer in each.timers)
    return next((timer.left for timer in timers if timer.kind == "rounds"), 0)


def _on_difficult_ground(at: Situation, creature: Creature, _which: str) -> Fact:
    ground = terrain(at.state)
    under = (ground[square] for square in creature.space.squares() if square in ground)
    return any("difficult" in each.going and each.height >= creature.elevation for each in under)


def _is_flanked(at: Situation, creature: Creature, _which: str) -> Fact:
    near = (each for each in at.state.creatures.values() if each.is_enemy_of(creature) and at.knows_of(each))
    foes = [each for each in near if threatens(at.state, each, creature.space) and can_act(at.state, each)]
    return any(on_opposite_sides(one.space, other.space, creature.space) for one, other in combinations(foes, 2))


OF_A_CREATURE: dict[str, Callable[[Situation, Creature, str], Fact]] = {
    "self": lambda at, it, _: it.id == at.bearer.id,
    "ally": lambda at, it, _: it.is_ally_of(at.bearer),
    "enemy": lambda at, it, _: it.is_enemy_of(at.bearer),
    "seen": lambda at, it, _: detection(at.state, at.bearer, it) in SEEN,
    "distance": lambda at, it, _: round(distance(at.state, at.bearer.space, it.space)),
    "in-reach": lambda at, it, feet: _reaches(at, it.space, feet),
    "was-in-reach": _was_in_reach,
    "in-aura": _is_in_an_aura,
    "flying": lambda at, it, _: it.aloft == "flying",
    "is-source": lambda at, it, _: it == at.creature("source"),
    "allies-in-reach": _allies_in_reach,
    "in-reach-of-source": lambda at, it, _: any(
        threatens(at.state, each, it.space) for each in filter(None, [at.creature("source")])
    ),
    "master": lambda at, it, _: bool(at.bearer.bond and at.bearer.bond.master == it.id),
    "mark": _is_marked,
    "held": _is_held,
    "has-hit": _has_hit,
    "hits-in-a-row": _hits_in_a_row,
    "just-cast": lambda at, it, _: bool(it.last_spell and it.last_spell.actions_left == it.actions_left),
    "has-the-spell": _has_the_spell,
    "last-spell": _last_spell,
    "last-struck": _was_last_hit,
    "holding": _holding,
    "trait": lambda at, it, trait: _as_fact(it.traits, trait),
    "size": lambda at, it, size: it.size == size if size else SIZES.index(it.size),
    "condition": _condition,
    "effect": _has_effect,
    "blocked": _is_blocked,
    "feature": lambda at, it, slug: has_feature(at.state, it, slug),
    "hp-remaining": lambda at, it, _: it.hp,
    "hp-percent": lambda at, it, _: 100 * (it.hp or 0) // it.max_hp if it.max_hp else None,
    "shield": _shield,
    "precise-sense": lambda at, it, _: any(sense.acuity == "precise" for sense in it.senses),
    "rank": lambda at, it, statistic: it.ranks.get(statistic, 0),
    "armor": lambda at, it, category: it.armor and it.armor == category,
    "rounds-left": _rounds_left,
    "in-difficult-terrain": _on_difficult_ground,
    "flanked": _is_flanked,
    "played": lambda at, it, _: it.seat is not None,
    "persistent": lambda at, it, type: any(
        each.persistent and type in ("", parse_damage(each.persistent)[0].type) for each in at.effects_on(it)
    ),
    "acted": lambda at, it, _: at.state.combat.round != 1 or it.id in at.state.combat.begun,
    "wields": lambda at, it, trait: any(
        trait in each.traits and each.melee and is_wielded(it, each) for each in it.strikes
    ),
    "hand-free": lambda at, it, _: hands_free(it) > 0 if it.counts_hands else None,
    "two-handed": lambda at, it, _: is_two_handed(it, at.occasion.item.name if at.occasion.item else None),
    "cover": lambda at, it, _: False,
    "in-fight": lambda at, it, _: at.state.is_fighting(it),
    "turn": lambda at, it, _: at.state.has_the_turn(it),
    "used": lambda at, it, slug: it.used.count(slug),
}


def is_so(state: Encounter, creature: Creature, fact: str) -> bool:
    return bool(Situation(state, creature).ask(f"self:{fact}"))
