"""Effects and conditions on creatures."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app.encounter.board.conditions import is_conscious, sets_fact
from app.encounter.board.geometry import area_coverage, caught
from app.encounter.board.view import PlayersView
from app.encounter.commands.base import ByCreature, Change, gm_only_if
from app.encounter.costs import begin_action
from app.encounter.draft import Draft
from app.encounter.effects.lasting import check_duration, end, give_condition, give_effect, set_condition, spell_out
from app.encounter.effects.timers import can_grow
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Lasting
from app.encounter.model.feature import EffectRules
from app.encounter.model.frames import Acting
from app.encounter.model.intent import Activity
from app.encounter.model.state import Encounter
from app.encounter.model.targeting import Targeting
from app.encounter.queries.items import occasion_of
from app.encounter.queries.requirements import why_forbidden
from app.encounter.queries.targeting import why_not_target
from app.encounter.text.mechanics import effect_words
from app.encounter.text.naming import condition_words
from app.errors import Refusal
from app.i18n import N_, _, term
from app.rules.checks.conditions import ConditionName
from app.rules.checks.durations import Duration
from app.rules.value import Id, Name


def _need_lasting(state: Encounter, id: Id) -> Lasting:
    return state.areas[id] if id in state.areas else state.effects.need(id)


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
        if not self.name and not self.conditions and not self.persistent:
            raise ValueError(_("give it a name or a condition"))
        return self

    def owned(self, draft: Draft) -> Id | None:
        return self.source or self.target

    def apply(self, draft: Draft) -> None:
        gm_only_if(draft, self.private)
        source = draft.creature(self.source) if self.source else None
        check_duration(draft, self.duration, source)
        name = self.name or condition_words(self.conditions, self.persistent)[:80]
        private = self.private
        if self.area:
            area = draft.areas[draft.known.areas.need(self.area).id]
            targets = caught(draft, area, area_coverage(draft, area))
            private = private or area.private
            draft.tell(
                "effect_spread", name=name, area=area.name, secret=area.id not in PlayersView(draft).areas or private
            )
        else:
            targets = [draft.creature(self.target or "")]
            if source and not draft.context.sender.is_gm:
                draft.heed(why_not_target(draft.known, source, draft.known.creatures[targets[0].id], Targeting()))
        for target in targets:
            effect = give_effect(
                draft, target, name, self, self.duration, source=self.source, private=private, bare=not self.name
            )
            draft.created = effect.id if self.target else None
        if self.name or self.beyond_conditions:
            spell_out(draft, name, lambda: effect_words(self))


class RemoveEffect(Change):
    """A player may end what their character made, or what is on it."""

    access = "owner"
    type: Literal["remove_effect"]
    effect: Id

    def owned(self, draft: Draft) -> Id | None:
        effect = draft.known.effects.need(self.effect)
        mine = draft.context.sender.controls(draft.creatures[effect.target])
        return effect.source if not mine and effect.source in draft.known.creatures else effect.target

    def apply(self, draft: Draft) -> None:
        effect = draft.effects.need(self.effect)
        if sets_fact(effect, "cannot-be-ended") and not draft.context.sender.is_gm:
            raise Refusal("cannot_end", _("{name} cannot be ended at will.").format(name=term(effect.name)))
        area = draft.areas.get(effect.area or "")
        gm_only_if(draft, area is not None)
        if area:
            draft.change(area, rulings=area.rulings | {effect.target: False})
        end(draft, effect, "removed")


class SetCondition(ByCreature):
    """A value of 0 removes it."""

    type: Literal["set_condition"]
    name: ConditionName
    value: int = Field(1, ge=0, le=99)

    def act(self, draft: Draft, creature: Creature) -> None:
        set_condition(draft, creature, self.name, self.value, known_only=not draft.context.sender.is_gm)
        if self.name == "unconscious" and self.value and not is_conscious(draft, creature):
            give_condition(draft, creature, "prone")


class _Concentrating(Change):
    access = "owner"
    effect: Id = Field(description="An effect or an area.")

    def owned(self, draft: Draft) -> Id | None:
        source = _need_lasting(draft.known, self.effect).source
        return source if source in draft.known.creatures else None

    def concentrate(self, draft: Draft, name: str, event: str, **on: Id) -> None:
        lasting = _need_lasting(draft, self.effect)
        if (creature := draft.creatures.get(lasting.source or "")) is None:
            raise Refusal("no_source", _("Whoever made {name} is not here.").format(name=term(lasting.name)))
        begin_action(draft, creature, 1)
        draft.heed(why_forbidden(draft.known, creature, occasion_of(name, creature.id, None, "concentrate")))
        draft.tell(event, creature, name=lasting.name, secret=lasting.private)
        draft.push(Acting(creature=creature.id, activity=Activity(name=name, traits=("concentrate",))).but(**on))


class Sustain(_Concentrating):
    """One action, to keep an effect or an area going through the next turn, or to grow an area."""

    type: Literal["sustain"]

    def apply(self, draft: Draft) -> None:
        if not (lasting := _need_lasting(draft, self.effect)).sustainable:
            raise Refusal("not_sustained", _("{name} cannot be Sustained.").format(name=term(lasting.name)))
        if isinstance(lasting, Area) and not lasting.duration.sustained and not can_grow(draft, lasting):
            words = _("{name} can grow once a round, and not in the round in which it was made.")
            draft.refuse("too_soon", words.format(name=term(lasting.name)))
            draft.change(lasting, grown_in=0)
        self.concentrate(draft, N_("Sustain"), "sustained", sustains=self.effect)


class Dismiss(_Concentrating):
    """One action, to end what the creature made."""

    type: Literal["dismiss"]

    def apply(self, draft: Draft) -> None:
        self.concentrate(draft, N_("Dismiss"), "dismissed", dismisses=self.effect)
