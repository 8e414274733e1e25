"""What a form sends, and what it says when that is refused."""

from playwright.sync_api import expect

from tests.support.browser import middle


def test_a_bad_depth_is_named_by_its_label_and_holds_up_only_the_terrain_that_has_one(gm):
    gm.key("t")
    gm.choose("Pit")
    gm.fill("Depth or height", "7", "#dock")
    gm.drag(middle((2, 2)), middle((3, 2)))
    gm.shows("#toasts", "Depth or height: it must be a multiple of 5")
    gm.choose("Difficult")
    gm.drag(middle((2, 2)), middle((3, 2)))
    expect(gm.page.locator(".terrain.difficult")).to_have_count(1)
