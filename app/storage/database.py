"""One SQLite file, one writer. Writes that arrive together share one synced commit."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from app.errors import CannotStart, not_saved
from app.i18n import _
from app.resources import resource

Write = Callable[[Connection], object]
_Job = tuple[Write, asyncio.Future[None]]
log = logging.getLogger(__name__)


def _engine(path: Path, *pragmas: str) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def copy_database(path: Path, to: Path) -> None:
    """A copy of the file alone would miss all that is still in the write-ahead log."""
    with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(to)) as copy:
        live.backup(copy)


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """One snapshot, for another process."""
    engine = _engine(path, "query_only=ON")
    try:
        with engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection
    finally:
        engine.dispose()


def migrate(path: Path) -> None:
    """Foreign keys stay off here, or rebuilding a table would cascade into the rows that point at it."""
    config = Config()
    config.set_main_option("script_location", str(resource("migrations")).replace("%", "%%"))
    scripts, engine = ScriptDirectory.from_config(config), _engine(path)
    try:
        with engine.begin() as connection:
            current = MigrationContext.configure(connection).get_current_revision()
            if current == scripts.get_current_head():
                return
            if current and current not in {script.revision for script in scripts.walk_revisions()}:
                raise CannotStart(_("{path} was saved by a newer Fivefoot. Upgrade to open it.").format(path=path))
            if current:
                copy_database(path, Path(f"{path}.before-{current}"))
            connection.exec_driver_sql("BEGIN")  # the driver would not start one for a change of schema
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        raise CannotStart(_("{path} cannot be opened: {cause}.").format(path=path, cause=error.orig)) from error
    finally:
        engine.dispose()


class Database:
    """Statements run on the event loop, where they only fill SQLite's cache. Waiting for the disk is a thread's job.

    A thread that ran them too would queue for the interpreter's lock after each one.
    """

    def __init__(self, path: Path) -> None:
        migrate(path)
        self.engine = _engine(path, "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")
        self._connection = self.engine.connect()
        self._waiting: deque[list[_Job]] = deque()
        self._busy = False
        self._commits: SimpleQueue[tuple[asyncio.AbstractEventLoop, list[_Job]] | None] = SimpleQueue()
        self._committer = Thread(target=self._commit_each, name="committer", daemon=True)
        self._committer.start()

    def close(self) -> None:
        self._commits.put(None)
        self._committer.join()
        self._connection.close()
        self.engine.dispose()

    def write(self, work: Write) -> Awaitable[None]:
        """It starts at once, and is done once it is on the disk. If it raises, none of it is."""
        done = asyncio.get_running_loop().create_future()
        if not self._waiting:
            self._waiting.append([])
        self._waiting[-1].append((work, done))
        self._begin_next()
        return done

    def _begin_next(self) -> None:
        while self._waiting and not self._busy:
            jobs, self._busy = self._waiting.popleft(), True
            try:
                self._connection.begin()
                for work, _done in jobs:
                    work(self._connection)
            except Exception as error:
                self._end(jobs, error)
            else:
                self._commits.put((asyncio.get_running_loop(), jobs))
                time.sleep(0)  # lets the thread start now, so that the caller's next work overlaps the sync

    def _commit_each(self) -> None:
        while commit := self._commits.get():
            (loop, jobs), failure = commit, None
            try:
                self._connection.commit()
            except Exception as error:
                failure = error
            loop.call_soon_threadsafe(self._committed, jobs, failure)

    def _committed(self, jobs: list[_Job], failure: Exception | None) -> None:
        self._end(jobs, failure)
        self._begin_next()

    def _end(self, jobs: list[_Job], error: Exception | None) -> None:
        self._busy, failure = False, None
        if error:
            self._connection.rollback()
            self._connection.connection.rollback()
            if len(jobs) > 1:  # one table's fault must not refuse another's command
                self._waiting.extendleft([job] for job in reversed(jobs))
                return
            log.error("A write failed: %s", error)
            failure = not_saved(error.orig if isinstance(error, DBAPIError) else error)
        for _work, done in jobs:
            _finish(done, failure)


def _finish(done: asyncio.Future[None], failure: Exception | None) -> None:
    if done.cancelled():
        return
    if failure:
        done.set_exception(failure)
    else:
        done.set_result(None)
