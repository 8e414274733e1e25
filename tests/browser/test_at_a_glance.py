"""What a phone shows without being asked twice."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, middle
from tests.support.table import Table


def test_a_phone_gives_an_ac_in_one_tap_folds_its_log_and_keeps_a_saves_bonus(server, screens):
    gm = Table(server.client)
    gm.show()
    mina = gm.join()
    gm.add("Hero", (5, 5), seat=mina.seat, ac=20, hp=40)
    gm.add("Friend", (6, 5), side="party", ac=18)
    gm.do("set_condition", "Friend", name="frightened", value=2)
    phone = screens(PHONE)
    phone.page.add_init_script("delete Element.prototype.checkVisibility")  # as in a Safari of 2023
    phone.open(mina.url).live()
    phone.click(middle((6, 5)))
    expect(phone.page.locator("#viewport").get_by_text("AC 16 = 18, Frightened -2")).to_be_in_viewport(ratio=1)

    gm.do("damage", "Hero", amount=1)
    for x in (4, 3, 4, 3, 4):
        mina.do("move", "Hero", to=[x, 5])
    phone.press("Log", "#drawers")
    moves = phone.page.locator("#log .told-moved:visible")
    expect(phone.page.locator("#log .unfold").last).to_have_text("and 3 more")
    expect(moves).to_have_count(2)
    phone.press("and 3 more", "#log")
    expect(moves).to_have_count(5)

    knack = {"kind": "modify", "to": "will", "value": 2, "when": ["raining"]}
    gm.do("learn", "Hero", ability={"name": "Knack", "passive": True, "rules": [knack]})
    gm.do("act", "Friend", name="Glare", check={"save": "will", "dc": 15}, targets=["Hero"])
    phone.choose("Knack")
    phone.shows("#prompts .primary", "Roll +2")


def test_the_log_is_folded_before_the_rest_of_the_scripts_come(table, gm):
    table.add("Hero", (5, 5))
    for x in (4, 3, 4, 3, 4):
        table.do("move", "Hero", to=[x, 5])
    gm.page.route("**/htmx.js", lambda route: route.abort())
    gm.page.reload()
    expect(gm.page.locator("#log .unfold")).to_be_visible()
