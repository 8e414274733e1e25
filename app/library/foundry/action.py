"""A Foundry creature's actions, reactions and passive abilities."""

import re
from typing import Any, Literal

from app.encounter.model.ability import Ability
from app.encounter.model.passage import Passage
from app.encounter.model.targeting import AreaShape
from app.library.foreign import Foreign
from app.library.foundry import prose
from app.library.foundry.effects import with_variant
from app.library.foundry.grammar.buttons import with_buttons
from app.library.foundry.grammar.limits import frequency, recharge_in
from app.library.foundry.grammar.plan import Plan
from app.library.foundry.grammar.reading import read_all
from app.library.foundry.grammar.script import Script
from app.library.foundry.items import FoundryItem, FoundryTraits, Valued
from app.library.foundry.markup import passages
from app.library.foundry.stat_block import NOBODY, Block, html_of

_PERIODS = {"PT1M": "minute", "PT10M": "10 minutes", "PT1H": "hour", "PT24H": "day"}
_ONE_OF = re.compile(r"(?<=<p>)[\w ]{1,60} in one of (?:two|three|four) ways\.")
_A_WAY = re.compile(
    r"<li>(?:<p>)?<strong>([\w ]{1,30})</strong> ?(?:\(([a-z, -]*)\))?[; ]*(.{1,1000}?)</li>", re.DOTALL
)


class _Frequency(Foreign):
    max: int = 1
    per: str = "day"


class _Action(Foreign):
    actionType: Valued[Literal["action", "reaction", "free", "passive"]]
    actions: Valued[int | None] = Valued[int | None](value=None)
    description: Valued[str] = Valued[str](value="")
    traits: FoundryTraits = FoundryTraits()
    frequency: _Frequency | None = None

    def limit(self) -> dict[str, Any]:
        often = self.frequency
        return (often and frequency(f"{often.max} times per {_PERIODS.get(often.per, often.per)}")) or {}


def _aura(item: FoundryItem, traits: list[str], description: tuple[Passage, ...]) -> AreaShape | None:
    """Many auras have no rule element, and only open with their radius."""
    radii = [rule.get("radius") for rule in item.rules if rule.get("key") == "Aura"]
    written = re.match(r"(\d{1,3})(?: feet|-foot emanation)", prose.plain(description)) if "aura" in traits else None
    feet = int(written[1]) if written else radii[0] if radii else None
    return AreaShape(shape="emanation", feet=feet) if isinstance(feet, int) and 5 <= feet <= 500 else None


def _rules(plan: Plan, *, passive: bool) -> dict[str, Any]:
    """A passive is never used, so all that is made of its text is buttons."""
    fields = prose.as_fields(read_all(plan.but(doubted=passive)))
    if passive:
        return {
            "aim": "self",
            "passive": True,
            "traits": plan.traits,
            "description": tuple(each.but(accounted_for=False) for each in fields["description"]),
        }
    return {"recharge": recharge_in(plan.fields["name"], fields["text"] or "")} | fields


def alternatives_in(item: FoundryItem) -> list[FoundryItem]:
    """“…in one of two ways”, and a list of them: an item for each, with what is said of them all."""
    html = html_of(item)
    opening, ways = _ONE_OF.search(html), _A_WAY.findall(html)
    if not opening or not 2 <= len(ways) == html.count("<li") <= 6 or item.rules or item.system.get("frequency"):
        return []
    shared = _A_WAY.sub("", html.replace(opening[0], ""))
    if "<strong>" in shared:
        return []
    traits = _Action(**item.system).traits.value
    return [
        item.but(name=with_variant(item.short_name, name)).with_system(
            description={"value": f"<p>{words}</p>{shared}"},
            traits={"value": [*dict.fromkeys((*traits, *re.findall(r"[a-z-]+", own)))]},
        )
        for name, own, words in ways
    ]


def read_action(item: FoundryItem, block: Block = NOBODY) -> Ability:
    action = _Action(**item.system)
    html, kind, traits = action.description.value, action.actionType.value, action.traits.kept()
    description = with_buttons(passages(html), None)
    aura = _aura(item, traits, description) if kind == "passive" else None
    traits += ["aura"] * (bool(aura) and "aura" not in traits)
    plan = Plan(
        Script(description, block), tuple(traits), is_aura=bool(aura), area=aura, fields={"name": item.short_name}
    )
    fields = _rules(plan, passive=kind == "passive" and not aura)
    cost = {"actions": (action.actions.value or 1) if kind == "action" else 0, "reaction": kind == "reaction"}
    return prose.ability_of({"name": item.short_name, **cost, **fields, **action.limit()}, plan)
