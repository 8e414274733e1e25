"""What an entry does besides its main work: what it ends, what it leaves, and whom it makes immune."""

# ruff: noqa: E501 (a case is one row of a table)

import pytest

from app.encounter.rulebook.entries import ABILITIES, SPELLS
from app.errors import Refusal
from tests.support.bout import outcome, play_on
from tests.support.cases import played, result, rows

# The Hero's abilities | the script | what has changed, or the code of the refusal
CASES = """
Harm | Hero has traits undead; Hero has hp 50; Harm (all around) | Hero -49, Foe -1, Ally -1, Other -1
Harm | Hero has hp 50; Harm (all around) | Hero -50, Foe -1, Ally -1, Other -1
Snagging Strike | Foe at 5,2; Other at 8,6; Hero has size large; Snagging Strike > Foe | Foe -5 off-guard at 5,2, Other at 8,6
Hunt Prey, Monster Hunter (weakness found) | Hunt Prey > Foe; Monster Hunter (weakness found) > Foe; Monster Hunter (weakness found) > Foe | too_soon
Taunt, Shielding Taunt | Foe has immunities auditory; Shielding Taunt > Foe; next; Foe: Claw > Ally 10 | Ally -10
"""


@pytest.mark.parametrize(("abilities", "script", "expected"), rows(CASES))
def test_a_worked_case(abilities, script, expected):
    assert result(abilities, script) == expected


def test_what_heals_also_leaves_its_effect():
    bout = played("Elixir of Life (Minor)", "Hero has hp 50; Elixir of Life (Minor) > Hero")
    venom = {"name": "Venom", "traits": ["poison"], "check": {"save": "fortitude", "dc": 20}, "damage": "20 poison"}
    bout.do("learn", "Foe", ability=venom)
    assert outcome(play_on(bout, "Foe: Venom > Hero 9")) == "Hero -59"


@pytest.mark.parametrize("ward", ["Invisibility", "Sanctuary"])
@pytest.mark.parametrize(
    ("ability", "script", "ends"),
    [
        ("Fear", "Fear > Foe", True),
        ("Gust of Wind", "Gust of Wind", True),
        ("Harm", "Harm (touch) > Foe", True),
        ("Heal", "Other has traits undead; Heal (all around)", True),
        ("Toughness", "Demoralize > Foe 1", True),
        ("Heal", "Heal (all around)", False),
        ("Haste", "Haste > Ally", False),
        ("Toughness", "Tumble Through > Foe", False),
    ],
)
def test_a_hostile_action_ends_a_ward_though_it_deals_no_damage(ward, ability, script, ends):
    assert (ward not in played(f"{ward}, {ability}", f"{ward} > Hero; ROUND; {script}").effects("Hero")) == ends


def test_the_save_that_a_ward_calls_for_does_not_end_it():
    assert "Sanctuary" in played("Sanctuary", "Sanctuary > Hero; Foe: Claw > Hero").effects("Hero")


def test_healing_that_harms_an_unseen_creature_does_not_tell_of_it():
    bout = played("Invisibility, Heal", "Other has traits undead; Invisibility > Hero; ROUND")
    bout.do("edit_creature", "Other", hidden=True)
    assert outcome(play_on(bout, "Heal (all around)")) == "Hero invisible, Other -1"


@pytest.mark.parametrize("name", ["Blindness", "Guidance", "Read Fate", "Bit of Luck", "Whispers of Weakness"])
def test_a_temporary_immunity_is_to_anyones(name):
    bout = played(name, f"{name} > Foe; next; next")
    entry = (SPELLS.forms(name) or [ABILITIES["whispers-of-weakness"]])[0]
    bout.do("learn", "Ally", ability=entry.model_dump(mode="json"))
    with pytest.raises(Refusal):
        bout.do("cast", "Ally", ability=name, targets=["Foe"])


def test_harm_all_around_heals_its_undead_caster_by_its_rank():
    bout = played("Harm", "Hero has traits undead; Hero has hp 50")
    bout.do("cast", "Hero", ability="Harm (all around)", rank=3)
    assert outcome(bout) == "Hero -47, Foe -1, Ally -1, Other -1"


def test_a_relentless_flash_burns_for_as_long_as_it_shines():
    bout = played("Flash of Grandeur, Relentless Reaction", "next; Foe: Claw > Ally; yes")
    bout.do("end_turn", "Foe", faces={20: [19]})
    assert "[3 spirit]" in outcome(bout)


def test_quick_bomber_draws_its_bomb_with_a_manipulate_action():
    assert "Hero goes on to use Interact." in played("Versatile Vials, Quick Bomber", "Quick Bomber > Foe").log
