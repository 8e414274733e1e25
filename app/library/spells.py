"""The built-in spells. Adding one takes an entry in spells.toml and no code."""

import tomllib
from pathlib import Path

from app.encounter.ability import Ability


def _read() -> tuple[Ability, ...]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    spells = []
    for name, entry in sorted(entries.items()):
        traits = [*entry.pop("components", ["concentrate", "manipulate"]), *entry.pop("traits", [])]
        spells.append(Ability.model_validate({"name": name, "actions": 2, "traits": traits, **entry}))
    return tuple(spells)


SPELLS = _read()
