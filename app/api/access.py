"""Who is asking. A script sends its key as a bearer token; a browser keeps its keys in cookies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, ParamSpec, TypeVar

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from app.api import rates
from app.encounter.board.view import GM, ONLOOKER, Viewer
from app.encounter.commands.base import Command, gm_only
from app.encounter.model.state import Encounter
from app.errors import Forbidden, NoKey, NotFound
from app.i18n import _
from app.live.campaign import Campaign
from app.live.hall import Hall
from app.live.room import Result, Room
from app.rules.value import Id
from app.storage.directory import digest
from app.storage.tables import EncounterRow, TableRow

P = ParamSpec("P")
T = TypeVar("T")

HOST_COOKIE = "fivefoot-host"


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


def table_cookie(table_id: Id, *, gm: bool) -> str:
    """One browser may be the GM of a table in one tab and a player at it in another."""
    return f"fivefoot-{'gm' if gm else 'seat'}-{table_id}"


def cookie_name(kind: str, key: str) -> str:
    """Servers on one machine share their cookies, whatever their ports, so each key has a name of its own."""
    return f"{kind}-{digest(key)[:6]}"


def cookies_of(connection: HTTPConnection, kind: str) -> dict[str, str]:
    return {name: key for name, key in connection.cookies.items() if name.startswith(kind)}


def _bearer(connection: HTTPConnection) -> str | None:
    scheme, _space, key = connection.headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None


def no_key() -> NoKey:
    return NoKey("no_key", _("You need a valid link or key for this. Ask the GM or the host for one."))


def looking_only() -> Forbidden:
    return Forbidden("looking_only", _("This is the players' view. Go back to your own to change anything."))


def _host_key(connection: HTTPConnection) -> str | None:
    bearer = _bearer(connection)
    return next(
        filter(hall_of(connection).is_host, [bearer] if bearer else cookies_of(connection, HOST_COOKIE).values()), None
    )


def is_host(connection: HTTPConnection) -> bool:
    return _host_key(connection) is not None


def _admitted(connection: HTTPConnection, table_id: Id, role: str | None) -> tuple[Viewer, str]:
    role = role or (connection.query_params.get("as") if connection.scope["query_string"] else None)
    as_gm, bearer = ONLOOKER if role == "onlooker" else GM, _bearer(connection)
    if (bearer or role != "player") and (key := _host_key(connection)):
        return as_gm, key
    kinds = [table_cookie(table_id, gm=gm) for gm in (True, False) if not (gm and role == "player")]
    for key in [bearer] if bearer else [key for kind in kinds for key in cookies_of(connection, kind).values()]:
        if row := hall_of(connection).directory.key(key):
            if row.table_id != table_id:
                raise Forbidden("other_table", _("That key is for another table."))
            return Viewer(row.seat_id) if row.seat_id else as_gm, key
    raise turned_away(hall_of(connection), bearer or "")


def turned_away(hall: Hall, key: str) -> NoKey:
    if hall.directory.awaits_approval(key):
        return NoKey("not_approved", _("The GM, or a device that has this seat, has yet to let you in."))
    return no_key()


def viewer_at(connection: HTTPConnection, table_id: Id, role: str | None = None) -> Viewer:
    """`?as=player` makes a browser use its seat, and `?as=onlooker` gives a GM the players' view."""
    return _admitted(connection, table_id, role)[0]


def key_used(connection: HTTPConnection, table_id: Id) -> str:
    return _admitted(connection, table_id, None)[1]


def _need_gm(viewer: Viewer) -> None:
    if not viewer.is_gm:
        raise gm_only()


@dataclass(frozen=True)
class Visit:
    """Someone at an encounter that they may see."""

    hall: Hall
    viewer: Viewer
    encounter: EncounterRow

    async def room(self) -> Room:
        return await self.hall.room(self.encounter.id)

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """In the encounter's lane, as all must be that grows with it."""
        return await (await self.room()).lane.run(work, *args, **kwargs)

    async def view(self) -> Encounter:
        return await self.run((await self.room()).view, self.viewer)

    @property
    def campaign(self) -> Campaign:
        return Campaign(self.hall, self.encounter.table_id)

    async def execute(self, command: Command) -> Result:
        if self.viewer == ONLOOKER:
            raise looking_only()
        return await self.campaign.execute(self.encounter.id, self.viewer, command)


def visit_to(
    connection: HTTPConnection, encounter_id: Id, role: str | None = None, *, deleted_too: bool = False
) -> Visit:
    """To a player, an encounter that is not being shown does not exist."""
    hall = hall_of(connection)
    encounter = hall.directory.get(EncounterRow, encounter_id)
    if encounter and encounter.ready:
        viewer, table = viewer_at(connection, encounter.table_id, role), hall.table(encounter.table_id)
        if (deleted_too or not encounter.deleted) and (viewer in (GM, ONLOOKER) or table.shown == encounter.id):
            return Visit(hall, viewer, encounter)
    raise NotFound("no_such_encounter", _("There is no such encounter."))


class _Key(HTTPBearer):
    """Tells OpenAPI about the bearer key. The routes read it themselves, beside the cookies."""

    async def __call__(self, request: HTTPConnection) -> None:
        return None


KEYED = [Depends(_Key(scheme_name="key"))]


async def _hall(request: Request) -> Hall:
    return hall_of(request)


async def _host(request: Request) -> Hall:
    if is_host(request):
        return hall_of(request)
    if hall_of(request).directory.key(_bearer(request) or ""):
        raise Forbidden("host_only", _("Only the host can do that."))
    raise no_key()


async def _gms_table(request: Request, table_id: Id) -> TableRow:
    _need_gm(viewer_at(request, table_id))
    return hall_of(request).table(table_id, deleted_too=request.method == "PATCH")


async def _sitter(request: Request, table_id: Id) -> Viewer:
    viewer = viewer_at(request, table_id)
    hall_of(request).table(table_id)
    return viewer


async def any_visit(request: Request, encounter_id: Id) -> Visit:
    visit = visit_to(request, encounter_id)
    if request.method == "POST":
        rates.playing(request, visit.viewer)
    return visit


async def _gms_visit(request: Request, encounter_id: Id) -> Visit:
    visit = visit_to(request, encounter_id, deleted_too=request.method == "PATCH")
    _need_gm(visit.viewer)
    return visit


TheHall = Annotated[Hall, Depends(_hall)]
HostsHall = Annotated[Hall, Depends(_host)]
GmsTable = Annotated[TableRow, Depends(_gms_table)]
AnyVisit = Annotated[Visit, Depends(any_visit)]
GmsVisit = Annotated[Visit, Depends(_gms_visit)]
Sitter = Annotated[Viewer, Depends(_sitter)]
