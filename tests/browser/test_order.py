"""The order of a crowded fight, and auras."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, middle


def test_a_crowded_order_fits_and_tells_more_when_pointed_at(table, gm, screens):
    seat = table.join()
    table.add("Hero", [5, 5], seat=seat.seat, initiative=1, hp=30)
    for number in range(15):
        table.add(f"Skeletal Champion {number + 1}", [7 + number % 5, 3 + number // 5], initiative=30 - number)
    table.do("start_combat")
    table.do("place_area", "Hero", name="Bless", shape="emanation", feet=10, duration={"minutes": 1})
    gm.page.set_viewport_size({"width": 1280, "height": 800})
    expect(gm.page.locator(".slot")).to_have_count(16)
    for end in (0, 15):
        expect(gm.page.locator(".slot").nth(end)).to_be_in_viewport(ratio=0.99)

    aura = gm.page.locator(".aura .covered")
    expect(aura).to_have_css("fill-opacity", "0")
    gm.point_at(middle((5, 5)))
    expect(aura).not_to_have_css("fill-opacity", "0")
    gm.click(middle((5, 5)))
    gm.shows("#sheet", "Hero")
    gm.point_at(middle((2, 2)))
    expect(aura).to_have_css("fill-opacity", "0")  # its bearer is still selected

    phone = screens(PHONE).open(seat.url).live()
    expect(phone.page.locator(".slot").nth(5)).to_be_in_viewport(ratio=0.99)
    phone.page.locator(".slot").nth(2).tap()
    phone.shows("#order-details", "Skeletal Champion 3")
    table.next()
    expect(phone.page.locator("#order-details")).to_be_hidden()
    table.next(14)
    expect(phone.page.locator(".slot.active", has_text="Hero")).to_be_in_viewport(ratio=0.99)

    # One that changes its place, among the tokens or in the order, is put where a new page has it.
    table.do("damage", "Skeletal Champion 9", amount=999)
    table.do("reorder", "Skeletal Champion 2", before=table.ids["Skeletal Champion 7"])
    expect(gm.page.locator(".slot").nth(5)).to_contain_text("Skeletal Champion 2")
    expect(gm.token("Skeletal Champion 9")).to_be_visible()
    places = "[...document.querySelectorAll('#tokens > *, #order > *')].map((each) => each.id)"
    assert gm.page.evaluate(places) == gm.open(table.encounter["url"]).page.evaluate(places)
