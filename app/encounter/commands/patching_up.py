"""Ten minutes' rest, once or until everyone is well."""

from typing import Literal

from pydantic import Field

from app import limits
from app.encounter.checks.checking import tell_check
from app.encounter.checks.rolls import roll_check
from app.encounter.commands.base import Change
from app.encounter.commands.resting import need_safety, recover
from app.encounter.commands.time import let_time_pass
from app.encounter.costs import need_no_prompt
from app.encounter.draft import Draft
from app.encounter.heroes.recovery import chores, treatment, treatment_dcs
from app.encounter.model.creature import Creature
from app.encounter.model.entity import ONLY
from app.encounter.model.frames import Acting, Resting, RestTask
from app.encounter.model.intent import Activity, Choices
from app.encounter.queries.attempts import plain_attempt
from app.encounter.queries.exploring import living_heroes
from app.encounter.queries.fights import dangers
from app.encounter.queries.items import occasion_of
from app.errors import Refusal
from app.i18n import N_, _, term
from app.rules.checks.dice import parse_formula
from app.rules.checks.difficulty import DC, dc_by_level
from app.rules.value import Id

_MINUTES = 10
_LONGEST = 8 * 60
_REPAIR = N_("Repair")
_MENDS = {"critical_success": 10, "success": 5}
"""Hit points, and as many again for each proficiency rank."""


class PatchUp(Change):
    """In each ten minutes, each hero on the board Treats Wounds, Refocuses or Repairs a shield."""

    needs_party = True
    type: Literal["patch_up"]
    until_healed: bool = Field(True, description="Until nothing more can be done, for eight hours at most.")
    tasks: dict[Id, RestTask] = Field(
        default_factory=dict, max_length=limits.CREATURES, description="By hero. By default whatever is needed."
    )
    first: Id | None = Field(None, description="The first patient. By default the worst hurt.")
    repair_dc: DC = dc_by_level(0)

    def apply(self, draft: Draft) -> None:
        need_no_prompt(draft)
        if draft.combat.round:
            raise Refusal("already_fighting", _("During a fight, time passes by turns."))
        need_safety(draft)
        for id, task in self.tasks.items():
            healer = draft.creature(id)
            if task.startswith("dc-") and task not in treatment_dcs(draft, healer):
                raise Refusal("untrained", _("{name} lacks the proficiency for that.").format(name=term(healer.name)))
        most = _LONGEST if self.until_healed else _MINUTES
        draft.push(Resting(creature=ONLY, tasks=self.tasks, first=self.first, repair_dc=self.repair_dc, most=most))


def _treat(draft: Draft, healer: Creature, patient: Creature, option: str) -> None:
    activity = Activity.of(treatment(draft, healer), targets=(patient.id,))
    draft.tell("acted", healer, name=activity.name, rank=None, automation="full")
    draft.push(Acting(creature=healer.id, activity=activity, choices=Choices(option=option)))


def _repair(draft: Draft, smith: Creature, owner: Creature, dc: int) -> None:
    shield = owner.shield
    assert shield
    draft.tell("acted", smith, name=_REPAIR, rank=None, automation="full")
    result = roll_check(draft, plain_attempt(smith, "crafting", occasion_of(_REPAIR, smith.id), dc=dc))
    tell_check(draft, result)
    rank = smith.rank_in("crafting")
    change = _MENDS.get(result.degree or "", 0) * (2 if rank is None else 1 + rank)
    if result.degree == "critical_failure":
        change = min(0, shield.hardness - parse_formula("2d6").roll(draft.dice(draft.cup.label("repair"), smith)))
    shield = shield.but(hp=min(max(0, shield.hp + change), shield.whole_hp))
    draft.tell("repaired", draft.change(owner, shield=shield), hp=shield.hp, most=shield.whole_hp)


def _in_danger(draft: Draft) -> bool:
    return any(not effect.private for each in living_heroes(draft) for effect in dangers(draft, each))


def advance_resting(draft: Draft, frame: Resting) -> None:
    """A treatment's immunity runs from its start, so the checks come first and then the time passes."""
    if frame.treatments:
        (healer, patient, option), *later = frame.treatments
        if {healer, patient} <= draft.creatures.keys():
            _treat(draft, draft.creatures[healer], draft.creatures[patient], option)
        draft.push(frame.but(treatments=tuple(later)))
    elif frame.under_way:
        _end_ten_minutes(draft, frame)
    elif (to_do := chores(draft, frame.tasks, frame.first)) or not frame.minutes:
        for smith, _task, (owner,) in (each for each in to_do if each.task == "repair"):
            _repair(draft, smith, owner, frame.repair_dc)
        cures = tuple((each.creature.id, one.id, each.task) for each in to_do if "dc-" in each.task for one in each.on)
        refocusing = tuple(each.creature.id for each in to_do if each.task == "refocus")
        draft.push(frame.but(under_way=True, treatments=cures, refocusing=refocusing))
    else:
        _tell_how_it_went(draft, frame.minutes)


def _end_ten_minutes(draft: Draft, frame: Resting) -> None:
    let_time_pass(draft, minutes=_MINUTES)
    minutes, safe = frame.minutes + _MINUTES, not _in_danger(draft)
    for each in living_heroes(draft):
        if not dangers(draft, each):
            recover(draft, each, focus=int(each.id in frame.refocusing))
        if each.id in frame.refocusing:
            draft.tell("refocused", each)
    if safe and minutes < frame.most:
        draft.push(frame.but(minutes=minutes, under_way=False))
    else:
        _tell_how_it_went(draft, minutes)


def _tell_how_it_went(draft: Draft, minutes: int) -> None:
    draft.tell("patched_up", minutes=minutes, in_danger=_in_danger(draft))
