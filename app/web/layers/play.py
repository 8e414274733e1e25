"""The layers that show the play and are the same for all who share a view: tokens, areas, order and log."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import shapely

from app.encounter.board.conditions import effects_by_target
from app.encounter.board.fog import knowledge_of_map, known_rows
from app.encounter.board.geometry import area_coverage
from app.encounter.board.view import GM, ONLOOKER, Health, health
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Area, Effect, Lasting
from app.encounter.model.sheet import Side
from app.encounter.model.state import Encounter, Same, in_order, remembered
from app.encounter.text.descriptions import duration_words
from app.encounter.text.sentences import effect_name
from app.i18n import _, language, term
from app.live.room import as_told
from app.rules.areas.coverage import Coverage
from app.rules.checks.conditions import CONDITIONS
from app.rules.sight.region import without_slivers
from app.rules.space.outlines import shape_of
from app.rules.space.space import SIDES, Point, Size
from app.rules.space.vectors import rows_of
from app.rules.value import Id
from app.storage.journal import Entry
from app.web.layers.map import Shown
from app.web.render import shapes
from app.web.render.painter import Layer, Piece
from app.web.render.templates import fragment

_DEPTH = {size: -side for size, side in SIDES.items()} | {"tiny": 0}


class Badge(NamedTuple):
    """Something that lasts, in words."""

    id: Id
    name: str
    timer: str
    private: bool = False
    marks: tuple[tuple[str, int | None], ...] = ()
    """The icon of each of its conditions, with its value."""
    on_token: bool = True
    """Not what an icon or an area on the board shows already, nor a mere immunity."""


def _urgency(effect: Effect) -> tuple[bool, bool, bool]:
    """Only the first few fit on a token."""
    return "dying" not in effect.conditions, bool(effect.blocks), not (effect.conditions or effect.persistent)


def badge(view: Encounter, lasting: Lasting) -> Badge:
    timed_by = (view.creatures.get(timer.creature or "") for timer in lasting.timers)
    return _badge(view, Same(lasting), *(each and (each.name, each.id == view.combat.active) for each in timed_by))


@remembered(lambda view: (view.for_players, language.get()), keep=512)
def _badge(view: Encounter, same: Same, *_rests_on: object) -> Badge:
    [lasting] = same.values
    assert isinstance(lasting, Lasting)
    found = Badge(lasting.id, effect_name(lasting), duration_words(view, lasting), lasting.private)
    if not isinstance(lasting, Effect):
        return found
    marks: list[tuple[str, int | None]] = [
        (name, value if CONDITIONS[name].valued else None) for name, value in lasting.conditions.items()
    ]
    plain = lasting.area or lasting.blocks or (lasting.bare and not found.timer)
    return found._replace(marks=(*marks, *[("persistent", None)] * bool(lasting.persistent)), on_token=not plain)


def _worded_from(view: Encounter) -> object:
    names = tuple((each.id, each.name) for each in view.creatures.values()) if view.effects else ()
    return view.effects.version, view.undertakings.version, names, view.combat.active, language.get()


@remembered(_worded_from)
def badges(view: Encounter) -> dict[Id, tuple[Badge, ...]]:
    found = {
        id: tuple(badge(view, effect) for effect in sorted(effects, key=_urgency))
        for id, effects in effects_by_target(view).items()
    }
    for id, undertaking in view.undertakings.items():
        progress = _("{spent} of {needed} actions").format(spent=undertaking.spent, needed=undertaking.needed)
        found[id] = *found.get(id, ()), Badge(id, term(undertaking.activity.name), progress)
    return found


class Look(NamedTuple):
    """All that a token shows of its creature, but for where it stands."""

    id: Id
    name: str
    side: Side
    size: Size
    seat: Id | None
    icon: str | None
    portrait: str | None
    traits: tuple[str, ...]
    dead: bool
    hidden: bool
    away: bool
    elevation: int
    hp: int | None
    max_hp: int | None
    in_party: bool
    health: Health | None


_LOOKS = attrgetter(*Look._fields[:-1])


@lru_cache(maxsize=4_096)
def _unplaced_token(spoken: str, look: Look, *more: object) -> str:
    """With marks for its square, which no escaped name can hold. A move then renders nothing."""
    return fragment("board.token", f"token-{look.id}", look, SIDES[look.size], *more)


def _token(id: str, creature: Creature, *more: object) -> str:
    html = _unplaced_token(language.get(), Look._make((*_LOOKS(creature), health(creature))), *more)
    return html.replace("<at>", "{},{}".format(*creature.at))


def _tokens(shown: Shown) -> Iterator[Piece]:
    view = shown.view
    worn, active = badges(view), view.combat.active
    tiny_in: dict[Point, int] = {}
    # The dead lie underneath, and small creatures on top of big ones.
    for creature in sorted(view.creatures.values(), key=lambda each: (not each.dead, _DEPTH[each.size], each.serial)):
        id, nook = creature.id, 0
        if creature.size == "tiny":
            nook = tiny_in[creature.at] = tiny_in.get(creature.at, -1) + 1
        yield Piece("token-" + id, _token, (creature, worn.get(id, ()), id == active, nook))


def _order(shown: Shown) -> Iterator[Piece]:
    view = shown.view
    worn, combat, gm = badges(view), view.combat, not view.for_players
    if combat.round:
        yield Piece("round", "panels.round", (combat.round,))
    for creature in view.fighters:
        state = creature.id == combat.active, creature.id in combat.returning
        yield Piece("slot-" + creature.id, "panels.slot", (creature, worn.get(creature.id, ()), *state, gm))


def area_paths(view: Encounter, covers: Coverage) -> tuple[str, str]:
    """What it covers and what walls cut off, as far as this viewer knows the ground."""
    squares = known_rows(view, covers.hit)
    if covers.shape is None:
        return shapes.outline(squares), shapes.outline(known_rows(view, covers.cut_off))
    shape = covers.shape.intersection(shapely.box(0, 0, view.scene.width, view.scene.height))
    if len(squares) < len(covers.hit):
        shape = without_slivers(shape.intersection(shape_of(squares)))
    return shapes.region(shapely.simplify(shape, 0.01)), ""


@remembered(knowledge_of_map, keep=256)
def _drawn(view: Encounter, covers: Coverage) -> tuple[str, str, Point]:
    """With the place for its handle: the middle of what the viewer knows of it."""
    known = known_rows(view, covers.hit)
    squares = known if len(known) else rows_of([covers.source.square])
    x, y = (squares.mean(axis=0) + 0.5).tolist()
    handle = round(x), int(squares[:, 1].min()) if covers.template.shape == "emanation" else round(y)
    return *area_paths(view, covers), handle


def _aim_of(view: Encounter, area: Area) -> dict[str, object] | None:
    """What a drag of its handle needs. Players get it only for their own side's areas."""
    source = view.creatures.get(area.source or "")
    if area.centred_on or (view.for_players and not (source and source.in_party)):
        return None
    anchor = area.anchor and {"at": area.anchor.square, "size": area.anchor.size, "elevation": area.anchor.elevation}
    return area.template.model_dump(include={"shape", "feet", "width", "origin", "elevation"}) | {"source": anchor}


