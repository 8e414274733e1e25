"""The numbers and buttons that the server draws: they are those that are used, and they tell no secret."""

import re
from html import unescape
from typing import get_args
from unittest.mock import patch

import pytest

from app.encounter.model.moment import Moment
from app.web.layers import prompts
from app.web.render import readouts
from tests.support.table import ok, strike

SWORD, AXE = strike(), strike("Axe", 9, "1d12 slashing")


@pytest.fixture
def mina(gm):
    mina = gm.join()
    hero = {"ac": 20, "hp": 40, "hero_points": 1, "skills": {"athletics": 7}, "strikes": [SWORD, AXE]}
    gm.add("Hero", [5, 5], seat=mina.seat, initiative=20, rolls_unaided=True, **hero)
    gm.add("Ogre", [6, 5], initiative=10, ac=15, hp=100, strikes=[SWORD])
    gm.do("start_combat")
    return mina


def screen(person):
    return person.request("GET", f"/encounters/{person.table.encounter['id']}").text


def stat_block(person, name):
    table = person.table
    html = person.request("GET", f"/dialogs/{table.encounter['id']}/stat-block?creature={table.ids[name]}").text
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def amending(person):
    buttons = "".join(re.findall(r'<footer class="amend".*?</footer>', screen(person), re.DOTALL))
    return buttons + person.request("GET", f"/dialogs/{person.table.encounter['id']}/amend").text


def aimed_at(person, name, **question):
    targets = person.preview("targets", "Hero", **question)["targets"]
    return next(each for each in targets if each["creature"] == person.table.ids[name])


def test_a_stat_block_shows_present_numbers_and_a_player_none_that_are_private(gm, mina):
    save = {"save": "reflex", "dc": 23}
    breath = {"name": "Breath", "check": save, "description": [{"text": "DC 23 basic Reflex", "check": save}]}
    gm.do("learn", "Hero", ability=breath)
    gm.do("set_condition", "Hero", name="frightened", value=2)
    curse = [{"to": "everything", "value": -1, "type": "untyped"}, {"to": "speed", "value": -10}]
    gm.do("add_effect", name="Jinxed", target="Hero", modifiers=curse, private=True)
    for person, shown in (
        (mina, ("AC 18", "Athletics +5", "Will -2", "Speed 25 ft", "Sword +8", "DC 21 basic Reflex")),
        (gm, ("AC 17", "Athletics +4", "Will -3", "Speed 15 ft", "Sword +7", "DC 20 basic Reflex")),
    ):
        text = stat_block(person, "Hero")
        assert [each for each in shown if each not in text] == []
    assert 'title="+10, Frightened -2"' in screen(mina)
    assert "Jinxed" not in screen(mina)


@pytest.mark.skipif("config.getoption('--recompute')", reason="that mode works everything out again")
def test_a_move_works_out_no_panels_numbers_again(gm, mina):
    screen(mina)
    with patch.object(readouts, "strike_offer", wraps=readouts.strike_offer) as worked_out:
        mina.do("move", "Hero", to=[5, 6])
        gm.do("place_creature", "Ogre", at=[6, 6])
        screen(mina)
        assert not worked_out.called
        mina.do("strike", "Hero", target="Ogre", strike="Sword")
        assert 'title="+10, Multiple attack -5"' in screen(mina)
        assert worked_out.called


def test_a_number_that_hangs_on_where_others_stand_follows_them(gm, mina):
    near = {"to": "attack", "value": 1, "when": [{"lte": ["source:distance", 5]}]}
    gm.do("add_effect", name="Goaded", source="Ogre", target="Hero", modifiers=[near])
    assert 'title="+10, Goaded +1"' in screen(mina)
    gm.do("place_creature", "Ogre", at=[9, 5])
    assert 'title="+10, Goaded +1"' not in screen(mina)


def test_the_preview_of_each_strike_of_an_ability_is_what_is_rolled(gm, mina):
    mina.do("learn", "Hero", abilities=["Double Slice"])
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=1)
    choices = {"ability": "Double Slice", "strikes": ["Axe", "Sword"], "bonus": 1}
    previewed = [each["bonus"] for each in aimed_at(mina, "Ogre", **choices)["rolls"]]
    events = ok(mina.send("cast", "Hero", targets=["Ogre"], **choices))["events"]
    assert previewed == [each["total"] - each["die"] for each in events if each["type"] == "strike"] == [5, 4]


