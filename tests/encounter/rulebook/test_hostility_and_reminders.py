"""What a charmed creature may still do, what counts as magic, and what a bomb leaves to the table."""

import pytest

from app.encounter.rulebook.entries import ITEMS, SPELLS
from app.errors import Problem
from tests.support.bout import play_on
from tests.support.cases import played, result


def charmed(spell):
    bout = played("Charming Touch", "Foe saves at 0; Charming Touch > Foe; next")
    bout.do("learn", "Foe", ability=SPELLS.forms(spell)[0].model_dump(mode="json", exclude_defaults=True))
    return bout


def test_a_charmed_creature_may_cast_a_friendly_spell_on_its_charmer():
    bout = play_on(charmed("Guidance"), "Foe: Guidance > Hero")
    assert "Guidance" in [each.name for each in bout.state.effects.values()]


def test_a_charmed_creature_may_not_cast_a_harmful_one():
    with pytest.raises(Problem, match="Charming Touch"):
        play_on(charmed("Frostbite"), "Foe: Frostbite > Hero")


def test_a_raging_breath_is_magical():
    script = "Foe has immunities magical; Rage; Dragon's Rage Breath (acid)"
    assert "Foe" not in result("Rage, Dragon's Rage Breath (acid)", script)


def test_a_dread_ampoule_leaves_immunity_to_poison_to_the_table():
    assert ITEMS.forms("Dread Ampoule (Lesser)")[0].automation == "part"
