"""A file sent as a request's body."""

from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import Depends, Request

from app.api.access import hall_of
from app.errors import not_saved, too_many_bytes

A_FILE: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


async def _scratch(request: Request) -> AsyncIterator[Path]:
    """A path in a folder that lasts until the answer has been sent."""
    with TemporaryDirectory(dir=hall_of(request).folder.scratch) as folder:
        yield Path(folder, "file")


Scratch = Annotated[Path, Depends(_scratch)]


async def receive(request: Request, path: Path, limit: int) -> None:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_many_bytes(limit)
    try:
        with path.open("wb") as file:
            async for chunk in request.stream():
                if file.tell() + len(chunk) > limit:
                    raise too_many_bytes(limit)
                file.write(chunk)
    except OSError as error:
        raise not_saved(error.strerror) from error