def test_a_charge_is_previewed_from_where_it_would_end(gm, mina):
    mina.do("learn", "Hero", abilities=["Sudden Charge"])
    gm.add("Wolf", [12, 8], ac=10)
    gm.add("Friend", [13, 8], side="party", strikes=[SWORD])
    gm.add("Archer", [25, 5])
    assert aimed_at(mina, "Wolf", ability="Sudden Charge", to=[11, 8])["flanker"] == gm.ids["Friend"]
    assert aimed_at(mina, "Wolf", ability="Sudden Charge", to=[12, 7])["flanker"] is None
    assert aimed_at(mina, "Wolf", ability="Sudden Charge")["refusal"] is None
    assert "100 ft away" in aimed_at(mina, "Archer", ability="Sudden Charge")["refusal"]


def test_a_ticked_chip_is_in_the_previewed_bonus_and_can_be_ticked_on_the_card(gm, mina):
    plain, ticked = (aimed_at(mina, "Ogre", ability="Demoralize", tick=tick) for tick in ([], ["Demoralize"]))
    assert (plain["bonus"], ticked["bonus"], ticked["chips"]) == (0, -4, plain["chips"])
    mina.do("cast", "Hero", ability="Demoralize", targets=["Ogre"])
    assert "Apply Demoralize" in amending(mina)


def test_a_players_amending_buttons_are_for_their_own_rolls_and_no_secret_changes_them(gm, mina):
    gm.add("Lurker", [5, 6], hidden=True, hp=50)
    jinx = {"kind": "roll-twice", "to": "reflex", "luck": "misfortune"}
    gm.do("add_effect", name="Jinx", target="Hero", rules=[jinx], private=True)
    blast = {"name": "Blast", "check": {"save": "reflex", "dc": 40}, "damage": "4 fire"}
    gm.do("act", "Ogre", **blast, area={"shape": "emanation", "feet": 10}, override=True)
    buttons = amending(mina)
    assert "Hero Point" in buttons and "Halve" in buttons
    assert "Lurker" not in buttons and "off the targets" not in buttons
    assert "Take Lurker off the targets" in amending(gm)
    gm.do("damage", "Lurker", amount=3)
    assert amending(mina) == buttons


def test_a_descriptions_button_shows_the_dice_that_it_rolls(gm, mina):
    passages = [{"text": "2 fire", "damage": "2 fire"}, {"text": " and "}, {"text": "embers", "damage": "1 fire"}]
    spark = {"name": "Spark", "rank": 1, "traits": ["focus"], "damage": "2 fire", "heighten": {"damage": "3 fire"}}
    gm.do("edit_creature", "Hero", level=5)
    gm.do("set_pools", "Hero", focus=0)
    gm.do("learn", "Hero", ability=spark | {"description": passages})
    assert "8 fire and embers (1 fire)" in stat_block(mina, "Hero")
    mina.do("cast", "Hero", ability="Spark", button=0, targets=["Ogre"])
    assert gm["Ogre"]["hp"] == 92


def test_a_reaction_to_a_settled_check_is_put_to_its_player(gm, mina):
    jeer = {"name": "Jeer", "reaction": True, "aim": "self", "triggers": [{"moment": "check-ends", "about": "enemy"}]}
    mina.do("learn", "Hero", ability=jeer)
    gm.do("strike", "Ogre", target="Hero", strike="Sword", die=2, override=True)
    assert "Ogre's check is settled." in unescape(screen(mina))


def test_every_moment_has_words_for_its_prompt():
    assert prompts._TRIGGERS.keys() == set(get_args(Moment))


def test_a_resistance_that_the_sheet_and_a_feat_both_give_is_listed_once(gm, mina):
    gm.do("edit_creature", "Hero", resistances=["fire 4"])
    rule = {"kind": "defend", "against": "fire", "value": 4}
    gm.do("learn", "Hero", ability={"name": "Hearth Born", "passive": True, "rules": [rule]})
    assert "Resists fire 4 Speed" in stat_block(mina, "Hero")


def test_what_takes_minutes_shows_its_time_and_not_one_action(gm, mina):
    gm.do("learn", "Hero", ability={"name": "Long Prayer", "rounds": 100})
    assert "Long Prayer 10 min" in stat_block(mina, "Hero")


def test_a_condition_that_is_lessened_is_not_listed_as_a_resistance(gm, mina):
    gm.do("learn", "Hero", abilities=["Bravery"])
    text = stat_block(mina, "Hero")
    assert "Whenever it becomes frightened, the value is 1 lower." in text and "Resists" not in text
