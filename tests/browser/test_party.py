"""Where the party is, and bringing it, from the board."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.chores import start_the_fight


def test_the_gm_is_offered_to_bring_the_party_to_a_marker_that_is_played_on(table, screens):
    seat = table.join()
    table.add("Odo", [1, 1], seat=seat.seat, hp=30)
    table.add("Wick", [2, 1], side="party", hp=20)
    table.prepare("Crypt")
    table.do("add_party", at=[5, 5])
    gm = screens({"viewport": {"width": 1280, "height": 800}}).sign_in(table.made["gm_url"], table.encounter["url"])
    mina = screens(PHONE).open(seat.url).live()
    gm.shows("#whereabouts", "The party is in “Fight”.")
    expect(gm.page.locator(".token.away")).to_have_count(2)

    start_the_fight(gm)
    gm.shows("#toasts", "only marks where")
    gm.press("Bring the party here", "#toasts")
    expect(gm.page.locator(".slot")).to_have_count(2)
    gm.shows("#whereabouts", "The party is here.")
    expect(gm.page.locator(".token.away")).to_have_count(0)
    mina.shows("#offstage", "Odo")
    gm.press("Show to players")
    mina.sees("Odo", (5, 5))

    gm.press("Library", "#rail")
    gm.page.get_by_title("Who is in the party").click()
    gm.press("Remove from the party", f"#placed-{table.ids['Wick']}")
    expect(mina.token("Wick")).to_have_count(0)
    gm.press("Bring back")
    gm.shows("#prompts", "Not on this map: Wick")
