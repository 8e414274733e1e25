"""The catalogue of facts that rules can ask about, with their words. The editor's menus are made from it."""

from typing import Literal, NamedTuple

from app.encounter.text.naming import TERMS, statistic_words
from app.i18n import N_, _, term
from app.rules.checks.conditions import CONDITIONS

Argument = Literal["trait", "condition", "name", "size", "degree", "damage", "statistic", "words"]


class Wording(NamedTuple):
    yes: str = ""
    no: str = ""
    noun: str = ""
    """For one that is a number or a set."""
    takes: Argument | None = None
    """What stands for the `*` in its key."""
    is_set: bool = False


class Person(NamedTuple):
    """The forms in which a sentence names a creature."""

    whom: str
    who_is: str
    who_has: str
    whose: str

    def forms(self) -> dict[str, str]:
        return {name: _(words) for name, words in self._asdict().items()}


ROLES = {
    "self": Person(N_("you"), N_("you are"), N_("you have"), N_("your")),
    "target": Person(N_("the target"), N_("the target is"), N_("the target has"), N_("the target's")),
    "origin": Person(
        N_("the acting creature"), N_("the acting creature is"), N_("the acting creature has"),
        N_("the acting creature's"),
    ),
    "source": Person(N_("its source"), N_("its source is"), N_("its source has"), N_("its source's")),
}  # fmt: skip


def _number(noun: str, yes: str = "", no: str = "") -> Wording:
    return Wording(yes, no, noun)


