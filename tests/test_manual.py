"""The manual's examples, names and links are those of the code."""

import json
import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from pydantic import TypeAdapter

from app.encounter.commands.union import AnyCommand
from app.encounter.model.ability import Ability
from app.encounter.model.feature import Rule, Step
from app.encounter.model.moment import Moment
from app.encounter.queries.situation import FIGURES, OF_A_CREATURE
from app.rules.checks.durations import Happening
from app.rules.checks.predicates import COMPARISONS, JOINS
from app.rules.checks.statistics import Group
from tests.support.table import ok, strike

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
VOCABULARY = PAGES[ROOT / "docs/vocabulary.md"]


def examples(language):
    return [each for text in PAGES.values() for each in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


def commands_in(text):
    """Each begins a line of a block of JSON."""
    blocks = re.findall(r"```json\n(.*?)```", text, re.DOTALL)
    return [each for block in blocks for each in re.split(r"\n(?=\{)", block)]


def words_in_code(text):
    return {word for span in re.findall(r"`([^`\n]+)`", text) for word in re.findall(r"[\w-]+", span)}


def rows_under(heading):
    """The words in each row of a section's first table, by the row's first."""
    table = re.search(rf"^## {heading}\n.*?^\|---.*?\n(.*?)\n\n", VOCABULARY, re.DOTALL | re.MULTILINE)[1]
    return {row.split("`")[1]: words_in_code(row) for row in table.splitlines()}


def members(union):
    return get_args(get_args(union)[0])


def abilities():
    return {name: {"name": name, **entry} for each in examples("toml") for name, entry in tomllib.loads(each).items()}


def test_every_example_of_an_ability_can_be_learned_and_read_back(gm):
    gm.add("Hero", [0, 0])
    for entry in abilities().values():
        gm.do("learn", "Hero", ability=entry)
    learned = [Ability(**each) for each in gm["Hero"]["abilities"]]
    assert learned and learned == [Ability(**each) for each in abilities().values()]


def test_the_examples_of_each_kind_of_rule_play_as_they_are_described(gm):
    sheet = {"ac": 20, "hp": 50, "level": 4, "strikes": [strike()]}
    gm.add("Hero", [0, 0], side="party", initiative=3, **sheet)
    gm.add("Ogre", [4, 0], initiative=2, **sheet)
    gm.add("Scout", [6, 0], initiative=1, **sheet)
    for name in ("Bully's Eye", "Dart In", "Boulder Stance", "Marsh Venom"):
        gm.do("learn", "Hero", ability=abilities()[name])
    gm.do("learn", "Scout", ability=abilities()["Warning Cry"])
    gm.do("start_combat")
    gm.do("set_condition", "Ogre", name="frightened", value=1)
    gm.do("cast", "Hero", ability="Boulder Stance")
    gm.do("damage", "Hero", amount=5, damage_type="bludgeoning")
    assert (gm["Hero"]["hp"], gm["Hero"]["current"]["speed"]) == (47, 20)
    gm.do("cast", "Hero", ability="Dart In", targets=["Ogre"], faces={20: [10, 10], 8: [1], 6: [3]})
    assert gm.view()["prompts"][0]["forecast"] == {"what": "ac", "before": 19, "after": 20}
    gm.answer(True)
    assert (gm["Hero"]["at"], gm["Ogre"]["hp"]) == ([3, 0], 50 - (1 + 4 + 2) - 3)


def test_every_example_of_a_command_is_well_formed():
    lines, command = [line for text in PAGES.values() for line in commands_in(text)], TypeAdapter(AnyCommand)
    assert lines and all(map(command.validate_json, lines))


def test_the_round_on_the_api_page_plays_as_it_is_described(gm):
    sheet = {"ac": 18, "hp": 50}
    gm.add("HERO", [0, 0], side="party", initiative=2, strikes=[strike("Axe", 10, "1d12+4 slashing")], **sheet)
    gm.add("OGRE", [8, 0], initiative=1, strikes=[strike("Club")], reactions=["reactive-strike"], **sheet)
    gm.do("learn", "HERO", abilities=["Sudden Charge"])
    gm.do("start_combat")
    section, seen = PAGES[ROOT / "docs/api.md"].partition("## A round,")[2].partition("\n## ")[0], []
    for text in commands_in(section):
        gm.ids["PROMPT"] = next((each["id"] for each in gm.view()["prompts"]), "")
        for name, id in gm.ids.items():
            text = text.replace(name, id)
        ok(gm.request("POST", f"{gm.path}/commands", json=json.loads(text)))
        state = gm["HERO"]["hp"], gm["OGRE"]["hp"], gm.asked, list(gm.effects("OGRE"))
        seen.append((json.loads(text)["type"], *state))
    assert seen[:3] == [
        ("cast", 50, 39, None, []),
        ("act", 50, 39, "OGRE", []),
        ("answer", 43, 39, None, ["Throw Sand"]),
    ]
    assert (seen[-1], gm.active, gm["HERO"]["at"]) == (("react", 43, 30, None, []), "OGRE", [7, 0])


@pytest.mark.parametrize(("heading", "union", "tag"), [("Rules", Rule, "kind"), ("Steps", Step, "step")])
def test_the_vocabulary_has_a_row_for_each_kind_with_all_its_fields(heading, union, tag):
    fields = {each.model_fields[tag].default: each.model_fields.keys() - {tag, "when"} for each in members(union)}
    rows = rows_under(heading)
    assert rows.keys() == fields.keys()
    assert not {(kind, name) for kind, names in fields.items() for name in names - rows[kind]}


def test_the_vocabulary_lists_the_moments_in_their_order():
    assert list(rows_under("Moments")) == list(get_args(Moment))


def test_the_vocabulary_names_every_fact_of_a_creature_and_every_other_fixed_word():
    words = {*FIGURES, *OF_A_CREATURE, *COMPARISONS, *JOINS, *get_args(Group), *get_args(Happening)}
    assert not words - words_in_code(VOCABULARY)


def test_the_api_page_names_every_command():
    types = {name for each in members(AnyCommand) for name in get_args(each.model_fields["type"].annotation)}
    assert not types - words_in_code(PAGES[ROOT / "docs/api.md"])


def test_every_file_that_the_architecture_page_names_exists():
    folders = "app", "benchmarks", "scripts", "static/js", "tests"
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.*")]
    named = re.findall(r"`([a-z_/]+\.(?:py|toml|js))`", PAGES[ROOT / "docs/architecture.md"])
    assert named and not [name for name in named if not any(path.endswith(f"/{name}") for path in files)]


def test_every_link_leads_to_a_file_and_a_heading():
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.MULTILINE)
            anchors = {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}
            assert target.exists() and anchor in {"", *anchors}, (page.name, file, anchor)
