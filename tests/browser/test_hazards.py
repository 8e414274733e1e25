from playwright.sync_api import expect

from tests.support.browser import PHONE, middle
from tests.support.chores import patch_everyone_up, roll_in_secret_for_all, spring_the_trap


def test_a_home_made_trap_is_sprung_and_disabled_a_lock_is_picked_and_the_party_is_patched_up(table, gm, screens):
    mina = table.join()
    skills = dict.fromkeys(("thievery", "medicine"), 40)
    table.add("Ash", [1, 1], seat=mina.seat, hp=30, ac=15, perception=-20, skills=skills)
    table.do("edit_door", door=table.wall([5, 1], [5, 2], "door", locked=True), picks=1)
    player = screens(PHONE).sign_in(mina.url, table.encounter["url"])

    gm.press("Find an action")
    gm.press("Add a hazard", "dialog")
    gm.fill("Name", "Spikes")
    gm.fill("Damage", "2 piercing")
    gm.press("Place on the board")
    gm.using("put").click(middle((4, 1)))
    gm.shows("#sheet", "Armed")
    roll_in_secret_for_all(gm, "Arcana")

    mina.do("move", "Ash", to=[4, 1])
    player.shows("#prompts", "Waiting for the GM")
    expect(player.token("Spikes")).to_have_count(0)
    spring_the_trap(gm)
    player.sees("Spikes", (4, 1))
    player.click((5, 1.5))
    player.press("Pick a Lock", "dialog")
    gm.shows("#log", "Ash unlocks the door.")

    player.click(middle((4, 1)))
    player.click(middle((4, 1)))  # for the trap on which Ash stands
    player.press("Sheet")
    player.press("Ash", "#sheet")
    gm.shows("#sheet", "Disabled")

    patch_everyone_up(gm)
    assert table["Ash"]["hp"] == 30
