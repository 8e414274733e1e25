"""The log's cards, as each viewer is sent them."""

import json
import re
from html import unescape

import pytest

from tests.support.table import ok, strike

SWORD = strike("Sword", 10, "1d8+4 slashing")
BLAST = {"name": "Blast", "check": {"save": "reflex", "dc": 15}, "damage": "4 fire, 2 cold"}


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Hero", [5, 5], seat=mina.seat, initiative=20, ac=20, hp=40, hero_points=1, strikes=[SWORD])
    gm.add("Ogre", [6, 5], initiative=10, ac=15, hp=30, strikes=[SWORD])
    gm.do("start_combat")
    return mina


def fetched(person, path):
    response = person.request("GET", path.format(person.table.encounter["id"]))
    assert response.status_code == 200, response.text
    return response.text


def cards(person, path="/encounters/{}"):
    return re.findall(r'<li id="[^"]*" class="entry.*?</li>', fetched(person, path), re.DOTALL)


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def rows(card):
    """As they read while they are folded."""
    return [words(each) for each in re.findall(r'class="target[^>]*><summary>(.*?)</summary>', card, re.DOTALL)]


def news(card):
    return json.loads(unescape(re.search(r'data-news="(.*?)"', card)[1]))


def test_an_action_and_the_answers_to_its_prompts_are_one_card_with_a_row_for_each_target(gm, mina):
    gm.add("Wolf", [7, 5], hp=30)
    before = len(cards(mina))
    gm.do("act", "Ogre", **BLAST, area={"shape": "emanation", "feet": 10}, faces={20: [15]}, override=True)
    mina.answer(True, die=14)
    *earlier, card = cards(mina)
    assert len(earlier) == before and words(card).startswith("Ogre Blast")
    assert rows(card) == [
        "? Wolf Reflex success 3 damage 2 fire 1 cold",
        "14 Hero Reflex 14 failure 6 damage 4 fire 2 cold",
    ]
    assert rows(cards(gm)[-1])[0].startswith("15 Wolf Reflex 15 vs DC 15 success")
    assert rows(cards(mina, "/dialogs/{}/history")[0]) == rows(card)
    assert news(card)["numbers"] == [[gm.ids["Hero"], "-6", "damaged"]]


@pytest.mark.parametrize("unseen", ["Lurker", "Ogre"])
def test_what_the_gm_does_unseen_while_a_prompt_is_open_does_not_split_the_card(gm, mina, unseen):
    gm.add("Lurker", [9, 9], hidden=True)
    before = len(cards(mina))
    gm.do("act", "Ogre", **BLAST, targets=["Hero"], actions=0, traits=["attack"], override=True)
    gm.do("edit_creature", unseen, perception=9)
    mina.answer(True, die=14)
    assert len(cards(mina)) == before + 1


def test_an_answer_is_undone_with_its_action_though_the_gm_did_something_unseen_between(gm, mina):
    gm.add("Lurker", [9, 9], hidden=True)
    gm.do("act", "Ogre", **BLAST, targets=["Hero"], override=True)
    gm.do("edit_creature", "Lurker", perception=9)
    mina.answer(True, die=14)
    gm.do("undo")
    assert (gm.asked, gm["Hero"]["hp"], gm["Lurker"]["perception"]) == (None, 40, 9)


def test_a_reaction_has_its_own_heading_on_the_card_of_what_provoked_it(gm, mina):
    gm.do("edit_creature", "Ogre", reactions=["reactive-strike"])
    mina.do("move", "Hero", to=[2, 5])
    gm.answer(True, die=12, damage=7)
    card = cards(mina)[-1]
    assert "Ogre reacts with Reactive Strike. Ogre Sword" in words(card) and "Hero Strides" in words(card)
    assert rows(card) == ["? → Hero vs AC 20 hit 7 slashing"]


