"""A small fight with no server and no database, for tests that play hundreds of entries.

The Hero, a seat's, is at [2, 2] and acts first. The Foe is east of it and acts next, then the Ally to its north, and
last the Other foe, south of the Foe. Every die that a test does not give shows 1, but a d20 shows 10.
"""

import copy
import itertools
import re
from functools import cache

from pydantic import TypeAdapter

from app.api.views import events_seen
from app.encounter.board.conditions import conditions, effects_on
from app.encounter.board.view import GM, Viewer
from app.encounter.commands.union import AnyCommand
from app.encounter.decide import decide
from app.encounter.draft import CommandContext
from app.encounter.model.scene import Scene
from app.encounter.model.state import Encounter
from app.encounter.rulebook.entries import SPELLS
from app.errors import Refusal
from app.library import builtin
from app.rules.checks.conditions import CONDITIONS
from app.rules.checks.statistics import SKILLS
from tests.support.table import strike

_COMMAND = TypeAdapter(AnyCommand)
SEAT = "seat"
_ANYONE = {"level": 5, "ac": 20, "hp": 100, "perception": 10, "saves": {"fortitude": 10, "reflex": 10, "will": 10}}
_HERO = {
    "seat": SEAT, "rolls_unaided": True, "spell_attack": 10, "spell_dc": 20, "shield": {},
    "skills": dict.fromkeys(SKILLS, 10),
    "strikes": [
        strike("Sword", 10, "1d8+4 slashing", group="sword"),
        strike("Dagger", 10, "1d4+4 piercing", "agile", "finesse", "thrown-10", group="knife"),
        strike("Fist", 10, "1d4+4 bludgeoning", "agile", "finesse", "unarmed", group="brawling"),
        strike("Bow", 10, "1d6 piercing", "range-60", group="bow"),
    ],
}  # fmt: skip
_DREAD = {"name": "Dread", "traits": ["emotion", "fear"], "check": {"save": "will", "dc": 20}, "damage": "20 mental"}
_BLAST = {"name": "Blast", "rank": 1, "check": {"save": "reflex", "dc": 20}, "damage": "20 fire"}
_FOE = {
    "strikes": [strike("Claw", 10, "1d6+9 slashing"), strike("Sling", 10, "1d6+9 bludgeoning", "range-50")],
    "abilities": [_DREAD, _BLAST],
}
_CAST = {
    "Hero": ([2, 2], _HERO),
    "Foe": ([3, 2], _FOE),
    "Ally": ([2, 1], {"side": "party", "strikes": _HERO["strikes"]}),
    "Other": ([3, 3], _FOE),
}


class BuiltInLibrary:
    def spell(self, name):
        return SPELLS.forms(name)

    def imported(self, *names, **which):
        return []

    def creature(self, id):
        return (builtin.creatures() | builtin.summons())[id]

    summonable = staticmethod(builtin.summonable)


class Bout:
    def __init__(self):
        self.state, self.ids, self.log = Encounter.of([Scene(width=16, height=8)]), {}, []
        self._serials = itertools.count()

    @staticmethod
    def begun(*abilities, **sheet):
        """With the Hero's abilities, by their names in the rulebook or in full, and changes to its sheet."""
        bout = copy.copy(_set_up())
        bout.state = Encounter(bout.state.parts, {})
        if sheet:
            bout.do("edit_creature", "Hero", **sheet)
        if names := [each for each in abilities if isinstance(each, str)]:
            bout.do("learn", "Hero", abilities=names)
        for ability in (each for each in abilities if not isinstance(each, str)):
            bout.do("learn", "Hero", ability=ability)
        bout.do("start_combat")
        return bout

    def do(self, type, creature=None, *, as_player=False, **fields):
        """The log's words for what happened. Creatures are called by their names."""
        fields = {"type": type, **({"creature": creature} if creature else {}), **fields}
        fields |= {key: self.ids[fields[key]] for key in ("creature", "target", "source") if key in fields}
        fields |= {"targets": [self.ids[each] for each in fields["targets"]]} if "targets" in fields else {}
        context = CommandContext(
            sender=Viewer(SEAT) if as_player else GM,
            dice=lambda sides: 10 if sides == 20 else 1,
            new_id=lambda: f"id{next(self._serials)}",
            library=BuiltInLibrary(),
            seats=(SEAT,),
        )
        decision = decide(self.state, _COMMAND.validate_python(fields), context)
        self.state, self.created = decision.state, decision.created
        told = [each.text for each in events_seen([(event.type, event.facts) for event in decision.events])]
        self.log = [*self.log, *told]
        return told

    def __getitem__(self, name):
        return self.state.creatures[self.ids[name]]

    @property
    def prompt(self):
        return self.state.pending.prompt

    def answer(self, accept=True, **fields):
        return self.do("answer", prompt=self.prompt.id, accept=accept, **fields)

    def next(self, turns=1):
        for _ in range(turns):
            self.do("end_turn", next(name for name, id in self.ids.items() if id == self.state.combat.active))

    def conditions(self, name):
        return dict(conditions(self.state, self[name]))

    def effects(self, name):
        return [each.name for each in effects_on(self.state, self[name])]


