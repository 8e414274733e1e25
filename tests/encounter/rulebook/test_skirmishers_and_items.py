"""The details of the rogue's, the swashbuckler's, the investigator's and the alchemist's feats, and of items."""

# ruff: noqa: E501 (a case is one row of a table)

import pytest

from app.errors import Problem
from tests.support.bout import Bout, outcome, play_on, settle
from tests.support.cases import played, result, rows
from tests.support.table import strike

BOMB = "Alchemist's Fire (Lesser)"
ARMS = [
    strike("Sword", 10, "1d8 slashing", hands=1),
    strike("Dagger", 10, "1d4+2 piercing", "agile", "finesse", "thrown-10", hands=1),
]

# The Hero's abilities | the script | what has changed, or the code of the refusal
CASES = """
Scoundrel | Feint > Foe 15; no; Feint > Other 15; no; ROUND; Sword > Foe 8 | Foe -5
Scoundrel | Feint > Foe 15; no; Ally: Sword > Foe 8 |
Scoundrel | Feint > Foe 20; no; Ally: Sword > Foe 8 | Foe -5
Scoundrel, Overextending Feint | Overextending Feint > Foe 15; Sword > Foe 8 |
Mastermind (identified) | Mastermind (identified) > Foe; pick Critical success; Mastermind (identified) > Other; pick Success; Sword > Foe 8 | Foe -5
Sneak Attacker, Sly Striker | Hero has level 16; Dagger > Foe 15 | Foe -6
Sneak Attack, Sly Striker | Hero has level 16; Dagger > Foe 15 | Foe -7
Extravagant Parry | Extravagant Parry; Foe: Claw > Hero 11 |
Devise a Stratagem, Strategic Strike | Hero has intelligence 4; Hero is clumsy 1; Hero is enfeebled 1; Devise a Stratagem > Foe 10; pick Attack; Dagger > Foe | Hero clumsy 1 enfeebled 1, Foe -6
Devise a Stratagem, Strategic Strike | Hero has intelligence 4; Hero is stupefied 1; Devise a Stratagem > Foe 10; pick Attack; Dagger > Foe | Hero stupefied 1
Elixir of Life (Minor), Void Healing | Hero has hp 50; Elixir of Life (Minor) > Hero | Hero -49
Healing Potion (Minor), Void Healing | Hero has hp 50; Healing Potion (Minor) > Hero | Hero -50
Quick Draw | Hero is grabbed; Quick Draw > Foe 1 | Hero grabbed
"""


@pytest.mark.parametrize(("abilities", "script", "expected"), rows(CASES))
def test_a_worked_case(abilities, script, expected):
    assert result(abilities, script) == expected


def with_hands_counted(*abilities, shield=False):
    """The Hero holds its Sword, and carries a Dagger and two bombs."""
    bout = Bout.begun(*abilities, strikes=ARMS)
    bout.do("set_item", "Hero", item=BOMB, count=2)
    bout.do("count_hands")
    if not shield:
        bout.do("interact", "Hero", stow="Shield", release=True)
    return bout


@pytest.mark.parametrize(
    ("feat", "held", "bombs", "lost"),
    [
        ("Quick Draw", ("Sword", "Dagger"), 2, 3),
        ("Brandishing Draw", ("Sword", "Dagger"), 2, 3),
        ("Quick Bomber", ("Sword",), 1, 2),
    ],
)
def test_a_feat_draws_what_it_strikes_with(feat, held, bombs, lost):
    bout = play_on(with_hands_counted(feat), f"{feat} > Foe 15")
    hero = bout["Hero"]
    assert (hero.held, hero.inventory[BOMB], hero.actions_left, 100 - bout["Foe"].hp) == (held, bombs, 2, lost)


@pytest.mark.parametrize(
    ("feat", "strikes", "code"),
    [("Quick Bomber", [], "no_free_hand"), ("Quick Draw", ["Dagger"], "no_free_hand"), ("Vicious Swing", ["Dagger"], "not_in_hand")],
)  # fmt: skip
def test_nothing_is_drawn_without_a_free_hand_or_an_interact(feat, strikes, code):
    with pytest.raises(Problem) as refused:
        with_hands_counted(feat, shield=True).do("cast", "Hero", ability=feat, targets=["Foe"], strikes=strikes)
    assert refused.value.code == code


def test_a_parry_with_both_hands_full_is_the_lesser():
    bout = with_hands_counted("Extravagant Parry", shield=True)
    assert outcome(play_on(bout, "Extravagant Parry; Foe: Claw > Hero 11")) == "Hero -10"


def test_a_twirling_throw_comes_back():
    bout = with_hands_counted("Panache", "Twirling Throw")
    bout.do("interact", "Hero", draw="Dagger")
    play_on(bout, "Tumble Through > Foe 15; Other at 5,2; Twirling Throw > Other 15")
    assert bout["Hero"].held == ("Sword", "Dagger")


def test_a_ruffian_sneak_attacks_with_any_simple_d8():
    spear = strike("Longspear", 10, "1d8 piercing", category="simple")
    bout = played("Ruffian", "Foe is off-guard; Longspear > Foe 12", strikes=[spear])
    assert outcome(bout) == "Foe -3 off-guard"


def test_forensic_medicine_shortens_the_immunity():
    bout = played("Battle Medicine, Forensic Medicine Methodology", "Battle Medicine > Ally 10")
    settle(bout)
    assert [each.duration.minutes for each in bout.state.effects.values()] == [60]


def test_a_second_mutagen_is_put_to_the_gm():
    bout = played("Serene Mutagen (Lesser), Bestial Mutagen (Lesser)", "Serene Mutagen (Lesser) > Ally")
    assert not any("counteract" in each for each in bout.log)
    assert any("counteract" in each for each in play_on(bout, "Bestial Mutagen (Lesser) > Ally").log)


def test_a_surprise_attack_lasts_through_the_first_round():
    bout = Bout.begun("Surprise Attack")
    bout.do("end_combat")
    bout.do("choose_initiative", "Hero", statistic="stealth")
    bout.do("start_combat", faces={20: [20]})
    bout.next()
    waiting = "Other" if bout.state.combat.active == bout.ids["Foe"] else "Foe"
    assert outcome(play_on(bout, f"Sword > {waiting} 8")) == f"{waiting} -5"
    assert outcome(play_on(bout, f"next; next; next; Sword > {waiting} 8")) == f"{waiting} -5"
