import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, middle
from tests.support.chores import start_the_fight
from tests.support.table import ok, strike


@pytest.fixture
def seat(table):
    seat = table.join()
    strikes = [strike(), strike("Bow", 8, "1d6 piercing", range_increment=20)]
    table.add(
        "Fighter", [9, 5], seat=seat.seat, initiative=10, ac=18, hp=30, reactions=["reactive-strike"], strikes=strikes
    )
    table.add("Goblin", [7, 4], initiative=20, ac=15, hp=20, strikes=[strike("Knife", 7)])
    return seat


@pytest.fixture
def mina(screens, seat):
    return screens().open(seat.url).live()


def test_three_rounds_with_a_prompt_in_the_middle_of_a_monsters_move(table, gm, mina):
    start_the_fight(gm)
    gm.shows(".slot.active", "Goblin")
    gm.pick_up("Goblin", (12, 4))
    gm.shows("#callout", "25 ft · ◆ · provokes")
    expect(gm.page.locator("#under .stride")).to_have_count(3)
    gm.page.mouse.up()
    mina.sees("Goblin", (8, 4))
    gm.shows("#prompts", "Mina is being asked")
    mina.roll_by_hand("#prompts", 12, 6)
    mina.press("Sword", "#prompts")
    mina.sees("Goblin", (12, 4))
    gm.shows("#sheet [data-hp]", "14/20")
    gm.press("End Turn")

    mina.shows(".slot.active", "Fighter")
    mina.press("Sword", "#bar")
    expect(mina.page.locator("#under .invalid")).to_have_count(1)
    mina.point_at(middle((12, 4)))
    mina.shows("#callout", "Goblin is 15 ft away; Sword reaches 5 ft.")
    mina.press("Bow", "#bar")
    expect(mina.page.locator("#under .increment")).to_have_count(6)
    mina.roll_by_hand("[data-options=target]", 10, 4)
    mina.click(middle((12, 4)))
    mina.shows("#log", "18 = d20 (10) +8")
    mina.press("Actions", "#bar")
    mina.press("Another activity")
    mina.fill("Action, activity or spell", "Taunt")
    mina.choose("One target")
    mina.choose("It leaves an effect")
    mina.fill("Condition", "Off-guard")
    mina.press("Do it")
    expect(mina.page.locator("#under .valid")).to_have_count(2)
    mina.click(middle((12, 4)))
    gm.shows("#order", "Taunt · 1 round")
    expect(gm.page.locator("#tokens .off-guard")).to_have_count(1)
    mina.press("End Turn")

    gm.shows(".slot.active", "Goblin")
    gm.press("Delay")
    mina.shows("#log", "Taunt ends on Goblin: its time ran out.")
    gm.page.locator(".slot", has_text="Goblin").click()
    gm.press("Act next")
    mina.press("Ready", "#bar")
    mina.fill("Trigger", "It comes near")
    mina.press("Ready", "dialog")
    gm.shows(".slot.active", "Goblin")
    gm.move("Goblin", (10, 5))
    mina.sees("Goblin", (10, 5))
    mina.press("Readied: Sword")
    mina.roll_by_hand("[data-options=target]", 20, 5)
    mina.click(middle((10, 5)))
    gm.shows("#log", "Goblin dies.")
    gm.press("End Turn")
    mina.shows(".round b", "3")
    assert (table["Goblin"]["hp"], table.active) == (0, "Fighter")


def test_the_gm_does_it_anyway_adds_waypoints_and_reorders(table, seat, gm):
    start_the_fight(gm)
    gm.shows(".slot.active", "Goblin")
    gm.move("Fighter", (9, 8))
    gm.shows("#toasts", "It is not Fighter's turn.")
    gm.press("Do it anyway")
    gm.sees("Fighter", (9, 8))
    gm.pick_up("Goblin", (7, 1))
    gm.page.keyboard.press("Space")
    gm.point_at(middle((9, 1)))
    gm.shows("#callout", "25 ft")
    gm.page.mouse.up()
    gm.shows("#log", "Goblin Strides 25 ft.")
    gm.page.locator(".slot").last.drag_to(gm.page.locator(".slot").first, target_position={"x": 3, "y": 9})
    expect(gm.page.locator(".slot").first).to_contain_text("Fighter")
    gm.press("Action 2", "#bar")
    gm.shows("#log", "Goblin is corrected. Actions: 1")
    gm.press("History")
    gm.page.locator("dialog .entry", has_text="Fighter Strides").get_by_role("button").click()
    gm.sees("Fighter", (9, 5))


