import pytest

from tests.support.table import ok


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


@pytest.mark.parametrize("text", ["/w Nobody hello", "/r lots", "/r 999d6", "/whisper Mina hello"])
def test_a_line_that_is_not_understood_is_sent_to_nobody(gm, text):
    assert (say(gm, text).status_code, heard(gm)) == (422, [])


def test_a_secret_check_shows_players_only_that_it_was_made(gm):
    mina = gm.join()
    gm.add("Rogue", [0, 0], seat=mina.seat, skills={"stealth": 7})
    assert mina.do("roll_check", "Rogue", statistic="stealth", dc=15, secret=True, die=8) == [
        "Rogue rolls Stealth in secret."
    ]
    assert gm.log()[-1] == "Rogue rolls Stealth: success."
