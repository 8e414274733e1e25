import re
from pathlib import Path
from typing import get_args

import pytest

from app.encounter.model.moment import Moment
from app.encounter.model.parts import nested
from app.encounter.queries import situation
from app.encounter.rulebook import entries
from app.encounter.text.descriptions import ability_words
from app.encounter.text.facts import FACTS, OF_A_CREATURE, listed
from app.encounter.text.mechanics import rules_words
from app.encounter.text.reading_back import MOMENTS, amount_words, predicate_words
from app.library.builtin import SPELLS
from app.rules.checks.predicates import facts_in

ABILITIES = [*entries.ABILITIES.values(), *entries.BASIC_ACTIONS.values(), *entries.EVERYONE_HAS.values(), *SPELLS]
FEATURES = [*entries.CONDITION_RULES.values(), *entries.ITEM_TRAITS.values(), *entries.CREATURE_TRAITS.values()]
CODE = re.compile(r"[{}\[\]@_*]|\.\.|\w:\w|'\w+':|\b(None|True|False)\b")


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        (
            "nimble-dodge",
            "Use it when you are targeted, provided that it is an attack and you can see the acting creature. "
            "On that check, gain a +2 circumstance bonus to AC. "
            "You can use this ability only if you are not encumbered.",
        ),
        (
            "sudden-charge",
            "Stride, Burrow, Climb, Fly or Swim up to 2 times. Then Strike the target in melee, if it is in reach.",
        ),
        (
            "bravery",
            "If the action has the fear trait, a success for Will is one degree better. "
            "Reduce any frightened value that is gained by 1.",
        ),
    ],
)
def test_an_ability_reads_as_sentences(ability, words):
    assert ability_words(entries.ABILITIES[ability]) == words


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ({"nor": ["item:melee", "target:ally"]}, "the attack is not melee and the target is not an ally"),
        ({"nand": ["item:melee", "target:ally"]}, "the attack is not melee or the target is not an ally"),
        ({"not": {"nor": ["item:melee", "target:ally"]}}, "the attack is melee or the target is an ally"),
        ({"if": "item:melee", "then": "self:shield"}, "the attack is not melee or you have a shield"),
        ({"or": ["damage:type:cold", "damage:type:fire"]}, "the damage is cold or fire"),
        ({"nor": ["action:step", "action:sneak"]}, "the action is not Step or Sneak"),
        ({"lt": ["self:condition:wounded", 3]}, "your wounded value is less than 3"),
        ({"not": {"gt": ["target:level", 2]}}, "it is not so that the target's level is more than 2"),
        ("target:mark:hunt-prey", "the target is marked by your Hunt Prey"),
        ("terrain:deep-forest", "“terrain deep forest” applies"),
    ],
)
def test_a_statement_reads_as_what_it_means(statement, words):
    assert predicate_words([statement]) == words


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("2 + @self.level / 2", "2 + half of your level"),
        ("5 - (1 + @self.level)", "5 - (1 + your level)"),
        ("1 + (@self.level >= 10)", "1 + (1 if your level is at least 10)"),
        ("2 - @item.trait.agile", "2, or 1 if the action has the agile trait"),
        ("@self.level * (1 - @self.shield)", "your level, or 0 if you have a shield"),
        ("2 - @self.level", "2 - your level"),
        ("max(2, @self.shield.bonus)", "the greatest of 2 and your shield's bonus"),
    ],
)
def test_a_formula_reads_as_what_it_works_out(amount, words):
    assert amount_words(amount) == words


def test_all_that_is_built_in_reads_back_with_no_code_in_it():
    told = [*map(ability_words, ABILITIES), *(rules_words(each.rules) for each in FEATURES)]
    assert [words for words in told if CODE.search(words)] == []
    assert all(ability_words(each) for each in entries.ABILITIES.values())
    assert MOMENTS.keys() == {*get_args(Moment)}


def test_the_catalogue_has_words_for_every_fact_that_the_rulebook_asks_of_the_engine():
    parts = nested((*ABILITIES, *FEATURES))
    predicates = [getattr(part, name, ()) for part in parts for name in ("when", "requires", "using")]
    asked = {fact for predicate in predicates for statement in predicate for fact in facts_in(statement)}
    unlisted = {fact for fact in asked if ":" in fact and listed(fact).key in ("*", "self:*", "target:*", "origin:*")}
    assert {fact for fact in unlisted if fact.partition(":")[2] not in entries.set_facts()} == set()


def test_the_catalogue_and_the_engine_know_the_same_facts():
    """A fact is answered by a creature's table, by a rule that sets it, or by an occasion that states it."""
    files = Path(situation.__file__).parents[1].rglob("*.py")
    source = "".join(path.read_text() for path in files if path.parent.name != "text")
    stated = {*re.findall(r'"((?:item|check|damage|previous|origin|target):[a-z:-]+)"(?::|\] =)', source)}
    of_creatures = {*situation.OF_A_CREATURE, *situation.FIGURES}
    names = {key.partition(":")[0] for key in OF_A_CREATURE} - {"*"}
    assert of_creatures <= names
    heeded = {name for name in names if f'"{name}"' in source} | {"critical-specialization", "stays-frightened"}
    assert names <= of_creatures | heeded | entries.set_facts() | {fact.split(":")[1] for fact in stated}
    for key in FACTS:
        if key.startswith(("item:", "check:", "damage:", "previous:")) and not key.startswith(
            ("item:trait:", "item:slug:")
        ):
            assert key in stated or key.rpartition(":")[0] in stated, key


def test_an_unmet_requirement_is_refused_in_words(gm):
    gm.add("Hero", [0, 0])
    refusal = gm.send("cast", "Hero", ability="Raise a Shield").json()
    assert refusal["message"] == "Raise a Shield can be used only when you have a shield."


def test_a_higher_rank_says_that_its_darkness_is_greater():
    before, _rank, after = ability_words(entries.SPELLS["darkness"]).partition("rank 4")
    assert "magical darkness" in before and "greater darkness" in after
