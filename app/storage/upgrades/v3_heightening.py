"""A higher rank's targets and darkness are among the other things that it changes."""

from app.storage.upgrades.upgrade import Data, Upgrade

upgrade = Upgrade()

_AIM = "origin", "direction", "toward", "corner", "elevation"
"""What the area of a spell that is being cast has besides its shape."""


@upgrade.shape("Ability")
def _(ability: Data) -> None:
    if not (heighten := ability["heighten"]):
        return
    for rank, count in heighten.pop("targets").items():
        heighten["fixed"].setdefault(rank, {})["aim"] = count
    for rank, obscures in heighten.pop("obscures").items():
        if ability["area"]:
            area = {name: value for name, value in ability["area"].items() if name not in _AIM}
            heighten["fixed"].setdefault(rank, {})["area"] = area | {"obscures": obscures}
