"""What is on the screen while the network is held."""

from playwright.sync_api import expect

from tests.support.browser import middle
from tests.support.table import strike

_LIES_AT = """([token, square]) => {
    const { x, y, width, height } = token.querySelector(".rim").getBoundingClientRect();
    const point = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(over.getScreenCTM().inverse());
    return String([point.x, point.y].map(Math.floor)) === String(square);
}"""
_HOLD = """() => {
    const real = window.fetch;
    window.held = [];
    window.fetch = (...given) => new Promise((resolve) => held.push(() => resolve(real(...given))));
    window.letThrough = () => ((window.fetch = real), held.forEach((go) => go()));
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
