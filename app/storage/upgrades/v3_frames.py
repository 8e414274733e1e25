"""An action kept its own list of who had been offered a reaction. An offering above it does that now."""

import re

from app.storage.upgrades.upgrade import Data, Upgrade

upgrade = Upgrade()


def _occasion(origin: str, name: str, traits: list[str], facts: Data, target: str | None = None) -> Data:
    return {"origin": origin, "target": target, "item": {"name": name, "traits": traits}, "facts": facts}


def _rolled(parts: list[list[object]], traits: list[str], **more: object) -> Data:
    tags = [each for each in traits if each not in {part[1] for part in parts}]
    return {"parts": [[*part, tags, part[2] != "splash"] for part in parts], **more}


def _moving(frame: Data) -> tuple[str, Data]:
    return "leaving", _occasion(frame["creature"], frame["action"], ["move"], {})


def _striking(frame: Data) -> tuple[str, Data]:
    del frame["declined"], frame["disrupts"]  # a Strike that could disrupt was never paused
    facts = {"item:ranged": frame.pop("ranged"), "item:type": ["strike"]}
    return "action-begins", _occasion(frame["creature"], frame["strike"], ["attack"], facts, frame["target"])


def _acting(frame: Data) -> tuple[str, Data]:
    del frame["declined"]
    activity, over = frame["activity"], frame["stage"] == "over"
    formula, traits = activity["damage"], activity["traits"]
    tags = [*traits, *["area"] * bool(activity["area"]), *["magical", "spells"] * bool(activity["rank"])]
    listed = re.split(r"\s*,\s*|\s+plus\s+|(?<=[^\W\d_])\s*\+\s*", formula or "")
    persistent = [[each, 1] for each in listed if "persistent" in each.lower()]
    rolled = _rolled(frame["damage"], tags, persistent=persistent)
    frame["damage"] = rolled | {"formula": formula, "known": rolled} if formula else None
    if frame["left"]:
        frame |= {"stage": "resolving", "offered": []}
    return "action-ends" if over else "action-begins", _occasion(frame["creature"], activity["name"], traits, {})


def _hurting(frame: Data) -> tuple[str, Data]:
    old, traits = dict(frame), frame["traits"]
    facts = {"damage:type": old["damage_type"].split(", "), "damage:amount": old["amount"]}
    occasion = _occasion(old["attacker"], "Strike", ["attack", *traits], facts, old["creature"])
    rolled = _rolled(old["parts"], traits, formula=old["rolled"], typed=old["typed"])
    known = old["known_parts"] and _rolled(old["known_parts"], traits, formula=old["rolled"])
    frame.clear()
    frame |= {"frame": "hurting", "creature": old["creature"], "id": f"damage/{old['creature']}/0"}
    frame |= {"rolled": rolled | {"known": known}, "occasion": occasion, "critical": old["critical"]}
    frame["offered"] = [old["creature"]]
    return "would-take-damage", occasion


_UPGRADES = {"moving": _moving, "striking": _striking, "acting": _acting, "hurting": _hurting}


@upgrade.shape("Pending")
def _(pending: Data) -> None:
    old: list[Data] = pending["frames"]
    frames: list[Data] = []
    for frame, above in zip(old, [*old[1:], {}], strict=False):
        frames.append(frame)
        if frame["frame"] == "prompt":
            continue
        moment, occasion = _UPGRADES[frame["frame"]](frame)
        passed = [*frame.pop("offered")]
        if not passed:
            continue
        frame["after"] = moment
        if above.get("kind") == "consent":
            continue
        offering = {"frame": "offering", "creature": frame["creature"], "moment": moment, "occasion": occasion}
        if above.get("kind") in ("reaction", "block"):
            name = "Shield Block" if above["kind"] == "block" else "Reactive Strike"
            offering["offered"] = f"{passed.pop()}/{name.lower().replace(' ', '-')}/"
            above |= {"name": name, "trigger": moment, "subject": frame["creature"]}
        frames.append(offering | {"passed": [*passed, *frame.get("declined", ()), *frame.get("reacted", ())]})
    pending["frames"] = frames
