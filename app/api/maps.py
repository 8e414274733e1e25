"""An encounter's map and its picture."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import lru_cache
from typing import Any

from fastapi import APIRouter, Request, Response

from app import limits
from app.api.access import KEYED, AnyVisit, GmsVisit, Visit
from app.api.answers import answer
from app.api.uploads import A_FILE, Scratch, receive
from app.encounter.board.fog import is_fogged
from app.encounter.board.tiles import ALL, as_mask, shown_patches, stamp
from app.encounter.commands.mapping import SetPicture
from app.encounter.model.collection import Entities
from app.encounter.model.landmarks import Chest, MapNote, Stairs
from app.encounter.model.scene import Drawing, Light, MapWall, PaintedSquare, Picture, Scene
from app.encounter.model.state import Encounter
from app.errors import NotFound, Refusal
from app.i18n import _
from app.library.pictures import WHOLE, masked, tile_name
from app.live.map_work import Alignment, align_picture, import_picture
from app.live.thumbnails import thumbnail_of
from app.rules.space.space import Square
from app.rules.value import Id, Value
from app.storage.folder import PictureStore
from app.storage.glances import version_of

router = APIRouter(prefix="/api", tags=["maps"], dependencies=KEYED)

_MASKER = ThreadPoolExecutor(1)
"""One at a time, so that a tile that the whole party asks for at once is masked once."""


async def _hang(visit: Visit, picture: Picture) -> Picture:
    await visit.execute(SetPicture(picture=picture))
    return picture


@router.post("/encounters/{encounter_id}/picture", openapi_extra=A_FILE)
async def upload_picture(visit: GmsVisit, request: Request, path: Scratch) -> Picture:
    """Lay a picture, sent as the body, across the map. One of the same shape as the last keeps its alignment."""
    state = await visit.view()
    await receive(request, path, limits.UPLOAD_BYTES)
    picture = await visit.hall.workers.run(
        import_picture, path, state.scene, bool(state.walls), visit.hall.folder.pictures
    )
    return await _hang(visit, picture)


@router.post("/encounters/{encounter_id}/alignment")
async def align(alignment: Alignment, visit: GmsVisit) -> Picture:
    """Line the picture up with the grid."""
    if (picture := (await visit.view()).scene.picture) is None:
        raise Refusal("no_picture", _("This map has no picture."))
    if alignment.box is None and alignment.squares == picture.width:
        return picture
    return await _hang(
        visit, await visit.hall.workers.run(align_picture, picture, alignment, visit.hall.folder.pictures)
    )


class WholeMap(Value):
    scene: Scene
    walls: list[MapWall]
    terrain: list[PaintedSquare]
    lights: list[Light]
    drawings: list[Drawing]
    stairs: list[Stairs]
    chests: list[Chest]
    notes: list[MapNote]


@router.get("/encounters/{encounter_id}/map", response_model=WholeMap)
async def read_map(visit: GmsVisit) -> Response:
    state = await visit.view()
    parts: dict[str, Entities[Any]] = {
        "walls": state.walls,
        "terrain": state.painted_squares,
        "lights": state.lights,
        "drawings": state.drawings,
        "stairs": state.stairs,
        "chests": state.chests,
        "notes": state.notes,
    }
    return await visit.run(
        lambda: answer({"scene": state.scene} | {name: each.by_id() for name, each in parts.items()})
    )


@router.get("/encounters/{encounter_id}/thumbnail", response_class=Response)
async def read_thumbnail(visit: GmsVisit, request: Request) -> Response:
    """The whole map and its creatures, as a small WebP picture."""
    hall, id = visit.hall, visit.encounter.id
    headers = {"etag": f'"{version_of(hall.database, id)}"', "cache-control": "private, no-cache"}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(await thumbnail_of(hall, id), media_type="image/webp", headers=headers)


def no_such_picture() -> NotFound:
    return NotFound("no_such_picture", _("There is no such picture."))


def _hanging(state: Encounter, picture_id: Id) -> Picture:
    if state.scene.picture is None or state.scene.picture.id != picture_id:
        raise no_such_picture()
    return state.scene.picture


def _webp(data: bytes, *, lasting: bool = True) -> Response:
    keep = "private, max-age=31536000, immutable" if lasting else "no-store"
    return Response(data, media_type="image/webp", headers={"cache-control": keep})


@router.get("/encounters/{encounter_id}/pictures/{picture_id}", response_class=Response)
async def whole_picture(visit: AnyVisit, picture_id: Id) -> Response:
    """For players, only while fog is off."""
    state = await visit.view()
    if is_fogged(state):
        raise no_such_picture()
    return _webp(await asyncio.to_thread(visit.hall.folder.pictures.read, _hanging(state, picture_id).id, WHOLE))


@lru_cache(maxsize=512)
def _masked_tile(store: PictureStore, picture_id: Id, tile: Square, squares: tuple[int, int], patches: bytes) -> bytes:
    return masked(store.read(picture_id, tile_name(*tile)), as_mask(patches, *squares))


@router.get("/encounters/{encounter_id}/pictures/{picture_id}/{x}/{y}", response_class=Response)
async def picture_tile(visit: AnyVisit, picture_id: Id, x: int, y: int, seen: str = "") -> Response:
    """For players, what is not explored of it is blank. `seen` only tells a browser's cache that it has changed."""
    state, store = await visit.view(), visit.hall.folder.pictures
    squares, patches = _hanging(state, picture_id).squares_of((x, y)), shown_patches(state, (x, y))
    if squares is None or patches is None:
        raise no_such_picture()
    if patches == ALL:
        data = store.read(picture_id, tile_name(x, y))
    else:
        masking = _MASKER.submit(copy_context().run, _masked_tile, store, picture_id, (x, y), squares, patches)
        data = await asyncio.wrap_future(masking)
    return _webp(data, lasting=seen == stamp(patches))
