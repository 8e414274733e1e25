"""Whatever commits loads again, and a row that is bad already spoils nothing else."""

import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from app.encounter.model.creature import Creature
from app.encounter.model.sheet import Saves, Sheet, Strike
from app.errors import Malformed
from app.live.hall import Hall
from app.server import create_app
from app.settings import Settings
from app.storage.journal import Journal
from app.storage.loading import saved
from app.storage.shelf import creature_row
from tests.support.files import character
from tests.support.released import ABOUT, released_folder
from tests.support.server import HOST_KEY
from tests.support.table import Person, Table, bearer, ok, strike


def loads_again(gm, hall, caplog):
    state = Journal(hall.database, gm.encounter["id"]).load()
    assert not caplog.text
    return {each.name: each for each in state.creatures.values()}


def test_a_change_that_would_not_load_is_refused_with_its_cause(gm, hall, caplog):
    sheet = {"name": "Ogre", "strikes": [strike(damage="1d6+99999 slashing")]}
    entry = ok(gm.request("POST", f"{gm.table_path}/library", json=sheet))["id"]
    response = gm.send("add_from_library", entry=entry, at=[1, 1], version="elite")
    assert (response.status_code, response.json()["code"]) == (422, "past_a_limit")
    assert "Ogre: strikes.0.damage" in response.json()["message"]
    assert (gm.names(), gm.log(), loads_again(gm, hall, caplog)) == ([], [], {})


def test_a_library_entry_that_would_not_load_is_refused():
    with pytest.raises(Malformed, match="Ogre: level: it must be at most 30"):
        creature_row(Sheet(name="Ogre").but(level=31), "ogre")


def test_an_elite_creature_stops_at_the_highest_bonus(gm, hall, caplog):
    sheet = {"name": "Ogre", "hp": 99_990, "saves": {"will": 199}, "strikes": [strike(bonus=198)]}
    entry = ok(gm.request("POST", f"{gm.table_path}/library", json=sheet))["id"]
    gm.do("add_from_library", entry=entry, at=[1, 1], version="elite")
    ogre = loads_again(gm, hall, caplog)["Ogre"]
    assert (ogre.strikes[0].bonus, ogre.saves.will, ogre.hp) == (199, 199, 99_999)


def test_a_trait_does_not_grow_in_lower_case(gm, hall, caplog):
    gm.add("Ogre", [1, 1], traits=["İ" * 41])
    assert loads_again(gm, hall, caplog)["Ogre"].traits == ("i" * 41,)


def test_twenty_reactions_leave_room_for_those_of_an_import(gm, hall, caplog):
    gm.add("Tamsin", [1, 1], side="party", reactions=[f"Trick {number}" for number in range(20)])
    gm.imports(character())
    assert len(loads_again(gm, hall, caplog)["Tamsin"].reactions) == 22


@pytest.fixture(scope="module")
def spoilt(tmp_path_factory):
    """The released table, with a bad row of every sort and its pictures lost."""
    data = tmp_path_factory.mktemp("spoilt")
    released_folder(data, "fivefoot.db")
    ids = {name: each["id"] for name, each in ABOUT["encounters"].items()}
    with closing(sqlite3.connect(data / "fivefoot.db")) as database, database:
        database.executescript(f"""
            UPDATE entity SET data = json_set(data, '$.strikes[0].bonus', 200, '$.traits', json_array('{"i" * 82}'))
                WHERE encounter_id = '{ids["Dungeon"]}' AND data LIKE '%Kettle Drake%';
            UPDATE entity SET data = 'torn ' || kind WHERE encounter_id = '{ids["Everything"]}'
                AND (kind IN ('area', 'scene', 'explored') OR data LIKE '%"name":"Raider"%');
            UPDATE entity SET data = 'torn ' || kind WHERE encounter_id = '{ids["Moving"]}' AND kind != 'creature';
            INSERT INTO entity VALUES ('{ids["Dungeon"]}', 'hazard', 'x', '{{}}');
            UPDATE entry SET entry = 'torn', swap = 'torn' WHERE encounter_id = '{ids["Block"]}' AND number = 2;
            UPDATE entry SET entry = replace(entry, '"added"', '"hatched"') WHERE encounter_id = '{ids["Save"]}';
            UPDATE checkpoint SET data = 'torn' WHERE encounter_id = '{ids["Block"]}';
            UPDATE library_entry SET data = 'torn' WHERE name IN ('moth knight', 'guard', 'hailstone');
            UPDATE library_entry SET card = 'torn' WHERE name = 'kettle drake';
        """)
    with TestClient(create_app(Hall(Settings(data=data, host_key=HOST_KEY))), client=("127.0.0.1", 1)) as client:
        gm = Table(client, width=None, made={"id": ABOUT["table"], "gm_key": ABOUT["keys"]["gm"]})
        gm.paths, gm.database = {name: f"/api/encounters/{id}" for name, id in ids.items()}, data / "fivefoot.db"
        yield gm


