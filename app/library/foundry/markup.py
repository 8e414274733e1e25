"""Foundry's descriptions, which are HTML with markup of its own, as runs of plain text. No tag survives."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from app.encounter.model.ability import Passage
from app.library.builtin import data
from app.rules.checks.dice import parse_damage
from app.rules.checks.statistics import LABELS, SAVES

COMMON_ABILITIES = data("common_abilities")

_LONGEST = 30_000
_NESTED = r"(?:[^\[\]]|\[[^\[\]]*\])*+"
_MARKUP = re.compile(
    rf"(?:@(\w{{1,20}})\[({_NESTED})\]|\[\[/(\w{{1,20}}) ({_NESTED})\]\])(?:\{{([^{{}}]*)\}})?|([\1\2])"
)
_UNSEEN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|$)", re.DOTALL | re.IGNORECASE)
_TAG = re.compile(r"<(/?\w*)[^<>]*>")
_FOR_TAG = {
    "strong": "\1", "b": "\1", "/strong": "\2", "/b": "\2", "li": "• ", "/td": " · ", "/th": " · ",
    **dict.fromkeys(("/p", "br", "hr", "/li", "/tr", "/div", "/h1", "/h2", "/h3", "/h4"), "\n"),
}  # fmt: skip


def common_ability(html: str) -> dict[str, Any]:
    """What we know of the ability whose rules the file leaves out, if it is one."""
    match = re.search(r"@Localize\[[\w.]*\.(\w+)\]", html)
    return dict(COMMON_ABILITIES.get(match[1], {})) if match else {}


def passages(html: str) -> tuple[Passage, ...]:
    text = _TAG.sub(lambda tag: _FOR_TAG.get(tag[1].lower(), ""), _UNSEEN.sub("", html[:_LONGEST]).replace("\n", " "))
    text = re.sub(r" ?\n\s*", "\n", re.sub(r"[^\S\n]+", " ", unescape(text))).strip()
    runs: list[Passage | tuple[str, bool]] = []
    for run in _runs(text):
        if isinstance(run, tuple) and runs and isinstance(last := runs[-1], tuple) and last[1] == run[1]:
            runs[-1] = last[0] + run[0], run[1]
        elif isinstance(run, Passage) or run[0]:
            runs.append(run)
    return tuple(
        run if isinstance(run, Passage) else Passage(text=run[0][:10_000], strong=run[1]) for run in runs[:500]
    )


def _runs(text: str) -> Iterator[Passage | tuple[str, bool]]:
    strong, end = False, 0
    for match in _MARKUP.finditer(text):
        yield text[end : match.start()], strong
        end = match.end()
        if match[6]:
            strong = match[6] == "\1"
            continue
        kind, body, label = match[1] or match[3], match[2] or match[4] or "", match[5]
        button = None
        with suppress(ValueError, KeyError):
            button = _BUTTONS[kind](body, _options(body), label)
        yield button or (label or _in_words(kind, body), strong)
    yield text[end:], strong


def _options(body: str) -> dict[str, str]:
    """`reflex|dc:20|basic`. The first may be given with its name, as `type:reflex`."""
    first, *rest = body.split("|")
    return {"type": first.strip()} | {
        name: value for name, _, value in (each.partition(":") for each in (first, *rest))
    }


def _template(body: str, options: dict[str, str], label: str | None) -> Passage:
    area = {"shape": options["type"], "feet": options["distance"], "width": options.get("width", 5)}
    return Passage.model_validate({"text": label or f"{area['feet']}-foot {area['shape']}", "area": area})


def _check(body: str, options: dict[str, str], label: str | None) -> Passage:
    statistic, basic = options["type"], "basic" in options and options["basic"] != "false"
    name = {str(key): words for key, words in LABELS.items()}[statistic]
    if "defense" in options:
        check: dict[str, object] = {"roll": statistic, "against": options["defense"]}
        return Passage.model_validate({"text": label or name, "check": check})
    # A skill with a DC is rolled by the victim too.
    check = {"save": statistic, "basic": basic, "dc": options["dc"] if statistic not in SAVES else options.get("dc")}
    words = [f"DC {check['dc']}" if check["dc"] else "", "basic" * basic, label or name]
    return Passage.model_validate({"text": " ".join(filter(None, words)), "check": check})


def written_damage(formula: str, *kinds: str | None) -> str:
    """In Fivefoot's notation. It raises ValueError for a formula with a variable in it."""
    ordered = sorted(filter(None, kinds), key=lambda kind: kind not in ("persistent", "precision", "splash"))
    ordered = ["persistent", "bleed"] if ordered == ["bleed"] else [kind for kind in ordered if kind != "untyped"]
    plain = formula.strip().removeprefix("(").removesuffix(")").replace(" ", "")
    return ", ".join(map(str, parse_damage(" ".join([plain, *ordered]))))


def _damage(body: str, options: dict[str, str], label: str | None) -> Passage:
    parts = re.findall(r"([^\[\],]+)(?:\[([^\]]*)\])?", body.partition("|")[0])
    if any("healing" in kinds for _formula, kinds in parts):
        healing = written_damage(parts[0][0])
        return Passage(text=label or healing, healing=healing)
    damage = ", ".join(written_damage(formula, *kinds.split(",")) for formula, kinds in parts)
    return Passage(text=label or damage, damage=damage)


_BUTTONS: dict[str, Callable[[str, dict[str, str], str | None], Passage]] = {
    "Template": _template, "Check": _check, "Damage": _damage,
}  # fmt: skip


def _in_words(kind: str, body: str) -> str:
    options, last = _options(body), body.rpartition(".")[2]
    match kind:
        case "Localize":
            summary: str = COMMON_ABILITIES.get(last, {}).get("summary", "(Its rules are not in the file.)")
            return summary
        case "UUID" | "Compendium":
            return "" if "Effect: " in body else last
        case "Check":
            dc = f"DC {options['dc']} " if options.get("dc", "").isdecimal() else ""
            return dc + options["type"].replace("-", " ")
        case "Template":
            return f"{options.get('distance', '?')}-foot {options['type']}"
        case "Damage":
            return re.sub(r"[\[\],]+", " ", re.sub(r"@item\.(level|rank)", "rank", body.partition("|")[0])).strip()
        case "act":
            return body.replace("dc=", "DC ").replace("-", " ").capitalize()
    return body.partition("#")[0].strip()
