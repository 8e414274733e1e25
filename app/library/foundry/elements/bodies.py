"""The elements that bear on a creature itself: defences, senses, size, Speeds, Strikes and battle forms."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from app.library.foundry.defences import FoundryDefence
from app.library.foundry.elements.bearing import Bearing, Element, Unread, condition_linked, label_of, listed, word
from app.library.foundry.elements.predicates import predicate
from app.library.foundry.elements.rolls import Written
from app.library.foundry.elements.values import amount, number
from app.library.foundry.items import SIZE_NAMES, merged
from app.rules.checks.statistics import SKILLS
from app.rules.space.space import SIZES, SQUARE_FEET

_FLAGS = {
    ("system.attributes.flanking.flankable", False): "unflankable",
    ("system.attributes.hp.negativeHealing", True): "healed-by-void",
}
_ANY_DISTANCE = 1_000


def _defence(element: Element, bearing: Bearing) -> Iterator[Written]:
    kind, qualified = element["key"].lower(), (*listed(element.get("exceptions")), *listed(element.get("doubleVs")))
    if element.get("mode") == "remove" or "definition" in element or (kind == "immunity" and qualified):
        raise Unread(element)
    lists = {key: list(map(word, listed(element.get(key)))) for key in ("exceptions", "doubleVs")}
    value = 1 if kind == "immunity" else amount(element["value"], bearing)
    for type in listed(element["type"]):
        ours = FoundryDefence(type=word(type), **lists).ours()
        yield ours | {"kind": "defend", "defence": kind, "against": ours["type"], "value": value, "type": None}


def _regaining(element: Element, bearing: Bearing) -> Iterator[Written]:
    yield {
        "kind": "regain",
        "value": amount(element["value"], bearing),
        "regeneration": element.get("type") == "regeneration",
        "deactivated_by": list(map(word, listed(element.get("deactivatedBy")))),
    }


def _sense(element: Element, bearing: Bearing) -> Iterator[Written]:
    sense = word(re.sub(r"(?<=[a-z])(?=[A-Z])", "-", element["selector"]))
    if sense in ("see-invisibility", "truesight"):
        raise Unread(element)
    acuity = element.get("acuity") or ("precise" if sense == "echolocation" else "imprecise")
    feet = amount(element.get("range") or _ANY_DISTANCE, bearing)
    yield {"kind": "grant-sense", "sense": sense} | ({} if "vision" in sense else {"acuity": acuity, "feet": feet})


def _speed(element: Element, bearing: Bearing) -> Iterator[Written]:
    way = word(element["selector"]).removesuffix("-speed")
    yield {"kind": "grant-speed", "way": way, "feet": amount(element["value"], bearing)}


def _size(element: Element, bearing: Bearing) -> Iterator[Written]:
    size, reach = element["value"], element.get("reach") or {}
    if reach.keys() - {"override"} or element.keys() & {"maximumSize", "minimumSize"}:
        raise Unread(element)
    # What makes a creature Large, come what may, does not shrink one that is larger.
    steps = SIZES.index(ours) if (ours := SIZE_NAMES.get(size, size)) in SIZES else 0
    grows = "key" in element and not element.get("predicate") and steps > SIZES.index("medium")
    when = [{"lt": ["self:size", steps]}] * grows
    yield (
        {"kind": "resize", "when": when, "reach": number(reach["override"], bearing) if reach else None}
        | ({"by": size} if isinstance(size, int) else {"size": ours})
    )


def strike_name(element: Element) -> str:
    """By its slug where it has one, since other elements know it by that."""
    return label_of(None if element.get("slug") else element.get("label"), str(element.get("slug") or "Strike"))


def _weapon(theirs: dict[str, Any], dice: dict[str, Any], bearing: Bearing) -> Written:
    count, more = number(dice.get("dice", 1), bearing), number(dice.get("modifier") or 0, bearing)
    formula = f"{count}{word(dice['die'])}{more:+d}" if count and dice.get("die") else str(more)
    traits = [*map(word, listed(theirs.get("traits"))), *["unarmed"] * (theirs.get("category", "unarmed") == "unarmed")]
    distance = theirs.get("range")
    if isinstance(distance, dict) and not distance.get("increment"):
        raise Unread(theirs)
    return {
        "kind": "grant-strike",
        "damage": f"{formula.removesuffix('+0')} {word(dice['damageType'])}",
        "traits": list(dict.fromkeys(traits)),
        "group": theirs.get("group") and word(theirs["group"]),
        "range_increment": distance["increment"] if isinstance(distance, dict) else distance,
    }


def _strike(element: Element, bearing: Bearing) -> Iterator[Written]:
    if element.get("category", "unarmed") != "unarmed" and "attackModifier" not in element:
        raise Unread(element)  # its bonus rests on a proficiency that the sheet does not have
    yield _weapon(element, element["damage"]["base"], bearing) | {
        "name": strike_name(element),
        "bonus": amount(element.get("attackModifier") or 0, bearing),
        "only": bool(element.get("replaceAll")),
    }


def form_of(element: Element, bearing: Bearing) -> dict[str, Any]:
    """A battle form's statistics, at the rank that it was cast at."""
    reached = [each["value"] for each in element.get("brackets", ()) if each.get("start", 0) <= (bearing.level or 0)]
    found: dict[str, Any] = merged(element["overrides"], reached[-1] if reached else {})
    return found


