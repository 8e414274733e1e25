"""One format's upgrades, applied to every row that holds JSON."""

import json
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from sqlite3 import Connection
from sqlite3 import Error as DatabaseError
from typing import Any

from app.storage.packing import packed, unpacked
from app.storage.upgrades.shapes import Shapes
from app.storage.upgrades.upgrade import Data, Upgrade

log = logging.getLogger(__name__)

_Groups = defaultdict[str, dict[str, Data]]
"""Entities by id, and then by kind."""
_Entities = dict[tuple[str, str], Data]


def _text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@contextmanager
def _sparing(table: str, row: object) -> Iterator[None]:
    """One bad row must not keep every table shut."""
    try:
        yield
    except (DatabaseError, MemoryError):
        raise
    except Exception:
        log.exception("Row %s of %s could not be upgraded, and is left as it was.", row, table)


class Rewriting:
    def __init__(self, shapes: Shapes, upgrades: Sequence[Upgrade]) -> None:
        self._shapes, self._upgrades = shapes, upgrades
        self._by_shape = [hook for each in upgrades for hook in each.by_shape]
        self._by_id = [hook for each in upgrades for hook in each.by_id]
        shapes.check_names(name for name, _hook in self._by_shape)

    def run(self, database: Connection) -> None:
        for hook in (hook for each in self._upgrades for hook in each.first):
            hook(database)
        for (encounter,) in database.execute("SELECT id FROM encounter").fetchall():
            self._encounter(database, encounter)
        _rewrite(database, "entry", "entry", lambda entry: _text(self._shaped("entry", entry)))
        _rewrite(database, "receipt", "answer", self._receipt)
        _rewrite(database, "checkpoint", "data", self._checkpoint)
        _rewrite(database, "library_entry", "card", lambda card: _text(self._shaped("card", card)))
        for (kind,) in database.execute("SELECT DISTINCT kind FROM library_entry").fetchall():
            self._library(database, kind)

    def _shaped(self, root: str, value: Any) -> Any:
        self._shapes.rewrite(value, self._shapes.roots[root], self._by_shape)
        return value

    def _regrouped(self, groups: Iterable[dict[str, Data]]) -> _Entities:
        entities: _Entities = {}
        for kinds in filter(None, groups):
            if self._by_id:
                kinds = json.loads(_text(kinds))  # a copy, since the history needs them as they were
            for hook in self._by_id:
                hook(kinds)
            entities |= {(kind, entity["id"]): entity for kind, entity in kinds.items()}
        return entities

    def _encounter(self, database: Connection, encounter: str) -> None:
        present: _Groups = defaultdict(dict)
        query = "SELECT kind, id, data FROM entity WHERE encounter_id = ? AND kind != 'damaged'"
        for kind, id, data in database.execute(query, [encounter]).fetchall():
            with _sparing("entity", (encounter, kind, id)):
                present[id][kind] = self._shaped(f"entity.{kind}", json.loads(data))
        for id, kinds in present.items():
            with _sparing("entity", (encounter, id)):
                rows = [(encounter, *key, _text(entity)) for key, entity in self._regrouped([kinds]).items()]
                old = [(encounter, kind, id) for kind in kinds]
                database.executemany("DELETE FROM entity WHERE encounter_id = ? AND kind = ? AND id = ?", old)
                database.executemany("REPLACE INTO entity (encounter_id, kind, id, data) VALUES (?, ?, ?, ?)", rows)
        head = database.execute("SELECT undone_from FROM head WHERE encounter_id = ?", [encounter]).fetchone()
        for away in ("number < ? ORDER BY number DESC", "number >= ? ORDER BY number"):
            state: _Groups = defaultdict(dict, {id: dict(kinds) for id, kinds in present.items()})
            where = f"encounter_id = ? AND {away}"
            values = encounter, head[0] if head else float("inf")
            _rewrite(database, "entry", "swap", partial(self._swap, state), where, values)

    def _swap(self, state: _Groups, swap: list[Any]) -> str | bytes:
        """Takes the state one entry further from the present. The new swap is what then differs."""
        touched = [state[id] for id in dict.fromkeys(id for _kind, id, _entity in swap)]
        near = self._regrouped(touched)
        for kind, id, entity in swap:
            if entity is None:
                state[id].pop(kind, None)
            else:
                state[id][kind] = self._shaped(f"entity.{kind}", entity)
        far = self._regrouped(touched)
        return packed(_text([[*key, far.get(key)] for key in near | far if near.get(key) != far.get(key)]))

    def _checkpoint(self, entities: list[Any]) -> str:
        groups: _Groups = defaultdict(dict)
        for kind, entity in entities:
            kinds = groups[entity["id"]]
            kinds[kind] = self._shaped(f"entity.{kind}", entity)
        return _text([[kind, entity] for (kind, _id), entity in self._regrouped(groups.values()).items()])

    def _receipt(self, answer: Data) -> str:
        told = [
            self._shaped("event", {"type": type, "facts": facts, "public": None}) for type, facts in answer["events"]
        ]
        return _text(self._shaped("receipt", answer | {"events": [[each["type"], each["facts"]] for each in told]}))

    def _library(self, database: Connection, kind: str) -> None:
        root = f"library.{kind}"
        _rewrite(database, "library_entry", "data", lambda data: _text(self._shaped(root, data)), "kind = ?", [kind])


def _rewrite(
    database: Connection,
    table: str,
    column: str,
    change: Callable[[Any], str | bytes],
    where: str = "1",
    values: Sequence[object] = (),
) -> None:
    """One row at a time, since all of them may not fit in memory."""
    for row in database.execute(f"SELECT rowid FROM {table} WHERE {where}", values).fetchall():
        with _sparing(table, *row):
            (stored,) = database.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", row).fetchone()
            changed = change(json.loads(unpacked(stored)))
            if changed != stored:
                database.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, *row))
