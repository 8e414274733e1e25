"""Time between fights."""

from typing import Literal

from pydantic import Field

from app.encounter import harm, timers
from app.encounter.board import conditions, effects_on
from app.encounter.commands.base import Change
from app.encounter.creature import Creature
from app.encounter.draft import Draft
from app.encounter.lasting import end, lower_condition
from app.encounter.state import in_order
from app.i18n import _, term
from app.rules.durations import ROUNDS_A_MINUTE


def _pass(draft: Draft, minutes: int) -> None:
    if draft.combat.round:
        draft.refuse("already_fighting", _("During a fight, time passes by turns."))
    timers.rounds_pass(draft, minutes * ROUNDS_A_MINUTE)
    for creature in in_order(draft.creatures):
        harm.regain(draft, creature, minutes * ROUNDS_A_MINUTE)


class PassTime(Change):
    """Run every timer down."""

    type: Literal["pass_time"]
    minutes: int = Field(ge=1, le=100_000)

    def apply(self, draft: Draft) -> None:
        draft.tell("time_passed", minutes=self.minutes)
        _pass(draft, self.minutes)


class Rest(Change):
    """The party Refocuses for ten minutes, or sleeps for eight hours and makes its daily preparations."""

    type: Literal["rest"]
    night: bool = False
    treated: bool = Field(False, description="Its wounds are treated until it has all its hit points.")

    def apply(self, draft: Draft) -> None:
        draft.tell("rested", night=self.night)
        _pass(draft, 8 * 60 if self.night else 10)
        for creature in in_order(draft.creatures):
            if creature.in_party and not creature.dead:
                self._recover(draft, creature)

    def _recover(self, draft: Draft, creature: Creature) -> None:
        bleeding = [effect for effect in effects_on(draft, creature) if effect.persistent]
        if bleeding or "dying" in conditions(draft, creature):
            words = _("{name} is dying or taking persistent damage. Settle that before resting.")
            draft.refuse("in_danger", words.format(name=term(creature.name)))
        for effect in bleeding:
            end(draft, effect, "gone")
        lower_condition(draft, creature, "frightened")
        if creature.focus is not None:
            draft.change(creature, focus=min(creature.max_focus, creature.focus + (9 if self.night else 1)))
        if self.night:
            draft.change(creature, slots=creature.max_slots, used_today={}, temporary_hp=0)
            lower_condition(draft, creature, "doomed", 1)
            lower_condition(draft, creature, "drained", 1)
            lower_condition(draft, creature, "fatigued")
        missing = harm.most_hit_points(draft, creature) - (creature.hp or 0)
        # Ten minutes bring round one who is unconscious at 0 hit points.
        natural = max(1, creature.constitution) * max(1, creature.level) if self.night else int(creature.hp == 0)
        if (healed := missing if self.treated else min(missing, natural)) > 0:
            harm.heal(draft, creature, healed)
        if healed >= missing:
            lower_condition(draft, creature, "wounded")