def _strike_of_a_form(slug: str, theirs: dict[str, Any], bearing: Bearing) -> Written:
    ours = _weapon(theirs, theirs["damage"], bearing)
    # Whatever its size, it reaches only as far as its traits say.
    reaches = (int(it[1] or 10) for each in ours["traits"] if (it := re.fullmatch(r"reach(?:-(\d+))?", each)))
    return ours | {
        "name": label_of(None, slug),
        "reach": None if ours["range_increment"] else next(reaches, SQUARE_FEET),
        "bonus": amount(theirs["modifier"], bearing),
        "own_if_better": theirs.get("ownIfHigher", True),
        "only": True,
    }


def _battle_form(element: Element, bearing: Bearing) -> Iterator[Written]:
    form = form_of(element, bearing)
    armour, skills = form.get("armorClass", {}), form.get("skills", {})
    yield {
        "kind": "form",
        "ac": amount(armour.get("modifier", 0), bearing),
        "own_if_better": bool(armour.get("ownIfHigher")),
        "skills": {name: amount(each["modifier"], bearing) for name, each in skills.items() if name in SKILLS},
        "speeds": {way: number(feet, bearing) for way, feet in form.get("speeds", {}).items()},
        "traits": list(map(word, listed(form.get("traits")))),
    }
    if form.get("size"):
        yield from _size({"value": form["size"]}, bearing)
    for sense, figures in form.get("senses", {}).items():
        yield from _sense({"selector": sense, **figures}, bearing)
    for slug, strike in form.get("strikes", {}).items():
        if (when := predicate(strike.get("predicate"), bearing)) is not None:
            yield _strike_of_a_form(slug, strike, bearing) | {"when": when}
    for key, name in (("Immunity", "immunities"), ("Weakness", "weaknesses"), ("Resistance", "resistances")):
        for each in form.get(name, ()):
            yield from _defence({"key": key, **each}, bearing)
    yield {"kind": "set-fact", "fact": "battle-form"}
    if not (element.get("canCast") or form.get("canCast")):
        yield {"kind": "forbid", "when": ["item:type:spell"]}


def _added_trait(element: Element, bearing: Bearing) -> Iterator[Written]:
    trait, what = word(element["value"]), element["property"]
    of_a_strike = element["key"] == "AdjustStrike" or element.get("itemType") in ("melee", "weapon")
    known = what in ("traits", "weapon-traits", "materials") or (what, trait) == ("property-runes", "ghost-touch")
    # How far a Strike goes is settled before its traits are.
    if not (of_a_strike and known and element["mode"] == "add") or trait.startswith(("reach", "thrown", "range")):
        raise Unread(element)
    if (which := predicate(element.get("definition"), bearing)) is not None:
        yield {"kind": "add-trait", "trait": trait, "when": ["action:strike", *which]}


def _catches_off_guard(element: Element, bearing: Bearing) -> Iterator[Written]:
    attacks = {str(each) for each in listed(element["selectors"]) if "attack" in str(each)}
    if condition_linked(element["uuid"]) != "off-guard" or element.get("affects") == "origin":
        raise Unread(element)
    if "strike-attack-roll" not in attacks and "attack-roll" not in attacks:
        raise Unread(element)
    yield {
        "kind": "set-fact",
        "fact": "catches-off-guard",
        "when": ["action:strike"] * (attacks == {"strike-attack-roll"}),
    }


def _flag(element: Element, bearing: Bearing) -> Iterator[Written]:
    yield {"kind": "set-fact", "fact": _FLAGS[element["path"], element["value"]]}


ON_BODIES: dict[str, Callable[[Element, Bearing], Iterator[Written]]] = {
    **dict.fromkeys(("Immunity", "Weakness", "Resistance"), _defence),
    **dict.fromkeys(("AdjustStrike", "ItemAlteration"), _added_trait),
    "FastHealing": _regaining,
    "Sense": _sense,
    "BaseSpeed": _speed,
    "CreatureSize": _size,
    "Strike": _strike,
    "BattleForm": _battle_form,
    "EphemeralEffect": _catches_off_guard,
    "ActiveEffectLike": _flag,
}
