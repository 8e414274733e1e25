"""Effects on creatures, and areas on the board."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app.encounter import timers
from app.encounter.actions import begin_action
from app.encounter.board import area_coverage, caught, conditions
from app.encounter.commands.base import ByCreature, Change, gm_only
from app.encounter.creature import Creature
from app.encounter.draft import Draft
from app.encounter.effect import Area, EffectRules, Lasting
from app.encounter.frames import Acting, Activity, AreaPlan, Targeting
from app.encounter.state import Encounter, in_order
from app.encounter.targeting import why_not_origin, why_not_target
from app.encounter.wording import condition_words
from app.errors import Refusal, RuleRefusal
from app.i18n import N_, _
from app.rules.conditions import ConditionName
from app.rules.durations import Duration
from app.rules.space import Direction, Elevation, Point, Size, Space, Square
from app.rules.templates import AreaFeet, Template
from app.rules.value import Id, Name, Value


def _need_lasting(state: Encounter, id: Id) -> Lasting:
    return state.areas[id] if id in state.areas else state.effects.need(id)


def _gm_if(draft: Draft, needed: bool) -> None:
    if needed and not draft.setting.sender.is_gm:
        raise gm_only()


class AddEffect(EffectRules, Change):
    """On one creature, or on all that an area holds now. It costs no action: `act` does both."""

    access = "owner"
    type: Literal["add_effect"]
    name: Name | None = Field(None, description="May be left out when it gives a condition.")
    source: Id | None = None
    target: Id | None = None
    area: Id | None = None
    duration: Duration = Duration()
    private: bool = Field(False, description="Known only to the GM.")

    @model_validator(mode="after")
    def _has_one_aim(self) -> Self:
        if (self.target is None) == (self.area is None):
            raise ValueError(_("give either a target or an area"))
        if not self.name and not self.conditions:
            raise ValueError(_("give it a name or a condition"))
        return self

    def owned(self, draft: Draft) -> Id | None:
        return self.source or self.target

    def apply(self, draft: Draft) -> None:
        _gm_if(draft, self.private)
        source = draft.creature(self.source) if self.source else None
        timers.check_duration(draft, self.duration, source)
        name = self.name or condition_words(self.conditions)
        if self.area:
            area = draft.areas[draft.known.areas.need(self.area).id]
            targets = caught(draft, area, area_coverage(draft, area))
            draft.tell("effect_spread", name=name, area=area.name, secret=self.private or area.private)
        else:
            targets = [draft.creature(self.target or "")]
            if source and not draft.setting.sender.is_gm:
                draft.heed(why_not_target(draft.known, source, draft.known.creatures[targets[0].id], Targeting()))
        for target in targets:
            effect = timers.give_effect(
                draft, target, name, self, self.duration, source=self.source, private=self.private, bare=not self.name
            )
            draft.created = effect.id if self.target else None


class RemoveEffect(Change):
    """A player may end what their character made, or what is on it."""

    access = "owner"
    type: Literal["remove_effect"]
    effect: Id

    def owned(self, draft: Draft) -> Id | None:
        effect = draft.known.effects.need(self.effect)
        mine = draft.setting.sender.controls(draft.creatures[effect.target])
        return effect.source if not mine and effect.source in draft.known.creatures else effect.target

    def apply(self, draft: Draft) -> None:
        effect = draft.effects.need(self.effect)
        if area := draft.areas.get(effect.area or ""):
            _gm_if(draft, True)
            draft.change(area, rulings=area.rulings | {effect.target: False})
        timers.end(draft, effect, "removed")


class SetCondition(ByCreature):
    """A value of 0 removes it."""

    type: Literal["set_condition"]
    name: ConditionName
    value: int = Field(1, ge=0, le=99)

    def act(self, draft: Draft, creature: Creature) -> None:
        had = conditions(draft, creature).get(self.name, 0)
        if self.value > had:
            for effect in list(draft.effects.values()):
                if (
                    effect.bare
                    and not effect.timers
                    and effect.target == creature.id
                    and self.name in effect.conditions
                ):
                    draft.drop(effect)
            timers.give_condition(draft, creature, self.name, self.value)
        elif self.value < had:
            timers.lower_condition(draft, creature, self.name, had - self.value)
            if self.value:
                draft.tell("effect_began", creature, conditions={self.name: self.value})


class Sustain(Change):
    """One action, to keep an effect or an area going through the next turn, or to grow an area."""

    access = "owner"
    type: Literal["sustain"]
    effect: Id = Field(description="An effect or an area.")

    def owned(self, draft: Draft) -> Id | None:
        source = _need_lasting(draft.known, self.effect).source
        return source if source in draft.known.creatures else None

    def apply(self, draft: Draft) -> None:
        lasting = _need_lasting(draft, self.effect)
        creature = draft.creatures.get(lasting.source or "")
        if creature is None or not lasting.sustainable:
            raise Refusal("not_sustained", _("{name} cannot be Sustained.").format(name=lasting.name))
        begin_action(draft, creature, 1)
        draft.tell("sustained", creature, name=lasting.name, secret=lasting.private)
        activity = Activity(name=N_("Sustain"), traits=("concentrate",))
        draft.push(Acting(creature=creature.id, activity=activity, sustains=lasting.id))


class Spot(Value):
    at: Square
    size: Size = "medium"
    elevation: Elevation = 0

    @property
    def space(self) -> Space:
        return Space(self.at, self.size, self.elevation)


class Aim(AreaPlan):
    creature: Id | None = Field(None, description="Who makes it, and by default its source.")
    source: Spot | None = Field(None, description="A marked space to start from instead.")
    range: int | None = Field(None, ge=0, le=10_000, description="How far off a burst's origin may be.")

    def planned(self, state: Encounter) -> Area:
        creature = state.creatures.need(self.creature) if self.creature else None
        return timers.plan_area(state, self, creature, self.source.space if self.source else None)

    def why_not(self, state: Encounter) -> RuleRefusal | None:
        if self.creature is None or self.origin is None or self.shape != "burst":
            return None
        height = self.planned(state).template.elevation or 0
        return why_not_origin(state, state.creatures[self.creature], self.origin, height, self.range)


class PlaceArea(Aim, Change):
    """It stays until it is removed or expires. It costs no action: `act` does both."""

    access = "owner"
    type: Literal["place_area"]
    name: Name | None = None
    duration: Duration = Duration()
    private: bool = Field(False, description="Known only to the GM.")

    def owned(self, draft: Draft) -> Id | None:
        """A player's area is always their character's."""
        sender = draft.setting.sender
        own = (
            ()
            if sender.is_gm
            else (each.id for each in in_order(draft.creatures) if sender.controls(each) and not each.hidden)
        )
        return self.creature or next(iter(own), None)

    def apply(self, draft: Draft) -> None:
        _gm_if(draft, self.private)
        aim = self.but(creature=self.owned(draft))
        area = aim.planned(draft.known)
        draft.heed(aim.why_not(draft.known))
        timers.check_duration(draft, self.duration, draft.creatures.get(aim.creature or ""))
        draft.created = timers.put_area(
            draft, area.but(name=self.name or area.name, private=self.private), self.duration
        ).id


class _OnArea(Change):
    access = "owner"
    area: Id

    def owned(self, draft: Draft) -> Id | None:
        source = draft.known.areas.need(self.area).source
        return source if source in draft.known.creatures else None


class MoveArea(_OnArea):
    """Aim it again, or change its size."""

    type: Literal["move_area"]
    origin: Point | None = None
    direction: Direction | None = None
    toward: Point | None = None
    feet: AreaFeet | None = None
    source: Spot | None = None

    def apply(self, draft: Draft) -> None:
        area = draft.areas.need(self.area)
        changes = {name: value for name, value in self.fields_of(Template).items() if value is not None}
        if self.direction or self.toward:
            changes = {"direction": None, "toward": None, "corner": None} | changes
        template = area.template.but(**changes)
        creature = draft.creatures.get(area.source or "")
        if self.origin and creature:
            draft.heed(why_not_origin(draft.known, creature, self.origin, template.elevation or 0, None))
        if self.source:
            area = area.but(anchor=self.source.space, centred_on=None)
        area = draft.put(area.but(template=template))
        area_coverage(draft, area)  # refuses a bad aim
        timers.tell_of(draft, "moved", area)


class RemoveArea(_OnArea):
    type: Literal["remove_area"]

    def apply(self, draft: Draft) -> None:
        timers.end(draft, draft.areas.need(self.area), "removed")


class RuleOnArea(Change):
    """Add a creature to an area or drop it. With no `inside`, its squares decide again."""

    type: Literal["rule_on_area"]
    area: Id
    creature: Id
    inside: bool | None = None

    def apply(self, draft: Draft) -> None:
        area, creature = draft.areas.need(self.area), draft.creature(self.creature)
        rulings = {id: inside for id, inside in area.rulings.items() if id != creature.id}
        draft.change(area, rulings=rulings if self.inside is None else rulings | {creature.id: self.inside})
        draft.tell("area_ruling", creature, name=area.name, secret=area.private)