def test_a_reaction_that_interrupts_a_spell_is_named_beside_its_strike_and_has_none_of_the_spells_tags(gm, mina):
    gm.do("edit_creature", "Ogre", reactions=["reactive-strike"])
    steps = [{"step": "give", "name": "Glowing", "effect": {"modifiers": [{"to": "save", "value": 1}]}}]
    glow = {"name": "Glow", "passive": True, "rules": [{"kind": "on", "moment": "action-ends", "do": steps}]}
    gm.do("learn", "Hero", ability=glow)
    mina.do("act", "Hero", **BLAST, traits=["manipulate"], targets=[gm.ids["Ogre"]])
    gm.answer(True, die=2)
    card = cards(mina)[-1]
    assert "Ogre reacts with Reactive Strike. Ogre Sword" in words(card) and "Glowing" in words(card)
    assert rows(card)[-1] == "? → Hero vs AC 20 miss"


def test_only_the_gm_sees_a_monsters_dice(gm, mina):
    gm.do("strike", "Ogre", target="Hero", strike="Sword", faces={20: [13], 8: [5]}, override=True)
    assert "1d8+4 slashing = 9 slashing" in words(cards(gm)[-1])
    assert news(cards(gm)[-1])["dice"] == [[gm.ids["Ogre"], 13, "success", None]]
    assert not re.search(r"1d8|\b13\b|\b23\b", words(cards(mina)[-1])) and "dice" not in news(cards(mina)[-1])


def test_a_critical_is_named_on_the_board(gm, mina):
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=20, damage=5)
    assert news(cards(mina)[-1])["dice"] == [[gm.ids["Hero"], 20, "critical_success", "critical hit"]]


def test_what_reaches_a_crowd_is_one_line_that_counts_no_hidden_creature(gm, mina):
    for x in range(4):
        gm.add(f"Rat {x}", [4 + x, 6], hidden=x == 0)
    hymn = {"name": "Hymn", "effect": {"modifiers": [{"to": "attack", "value": 1}]}, "duration": {"rounds": 2}}
    mina.do("act", "Hero", **hymn, area={"shape": "emanation", "feet": 30})
    assert (rows(cards(mina)[-1]), rows(cards(gm)[-1])) == (["4 creatures Hymn"], ["5 creatures Hymn"])


def test_many_saves_fold_into_a_count_of_their_degrees(gm, mina):
    for x in range(14):
        gm.add(f"Rat {x}", [x, 6], hp=30)
    gm.do("act", "Hero", **BLAST, area={"shape": "emanation", "feet": 60}, faces={20: [16] * 5 + [9] * 10})
    assert rows(cards(gm)[-1])[0] == "15 creatures failure \N{MULTIPLICATION SIGN} 10 success \N{MULTIPLICATION SIGN} 5"


def test_an_aura_that_reaches_a_crowd_and_its_end_are_a_line_each(gm, mina):
    for x in range(5):
        gm.add(f"Friend {x}", [3 + x, 6], side="party")
    gm.do("place_area", "Hero", name="Hymn", shape="emanation", feet=30, effect={}, duration={"rounds": 1})
    for _turn in range(7):
        gm.do("end_turn", gm.active)
    told = "".join(each for each in cards(mina) if "Hymn" in each)
    unfolded = words(re.sub(r"</summary>.*?</details>", "", told, flags=re.DOTALL))
    assert unfolded.count("Friend") <= 2 and "Hymn ends" in unfolded


def test_a_reminder_comes_with_the_buttons_of_its_text_for_its_user_alone(gm, mina):
    burn = {"name": "Burn", "aim": "self", "text": "It burns.", "description": [{"text": "2d6 fire", "damage": "2d6"}]}
    gm.do("learn", "Hero", ability=burn)
    mina.do("cast", "Hero", ability="Burn")
    card = cards(mina)[-1]
    url = unescape(re.search(r'hx-get="([^"]*/reminder[^"]*)"', card)[1])
    assert "It burns." in card and words(fetched(mina, url)) == "2d6 fire"
    assert fetched(gm.join("Joon"), url) == ""


