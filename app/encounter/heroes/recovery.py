"""Who does what in ten minutes' rest."""

from collections.abc import Mapping
from typing import NamedTuple

from app.encounter.board.conditions import can_act, conditions, is_spared
from app.encounter.damage.healing import most_hit_points
from app.encounter.model.ability import Ability
from app.encounter.model.creature import Creature
from app.encounter.model.frames import RestTask
from app.encounter.model.state import Encounter
from app.encounter.queries.abilities import need_ability
from app.encounter.queries.attempts import own_attempt
from app.encounter.queries.exploring import living_heroes
from app.encounter.queries.targeting import fits
from app.encounter.queries.variants import chosen_dc, dcs_for
from app.encounter.queries.widening import widened
from app.encounter.rulebook.entries import TREATMENT
from app.rules.checks.degrees import degree_of_success
from app.rules.value import Id


class Chore(NamedTuple):
    creature: Creature
    task: str
    on: tuple[Creature, ...] = ()
    """Its patients, or whoever has the shield."""


def treatment(state: Encounter, healer: Creature) -> Ability:
    return widened(state, healer, need_ability(state, healer, TREATMENT.uses))


def treatment_dcs(state: Encounter, healer: Creature) -> list[str]:
    return dcs_for(state, healer, treatment(state, healer))


def best_dc(state: Encounter, healer: Creature) -> str:
    """Of those that it is known to have the proficiency for, the one that heals the most on average."""
    ability, dcs, heals = treatment(state, healer), treatment_dcs(state, healer), TREATMENT.usually_heals

    def on_average(option: str) -> float:
        attempt, harder = own_attempt(state, healer, None, ability, 0, option), chosen_dc(ability.check, option)
        degrees = (degree_of_success(die=die, modifier=attempt.bonus, dc=attempt.dc or 0) for die in range(1, 21))
        return sum(heals[each] + (harder.value if harder and "success" in each else 0) for each in degrees)

    return max(dcs[:1] if healer.rank_in(TREATMENT.skill) is None else dcs, key=on_average)


def _missing(state: Encounter, creature: Creature) -> int:
    return 0 if creature.hp is None else most_hit_points(state, creature) - creature.hp


def _has_a_dented_shield(creature: Creature) -> bool:
    return bool(creature.shield and 0 < creature.shield.hp < creature.shield.whole_hp)


def chores(state: Encounter, tasks: Mapping[Id, RestTask], first: Id | None = None) -> list[Chore]:
    """The best healers take the worst hurt. One with no patient yet, because all are immune, has a chore of waiting."""
    party, found = living_heroes(state), list[Chore]()
    hurt = [each for each in party if _missing(state, each) > 0]
    hurt.sort(key=lambda each: (each.id != first, -_missing(state, each)))
    dented = list(filter(_has_a_dented_shield, party))
    able = (each for each in party if can_act(state, each))
    for each in sorted(able, key=lambda each: -each.modifier(TREATMENT.skill)):
        task, ability = tasks.get(each.id), treatment(state, each)
        dcs = treatment_dcs(state, each) if task is None or task.startswith("dc-") else []
        patients = [one for one in hurt if dcs and fits(one, ability)]
        ready = [one for one in patients if not is_spared(state, one, ability.name, each.id)]
        if ready := ready[: ability.aim if isinstance(ability.aim, int) else 1]:
            hurt = [one for one in hurt if one not in ready]
            found.append(Chore(each, task or best_dc(state, each), tuple(ready)))
        elif task not in ("repair", "nothing") and each.focus is not None and each.focus < each.max_focus:
            found.append(Chore(each, "refocus"))
        elif dented and (task == "repair" or (task is None and each.has_rank("crafting", 1))):
            found.append(Chore(each, "repair", (dented.pop(0),)))
        elif patients or (not _missing(state, each) and "wounded" in conditions(state, each)):
            found.append(Chore(each, "nothing"))
    return found
