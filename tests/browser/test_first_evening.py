"""From an uploaded map to a restart in the middle of a turn, with one GM and two players."""

from playwright.sync_api import expect

from tests.support.boards import SHARED, two_rooms
from tests.support.browser import middle
from tests.support.chores import start_the_fight
from tests.support.server import HOST_KEY

TOMB = SHARED / "samples/maps/dd-lich-tomb.dd2vtt"


def test_upload_join_fight_and_resume(server, screens):
    """On a real map, where the samples are here."""
    data, door = (TOMB.read_bytes(), (26, 11)) if TOMB.exists() else (two_rooms(), (12, 6))
    x, y = door
    gm = screens().open(f"{server.url}/enter#{HOST_KEY}")
    gm.fill("Table name", "Thursdays", "#new-table")
    gm.press("New table")
    file = {"name": "map.dd2vtt", "mimeType": "application/json", "buffer": data}
    gm.page.set_input_files(".table [data-import]", file)
    gm.live().press("Invite")
    invitation = gm.page.locator("dialog input[readonly]").input_value()
    mina, joon = screens().join(invitation, "Mina"), screens().join(invitation, "Joon")
    expect(gm.page.locator("dialog [id^=seat-] .pip.on")).to_have_count(2)
    gm.press("Close", "dialog")

    cast = {
        "Fighter": ((x + 1, y), "Party", 30),
        "Wizard": ((x + 2, y), "Party", 20),
        "Ghoul": ((x - 2, y - 1), "Foes", 10),
    }
    for name, (square, side, initiative) in cast.items():
        gm.add_creature(name, square, Side=side)
        gm.fill("Initiative", initiative, "#sheet")
        gm.press("Set", "#sheet")
        gm.shows("#log", f"{name} has initiative {initiative}.")
    mina.press("Fighter")
    joon.press("Wizard")
    gm.shows("#log", "Wizard now has a player.")
    start_the_fight(gm)
    mina.shows(".slot.active", "Fighter")
    expect(mina.token("Ghoul")).to_have_count(0)

    gm.click(door)
    mina.shows("#log", "A door opens.")
    mina.pick_up("Fighter", (x - 1, y))
    mina.shows("#callout", "10 ft")
    mina.page.mouse.up()
    for screen in (gm, mina, joon):
        screen.sees("Fighter", (x - 1, y))
        screen.sees("Ghoul", (x - 2, y - 1))
    mina.press("End Turn")

    joon.shows(".slot.active", "Wizard")
    joon.press("Place an area")
    joon.page.mouse.move(*joon.pixel((x + 1, y)))  # in one step, so that no point on the way is previewed
    joon.shows("#callout", "caught")
    expect(joon.page.locator("#over .caught").first).to_be_attached()
    previewed = joon.page.locator("#over .covered").get_attribute("d")
    joon.click((x + 1, y))
    expect(mina.page.locator("#areas .covered")).to_have_attribute("d", previewed)
    expect(gm.page.locator("#areas .blocked")).to_have_count(0)
    joon.move("Wizard", (x + 1, y))
    gm.sees("Wizard", (x + 1, y))

    server.kill()
    expect(joon.page.locator("#offline")).to_be_visible()
    server.start()
    for screen in (gm, mina, joon):
        expect(screen.live().page.locator("#offline")).to_be_hidden()
    joon.page.reload()
    expect(joon.live().page.locator(".slot.active .pip.on:not(.reaction)")).to_have_count(2)
    joon.press("End Turn")
    mina.shows(".slot.active", "Ghoul")
    gm.press("Undo")
    mina.shows(".slot.active", "Wizard")


def test_a_newcomer_plays_the_example_and_manages_it_from_home(server, screens):
    gm = screens().open(f"{server.url}/enter#{HOST_KEY}")
    gm.press("Play the example adventure")
    gm.live().move("Brenna", (10, 4))
    gm.sees("Brenna", (10, 4))
    gm.open(server.url).fill("The encounter's name", "Cellar", "#home")
    gm.page.keyboard.press("Enter")
    gm.press("Copy the encounter")
    expect(gm.page.locator(".encounter .name").last).to_have_value("Cellar (copy)")
    gm.press("Delete the encounter")
    gm.page.get_by_text("Deleted (1)").click()
    gm.press("Restore")
    expect(gm.page.locator(".encounter")).to_have_count(3)
    gm.page.get_by_role("link", name="Resume").first.click()
    gm.live().click(middle((10, 4)))
    gm.shows("#sheet", "Brenna")
