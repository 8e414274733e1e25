"""One format's upgrades, applied to each sort of stored value."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from pydantic_core import from_json, to_json

from app.storage.upgrades.shapes import Shapes
from app.storage.upgrades.upgrade import Data, ShapeHook, Upgrade
from app.storage.upgrades.walking import Walker

Groups = defaultdict[str, dict[str, Data]]
"""Entities by id, and then by kind."""


def _unshared(hook: ShapeHook, value: Any) -> None:
    """A hook may put one of its constants in, and a later format's hook may change what it finds."""
    hook(value)
    if isinstance(value, dict):
        value.update(from_json(to_json(value)))
    else:
        value[:] = from_json(to_json(value))


class Step:
    def __init__(self, shapes: Shapes, upgrades: Sequence[Upgrade], *, last: bool = True) -> None:
        self.first = [hook for each in upgrades for hook in each.first]
        self._by_id = [hook for each in upgrades for hook in each.by_id]
        hooks = [(name, hook if last else partial(_unshared, hook)) for it in upgrades for name, hook in it.by_shape]
        self._walker, self._last = Walker(shapes, hooks), last

    def shaped(self, root: str, value: Any) -> Any:
        self._walker.walk(root, value)
        return value

    def regrouped(self, groups: Iterable[dict[str, Data]]) -> dict[tuple[str, str], Data]:
        entities: dict[tuple[str, str], Data] = {}
        for kinds in filter(None, groups):
            if self._by_id:
                kinds = from_json(to_json(kinds))  # a copy, since the history needs them as they were
            for hook in self._by_id:
                hook(kinds)
            entities |= {(kind, entity["id"]): entity for kind, entity in kinds.items()}
        return entities

    def swap(self, state: Groups, swap: list[Any]) -> list[Any]:
        """Takes the state one entry further from the present. The new swap is what then differs."""
        for kind, _id, entity in swap:
            if entity is not None:
                self.shaped(f"entity.{kind}", entity)
        if not (self._by_id or self._last):
            return swap  # a later step changes these in place, and compares them
        touched = [state[id] for id in dict.fromkeys(id for _kind, id, _entity in swap)]
        near = self.regrouped(touched)
        for kind, id, entity in swap:
            if entity is None:
                state[id].pop(kind, None)
            else:
                state[id][kind] = entity
        far = self.regrouped(touched)
        return [[*key, far.get(key)] for key in near | far if near.get(key) != far.get(key)]

    def checkpoint(self, entities: list[Any]) -> list[Any]:
        groups: Groups = defaultdict(dict)
        for kind, entity in entities:
            groups[entity["id"]][kind] = self.shaped(f"entity.{kind}", entity)
        return [[kind, entity] for (kind, _id), entity in self.regrouped(groups.values()).items()]

    def receipt(self, answer: Data) -> Any:
        told = [
            self.shaped("event", {"type": type, "facts": facts, "public": None}) for type, facts in answer["events"]
        ]
        return self.shaped("receipt", answer | {"events": [[each["type"], each["facts"]] for each in told]})
