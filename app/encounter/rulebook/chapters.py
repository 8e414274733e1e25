"""A chapter of the rulebook: the entries of some folders of TOML files, each read when it is first asked for."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from app.encounter.model.ability import Ability
from app.encounter.model.feature import slug_of, stem_of

FOLDER = Path(__file__).parent / "data"
_HEADING = re.compile(r'^\[(?:"([^"]+)"|([\w-]+))\]$', re.MULTILINE)

Fields = dict[str, Any]


_tables_in = cache(tomllib.loads)


@cache
def tables_of(path: Path) -> Fields:
    """They are shared, and must not be changed."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


class Heading(NamedTuple):
    name: str
    path: Path
    text: str
    """The TOML from here to the next heading."""

    def fields(self) -> Fields:
        fields: Fields = _tables_in(self.text)[self.name]
        return fields


def _headings_in(path: Path) -> Iterator[Heading]:
    text = path.read_text(encoding="utf-8")
    found = list(_HEADING.finditer(text))
    for each, end in zip(found, [*(each.start() for each in found), len(text)][1:], strict=True):
        yield Heading(each[1] or each[2], path, text[each.start() : end])


class Chapter(Mapping[str, Ability]):
    """By slug. Only `[]`, `get`, `values` and `items` parse anything, and only the entries that they give."""

    def __init__(self, *folders: str, with_defaults: Callable[[Fields], Fields] = dict) -> None:
        self._folders, self._with_defaults = folders, with_defaults
        self._read: dict[str, Ability] = {}

    @property
    def files(self) -> list[Path]:
        return [path for folder in self._folders for path in sorted((FOLDER / folder).glob("*.toml"))]

    @cached_property
    def headings(self) -> dict[str, Heading]:
        """In the order of their names. Finding them takes a hundredth of the time of parsing the files."""
        found = (heading for path in self.files for heading in _headings_in(path))
        return {slug_of(each.name): each for each in sorted(found)}

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        slugs: dict[str, list[str]] = {}
        for slug, heading in self.headings.items():
            slugs.setdefault(slug_of(stem_of(heading.name)), []).append(slug)
        return slugs

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.headings.values()]

    def forms(self, name: str) -> list[Ability]:
        """“Heal” gives “Heal (touch)” and the others, and the name of one form gives that alone."""
        slug = slug_of(name)
        return [self[each] for each in self._by_stem.get(slug, [slug] if slug in self else [])]

    def grants(self, slug: str) -> list[str]:
        """The names of the entries that come with one."""
        return list(self._fields(slug).get("grants", ()))

    def granted_by(self, slug: str) -> list[Ability]:
        """With those that they grant in turn."""
        slugs = map(slug_of, self.grants(slug))
        return [each for granted in slugs for each in (self[granted], *self.granted_by(granted))]

    def _fields(self, slug: str) -> Fields:
        """One that is `like` another has that one's fields, where it gives none of its own."""
        heading = self.headings[slug]
        fields = dict(heading.fields())
        like = self._fields(slug_of(fields.pop("like"))) if "like" in fields else {}
        return {**like, **fields, "name": heading.name}

    def __getitem__(self, slug: str) -> Ability:
        if slug not in self._read:
            fields = {key: value for key, value in self._fields(slug).items() if key != "grants"}
            self._read[slug] = Ability.model_validate(self._with_defaults(fields))
        return self._read[slug]

    def __contains__(self, slug: object) -> bool:
        return slug in self.headings

    def __iter__(self) -> Iterator[str]:
        return iter(self.headings)

    def __len__(self) -> int:
        return len(self.headings)
