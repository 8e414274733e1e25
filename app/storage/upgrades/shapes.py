"""A format's frozen JSON Schema, which says what lies where. `scripts/stored_shapes.py` writes it."""

import json
from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from app.storage.upgrades.upgrade import Data, ShapeHook

FOLDER = Path(__file__).with_name("formats")


class Shapes:
    def __init__(self, document: Data) -> None:
        self.roots: dict[str, Data] = document["roots"]
        """What each sort of row holds, such as `entity.creature` or `library.spell`."""
        self._models: dict[str, Data] = document["$defs"]

    @staticmethod
    def of(format: int) -> "Shapes":
        return Shapes(json.loads((FOLDER / f"{format}.json").read_bytes()))

    def options(self, schema: Data) -> Iterator[Data]:
        """What a value may be, with references followed and unions opened."""
        if "$ref" in schema:
            yield from self.options(self._models[schema["$ref"]])
        elif union := schema.get("anyOf") or schema.get("oneOf"):
            for each in union:
                yield from self.options(each)
        else:
            yield schema

    def check_names(self, names: Iterable[str]) -> None:
        if unknown := set(names).difference(*(model.get("is", ()) for model in self._models.values())):
            raise LookupError(f"The older format has no shape called {', '.join(sorted(unknown))}.")

    def rewrite(self, value: Any, schema: Data, hooks: Iterable[tuple[str, ShapeHook]]) -> None:
        """Fills in the defaults that were left out, and calls the hooks from the inside out."""
        if not isinstance(value, dict | list):
            return
        shape = next((each for each in self.options(schema) if _fits(value, each)), {})
        for name, field in shape.get("properties", {}).items():
            if name not in value and "default" in field:
                value[name] = deepcopy(field["default"])
        for part, its_schema in _parts(value, shape):
            self.rewrite(part, its_schema, hooks)
        for name, hook in hooks:
            if name in shape.get("is", ()):
                hook(value)


def _fits(value: Data | list[Any], shape: Data) -> bool:
    if isinstance(value, list):
        return shape.get("type") == "array"
    tags = {name: field["const"] for name, field in shape.get("properties", {}).items() if "const" in field}
    return shape.get("type") == "object" and all(value.get(name, tag) == tag for name, tag in tags.items())


def _parts(value: Data | list[Any], shape: Data) -> Iterable[tuple[Any, Data]]:
    if isinstance(value, list):
        return zip(value, shape.get("prefixItems") or [shape.get("items", {})] * len(value), strict=False)
    fields, rest = shape.get("properties", {}), shape.get("additionalProperties")
    return [(part, fields.get(name, rest if isinstance(rest, dict) else {})) for name, part in value.items()]
