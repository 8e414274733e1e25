"""What the hotbar and the sheet's pages hold, and the pins that a character keeps."""

import json
import re
from html import unescape

import pytest

from app.encounter.model.ability import Ability
from tests.support.files import caster, character, eight_classes
from tests.support.table import bearer, strike

BOLT = {"name": "Bolt", "rank": 1, "actions": 2, "damage": "1d6 fire", "heighten": {"damage": "1d6 fire"}}


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Hero", [5, 5], seat=mina.seat, initiative=20, ac=20, hp=40, strikes=[strike()], slots={1: 1, 2: 2})
    gm.add("Ogre", [6, 5], initiative=10, ac=15, hp=100, strikes=[strike("Club")])
    return mina


def tiles(person):
    """The words on each, by its name."""
    html = person.page()
    found = re.findall(r'<button class="tile.*?<b>(.*?)</b>(.*?)</button>', html, re.DOTALL)
    return {unescape(name): unescape(rest) for name, rest in found}


def sheet(person, name, **page):
    table, id = person.table, person.table.ids[name]
    with table.client.websocket_connect(table.socket_path, headers=bearer(person.key)) as socket:
        socket.send_json({"selected": id, "page": {"creature": id, **page}})
        while f'id="page-{id}' not in (html := socket.receive_text()):
            pass
    return unescape(re.search(r'<section id="page-.*?</section>', html, re.DOTALL)[0])


def test_pins_come_first_and_then_strikes_actions_items_and_spells(gm, mina):
    mina.do("learn", "Hero", ability=BOLT)
    mina.do("learn", "Hero", ability={"name": "Tonic", "traits": ["consumable"], "healing": "1d8", "per_day": 2})
    mina.do("learn", "Hero", abilities=["Rage", "Bravery", "Nimble Dodge"])
    assert list(tiles(mina)) == ["Sword", "Rage", "Tonic", "Bolt"]
    for name in ("trip", "Bolt"):
        mina.do("pin", "Hero", name=name)
    assert list(tiles(mina)) == ["Trip", "Bolt", "Sword", "Rage", "Tonic"]
    mina.do("pin", "Hero", name="Trip", pinned=False)
    assert gm["Hero"]["pins"] == ["Bolt"]
    mina.do("undo")
    assert gm["Hero"]["pins"] == ["Trip", "Bolt"]
    assert [mina.refused("pin", "Hero", name=name) for name in ("Bravery", "Juggle")] == [
        "no_button",
        "no_such_ability",
    ]


def test_a_scroll_with_several_forms_waits_on_the_sheet(gm, mina):
    for spell in ("Force Barrage", "Fear"):
        gm.do("set_item", "Hero", item=f"Scroll of {spell}", count=1)
    assert list(tiles(mina)) == ["Sword", "Scroll of Fear"]
    assert "<b>+3</b> <small>Items" in mina.page()


def test_a_pin_follows_a_new_name_and_goes_with_its_ability(gm, mina):
    mina.do("learn", "Hero", ability=BOLT)
    mina.do("pin", "Hero", name="Bolt")
    mina.do("learn", "Hero", ability=BOLT | {"name": "Spark"}, replaces="Bolt")
    assert gm["Hero"]["pins"] == ["Spark"]
    mina.do("forget", "Hero", ability="Spark")
    assert gm["Hero"]["pins"] == []


def test_pins_outlast_another_encounter_and_another_import(gm):
    mina = gm.join()
    gm.ids["Tamsin"] = mina.imports(character(spellCasters=[caster("Bless")]))["id"]
    gm.do("add_party", at=[5, 5])
    mina.do("pin", "Tamsin", name="Bless")
    gm.prepare()
    gm.show()
    gm.do("add_party", at=[5, 5])
    mina.imports(character("Tamsin", 4, spellCasters=[caster("Bless")]))
    assert (gm["Tamsin"]["level"], gm["Tamsin"]["pins"]) == (4, ["Bless"])


def test_a_button_shows_its_uses_and_present_bonus_or_why_it_cannot_be_used(gm, mina):
    mina.do("learn", "Hero", ability={"name": "Tonic", "aim": "self", "healing": "1d8", "per_day": 2})
    gm.do("start_combat")
    mina.do("cast", "Hero", ability="Tonic")
    mina.do("strike", "Hero", strike="Sword", target="Ogre")
    now = tiles(mina)
    assert "1 of 2 left" in now["Tonic"] and ">+5<" in now["Sword"]
    mina.do("cast", "Hero", ability="Tonic")
    assert "Tonic has been used up for today." in tiles(mina)["Tonic"]
    gm.do("set_condition", "Hero", name="paralyzed")
    assert all("Hero cannot do that: Paralyzed." in words for words in tiles(mina).values())


def test_the_gm_has_every_action_of_the_active_monster(gm, mina):
    names = [f"Trick {number}" for number in range(12)]
    gm.do("edit_creature", "Ogre", abilities=[{"name": name, "text": "A trick."} for name in names])
    gm.do("start_combat")
    gm.next()
    assert list(tiles(gm)) == ["Club", *names]
    assert list(tiles(mina)) == ["Sword"]


def test_a_monster_has_a_short_list_of_spells_whole_and_a_long_one_counted(gm, mina):
    def bar_with(count):
        gm.do("edit_creature", "Ogre", abilities=[BOLT | {"name": f"Bolt {number}"} for number in range(count)])
        html = gm.page()
        return len(tiles(gm)) - 1, re.findall(r'class="more-spells".*?<b>\+(\d+)', html)

    gm.do("start_combat")
    gm.next()
    assert bar_with(10) == (10, [])
    shown, [more] = bar_with(40)
    assert shown + int(more) == 40


