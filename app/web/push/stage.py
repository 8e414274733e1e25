"""Keeping every open screen of an encounter up to date. What a view's holders share is drawn once."""

import asyncio
import json
import logging
from collections.abc import Callable, Container, Hashable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol
from weakref import WeakKeyDictionary, WeakSet

from markupsafe import Markup

from app.api.access import Visit
from app.encounter.board.sight import party
from app.encounter.board.view import GM, ONLOOKER, Viewer, view
from app.encounter.model.state import Changes, Encounter
from app.errors import Problem
from app.i18n import _, language, speaking
from app.live.lane import Lane, aside
from app.live.logs import Logs
from app.live.room import Room
from app.rules.value import Id
from app.storage.journal import Entry
from app.web.layers.map import MAP_LAYERS, Shown
from app.web.layers.play import PLAY_LAYERS
from app.web.push.jobs import Job, Jobs
from app.web.push.signals import Signal
from app.web.push.stillness import STILL_FOR_ALL, setting_of
from app.web.render.painter import Painter

TRY_AGAIN = 1013
_NO_CHANGE = "<!--no change-->"
"""Tells a screen that the previews that it holds are still good."""
_LAYERS = MAP_LAYERS | PLAY_LAYERS
_FIRST = {"tokens", "log", "explored", "seen"}
_REST = _LAYERS.keys() - _FIRST
_CHANGED_BY_A_MOVE = {"creature", "effect", "pending"}
_CROWD, _FRAME_SECONDS, _LATEST_SECONDS = 4, 0.03, 0.25
"""Once so many writes share a commit, panels wait a frame for each, and are drawn once for all that came meanwhile."""
log = logging.getLogger(__name__)


def _is_like_a_move(changed: Changes, log: list[Entry]) -> bool:
    kinds = [kind for kind, _id in changed if kind not in ("explored", "sighting")]
    few = len(kinds) <= 8 and len(changed) <= 40 and not (log and len(log[-1].events) > 10)
    return few and _CHANGED_BY_A_MOVE.issuperset(kinds)


def _is_quick_to_draw(known: Encounter) -> bool:
    """Whether its first layers are sure to take only milliseconds after a move. They draw no sheet, however large."""
    if len(known.effects) > 200 or (known.for_players and len(known.creatures) > 60):
        return False
    if not known.for_players:  # no move brings the GM new tokens, or outlines of sight
        return True
    edges = len(known.walls) + 4 * len(known.painted_squares)
    lit = known.scene.light == "bright" and not any(area.obscures for area in known.world.areas.values())
    return not known.scene.fog or (lit and edges <= 2_500 and len(party(known)) <= 8)


class OpenScreen(Protocol):
    """What a stage needs of each screen that it draws for."""

    id: Id
    viewer: Viewer
    signallers: "WeakSet[OpenScreen]"
    """Those whose drag or aim it is showing."""

    def __hash__(self) -> int: ...

    def send(self, message: str) -> None: ...

    def close(self, code: int) -> None: ...

    def paint(self) -> str: ...

    def painted(self) -> Painter[Any]: ...


