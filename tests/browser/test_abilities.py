"""Abilities that run from data, used from the browser; and amending the newest card."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, middle
from tests.support.table import strike

SWORD, DAGGER = strike(), strike("Dagger", 10, "1d4+4 slashing", "agile")
AXE = strike("Axe", 10, "1d12+4 slashing")
FEATS = "Sudden Charge", "Double Slice", "Rage", "Hunt Prey", "Nimble Dodge", "Retributive Strike", "Bravery"
OGRE = middle((9, 5))


@pytest.fixture
def seat(table):
    seat = table.join()
    hero = {"ac": 21, "hp": 90, "level": 3, "hero_points": 2, "strikes": [SWORD, DAGGER, AXE], "shield": {}}
    table.add("Hero", [3, 5], seat=seat.seat, initiative=20, **hero)
    table.add("Ogre", [9, 5], initiative=10, ac=15, hp=100, strikes=[SWORD], resistances=["slashing 2"])
    return seat


def strike_by_hand(screen, button, square, die, damage):
    screen.press(button, "#bar")
    screen.using("target").roll_by_hand("[data-options=target]", die, damage)
    screen.click(square)


def test_a_heros_feats_and_a_monsters_abilities_are_used_from_the_screen(table, seat, gm, screens):
    table.add("Guard", [5, 6], initiative=5, hp=9, reactions=["reactive-strike"], strikes=[SWORD])
    table.add("Friend", [10, 5], side="party", initiative=1, ac=10, hp=50)
    table.do("learn", "Hero", abilities=FEATS)
    table.do("learn", "Ogre", abilities=["Ferocity", "Pack Attack"])
    table.do("start_combat")
    mina = screens().open(seat.url).live()

    mina.press("Rage", "#bar")
    expect(mina.page.locator("#bar [data-unusable]")).to_contain_text(["Rage", "Hunt Prey"])
    mina.press("Hunt Prey", "#bar")
    mina.shows("#toasts", "Hero cannot do that: Rage.")
    mina.press("Sudden Charge", "#bar")
    mina.using("target").point_at(OGRE)
    mina.shows("[data-options=target] .formulas", "Sword +10 · 1d8+6 slashing")
    mina.roll_by_hand("[data-options=target]", 10, 12)
    mina.click(middle((8, 5)))
    mina.click(OGRE)
    gm.shows(".prompt", "Hero is leaving a square.")
    gm.press("No", ".prompt")
    mina.shows("#log", "Ogre takes 10 slashing damage.")
    mina.sees("Hero", (8, 5))
    mina.press("End Turn")

    table.do("place_creature", "Guard", at=[8, 6])
    gm.shows(".who", "Ogre")
    strike_by_hand(gm, "Sword", middle((8, 5)), 12, 5)
    mina.shows(".prompt", "Ogre targets Hero.")
    mina.shows(".forecast", "Nimble Dodge: AC 21 → 23")
    mina.press("Yes", ".prompt")
    mina.shows("#log", "Ogre Strikes Hero with Sword: miss.")
    table.do("set_actions", "Hero", reaction_ready=True)
    table.do("place_creature", "Guard", at=[11, 5])
    table.add("Wolf", [11, 6], initiative=2)
    gm.press("Sword", "#bar")
    gm.using("target").point_at(middle((10, 5)))
    gm.shows("[data-options=target] .formulas", "Sword +5 · 1d8+4 slashing, 1d4 slashing")
    gm.roll_by_hand("[data-options=target]", 10, 12)
    gm.click(middle((10, 5)))
    mina.shows(".forecast", "Retributive Strike: Damage 12 → 7")
    mina.roll_by_hand(".prompt", 10, 6)
    mina.press("Dagger +10 1d4+5 slashing", ".prompt")
    mina.shows("#log", "Friend takes 7 slashing damage.")

    while table.active != "Hero":
        table.next()
    table.do("edit_creature", "Ogre", hp=2)
    mina.shows("#turn", "End Turn")
    mina.press("Double Slice", "#bar")
    mina.using("target").fill("Strike 2", "Axe", "[data-options=target]")
    mina.shows("[data-options=target] .formulas", "Axe +8 · 1d12+6 slashing")
    mina.roll_by_hand("[data-options=target]", 10, 9)
    mina.click(OGRE)
    gm.shows(".prompt", "Ogre is about to drop to 0 hit points.")
    gm.press("Yes", ".prompt")
    mina.shows("#log", "Hero Strikes Ogre with Axe")
    mina.shows("#log", "Ferocity")  # both Strikes are logged before the prompt is answered
    assert table["Ogre"]["hp"] == 1


def test_a_phone_hunts_prey_readies_a_step_and_amends_its_own_rolls(table, seat, gm, screens):
    table.do("learn", "Hero", abilities=["Hunt Prey", "Bravery"])
    table.do("learn", "Ogre", abilities=["Centipede Venom"])
    table.do("place_creature", "Hero", at=[7, 5])
    table.do("start_combat")
    phone = screens(PHONE).open(seat.url).live()
    phone.press("Hunt Prey", "#bar")
    phone.using("target").click(OGRE)
    gm.shows("#log", "Hero gains Hunt Prey.")
    phone.press("Ready", "#bar")
    phone.fill("Action", "Step")
    phone.fill("Trigger", "It roars")
    phone.press("Ready", "dialog")
    phone.press("Readied: Step")
    phone.using("square").click(middle((8, 5)))
    gm.sees("Hero", (8, 5))

    roar = {"name": "Roar", "traits": ["fear"], "check": {"save": "will", "dc": 15}, "targets": ["Hero"]}
    table.do("act", "Ogre", **roar, outcomes={"failure": {"effect": {"conditions": {"frightened": 2}}}})
    phone.fill("A real d20", 14, ".prompt")
    phone.press("Roll +0", ".prompt")
    expect(phone.page.locator("#bar .lowered").first).to_have_attribute("title", "+10, Frightened -1")
    phone.press("Amend", "#amending")
    phone.fill("Modifier", 1, ".rolls")
    phone.press("Add", "#amending .rolls")
    gm.shows("#log", "Mina amends Hero's check.adds +1")
    gm.shows("#log", "made better by Bravery")

    strike_by_hand(gm, "Sword", middle((8, 5)), 12, 20)
    phone.shows(".prompt", "Fortitude save for Hero")
    phone.press("Amend", "#amending")
    expect(phone.page.locator("#amending .rolls li")).to_have_count(1)
    phone.fill("Reduce by", 5, ".rolls")
    phone.press("Reduce", ".rolls")
    gm.shows("#log", "Hero takes 15 slashing damage.")
    phone.fill("A real d20", 2, ".prompt")
    phone.press("Roll +0", ".prompt")
    gm.shows("#log", "Hero is at stage 2 of Centipede Venom.")
    phone.press("Hero Point", "#amending")
    gm.shows("#log", "Hero spends a Hero Point to reroll the 2.")
    expect(phone.page.locator(".hero-point")).to_have_count(0)

    gm.press("Amend")
    gm.page.locator("#log .rolls summary", has_text="Ogre Strikes Hero").click()
    gm.press("critical failure", ".rolls")
    phone.shows("#log", "Ogre Strikes Hero with Sword: critical miss.")
    assert (table["Hero"]["hp"], table["Hero"]["hero_points"]) == (90, 2)


def test_a_step_that_needs_a_choice_asks_for_it_on_the_board(table, seat, gm):
    table.add("Wolf", [9, 6], ac=10, hp=30)
    options = [{"name": "Rest"}, {"name": "Pounce", "do": [{"step": "move"}, {"step": "strike"}]}]
    table.do(
        "learn", "Hero", ability={"name": "Whim", "aim": "self", "steps": [{"step": "choose", "options": options}]}
    )
    table.do("edit_creature", "Hero", seat=None)
    gm.click(middle((3, 5)))
    gm.press("Whim", "#bar")
    gm.press("Pounce", ".prompt")
    gm.using("answer").point_at(middle((12, 8)))
    gm.shows("#callout", "Hero cannot move that far with this action.")
    gm.click(middle((8, 5)))
    gm.shows(".prompt", "Whom does Hero Strike?")
    expect(gm.page.locator("#under .valid")).to_have_count(2)
    gm.click(middle((9, 6)))
    gm.shows("#log", "Hero Strikes Wolf with Sword")


def test_a_readied_spell_is_aimed_and_the_gm_amends_its_card(table, seat, gm):
    table.add("Wolf", [10, 5], hp=30, initiative=1)
    lucky = {"kind": "modify", "to": "reflex", "value": 3, "when": ["wearing-wool"]}
    table.do("learn", "Ogre", ability={"name": "Fleece", "passive": True, "rules": [lucky]})
    puff = {"name": "Puff", "rank": 1, "area": {"shape": "burst", "feet": 10}, "damage": "8 fire"}
    table.do("learn", "Hero", ability=puff | {"check": {"save": "reflex", "dc": 15}})
    table.do("start_combat")
    table.do("ready", "Hero", action="Puff", trigger="They come")
    gm.shows(".who", "Ogre")
    gm.press("Passives", "#sheet")
    gm.shows("#sheet", "Fleece")
    gm.click(middle((3, 5)))
    gm.press("Readied: Puff")
    gm.using("spell").point_at((10, 5))
    gm.page.get_by_text("Real saves").click()
    gm.fill("Ogre", 13, "[data-options=spell]")
    gm.click((10, 5))
    gm.shows("#log", "Ogre takes 8 fire damage.")
    for button, told in (
        ("Take Wolf off the targets", "The GM takes Wolf off the targets."),
        ("Apply Fleece", "Ogre takes 4 fire damage."),
        ("Halve", "Ogre takes 2 fire damage."),
        ("Leave out Fleece", "Ogre takes 4 fire damage."),
    ):
        gm.press("Amend")
        gm.press(button, ".rolls")
        gm.shows("#log", told)
        expect(gm.page.locator(".rolls li")).to_have_count(0)
    assert (table["Ogre"]["hp"], table["Wolf"]["hp"]) == (96, 30)


def test_the_way_of_a_charge_and_the_skill_for_aid_are_chosen_in_the_panel(table, seat, screens):
    table.add("Friend", [9, 7], side="party", initiative=1, hp=50)
    table.do("edit_creature", "Hero", speed=5, speeds={"fly": 30}, skills={"medicine": 17})
    table.do("learn", "Hero", abilities=["Sudden Charge"])
    table.do("start_combat")
    mina = screens().open(seat.url).live()
    mina.press("Sudden Charge", "#bar")
    mina.using("target").page.locator(".weapons").get_by_label("Way").select_option("Fly")
    mina.shows("[data-options=target] .formulas", "Sword +10")
    mina.click(OGRE)
    mina.sees("Hero", (8, 5))

    mina.press("Actions", "#bar")
    mina.press("Aid", "#sheet")
    mina.using("target").page.locator(".weapons").get_by_label("Roll").select_option("Medicine")
    mina.point_at(middle((9, 7)))
    mina.shows("[data-options=target] .formulas", "Aid +17")
    mina.click(middle((9, 7)))
    mina.shows("#log", "Medicine")
