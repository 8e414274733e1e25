"""The layers that differ from screen to screen: the selection, the actions, and prompts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from markupsafe import Markup
from pydantic import Field

from app.api.chat import Message
from app.encounter.board.conditions import conditions, effects_on
from app.encounter.board.fog import knowledge_of_map, known_squares
from app.encounter.board.geometry import area_coverage, caught
from app.encounter.board.sight import party
from app.encounter.board.view import PlayersView, Stranger, Viewer
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.state import Encounter, in_order, remembered
from app.encounter.previews import threatened
from app.encounter.queries.party import Roster
from app.live.room import as_told
from app.rules.areas.true_shapes import surrounding
from app.rules.space.space import Space
from app.rules.value import Id, Value
from app.storage.journal import Entry
from app.storage.tables import EncounterRow
from app.web.layers.amending import amending_pieces
from app.web.layers.play import badge
from app.web.layers.prompts import prompt_piece
from app.web.render import shapes
from app.web.render.painter import Layer, Piece
from app.web.render.readouts import Basis, basis_of, deeds, details, unplaced
from app.web.render.templates import fragment


class Focus(Value):
    """What one screen is looking at. It is never stored."""

    selected: Id | None = None
    also: tuple[Id, ...] = Field((), max_length=500)
    """The rest of a selection of several."""
    threats: bool = False


class AtTable(NamedTuple):
    """What lies outside the encounter."""

    seats: dict[Id, str]
    taken: list[Id]
    """The seats that are not vacant."""
    connected: set[Id | None]
    chat: list[Message]
    shown: bool
    """Whether the players see this encounter."""
    encounter: EncounterRow
    party_in: EncounterRow | None


class Seated(NamedTuple):
    view: Encounter
    viewer: Viewer
    focus: Focus
    history: tuple[bool, bool]
    """Whether there is something to undo, and to redo."""
    latest: Entry | None
    table: AtTable
    roster: Roster
    log: Sequence[Entry]

    @property
    def dialogs(self) -> str:
        return f"/dialogs/{self.table.encounter.id}"

    @property
    def selected(self) -> Creature | None:
        return self.view.creatures.get(self.focus.selected or "")

    @property
    def several(self) -> list[Creature]:
        chosen = list(filter(None, map(self.view.creatures.get, (self.focus.selected or "", *self.focus.also))))
        return chosen if len(chosen) > 1 and self.viewer.is_gm else []


_outline = lru_cache(maxsize=256)(shapes.outline)


@remembered(knowledge_of_map, keep=64)
def _reach(view: Encounter, zones: tuple[tuple[Space, int], ...]) -> str:
    if view.scene.gridless:
        return shapes.region(shapely.union_all([surrounding(space, feet) for space, feet in zones]))
    squares = {square for space, feet in zones for square in (*threatened(view, space, feet), *space.squares())}
    return _outline(frozenset(known_squares(view, list(squares))))


def _zones(creatures: list[Creature]) -> tuple[tuple[Space, int], ...]:
    standing = (each for each in creatures if not each.dead and not (isinstance(each, Stranger) and each.marker))
    return tuple((each.space, each.longest_reach) for each in standing)


def _highlight(seated: Seated) -> Iterator[Piece]:
    view, selected = seated.view, seated.selected
    if seated.focus.threats:
        foes = [each for each in in_order(view.creatures) if each.side == "foes"]
        yield Piece("threats", "board.reach", (_reach(view, _zones(foes)), "threat", None))
    for each in seated.several:
        yield Piece(f"chosen-{each.id}", "board.reach", ("", "own", each.space))
    if selected and not seated.several:
        yield Piece("reach", "board.reach", (_reach(view, _zones([selected])), "own", selected.space))


def _sheet(seated: Seated) -> Iterator[Piece]:
    view, viewer, creature = seated.view, seated.viewer, seated.selected
    if seated.several:
        yield Piece("sheet-several", "sheets.several", ([(each.id, each.name) for each in seated.several],))
    elif creature:

        def may_end(effect: Effect) -> bool:
            source = view.creatures.get(effect.source or "")
            return viewer.is_gm or (not effect.area and any(map(viewer.controls, filter(None, (creature, source)))))

        effects = [(badge(view, effect), may_end(effect)) for effect in effects_on(view, creature)]
        rights = viewer.controls(creature), viewer.is_gm
        args: tuple[object, ...] = (
            unplaced(creature),
            details(view, basis_of(view, creature)),
            effects,
            view.undertakings.get(creature.id),
            view.combat.round > 0,
            *rights,
            seated.table.seats,
            seated.dialogs,
        )
        if creature.away:
            yield Piece("sheet-marker", "cards.marker", ())
        yield Piece(f"sheet-{creature.id}", "sheets.creature", args)
    elif area := view.areas.get(seated.focus.selected or ""):
        source = view.creatures.get(area.source or "")
        inside = [(each.id, each.name) for each in caught(view, area, area_coverage(view, area))]
        outside = [
            (each.id, each.name)
            for each in in_order(view.creatures)
            if viewer.is_gm and (each.id, each.name) not in inside
        ]
        mine = viewer.is_gm or bool(source and viewer.controls(source))
        args = (
            badge(view, area),
            area.template.shape,
            area.template.feet,
            inside,
            outside,
            mine,
            viewer.is_gm,
            seated.dialogs,
        )
        yield Piece(f"sheet-{area.id}", "sheets.area", args)
    else:
        yield Piece("sheet-none", "sheets.nothing", (viewer.is_gm, bool(view.creatures)))


def _lasting(view: Encounter) -> object:
    """Compared by value, because the players' view of them is made afresh after each change."""
    return view.effects, view.areas, view.undertakings, view.combat


