"""Importing the compendium, and bringing each table's library and party up to it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from app.errors import Problem
from app.live.campaign import Campaign
from app.live.file_work import Report
from app.live.hall import Hall
from app.rules.value import Id
from app.storage.following import updates_for
from app.storage.stocking import note_progress, stock

_PROGRESS_SECONDS = 0.2
_WATCH_SECONDS = 2
log = logging.getLogger(__name__)


async def import_release(hall: Hall, path: Path, name: str, progress: Callable[[int], object]) -> Report:
    """Progress is in percent. A worker answers only once, so it leaves its progress in a file."""
    note = path.with_name("progress")
    stocking = asyncio.ensure_future(hall.workers.run(stock, hall.folder.path, path, partial(note_progress, note)))
    while not (await asyncio.wait([stocking], timeout=_PROGRESS_SECONDS))[0]:
        with suppress(OSError, ValueError):
            progress(int(note.read_text()))
    stocked = stocking.result()
    progress(99)
    await asyncio.shield(catch_up(hall))
    return Report(
        file=name,
        kind="compendium",
        counts=stocked.counts,
        contents=stocked.contents,
        warnings=tuple(stocked.warnings),
    )


async def take_up_imports(hall: Hall, table_id: Id, only: list[Id | None] | None = None) -> None:
    """The library, or `only` some entries, meets the compendium, and then the party meets both."""
    campaign = Campaign(hall, table_id)
    if campaign.shelf.compendium.path.exists() and await asyncio.to_thread(campaign.shelf.has_imports):
        await campaign.shelf.follow(await hall.workers.run(updates_for, hall.folder.database, table_id, only))
    await campaign.find_rules()
    hall.table_changed(table_id)


async def catch_up(hall: Hall) -> None:
    """Each table does so once for each release, so that what a GM has undone stays undone."""
    async with hall.catching_up:
        release = await asyncio.to_thread(hall.database.compendium.release)
        for table in hall.directory.tables():
            if release and table.release != release and not table.deleted:
                try:
                    await take_up_imports(hall, table.id)
                except Exception:
                    log.exception("A table could not take up the compendium")
                await hall.directory.change(table, release=release)


async def watch(hall: Hall) -> None:
    """For a compendium that the command imports, and a table that is restored after one."""
    while True:
        await asyncio.sleep(_WATCH_SECONDS)
        if hall.database.compendium.path.exists():
            with suppress(Problem):
                await catch_up(hall)
