"""Making a file, or a rename, outlast a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "darwin":
    from fcntl import F_FULLFSYNC, fcntl


def sync(path: Path) -> None:
    """A file, or a folder's list of names. Windows cannot open a folder, and journals those itself."""
    if sys.platform == "win32" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            with suppress(OSError):  # a network drive may not have it
                fcntl(descriptor, F_FULLFSYNC)
    finally:
        os.close(descriptor)


def move(source: Path, to: Path) -> None:
    """Afterwards it is wholly there. Until then, it is wholly not."""
    sync(source)
    source.replace(to)
    for folder in {to.parent, source.parent}:
        sync(folder)
