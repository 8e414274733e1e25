"""What a spell's higher ranks change, from its figures, from its formulas and from its “Heightened” paragraphs."""

import re
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any, NamedTuple

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.feature import GiveStep
from app.encounter.model.heightening import Heightening
from app.encounter.model.parts import nested
from app.library.foundry import prose
from app.library.foundry.grammar.buttons import FORMULA, TYPES
from app.library.foundry.grammar.plan import Fields
from app.library.foundry.grammar.reading import is_heightening
from app.library.foundry.grammar.script import Script, Sentence
from app.library.foundry.grammar.whom import NOUN, SORT
from app.library.foundry.grammar.words import COUNT, count
from app.rules.checks.dice import added, parse_damage, parse_formula

RANKS = range(1, 11)
Ladder = dict[int, str]
"""What some dice are at each rank above the spell's own."""
_LABEL = re.compile(r"heightened \((?:\+(?P<every>[1-9])|(?P<least>10|[1-9])(?:st|nd|rd|th))\)")
_JOIN = re.compile(r"(?:[\s,;.]|\band\b)*", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:if|when|instead|unless|choose|can)\b", re.IGNORECASE)
_LONGEST = 400
_THE = r"(?:the |its )?(?:spell's )?"
_RISES = r"(?P<how>increases? by|increases? to|is|becomes|by|to)"
_DICE = (
    r"(?:increase )?(?:the )?(?P<what>(?:(?!increases? |by )[\w'-]+ ){0,5}?)(?P<of>damages?|healing|Hit Points "
    r"(?:restored|regained|healed))"
    rf"(?P<which>(?: (?!increases?|by|to \d|and (?:the|its|you))[\w'-]+){{0,14}}?) (?:each )?{_RISES} "
    rf"(?P<dice>{FORMULA})"
    rf"(?: (?:persistent )?(?:{TYPES}))?(?: damage)?"
)


class _Entry(NamedTuple):
    """One paragraph."""

    every: int
    least: int

    def times(self, spell: Ability, rank: int) -> int:
        return (rank - (spell.rank or 1)) // self.every if self.every else int(rank >= self.least)


