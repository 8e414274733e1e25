"""The limits and riders of ancestry feats, skill feats and conditions."""

# ruff: noqa: E501 (a case is one row of a table)

import pytest

from tests.support.bout import outcome, play, play_on
from tests.support.cases import played, result, rows
from tests.support.table import strike

# The Hero's abilities | the script | what has changed, or the code of the refusal
CASES = """
Breath of the Dragon (diabolic) | Foe has weaknesses area_5; Breath of the Dragon (diabolic) | Foe -8
Breath of the Dragon (diabolic) | Hero has level 1; Breath of the Dragon (diabolic) | Foe -1
Breath of the Dragon (diabolic) | Hero has level 3; Foe saves at 12; Breath of the Dragon (diabolic) | Foe -1
Fleeing Shriek | Foe has weaknesses area_5; Fleeing Shriek; go 1,2 | Hero at 1,2, Foe -8, Ally -3, Other -3
Iruxi Armaments (fangs), Envenom Fangs | Envenom Fangs; Fangs > Foe; Envenom Fangs | too_soon
Caterwaul | Ally is deafened; Ally has hp 3; Foe: Claw > Ally | Ally -100 deafened dying 1 prone unconscious
Can't Fall Here | Ally is deafened; Ally has hp 3; Foe: Claw > Ally | Ally -100 deafened dying 1 prone unconscious
Harbinger's Caw | Foe is deafened; Foe: Claw > Hero | Hero -10, Foe deafened
Instinctive Obfuscation | Foe is blinded; Foe: Claw > Hero 15 15 | Hero -10, Foe blinded
Elixir of Life (Minor) | Hero is sickened; Elixir of Life (Minor) > Hero | cannot_act
Elixir of Life (Minor) | Hero is sickened; Ally has hp 50; Elixir of Life (Minor) > Ally | Hero sickened 1, Ally -49
Elixir of Life (Minor), Irongut Goblin | Hero is sickened; Hero has hp 50; Elixir of Life (Minor) > Hero | Hero -49 sickened 1
Disturbing Knowledge | Disturbing Knowledge > Foe Other | too_many_targets
"""


@pytest.mark.parametrize(("abilities", "script", "expected"), rows(CASES))
def test_a_worked_case(abilities, script, expected):
    assert result(abilities, script) == expected


def test_a_legend_in_occultism_disturbs_several_enemies():
    bout = play(["Disturbing Knowledge"], "Disturbing Knowledge > Foe Other", ranks={"occultism": 4})
    assert outcome(bout) == "Foe frightened 1, Other frightened 1"


def test_an_iruxis_claws_can_pierce():
    bout = played("Claws, Iruxi Armaments (claws)", "Foe has weaknesses piercing_5")
    bout.do("set_toggle", "Hero", fact="piercing-claws", on=True)
    assert outcome(play_on(bout, "Claw > Foe")) == "Foe -10"


def test_a_tengu_knows_the_khakkhara_by_the_name_that_the_weapon_has():
    staff = strike("Khakkhara", 10, "1d6 bludgeoning", group="hammer")
    bout = played("Tengu Weapon Familiarity", "Foe saves at 0; Khakkhara > Foe 20", strikes=[staff])
    assert outcome(bout) == "Foe -2 prone"


def test_a_callow_may_catches_a_slow_foe_off_guard_after_her_own_turn():
    bout = played("Callow May", "")
    bout.do("end_combat")
    bout.do("choose_initiative", "Hero", statistic="deception")
    bout.do("start_combat", faces={20: [20]})
    bout.next()
    slow = next(name for name in ("Other", "Foe") if bout.ids[name] != bout.state.combat.active)
    assert outcome(play_on(bout, f"Sword > {slow} 8")) == f"{slow} -5"
