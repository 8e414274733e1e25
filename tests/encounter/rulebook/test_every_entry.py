"""Whatever is in the rulebook's folders is read, is told in words, and can be played."""

import re
from collections import Counter
from pathlib import Path

import pytest

from app.encounter.model.feature import stem_of
from app.encounter.model.parts import nested
from app.encounter.rulebook.chapters import tables_of
from app.encounter.rulebook.entries import CHAPTERS
from app.encounter.text.descriptions import ability_words
from tests.support.bout import Bout, settle

FILES = [
    pytest.param(chapter, path, id=f"{path.parent.name}/{path.stem}")
    for chapter in CHAPTERS.values()
    for path in chapter.files
]
_PASSIVES_AT_ONCE = 12


def entries_in(chapter, path):
    return [chapter[slug] for slug, heading in chapter.headings.items() if heading.path == path]


@pytest.mark.parametrize("kind", CHAPTERS)
def test_every_table_of_a_chapter_is_found_under_a_name_of_its_own(kind):
    chapter = CHAPTERS[kind]
    tables = Counter(name for path in chapter.files for name in tables_of(path))
    assert tables == Counter(chapter.names)
    assert [each.name for each in chapter.headings.values() if each.fields() != tables_of(each.path)[each.name]] == []
    assert {name for slug in chapter for name in chapter.grants(slug)} <= {*chapter.names}


def has_a_rule_of_its_own(entry):
    parts = entry, *nested(entry)
    return entry.automation != "none" and any(getattr(it, "rules", ()) or getattr(it, "steps", ()) for it in parts)


def test_every_entry_with_a_rule_of_its_own_is_named_in_a_case():
    cases = " ".join(path.read_text(encoding="utf-8") for path in Path(__file__).parents[2].rglob("*.py"))
    unnamed = (
        chapter[slug]
        for chapter in (CHAPTERS["feat"], CHAPTERS["spell"], CHAPTERS["item"])
        for slug, heading in chapter.headings.items()
        if not re.search(rf"{re.escape(stem_of(heading.name))}(?!\w)", cases)
    )
    assert [each.name for each in unnamed if has_a_rule_of_its_own(each)] == []


def exchange_blows(bout):
    for who, whom in (("Hero", "Foe"), ("Foe", "Hero")):
        if bout[who].strikes and not bout[who].dead and not bout[whom].dead:
            bout.do("strike", who, target=whom, strike=bout[who].strikes[0].name, die=15, override=True)
            settle(bout)


def use(ability):
    bout, area = Bout.begun(ability), ability.area
    settle(bout)
    aim = {"origin": [4, 3]} if area and area.shape == "burst" else {"direction": "e"} if area else {}
    aim = {"path": [[4, 0], [4, 2]]} if area and area.shape == "wall" else aim
    target = "Ally" if ability.only == "allies" or ability.willing else "Foe"
    told = bout.do("cast", "Hero", ability=ability.name, targets=[target], override=True, **aim)
    assert any(ability.stem in each for each in told)
    settle(bout)
    if any(each.rules or each.modifiers for each in bout.state.effects.values()):
        exchange_blows(bout)


@pytest.mark.parametrize(("chapter", "path"), FILES)
def test_every_entry_reads_as_words_and_plays(chapter, path):
    entries = entries_in(chapter, path)
    assert [each.name for each in entries if re.search(r"[{}@]|\w:\w", ability_words(each))] == []
    for ability in (each for each in entries if not each.passive):
        try:
            use(ability)
        except Exception as error:
            error.add_note(f"in {ability.name}")
            raise
    passives = [each for each in entries if each.passive and each.rules]
    for start in range(0, len(passives), _PASSIVES_AT_ONCE):
        bout = Bout.begun(*passives[start : start + _PASSIVES_AT_ONCE])
        settle(bout)
        exchange_blows(bout)
        bout.next()
        settle(bout)
        assert bout.state.combat.active != bout.ids["Hero"]
