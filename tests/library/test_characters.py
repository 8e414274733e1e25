import json

import pytest

from tests.support.boards import picture_file
from tests.support.files import caster, character, npc, spell, weapon
from tests.support.table import ok


def imported(gm, player, content):
    report = player.imports(content)
    gm.ids[report["name"]] = report["id"]
    gm.send("add_party", at=[0, 10])  # refused if it is on the board already
    return report


def test_a_players_export_becomes_their_character_on_the_board(gm):
    mina = gm.join()
    shield = {"name": "Wooden Shield", "prof": "shield", "worn": True}
    build = character(
        weapons=[
            weapon("Glaive"),
            weapon("Dagger", "d4", prof="simple"),
            weapon("Shortbow", "d6", pot=1, str="striking"),
        ],
        armor=[shield, {"name": "Breastplate", "res": "resilient", "worn": True}],
        feats=[["Shield Block", None]],
        specials=["Attack of Opportunity", "No special vision", "Darkvision"],
        spellCasters=[caster("Burning Hands", "Hailstone")],
    )
    assert "Burning Hands → Breathe Fire" in imported(gm, mina, build)["warnings"][0]
    sheet = mina["Tamsin"]
    assert (sheet["seat"], sheet["hp"], sheet["ac"], sheet["speed"], sheet["vision"]) == (
        mina.seat,
        44,
        20,
        25,
        "darkvision",
    )
    assert (sheet["saves"], sheet["skills"]["athletics"], sheet["skills"]["stealth"]) == (
        {"fortitude": 10, "reflex": 10, "will": 7},
        9,
        2,
    )
    assert [(each["name"], each["bonus"], each["damage"]) for each in sheet["strikes"]] == [
        ("Glaive", 11, "1d8+4 slashing"),
        ("Dagger", 11, "1d4+4 piercing"),
        ("Dagger (thrown)", 9, "1d4+4 piercing"),
        ("Shortbow", 10, "2d6 piercing"),
        ("Fist", 11, "1d4+4 bludgeoning"),
    ]
    assert (sheet["shield"]["hardness"], len(sheet["reactions"]), sheet["slots"], sheet["spell_dc"]) == (
        3,
        2,
        {"1": 3},
        16,
    )
    gm.add("Rat", [2, 10], ac=10, hp=50)
    assert (
        mina.do("strike", "Tamsin", target="Rat", strike="Glaive", die=2, damage=7)[-1]
        == "Rat takes 7 slashing damage."
    )


def test_a_level_up_keeps_the_seat_the_portrait_the_wounds_and_the_spent_slots(gm):
    mina = gm.join()
    imported(gm, mina, character(spellCasters=[caster("Bless")]))
    portrait = ok(mina.request("POST", f"{gm.table_path}/portraits", content=picture_file(3, 4)))["id"]
    mina.do("edit_creature", "Tamsin", portrait=portrait)
    mina.do("damage", "Tamsin", amount=10)
    mina.do("set_condition", "Tamsin", name="wounded")
    mina.do("cast", "Tamsin", ability="Bless")
    gm.imports(character(level=4, spellCasters=[caster("Bless", perDay=[5, 4, 2])]))
    after = gm["Tamsin"]
    assert gm.names() == ["Tamsin"] and (after["level"], after["hp"], after["max_hp"]) == (4, 46, 56)
    assert (after["seat"], after["portrait"], after["conditions"]) == (mina.seat, portrait, {"wounded": 1})
    assert after["slots"] == {"1": 3, "2": 2}
    assert mina.request("GET", f"/api/portraits/{portrait}").headers["content-type"] == "image/webp"
    gm.do("undo")
    assert gm["Tamsin"]["level"] == 3


