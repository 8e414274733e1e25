"""Going from one of a table's encounters to another."""

from fastapi import APIRouter, Request, Response

from app.api.access import GmsVisit
from app.api.tables import described
from app.web.render.templates import page

router = APIRouter(prefix="/dialogs/{encounter_id}")


@router.get("/encounters")
async def encounters(visit: GmsVisit, request: Request) -> Response:
    table = described(request, visit.hall, visit.encounter.table_id)
    listed = [each for each in table.encounters if not each.deleted]
    return page("dialogs/encounters.html", table=table, encounters=listed, here=visit.encounter.id)