class Stage:
    """The layers that the GM's screens share, or those that the players' share, in one language."""

    def __init__(self, encounter_id: Id, audience: Viewer, backlog: "_Backlog") -> None:
        self._backlog, self._jobs = backlog, backlog.jobs
        self._encounter_id, self._audience, self._language = encounter_id, audience, language.get()
        self.painter = Painter(_LAYERS, STILL_FOR_ALL)
        self._admitted: set[OpenScreen] = set()
        self.screens: list[OpenScreen] = []
        """Those of the admitted that have been sent the whole view."""
        self._rehearsed: tuple[Encounter, Painter[Shown], str] | None = None

    def paint(self, room: Room, only: Container[str] | None = None) -> str:
        if only is not _REST:
            self._rehearsed = None  # it was drawn over what is now replaced
        shown = Shown(self._encounter_id, room.view(self._audience), room.log(self._audience))
        with speaking(self._language):
            return self.painter.paint(shown, only, setting_of(shown.view))

    def _soon(self, name: Hashable, job: Job) -> None:
        async def guarded() -> None:
            try:
                await job()
            except Exception as error:
                self.give_up(error)

        self._jobs.add((self, name), guarded)

    def give_up(self, error: Exception) -> None:
        """Its screens connect again, and are drawn from the start."""
        log.error("Drawing failed", exc_info=error)
        self.painter, self._rehearsed = Painter(_LAYERS, STILL_FOR_ALL), None
        for screen in self._admitted:
            screen.close(TRY_AGAIN)

    def contents(self, room: Room) -> dict[str, Markup]:
        """While no screen is open, nothing else keeps it up to date."""
        if not self.screens:
            self.paint(room)
        return self.painter.contents()

    def admit(self, room: Room, screen: OpenScreen, has: str) -> None:
        """A page that was just served `has` a digest of its board and one of its panels. Neither is sent twice."""

        def whole() -> str:
            self.contents(room)
            painters = self.painter, screen.painted()
            return "".join(each.everything() for each in painters if each.digest() not in has) or _NO_CHANGE

        async def job() -> None:
            screen.send(await aside(whole))
            if screen in self._admitted:
                self.screens.append(screen)

        if not self._admitted:
            room.listeners.insert(len(room.listeners) if self._audience.is_gm else 0, self)  # players come first
        self._admitted.add(screen)
        self._soon(("admit", screen), job)

    def dismiss(self, room: Room, screen: OpenScreen) -> None:
        self._jobs.cancel((self, ("admit", screen)))
        self._admitted.remove(screen)
        self.screens = [each for each in self.screens if each is not screen]
        if not self._admitted:
            room.listeners.remove(self)

    def repaint(self, room: Room, screen: OpenScreen, first: Callable[[], None] | None = None) -> None:
        """The layers that are its alone. What must come `first` is done on the loop, one screen at a time."""

        async def job() -> None:
            if first:
                first()
            if screen in self.screens and (swaps := await aside(screen.paint)):
                screen.send(_NO_CHANGE + swaps)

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

    def rehearse(self, state: Encounter, known: Encounter | None, changed: Changes, logs: Logs) -> None:
        """On a copy of the painter, so that a write that fails leaves no trace."""
        is_gm = self._audience.is_gm
        known, log = (state, logs.gms.shown) if is_gm else (known, logs.players.shown)
        is_small = _is_like_a_move(changed, log)

        def draw() -> None:
            painter = self.painter.copy()
            with speaking(self._language), suppress(Exception):  # it is tried again, and reported, once it is saved
                shown = Shown(self._encounter_id, known or view(state, self._audience), log)
                self._rehearsed = state, painter, painter.paint(shown, _FIRST, setting_of(shown.view))

        if is_gm and not is_small:  # it would hold up the players'
            return
        if is_small and known and self.screens and self._jobs.idle and _is_quick_to_draw(known):
            draw()  # a hop to a thread would cost nearly as much again
        else:
            self._soon("rehearsal", partial(aside, draw))

    def changed(self, room: Room) -> None:
        """Tokens, fog and the log go out first. The panels follow, and so does a large change for the GM."""
        if not room.lane.locked() and self._is_rehearsed(room):
            self._send(self._paint_first(room))
        elif not self._audience.is_gm or self._rehearsed:
            self._soon("first", partial(self._push_first, room))
        self._backlog.draw_the_rest(room, self)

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

    def paint_the_rest(self, room: Room) -> list[tuple[OpenScreen, str]]:
        shared = (self.paint(room, _FIRST) if self._audience.is_gm else "") + self.paint(room, _REST)
        return [(screen, shared + screen.paint()) for screen in list(self.screens)]


class _Backlog:
    """The drawing that one room's stages have yet to do."""

    def __init__(self, lane: Lane) -> None:
        self.jobs = Jobs(lane)
        self._behind: dict[Stage, None] = {}
        self._waiting: asyncio.TimerHandle | None = None

    def draw_the_rest(self, room: Room, stage: Stage) -> None:
        """All of them in one hop to a thread. While many tables wait on the server, their commands come first."""
        self._behind[stage] = None
        draw = partial(self.jobs.add_before_next_change, partial(self._push_the_rest, room))
        if (crowd := room.journal.crowd) < _CROWD:
            draw()
        elif not self._waiting:
            self._waiting = asyncio.get_running_loop().call_later(min(crowd * _FRAME_SECONDS, _LATEST_SECONDS), draw)

    async def _push_the_rest(self, room: Room) -> None:
        if self._waiting:
            self._waiting.cancel()
        behind, self._behind, self._waiting = self._behind, {}, None
        messages, failures = await aside(_paint_the_rest, room, behind)
        for screen, swaps in messages:
            screen.send(swaps)
        for stage, error in failures:
            stage.give_up(error)


def _paint_the_rest(
    room: Room, stages: Iterable[Stage]
) -> tuple[list[tuple[OpenScreen, str]], list[tuple[Stage, Exception]]]:
    """A fault in what only the GM sees must not close the players' screens."""
    messages, failures = [], []
    for stage in stages:
        try:
            messages += stage.paint_the_rest(room)
        except Exception as error:
            failures.append((stage, error))
    return messages, failures


class _Stages(dict[tuple[bool, str], Stage]):
    """Those of one room, by whether they are the GM's and by their language.

    No stage refers back to this, or an idle room's drawing would stay in memory until cycles are next collected.
    """

    def __init__(self, lane: Lane) -> None:
        self.backlog = _Backlog(lane)


_stages: WeakKeyDictionary[Room, _Stages] = WeakKeyDictionary()


def stage_for(visit: Visit, room: Room) -> Stage:
    audience, stages = GM if visit.viewer.is_gm else ONLOOKER, _stages.setdefault(room, _Stages(room.lane))
    return stages.setdefault((audience.is_gm, language.get()), Stage(visit.encounter.id, audience, stages.backlog))


def relay(room: Room, signal: Signal, sender: OpenScreen, name: str | None) -> None:
    for stage in _stages[room].values():
        stage.relay(room, signal, sender, name)
