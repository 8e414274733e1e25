"""Zip files, read within limits whatever they claim."""

import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from app import limits
from app.errors import Malformed, TooLarge, too_many_bytes
from app.i18n import _

_MARKED_UTF8 = 0x800
_BOX_DRAWING = re.compile("[\u2500-\u259f]")


def is_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in (b"PK\3\4", b"PK\5\6")


def _damaged() -> Malformed:
    return Malformed("bad_archive", _("The zip file is damaged or cut off. Make or download it again."))


@contextmanager
def unpacking() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OverflowError) as error:
        raise _damaged() from error


def open_archive(path: Path, most_bytes: int = limits.UNPACKED_BYTES) -> ZipFile:
    with unpacking():
        archive = ZipFile(path)
    members = archive.infolist()
    if len(members) > limits.ARCHIVE_FILES:
        raise TooLarge("too_many", _("A zip file may hold at most {limit} files.").format(limit=limits.ARCHIVE_FILES))
    if sum(member.file_size for member in members) > most_bytes:
        raise TooLarge(
            "too_large", _("The zip file unpacks to more than {limit} MB.").format(limit=most_bytes // 2**20)
        )
    # Other methods unpack without a bound.
    if any(each.flag_bits & 1 or each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
        raise Malformed("bad_archive", _("The zip file has a password or an unusual compression. Make a plain one."))
    if any(each.header_offset < 0 for each in members):
        raise _damaged()
    return archive


def users_files(archive: ZipFile) -> dict[int, str]:
    """Their names by their indexes, without what operating systems and Foundry add."""
    names = (unicodedata.normalize("NFC", _name(member)).replace("\\", "/") for member in archive.infolist())
    return {
        index: name
        for index, name in enumerate(names)
        if (file := name.rpartition("/")[2]) not in ("", "_folders.json", "Thumbs.db", "desktop.ini")
        and not file.startswith(".")
        and "__MACOSX" not in name.split("/")
    }


def _name(member: ZipInfo) -> str:
    """macOS writes UTF-8, and Korean Windows its own code page, and neither says so.

    In the format's own code page Korean reads as box-drawing characters, which no real name has.
    """
    if member.flag_bits & _MARKED_UTF8:
        return member.filename
    for encoding in ("utf-8", "cp949") if _BOX_DRAWING.search(member.filename) else ("utf-8",):
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode(encoding)
    return member.filename


def unpacked(archive: ZipFile, member: ZipInfo, limit: int = limits.UPLOAD_BYTES) -> bytes:
    if member.file_size > limit:
        raise too_many_bytes(limit)
    with unpacking(), archive.open(member) as file:
        return file.read(member.file_size + 1)
