"""What an import would make of a file, with nothing imported."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from app import limits
from app.errors import Problem, too_many_bytes
from app.library.archives import is_zip, open_archive, unpacked
from app.library.foundry.kinds import KINDS
from app.library.foundry.release import is_release
from app.library.maps import MapFile
from app.library.pictures import open_picture
from app.library.reading import read_file
from app.live.file_work import list_members
from app.storage.folder import PictureStore
from app.storage.stocking import stock
from app.storage.table_file import is_table_file, stage_table


def inspected(path: Path) -> Iterator[dict[str, Any]]:
    try:
        if is_zip(path) and is_table_file(path):
            yield {"file": str(path), **_table(path)}
        elif path.stat().st_size > limits.UPLOAD_BYTES:
            raise too_many_bytes(limits.UPLOAD_BYTES)
        elif is_zip(path) and is_release(path):
            yield {"file": str(path), **_release(path)}
        elif is_zip(path):
            with open_archive(path) as archive:
                for member in list_members(path):
                    yield _file(f"{path}/{member.name}", partial(unpacked, archive, archive.infolist()[member.file]))
        else:
            yield _file(str(path), path.read_bytes)
    except (Problem, OSError) as error:
        yield {"file": str(path), "error": error.message if isinstance(error, Problem) else error.strerror}


def _file(name: str, read: Callable[[], bytes]) -> dict[str, Any]:
    try:
        found = read_file(read(), Path(name).name)
        if isinstance(found, MapFile) and found.picture:
            open_picture(found.picture)
    except Problem as problem:
        return {"file": name, "error": problem.message}
    document = None if isinstance(found, MapFile) else found.document
    return {"file": name, **({"kind": KINDS[document["type"]]} if document else {}), **found.summary()}


def _release(path: Path) -> dict[str, Any]:
    with TemporaryDirectory() as scratch:
        stocked = stock(Path(scratch), path, lambda percent: None)
    return {"kind": "compendium", "counts": stocked.counts, "warnings": stocked.warnings}


def _table(path: Path) -> dict[str, Any]:
    with TemporaryDirectory() as scratch:
        manifest = stage_table(path, PictureStore(Path(scratch)), "inspected", Path(scratch)).manifest
    return {"kind": "table", "name": manifest.name, "version": manifest.version, "rows": manifest.rows, "warnings": []}
