"""The host's compendium, which every table shares. It keeps documents as they came, and reads each when it is used.

It is one SQLite file that is only ever replaced whole, so an import holds up no table and needs no server.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from app.errors import Refusal, damaged_file
from app.i18n import _
from app.library.entries import Entry
from app.library.foundry.links import Document, among
from app.rules.value import Id
from app.storage.cards import Card, Wanted
from app.storage.loading import UNREADABLE, those_that_load

FILE = "compendium.db"
SCHEMA = """
PRAGMA user_version = 1;
CREATE TABLE document (id TEXT PRIMARY KEY, pack TEXT, key TEXT, name TEXT, json BLOB);
CREATE INDEX document_key ON document (key);
CREATE INDEX document_name ON document (name, pack);
CREATE TABLE entry (id TEXT PRIMARY KEY, kind, name, words, level, source, remastered, card);
CREATE INDEX entry_search ON entry (kind, words, level, name, id);
CREATE INDEX entry_name ON entry (name, kind);
CREATE TABLE text (key TEXT PRIMARY KEY, text TEXT) WITHOUT ROWID;
CREATE TABLE source (title PRIMARY KEY, entries) WITHOUT ROWID;
CREATE TABLE release (id);
"""


class Compendium:
    """It is empty until its file is there."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """For one question, so that the next sees a new release."""
        try:
            with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?immutable=1", uri=True)) as connection:
                connection.execute("PRAGMA mmap_size = 1000000000")
                yield connection
        except sqlite3.DatabaseError as error:
            words = _("The compendium cannot be read: {cause}. The host can import it again.")
            raise Refusal("damaged", words.format(cause=error)) from error

    def _column(self, query: str, *values: object) -> list[Any]:
        if not self.path.exists():
            return []
        with self._opened() as connection:
            return [row[0] for row in connection.execute(query, values)]

    def _first(self, query: str, *values: object) -> Any:
        return next(iter(self._column(f"{query} LIMIT 1", *values)), None)

    def release(self) -> str | None:
        """It differs after each import."""
        release: str | None = self._first("SELECT id FROM release")
        return release

    def count(self) -> int:
        return self._first("SELECT sum(entries) FROM source") or 0

    def sources(self) -> list[str]:
        """The titles of its books."""
        return self._column("SELECT title FROM source WHERE title != '' ORDER BY title")

    def search(self, wanted: Wanted, but: list[Id]) -> list[Card]:
        if not self.path.exists():
            return []
        with self._opened() as connection:
            others = "id NOT IN (SELECT value FROM json_each(?))"
            return those_that_load(Card, wanted.stored(connection, "entry", others, json.dumps(but)))

    def card(self, id: Id) -> Card | None:
        return next(iter(those_that_load(Card, self._column("SELECT card FROM entry WHERE id = ?", id))), None)

    def named(self, kind: str, name: str) -> list[Card]:
        """Those from since the remaster come first."""
        query = "SELECT card FROM entry INDEXED BY entry_name WHERE name = ? AND kind = ? ORDER BY remastered DESC, id"
        return those_that_load(Card, self._column(query, name.casefold(), kind))

    def document(self, pack: str, key: str) -> Document | None:
        query = "SELECT json FROM document WHERE key = ?2 OR (name = ?2 AND pack = ?1) ORDER BY pack = ?1 DESC"
        packed = self._first(query, pack, key)
        return json.loads(zlib.decompress(packed)) if packed else None

    def text(self, key: str) -> str | None:
        text: str | None = self._first("SELECT text FROM text WHERE key = ?", key)
        return text

    def source_of(self, id: Id) -> str | None:
        """The entry's document, as JSON."""
        packed = self._first("SELECT json FROM document JOIN entry USING (id) WHERE id = ?", id)
        return zlib.decompress(packed).decode() if packed else None

    def read(self, document: str) -> Entry:
        """Any document, with its links leading here. Do not change what it gives."""
        return _read(self.path.parent, self.release(), document)


@lru_cache(maxsize=300)
def _read(folder: Path, release: str | None, document: str) -> Entry:
    from app.library.foundry.documents import read_document  # the server loads the readers once it has started

    try:
        with among(Compendium(folder)):
            return read_document(json.loads(document))
    except (*UNREADABLE, AttributeError) as error:
        raise damaged_file(error) from error
