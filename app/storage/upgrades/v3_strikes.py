"""The dice of a trait such as `sneak-attack-2d6` are a rule of the Strike."""

import re

from app.storage.upgrades.upgrade import Data, Upgrade

upgrade = Upgrade()
_TRAIT = re.compile(r"sneak-attack-([1-9]?)d([1-9]\d?)")


@upgrade.shape("Strike")
def _(strike: Data) -> None:
    found = list(filter(None, map(_TRAIT.fullmatch, strike["traits"])))
    if found:
        strike["traits"] = [each for each in strike["traits"] if each not in {match[0] for match in found}]
        rule = {"kind": "add-dice", "name": "Sneak Attack", "when": ["target:condition:off-guard"]}
        strike["rules"] = [rule | {"damage": "1d6 precision", "times": int(found[0][1] or 1), "die": int(found[0][2])}]
