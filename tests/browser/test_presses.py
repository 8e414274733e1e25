"""Doubled clicks, slow and lost answers, stray clicks beside an editor, and a pinch while aiming."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, middle
from tests.support.server import HOST_KEY
from tests.support.table import bearer, ok, strike


@pytest.fixture
def seat(table):
    seat = table.join()
    shield = {"hardness": 5, "hp": 20}
    table.add("Hero", [4, 4], seat=seat.seat, initiative=20, strikes=[strike()], shield=shield)
    table.add("Ogre", [5, 4], initiative=10, ac=15, hp=500)
    table.add("Wolf", [4, 5], initiative=5, ac=15, hp=500)
    table.do("start_combat")
    return seat


def button(screen, name, within="body"):
    return screen.page.locator(within).get_by_role("button", name=name).locator("visible=true").first


@pytest.mark.parametrize(("device", "delay"), [(DESKTOP, 0), (DESKTOP, 250), (PHONE, 250)])
def test_a_doubled_press_spends_one_action(table, seat, screens, device, delay):
    mina = screens(device).open(seat.url).live()
    mina.delay(delay)
    mina.press_twice(button(mina, "Sword", "#bar"))
    mina.using("target").press_twice(middle((5, 4)))
    mina.using("select").settled()
    assert table["Hero"]["actions_left"] == 2
    button(mina, "Shield", "#bar").scroll_into_view_if_needed()
    mina.press_twice(button(mina, "Shield", "#bar"), between=None if delay else mina.settled)
    mina.settled()
    assert table["Hero"]["actions_left"] == 1


@pytest.mark.parametrize("lost", ["command", "answer"])
def test_a_command_on_a_socket_that_dies_is_posted_and_applies_once(table, seat, gm, lost):
    gm.page.evaluate(
        """(lost) => {
            const send = WebSocket.prototype.send;
            addEventListener("htmx:ws:before:message:incoming", ({detail}) => (detail.cancelled ||= window.deaf), true);
            WebSocket.prototype.send = function (data) {
                if (typeof data === "string" || lost === "answer") send.call(this, data);
                if (typeof data !== "string") (window.deaf = true), setTimeout(() => this.close(), 100);
            };
        }""",
        lost,
    )
    gm.press("Sword", "#bar")
    with gm.page.expect_response("**/commands*") as posted:
        gm.using("target").click(middle((5, 4)))
    assert posted.value.ok and table["Hero"]["actions_left"] == 2


def test_a_socket_that_falls_silent_and_stays_open_is_replaced(table, seat, gm):
    gm.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            const lose = ({detail}) => (detail.cancelled ||= detail.connection.socket === window.dead);
            addEventListener("htmx:ws:before:message:incoming", lose, true);
            WebSocket.prototype.send = function (data) {
                typeof data === "string" ? send.call(this, data) : (window.dead = this);
            };
        }"""
    )
    gm.press("End Turn")
    gm.shows("#log", "Ogre's turn")


def test_a_press_before_the_scripts_are_here_waits_for_them(table, seat, gm):
    def early(press):
        held = []
        gm.page.route("**/htmx.js", lambda route: held.append(route), times=1)
        with gm.page.expect_request("**/htmx.js"):
            gm.page.reload(wait_until="commit")
        press()
        held[0].continue_()

    early(lambda: gm.press_twice(button(gm, "End Turn")))
    gm.shows("#log", "Ogre's turn")
    early(lambda: (gm.fill("Chat message", "Hello", "#say"), gm.key("Enter")))
    gm.shows("#chat", "Hello")
    expect(gm.page.locator("#log")).not_to_contain_text("Wolf's turn")
    early(lambda: gm.press("Find an action"))
    expect(gm.page.locator("dialog")).to_be_visible()


def test_a_second_strike_and_a_second_undo_need_not_wait_for_the_first(table, seat, gm):
    gm.delay(600)
    gm.press("Sword", "#bar")
    gm.using("target").click(middle((5, 4)))
    gm.click(middle((4, 5)))  # that Strike is spent
    gm.press("Sword", "#bar")
    gm.shows("#log", "Ogre")
    gm.delay(250)
    gm.using("target").click(middle((5, 4)))
    gm.using("select").settled()
    assert table["Hero"]["actions_left"] == 1
    gm.press_twice(gm.page.locator("#undo"), apart=0.3)
    gm.settled()
    assert table["Hero"]["actions_left"] == 3
    gm.press_twice(gm.page.locator("#redo"))
    gm.settled()
    assert table["Hero"]["actions_left"] == 2


