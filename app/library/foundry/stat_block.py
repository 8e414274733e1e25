"""What one of a creature's abilities may refer to, and its words with their figures in a set form."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from app.encounter.model.feature import stem_of
from app.encounter.model.passage import Passage
from app.encounter.model.sheet import Strike
from app.library.foundry.items import FoundryItem
from app.rules.space.space import Size
from app.rules.value import slug

_CREATURE = r"(?:the|an?) (?!target|creature|victim|ally|enemy)(?:[\w-]+ ){0,3}?[\w-]+"
IT, ITS = rf"(?:it|they|he|she|{_CREATURE})", rf"(?:its|their|his|her|{_CREATURE}'s?)"
CHANGES_THE_RULE = re.compile(r"\b(?:only|can't|cannot|instead|except|unless|rather|immune|doesn't|isn't)\b", re.I)
"""Unread words with one of these may change when, whether or whom the dice strike."""


class Block(NamedTuple):
    name: str
    size: Size
    strikes: Sequence[Strike]
    items: Sequence[FoundryItem]
    traits: Sequence[str] = ()

    def strikes_named(self, words: str) -> list[Strike]:
        """“Claws” is the Strike called Claw."""
        stems = {slug(each).removesuffix("s") for each in re.split(r",? (?:or|and) |, ", words.strip())}
        return [each for each in self.strikes if each.slug.removesuffix("s") in stems]

    def action_named(self, words: str) -> FoundryItem | None:
        actions = (each for each in self.items if each.type == "action")
        return next((each for each in actions if slug(stem_of(each.name)) == slug(words)), None)

    def listed_as(self, item: FoundryItem) -> str | None:
        """The slug by which its Strikes list an ability."""
        listed = {slug(each) for strike in self.strikes for each in strike.effects}
        return next((each for each in (str(item.system.get("slug")), slug(item.short_name)) if each in listed), None)


NOBODY = Block("", "medium", (), ())
"""For a spell or a feat, which speaks of “you”."""


def html_of(item: FoundryItem) -> str:
    match item.system:
        case {"description": {"value": str(html)}}:
            return html
    return ""


class Figured:
    """A description in which a save is `<will 20>`, damage is `<2d6 fire>`, and an emanation is `30 feet`."""

    def __init__(self, description: Sequence[Passage]) -> None:
        marked = [(_marked(each), each.text) for each in description]
        self._written = {mark: text for mark, text in marked if mark.startswith("<")}
        self.text = "".join(mark for mark, _text in marked).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").strip()

    def as_written(self, words: str) -> str:
        return re.sub(r"<[^<>]*>", lambda mark: self._written.get(mark[0], mark[0]), words).strip(" ;\n")


def _marked(passage: Passage) -> str:
    if passage.check and passage.check.save and passage.check.dc:
        return f"<{passage.check.save} {passage.check.dc}>"
    if passage.area and passage.area.shape == "emanation":
        return f"{passage.area.feet} feet"
    return f"<{passage.damage}>" if passage.damage else passage.text
