"""Giving a spell, an ability or an item the effects that its document links to."""

import re
from collections.abc import Iterator

from app.encounter.model.ability import Ability
from app.encounter.model.feature import EffectRules, Rule
from app.encounter.model.heightening import Heightening, Raised
from app.encounter.model.passage import Passage
from app.library.foundry import prose
from app.library.foundry.effects import NOT_ALL_READ, ReadEffect, linked_effects, with_variant
from app.library.foundry.elements.bearing import listed
from app.library.foundry.items import FoundryItem
from app.library.foundry.stat_block import html_of
from app.rules.checks.durations import Duration

_LINK = re.compile(r"@UUID\[([^\]]*effects\.[^\]]+)\]")
_GAIN = re.compile(r"\b(?:gain|grant|take|become|transform|grow|deal|resistance|bonus)")
_CASTER_GAINS = re.compile(r"\b[Yy]ou (?:also |then )?(?:[^.]{0,80} and )?(?:gain|get|take)\b")
_LATER = re.compile(
    r"\b(?:when(?! (?:you )?(?:cast|drink))|whenever|if|(?:each|every|next|first) time|at the (?:start|end))\b", re.I
)
_FOR_ANOTHER = re.compile(r"\b(?:[Tt]he (?:first |next )?ally|[Yy]ou summon an?)\b")
_MOST_LINKS, _MOST_FORMS, _MOST_BUTTONS = 16, 16, 10
_TOP_RANK = 10
_NOTHING = EffectRules()
_GIVEN = "(Its effect is on the sheet already, at this rank. Apply only what that lacks.)"
"""Said before the text, which still describes the effect, so that nobody adds its numbers twice."""

ByRank = dict[int | None, ReadEffect]
"""An effect from each rank on at which it changes. What is no spell has the one rank None."""


def _links_in(item: FoundryItem) -> list[str]:
    return list(dict.fromkeys(_LINK.findall(html_of(item))))[:_MOST_LINKS]


def _self_effect(item: FoundryItem) -> str | None:
    match item.system:
        case {"selfEffect": {"uuid": str(uuid)}}:
            return uuid
    return None


def _variants(links: list[str], ability: Ability) -> dict[str, ByRank]:
    """By what tells them apart. A variant that a higher rank first allows has no lower one."""
    found: dict[str, ByRank] = {}
    for rank in range(ability.rank, _TOP_RANK + 1) if ability.rank else [None]:
        for uuid in links:
            for each in linked_effects(uuid, rank, ability.name):
                told_by = each.name.removeprefix(ability.stem).strip(" ()-") if len(links) > 1 else ""
                ranks = found.setdefault(", ".join(filter(None, (told_by, each.variant))), {})
                if not ranks or [*ranks.values()][-1].rules != each.rules:
                    ranks[rank] = each
    return {label: ranks for label, ranks in found.items() if any(each.rules != _NOTHING for each in ranks.values())}


def _topic(rule: Rule) -> object:
    return rule.kind, *(getattr(rule, name, None) for name in ("against", "way", "sense"))


def _joined(worded: EffectRules | None, linked: EffectRules) -> EffectRules:
    """What the text was read to say stays, unless the effect item speaks of the same thing."""
    worded, topics = worded or _NOTHING, set(map(_topic, linked.rules))
    own = (each for each in (*worded.modifiers, *worded.rules) if _topic(each) not in topics)
    return worded.but(
        modifiers=(),
        rules=(*linked.rules, *own)[:30],
        conditions=worded.conditions | linked.conditions,
        persistent=worded.persistent or linked.persistent,
        temporary_hp=linked.temporary_hp or worded.temporary_hp,
    )


def _giving(ability: Ability, label: str, ranks: ByRank) -> Ability:
    (least, first), heighten = next(iter(ranks.items())), ability.heighten or Heightening()
    fixed = dict(heighten.fixed)
    for rank in sorted({*filter(None, ranks), *(rank for rank, each in fixed.items() if each.effect)} - {ability.rank}):
        linked = ranks[max(each for each in ranks if each and each <= max(rank or 0, least or 0))].rules
        effect = _joined(ability.heightened(rank).effect, linked)
        fixed[rank or 0] = fixed.get(rank or 0, Raised()).but(effect=effect)
    worded = ability.text or any(each.text for each in fixed.values())
    whole = all(each.whole for each in ranks.values())
    lasts = ability.duration if ability.duration.but(text=None) != Duration() else first.duration
    lasts = lasts.but(text=lasts.text or first.duration.text) if first.duration.text else lasts
    return ability.but(
        name=with_variant(ability.name, label),
        effect=_joined(ability.effect, first.rules),
        duration=lasts.but(until=tuple(dict.fromkeys((*lasts.until, *first.duration.until)))),
        heighten=heighten.but(fixed=fixed) if fixed else ability.heighten,
        text=prose.note(f"{_GIVEN}\n{ability.text or ''}") if worded or not whole else None,
    )


