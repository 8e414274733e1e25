"""What someone does or suffers in a trigger, and the moment that it is."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from app.encounter.model.moment import Moment
from app.encounter.rulebook.entries import BASIC_ACTIONS
from app.library.foundry.triggers.phrases import REACH, SOMEONE, Facts, Reactor, Unrecognised, about_whom, either, means
from app.rules.checks.damage import PHYSICAL
from app.rules.checks.statistics import SAVES, SKILLS
from app.rules.value import slug

Parts = dict[str, str]
Role = Literal["origin", "target"]


class Happening(NamedTuple):
    moment: Moment
    role: Role
    """That of the sentence's subject. Anyone else that it names has the other."""
    facts: Facts
    theirs: bool = False
    """The moment is that other's, and not the subject's."""


_Reader = Callable[[Parts, Reactor], Iterator[Happening]]
HAPPENINGS: list[tuple[re.Pattern[str], _Reader]] = []
"""A pattern's group `other` is whoever else it names, and `how` is the item in use."""

_OTHER = rf"(?P<other>{SOMEONE})"
_HOW = r"(?P<how>[a-z@' ,-]+?)"
_CRITICAL = "check:outcome:critical_success"
_ENERGY = "acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void"
_DAMAGE_TAGS = {*PHYSICAL, *_ENERGY, "mental", "poison", "spirit", "precision", "holy", "unholy", "silver", "cold-iron"}
_ROLLS = {
    **{each: each for each in (*SAVES, *SKILLS, "perception", "skill", "attack", "flat")},
    "saving": "save", "save": "save", "strike": "attack", "melee": "melee", "ranged": "ranged", "d20": "check",
    "check": "check",
}  # fmt: skip


def _reads(pattern: str) -> Callable[[_Reader], _Reader]:
    def register(reader: _Reader) -> _Reader:
        HAPPENINGS.append((re.compile(pattern), reader))
        return reader

    return register


def _critically(parts: Parts) -> Facts:
    return [_CRITICAL] if parts["degree"].startswith(("critically", "scores")) and " or " not in parts["degree"] else []


