"""By keyboard, by finger, and in Korean."""

import re

from playwright.sync_api import expect

from tests.support.audits import serious_faults
from tests.support.browser import PHONE, TABLET, middle
from tests.support.evening import KOREAN, korean
from tests.support.table import ok, strike


def hero_and_ogre(table):
    mina = table.join()
    table.add("Hero", [4, 4], seat=mina.seat, initiative=20, hp=30, ac=15, strikes=[strike()], spell_dc=15)
    table.add("Ogre", [7, 4], initiative=10, hp=99, ac=5, strikes=[strike()])
    table.do("learn", "Hero", spells=["Fireball", "Ignition"])
    table.do("start_combat")
    return mina


def test_a_turn_by_keyboard_alone(table, screens):
    mina = screens().open(hero_and_ogre(table).url).live()
    mina.shows("#announcer", "Your turn")
    mina.key("ArrowRight", "ArrowRight")
    mina.shows("#callout", "10 ft")
    mina.key("Enter")
    mina.sees("Hero", (6, 4))
    mina.key("o")
    mina.shows("dialog", "5 ft east; square 7, 4; Foes; Unhurt")
    mina.key("Escape", "1")
    mina.using("target").key("ArrowRight")
    mina.shows("#callout", "Ogre · +10")
    mina.key("Enter")
    mina.shows("#log", "Hero Strikes Ogre")

    def find(words):
        mina.using("select").key("/")
        expect(mina.page.locator("[data-filter]")).to_be_focused()
        mina.page.keyboard.type(words)
        mina.key("Enter")

    table.do("set_actions", "Hero", actions_left=2)
    find("fireb")
    mina.using("spell").key(*["ArrowRight"] * 4)
    mina.shows("#callout", "1 caught")
    mina.key("Enter")
    mina.shows("#log", "Ogre rolls Reflex")
    find("fright")
    mina.shows("#sheet", "Frightened 1")
    expect(mina.page.locator("dialog")).to_be_hidden()
    mina.key("x")
    mina.shows("#announcer", "Ogre's turn")


def test_a_phone_pinches_aims_confirms_and_answers(table, screens):
    phone = screens(PHONE).open(hero_and_ogre(table).url).live()
    before = phone.pixel((5, 4))[0] - phone.pixel((4, 4))[0]
    phone.fingers(((60, 250), (130, 250)), ((330, 250), (260, 250)))
    assert phone.pixel((5, 4))[0] - phone.pixel((4, 4))[0] < 0.6 * before
    phone.press("Spells", "#bar")
    phone.press("Fireball", "#sheet")
    phone.using("spell").swipe((9, 3), (7, 3))
    phone.shows("#callout", "2 caught")
    assert table.view()["areas"] == []
    phone.press("Confirm")
    phone.shows(".prompt", "Reflex save")
    assert serious_faults(phone) == []
    phone.press("Roll", ".prompt")
    phone.press("Log", "#drawers")
    phone.shows("#log", "Hero rolls Reflex")
    assert serious_faults(phone) == []


def test_axe_and_a_finger_find_no_fault_in_any_dialog_or_tool_on_the_gms_tablet(table, screens, server):
    hero_and_ogre(table)
    gm, faults = screens(TABLET).sign_in(table.made["gm_url"], table.encounter["url"]), {}
    gm.swipe(middle((4, 4)), middle((4, 6)))
    gm.sees("Hero", (4, 6))
    names = "creature detection scene people history encounters spells ability activity effect ready help palette"
    for name in (*names.split(), "account", "stat-block", "character"):
        url = f"/dialogs/{table.encounter['id']}/{name}?creature={table.ids['Hero']}"
        gm.page.evaluate("url => htmx.ajax('GET', url, '#dialog')", url)
        gm.page.wait_for_selector("dialog[open]").evaluate(
            "all => all.querySelectorAll('details').forEach(each => each.open = true)"
        )
        faults[name] = serious_faults(gm)
        gm.key("Escape")
    gm.page.evaluate(
        "document.querySelectorAll('[data-options], [data-confirm-aim]').forEach(each => each.hidden = false)"
    )
    faults["tools"] = serious_faults(gm)
    for name, url in {
        "home": server.url,
        "join": table.made["invite_url"],
        "refusal": f"{server.url}/play/none",
    }.items():
        faults[name] = serious_faults(gm.open(url))
    assert {name: found for name, found in faults.items() if found} == {}


def test_korean_follows_the_browser_can_be_changed_and_takes_hangul(table, screens):
    player = screens(KOREAN).open(hero_and_ogre(table).url).live()
    player.shows("#turn", korean("End Turn"))
    player.move("Hero", (7, 4))
    player.shows("#toasts", korean("{name} is in that space.").format(name="Ogre"))

    player.page.locator("#say input").focus()
    keyboard = player.page.context.new_cdp_session(player.page)
    keyboard.send("Input.imeSetComposition", {"text": "안녕", "selectionStart": 2, "selectionEnd": 2})
    table.do("damage", "Hero", amount=1)
    player.shows("[data-hp]", "29")
    # Enter arrives twice: once as it ends the composition, and once by itself.
    player.page.dispatch_event("#say input", "keydown", {"key": "Enter", "isComposing": True})
    keyboard.send("Input.insertText", {"text": "안녕"})
    player.key("Enter", "Enter")
    player.shows("#chat", "안녕")
    assert [line["text"] for line in ok(table.request("GET", f"{table.table_path}/chat"))] == ["안녕"]

    player.press(korean("Options and help"))
    assert not re.findall(r"[a-z]{4,} [a-z]{3,} [a-z]{3,}", player.page.inner_text("body"))
    player.fill(korean("Language"), "English")
    player.shows("#log", "Hero takes 1 damage.")
