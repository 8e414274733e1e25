"""Two tables that differ only in their secrets send a player the same bytes."""

import random
import re
from contextlib import contextmanager
from itertools import compress, count
from operator import ne
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.encounter.commands.union import AnyCommand
from app.live.hall import roll
from app.rules.checks.statistics import SAVES, SKILLS
from app.storage.directory import new_id
from tests.support.features import MOMENTS
from tests.support.table import Table, bearer, ok, strike

_IN_THE_OPEN = st.tuples(st.integers(0, 9), st.integers(0, 8))
_SEALED_OFF = st.tuples(st.integers(12, 18), st.integers(1, 8))
_ANYWHERE = _IN_THE_OPEN | _SEALED_OFF


def _any(*values):
    return st.sampled_from(values)


def _fields(**fields):
    return st.fixed_dictionaries(
        {name: value if isinstance(value, st.SearchStrategy) else st.just(value) for name, value in fields.items()}
    )


def _command(type, **fields):
    return _fields(type=type, **fields)


def _archer(type, **fields):
    return _command(type, creature="Archer", **fields)


def _gm(type, **fields):
    """Played in the open, at both tables."""
    return _command(type, as_gm=True, **fields)


def _walls(*walls):
    return {"type": "add_walls", "walls": [dict(zip(("from", "to", "kind"), each, strict=False)) for each in walls]}


# A degree of success is no secret, so every check is won or lost by more than any private modifier.
_SURE = 70
_BOW = strike("Bow", _SURE, range_increment=60)
_ARCHER = {
    "name": "Archer", "at": [1, 5], "initiative": 20, "light": 20, "ac": 130, "hp": 900, "perception": _SURE,
    "spell_dc": 130, "spell_attack": _SURE, "skills": dict.fromkeys(SKILLS, 130), "saves": dict.fromkeys(SAVES, _SURE),
    "strikes": [_BOW], "reactions": ["Parry"], "shield": {},
}  # fmt: skip
_OGRE = {
    "name": "Ogre", "at": [7, 5], "mask": "Brute", "initiative": 10, "ac": 15, "hp": 9_000, "vision": "darkvision",
    "strikes": [strike("Rock", range_increment=60)],
}  # fmt: skip

