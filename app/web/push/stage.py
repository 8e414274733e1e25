"""Keeping every open screen of an encounter up to date. What a view's holders share is drawn once."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Container, Hashable
from contextlib import suppress
from functools import partial
from typing import Protocol
from weakref import WeakKeyDictionary, WeakSet

from markupsafe import Markup

from app.api.access import Visit
from app.encounter.board.view import GM, ONLOOKER, Viewer, view
from app.encounter.model.state import Encounter
from app.errors import Problem
from app.i18n import _, language, speaking
from app.live.lane import Lane, aside
from app.live.room import Room
from app.rules.value import Id
from app.storage.journal import Entry
from app.web.layers.map import MAP_LAYERS, Shown
from app.web.layers.play import PLAY_LAYERS
from app.web.push.signals import Signal
from app.web.render.painter import Painter

TRY_AGAIN = 1013
_LAYERS = MAP_LAYERS | PLAY_LAYERS
_FIRST = {"tokens", "log", "explored", "seen"}
_REST = _LAYERS.keys() - _FIRST
log = logging.getLogger(__name__)


class OpenScreen(Protocol):
    """What a stage needs of each screen that it draws for."""

    id: Id
    viewer: Viewer
    signallers: "WeakSet[OpenScreen]"
    """Those whose drag or aim it is showing."""

    def send(self, message: str) -> None: ...

    def close(self, code: int) -> None: ...

    def paint(self) -> str: ...

    def everything(self) -> str: ...


class Stage:
    """The layers that the GM's screens share, or those that the players' share, in one language.

    All drawing is done in the room's lane, and what it draws is sent before anything else is drawn.
    """

    def __init__(self, encounter_id: Id, audience: Viewer, lane: Lane) -> None:
        self._lane = lane
        self._encounter_id, self._audience, self._language = encounter_id, audience, language.get()
        self.painter = Painter(_LAYERS)
        self._admitted: set[OpenScreen] = set()
        self.screens: list[OpenScreen] = []
        """Those of the admitted that have been sent the whole view."""
        self._rehearsed: tuple[Encounter, Painter[Shown], str] | None = None
        self._due: dict[Hashable, Callable[[], Awaitable[None]]] = {}
        self._drawing: asyncio.Task[None] | None = None

    def paint(self, room: Room, only: Container[str] | None = None) -> str:
        if only is not _REST:
            self._rehearsed = None  # it was drawn over what is now replaced
        with speaking(self._language):
            return self.painter.paint(
                Shown(self._encounter_id, room.view(self._audience), room.log(self._audience)), only
            )

    def _soon(self, name: Hashable, job: Callable[[], Awaitable[None]]) -> None:
        """It replaces a job of that name that has not begun, so that a flood of signals never piles up."""
        self._due[name] = job
        if self._drawing is None:
            self._drawing = asyncio.create_task(self._draw_all())

    async def _draw_all(self) -> None:
        """A change is drawn whole before the next is decided. Between other jobs, the lane is given up."""
        try:
            if self._audience.is_gm:
                await asyncio.sleep(0)  # the players come first
            while self._due:
                async with self._lane:
                    if "rest" not in self._due:
                        await self._draw_next()
                    while "rest" in self._due:
                        await asyncio.sleep(0)  # in which sockets write what has been sent
                        await self._draw_next()
                await asyncio.sleep(0)
        finally:
            self._drawing = None

    async def _draw_next(self) -> None:
        try:
            if self._due:
                await self._due.pop(next(iter(self._due)))()
        except Exception:
            log.exception("Drawing failed")
            self.painter, self._rehearsed = Painter(_LAYERS), None
            for screen in self._admitted:
                screen.close(TRY_AGAIN)

    def contents(self, room: Room) -> dict[str, Markup]:
        """While no screen is open, nothing else keeps it up to date."""
        if not self.screens:
            self.paint(room)
        return self.painter.contents()

    def admit(self, room: Room, screen: OpenScreen, has: str) -> None:
        """A page that was just served `has` the digest of its board, and is sent the board again only if it changed."""

        def whole() -> str:
            self.contents(room)
            return ("" if has == self.painter.digest() else self.painter.everything()) + screen.everything()

        async def job() -> None:
            screen.send(await aside(whole))
            if screen in self._admitted:
                self.screens.append(screen)

        if not self._admitted:
            room.listeners.append(self)
        self._admitted.add(screen)
        self._soon(("admit", screen), job)

    def dismiss(self, room: Room, screen: OpenScreen) -> None:
        self._due.pop(("admit", screen), None)
        self._admitted.remove(screen)
        self.screens = [each for each in self.screens if each is not screen]
        if not self._admitted:
            room.listeners.remove(self)

    def repaint(self, room: Room, screen: OpenScreen, first: Callable[[], None] | None = None) -> None:
        """The layers that are its alone. What must come `first` is done on the loop, one screen at a time."""

        async def job() -> None:
            if first:
                first()
            if screen in self.screens:
                screen.send(await aside(screen.paint))

        self._soon(("repaint", screen, first), job)

    def relay(self, room: Room, signal: Signal, sender: OpenScreen, name: str | None) -> None:
        """A ping comes back to its sender too."""
        ping = signal.signal in ("ping", "look")

        def drawn() -> str:
            with speaking(self._language), suppress(Problem):
                return signal.drawn(room.view(self._audience), sender.viewer, name or _("GM"))
            return ""

        async def job() -> None:
            others = [screen for screen in self.screens if ping or screen is not sender]
            svg = await aside(drawn) if others else ""
            for screen in others:
                # One that is hidden from these screens must not even make them a message.
                if svg or sender in screen.signallers:
                    looks = signal.signal == "look" and sender.viewer.is_gm and screen is not sender
                    look = signal.at if looks else None
                    screen.send(json.dumps({"id": sender.id, "svg": svg, "ping": ping, "look": look}))
                if not ping:
                    (screen.signallers.add if svg else screen.signallers.discard)(sender)

        self._soon((signal.signal if ping else "pointer", sender), job)

    def rehearse(self, state: Encounter, log: list[Entry]) -> None:
        """On a copy of the painter, so that a write that fails leaves no trace."""

        def draw() -> None:
            painter = self.painter.copy()
            with speaking(self._language), suppress(Exception):  # it is tried again, and reported, once it is saved
                shown = Shown(self._encounter_id, view(state, self._audience), log)
                self._rehearsed = state, painter, painter.paint(shown, _FIRST)

        if not self._audience.is_gm:
            self._soon("rehearsal", partial(aside, draw))

    def changed(self, room: Room) -> None:
        """The players' tokens and fog go out first. The GM's, and all the panels, are drawn after them."""
        if not self._lane.locked() and self._is_rehearsed(room):
            self._send(self._paint_first(room))
        elif not self._audience.is_gm:
            self._soon("first", partial(self._push_first, room))
        self._soon("rest", partial(self._push_rest, room))

    def _is_rehearsed(self, room: Room) -> bool:
        return self._rehearsed is not None and self._rehearsed[0] is room.state

    def _paint_first(self, room: Room) -> str:
        if not (self._rehearsed and self._is_rehearsed(room)):
            return self.paint(room, _FIRST)
        (_state, painter, swaps), self._rehearsed = self._rehearsed, None
        self.painter.adopt(painter, _FIRST)
        return swaps

    def _send(self, swaps: str) -> None:
        for screen in self.screens:
            screen.send(swaps)

    async def _push_first(self, room: Room) -> None:
        self._send(await aside(self._paint_first, room))

    async def _push_rest(self, room: Room) -> None:
        def draw() -> list[tuple[OpenScreen, str]]:
            first = self.paint(room, _FIRST) if self._audience.is_gm else ""
            rest = self.paint(room, _REST)
            return [(screen, swaps) for screen in list(self.screens) for swaps in (first, rest + screen.paint())]

        for screen, swaps in await aside(draw):
            screen.send(swaps)


_stages: WeakKeyDictionary[Room, dict[tuple[bool, str], Stage]] = WeakKeyDictionary()


def stage_for(visit: Visit, room: Room) -> Stage:
    audience = GM if visit.viewer.is_gm else ONLOOKER
    return _stages.setdefault(room, {}).setdefault(
        (audience.is_gm, language.get()), Stage(visit.encounter.id, audience, room.lane)
    )


def relay(room: Room, signal: Signal, sender: OpenScreen, name: str | None) -> None:
    for stage in _stages[room].values():
        stage.relay(room, signal, sender, name)
