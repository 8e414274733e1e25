"""The limits and riders of the martial classes' entries and of the basic actions."""

import pytest

from tests.support.bout import outcome, play_on
from tests.support.cases import played, result, rows

# The Hero's abilities | the script | what has changed, or the code of the refusal
CASES = """
Rage, Dragon's Rage Breath (fire) | Foe has weaknesses area_5; Rage; Dragon's Rage Breath (fire) | Hero +7, Foe -10
Rage, Dragon's Rage Breath (fire) | Foe: Take Cover; Rage; Dragon's Rage Breath (fire) | Hero +7, Foe -2
Aura of Courage | Ally is frightened 2; Hero is unconscious; next | Hero prone unconscious, Ally frightened 2
Aura of Despair | Other: Dread > Foe | Foe -20
Aura of Despair | Hero is unconscious; Other: Dread > Foe | Hero prone unconscious, Foe -10
Crossbow Ace | Crossbow Ace; pick Create a Diversion | Hero hidden
"""


@pytest.mark.parametrize(("abilities", "script", "expected"), rows(CASES))
def test_a_worked_case(abilities, script, expected):
    assert result(abilities, script) == expected


@pytest.mark.parametrize(
    ("script", "lasts"),
    [("Demoralize > Foe", True), ("Fear > Foe", True), ("Trip > Foe", False), ("Bow > Foe", False)],
)
def test_only_an_attack_ends_take_cover(script, lasts):
    assert ("Take Cover" in played("Fear", f"Take Cover; {script}").effects("Hero")) == lasts


@pytest.mark.parametrize(
    ("ability", "option"),
    [("Covered Reload", "Take Cover"), ("Covered Reload", "Hide"), ("Raconteur's Reload", "")],
)
def test_a_reload_provokes(ability, option):
    bout = played(ability, "")
    bout.do("learn", "Foe", abilities=["Reactive Strike"])
    play_on(bout, f"{ability}; pick {option}" if option else ability)
    assert outcome(bout) == "asks Reactive Strike"


def test_a_spell_attack_that_is_physical_can_be_deflected():
    bout = played("Deflect Projectile", "")
    stone = {"name": "Stone", "rank": 1, "range": 30, "damage": "9 bludgeoning"}
    bout.do("learn", "Foe", ability=stone | {"check": {"roll": "spell", "against": "ac", "bonus": 10}})
    assert outcome(play_on(bout, "Foe: Stone > Hero 12; yes")) == ""
