"""A fight with no arithmetic left to the table. Each total is worked out in a comment."""

from playwright.sync_api import expect

from tests.support.browser import middle
from tests.support.table import strike


def test_a_flanked_strike_a_fireball_a_knock_out_a_heal_and_an_undo(table, gm, screens):
    seat, joon = table.join(), table.join("Joon")
    table.add("Fighter", [9, 5], seat=seat.seat, initiative=30, ac=18, hp=30, saves={"reflex": 7}, strikes=[strike()])
    table.add("Rogue", [11, 5], seat=joon.seat, initiative=1, hp=40, saves={"reflex": 10})
    table.add("Wizard", [10, 11], side="party", initiative=25, spell_dc=20, slots={"3": 1})
    table.add("Cleric", [7, 1], side="party", initiative=15)
    table.add("Ogre", [10, 5], initiative=20, ac=20, hp=100, resistances=["fire 5"], strikes=[strike()])
    table.wall([8, 7], [9.9, 7])
    table.do("learn", "Cleric", spells=["Heal"])
    table.do("start_combat")
    mina = screens().open(seat.url).live()

    # 8 + 10 hits AC 20 only because flanking makes it 18. 100 - 9 = 91.
    mina.press("Sword", "#bar")
    mina.point_at(middle((10, 5)))
    mina.shows(".parts", "Flanked -2")
    expect(mina.page.locator(".aim-lines.shown .flank-line").last).to_be_visible()
    mina.roll_by_hand("[data-options=target]", 8, 9)
    mina.click(middle((10, 5)))
    gm.shows("#log", "18 = d20 (8) +10, against AC 18 (-2 flanked)")
    mina.press("End Turn")

    gm.shows("#bar .who", "Wizard")
    gm.press("Spells", "#bar")
    gm.press("Add a spell", "#sheet")
    gm.fill("Add a spell", "Fireball")
    gm.press("Close", "dialog")
    gm.press("Fireball", "#sheet")
    gm.page.get_by_text("Real dice and height").click()
    gm.fill("Damage", 21, "[data-options=spell]")
    gm.page.locator("[data-options=spell]").get_by_text("Real saves").click()
    gm.point_at((10.4, 7.6))
    gm.shows("#callout", "4 caught")
    # The ogre's 12 fails DC 20: 21 less its resistance of 5 is 16, and 91 - 16 = 75. The wizard's 20 succeeds.
    gm.fill("Ogre", 12, "[data-options=spell]")
    gm.fill("Wizard", 20, "[data-options=spell]")
    gm.click((10.4, 7.6))
    # The wall gives the fighter cover: 11 + 7 + 2 = 20 succeeds, and half of 21 is 10. 30 - 10 = 20.
    mina.shows("#prompts", "Cover +2")
    mina.fill("A real d20", 11, "#prompts")
    mina.press("Roll", "#prompts")
    mina.shows("#log", "20 = d20 (11) +7 +2 cover")
    # The GM answers for the rogue, whose natural 20 avoids it all.
    gm.shows("#prompts", "Reflex save for Rogue")
    gm.fill("A real d20", 20, "#prompts")
    gm.press("Roll", "#prompts")
    gm.shows("#log", "Rogue rolls Reflex: critical success.")
    assert [table[name]["hp"] for name in ("Ogre", "Fighter", "Rogue")] + [table["Wizard"]["slots"]] == [
        75,
        20,
        40,
        {"3": 0},
    ]
    gm.shows("#log", "6d6 fire = 21 fire, -5 resists fire")
    gm.press("End Turn")

    # 18 + 10 is AC 18 + 10, a critical hit: 2 x 12 drops the fighter's 20, to dying 2.
    gm.shows("#bar .who", "Ogre")
    gm.press("Sword", "#bar")
    gm.roll_by_hand("[data-options=target]", 18, 12)
    gm.click(middle((9, 5)))
    mina.click(middle((9, 5)))
    mina.shows("#sheet", "Dying 2")
    expect(mina.page.locator("#tokens .condition")).to_have_count(3)
    assert table.order == ["Wizard", "Fighter", "Ogre", "Cleric", "Rogue"]
    gm.press("End Turn")

    # 1d8 + 8 with a 5 is 13, which ends dying and leaves wounded 1.
    gm.shows("#bar .who", "Cleric")
    gm.press("Spells", "#bar")
    gm.press("Heal (30 ft)", "#sheet")
    gm.roll_by_hand("[data-options=target]", "", 13)
    gm.click(middle((9, 5)))
    mina.shows("#sheet [data-hp]", "13/30")
    assert table["Fighter"]["conditions"] == {"prone": True, "wounded": 1}
    gm.press("Undo")
    mina.shows("#sheet [data-hp]", "0/30")
    assert table["Fighter"]["conditions"] == {"prone": True, "unconscious": True, "dying": 2}


