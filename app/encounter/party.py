"""The party between encounters: what each of them carries from one to the next."""

from collections.abc import Iterable
from typing import Protocol

from app.encounter.board import effects_on
from app.encounter.effect import Effect
from app.encounter.sheet import Sheet
from app.encounter.state import Encounter, in_order
from app.rules.durations import Duration
from app.rules.value import Id, Value

_OF_ONE_FIGHT = {"grabbed", "restrained", "immobilized", "prone", "off-guard", "hidden", "undetected", "fleeing"}


class Member(Value):
    """One of the party. It keeps its id from encounter to encounter."""

    id: Id
    sheet: Sheet
    effects: tuple[Effect, ...] = ()
    dead: bool = False


def _travels(effect: Effect) -> bool:
    """Not what hangs on a turn, a place or another creature."""
    lasts = effect.duration
    by_the_clock = lasts == Duration(rounds=lasts.rounds, minutes=lasts.minutes, until=lasts.until, text=lasts.text)
    return by_the_clock and not effect.area and not (effect.conditions and effect.conditions.keys() <= _OF_ONE_FIGHT)


def members_in(state: Encounter) -> list[Member]:
    return [
        Member.model_construct(
            id=each.id,
            sheet=state.sheet_of(each),
            effects=tuple(filter(_travels, effects_on(state, each))),
            dead=each.dead,
        )
        for each in in_order(state.creatures)
        if each.in_party
    ]


class Someone(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def seat(self) -> Id | None: ...


def counterpart(id: Id, sheet: Someone, among: Iterable[tuple[Id, Someone]]) -> Id | None:
    """The same character: by its id, or else by its name, unless two different players have them."""
    others = dict(among)
    if id in others:
        return id
    named = (key for key, other in others.items() if other.name.casefold() == sheet.name.casefold())
    return next((key for key in named if len({sheet.seat, others[key].seat} - {None}) < 2), None)
