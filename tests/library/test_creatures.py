import json

import pytest

from app.library import builtin
from app.library.reading import read_file
from tests.support.files import BREATH, action, item, melee, npc, spell
from tests.support.table import ok, strike


def place(gm, content, **fields):
    gm.do("add_from_library", entry=gm.imports(content)["id"], at=[5, 5], **fields)
    gm.ids["It"] = gm.created
    gm.add("Hero", [7, 5], side="party", ac=10, hp=100, strikes=[strike()])


def sheet_of(content):
    return read_file(json.dumps(content).encode()).sheet


def test_a_breath_weapon_is_ready_to_use_and_recharges(gm, dice):
    place(gm, npc())
    dice += [2, 3, 3, 3, 3, 15]
    gm.do("cast", "It", ability="Steam Breath", toward=[9, 5])
    assert gm["Hero"]["hp"] == 88
    assert gm.refused("cast", "It", ability="Steam Breath", toward=[9, 5]) == "too_soon"


def test_reach_is_the_strikes_own_and_a_thrown_weapon_is_told_apart():
    strikes = sheet_of(
        npc(
            "Skirmisher",
            melee("Spear", "1d6", "thrown-20"),
            melee("Spear", "1d6 + 2"),
            melee("Tail", "1d4-1", "reach-15"),
            melee("Spit", None, range={"increment": None, "max": 30}, attackEffects={"value": ["improved-grab"]}),
        )
    ).strikes
    assert [(each.name, each.reach, each.farthest, each.damage) for each in strikes] == [
        ("Spear (thrown)", None, 120, "1d6 piercing"),
        ("Spear", 5, None, "1d6+2 piercing"),
        ("Tail", 15, None, "1d4-1 piercing"),
        ("Spit", None, 30, "0"),
    ]
    assert strikes[3].effects == ("Improved Grab",)


def test_other_abilities_are_clean_text_with_buttons(gm, dice):
    html = (
        "<p onclick='x()'><strong>Effect</strong> A &lt;bad&gt; bite<script>alert(1)</script> deals "
        "@Damage[(1d4+1)[acid]] and leaves it @UUID[Compendium.pf2e.conditionitems.Item.Sickened]{Sickened 1}. "
        "@Check[will|dc:30] ends it.</p>"
    )
    place(gm, npc("Biter", action("Venom", html, kind="passive")))
    passages = gm["It"]["abilities"][0]["description"]
    text = "".join(each["text"] for each in passages)
    assert text == "Effect A <bad> bite deals 1d4+1 acid and leaves it Sickened 1. DC 30 Will ends it."
    dice += [3, 5]
    assert gm.do("cast", "It", ability="Venom", button=2, targets=["Hero"])[-1] == "Hero takes 4 acid damage."
    assert gm.do("cast", "It", ability="Venom", button=4, targets=["Hero"])[-1] == "Hero rolls Will: critical failure."
    assert gm.refused("cast", "It", ability="Venom", button=1, targets=["Hero"]) == "no_such_ability"


def test_an_aura_follows_its_creature_and_each_enemy_saves_once(gm, dice):
    html = "<p>30 feet @Check[will|dc:15]</p><p>@Localize[PF2E.NPC.Abilities.Glossary.FrightfulPresence]</p>"
    place(gm, npc("Dread", action("Dread", html, kind="passive", rules=[{"key": "Aura", "radius": 30}])))
    dice += [10]
    gm.do("cast", "It", ability="Dread")
    assert gm.do("cast", "It", ability="Dread")[-1] == "Dread has no effect on Hero."
    assert (gm["Hero"]["conditions"], len(gm.view()["areas"])) == ({"frightened": 2}, 1)


