"""The data folder: its lock, the host's key, and uploaded pictures."""

import os
import shutil
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

from filelock import FileLock, Timeout

from app.errors import CannotStart, NotFound
from app.i18n import _
from app.rules.value import Id
from app.storage.directory import new_key


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "fivefoot.db"
        self.pictures = PictureStore(path / "pictures")
        self.scratch = path / "scratch"
        self._lock = FileLock(path / "lock", thread_local=False)

    def claim(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            self.pictures.path.mkdir(exist_ok=True)
            shutil.rmtree(self.scratch, ignore_errors=True)
            self.scratch.mkdir(exist_ok=True)
        except Timeout as error:
            raise CannotStart(_("Another Fivefoot is already using {path}.").format(path=self.path)) from error
        except OSError as error:
            raise CannotStart(
                _("{path} cannot be used: {cause}.").format(path=self.path, cause=error.strerror)
            ) from error

    def release(self) -> None:
        self._lock.release()

    def host_key(self) -> str:
        path = self.path / "host-key"
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(new_key())
        return path.read_text().strip()


class PictureStore:
    """One archive for each picture. None is changed or removed, so an undo always finds its own."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def file(self, id: Id) -> Path:
        return self.path / f"{id}.zip"

    def adopt(self, id: Id, archive: Path) -> None:
        with archive.open("r+b") as file:
            os.fsync(file.fileno())
        archive.replace(self.file(id))

    def save(self, id: Id, parts: Iterable[tuple[str, bytes]]) -> None:
        with self.file(id).open("wb") as file:
            with ZipFile(file, "w") as archive:
                for name, data in parts:
                    archive.writestr(name, data)
            file.flush()
            os.fsync(file.fileno())

    def read(self, id: Id, name: str) -> bytes:
        try:
            return _opened(self.file(id)).read(name)
        except (FileNotFoundError, KeyError) as error:
            raise NotFound("no_such_picture", _("There is no such picture.")) from error


_opened = lru_cache(maxsize=16)(ZipFile)
