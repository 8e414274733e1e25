"""An encounter's map and its picture."""

from fastapi import APIRouter, Request, Response

from app import limits
from app.api.access import KEYED, AnyVisit, GmsVisit, Visit
from app.api.uploads import A_FILE, Scratch, receive
from app.encounter.commands.mapping import SetPicture
from app.encounter.fog import is_fogged, shows_tile
from app.encounter.scene import TILE, Drawing, Light, MapWall, Picture, Plot, Scene
from app.errors import NotFound, Refusal
from app.i18n import _
from app.library.pictures import WHOLE, tile_name
from app.live.map_work import Alignment, align_picture, import_picture
from app.rules.space import Square
from app.rules.value import Id, Value

router = APIRouter(prefix="/api", tags=["maps"], dependencies=KEYED)


async def _hang(visit: Visit, picture: Picture) -> Picture:
    await visit.execute(SetPicture(picture=picture))
    return picture


@router.post("/encounters/{encounter_id}/picture", openapi_extra=A_FILE)
async def upload_picture(visit: GmsVisit, request: Request, path: Scratch) -> Picture:
    """Lay a picture, sent as the body, across the map."""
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
    return await _hang(
        visit, await visit.hall.workers.run(align_picture, picture, alignment, visit.hall.folder.pictures)
    )


class WholeMap(Value):
    scene: Scene
    walls: list[MapWall]
    terrain: list[Plot]
    lights: list[Light]
    drawings: list[Drawing]


@router.get("/encounters/{encounter_id}/map")
async def read_map(visit: GmsVisit) -> WholeMap:
    state = await visit.view()
    return WholeMap(
        scene=state.scene,
        walls=state.walls.by_id(),
        terrain=state.plots.by_id(),
        lights=state.lights.by_id(),
        drawings=state.drawings.by_id(),
    )


async def _picture(visit: Visit, picture_id: Id, tile: Square | None) -> Response:
    state = await visit.view()
    picture = state.scene.picture
    if tile is None:
        shown = not is_fogged(state)
    else:
        shown = bool(
            picture and 0 <= tile[0] * TILE < picture.width and 0 <= tile[1] * TILE < picture.height
        ) and shows_tile(state, tile)
    if picture is None or picture.id != picture_id or not shown:
        raise NotFound("no_such_picture", _("There is no such picture."))
    data = visit.hall.folder.pictures.read(picture.id, tile_name(*tile) if tile else WHOLE)
    return Response(data, media_type="image/webp", headers={"cache-control": "private, max-age=31536000, immutable"})


@router.get("/encounters/{encounter_id}/pictures/{picture_id}", response_class=Response)
async def whole_picture(visit: AnyVisit, picture_id: Id) -> Response:
    """For players, only while fog is off."""
    return await _picture(visit, picture_id, None)


@router.get("/encounters/{encounter_id}/pictures/{picture_id}/{x}/{y}", response_class=Response)
async def picture_tile(visit: AnyVisit, picture_id: Id, x: int, y: int) -> Response:
    """For players, only once some of it is explored."""
    return await _picture(visit, picture_id, (x, y))
