"""Going through a value by its schema, to fill in the defaults that were left out and to call hooks."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from app.storage.upgrades.shapes import Shapes
from app.storage.upgrades.upgrade import Data, ShapeHook

_HOLDERS = {"object": dict, "array": list}


@dataclass(slots=True)
class _Way:
    """Through one shape. It leads only to the parts in which there may be something to do."""

    holder: type[Any]
    tags: list[tuple[str, Any]]
    defaults: Data
    hooks: list[ShapeHook]
    named: Data
    fields: list[tuple[str, list["_Way"]]] = field(default_factory=list)
    places: list[list["_Way"]] = field(default_factory=list)
    """For a tuple."""
    others: list["_Way"] = field(default_factory=list)
    """For a list's items, or a mapping's values."""
    idle: bool = False


class Walker:
    """A schema is worked through once, since a long history asks the same of each of its rows."""

    def __init__(self, shapes: Shapes, hooks: Sequence[tuple[str, ShapeHook]]) -> None:
        shapes.check_names(name for name, _hook in hooks)
        self._shapes, self._hooks = shapes, hooks
        self._known: dict[int, _Way] = {}
        self._roots = {root: self._ways(schema) for root, schema in shapes.roots.items()}

    def walk(self, root: str, value: Any) -> None:
        """The hooks are called from the inside out."""
        _walk(value, self._roots[root])

    def _ways(self, schema: object) -> list[_Way]:
        options = self._shapes.options(schema) if isinstance(schema, dict) else ()
        ways = [self._way(each) for each in options if each.get("type") in _HOLDERS]
        return [] if all(way.idle for way in ways) else ways

    def _way(self, shape: Data) -> _Way:
        if id(shape) in self._known:
            return self._known[id(shape)]
        named = shape.get("properties", {})
        way = self._known[id(shape)] = _Way(
            _HOLDERS[shape["type"]],
            tags=[(name, each["const"]) for name, each in named.items() if "const" in each],
            defaults={name: each["default"] for name, each in named.items() if "default" in each},
            hooks=[hook for name, hook in self._hooks if name in shape.get("is", ())],
            named=named,
        )
        way.fields = [(name, ways) for name, each in named.items() if (ways := self._ways(each))]
        way.places = [self._ways(each) for each in shape.get("prefixItems", ())]
        way.others = self._ways(shape.get("items") or shape.get("additionalProperties"))
        way.idle = not (way.defaults or way.hooks or way.fields or any(way.places) or way.others)
        return way


def _walk(value: Any, ways: list[_Way]) -> None:
    for way in ways:
        if type(value) is way.holder and not (way.tags and any(value.get(name, tag) != tag for name, tag in way.tags)):
            break
    else:
        return
    if way.holder is dict:
        _walk_fields(value, way)
    elif way.places:
        for part, its_ways in zip(value, way.places, strict=False):
            _walk(part, its_ways)
    elif way.others:
        for part in value:
            _walk(part, way.others)
    for hook in way.hooks:
        hook(value)


def _walk_fields(value: Data, way: _Way) -> None:
    if not way.defaults.keys() <= value.keys():
        for name, default in way.defaults.items():
            if name not in value:
                value[name] = deepcopy(default) if isinstance(default, (dict, list)) else default
    for name, its_ways in way.fields:
        if (part := value.get(name)) is not None:
            _walk(part, its_ways)
    if way.others:
        for name in value.keys() - way.named.keys():
            _walk(value[name], way.others)
