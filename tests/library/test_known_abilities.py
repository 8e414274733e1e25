"""An import brings to life what the rulebook knows, and only that."""

import json
from functools import cache
from zipfile import ZipFile

import pytest

from app.encounter.heroes.renewal import renewed
from app.encounter.model.rule import AddDice
from app.library.reading import read_file
from tests.support.boards import SHARED, needs_samples
from tests.support.bout import BuiltInLibrary
from tests.support.files import action, character, item, melee, npc, weapon
from tests.support.monsters import place
from tests.support.table import ok, strike

PACK = "The drake's {} 1d8 damage, extra, to any creature that's within the reach of two of her allies."
SNEAK = "Kettle Drake deals 2d4 {} damage to targets who are off-guard."


def sheet_from(content):
    return read_file(json.dumps(content).encode()).sheet


def passive(name, text, **more):
    return action(name, f"<p>{text}</p>", None, "passive", **more)


def glossary(name):
    return f"@Localize[PF2E.NPC.Abilities.Glossary.{name}]"


def arrive(gm, content):
    gm.imports(content)
    if "Tamsin" not in gm.names():
        gm.do("add_party", at=[5, 5])
    gm.ids["Hero"] = next(each["id"] for each in gm.view()["creatures"] if each["name"] == "Tamsin")
    gm.do("place_creature", "Hero", at=[5, 5])


def damage_of(gm, attacker, target, strike):
    """With every die at its highest, on a hit that is not critical."""
    before, faces = gm[target]["hp"], {sides: [sides] * 9 for sides in (4, 6, 8, 12)}
    bonus = next(each["bonus"] for each in gm[attacker]["strikes"] if each["name"] == strike)
    gm.do("strike", attacker, target=target, strike=strike, die=10, bonus=gm[target]["ac"] - 10 - bonus, faces=faces)
    return before - gm[target]["hp"]


@pytest.mark.parametrize(
    ("name", "text", "more"),
    [
        ("Pack Attack", PACK.format("Strikes deal"), [8, 8]),
        ("Pack Attack", PACK.format("jaws Strike deals"), [8, 0]),
        ("Pack Attack", PACK.format("sting Strike deals"), [0, 0]),
        ("Pack Attack", "At night, " + PACK.format("Strikes deal"), [0, 0]),
        ("Pack Attack", PACK.format("Strikes deal").replace("two", "three"), [0, 0]),
        ("Pack Attack", PACK.format("Strikes deal").replace("her", "the target's"), [0, 0]),
        ("Sneak Attack", SNEAK.format("precision"), [8, 8]),
        ("Sneak Attack", SNEAK.format("precision") + " It must be wet.", [0, 0]),
        ("Sneak Attack", SNEAK.format("kettle"), [0, 0]),
        ("Sneak Attack", SNEAK.format("precision").replace("off-guard", "prone"), [0, 0]),
        ("Sneak Attack", "Off-guard creatures deal 2d4 precision damage to the drake.", [0, 0]),
    ],
)
def test_a_creatures_own_dice_are_added_only_where_its_whole_text_says_so(gm, name, text, more):
    place(gm, npc("Kettle Drake", melee("Jaws", "1"), melee("Claw", "1"), passive(name, text)), version="elite")
    gm.add("Hero", [5, 5], side="party", ac=20, hp=99)
    gm.add("Wolf", [4, 4])
    gm.add("Wolf", [5, 4])
    gm.do("set_condition", "Hero", name="off-guard")
    assert [damage_of(gm, "Foe", "Hero", each) - 3 for each in ("Jaws", "Claw")] == more


def test_a_creatures_ferocity_and_void_healing_work(gm):
    flag = {"key": "ActiveEffectLike", "path": "system.attributes.hp.negativeHealing", "value": True}
    ferocity = action("Ferocity", glossary("Ferocity"), None, "reaction")
    place(gm, npc("Kettle Drake", ferocity, passive("Cold Blood", "It is half dead.", rules=[flag])))
    gm.do("damage", "Foe", amount=70, damage_type="void")
    assert (gm["Foe"]["hp"], gm.asked) == (60, None)
    gm.do("damage", "Foe", amount=70, damage_type="vitality")
    gm.answer(True)
    assert (gm["Foe"]["hp"], gm["Foe"]["conditions"]) == (1, {"wounded": 1})


