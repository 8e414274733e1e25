"""A creature's spells and abilities: its list, and using what is on it."""

from math import ceil
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app import limits
from app.encounter.board.conditions import is_spared
from app.encounter.commands.base import ByCreature
from app.encounter.commands.deeds import perform
from app.encounter.draft import Draft
from app.encounter.effects.lasting import give_effect
from app.encounter.heroes.editing import tell_edit
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.effect import EffectRules
from app.encounter.model.frames import Activity, AreaPlan, RollChanges, Rolling
from app.encounter.model.state import Encounter
from app.encounter.rulebook.basic_actions import BASIC_ACTIONS
from app.encounter.turns.entering import set_abilities
from app.errors import Malformed, NotFound, Refusal
from app.i18n import _, term
from app.rules.checks.dice import D20, parse_formula
from app.rules.checks.durations import Duration
from app.rules.space.space import Direction, Elevation, Point
from app.rules.value import Id, Name


def need_ability(state: Encounter, creature: Creature, name: str, button: int | None = None) -> Ability:
    for ability in (*state.abilities_of(creature), *BASIC_ACTIONS):
        if ability.name.casefold() == name.casefold():
            if button is None:
                return ability
            if button < len(ability.description) and ability.description[button].is_button:
                return ability.button(ability.description[button])
    raise NotFound(
        "no_such_ability",
        _("{name} has nothing called {ability}.").format(name=term(creature.name), ability=term(name)),
    )


def usual_rank(creature: Creature, ability: Ability) -> int | None:
    """Cantrips and focus spells heighten by themselves. Others take the lowest slot left that they are prepared in."""
    if ability.rank is None:
        return None
    if {"cantrip", "focus"} & {*ability.traits}:
        return max(ability.rank, min(10, ceil(creature.level / 2)))
    if not ability.takes_a_slot:
        return ability.rank
    left = [rank for rank, count in creature.slots.items() if count and rank >= ability.rank]
    prepared = [rank for rank in ability.prepared if rank >= ability.rank]
    return min({*left} & {*prepared} or prepared or left or [ability.rank])


class Cast(RollChanges, ByCreature):
    """Use a spell or ability from the creature's list, or a basic action such as Shove or Raise a Shield."""

    type: Literal["cast"]
    ability: Name
    rank: int | None = Field(None, ge=1, le=10)
    actions: Annotated[int, Field(ge=0, le=3)] | Literal["reaction"] | None = Field(
        None, description="In place of its listed cost, which is two actions for a spell known only by name."
    )
    button: int | None = Field(None, ge=0, description="Use only the passage of its description at this index.")
    targets: tuple[Id, ...] = Field((), max_length=100)
    origin: Point | None = None
    direction: Direction | None = None
    toward: Point | None = None
    elevation: Elevation | None = None
    saves: dict[Id, D20] = Field(default_factory=dict, description="Real d20s, by the id of whoever saves.")

    def act(self, draft: Draft, creature: Creature) -> None:
        ability = need_ability(draft, creature, self.ability, self.button)
        if self.rank and self.rank < (ability.rank or 1):
            raise Malformed(
                "rank_too_low", _("{name} cannot be cast below its own rank.").format(name=term(ability.name))
            )
        activity = self._aimed(draft, creature, ability.heightened(self.rank or usual_rank(creature, ability)))
        if activity.effect and activity.effect.raises_shield and not creature.whole_shield:
            raise Refusal("no_shield", _("{name} has no shield that is whole.").format(name=term(creature.name)))
        for id in dict.fromkeys((creature.id, *activity.targets)) if self.button is None else ():
            if is_spared(draft.known, draft.known.creatures.need(id), ability.name, creature.id):
                draft.refuse("too_soon", _("{name} cannot be used that way again yet.").format(name=term(ability.name)))
        saves = {
            id: Rolling(die=die) for id, die in self.saves.items() if draft.context.sender.controls(draft.creature(id))
        }
        perform(draft, creature, activity, self, saves)
        _pay(draft, creature, activity)

    def _aimed(self, draft: Draft, creature: Creature, ability: Ability) -> Activity:
        fields = dict(ability) | {"toward": self.toward, "description": ()}
        if self.actions is not None:
            fields |= {"reaction": True} if self.actions == "reaction" else {"actions": self.actions, "reaction": False}
        if ability.area:
            aim = {name: getattr(self, name) for name in ("origin", "direction", "toward", "elevation")}
            fields["area"] = AreaPlan(**dict(ability.area), **aim)
            # What is over at once stays on the board to the end of the turn, for all to see.
            if ability.duration == Duration() and "aura" not in ability.traits:
                fields["area_duration"] = Duration(this_turn=True)
        elif ability.aim == "self":
            fields["targets"] = (creature.id,)
        elif isinstance(ability.aim, int):
            if not self.targets:
                raise Malformed("no_target", _("{name} needs a target.").format(name=term(ability.name)))
            if len(set(self.targets)) > ability.aim:
                draft.refuse(
                    "too_many_targets",
                    _("{name} has at most {count} targets.").format(name=term(ability.name), count=ability.aim),
                )
            fields["targets"] = self.targets
        return Activity(**fields)


