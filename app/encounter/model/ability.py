"""The vocabulary in which actions, spells and abilities are written. Built-in and home-made ones run alike."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator

from app import limits
from app.encounter.model.check import Check
from app.encounter.model.feature import (
    EffectRules,
    Feature,
    Outcome,
    Rules,
    Step,
    Steps,
    StrikeStep,
    every_step,
    slug_of,
    stem_of,
)
from app.encounter.model.heightening import Heightening
from app.encounter.model.moment import Trigger
from app.encounter.model.parts import nested, replaced
from app.encounter.model.passage import Passage
from app.encounter.model.plain_steps import MoveStep
from app.encounter.model.rule import Remind, Toggle
from app.encounter.model.swaps import Swap, swapped
from app.encounter.model.targeting import AreaShape, Targeting
from app.i18n import _
from app.rules.checks.degrees import Degree
from app.rules.checks.dice import Damage, added
from app.rules.checks.durations import Duration
from app.rules.checks.predicates import Predicate
from app.rules.value import LongNote, Name, Traits

Automation = Literal["full", "part", "none"]
_WITH_DICE = "outcomes", "steps", "rules", "area", "effect", "text", "description"
_ITEM_TRAITS = {"item", "consumable", "invested", "elixir", "potion", "scroll", "staff", "talisman", "wand"}
_AT_ONCE, _THIS_TURN = Duration(), Duration(this_turn=True)


class Ability(Targeting, Feature):
    """Its `rules` hold always if it is passive, and otherwise while it is being used."""

    actions: int = Field(1, ge=0, le=3, description="0 is a free action.")
    reaction: bool = False
    passive: bool = Field(False, description="It is in the stat block, and is not an action.")
    rounds: int | None = Field(None, ge=2, le=1_000, description="For one that takes longer than a turn.")
    traits: Traits = ()
    rank: int | None = Field(
        None, ge=1, le=10, description="Makes it a spell: `cantrip`, `focus` and `innate` are traits."
    )
    prepared: tuple[Annotated[int, Field(ge=1, le=10)], ...] = Field(
        (), max_length=10, description="The ranks that it is usually cast at."
    )
    recharge: Damage | None = Field(None, description="Dice for the rounds before it can be used again.")
    per_day: int | None = Field(None, ge=1, le=99)
    per_round: int | None = Field(None, ge=1, le=9)
    requires: Predicate = Field((), description="What must be true for it to be used.")
    triggers: tuple[Trigger, ...] = Field((), max_length=6, description="When it is offered to its player.")
    immunity_minutes: int | None = Field(
        None, ge=1, le=10_000, description="Each target is then immune to this user's."
    )
    immunity_to_all: bool = Field(False, description="That immunity is to anyone's.")
    aim: Literal["self", "enemies"] | int = Field(1, description="Itself, all enemies in range, or so many targets.")
    area: AreaShape | None = None
    again: tuple[Literal["entering", "turn-start", "turn-end"], ...] = Field(
        (), max_length=3, description="When a creature in its area is affected. Unless it is an aura, only then."
    )
    at_once: bool = Field(False, description="With `again`, those in its area are affected as it appears too.")
    check: Check | None = None
    damage: Damage | None = None
    healing: Damage | None = Field(
        None, description="For the living; any damage then goes to undead. `void` swaps them."
    )
    effect: EffectRules | None = Field(None, description="Given to each target whatever the check.")
    outcomes: dict[Degree, Outcome] = Field(default_factory=dict)
    steps: Steps = Field((), description="Taken in order, after any check, damage or effect above.")
    duration: Duration = Duration()
    heighten: Heightening | None = None
    text: LongNote | None = Field(None, description="What it does beyond these fields. The GM's to apply.")

    counted_in: Name | None = Field(None, description="What holds its rule: `the sheet`, or another ability.")
    description: tuple[Passage, ...] = Field((), max_length=500, description="For the stat block.")
    name_only: bool = Field(False, description="A spell whose rules are to come from the table's library.")
    casting: Check | None = Field(None, description="The DC and bonus that those rules are then to have.")
    spell_list: Name | None = Field(None, description="As it is cast, the list that it is cast from.")

    @field_validator("description")
    @classmethod
    def _fits(cls, description: tuple[Passage, ...]) -> tuple[Passage, ...]:
        if sum(len(passage.text) for passage in description) > limits.DESCRIPTION:
            raise ValueError(_("it may have at most {max_length} characters").format(max_length=limits.DESCRIPTION))
        return description

    @property
    def takes(self) -> int | str:
        """Its actions, "reaction" or "passive". Two of one name that differ in this only share the name."""
        return "reaction" if self.reaction else "passive" if self.passive else self.actions

    @property
    def stem(self) -> str:
        return stem_of(self.name)

    @property
    def effects(self) -> list[EffectRules]:
        """All that it may leave on a creature."""
        return [each for each in nested(self) if isinstance(each, EffectRules)]

    @property
    def standing_rules(self) -> Rules:
        """Those that hold while it is not being used: a passive's, and those of one with a toggle."""
        return self.rules if self.passive or any(isinstance(each, Toggle) for each in self.rules) else ()

    @property
    def has_outcomes(self) -> bool:
        """Whether it does anything to its targets before its steps."""
        return bool(self.check or self.damage or self.healing or self.effect)

    @property
    def immunity(self) -> EffectRules:
        """What it leaves on each target for `immunity_minutes`."""
        return EffectRules(blocks=self.name, immunity="anyone" if self.immunity_to_all else "its-source")

    @property
    def automation(self) -> Automation:
        """How much of its rule the engine applies. Paying its cost does not count.

        Left to the table are any `text`, any `remind` rule, and each passage that no importer has accounted for.
        """
        # Using an action does nothing with rules that wait on its toggle.
        held = self.rules if self.passive or not self.standing_rules else ()
        rules = [each for each in held if not isinstance(each, Remind | Toggle)]
        # An area or an effect that only marks something applies nothing.
        lasting = self.area and (self.area.effect or self.area.terrain or self.area.obscures or self.area.barrier)
        given = self.effect not in (None, EffectRules())
        applied = self.steps or rules or self.counted_in
        if not (self.check or self.damage or self.healing or given or lasting or applied):
            return "none"
        worded = any(each.__dict__.get("text") for each in nested(self.but(description=())))
        return "full" if not worded and all(each.accounted_for for each in self.description) else "part"

    @property
    def prose(self) -> str:
        """Its description, unless that is only buttons, which say nothing of the rest."""
        written = any(not each.is_button for each in self.description)
        return "".join(each.text for each in self.description) if written else ""

    @property
    def is_item(self) -> bool:
        return not _ITEM_TRAITS.isdisjoint(self.traits)

    @property
    def is_constant_aura(self) -> bool:
        """An aura that costs nothing and has no limit is always there."""
        if "aura" not in self.traits or not self.area or self.area.shape != "emanation" or self.passive:
            return False
        limited = self.actions or self.reaction or self.rank or self.triggers or self.per_day or self.recharge
        return not limited and not self.duration.sustained

    @classmethod
    def of_an_item(cls, name: str) -> Self:
        """Its rules are to come from the library."""
        return cls(name=name, passive=True, name_only=True, traits=("item",))

    def as_an_item(self) -> Self:
        return self if self.is_item else self.but(traits=(*self.traits, "item"))

    @property
    def moves_first(self) -> bool:
        return bool(self.steps) and isinstance(self.steps[0], MoveStep)

    @property
    def finds_its_targets(self) -> bool:
        """Whether it can be used with none named, because its Strikes ask for theirs."""
        roles = {getattr(step, name, None) for step in every_step(self.steps) for name in ("on", "marks")}
        aimed = "target" in roles or any(
            getattr(step, "of", None) == "targets" or step.step in ("counteract", "locate") for step in self.steps
        )
        return bool(self.steps) and not self.has_outcomes and not aimed

    @property
    def fleeting_area(self) -> Duration | None:
        """What is over at once stays on the board to the end of the turn, for all to see."""
        return _THIS_TURN if self.duration == _AT_ONCE and "aura" not in self.traits else None

    @property
    def takes_a_slot(self) -> bool:
        return self.rank is not None and {"cantrip", "focus", "innate", "scroll", "wand"}.isdisjoint(self.traits)

    def is_only_a_name(self, *, but_for_dice: bool) -> bool:
        stated = self.model_dump(exclude_defaults=True).keys() - {"name", "passive", "reaction", "actions"}
        return stated <= ({"damage"} if but_for_dice else set())

    def button(self, passage: Passage, rank: int | None = None) -> "Ability":
        """One part of it alone, at no cost. Its own check keeps its outcomes, and its own dice are heightened."""
        cast = self.heightened(rank)
        traits = tuple(each for each in self.traits if each not in ("attack", "manipulate", "move", "focus"))
        traits += ("attack",) * bool(self.rank and passage.check and passage.check.against == "ac")
        # It casts nothing, so it has no rank, but its damage is still a spell's.
        part = Ability(name=self.name, actions=0, aim=100, traits=traits)
        part = part.but(traits=(*traits, "magical", "spells")) if self.rank else part
        if passage.effect:
            return part.but(effect=passage.effect, duration=passage.duration or Duration())
        own = (
            passage.check and self.check and (passage.check.save, passage.check.dc) == (self.check.save, self.check.dc)
        )
        if own and not (passage.damage or passage.outcomes):
            whole = {"check", "damage", "outcomes", "duration", "immunity_minutes", "immunity_to_all"}
            return part.but(**{name: getattr(cast, name) for name in whole})
        raised = swapped(passage, self.heighten.swaps(self.rank, rank)) if self.heighten and rank else passage
        damage = cast.damage if passage.damage and passage.damage == self.damage else raised.damage
        healing = cast.healing if passage.healing and passage.healing == self.healing else raised.healing
        return part.but(
            area=passage.area, check=passage.check, damage=damage, healing=healing, outcomes=raised.outcomes
        )

    def heightened(self, rank: int | None) -> Self:
        if rank is None or self.rank is None:
            return self
        more, changes = self.heighten or Heightening(), dict[str, Any]()
        times = (rank - self.rank) // more.every
        for each in more.reached(rank):
            changes |= each.given_fields_of(Ability)
        if more.fixed:
            changes["text"] = "\n".join(filter(None, [self.text, changes.get("text")]))[: limits.NOTE] or None
        if more.fixed or more.others:
            # What a rank gives whole has that rank's dice already.
            given = changes.keys() & {"effect", "outcomes"}
            inner = {name: changes.get(name, getattr(self, name)) for name in _WITH_DICE if name not in given}
            changes |= swapped(inner, more.swaps(self.rank, rank))
        damage, healing = added(self.damage, more.damage, times), added(self.healing, more.healing, times)
        raised = self.but(**{"rank": rank, "damage": damage, "healing": healing, **changes})
        if self.text and raised.text == self.text:
            return raised.but(text=swapped(self.text, self._own_dice(raised.damage, raised.healing), "text"))
        return raised

    def _own_dice(self, damage: str | None, healing: str | None) -> tuple[Swap, ...]:
        pairs = (self.damage, damage), (self.healing, healing)
        return tuple(Swap(was=was, now=now) for was, now in pairs if was and now and was != now and "," not in was)

    def as_innate(self, rank: int | None, per_day: int | None) -> Self:
        """Cast at one rank, and from no slot."""
        if "cantrip" in self.traits:
            return self
        fixed = self.heightened(max(rank or 1, self.rank or 1))
        # A button is known for the spell's own by its dice, so those rise with it.
        own, pairs = self._own_dice(fixed.damage, fixed.healing), zip(self.description, fixed.description, strict=True)
        description = tuple(swapped(was, own) if was == now else now for was, now in pairs)
        return fixed.but(traits=(*self.traits, "innate"), per_day=per_day, heighten=None, description=description)

    def with_casting(self, casting: Check | None) -> Self:
        """With the DC and the attack bonus of a list other than its caster's first, in every check that it holds."""
        if casting is None:
            return self

        def of_the_list(check: Check) -> Check:
            if check.save:
                return check.but(dc=check.dc or casting.dc)
            return check.but(bonus=casting.bonus) if check.rolled == "spell" and check.bonus is None else check

        return replaced(self, Check, of_the_list)

    def in_order_of(self, strikes: Sequence[str]) -> Self:
        """Its Strikes that may come in any order take that of these names."""
        if not (self.steps and all(isinstance(each, StrikeStep) and each.any_order for each in self.steps)):
            return self
        left, first = list(self.steps), list[Step]()
        for name in map(slug_of, strikes):
            if fitting := [each for each in left if slug_of(getattr(each, "named", None) or "") == name]:
                first.append(left.pop(left.index(fitting[0])))
        return self.but(steps=(*first, *left))

    def outcome(self, degree: Degree) -> Outcome | None:
        """An unlisted critical result counts as the ordinary one."""
        ordinary: Degree = "success" if degree in ("success", "critical_success") else "failure"
        return self.outcomes.get(degree) or self.outcomes.get(ordinary)
