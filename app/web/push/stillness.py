"""Which layers need not even be looked at after a move, with the actions, auras and fog that come with it."""

from collections.abc import Callable
from operator import eq
from typing import Any

from app.encounter.model.collection import differ_only_in, only_modifies
from app.encounter.model.creature import Creature
from app.encounter.model.effect import Effect
from app.encounter.model.state import Encounter
from app.web.layers.landmarks import may_be_at_hand
from app.web.layers.map import Shown
from app.web.layers.seated import Seated

_BY_A_MOVE = "at", "diagonals", "actions_left"


def _has_only_moved(now: Creature | None, before: Creature | None) -> bool:
    return now is not None and before is not None and differ_only_in(_BY_A_MOVE, before, now)


def _is_an_auras(now: Effect | None, before: Effect | None) -> bool:
    """It shows only on its bearer's token, portrait and panels."""
    return now == before or (only_modifies(now) and only_modifies(before))


_ALIKE: dict[str, Callable[[Any, Any], bool]] = {
    "creature": _has_only_moved,
    "effect": _is_an_auras,
    **dict.fromkeys(("explored", "sighting"), lambda now, before: True),
}


def _is_as_before(now: Encounter, before: Encounter) -> bool:
    for kind, part in now.parts.items():
        if part is not (earlier := before.parts[kind]):
            written = part.written_since(earlier.version)
            alike: Callable[[Any, Any], bool] = _ALIKE.get(kind, eq)
            ids = part.keys() | earlier.keys() if written is None else written
            if not all(alike(part.get(id), earlier.get(id)) for id in ids):
                return False
    return True


def setting_of(view: Encounter) -> object:
    """The same object for as long as nothing changes but by moves."""
    known: dict[Any, tuple[Encounter, object]] = view.memory.setdefault(setting_of, {})
    last, setting = known.get(view.for_players, (None, None))
    if last is not view:
        setting = setting if last and _is_as_before(view, last) else object()
        known[view.for_players] = view, setting
    return (setting, setting_of(view.world)) if view.for_players else setting


def _is_bright(shown: Shown) -> bool:
    return shown.view.scene.light == "bright"


STILL_FOR_ALL: dict[str, Callable[[Shown], bool]] = {
    **dict.fromkeys(("ground", "lines", "lights", "shade", "notes"), lambda shown: True),
    **dict.fromkeys(("tiles", "terrain", "walls", "drawings", "landmarks"), lambda shown: not shown.view.scene.fog),
    **dict.fromkeys(("clearly-seen", "dimly-lit", "lit"), _is_bright),
    "handles": lambda shown: not shown.view.areas,
}
STILL_FOR_ONE: dict[str, Callable[[Seated], bool]] = {
    **dict.fromkeys(("status", "chat", "light-levels"), lambda seated: True),
    "at-hand": lambda seated: not may_be_at_hand(seated.view.world),
    "prompts": lambda seated: not seated.view.pending.prompt,
}
