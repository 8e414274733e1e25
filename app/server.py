"""The application: routes, guards, and errors as `{code, message}`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from PIL import Image
from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.api import chat, chronicle, encounters, fights, files, history, keys, library, maps, rules, schema, tables
from app.errors import Problem, RuleRefusal, malformed
from app.guards import Guards, error_response
from app.i18n import _
from app.live import releases
from app.live.hall import Hall
from app.repeats import Repeats
from app.web.editor import routes as editor
from app.web.editor.faults import for_people
from app.web.render.assets import STATIC_URL, asset
from app.web.render.templates import page
from app.web.routes import (
    dialogs,
    fight_dialogs,
    landmark_dialogs,
    library_dialogs,
    log_dialogs,
    pages,
    previews,
    reference,
    switcher,
    table_dialogs,
)
from app.web.routes import socket as screens

_CODES = {404: "not_found", 405: "wrong_method", 413: "too_large"}
_ABOUT = (
    "Send a key as `Authorization: Bearer KEY`. "
    "A POST, PATCH or DELETE may have a random `Idempotency-Key` header. A repeat within an hour, to a server that has "
    "not restarted, applies once and gets the first answer again."
)


class Error(BaseModel):
    code: str
    message: str
    in_words: str | None = Field(None, description="The message with a form's labels in place of a field's path.")
    overridable: bool = Field(False, description="The GM may send it again with `override`.")


def _described(error: Exception) -> tuple[int, dict[str, Any]]:
    """Its status, and an `Error`."""
    more: dict[str, object] = {"overridable": True} if isinstance(error, RuleRefusal) else {}
    match error:
        case Problem():
            status, code, message = error.status, error.code, error.message
            more |= for_people(error)
        case RequestValidationError() | ValidationError():
            return _described(malformed(error.errors()))
        case HTTPException():
            status = 422 if error.status_code == 400 else error.status_code
            code, message = _CODES.get(status, "malformed"), str(error.detail)
        case _:
            status, code, message = (500, "server_error", _("Something went wrong on the server. Nothing was changed."))
    return status, {"code": code, "message": message, **more}


def _failed(request: Request, error: Exception) -> Response:
    status, body = _described(error)
    if "text/html" in request.headers.get("accept", "") and "hx-request" not in request.headers:
        return page("pages/problem.html", status=status, message=body["message"])
    return error_response(status, **body)


def create_app(hall: Hall) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        # The thread pool and Pillow would otherwise import their modules in the middle of play.
        await run_in_threadpool(Image.preinit)
        watching = asyncio.create_task(releases.watch(hall))
        yield
        watching.cancel()
        hall.close()

    # FastAPI's own reference loads scripts from the internet, and its /openapi.json is built on the event loop.
    app = FastAPI(
        title="Fivefoot",
        description=_ABOUT,
        version=version("fivefoot"),
        lifespan=lifespan,
        openapi_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.hall, app.state.described = hall, _described
    for router in (
        encounters.router,
        rules.router,
        tables.router,
        tables.open_router,
        keys.router,
        keys.open_router,
        maps.router,
        files.router,
        library.router,
        history.router,
        chronicle.router,
        fights.router,
        chat.router,
    ):
        app.include_router(router, responses={"4XX": {"model": Error}})
    for router in (
        screens.router,
        previews.router,
        editor.router,
        library_dialogs.router,
        log_dialogs.router,
        fight_dialogs.router,
        switcher.router,
        table_dialogs.router,
        landmark_dialogs.router,
        dialogs.router,
        pages.router,
        reference.router,
        schema.router,
    ):
        app.include_router(router, include_in_schema=False)
    app.add_route(STATIC_URL + "/{name:path}", asset, include_in_schema=False)

    @app.get("/healthz", tags=["server"])
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    for kind in (Problem, RequestValidationError, ValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _failed)
    app.add_middleware(encounters.CommandsFirst, failed=_failed)
    app.add_middleware(Repeats)
    app.add_middleware(GZipMiddleware, minimum_size=2048, compresslevel=4)
    app.add_middleware(Guards, public_url=str(hall.settings.public_url or ""))
    app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=f"127.0.0.1,::1,{hall.settings.proxy}".rstrip(","))
    return app