_SIZES = _any("tiny", "medium", "large")
_CONDITIONS = _any("frightened", "sickened", "clumsy", "stupefied")
_MODIFIER = _fields(
    to=_any("everything", "check", "ac", "save", "skill"), value=_any(-3, -1, 2), type=_any("status", "circumstance")
)
_RULES = {
    "modifiers": st.lists(_MODIFIER, min_size=1, max_size=2),
    "conditions": st.dictionaries(_any("frightened", "sickened", "clumsy", "off-guard"), st.integers(1, 3), max_size=2),
}
_UNFELT_STEP = st.one_of(
    _fields(step="give", name=_any("Curse", "Blight"), effect=_fields(**_RULES), raises={"sickened": 1}),
    _fields(step="end", name="Blight"),
    _fields(step="afflict", on="self", dc=99, stages=[{"conditions": {"clumsy": 1}}]),
    _fields(
        step="check",
        on="self",
        check=_any({"save": "will", "dc": 15}, {"roll": "flat", "dc": 11}),
        outcomes=_fields(success=_fields(effect=_fields(**_RULES))),
    ),
    _fields(step="adjust", rules=st.lists(_MODIFIER.map(lambda each: each | {"kind": "modify"}), max_size=1)),
)
"""These leave nothing that could be seen, as a wound or a move would."""
_TRIGGER = {
    "moment": _any(*(each for each in MOMENTS if each != "would-die")),
    "about": _any("self", "enemy", "anyone", "anyone"),
}
_UNFELT_RULE = _fields(kind="on", do=st.lists(_UNFELT_STEP, min_size=1, max_size=2), **_TRIGGER) | _any(
    {"kind": "remind", "to": "check", "text": "Curse"},
    {"kind": "set-fact", "fact": "cursed"},
    {"kind": "roll-twice", "to": "check", "luck": "misfortune"},
    {"kind": "modify", "to": "check", "value": 1, "when": ["raining"]},
)
_FEATURES = st.tuples(
    _fields(name="Lurk", passive=True, rules=st.lists(_UNFELT_RULE, max_size=3)),
    _fields(name="Coil", aim="self", triggers=st.lists(_fields(**_TRIGGER), max_size=3), steps=st.tuples(_UNFELT_STEP)),
)
_PRYING = {
    "name": "Pry",
    "passive": True,
    "rules": [
        {"kind": "modify", "to": "check", "value": "@target.speed / 30 + @self.effect.curse + @self.condition.clumsy"},
        {"kind": "remind", "to": "check", "text": "Cursed", "when": ["self:cursed"]},
        *(
            {"kind": "on", "moment": moment, "about": "other", "do": [{"step": "give", "effect": {}}]}
            for moment in ("initiative", "action-begins", "check-rolled")
        ),
    ],
}
"""The Archer's own rules, written to find out what its player may not know."""
_CURSE = _command(
    "add_effect",
    name="Curse",
    source="Ogre",
    target=_any("Archer", "Ogre"),
    duration=_any({}, {"until": ["moves"]}, {"until": ["rolls"]}, {"rounds": 1}),
    private=True,
    rules=st.lists(_UNFELT_RULE, max_size=3),
    **_RULES,
)
_LURKER = _command(
    "add_creature",
    name="Lurker",
    at=_IN_THE_OPEN,
    size=_SIZES,
    hidden=True,
    initiative=-5,
    light=20,
    ac=15,
    hp=9,
    reactions=["reactive-strike", {"name": "Coil", "mode": "always", "while_unnoticed": True}],
    abilities=_FEATURES,
)
_SLEEPER = _command("add_creature", name="Sleeper", at=_SEALED_OFF, size=_SIZES, initiative=-5, light=20)
_TRAP = _command(
    "add_hazard", name="Trap", at=_IN_THE_OPEN, size=_SIZES, stealth_dc=99, hp=9, hazard=_any({}, {"within": 10})
)
SECRETS = st.one_of(
    _LURKER,
    _SLEEPER,
    _CURSE,
    _TRAP,
    _command(
        "place_area", name="Curse", shape="burst", feet=20, origin=_IN_THE_OPEN, private=True, effect=_fields(**_RULES)
    ),
    st.tuples(_SEALED_OFF, _any("wall", "door")).map(lambda each: _walls((each[0], [19.5, 9.5], each[1]))),
    st.floats(0.5, 8).map(lambda y: _walls(([11, y], [11, y + 1], "secret-door"))),
    _command(
        "paint_terrain",
        squares=st.lists(_SEALED_OFF, max_size=4),
        kind=_any("difficult", "solid", "favourable", "pit"),
    ),
    _command("paint_terrain", squares=[[x, y] for x in range(12, 19) for y in range(1, 9)], kind="ledge", depth=35),
    _command("add_light", at=_SEALED_OFF),
    _command("set_note", at=_IN_THE_OPEN, name="Curse", text="DC 20 Will", handout="Curse"),
    _command("set_stairs", at=_SEALED_OFF, to=[1, 1]) | _command("set_stairs", at=_IN_THE_OPEN, to=[1, 1], hidden=True),
    _command("set_chest", at=_SEALED_OFF, coins={"gp": 5})
    | _command("set_chest", at=[1, 4], items=[{"name": "Curse"}], hidden=True),
    _command("set_item", creature="Ogre", item="Curse"),
    _command("show_handout", text="Curse", seats=["another"]),
    _command("draw", points=st.lists(_SEALED_OFF, min_size=1, max_size=3)),
    _command("draw", points=st.lists(_IN_THE_OPEN, min_size=1, max_size=3), private=True),
    _command("place_area", shape="burst", feet=20, origin=_SEALED_OFF),
    _command("edit_creature", creature="Ogre", name="Prince", perception=9, speed=60, vision="greater-darkvision"),
    _command("roll_check", creature="Archer", statistic="perception", secret=True),
    _command("set_group", creatures=["Ogre"], name="Throne room"),
    _command("ask_check", statistic=_any("perception", "will"), secret=True),
    _command(
        "act",
        creature="Ogre",
        name="Curse",
        targets=["Archer"],
        private=True,
        override=True,
        actions=0,
        effect=_fields(**_RULES),
    ),
)