@pytest.mark.parametrize(
    ("name", "text"), [("Reactive Strike (Tail Only)", ""), ("Attack of Opportunity", "Tail only")]
)
def test_a_reaction_is_limited_to_the_strike_that_its_stat_block_names(gm, name, text):
    reaction = action(name, f"<p>{text}</p><p>{glossary('ReactiveStrike')}</p>", None, "reaction")
    place(gm, npc("Kettle Drake", reaction, melee("Jaws"), melee("Tail")))
    gm.add("Hero", [5, 5], side="party", initiative=99)
    gm.do("start_combat")
    gm.do("move", "Hero", to=[1, 5])
    assert gm.view()["prompts"][0]["options"] == ["Tail"]


def test_a_creatures_strike_has_the_group_and_material_of_its_weapon(gm):
    axe = item("weapon", "Old Chopper", group="axe", material={"type": "dawnsilver"})
    linked = melee("Chop", "10") | {"flags": {"pf2e": {"linkedWeapon": "Old Chopper"}}}
    place(gm, npc("Kettle Drake", axe, linked, melee("Hatchet", "10"), melee("Jaws", "10")))
    gm.add("Tree", [5, 5], ac=20, hp=99, weaknesses=["axe-vulnerability 5", "silver 2"])
    assert [damage_of(gm, "Foe", "Tree", each) for each in ("Chop", "Hatchet", "Jaws")] == [17, 15, 10]


def test_a_misspelling_in_a_file_still_loads(gm):
    place(gm, npc(weaknesses=[{"type": "fier", "value": 5}]))
    assert gm.do("copy_creature", "Foe")


def test_a_characters_strikes_have_their_group_material_and_sanctity(gm):
    weapons = [weapon("Greataxe", "d12", mat="Dawnsilver (Standard-Grade)"), weapon("Club", "d6", runes=["Astral"])]
    arrive(gm, character(weapons=weapons, specials=["Sanctification", "Holy"], **{"class": "Champion"}))
    gm.add("Foe", [6, 5], ac=20, hp=999, weaknesses=["axe-vulnerability 100", "silver 20", "holy 40", "ghost-touch 1"])
    assert [damage_of(gm, "Hero", "Foe", each) for each in ("Greataxe", "Club")] == [176, 57]


def test_a_character_has_its_ranks_and_is_told_what_the_file_leaves_open():
    found = read_file(json.dumps(character(specials=["Sanctification", "Rage", "Giant Instinct"])).encode())
    assert {name: found.sheet.ranks.get(name) for name in ("melee", "athletics", "stealth")} == {
        "melee": 2, "athletics": 1, "stealth": None,
    }  # fmt: skip
    assert "Not automated: Sanctification." in found.summary()["warnings"] and "holy or unholy" in found.warnings[0]


def test_a_characters_feats_and_class_features_work(gm):
    feats = [["Power Attack", None, "Class Feat", 1], ["Nimble Dodge"], ["Diehard"], ["Pack Attack"]]
    arrive(gm, character(feats=feats, specials=["Flurry of Blows"], heritage="Dhampir"))
    assert [each.get("rules") for each in gm["Hero"]["abilities"] if each["name"] == "Pack Attack"] == [None]
    gm.add("Foe", [6, 5], ac=10, hp=99, strikes=[strike()])
    gm.do("cast", "Hero", ability="Vicious Swing", targets=["Foe"], faces={20: [2], 8: [1, 1]})
    gm.do("cast", "Hero", ability="Flurry of Blows", targets=["Foe"], faces={20: [2, 2], 4: [1, 1]})
    assert gm["Foe"]["hp"] == 99 - 6 - 10
    gm.do("damage", "Hero", amount=5, damage_type="void")
    gm.do("strike", "Foe", target="Hero", strike="Sword", die=10)
    gm.answer(True)
    gm.do("set_condition", "Hero", name="dying", value=4)
    assert (gm["Hero"]["hp"], gm["Hero"]["dead"]) == (44, False)


