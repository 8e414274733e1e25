"""Arranging the log as cards. It reads only the events as one viewer is told them, so it can tell no secret."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import NamedTuple, TypeVar

from app.encounter.model.event import Facts
from app.encounter.text.naming import is_freed
from app.storage.journal import Entry

_HEADS = {"acted", "guessed", "sustained", "exposed"}
_CHECKS = {"strike", "check", "contest", "athletics", "flat_check", "recovery"}
_AMOUNTS = {"damaged", "healed"}
_CHANGES = {"effect_began", "effect_ended", "eased", "affected", "unaffected", "stage", "died", "blocked"}
_DIVIDERS = {"round", "turn", "combat_ended"}
_ALIKE = _CHANGES | {"initiative", "added", "placed", "removed", "revealed"}
_MINOR = {
    "moved", "placed", "added", "edited", "pinned", "corrected", "initiative", "reordered", "carried_light", "door",
    "map", "effect_began", "effect_ended", "eased", "affected", "area_began", "area_moved", "area_ended",
}  # fmt: skip
_CROWD = 3
"""So many that are told alike share one line."""


class Told(NamedTuple):
    type: str
    facts: Facts

    def id_of(self, role: str) -> str | None:
        return (self.facts.get(role) or {}).get("id")


@dataclass
class Row:
    """What befell one creature: at most one check, and what came of it."""

    creature: Facts | None
    check: Told | None = None
    results: list[Told] = field(default_factory=list)
    kind = "row"

    @property
    def told(self) -> list[Told]:
        return [self.check, *self.results] if self.check else self.results

    @property
    def amounts(self) -> list[Told]:
        return [each for each in self.results if each.type in _AMOUNTS]

    @property
    def changes(self) -> list[Told]:
        changes = [each for each in self.results if each.type in _CHANGES]
        return [each for each in changes if len(self.told) == 1 or not self._goes_without_saying(each)]

    def _goes_without_saying(self, told: Told) -> bool:
        """That something reached it, that an immunity ran out meanwhile, or that it has what it has a stage of."""
        if told.type == "effect_began":
            return any(each.type == "stage" and each.facts["name"] == told.facts.get("name") for each in self.results)
        ran_out = told.type == "effect_ended" and told.facts.get("immune") and self.check
        return told.type == "affected" or bool(ran_out)

    @property
    def rolls(self) -> list[str]:
        return [each.facts["roll"] for each in self.told if "roll" in each.facts]


@dataclass
class Line:
    """One event in a sentence, or a crowd of like ones folded under the first."""

    told: list[Told]
    kind = "line"


@dataclass
class Crowd:
    """Creatures to whom the same was done, with no roll."""

    rows: list[Row]
    kind = "crowd"


@dataclass
class Deed:
    """One creature's action. It has no `head` if nobody is known to have done it."""

    head: Told | None
    parts: list[Row | Line | Crowd] = field(default_factory=list)
    kind = "deed"

    @property
    def actor(self) -> Facts | None:
        return self.head.facts.get("attacker" if self.head.type == "strike" else "who") if self.head else None

    @property
    def rows(self) -> list[Row]:
        return [each for each in self.parts if isinstance(each, Row)]

    def must_recharge(self, told: Told) -> bool:
        """Its actor has to wait to do it again, which does not make the actor one of its targets."""
        return told.type == "effect_began" and is_freed(told.facts) and told.facts["who"] == self.actor

    @property
    def is_left_to_people(self) -> bool:
        """Whether its ability did nothing by itself, left a reminder, or was Sustained, which may call for dice."""
        lines = {each.told[0].type for each in self.parts if isinstance(each, Line)}
        did_nothing = all(isinstance(each, Line) for each in self.parts)
        if not self.head or self.head.type != "acted":
            return bool(self.head and self.head.type == "sustained")
        return "note" in lines or did_nothing or self.head.facts.get("automation") == "part"


Part = TypeVar("Part", Deed | Line, Row | Line | Crowd)


class Card(NamedTuple):
    blocks: list[Deed | Line]
    amendments: list[Told]

    @property
    def deeds(self) -> list[Deed]:
        return [each for each in self.blocks if isinstance(each, Deed)]

    @property
    def is_an_action(self) -> bool:
        """The change of a turn is not, whatever it brings."""
        return bool(self.deeds) and not any(map(_divides, self.blocks))

    @property
    def is_minor(self) -> bool:
        """Only moves and bookkeeping, a run of which a screen folds."""
        return bool(self.blocks) and all(isinstance(each, Line) and each.told[0].type in _MINOR for each in self.blocks)


def actions_in(log: Sequence[Entry]) -> list[list[Entry]]:
    """Each entry with those that answer its prompts. A player's log may lack some of them, even the first."""
    actions: list[list[Entry]] = []
    for entry in log:
        last = actions[-1][-1] if actions else None
        follows = last and entry.continues and last.number == entry.number - 1
        if follows or (last and entry.answers == (last.answers or last.id)):
            actions[-1].append(entry)
        else:
            actions.append([entry])
    return actions


