from playwright.sync_api import expect

from tests.support.adventure import Adventure
from tests.support.browser import middle
from tests.support.chores import take_the_loot


def test_the_example_adventure_is_played_through_a_restart_within_its_budgets(server, screens):
    Adventure(server, screens).play()


def test_a_table_that_runs_no_dungeon_meets_its_controls_only_when_it_looks_for_them(table, gm):
    table.add("Odo", [3, 3], side="party", hp=20, level=1)
    table.add("Rat", [4, 3], hp=1, level=0, coins={"cp": 2})
    table.do("start_combat")
    table.do("damage", "Rat", amount=1)
    table.do("end_combat")
    gm.shows("body", "The fight lasted")  # the panels come after the log, and the board moves when the order goes
    gm.click(middle((3, 3)))
    gm.shows("#sheet h2", "Odo")
    expect(gm.page.locator("#at-hand *, #explore")).to_have_count(0)
    expect(gm.page.locator("#sheet, #status").get_by_text("Exploring")).to_have_count(0)
    gm.press("Map tools")
    expect(gm.page.locator("#map-tools button:visible")).to_have_count(6)

    gm.press("Find an action")
    gm.press("Notes, stairs and chests", "dialog")
    expect(gm.page.locator("#map-tools button:visible")).to_have_count(7)
    gm.press("Select and move")
    gm.using("select").click(middle((4, 3)))
    take_the_loot(gm)
