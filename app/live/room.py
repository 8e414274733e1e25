"""An open encounter, and the one path by which it changes: authorise, decide, commit, push."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from app.encounter.amending import amend, nothing_to_amend, replay_after
from app.encounter.board.view import ONLOOKER, Viewer, view
from app.encounter.commands.amending import Amend, Reroll
from app.encounter.commands.answering import Answer
from app.encounter.commands.arrivals import Arrive
from app.encounter.commands.base import Change, Command, gm_only, not_yours
from app.encounter.commands.history import GoBack, Redo, Undo
from app.encounter.decide import Decision, decide
from app.encounter.draft import CommandContext
from app.encounter.heroes.witness import foreseen, forgotten
from app.encounter.model.creature import Creature
from app.encounter.model.event import Event, Facts
from app.encounter.model.replay import Replay
from app.encounter.model.state import Changes, Encounter
from app.encounter.queries.party import Member, Stay, seated
from app.errors import Forbidden, NotFound, Refusal
from app.i18n import _
from app.live.lane import Lane, aside
from app.live.logs import LOG_LENGTH, Log, Logs, unreplaced
from app.live.troupe import Troupe
from app.live.unseen import spared_by, to_the_top
from app.rules.value import Id, Value
from app.storage.journal import Entry, Journal, Receipt


class Result(Value):
    """What a command's sender is told."""

    events: list[tuple[str, Facts]]
    created: Id | None = None


_NO_RESULT = Result(events=[])


class Listener(Protocol):
    def rehearse(self, state: Encounter, known: Encounter | None, changed: Changes, logs: Logs) -> None:
        """Work out what screens will need, while the disk syncs. It may show none of it yet.

        `known` is the players' view of the state, if that is worked out already.
        """

    def changed(self, room: "Room") -> None: ...