def _for_the_sheet(seated: Seated) -> object:
    view, selected = seated.view, seated.selected
    others = (
        view.creatures.version
        if seated.focus.also or (seated.focus.selected and not selected)
        else [(each.id, each.name, each.seat) for each in view.creatures.values()]
        if selected and view.effects
        else bool(view.creatures)
    )
    basis = selected and (basis_of(view, selected), selected.actions_left)
    return seated.focus, basis, others, _lasting(view), seated.table


def actor_of(view: Encounter, viewer: Viewer, selected: Creature | None) -> Creature | None:
    """Whose actions are offered: the selection, else whoever's turn it is, else a player's own character."""
    for creature in (selected, view.creatures.get(view.combat.active or "")):
        if creature and viewer.controls(creature):
            return creature
    return None if viewer.is_gm else next((each for each in party(view) if each.seat == viewer.seat), None)


@remembered(lambda state: None, keep=32)
def _choices(view: Encounter, basis: Basis, sustainable: tuple[tuple[str, Id], ...], *more: object) -> Markup:
    """The bar's buttons, which are not drawn again when only an action is spent."""
    prone = "prone" in conditions(view, basis.creature)
    return Markup(fragment("bar.choices", basis.creature, prone, dict(sustainable), deeds(view, basis), *more))


def _for_the_bar(seated: Seated) -> object:
    view = seated.view
    actor, active = actor_of(view, seated.viewer, seated.selected), view.creatures.get(view.combat.active or "")
    basis = actor and (basis_of(view, actor), actor.actions_left, _sustainable(view, actor))
    return basis, active and (active.name, active.seat), bool(view.creatures), view.combat


def _sustainable(view: Encounter, actor: Creature) -> tuple[tuple[str, Id], ...]:
    return tuple((each.name, each.id) for each in view.lasting if each.source == actor.id and each.sustainable)


def _bar(seated: Seated) -> Iterator[Piece]:
    view, viewer = seated.view, seated.viewer
    active = view.creatures.get(view.combat.active or "")
    if actor := actor_of(view, viewer, seated.selected):
        turn = view.is_fighting(actor), actor is active
        more = *turn, actor.id in view.combat.returning, viewer.is_gm, seated.dialogs
        choices = _choices(view, basis_of(view, actor), _sustainable(view, actor), *more)
        yield Piece(f"actions-{actor.id}", "bar.actions", (unplaced(actor), choices, *turn))
    whose = active and (active.id, active.name, viewer.controls(active))
    yield Piece("turn", "bar.turn", (view.combat.round, whose, viewer.is_gm, bool(view.creatures)))


