"""What people at one table see of each other, and what they are spared."""

import json

from playwright.sync_api import expect

from tests.support.boards import picture_file
from tests.support.browser import middle
from tests.support.files import character, npc, zipped
from tests.support.table import strike


def test_pings_drags_and_aims_are_shown_only_where_they_may_be_seen(table, gm, screens):
    seat = table.join()
    table.wall([10, 0], [10, 12])
    table.add("Hero", [2, 2], seat=seat.seat)
    table.add("Ogre", [5, 5])
    table.add("Lurker", [7, 7], hidden=True)
    mina, heard = screens(), []
    mina.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
    mina.open(seat.url).live()
    ghost = mina.page.locator("#signals .token")

    gm.pick_up("Lurker", (6, 8), (5, 8))
    gm.key("Escape")
    gm.page.mouse.up()
    gm.pick_up("Ogre", (6, 5))
    expect(ghost).to_have_count(1)
    assert len([frame for frame in heard if frame.startswith("{")]) <= 2 and "Lurker" not in "".join(heard)
    gm.point_at(middle((14, 5)))
    expect(ghost).to_have_count(0)
    gm.key("Escape")
    gm.page.mouse.up()

    mina.key("a")
    mina.using("area").point_at((5, 5))
    expect(gm.page.locator("#signals .area")).to_have_count(1)
    mina.key("Escape")
    expect(gm.page.locator("#signals .area")).to_have_count(0)
    mina.hold((8.5, 1.5))
    gm.shows("#signals .ping", "Mina")
    mina.page.mouse.up()

    before = mina.pixel((0, 0))
    gm.key("p")
    gm.using("ping").click((1, 11))
    mina.shows("#signals", "GM")
    assert mina.pixel((0, 0)) != before


def test_an_update_leaves_focus_text_menus_scrolling_and_a_drag_alone(table, gm):
    table.add("Ogre", [2, 2], hp=50, initiative=20, strikes=[strike()])
    table.add("Rat", [6, 2], hp=50, initiative=10)
    table.do("start_combat")
    for _ in range(30):
        table.do("heal", "Rat", amount=1)
    gm.shows("#sheet h2", "Ogre")
    gm.page.get_by_text("Rolls and pools").click()
    gm.fill("Amount", 7, "#sheet")
    gm.fill("Damage type", "fi", "#sheet")
    gm.page.evaluate("document.getElementById('log-scroll').scrollTop = -9999")
    table.do("set_condition", "Ogre", name="prone")
    table.do("damage", "Ogre", amount=3)
    table.next()
    gm.shows("#order .active", "Rat")
    gm.shows("#sheet", "47")
    expect(gm.page.get_by_label("Damage type")).to_be_focused()
    assert (gm.page.get_by_label("Amount").input_value(), gm.page.get_by_label("Damage type").input_value()) == (
        "7",
        "fi",
    )
    expect(gm.page.locator("#sheet details")).to_have_attribute("open", "")
    assert gm.page.evaluate("document.getElementById('log-scroll').scrollTop") < -100

    gm.pick_up("Rat", (6, 5))
    table.add("Newcomer", [0, 0], size="large", initiative=1)
    gm.sees("Newcomer", (0, 0))
    gm.shows("#callout", "15 ft")
    gm.page.mouse.up()
    gm.sees("Rat", (6, 5))


def test_several_tokens_move_together_and_a_display_follows_the_turn(table, gm):
    for x, name in enumerate(("A", "B", "C")):
        table.add(name, [2 + x, 2], side="party", initiative=20 - x)
    gm.sees("C", (4, 2))
    gm.key("m")
    gm.using("several").drag((1.8, 1.8), (4, 3.2))
    gm.shows("#sheet h2", "2 creatures")
    gm.move("A", (15, 9))
    gm.sees("B", (16, 9))
    gm.key("Control+z")
    gm.sees("B", (3, 2))

    gm.press("Options and help")
    gm.open(gm.page.get_by_role("link", name="TV").evaluate("link => link.href")).live()
    expect(gm.page.get_by_role("button")).to_have_count(0)
    table.do("start_combat")
    gm.shows("#order .active", "A")
    assert abs(gm.pixel(middle((2, 2)))[0] - 720) < 2
    table.request("PATCH", table.table_path, json={"shown": None})
    expect(gm.token("A")).to_have_count(0)


def test_from_a_dropped_zip_to_a_breath_weapon_a_portrait_and_a_checkpoint(table, gm, screens):
    seat = table.join()
    mina = screens().open(seat.url).live()
    paste = "([field, text]) => { const clipboardData = new DataTransfer(); clipboardData.setData('text', text);"
    paste += (
        " document.querySelector(field).dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true})) }"
    )
    mina.page.evaluate(paste, ["[data-paste]", json.dumps(character())])
    gm.press("Place the party")
    gm.using("library").click(middle((0, 6)))
    gm.sees("Tamsin", (0, 6))

    drop = """bytes => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "all.zip"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    gm.page.evaluate(drop, list(zipped({"drake.json": npc(), "half.json": b'{"name": "Ha'})))
    gm.shows(".imported", "half.json The file is cut off")
    gm.press("Done", "dialog")
    gm.key("b")
    gm.fill("Search the library", "kettle", "body")
    gm.fill("Version", "Elite", "[data-options=library]")
    gm.drag_in("Kettle Drake", (3, 6))
    gm.shows("#threat", "80 XP")
    gm.key("Escape")

    gm.press("History")
    gm.fill("Name a checkpoint", "Quiet")
    gm.press("Save", "dialog")
    gm.shows("#toasts", "saved")
    gm.press("More", "#sheet")
    gm.press("Edit", "#sheet")
    gm.page.get_by_text("Portrait and icon").click()
    gm.choose_file("[data-portrait] .drop", "face.png", picture_file(2, 2))
    expect(gm.page.locator("[data-portrait] img[src]")).to_be_visible()
    gm.press("Save", "dialog")
    expect(mina.token("Kettle Drake").locator("image")).to_have_count(1)
    gm.press("Stat block", "#sheet")
    gm.shows(".stat-block", "DC 23 basic Reflex")
    gm.press("Steam Breath", "dialog")
    gm.using("spell").click(middle((0, 6)))
    mina.press("Roll", ".prompt")
    gm.shows("#log", "Tamsin rolls Reflex")
    gm.press("History")
    gm.press("Return to it", "dialog")
    expect(mina.token("Kettle Drake").locator("image")).to_have_count(0)