def test_home_made_abilities_basic_actions_selections_and_chat(table, gm):
    table.add("Drake", [8, 5], initiative=20, skills={"athletics": 30})
    table.add("Guard", [9, 5], side="party", initiative=10, hp=30)
    table.add("Squire", [9, 8], side="party", initiative=5, hp=30)
    table.do("start_combat")
    gm.press("Actions", "#bar")
    gm.press("Shove", "#sheet")
    gm.roll_by_hand("[data-options=target]", 10, "")
    gm.click(middle((9, 5)))
    gm.sees("Guard", (11, 5))

    gm.press("Make your own")
    gm.fill("Name", "Breath")
    for part in ("Area", "Damage", "Recharge, in rounds"):
        gm.fill("Add a part…", part)
    for label, value in {"Shape": "Line", "Feet": 30, "Damage": "7 acid", "Recharge": "1d4"}.items():
        gm.fill(label, value, "dialog .controls")
    gm.press("Add to the list")
    gm.shows("#log", "Drake is edited.")
    gm.press("Breath", "#bar")
    gm.click(middle((12, 5)))
    gm.shows("#log", "Guard takes 7 acid damage.")

    gm.click(middle((11, 5)))
    gm.page.keyboard.down("Shift")
    gm.click(middle((9, 8)))
    gm.page.keyboard.up("Shift")
    gm.shows("#sheet", "2 creatures")
    gm.fill("Amount", 4, "#sheet")
    gm.press("Damage", "#sheet")
    gm.shows("#log", "Squire takes 4 damage.")
    assert table["Guard"]["hp"] == 19
    gm.fill("Chat message", "/r 1d1+2", "#say")
    gm.page.keyboard.press("Enter")
    gm.shows("#chat", "1d1+2: 3 (1)")


def test_a_refused_form_comes_back_as_it_was_filled_in(table, gm):
    gm.press("Add a creature")
    gm.fill("Name", "Troll")
    gm.page.get_by_text("Saves, skills and defences").click()
    gm.fill("Weaknesses", "fire")
    gm.press("Place on the board")
    gm.using("put")
    gm.click(middle((9, 5)))
    gm.shows("#toasts", "write it like “fire 5”")
    gm.fill("Weaknesses", "fire 10")
    gm.press("Place on the board")
    gm.using("put")
    gm.click(middle((9, 5)))
    gm.shows("#sheet", "Weak fire 10")


def test_the_spell_list_casts_at_another_rank_and_cost(gm, table):
    table.add("Mage", [8, 5], initiative=20, slots={1: 1, 3: 1})
    table.do("learn", "Mage", ability={"name": "Blink", "rank": 1, "actions": 2, "aim": "self"})
    table.do("start_combat")
    gm.press("Spells", "#bar")
    gm.page.locator("#sheet").get_by_text("Heighten").click()
    gm.fill("Cast at rank", 3, "#sheet")
    gm.fill("Cost", "◆", "#sheet")
    gm.press("Blink", "#sheet")
    gm.shows("#log", "Blink rank 3")
    assert (table["Mage"]["actions_left"], table["Mage"]["slots"]) == (2, {"1": 1, "3": 0})
