"""What lasts on a creature or on the board, in words and icons."""

from typing import NamedTuple

from app.encounter.board.conditions import effects_by_target
from app.encounter.model.effect import Effect, Lasting
from app.encounter.model.state import Encounter, Same, remembered
from app.encounter.text.descriptions import duration_words
from app.encounter.text.sentences import effect_name
from app.i18n import _, language, term
from app.rules.checks.conditions import CONDITIONS
from app.rules.value import Id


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
