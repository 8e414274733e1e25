"""A format's frozen JSON Schema, which says what lies where. `scripts/stored_shapes.py` writes it."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from app.storage.upgrades.upgrade import Data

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
