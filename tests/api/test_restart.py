import gc
import sqlite3
import stat
import sys
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from app.errors import CannotStart
from app.live.hall import Hall
from app.resources import resource
from app.settings import Settings
from app.storage.database import REVISIONS
from tests.support.server import HOST_KEY, serving
from tests.support.table import Table, bearer, ok, strike


def test_the_command_starts_a_server_from_nothing_and_prints_the_hosts_link(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with serving(tmp_path) as server:
        before_the_link = server.output.read_text().partition("The host's link")[0]
        assert "app.server" in before_the_link and "foundry.grammar" not in before_the_link
        assert Table(server.client).names() == []
        assert f"/enter#{HOST_KEY}" in server.output.read_text()


def test_a_killed_server_carries_on_mid_prompt_and_keeps_its_history(server):
    gm = Table(server.client)
    mina = gm.join()
    gm.add("Fighter", [5, 5], seat=mina.seat, initiative=10, reactions=["reactive-strike"], strikes=[strike()])
    gm.add("Ogre", [2, 3], initiative=20, ac=15, hp=50)
    mina.do("pin", "Fighter", name="Sword")
    gm.do("start_combat")
    gm.next(4)
    gm.do("move", "Ogre", to=[3, 4])
    gm.do("move", "Ogre", to=[8, 4])
    paused = gm.view()
    assert (paused["round"], gm["Ogre"]["actions_left"], gm["Ogre"]["diagonals"], gm.asked) == (3, 1, 1, "Fighter")
    server.kill()
    server.start()
    assert gm.view() == paused and gm["Fighter"]["pins"] == ["Sword"]

    mina.answer(False)
    assert gm.do("move", "Ogre", to=[9, 5], request_id="last") == ["Ogre Strides 10 ft."]
    before = gm.view()
    gm.do("remove_creature", "Ogre")
    for x in range(20):
        gm.do("place_creature", "Fighter", at=[x, 0])
    gm.do("undo")
    server.kill()
    server.start()
    assert gm.do("move", "Ogre", to=[9, 5], request_id="last") == ["Ogre Strides 10 ft."]
    gm.do("redo")
    gm.do("go_back", entry=ok(gm.request("GET", f"{gm.path}/log"))[-21]["id"])
    assert gm.view() == before

    saved = b"".join(path.read_bytes() for path in server.data.glob("fivefoot.db*"))
    for key in (gm.key, mina.key):
        assert key.encode() not in saved and key not in server.output.read_text()


def test_racing_commands_leave_one_state(server):
    gm = Table(server.client)
    gm.add("Ogre", [0, 0], hp=100)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda turn: gm.do("damage", "Ogre", amount=1, request_id=str(turn // 2)), range(40)))
    assert (gm["Ogre"]["hp"], len(gm.log())) == (80, 21)


def test_the_hosts_key_is_kept_for_its_owner_and_a_second_server_is_refused(tmp_path):
    first = Hall(Settings(data=tmp_path))
    with pytest.raises(CannotStart, match="already using"):
        Hall(Settings(data=tmp_path))
    first.close()
    again = Hall(Settings(data=tmp_path))
    again.close()
    assert again.host_key == first.host_key
    assert stat.S_IMODE((tmp_path / "host-key").stat().st_mode) == 0o600


def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    Hall(Settings(data=tmp_path)).close()
    with closing(sqlite3.connect(tmp_path / "fivefoot.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = 'future'")
    before = (tmp_path / "fivefoot.db").read_bytes()
    with pytest.raises(CannotStart, match="newer Fivefoot"):
        Hall(Settings(data=tmp_path))
    assert (tmp_path / "fivefoot.db").read_bytes() == before


def test_a_database_that_is_up_to_date_opens_without_the_migration_machinery(tmp_path, monkeypatch):
    Hall(Settings(data=tmp_path)).close()
    monkeypatch.setitem(sys.modules, "alembic", None)
    Hall(Settings(data=tmp_path)).close()


def test_each_migration_is_named_for_its_revision():
    scripts = ScriptDirectory(resource("migrations")).walk_revisions()
    assert [each.revision for each in scripts] == REVISIONS[::-1]


def test_the_migration_makes_the_tables_that_the_code_declares(hall):
    with hall.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_an_idle_encounter_leaves_memory_and_opens_again(hall, client, monkeypatch, request):
    # A quiet server may not collect cycles for days.
    gc.disable()
    request.addfinalizer(gc.enable)
    monkeypatch.setattr("app.live.hall._IDLE_SECONDS", 0.05)
    gm = Table(client)  # only now, since showing its first encounter opens it
    with client.websocket_connect(gm.socket_path, headers=bearer(gm.key)) as screen:
        screen.receive_text()
        gm.add("Ogre", [0, 0])
        gm.join().view()
        creatures = weakref.ref(client.portal.call(hall.room, gm.encounter["id"]).state.creatures)
    for _ in range(100):
        time.sleep(0.05)
        if creatures() is None:
            break
    assert creatures() is None and gm.names() == ["Ogre"]
