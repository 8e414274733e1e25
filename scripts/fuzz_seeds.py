"""Well-formed documents that reach each reader, for `fuzz.py` to damage."""

import json

from tests.support import files
from tests.support.boards import two_rooms
from tests.support.documents import effect, element, link, ruled
from tests.support.monsters import listing, passive
from tests.support.releases import feat


def _labelled(*lines):
    return "".join("<p><strong>{}</strong> {}</p>".format(*each.split("|", 1)) for each in lines)


RULES = (
    element("FlatModifier", "ac", type="status", value="1 + @item.level", predicate=[{"lt": ["hp-percent", 50]}]),
    element("DamageDice", "strike-damage", diceNumber=1, dieSize="d6", damageType="fire"),
    element("AdjustDegreeOfSuccess", "reflex", adjustment={"success": "to-critical-success"}),
    element("RollOption", option="shape", toggleable=True, suboptions=[{"value": "newt"}, {"value": "toad"}]),
    element("CreatureSize", value="tiny", predicate=["shape:newt"]),
    element("BaseSpeed", "climb", value=15),
    element("Resistance", type="cold", value=3),
    element("TempHP", value=5),
    element("Sense", "darkvision"),
)
SPITS = _labelled("Trigger|A creature hits the drake with a melee Strike.", "Effect|It spits @Damage[7[fire]].")
VENOM = _labelled(
    "Saving Throw|@Check[fortitude|dc:15]",
    "Onset|1 minute",
    "Maximum Duration|6 rounds",
    "Stage 1|@Damage[1d6[poison]] damage (1 round)",
)
MONSTER = files.npc(
    "Marsh Drake",
    listing("Jaws", "grab", "marsh-venom"),
    passive("Marsh Venom", VENOM, "poison"),
    passive("Reek", "<p>@Template[emanation|distance:10] @Check[fortitude|dc:15]</p>", "aura"),
    files.action("Spit Back", SPITS, None, "reaction"),
    files.action("Lunge", "<p>The drake Strides twice and makes a jaws Strike.</p>"),
    ruled("Slick", *RULES),
)
HAZARD = {
    "type": "hazard",
    "name": "Angry Kettle",
    "system": {
        "attributes": {"ac": {"value": 15}, "hp": {"max": 20}, "hardness": 5, "stealth": {"value": 9}},
        "details": {
            "level": {"value": 2},
            "isComplex": True,
            "disable": "@Check[thievery|dc:17] (trained) to wedge the lid",
            "reset": "It resets after 1 minute.",
            "routine": "<p>(1 action) It scalds a neighbour for @Damage[4[fire]] damage.</p>",
        },
        "saves": {"reflex": {"value": 3}},
    },
    "items": [files.action("Boil Over", SPITS, None, "reaction"), files.melee("Spout")],
}
RANGER = files.character(
    pets=[{"type": "Animal Companion", "name": "Rex", "animal": "Wolf", "mature": True, "armor": "Unarmored"}],
    familiars=[{"type": "Familiar", "name": "Pip", "abilities": ["Flier"]}],
    equipment=[["Rope", 1], ["Elixir of Life (Minor)", 2], ["Scroll of Heal", 1]],
    money={"gp": 3, "sp": 4},
    feats=[["Sudden Charge", None, "Class Feat", 1], ["Assurance", "Athletics", "Skill Feat", 2]],
    weapons=[files.weapon("Longsword", pot=1, str="striking", runes=["Flaming"])],
)
SUMMONER = files.character(
    specials=["Manifest Eidolon", "Beast Eidolon"],
    pets=[{"type": "Eidolon", "name": "Growl"}],
    equipment=[["Handwraps of Mighty Blows (+1 Striking)", 1]],
    armor=[{"name": "Chain Mail", "prof": "medium", "worn": True, "pot": 1, "res": "resilient"}],
    mods={"Athletics": {"Item Bonus": 1}},
    lores=[["Marsh", 2]],
    resistances=["fire 2"],
)
SCENE = {
    "width": 1000,
    "height": 1000,
    "padding": 0.25,
    "grid": {"size": 100, "type": 1, "distance": 5, "units": "ft"},
    "background": {"offsetX": 50, "offsetY": 0, "rotation": 0, "scaleX": 1},
    "environment": {"darknessLevel": 0.5, "globalLight": {"enabled": False}},
    "walls": [{"c": [500, 400, 700, 400], "door": 1, "ds": 2}, {"c": [500, 500, 700, 600], "move": 0, "sight": 10}],
    "lights": [{"x": 800, "y": 800, "config": {"bright": 10, "dim": dim, "angle": 90}} for dim in (20, -20)],
}
POTION = files.item(
    "consumable",
    "Reed Tonic",
    traits={"value": ["potion"]},
    damage={"kind": "healing", "formula": "1d8"},
    description={"value": "<p><strong>Activate</strong> <span>A</span></p><p>Regain @Damage[1d8[healing]].</p>"},
)
PACKS = {
    "hazards": [HAZARD, MONSTER],
    "spells": [files.spell("Slick Hide", link("Slick"))],
    "spell-effects": [effect("Slick", *RULES)],
    "feats": [feat("Marsh Legs", SPITS, *RULES)],
    "equipment": [feat("Reed Cloak", VENOM, *RULES, type="equipment"), POTION],
    "actions": [files.action("Spit Back", SPITS, None, "reaction")],
}
_DOCUMENTS = [
    files.npc(),
    files.character(spellCasters=[files.caster("Bless")]),
    files.spell(),
    json.loads(two_rooms()),
    RANGER,
    SUMMONER,
    SCENE,
    *files.eight_classes()[::2],
    *(each for pack in PACKS.values() for each in pack),
]
SEEDS = json.loads(json.dumps(_DOCUMENTS))
"""With lists for tuples, so that what is in them is damaged too."""
