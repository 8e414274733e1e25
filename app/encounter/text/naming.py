"""What creatures, effects, statistics and coins are called, in the viewer's language."""

from collections.abc import Iterable, Mapping

from app.encounter.board.view import UNKNOWN_NAME
from app.encounter.model.belongings import Coins
from app.encounter.model.effect import Effect, Lasting
from app.encounter.model.event import Facts
from app.i18n import N_, _, term, terms
from app.rules.checks.conditions import CONDITIONS, ConditionName
from app.rules.checks.statistics import LABELS

TERMS = {
    "stride": N_("Stride"), "step": N_("Step"), "crawl": N_("Crawl"), "climb": N_("Climb"), "swim": N_("Swim"),
    "fly": N_("Fly"), "burrow": N_("Burrow"), "sneak": N_("Sneak"), "leap": N_("Leap"),
    "burst": N_("burst"), "cone": N_("cone"), "emanation": N_("emanation"), "line": N_("line"),
    "wall": N_("wall"),
    "critical_success": N_("critical success"), "success": N_("success"), "failure": N_("failure"),
    "critical_failure": N_("critical failure"),
}  # fmt: skip
HITS = {
    "critical_success": N_("critical hit"), "success": N_("hit"), "failure": N_("miss"),
    "critical_failure": N_("critical miss"), None: N_("no AC is set, so the GM decides"),
}  # fmt: skip
COINS = {"pp": N_("pp"), "gp": N_("gp"), "sp": N_("sp"), "cp": N_("cp")}


def shown_name(name: str | None) -> str:
    return _("Something") if name is None or name == UNKNOWN_NAME else term(name)


def coin_words(coins: Mapping[str, int] | Coins) -> str:
    counts = dict(coins)
    return ", ".join(f"{counts[coin]:,} {_(word)}" for coin, word in COINS.items() if counts[coin]) or f"0 {_('gp')}"


def loot_words(items: Iterable[tuple[str, int]], coins: Mapping[str, int] | Coins) -> str:
    words = [term(item) + (f" \N{MULTIPLICATION SIGN}{count}" if count > 1 else "") for item, count in items]
    return ", ".join(words + ([coin_words(coins)] if any(dict(coins).values()) else []))


def statistic_words(name: str) -> str:
    """A Lore, or a skill of the GM's own, is written as it was given."""
    return _(LABELS[name]) if name in LABELS else name.replace("-", " ").title()


def condition_words(conditions: Mapping[ConditionName, int], persistent: str | None = None) -> str:
    words = [
        _(CONDITIONS[name].label) + (f" {value}" if CONDITIONS[name].valued else "")
        for name, value in conditions.items()
    ]
    return ", ".join(words + ([_("Persistent {damage}").format(damage=terms(persistent))] if persistent else []))


def avoided_in(facts: Facts) -> str:
    """The conditions that a creature was immune to, or shook off as it gained them."""
    return ", ".join(_(CONDITIONS[name].label).lower() for name in facts["conditions"])


def is_freed(facts: Facts) -> bool:
    """Whether the effect switches off one of its bearer's abilities."""
    return bool(facts.get("blocks")) and not facts.get("immune")


def _blocking(name: str, *, immune: bool) -> str:
    return (_("Immune to {name}") if immune else _("No more {name}")).format(name=term(name))


def effect_name(lasting: Lasting) -> str:
    if not isinstance(lasting, Effect):
        return term(lasting.name)
    if lasting.affliction and lasting.affliction.in_onset:
        return _("{name}, onset").format(name=term(lasting.name))
    if lasting.affliction:
        return _("{name}, stage {stage}").format(name=term(lasting.name), stage=lasting.affliction.stage)
    if lasting.halved:
        return _("{damage}, halved").format(damage=condition_words(lasting.conditions, lasting.persistent))
    if lasting.bare:
        return condition_words(lasting.conditions, lasting.persistent)
    return _blocking(lasting.blocks, immune=lasting.is_an_immunity) if lasting.blocks else term(lasting.name)


def name_in(facts: Facts) -> str:
    """Of the ability or effect that an event is about."""
    if facts.get("blocks"):
        return _blocking(facts["blocks"], immune=facts["immune"])
    if "conditions" in facts:
        return condition_words(facts["conditions"], facts.get("persistent"))
    return term(facts["name"] or "")