def test_an_unknown_weapon_is_flagged_and_a_cut_off_file_changes_nothing(gm):
    mina, build = gm.join(), character(weapons=[weapon("Moon Pike", attack=12, damageBonus=4, damageType="P")])
    assert "Moon Pike" in imported(gm, mina, build)["warnings"][0]
    pike, fist = mina["Tamsin"]["strikes"]
    assert (pike["unchecked"], pike["bonus"], pike["damage"]) == (True, 12, "1d8+4 piercing")
    mina.do("edit_creature", "Tamsin", strikes=[pike | {"unchecked": False, "reach": 10}, fist])
    before = gm.view()
    refusal = mina.upload(json.dumps(character(level=4)).encode()[:400])
    assert (refusal.status_code, "cut off" in refusal.json()["message"], gm.view()) == (422, True, before)
    mina.imports(build)
    assert mina["Tamsin"]["strikes"][0]["reach"] == 10


def test_keys_with_spaces_are_read_and_a_missing_one_is_named(gm):
    text = json.dumps(character())
    imported(gm, gm.join(), text.replace('"fortitude"', '"f ortitude"').replace("speedBonus", "speedBonus ").encode())
    assert (gm["Tamsin"]["saves"]["fortitude"], gm["Tamsin"]["speed"]) == (9, 25)
    assert "proficiencies.fortitude" in gm.upload(text.replace("fortitude", "f0rtitude").encode()).json()["message"]


def test_a_player_cannot_take_over_a_namesake_or_import_anything_else(gm):
    mina, joon = gm.join(), gm.join("Joon")
    imported(gm, mina, character())
    assert imported(gm, joon, character(level=9))["name"] == "Tamsin 2"
    assert (gm["Tamsin"]["level"], gm["Tamsin"]["seat"], gm["Tamsin 2"]["seat"]) == (3, mina.seat, joon.seat)
    assert joon.imports(character(level=10))["name"] == "Tamsin 2"
    assert {joon.upload(data).status_code for data in (json.dumps(npc()), picture_file(2, 2), b"PK\3\4")} == {403}


@pytest.mark.parametrize(("name", "members"), [("Unknown Adventurer", 2), ("Tamsin", 1)])
def test_only_a_real_name_makes_two_files_one_character(gm, name, members):
    gm.imports(character(name))
    gm.imports(character(name, level=5))
    assert len(ok(gm.request("GET", f"{gm.table_path}/party"))) == members


def test_a_character_is_not_dropped_into_an_unexplored_dungeon(gm):
    gm.wall([5, 0], [5, 20])
    mina = gm.join()
    gm.ids["Tamsin"] = mina.imports(character())["id"]
    assert gm.names() == []
    gm.do("add_party", at=[8, 8])
    assert (mina["Tamsin"]["at"], mina["Tamsin"]["seat"]) == ([8, 8], mina.seat)


def test_a_spell_that_is_only_a_name_takes_its_rules_from_the_library(gm):
    gm.imports(spell())
    imported(gm, gm.join(), character(spellCasters=[caster("Hailstone", "Soot")]))
    damage = {each["name"]: each.get("damage") for each in gm["Tamsin"]["abilities"]}
    assert (damage["Hailstone"], damage["Soot"]) == ("2d6 cold", None)
    gm.do("cast", "Tamsin", ability="Soot")
    assert gm["Tamsin"]["slots"] == {"1": 2}


def test_a_spell_is_cast_at_the_rank_that_it_is_prepared_at(gm):
    prepared = [{"spellLevel": 2, "list": ["Bless"]}]
    imported(gm, gm.join(), character(spellCasters=[caster("Bless", perDay=[5, 3, 1], prepared=prepared)]))
    assert gm.do("cast", "Tamsin", ability="Bless")[0] == "Tamsin casts Bless at rank 2."
    assert gm.refused("cast", "Tamsin", ability="Bless") == "no_slot"


def test_a_name_is_the_same_however_its_accents_are_stored(gm):
    assert gm.imports(character("Zoe\u0308"))["id"] == gm.imports(character("Zo\u00eb"))["id"]