def test_a_doubled_click_copies_once_and_spares_the_table_that_slides_under_it(server, screens):
    def tables():
        return [(each["name"], each["deleted"]) for each in ok(server.client.get("/api/tables", headers=host))]

    host = bearer(HOST_KEY)
    for name in ("One", "Two"):
        ok(server.client.post("/api/tables", json={"name": name}, headers=host))
    home = screens().open(f"{server.url}/enter#{HOST_KEY}")
    cards = home.page.locator("section.table")
    expect(cards).to_have_count(2)
    home.delay(250)
    home.press_twice(button(home, "Delete the table"), between=lambda: expect(cards).to_have_count(1))
    home.press_twice(button(home, "Copy the table"))
    expect(cards).to_have_count(2)
    home.settled()
    assert tables() == [("One", True), ("Two", False), ("Two (copy)", False)]


def test_a_line_whose_answer_is_lost_is_posted_once(table, gm):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    gm.page.route("**/chat*", lose_the_answer, times=4)
    line = gm.page.locator("#say input")
    line.fill("Roll initiative")
    line.press("Enter")
    expect(line).to_have_value("Roll initiative")
    gm.delay(0)
    line.press("Enter")
    gm.settled()
    expect(line).to_have_value("")
    assert [each["text"] for each in ok(table.request("GET", f"{table.table_path}/chat"))] == ["Roll initiative"]


def test_a_file_that_is_chosen_while_the_server_is_out_of_reach_says_so(gm):
    gm.press("Library")
    for address in ("**/imports*", "**/js/*"):
        gm.page.route(address, lambda route: route.abort())
    gm.page.locator("#dock [data-import]").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"}
    )
    gm.shows("body", "The server cannot be reached")


def test_what_was_typed_outlasts_a_stray_click_and_esc(gm):
    dialog, name = gm.page.locator("dialog"), gm.page.locator("dialog [name=name]").first
    gm.press("Add a creature")
    expect(dialog).to_be_visible()
    gm.key("Escape")
    expect(dialog).to_be_hidden()
    gm.key("c")
    gm.fill("Name", "Bog Hag")
    gm.page.mouse.click(3, 450)
    gm.key("Escape", "Escape", "Escape")
    expect(name).to_be_visible()
    gm.press("Place on the board")
    gm.using("put").key("Escape")
    expect(name).to_be_visible()
    expect(name).to_have_value("Bog Hag")
    gm.key("Escape")
    gm.press("Discard it")
    expect(dialog).to_be_hidden()


def test_after_a_pinch_the_area_that_is_drawn_is_the_one_that_is_cast(table, seat, screens):
    mina = screens(PHONE).open(seat.url).live()
    mina.delay(250)
    mina.key("a")
    mina.using("area").fill("Feet", 5, "[data-options=area]")
    mina.click((3, 3))
    mina.settled()
    (x, y), zoom = mina.pixel((5, 2)), mina.pixel((1, 0))[0] - mina.pixel((0, 0))[0]
    mina.fingers(((x, y), (x + 40, y + 20)), ((x - 60, y), (x - 90, y + 20)))
    assert mina.pixel((1, 0))[0] - mina.pixel((0, 0))[0] > zoom
    mina.fill("Feet", 10, "[data-options=area]")
    expect(button(mina, "Confirm")).to_be_enabled()
    drawn = mina.page.evaluate("(({x, y, width, height}) => [x, y, width, height])(over.getBBox())")
    mina.press("Confirm")
    mina.using("select")
    xs, ys = zip(*table.view()["areas"][0]["squares"], strict=True)
    assert drawn == [min(xs), min(ys), max(xs) + 1 - min(xs), max(ys) + 1 - min(ys)] == [1, 1, 4, 4]


def test_a_pinch_that_starts_on_a_token_does_not_move_it(table, seat, screens):
    mina = screens(PHONE).open(seat.url).live()
    mina.delay(250)
    x, y = mina.pixel(middle((4, 4)))
    session, start = mina.page.context.new_cdp_session(mina.page), time.time()
    # The first finger slides before the second lands.
    touches = [("Start", [0]), ("Move", [-30]), ("Start", [-30, 60]), ("Move", [-90, 120]), ("End", [])]
    for step, (type, heights) in enumerate(touches):
        points = [{"x": x, "y": y + height} for height in heights]
        touch = {"type": f"touch{type}", "touchPoints": points, "timestamp": start + step / 25}
        session.send("Input.dispatchTouchEvent", touch)
    mina.settled()
    assert table["Hero"]["at"] == [4, 4]
    mina.swipe(middle((4, 4)), middle((4, 3)))
    mina.sees("Hero", (4, 3))


def test_a_scroll_that_starts_on_a_tab_leaves_the_sheet_on_its_page(table, seat, screens):
    mina = screens(PHONE).open(seat.url).live()
    mina.press("Sheet")
    box = button(mina, "Items", "#sheet").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mina.fingers(((x, y), (x, y - 60)))
    table.do("damage", "Hero", amount=1)
    mina.shows("#log", "1 damage")
    expect(mina.page.locator("#sheet .page[id$=now]")).to_be_visible()
    expect(mina.page.locator("#sheet .pages [aria-pressed=true]")).to_have_text("Now")
