"""What is on the screen while the network is held."""

from playwright.sync_api import expect

from tests.support.browser import middle
from tests.support.table import strike

_LIES_AT = """([token, square]) => {
    const { x, y, width, height } = token.querySelector(".rim").getBoundingClientRect();
    const point = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(over.getScreenCTM().inverse());
    return String([point.x, point.y].map(Math.floor)) === String(square);
}"""
_DRAWN_IN = """(box) => (({ x, y, width, height }) => String([x, y, width, height]))(over.getBBox()) === String(box)"""
_UNDER_THE_CALLOUT = """() => [...document.querySelectorAll("#tokens .rim, #over .covered")].filter((each) => {
    const [a, b] = [each, callout].map((element) => element.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).map((each) => each.outerHTML)"""
_HOLD = """() => {
    const [real, send] = [window.fetch, WebSocket.prototype.send];
    window.held = [];
    window.fetch = (...given) => new Promise((resolve) => held.push(() => resolve(real(...given))));
    WebSocket.prototype.send = function (data) {
        typeof data === "string" ? send.call(this, data) : held.push(() => send.call(this, data));
    };
    window.letThrough = () => ((window.fetch = real), (WebSocket.prototype.send = send), held.forEach((go) => go()));
}"""


def test_nothing_waits_for_the_network(table, screens):
    seat = table.join()
    table.add("Hero", [4, 4], seat=seat.seat, initiative=20, strikes=[strike()], hp=500)
    table.add("Ogre", [5, 4], initiative=10, ac=15, hp=500, strikes=[strike()], reactions=["Reactive Strike"])
    mina = screens().open(seat.url).live()
    page = mina.page

    def lies_at(square):
        page.wait_for_function(_LIES_AT, arg=[mina.token("Hero").element_handle(), square])

    def hold_once_it_has_asked_ahead(*command, **fields):
        with page.expect_response(lambda response: '"strike":"Sword"' in (response.request.post_data or "")) as ahead:
            table.do(*command, **fields)
        ahead.value.finished()
        page.evaluate(_HOLD)

    hold_once_it_has_asked_ahead("start_combat")
    mina.press("Sword", "#bar")
    expect(page.locator("#under .valid")).to_have_count(1)
    mina.key("Escape")
    mina.pick_up("Hero", (2, 4))
    expect(page.locator("#under .stride")).to_have_count(3)
    mina.shows("#callout", "10 ft")
    page.mouse.up()
    lies_at((2, 4))
    assert mina.square_of("Hero") == (4, 4)
    page.evaluate("letThrough()")
    lies_at((4, 4))  # where the Ogre's reaction has stopped it
    table.answer(False)
    lies_at((2, 4))

    hold_once_it_has_asked_ahead("place_creature", "Ogre", at=[3, 4])
    table.do("place_creature", "Ogre", at=[9, 1])
    mina.sees("Ogre", (9, 1))
    mina.press("Sword", "#bar")
    expect(mina.using("target").page.locator("#under .valid")).to_have_count(0)  # what it had is out of date
    mina.key("Escape")
    table.do("set_actions", "Hero", actions_left=0)
    mina.move("Hero", (2, 6))
    lies_at((2, 6))
    page.evaluate("letThrough()")
    lies_at((2, 4))  # refused

    mina.key("a")
    mina.using("area").fill("Feet", 5, "[data-options=area]")
    mina.point_at((8, 8))
    expect(page.locator("#over .covered")).to_be_visible()
    expect(page.locator("#over .lagging")).to_have_count(0)
    page.evaluate(_HOLD)
    mina.point_at((12, 6))
    assert page.evaluate("(({x, y}) => [x, y])(over.getBBox())") == [11, 5]
    mina.click((12, 6))
    mina.point_at(middle((1, 1)))
    expect(page.locator("#taken")).to_be_visible()
    assert page.evaluate("(({x, y}) => [x, y])(over.getBBox())") == [11, 5]
    page.evaluate("letThrough()")
    mina.using("select")
    assert min(table.view()["areas"][0]["squares"]) == [11, 5]


def test_a_first_cone_and_a_sheet_show_at_once_and_the_callout_covers_nobody(table, screens):
    seat = table.join()
    breath = {"name": "Breath", "area": {"shape": "cone", "feet": 15}, "damage": "1d6"}
    table.add("Hero", [8, 6], seat=seat.seat, hp=9, initiative=99)
    for x, y in ((9, 6), (10, 6), (10, 5), (10, 4), (9, 4), (11, 5)):
        table.add(f"Rat {x}{y}", [x, y], hp=9)
    mina = screens().open(seat.url).live()
    page = mina.page
    with page.expect_response(lambda response: '"cone"' in (response.request.post_data or "")) as ahead:
        table.do("learn", "Hero", ability=breath)
        table.do("start_combat")
    ahead.value.finished()
    page.evaluate(_HOLD)
    mina.press("Breath", "#bar")
    for square, box in (((5, 3), [5, 3, 3, 3]), ((10, 6), [9, 5, 3, 3])):
        mina.using("spell").point_at(middle(square))
        page.wait_for_function(_DRAWN_IN, arg=box)
    page.evaluate("letThrough()")
    mina.shows("#callout", "4 caught")
    assert page.evaluate(_UNDER_THE_CALLOUT) == []
    mina.key("Escape")

    page.evaluate("WebSocket.prototype.send = () => {}")
    mina.click(middle((9, 4)))
    mina.shows("#sheet-coming:visible", "Rat 94")
    expect(page.locator("#sheet .head")).to_be_hidden()
