"""A whole table as one file: a zip of a manifest, a file of JSON lines for each kind of row, and its pictures."""

import json
import pickle
import re
import shutil
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection, select

from app import limits
from app.encounter.entity import Entity
from app.encounter.party import Member
from app.encounter.sheet import Sheet
from app.encounter.state import KINDS, Encounter
from app.encounter.view import PlayersView
from app.encounter.wording import sentence
from app.errors import Malformed, Problem, first_fault
from app.i18n import _
from app.library.archives import open_archive, unpacked, unpacking
from app.rules.value import Id, Name
from app.storage import tables
from app.storage.checkpoints import entities_in
from app.storage.database import reading
from app.storage.directory import THE_GM, new_id
from app.storage.folder import PictureStore
from app.storage.journal import Entry, unpacked_changes
from app.storage.shelf import FORMS, Card
from app.storage.tables import TABLES

MANIFEST = "fivefoot-table.json"
VERSION = 1

# Each after those that it points at.
_ROWS: dict[str, type[BaseModel]] = {
    "seat": tables.SeatRow, "encounter": tables.EncounterRow, "entity": tables.EntityRow, "entry": tables.EntryRow,
    "head": tables.HeadRow, "checkpoint": tables.CheckpointRow, "message": tables.MessageRow,
    "library_entry": tables.LibraryRow, "portrait": tables.PortraitRow,
}  # fmt: skip
_PICTURE = re.compile(r'"picture":\{"id":"([0-9a-f]{12})","original":"([0-9a-f]{12})"')
_ID = re.compile(r"\b[0-9a-f]{12}\b")
_BATCH_BYTES = 200_000


class _Version(BaseModel):
    format: Literal["fivefoot-table"] = "fivefoot-table"
    version: int = VERSION


class Manifest(_Version):
    name: Name
    shown: Id | None
    party_in: Id | None
    rows: dict[str, int]


def _rows_of(connection: Connection, name: str, table_id: Id, *, people: bool) -> Iterator[dict[str, Any]]:
    table, encounters = TABLES[name], TABLES["encounter"]
    ours = select(encounters.c.id).where(encounters.c.table_id == table_id, encounters.c.ready)
    query = select(*(column for column in table.c if column.name != "table_id"))
    query = query.where(table.c.table_id == table_id if "table_id" in table.c else table.c.encounter_id.in_(ours))
    if name == "message":  # what players whisper to each other is not the GM's to take
        query = query.where(table.c.to.is_(None) | (table.c.to == THE_GM) | (table.c.sender == THE_GM))
    if name == "encounter":
        query = query.where(table.c.ready)
    if people or name not in ("seat", "message"):
        yield from map(dict, connection.execute(query).mappings())