class _Heightener:
    def __init__(self, spell: Ability, ladders: dict[str, Ladder], figures: Mapping[int, Fields]) -> None:
        self.spell, self.ladders = spell, ladders
        self.ranks = [rank for rank in RANKS if rank > (spell.rank or 1)]
        self.changes: dict[int, Fields] = {rank: dict(figures.get(rank, {})) for rank in self.ranks}
        buttons = (each.damage or each.healing for each in spell.description if not each.check)
        self.parts = list(dict.fromkeys(part for each in buttons if each for part in each.split(", ")))
        self.claimed = set[str]()

    def _set(self, entry: _Entry, name: str, value: Callable[[int], object]) -> bool:
        for rank in self.ranks:
            if times := entry.times(self.spell, rank):
                self.changes[rank][name] = value(times)
        return True

    def dice(self, entry: _Entry, match: re.Match[str]) -> bool:
        """The words are read if they say what a formula or the figures say, or can only mean one lot of dice."""
        words = f"{match['what']} {match['which']}".lower()
        kinds, said = re.findall(rf"\b(?:persistent|splash|{TYPES})\b", words), match["dice"].replace(" ", "")

        def ladder(part: str) -> Ladder:
            own = parse_formula(part)
            if "by" not in match["how"]:
                now = str(parse_formula(said)._replace(type=own.type, category=own.category))
                return {rank: now for rank in self.ranks if entry.times(self.spell, rank)}
            times = {rank: entry.times(self.spell, rank) for rank in self.ranks}
            return {rank: added(part, said, each) or part for rank, each in times.items() if each}

        def agrees(part: str) -> bool:
            return all(self.ladders[part].get(rank) == now for rank, now in list(ladder(part).items())[:1])

        # “The fire and cold damage” is two lots, and “the persistent fire damage” is one.
        several = " and " in f" {match['what']}" or bool(re.search(r" and \w* ?\w* damage", match["which"]))
        meant = [each for each in self.parts if (any if several else all)(kind in each for kind in kinds)]
        meant = [each for each in meant if "persistent" in kinds or "persistent" not in each] or meant
        known = [each for each in meant if each in self.ladders and agrees(each)]
        loose = [each for each in meant if each not in self.ladders]
        if known:
            self.claimed.update(known)
            return True
        if len(loose) == 1 and not several and (len(meant) == 1 or {*meant} - self.claimed == {*loose}):
            self.ladders[loose[0]] = ladder(loose[0])
            self.claimed.update(loose)
            return True
        return False

    def targets(self, entry: _Entry, match: re.Match[str]) -> bool:
        aim, many = self.spell.aim, count(match["count"])
        if not isinstance(aim, int) or self.spell.area:
            return False
        return self._set(entry, "aim", lambda times: min(100, aim + many * times if match["more"] else many))

    def duration(self, entry: _Entry, match: re.Match[str]) -> bool:
        lasts = prose.duration(match["time"], sustained=self.spell.duration.sustained)
        steps = (each for each in nested((self.spell.steps, self.spell.outcomes)) if isinstance(each, GiveStep))
        if entry.every or any(each.duration == self.spell.duration for each in steps):
            return False
        return self._set(entry, "duration", lambda times: lasts)

    def range(self, entry: _Entry, match: re.Match[str]) -> bool:
        feet, start = int(match["feet"].replace(",", "")), (self.spell.range or 0) * ("by" in match["how"])
        return self._set(entry, "range", lambda times: min(10_000, start + feet * (times if start else 1)))

    def area(self, entry: _Entry, match: re.Match[str]) -> bool:
        area, feet = self.spell.area, int(match["feet"])
        if not area or match["shape"] not in (None, area.shape) or feet < 5:
            return False
        start = area.feet * ("by" in match["how"])
        return self._set(
            entry, "area", lambda times: area.but(feet=min(limits.AREA_FEET, start + feet * (times if start else 1)))
        )

    def unread_in(self, entry: _Entry, words: str) -> str:
        """Each change that it lists is read whole or not at all."""
        left = list[str]()
        for change in re.split(r",(?: and)? (?=the |you |its |increase )|; ", words.rstrip(".")):
            if (left and _CONDITION.search(left[-1])) or not self._reads(entry, change):
                left.append(change)
        return "; ".join(left)

    def _reads(self, entry: _Entry, words: str) -> bool:
        at = 0
        while at < len(words):
            found = ((read, pattern.match(words, at)) for pattern, read in _CHANGES)
            end = next((match.end() for read, match in found if match and read(self, entry, match)), None)
            if end is None or not (join := _JOIN.match(words, end)):
                return False
            at = join.end()
        return True

    @property
    def has_stragglers(self) -> bool:
        """Whether some dice stay as they are while others of their type rise, so that “the damage” may mean both."""
        rising = {each.partition(" ")[2] for each in self.ladders}
        return any(each.partition(" ")[2] in rising for each in self.parts if each not in self.ladders)

    def _at(self, damage: str | None, rank: int) -> str | None:
        return damage and ", ".join(self.ladders.get(each, {}).get(rank, each) for each in damage.split(", "))

    def _by_steps(self, name: str) -> Fields:
        """As `every` and more dice, if that is all that happens to its own."""
        own = getattr(self.spell, name)
        first = next((rank for rank in self.ranks if self._at(own, rank) != own), None)
        if first is None:
            return {}
        every, pairs = (
            first - (self.spell.rank or 1),
            zip(parse_damage(own), parse_damage(self._at(own, first) or own), strict=True),
        )
        more = ", ".join(
            str(now._replace(dice=now.dice[len(was.dice) :], bonus=now.bonus - was.bonus, type="", category=""))
            for was, now in pairs
        )
        steps = (
            added(own, more, (rank - (self.spell.rank or 1)) // every) == self._at(own, rank) for rank in self.ranks
        )
        return {"every": every, name: more} if all(steps) else {}

    def heightening(self) -> Heightening | None:
        spell = self.spell
        stepped = self._by_steps("damage" if spell.damage else "healing")
        fixed, before = dict[int, Fields](), dict[str, Any]()
        elsewhere = [each for each in self.ladders if each in self.parts and each not in (spell.damage, spell.healing)]
        for rank in self.ranks:
            now = dict(self.changes[rank])
            now["swaps"] = [
                {"was": each, "now": self._at(each, rank)} for each in elsewhere if self._at(each, rank) != each
            ][:20]
            for name in ("damage", "healing"):
                own = getattr(spell, name)
                now[name] = None if name in stepped or self._at(own, rank) == own else self._at(own, rank)
            new = {name: value for name, value in now.items() if value and value != before.get(name)}
            before = now
            if new:
                fixed[rank] = new
        found = Heightening.model_validate({**stepped, "fixed": fixed})
        return found if found != Heightening() else None


_CHANGES: list[tuple[re.Pattern[str], Callable[[_Heightener, _Entry, re.Match[str]], bool]]] = [
    (re.compile(rf"(?:{pattern})(?=$|[,;.]| and\b)", re.IGNORECASE), read)
    for pattern, read in (
        (_DICE, _Heightener.dice),
        (rf"(?:you|the spell) can (?:target|affect) (?:up to )?(?P<count>{COUNT}) "
            rf"(?P<more>additional |more )?{SORT}{NOUN}", _Heightener.targets),
        (rf"(?:increase )?{_THE}(?:duration (?:is|increases to|becomes|lasts|to)|spell lasts(?: for)?) "
            r"(?P<time>\d+ \w+|until [\w ']+? preparations)", _Heightener.duration),
        (rf"(?:increase )?{_THE}range {_RISES} (?P<feet>[\d,]{{1,6}}) feet", _Heightener.range),
        (rf"(?:increase )?{_THE}(?:area|burst|cone|emanation|line|radius)(?:'s radius| of the \w+)? {_RISES} "
            rf"(?:an? )?(?P<feet>\d{{1,3}})(?: feet|-foot(?:[ -]radius)?"
                r"(?: (?P<shape>burst|cone|emanation|line))?)", _Heightener.area),
    )
]  # fmt: skip


def _entry_of(sentence: Sentence) -> _Entry:
    label = _LABEL.match(sentence.label)
    return _Entry(int(label["every"] or 0), int(label["least"] or 0)) if label else _Entry(1, 0)


def with_heightening(
    spell: Ability, script: Script, ladders: dict[str, Ladder], figures: Mapping[int, Fields]
) -> Ability:
    """A sentence that is not read goes on the card at the ranks that it is for."""
    heightener = _Heightener(spell, ladders, figures)
    notes: dict[int, dict[int, list[str]]] = {rank: {} for rank in heightener.ranks}
    left = {each: script.plain(each.words) for each in list(filter(is_heightening, script.sentences))[:40]}
    for each, words in left.items():
        if _LABEL.match(each.label) and len(words) < _LONGEST:
            left[each] = heightener.unread_in(_entry_of(each), words)
    if heightener.has_stragglers:
        left |= {each: script.plain(each.words) for each in left if "damage" in each.words}
    read = [each for each, words in left.items() if not words]
    for each, rank in product(left, heightener.ranks):
        if left[each] and _entry_of(each).times(spell, rank):
            notes[rank].setdefault(each.paragraph, [f"{each.label.capitalize()}:"]).append(f"{left[each].rstrip('.')}.")
    for rank, paragraphs in notes.items():
        heightener.changes[rank]["text"] = prose.note("\n".join(map(" ".join, paragraphs.values())))
    description = prose.accounting_for(spell.description, (each.span for each in read))
    return spell.but(heighten=heightener.heightening(), description=description)
