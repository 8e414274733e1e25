"""Notes, handouts, chests and stairs, set and used from the screen."""

from playwright.sync_api import expect

from tests.support.boards import picture_file
from tests.support.browser import PHONE, middle
from tests.support.chores import set_landmark, take_the_loot, take_the_stairs


def test_the_gm_furnishes_a_room_and_the_party_reads_loots_and_goes_downstairs(table, screens):
    seat = table.join()
    table.add("Odo", [3, 3], seat=seat.seat, hp=30)
    upstairs = table.encounter["url"]
    table.path = table.prepare("Crypt")
    gm = screens({"viewport": {"width": 1280, "height": 800}}).sign_in(table.made["gm_url"], upstairs)
    mina = screens(PHONE).open(seat.url).live()

    set_landmark(gm, "Note", (6, 3))
    gm.fill("For the GM alone", "A DC 12 Perception check finds a <letter>.\nIts seal deals 4 fire damage.")
    gm.page.get_by_text("A handout, to show later").click()
    gm.fill("For the players", "Meet me below.")
    gm.choose_file("dialog .drop", "letter.png", picture_file(2, 2))
    expect(gm.page.locator("dialog img")).to_be_visible()
    gm.press("Save", "dialog")
    expect(gm.page.locator("dialog")).to_be_hidden()
    set_landmark(gm, "Chest", (4, 3))
    gm.fill("gp", 12)
    gm.page.locator("dialog").get_by_text("Items").click()
    gm.press("Add an item", "dialog")
    gm.fill("Item", "Opal")
    gm.press("Save", "dialog")
    expect(gm.page.locator("dialog")).to_be_hidden()
    set_landmark(gm, "Stairs", (3, 4))
    gm.fill("Leads to", "Crypt")
    gm.press("Choose where they end")
    gm.shows("#home", "Crypt")
    gm.live().using("landing").click(middle((8, 8)))
    gm.shows("#home", "Fight")

    gm.live().using("select").click((6.25, 3.25))
    gm.press("DC 12 Perception", "dialog")
    mina.shows("#log", "Perception")
    gm.click((6.25, 3.25))
    gm.shows("dialog", "<letter>")
    gm.press("4 fire", "dialog")
    assert table["Odo"]["hp"] == 26
    gm.press("Find an action")
    gm.press("Note (6, 3)", "dialog")
    gm.press("Show to players", "dialog")
    mina.shows("#at-hand", "Meet me below.")
    expect(mina.page.locator(".landmark")).to_have_count(2)
    gm.press("Handouts and XP", "#status")
    gm.fill("XP", 30)
    gm.press("Award", "dialog")
    gm.shows("#party-xp", "30")
    gm.press("Close", "dialog")
    take_the_loot(mina)
    assert (table["Odo"]["inventory"], table["Odo"]["coins"]["gp"]) == ({"Opal": 1}, 12)

    take_the_stairs(gm, "Crypt")
    mina.sees("Odo", (8, 8))
    mina.live().press("Log", "#drawers")
    mina.press("Handouts and XP")
    mina.page.locator("dialog summary").click()
    expect(mina.page.locator("dialog img")).not_to_have_js_property("naturalWidth", 0)
    mina.shows("#party-xp", "30")
    gm.press("Undo", "#status")
    gm.shows("#home", "Fight")
    mina.sees("Odo", (3, 3))
    gm.live().press("Redo", "#status")
    gm.shows("#home", "Crypt")
    mina.sees("Odo", (8, 8))
    gm.live().press("Undo", "#status")
    gm.shows("#home", "Fight")

    gm.live()
    set_landmark(gm, "Stairs", (12, 3))
    gm.press("Choose where they end")
    gm.using("landing").click(middle((15, 8)))
    expect(gm.page.locator(".landmark.stairs")).to_have_count(2)
    gm.using("select").click(middle((12, 3)))
    gm.press("Take the stairs", "dialog")
    mina.sees("Odo", (15, 8))
