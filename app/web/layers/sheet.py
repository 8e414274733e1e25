"""The sheet of whatever is selected."""

from collections.abc import Iterator

from app.encounter.board.conditions import effects_on
from app.encounter.board.geometry import area_coverage, caught
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.state import Encounter, in_order
from app.encounter.queries.exploring import activity_of, heroes_here
from app.rules.checks.durations import Duration
from app.web.layers.badges import badge
from app.web.layers.seated import Seated
from app.web.layers.sheet_page import SheetPage
from app.web.render.listings import listing
from app.web.render.painter import Layer, Piece, kept
from app.web.render.readouts import basis_of, details, followed, unplaced


def _of_a_creature(seated: Seated, creature: Creature) -> Iterator[Piece]:
    view, viewer, page = seated.view, seated.viewer, seated.focus.page
    if not (page and page.creature == creature.id and (viewer.is_gm or creature.in_party)):
        page = SheetPage(creature=creature.id)
    basis, mine, dialogs = basis_of(view, creature), viewer.controls(creature), seated.dialogs
    now, rights = details(view, basis), (view.combat.round > 0, mine, viewer.is_gm)

    def may_end(effect: Effect) -> bool:
        source = view.creatures.get(effect.source or "")
        return viewer.is_gm or (not effect.area and any(map(viewer.controls, filter(None, (creature, source)))))

    if creature.away:
        yield Piece("sheet-marker", "cards.marker", ())
    # What it has done in its turn shows only in `now`, so a Strike seldom draws these again.
    shown = basis.creature.but(attacks=0, used=(), hits=(), swings=(), last_spell=None)
    head = shown, now, page.tab, *rights, seated.table.seats, dialogs
    yield Piece(f"sheet-{creature.id}", "sheets.creature", head)
    id = f"page-{creature.id}-{page.tab}"
    if page.tab == "now":
        if creature.is_hazard:
            heroes = [(each.id, each.name) for each in heroes_here(view) if viewer.controls(each)]
            yield Piece(f"hazard-{creature.id}", "hazards.sheet", (unplaced(creature), heroes, viewer.is_gm, dialogs))
        effects = [(badge(view, effect), may_end(effect)) for effect in effects_on(view, creature)]
        recovers = creature.id if mine and creature.hero_points else None
        left = creature.id, creature.actions_left, creature.reaction_ready
        inner = (
            Piece(f"effects-{creature.id}", "sheets.effects", (effects, recovers, dialogs)),
            Piece(f"actions-left-{creature.id}", kept("sheets.actions_left"), left),
        )
        args = shown, now, view.undertakings.get(creature.id), activity_of(view, creature).sneaks
        yield Piece(id, "sheets.present", (*args, *rights, dialogs), inner if mine else inner[:1])
    else:
        made = (each for each in view.lasting if each.source == creature.id and each.duration != Duration())
        listed = listing(view, basis, page.tab, page.group, page.unfolded), [(each.id, each.name) for each in made]
        yield Piece(id, "listings.page", (basis.creature, page, *listed, mine, dialogs))


def _sheet(seated: Seated) -> Iterator[Piece]:
    view, viewer, creature = seated.view, seated.viewer, seated.selected
    if seated.several:
        yield Piece("sheet-several", "sheets.several", ([(each.id, each.name) for each in seated.several],))
    elif creature:
        yield from _of_a_creature(seated, creature)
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
        if selected and (view.effects or selected.is_hazard)
        else bool(view.creatures)
    )
    basis = selected and (basis_of(view, selected), selected.actions_left)
    return seated.focus, basis, others, _lasting(view), seated.table


def _followed(seated: Seated) -> object:
    view = seated.view
    return view.creatures if seated.focus.selected in view.areas else followed(view, seated.selected)


SHEET: Layer[Seated] = Layer(_sheet, _for_the_sheet, follows=_followed)
