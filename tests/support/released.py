"""What the first release stored. The files are made by scripts/released_data.py."""

import json
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from fastapi.testclient import TestClient

from app.live.hall import Hall
from app.server import create_app
from app.settings import Settings
from app.storage.folder import DataFolder
from tests.support.server import HOST_KEY
from tests.support.table import Person, Table, bearer, ok

RELEASED = Path(__file__).parents[1] / "released" / "format-1"
ABOUT = json.loads((RELEASED / "about.json").read_text())


def released_folder(path, *only):
    with ZipFile(RELEASED / "data-folder.zip") as archive:
        archive.extractall(path, only or None)
    return DataFolder(path)


@contextmanager
def opened(source, data):
    if source == "database":
        released_folder(data)
    hall = Hall(Settings(data=data, host_key=HOST_KEY))
    hall.dice = lambda sides: sides
    with TestClient(create_app(hall), client=("127.0.0.1", 1)) as client:
        made = {"id": ABOUT["table"], "gm_key": ABOUT["keys"]["gm"]}
        if source == "export":
            file = (RELEASED / "table.fivefoot").read_bytes()
            made = ok(client.post("/api/tables/import", content=file, headers=bearer(HOST_KEY)))
        gm = Table(client, width=None, made=made)
        gm.source, table = source, ok(gm.request("GET", gm.table_path))
        gm.encounters = {each["name"]: each["id"] for each in table["encounters"]}
        gm.players = {each["name"]: Person(gm, ABOUT["keys"][each["name"]], each["id"]) for each in table["seats"]}
        for player in gm.players.values() if source == "export" else ():
            player.key = ok(gm.request("POST", f"{gm.table_path}/seats/{player.seat}/link"))["key"]
        yield gm


def visit(gm, name, *, show=False):
    gm.path = f"/api/encounters/{gm.encounters[name]}"
    if show:
        gm.show()
    gm.ids = {each["name"]: each["id"] for each in gm.view()["creatures"]}
