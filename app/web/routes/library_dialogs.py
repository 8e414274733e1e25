"""The library's panel, stat blocks and the creature editor."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.api.access import AnyVisit, GmsVisit, is_host
from app.api.library import Search
from app.encounter.commands.base import gm_only, not_yours
from app.encounter.model.creature import Body
from app.encounter.model.sheet import Sheet
from app.encounter.model.state import in_order
from app.encounter.queries.threats import threats_of
from app.live.lane import aside
from app.rules.checks.budget import level_of
from app.rules.value import Id
from app.storage.cards import PLACED
from app.storage.shelf import member_card
from app.web.render.stat_blocks import readout, readout_off_the_board
from app.web.render.templates import page

router = APIRouter(prefix="/dialogs/{encounter_id}")


@router.get("/library")
async def results(visit: GmsVisit, request: Request, search: Annotated[Search, Query()]) -> Response:
    shelf = visit.campaign.shelf
    cards = await search.cards(shelf)
    if search.q and not cards and search.kind in PLACED:
        cards = await search.but(kind=None).cards(shelf)  # a trap that is looked for among creatures, or the reverse
    return page(
        "dialogs/library.html",
        cards=cards,
        names=Counter(card.name for card in cards),
        query=search.q,
        more=len(cards) == search.count,
        stocked=shelf.compendium.path.exists(),
        host=is_host(request),
    )


@router.get("/sources")
async def sources(visit: GmsVisit, source: str = "") -> Response:
    return page("dialogs/sources.html", sources=await aside(visit.campaign.shelf.compendium.sources), chosen=source)


@router.get("/party")
async def party_and_threat(visit: GmsVisit) -> Response:
    here, view = visit.encounter.id, await visit.view()
    everyone = [each for each in await visit.campaign.everyone() if not each.stay.apart or each.stay.encounter == here]
    party = [each for each in everyone if not each.removed]
    absent = [member_card(each) for each in party if not each.token_in(view)]
    return await visit.run(
        page,
        "dialogs/party.html",
        absent=absent,
        placed=[member_card(each) for each in party if each.token_in(view)],
        removed=[member_card(each) for each in everyone if each.removed],
        threats=threats_of(
            view, [each.sheet.level for each in party if not (each.dead or each.sheet.bond or each.token_in(view))]
        ),
        encounter=visit.encounter,
    )


@router.get("/stat-block")
async def stat_block(visit: AnyVisit, creature: Id | None = None, entry: Id = "none") -> Response:
    view, viewer, shelf = await visit.view(), visit.viewer, visit.campaign.shelf
    on_the_board = view.creatures.need(creature) if creature else None
    if not (viewer.is_gm or (on_the_board and on_the_board.in_party)):
        raise gm_only()
    sheet = view.sheet_of(on_the_board) if on_the_board else await aside(shelf.contents, entry)
    if not isinstance(sheet, Sheet):
        return await aside(page, "dialogs/entry.html", card=shelf.card(entry), forms=sheet, encounter=visit.encounter)
    sheet = sheet.but(**on_the_board.fields_of(Body)) if on_the_board else sheet
    return await visit.run(
        page,
        "dialogs/stat_block.html",
        sheet=sheet,
        now=await visit.run(lambda: readout(view, on_the_board) if on_the_board else readout_off_the_board(sheet)),
        creature=on_the_board,
        card=None if on_the_board else shelf.card(entry),
        shelved=bool(on_the_board and viewer.is_gm and shelf.home_made(sheet.name)),
        mine=bool(on_the_board and viewer.controls(on_the_board)),
        gm=viewer.is_gm,
        encounter=visit.encounter,
    )


@router.get("/creature")
async def editor(visit: AnyVisit, creature: Id | None = None, entry: Id | None = None) -> Response:
    """For a creature on the board, one in the library, or a new one."""
    sheet: object = Sheet.model_construct(name="")
    if creature:
        sheet = chosen = (await visit.view()).creatures.need(creature).as_on_its_sheet()
        if not visit.viewer.controls(chosen):
            raise not_yours()
    elif not visit.viewer.is_gm:
        raise gm_only()
    elif entry:
        sheet = await aside(visit.campaign.shelf.creature, entry)
    elif levels := [each.sheet.level for each in await visit.campaign.party()]:
        sheet = Sheet.model_construct(name="", level=level_of(levels))
    return await visit.run(
        page,
        "dialogs/creature.html",
        id=creature,
        entry=entry,
        sheet=sheet,
        masters=[each for each in in_order((await visit.view()).creatures) if each.id != creature and not each.bond],
        gm=visit.viewer.is_gm,
        encounter=visit.encounter,
    )
