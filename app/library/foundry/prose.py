"""The rules that a description states. A sentence is acted on only if the grammar accounts for all of it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pydantic import ValidationError

from app import limits
from app.encounter.model.ability import Ability
from app.encounter.model.passage import Passage
from app.library.foundry.grammar.building import fields_of
from app.library.foundry.grammar.buttons import paired
from app.library.foundry.grammar.plan import Fields, Plan
from app.library.foundry.grammar.reading import Reading
from app.library.foundry.grammar.words import length_of
from app.library.foundry.markup import MOST_PASSAGES
from app.rules.checks.durations import SOURCE, Duration

_TURNS = {
    "until the start of your next turn": Duration(until_start_of=SOURCE),
    "until the beginning of your next turn": Duration(until_start_of=SOURCE),
    "until the end of your next turn": Duration(until_end_of=SOURCE),
    "until the end of your turn": Duration(this_turn=True),
    "until the end of the current turn": Duration(this_turn=True),
    "until the end of the target's next turn": Duration(target_turns=1),
}
_OF_ITS_HEADING = {"name", "traits", "actions", "reaction", "passive", "rounds", "rank", "per_day", "per_round"}


def plain(description: Sequence[Passage]) -> str:
    return "".join(passage.text for passage in description)


def note(text: str) -> str | None:
    return text.strip()[: limits.NOTE] or None


def duration(text: str, *, sustained: bool = False) -> Duration:
    text = text.strip().lower()
    found = _TURNS.get(text) or length_of(text.removeprefix("sustained ").removeprefix("up to "))
    return (found or Duration(text=text[:300].strip() or None)).but(sustained=sustained)


def accounting_for(description: tuple[Passage, ...], spans: Iterable[tuple[int, int]]) -> tuple[Passage, ...]:
    """With those stretches of its text marked as read. A passage is cut where one of them starts or ends."""
    read = bytearray(len(plain(description)))
    for start, end in spans:
        read[start:end] = b"\1" * (end - start)

    def cut(passage: Passage, at: int) -> Iterator[Passage]:
        marks = read[at : at + len(passage.text)]
        runs = [(0, len(marks))] if passage.is_button else [each.span() for each in re.finditer(b"\0+|\1+", marks)]
        for start, end in runs:
            words = passage.text[start:end]
            yield passage.but(
                text=words, accounted_for=passage.accounted_for or all(marks[start:end]) or not words.strip()
            )

    found, at = list[Passage](), 0
    for each in description:
        found += cut(each, at)
        at += len(each.text)
    return tuple(found) if len(found) <= MOST_PASSAGES else description


def account_for(ability: Ability, words: str) -> Ability:
    """For a reader that has given it the rules in those words of its description. They leave its card."""
    words = words.strip()
    start = plain(ability.description).find(words)
    if start < 0 or not words:
        return ability
    lines = (each.strip() for each in (ability.text or "").split("\n"))
    rest = "\n".join(each.replace(words, "") for each in lines if each not in words)
    return ability.but(description=accounting_for(ability.description, [(start, start + len(words))]), text=note(rest))


def as_fields(reading: Reading) -> Fields:
    """Those of `Ability`. What was not read is its `text`."""
    description = accounting_for(paired(reading), (each.span for each in reading.read))
    return fields_of(reading.plan) | {"description": description, "text": note(reading.card)}


def ability_of(fields: Fields, plan: Plan) -> Ability:
    """Where what was read passes a limit of the vocabulary, all of it is left to the table instead."""
    try:
        return Ability.model_validate(fields)
    except ValidationError:
        description = plan.script.description
        bare = {name: value for name, value in fields.items() if name in _OF_ITS_HEADING}
        return Ability.model_validate(
            bare | {"aim": "self", "description": description, "text": note(plain(description))}
        )
