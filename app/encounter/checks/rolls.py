"""Rolling a check, and telling each viewer their own side of it."""

from typing import NamedTuple

from app.encounter.board.conditions import effects_on
from app.encounter.board.detection import detection
from app.encounter.draft import Draft
from app.encounter.effects.timers import happened
from app.encounter.model.creature import Creature
from app.encounter.model.event import Facts
from app.encounter.model.frames import RollChanges, Rolling
from app.encounter.queries.modifiers import ac_modifiers, as_known, position, total
from app.i18n import N_
from app.rules.checks.damage import Part, roll_parts
from app.rules.checks.degrees import Degree, Modifier, degree_of_success, stacked
from app.rules.checks.dice import parse_damage
from app.rules.sight.senses import FLAT_CHECK_DC


class Roll(NamedTuple):
    die: int
    bonus: int
    modifiers: list[Modifier]
    """Not yet stacked, since the GM and the players stack different ones."""
    typed: bool = False

    @property
    def modifier(self) -> int:
        return self.bonus + total(self.modifiers)

    @property
    def known(self) -> "Roll":
        """As the players are told of it. Only its degree is the true one."""
        return self._replace(modifiers=as_known(self.modifiers))

    def against(self, dc: int) -> Degree:
        return degree_of_success(die=self.die, modifier=self.modifier, dc=dc)

    def facts(self) -> Facts:
        facts = {"die": self.die, "total": self.die + self.modifier, "bonus": self.bonus}
        return facts | {"modifiers": named(self.modifiers)} | marked(self.typed)


def named(modifiers: list[Modifier]) -> tuple[tuple[str, int], ...]:
    return tuple(each[:2] for each in stacked(modifiers))


def marked(typed: bool) -> Facts:
    """The fact by which real dice look different in the log."""
    return {"typed": True} if typed else {}


def as_sent(draft: Draft, changes: RollChanges) -> Rolling:
    return Rolling(**changes.fields_of(RollChanges), by_gm=draft.context.sender.is_gm)


def kept(modifiers: list[Modifier], rolling: Rolling) -> list[Modifier]:
    return [each for each in modifiers if each.name not in rolling.drop or (each.private and not rolling.by_gm)]


def roll_check(
    draft: Draft, creature: Creature, bonus: int, modifiers: list[Modifier], dc: int | None, rolling: Rolling
) -> Roll:
    """Fortune and misfortune cancel, and a Hero Point is itself a fortune effect."""
    draft.revealed = True
    luck = {rolling.fortune, *(effect.fortune for effect in effects_on(draft, creature))} - {None}
    dice = [rolling.die] if rolling.die else [draft.roll(20) for _die in range(2 if len(luck) == 1 else 1)]
    roll = Roll(
        (max if "fortune" in luck else min)(dice),
        bonus,
        kept([*modifiers, Modifier(N_("Other"), rolling.bonus)], rolling),
        typed=rolling.die is not None,
    )
    creature = draft.creatures[creature.id]
    if rolling.hero and creature.hero_points and not luck and dc is not None and "failure" in roll.against(dc):
        draft.change(creature, hero_points=creature.hero_points - 1)
        draft.tell("hero_point", creature, die=roll.die, **marked(roll.typed))
        roll = roll._replace(die=draft.roll(20), typed=False)
    happened(draft, creature, "rolls")
    return roll


def passes_flat_check(
    draft: Draft, creature: Creature, dc: int, why: str, die: int | None = None, *, secret: bool = False
) -> bool:
    draft.revealed = True
    typed, die = marked(die is not None), die or draft.roll(20)
    shown = typed if creature.in_party else {}
    draft.tell("flat_check", creature, secret=secret, gm=typed, reason=why, die=die, dc=dc, passed=die >= dc, **shown)
    return die >= dc


def finds_its_mark(
    draft: Draft, creature: Creature, target: Creature, rolling: Rolling, *, secret: bool = False
) -> bool:
    dc = FLAT_CHECK_DC.get(detection(draft, creature, target))
    return not dc or passes_flat_check(draft, creature, dc, N_("to find its mark"), rolling.flat_die, secret=secret)


def roll_attack(
    draft: Draft,
    attacker: Creature,
    target: Creature,
    name: str,
    bonus: int,
    modifiers: list[Modifier],
    rolling: Rolling,
    *,
    melee: bool,
    secret: bool = False,
) -> Degree | None:
    """None if the target has no AC, and so the GM decides."""
    where = position(draft, attacker, target, melee=melee)
    defences = kept(ac_modifiers(draft, attacker, target, where, rolling), rolling)
    withheld = _armour(target, defences)
    ac = withheld["ac"]
    roll = roll_check(draft, attacker, bonus, modifiers, ac, rolling)
    degree = None if ac is None else roll.against(ac)

    shown: Facts = {"strike": name, "degree": degree}
    shown |= roll.known.facts() if attacker.in_party else {}
    shown |= _armour(target, as_known(defences)) if target.in_party else {}
    withheld |= roll.facts()
    subject = attacker if draft.public_mention(attacker) else target
    if subject is target:
        withheld["strike"], shown["strike"] = name, None
    draft.tell("strike", subject, secret=secret, gm=withheld, attacker=attacker, target=target, **shown)
    return degree


def _armour(target: Creature, defences: list[Modifier]) -> Facts:
    return {"ac": None if target.ac is None else target.ac + total(defences), "defences": named(defences)}


def roll_damage(draft: Draft, damage: str | None, rolling: Rolling) -> tuple[Part, ...]:
    formulas = [each for each in parse_damage(damage) if each.category != "persistent"] if damage else []
    return tuple(roll_parts(formulas, draft.roll, rolling.damage)) if formulas else ()