def test_a_cards_controls_name_it_and_their_seat_and_go_when_a_newer_one_comes(gm, mina):
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=10, damage=5)
    card = cards(mina)[-1]
    seat, sent = re.search(r'class="hero-point[^"]*" data-seats="(.*?)" data-send="(.*?)"', card).groups()
    assert seat == mina.seat and json.loads(unescape(sent))["body"]["card"] in card.partition(">")[0]
    url = unescape(re.search(r'hx-get="([^"]*/amend\?[^"]*)"', cards(gm)[-1])[1])
    assert "Halve" in fetched(gm, url) and "Halve" not in fetched(mina, url)
    mina.do("move", "Hero", to=[5, 6])
    assert "Amend" not in "".join(cards(mina))


def test_always_rolling_for_me_uses_the_die_that_was_typed(gm, mina):
    gm.do("act", "Ogre", **BLAST, targets=["Hero"], override=True)
    mina.answer(True, unaided="true", die=17)
    assert rows(cards(mina)[-1])[0].startswith("17 Hero") and gm["Hero"]["rolls_unaided"]


def test_a_whisper_is_set_off_from_its_names(gm, mina):
    ok(gm.request("POST", f"{gm.table_path}/chat", json={"text": "/w Mina you notice"}))
    line = re.search(r'class="message whisper">(.*?)</li>', fetched(mina, "/encounters/{}"), re.DOTALL)[1]
    assert " ".join(re.sub(r"<[^>]*>", "", line).split()) == "GM to Mina: you notice"


def test_a_condition_that_runs_down_gets_a_line_with_the_value_that_each_viewer_knows(gm, mina):
    gm.do("set_condition", "Hero", name="frightened", value=2)
    gm.do("add_effect", name="Dread", target="Hero", conditions={"frightened": 4}, private=True)
    assert "Hero is down to Frightened 1." in mina.do("end_turn", "Hero")
    assert "Hero is down to Frightened 3." in gm.log()
    gm.do("end_turn", "Ogre")
    assert not [each for each in mina.do("end_turn", "Hero") if "down to" in each]
    assert "Hero is down to Frightened 2." in gm.log()


def test_typed_damage_and_overkill_are_credited_to_nobody(gm, mina):
    gm.do("damage", "Ogre", amount=22)
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=10, damage=12)
    [summary] = (each for each in ok(gm.send("end_combat"))["events"] if each["type"] == "combat_ended")
    assert summary["party"][0]["dealt"] == 8


def test_a_card_shows_how_much_of_its_ability_is_automated(gm, mina):
    ward = {"aim": "self", "actions": 0, "effect": {"modifiers": [{"to": "ac", "value": 1}]}}
    levels = {"full": ward, "part": ward | {"description": [{"text": "It hums."}]}, "none": {"aim": "self"}}
    for level, ability in levels.items():
        gm.do("learn", "Hero", ability=ability | {"name": level})
        mina.do("cast", "Hero", ability=level)
        assert re.findall(r'class="automation (\w+)', cards(mina)[-1]) == [level]


def test_a_pin_is_no_edit_and_is_marked_for_folding_as_a_move_is(gm, mina):
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=10, damage=5)
    assert mina.do("pin", "Hero", name="Sword") == ["Hero pins Sword."]
    gm.do("pin", "Ogre", name="Sword")
    mina.do("move", "Hero", to=[5, 6])
    mina.do("end_turn", "Hero")
    assert ["data-minor" in each for each in cards(mina)[-4:]] == [False, True, True, False]


