"""The `json-assets.zip` of a release of Foundry's pf2e system: packs of documents, and the words that they refer to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZipFile, ZipInfo

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from app import limits
from app.errors import Malformed, damaged_file, too_many_values
from app.i18n import _
from app.library.archives import is_zip, open_archive, unpacked, unpacking, users_files
from app.library.foundry.items import SIZE_NAMES
from app.library.foundry.links import Document

_WHOLE = TypeAdapter(int)
_RARITIES = ("common", "uncommon", "rare", "unique")


def _members(archive: ZipFile, pattern: str) -> list[ZipInfo]:
    infos, files = archive.infolist(), users_files(archive)
    return [infos[index] for index, name in files.items() if re.fullmatch(rf"(?:.*/)?{pattern}\.json", name)]


def packs_in(archive: ZipFile) -> list[ZipInfo]:
    return _members(archive, "packs/[^/]+(?<!_folders)")


def languages_in(archive: ZipFile) -> list[ZipInfo]:
    return _members(archive, "lang/(?:[^/]+-)?en")


def is_release(path: Path) -> bool:
    """A pack is a list. A folder of single documents may be called `packs` too."""
    with open_archive(path) as archive, unpacking():
        for member in packs_in(archive):
            with archive.open(member) as file:
                if file.read(100).lstrip().startswith(b"["):
                    return True
    return False


def need_release(path: Path) -> None:
    if not (is_zip(path) and is_release(path)):
        words = _("This is not a json-assets.zip: it has no packs. Drop any other file on the table that it is for.")
        raise Malformed("unknown_file", words)


def name_of(member: ZipInfo) -> str:
    return PurePosixPath(member.filename.replace("\\", "/")).stem


def parsed(archive: ZipFile, member: ZipInfo) -> Any:
    data = unpacked(archive, member)
    if limits.values_in(data) > limits.PACK_VALUES:
        raise too_many_values(limits.PACK_VALUES)
    try:
        return from_json(data.replace("\N{NO-BREAK SPACE}".encode(), b" "), allow_inf_nan=False)
    except ValueError as error:
        raise damaged_file(error) from error


def texts_in(nested: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each text of a language file, by its dotted key."""
    if isinstance(nested, str):
        yield key, nested
    elif isinstance(nested, dict):
        for name, inner in nested.items():
            yield from texts_in(inner, f"{key}.{name}" if key else name)


def _at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _publication(document: Document) -> Any:
    return _at(document, "system", "publication") or _at(document, "system", "details", "publication")


def is_remastered(document: Document) -> bool:
    return _at(_publication(document), "remaster") is True


def listed_as(document: Document) -> dict[str, Any]:
    """What a search needs of a document, found without reading its rules."""
    system = document.get("system")
    level = 0
    with suppress(ValidationError):
        level = _WHOLE.validate_python(_at(system, "level", "value") or _at(system, "details", "level", "value"))
    traits, rarity = _at(system, "traits", "value"), _at(system, "traits", "rarity")
    return {
        "name": document["name"].strip()[:80].strip(),
        "level": max(-1, min(30, level)),
        "traits": [each[:80] for each in traits if isinstance(each, str)][:25] if isinstance(traits, list) else [],
        "size": SIZE_NAMES.get(str(_at(system, "traits", "size", "value")), "medium"),
        "rarity": rarity if rarity in _RARITIES else "common",
        "source": str(_at(_publication(document), "title") or "")[:200],
    }