def _pay(draft: Draft, creature: Creature, activity: Activity) -> None:
    """A creature with no slots, or no focus pool, written down is not counted."""
    if "focus" in activity.traits and creature.focus is not None:
        if not creature.focus:
            draft.refuse("no_focus", _("{name} has no Focus Points left.").format(name=term(creature.name)))
        draft.change(creature, focus=max(0, creature.focus - 1), max_focus=creature.filled_in().max_focus)
    elif activity.rank and activity.takes_a_slot and creature.slots:
        if not creature.slots.get(activity.rank):
            draft.refuse(
                "no_slot",
                _("{name} has no slot of rank {rank} left.").format(name=term(creature.name), rank=activity.rank),
            )
        left = max(0, creature.slots.get(activity.rank, 0) - 1)
        draft.change(creature, slots=creature.slots | {activity.rank: left}, max_slots=creature.filled_in().max_slots)
    if activity.per_day:
        used = creature.used_today.get(activity.stem, 0)
        if used >= activity.per_day:
            draft.refuse("used_up", _("{name} has been used up for today.").format(name=term(activity.name)))
        draft.change(creature, used_today=creature.used_today | {activity.stem: min(used + 1, activity.per_day)})
    if activity.recharge:
        # The rounds start once this one is over.
        lasts = Duration(rounds=max(0, parse_formula(activity.recharge).roll(draft.roll)) + 1)
        give_effect(
            draft,
            creature,
            activity.name,
            EffectRules(blocks=activity.name),
            lasts,
            source=creature.id,
            private=not creature.in_party,
        )


class Learn(ByCreature):
    """Add spells from the library by name, or a home-made ability. One of the same name is replaced."""

    type: Literal["learn"]
    spells: tuple[Name, ...] = Field((), max_length=limits.ABILITIES)
    ability: Ability | None = None

    @model_validator(mode="after")
    def _has_something(self) -> Self:
        if not self.spells and not self.ability:
            raise ValueError(_("give spells or an ability"))
        return self

    def act(self, draft: Draft, creature: Creature) -> None:
        learned = [self.ability] if self.ability else []
        for name in self.spells:
            if not (forms := draft.context.library.spell(name)):
                raise NotFound("no_such_spell", _("The library has no spell called {name}.").format(name=term(name)))
            learned += forms
        stems = {each.stem for each in learned}
        kept = (each for each in draft.abilities_of(creature) if not (each.name_only and each.stem in stems))
        set_abilities(draft, creature, [*kept, *learned])
        tell_edit(draft, creature)


class Forget(ByCreature):
    type: Literal["forget"]
    ability: Name

    def act(self, draft: Draft, creature: Creature) -> None:
        gone = need_ability(draft, creature, self.ability)
        set_abilities(draft, creature, [each for each in draft.abilities_of(creature) if each is not gone])
        tell_edit(draft, creature)
