"""A table's keys: listing them, revoking them, and the way back to one's seat from another device."""

from dataclasses import dataclass

from fastapi import APIRouter, Request
from pydantic import Field

from app.api.access import KEYED, Sitter, TheHall, key_used, looking_only
from app.api.links import key_link, own_base
from app.api.tables import Joined, Joining, invited_table
from app.encounter.board.view import ONLOOKER, Viewer
from app.errors import NotFound
from app.i18n import _
from app.live.hall import Hall
from app.live.names import look_alike
from app.rules.value import Id, Value
from app.storage.directory import digest
from app.storage.tables import KeyRow

router = APIRouter(prefix="/api/tables/{table_id}/keys", tags=["tables"], dependencies=KEYED)
open_router = APIRouter(prefix="/api", tags=["tables"])


@dataclass(eq=False)
class KeyInUse:
    """Among a table's watchers, an open screen that this key let in."""

    viewer: Viewer
    digest: str

    def table_changed(self) -> None:
        pass


class ListedKey(Value):
    id: Id = Field(description="It names the key, and opens nothing.")
    seat: Id | None = Field(description="Null for a GM's key.")
    name: str | None = Field(description="The seat's.")
    created: float | None = Field(description="In seconds since 1970, if it is known.")
    connected: bool
    current: bool = Field(description="This request was made with it.")
    code: str | None = Field(description="While it awaits approval, the digits that its device shows.")


def _rows_for(hall: Hall, table_id: Id, viewer: Viewer) -> list[KeyRow]:
    return [
        row for row in hall.directory.keys(table_id) if viewer.is_gm or (row.seat_id and row.seat_id == viewer.seat)
    ]


def keys_for(hall: Hall, table_id: Id, viewer: Viewer, current: str) -> list[ListedKey]:
    names = {seat.id: seat.name for seat in hall.directory.seats(table_id)}
    in_use = {each.digest for each in hall.watchers[table_id] if isinstance(each, KeyInUse)}
    return [
        ListedKey(
            id=row.id,
            seat=row.seat_id,
            name=names.get(row.seat_id or ""),
            created=row.created,
            connected=row.digest in in_use,
            current=row.digest == current,
            code=row.code,
        )
        for row in _rows_for(hall, table_id, viewer)
    ]


def _key(hall: Hall, table_id: Id, viewer: Viewer, key_id: Id) -> KeyRow:
    if viewer == ONLOOKER:
        raise looking_only()
    if row := next((row for row in _rows_for(hall, table_id, viewer) if row.id == key_id), None):
        return row
    raise NotFound("no_such_key", _("That link or request is gone already."))


@router.get("")
async def list_keys(table_id: Id, viewer: Sitter, request: Request, hall: TheHall) -> list[ListedKey]:
    """All of them for the GM, and its own for a seat."""
    return keys_for(hall, table_id, viewer, digest(key_used(request, table_id)))


@router.delete("/{key_id}")
async def revoke_key(table_id: Id, key_id: Id, viewer: Sitter, hall: TheHall) -> dict[str, Id]:
    """It stops working, and the screens that it opened close. For one that awaits approval, this is the refusal."""
    await hall.directory.revoke(_key(hall, table_id, viewer, key_id))
    hall.table_changed(table_id)
    return {"id": key_id}


@router.post("/{key_id}/approve")
async def approve_key(table_id: Id, key_id: Id, viewer: Sitter, hall: TheHall) -> dict[str, Id]:
    """Lets in the device that asked for a seat back."""
    await hall.directory.approve(_key(hall, table_id, viewer, key_id))
    hall.table_changed(table_id)
    return {"id": key_id}


class Asked(Joined):
    code: str = Field(description="For whoever approves to compare with theirs.")


@open_router.post("/rejoin")
async def rejoin(body: Joining, request: Request, hall: TheHall) -> Asked:
    """Asks for the seat of that name. Its key works once the GM or that seat approves it."""
    table = await invited_table(request, hall, body.invite)
    seats = sorted(hall.directory.seats(table.id), key=lambda seat: seat.name != body.name)
    seat = next((seat for seat in seats if look_alike(seat.name, body.name)), None)
    if seat is None:
        raise NotFound("no_such_seat", _("That seat is not at this table."))
    key, code = await hall.directory.ask_for(seat)
    hall.table_changed(table.id)
    return Asked(seat=seat.id, key=key, url=key_link(own_base(request), key), code=code)
