"""The waiting page, and switching encounters."""

from tests.support.files import character
from tests.support.table import Table


def test_the_waiting_page_names_a_seats_own_character_and_offers_a_language(client):
    table = Table(client, width=None)
    mina, joon = table.join("Mina"), table.join("Joon")
    mina.imports(character("Tamsin"))
    mine, theirs = (each.request("GET", f"/play/{table.made['id']}").text for each in (mina, joon))
    assert "Tamsin is ready" in mine
    assert "Tamsin" not in theirs
    assert "data-language" in mine


def test_only_the_gm_is_told_the_tables_other_encounters(gm):
    url = f"/dialogs/{gm.encounter['id']}/encounters"
    gm.show()
    gm.prepare("Ambush")
    assert f'href="/encounters/{gm.encounter["id"]}"' in gm.request("GET", url).text
    assert gm.join().request("GET", url).status_code == 403
