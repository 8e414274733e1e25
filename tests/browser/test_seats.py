"""Getting a seat back, removing one, revoking a link, and reading old chat."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.table import ok


def test_a_second_device_is_let_in_and_a_removed_seat_cannot_come_back(table, gm, screens):
    laptop = screens().open(table.join("Mina").url).live()
    phone = screens(PHONE).open(table.made["invite_url"])
    phone.fill("Your name", "mina", "#join")
    phone.press("Join the table")
    phone.shows("#message", "Mina has a seat already")
    phone.press("Mina")
    gm.press("Refuse")
    phone.shows("#message", "not let in")
    phone.press("Mina")
    expect(phone.page.locator("#code")).to_be_visible()
    laptop.shows("#knocks", phone.page.inner_text("#code"))
    laptop.press("Let it in")
    assert phone.live().page.get_attribute("body", "data-seat") == laptop.page.get_attribute("body", "data-seat")
    expect(gm.page.locator(".knock")).to_have_count(0)

    gm.page.click("#people")
    gm.press("Remove the seat")
    gm.press("Remove and renew")
    phone.shows("main", "You need a valid link")
    phone.open(table.made["invite_url"]).shows("#message", "not valid any more")


def test_the_gm_reads_old_chat_and_revokes_a_link(table, gm, screens):
    earlier = gm.page.get_by_role("button", name="Earlier messages")
    expect(earlier).to_be_hidden()
    for number in range(51):
        ok(table.request("POST", f"{table.table_path}/chat", json={"text": f"Line {number}."}))
    gm.shows("#chat", "Line 50.")
    earlier.click()
    expect(gm.page.locator("dialog li")).to_have_text(["GM: Line 1.", "GM: Line 0."])
    gm.key("Escape")

    other = screens().sign_in(ok(table.request("POST", f"{table.table_path}/link"))["url"], table.encounter["url"])
    gm.page.click("#people")
    gm.page.click("#keys summary")
    gm.page.once("dialog", lambda question: question.accept())
    gm.press("Revoke", "#keys .line:has-text('connected')")
    other.shows("main", "You need a valid link")
    expect(gm.page.locator("#keys .line")).to_have_count(1)
