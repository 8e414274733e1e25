"""The riders, limits and durations of spells. The Hero casts its focus spells at rank 3."""

import pytest

from tests.support.bout import outcome, play_on
from tests.support.cases import played, result, rows

# The Hero's abilities | the script | what has changed, or the code of the refusal
CASES = """
Enlarge Companion | Ally at 6,4; Ally has size large; Enlarge Companion > Ally | requirement
Enlarge Companion | Enlarge Companion > Ally | Ally clumsy 1 at 2,0
Protector's Sacrifice | Hero has resistances all_5; next; Foe: Claw > Ally 12; yes | Hero -9, Ally -1
Bit of Luck | Bit of Luck > Hero; ROUND; Bit of Luck > Ally |
Bit of Luck | Bit of Luck > Hero; ROUND; Bit of Luck > Hero | too_soon
Repel Metal | next; Foe: Claw > Hero 11; yes; ROUND; Foe: Claw > Ally 11; yes |
Repel Metal | next; Foe: Claw > Hero 11; yes; ROUND; Foe: Claw > Hero 11 | Hero -10
Shadow Blast | Foe has weaknesses area_5; Other at 0,6; Shadow Blast (cone); pick Cold | Foe -8, Other at 0,6
Eat Fire | next; Foe: Blast > Hero 5; yes; Foe: Blast > Hero 5 | Hero -35
Brine Dragon Bile | Sword > Foe 12; yes 20 | Foe -5 [2d6 acid]
Spiritual Guardian | Sword > Other 2; Spiritual Guardian (slashing) > Foe 12 |
Spiritual Guardian | Spiritual Guardian (slashing) > Foe 12; Sword > Other 12 | Foe -3
Curse of Lost Time | Foe has traits construct; Foe has immunities void; Curse of Lost Time (construct) > Foe | Foe -2
Mystic Armor, Animal Form | Mystic Armor; ROUND; Animal Form (bear); Foe: Claw > Hero 11 | Hero -5
Runic Body, Animal Form | Runic Body > Hero; ROUND; Animal Form (bear); Jaws > Foe 9 | Hero +5
Elixir of Life (Minor), Animal Form | Animal Form (bear); Elixir of Life (Minor) > Hero | cannot_act
"""


@pytest.mark.parametrize(("abilities", "script", "expected"), rows(CASES))
def test_a_worked_case(abilities, script, expected):
    assert result(abilities, script) == expected


def test_temporary_hit_points_run_out_though_a_weaker_gift_replaced_their_effect():
    bout = played("Vampiric Exsanguination", "Foe saves at 0; Other at 4,2; Vampiric Exsanguination")
    assert bout["Hero"].temporary_hp == 12
    assert outcome(play_on(bout, "next;" * 40)) == "Foe -24, Other -6 at 4,2"
