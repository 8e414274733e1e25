"""How much a seat, a creature and a log may take up."""

import json
import random

import pytest

from app import limits
from tests.support import files
from tests.support.boards import picture_file


def tome(number, characters=39_000):
    text = random.Random(number).randbytes(characters // 2).hex()
    return {
        "name": f"Tome {number}",
        "description": [{"text": text[at : at + 10_000]} for at in range(0, len(text), 10_000)],
    }


def swap_bytes(gm, hall):
    with hall.database.engine.connect() as connection:
        query = "SELECT sum(length(swap)) FROM entry WHERE encounter_id = ?"
        return connection.exec_driver_sql(query, (gm.encounter["id"],)).scalar()


def test_a_seat_that_keeps_learning_large_things_is_stopped_and_plays_on(gm, hall):
    mina = gm.join()
    gm.add("Wizard", [1, 1], seat=mina.seat)
    statuses = [mina.send("learn", "Wizard", ability=tome(number)).status_code for number in range(34)]
    assert statuses[:25] == [200] * 25 and statuses[-1] == 429
    assert swap_bytes(gm, hall) < limits.SEAT_BYTES_AN_HOUR
    assert mina.do("move", "Wizard", to=[2, 1]) and gm.do("learn", "Wizard", ability=tome(99))


@pytest.mark.parametrize("route", ["portraits", "imports"])
def test_a_seats_uploads_count_against_its_allowance(gm, monkeypatch, route):
    data = picture_file(4, 3) if route == "portraits" else json.dumps(files.character())
    mina, url = gm.join(), f"{gm.table_path}/{route}"
    assert mina.request("POST", url, content=data).status_code == 200
    monkeypatch.setattr(limits, "SEAT_BYTES_AN_HOUR", 10)
    assert [each.request("POST", url, content=data).status_code for each in (mina, gm)] == [429, 200]


def test_a_long_swap_is_compressed_and_undone(gm, hall):
    spells = [{"name": f"Spell {number}"} for number in range(200)]
    gm.add("Wizard", [1, 1], abilities=spells)
    before = gm.view()
    gm.do("forget", "Wizard", ability="Spell 7")
    assert swap_bytes(gm, hall) < 10_000
    gm.do("undo")
    assert gm.view() == before


def test_abilities_have_a_limit_for_a_creature_and_for_an_encounter_and_can_always_shrink(gm, monkeypatch):
    gm.add("Wizard", [1, 1], abilities=[tome(number) for number in range(3)])
    monkeypatch.setattr(limits, "ENCOUNTER_BYTES", 200_000)
    assert gm.refused("copy_creature", "Wizard") == "too_large"
    monkeypatch.setattr(limits, "ENTITY_BYTES", 50_000)
    assert gm.refused("learn", "Wizard", ability={"name": "Wink"}) == "too_large"
    assert gm.do("forget", "Wizard", ability="Tome 0")


def test_a_very_long_log_is_read_and_taken_back_in_parts(gm, monkeypatch):
    for number in range(3):
        gm.add(f"Rat {number}", [number, 1])
    gm.do("remove_creature", "Rat 0")
    gm.do("remove_creature", "Rat 1")
    first = gm.request("GET", f"{gm.path}/log").json()[0]["id"]
    monkeypatch.setattr(limits, "LOG_BYTES", 1)
    monkeypatch.setattr(limits, "ENCOUNTER_BYTES", 100)
    assert (gm.log(), gm.refused("go_back", entry=first)) == (["Rat 1 is removed."], "too_far")
    assert gm.do("undo") == ["Taken back."]