OF_A_CREATURE = {
    "condition:*": Wording(N_("{who_is} {it}"), N_("{who_is} not {it}"), N_("{whose} {it} value"), "condition"),
    "effect:*": Wording(N_("{who_is} under {it}"), N_("{who_is} not under {it}"), takes="name"),
    "trait:*": Wording(N_("{who_has} the {it} trait"), N_("{who_has} no {it} trait"), takes="trait"),
    "feature:*": Wording(N_("{who_has} the ability {it}"), N_("{who_has} no ability {it}"), takes="name"),
    "mark:*": Wording(N_("{who_is} marked by your {it}"), N_("{who_is} not marked by your {it}"), takes="name"),
    "seen": Wording(N_("you can see {whom}"), N_("you cannot see {whom}")),
    "enemy": Wording(N_("{who_is} an enemy"), N_("{who_is} not an enemy")),
    "ally": Wording(N_("{who_is} an ally"), N_("{who_is} not an ally")),
    "self": Wording(N_("{who_is} yourself"), N_("{who_is} someone else")),
    "in-reach": Wording(N_("{who_is} within your reach"), N_("{who_is} out of your reach")),
    "in-reach:*": Wording(
        N_("{who_is} in a reach of {it} ft"), N_("{who_is} beyond a reach of {it} ft"), takes="words"
    ),
    "was-in-reach": Wording(N_("{whom} came from within your reach"), N_("{whom} came from beyond your reach")),
    "was-in-reach:*": Wording(
        N_("{whom} came from within {it} ft"), N_("{whom} came from beyond {it} ft"), takes="words"
    ),
    "in-aura": Wording(N_("{who_is} in your aura"), N_("{who_is} not in your aura")),
    "flying": Wording(N_("{who_is} flying"), N_("{who_is} not flying")),
    "is-source": Wording(N_("{who_is} the effect's source"), N_("{who_is} not the effect's source")),
    "held": Wording(N_("{who_is} in your grip"), N_("{who_is} not in your grip")),
    "holding": _number(N_("the number in {whose} grip"), N_("{who_has} a captive"), N_("{who_has} no captive")),
    "has-hit": Wording(N_("{whose} last action was a hit"), N_("{whose} last action was not a hit")),
    "has-hit:*": Wording(
        N_("{whose} last action was a hit with {it}"), N_("{whose} last action was not a hit with {it}"), takes="name"
    ),
    "hits-in-a-row:*": Wording(noun=N_("{whose} number of hits in a row with {it}"), takes="name"),
    "has-the-spell": Wording(N_("{who_has} that spell ready"), N_("{who_has} no such spell ready")),
    "just-cast": Wording(N_("{whose} last action was a spell"), N_("{whose} last action was not a spell")),
    "last-spell": _number(N_("the rank of {whose} last spell")),
    "last-spell:*": Wording(
        N_("{whose} last spell was a {it} spell"), N_("{whose} last spell was not a {it} spell"), takes="trait"
    ),
    "last-struck": Wording(N_("you last hit {whom}"), N_("you did not last hit {whom}")),
    "distance": _number(N_("the distance in feet to {whom}")),
    "allies-in-reach": _number(N_("the number of your allies who can reach {whom}")),
    "in-reach-of-source": Wording(N_("{who_is} in its giver's reach"), N_("{who_is} not in its giver's reach")),
    "master": Wording(N_("{who_is} your master"), N_("{who_is} not your master")),
    "cover": Wording(N_("{who_has} cover"), N_("{who_has} no cover")),
    "taking-cover": Wording(N_("{who_is} Taking Cover"), N_("{who_is} not Taking Cover")),
    "shield": Wording(N_("{who_has} a shield"), N_("{who_has} no shield")),
    "shield-raised": Wording(N_("{whose} shield is raised"), N_("{whose} shield is not raised")),
    "battle-form": Wording(N_("{whose} body is a battle form"), N_("{whose} body is not a battle form")),
    "shield:bonus": _number(N_("{whose} shield's bonus")),
    "shield:hardness": _number(N_("{whose} shield's Hardness")),
    "in-fight": Wording(N_("{who_is} in the fight"), N_("{who_is} not in the fight")),
    "turn": Wording(N_("it is {whose} turn"), N_("it is not {whose} turn")),
    "attacks": _number(N_("{whose} number of attacks this turn")),
    "used:*": Wording(N_("{who_has} used {it} this round"), N_("{who_has} not used {it} this round"), takes="name"),
    "blocked:*": Wording(N_("{whose} {it} is switched off"), N_("{whose} {it} is not switched off"), takes="name"),
    "size:*": Wording(N_("{whose} size is {it}"), N_("{whose} size is not {it}"), takes="size"),
    "size": _number(N_("{whose} size in steps above Tiny")),
    "level": _number(N_("{whose} level")),
    "rank": _number(N_("{whose} proficiency rank in the check")),
    "spell-rank": _number(N_("the rank of {whose} spell")),
    "strength": _number(N_("{whose} Strength modifier")),
    "dexterity": _number(N_("{whose} Dexterity modifier")),
    "constitution": _number(N_("{whose} Constitution modifier")),
    "intelligence": _number(N_("{whose} Intelligence modifier")),
    "wisdom": _number(N_("{whose} Wisdom modifier")),
    "charisma": _number(N_("{whose} Charisma modifier")),
    "rank:*": Wording(noun=N_("{whose} proficiency rank in {it}"), takes="statistic"),
    "armor:*": Wording(N_("{whose} armor is {it}"), N_("{whose} armor is not {it}"), takes="words"),
    "rounds-left:*": Wording(noun=N_("the rounds left of {whose} {it}"), takes="name"),
    "in-difficult-terrain": Wording(N_("{who_is} in difficult terrain"), N_("{who_is} not in difficult terrain")),
    "played": Wording(N_("{who_has} a player"), N_("{who_has} no player")),
    "persistent": Wording(N_("{who_has} persistent damage"), N_("{who_has} no persistent damage")),
    "persistent:*": Wording(
        N_("{who_has} persistent {it} damage"), N_("{who_has} no persistent {it} damage"), takes="words"
    ),
    "flanked": Wording(N_("{who_is} flanked"), N_("{who_is} not flanked")),
    "acted": Wording(N_("{who_has} had a turn"), N_("{who_has} not had a turn")),
    "wields:*": Wording(N_("{who_has} a {it} weapon"), N_("{who_has} no {it} weapon"), takes="trait"),
    "hand-free": Wording(N_("{who_has} a hand free"), N_("{who_has} no hand free")),
    "two-handed": Wording(N_("{whose} weapon is in two hands"), N_("{whose} weapon is not in two hands")),
    "catches-off-guard": Wording(N_("the target is off-guard to {whom}"), N_("the target is on guard against {whom}")),
    "caught-off-guard": Wording(N_("{who_is} off-guard to the attack"), N_("{who_is} on guard against the attack")),
    "flanks-anywhere": Wording(N_("{whom} can flank from any side"), N_("{whom} must flank from opposite sides")),
    "unprovoking": Wording(N_("{whose} action triggers no reaction"), N_("{whose} action triggers reactions")),
    "sure-footed": Wording(N_("difficult terrain does not slow {whom}"), N_("difficult terrain slows {whom}")),
    "spare-reaction": Wording(N_("{who_has} a second reaction for it"), N_("{who_has} no second reaction for it")),
    "halves-failures": Wording(N_("a failed save halves {whose} damage"), N_("{whose} damage is whole")),
    "stays-frightened": Wording(N_("{whose} fear cannot fade below 1"), N_("{whose} fear can fade")),
    "critical-specialization": Wording(
        N_("{who_has} critical specialization"), N_("{who_has} no critical specialization")
    ),
    "ac": _number(N_("{whose} listed AC")),
    "speed": _number(N_("{whose} listed Speed")),
    "hp-remaining": _number(N_("{whose} hit point total")),
    "hp-percent": _number(N_("{whose} percentage of hit points")),
    "hero-points": _number(N_("{whose} Hero Point total"), N_("{who_has} a Hero Point"), N_("{who_has} no Hero Point")),
    "focus": _number(N_("{whose} Focus Point total"), N_("{who_has} a Focus Point"), N_("{who_has} no Focus Point")),
    "fast-healing": _number(N_("{whose} fast healing"), N_("{who_has} fast healing"), N_("{who_has} no fast healing")),
    "regeneration": _number(N_("{whose} regeneration"), N_("{who_has} regeneration"), N_("{who_has} no regeneration")),
    "deactivated-by": Wording(noun=N_("what deactivates {whose} regeneration"), is_set=True),
    "precise-sense": Wording(N_("{who_has} another precise sense"), N_("{who_has} no other precise sense")),
    "healed-by-void": Wording(N_("{who_has} void healing"), N_("{who_has} no void healing")),
    "unflankable": Wording(N_("{whom} cannot be flanked"), N_("{whom} can be flanked")),
    "sees-invisible": Wording(N_("{whom} can see the invisible"), N_("{whom} cannot see the invisible")),
    "revealed": Wording(N_("{who_is} outlined in light"), N_("{who_is} not outlined in light")),
    "deathless": Wording(N_("{whom} cannot die of wounds"), N_("{whom} can die of wounds")),
    "cannot-be-ended": Wording(N_("{whom} cannot end it by choice"), N_("{whom} can end it by choice")),
    "destroyed-at-0": Wording(N_("{who_is} destroyed at 0 hit points"), N_("{who_is} not destroyed at 0 hit points")),
    "*": Wording(N_("“{it}” is true of {whom}"), N_("“{it}” is not true of {whom}"), takes="words"),
}  # fmt: skip
"""Each is asked of a role, as in `target:condition:prone`."""