_DROP = _any([], ["Curse"], ["Frightened", "Sickened", "Cover"])
_BURST = {"shape": "burst", "feet": 20, "origin": _ANYWHERE}
_CHECK = _any({"save": "will"}, {"roll": "arcana", "against": "will"}, {"against": "ac"})
_OUTCOME = _fields(on_self=st.booleans(), lowers=st.dictionaries(_CONDITIONS, st.just(2)), effect=_fields(**_RULES))
_ACT = {"name": "Curse", "check": _CHECK, "outcomes": _fields(success=_OUTCOME, failure=_OUTCOME)}
_SUSTAINED = _archer("place_area", shape="emanation", feet=30, effect={}, duration={"sustained": True})
_PLACED = _archer("place_area", range=_any(None, 30), effect=_any(None, {}), **_BURST)
_EFFECT = _command("add_effect", name="Curse", source="Archer", target=_any("Archer", "Ogre"), **_RULES)
_MOVE = _archer("move", to=_ANYWHERE, action=_any("stride", "sneak"))
_FLASH = _archer("act", area=_fields(**_BURST), **_ACT)
_THAT = _any("created", "created", "secret")
"""What the command before made, or a guess at the id of the newest secret."""

PLAYS = {
    "act": [_FLASH, _archer("act", aim="enemies", **_ACT), _archer("act", targets=_any(["Archer"], ["Ogre"]), **_ACT)],
    "add_effect": [_EFFECT, _PLACED, _command("add_effect", name="Mud", source="Archer", area=_THAT)],
    "answer": [
        _gm("strike", creature="Ogre", target="Archer", strike="Rock", override=True),
        _gm("act", creature="Ogre", name="Glare", targets=["Archer"], check={"save": "reflex"}, override=True),
        _command("answer", prompt="prompt", accept=True, drop=_DROP),
    ],
    "carry_light": [_archer("carry_light", feet=_any(0, 20))],
    "cast": [
        _archer("cast", ability="Fireball", origin=_IN_THE_OPEN, damage=9),
        _archer("cast", ability=_any("Hide", "Seek", "Retch", "Take Cover", "Raise a Shield"), drop=_DROP),
        _archer("cast", ability=_any("Bless", "Demoralize"), targets=["Ogre"], actions=0),
    ],
    "damage": [_archer("damage", amount=3)],
    "delay": [_archer("delay")],
    "disable_hazard": [_archer("disable_hazard", hazard="secret")],
    "pick_lock": [_archer("pick_lock", door=_any("door", "secret"))],
    "force_open": [_archer("force_open", door=_any("door", "secret"))],
    "dismiss": [_EFFECT, _command("dismiss", effect=_THAT)],
    "disrupt": [_gm("act", creature="Archer", name="Rite", rounds=2, override=True), _archer("disrupt")],
    "drop_prone": [_archer("drop_prone"), _archer("stand")],
    "edit_creature": [_archer("edit_creature", strikes=[_BOW, strike()])],
    "end_turn": [_archer("end_turn")],
    "explore": [_gm("end_combat"), _archer("explore", activity=_any("Scout", "Avoid Notice", "Defend")), _MOVE],
    "move_party": [
        _gm("end_combat"), _gm("set_marching_order", creatures=["Archer"]), _command("move_party", to=_ANYWHERE),
    ],
    "forget": [_archer("learn", spells=["Heal"]), _archer("forget", ability="Heal (touch)")],
    "heal": [_archer("heal", amount=3)],
    "heroic_recovery": [
        _archer("set_pools", hero_points=1), _archer("set_condition", name="dying"), _archer("heroic_recovery"),
    ],
    "set_item": [_archer("set_item", item="Rope")],
    "interact": [_gm("count_hands"), _archer("set_item", item="Dagger"), _archer("interact", stow="Dagger")],
    "set_coins": [_archer("set_coins", coins={"gp": 3})],
    "give": [_archer("set_item", item="Rope"), _archer("give", item="Rope", target=_any("Ogre", "secret"))],
    "command_minion": [_archer("command_minion")],
    "prepare": [
        _archer("edit_creature", as_gm=True, spell_lists=[{"name": "Book", "slots": {1: 1}}]),
        _archer("learn", spells=["Fear"]),
        _archer("prepare", spell_list="Book", prepared={1: ["Fear"]}),
    ],
    "learn": [_archer("learn", spells=["Fear"])],
    "move": [_MOVE],
    "move_area": [_PLACED, _command("move_area", area=_THAT, origin=_ANYWHERE)],
    "place_area": [_PLACED],
    "react": [_archer("react", reaction="Parry", strike="Bow", target="Ogre", drop=_DROP)],
    "ready": [_archer("ready", trigger="It moves", action="Bow")],
    "redo": [_EFFECT, _command("undo"), _command("redo")],
    "reroll": [
        _archer("set_pools", hero_points=1),
        _archer("roll_check", statistic=_any("will", "perception"), secret=_any(False, False, True)) | _FLASH,
        _archer("reroll"),
    ],
    "amend": [
        _archer("roll_check", statistic="will") | _FLASH | _archer("cast", ability="Seek"),
        _archer("amend", bonus=1, drop=_DROP, tick=_any([], ["Curse"])),
        _command("amend", creature=_any("Archer", "Ogre", "secret"), share=0.5),
    ],
    "pin": [_archer("pin", name="Bow")],
    "remove_area": [_PLACED, _command("remove_area", area=_THAT)],
    "remove_effect": [_EFFECT, _command("remove_effect", effect=_THAT)],
    "return_from_delay": [_archer("delay"), _archer("return_from_delay")],
    "roll_check": [_archer("roll_check", statistic=_any("will", "stealth"), dc=10, drop=_DROP, secret=st.booleans())],
    "set_actions": [_archer("set_actions", actions_left=2)],
    "set_condition": [_archer("set_condition", name=_any("frightened", "sickened"), value=st.integers(0, 3))] * 2,
    "set_door": [
        _gm("place_creature", creature="Archer", at=[0, 9]),
        _command("set_door", door=_any("door", "secret"), open=st.booleans()),
    ],
    "set_initiative": [_archer("set_initiative")],
    "choose_initiative": [_archer("choose_initiative", statistic="stealth")],
    "set_pools": [_archer("set_pools", temporary_hp=4)],
    "set_reaction": [_archer("set_reaction", reaction="Parry", mode="never")],
    "set_toggle": [
        _archer("learn", ability={"name": "Aim", "passive": True, "rules": [{"kind": "toggle", "fact": "aiming"}]}),
        _archer("set_toggle", fact="aiming"),
    ],
    "stand": [_archer("stand")],
    "strike": [
        _archer("strike", target=_any("Ogre", "Ogre", "secret"), strike="Bow", drop=_DROP, cover=_any(None, "none")),
        _archer("strike", square=_SEALED_OFF, strike="Bow"),
    ],
    "sustain": [_SUSTAINED, _command("sustain", effect=_THAT)],
    "take_loot": [
        _gm("add_creature", name="Body", at=[1, 6], hp=0, coins={"gp": 2}, initiative=-9),
        _archer("take_loot", source=_any(None, None, "Ogre", "secret")),
    ],
    "take_creature": [_command("take_creature", creature=_any("Ogre", "secret"))],
    "undo": [_MOVE | _FLASH, _command("undo")],
}  # fmt: skip
"""For each command that a seat may send, a few in a row that lead up to it. A refusal ends the row."""


