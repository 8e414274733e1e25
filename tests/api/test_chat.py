from types import SimpleNamespace

import pytest

from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok


def say(person, text):
    return person.request("POST", f"{person.table.table_path}/chat", json={"text": text})


def heard(person):
    return [
        (each["sender"], each["text"], each["roll"])
        for each in ok(person.request("GET", f"{person.table.table_path}/chat"))
    ]


def test_dice_are_rolled_on_the_server_and_a_secret_roll_is_the_gms_alone(gm, dice):
    mina, joon = gm.join("Mina"), gm.join("Joon")
    dice.extend([2, 5, 17])
    say(mina, "/r 2d6+3")
    assert ok(say(mina, "/sr d20"))["roll"] is None
    assert heard(joon) == [("Mina", "2d6+3", "10 (2, 5)")]
    assert (heard(mina)[1], heard(gm)[1]) == (("Mina", "d20", None), ("Mina", "d20", "17 (17)"))


def test_a_whisper_reaches_only_the_one_it_names(gm):
    mina, mina_lee = gm.join("Mina"), gm.join("Mina Lee")
    say(gm, "/w mina lee You hear a click")
    say(mina, "/w GM I pocket it")
    assert (heard(mina_lee), heard(mina)) == ([("GM", "You hear a click", None)], [("Mina", "I pocket it", None)])


@pytest.mark.parametrize("text", ["/w Nobody hello", "/r lots", "/r 999d6", "/whisper Mina hello", "  "])
def test_a_line_that_is_not_understood_is_sent_to_nobody(gm, text):
    assert (say(gm, text).status_code, heard(gm)) == (422, [])


def test_a_whisper_to_a_removed_seat_never_goes_to_a_shorter_name(gm):
    bob, smith = gm.join("Bob"), gm.join("Bob Smith")
    ok(gm.request("DELETE", f"{gm.table_path}/seats/{smith.seat}"))
    for text in ("/w Bob Smith hi", "/w bob  smith, hi", "/w Bob Smith"):
        assert "Bob Smith has left" in say(gm, text).json()["message"]
    say(gm, '/w "Bob" Smith has left')
    assert heard(bob) == [("GM", "Smith has left", None)]
    back = gm.join("Bob Smith")
    assert [say(gm, text).status_code for text in ("/w Bob Smith", "/w Bob Smith hi")] == [422, 200]
    assert (len(heard(bob)), heard(back)) == (1, [("GM", "hi", None)])


def test_an_imported_table_remembers_who_was_removed(gm, client):
    gm.join("Bob")
    ok(gm.request("DELETE", f"{gm.table_path}/seats/{gm.join('Bob Smith').seat}"))
    file = gm.request("GET", f"{gm.table_path}/export").content
    made = ok(client.post("/api/tables/import", content=file, headers=bearer(HOST_KEY)))
    assert [seat["name"] for seat in made["seats"]] == ["Bob"]
    assert say(Table(client, width=None, made=made), "/w Bob Smith hi").status_code == 422


def test_older_lines_are_read_in_pages_without_others_whispers(gm, monkeypatch):
    mina, _joon, chat = gm.join("Mina"), gm.join("Joon"), f"{gm.table_path}/chat"
    monkeypatch.setattr("app.api.chat.time", SimpleNamespace(time=lambda: 1.0))
    for number in range(55):
        say(gm, str(number))
        if number == 2:
            whisper = ok(say(gm, "/w Joon psst"))
    newest = ok(mina.request("GET", chat))
    older = ok(mina.request("GET", chat, params={"before": newest[0]["id"], "count": 4}))
    oldest = ok(mina.request("GET", chat, params={"before": older[0]["id"]}))
    assert [each["text"] for each in oldest + older + newest] == list(map(str, range(55)))
    assert ok(mina.request("GET", chat, params={"before": whisper["id"]})) == []
    assert "psst" not in mina.request("GET", f"/dialogs/tables/{gm.made['id']}/chat").text


def test_a_secret_check_shows_players_only_that_it_was_made(gm):
    mina = gm.join()
    gm.add("Rogue", [0, 0], seat=mina.seat, skills={"stealth": 7})
    assert mina.do("roll_check", "Rogue", statistic="stealth", dc=15, secret=True, die=8) == [
        "Rogue rolls Stealth in secret."
    ]
    assert gm.log()[-1] == "Rogue rolls Stealth: success."
