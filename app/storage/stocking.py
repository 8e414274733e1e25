"""Filling the compendium from a release's zip. It runs in a worker, or in the command."""

import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from typing import Any
from zipfile import ZipFile

from filelock import FileLock, Timeout
from pydantic_core import to_json

from app import limits
from app.errors import Malformed, Problem, Refusal, TooLarge, not_saved
from app.i18n import _
from app.library.archives import open_archive
from app.library.foundry import release
from app.library.foundry.kinds import KINDS
from app.library.foundry.links import pack_key
from app.storage.cards import ENTRY_KINDS, Card
from app.storage.compendium import FILE, SCHEMA
from app.storage.disk import move

_KEEP_THE_REST = """
INSERT OR IGNORE INTO document SELECT * FROM old.document AS was
    WHERE pack NOT IN (SELECT pack FROM main.document)
    AND NOT EXISTS (SELECT 1 FROM main.document WHERE key = was.key AND name = was.name);
INSERT OR IGNORE INTO entry SELECT * FROM old.entry WHERE id IN (SELECT id FROM main.document);
INSERT OR IGNORE INTO text SELECT * FROM old.text;
"""


@dataclass
class Stocked:
    counts: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    @property
    def contents(self) -> str:
        return ", ".join(f"{_(name)} {self.counts[kind]:,}" for kind, name in ENTRY_KINDS.items() if self.counts[kind])

    @property
    def warnings(self) -> list[str]:
        kinds = ", ".join(f"{kind} {count:,}" for kind, count in self.skipped.most_common(30))
        return [_("Skipped, as a library does not list them: {kinds}.").format(kinds=kinds)] * bool(kinds) + self.faults


@contextmanager
def _next_file(folder: Path) -> Iterator[Path]:
    """For one import at a time. It is not there before or after."""
    new = folder / f"{FILE}.new"
    with FileLock(folder / "compendium-lock", blocking=False):
        new.unlink(missing_ok=True)
        try:
            yield new
        finally:
            new.unlink(missing_ok=True)


def clear_killed_stocking(folder: Path) -> None:
    with suppress(Timeout), _next_file(folder):
        pass


def note_progress(path: Path, percent: int) -> None:
    """It is here because a worker imports the module of each function that it is sent."""
    path.write_text(str(percent))


def stock(folder: Path, path: Path, progress: Callable[[int], object]) -> Stocked:
    """All or nothing. The packs in the file replace their earlier selves, and others stay. Progress is in percent."""
    try:
        with _next_file(folder) as new, open_archive(path) as archive:
            with closing(sqlite3.connect(new)) as database:
                stocked = _fill(database, archive, folder / FILE, progress)
            move(new, folder / FILE)
    except Timeout as error:
        raise Refusal("busy", _("A compendium is being imported already. Wait for it to finish.")) from error
    except (sqlite3.OperationalError, OSError) as error:
        raise not_saved(error) from error
    return stocked


def _fill(database: sqlite3.Connection, archive: ZipFile, old: Path, progress: Callable[[int], object]) -> Stocked:
    database.executescript(f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-30000; {SCHEMA}")
    stocked, packs = Stocked(), release.packs_in(archive)
    members = [*packs, *release.languages_in(archive)]
    done, total = 0, sum(each.file_size for each in members) + 1
    for member in members:
        try:
            if member in packs:
                _add_pack(database, release.name_of(member), release.parsed(archive, member), stocked)
            else:
                texts = release.texts_in(release.parsed(archive, member))
                database.executemany("INSERT OR IGNORE INTO text VALUES (?, ?)", texts)
        except Problem as problem:
            stocked.faults.append(f"{member.filename[-300:]}: {problem.message}")
        if stocked.counts.total() + stocked.skipped.total() > limits.COMPENDIUM:
            raise _too_many()
        progress(100 * (done := done + member.file_size) // total)
    if not stocked.counts:
        words = _("The file holds no creature, hazard, spell, action, feat, item or effect.")
        raise Malformed("empty_archive", " ".join([words, *stocked.faults[:3]]))
    database.commit()
    if old.exists():
        with suppress(sqlite3.DatabaseError):  # importing again is how a damaged one is mended
            database.execute("ATTACH ? AS old", [str(old)])
            database.executescript(_KEEP_THE_REST)
    database.execute("INSERT INTO source SELECT source, count(*) FROM entry GROUP BY source")
    database.execute("INSERT INTO release VALUES (?)", [token_hex(8)])
    database.commit()
    return stocked


def _too_many() -> TooLarge:
    return TooLarge("too_many", _("A library holds at most {limit} entries.").format(limit=limits.COMPENDIUM))


def _add_pack(database: sqlite3.Connection, name: str, documents: Any, stocked: Stocked) -> None:
    if not isinstance(documents, list):
        raise Malformed("damaged_file", _("It is not a list of documents."))
    if len(documents) > limits.COMPENDIUM:
        raise _too_many()
    for document in documents:
        match document:
            case {"name": str(title)} if title.strip():
                _add(database, name, document, stocked)
            case _:
                stocked.skipped[name[:80]] += 1


def _add(database: sqlite3.Connection, file: str, document: dict[str, Any], stocked: Stocked) -> None:
    """What is no entry is kept for the links that lead to it: whole if it is an item, and otherwise as its name."""
    pack, key, type = pack_key(file), str(document.get("_id") or document["name"]), document.get("type")
    id, kind = "c" + sha256(f"{pack}.{key}".encode()).hexdigest()[:20], KINDS.get(str(type))
    if not kind:
        stocked.skipped[type[:40] if isinstance(type, str) and "system" in document else file[:80]] += 1
        if "system" not in document or "items" in document:
            document = {"_id": key, "name": document["name"], "type": type, "system": {}}
    row = id, pack, key, document["name"], zlib.compress(to_json(document), 3)
    if database.execute("INSERT OR IGNORE INTO document VALUES (?, ?, ?, ?, ?)", row).rowcount and kind:
        card = Card(id=id, kind=kind, **release.listed_as(document))
        listed = card.name.casefold(), card.words, card.level, card.source, release.is_remastered(document)
        shown = card.model_dump_json(exclude_defaults=True)
        database.execute("INSERT INTO entry VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (id, kind, *listed, shown))
        stocked.counts[kind] += 1
