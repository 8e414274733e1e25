"""Encounters' thumbnails, drawn from what is on the disk, so that showing them all opens none."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache

from app.errors import Problem
from app.library.pictures import WHOLE
from app.library.thumbnails import KINDS_SHOWN, backdrop, thumbnail
from app.live.hall import Hall
from app.rules.value import Id
from app.storage.folder import PictureStore
from app.storage.glances import glance

_PAINTER = ThreadPoolExecutor(1)
"""One at a time, so that a page of them holds up no table."""


@lru_cache(maxsize=64)
def _backdrop(store: PictureStore, picture_id: Id) -> bytes:
    return backdrop(store.read(picture_id, WHOLE))


def _draw(hall: Hall, encounter_id: Id) -> bytes:
    state, picture = glance(hall.database, encounter_id, KINDS_SHOWN), None
    if state.scene.picture:
        with suppress(Problem):  # a map whose picture is lost still has its walls
            picture = _backdrop(hall.folder.pictures, state.scene.picture.id)
    return thumbnail(state, picture)


async def thumbnail_of(hall: Hall, encounter_id: Id) -> bytes:
    return await asyncio.wrap_future(_PAINTER.submit(_draw, hall, encounter_id))
