"""A screen's socket. Drawing comes down it. What the screen looks at goes up as text, and its commands as bytes."""

import asyncio
import json
import logging
from contextlib import suppress
from time import monotonic

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from app import limits
from app.api import rates
from app.api.access import hall_of, viewer_at, visit_to
from app.api.encounters import answer_command
from app.errors import Problem
from app.rules.value import Id
from app.web.layers.seated import Focus
from app.web.push.doorkeeper import doorkeeper
from app.web.push.screen import RELOAD, Outbox, Screen
from app.web.push.signals import Signal
from app.web.render.assets import STATIC_URL

_MESSAGE = TypeAdapter[Signal | Focus](Signal | Focus)
_BURST_SECONDS = 0.2
"""So much of the allowance may be spent at once, so that a drop never waits behind its drag."""
log = logging.getLogger(__name__)

router = APIRouter(prefix="/screens")


async def _line_for(socket: WebSocket, table_id: Id, encounter_id: Id | None, follows: bool) -> Outbox | None:
    """None if the page that asks is out of date."""
    hall = hall_of(socket)
    viewer = viewer_at(socket, table_id)
    with suppress(Problem):
        if encounter_id is None:
            return None if hall.shown(table_id) else Outbox(hall, table_id, viewer, follows=True)
        room = await visit_to(socket, encounter_id).room()
        if not follows or hall.shown(table_id) == encounter_id:
            return Screen(visit_to(socket, encounter_id), room, follows)  # asked again: the wait may have changed it
    return None


@router.websocket("/{table_id}/socket")
async def screen_socket(
    socket: WebSocket,
    table_id: Id,
    encounter: Id | None = None,
    follows: bool = False,
    has: str = "",
    assets: str = STATIC_URL,
) -> None:
    try:
        # A page that stayed open through an upgrade has the old scripts and styles.
        line = await _line_for(socket, table_id, encounter, follows) if assets == STATIC_URL else None
    except Problem:
        return await socket.close(1008)
    if line is None:
        await socket.accept()
        return await socket.close(RELOAD)
    line.open(has)
    try:
        await socket.accept()
        tasks = [asyncio.create_task(each) for each in (_send_all(socket, line), _listen(socket, line, encounter))]
        try:
            with doorkeeper(socket, line):
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
    finally:
        line.leave()


async def _send_all(socket: WebSocket, line: Outbox) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while isinstance(message := await line.outbox.get(), str):
            await socket.send_text(message)
        await socket.close(message)


async def _listen(socket: WebSocket, line: Outbox, encounter_id: Id | None) -> None:
    due = 0.0
    with suppress(RuntimeError, ValidationError):
        while (message := await socket.receive())["type"] == "websocket.receive":
            if (command := message.get("bytes")) is None:
                line.hear(_MESSAGE.validate_json(message["text"]))
            else:
                line.send(await _answer(socket, encounter_id or "", command))
            now = monotonic()
            due = max(due, now - _BURST_SECONDS) + 1 / limits.SOCKET_MESSAGES_A_SECOND
            if due > now:
                await asyncio.sleep(due - now)


async def _answer(socket: WebSocket, encounter_id: Id, command: bytes) -> str:
    """As the REST route would. Its key is checked again, since it may have been revoked."""
    try:
        visit = visit_to(socket, encounter_id)
        rates.playing(socket, visit.viewer)
        status, answer = 200, await answer_command(visit, command)
    except Exception as error:
        status, body = socket.app.state.described(error)
        answer = json.dumps(body)
        if status == 500:
            log.exception("A command failed")
    return f'{{"status":{status},"answer":{answer}}}'