def _areas(shown: Shown) -> Iterator[Piece]:
    for area in in_order(shown.view.areas):
        covered, blocked, _handle = _drawn(shown.view, area_coverage(shown.view, area))
        look = area.obscures or (area.terrain and "terrain") or area.affects
        yield Piece(f"area-{area.id}", "board.area", (area.id, covered, blocked, look + " private" * area.private))


def _handles(shown: Shown) -> Iterator[Piece]:
    view = shown.view
    for area in in_order(view.areas):
        source: Creature | None = view.creatures.get(area.source or "")
        at = _drawn(view, area_coverage(view, area))[2]
        label = badge(view, area)._replace(timer="") if area.duration.this_turn else badge(view, area)
        yield Piece(f"handle-{area.id}", "board.handle", (label, at, _aim_of(view, area), source and source.seat))


def _entry(id: str, entry: Entry, gm: bool) -> str:
    return fragment("panels.entry", id, entry.id, as_told(entry.events, GM if gm else ONLOOKER), gm)


def _log(shown: Shown) -> Iterator[Piece]:
    gm = not shown.view.for_players
    return (Piece("entry-" + entry.id, _entry, (entry, gm)) for entry in shown.log)


PLAY_LAYERS: dict[str, Layer[Shown]] = {
    "areas": Layer(_areas),
    "handles": Layer(_handles),
    "tokens": Layer(_tokens),
    "order": Layer(_order),
    "log": Layer(_log, lambda shown: shown.log and shown.log[-1].id),
}
