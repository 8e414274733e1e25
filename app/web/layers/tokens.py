"""The layer of tokens."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import cast

from app.encounter.model.creature import Creature
from app.encounter.model.state import for_each
from app.i18n import language
from app.rules.space.space import SIDES, Point, Size
from app.web.layers.badges import Badge, Mark, marks_of, worn_by
from app.web.layers.looks import Look, look_of, names_in, outdated
from app.web.layers.map import Shown
from app.web.render.painter import Drawn, Layer, Piece
from app.web.render.templates import fragment

_DEPTH = {size: -side for size, side in SIDES.items()} | {"tiny": 0}


@lru_cache(maxsize=4_096)
def _unplaced_token(spoken: str, look: Look, marks: tuple[Mark, ...], *more: object) -> str:
    """With marks for its square, which no escaped name can hold. A move then renders nothing."""
    return fragment("tokens.token", f"token-{look.id}", look, SIDES[look.size], list(marks), *more)


def _token(id: str, creature: Creature, worn: tuple[Badge, ...], *more: object) -> str:
    look = look_of(creature)
    marks = () if look.dead or look.away else tuple(marks_of(worn, room=3 if SIDES[look.size] == 1 else 5))
    return _unplaced_token(language.get(), look, marks, *more).replace("<at>", "{},{}".format(*creature.at))


@lru_cache(maxsize=4_096)
def _foot(at: Point, size: Size) -> tuple[Point, ...]:
    """The bottom row of a space, where its name is written."""
    return tuple((at[0] + step, at[1] + SIDES[size] - 1) for step in range(SIDES[size]))


def _height(creature: Creature) -> tuple[bool, bool, int, int]:
    """Hazards and the dead lie underneath, and small creatures on top of big ones."""
    return not creature.is_hazard, not creature.dead, _DEPTH[creature.size], creature.serial


def _tokens(shown: Shown) -> Iterator[Piece]:
    view = shown.view
    names, active = names_in(view), view.combat.active
    # How many have their name in each square.
    sharing: dict[Point, int] = {}
    for creature in sorted(view.creatures.values(), key=_height):
        id, earlier = creature.id, 0
        if not (creature.dead or creature.is_hazard):
            foot = _foot(creature.at, creature.size)
            earlier = sharing.get(foot[0], 0)
            for square in foot:
                sharing[square] = earlier + 1
        yield Piece("token-" + id, _token, (creature, worn_by(view, id), names[id], id == active, earlier))


def _foot_of(creature: Creature) -> tuple[Point, ...]:
    return _foot(creature.at, creature.size)


def _moved(shown: Shown, before: Shown, drawn: Mapping[str, Drawn]) -> dict[str, Piece] | None:
    """Only the movers' tokens change, unless one's name shares a square with another's, or did."""
    view = shown.view
    changed = outdated(view, before.view, drawn, "token-")
    pairs = [cast(tuple[Creature, Creature], (drawn[id].piece.args[0], now.args[0])) for id, now in changed.items()]
    if not (ways := [{*_foot_of(was), *_foot_of(now)} for was, now in pairs if was.at != now.at]):
        return changed
    crossed, feet = set[Point]().union(*ways), for_each(view, view.creatures, _foot_of, _foot_of).values()
    apart = len(crossed) == sum(map(len, ways)) and sum(map(crossed.isdisjoint, feet)) == len(feet) - len(ways)
    return changed if apart else None


TOKEN_LAYERS: dict[str, Layer[Shown]] = {"tokens": Layer(_tokens, moved=_moved)}
