"""A file that was imported before adds no twin, and another file of the same name loses nothing."""

import json

import pytest

from tests.support.files import melee, npc
from tests.support.table import ok


def drakes(gm):
    return [card["id"] for card in ok(gm.request("GET", f"{gm.table_path}/library?q=kettle"))]


@pytest.fixture
def as_if(gm, hall):
    def change(assignments):
        with hall.database.engine.begin() as connection:
            connection.exec_driver_sql(f"UPDATE library_entry SET {assignments} WHERE table_id = ?", (gm.made["id"],))

    return change


READ_BY_AN_OLDER_IMPORTER = "data = json_set(data, '$.strikes[0].name', 'Misread')"
FROM_THE_FIRST_RELEASE = "id = 'old', card = json_set(card, '$.id', 'old'), origin = '', document = NULL"


def test_the_same_creature_saved_again_is_one_entry_and_a_changed_one_is_another(gm):
    id = gm.imports(npc())["id"]
    assert gm.imports(json.dumps(npc() | {"sort": 7}, indent=1).encode())["id"] == id
    assert {gm.imports(npc("Kettle Drake", melee("Tail")))["id"], id} == set(drakes(gm)) != {id}


def test_an_entry_is_read_anew_with_no_upload_and_keeps_its_edits(gm, as_if):
    id = gm.imports(npc())["id"]
    as_if(READ_BY_AN_OLDER_IMPORTER)
    assert gm.entry(id)["strikes"][0]["name"] == "Jaws"
    gm.entry(id, name="Kettle Queen", hp=99)
    assert (gm.imports(npc())["id"], drakes(gm), gm.entry(id)["hp"]) == (id, [id], 99)


@pytest.mark.parametrize(("edit", "strike"), [({}, "Jaws"), ({"hp": 99}, "Misread")])
def test_an_entry_of_the_first_release_is_known_though_its_file_now_reads_differently(gm, as_if, edit, strike):
    gm.imports(npc())
    as_if(f"{FROM_THE_FIRST_RELEASE}, {READ_BY_AN_OLDER_IMPORTER}")
    gm.entry("old", **edit)
    assert (gm.imports(npc())["id"], drakes(gm), gm.entry("old")["strikes"][0]["name"]) == ("old", ["old"], strike)


def test_a_namesake_with_other_figures_does_not_replace_an_entry_of_the_first_release(gm, as_if):
    gm.imports(npc())
    as_if(FROM_THE_FIRST_RELEASE)
    gm.imports(npc(hp={"max": 80}))
    assert sorted(gm.entry(id)["hp"] for id in drakes(gm)) == [60, 80]
