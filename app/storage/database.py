"""One SQLite file, one writer. Writes that arrive together share one synced commit."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from contextvars import Context, copy_context
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, cast

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from app.errors import CannotStart, Problem, not_saved
from app.i18n import _
from app.resources import resource
from app.storage.compendium import Compendium
from app.storage.disk import sync
from app.storage.upgrades import FORMAT, bring_up_to_date, format_of

REVISIONS = sorted(path.name.partition("_")[0] for path in resource("migrations").glob("versions/[0-9]*.py"))
"""A migration's file is named for its revision."""

Write = Callable[[Connection], object]
log = logging.getLogger(__name__)


class _Job(NamedTuple):
    work: Write
    long: bool
    context: Context
    """Its sender's, so that a refusal is in their language."""
    done: asyncio.Future[None]


def engine_for(path: Path, *pragmas: str) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: Any) -> None:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def copy_database(path: Path, to: Path) -> None:
    """A copy of the file alone would miss all that is still in the write-ahead log."""
    with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(to)) as copy:
        live.backup(copy)


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """One snapshot, for another process."""
    engine = engine_for(path, "query_only=ON")
    try:
        with engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection
    finally:
        engine.dispose()


def migrate(path: Path) -> None:
    """Brings the tables and the rows in them up to date, all or nothing, after a copy is kept.

    Foreign keys stay off here, or rebuilding a table would cascade into the rows that point at it.
    """
    engine = engine_for(path, "fullfsync=ON")
    try:
        with engine.begin() as connection:
            current, format = _revision_of(connection), format_of(driver_of(connection))
            if (current, format) == (REVISIONS[-1], FORMAT):
                return
            if format > FORMAT or current not in {None, *REVISIONS}:
                raise CannotStart(_("{path} was saved by a newer Fivefoot. Upgrade to open it.").format(path=path))
            if current:
                copy_database(path, Path(f"{path}.before-{current}-{format}"))
                sync(path.parent)
            connection.exec_driver_sql("BEGIN")  # the driver would not start one for a change of schema
            _run_migrations(connection)
            bring_up_to_date(driver_of(connection), format if current else FORMAT)
    except (DBAPIError, sqlite3.Error) as error:
        raise CannotStart(_("{path} cannot be opened: {cause}.").format(path=path, cause=_cause(error))) from error
    finally:
        engine.dispose()


def _revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return revision


def _run_migrations(connection: Connection) -> None:
    from alembic import command, config  # slow to import, and most starts need none of it

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(resource("migrations")).replace("%", "%%"))
    command.upgrade(settings, "head")


def _cause(error: Exception) -> object:
    return error.orig if isinstance(error, DBAPIError) else error


class Database:
    """Statements run on the event loop, where they only fill SQLite's cache. Waiting for the disk is a thread's job.

    A thread that ran them too would queue for the interpreter's lock after each one, so it runs only the long ones.
    """

    def __init__(self, path: Path) -> None:
        migrate(path)
        self.compendium = Compendium(path.parent)
        # On macOS, only `fullfsync` makes a sync wait for the drive.
        self.engine = engine_for(path, "journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON")
        self._connection = self.engine.connect()
        self._waiting: deque[list[_Job]] = deque()
        self._busy = False
        self.crowd = 0
        """How many writes shared the last commit."""
        self._commits: SimpleQueue[tuple[asyncio.AbstractEventLoop, list[_Job]] | None] = SimpleQueue()
        self._committer = Thread(target=self._commit_each, name="committer", daemon=True)
        self._committer.start()

    def close(self) -> None:
        self._commits.put(None)
        self._committer.join()
        self._connection.close()
        self.engine.dispose()

    def write(self, work: Write, *, long: bool = False) -> Awaitable[None]:
        """It starts at once, and is done once it is on the disk. If it raises, none of it is."""
        done = asyncio.get_running_loop().create_future()
        if not self._waiting:
            self._waiting.append([])
        self._waiting[-1].append(_Job(work, long, copy_context(), done))
        self._begin_next()
        return done

    def _begin_next(self) -> None:
        while self._waiting and not self._busy:
            jobs, self._busy = self._waiting.popleft(), True
            try:
                if not any(job.long for job in jobs):
                    self._run(jobs)
            except Exception as error:
                self._end(jobs, error)
            else:
                self._commits.put((asyncio.get_running_loop(), jobs))
                time.sleep(0)  # lets the thread start now, so that the caller's next work overlaps the sync

    def _run(self, jobs: list[_Job]) -> None:
        self._connection.begin()
        for job in jobs:
            job.context.run(job.work, self._connection)

    def _commit_each(self) -> None:
        while commit := self._commits.get():
            (loop, jobs), failure = commit, None
            try:
                if any(job.long for job in jobs):
                    self._run(jobs)
                self._connection.commit()
            except Exception as error:
                failure = error
            loop.call_soon_threadsafe(self._committed, jobs, failure)

    def _committed(self, jobs: list[_Job], failure: Exception | None) -> None:
        self._end(jobs, failure)
        self._begin_next()

    def _end(self, jobs: list[_Job], error: Exception | None) -> None:
        self._busy, self.crowd, failure = False, len(jobs), None
        if error:
            self._connection.rollback()
            self._connection.connection.rollback()
            if len(jobs) > 1:  # one table's fault must not refuse another's command
                self._waiting.extendleft([job] for job in reversed(jobs))
                return
            failure = error if isinstance(error, Problem) else jobs[0].context.run(_not_saved, error)
        for job in jobs:
            _finish(job.done, failure)


def _not_saved(error: Exception) -> Problem:
    log.error("A write failed: %s", error)
    return not_saved(_cause(error))


def _finish(done: asyncio.Future[None], failure: Exception | None) -> None:
    if done.cancelled():
        return
    if failure:
        done.set_exception(failure)
    else:
        done.set_result(None)