def test_there_is_a_play_for_every_command_that_a_seat_may_send():
    commands = {get_args(each.model_fields["type"].annotation)[0]: each for each in get_args(get_args(AnyCommand)[0])}
    assert PLAYS.keys() == {type for type, each in commands.items() if getattr(each, "access", None) != "gm"} - {
        "go_back",
        "bring_party",
    }


class _Evening:
    """One table, and all that its player has received."""

    def __init__(self, client, hall):
        self.hall, self.gm, self.received = hall, Table(client, 20, 10), []
        self.mina, self.another = self.gm.join(), self.gm.join("Joon").seat
        self.gm.ids["secret"], self.unnoticed = "nothing", []

    def seed(self, seed):
        """So that both tables get the same dice, however many a secret takes."""
        numbers = count()
        self.hall.new_id = lambda: f"id-{seed}-{next(numbers)}-"
        self.hall.dice = lambda sides: random.Random(seed).randint(1, sides)

    def send(self, person, command):
        ids = {
            name: self.gm.ids.get(command[name], "nothing")
            for name in {"effect", "area", "door", "hazard", "prompt"} & command.keys()
            if isinstance(command[name], str)
        }
        response = person.send(**command | ids)
        if response.status_code == 200 and (created := response.json()["created"]):
            self.gm.ids["created"] = created
        return response

    def play(self, commands):
        for command in commands:
            command = dict(command)
            if command["type"] in ("end_turn", "delay", "ready"):
                self.bench_the_unnoticed()
            if command.pop("as_gm", False):
                ok(self.send(self.gm, command))
            else:
                self.received.append((response := self.send(self.mina, command)).text)
                if response.status_code != 200:
                    break
            self.received.append((view := self.mina.request("GET", self.gm.path)).text)
            for prompt in view.json()["prompts"]:
                self.gm.ids["prompt"] = prompt["id"]

    def bench_the_unnoticed(self):
        """That the turn of an unnoticed creature takes time cannot be hidden."""
        while self.unnoticed:
            self.gm.do("leave_combat", self.unnoticed.pop())

    def fight_again(self):
        gm = self.gm
        while gm.view()["prompts"]:
            gm.answer(True)
        for each in gm.view()["creatures"]:
            gm.do("set_initiative", each["id"], initiative={"Archer": 20}.get(each["name"], 10))
        gm.do("start_combat")
        self.unnoticed = [each["id"] for each in gm.view()["creatures"] if each["hidden"] or each["name"] == "Sleeper"]

    def give_the_archer_a_fresh_turn(self):
        gm = self.gm
        if not gm.view()["round"]:
            self.fight_again()
        while (view := gm.view())["prompts"] or view["active"] != gm.ids["Archer"]:
            self.bench_the_unnoticed()
            gm.answer(True) if view["prompts"] else gm.do("end_turn", view["active"])
        gm.do("set_actions", "Archer", actions_left=3, reaction_ready=True)

    def look_at_everything(self):
        gm, mina, here, archer = self.gm, self.mina, self.gm.encounter["id"], self.gm.ids["Archer"]
        questions = [
            {"type": "moves"},
            {"type": "targets", "strike": "Bow"},
            {"type": "targets", "ability": "Demoralize"},
            {"type": "area", "shape": "cone", "feet": 60, "direction": "e"},
            {"type": "area", "shape": "burst", "feet": 20, "origin": [15, 5], "range": 10},
        ]
        dialogs = ("effect", "activity", "spells", "history", "palette", "account", "stat-block", "loot", "journal")
        dialogs += ("exploring",)
        urls = [gm.path, f"{gm.path}/log?count=500", f"/encounters/{here}"]
        urls += [f"{gm.table_path}/journal", f"{gm.path}/loot?creature={archer}"]
        urls += [f"/dialogs/{here}/{name}?creature={archer}" for name in dialogs]
        self.received += [mina.request("GET", url).text for url in urls]
        self.received += [
            mina.request("POST", f"/screens/{here}/previews", json=each | {"creature": archer}).text
            for each in questions
        ]

    @contextmanager
    def listening(self):
        with self.gm.client.websocket_connect(self.gm.socket_path, headers=bearer(self.mina.key)) as socket:
            self.received.append(socket.receive_text())
            yield
            socket.send_json({"selected": self.gm.ids["Ogre"], "threats": True})
            while 'id="threats"' not in self.received[-1]:
                self.received.append(socket.receive_text())

    def transcript(self):
        """With ids numbered as they first appear. `has` is a digest of the board, in which the seat's id differs."""
        text, ids = re.sub(r"&has=\w+", "", "\n".join(self.received)), {}
        for id, letter in ((self.gm.encounter["id"], "E"), (self.gm.made["id"], "T"), (self.mina.seat, "S")):
            text = text.replace(id, letter)
        return re.sub(r"id-\w+-\d+-", lambda id: f"id{ids.setdefault(id[0], len(ids))}", text)


