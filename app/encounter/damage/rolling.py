"""Rolling damage, and doubling or halving it."""

from collections.abc import Collection, Sequence

from app.encounter.draft import Draft
from app.encounter.model.creature import Creature
from app.encounter.model.occasion import Occasion
from app.encounter.model.roll import Rolled
from app.encounter.queries.damage_dice import DamageDice
from app.encounter.queries.modifiers import total
from app.rules.checks.damage import roll_parts, scaled, shared
from app.rules.checks.degrees import stacked


def _tags(occasion: Occasion, types: Collection[str]) -> tuple[str, ...]:
    """A trait that names one of the damage's own types would make its other parts count as that type."""
    stated = {"area": occasion.facts.get("item:area"), "spells": occasion.facts.get("item:rank")}
    return (
        *(each for each in occasion.traits if each not in types),
        *(tag for tag, applies in stated.items() if applies),
    )


def _persistent(dice: DamageDice, *, critical: bool) -> tuple[tuple[str, float], ...]:
    terms = (each for each in dice.dealt if each.formula.category == "persistent" and each.critical == critical)
    return tuple((str(each.formula), 1.0) for each in terms)


def with_critical_persistent(doubled: Rolled, dice: DamageDice) -> Rolled:
    """The persistent damage that only a critical hit brings is not doubled."""
    return doubled.but(persistent=doubled.persistent + _persistent(dice, critical=True))


def roll_damage(
    draft: Draft,
    dice: DamageDice,
    occasion: Occasion,
    roller: Creature | None,
    typed: int | Sequence[int] | None = None,
    *,
    known: bool = True,
) -> Rolled:
    """Before any doubling. Unless the dice are `known`, the players are told only what they came to."""
    label = draft.cup.label(
        "dice", occasion.origin or "", occasion.item.slug if occasion.item else "", occasion.target or ""
    )
    throws, tags = draft.dice(label, roller), _tags(occasion, [each.formula.type for each in dice.dealt])
    now = sorted(
        (each for each in dice.dealt if each.formula.category != "persistent"), key=lambda each: not each.doubles
    )
    main = [each.formula for each in now if each.doubles]
    parts = roll_parts(main, throws, typed) if main else []
    parts += roll_parts([each.formula for each in now if not each.doubles], throws, None)
    weapon = parts[0].type if parts else ""
    parts = [
        part._replace(type=part.type or weapon, tags=tags, doubles=each.doubles)
        for part, each in zip(parts, now, strict=True)
    ]
    persistent = _persistent(dice, critical=False)

    def telling(told: DamageDice) -> Rolled:
        listed = [part for part, each in zip(parts, now, strict=True) if each in told.dealt]
        # A real total has in it all that its roller knows of.
        more = total(told.modifiers) - (0 if typed is None else total(dice.known.modifiers))
        if main and (more or (typed is None and "action:strike" in occasion.facts)):
            listed[0] = listed[0]._replace(amount=max(1, listed[0].amount + more))
        real = throws.typed or typed is not None
        return Rolled(
            parts=tuple(listed), formula=told.words(), sources=told.sources, persistent=persistent, typed=real
        )

    whole = telling(dice)
    if not known:
        return whole.but(known=Rolled(parts=whole.parts))
    return (
        whole
        if dice.known == dice._replace(modifiers=stacked(dice.modifiers))
        else whole.but(known=telling(dice.known))
    )


def with_share(rolled: Rolled, share: float, *tags: str) -> Rolled:
    """Splash, and what a critical hit adds, are never doubled."""
    parts, so_far = [], dict[str, int]()
    for part in rolled.parts:
        # Parts of one type are halved as a sum, or each would be rounded down.
        before, times = so_far.get(part.type, 0), share if part.doubles else min(share, 1)
        so_far[part.type] = before + part.amount
        amount = scaled(before + part.amount, times) - scaled(before, times)
        parts.append(part._replace(amount=amount, tags=(*part.tags, *tags)))
    formula = rolled.formula
    if formula and share != 1:
        listed = formula.split(", ")
        count = len(listed) - sum(not part.doubles for part in rolled.parts)
        formula = ", ".join([shared(", ".join(listed[:count]), share), *listed[count:]]) if count else formula
    persistent = tuple((each, had * share) for each, had in rolled.persistent) if share else ()
    known = rolled.known and with_share(rolled.known, share, *tags)
    return rolled.but(parts=tuple(parts), formula=formula, persistent=persistent, known=known)


def pooled(first: Rolled, second: Rolled) -> Rolled:
    known = pooled(first.known or first, second.known or second) if first.known or second.known else None
    return first.but(
        parts=first.parts + second.parts,
        formula=" + ".join(filter(None, (first.formula, second.formula))) or None,
        sources=tuple(dict.fromkeys(first.sources + second.sources)),
        persistent=first.persistent + second.persistent,
        typed=first.typed or second.typed,
        known=known,
    )
