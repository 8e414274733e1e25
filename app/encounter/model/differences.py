"""How two sheets differ. It walks whatever fields they have, so a new field needs nothing here."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, TypedDict

from app.encounter.model.passage import Passage
from app.rules.value import Value, slug

Path = tuple[str, ...]
_NAMED_BY = ("label", "name", "type")
_KINDS = ("kind", "step")
_LONGEST_TEXT = 160


class Difference(TypedDict):
    """In plain values, as an event holds it. None is blank, or not on the list."""

    path: Path
    old: Any
    new: Any


def name_of(item: object) -> str | None:
    """What an item of a list is known by. A passage of text has nothing."""
    if not isinstance(item, Value):
        return str(item)
    return next((name for field in _NAMED_BY if (name := getattr(item, field, None))), None)


def parts_of(value: object) -> dict[Any, Any] | None:
    """Fields, entries or items, each by what makes it the same one in another version. None if it has no parts."""
    if isinstance(value, Value | dict):
        return dict(value.__dict__ if isinstance(value, Value) else value)
    if not isinstance(value, tuple):
        return None
    parts, seen = {}, Counter[str]()
    for item in value:
        if (name := name_of(item)) is None:
            return None
        # `deadly-2d10` is what `deadly-1d10` became.
        key = re.sub(r"\d+", "#", name) if isinstance(item, str) else slug(name)
        seen[key] += 1
        parts[key, seen[key]] = item
    return parts


def differences(old: object, new: object, path: Path = ()) -> Iterator[Difference]:
    if old == new:
        return
    before, after = parts_of(old), parts_of(new)
    if before is None or after is None:
        yield Difference(path=path, old=_in_brief(old), new=_in_brief(new))
        return
    for key in before | after:
        was, now = before.get(key), after.get(key)
        if was is now:
            continue
        if not isinstance(old, tuple):
            yield from differences(was, now, (*path, str(key)))
        else:
            yield from differences(was, now, (*path, name_of(now) or "") if was and isinstance(now, Value) else path)


def _in_brief(value: object) -> Any:
    """A whole Strike, but only the outline of a spell: the log is no second copy of the sheet."""
    if isinstance(value, Value):
        kinds = {name: each for name, each in value if name in _KINDS}
        fields = kinds | value.model_dump(mode="json", exclude_defaults=True)
        return {name: _in_brief(each) for name, each in fields.items() if _is_flat(each)}
    if isinstance(value, tuple):
        if value and isinstance(value[0], Passage):
            return _in_brief(" ".join(each.text for each in value))
        return [_in_brief(each) for each in value]
    return value[:_LONGEST_TEXT] + "…" if isinstance(value, str) and len(value) > _LONGEST_TEXT else value


def _is_flat(value: object) -> bool:
    return all(map(_is_flat, value)) if isinstance(value, list) else not isinstance(value, dict)