@contextmanager
def _evening(client, hall):
    try:
        yield _Evening(client, hall)
    finally:
        hall.new_id, hall.dice = new_id, roll


_NO_LEAK = "runs into something", " finds: "


def _played(client, hall, light, steps):
    """The transcript, and how many steps came before the Archer walked into something or found it, which is no leak."""
    with _evening(client, hall) as evening:
        gm = evening.gm
        evening.seed("start")
        gm.do("set_scene", light=light)
        gm.wall([11, 0], [11, 10])
        gm.ids["door"] = gm.wall([0, 9], [1, 9], "door")
        gm.add(**_ARCHER, seat=evening.mina.seat)
        gm.add(**_OGRE)
        gm.do("learn", "Archer", spells=["Fireball", "Bless"], ability=_PRYING)
        gm.do("start_combat")
        with evening.listening():
            for number, (secrets, commands) in enumerate(steps):
                evening.seed(f"secret{number}")
                for secret, undone in secrets:
                    gm.do(**secret | ({"seats": [evening.another]} if "seats" in secret else {}))
                    gm.ids["secret"] = gm.created or gm.ids["secret"]
                    if undone:
                        gm.do("undo")
                    elif secret["type"] == "add_creature":
                        evening.unnoticed.append(gm.created)
                evening.seed(f"play{number}")
                evening.play(commands)
                found = any(words in text for words in _NO_LEAK for text in evening.received[-6:])
                if found or any(each["kind"] == "hazard" for each in gm.view()["prompts"]):
                    return None, number
                evening.seed(f"turn{number}")
                evening.give_the_archer_a_fresh_turn()
            evening.look_at_everything()
        return evening.transcript(), len(steps)


