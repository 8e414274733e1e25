"""Keeping every open screen of an encounter up to date. What a view's holders share is drawn once."""

import asyncio
import json
import logging
from collections.abc import Callable, Container
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from app.api.access import Visit
from app.encounter.state import Encounter
from app.encounter.view import GM, ONLOOKER, Viewer, view
from app.errors import Problem
from app.i18n import _, language, speaking
from app.live.room import Room
from app.rules.value import Id
from app.storage.journal import Entry
from app.web.map_layers import MAP_LAYERS, Shown
from app.web.painter import Painter
from app.web.play_layers import PLAY_LAYERS
from app.web.signals import Signal

if TYPE_CHECKING:
    from app.web.lines import Screen

TRY_AGAIN = 1013
_LAYERS = MAP_LAYERS | PLAY_LAYERS
_FIRST = {"tokens", "log", "explored", "seen"}
log = logging.getLogger(__name__)


class Stage:
    """The layers that the GM's screens share, or those that the players' share, in one language."""

    def __init__(self, encounter_id: Id, audience: Viewer) -> None:
        self._encounter_id, self._audience, self._language = encounter_id, audience, language.get()
        self.painter = Painter(_LAYERS)
        self.screens: list[Screen] = []
        self._rehearsed: tuple[Encounter, Painter[Shown], str] | None = None

    def _shown(self, room: Room) -> Shown:
        return Shown(self._encounter_id, view(room.state, self._audience), room.log(self._audience))

    def paint(self, room: Room, only: Container[str] | None = None) -> str:
        with speaking(self._language):
            return self.painter.paint(self._shown(room), only)

    async def warm_up(self, room: Room) -> None:
        if self.painter.is_blank:
            painter = Painter(_LAYERS)
            with speaking(self._language):
                await painter.paint_gently(self._shown(room))
            if self.painter.is_blank:
                self.painter = painter

    def relay(self, room: Room, signal: Signal, sender: "Screen", name: str | None) -> None:
        """A ping comes back to its sender too."""
        ping, svg = signal.signal in ("ping", "look"), ""
        others = [screen for screen in self.screens if ping or screen is not sender]
        if others:
            with speaking(self._language), suppress(Problem):
                svg = signal.drawn(view(room.state, self._audience), sender.viewer, name or _("GM"))
        for screen in others:
            # One that is hidden from these screens must not even make them a message.
            if svg or sender in screen.signallers:
                look = signal.at if signal.signal == "look" and sender.viewer.is_gm and screen is not sender else None
                screen.send(json.dumps({"id": sender.id, "svg": svg, "ping": ping, "look": look}))
            if not ping:
                (screen.signallers.add if svg else screen.signallers.discard)(sender)

    def rehearse(self, state: Encounter, log: list[Entry]) -> None:
        """On a copy of the painter, so that a write that fails leaves no trace."""
        self._rehearsed = None
        if self._audience.is_gm:
            return
        painter = self.painter.copy()
        with speaking(self._language), suppress(Exception):  # it is tried again, and reported, once it is saved
            swaps = painter.paint(Shown(self._encounter_id, view(state, self._audience), log), _FIRST)
            self._rehearsed = state, painter, swaps

    def changed(self, room: Room) -> None:
        """The players' tokens and fog go out first. The GM's, and all the panels, are drawn after them."""
        if self._audience.is_gm:
            self._once_sent(self._push_first, room)
        else:
            self._guarded(self._push_first, room)

    def _push_first(self, room: Room) -> None:
        rehearsed, self._rehearsed = self._rehearsed, None
        if rehearsed and rehearsed[0] is room.state:
            self.painter.adopt(rehearsed[1], _FIRST)
            shared = rehearsed[2]
        else:
            shared = self.paint(room, _FIRST)
        for screen in self.screens:
            screen.send(shared)
        self._once_sent(self._push_rest, room)

    def _push_rest(self, room: Room) -> None:
        shared = self.paint(room, _LAYERS.keys() - _FIRST)
        for screen in self.screens:
            screen.repaint(shared)

    def _once_sent(self, push: Callable[[Room], None], room: Room) -> None:
        """Sockets are handed their messages in the loop's next turn, and write them as that turn ends."""
        loop = asyncio.get_running_loop()
        loop.call_soon(loop.call_soon, self._guarded, push, room)

    def _guarded(self, push: Callable[[Room], None], room: Room) -> None:
        try:
            push(room)
        except Exception:  # the command is saved, so its sender must still hear so
            log.exception("Drawing failed")
            self.painter, self._rehearsed = Painter(_LAYERS), None
            for screen in self.screens:
                screen.close(TRY_AGAIN)


_stages: WeakKeyDictionary[Room, dict[tuple[bool, str], Stage]] = WeakKeyDictionary()


def stage_for(visit: Visit, room: Room) -> Stage:
    audience = GM if visit.viewer.is_gm else ONLOOKER
    return _stages.setdefault(room, {}).setdefault(
        (audience.is_gm, language.get()), Stage(visit.encounter.id, audience)
    )


async def staged_room(visit: Visit) -> Room:
    """With its board drawn already, so that opening a screen on it holds nobody up."""
    room = await visit.room()
    await stage_for(visit, room).warm_up(room)
    return room


def relay(room: Room, signal: Signal, sender: "Screen", name: str | None) -> None:
    for stage in _stages[room].values():
        stage.relay(room, signal, sender, name)
