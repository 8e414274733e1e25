"""The few words by which a card gives what a sentence says in full."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from app.encounter.text.naming import HITS, TERMS, avoided_in, is_freed, name_in, statistic_words
from app.i18n import _, term
from app.web.cards.building import Row, Told


class Check(NamedTuple):
    what: str
    degree: str | None
    verdict: str
    die: int | None
    total: int | None
    against: str


def check_of(told: Told) -> Check:
    """A number that the viewer was not told is None."""
    facts, degree = told.facts, told.facts.get("degree")
    if told.type == "strike":
        what, verdict = term(facts["strike"] or ""), _(HITS[degree])
    else:
        degree = ("success" if facts["passed"] else "failure") if "passed" in facts else degree
        what, verdict = _what_is_rolled(told), _(TERMS[degree]) if degree else ""
    name, number = (_("AC"), facts["ac"]) if "ac" in facts else (_("DC"), facts.get("dc"))
    against = "" if number is None else f"{name} {number}"
    return Check(what, degree, verdict, facts.get("die"), facts.get("total"), against)


def _what_is_rolled(told: Told) -> str:
    if told.type == "athletics":
        return _(TERMS[told.facts["action"]])
    if "statistic" in told.facts:
        return statistic_words(told.facts["statistic"])
    return _("Flat check") if told.type == "flat_check" else _("Recovery check")


def verdicts(rows: Iterable[Row]) -> list[tuple[str, int]]:
    """How many there are of each degree."""
    return Counter(filter(None, (check_of(row.check).verdict for row in rows if row.check))).most_common()


def change_words(told: Told) -> str:
    facts = told.facts
    match told.type:
        case "effect_ended" if is_freed(facts):
            return _("{name} is ready").format(name=term(facts["blocks"]))
        case "effect_ended":
            return _("{name} ends").format(name=name_in(facts))
        case "stage":
            return _("{name}, stage {stage}").format(name=name_in(facts), stage=facts["stage"])
        case "blocked":
            words = _("Shield takes {amount}, broken") if facts["broken"] else _("Shield takes {amount}")
            return words.format(amount=facts["amount"])
        case "died":
            return _("Dead")
        case "unaffected" if "conditions" in facts:
            return _("Avoids being {avoided}").format(avoided=avoided_in(facts))
        case "unaffected":
            return _("No effect")
    return name_in(facts)


def damage_by_type(told: Told) -> list[tuple[int, str]]:
    """As it was rolled, if it is of several types."""
    amounts: dict[str, int] = {}
    for amount, type, *_category in told.facts.get("parts", ()):
        amounts[type] = amounts.get(type, 0) + amount
    return [(amount, type) for type, amount in amounts.items()] if len(amounts) > 1 else []
