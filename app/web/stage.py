"""Keeping every open screen of an encounter up to date. What a view's holders share is drawn once."""

import asyncio
import json
import logging
from collections.abc import Callable, Container
from contextlib import suppress
from weakref import WeakKeyDictionary, WeakSet

from markupsafe import Markup

from app.api.access import ONLOOKER, Visit
from app.api.chat import messages_for
from app.encounter.state import Encounter
from app.encounter.view import GM, Viewer, view
from app.errors import Problem
from app.i18n import _, language, speaking
from app.live.hall import Hall
from app.live.room import Room
from app.rules.value import Id
from app.storage.journal import Entry
from app.storage.shelf import Shelf
from app.storage.tables import SeatRow, TableRow
from app.web.map_layers import MAP_LAYERS, Shown
from app.web.own_layers import GM_LAYERS, OWN_LAYERS, AtTable, Focus, Seated
from app.web.painter import Painter
from app.web.play_layers import PLAY_LAYERS
from app.web.signals import Signal

RELOAD, TRY_AGAIN = 4000, 1013
_LAYERS = MAP_LAYERS | PLAY_LAYERS
_FIRST = {"tokens", "log", "explored", "seen"}
_MOST_BEHIND = 200
log = logging.getLogger(__name__)


class Stage:
    """The layers that the GM's screens share, or those that the players' share, in one language."""

    def __init__(self, encounter_id: Id, audience: Viewer) -> None:
        self._encounter_id, self._audience, self._language = encounter_id, audience, language.get()
        self.painter = Painter(_LAYERS)
        self.screens: list[Screen] = []
        self._rehearsed: tuple[Encounter, Painter[Shown], str] | None = None

    def paint(self, room: Room, only: Container[str] | None = None) -> str:
        shown = Shown(self._encounter_id, view(room.state, self._audience), room.log(self._audience))
        with speaking(self._language):
            return self.painter.paint(shown, only)

    async def warm_up(self, room: Room) -> None:
        if self.painter.is_blank:
            painter = Painter(_LAYERS)
            with speaking(self._language):
                await painter.paint_gently(
                    Shown(self._encounter_id, view(room.state, self._audience), room.log(self._audience))
                )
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


def _stage_for(visit: Visit, room: Room) -> Stage:
    audience = GM if visit.viewer.is_gm else ONLOOKER
    return _stages.setdefault(room, {}).setdefault(
        (audience.is_gm, language.get()), Stage(visit.encounter.id, audience)
    )


async def staged_room(visit: Visit) -> Room:
    """With its board drawn already, so that opening a screen on it holds nobody up."""
    room = await visit.room()
    await _stage_for(visit, room).warm_up(room)
    return room


class Line:
    """A socket's outbox. A player who is waiting for an encounter has this and no more."""

    def __init__(self, hall: Hall, table_id: Id, viewer: Viewer, follows: bool) -> None:
        """A player's screen always `follows` the encounter that is shown. The GM's does on a TV."""
        self.hall, self.table_id, self.viewer, self._follows = hall, table_id, viewer, follows
        self.outbox: asyncio.Queue[str | int] = asyncio.Queue()
        self._showing = self._should_show()
        self._closed = False

    def send(self, message: str) -> None:
        """One that has fallen far behind is cut off, and gets the whole view when it connects again."""
        if self.outbox.qsize() > _MOST_BEHIND:
            self.close(TRY_AGAIN)
        if message and not self._closed:
            self.outbox.put_nowait(message)

    def close(self, code: int) -> None:
        self._closed = True
        while not self.outbox.empty():
            self.outbox.get_nowait()
        self.outbox.put_nowait(code)

    def _should_show(self) -> object:
        """When this changes, the page is the wrong one."""
        directory = self.hall.directory
        table = directory.get(TableRow, self.table_id)
        if self.viewer in (GM, ONLOOKER):
            return table and (table.deleted, self._follows and self.hall.shown(table.id))
        return table and (
            table.deleted,
            self.hall.shown(table.id),
            directory.get(SeatRow, self.viewer.seat or "") is None,
        )

    def open(self) -> None:
        self.hall.watchers[self.table_id].append(self)
        self.hall.table_changed(self.table_id)

    def leave(self) -> None:
        self.hall.watchers[self.table_id].remove(self)
        self.hall.table_changed(self.table_id)

    def table_changed(self) -> None:
        if self._should_show() != self._showing:
            self.close(RELOAD)

    def hear(self, message: Focus | Signal) -> None:
        pass


class Screen(Line):
    def __init__(self, visit: Visit, room: Room, follows: bool = False) -> None:
        self._encounter, self._encounter_id, self._room = visit.encounter, visit.encounter.id, room
        super().__init__(visit.hall, visit.encounter.table_id, visit.viewer, follows)
        self._focus, self._language, self.id = Focus(), language.get(), visit.hall.new_id()
        self.signallers: WeakSet[Screen] = WeakSet()
        """Those whose drag or aim it is showing."""
        self._read_table()
        self._painter = Painter(GM_LAYERS if self.viewer.is_gm else OWN_LAYERS)
        self._stage = _stage_for(visit, room)

    def _should_show(self) -> object:
        return super()._should_show(), any(
            each.id == self._encounter_id and each.deleted for each in self.hall.directory.encounters(self.table_id)
        )

    def _read_table(self) -> None:
        hall, table_id = self.hall, self.table_id
        with speaking(self._language):
            chat = messages_for(hall, table_id, self.viewer)
        self._table = AtTable(
            seats={seat.id: seat.name for seat in hall.directory.seats(table_id)},
            taken=hall.directory.taken_seats(table_id),
            connected=hall.connected(table_id),
            chat=chat,
            shown=hall.shown(table_id) == self._encounter_id,
            encounter=self._encounter,
            roster=Shelf(hall.database, table_id).party_cards(),
        )

    def _paint(self) -> str:
        room, log = self._room, self._room.log(self.viewer)
        # A player's buttons never change, or they would tell of changes that the player cannot see.
        history = (room.standing > 0, room.standing < room.total) if self.viewer.is_gm else (True, True)
        seated = Seated(
            view(room.state, self.viewer), self.viewer, self._focus, history, log[-1] if log else None, self._table
        )
        with speaking(self._language):
            return self._painter.paint(seated)

    def contents(self) -> dict[str, Markup]:
        if not self._stage.screens:
            self._stage.paint(self._room)
        self._paint()
        return self._stage.painter.contents() | self._painter.contents()

    def open(self) -> None:
        self.contents()
        self.send(self._stage.painter.everything() + self._painter.everything())
        if not self._stage.screens:
            self._room.listeners.append(self._stage)
        self._stage.screens.append(self)
        super().open()

    def leave(self) -> None:
        self._stage.screens.remove(self)
        self.hear(Signal(signal="none"))
        if not self._stage.screens:
            self._room.listeners.remove(self._stage)
        super().leave()

    def repaint(self, shared: str = "") -> None:
        self.send(shared + self._paint())

    def table_changed(self) -> None:
        super().table_changed()
        self._read_table()
        self.repaint()

    def hear(self, message: Focus | Signal) -> None:
        if isinstance(message, Focus):
            self._focus = message
            self.repaint()
        elif self.viewer != ONLOOKER:
            seat = self.hall.directory.get(SeatRow, self.viewer.seat) if self.viewer.seat else None
            for stage in _stages[self._room].values():
                stage.relay(self._room, message, self, seat.name if seat else None)