OF_THE_OCCASION = {
    "item:trait:attack": Wording(N_("it is an attack"), N_("it is not an attack")),
    "item:type:strike": Wording(N_("it is a Strike"), N_("it is not a Strike")),
    "item:type:spell": Wording(N_("it is a spell"), N_("it is not a spell")),
    "item:melee": Wording(N_("the attack is melee"), N_("the attack is not melee")),
    "item:ranged": Wording(N_("the attack is ranged"), N_("the attack is not ranged")),
    "item:thrown-melee": Wording(N_("it is a thrown melee weapon"), N_("it is not a thrown melee weapon")),
    "item:area": Wording(N_("it has an area"), N_("it has no area")),
    "item:trait:*": Wording(N_("the action has the {it} trait"), N_("the action lacks the {it} trait"), takes="trait"),
    "item:group:*": Wording(N_("the weapon's group is {it}"), N_("the weapon's group is not {it}"), takes="words"),
    "item:damage:type:*": Wording(N_("it deals {it} damage"), N_("it deals no {it} damage"), takes="damage"),
    "action:trait:*": Wording(N_("it is part of a {it} action"), N_("it is not part of a {it} action"), takes="trait"),
    "item:one-target": Wording(N_("all its Strikes have one target"), N_("its Strikes have several targets")),
    "item:half-speed": Wording(N_("the move is at most half the Speed"), N_("the move is over half the Speed")),
    "check:earlier-attacks": _number(N_("the earlier attacks (up to 2)")),
    "check:fortune": Wording(N_("fortune has touched the roll"), N_("no fortune has touched the roll")),
    "check:adjusted-by:*": Wording(N_("{it} changed the check"), N_("{it} did not change the check"), takes="name"),
    "item:strikes": Wording(N_("the action begins with a Strike"), N_("the action does not begin with a Strike")),
    "item:speed": Wording(noun=N_("your Speed")),
    "item:feet": Wording(noun=N_("the height of the fall")),
    "item:edge": Wording(N_("there is an edge to catch"), N_("there is no edge to catch")),
    "check:dc": Wording(noun=N_("the usual DC")),
    "item:reaction": Wording(N_("it is a reaction"), N_("it is not a reaction")),
    "item:group": Wording(N_("it is a weapon"), N_("it is not a weapon")),
    "previous:damaged": Wording(N_("that Strike dealt damage"), N_("that Strike dealt no damage")),
    "previous:off-guard": Wording(N_("the target was off-guard to it"), N_("the target was not off-guard to it")),
    "action:against-a-move": Wording(N_("it reacts to a move"), N_("it does not react to a move")),
    "previous:die": _number(N_("the d20 of the step before")),
    "item:effect:*": Wording(N_("the Strike lists {it}"), N_("the Strike does not list {it}"), takes="name"),
    "whether:*": Wording(N_("you say that “{it}” applies"), N_("you say that “{it}” does not apply"), takes="words"),
    "item:slug:*": Wording(N_("it is made with {it}"), N_("it is not made with {it}"), takes="name"),
    "action:*": Wording(N_("the action is {it}"), N_("the action is not {it}"), takes="name"),
    "feature:in-use": Wording(N_("the Strike is this item's"), N_("the Strike is not this item's")),
    "item:potency": _number(N_("the weapon's item bonus")),
    "item:extra:*": Wording(
        N_("the Strike lists more {it} damage"), N_("the Strike lists no more {it} damage"), takes="damage"
    ),
    "item:swings": _number(N_("the number of attacks with it so far in this turn")),
    "item:missed": Wording(N_("its last attack in this turn missed"), N_("its last attack in this turn did not miss")),
    "item:new-target": Wording(N_("it has attacked another in this turn"), N_("it has attacked no other in this turn")),
    "item:after-its-twin": Wording(N_("its twin attacked in this turn"), N_("its twin has yet to attack")),
    "item:rolled": _number(N_("what the weapon's own dice came to")),
    "item:damaging": Wording(N_("it can deal damage"), N_("it cannot deal damage")),
    "check:attack": Wording(N_("the check is an attack"), N_("the check is not an attack")),
    "check:statistic": Wording(N_("it is a check"), N_("it is not a check")),
    "check:total": _number(N_("the check's total")),
    "item:dice": _number(N_("the weapon's number of dice")),
    "item:die": _number(N_("the weapon's die size")),
    "item:level": _number(N_("the effect's level")),
    "item:shape:*": Wording(N_("its area is a {it}"), N_("its area is not a {it}"), takes="words"),
    "item:area-feet": _number(N_("the size of its area in feet")),
    "item:lasts": Wording(N_("it has a duration"), N_("it has no duration")),
    "item:actions": _number(N_("its number of actions"), N_("it takes an action"), N_("it takes no action")),
    "item:slot": Wording(N_("it is cast from a slot"), N_("it is not cast from a slot")),
    "item:save": Wording(N_("it calls for a save"), N_("it calls for no save")),
    "item:rank": _number(N_("the spell's rank")),
    "item:range-increment": _number(N_("the range increment")),
    "check:outcome:*": Wording(N_("the result is a {it}"), N_("the result is not a {it}"), takes="degree"),
    "check:statistic:*": Wording(
        N_("the check counts as {it}"), N_("the check does not count as {it}"), takes="statistic"
    ),
    "check:save": Wording(N_("the roller is resisting"), N_("the roller is not resisting")),
    "check:die": _number(N_("the number on the d20")),
    "damage:amount": _number(N_("the damage"), N_("it deals damage"), N_("it deals no damage")),
    "damage:amount:*": Wording(noun=N_("the {it} damage"), takes="damage"),
    "damage:type:*": Wording(N_("the damage is {it}"), N_("the damage is not {it}"), takes="damage"),
    "damage:tag:*": Wording(N_("the damage counts as {it}"), N_("the damage does not count as {it}"), takes="trait"),
    "damage:tag": Wording(noun=N_("the kind of damage"), is_set=True),
    "damage:critical": Wording(N_("the damage is from a critical"), N_("the damage is not from a critical")),
    "damage:kills": Wording(N_("the damage kills outright"), N_("the damage does not kill outright")),
    "previous:hit": Wording(N_("the step before succeeded"), N_("the step before did not succeed")),
    "previous:outcome:*": Wording(N_("the step before was a {it}"), N_("the step before was not a {it}"), "", "degree"),
    "previous:pooled:*": Wording(
        N_("{it} damage is already combined"), N_("no {it} damage is combined yet"), takes="damage"
    ),
    "feature:value": _number(N_("its value")),
    "feature:rank": _number(N_("the spell's rank")),
    "feature:count": _number(N_("its own number of dice")),
    "feature:die": _number(N_("its own die size")),
    "*": Wording(N_("“{it}” applies"), N_("“{it}” does not apply"), takes="words"),
}  # fmt: skip

