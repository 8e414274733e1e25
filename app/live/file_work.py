"""Reading the files that people drop. It runs in a worker process, and changes nothing but the picture store."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple
from zipfile import ZipFile

from pydantic import Field
from pydantic_core import to_json

from app import limits
from app.encounter.model.sheet import Sheet
from app.errors import Forbidden, Malformed, Problem, TooLarge
from app.i18n import _
from app.library.archives import open_archive, unpacked, users_files
from app.library.entries import AbilityFile, CreatureFile, SpellFile
from app.library.foundry.kinds import KINDS
from app.library.foundry.links import Document
from app.library.foundry.release import listed_as
from app.library.maps import MapFile
from app.library.pictures import portrait
from app.live.map_work import map_rows
from app.rules.value import Id, Value
from app.storage.cards import Card, Kind, card_of
from app.storage.folder import PictureStore
from app.storage.journal import EntityData
from app.storage.rereading import Contents
from app.storage.shelf import Row, digest_of, row_of

_PICTURES = (".png", ".jpg", ".jpeg", ".webp")


class Report(Value):
    """What became of one file."""

    file: str
    kind: Literal["map", Kind, "table", "compendium"] | None = None
    name: str | None = None
    id: Id | None = None
    url: str | None = None
    warnings: tuple[str, ...] = ()
    changes: tuple[str, ...] = Field((), description="For a character that was there already: what is different now.")
    kept: tuple[str, ...] = Field((), description="What it keeps that is not as in the file.")
    guessed_grid: bool = False
    counts: dict[str, int] = Field(default_factory=dict, description="For a compendium: its entries of each kind.")
    contents: str | None = Field(None, description="Those counts in words.")
    error: str | None = None


class Prepared(NamedTuple):
    report: Report
    entities: list[EntityData] | None = None
    entry: Row | None = None
    character: Sheet | None = None
    companions: tuple[Sheet, ...] = ()
    portrait: bytes | None = None


class ZipMember(NamedTuple):
    """A file in a zip, and the picture of the same name beside it, by their indexes."""

    file: int
    name: str
    picture: int | None


def _prepared(
    read: Callable[[], bytes], name: str, store: PictureStore | None, beside: Callable[[], bytes] | None = None
) -> Prepared:
    """With no `store`, it is a player's. The file and its picture are read when needed, so that neither is held."""
    from app.library.reading import read_file  # only a worker needs the readers of files

    found = read_file(read(), name)
    report = Report(file=name, warnings=found.summary()["warnings"])
    match found:
        case CreatureFile() if found.is_character and not found.document:
            face = portrait(beside()) if beside else None
            report = report.but(kind="character", warnings=tuple(found.warnings))
            return Prepared(
                report,
                character=found.sheet.but(portrait=face and digest_of(face)),
                companions=tuple(found.companions),
                portrait=face,
            )
        case CreatureFile(sheet=sheet) if store:
            face = portrait(beside()) if beside else None
            sheet = sheet.but(portrait=face and digest_of(face))
            return _entry(report, found.document, sheet, digest_of(read() + (face or b"")))._replace(portrait=face)
        case SpellFile() | AbilityFile() if store:
            return _entry(report, found.document, found.forms, digest_of(read()))
        case MapFile() if store:
            found.picture = found.picture or (beside() if beside else None)
            title = PurePosixPath(name).stem.strip()[:80] or _("New map")
            return Prepared(
                report.but(kind="map", name=title, guessed_grid=found.guessed), entities=map_rows(found, store)
            )
    raise players_only_characters()


def _entry(report: Report, document: Document | None, contents: Contents, id: Id) -> Prepared:
    assert document
    kind, listed = KINDS[document["type"]], listed_as(document)
    if isinstance(contents, Sheet):
        card = card_of(id, kind, contents, source=listed["source"], rarity=listed["rarity"])
    else:
        card = Card(id=id, kind=kind, **listed)
    row = row_of(card, contents) | {"document": to_json(document).decode()}
    return Prepared(report.but(kind=kind, name=card.name, id=id), entry=row)


def players_only_characters() -> Forbidden:
    return Forbidden("gm_only", _("A player can import only a Pathbuilder character. The GM imports everything else."))


def prepare_file(path: Path, name: str, store: PictureStore | None) -> Prepared:
    return _prepared(path.read_bytes, name, store)


def list_members(path: Path) -> list[ZipMember]:
    with open_archive(path) as archive:
        files = users_files(archive)
    names = {index: PurePosixPath(name.casefold()) for index, name in files.items()}
    if not names:
        raise Malformed("empty_archive", _("The zip file is empty."))
    pictures = {name.with_suffix(""): index for index, name in names.items() if name.suffix in _PICTURES}
    members = [
        ZipMember(index, files[index][-300:], pictures.get(name.with_suffix("")))
        for index, name in names.items()
        if name.suffix not in _PICTURES
    ]
    beside = {member.picture for member in members}
    alone = [
        ZipMember(index, files[index][-300:], None)
        for index, name in names.items()
        if name.suffix in _PICTURES and index not in beside
    ]
    if len(alone) > limits.ARCHIVE_MAPS:
        raise too_many_maps()
    return members + alone


def too_many_maps() -> TooLarge:
    words = _("A zip file may hold at most {limit} maps. A picture is a map, unless it has a creature's file's name.")
    return TooLarge("too_many", words.format(limit=limits.ARCHIVE_MAPS))


def prepare_members(path: Path, members: list[ZipMember], store: PictureStore) -> list[Prepared]:
    with open_archive(path) as archive:
        return list(_each_prepared(archive, members, store))


def _each_prepared(archive: ZipFile, members: list[ZipMember], store: PictureStore) -> Iterator[Prepared]:
    infos = archive.infolist()
    for file, name, picture in members:
        try:
            beside = None if picture is None else partial(unpacked, archive, infos[picture])
            yield _prepared(partial(unpacked, archive, infos[file]), name, store, beside)
        except Problem as problem:
            yield Prepared(Report(file=name, error=problem.message))


def prepare_portrait(path: Path) -> bytes:
    return portrait(path.read_bytes())