@_reads(rf"(?:is|would be) (?:targeted|the target)(?: (?:by|with|of) {_HOW})?(?: (?:(?:made )?by|from) {_OTHER})?")
def _is_targeted(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("targeted", "target", [{"not": "origin:ally"}])


@_reads(rf"(?P<verb>targets|attacks|strikes) {_OTHER}(?: with {_HOW})?")
@_reads(rf"(?P<verb>attempts|makes) {_HOW} (?:against(?: or touches)?|on|targeting) {_OTHER}")
def _targets(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    facts = {"attacks": "item:trait:attack", "strikes": "action:strike"}.get(parts["verb"])
    yield Happening("targeted", "origin", [facts] if facts else [], theirs=True)


@_reads(
    r"(?:is|would be|is about to be) (?P<degree>(?:critically )?(?:hit|struck)(?: or critically hit)?)"
    rf"(?: (?:by|with) {_HOW})?(?: (?:(?:made )?by|from) {_OTHER})?"
)
def _is_hit(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("is-hit", "target", _critically(parts))


@_reads(
    r"(?P<degree>(?:critically |successfully )?hits(?: or critically hits| or touches)?|scores a critical hit)"
    rf"(?: (?:on |against )?{_OTHER})?(?: (?:with|using) {_HOW})?"
)
def _hits(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    at_us = parts.get("other", "").startswith(("@", "one of @'s allies", "an ally"))
    yield Happening("is-hit" if at_us else "hits", "origin", _critically(parts), theirs=at_us)


def _of_damage(kinds: str | None) -> Facts:
    words = re.split(r",? or |, ", (kinds or "").strip().replace("cold iron", "cold-iron"))
    words, lasting = [each.removeprefix("persistent ") for each in words], words[0].startswith("persistent ")
    groups = {"physical": sorted(PHYSICAL - {"bleed"}), "energy": _ENERGY, "positive": ["vitality"], "any": (), "": ()}
    tags = [tag for each in words for tag in groups.get(each, [each])]
    if not _DAMAGE_TAGS.issuperset(tags):
        raise Unrecognised(kinds)
    return either([[f"damage:tag:{each}"] for each in tags] or [[]]) + ["damage:tag:persistent"] * lasting


@_reads(
    r"(?:(?P<soon>would take|is about to take|would be dealt)|takes?|is dealt) (?:at least (?P<least>\d+) )?"
    r"(?P<kinds>[a-z, ]+ )?damage(?: from (?:(?P<hostile>a hostile (?:source|action|effect))|"
    rf"{_OTHER}|{_HOW}))?"
)
@_reads(rf"(?:is|(?P<soon>would be)) damaged(?: by (?:{_OTHER}|{_HOW}))?")
def _takes_damage(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    facts = _of_damage(parts.get("kinds")) + ["origin:enemy"] * ("hostile" in parts)
    facts += [{"gte": ["damage:amount", int(parts["least"])]}] if "least" in parts else []
    yield Happening("would-take-damage" if "soon" in parts else "took-damage", "target", facts)


@_reads(rf"(?:successfully )?(?:damages|deals (?P<kinds>[a-z, ]+ )?damage to) {_OTHER}(?: with {_HOW})?")
@_reads(rf"deals {_OTHER} (?P<kinds>[a-z, ]+ )?damage")
@_reads(rf"(?:is about to|would) damage {_OTHER}(?: with (?:(?P<kinds>[a-z, ]+ )damage|{_HOW}))?")
def _damages(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    # What shields an ally must come before the blow lands, and what pays a blow back comes after.
    shields = about_whom(parts["other"]) == "ally" or parts["all"].startswith(("is about", "would"))
    yield Happening("would-take-damage" if shields else "took-damage", "origin", _of_damage(parts.get("kinds")), True)


_TO_NOTHING = r"to 0 (?:hit points|hp)"


@_reads(rf"(?:is|would be) (?:reduced|brought|dropped) {_TO_NOTHING}(?: by (?:{_OTHER}|{_HOW}))?")
@_reads(
    rf"(?:drops|would drop|falls) {_TO_NOTHING}|reaches 0 (?:hit points|hp)"
    r"|dies|would die|is (?:killed|slain|destroyed)"
)
def _drops(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("would-drop" if parts["subject"] == "@" or "would" in parts["all"] else "dropped", "target", [])


@_reads(rf"(?:reduces|drops|brings) {_OTHER} {_TO_NOTHING}(?: with {_HOW})?")
@_reads(rf"(?:kills|slays)(?: or knocks (?:out|unconscious))? {_OTHER}(?: with {_HOW})?")
def _fells(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("dropped", "origin", [], theirs=True)


def _outcomes(words: str) -> Facts:
    good = "succe" in words
    plain, critical = ("success", "critical_success") if good else ("failure", "critical_failure")
    only_critical = "critical" in words and " or " not in words
    return either([[f"check:outcome:{each}"] for each in ([critical] if only_critical else [plain, critical])])


def _of_a_roll(moment: Moment, parts: Parts, facts: Facts) -> Iterator[Happening]:
    kinds = []
    for option in re.split(r",? or |, ", parts["roll"]):
        words = [each for each in option.split() if each not in ("a", "an", "@'s", "throw", "roll", "any")]
        if not words or not _ROLLS.keys() >= {*words}:
            raise Unrecognised(option)
        kinds.append(_ROLLS[words[0]])
    if "deed" in parts:
        if slug(parts["deed"]) not in BASIC_ACTIONS:
            raise Unrecognised(parts["deed"])
        facts = [*facts, f"action:{slug(parts['deed'])}"]
    counts = either([[f"check:statistic:{each}"] for each in kinds]) if "deed" not in parts else []
    yield Happening(moment, "target" if {*kinds} <= {"save", *SAVES} else "origin", [*counts, *facts])


_ROLL = (
    rf"(?P<roll>[a-z0-9@', ]+?)(?: (?:against|to hit) {_OTHER}| (?:against|to resist) {_HOW}| to (?P<deed>[a-z ]+))?"
)


@_reads(
    r"(?:would )?(?P<degree>(?:critically )?(?:fails?|succeeds?)(?: or critically (?:fails?|succeeds?))?"
    rf"|(?:rolls|gets) a (?:critical )?(?:failure|success))(?: (?:at|on))? {_ROLL}"
)
def _has_rolled(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield from _of_a_roll(
        "check-rolled" if parts["subject"] == "@" else "check-ends", parts, _outcomes(parts["degree"])
    )


@_reads(rf"(?P<degree>(?:critically )?misses)(?: {_OTHER})?(?: with {_HOW})?")
def _misses(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("check-ends", "origin", ["check:statistic:attack", *_outcomes(parts["degree"])])


@_reads(r"(?:is about to attempt|attempts) a recovery check")
def _recovers(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("turn-start", "origin", ["origin:condition:dying"])


@_reads(r"(?:is about to roll|rolls|would roll)(?: for)? initiative")
def _rolls_initiative(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("initiative", "origin", [])


@_reads(
    rf"(?:attempts?|rolls|is about to (?:attempt|roll|make)|would (?:attempt|roll)) {_ROLL}"
    r"(?:,? but has(?:n't| not) (?:yet )?rolled(?: yet)?)?"
)
def _will_roll(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield from _of_a_roll("check-begins", parts, [])


@_reads(r"(?P<edge>starts|begins|ends) (?:its|their|his|her|@'s) turn(?: (?P<place>.+))?")
def _turns(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("turn-end" if parts["edge"] == "ends" else "turn-start", "origin", [])


@_reads(
    r"ends (?:an?|its|their) (?:move action|movement|move|stride)(?: (?P<place>.+?))?(?: or (?:with)?in @'s space)?"
)
def _stops(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("move-ends", "origin", [])


@_reads(
    r"(?:uses a move action or )?leaves a square(?: (?P<place>(?:with)?in .+?|adjacent to @))?"
    r"(?: (?:during|using) (?:a|its) move(?: action)?(?: (?:it's|it is|they're) using)?)?"
)
@_reads(r"(?:moves|attempts to move)(?: out of a square (?P<place>.+))?|moves away from @")
def _leaves(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("leaving", "origin", [{"not": "action:step"}])


@_reads(r"(?:leaves|moves out of) @'s space")
def _leaves_its_space(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("entering", "origin", ["origin:was-in-reach:0", {"not": "origin:in-reach:0"}])


@_reads(r"(?:enters|moves into)(?: a (?:space|square) (?:with)?in)? @'s (?:[a-z]+ ){0,2}aura")
def _enters_an_aura(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    if reactor.aura is None:
        raise Unrecognised(parts["all"])
    yield from _approaches({"feet": str(reactor.aura)}, reactor)


@_reads(
    r"(?:that starts its move outside @'s reach )?(?:moves|comes|approaches|passes|enters|steps)"
    rf"(?: from (?:beyond|outside) {REACH})?(?: (?:to|into))?(?: a (?:square|space))?"
    rf"(?: within (?P<feet>\d+) feet(?: of @)?|(?: within)? (?P<reach>{REACH})"
    r"| adjacent to @| an adjacent square(?: below @)?)"
)
def _approaches(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    far = reactor.reach_in(parts["reach"]) if "reach" in parts else f":{parts.get('feet', 5)}"
    yield Happening("entering", "origin", [f"origin:in-reach{far}", {"not": f"origin:was-in-reach{far}"}])


@_reads(rf"(?:successfully )?(?P<deed>grabs|grapples|trips|shoves|disarms|demoralizes) {_OTHER}(?: (?:with|using) .+)?")
def _manoeuvres(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    if parts["deed"] in ("grabs", "grapples"):
        grabs = either([[f"action:{each}"] for each in ("grab", "improved-grab", "grapple")])
        yield Happening("action-ends", "origin", [*grabs, "origin:holding"])
    else:
        yield Happening("check-ends", "origin", [f"action:{parts['deed'][:-1]}", *_outcomes("success")])


@_reads(r"(?:attempts|tries) to (?P<deed>[a-z ]+)")
def _attempts(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    if slug(parts["deed"]) not in BASIC_ACTIONS:
        raise Unrecognised(parts["deed"])
    yield Happening("action-begins", "origin", [f"action:{slug(parts['deed'])}"])


@_reads(r"(?:uses|takes) an action to strike or attempt a skill check")
def _strikes_or_tries(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    yield Happening("check-begins", "origin", [{"or": ["action:strike", "check:statistic:skill"]}])


@_reads(r"(?P<verb>uses|takes|makes|casts|attempts|begins to cast) (?P<what>[a-z@' ,-]+)")
def _uses(parts: Parts, reactor: Reactor) -> Iterator[Happening]:
    if not (facts := means(parts["what"], reactor)):
        raise Unrecognised(parts["what"])
    yield Happening("action-begins", "origin", facts)
    if "item:trait:move" in str(facts):
        yield Happening("leaving", "origin", [{"not": "action:step"}])
