"""What lasts on a creature or on the board, in words and icons."""

from collections.abc import Sequence
from typing import NamedTuple

from app.encounter.board.conditions import effects_by_target
from app.encounter.model.effect import Effect, Lasting
from app.encounter.model.state import Encounter, Same, as_before, remembered
from app.encounter.text.durations import duration_words
from app.encounter.text.naming import effect_name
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
    bookkeeping: bool = False
    """A mere immunity, or a note that something was used. Only the sheet lists it."""
    is_made: bool = False
    """A creature's ability made it, and that may have dice for later."""
    only_marks: bool = False
    """It has no rule that the engine applies."""


class Mark(NamedTuple):
    """An icon on a token or a portrait. Without a picture, it counts those that did not fit."""

    picture: str | None
    value: int | None = None
    condition: bool = False


def _urgency(effect: Effect) -> tuple[bool, bool]:
    """Only the first few fit on a token."""
    return "dying" not in effect.conditions, not (effect.conditions or effect.persistent)


def badge(view: Encounter, lasting: Lasting) -> Badge:
    timed_by = (view.creatures.get(timer.creature or "") for timer in lasting.timers)
    return _badge(view, Same(lasting), *(each and (each.name, each.id == view.combat.active) for each in timed_by))


@remembered(lambda view: (view.for_players, language.get()), keep=512)
def _badge(view: Encounter, same: Same, *_rests_on: object) -> Badge:
    [lasting] = same.values
    assert isinstance(lasting, Lasting)
    found = Badge(lasting.id, effect_name(lasting), duration_words(view, lasting), lasting.private)
    if not isinstance(lasting, Effect):
        return found._replace(is_made=bool(lasting.source))
    applies = lasting.conditions or lasting.beyond_conditions or lasting.marks or lasting.affliction
    found = found._replace(
        is_made=bool(lasting.source) and not (lasting.bare or lasting.blocks), only_marks=not applies
    )
    marks: list[tuple[str, int | None]] = [
        (name, value if CONDITIONS[name].valued else None) for name, value in lasting.conditions.items()
    ]
    bookkeeping = bool(lasting.blocks) and not (marks or lasting.modifiers or lasting.persistent)
    return found._replace(marks=(*marks, *[("persistent", None)] * bool(lasting.persistent)), bookkeeping=bookkeeping)


def marks_of(worn: Sequence[Badge], room: int) -> list[Mark]:
    """Each condition at its highest value, and then one icon for all other effects."""
    values: dict[str, int] = {}
    for name, value in (mark for each in worn for mark in each.marks):
        values[name] = max(value or 0, values.get(name, 0))
    marks = [Mark(name, value or None, condition=True) for name, value in values.items()]
    if others := sum(not each.marks for each in worn):
        marks.append(Mark("sparkles"))
    if len(marks) > room:
        marks[room - 1 :] = [Mark(None, len(values) + others - room + 1)]
    return marks


@remembered(lambda view: view.creatures.lineup)
def _names(view: Encounter) -> frozenset[tuple[Id, str]]:
    return as_before(view, frozenset((each.id, each.name) for each in view.creatures.values()))


@remembered(lambda view: (view.for_players, language.get()), keep=512)
def _worn(view: Encounter, id: Id, *_rests_on: object) -> tuple[Badge, ...]:
    """Without their ids, so that an aura's is the same each time that it is entered."""
    effects = sorted(effects_by_target(view)[id], key=_urgency)
    return tuple(each._replace(id="") for effect in effects if not (each := badge(view, effect)).bookkeeping)


def worn_by(view: Encounter, id: Id) -> tuple[Badge, ...]:
    """What is worth showing on a creature's token and in the order."""
    effects = effects_by_target(view).get(id)
    worn = _worn(view, id, Same(*effects), _names(view), view.combat.active) if effects else ()
    if undertaking := view.undertakings.get(id):
        progress = _("{spent} of {needed} actions").format(spent=undertaking.spent, needed=undertaking.needed)
        return *worn, Badge(id, term(undertaking.activity.name), progress)
    return worn