class Room:
    def __init__(self, id: Id, journal: Journal, troupe: Troupe, preview: Callable[[], CommandContext | None]) -> None:
        """Reads from the disk, so it is made off the event loop. `preview` gives a setting while it is not shown."""
        self.id, self.journal, self.troupe, self._preview = id, journal, troupe, preview
        self.state = troupe.roster.marked(journal.load(), id)
        self._unshown: CommandContext | None = None
        self._foreseen: tuple[Encounter, Encounter] | None = None
        self.standing, self.total = journal.extent()
        self.listeners: list[Listener] = []
        self.used = time.monotonic()
        self.lane = Lane()
        """For all work on the state: deciding, previews, views and drawing."""
        self.logs = Logs(Log.of([]), Log.of([]))
        self.logs = self._read_logs(self.standing)
        self._heroes: tuple[object, dict[Id, bool]] = None, {}
        view(self.state, ONLOOKER)  # lays out the walls and casts the party's sight, which are remembered

    def _read_logs(self, upto: int) -> Logs:
        at_hand = {each.id: each for log in self.logs for each in log.entries}
        entries = partial(self.journal.entries, upto=upto, count=LOG_LENGTH, at_hand=at_hand)
        return Logs(Log.of(entries()), Log.of(entries(public_only=True)))

    @property
    def heroes(self) -> dict[Id, bool]:
        """The heroes' tokens, and whether each is only a marker. It is asked on the loop, before each command."""
        creatures = self.state.creatures
        if self._heroes[0] is not creatures.lineup:
            self._heroes = creatures.lineup, {id: each.away for id, each in creatures.items() if each.is_hero}
        return self._heroes[1]

    def view(self, viewer: Viewer) -> Encounter:
        """The GM's look at the players' view of an encounter that is not shown is what they would see of it."""
        state, context = self.state, self._unshown
        if viewer != ONLOOKER or not context:
            return view(state, viewer)
        if not self._foreseen or self._foreseen[0] is not state:
            self._foreseen = state, foreseen(state, context)
        return view(self._foreseen[1], viewer)

    def recast(self) -> None:
        """The roster has changed, or what is shown."""
        state, unshown = self.state, self._unshown
        self.state, self._unshown = self.troupe.roster.marked(state, self.id), self._preview()
        if self.state is not state or bool(self._unshown) != bool(unshown):
            self._announce()

    def _announce(self) -> None:
        for listener in self.listeners:
            listener.changed(self)

    def log(self, viewer: Viewer) -> list[Entry]:
        return (self.logs.gms if viewer.is_gm else self.logs.players).shown

    @property
    def _log(self) -> list[Entry]:
        return self.logs.gms.entries

    def entry(self, number: int) -> Entry:
        """The newest are at hand."""
        return next((each for each in reversed(self._log) if each.number == number), None) or self.journal.entry(number)

    def earlier(self, viewer: Viewer, before: Id | None, count: int) -> list[Entry]:
        upto = min(self.standing, self._number_of(before) - 1) if before else self.standing
        return unreplaced(self.journal.entries(upto=upto, count=count, public_only=not viewer.is_gm))

    def answered(self, sender: Viewer, request_id: str) -> Result | None:
        answer = self.journal.answer_to(sender.seat or "gm", request_id)
        return Result.model_validate_json(answer) if answer else None

    async def keep_answer(self, sender: Viewer, command: Command, result: Result) -> Result:
        """For a command that did more than this encounter's log tells, so that a repeat of it gets the same answer."""
        if receipt := _receipt(sender, command, result):
            await self.journal.keep(receipt)
        return result

    async def execute(self, command: Command, context: CommandContext) -> Result:
        """Through a `Campaign`, which holds the table's lock, answers repeats, and lets no hanging up cut it short."""
        receipt = partial(_receipt, context.sender, command)
        self.used = time.monotonic()
        if isinstance(command, Answer) or (context.sender.seat and isinstance(command, Undo | Amend | Reroll)):
            await self._look_past_the_unseen(command, context.sender)
        if isinstance(command, Change):
            result = await self._change(command, context, receipt)
        elif isinstance(command, Amend | Reroll):
            result = await self._amend(
                command.as_amendment if isinstance(command, Reroll) else command, context, receipt
            )
        else:
            result = await self._travel(self._destination(command, context.sender), receipt)
        self._announce()
        return result

    async def _look_past_the_unseen(self, command: Command, player: Viewer) -> None:
        seen = self.logs.players.latest
        if (
            not seen
            or self._log[-1].sender
            or not (may_take_back(seen, player) if isinstance(command, Undo) else seen.replay)
            or (isinstance(command, Answer) and not seen.paused)
        ):
            return
        if numbers := await aside(to_the_top, self.journal, seen, self.standing):
            await self.journal.renumber(numbers)
            self.logs = await aside(self._read_logs, self.standing)

    async def _change(
        self, command: Change, context: CommandContext, receipt: Callable[[Result], Receipt | None]
    ) -> Result:
        def decided(state: Encounter) -> tuple[Decision, Encounter | None]:
            outcome = decide(state, command, context)
            return outcome, view(outcome.state, ONLOOKER) if self.listeners and context.witnessed else None

        id, (outcome, known) = context.new_id(), await self.lane.run(decided, self.state)
        if isinstance(command, Arrive) and not outcome.events:
            return _NO_RESULT
        latest = self._log[-1] if isinstance(command, Answer) and self._log and self._log[-1].paused else None
        replay = replay_after(latest.replay if latest else None, self.state, command, context.sender.seat, outcome, id)
        paused = outcome.state.pending.prompt not in (None, self.state.pending.prompt)
        asked = (each.answers or each.id for each in reversed(self._log) if each.paused)
        chain = {"continues": latest is not None, "answers": next(asked, None) if isinstance(command, Answer) else None}
        return await self._commit(outcome, context, receipt, known, id=id, paused=paused, replay=replay, **chain)

    async def _amend(
        self, command: Amend, context: CommandContext, receipt: Callable[[Result], Receipt | None]
    ) -> Result:
        if not context.sender.controls(self.view(context.sender).creatures.need(command.creature)):
            raise not_yours()
        if not (card := self.newest_card):
            raise nothing_to_amend()
        swaps = await asyncio.to_thread(self.journal.swaps, self.standing - len(card.entries) + 1, self.standing)
        id, start = context.new_id(), (await self.lane.run(self._trade, swaps, True))[1]
        outcome, replay = await self.lane.run(amend, self.state, start, card, command, context, id)
        paused = outcome.state.pending.prompt not in (None, start.pending.prompt)
        return await self._commit(
            outcome, context, receipt, id=id, paused=paused, continues=False, replay=replay, replaces=card.entries
        )

    @property
    def newest_card(self) -> Replay | None:
        return self._log[-1].replay if self._log else None

    async def _commit(
        self,
        outcome: Decision,
        context: CommandContext,
        receipt: Callable[[Result], Receipt | None],
        known: Encounter | None = None,
        **fields: Any,
    ) -> Result:
        result = _NO_RESULT.but(events=as_told(outcome.events, context.sender), created=outcome.created)
        state = await self._with_newcomers(outcome)
        entry = Entry(
            number=self.standing + 1,
            at=time.time(),
            sender=context.sender.seat,
            events=outcome.events,
            revealed=outcome.revealed,
            **fields,
        )
        after = state.values_of(outcome.before)
        logs = self.logs.after(entry)
        undone, spared = range(self.standing + 1, self.total + 1), range(0)
        if undone and not entry.public and not entry.sender:
            spared = await aside(spared_by, self.journal, outcome.before, undone)
        saving = self.journal.append(entry, outcome.before, after, receipt(result), forks=bool(undone), spares=spared)
        try:
            for listener in self.listeners if context.witnessed else ():
                listener.rehearse(state, known if state is outcome.state else None, after, logs)
        finally:
            await saving
        self.state = state
        self.standing, self.total = entry.number, entry.number + len(spared)
        self.logs = logs
        return result

    async def _with_newcomers(self, outcome: Decision) -> Encounter:
        """They are on the roster before they are in the encounter, where a record with no token is no hero."""
        troupe, state, earlier = self.troupe, outcome.state, self.state.creatures
        changed = filter(None, (state.creatures.get(id) for kind, id in outcome.before if kind == "creature"))
        joined = [each for each in changed if each.is_hero and not (each.id in earlier and earlier[each.id].is_hero)]
        if not joined:
            return state
        await troupe.save(
            [troupe.newcomer(state, self.id, each) for each in joined if each.id not in troupe.roster.by_token]
        )
        return troupe.roster.marked(state, self.id)

    def _number_of(self, id: Id) -> int:
        if (number := self.journal.number_of(id)) is None:
            raise NotFound("no_such_entry", _("That entry is no longer in the log."))
        return number

    def _destination(self, command: Command, sender: Viewer) -> int:
        """How many entries will stand afterwards."""
        if isinstance(command, Redo):
            return self._after_redo(sender)
        if isinstance(command, GoBack) and not sender.is_gm:
            raise gm_only()
        if not sender.is_gm and not (self._log and may_take_back(self._log[-1], sender)):
            raise Forbidden(
                "not_yours",
                _("You can undo only the newest change, if it is yours and it rolled and revealed nothing."),
            )
        number = self._number_of(command.entry) if isinstance(command, GoBack) else self.standing
        if not 0 < number <= self.standing:
            raise Refusal("nothing_to_undo", _("There is nothing to undo."))
        while not isinstance(command, GoBack) and self.entry(number).continues:
            number -= 1
        return number - 1

    def _after_redo(self, sender: Viewer) -> int:
        number = self.standing + 1
        if number > self.total or not (sender.is_gm or may_take_back(self.journal.entry(number), sender)):
            raise Refusal("nothing_to_redo", _("There is nothing to redo."))
        while number < self.total and self.journal.entry(number + 1).continues:
            number += 1
        return number

    async def _travel(self, standing: int, receipt: Callable[[Result], Receipt | None]) -> Result:
        """Each entry's values trade places with the state's, so undo and redo are one operation."""
        back = standing < self.standing
        first, last = sorted((standing, self.standing))
        swaps = await asyncio.to_thread(self.journal.swaps, first + 1, last)
        arrival = await aside(self._unmarked_arrival, standing)
        since = {number: swap for number, swap in swaps.items() if arrival and number > arrival.number}
        arrived = (arrival.id, (await self.lane.run(self._trade, since, True))[1]) if arrival else None
        after, state = await self.lane.run(self._trade, swaps, back)
        await self.troupe.save(await self.lane.run(self._let_go, state, standing, arrived))
        logs = await aside(self._read_logs, standing)
        result = Result(events=[("undone" if back else "redone", {})])
        undone_from = standing + 1 if standing < self.total else None
        await self.journal.travel(swaps, undone_from, after, receipt(result))
        self.state, self.standing = self.troupe.roster.marked(state, self.id), standing
        self.logs = logs
        return result

    def _unmarked_arrival(self, standing: int) -> Entry | None:
        """The newest that going back takes away, of those by the first release. Only it told players of them."""
        upto = self.standing
        while upto > standing:
            page = [each for each in self._log if standing < each.number <= upto]
            for entry in reversed(page := page or self.journal.entries(upto=upto, count=upto - standing)):
                if any(event.type == "arrived" and event.public is not None for event in entry.events):
                    return entry
            upto = page[0].number - 1
        return None

    def _let_go(self, after: Encounter, standing: int, arrived: tuple[Id, Encounter] | None) -> list[Member]:
        """For the roster: the heroes whom this encounter will no longer hold. They keep their players.

        Undoing only the entry that brought one takes nothing from it. Going back further takes it back to its arrival.
        """
        members, one_step = [], standing == self.standing - 1
        for member in self.troupe.roster.at(self.id):
            held, will_be = member.held_in(self.state), member.held_in(after)
            if held and not will_be and (now := member.now(self.state)):
                members.append(now if one_step and isinstance(held, Creature) else member.played_by(now.sheet.seat))
            elif arrived and held and held.arrival is None and will_be is not held and (now := member.now(self.state)):
                # An arrival in the first release left no mark on its tokens, so a new stay turns them into markers.
                then = (member.now(arrived[1]) or now).played_by(now.sheet.seat)
                members.append(then.but(stay=Stay(encounter=self.id, arrival=arrived[0])))
        return members

    def _trade(self, swaps: dict[int, Changes], back: bool) -> tuple[Changes, Encounter]:
        """The values that change, and the state after. `swaps` is left holding the way back."""
        state, roster, after = self.state, self.troupe.roster, Changes()
        for number in sorted(swaps, reverse=back):
            values = swaps[number]
            swaps[number] = state.values_of(values) | {key: after[key] for key in values if key in after}
            after |= values
        after = seated(after, roster.seats(state, self.id))
        after |= {} if self._unshown else forgotten(state.changed(after))
        return after, state.changed(after)


def _receipt(sender: Viewer, command: Command, result: Result) -> Receipt | None:
    return Receipt(sender.seat or "gm", command.request_id, result.model_dump_json()) if command.request_id else None


def may_take_back(entry: Entry, player: Viewer) -> bool:
    return entry.sender == player.seat and not entry.revealed


def as_told(events: list[Event], viewer: Viewer) -> list[tuple[str, Facts]]:
    told = ((event.type, event.facts_for(gm=viewer.is_gm)) for event in events)
    return [(type, facts) for type, facts in told if facts is not None]
