"""The one way in which damage reaches a creature, whatever its source."""

from collections.abc import Sequence
from typing import Any

from app.encounter.checks.rolls import marked
from app.encounter.damage.dying import drop
from app.encounter.damage.persistent import persistent_by_type, start_persistent
from app.encounter.damage.rolling import roll_damage
from app.encounter.damage.summary import tally
from app.encounter.draft import Draft
from app.encounter.effects.lasting import give_condition, lower_condition
from app.encounter.effects.timers import happened
from app.encounter.model.creature import Creature
from app.encounter.model.event import Facts
from app.encounter.model.frames import Hurting, Running
from app.encounter.model.occasion import NO_OCCASION, Occasion
from app.encounter.model.roll import Rolled
from app.encounter.model.tray import Amendable
from app.encounter.queries.damage_dice import plain_dice
from app.encounter.queries.defences import occasion_of_blow, suffered
from app.encounter.triggers.moments import announce, pauses
from app.rules.checks.damage import Part, SufferedDamage, roll_parts, scaled, shared
from app.rules.checks.dice import parse_damage, parse_formula


def deal(draft: Draft, creature: Creature, rolled: Rolled, occasion: Occasion = NO_OCCASION, **more: Any) -> None:
    strike_home(draft, blow_at(draft, creature, rolled, occasion, **more))


def blow_at(draft: Draft, creature: Creature, rolled: Rolled, occasion: Occasion, **more: Any) -> Hurting:
    id = draft.cup.label("damage", creature.id)
    return Hurting(creature=creature.id, id=id, rolled=rolled, occasion=occasion.but(target=creature.id), **more)


def strike_home(draft: Draft, blow: Hurting) -> None:
    """At once, unless something else must be settled first."""
    if draft.scheduled:
        draft.push(blow)
    else:
        advance_blow(draft, blow)


def deal_dice(
    draft: Draft, creature: Creature, damage: str, occasion: Occasion = NO_OCCASION, *, private: bool = False
) -> None:
    """Dice that nothing adds to, such as a hazard's or a poison's."""
    dice = plain_dice(parse_damage(damage))
    roller = draft.creatures.get(occasion.origin or "")
    deal(draft, creature, roll_damage(draft, dice, occasion, roller, known=not private), occasion, private=private)


def deal_amount(draft: Draft, creature: Creature, parts: Sequence[Part], **more: Any) -> None:
    deal(draft, creature, Rolled(parts=tuple(parts)), **more)


def advance_blow(draft: Draft, blow: Hurting) -> None:
    creature = draft.creatures[blow.creature]
    if blow.rolled.parts:
        taken = suffered(draft, blow, draft.cup.amendments_to(blow.id))
        occasion = occasion_of_blow(draft, blow, taken)
        if taken.total and pauses(draft, blow, "would-take-damage", creature, occasion):
            return
        drops = creature.hp and taken.total >= creature.hp + creature.temporary_hp
        if drops and pauses(draft, blow, "would-drop", creature, occasion):
            return
        _tell(draft, creature, blow, taken)
        if taken.total:
            _land(draft, creature, blow, taken.total, occasion)
        negated = not taken.total and any(part.amount for part in blow.rolled.parts)
    else:
        occasion, negated = blow.occasion, False
    for formula, share in () if negated else blow.rolled.persistent:
        start_persistent(draft, creature, parse_formula(formula), share, private=blow.private)
    if blow.hits and occasion.facts.get("damage:amount"):
        _report_damage(draft, blow)
    wounds = {name: value for name, value in occasion.facts.items() if name.startswith("damage:")}
    for hit in blow.hits:
        if attacker := draft.creatures.get(hit.origin or ""):
            announce(draft, "hits", attacker, hit.stating(wounds))


def _report_damage(draft: Draft, blow: Hurting) -> None:
    """To the steps whose Strike this was."""
    for place, frame in reversed([*enumerate(draft.pending.frames)]):
        if isinstance(frame, Running) and (frame.creature, frame.struck) == (blow.occasion.origin, blow.creature):
            draft.replace_frame(place, frame.but(damaged=True))
            return


def _tell(draft: Draft, creature: Creature, blow: Hurting, taken: SufferedDamage) -> None:
    def facts(rolled: Rolled) -> Facts:
        more = {"sources": rolled.sources} if rolled.sources else {}
        return {
            "rolled": rolled.formula,
            "parts": [list(part[:3]) for part in rolled.parts],
            **more,
            **marked(rolled.typed),
        }

    shown: Facts = facts(blow.rolled.known or blow.rolled) | ({"notes": taken.notes} if creature.in_party else {})
    kinds = ", ".join(kind for kind, amount in taken.by_type.items() if kind and amount)
    whole = facts(blow.rolled) | {"notes": taken.notes}
    draft.tell("damaged", creature, gm=whole, amount=taken.total, damage_type=kinds, roll=blow.id, **shown)
    draft.cup.amendables.append(Amendable(id=blow.id, subject="damage", creature=creature.id))


def _land(draft: Draft, creature: Creature, blow: Hurting, amount: int, occasion: Occasion) -> None:
    happened(draft, creature, "damaged")
    creature, was_up = draft.creatures[creature.id], creature.hp != 0
    lost = amount if creature.hp is None else min(amount, creature.hp + creature.temporary_hp)
    tally(draft, creature, occasion.origin, lost)
    cushioned = min(creature.temporary_hp, amount)
    hp = None if creature.hp is None else max(0, creature.hp - amount + cushioned)
    creature = draft.change(creature, temporary_hp=creature.temporary_hp - cushioned, hp=hp)
    dropped = creature.hp == 0 and amount > cushioned
    if dropped:
        nonlethal = any("nonlethal" in part.tags for part in blow.rolled.parts)
        drop(
            draft, creature, critical=blow.critical, nonlethal=nonlethal, outright=bool(occasion.facts["damage:kills"])
        )
    elif creature.hp != 0:
        lower_condition(draft, creature, "unconscious")
    if blow.knocks_prone and not draft.creatures[creature.id].dead:
        give_condition(draft, creature, "prone")
    announce(draft, "took-damage", draft.creatures[creature.id], occasion)
    if dropped and was_up:
        announce(draft, "dropped", draft.creatures[creature.id], occasion)


def suffer_persistent(draft: Draft, creature: Creature, only: str | None = None) -> None:
    """All of it is one blow."""
    effects = [worst for worst, *_rest in persistent_by_type(draft, creature, only)]
    if effects and not creature.dead:
        formulas = [formula for each in effects for formula in parse_damage(each.persistent or "")]
        halved = [each.halved for each in effects for _formula in parse_damage(each.persistent or "")]
        parts = roll_parts(formulas, draft.dice(draft.cup.label("persistent", creature.id)), None)
        parts = [
            part._replace(amount=scaled(part.amount, 0.5 if half else 1))
            for part, half in zip(parts, halved, strict=True)
        ]
        words = ", ".join(shared(str(each), 0.5 if half else 1) for each, half in zip(formulas, halved, strict=True))
        rolled = Rolled(parts=tuple(parts), formula=words)
        deal(
            draft,
            creature,
            rolled.but(known=rolled.but(formula=None)) if any(each.private for each in effects) else rolled,
        )
