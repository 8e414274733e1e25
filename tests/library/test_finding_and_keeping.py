import re

import pytest

from app.rules.checks.budget import level_of
from tests.support.table import ok


def keep(gm, name, query="", **sheet):
    return ok(gm.request("POST", f"{gm.table_path}/library{query}", json={"name": name, **sheet}))


def found(gm, text):
    return ok(gm.request("GET", f"{gm.table_path}/library", params={"q": text}))


@pytest.mark.parametrize("text", ["will-o-wisp", "Will o' Wisp", "will-o\N{RIGHT SINGLE QUOTATION MARK}-wisp -1"])
def test_a_name_is_found_whatever_its_punctuation(gm, text):
    keep(gm, "Will-o'-Wisp", level=-1)
    assert [each["name"] for each in found(gm, text)] == ["Will-o'-Wisp"]


def test_a_size_finds_the_creatures_of_that_size(gm):
    keep(gm, "Yeti", size="large")
    keep(gm, "Yeti cub", size="small")
    assert [each["name"] for each in found(gm, "large yeti")] == ["Yeti"]
    assert {(each["size"], each["built_in"]) for each in found(gm, "larg")} == {("large", True), ("large", False)}


def test_saving_a_creature_again_replaces_it(gm):
    first, second = (keep(gm, "Yeti", "?replace=true", ac=ac) for ac in (20, 22))
    assert [each["id"] for each in found(gm, "yeti")] == [first["id"]] == [second["id"]]
    assert ok(gm.request("GET", f"{gm.table_path}/library/{first['id']}"))["ac"] == 22


@pytest.mark.parametrize(("levels", "level"), [([2, 3], 2), ([3, 4], 3), ([3, 4, 4], 4)])
def test_half_a_party_level_always_goes_down(levels, level):
    assert level_of(levels) == level


def test_a_new_creature_starts_at_the_partys_level_in_plain_view(gm):
    gm.add("Amiri", [1, 1], side="party", level=7)
    in_view = gm.request("GET", f"/dialogs/{gm.encounter['id']}/creature").text.partition("<details")[0]
    assert re.findall(r'name="level" value="(\d+)"', in_view) == ["7"]


def test_the_threat_counts_the_heroes_who_are_not_placed_yet(gm):
    for x, name in enumerate(("Amiri", "Ezren", "Kyra", "Valeros")):
        gm.add(name, [x, 1], side="party", level=3)
    gm.add("Ogre", [5, 5], level=3)
    for name in ("Ezren", "Kyra", "Valeros"):
        gm.do("remove_creature", name)
    assert "threat trivial" in gm.request("GET", f"/dialogs/{gm.encounter['id']}/party").text
