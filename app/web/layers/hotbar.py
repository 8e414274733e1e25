"""The hotbar: what the acting creature can do, and whose turn it is."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from app.encounter.board.conditions import conditions
from app.encounter.board.sight import party
from app.encounter.board.view import ONLOOKER, Viewer
from app.encounter.effects.minions import bound, may_be_commanded, minions_of
from app.encounter.model.creature import Creature
from app.encounter.model.state import Encounter, remembered
from app.encounter.queries.exploring import marching_order
from app.encounter.text.naming import shown_name
from app.rules.value import Id
from app.web.layers.looks import look_of
from app.web.layers.seated import Seated
from app.web.render.arrangement import arranged
from app.web.render.painter import Layer, Piece, kept
from app.web.render.readouts import Basis, basis_of, deeds, followed
from app.web.render.short_names import short_name
from app.web.render.spell_groups import spell_groups
from app.web.render.templates import fragment


def actor_of(view: Encounter, viewer: Viewer, selected: Creature | None) -> Creature | None:
    """Whose actions are offered: the selection, else whoever's turn it is, else a player's own character."""
    for creature in (selected, view.creatures.get(view.combat.active or "")):
        if creature and viewer.controls(creature):
            return creature
    return (
        None
        if viewer.is_gm
        else next((each for each in party(view) if each.seat == viewer.seat and not each.bond), None)
    )


@remembered(lambda state: None, keep=32)
def _choices(view: Encounter, basis: Basis, sustainable: tuple[tuple[str, Id], ...], *more: object) -> Markup:
    """The bar's buttons, which are not drawn again when only an action is spent."""
    prone = "prone" in conditions(view, basis.creature)
    offered = deeds(view, basis), arranged(view, basis), spell_groups(view, basis)
    return Markup(fragment("bar.choices", basis.creature, prone, dict(sustainable), *offered, *more))


def _for_the_bar(seated: Seated) -> object:
    view = seated.view
    actor, active = actor_of(view, seated.viewer, seated.selected), view.creatures.get(view.combat.active or "")
    basis = actor and (basis_of(view, actor), actor.actions_left, _sustainable(view, actor), _retinue(view, actor))
    return basis, active and (active.name, active.seat), bool(view.creatures), view.combat, _exploring(seated)


def _exploring(seated: Seated) -> tuple[bool, Id | None]:
    """Whether the table makes use of exploring, and whose drag moves the party."""
    view = seated.view
    if view.combat.round or seated.viewer == ONLOOKER or not any(each.march or each.exploring for each in party(view)):
        return False, None
    return True, next((each.id for each in marching_order(view)), None)


def _sustainable(view: Encounter, actor: Creature) -> tuple[tuple[str, Id], ...]:
    return tuple((each.name, each.id) for each in view.lasting if each.source == actor.id and each.sustainable)


class Follower(NamedTuple):
    id: Id
    name: str
    kind: str
    waits: bool
    """It has yet to be Commanded in this turn."""


def _retinue(view: Encounter, actor: Creature) -> tuple[Follower, ...]:
    """The others who act in its turn: its minions, or its master and itself."""
    leader = view.leader_of(actor)
    minions = minions_of(view, leader.id) if leader.id == actor.id else [actor]
    found = [
        Follower(each.id, _name(each), each.bond.kind, may_be_commanded(view, each)) for each in minions if each.bond
    ]
    return (*found, Follower(leader.id, _name(leader), "master", False)) if leader.id != actor.id else tuple(found)


def _name(creature: Creature) -> str:
    name = shown_name(creature.name)
    return " ".join(short_name(name, personal=True)).strip() if creature.is_hero else name


def _bar(seated: Seated) -> Iterator[Piece]:
    view, viewer = seated.view, seated.viewer
    active = view.creatures.get(view.combat.active or "")
    exploring, leader = _exploring(seated)
    if actor := actor_of(view, viewer, seated.selected):
        turn = view.is_fighting(actor), view.has_the_turn(actor)
        more = *turn, actor.id in view.combat.returning, viewer.is_gm, seated.dialogs, _retinue(view, actor)
        choices = _choices(view, basis_of(view, actor), _sustainable(view, actor), *more, actor.id == leader)
        left = actor.actions_left, actor.reaction_ready
        yield Piece(f"actor-{actor.id}", kept("bar.actor"), (look_of(actor), _name(actor), *left, *turn))
        yield Piece(f"actions-{actor.id}", "bar.actions", (actor.id, choices))
    whose = active and (active.id, _name(active), viewer.controls(active))
    now = view.combat.round, whose, viewer.is_gm, bool(view.creatures)
    yield Piece("turn", "bar.turn", (*now, exploring, leader, seated.dialogs))


def _followed(seated: Seated) -> object:
    view = seated.view
    return followed(view, actor_of(view, seated.viewer, seated.selected)), bound(view)


HOTBAR: Layer[Seated] = Layer(_bar, _for_the_bar, follows=_followed)
