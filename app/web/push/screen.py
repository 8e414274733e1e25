"""One open screen: its outbox, its focus, and the layers that are its alone."""

import asyncio
from weakref import WeakSet

from markupsafe import Markup

from app.api.access import Visit
from app.api.chat import messages_for
from app.encounter.board.view import GM, ONLOOKER, Viewer
from app.i18n import language, speaking
from app.live.hall import Hall
from app.live.room import Room
from app.live.stairs import trip_to_redo
from app.rules.value import Id
from app.storage.chronicle import has_handouts
from app.storage.tables import SeatRow, TableRow
from app.web.layers.own import GM_LAYERS, OWN_LAYERS
from app.web.layers.seated import AtTable, Focus, Seated
from app.web.push.signals import Signal
from app.web.push.stage import TRY_AGAIN, OpenScreen, relay, stage_for
from app.web.push.stillness import STILL_FOR_ONE, setting_of
from app.web.render.painter import Painter

RELOAD = 4000
_MOST_BEHIND = 200


class Outbox:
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
        table = self.hall.directory.get(TableRow, self.table_id)
        follows = self._follows or self.viewer not in (GM, ONLOOKER)
        return table and (table.deleted, follows and self.hall.shown(table.id))

    def open(self, has: str) -> None:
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


class Screen(Outbox):
    def __init__(self, visit: Visit, room: Room, follows: bool = False) -> None:
        self._encounter, self._encounter_id, self._room = visit.encounter, visit.encounter.id, room
        super().__init__(visit.hall, visit.encounter.table_id, visit.viewer, follows)
        self._focus, self._language, self.id = Focus(), language.get(), visit.hall.new_id()
        self.signallers: WeakSet[OpenScreen] = WeakSet()
        self._read_table()
        self._painter = Painter(GM_LAYERS if self.viewer.is_gm else OWN_LAYERS, STILL_FOR_ONE)
        self._stage = stage_for(visit, room)

    def _should_show(self) -> object:
        return super()._should_show(), any(
            each.id == self._encounter_id and each.deleted for each in self.hall.directory.encounters(self.table_id)
        )

    def _read_table(self) -> None:
        hall, table_id, party_in = self.hall, self.table_id, self._room.troupe.party_in
        with speaking(self._language):
            chat = messages_for(hall, table_id, self.viewer)
        self._trip = trip_to_redo(hall, table_id, self._room) if self.viewer.is_gm else None
        self._table = AtTable(
            seats={seat.id: seat.name for seat in hall.directory.seats(table_id)},
            taken=hall.directory.taken_seats(table_id),
            connected=hall.connected(table_id),
            chat=chat,
            shown=hall.shown(table_id) == self._encounter_id,
            encounter=self._encounter,
            party_in=next((each for each in hall.directory.encounters(table_id) if each.id == party_in), None),
            maps={each.id: each.name for each in hall.directory.encounters(table_id)},
            handouts=has_handouts(hall.database, table_id, self.viewer),
        )

    def paint(self) -> str:
        room, log = self._room, self._room.log(self.viewer)
        can_redo = room.standing < room.total or bool(self._trip and (not log or log[-1].at <= self._trip.at))
        # A player's buttons never change, or they would tell of changes that the player cannot see.
        history = (room.standing > 0, can_redo) if self.viewer.is_gm else (True, True)
        seated = Seated(
            room.view(self.viewer),
            self.viewer,
            self._focus,
            history,
            log[-1] if log else None,
            self._table,
            room.troupe.roster,
            log,
        )
        setting = setting_of(seated.view), self._focus, history, self._table, seated.roster, seated.end_of_a_fight
        with speaking(self._language):
            return self._painter.paint(seated, setting=setting)

    def painted(self) -> Painter[Seated]:
        self.paint()
        return self._painter

    def contents(self) -> dict[str, Markup]:
        """Like all drawing, for the room's lane."""
        self.paint()
        return self._stage.contents(self._room) | self._painter.contents()

    @property
    def digest(self) -> str:
        return self._stage.painter.digest() + self._painter.digest()

    def open(self, has: str) -> None:
        self._stage.admit(self._room, self, has)
        super().open(has)

    def leave(self) -> None:
        self._stage.dismiss(self._room, self)
        self.hear(Signal(signal="none"))
        super().leave()

    def repaint(self) -> None:
        self._stage.repaint(self._room, self)

    def table_changed(self) -> None:
        super().table_changed()
        self._stage.repaint(self._room, self, first=self._read_table)

    def hear(self, message: Focus | Signal) -> None:
        if isinstance(message, Focus):
            self._focus = message
            self.repaint()
        elif self.viewer != ONLOOKER:
            seat = self.hall.directory.get(SeatRow, self.viewer.seat) if self.viewer.seat else None
            relay(self._room, message, self, seat.name if seat else None)
