"""Chat, dice and whispers, and the list of built-in spells."""

import time

from fastapi import APIRouter, Depends
from pydantic import Field

from app.api import rates
from app.api.access import KEYED, Sitter, TheHall, looking_only
from app.encounter.ability import Ability
from app.encounter.view import ONLOOKER, Viewer
from app.i18n import _
from app.library.builtin import SPELLS
from app.live.chat import understand
from app.live.hall import Hall
from app.rules.value import Id, Value
from app.storage.directory import THE_GM
from app.storage.tables import MessageRow

router = APIRouter(prefix="/api", tags=["chat"], dependencies=KEYED)
open_router = APIRouter(prefix="/api", tags=["rules"], dependencies=[Depends(rates.keyless)])


class Line(Value):
    text: str = Field(min_length=1, max_length=1_000, description="Words, `/r 2d6+3`, `/sr d20`, or `/w Name words`.")


class Message(Value):
    id: Id
    sender: str
    to: str | None
    text: str
    roll: str | None
    secret: bool


def messages_for(hall: Hall, table_id: Id, viewer: Viewer) -> list[Message]:
    """A whisper is seen only by its two ends: not even by the GM."""
    return [
        Message(
            id=row.id,
            sender=row.sender_name or _("GM"),
            to=row.to and (row.to_name or _("GM")),
            text=row.text,
            roll=None if row.secret and not viewer.is_gm else row.roll,
            secret=row.secret,
        )
        for row in hall.directory.messages(table_id, viewer.seat or THE_GM)
    ]


@router.get("/tables/{table_id}/chat")
async def read_chat(table_id: Id, viewer: Sitter, hall: TheHall) -> list[Message]:
    """The newest that this key may see, oldest first."""
    return messages_for(hall, table_id, viewer)


@router.post("/tables/{table_id}/chat")
async def say(line: Line, table_id: Id, viewer: Sitter, hall: TheHall) -> Message:
    if viewer == ONLOOKER:
        raise looking_only()
    rates.CHAT.spend((table_id, viewer))
    seats = {seat.id: seat.name for seat in hall.directory.seats(table_id)}
    said, sender = understand(line.text.strip(), seats, hall.dice), viewer.seat or THE_GM
    row = MessageRow(
        id=hall.new_id(),
        table_id=table_id,
        sender=sender,
        sender_name=seats.get(sender),
        to_name=seats.get(said.to or ""),
        created=time.time(),
        **said._asdict(),
    )
    await hall.directory.add_message(row)
    hall.table_changed(table_id)
    return next(message for message in messages_for(hall, table_id, viewer) if message.id == row.id)


@open_router.get("/rules/spells", response_model_exclude_defaults=True)
async def list_spells() -> list[Ability]:
    """The built-in spells, which `learn` adds to a creature by name."""
    return list(SPELLS)
