"""What a search shows of an entry, and how the entry is matched."""

import glob
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, Literal, get_args

from pydantic import Field

from app.encounter.model.ability import Ability
from app.encounter.model.sheet import Sheet
from app.i18n import N_, in_english, term
from app.library.foundry.kinds import Kind as Findable
from app.rules.space.space import Size
from app.rules.value import Id, Value, slug

Kind = Literal[Findable, "character"]
Rarity = Literal["common", "uncommon", "rare", "unique"]
ENTRY_KINDS = {
    "creature": N_("Creatures"), "hazard": N_("Hazards"), "spell": N_("Spells"), "action": N_("Actions"),
    "feat": N_("Feats"), "item": N_("Items"), "effect": N_("Effects"),
}  # fmt: skip
RARITIES = {"common": N_("Common"), "uncommon": N_("Uncommon"), "rare": N_("Rare"), "unique": N_("Unique")}
PLACED: tuple[Findable, ...] = ("creature", "hazard")
"""These go on the board. The other kinds are given to a creature."""

_WORD = re.compile(r"(?<!\w)-\d+|\w+")


def _source_words(source: str) -> str:
    return "".join(f"@{word}" for word in re.findall(r"\w+", source.upper())) + "@"


def _holding(text: str) -> str:
    """As a pattern for GLOB, which is twice as quick as `instr` and, unlike LIKE, minds the case."""
    return f"*{glob.escape(text)}*"


class Card(Value):
    id: Id
    kind: Kind
    name: str
    level: int
    """Of a spell, its rank."""
    traits: tuple[str, ...]
    source: str = ""
    rarity: Rarity = "common"
    size: Size = "medium"
    side: str = "foes"
    seat: Id | None = None
    icon: str | None = None
    portrait: str | None = None
    dead: bool = False
    built_in: bool = False

    @property
    def words(self) -> str:
        """What follows the traits is in capitals, so that part of a name is never found in it."""
        traits = "".join(f"#{trait}" for trait in self.traits)
        size = self.size if self.kind in PLACED else ""
        return f"{self.name} {traits}# ".casefold() + f"^{size} !{self.rarity} {_source_words(self.source)}$".upper()


def card_of(id: Id, kind: Kind, contents: Sheet | Sequence[Ability], **more: Any) -> Card:
    if isinstance(contents, Sheet):
        return Card(id=id, kind=kind, **contents.fields_of(Card) | more)
    first = contents[0]
    return Card(id=id, kind=kind, **{"name": first.name, "level": first.rank or 0, "traits": first.traits} | more)


@dataclass(frozen=True)
class Wanted:
    """An entry matches if its words hold one of each group of `needles`."""

    kinds: Sequence[Findable]
    needles: list[list[str]]
    levels: tuple[int, int]
    start: str
    count: int

    def matches(self, card: Card) -> bool:
        words = f"{card.words} {term(card.name).casefold()}"
        in_words = all(any(needle in words for needle in group) for group in self.needles)
        return in_words and self.levels[0] <= card.level <= self.levels[1]

    def best(self, cards: Iterable[Card]) -> list[Card]:
        """Names that start as was typed come first, and then those that hold it."""

        def place(card: Card) -> tuple[bool, bool, str]:
            name = card.name.casefold()
            return not name.startswith(self.start), self.start not in name, card.words

        return sorted(cards, key=place)[: self.count]

    def stored(self, connection: Connection, table: str, among: str, *values: object) -> Iterator[str]:
        """The cards of all that could be the best. Each query walks an index in order, and stops when it has enough."""
        needles = [_holding(needle) for group in self.needles for needle in group]
        tests = "".join(f" AND ({' OR '.join(['words GLOB ?'] * len(group))})" for group in self.needles)
        rest = f"kind = ?{tests} AND level BETWEEN ? AND ? AND {among} ORDER BY words LIMIT ?"

        def first(kind: str, place: str, *start: str) -> list[int]:
            given = (*start, kind, *needles, *self.levels, *values, self.count)
            return [row for (row,) in connection.execute(f"SELECT rowid FROM {table} WHERE {place} AND {rest}", given)]

        for kind in self.kinds:
            rows = first(kind, "words BETWEEN ? AND ?", self.start, self.start + chr(0x10FFFF))
            if self.start and len(rows) < self.count:
                others = first(kind, "1")
                others += first(kind, "name GLOB ?", f"?{_holding(self.start)}") if len(others) == self.count else []
                rows += others
            cards = connection.execute(f"SELECT card FROM {table} WHERE rowid IN ({','.join(map(str, rows))})")
            yield from (card for (card,) in cards)


class Facets(Value):
    trait: str = Field("", max_length=200, description="Whole traits, parted by commas. It must have them all.")
    size: Size | None = None
    rarity: Rarity | None = None
    source: str = Field("", max_length=200, description="The title of a book, or whole words of it.")

    def needles(self, sources: Iterable[str]) -> list[str]:
        """A source's whole title means only that one, and not its sequels."""
        source = _source_words(self.source)
        found = [f"#{slug(each.strip())}#" for each in self.trait.split(",")[:10] if each.strip()]
        found += [f"^{self.size.upper()}"] if self.size else []
        found += [f"!{self.rarity.upper()}"] if self.rarity else []
        return found + ([f" {source}$" if self.source in sources else source] if self.source else [])


def _meanings(word: str) -> list[str]:
    """A size or a rarity is found while it is still being typed."""
    english = in_english(word).casefold()
    named = [f"^{each}" for each in get_args(Size)] + [f"!{each}" for each in get_args(Rarity)]
    facets = [each.upper() for each in named if len(english) > 2 and each[1:].startswith(english)]
    return [*dict.fromkeys((word, english)), *facets, *[_source_words(word)] * (len(word) > 1)]


def wanted(kinds: Sequence[Findable], text: str, levels: tuple[int, int], count: int, facets: list[str]) -> Wanted:
    """Every word must be in the name, a trait, the size, the rarity or the source, and a number is a level.

    Punctuation only parts the words, since nobody remembers where a name has it.
    """
    words = (_WORD.findall(text.casefold()) or text.split())[:10]
    numbers = [int(word) for word in words if word.removeprefix("-").isdecimal() and len(word) < 3]
    if numbers:
        levels = min(numbers), max(numbers)
        words = [word for word in words if word not in (*map(str, numbers), "level", "rank")]
    start = " ".join(words if numbers else text.casefold().replace(",", " ").split())
    return Wanted(kinds, [*([each] for each in facets), *map(_meanings, words)], levels, start, count)
