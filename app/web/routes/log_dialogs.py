"""The log's earlier cards, and the parts of a card that are fetched when they are wanted."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.api.access import AnyVisit
from app.api.history import checkpoints_of
from app.encounter.model.intent import RollChanges
from app.encounter.model.state import Encounter
from app.live.logs import LOG_LENGTH
from app.rules.value import Id
from app.web.cards.building import actions_in
from app.web.layers.amending import amendable_rows
from app.web.layers.log import drawn_card
from app.web.layers.prompts import save_bonus
from app.web.render.offers import buttons
from app.web.render.templates import fragment, page

router = APIRouter(prefix="/dialogs")


@router.get("/{encounter_id}/history")
async def history(visit: AnyVisit, before: Id | None = None) -> Response:
    entries = await visit.run((await visit.room()).earlier, visit.viewer, before, 2 * LOG_LENGTH)
    gm, dialogs = visit.viewer.is_gm, f"/dialogs/{visit.encounter.id}"
    return await visit.run(
        page,
        "dialogs/history.html",
        cards=(Markup(drawn_card(f"past-{each[-1].id}", each, gm, dialogs)) for each in actions_in(entries)[::-1]),
        more=len(entries) == 2 * LOG_LENGTH and f"{dialogs}/history?before={entries[0].id}",
        first=before is None,
        gm=gm,
        encounter=visit.encounter,
        checkpoints=checkpoints_of(visit).all() if gm else (),
    )


@router.get("/{encounter_id}/amend")
async def amend_form(visit: AnyVisit, roll: Annotated[list[str] | None, Query()] = None) -> Response:
    """For the whole of the newest card, or for the rolls of one of its rows."""
    room = await visit.room()

    def drawn() -> str:
        rows = amendable_rows(room.view(visit.viewer), visit.viewer, room.log(visit.viewer))
        return fragment("amending.rolls", [each for each in rows if not roll or each.roll in roll], not roll)

    return HTMLResponse(await visit.run(drawn))


def _buttons(visit: AnyVisit, view: Encounter, creature: Id | None, name: str, rank: int | None, *, again: bool) -> str:
    """Only an ability's user has any."""
    user = view.creatures.get(creature or "")
    if not (user and visit.viewer.controls(user)):
        return ""
    named = (each for each in view.abilities_of(user) if each.name == name)
    return fragment(
        "log.buttons", [part for each in named for part in buttons(view, user, each, rank, again=again)]
    ).strip()


@router.get("/{encounter_id}/reminder")
async def reminder_buttons(
    visit: AnyVisit,
    creature: Id,
    ability: str,
    rank: Annotated[int | None, Query(ge=1, le=10)] = None,
    again: bool = False,
) -> Response:
    """The buttons in what an ability left to the table, with the numbers that they would have now."""
    view = await visit.view()
    return HTMLResponse(await visit.run(lambda: _buttons(visit, view, creature, ability, rank, again=again)))


@router.get("/{encounter_id}/later")
async def later_buttons(visit: AnyVisit, lasting: Id) -> Response:
    """Those of the ability that made an effect or an area, at the rank at which it was cast."""
    view = await visit.view()
    made = view.effects.get(lasting) or view.areas.get(lasting)
    if made is None:
        return HTMLResponse("")
    return HTMLResponse(await visit.run(lambda: _buttons(visit, view, made.source, made.name, made.rank, again=True)))


@router.post("/{encounter_id}/save-bonus")
async def bonus_of_a_save(visit: AnyVisit, prompt: Id, changes: RollChanges) -> dict[str, str]:
    """For the button of a prompt, as its chips are ticked."""
    room = await visit.room()

    def drawn() -> str:
        bonus = save_bonus(room.state, visit.viewer, prompt, changes)
        return fragment("numbers.number", bonus) if bonus else ""

    return {"html": await visit.run(drawn)}
