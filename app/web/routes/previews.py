"""The previews that a screen draws."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import Field
from pydantic_core import to_json

from app.api.access import AnyVisit
from app.encounter.model.state import Encounter
from app.encounter.previews import Aiming, AreaSeen, Moves, Preview, RoutesSeen, Targets, TargetsSeen
from app.encounter.queries.targeting import need_strike
from app.rules.areas.true_shapes import surrounding
from app.rules.space.distance import range_penalty
from app.rules.space.space import SQUARE_FEET, Space, nearest_square
from app.rules.value import Id, Value
from app.web.layers.areas import area_paths
from app.web.layers.highlight import reach_of
from app.web.render import shapes
from app.web.render.stencils import Stencils, stencils
from app.web.render.templates import fragment

router = APIRouter(prefix="/screens")


class Reach(Value):
    """What selecting a creature draws."""

    type: Literal["reach"]
    creature: Id


@router.post("/{encounter_id}/previews")
async def preview(
    question: Annotated[Preview | Reach | Stencils, Field(discriminator="type")], visit: AnyVisit
) -> Response:
    """The REST preview, with the SVG that shows it."""
    view = await visit.view()

    def answered() -> bytes:
        if isinstance(question, Stencils):
            return to_json({"stencils": stencils(question)})
        if isinstance(question, Reach):
            path = reach_of(view, [view.creatures.need(question.creature)])
            return to_json({"svg": fragment("previews.reach", path)})
        answer = question.ask(view, visit.viewer)
        return to_json({**dict(answer), "svg": _drawn(view, question, answer)})

    return Response(await (await visit.room()).lane.run(answered), media_type="application/json")


def _drawn(view: Encounter, question: Preview, answer: Any) -> str:
    match question, answer:
        case Moves(to=None), RoutesSeen(routes=routes, actions=surveyed):
            space = view.creatures[question.creature].space
            body = Space((0, 0), space.size).squares()
            ends = [(route["actions"], *nearest_square(route["path"][-1])) for route in routes if route["path"]]
            bands = [
                shapes.outline(
                    {(x + i, y + j) for cost, x, y in [(0, *space.square), *ends] if cost <= actions for i, j in body}
                )
                if actions <= surveyed
                else ""
                for actions in (3, 2, 1)
            ]
            return fragment("previews.strides", bands) if ends else ""
        case Aiming(), AreaSeen(creatures=ids):
            caught = [view.creatures[id].space for id in ids]
            return fragment("previews.area", *area_paths(view, question.covers(view)), caught, answer.refusal)
        case Targets(), TargetsSeen(targets=targets):
            judged = [(view.creatures[target.creature].space, target) for target in targets]
            spaces = {id: creature.space for id, creature in view.creatures.items()}
            return fragment("previews.targets", _rings(view, question), judged, spaces[question.creature], spaces)
    return ""


def _rings(view: Encounter, question: Targets) -> list[tuple[str, Space, int, int | None]]:
    """The edge of the range, or of each range increment that falls on the map, and the penalty within it."""
    creature = view.creatures[question.creature]
    strike = need_strike(creature, question.strike) if question.strike else None
    increment = strike and strike.increment
    edges = (
        range(increment, (strike.farthest or 0) + 1, increment)
        if strike and increment
        else filter(None, [question.rules(view, creature).range])
    )
    return [
        (
            shapes.region(surrounding(creature.space, feet))
            if view.scene.gridless
            else shapes.within(creature.space, feet),
            creature.space,
            feet,
            range_penalty(increment=increment, feet=feet) if increment else None,
        )
        for feet in edges
        if feet < (view.scene.width + view.scene.height) * SQUARE_FEET
    ]
