"""The whole data folder as one zip file."""

import os
import shutil
import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from app.errors import CannotStart
from app.i18n import _
from app.storage.database import copy_database, migrate
from app.storage.folder import DataFolder

_KEPT = ("fivefoot.db", "fivefoot.db-wal", "fivefoot.db-shm", "pictures", "host-key")


def back_up(folder: DataFolder, path: Path) -> None:
    """Safe while serving: the database is one snapshot, and every picture that it names was whole before that."""
    if not folder.database.is_file():
        raise CannotStart(_("There is nothing to back up in {path}.").format(path=folder.path))
    if path.exists():
        raise CannotStart(_("{path} exists already. Choose another name.").format(path=path))
    with TemporaryDirectory(dir=path.parent) as scratch:
        snapshot, whole = Path(scratch, "database"), Path(scratch, "backup")
        copy_database(folder.database, snapshot)
        whole.touch(mode=0o600)
        with whole.open("wb") as file:
            with ZipFile(file, "w") as archive:
                archive.write(snapshot, folder.database.name, ZIP_DEFLATED, 3)
                for each in (*folder.pictures.path.glob("*.zip"), *folder.path.glob("host-key")):
                    archive.write(each, each.relative_to(folder.path))
            file.flush()
            os.fsync(file.fileno())
        whole.rename(path)


def restore(folder: DataFolder, path: Path) -> Path | None:
    """Refused while a server uses the folder. What was there is moved aside, to the folder that is returned."""
    folder.claim()
    try:
        with TemporaryDirectory(dir=folder.path) as scratch:
            _unpack(path, fresh := DataFolder(Path(scratch)))
            aside = folder.path / f"before-restore-{time.time_ns()}" if folder.database.exists() else None
            if aside:
                aside.mkdir()
                _move(folder.path, aside)
            shutil.rmtree(folder.pictures.path, ignore_errors=True)
            _move(fresh.path, folder.path)
            return aside
    finally:
        folder.release()


def _unpack(path: Path, folder: DataFolder) -> None:
    damaged = CannotStart(_("{path} is not a Fivefoot backup, or is damaged. Nothing was changed.").format(path=path))
    try:
        with ZipFile(path) as archive:
            if folder.database.name not in archive.namelist():
                raise damaged
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(folder.path).free:
                raise CannotStart(_("{path} unpacks to more than the disk has room for.").format(path=path))
            archive.extractall(folder.path)
        with closing(sqlite3.connect(folder.database)) as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise damaged
    except (BadZipFile, sqlite3.DatabaseError, zlib.error, EOFError) as error:
        raise damaged from error
    migrate(folder.database)
    for key in folder.path.glob("host-key"):
        key.chmod(0o600)


def _move(source: Path, to: Path) -> None:
    for name in _KEPT:
        if (source / name).exists():
            (source / name).replace(to / name)
