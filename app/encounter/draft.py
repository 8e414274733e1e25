"""The state while one command works on it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Any, Literal, Protocol

from app.encounter.board.detection import now_known_as
from app.encounter.board.sight import Sight
from app.encounter.board.view import Viewer, public_name, view
from app.encounter.cup import Cup, Throws
from app.encounter.model.ability import Ability
from app.encounter.model.collection import E, Entities
from app.encounter.model.creature import Creature
from app.encounter.model.entity import Entity
from app.encounter.model.event import Event, Facts
from app.encounter.model.frames import Frame
from app.encounter.model.sheet import Sheet
from app.encounter.model.state import KIND_OF, KINDS, Changes, Encounter
from app.encounter.model.tray import EMPTY_TRAY
from app.encounter.queries.party import Member, Roster
from app.errors import RuleRefusal, TooLarge
from app.i18n import _
from app.rules.checks.dice import Dice
from app.rules.sight.region import Window
from app.rules.sight.senses import LOCATED
from app.rules.value import Id

_VERSION = attrgetter("version")
_ALL_BUT_FRAMES = itemgetter(*(kind for kind in KINDS if kind != "pending"))


class Library(Protocol):
    """A table's creatures and spells, with those that are built in."""

    def creature(self, id: Id) -> Sheet: ...

    def spell(self, name: str) -> Sequence[Ability]:
        """Each of its forms; none if it is unknown."""

    def imported(self, kind: Literal["spell", "action", "feat", "item"], name: str) -> Sequence[Ability]:
        """As `spell`, of any kind, and never one that is only built in."""

    def gift(self, id: Id) -> tuple[str, Sequence[Ability]]:
        """The kind and the forms of an entry that is not a creature or a hazard."""

    def summonable(self, traits: Sequence[str], level: int) -> dict[str, Id]:
        """The common creatures with any of those traits, up to that level: by name, the strongest first."""


@dataclass(frozen=True)
class CommandContext:
    """All that a command needs from outside the encounter."""

    sender: Viewer
    dice: Dice
    new_id: Callable[[], Id]
    library: Library
    seats: Collection[Id] = ()
    encounter: Id | None = None
    roster: Roster = field(default_factory=Roster)
    party: Sequence[Member] = ()
    """As it is now, wherever it is. Only for a command that `needs_party`."""
    witnessed: bool = True
    """Whether the encounter is shown."""
    sender_name: str | None = None


class Draft(Encounter):
    """Writes go to its own copies, and it notes each earlier value for the log. A refusal discards it."""

    def __init__(self, state: Encounter, context: CommandContext, *, override: bool = False) -> None:
        super().__init__(dict(state.parts), state.memory)
        self.start, self.context, self.override = state, context, override
        self.before: Changes = {}
        self.events: list[Event] = []
        self.created: Id | None = None
        self.glimpses: dict[Sight, Window] = {}
        self.involved: set[Id] = set()
        """The creatures that the command names, or that its events do."""
        self.revealed = False
        """Dice were rolled or something was learned, so a player may not take it back."""
        self.cup = Cup(EMPTY_TRAY, context.dice)
        self.scheduled: list[Frame] = []
        """Frames that are about to go on the stack, in the order in which they are to be resolved."""
        self.doing: Frame | None = None
        self.broken_off: dict[Id, tuple[Event, int]] = {}
        """For each mover: its latest stretch, and how many events the players had been told when that ended."""
        self.followed: object = None
        """The `versions` when all that follows from them had last been done."""

    @property
    def known(self) -> Encounter:
        """The encounter as the sender knew it. Refusals and plans draw on this alone."""
        return view(self.start, self.context.sender)

    @property
    def versions(self) -> object:
        """Equal until something other than the stack of frames is written."""
        return tuple(map(_VERSION, _ALL_BUT_FRAMES(self.parts)))

    def creature(self, id: Id) -> Creature:
        """One that the sender names, and so must know of."""
        self.involved.add(id)
        return self.creatures[self.known.creatures.need(id).id]

    def _write(self, entity: Entity, value: Entity | None) -> None:
        kind = KIND_OF[type(entity)]
        part = self.parts[kind]
        before = part.get(entity.id)
        if before is value or (before and value and before.__dict__ == value.__dict__):
            return
        part = Entities(part) if part is self.start.parts[kind] else part
        part.write(entity.id, value)
        self._set_part(kind, part)
        self.before.setdefault((kind, entity.id), before)

    def put(self, entity: E) -> E:
        self._write(entity, entity)
        return entity

    def change(self, entity: E, **changes: Any) -> E:
        """Applies to the entity as it is now, so an older copy in hand loses nothing."""
        current: E = self.parts[KIND_OF[type(entity)]][entity.id]
        return self.put(current.but(**changes))

    def drop(self, entity: Entity) -> None:
        self._write(entity, None)

    def numbered(self, among: Entities[Any], limit: int) -> dict[str, Any]:
        """The id and serial of a new entity."""
        self.make_room(among, 1, limit)
        serial = max((entity.serial for entity in among.values()), default=0) + 1
        return {"id": self.context.new_id(), "serial": serial}

    def make_room(self, among: Entities[Any], count: int, limit: int) -> None:
        if len(among) + count > limit:
            raise TooLarge("too_many", _("An encounter holds at most {limit} of these.").format(limit=limit))

    def dice(self, label: str, roller: Creature | None = None) -> Throws:
        return Throws(self.cup, label, roller)

    def refuse(self, code: str, message: str) -> None:
        """A rule says no, and returns only if the GM is doing it anyway."""
        self.heed(RuleRefusal(code, message))

    def heed(self, refusal: RuleRefusal | None) -> None:
        if refusal and not self.override:
            raise refusal

    def push(self, *frames: Frame) -> None:
        """They are resolved after any that were pushed before them, and before what is on the stack."""
        self.scheduled += frames

    def stack_up(self) -> None:
        if self.scheduled:
            self.change(self.pending, frames=(*self.pending.frames, *reversed(self.scheduled)))
            self.scheduled = []

    def pop(self) -> Frame:
        *rest, top = self.pending.frames
        self.change(self.pending, frames=tuple(rest))
        return top

    def replace_frame(self, place: int, frame: Frame) -> None:
        frames = self.pending.frames
        self.change(self.pending, frames=(*frames[:place], frame, *frames[place + 1 :]))

    def update_top(self, **changes: Any) -> None:
        self.replace_frame(len(self.pending.frames) - 1, self.pending.frames[-1].but(**changes))

    def tell(
        self, type: str, who: Creature | None = None, *, secret: bool = False, gm: Facts | None = None, **facts: Any
    ) -> None:
        """Players hear of it only if they know of `who`. Other creatures that they do not know go unnamed."""
        facts = facts if who is None else {"who": who, **facts}
        public: Facts = dict(facts)
        for key, value in facts.items():
            if isinstance(value, Creature):
                self.involved.add(value.id)
                facts[key] = {"id": value.id, "name": value.name}
                public[key] = self.public_mention(value)
        secret = secret or (who is not None and public["who"] is None)
        self.events.append(Event(type=type, facts=facts | (gm or {}), public=None if secret else public))

    def public_mention(self, creature: Creature) -> Facts | None:
        known = now_known_as(self, creature.id)
        return {"id": creature.id, "name": public_name(creature, known)} if known in LOCATED else None
