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
_KEPT_ON_A_NEW_SHEET = (
    "seat", "icon", "portrait", "hidden", "mask", "light", "temporary_hp", "hero_points", "used_today", "rolls_unaided",
    "fast_healing", "regeneration", "deactivated_by",
)  # fmt: skip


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


def renewed(old: Sheet, new: Sheet) -> Sheet:
    """A new character sheet, with the old one's player, portrait, wounds, spent slots and corrections."""
    old, new = old.filled_in(), new.filled_in()
    changes = {name: getattr(old, name) for name in _KEPT_ON_A_NEW_SHEET} | new.model_dump(
        include={"seat", "portrait"}, exclude_none=True
    )
    if old.hp is not None and old.max_hp and new.max_hp:
        changes["hp"] = old.hp and max(1, new.max_hp - (old.max_hp - old.hp))
    spent = {rank: most - old.slots.get(rank, 0) for rank, most in old.max_slots.items()}
    changes["slots"] = {rank: max(0, most - spent.get(rank, 0)) for rank, most in new.max_slots.items()}
    if new.focus and old.focus is not None:
        changes["focus"] = max(0, new.focus - (old.max_focus - old.focus))
    if old.shield and new.shield and old.shield.but(hp=0) == new.shield.but(hp=0):
        changes["shield"] = old.shield
    corrected = {strike.name: strike for strike in old.strikes if not strike.unchecked}
    changes["strikes"] = tuple(
        corrected[each.name].but(bonus=each.bonus, damage=each.damage)
        if each.unchecked and each.name in corrected
        else each
        for each in new.strikes
    )
    chosen = {reaction.label: reaction for reaction in old.reactions}
    changes["reactions"] = tuple(({each.label: each for each in new.reactions} | chosen).values())
    listed = {each.stem for each in new.abilities}
    home_made = (each for each in old.abilities if each.stem not in listed and each.rank is None and not each.passive)
    return new.but(**changes, abilities=(*new.abilities, *home_made))