def test_a_value_that_the_release_saved_past_its_limit_is_cut_to_fit(spoilt):
    spoilt.path = spoilt.paths["Dungeon"]
    drake = next(each for each in spoilt.view()["creatures"] if each["name"] == "Kettle Drake")
    assert (drake["strikes"][0]["bonus"], drake["traits"], drake["hp"]) == (199, ["i" * 80], 75)


def test_what_alone_needs_a_bad_row_is_refused_and_says_so(spoilt):
    gm, spoilt.path = spoilt, spoilt.paths["Block"]
    (checkpoint,) = ok(gm.request("GET", f"{gm.path}/checkpoints"))
    (knight,) = ok(gm.request("GET", f"{gm.table_path}/library?q=moth"))
    answers = [
        gm.request("POST", f"{gm.path}/checkpoints/{checkpoint['id']}/return"),
        gm.send("go_back", entry=ok(gm.request("GET", f"{gm.path}/log"))[0]["id"]),
        gm.send("add_from_library", entry=knight["id"], at=[1, 1]),
    ]
    assert [(each.status_code, each.json()["code"]) for each in answers] == [(409, "damaged")] * 3
    for name in ("Block", "Save"):
        gm.path = gm.paths[name]
        assert "Something happened here that can no longer be read." in gm.log()


def test_every_encounter_is_shown_and_played_on_and_the_bad_rows_are_kept(spoilt):
    gm, mina = spoilt, Person(spoilt, ABOUT["keys"]["Mina"])
    for path in gm.paths.values():
        gm.show(path)
        assert [each.request("GET", gm.path.removeprefix("/api")).status_code for each in (gm, mina)] == [200, 200]
        gm.do("set_scene", light="dim")
    gm.show(gm.paths["Everything"])
    for _turn in range(4):
        gm.do("end_turn", gm.view()["active"])
    (lost,) = (each["id"] for each in gm.view()["creatures"] if each["name"] == "Unreadable creature")
    assert "Unreadable creature" not in mina.names()
    gm.do("remove_creature", lost)
    assert "Tamsin" in gm.request("GET", f"{gm.table_path}/party").text
    with closing(sqlite3.connect(gm.database)) as database:
        kept = {text for (text,) in database.execute("SELECT data FROM entity WHERE data LIKE 'torn%'")}
    assert kept >= {"torn creature", "torn scene", "torn area", "torn pending", "torn combat"}


def test_a_table_with_bad_rows_and_no_picture_files_is_exported_and_imported(spoilt):
    file = spoilt.request("GET", f"{spoilt.table_path}/export")
    made = ok(spoilt.client.post("/api/tables/import", content=file.content, headers=bearer(HOST_KEY)))
    copy = Table(spoilt.client, width=None, made=made)
    copy.path = f"/api/encounters/{next(each['id'] for each in made['encounters'] if each['name'] == 'Dungeon')}"
    assert "Kettle Drake" in copy.names()


@pytest.mark.parametrize(
    "changes",
    [
        {"hp": -1},
        {"saves": Saves().but(will=200)},
        {"at": (1, 10**9)},
        {"hp": 1, "used_today": {"Rage": 100}},
        {"strikes": (Strike(**strike()),) * 2},
    ],
)
def test_reading_back_only_what_changed_refuses_as_reading_all_would(changes):
    earlier = Creature(id="ogre", serial=1, name="Ogre", at=(1, 1), hp=5)
    with pytest.raises(Malformed) as whole:
        saved(earlier.but(**changes))
    with pytest.raises(Malformed) as part:
        saved(earlier.but(**changes), earlier)
    assert str(part.value) == str(whole.value)
    assert saved(earlier.but(hp=4), earlier) == saved(earlier.but(hp=4))
