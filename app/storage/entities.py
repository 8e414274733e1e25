"""Entities as they lie in rows and swaps."""

import json
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple
from zlib import crc32

from app import limits
from app.encounter.model.creature import Creature
from app.encounter.model.entity import Entity
from app.encounter.model.scene import Scene
from app.encounter.model.state import KINDS, Changes, Encounter, Key
from app.i18n import _
from app.rules.value import Id
from app.storage.loading import UNREADABLE, loaded

DAMAGED = "damaged"
"""The kind under which a bad row is kept, once something else takes its place."""

Texts = dict[Key, str | None]
log = logging.getLogger(__name__)


def entity_in(kind: str, stored: Any) -> Entity:
    return loaded(KINDS[kind], stored)


def texts_of(changes: Changes) -> Texts:
    return {key: entity.model_dump_json() if entity else None for key, entity in changes.items()}


def swap_of(texts: Texts) -> str:
    items = (f"[{json.dumps(kind)},{json.dumps(id)},{text or 'null'}]" for (kind, id), text in texts.items())
    return f"[{','.join(items)}]"


def changes_in(swap: str) -> Changes:
    return {(kind, id): entity and entity_in(kind, entity) for kind, id, entity in json.loads(swap)}


class Loaded(NamedTuple):
    state: Encounter
    damaged: dict[Key, tuple[str, Id, str]]
    """For each bad row, the row that keeps it."""


def state_in(rows: Iterable[tuple[str, Id, str]]) -> Loaded:
    entities, damaged = [], {}
    for kind, id, text in rows:
        if kind == DAMAGED:
            continue
        try:
            entities.append(KINDS[kind].model_validate_json(text))
        except UNREADABLE:
            log.warning("The saved %s %s is damaged. It is kept, and the rest is opened.", kind, id)
            damaged[kind, id] = DAMAGED, f"{kind} {id} {crc32(repr(text).encode())}", text
            entities += _in_place_of(kind, id, text)
    return Loaded(Encounter.of(entities), damaged)


def _in_place_of(kind: str, id: Id, text: str) -> list[Entity]:
    """What can be saved of it, or else a stand-in for one that others depend on."""
    with suppress(*UNREADABLE):
        return [entity_in(kind, text)]
    if kind == "creature":
        return [Creature(id=id, serial=0, name=_("Unreadable creature"), at=(0, 0), hidden=True)]
    return [Scene(width=limits.MAP_SQUARES, height=limits.MAP_SQUARES)] if kind == "scene" else []
