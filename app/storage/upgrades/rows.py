"""Upgrading every row that holds JSON. A history is long, so each of its rows goes through all formats at once."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from sqlite3 import Connection
from sqlite3 import Error as DatabaseError
from typing import Any

from pydantic_core import from_json, to_json

from app.storage.packing import Packed, packed, unpacked
from app.storage.upgrades.steps import Groups, Step

log = logging.getLogger(__name__)


@contextmanager
def _sparing(table: str, row: object) -> Iterator[None]:
    """One bad row must not keep every table shut."""
    try:
        yield
    except (DatabaseError, MemoryError):
        raise
    except Exception:
        log.exception("Row %s of %s could not be upgraded, and is left as it was.", row, table)


def rewrite_rows(database: Connection, steps: Sequence[Step]) -> None:
    for step in steps:
        for hook in step.first:
            hook(database)
        _library(database, step)
    for (encounter,) in database.execute("SELECT id FROM encounter").fetchall():
        _swaps(database, encounter, [(step, _entities(database, encounter, step)) for step in steps])
    _rewrite(database, "entry", "entry", [partial(step.shaped, "entry") for step in steps])
    _rewrite(database, "receipt", "answer", [step.receipt for step in steps])
    _rewrite(database, "checkpoint", "data", [step.checkpoint for step in steps])


def _library(database: Connection, step: Step) -> None:
    _rewrite(database, "library_entry", "card", [partial(step.shaped, "card")])
    for (kind,) in database.execute("SELECT DISTINCT kind FROM library_entry").fetchall():
        _rewrite(database, "library_entry", "data", [partial(step.shaped, f"library.{kind}")], "kind = ?", [kind])


def _entities(database: Connection, encounter: str, step: Step) -> Groups:
    """Returns them as they were before they were regrouped."""
    present: Groups = defaultdict(dict)
    query = "SELECT kind, id, data FROM entity WHERE encounter_id = ? AND kind != 'damaged'"
    for kind, id, data in database.execute(query, [encounter]).fetchall():
        with _sparing("entity", (encounter, kind, id)):
            present[id][kind] = step.shaped(f"entity.{kind}", from_json(data))
    for id, kinds in present.items():
        with _sparing("entity", (encounter, id)):
            rows = [(encounter, *key, to_json(entity).decode()) for key, entity in step.regrouped([kinds]).items()]
            old = [(encounter, kind, id) for kind in kinds]
            database.executemany("DELETE FROM entity WHERE encounter_id = ? AND kind = ? AND id = ?", old)
            database.executemany("REPLACE INTO entity (encounter_id, kind, id, data) VALUES (?, ?, ?, ?)", rows)
    return present


def _swaps(database: Connection, encounter: str, presents: Sequence[tuple[Step, Groups]]) -> None:
    head = database.execute("SELECT undone_from FROM head WHERE encounter_id = ?", [encounter]).fetchone()
    values = encounter, head[0] if head else float("inf")
    for away in ("number < ? ORDER BY number DESC", "number >= ? ORDER BY number"):
        changes = [
            partial(step.swap, defaultdict(dict, {id: dict(kinds) for id, kinds in present.items()}))
            for step, present in presents
        ]
        _rewrite(database, "entry", "swap", changes, f"encounter_id = ? AND {away}", values, packed)


def _rewrite(
    database: Connection,
    table: str,
    column: str,
    changes: Sequence[Callable[[Any], Any]],
    where: str = "1",
    values: Sequence[object] = (),
    as_stored: Callable[[str], Packed] = str,
) -> None:
    """One row at a time, since all of them may not fit in memory."""
    read, write = f"SELECT {column} FROM {table} WHERE rowid = ?", f"UPDATE {table} SET {column} = ? WHERE rowid = ?"
    for row in database.execute(f"SELECT rowid FROM {table} WHERE {where}", values).fetchall():
        with _sparing(table, *row):
            (stored,) = database.execute(read, row).fetchone()
            value = from_json(unpacked(stored))
            for change in changes:
                value = change(value)
            if (changed := as_stored(to_json(value).decode())) != stored:
                database.execute(write, (changed, *row))
