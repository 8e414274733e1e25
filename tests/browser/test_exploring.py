from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.chores import end_the_fight, move_the_party, move_together, start_the_fight, take_up


def test_the_party_explores_meets_a_room_of_foes_and_beats_them(table, gm, screens):
    seat = table.join()
    table.add("Odo", [3, 4], seat=seat.seat, hp=20, skills={"stealth": 5})
    table.add("Pell", [2, 4], side="party", hp=20)
    table.wall([12, 0], [12, 12])
    table.add("Goblin", [9, 6], hp=5)
    table.add("Lich", [15, 4], level=4)
    mina = screens(PHONE).sign_in(seat.url, table.encounter["url"])
    expect(mina.page.locator("#explore")).to_have_count(0)

    move_together(gm)
    take_up(mina, "Odo", "Avoid Notice")
    gm.click((3.5, 4.5))
    expect(gm.page.get_by_label("Roll it with")).to_have_value("stealth")
    move_the_party(mina, "Odo", (5, 4))
    gm.sees("Pell", (4, 4))
    gm.press("Exploring", "#turn")
    gm.press("Pause", "dialog")
    mina.shows("#prompts", "The GM has paused the game.")
    gm.press("Resume", "#prompts")

    gm.click((15.5, 4.5))
    gm.shows("#sheet h2", "Lich")
    gm.press("Find an action")
    gm.press("Group foes by room", "dialog")
    gm.fill("Group or room", "Crypt")
    gm.key("Enter")
    gm.shows("#sheet header .muted", "Crypt")
    gm.key("Escape")
    gm.click((6.5, 9.5))
    start_the_fight(gm)
    expect(gm.page.locator(".slot")).to_have_count(3)
    table.do("damage", "Goblin", amount=5)
    end_the_fight(gm)
    mina.shows("#clock", "0:01")
