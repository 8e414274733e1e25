"""An outcome lowers a condition by 1 to 99. A negative amount used to raise it, past what could be loaded."""

from app.storage.upgrades.upgrade import Data, Upgrade

upgrade = Upgrade()


@upgrade.shape("Outcome")
def _(outcome: Data) -> None:
    outcome["lowers"] = {condition: min(99, by) for condition, by in outcome["lowers"].items() if by > 0}