def write_table(database: Path, store: PictureStore, table_id: Id, path: Path, people: bool) -> None:
    """From one snapshot of the database. Keys and the invitation stay behind."""
    pictures, counts = set[str](), dict.fromkeys(_ROWS, 0)
    with reading(database) as connection, ZipFile(path, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for name in _ROWS:
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as file:
                for row in _rows_of(connection, name, table_id, people=people):
                    if name == "portrait":
                        row["data"] = b64encode(row["data"]).decode()
                    pictures.update(*_PICTURE.findall(row.get("data") or row.get("swap") or ""))
                    file.write(json.dumps(row, ensure_ascii=False).encode() + b"\n")
                    counts[name] += 1
        table = connection.execute(select(TABLES["game_table"]).where(TABLES["game_table"].c.id == table_id)).one()
        manifest = Manifest(name=table.name, shown=table.shown, party_in=table.party_in, rows=counts)
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        for id in sorted(pictures):
            archive.write(store.file(id), f"pictures/{id}.zip", ZIP_STORED)


class Staged(NamedTuple):
    """A checked table with new ids. Each batch is a file that holds a kind of row and a list of them."""

    manifest: Manifest
    batches: list[Path]


def stage_table(path: Path, store: PictureStore, table_id: Id, folder: Path) -> Staged:
    with open_archive(path, 4 * limits.TABLE_BYTES) as archive, unpacking():
        if MANIFEST not in archive.namelist():
            raise Malformed("unknown_file", _("This is not a table exported from Fivefoot."))
        try:
            return _Stager(archive, table_id, folder).stage(store)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            fault = first_fault(error.errors()) if isinstance(error, ValidationError) else repr(error)
            raise Malformed("damaged_file", _("The file is damaged: {fault}").format(fault=fault)) from error


class _Stager:
    def __init__(self, archive: ZipFile, table_id: Id, folder: Path) -> None:
        self._archive, self._table_id, self._folder = archive, table_id, folder
        self._ids: dict[str, Id] = {}
        self._batches: list[Path] = []
        self._entities = defaultdict[Id, list[Entity]](list)

    def _lines(self, name: str) -> Iterator[str]:
        with self._archive.open(f"{name}.jsonl") as file:
            while line := file.readline(limits.UPLOAD_BYTES):
                yield line.decode()

    def _renamed(self, text: str) -> str:
        """New ids let the same file be imported twice, or beside the table that it came from."""
        return _ID.sub(lambda id: self._ids.get(id[0], id[0]), text)

    def stage(self, store: PictureStore) -> Staged:
        text = unpacked(self._archive, self._archive.getinfo(MANIFEST), limits.BODY_BYTES).decode()
        if _Version.model_validate_json(text).version > VERSION:
            raise Malformed("newer_version", _("This table was exported by a newer Fivefoot. Upgrade to import it."))
        pictures = re.findall(r"^pictures/([0-9a-f]{12})\.zip$", "\n".join(self._archive.namelist()), re.MULTILINE)
        shared = (json.loads(line)["id"] for name in ("seat", "encounter", "message") for line in self._lines(name))
        self._ids = {id: new_id() for id in (*pictures, *shared)}
        manifest = Manifest.model_validate_json(self._renamed(text))
        for name in _ROWS:
            if self._stage_rows(name) != manifest.rows[name]:
                raise ValueError(name)
        for entities in self._entities.values():
            PlayersView(Encounter.of(entities))
        for id in pictures:
            with self._archive.open(f"pictures/{id}.zip") as source, (self._folder / id).open("wb") as copy:
                shutil.copyfileobj(source, copy)
            open_archive(self._folder / id).close()
        for id in pictures:
            store.adopt(self._ids[id], self._folder / id)
        return Staged(manifest, self._batches)

    def _stage_rows(self, name: str) -> int:
        batch, size, keys, ours = [], 0, set(), set(self._ids.values())
        for line in self._lines(name):
            fields = json.loads(self._renamed(line)) | {"table_id": self._table_id}
            fields |= {"data": b64decode(fields["data"])} if name == "portrait" else {}
            row = _ROWS[name].model_validate(fields | {"vacant": True}).model_dump()
            owner = row.get("encounter_id") or (row["id"] if name in ("seat", "encounter", "message") else None)
            if owner is not None and owner not in ours:
                raise LookupError(owner)
            self._check(name, row)
            keys.add(tuple(row[column.name] for column in TABLES[name].primary_key))
            batch.append(row)
            if (size := size + len(line)) > _BATCH_BYTES:
                self._put_by(name, batch)
                batch, size = [], 0
        if batch:
            self._put_by(name, batch)
        return len(keys)

    def _put_by(self, name: str, batch: list[dict[str, Any]]) -> None:
        self._batches.append(self._folder / f"batch-{len(self._batches)}")
        self._batches[-1].write_bytes(pickle.dumps((name, batch)))

    def _check(self, name: str, row: dict[str, Any]) -> None:
        match name, row.get("kind", ""):
            case "encounter", _:
                self._entities[row["id"]] = []
            case "entity", kind:
                self._entities[row["encounter_id"]].append(KINDS[kind].model_validate_json(row["data"]))
            case "entry", _:
                unpacked_changes(row["swap"])
                for event in Entry.model_validate_json(row["entry"]).events:
                    sentence(event.type, event.facts)
            case "checkpoint", _:
                entities_in(row["data"])
            case "library_entry", kind:
                Card.model_validate_json(row["card"])
                readers = {"creature": Sheet.model_validate_json, "character": Member.model_validate_json}
                (FORMS.validate_json if kind == "spell" else readers[kind])(row["data"])


def is_table_file(path: Path) -> bool:
    try:
        with open_archive(path, 4 * limits.TABLE_BYTES) as archive:
            return MANIFEST in archive.namelist()
    except Problem:
        return False