def test_reach_the_ruler_areas_effects_and_forced_movement(table, seat, gm):
    gm.click(middle((7, 4)))
    expect(gm.page.locator("#reach path")).to_have_attribute("d", "M6 3H9V6H6V3Z")
    gm.press("Show every foe's reach")
    expect(gm.page.locator("#threats path")).to_have_attribute("d", "M6 3H9V6H6V3Z")
    gm.press("Add effect")
    gm.fill("Name", "Hex")
    gm.fill("Lasts", "End of the next turn of")
    gm.fill("Creature", "Fighter", "dialog .takes-creature")
    gm.press("Add effect", "dialog")
    gm.shows("#sheet", "ends after Fighter's next turn")
    gm.press("More", "#sheet")
    gm.press("Push or pull")
    gm.fill("Feet", 10, "[data-options=force]")
    gm.click(middle((7, 9)))
    gm.sees("Goblin", (7, 6))

    gm.press("Ruler")
    gm.drag(middle((10, 1)), middle((13, 4)))
    gm.shows("#callout", "20 ft")
    gm.press("Place an area")
    gm.choose("Cone")
    gm.click(middle((12, 6)))
    gm.shows("#sheet", "20-ft cone")
    assert table.caught() == {"Fighter"}
    handle = gm.page.locator("[data-area] circle").bounding_box()
    gm.page.mouse.move(handle["x"] + 8, handle["y"] + 8)
    gm.page.mouse.down()
    gm.point_at(middle((7, 1)))
    gm.page.mouse.up()
    gm.shows("#sheet", "Nobody is in it.")
    gm.press("Remove")
    expect(gm.page.locator("#areas .area")).to_have_count(0)


def test_the_gm_edits_a_creature_and_flies_it(table, seat, gm):
    gm.click(middle((7, 4)))
    gm.press("More", "#sheet")
    gm.press("Edit")
    gm.page.get_by_text("Sight, Speeds and more").click()
    table.do("damage", "Goblin", amount=3)
    gm.fill("Fly", 40)
    gm.press("Add a Strike")
    row = "[data-rows=strikes] > :last-child"
    for label, value in {"Strike": "Bite", "Bonus": 5, "Damage": "1d6 piercing", "Traits": "agile, reach 10"}.items():
        gm.fill(label, value, row)
    gm.press("Save")
    gm.shows("#bar", "Bite")
    assert (table["Goblin"]["hp"], table["Goblin"]["strikes"][1]["traits"]) == (17, ["agile", "reach-10"])
    gm.fill("How a drag moves it", "Fly", "#bar")
    gm.fill("Elevation to end at", 10, "#bar")
    gm.move("Goblin", (10, 2))
    gm.shows("#tokens", "+10 ft")


def test_a_phone_catches_up_drags_by_touch_and_pinches(table, seat, screens):
    phone = screens(PHONE)
    table.do("start_combat")

    def play_on_while_it_loads(route):
        table.do("move", "Goblin", to=[7, 2])
        table.next()
        route.continue_()

    phone.page.route("**/js/screen.js", play_on_while_it_loads)
    phone.open(seat.url).live().sees("Goblin", (7, 2))
    phone.shows(".slot.active", "Fighter")

    phone.swipe(middle((9, 5)), middle((11, 7)))
    phone.sees("Fighter", (11, 7))
    width = phone.token("Fighter").bounding_box()["width"]
    phone.fingers(((180, 600), (160, 600)), ((220, 600), (240, 600)))
    assert phone.token("Fighter").bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)


def test_players_follow_the_shown_encounter_and_a_removed_seat_is_shut_out(table, seat, mina):
    ok(table.request("PATCH", table.table_path, json={"shown": None}))
    mina.shows("main", "as soon as the GM shows an encounter")
    table.show()
    mina.live().sees("Fighter", (9, 5))
    ok(table.request("DELETE", f"{table.table_path}/seats/{seat.seat}"))
    mina.shows("main", "You need a valid link")
