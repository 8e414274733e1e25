"""A description as sentences, in which each button, and each mention of whoever acts, is one character."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from app.encounter.model.passage import Passage
from app.library.foundry.stat_block import Block

_FIRST, _EACH = 0xE000, 0x200
_KINDS = "check", "area", "damage", "healing"
CHECK, AREA, DAMAGE, HEALING = (
    f"[{chr(_FIRST + n * _EACH)}-{chr(_FIRST + (n + 1) * _EACH - 1)}]" for n in range(len(_KINDS))
)
_MENTIONS = _FIRST + len(_KINDS) * _EACH
ACTOR = f"[{chr(_MENTIONS)}-\uf8ff]"
_CODE = re.compile("[\ue000-\uf8ff]")
_PLAINER = str.maketrans("\u2019\u2013\u2212\xa0", "'-- ")
_SENTENCE = re.compile(r"\S.*?(?:(?<!\bft)[.!?][)\"”]?(?=\s+[^a-z\s]|\s*$)|$)")
_NOT_A_NAME = {
    "the", "of", "creature", "target", "victim", "undead", "humanoid", "animal", "minion", "plant", "construct",
    "spirit", "beast", "fire", "water", "air", "earth", "cold", "poison", "light", "enemy", "ally", "area",
    "mount", "steed", "rider", "companion", "eidolon", "familiar", "weapon",
}  # fmt: skip


class Sentence(NamedTuple):
    words: str
    label: str
    """The bold words that open its paragraph, in lower case."""
    paragraph: int
    span: tuple[int, int]
    """Where it stands in the description's text, with its label if it is the paragraph's first."""


def _mention(block: Block, text: str) -> str:
    words = re.findall(r"[\w'-]+", block.name.translate(_PLAINER).lower())[:12]
    # One with a name of its own may be called by its kind. Whoever opens the text by acting can be no other.
    kind = re.match(r"The ([a-z-]+) (?:Strides|Flies|Swims|makes [\w ]{1,30} Strikes?\b)", text) if words else None
    names = [
        re.escape(each) for each in (*words, *block.traits, *(kind.groups() if kind else ())) if each not in _NOT_A_NAME
    ]
    if not names:
        return r"\byou\b(?!')"
    any_word = "|".join(map(re.escape, words)) or "$^"
    whole = rf"(?:(?:{any_word}) ){{0,4}}(?:{'|'.join(names)})(?![\w-])"
    proper = (
        rf"|(?-i:\b{re.escape(words[0].capitalize())})(?: {whole})?(?![\w-])" if words and words[0] in names else ""
    )
    return rf"\byou\b(?!')|(?:\bthe |\bthis |^an? ){whole}{proper}"


@dataclass
class Script:
    description: tuple[Passage, ...]
    block: Block

    def __post_init__(self) -> None:
        self._mentions = list[str]()
        self._named = re.compile(
            _mention(self.block, self.description[0].text if self.description else ""), re.IGNORECASE
        )
        self.sentences = list(self._sentences())

    def index(self, code: str) -> int:
        return (ord(code) - _FIRST) % _EACH

    def passage(self, code: str) -> Passage:
        return self.description[self.index(code)]

    def plain(self, words: str) -> str:
        def written(code: re.Match[str]) -> str:
            mention = ord(code[0]) - _MENTIONS
            return self._mentions[mention] if mention >= 0 else self.passage(code[0]).text

        return _CODE.sub(written, words)

    def _coded(self, index: int, passage: Passage) -> str:
        kind = next((n for n, name in enumerate(_KINDS) if getattr(passage, name)), None)
        return _CODE.sub("?", passage.text) if kind is None else chr(_FIRST + kind * _EACH + index)

    def _coded_mention(self, match: re.Match[str]) -> str:
        if match[0] not in self._mentions:
            self._mentions.append(match[0])
        return chr(min(0xF8FF, _MENTIONS + self._mentions.index(match[0])))

    def _sentences(self) -> Iterator[Sentence]:
        parts = [self._coded(*each) for each in enumerate(self.description)]
        bold = "".join(
            "b" * len(part) if each.strong else " " * len(part)
            for part, each in zip(parts, self.description, strict=True)
        )
        coded, at = "".join(parts).translate(_PLAINER), 0
        for number, line in enumerate(re.finditer(r"[^\n]*\n?", coded)):
            opening = re.match(r"(?:• *)?", line[0])
            start = line.start() + (opening.end() if opening else 0)
            end = min(line.end(), len(bold) - len(bold[start:].lstrip("b")))
            # The glyph of a number of actions opens a paragraph as a label does.
            end += 2 * bool(end == start and re.match(r"[123] [A-Z(]", line[0]))
            label, done = coded[line.start() : end].strip(" :\n").lower(), line.start()
            found = list(_SENTENCE.finditer(coded[end : line.end()].rstrip("\n")))
            for each in found:
                stop = line.end() if each is found[-1] else end + each.end()
                length = len(self.plain(coded[done:stop]))
                yield Sentence(self._named.sub(self._coded_mention, each[0]), label, number, (at, at + length))
                at, done = at + length, stop
            if not found:
                length = len(self.plain(line[0]))
                if label:
                    yield Sentence("", label, number, (at, at + length))
                at += length
