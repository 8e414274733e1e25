"""Takes schemathesis's requests past the 404s and the refusals: to a furnished table, with names of things on it."""

import atexit
import os
import re
from collections import Counter
from random import Random

import httpx
import schemathesis
from websockets.sync.client import connect

from tests.support.adventuring import ELIXIR, LOOT, TRAP
from tests.support.server import HOST_KEY
from tests.support.table import Table, bearer, ok, strike

_OF_ONE_TYPE = re.compile(r"(.*/(?:commands|previews))/(\w+)")
_FIGHT = {"type": "start_combat"}
_MOMENTS = {
    "explore move_party take_stairs": [],
    "redo": [{"type": "set_scene", "light": "dim"}, {"type": "undo"}],
    "take_creature": [{"type": "edit_creature", "creature": "Hero", "seat": None}],
    "fall": [{"type": "place_creature", "creature": "Hero", "at": [2, 1], "elevation": 10}],
    "strike cast act end_turn delay ready": [_FIGHT],
    "amend reroll": [_FIGHT, {"type": "strike", "creature": "Hero", "strike": "Sword", "target": "Ogre"}],
    "answer": [_FIGHT, {"type": "move", "creature": "Ogre", "to": [0, 3], "override": True}],
    "disrupt": [_FIGHT, {"type": "act", "creature": "Hero", "name": "Ritual", "rounds": 3, "override": True}],
    "return_from_delay": [_FIGHT, {"type": "delay", "creature": "Hero"}],
    "stand": [{"type": "drop_prone", "creature": "Hero"}],
    "heroic_recovery": [_FIGHT, {"type": "damage", "creature": "Hero", "amount": 60}],
}
"""What leads up to a drawn command, by the types that need it. They get it more often than the rest do."""
_NAMES = {
    "at to origin toward corner": [[x, y] for x in range(1, 5) for y in range(4)],
    "ability": ["Heal", "Fear", "Sudden Charge", "Trip", ELIXIR],
    "spells": [["Heal"], ["Fear", "Bless"]],
    "prepared": [{"1": ["Heal", "Fear"]}],
    "spell_list": ["Book"],
    "item draw stow": [ELIXIR, "Rope", "Sword"],
    "damage more_damage": ["1d6", "2d4 fire, 1 persistent bleed"],
    "strike": ["Sword"],
    "text": ["Come at once."],
    "reaction": ["reactive-strike"],
    "fact": ["sword/piercing"],
    "activity": ["Search", "Scout"],
    "override": [True],
    "faces": [{}, {"20": [1]}, {"20": [20], "8": [8]}],
}
"""Values that mean something at the table, by the fields that take them."""
_JSON_TYPES = {str: "string", list: "array", dict: "object", bool: "boolean"}
rng = Random()  # Hypothesis seeds the shared one alike for every case