def _buttons(variants: dict[str, ByRank]) -> Iterator[Passage]:
    for label, ranks in variants.items():
        for rank, each in ranks.items():
            words = ", ".join(filter(None, (label, f"rank {rank}" if len(ranks) > 1 else "")))
            yield Passage(text="\n", accounted_for=True)
            yield Passage(text=with_variant(each.name, words), effect=each.rules, duration=each.duration)


def _with_an_aura(ability: Ability, item: FoundryItem) -> Ability | None:
    """An aura that gives one effect to all of a side who are in it."""
    given = [each for rule in item.rules if rule.get("key") == "Aura" for each in listed(rule.get("effects"))]
    area = ability.area
    if not area or area.effect or ability.check or len(given) != 1 or not isinstance(given[0], dict):
        return None
    whom, effects = given[0].get("affects", "all"), linked_effects(str(given[0].get("uuid")))
    if given[0].get("predicate") or whom not in ("all", "allies", "enemies") or len(effects) != 1:
        return None
    own = bool(given[0].get("includesSelf", whom != "enemies"))
    area = area.but(effect=effects[0].rules.but(temporary_hp=0), affects=whom, include_source=own)
    return None if area.effect == _NOTHING else ability.but(area=area, text=ability.text or NOT_ALL_READ)


def with_linked_effects(ability: Ability, item: FoundryItem, *, at_once: bool = False) -> list[Ability]:
    """A form for each variant, if it is known to go `at_once` on its targets. Otherwise each is a button."""
    own = _self_effect(item)
    applied = any(each != _NOTHING for each in ability.but(description=()).effects)
    if (applied and ability.automation == "full") or not (own or item.rules or _links_in(item)):
        return [ability]
    if aura := _with_an_aura(ability, item):
        return [aura]
    variants = _variants([own] if own else _links_in(item), ability)
    plain = not (ability.check or ability.damage or ability.area or ability.steps or ability.passive)
    from_the_start = {label: ranks for label, ranks in variants.items() if ability.rank in ranks}
    if own and plain and not ability.has_outcomes:
        ability = ability.but(aim="self")
    sure = ability.aim == "self" if own else at_once and _is_gained_at_once(ability, from_the_start)
    if plain and sure and _are_alternatives(from_the_start):
        if len(from_the_start) == 1:
            return [_giving(ability, "", _following(variants, next(iter(from_the_start))))]
        return [_giving(ability, label, ranks) for label, ranks in from_the_start.items()]
    buttons = tuple(_buttons(variants))
    fits = len(buttons) <= 2 * _MOST_BUTTONS and len(ability.description) < 400
    return [ability.but(description=(*ability.description, *buttons)) if fits and not applied else ability]


def _is_gained_at_once(ability: Ability, variants: dict[str, ByRank]) -> bool:
    """Not if the text puts a condition or a time before it, or gives it to anyone but whom the spell is aimed at."""
    text = prose.plain(ability.description).partition("Heightened")[0]
    gain = _GAIN.search(text)
    marks = any(each.marks for ranks in variants.values() for each in ranks.values())
    attacks = any(each.check and each.check.against for each in ability.description)
    if (
        marks
        or attacks
        or (ability.aim != "self" and _CASTER_GAINS.search(text))
        or (len(variants) > 1 and "(◆" in ability.name)
    ):
        return False
    before = text[: gain.end() if gain else None]
    return not (_LATER.search(before) or (ability.only != "allies" and _FOR_ANOTHER.search(before)))


def _following(variants: dict[str, ByRank], label: str) -> ByRank:
    """A lone variant, and then whichever is first offered in its place at a higher rank, as a larger size is."""
    later = {rank: each for other, ranks in variants.items() if other != label for rank, each in ranks.items()}
    return dict(sorted((later | variants[label]).items(), key=lambda pair: pair[0] or 0))


def _are_alternatives(variants: dict[str, ByRank]) -> bool:
    """Several effects may instead be for different creatures or times, unless they are all forms or one's choices."""
    firsts = [next(iter(ranks.values())) for ranks in variants.values()]
    forms = all(any(rule.kind == "form" for rule in each.rules.rules) for each in firsts)
    return 0 < len(firsts) <= _MOST_FORMS and (forms or len({each.name for each in firsts}) == 1)