def _step(commands):
    return st.tuples(
        st.lists(st.tuples(_CURSE | SECRETS, _any(False, False, True)), min_size=1, max_size=2), st.tuples(*commands)
    )


@settings(max_examples=settings.default.max_examples // 25)
@given(_any("bright", "dark"), st.tuples(*map(_step, PLAYS.values())).flatmap(st.permutations))
def test_no_secret_shows_whatever_a_player_sends(_client, hall, light, steps):
    with_secrets, length = _played(_client, hall, light, steps)
    if with_secrets is None:
        with_secrets = _played(_client, hall, light, steps[:length])[0]
    without = _played(_client, hall, light, [([], commands) for _secrets, commands in steps[:length]])[0]
    _assert_same(with_secrets, without)


def test_walking_round_a_hazard_and_failing_to_find_it_does_not_betray_it(_client, hall):
    trap = {"type": "add_hazard", "name": "Trap", "at": [3, 3], "size": "large", "stealth_dc": 99, "complex": True}
    walk = [{"type": "move", "creature": "Archer", "to": [2, 4]}, {"type": "undo"}]
    pry = [
        {"type": "cast", "creature": "Archer", "ability": "Seek", "actions": 0},
        {"type": "strike", "creature": "Archer", "strike": "Bow", "square": [3, 3]},
        {"type": "disable_hazard", "creature": "Archer", "hazard": "secret"},
    ]
    with_it, without = (
        _played(_client, hall, "bright", [(secrets, walk), ([], pry)])[0] for secrets in ([(trap, False)], [])
    )
    _assert_same(with_it, without)


@pytest.mark.parametrize("moment", ["leaving", "entering"])
def test_an_unnoticed_creature_that_listens_to_a_move_does_not_break_it_up(_client, hall, moment):
    rule = {"kind": "on", "moment": moment, "about": "other", "do": [{"step": "give", "effect": {}}]}
    lurker = {"type": "add_creature", "name": "Lurker", "at": [5, 8], "hidden": True, "initiative": -5}
    lurker |= {"abilities": [{"name": "Lurk", "passive": True, "rules": [rule]}]}
    walk = [{"type": "move", "creature": "Archer", "to": [2, 7]}]
    _assert_same(*(_played(_client, hall, "bright", [(secrets, walk)])[0] for secrets in ([(lurker, False)], [])))


def test_aiming_past_an_unexplored_stretch_of_wall_does_not_betray_a_secret_door_in_it(_client, hall):
    torch = {"type": "add_light", "at": [10, 8], "feet": 5}
    door = _walls(([11, 4], [11, 5], "secret-door"))
    aims = [
        {"type": "place_area", "creature": "Archer", "shape": "burst", "feet": 5, "origin": [13, y]} for y in range(4)
    ]
    worlds = ([(torch, False), (door, False)], [(torch, False)])
    _assert_same(*(_played(_client, hall, "dark", [(secrets, aims)])[0] for secrets in worlds))


@pytest.mark.parametrize("whose", ["a lurker's", "a curse's"])
@pytest.mark.parametrize("check", [{"save": "will", "dc": 15}, {"roll": "flat", "dc": 11}])
def test_a_secret_roll_that_a_move_sets_off_does_not_stop_its_undo(_client, hall, whose, check):
    rule = {"kind": "on", "moment": "entering", "about": "anyone"}
    rules = [rule | {"do": [{"step": "check", "on": "self", "check": check}]}]
    secret = {"type": "add_effect", "name": "Curse", "target": "Archer", "private": True, "rules": rules}
    if whose == "a lurker's":
        secret = {"type": "add_creature", "name": "Lurker", "at": [5, 8], "hidden": True, "initiative": -5}
        secret["abilities"] = [{"name": "Lurk", "passive": True, "rules": rules}]
    walk = [{"type": "move", "creature": "Archer", "to": [0, 8]}, {"type": "undo"}]
    _assert_same(*(_played(_client, hall, "bright", [(secrets, walk)])[0] for secrets in ([(secret, False)], [])))


def _assert_same(one, other):
    """Only the first difference, since pytest takes minutes to compare the whole of two transcripts."""
    same = next(compress(count(), map(ne, one, other)), min(len(one), len(other)))
    around = slice(max(0, same - 300), same + 300)
    assert (mine := one[around]) == (theirs := other[around]), f"\n{mine}\n{theirs}"


def _prepared(client, hall, light, steps):
    """In an encounter that is not shown until it is ready."""
    with _evening(client, hall) as evening:
        gm = evening.gm
        gm.use(gm.request("POST", f"{gm.table_path}/encounters", json={"name": "Next", "width": 20, "height": 10}))
        openly = {
            "light": lambda: gm.do("set_scene", light=light),
            "wall": lambda: gm.wall([11, 0], [11, 10]),
            "creatures": lambda: (gm.add(**_ARCHER, seat=evening.mina.seat), gm.add(**_OGRE)),
        }
        for number, step in enumerate(steps):
            evening.seed(step if isinstance(step, str) else f"secret{number}")
            if isinstance(step, str):
                openly[step]()
            for command in () if isinstance(step, str) else step:
                ok(evening.send(gm, command))
        evening.seed("shown")
        gm.show()
        with evening.listening():
            evening.look_at_everything()
        return evening.transcript()


_OPENLY = ["light", "wall", "creatures"]
_FOE = _command("add_creature", name="Thief", at=_IN_THE_OPEN, light=_any(0, 20), reactions=["Dodge"])
_PREPARATIONS = st.one_of(
    st.tuples(_LURKER | _SLEEPER),
    st.tuples(_FOE, _command("edit_creature", creature="created", hidden=True)),
    st.tuples(
        _FOE, _command("react", creature="created", reaction="Dodge"), _command("remove_creature", creature="created")
    ),
    st.tuples(_FOE, _command("place_creature", creature="created", at=_SEALED_OFF)),
    st.tuples(
        _FOE,
        _command("carry_light", creature="created", feet=0),
        _command("set_condition", creature="created", name="invisible"),
    ),
    st.tuples(_command("add_light", at=_SEALED_OFF)),
    st.tuples(_command("draw", points=st.lists(_SEALED_OFF, min_size=1, max_size=3))),
    st.tuples(
        st.just(_walls(([15, 2], [15, 3], "secret-door"))),
        _command("set_door", door="created", open=True),
        _command("set_door", door="created", open=False),
    ),
)


@settings(max_examples=settings.default.max_examples // 20)
@given(
    _any("bright", "dark"),
    st.lists(_PREPARATIONS, min_size=2, max_size=6).flatmap(lambda secrets: st.permutations([*secrets, *_OPENLY])),
)
def test_nothing_shows_of_how_an_encounter_was_prepared(_client, hall, light, steps):
    _assert_same(_prepared(_client, hall, light, steps), _prepared(_client, hall, light, _OPENLY))
