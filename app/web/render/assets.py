"""Static files, from memory. Their address changes with their content, so a browser never asks twice."""

import gzip
from functools import cache
from hashlib import sha256
from mimetypes import guess_type

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from app.resources import resource
from app.web.render.bundles import bundle

_FOLDER = resource("static")
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
"""Windows can have other ideas of these, which a browser then refuses."""

FILES = {
    path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in sorted(_FOLDER.rglob("*")) if path.is_file()
}
_TABLE_STYLES = (
    "base",
    "screen",
    "board",
    "presses",
    "order",
    "sheet",
    "hotbar",
    "cards",
    "library",
    "editor",
    "rolls",
    "landmarks",
    "fights",
)
FILES["css/table.css"] = b"".join(FILES[f"css/{name}.css"] for name in _TABLE_STYLES)
FILES["vendor/htmx.js"] = b"\n".join(FILES[f"vendor/htmx/{name}.min.js"] for name in ("htmx", "hx-ws"))
STATIC_URL = f"/static/{sha256(b''.join(FILES.values())).hexdigest()[:10]}"


@cache
def _served(name: str) -> bytes:
    return bundle(name, FILES) if name.startswith("js/") else FILES[name]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_served(name), 6)


async def asset(request: Request) -> Response:
    if (name := request.path_params["name"]) not in FILES:
        raise HTTPException(404)
    headers = {"cache-control": "public, max-age=31536000, immutable", "vary": "accept-encoding"}
    kind = _TYPES.get(name.rpartition(".")[2]) or guess_type(name)[0]
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(_compressed(name), media_type=kind, headers=headers | {"content-encoding": "gzip"})
    return Response(_served(name), media_type=kind, headers=headers)
