"""Encounters: making them, reading them, and sending them commands."""

import re
from collections.abc import Callable
from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import Field, TypeAdapter, ValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from app.api.access import KEYED, AnyVisit, GmsTable, GmsVisit, TheHall, Visit, any_visit
from app.api.answers import answer
from app.api.links import own_base
from app.api.tables import Listed, Named, copy_name
from app.api.views import EventSeen, View, events_seen, view_of
from app.encounter.commands.union import AnyCommand
from app.encounter.model.scene import MapSide, Scene
from app.encounter.previews import AreaSeen, FormulaSeen, Preview, RoutesSeen, RulerSeen, TargetsSeen
from app.errors import Malformed, Problem, malformed
from app.i18n import _
from app.live.campaign import Campaign
from app.live.lane import aside
from app.live.room import Result
from app.rules.checks.spelling import TYPED
from app.rules.value import Id, Name, Value
from app.storage.journal import as_rows
from app.storage.tables import EncounterRow

router = APIRouter(prefix="/api", tags=["encounters"], dependencies=KEYED)


_MOST_FAULTS = 1_000
_SHORT_BODY, _FEW_EVENTS = 4_096, 20
"""Below these, a hop to a thread costs more than the work."""
_COMMAND = TypeAdapter[AnyCommand](AnyCommand)
_COMMANDS = re.compile("/api/encounters/([^/]+)/commands")


class Blank(Named):
    width: MapSide
    height: MapSide


class Made(Value):
    id: Id
    url: str


def made(request: Request, encounter: EncounterRow) -> Made:
    return Made(id=encounter.id, url=f"{own_base(request)}/encounters/{encounter.id}")


class Done(Value):
    events: list[EventSeen]
    created: Id | None


def done(result: Result) -> Done:
    return Done(events=events_seen(result.events), created=result.created)


@router.post("/encounters/{encounter_id}/commands")
async def send_command(command: AnyCommand, visit: AnyVisit) -> Done:
    """It is on the disk before it is answered."""
    result = await visit.execute(command)
    return done(result) if len(result.events) < _FEW_EVENTS else await aside(done, result)


async def answer_command(visit: Visit, body: bytes) -> str:
    """`send_command`, from JSON to JSON."""
    try:
        read = partial(_COMMAND.validate_json, context=TYPED)
        command = read(body) if len(body) < _SHORT_BODY else await aside(read, body)
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS:  # too many to list without holding up every table
            raise Malformed("malformed", _("That has too many unknown fields.")) from error
        raise malformed([each | {"loc": each["loc"][1:]} for each in error.errors()]) from error
    return (await send_command(command, visit)).model_dump_json()


class CommandsFirst:
    """Serves `send_command` without FastAPI's routing, dependencies and bodies, which would be a sixth of a move."""

    def __init__(self, app: ASGIApp, failed: Callable[[Request, Exception], Response]) -> None:
        self._app, self._failed = app, failed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (scope.get("method") == "POST" and (path := _COMMANDS.fullmatch(scope["path"]))):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            visit = await any_visit(request, path[1])
            response = Response(await answer_command(visit, await request.body()), media_type="application/json")
        except (Problem, ValidationError, HTTPException) as error:
            response = self._failed(request, error)
        return await response(scope, receive, send)


@router.post(
    "/encounters/{encounter_id}/previews", response_model=RoutesSeen | AreaSeen | TargetsSeen | FormulaSeen | RulerSeen
)
async def preview(question: Preview, visit: AnyVisit) -> Response:
    """What a move, an area, an attack or a measurement would come to. Nothing changes."""
    view = await visit.view()
    return await visit.run(lambda: answer(question.ask(view, visit.viewer)))


@router.get("/encounters/{encounter_id}", response_model=View)
async def read_encounter(visit: AnyVisit) -> Response:
    view = await visit.view()
    return await visit.run(lambda: answer(dict(view_of(view)), exclude_unset=True))


@router.post("/tables/{table_id}/encounters")
async def create_encounter(body: Blank, table: GmsTable, request: Request, hall: TheHall) -> Made:
    """On a blank grid. A table's first is shown to its players."""
    return made(
        request,
        await Campaign(hall, table.id).add_encounter(body.name, as_rows([Scene(width=body.width, height=body.height)])),
    )


@router.post("/encounters/{encounter_id}/copy")
async def copy_encounter(visit: GmsVisit, request: Request) -> Made:
    """As it stands, with an empty log."""
    encounter = visit.encounter
    return made(request, await visit.campaign.add_copy(copy_name(encounter.name), encounter.id))


class EncounterChanges(Value):
    name: Name | None = None
    deleted: bool | None = Field(None, description="A deleted encounter is kept, and false brings it back.")


@router.patch("/encounters/{encounter_id}")
async def change_encounter(body: EncounterChanges, visit: GmsVisit) -> Listed:
    changes = body.model_dump(exclude_none=True)
    await visit.hall.directory.change(visit.encounter, **changes)
    visit.hall.table_changed(visit.encounter.table_id)
    return Listed(**visit.encounter.model_dump(include={"id", "name", "deleted"}) | changes)
