"""Every entry has the figures of the published rule of its name.

Where one differs on purpose, a file in `departures` with the name of its own file says why, as in
`"Name".range = "why"`. One that the sample does not have is `absent`.
"""

import json
import re
import tomllib
import zipfile
from functools import cache
from pathlib import Path

import pytest

from app.encounter.model.feature import slug_of
from app.encounter.model.parts import nested
from app.encounter.rulebook.entries import CHAPTERS
from app.rules.checks.dice import parse_damage
from tests.support.boards import SHARED, needs_samples
from tests.support.published import PACKS

ACTED_ON = {
    "air", "acid", "attack", "auditory", "cantrip", "cold", "concentrate", "curse", "darkness", "death", "disease",
    "earth", "electricity", "emotion", "fear", "finisher", "fire", "flourish", "focus", "force", "fortune", "healing",
    "holy", "illusion", "incapacitation", "light", "linguistic", "manipulate", "mental", "misfortune", "move",
    "nonlethal", "poison", "polymorph", "press", "rage", "sanctified", "sleep", "sonic", "spirit", "stance", "unholy",
    "visual", "vitality", "void", "water",
}  # fmt: skip
"""Any other trait, such as a class's, may be left out or added."""


@cache
def published(kind):
    found = {}
    with zipfile.ZipFile(SHARED / "samples/json-assets.zip") as archive:
        for pack in PACKS[kind]:
            documents = json.loads(archive.read(f"packs/{pack}.json"))
            if kind == "monster-ability":
                documents = [item for each in documents for item in each["items"] if item["type"] == "action"]
            named = {}
            for each in documents:
                named.setdefault(slug_of(each["name"]), []).append(each["system"])
            stems = {slug.partition("-(")[0]: rules for slug, rules in named.items()}
            found = stems | named | found
    return found


def variants(system):
    """A spell as it is printed, and each of its other forms."""
    forms = [system]
    for overlay in (each.get("system", {}) for each in system.get("overlays", {}).values()):
        damage = {
            key: (part or {}) | (overlay.get("damage", {}).get(key) or {}) for key, part in system["damage"].items()
        }
        overlay = overlay | {"area": (system["area"] or {}) | overlay["area"]} if overlay.get("area") else overlay
        forms.append(system | overlay | {"damage": overlay.get("damage", {}) | damage})
    return forms


def dice_in(formulas):
    return {(part.dice, part.bonus) for each in formulas if each for part in parse_damage(each)}


def plain(formulas):
    return [each for each in formulas if re.fullmatch(r"\d+(d\d+)?([+-]\d+)?", str(each or "").replace(" ", ""))]


def cost_of(ability):
    return "passive" if ability.passive else "reaction" if ability.reaction else ability.actions


def of_an_action(ours, theirs):
    """Each figure's name, ours and theirs."""
    kind = theirs.get("actionType", {}).get("value", "passive")
    cost = {"free": 0, "action": theirs.get("actions", {}).get("value")}.get(kind, kind)
    yield "cost", cost_of(ours), cost
    if not ours.passive:
        limit = theirs.get("frequency") or {}
        per_day, per_round = (limit["max"] if limit.get("per") in per else None for per in (["day"], ["round", "turn"]))
        yield "frequency", (ours.per_day, ours.per_round), (per_day, per_round)
        yield "traits", ACTED_ON & {*ours.traits}, ACTED_ON & {*theirs["traits"]["value"]}
    text = theirs["description"]["value"]
    saves = {*re.findall(r"@Check\[(?:type:)?(fortitude|reflex|will)", text)}
    if saves and (asked := {each.save for each in nested(ours) if getattr(each, "save", None)}):
        yield "save", asked - saves, set()
    if ours.area and (areas := re.findall(r"@Template\[(?:type:)?(\w+)\|distance:(\d+)", text)):
        yield "area", (ours.area.shape, str(ours.area.feet)) in areas, True
    if ours.range:
        yield "range", bool(re.search(rf"\b{ours.range}[ -]f", text)), True


def of_a_spell(ours, theirs):
    parts, time = list(nested(ours)), theirs["time"]["value"].lower()
    yield "rank", ours.rank, theirs["level"]["value"]
    yield "traits", ACTED_ON & {*ours.traits}, ACTED_ON & {*theirs["traits"]["value"]}
    if time in ("1", "2", "3", "free", "reaction"):
        yield "cost", cost_of(ours), {"free": 0, "reaction": "reaction"}.get(time, time.isdecimal() and int(time))
    if feet := re.fullmatch(r"(\d+) feet|touch", theirs["range"]["value"].lower()):
        yield "range", ours.range, int(feet[1] or 0)
    if (area := theirs["area"]) and ours.area:
        yield "area", (ours.area.shape, ours.area.feet), (area["type"], int(area["value"]))
    save = (theirs.get("defense") or {}).get("save")
    if save and (saves := {each.save for each in parts if getattr(each, "save", None)}):
        yield "save", save["statistic"] in saves, True
    own = dice_in(getattr(each, name, None) for each in parts for name in ("damage", "healing", "persistent", "dice"))
    printed = dice_in(plain(each.get("formula") for each in theirs["damage"].values() if each))
    if own and printed:
        yield "dice", printed - own, set()
    more = theirs.get("heightening") or {}
    if (ours.damage or ours.healing) and (steps := dice_in(plain(more.get("damage", {}).values()))):
        raised = ours.heighten and dice_in([ours.heighten.damage, ours.heighten.healing])
        yield "heightening", bool(raised and raised & steps and ours.heighten.every == more.get("interval", 1)), True


def of_an_item(ours, theirs):
    own = dice_in(getattr(each, name, None) for each in nested(ours) for name in ("damage", "healing", "dice"))
    if own and (printed := dice_in(plain([(theirs.get("damage") or {}).get("formula")]))):
        yield "dice", printed - own, set()


def faults_of(kind, ours):
    """Against the published form that it is most like."""
    rules = published(kind).get(ours.slug) or published(kind).get(slug_of(ours.stem))
    if not rules:
        return {"absent": "it is not in the sample"}
    figures = {"spell": of_a_spell, "item": of_an_item}.get(kind, of_an_action)
    faults = (
        {name: f"{own} and not {printed}" for name, own, printed in figures(ours, form) if own != printed}
        for rule in rules
        for form in variants(rule)
    )
    return min(faults, key=len)


@needs_samples
@pytest.mark.parametrize(
    ("kind", "path"),
    [
        pytest.param(kind, path, id=f"{path.parent.name}/{path.stem}")
        for kind in CHAPTERS
        for path in CHAPTERS[kind].files
    ],
)
def test_every_entry_has_the_published_figures(kind, path):
    chapter, listed = CHAPTERS[kind], Path(__file__).parent / "departures" / path.name
    departures = tomllib.loads(listed.read_text(encoding="utf-8")) if listed.exists() else {}
    faults = [
        f"{heading.name}: {figure}: {fault}"
        for slug, heading in chapter.headings.items()
        if heading.path == path
        for figure, fault in faults_of(kind, chapter[slug]).items()
        if figure not in departures.get(heading.name, ())
    ]
    assert not faults, "\n".join(faults)
