"""An outcome lowers a condition by 1 to 99. One that lowered by less than nothing could raise it past 99."""

from app.storage.upgrades.upgrade import Data, Upgrade

upgrade = Upgrade()


@upgrade.shape("Outcome")
def _(outcome: Data) -> None:
    outcome["lowers"] = {name: min(by, 99) for name, by in outcome["lowers"].items() if by > 0}


@upgrade.shape("Effect")
def _(effect: Data) -> None:
    effect["conditions"] = {name: min(value, 99) for name, value in effect["conditions"].items()}