def test_a_spell_prepared_at_two_ranks_is_cast_at_the_one_that_it_is_listed_under(gm, mina):
    mina.do("learn", "Hero", ability=BOLT | {"prepared": [1, 2]})
    assert sheet(mina, "Hero", tab="spells").count("<b>Bolt</b>") == 2
    second = sheet(mina, "Hero", tab="spells", group="2")
    (command,) = re.findall(r'"command":(\{.*?\})', second)
    assert "2d6 fire" in second
    mina.do(**json.loads(command), targets=["Ogre"])
    assert gm["Hero"]["slots"] == {"1": 1, "2": 1}


def test_a_private_effect_changes_no_page_of_a_players_sheet(gm, mina):
    mina.do("learn", "Hero", ability=BOLT | {"check": {"save": "will"}})
    before = [sheet(mina, "Hero", tab=tab) for tab in ("actions", "spells")]
    curse = {"modifiers": [{"to": "everything", "value": -1}], "conditions": {"paralyzed": 1}}
    gm.do("add_effect", name="Curse", target="Hero", private=True, **curse)
    assert [sheet(mina, "Hero", tab=tab) for tab in ("actions", "spells")] == before
    assert "Paralyzed" in sheet(gm, "Hero", tab="spells")


def test_a_player_can_open_no_page_of_a_foe(gm, mina):
    gm.do("learn", "Ogre", ability=BOLT)
    assert "Bolt" in sheet(gm, "Ogre", tab="spells")
    assert [tab for tab in ("actions", "spells") if re.search("Bolt|Club", sheet(mina, "Ogre", tab=tab))] == []


@pytest.mark.parametrize(
    ("fields", "level"),
    [
        ({"damage": "1d6"}, "full"),
        ({"damage": "1d6", "description": [{"text": "Deal 1d6.", "accounted_for": True}]}, "full"),
        ({"damage": "1d6", "text": "And it glows."}, "part"),
        ({"check": {"save": "will"}, "outcomes": {"failure": {"text": "It dances."}}}, "part"),
        ({"damage": "1d6", "description": [{"text": "Deal 1d6, and drink the blood."}]}, "part"),
        ({"description": [{"text": "1d6", "damage": "1d6"}]}, "none"),
        ({"rules": [{"kind": "remind", "to": "attack", "text": "Look up."}]}, "none"),
        ({"rank": 1, "name_only": True}, "none"),
    ],
)
def test_an_ability_is_as_automated_as_what_it_leaves_to_the_table(fields, level):
    assert Ability(name="Trick", **fields).automation == level


def test_a_spell_above_every_slot_takes_no_place_on_the_hotbar(mina):
    mina.do("learn", "Hero", ability=BOLT)
    mina.do("learn", "Hero", ability=BOLT | {"name": "Storm", "rank": 5})
    assert list(tiles(mina)) == ["Sword", "Bolt"]


def test_a_character_with_forty_actions_keeps_room_for_items_and_spells_and_is_told_of_the_rest(gm, mina):
    tricks = [{"name": f"Trick {number}", "text": "A trick."} for number in range(40)]
    gm.do("edit_creature", "Hero", abilities=[*tricks, {"name": "Tonic", "traits": ["consumable"]}, BOLT])
    mina.do("pin", "Hero", name="Trick 39")
    shown = list(tiles(mina))
    assert shown[:3] + shown[-2:] == ["Trick 39", "Sword", "Trick 0", "Tonic", "Bolt"] and len(shown) < 14
    assert f"<b>+{43 - len(shown)}</b>" in mina.page()


def test_a_caster_whose_strikes_fill_a_row_still_has_spells_on_the_hotbar(gm, mina):
    spells = [BOLT | {"name": f"Bolt {number}"} for number in range(40)]
    gm.do("edit_creature", "Hero", strikes=[strike(f"Long Sword {number}") for number in range(4)], abilities=spells)
    assert {"Bolt 0", "Bolt 1", "Bolt 2"} < set(tiles(mina))


def test_a_bards_composition_has_a_button_however_many_spells_it_knows(gm):
    mina = gm.join()
    mina.imports(eight_classes()[0])
    gm.do("add_party", at=[5, 5])
    assert "Courageous Anthem" in tiles(mina)


def test_a_spell_of_many_forms_is_one_row_and_counts_as_one(gm, mina):
    mina.do("learn", "Hero", spells=["Animal Form", "Heal"])
    page = sheet(mina, "Hero", tab="spells")
    assert re.findall(r'<details class="forms".*?<b>(.*?)</b>', page) == ["Animal Form"]
    assert "Animal Form (bear)" in page
    assert 'aria-label="Spells 2"' in mina.page()


def test_a_feat_reads_with_its_number_at_this_level_and_is_never_cut_off_mid_rule(gm, mina):
    gm.do("edit_creature", "Hero", level=9)
    rule = {"kind": "modify", "to": "speed", "value": "5 * floor(@self.level / 2)"}
    mina.do("learn", "Hero", ability={"name": "Long Legs", "passive": True, "rules": [rule]})
    mina.do("learn", "Hero", abilities=["Expert Strikes"])
    [gist] = re.findall(r'class="gist">(.*?)<', sheet(mina, "Hero", tab="feats"))
    assert "+20" in gist and "level" not in gist
    assert "brawling" in sheet(mina, "Hero", tab="feats", unfolded="Expert Strikes")
