"""Random features, from the whole vocabulary of rules, triggers and steps."""

from typing import get_args

from app.encounter.model.feature import Rule, Step
from app.encounter.model.moment import Moment, Role
from app.encounter.queries.situation import FIGURES, OF_A_CREATURE
from app.rules.checks.degrees import DEGREES

MOMENTS = get_args(Moment)
RULE_KINDS, STEP_KINDS = (
    [each.model_fields[tag].default for each in get_args(get_args(union)[0])]
    for union, tag in ((Rule, "kind"), (Step, "step"))
)
_CONDITIONS = "frightened", "prone", "stunned", "dying", "doomed", "unconscious", "grabbed", "confused", "off-guard"
_DOMAINS = "everything", "check", "attack", "ac", "save", "damage", "speed", "initiative", "death-threshold", "flat"
_TRAITS = "attack", "manipulate", "move", "stance", "flourish", "press", "fire", "fear", "deadly-d8", "aura", "agile"
_OF_A_CREATURE = [*sorted(FIGURES), *OF_A_CREATURE, "condition:frightened", "shield:hardness", "trait:undead", "lucky"]
_OTHER_FACTS = "item:melee", "item:trait:attack", "damage:amount", "previous:hit", "check:die", "item:trait", "raining"


class Features:
    """Each method gives one, as JSON. Names start with `prefix`, so that a leak of one can be found."""

    def __init__(self, rng, prefix="Feat"):
        self.rng, self.prefix = rng, prefix

    def any(self, *values):
        return self.rng.choice(values)

    def some(self, make, most=2, least=0):
        return [make() for _ in range(self.rng.randint(least, most))]

    def few(self, chance=0.3, **makers):
        return {name: make() for name, make in makers.items() if self.rng.random() < chance}

    def flag(self):
        return self.any(True, False)

    def name(self):
        return f"{self.prefix} {self.rng.randrange(12)}"

    def role(self):
        return self.any(*get_args(Role))

    def fact(self):
        return self.any(self.any(*_OTHER_FACTS), f"{self.any(self.role(), 'source')}:{self.any(*_OF_A_CREATURE)}")

    def statement(self):
        fact = self.fact()
        return self.any(fact, {"not": fact}, {"or": [fact, self.fact()]}, {"gte": [fact, 1]}, {"share": [fact, fact]})

    def when(self):
        return self.few(0.15, when=lambda: [self.statement()])

    def amount(self):
        fact = "@" + self.fact().replace(":", ".")
        return self.any(1, 2, 5, -2, 0, self.any(9_999, -9_999), fact, f"3 / {fact} - 1")

    def dice(self):
        return self.any("1d4", "1d6 fire", "2 slashing", "1d4 persistent bleed", "1 splash acid", "1d4 precision",
                        self.any("0", "1d4-9", "100d100 void", "1d6 cold, 1d6 persistent fire"))  # fmt: skip

    def conditions(self):
        return {self.any(*_CONDITIONS, *["frightened"] * 9): self.any(1, 1, 2, 9)}

    def duration(self):
        return self.any({}, {"rounds": 1}, {"target_turns": 1}, {"this_turn": True}, {"until": ["damaged", "rolls"]},
                        {"within_feet": 5}, {"sustained": True}, {"in_area": "source"})  # fmt: skip

    def trigger(self):
        about = self.any("self", "self", "ally", "enemy", "other", "anyone")
        return {"moment": self.any(*MOMENTS), "about": about, **self.when(), **self.few(0.1, helpless=self.flag)}

    def rule(self, depth=2):
        kind, to = self.any(*RULE_KINDS, *["on"] * 10) if depth else "modify", {"to": self.any(*_DOMAINS)}
        fields = {
            "modify": lambda: to | {"value": self.amount(), "type": self.any("status", "untyped")},
            "ignore": lambda: to | {"what": self.any("range", "status", "flat-check", "precision")},
            "add-dice": lambda: self.few(
                0.5, damage=self.dice, times=self.amount, die=self.amount, critical=self.flag, resizes=self.flag
            ),
            "shift-degree": lambda: to | {"by": self.any(-1, 0, 3)},
            "roll-twice": lambda: to | {"luck": self.any("fortune", "misfortune")},
            "remind": lambda: to | {"text": f"{self.name()} asks @source.level"},
            "defend": lambda: {
                "defence": self.any("immunity", "weakness", "resistance"),
                "against": self.any("all", "fire", "frightened", "dying", "attack"),
                "value": self.amount(),
            },
            "add-trait": lambda: {"trait": self.any(*_TRAITS)},
            "set-fact": lambda: {"fact": self.any("lucky", "deathless", "void-healing", "shield-raised")},
            "grant-speed": lambda: {"way": self.any("fly", "burrow"), "feet": self.amount()},
            "change-dice": lambda: {"die": self.amount(), "by": self.any(-1, 0, 1)},
            "toggle": lambda: {"fact": "lucky", "on": self.flag()},
            "resize": lambda: {"by": self.any(-5, -1, 1, 2)},
            "grant-sense": lambda: {"sense": self.any("darkvision", "scent"), "feet": self.amount()},
            "grant-strike": lambda: {"name": "Horn", "damage": self.dice(), "bonus": self.amount()},
            "form": lambda: {"ac": self.amount(), "skills": {"athletics": self.amount()}, "speeds": {"fly": 20}},
            "regain": lambda: {"value": self.amount(), "regeneration": self.flag()},
            "roll-instead": lambda: to | {"statistic": self.any("arcana", "will")},
            "widen": lambda: self.few(0.6, targets=self.amount, sizes=self.amount, range=self.amount),
            "set-die": lambda: to | {"die": self.amount()},
            "extend-range": lambda: {"times": 2},
            "reshape": lambda: {"area": self.amount()},
            "forbid": lambda: {"flat_dc": self.amount()},
            "on": lambda: (
                self.trigger() | {"cost": self.any("none", "none", "free", "reaction"), "do": self.steps(depth - 1)}
            ),
        }
        return {"kind": kind, **self.when(), **fields[kind]()}

    def rules(self, depth=2):
        return self.some(lambda: self.rule(depth), 2, 1)

    def effect(self, depth=2):
        more = self.few(0.15, conditions=self.conditions, persistent=self.dice, temporary_hp=self.amount)
        return {"rules": self.rules(depth), **more}

    def check(self):
        return self.any({"save": "will"}, {"save": "reflex", "dc": 15, "basic": False}, {"against": "ac"},
                        {"roll": "athletics", "against": "fortitude"}, {"roll": "flat", "dc": 11},
                        {"save": "will", "secret": True})  # fmt: skip

    def outcomes(self, depth):
        def outcome():
            return self.few(
                damage=self.dice,
                effect=lambda: self.effect(depth),
                on_self=self.flag,
                lowers=self.conditions,
                push=lambda: 5,
                steps=lambda: self.steps(depth),
            )

        return {self.any(*DEGREES): outcome() for _ in range(2)}

    def step(self, depth):
        kind, on = self.any(*STEP_KINDS, "give", "strike") if depth >= 0 else "heal", {"on": self.role()}
        inner = max(depth - 1, 0)
        fields = {
            "strike": lambda: self.few(
                0.5, at=self.role, another=self.flag, optional=self.flag, pooled=self.flag,
                rules=lambda: self.rules(inner),
            ),
            "move": lambda: {"action": self.any("stride", "stride", "step", "fly", "sneak"), "times": self.any(1, 2)}
            | self.few(half=self.flag, provokes=self.flag, through=lambda: "large"),
            "check": lambda: on | {"check": self.check()} | self.few(
                0.5, damage=self.dice, outcomes=lambda: self.outcomes(inner) if depth else {}
            ),
            "damage": lambda: on | {"damage": self.dice()},
            "heal": lambda: on | self.few(0.6, dice=self.dice, amount=self.amount),
            "give": lambda: on | self.few(
                0.6, effect=lambda: self.effect(depth), duration=self.duration, marks=self.role, name=self.name
            ) | self.few(raises=self.conditions),
            "end": lambda: on | self.few(0.7, name=self.name, lowers=self.conditions),
            "spend": lambda: {"pool": self.any("focus", "hero_points")},
            "choose": lambda: {
                "options": [{"name": name, "do": self.steps(depth - 1)} for name in "AB"[: self.any(1, 2)]]
            },
            "adjust": lambda: on | {"rules": self.rules(depth)},
            "reduce": lambda: {"by": self.amount(), "way": self.any("outright", "resistance", "shield"),
                               "leaves": self.any(0, 1)},
            "switch": lambda: {"fact": "lucky", "off": self.flag()},
            "disrupt": dict,
            "cling": dict,
            "locate": dict,
            "persist": lambda: {"on": self.any("self", "target"), "dc": self.any(None, 10)},
            "dismiss": lambda: self.few(0.7, name=self.name),
            "prolong": lambda: self.few(0.7, name=self.name),
            "roll": dict,
            "let": lambda: on | {"do": self.steps(depth - 1)},
            "cast": lambda: {"shares_roll": self.flag()},
            "summon": lambda: {"traits": [self.any("animal", "ooze")], "duration": self.duration()},
            "teleport": lambda: {"on": self.any("self", "target"), "feet": self.amount()},
            "counteract": lambda: self.few(0.5, conditions=lambda: list(self.conditions()), rank=self.amount),
            "force": lambda: on | {"feet": self.any(5, 30), "pull": self.flag()},
            "note": lambda: {"text": self.name()},
            "use": lambda: {"action": self.any("Trip", "Grapple", "Stride", "Seek", self.name()), "at": self.role()},
            "each": lambda: {
                "of": self.any("enemies", "allies", "others", "targets", "passed"), "do": self.steps(depth - 1),
            } | self.few(0.6, within=lambda: 10, and_self=self.flag, where=lambda: [self.statement()]),
            "afflict": lambda: on | {
                "dc": 15, "virulent": self.flag(), "duration": self.duration(),
                "stages": self.some(lambda: self.few(0.6, damage=self.dice, conditions=self.conditions), 3, 1),
            },
        }  # fmt: skip
        return {"step": kind, **self.when(), **fields[kind]()}

    def steps(self, depth=1):
        return self.some(lambda: self.step(depth), 3, 1)

    def area(self):
        shape = {"shape": self.any("burst", "cone", "line", "emanation"), "feet": 10}
        return shape | self.few(effect=lambda: self.effect(1))

    def ability(self):
        if self.rng.random() < 0.35:
            return {"name": self.name(), "passive": True, "rules": self.rules()}
        ability = {"name": self.name(), "actions": self.any(0, 0, 1), "aim": self.any("self", 1, 2)}
        ability |= self.few(0.75, steps=self.steps) | self.few(
            0.2,
            traits=lambda: self.some(lambda: self.any(*_TRAITS)),
            rules=lambda: self.rules(1),
            check=self.check,
            damage=self.dice,
            effect=lambda: self.effect(1),
            outcomes=lambda: self.outcomes(0),
            area=self.area,
            again=lambda: ["entering", "turn-start"],
            duration=self.duration,
        )
        ability |= self.few(0.07, per_round=lambda: 1, recharge=lambda: "1d4", willing=self.flag, healing=self.dice)
        return ability | self.any({}, {"reaction": self.flag(), "triggers": self.some(self.trigger, 3, 1)})
