"""Foundry's descriptions, which are HTML with markup of its own, as runs of plain text. No tag survives."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape

from app.encounter.model.passage import Passage
from app.library.builtin import data
from app.library.foundry.formulas import inline_damage
from app.library.foundry.links import linked, localized
from app.rules.checks.statistics import LABELS, SAVES

COMMON_ABILITIES = data("common_abilities")

MOST_PASSAGES = 500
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


def _in_full(key: re.Match[str]) -> str:
    """The rules that a key stands for, unless we have our own summary of them."""
    return key[0] if key[1].rpartition(".")[2] in COMMON_ABILITIES else localized(key[1]) or key[0]


def passages(html: str, rank: int | None = None) -> tuple[Passage, ...]:
    """A spell's formulas are worked out for `rank`."""
    html = re.sub(r"@Localize\[([\w.]+)\]", _in_full, html[:_LONGEST], count=5)
    text = _TAG.sub(lambda tag: _FOR_TAG.get(tag[1].lower(), ""), _UNSEEN.sub("", html[:_LONGEST]).replace("\n", " "))
    text = re.sub(r" ?\n\s*", "\n", re.sub(r"[^\S\n]+", " ", unescape(text))).strip()
    runs: list[Passage | tuple[str, bool]] = []
    for run in _runs(text, rank):
        if isinstance(run, tuple) and runs and isinstance(last := runs[-1], tuple) and last[1] == run[1]:
            runs[-1] = last[0] + run[0], run[1]
        elif isinstance(run, Passage) or run[0]:
            runs.append(run)
    return tuple(
        run if isinstance(run, Passage) else Passage(text=run[0][:10_000], strong=run[1])
        for run in runs[:MOST_PASSAGES]
    )


def _runs(text: str, rank: int | None) -> Iterator[Passage | tuple[str, bool]]:
    strong, end = False, 0
    for match in _MARKUP.finditer(text):
        yield text[end : match.start()], strong
        end = match.end()
        if match[6]:
            strong = match[6] == "\1"
            continue
        kind, body, label = match[1] or match[3], match[2] or match[4] or "", match[5]
        if kind in ("UUID", "Compendium"):
            yield _link(body, label), strong
        else:
            yield _button(kind, body, label, rank) or (label or _in_words(kind, body), strong)
    yield text[end:], strong


def _options(body: str) -> dict[str, str]:
    """`reflex|dc:20|basic`. The first may be given with its name, as `type:reflex`."""
    first, *rest = body.split("|")
    return {"type": first.strip()} | {
        name: value for name, _, value in (each.partition(":") for each in (first, *rest))
    }


def _template(options: dict[str, str], label: str | None) -> Passage:
    area = {"shape": options["type"], "feet": options["distance"], "width": options.get("width", 5)}
    return Passage.model_validate({"text": label or f"{area['feet']}-foot {area['shape']}", "area": area})


def _check(options: dict[str, str], label: str | None) -> Passage:
    statistic, basic = options["type"], "basic" in options and options["basic"] != "false"
    name = {str(key): words for key, words in LABELS.items()}[statistic]
    if "defense" in options:
        check: dict[str, object] = {"roll": statistic, "against": options["defense"]}
        return Passage.model_validate({"text": label or name, "check": check})
    # A skill with a DC is rolled by the victim too.
    check = {"save": statistic, "basic": basic, "dc": options["dc"] if statistic not in SAVES else options.get("dc")}
    words = [f"DC {check['dc']}" if check["dc"] else "", "basic" * basic, label or name]
    return Passage.model_validate({"text": " ".join(filter(None, words)), "check": check})


def _damage(body: str, label: str | None, rank: int | None) -> Passage:
    dice, heals = inline_damage(body, rank)
    # A label gives the dice of one rank, and may hide all but the first.
    text = label if label and "@" not in body else dice
    return Passage(text=text, healing=dice) if heals else Passage(text=text, damage=dice)


def _button(kind: str, body: str, label: str | None, rank: int | None) -> Passage | None:
    with suppress(ValueError, KeyError):
        match kind:
            case "Template":
                return _template(_options(body), label)
            case "Check":
                return _check(_options(body), label)
            case "Damage":
                return _damage(body, label, rank)
    return None


def _link(uuid: str, label: str | None) -> str:
    """A link to an effect item is no part of the text."""
    name = str((linked(uuid) or {}).get("name") or uuid.rpartition(".")[2])
    return "" if "Effect: " in f"{name} {label}" or "-effects." in uuid else label or name


def _in_words(kind: str, body: str) -> str:
    options, last = _options(body), body.rpartition(".")[2]
    match kind:
        case "Localize":
            summary: str = COMMON_ABILITIES.get(last, {}).get("summary", "(Its rules are not in the file.)")
            return summary
        case "Check":
            dc = f"DC {options['dc']} " if options.get("dc", "").isdecimal() else ""
            return dc + options["type"].replace("-", " ")
        case "Template":
            return f"{options.get('distance', '?')}-foot {options['type']}"
        case "Damage":
            return re.sub(r"[\[\],]+", " ", re.sub(r"@(?:\w+\.)*(\w+)", r"\1", body.partition("|")[0])).strip()
        case "act":
            return re.sub(r" (?!dc=)[\w-]+=\S*", "", body).replace("dc=", "DC ").replace("-", " ").capitalize()
    return body.partition("#")[0].strip()
