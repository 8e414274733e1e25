"""What has been read of an ability so far. Each clause gives a changed copy, so that a wrong turn leaves no trace."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from app.encounter.model.check import Check
from app.encounter.model.targeting import AreaShape
from app.library.foundry.grammar.script import Script
from app.rules.checks.degrees import Degree
from app.rules.checks.durations import Duration

Degrees = frozenset[Degree]
FAILS: Degrees = frozenset({"failure", "critical_failure"})
SUCCEEDS: Degrees = frozenset({"success", "critical_success"})
ALWAYS: Degrees = FAILS | SUCCEEDS
ANY_NUMBER = 100
RUNS_ITS_COURSE = {"frightened", "sickened", "stunned", "prone", "drained", "doomed", "wounded"}
"""These end by rules of their own, and not with the spell that gave them."""
Fields = dict[str, Any]
Kind = Literal["share", "damage", "condition", "rule", "temporary_hp", "push", "heal", "immune", "note", "step"]


class Consequence(NamedTuple):
    """One thing that befalls a creature. A later one of the same kind and name takes an earlier one's place."""

    kind: Kind
    name: str
    value: Any
    degrees: Degrees = frozenset()
    """Empty if it hangs on no roll."""
    lasts: Duration | None = None
    on_self: bool = False
    after: int = 0
    """How many steps come before it."""
    of_a_step: bool = False
    """Its degrees are those of the last step, and not of the ability's check."""


@dataclass
class Plan:
    script: Script
    traits: tuple[str, ...] = ()
    is_spell: bool = False
    duration: Duration = field(default_factory=Duration)
    """The spell's own, or that of the area that an ability leaves."""
    is_aura: bool = False
    is_ritual: bool = False
    """Its degrees of success are those of its casting, whatever other check it names."""
    listed_check: Check | None = None
    """What a spell's heading says is rolled."""

    area: AreaShape | None = None
    aim: int | None = None
    named_whom: bool = False
    """Some words have said who in the area is affected."""
    again: tuple[str, ...] = ()
    check: Check | None = None
    gate: Degrees = frozenset()
    """The degrees of the last step on which the check is made."""
    damage: tuple[str, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    steps: tuple[Fields, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Those of `Ability` that need no more work."""

    doubted: bool = False
    """Unread words may change when, whether or whom, so nothing more that befalls anyone is read."""
    interrupted: bool = False
    """Unread words may be a step, so no further step is read."""
    adrift: bool = False
    """Unread words call for another check, so “on a failure” may mean that one."""
    hangs: bool = False
    """What a failed save does is said with it, in words that are on the card."""
    unshared: bool = False
    """Nothing says how much of the damage each result takes, so the save is rolled and the damage is a button."""
    has_dice: bool = False
    hinted: bool = False
    """Words that were passed over speak of foes, friends or a sort of creature."""
    opening: bool = True
    """So far there has been only colour."""

    subject: Literal["self", "target", "thing"] | None = None
    antecedent: Literal["self", "target", "thing"] | None = None
    pronoun: bool = False
    scope: Degrees = frozenset()
    of_a_step: bool = False
    outer: Degrees | None = None
    """The scope to go back to, inside words such as “(or slowed 2 on a critical failure)”."""
    lasts: Duration | None = None
    first: int = 0
    """The first of this sentence's consequences."""
    first_step: int = 0
    inherited: int = 0
    """How many of this sentence's consequences come of “As failure”."""
    left: tuple[str, ...] = ()
    """Words of this sentence that go on the card."""
    rest: str = ""
    """The end of this sentence, if that was not read."""
    kept: bool = False
    """The engine does only roughly what this sentence says, so all of it goes on the card too."""

    def but(self, **changes: Any) -> Self:
        changed = copy(self)
        changed.__dict__.update(changes)
        return changed

    def setting(self, **fields: Any) -> Self:
        return self.but(fields={**self.fields, **fields})

    @property
    def recent(self) -> tuple[Consequence, ...]:
        return self.consequences[self.first :]

    @property
    def befalls_targets(self) -> bool:
        return bool(self.check or self.damage or any(not each.on_self for each in self.consequences))

    @property
    def has_begun(self) -> bool:
        return bool(self.check or self.damage or self.consequences or self.steps)

    @property
    def area_lasts(self) -> bool:
        return bool(self.area) and (self.is_aura or self.duration != Duration())

    def once_a_round(self) -> Self:
        spared = Consequence("immune", "round", None, ALWAYS if self.check else frozenset(), Duration(rounds=1))
        return self.but(consequences=(*self.consequences, spared))

    def adding(self, kind: Kind, name: str, value: Any, lasts: Duration | None = None) -> Self | None:
        """For the subject. Once a check has been called for, the words must say which of its results they are for."""
        on_self = self.subject == "self"
        unclear = self.check and not self.scope and not on_self
        if self.doubted or unclear or self.subject not in ("self", "target"):
            return None
        # What its user gains for each of several targets is not for a pattern to add up.
        if on_self and (self.is_aura or (self.scope and (self.area or (self.aim or 1) > 1))):
            return None
        new = Consequence(kind, name, value, self.scope, lasts or self.lasts, on_self, len(self.steps), self.of_a_step)
        return self.but(consequences=(*self.consequences, new))
