"""What an effect did by a flag, it does by rules."""

from app.storage.upgrades.upgrade import Data, Upgrade

upgrade = Upgrade()


def _circumstance(to: str, value: int | str, *when: object) -> Data:
    return {"kind": "modify", "to": to, "value": value, "type": "circumstance", "when": list(when)}


_STANDING = {"not": "self:condition:prone"}
_BEHIND_SOMETHING = {"or": ["self:cover", _STANDING]}
_RULES: dict[str, list[Data]] = {
    "grants_flight": [{"kind": "grant-speed", "way": "fly", "feet": "max(20, @self.speed)"}],
    "raises_shield": [
        {"kind": "set-fact", "fact": "shield-raised"},
        _circumstance("ac", "@self.shield.bonus", "self:shield"),
    ],
    "takes_cover": [
        {"kind": "set-fact", "fact": "taking-cover"},
        _circumstance("ac", 2, _STANDING),
        _circumstance("ac", 4, {"or": ["self:cover", {"and": ["self:condition:prone", "item:ranged"]}]}),
        _circumstance("reflex", "2 + 2 * @self.cover", "item:area", _BEHIND_SOMETHING),
        _circumstance("stealth", "2 + 2 * @self.cover", {"not": "action:sneak"}, _BEHIND_SOMETHING),
    ],
}


@upgrade.shape("EffectRules")
def _(effect: Data) -> None:
    luck = effect.pop("fortune")
    effect["rules"] = [rule for flag, rules in _RULES.items() if effect.pop(flag) for rule in rules]
    effect["rules"] += [{"kind": "roll-twice", "to": "check", "luck": luck}] if luck else []
    if "duration" in effect and _RULES["raises_shield"][0] in effect["rules"]:
        duration = effect["duration"]
        duration |= {"until": [*duration["until"], "fight-ends"], "source_conscious": effect["source"] is not None}


@upgrade.shape("Ability")
def _(ability: Data) -> None:
    """Sure strike was for any check, and a monster's failed Grab ended anyone's hold."""
    effect = ability["effect"]
    if ability["name"] == "Sure Strike" and effect and ability["rank"]:
        ignored = ({"kind": "ignore", "to": "attack", "what": what} for what in ("circumstance", "flat-check"))
        effect["rules"] = [{"kind": "roll-twice", "to": "attack"}, *ignored]
        ability["duration"]["until"] = ["attack-roll"]
        ability |= {"immunity_minutes": 10, "text": None}
    for outcome in ability["outcomes"].values():
        if outcome["lowers"].keys() == {"grabbed", "restrained"}:
            outcome["lowers_from"] = "user"


@upgrade.shape("Event")
def _(event: Data) -> None:
    for facts in filter(None, (event["facts"], event["public"])):
        if facts.pop("reactive_strike", False):
            facts["name"] = "Reactive Strike"
