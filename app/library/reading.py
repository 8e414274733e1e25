"""Telling what a file is by what it holds. Its name is not to be trusted."""

import json
import re

from pydantic import ValidationError

from app.errors import Malformed, first_fault
from app.i18n import _
from app.library.foundry_scene import FoundryScene
from app.library.maps import MapFile, whole_squares
from app.library.pictures import is_picture, open_picture
from app.library.uvtt import UniversalVtt

_USUAL_PIXELS = 100


def read_map(data: bytes, name: str = "") -> MapFile:
    if is_picture(data):
        return _bare_picture(data, name)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Malformed("unreadable", _unreadable(data, error)) from error
    fields = content.keys() if isinstance(content, dict) else set()
    if "resolution" not in fields and not fields >= {"walls", "grid"}:
        raise Malformed("unknown_file", _("This is JSON, but neither a Universal VTT map nor a Foundry scene."))
    try:
        return (UniversalVtt if "resolution" in fields else FoundryScene).model_validate(content).read()
    except ValidationError as error:
        fault = first_fault(error.errors())
        raise Malformed("bad_map", _("The map file is damaged: {fault}").format(fault=fault)) from error


def _unreadable(data: bytes, error: Exception) -> str:
    if not data.strip():
        return _("The file is empty.")
    if isinstance(error, json.JSONDecodeError) and error.doc.lstrip().startswith("{"):
        if not error.doc.rstrip().endswith("}") or error.pos >= len(error.doc.rstrip()):
            return _("The file is cut off. Export or download it again.")
        return _("The file is damaged at line {line}: {fault}.").format(line=error.lineno, fault=error.msg)
    return _("This is not a Universal VTT map, a Foundry scene, or a PNG, JPEG or WebP picture.")


def _bare_picture(data: bytes, name: str) -> MapFile:
    """Map makers often put the size in the name, as in `crypt 30x20.jpg`."""
    width, height = open_picture(data).size
    sizes = (
        (int(a), int(b))
        for a, b in re.findall(r"(?<!\d)(\d{1,3})\s*[x\N{MULTIPLICATION SIGN}]\s*(\d{1,3})(?!\d)", name)
    )
    across = next((a for a, b in sizes if a and abs(height * a / width - b) < 0.5 and width / a >= 20), None)
    warnings = [] if across else [_("The grid is a guess. Align it in the scene's settings.")]
    across = across or max(1, round(width / _USUAL_PIXELS))
    return MapFile(*whole_squares(across, height * across / width), picture=data, across=across, warnings=warnings)
