import json

from playwright.sync_api import expect

from tests.support.browser import PHONE, middle
from tests.support.files import caster, character


def test_a_player_corrects_a_pool_and_imports_a_renamed_character_from_its_sheet(table, gm, screens):
    mina = table.join()
    table.ids["Tamsin"] = mina.imports(character(spellCasters=[caster("Bless")]))["id"]
    table.send("add_party", at=[5, 5])
    player = screens().open(mina.url).live()
    player.click(middle(player.square_of("Tamsin")))

    player.press("Spells")
    player.page.get_by_text("Slots and Focus Points left").click()
    for label, count, logged in (("Rank 1", 33, "3 → 33"), ("Rank 1", 3, "33 → 3"), ("Maximum: Rank 1", 5, "3 → 5")):
        field = player.page.get_by_role("spinbutton", name=label, exact=True)
        field.fill(str(count))
        field.blur()
        gm.shows("#log", f"of rank 1: {logged}")
        expect(player.page.locator("#sheet [aria-busy]")).to_have_count(0)

    player.press("Stat block")
    player.press("Import again")
    file = character("Wren", 4, spellCasters=[caster("Bless", perDay=[5, 4])])
    player.choose_file("dialog .drop", "wren.json", json.dumps(file).encode())
    player.shows("dialog", "Level: 3 → 4")
    player.shows("dialog", "Max slots of rank 1: 6, where the file has 4")
    assert table.names() == ["Wren"]


def test_a_long_list_draws_its_far_rows_when_the_keyboard_comes_to_them(table, gm):
    table.add("Sage", [5, 5], abilities=[{"name": f"Trick {number:02}"} for number in range(60)])
    gm.click(middle((5, 5)))
    gm.press("Actions", "#sheet")
    last = gm.page.locator("#sheet .use", has_text="Trick 59")
    assert not last.evaluate("row => row.checkVisibility({ contentVisibilityAuto: true })")
    gm.page.get_by_title("More about Trick 58").focus()
    gm.key("Tab")
    expect(last).to_be_focused()
    expect(last).to_be_in_viewport(ratio=1)


def test_a_phone_keeps_a_long_import_report_open_until_it_is_read(table, screens):
    player = screens(PHONE).open(table.join().url).live()
    file = character(feats=[[f"Turnip Trick {number}"] for number in range(12)])
    player.choose_file("#choose .drop", "export.json", json.dumps(file).encode())
    player.shows("dialog .imported", "Turnip Trick 11")
    player.press("Done", "dialog")
    player.shows("#offstage", "Tamsin is ready")