@cache
def _set_up():
    bout = Bout()
    for place, (name, (at, sheet)) in enumerate(_CAST.items()):
        bout.do("add_creature", name=name, at=at, initiative=40 - 10 * place, **_ANYONE | sheet)
        bout.ids[name] = bout.created
    return bout


def play(abilities, script, **sheet):
    """The Bout after a script, whose lines are parted by `;` and are each one of these:

    - `Foe: Claw > Hero 20 3`: who acts, its Strike or ability, any targets, and any real d20s. With no name it is
      the Hero, sent by its player, whose d20s are for its own rolls alone.
    - `Foe is prone`, `Foe is frightened 2`, `Foe to 5,2` (a Stride), `Foe at 5,2` (put there), `Foe has hp 3`,
      `Foe has weaknesses fire_5`, `Foe saves at 9`.
    - `next`, `yes`, `no`, `pick Shove`, `go 1,2`: the turn ends, or the open prompt is answered.

    Whoever acts out of turn does so by the GM's leave.
    """
    return play_on(Bout.begun(*abilities, **sheet), script)


def play_on(bout, script):
    for line in filter(None, map(str.strip, script.split(";"))):
        _play_line(bout, line)
    return bout


def _square(words):
    return [int(each) for each in words.split(",")]


def _play_line(bout, line):
    match line.split():
        case ["next"]:
            bout.next()
        case [("yes" | "no") as word, *dice]:
            bout.answer(word == "yes", faces={20: dice} if dice else {})
        case ["pick", *words]:
            name = " ".join(words)
            bout.answer(**{"target": name} if name in bout.ids else {"option": name})
        case ["go", square]:
            bout.answer(to=_square(square))
        case [who, "is", condition, *value]:
            bout.do("set_condition", who, name=condition, **{"value": value[0]} if value else {})
        case [who, "to", square]:
            bout.do("move", who, to=_square(square))
        case [who, "at", square]:
            bout.do("place_creature", who, at=_square(square))
        case [who, "has", "size", size]:
            bout.do("edit_creature", who, size=size)
        case [who, "saves", "at", bonus]:
            bout.do("edit_creature", who, saves=dict.fromkeys(("fortitude", "reflex", "will"), int(bonus)))
        case [who, "has", field, value]:
            bout.do("edit_creature", who, **{field: int(value) if value.isdecimal() else [value.replace("_", " ")]})
        case _:
            who, name, targets, dice = re.fullmatch(r"(?:(\w+): )?(.+?)(?: > ([A-Za-z ]+))?((?: \d+)*)", line).groups()
            more = {"faces": {20: dice.split()} if dice else {}, "as_player": not who}
            who, targets = who or "Hero", (targets or "").split()
            more |= {} if bout.state.combat.active == bout.ids[who] else {"override": True, "as_player": False}
            if any(each.name == name for each in bout[who].strikes):
                bout.do("strike", who, strike=name, target=targets[0], **more)
            else:
                bout.do("cast", who, ability=name, targets=targets, direction="e", **more)


def outcome(bout):
    """All that differs from the start, as in `Foe -5 prone, Hero +7`: lost and temporary hit points, and conditions."""
    told = []
    for name in bout.ids:
        it, had = bout[name], bout.conditions(name)
        words = [f"{it.hp - it.max_hp}"] * (it.hp < it.max_hp) + [f"+{it.temporary_hp}"] * bool(it.temporary_hp)
        words += [each + f" {had[each]}" * CONDITIONS[each].valued for each in sorted(had)]
        words += [f"[{each.persistent}]" for each in effects_on(bout.state, it) if each.persistent]
        words += [f"at {it.at[0]:g},{it.at[1]:g}"] * ([*it.at] != _CAST[name][0])
        told += [" ".join([name, *words])] * bool(words)
    return ", ".join([*told, f"asks {bout.prompt.name}"] if bout.prompt else told)


def settle(bout):
    """Every offer is taken, and every choice gets its first answer."""
    for _ in range(30):
        if not (prompt := bout.prompt):
            return
        try:
            bout.answer(
                **{"square": {"to": [1, 2]}, "option": {"option": [*prompt.options, ""][0]}}.get(prompt.choose, {})
            )
        except Refusal:
            bout.answer(False)
    raise AssertionError("it never stops asking")
