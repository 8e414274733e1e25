"""What a creature's token and its portrait in the order both show."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from app.encounter.board.view import Health, health
from app.encounter.model.creature import Creature
from app.encounter.model.sheet import Side
from app.encounter.model.state import Encounter, remembered
from app.encounter.text.naming import shown_name
from app.i18n import language
from app.rules.space.space import Size
from app.rules.value import Id
from app.web.layers.badges import worn_by
from app.web.render.painter import Drawn, Piece
from app.web.render.short_names import ShortName, short_names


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
    colour: int | None
    is_disarmed: bool
    health: Health | None


_LOOKS = attrgetter(*Look._fields[:-1])
_NAMED = attrgetter("id", "name", "side", "seat")


def look_of(creature: Creature) -> Look:
    return Look._make((*_LOOKS(creature), health(creature)))


@remembered(lambda view: (tuple(map(_NAMED, view.creatures.values())), language.get()), keep=4)
def names_in(view: Encounter) -> dict[Id, ShortName]:
    """Only those whom the viewer knows of bear on one another's names."""
    keys = {id: (shown_name(each.name), each.in_party) for id, each in view.creatures.items()}
    short = short_names(set(keys.values()))
    return {id: short[key] for id, key in keys.items()}


def _stirred(view: Encounter, before: Encounter) -> Iterable[Id]:
    """The creatures that may have changed, or whose effects may."""
    creatures = view.creatures.written_since(before.creatures.version)
    effects = view.effects.written_since(before.effects.version)
    if creatures is None or effects is None:
        return view.creatures
    return creatures | {each.effects[id].target for each in (view, before) for id in effects if id in each.effects}


def outdated(view: Encounter, before: Encounter, drawn: Mapping[str, Drawn], prefix: str) -> dict[str, Piece]:
    """Of pieces that begin with a creature and its badges, those in which either has changed, as they are now."""
    found = {}
    for id in sorted(_stirred(view, before)):
        if old := drawn.get(prefix + id):
            now, (was, worn, *rest) = (view.creatures[id], worn_by(view, id)), old.piece.args
            if now[0] is not was or now[1] != worn:
                found[prefix + id] = Piece(prefix + id, old.piece.macro, (*now, *rest))
    return found
