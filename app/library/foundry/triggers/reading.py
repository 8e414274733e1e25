"""A trigger's sentence, as the moments that it names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from app.encounter.model.feature import stem_of
from app.encounter.model.moment import Trigger
from app.library.foundry.triggers.happenings import HAPPENINGS, Happening, Parts
from app.library.foundry.triggers.phrases import (
    SOMEONE,
    About,
    Facts,
    Reactor,
    Unrecognised,
    about_whom,
    means,
    own_state,
    who_is,
)

_LONGEST = 300
_MOST = 6
_SOMEONE = re.compile(SOMEONE)
_NOT_A_NAME = {
    "attacker",
    "target",
    "creature",
    "rider",
    "enemy",
    "ally",
    "triggering",
    "reach",
    "trait",
    "same",
    "first",
    "of",
}
_VERBS = r"is|takes|would|fails|succeeds|critically|hits|rolls|attempts|uses|casts|reduces|starts|ends|damages|can see"
_AS_OF_ONE = {"are": "is", "take": "takes", "hit": "hits", "critically hit": "critically hits", "roll": "rolls",
              "reduce": "reduces", "cast": "casts", "use": "uses", "start": "starts", "end": "ends"}  # fmt: skip
_SEES = r"(?:@ )?(?:can see|is aware of|is observing) the (?:attacker|creature|attack)"
_DEEDS = {"leaving", "entering", "move-ends", "action-begins", "turn-start", "turn-end", "check-begins"}


class Recognised(NamedTuple):
    triggers: tuple[Trigger, ...]
    exact: bool
    """Otherwise some of its words are left for whoever answers the prompt to judge."""


def plainly(text: str, name: str) -> str:
    """In lower case, with `@` for every way of naming the reactor."""
    text = text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").strip(" .;")
    text = re.sub(r" \([^()]*\)", "", text).replace("@", "")
    text = re.sub(r"\. both the \w+ and (?:the )?\w+ must be", " and both are", text).replace(". ", " but ")
    words = [re.escape(each) for each in re.findall(r"[\w'-]+", stem_of(name).lower())[:8] if each != "the"]
    own = f"(?:{'|'.join(words)})" if words else "(?!)"
    named = re.findall(
        rf"\bthe ([a-z-]+(?: [a-z-]+)??)(?:'s| (?:{_VERBS})\b)"
        r"|(?:adjacent to|damages|hits|targets|attacks) the ([a-z-]+)(?= with |$)",
        text,
    )
    others = {each for each in map("".join, named) if _NOT_A_NAME.isdisjoint(each.split())}
    called = "|".join([rf"(?:\w+ (?={own}))?{own}(?: {own})*", *map(re.escape, others)])
    text = re.sub(
        rf"(?<!reach of )\bthe (?:{called})\b|(?<=reach of )the (?:{called})\b|^{own}(?: {own})*\b", "@", text
    )
    text = re.sub(rf"(?<!\ba )(?<!\ban )\b{words[0]}\b(?! ally)", "@", text) if words else text
    text = re.sub(r"\b(?:your|its|their|his|her)\b(?! (?:turn|move))|@'(?!s)|\byour\b", "@'s", text)
    text = re.sub(r"\b(?:you|them|him|she|he)\b|(?<=\w )it\b(?!'| is)", "@", text.replace("you're", "you are"))
    text = re.sub(r"^@'s turn (begins|starts|ends)", r"@ \1 its turn", text)
    return re.sub(rf"(?<=^@ )(?:{'|'.join(_AS_OF_ONE)})\b", lambda verb: _AS_OF_ONE[verb[0]], text)


def _trigger(happening: Happening, parts: Parts, reactor: Reactor) -> Trigger:
    subject, other = parts["subject"], parts.get("other")
    role, its_other = happening.role, "target" if happening.role == "origin" else "origin"
    if "place" in parts and not _SOMEONE.fullmatch(f"a creature {parts['place']}"):
        raise Unrecognised(parts["place"])
    facts = [*happening.facts, *who_is(f"{subject} {parts.get('place', '')}", role, reactor)]
    facts += who_is(other, its_other, reactor) if other else []
    facts += means(parts["how"], reactor) if "how" in parts else []
    whose, second, its_role = (other or "", subject, role) if happening.theirs else (subject, other, its_other)
    about: About = about_whom(whose)
    if second and (side := about_whom(second)) != "anyone":
        facts.append({"nor": [f"{its_role}:self", f"{its_role}:ally"]} if side == "other" else f"{its_role}:{side}")
    if about == "other" and role == "origin" and not happening.theirs and "origin:condition:dying" not in facts:
        facts.append({"not": "origin:ally"})  # nobody wants to be asked about lashing out at a friend
    if about != "self" and happening.moment in _DEEDS:
        facts.append("self:in-fight")
    when = tuple(each for place, each in enumerate(facts) if each not in facts[:place])
    return Trigger(moment=happening.moment, about=about, when=when)


def _simple(subject: str, words: str, reactor: Reactor) -> Recognised | None:
    for pattern, reader in HAPPENINGS:
        if match := pattern.fullmatch(words):
            parts = {name: each for name, each in match.groupdict().items() if each} | {
                "subject": subject,
                "all": words,
            }
            with suppress(Unrecognised):
                return Recognised(tuple(_trigger(each, parts, reactor) for each in reader(parts, reactor)), True)
    return None


def _halves(words: str, joint: str) -> Iterator[tuple[str, str]]:
    return ((words[: each.start()], words[each.end() :]) for each in list(re.finditer(joint, words))[:5])


def _provided(found: Recognised, proviso: str) -> Recognised:
    facts: Facts | None = ["origin:seen"] if re.fullmatch(_SEES, proviso) else own_state(proviso)
    if proviso == "@ has prepared":
        facts = ["self:has-the-spell"]
    if both := re.fullmatch(r"both are within (\d+) feet of @", proviso):
        facts = [{"lte": [f"{role}:distance", int(both[1])]} for role in ("origin", "target")]
    triggers = tuple(each.but(when=(*each.when, *(facts or ()))) for each in found.triggers)
    return Recognised(triggers, found.exact and facts is not None)


def _deeds(subject: str, words: str, reactor: Reactor, depth: int) -> Recognised | None:
    if (found := _simple(subject, words, reactor)) or not depth:
        return found
    for main, proviso in _halves(
        words, r",? (?:and|while|but|when) (?!within)| (?=in the first round|@ has prepared|that (?:is|allows)|cast by)"
    ):
        if found := _deeds(subject, main, reactor, depth - 1):
            return _provided(found, proviso)
    lone = None
    for left, right in _halves(words, r"[,;]? or |, "):
        first = _deeds(subject, left, reactor, depth - 1)
        second = _deeds(subject, right, reactor, depth - 1) or _clause(right, reactor, depth - 1)
        if first and second:
            return Recognised((*first.triggers, *second.triggers), first.exact and second.exact)
        # What follows must be a deed of its own, or it may be what narrows the first.
        if first and re.match(r"(?:[a-z]+s|@|with) ", right):
            lone = Recognised(first.triggers, False)
    return lone


def _clause(words: str, reactor: Reactor, depth: int) -> Recognised | None:
    for place in reversed([each.start() for each in re.finditer(" ", words)]):
        if _SOMEONE.fullmatch(words[:place]) and (found := _deeds(words[:place], words[place + 1 :], reactor, depth)):
            return found
    # How the reactor must be comes first, as in “It is flying, and…”.
    for proviso, main in (
        _halves(words, r",? and |, ") if depth and words.startswith(("@ is ", "@ has ", "while ")) else ()
    ):
        if found := _clause(main, reactor, depth - 1) or _deeds("@", main, reactor, depth - 1):
            return _provided(found, proviso)
    return None


def recognise(text: str, reactor: Reactor) -> Recognised | None:
    try:
        found = _clause(plainly(text, reactor.name), reactor, 2) if len(text) <= _LONGEST else None
    except ValueError:  # past what a predicate may hold
        return None
    return found and Recognised(found.triggers[:_MOST], found.exact and len(found.triggers) <= _MOST)