class Playground:
    def __init__(self, url):
        gm = self.gm = Table(httpx.Client(base_url=url, timeout=60, trust_env=False), 8, 8)
        self.seat = gm.join()
        self._real = {name: values for names, values in (_NAMES | self._furnish()).items() for name in names.split()}
        self._return, self.stale = gm.checkpoint(), True
        address = f"{url.replace('http', 'ws')}/screens/{gm.made['id']}/socket?encounter={gm.encounter['id']}"
        # So that whatever is carried out is drawn too. The server's output tells of a fault in that.
        self._screens = [
            connect(address, additional_headers=bearer(each.key), proxy=None, max_size=None, max_queue=None)
            for each in (gm, self.seat)
        ]

    def _furnish(self):
        gm = self.gm

        def made(type, creature=None, **fields):
            gm.do(type, creature, **fields)
            return [gm.created]

        sword = strike("Sword", 10, "1d8+4 slashing", "versatile-p")
        sheet = {"hp": 60, "max_hp": 99, "ac": 10, "strikes": [sword], "reactions": ["reactive-strike"]}
        hero = gm.add("Hero", [2, 1], seat=self.seat.seat, initiative=20, hero_points=3, coins={"gp": 9}, **sheet)
        ogre = gm.add("Ogre", [1, 1], initiative=10, **sheet)
        wolf = gm.add("Wolf", [3, 1], hp=99, side="party", bond={"master": hero})
        gm.do("learn", "Hero", spells=["Heal", "Fear"], abilities=["Sudden Charge"])
        gm.do("edit_creature", "Hero", spell_lists=[{"name": "Book", "slots": {1: 2}, "spells": {1: ["Heal", "Fear"]}}])
        gm.do("set_item", "Hero", item=ELIXIR, count=9)
        gm.do("award_xp", xp=10)
        door = gm.wall([2, 1], [3, 1], "door", locked=True)
        feats = ok(gm.request("GET", f"{gm.table_path}/library?kind=feat"))
        self._entries = ["odo", *(each["id"] for each in feats[:2])]
        return {
            "creature": [hero, hero, hero, ogre, wolf],
            "target expert before observer": [hero, ogre, wolf],
            "creatures targets also": [[hero], [ogre], [hero, ogre, wolf]],
            "door wall": [door],
            "ids": [[door]],
            "hazard": made("add_hazard", at=[2, 2], save="reflex", dc=15, **TRAP),
            "source": [*made("set_chest", at=[3, 2], **LOOT), hero],
            "stairs": made("set_stairs", at=[1, 0], to=[5, 5]),
            "light": made("add_light", at=[4, 4], feet=10),
            "area": made("place_area", "Hero", shape="burst", feet=5, origin=[5, 5]),
            "effect": made("add_effect", name="Hex", source="Hero", target="Hero", duration={"sustained": True}),
            "award": [each["id"] for each in ok(gm.request("GET", f"{gm.table_path}/journal"))["awards"]],
            "seat": [self.seat.seat],
        }

    def _newest_entry(self):
        return ok(self.gm.request("GET", f"{self.gm.path}/log?count=1"))[-1]["id"]

    def reset(self, type):
        self._return()
        suited = [each for types, each in _MOMENTS.items() if type in types.split()]
        for command in rng.choice(suited * 20 + [*_MOMENTS.values()]):
            self.gm.do(**command)
        self._real["prompt"] = [each["id"] for each in self.gm.view()["prompts"]] or ["none"]
        self._real["entry"] = [*self._entries, self._newest_entry()]
        self._real["card"], self.stale = [self._newest_entry()], False

    def made_real(self, body, schema):
        """Of many drawn fields one is nearly always wrong and hides the rest, so often only a few are kept."""
        optional = [name for name in body if name not in schema["required"]]
        dropped = rng.sample(optional, max(0, len(optional) - rng.choice([1, 2, 4, len(optional)])))
        body = {name: value for name, value in body.items() if name not in (*dropped, "request_id")}
        for name in schema["properties"].keys() & self._real.keys():
            real, field = rng.choice(self._real[name]), str(schema["properties"][name])
            fits = _JSON_TYPES[type(real)] in field and "$ref" not in field
            if fits and rng.random() < (0.9 if name in body else 0.5):
                body[name] = real
        return body


playground = Playground(os.environ["FUZZED_URL"])
scratch = Playground(os.environ["FUZZED_URL"])
"""For the other routes, which may take a table's keys and seats away."""
sent, carried_out = Counter(), Counter()


@schemathesis.hook
def before_call(context, case, kwargs):
    place, key = scratch, HOST_KEY
    if typed := _OF_ONE_TYPE.fullmatch(case.operation.path):
        place, case.path, key = playground, typed[1], rng.choice([playground.gm.key] * 4 + [playground.seat.key])
        if place.stale:
            place.reset(typed[2])
        if isinstance(case.body, dict):
            content = case.operation.definition.raw["requestBody"]["content"]
            case.body = place.made_real(case.body, content["application/json"]["schema"])
    elif isinstance(case.body, dict) and "entry_id" not in case.path:
        case.body.pop("deleted", None)  # or every later request would find no table
    ids = {"table_id": place.gm.made["id"], "encounter_id": place.gm.encounter["id"], "entry_id": "odo"}
    case.path_parameters = {name: ids.get(name, drawn) for name, drawn in (case.path_parameters or {}).items()}
    case.headers = bearer(key)


@schemathesis.hook
def after_call(context, case, response):
    if "/commands/" in case.operation.path:
        command, worked = case.operation.path.rpartition("/")[2], response.status_code == 200
        sent[command] += 1
        carried_out[command] += worked
        playground.stale = rng.random() < (0.5 if worked else 0.3)


@atexit.register
def _report():
    print(f"{sent.total()} commands of {len(sent)} types were sent, and {carried_out.total()} were carried out.")
    print("Always refused:", ", ".join(each for each in sent if not carried_out[each]) or "none")
