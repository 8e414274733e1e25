"""A viewer's view of an encounter, in the shapes that REST answers with."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from app.encounter.board.conditions import conditions, effects_on
from app.encounter.board.fog import known_squares
from app.encounter.board.geometry import area_coverage, caught
from app.encounter.board.view import Health, PlayersView, Stranger, health
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Lasting
from app.encounter.model.event import Facts
from app.encounter.model.frames import Forecast
from app.encounter.model.moment import Moment
from app.encounter.model.sheet import Side
from app.encounter.model.state import Encounter, in_order
from app.encounter.queries.numbers import current
from app.encounter.text.durations import duration_words
from app.encounter.text.naming import effect_name
from app.encounter.text.sentences import sentence
from app.encounter.text.small_print import changes
from app.rules.areas.templates import Shape
from app.rules.checks.conditions import CONDITIONS
from app.rules.space.space import Point, Size, Square
from app.rules.value import Id

_OF_A_STRANGER = {"id", "name", "at", "elevation", "size", "side", "marker"}
_OF_ONE_IN_SIGHT = _OF_A_STRANGER | {"portrait", "dead", "actions_left", "reaction_ready", "delaying"}


class LastingSeen(BaseModel):
    id: Id
    name: str
    source: Id | None
    duration: str
    """In words."""
    rounds_left: int | None


class CreatureSeen(BaseModel):
    """For the GM, and for the party, with every other field of its sheet."""

    model_config = ConfigDict(extra="allow")

    id: Id
    name: str
    at: Point
    elevation: int
    size: Size
    side: Side
    hp: int | None = None
    health: Health | None = None
    actions_left: int | None = None
    reaction_ready: bool | None = None
    conditions: dict[str, bool | int]
    effects: list[LastingSeen]


class PlacedAreaSeen(LastingSeen):
    shape: Shape
    feet: int
    squares: list[Square]
    creatures: list[Id]


class PromptSeen(BaseModel):
    id: Id
    kind: str
    creature: Id
    about: Id | None
    name: str | None
    trigger: Moment | None
    forecast: Forecast | None
    choose: str | None
    options: list[str]
    chips: list[str]
    activity: str | None
    save: str | None
    parts: list[tuple[str, int]]
    amount: int | None


class LandmarkSeen(BaseModel):
    id: Id
    name: str | None
    at: Square


class View(BaseModel):
    """Whatever the key's holder may not know is absent."""

    width: int
    height: int
    gridless: bool
    minutes: int
    """On the party's clock."""
    paused: bool
    round: int
    active: Id | None
    order: list[Id]
    creatures: list[CreatureSeen]
    areas: list[PlacedAreaSeen]
    stairs: list[LandmarkSeen]
    chests: list[LandmarkSeen]
    prompts: list[PromptSeen]
    waiting_for_gm: bool


class EventSeen(BaseModel):
    """With the facts behind its words as further fields."""

    model_config = ConfigDict(extra="allow")

    type: str
    text: str


def events_seen(events: list[tuple[str, Facts]]) -> list[EventSeen]:
    return [
        EventSeen(**facts | {"type": type, "text": f"{sentence(type, facts)} {'; '.join(changes(facts))}".rstrip()})
        for type, facts in events
    ]


def _lasting(state: Encounter, lasting: Lasting) -> dict[str, Any]:
    return {
        "id": lasting.id,
        "name": effect_name(lasting),
        "source": lasting.source if lasting.source in state.creatures else None,
        "duration": duration_words(state, lasting),
        "rounds_left": next((timer.left for timer in lasting.timers if timer.kind == "rounds"), None),
    }


def _creature(state: Encounter, creature: Creature) -> CreatureSeen:
    if isinstance(creature, Stranger):
        fields = creature.model_dump(include=_OF_A_STRANGER if creature.marker else _OF_ONE_IN_SIGHT)
        fields |= {"learned": creature.learned} if creature.learned else {}
        if creature.reactions:
            fields["reactions"] = [{"name": reaction.name} for reaction in creature.reactions]
    else:
        fields = creature.model_dump(
            exclude={"serial", "given_away", "found_by", "bled", "arrival", "unwitnessed", "agreed", "believed"}
        )
        fields["ac"] = (fields.pop("natural") or fields)["ac"]
        fields["current"] = {name: number and number.total for name, number in current(state, creature).items()}
        fields["abilities"] = [each.model_dump(exclude_defaults=True) for each in state.abilities_of(creature)]
    if word := health(creature):
        fields["health"] = word
    if undertaking := state.undertakings.get(creature.id):
        fields["activity"] = {
            "name": undertaking.activity.name,
            "spent": undertaking.spent,
            "needed": undertaking.needed,
        }
    had = {name: value if CONDITIONS[name].valued else True for name, value in conditions(state, creature).items()}
    flags = {"dead": True} if creature.dead else {"hidden": True} if fields.get("marker") else {}
    effects = [
        LastingSeen(**_lasting(state, effect))
        for effect in effects_on(state, creature)
        if not effect.bare or effect.persistent
    ]
    return CreatureSeen(**fields, conditions={**had, **flags}, effects=effects)


def _area(state: Encounter, area: Area) -> PlacedAreaSeen:
    covers = area_coverage(state, area)
    return PlacedAreaSeen(
        **_lasting(state, area),
        shape=area.template.shape,
        feet=area.template.feet,
        squares=known_squares(state, list(covers.squares)),
        creatures=[creature.id for creature in caught(state, area, covers)],
    )


def view_of(state: Encounter) -> View:
    prompt = state.pending.prompt
    return View(
        width=state.scene.width,
        height=state.scene.height,
        gridless=state.scene.gridless,
        minutes=state.clock.minutes,
        paused=state.clock.paused,
        round=state.combat.round,
        active=state.combat.active,
        order=[creature.id for creature in state.fighters],
        creatures=[_creature(state, creature) for creature in in_order(state.creatures)],
        areas=[_area(state, area) for area in in_order(state.areas)],
        stairs=[LandmarkSeen(**each.fields_of(LandmarkSeen)) for each in in_order(state.stairs)],
        chests=[LandmarkSeen(**each.fields_of(LandmarkSeen)) for each in in_order(state.chests)],
        prompts=[
            PromptSeen(**prompt.fields_of(PromptSeen) | ({} if prompt.about in state.creatures else {"about": None}))
        ]
        if prompt
        else [],
        waiting_for_gm=isinstance(state, PlayersView) and state.waiting_for_gm,
    )