def test_an_aura_calls_for_its_save_on_entering_and_a_cloud_only_as_a_turn_starts(gm, dice):
    html = (
        "<p>10 feet. A creature that enters the aura must succeed at a @Check[will|dc:15] save or become Dazzled.</p>"
    )
    place(gm, npc("Glare", action("Glare", html, kind="passive", traits={"value": ["aura"]})))
    gm.do("place_creature", "Hero", at=[12, 5])
    gm.do("cast", "It", ability="Glare")
    dice += [2]
    assert gm.do("move", "Hero", to=[8, 5])[1:] == [
        "Hero is in Glare.",
        "Hero rolls Will: critical failure.",
        "Hero gains Dazzled.",
    ]
    assert len(gm.do("move", "Hero", to=[8, 6])) == 1

    cloud = {"area": {"type": "burst", "value": 5}, "duration": {"value": "1 minute"}, "target": {"value": ""}}
    gm.imports(
        spell(
            "Sleet",
            "<p>A creature that starts its turn in the area takes 2d6 cold damage (basic Reflex save).</p>",
            **cloud,
        )
    )
    gm.do("learn", "It", spells=["Sleet"])
    gm.do("set_initiative", "It", initiative=20)
    gm.do("set_initiative", "Hero", initiative=10)
    gm.do("start_combat")
    dice += [3, 3, 5]
    gm.do("cast", "It", ability="Sleet", origin=[9, 7])
    assert gm["Hero"]["hp"] == 100
    assert gm.next()[-1] == "Hero takes 6 cold damage."


def test_a_save_that_is_not_basic_deals_nothing_on_a_success(gm, dice):
    html = "Each creature in a @Template[emanation|distance:10] must succeed at a @Check[reflex|dc:10] save or take "
    html += "@Damage[6[acid]] damage."
    place(gm, npc("Puddle", action("Slop", html)))
    for die, hp in ((12, 100), (5, 94), (1, 88)):
        dice.append(die)
        gm.do("cast", "It", ability="Slop")
        assert gm["Hero"]["hp"] == hp


def test_defences_keep_their_exceptions_and_their_doubling(gm):
    resistance = {"type": "all-damage", "value": 3, "exceptions": ["force"], "doubleVs": ["non-magical"]}
    place(gm, npc(resistances=[resistance], weaknesses=[{"type": "cold", "value": 7}], immunities=[{"type": "fire"}]))
    for kind, taken in (("slashing", 4), ("force", 10), ("cold", 11), ("fire", 0)):
        assert f"takes {taken} " in gm.do("damage", "It", amount=10, damage_type=kind)[0]


def test_innate_spells_are_heightened_counted_and_have_their_own_dc(gm, dice):
    def casting(name, kind, dc):
        return item("spellcastingEntry", name, spelldc={"dc": dc, "value": dc - 8}, prepared={"value": kind})

    innate = spell(location={"value": "Innate", "heightenedLevel": 3})
    place(gm, npc("Caster", casting("Prepared", "prepared", 30), casting("Innate", "innate", 12), innate))
    dice += [1, 1, 1, 1, 12]
    assert gm.do("cast", "It", ability="Hailstone", targets=["Hero"])[1:] == [
        "Hero rolls Reflex: success.",
        "Hero takes 2 cold damage.",
    ]
    assert gm.refused("cast", "It", ability="Hailstone", targets=["Hero"]) == "used_up"


def test_a_house_version_of_a_built_in_spell_keeps_its_own_figures():
    [form] = read_file(json.dumps(spell("Fireball")).encode()).forms
    assert (form.area, form.damage) == (None, "2d6 cold")


def test_an_item_that_cannot_be_read_is_named_and_spoils_no_other():
    found = read_file(json.dumps(npc("Odd", item("melee", "Broken"), BREATH)).encode())
    assert "Broken was left out: bonus" in found.warnings[0] and found.sheet.abilities[0].area.feet == 15


@pytest.mark.parametrize(
    ("version", "figures"),
    [
        ("elite", (5, 75, 22, 16, "2d6+6 piercing", 23, "4d6+4 fire")),
        ("weak", (3, 45, 18, 12, "2d6+2 piercing", 19, "4d6-4 fire")),
    ],
)
def test_elite_and_weak_versions(gm, version, figures):
    place(gm, npc(), version=version)
    it = gm["It"]
    [jaws], [breath] = it["strikes"], it["abilities"]
    assert (
        it["level"],
        it["hp"],
        it["ac"],
        jaws["bonus"],
        jaws["damage"],
        breath["check"]["dc"],
        breath["damage"],
    ) == figures


def test_players_are_sent_none_of_a_foes_stat_block(gm):
    place(gm, npc())
    mina = gm.join()
    assert mina["It"].keys().isdisjoint({"abilities", "strikes", "ac"})
    assert mina.request("GET", f"/dialogs/{gm.encounter['id']}/stat-block?creature={gm.ids['It']}").status_code == 403


