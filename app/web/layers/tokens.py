"""The layer of tokens."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from app.encounter.board.view import Health, health
from app.encounter.model.creature import Creature
from app.encounter.model.sheet import Side
from app.i18n import language
from app.rules.space.space import SIDES, Point, Size
from app.rules.value import Id
from app.web.layers.badges import badges
from app.web.layers.map import Shown
from app.web.render.painter import Layer, Piece
from app.web.render.templates import fragment

_DEPTH = {size: -side for size, side in SIDES.items()} | {"tiny": 0}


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


TOKEN_LAYERS: dict[str, Layer[Shown]] = {"tokens": Layer(_tokens)}
