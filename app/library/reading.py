"""Telling what a file is by what it holds. Its name is not to be trusted."""

import json
import re
from dataclasses import replace
from typing import Any

from pydantic_core import to_json

from app import limits
from app.errors import Malformed, damaged_file, too_many_values
from app.i18n import N_, _
from app.library.decoding import Upload, format_of
from app.library.entries import Entry
from app.library.foundry.documents import read_document
from app.library.foundry.kinds import KINDS
from app.library.foundry.scene import FoundryScene
from app.library.maps import MapFile, whole_squares
from app.library.pathbuilder.build import Build
from app.library.uvtt import UniversalVtt

_USUAL_PIXELS = 100
_SYSTEMS = ("pf2e", "sf2e")


Found = MapFile | Entry


def read_file(data: bytes, name: str = "") -> Found:
    if format_of(data):
        return _bare_picture(data, name)
    if data.startswith(b"PK"):
        raise _refused("unreadable", N_("A zip file inside another is not opened. Drop it by itself."))
    try:
        # A map's file is mostly its picture, so no more than two copies of it are kept at once.
        text = data.decode(json.detect_encoding(data))
        if limits.values_in(data) > limits.FILE_VALUES:
            raise too_many_values(limits.FILE_VALUES)
        del data
        content = json.loads(text := text.replace("\N{NO-BREAK SPACE}", " "))
        del text
    except (ValueError, RecursionError) as error:
        raise Malformed("unreadable", _unreadable(error)) from error
    try:
        # This refuses half of a surrogate pair, which could be neither saved nor shown.
        to_json(content, exclude={"image"})
        return _read_json(content if isinstance(content, dict) else {})
    except (ValueError, RecursionError) as error:
        raise damaged_file(error) from error


def _read_json(content: dict[str, Any]) -> Found:
    content = {"".join(key.split()): value for key, value in content.items()}
    match content:
        case {"resolution": {"map_size": _}} | {"line_of_sight": _}:
            return UniversalVtt.model_validate(content).read()
        case {"grid": _, "walls": [] | [{"c": _}, *_]} | {"grid": _, "padding": _, "width": _}:
            return FoundryScene.model_validate(content).read()
        case (
            {"success": _, "build": build}
            | {"build": {"level": _} as build}
            | ({"proficiencies": _, "ancestry": _} as build)
        ):
            return Build.model_validate(build).read()
        case {"_stats": {"systemId": str(system)}} | {"flags": {"exportSource": {"system": str(system)}}} if (
            system not in _SYSTEMS
        ):
            words = _("This file is for Foundry's “{system}” system. Fivefoot reads those for Pathfinder 2e.")
            raise Malformed("unknown_file", words.format(system=system[:40]))
        case {"type": "character"}:
            raise _refused(
                "foundry_character",
                N_(
                    "A Foundry character file holds no totals for AC, hit points, saves or attacks. "
                    "In Pathbuilder 2e choose Export, then Export JSON, and drop or paste that."
                ),
            )
        case {"type": str(type), "data": dict()} if type in KINDS and "system" not in content:
            raise _refused(
                "old_foundry_file",
                N_("This is from an old Foundry, which kept values under “data”. Export it from a newer one."),
            )
        case {"type": str(type)} if type in KINDS:
            return replace(read_document(content), document=content)
        case {"success": False}:
            raise _refused("failed_export", N_("Pathbuilder could not find that character. Export it again."))
    raise _refused(
        "unknown_file", N_("This is JSON, but not a map, a Pathbuilder character, or a Foundry creature or spell.")
    )


def _refused(code: str, words: str) -> Malformed:
    return Malformed(code, _(words))


def _unreadable(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError) and not error.doc.strip():
        return _("The file is empty.")
    if isinstance(error, UnicodeDecodeError) and error.object.lstrip().startswith(b"{"):
        if error.end == len(error.object):
            return _("The file is cut off. Export or download it again.")
        return _("The file's text is not UTF-8. Save it again as UTF-8.")
    if isinstance(error, json.JSONDecodeError) and error.doc.lstrip().startswith("{"):
        if not error.doc.rstrip().endswith("}") or error.pos >= len(error.doc.rstrip()):
            return _("The file is cut off. Export or download it again.")
        return _("The file is damaged at line {line}: {fault}.").format(line=error.lineno, fault=error.msg)
    return _(
        "This is not a map, a character, a creature or a spell: it is neither JSON nor a PNG, JPEG or WebP picture."
    )


def _bare_picture(data: bytes, name: str) -> MapFile:
    """Map makers often put the size in the name, as in `crypt 30x20.jpg`."""
    width, height = Upload(data).size
    sizes = (
        (int(a), int(b))
        for a, b in re.findall(r"(?<!\d)(\d{1,3})\s*[x\N{MULTIPLICATION SIGN}]\s*(\d{1,3})(?!\d)", name)
    )
    across = next((a for a, b in sizes if a and abs(height * a / width - b) < 0.5 and width / a >= 20), None)
    guessed, warnings = not across, [] if across else [_("The grid is a guess, and needs aligning.")]
    across = across or max(1, round(width / _USUAL_PIXELS))
    return MapFile(*whole_squares(across, height * across / width), picture=data, guessed=guessed, warnings=warnings)
