"""An encounter's past: its log, its checkpoints, and a recap."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.api.access import KEYED, AnyVisit, GmsVisit, Visit
from app.api.answers import answer
from app.api.encounters import Done, done
from app.api.tables import Named
from app.api.views import EventSeen, events_seen
from app.encounter.board.conditions import conditions
from app.encounter.board.sight import party
from app.encounter.commands.history import Restore
from app.encounter.text.naming import condition_words, shown_name
from app.encounter.text.sentences import sentence
from app.live.room import as_told
from app.rules.value import Id, Value
from app.storage.checkpoints import Checkpoint, Checkpoints

router = APIRouter(prefix="/api/encounters/{encounter_id}", tags=["history"], dependencies=KEYED)

_NOTABLE = {
    "strike",
    "damaged",
    "healed",
    "died",
    "acted",
    "reacted",
    "moved",
    "door",
    "revealed",
    "combat_ended",
    "rested",
    "restored",
}


class LogEntry(Value):
    id: Id
    events: list[EventSeen]


@router.get("/log", response_model=list[LogEntry])
async def read_log(
    visit: AnyVisit, before: Id | None = None, count: Annotated[int, Query(ge=1, le=500)] = 100
) -> Response:
    """The newest entries, or those before a given one, oldest first."""
    entries = await visit.run((await visit.room()).earlier, visit.viewer, before, count)
    told = (LogEntry(id=entry.id, events=events_seen(as_told(entry.events, visit.viewer))) for entry in entries)
    return await visit.run(lambda: answer(list(told)))


class Standing(Value):
    name: str
    hp: int | None
    max_hp: int | None
    dead: bool
    conditions: str


class Recap(Value):
    last_played: float | None
    """In seconds since 1970, by the last change that this key saw."""
    round: int
    whose_turn: str | None
    party: list[Standing]
    lately: list[str]


@router.get("/recap")
async def recap(visit: AnyVisit) -> Recap:
    view, log = await visit.view(), (await visit.room()).log(visit.viewer)
    told = [event for entry in log for event in as_told(entry.events, visit.viewer)]
    since = max((index for index, (type, _facts) in enumerate(told) if type == "restored"), default=0)
    active = view.creatures.get(view.combat.active or "")
    return Recap(
        last_played=log[-1].at if log else None,
        round=view.combat.round,
        whose_turn=active and shown_name(active.name),
        party=[
            Standing(**each.fields_of(Standing), conditions=condition_words(conditions(view, each)))
            for each in party(view)
        ],
        lately=[sentence(type, facts) for type, facts in told[since:] if type in _NOTABLE][-5:],
    )


def checkpoints_of(visit: Visit) -> Checkpoints:
    return Checkpoints(visit.hall.database, visit.encounter.id)


@router.get("/checkpoints")
async def list_checkpoints(visit: GmsVisit) -> list[Checkpoint]:
    return checkpoints_of(visit).all()


@router.post("/checkpoints")
async def add_checkpoint(body: Named, visit: GmsVisit) -> Checkpoint:
    """The encounter as it stands."""
    return await checkpoints_of(visit).add(body.name, await visit.campaign.checkpoint(visit.encounter.id))


@router.post("/checkpoints/{checkpoint_id}/return")
async def return_to_checkpoint(checkpoint_id: Id, visit: GmsVisit) -> Done:
    """`undo` takes the return back."""
    entities = await asyncio.to_thread(checkpoints_of(visit).entities, checkpoint_id)
    return done(await visit.execute(Restore.model_construct(entities=entities)))


@router.delete("/checkpoints/{checkpoint_id}")
async def remove_checkpoint(checkpoint_id: Id, visit: GmsVisit) -> list[Checkpoint]:
    await checkpoints_of(visit).remove(checkpoint_id)
    return checkpoints_of(visit).all()
