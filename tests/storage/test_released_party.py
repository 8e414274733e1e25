"""The party of a table that the first release stored."""

import json
import sqlite3
from contextlib import closing

from tests.support.released import opened, released_folder, visit
from tests.support.table import ok


def test_its_heroes_are_where_the_party_was_and_their_older_tokens_are_markers(tmp_path):
    with opened("database", tmp_path) as gm:
        visit(gm, "Dungeon")
        gm.do("damage", "Guard", amount=3)
        visit(gm, "Everything")
        assert gm.refused("damage", "Guard", amount=1) == "party_elsewhere"
        visit(gm, "Everything", show=True)
        assert gm["Guard"]["hp"] == 37
        assert {name: sheet["hp"] for name, sheet in gm.party().items()} == {"Guard": 37, "Tamsin": 45}


def test_going_back_past_its_arrival_brings_back_no_older_copy_of_a_hero(tmp_path):
    with closing(sqlite3.connect(released_folder(tmp_path).database)) as database, database:
        # The arrival now found a token with 11 hit points, which had been placed some evenings before.
        arrival = "entry LIKE '%\"arrived\"%'"
        here, swap = database.execute(f"SELECT encounter_id, swap FROM entry WHERE {arrival}").fetchone()
        guard = "SELECT data FROM entity WHERE encounter_id = ? AND kind = 'creature' AND data LIKE '%\"Guard\"%'"
        older = json.loads(database.execute(guard, (here,)).fetchone()[0]) | {"hp": 11}
        swap = json.dumps([*json.loads(swap), ["creature", older["id"], older]])
        database.execute(f"UPDATE entry SET swap = ? WHERE {arrival}", (swap,))
    with opened("folder", tmp_path) as gm:
        visit(gm, "Dungeon")
        gm.do("damage", "Guard", amount=3)
        gm.do("go_back", entry=ok(gm.request("GET", f"{gm.path}/log"))[1]["id"])
        assert gm.party()["Guard"]["hp"] == 40
        gm.do("damage", "Guard", amount=1)
        assert gm["Guard"]["hp"] == 39