class _Builder:
    def __init__(self) -> None:
        self.blocks: list[Deed | Line] = []
        self._deeds: list[Deed] = []
        """Those since the last divider. A reaction's comes after the one that it interrupts."""
        self._latest: dict[str | None, Row] = {}

    def add(self, told: Told) -> None:
        if told.type in _DIVIDERS:
            self._deeds, self._latest = [], {}
            self.blocks.append(Line([told]))
        elif told.type in _HEADS:
            self._begin(told)
        elif told.type in _CHECKS:
            self._add_check(told)
        elif self._deeds and self._deeds[-1].must_recharge(told):
            self._deeds[-1].parts.append(Line([told]))
        elif told.type in _AMOUNTS or (told.type in _CHANGES and self._deeds):
            self._row_for(told).results.append(told)
        elif self._deeds and self.blocks[-1] is self._deeds[-1] and told.type != "moved":
            self._deeds[-1].parts.append(Line([told]))
        else:
            self.blocks.append(Line([told]))

    def _begin(self, head: Told | None) -> Deed:
        last = self._deeds[-1].head if self._deeds else None
        if not (head and last and head.type == last.type == "exposed" and head.facts["name"] == last.facts["name"]):
            deed = Deed(head)
            self.blocks += [*self._take_announcement(deed), deed]
            self._deeds.append(deed)
        return self._deeds[-1]

    def _take_announcement(self, reaction: Deed) -> list[Line]:
        """The line that names a reaction goes with it, since what it interrupts has rows still to come."""
        parts = self._deeds[-1].parts if self._deeds else []
        match parts:
            case [*_, Line([Told("reacted", facts)]) as line] if facts["who"] == reaction.actor:
                parts.pop()
                return [line]
        return []

    def _resume(self, deed: Deed) -> None:
        """What comes next is none of the doing of the reactions that interrupted it."""
        later = takewhile(lambda each: each is not deed, reversed(self._deeds))
        done = {id(row) for each in later for row in each.rows}
        self._latest = {who: row for who, row in self._latest.items() if id(row) not in done}

    def _main(self) -> Deed:
        named = (each for each in reversed(self._deeds) if each.head and each.head.type in _HEADS)
        return next(named, None) or (self._deeds[-1] if self._deeds else self._begin(None))

    def _new_row(self, deed: Deed, told: Told, role: str) -> Row:
        row = self._latest[told.id_of(role)] = Row(told.facts[role])
        deed.parts.append(row)
        return row

    def _add_check(self, told: Told) -> None:
        if told.type == "strike":
            theirs = (each for each in reversed(self._deeds) if each.head and each.actor == told.facts["attacker"])
            deed = next(theirs, None) or self._begin(told)
        else:
            deed = self._main()
        if deed is not self._deeds[-1]:
            self._resume(deed)
        self._new_row(deed, told, "target" if "target" in told.facts else "who").check = told

    def _row_for(self, told: Told) -> Row:
        row = self._latest.get(told.id_of("who"))
        if row is None or (told.type in _AMOUNTS and row.amounts):
            return self._new_row(self._main(), told, "who")
        return row


def _likeness(told: Told) -> object:
    """What it says, whoever it is about."""
    if told.type == "initiative":
        return told.type
    return told.type, repr(sorted(each for each in told.facts.items() if each[0] != "who"))


def _movers(parts: Sequence[object]) -> list[str | None]:
    return [each.told[0].id_of("who") for each in parts if isinstance(each, Line) and each.told[0].type == "moved"]


def _key(part: Row | Line | Crowd | Deed, in_file: bool) -> object:
    if isinstance(part, Line) and part.told[0].type == "moved" and in_file:
        return "moved"
    if isinstance(part, Line) and part.told[0].type in _ALIKE:
        return "line", _likeness(part.told[0])
    if isinstance(part, Row) and not (part.check or part.amounts):
        return "row", *map(_likeness, part.changes)
    return id(part)


def _folded(parts: Sequence[Part], fold: Callable[[list[Part]], Part]) -> Iterator[Part]:
    """Each crowd stands in the place of its first. Those who each move once, as the party does, are one."""
    movers = _movers(parts)
    in_file = len(movers) == len(set(movers))
    keys, alike = [_key(each, in_file) for each in parts], dict[object, list[Part]]()
    for key, part in zip(keys, parts, strict=True):
        alike.setdefault(key, []).append(part)
    for key, part in zip(keys, parts, strict=True):
        if len(alike[key]) < _CROWD:
            yield part
        elif part is alike[key][0]:
            yield fold(alike[key])


def _as_one_line(parts: Sequence[object]) -> Line:
    return Line([each.told[0] for each in parts if isinstance(each, Line)])


def _as_one(parts: Sequence[object]) -> Line | Crowd:
    rows = [each for each in parts if isinstance(each, Row)]
    return Crowd(rows) if rows else _as_one_line(parts)


def _divides(block: Deed | Line) -> bool:
    return isinstance(block, Line) and block.told[0].type in _DIVIDERS


def card_of(events: Iterable[tuple[str, Facts]]) -> Card:
    all_told, builder = [Told(*each) for each in events], _Builder()
    for told in all_told:
        if told.type != "amended" and (told.type != "turn_ended" or len(all_told) == 1):
            builder.add(told)
    stretches = (list(blocks) for _divider, blocks in groupby(builder.blocks, _divides))
    blocks = [each for stretch in stretches for each in _folded(stretch, _as_one_line)]
    card = Card(blocks, [each for each in all_told if each.type == "amended"])
    for deed in card.deeds:
        waits = [each for each in deed.parts if isinstance(each, Line) and deed.must_recharge(each.told[0])]
        deed.parts = [*_folded([each for each in deed.parts if each not in waits], _as_one), *waits]
    return card