def test_a_saves_button_gives_the_bonus_that_will_be_rolled_and_no_secret(gm, mina):
    knack = {"kind": "modify", "to": "reflex", "value": 2, "type": "status", "when": ["raining"]}
    gm.do("learn", "Hero", ability={"name": "Knack", "passive": True, "rules": [knack]})
    gm.do("add_effect", name="Curse", target="Hero", modifiers=[{"to": "reflex", "value": -1}], private=True)
    gm.do("act", "Ogre", **BLAST, area={"shape": "emanation", "feet": 10}, override=True)
    path = f"/dialogs/{gm.encounter['id']}/save-bonus?prompt={gm.view()['prompts'][0]['id']}"
    changes = {"tick": ["Knack"], "cover": "greater"}
    shown = [words(ok(each.request("POST", path, json=changes))["html"]) for each in (mina, gm, gm.join("Joon"))]
    assert shown == ["+6", "+5", ""]
    mina.answer(True, die=10, **changes)
    assert rows(cards(gm)[-1])[0].startswith("10 Hero Reflex 15")


def test_the_newest_card_in_brief_says_which_initiative_a_hero_point_would_reroll(gm, mina):
    gm.do("set_pools", "Hero", hero_points=1)
    gm.do("set_initiative", "Hero")
    html = mina.request("GET", f"/encounters/{gm.encounter['id']}").text
    assert re.search(r'class="latest">\s*<p class="target">Hero[^<]*nitiative', html)


def in_brief(person):
    """What a phone shows while its log is shut."""
    found = re.search(r'class="latest">(.*?)(<section|</p></div>)', fetched(person, "/encounters/{}"), re.DOTALL)
    return found and words(found[1])


def test_the_brief_card_shows_the_roll_that_its_hero_point_would_reroll(gm, mina):
    gm.do("edit_creature", "Hero", rolls_unaided=True)
    gm.add("Wolf", [7, 5], hp=30)
    gm.do("act", "Ogre", **BLAST, targets=["Hero", "Wolf"], override=True)
    assert "Hero Reflex" in in_brief(gm) and "Wolf" not in in_brief(gm)


def test_a_phone_is_shown_recall_knowledge_and_its_answer_and_the_gms_can_give_one(gm, mina):
    other = gm.join("Noor")
    mina.do("cast", "Hero", ability="Recall Knowledge", targets=["Ogre"])
    assert (in_brief(mina), in_brief(other)) == ("Hero uses Recall Knowledge.", None)
    assert in_brief(gm).endswith("Tell the party")
    gm.do("tell_party", "Ogre", lines=["It fears geese."])
    assert in_brief(mina) == in_brief(other) == "The party learns of Ogre: It fears geese."


def test_a_recharge_is_a_line_under_the_targets_and_no_row_of_its_own(gm, mina):
    gm.do("learn", "Hero", ability=BLAST | {"recharge": "1d4"})
    gm.do("cast", "Hero", ability="Blast", targets=["Ogre"])
    card = cards(gm)[-1]
    assert (len(rows(card)), "Ogre" in rows(card)[0]) == (1, True)
    assert words(card).index("Ogre") < words(card).index("Hero cannot use Blast for now.")


def test_a_row_names_the_condition_that_is_avoided_beside_the_damage_that_is_not(gm, mina):
    gm.do("edit_creature", "Ogre", immunities=["frightened"])
    gm.do("act", "Hero", name="Scare", damage="3 cold", effect={"conditions": {"frightened": 2}}, targets=["Ogre"])
    assert rows(cards(gm)[-1]) == ["Ogre 3 cold Avoids being frightened"]


def test_a_row_has_no_tag_for_a_poison_beside_its_stage_nor_for_an_immunity_that_ran_out_in_a_rest(gm, mina):
    venom = {"step": "afflict", "name": "Venom", "dc": 99, "stages": [{"conditions": {"clumsy": 1}}]}
    gm.do("act", "Hero", name="Sting", steps=[venom], targets=["Ogre"])
    assert rows(cards(gm)[-1])[-1].count("Venom") == 1
    gm.do("remove_creature", "Ogre")
    gm.do("end_combat")
    gm.do("edit_creature", "Hero", skills={"medicine": 9})
    gm.do("damage", "Hero", amount=3)
    gm.do("patch_up", faces={20: [2, 10], 8: [4, 4]})
    assert [row.count("Immune") for row in rows(cards(gm)[-1])] == [1, 1]