def test_several_copies_are_numbered_kept_on_one_side_of_a_wall_and_undone_together(gm):
    gm.wall([6, 0], [6, 20])
    gm.do("add_from_library", entry="goblin-lookout", at=[5, 5], count=4)
    gm.do("add_from_library", entry="goblin-lookout", at=[5, 5], hidden=True)
    places = {tuple(each["at"]) for each in gm.view()["creatures"]}
    assert gm.names() == [f"Goblin Lookout {number}" for number in range(1, 6)]
    assert len(places) == 5 and max(places)[0] == 5
    gm.do("undo")
    gm.do("undo")
    assert gm.names() == []


def test_the_library_is_searched_by_name_level_and_trait(gm):
    def found(**query):
        return [card["name"] for card in ok(gm.request("GET", f"{gm.table_path}/library", params=query))]

    gm.imports(npc())
    gm.imports(spell())
    assert found(q="DRAKE") == ["Cinder Drake", "Kettle Drake"]
    assert found(q="dragon level 4") == found(q="wat", min_level=3) == ["Kettle Drake"]
    assert found(q="%") == [] and "Hailstone" in found(q="cold", kind="spell")
    assert len([each for each in builtin.creatures().values() if each.side == "party"]) == 8 and len(found()) == 34


def test_an_edit_survives_a_second_import_and_a_deletion_can_be_taken_back(gm):
    url = f"{gm.table_path}/library/{gm.imports(npc())['id']}"
    ok(gm.request("PATCH", url, json={"ac": 30, "hp": 99}))
    ok(gm.request("PATCH", url, json={"deleted": True}))
    assert gm.request("GET", url).status_code == 404
    gm.imports(npc())
    sheet = ok(gm.request("GET", url))
    assert (sheet["ac"], sheet["max_hp"], sheet["abilities"][0]["name"]) == (30, 99, "Steam Breath")
    assert not ok(gm.request("PATCH", f"{gm.table_path}/library/moor-wolf", json={"ac": 1}))["built_in"]
    assert ok(gm.request("GET", f"{gm.table_path}/library/moor-wolf"))["ac"] == 16


def test_sneak_attack_needs_an_off_guard_target(gm, dice):
    gm.do("add_from_library", entry="wick", at=[0, 0])
    wick = gm.created
    gm.add("Rat", [1, 0], ac=15, hp=50)
    dice += [1, 1, 6]
    assert "takes 5 " in gm.do("strike", wick, target="Rat", strike="Shortsword", die=10)[-1]
    gm.do("set_condition", "Rat", name="prone")
    assert "takes 11 " in gm.do("strike", wick, target="Rat", strike="Shortsword", die=10)[-1]


def test_an_aura_stops_one_that_only_passes_through_it_for_its_save(gm, dice):
    gm.add("Brazier", [5, 5])
    gm.add("Hero", [0, 6], side="party", hp=8, speed=50)
    heat = {"area": {"shape": "emanation", "feet": 5}, "again": ["entering"], "damage": "5 fire", "traits": ["aura"]}
    gm.do("learn", "Brazier", ability={"name": "Heat", **heat})
    gm.do("cast", "Brazier", ability="Heat")
    assert gm.do("move", "Hero", to=[10, 6]) == [
        "Hero Strides 20 ft.",
        "Hero is in Heat.",
        "Hero takes 5 fire damage.",
        "Hero Strides 30 ft.",
    ]
    gm.do("move", "Hero", to=[0, 6])
    assert (gm["Hero"]["at"], gm["Hero"]["hp"]) == ([6, 6], 0)
    gm.add("Rat", [8, 5], hp=8)
    gm.do("force_move", "Rat", direction="w", feet=10)
    assert gm["Rat"]["hp"] == 3


def test_regeneration_and_fast_healing_are_read_and_a_formula_is_reported():
    def healing(badge=None, **rule):
        rules = [{"key": "FastHealing", **rule}]
        return read_file(json.dumps(npc("Bog", action("Mend", "", kind="passive", rules=rules, badge=badge))).encode())

    troll = healing(type="regeneration", value=20, deactivatedBy=["acid", "fire"]).sheet
    assert (troll.regeneration, troll.deactivated_by, troll.fast_healing) == (20, ("acid", "fire"), 0)
    assert healing(value=7).sheet.fast_healing == 7
    hydra = healing(type="regeneration", value="@item.system.badge.value * 3")
    assert (hydra.sheet.regeneration, len(hydra.warnings)) == (0, 1)
    hydra = healing({"value": 5}, type="regeneration", value="@item.system.badge.value * 3")
    assert (hydra.sheet.regeneration, len(hydra.warnings)) == (15, 1)