FACTS = {f"{role}:{key}": each for role in ROLES for key, each in OF_A_CREATURE.items()} | OF_THE_OCCASION


class Listed(NamedTuple):
    """A fact, as its key in the catalogue and what stands for the key's `*`."""

    key: str
    argument: str = ""

    @property
    def fact(self) -> str:
        return self.key.replace("*", self.argument)

    @property
    def wording(self) -> Wording:
        return FACTS[self.key]

    def filled(self, template: str, it: str = "") -> str:
        role, takes = ROLES.get(self.key.partition(":")[0]), self.wording.takes
        it = it or (argument_words(takes, self.argument) if takes and self.argument else "…")
        return _(template).format(it=it, **role.forms() if role else {})

    def words(self, *, holds: bool = True) -> str:
        if self.wording.yes:
            return self.filled(self.wording.yes if holds else self.wording.no)
        return (_("{number} is not 0") if holds else _("{number} is 0")).format(number=self.noun())

    def noun(self) -> str:
        """One that is true or false counts as 1 or 0."""
        if self.wording.noun:
            return self.filled(self.wording.noun)
        return _("(1 if {condition})").format(condition=self.words())


def listed(fact: str) -> Listed:
    """By the longest key that fits. Any fact fits `*`."""
    if fact in FACTS and "*" not in fact:
        return Listed(fact)
    parts = fact.split(":")
    keys = (":".join([*parts[:count], "*"]) for count in reversed(range(len(parts))))
    key = next(each for each in keys if each in FACTS)
    return Listed(key, fact[len(key) - 1 :])


def plain(slug: str) -> str:
    """A trait, or any other slug, as words."""
    return term(slug).replace("-", " ").replace("_", " ").replace(":", " ")


def argument_words(kind: Argument, slug: str) -> str:
    match kind:
        case "condition":
            return next((_(each.label).lower() for name, each in CONDITIONS.items() if name == slug), plain(slug))
        case "degree" if slug in TERMS:
            return _(TERMS[slug])
        case "statistic":
            return statistic_words(slug)
        case "name" | "size":
            small = "a", "an", "and", "in", "of", "the", "to"
            first, *rest = slug.replace(":", "-").split("-")
            return term(
                " ".join([first.capitalize(), *(each if each in small else each.capitalize() for each in rest)])
            )
    return plain(slug)


def role_words(role: str) -> str:
    return _(ROLES[role].whom)
