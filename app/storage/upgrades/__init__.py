"""The one way from an older stored format to the present one, for the database, exports and backups alike.

A module here named `v7_topic.py` has an `upgrade` that takes part in turning format 6 into format 7. Those of one
number run in the order of their names. They work on plain dicts and import no live model, so they never go stale.
"""

import re
from importlib import import_module
from pkgutil import iter_modules
from sqlite3 import Connection

from app.storage.upgrades.rows import rewrite_rows
from app.storage.upgrades.shapes import Shapes
from app.storage.upgrades.steps import Step

MODULES = {each.name: int(found[1]) for each in iter_modules(__path__) if (found := re.match(r"v(\d+)_", each.name))}
"""The format that each leads to."""
FORMAT = max(MODULES.values())


def _step_to(format: int) -> Step:
    upgrades = [import_module(f"{__name__}.{name}").upgrade for name in sorted(MODULES) if MODULES[name] == format]
    return Step(Shapes.of(format - 1), upgrades, last=format == FORMAT)


def bring_up_to_date(database: Connection, format: int) -> None:
    """Rewrites every row, inside the caller's transaction."""
    if steps := [_step_to(number) for number in range(format + 1, FORMAT + 1)]:
        rewrite_rows(database, steps)
    database.execute(f"PRAGMA user_version = {FORMAT}")


def format_of(database: Connection) -> int:
    """The first release wrote no number."""
    return max(1, int(database.execute("PRAGMA user_version").fetchone()[0]))