def _prompts(seated: Seated) -> Iterator[Piece]:
    view, viewer, prompt = seated.view, seated.viewer, seated.view.pending.prompt
    if prompt:
        asked = view.creatures[prompt.creature]
        if viewer.controls(asked):
            player = seated.table.seats.get(asked.seat or "") if viewer.is_gm and not prompt.private else None
            yield prompt_piece(view, prompt, player)
        else:
            yield Piece("waiting", "cards.waiting", (asked.name,))
    elif isinstance(view, PlayersView) and view.waiting_for_gm:
        yield Piece("waiting", "cards.waiting", (None,))
    if not prompt:
        yield from _cards(seated)


def _cards(seated: Seated) -> Iterator[Piece]:
    view, viewer, latest = seated.view, seated.viewer, seated.latest
    if latest and latest.events and latest.events[0].type == "combat_ended":
        for _type, facts in as_told(latest.events[:1], viewer):
            yield Piece(f"summary-{latest.id}", "cards.summary", (facts, viewer.is_gm))
    if viewer.is_gm:
        yield from _whereabouts(seated)
    elif viewer.seat in seated.table.seats and not any(map(viewer.controls, party(view))):
        yield _without_a_character(seated)


def _whereabouts(seated: Seated) -> Iterator[Piece]:
    view, table, here = seated.view, seated.table, seated.table.encounter
    anyone = any(not (each.removed or each.stay.apart) for each in seated.roster.members.values())
    place = table.party_in if anyone else None
    unshown = not table.shown and bool(table.seats or place)
    markers = any(each.away for each in view.creatures.values())
    elsewhere = place.name if place and place.id != here.id else None
    if unshown or markers or elsewhere:
        yield Piece("whereabouts", "cards.whereabouts", (here, unshown, elsewhere or bool(place), markers))
    at = here.id if table.party_in else None
    if not elsewhere and (absent := [each for each in seated.roster.off_the_board(view, at) if not each.dead]):
        yield Piece(f"absent-{absent[-1].id}", "cards.absent", ([each.sheet.name for each in absent],))


def _without_a_character(seated: Seated) -> Piece:
    view, table, roster = seated.view, seated.table, seated.roster
    here = table.encounter.id
    elsewhere = (each for each in roster.members.values() if each.stay.encounter != here)
    waiting = (*roster.off_the_board(view.world, here), *(each for each in elsewhere if not each.stay.apart))
    for each in waiting:
        if each.sheet.seat == seated.viewer.seat and not (each.dead or each.removed):
            return Piece("offstage", "cards.offstage", (each.sheet.name,))
    free = [each for each in party(view) if each.side == "party" and each.seat not in table.taken]
    return Piece("choose", "cards.choose", (free, table.encounter.table_id))


def _amending(seated: Seated) -> Iterator[Piece]:
    return amending_pieces(seated.view, seated.viewer, seated.log, seated.dialogs)


def _chat(seated: Seated) -> Iterator[Piece]:
    return (Piece(f"message-{message.id}", "panels.message", (message,)) for message in seated.table.chat)


def _status(seated: Seated) -> Iterator[Piece]:
    here = [name for id, name in seated.table.seats.items() if id in seated.table.connected]
    yield Piece(
        "status-buttons",
        "panels.status",
        (*seated.history, here, len(seated.table.seats), seated.viewer.is_gm, seated.dialogs),
    )


def _light_levels(seated: Seated) -> Iterator[Piece]:
    yield Piece("light-buttons", "panels.light_levels", (seated.view.scene.light,))


OWN_LAYERS: dict[str, Layer[Seated]] = {
    "highlight": Layer(_highlight),
    "sheet": Layer(_sheet, _for_the_sheet),
    "bar": Layer(_bar, _for_the_bar),
    "prompts": Layer(_prompts),
    "amending": Layer(_amending, lambda seated: seated.latest and seated.latest.id),
    "status": Layer(_status, lambda seated: (seated.history, seated.table)),
    "chat": Layer(_chat, lambda seated: seated.table.chat),
}
GM_LAYERS: dict[str, Layer[Seated]] = OWN_LAYERS | {
    "light-levels": Layer(_light_levels, lambda seated: seated.view.scene)
}
