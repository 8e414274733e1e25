"""What the first release stored. The files are made by scripts/released_data.py."""

import json
from pathlib import Path
from zipfile import ZipFile

from app.storage.folder import DataFolder

RELEASED = Path(__file__).parents[1] / "released" / "format-1"
ABOUT = json.loads((RELEASED / "about.json").read_text())


def released_folder(path, *only):
    with ZipFile(RELEASED / "data-folder.zip") as archive:
        archive.extractall(path, only or None)
    return DataFolder(path)