def test_a_rogues_sneak_attack_grows_and_needs_a_light_weapon(gm):
    arrive(gm, character(level=5, weapons=[weapon("Dagger", "d4"), weapon("Club", "d6")], specials=["Sneak Attack"]))
    gm.add("Foe", [6, 5], ac=20, hp=99)
    gm.do("set_condition", "Foe", name="off-guard")
    names = "Dagger", "Dagger (thrown)", "Club", "Club (thrown)"
    assert [damage_of(gm, "Hero", "Foe", each) for each in names] == [20, 20, 10, 10]
    dabbler = sheet_from(character(specials=["Sneak Attack"], feats=[["Sneak Attacker"]]))
    assert "Sneak Attack" not in [each.name for each in dabbler.abilities]


def test_importing_again_fills_in_a_note_and_keeps_rules_that_were_written_by_hand(gm):
    arrive(gm, character(specials=["Bravery", "Nimble Dodge"]))
    gm.do("learn", "Hero", ability={"name": "Sudden Charge", "text": "Run, then hit."})
    gm.do("learn", "Hero", ability={"name": "Power Attack", "steps": [{"step": "strike", "counts_as": 3}]})
    gm.imports(character(level=4, specials=["Sudden Charge", "Vicious Swing"]))
    steps = {each["name"]: len(each.get("steps", ())) for each in gm["Hero"]["abilities"]}
    assert steps == {"Bravery": 0, "Sudden Charge": 2, "Power Attack": 1}
    assert [each["name"] for each in gm["Hero"]["reactions"]] == ["Reactive Strike", "Shield Block"]


def test_importing_again_replaces_a_strikes_own_sneak_attack_with_the_feature():
    old = sheet_from(character())
    strikes = tuple(each.but(rules=(AddDice(name="Sneak Attack", damage="1d6"),)) for each in old.strikes)
    file = sheet_from(character(level=5, specials=["Sneak Attack"]))
    new = renewed(old.but(strikes=strikes, imported=None), file, BuiltInLibrary())
    assert (new.strikes, {each.name for each in new.abilities}) == (
        file.strikes,
        {"Sneak Attack", "Bravery", "Fighter Weapon Mastery"},
    )


@cache
def _bestiary():
    with ZipFile(SHARED / "samples" / "json-assets.zip") as archive:
        pack = next(name for name in archive.namelist() if name.endswith("/pathfinder-monster-core.json"))
        wanted = "Ghoul Soldier", "Clay Effigy", "Dhampir Wizard", "Skeleton Guard", "Twigjack", "Giant Centipede"
        return {each["name"]: each for each in json.loads(archive.read(pack)) if each["name"] in wanted}


@needs_samples
class TestRealCreatures:
    @pytest.fixture(autouse=True)
    def _hero(self, gm):
        axe = strike("Axe", 30, "10 slashing", group="axe")
        gm.add("Hero", [5, 5], side="party", ac=10, hp=50, spell_dc=30, strikes=[axe])
        gm.do("learn", "Hero", spells=["Force Barrage", "Heal", "Daze"])

    @pytest.mark.parametrize(
        ("name", "spell", "lost"),
        [
            ("Clay Effigy", "Force Barrage (one shard)", 4),
            ("Dhampir Wizard", "Heal (touch)", 14),
            ("Skeleton Guard", "Daze", 0),
        ],
    )
    def test_a_spell_meets_its_defences(self, gm, name, spell, lost):
        place(gm, _bestiary()[name])
        gm.do("cast", "Hero", ability=spell, targets=["Foe"], damage=14, faces={20: [19]})
        assert (gm["Foe"]["max_hp"] - gm["Foe"]["hp"], gm["Foe"]["conditions"]) == (lost, {})

    def test_an_axe_bites_deeper_into_a_twigjack(self, gm):
        place(gm, _bestiary()["Twigjack"])
        assert damage_of(gm, "Hero", "Foe", "Axe") == 15

    def test_a_ghouls_stench_is_retched_up_against_its_own_dc(self, gm):
        place(gm, _bestiary()["Ghoul Soldier"])
        gm.do("cast", "Foe", ability="Stench", faces={20: [10]})
        events = ok(gm.send("cast", "Hero", ability="Retch", die=16))["events"]
        assert ([each["dc"] for each in events if "dc" in each], gm["Hero"]["conditions"]) == ([15], {})

    def test_a_centipedes_bite_is_venomous(self, gm):
        place(gm, _bestiary()["Giant Centipede"])
        gm.do("strike", "Foe", target="Hero", strike="Mandibles", faces={20: [10, 10]})
        assert list(gm.effects("Hero")) == ["Giant Centipede Venom, stage 1"]
