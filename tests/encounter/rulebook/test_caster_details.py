"""The limits and riders of the casters' feats and focus spells, with the figures of `test_caster_classes`."""

# ruff: noqa: E501 (a case is one row of a table)

import pytest

from tests.support.bout import outcome, play_on
from tests.support.cases import played, result, rows

# The Hero's abilities | the script | what has changed, or the code of the refusal
CASES = rows("""
Harm, Channel Smite, Void Siphon | Channel Smite > Foe 20 | Foe -17 drained 1
Heal, Channel Smite, Panic the Dead | Foe has traits undead; Channel Smite > Foe 20 | Foe -12 fleeing frightened 1
Nudge the Scales | Ally has traits undead; Ally has hp 50; Nudge the Scales > Ally | Hero cursebound 1, Ally -38
Nudge the Scales, Curse of Outpouring Life | Hero has hp 50; Nudge the Scales > Hero; Nudge the Scales > Hero | Hero -31 cursebound 2
Life Boost | Ally has traits undead; Ally has hp 50; Life Boost > Ally; next; next | Ally -50
Floral Restoration | Hero has traits undead; Hero has hp 50; Floral Restoration | Hero -50
Foretell Harm, Force Bolt | Force Bolt > Foe; Foretell Harm > Foe; ROUND; Force Bolt > Foe; Foretell Harm > Foe | too_soon
Life Link | Life Link > Hero | requirement
Bloodline: Elemental, Breathe Fire | Foe saves at 9; Breathe Fire; pick The target; pick Foe | Foe -3
Bloodline: Angelic, Angelic Halo | Angelic Halo; pick The target; Foe: Dread > Ally 9 | Ally -10
Charming Push | Foe saves at 9; Charming Push > Foe; next; Foe: Demoralize > Hero | cannot_act
Dirge of Doom | Foe has immunities mental; Dirge of Doom | Other frightened 1
Song of Strength, Fortissimo Composition | Fortissimo Composition > Ally 20; Song of Strength; Foe: Trip > Hero 12 | Foe prone
Channel Elements, Extract Element | Channel Elements; Extract Element > Foe; Extract Element > Foe | requirement
""")


@pytest.mark.parametrize(("abilities", "script", "expected"), CASES, ids=[each[0] for each in CASES])
def test_it_does_as_its_rule_says(abilities, script, expected):
    assert result(abilities, script) == expected


def test_evil_eye_stays_to_be_sustained():
    bout = played("Evil Eye", "Foe saves at 9; Evil Eye > Foe")
    assert any(each.sustainable for each in bout.state.effects.values())


def test_an_ability_of_a_tradition_is_magical():
    bout = played("Bloodline Resistance", "")
    breath = {"name": "Breath", "traits": ["primal"], "check": {"save": "reflex", "dc": 20}, "damage": "20 fire"}
    bout.do("learn", "Foe", ability=breath)
    assert outcome(play_on(bout, "Foe: Breath > Hero 9")) == "Hero -10"


@pytest.mark.parametrize(("focus", "after"), [(0, 1), (1, 1)])
def test_a_regained_focus_point_stops_at_the_pools_size(focus, after):
    assert played("Floral Restoration", "Floral Restoration", focus=focus, max_focus=1)["Hero"].focus == after


def test_an_impulse_takes_concentration():
    assert result("Rage, Flying Flame", "Rage; Flying Flame > Foe") == "cannot_act"
