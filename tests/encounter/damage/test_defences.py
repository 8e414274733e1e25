"""Every defence that a sheet accepts meets what it names. A Strike here deals 10."""

import pytest

from tests.support.table import ok, strike

HIT, CRITICAL = 10, 15


def dealt(gm, die=HIT, weapon=(), hero=None, damage="10 slashing", group=None, **foe):
    gm.add("Hero", [5, 5], strikes=[strike("Sword", 10, damage, *weapon, group=group)], side="party", **hero or {})
    gm.add("Foe", [6, 5], **{"ac": 15, "hp": 100} | foe)
    gm.do("strike", "Hero", target="Foe", strike="Sword", die=die)
    return foe.get("hp", 100) - gm["Foe"]["hp"]


@pytest.mark.parametrize(
    ("blow", "total"),
    [
        ({"die": CRITICAL, "weaknesses": ["critical-hits 5"]}, 25),
        ({"weaknesses": ["critical-hits 5"]}, 10),
        ({"die": CRITICAL, "resistances": ["all 7 except critical-hits"]}, 20),
        ({"resistances": ["all 7 except critical-hits"]}, 3),
        ({"resistances": ["spells 10"]}, 10),
        ({"damage": "10 slashing, 2 precision", "weaknesses": ["precision 5"]}, 17),
        ({"damage": "10 fire, 2 splash fire", "weaknesses": ["splash 5"]}, 17),
        ({"group": "axe", "weaknesses": ["axe-vulnerability 5"]}, 15),
        ({"group": "sword", "weaknesses": ["axe-vulnerability 5"]}, 10),
        ({"weapon": ["dawnsilver"], "weaknesses": ["silver 5"]}, 15),
        ({"weapon": ["sanctified"], "hero": {"traits": ["holy"]}, "weaknesses": ["holy 5"]}, 15),
        ({"weapon": ["sanctified"], "weaknesses": ["holy 5"]}, 10),
        ({"weapon": ["nonlethal"], "immunities": ["nonlethal"]}, 0),
    ],
    ids=str,
)
def test_a_defence_meets_what_it_names(gm, blow, total):
    assert dealt(gm, **blow) == total


@pytest.mark.parametrize(
    ("foe", "dead"),
    [
        ({"traits": ["undead"]}, True),
        ({"traits": ["construct"]}, True),
        ({"immunities": ["unconscious"]}, True),
        ({}, False),
    ],
)
def test_a_nonlethal_blow_destroys_what_it_cannot_knock_out(gm, foe, dead):
    dealt(gm, weapon=["nonlethal"], hp=10, **foe)
    assert (gm["Foe"]["dead"], "unconscious" in gm["Foe"]["conditions"]) == (dead, not dead)


@pytest.fixture
def cast(gm):
    gm.add("Hero", [5, 5], side="party", spell_attack=10, spell_dc=15, skills={"athletics": 10}, traits=["holy"])

    def cast(ability, foe, **fields):
        gm.add("Foe", [6, 5], **{"ac": 15, "hp": 50, "max_hp": 100} | foe)
        if isinstance(ability, dict):
            gm.do("learn", "Hero", ability={"name": "Test"} | ability)
        elif ability not in ("Trip", "Grapple"):
            gm.do("learn", "Hero", spells=[ability])
        gm.do("cast", "Hero", ability="Test" if isinstance(ability, dict) else ability, targets=["Foe"], **fields)
        return gm["Foe"]["hp"] - 50, gm["Foe"]["conditions"]

    return cast


def test_resistance_to_spells_meets_a_spell(cast):
    assert cast("Force Barrage (one shard)", {"resistances": ["spells 10"]}, damage=14) == (-4, {})


def test_resistance_to_spells_meets_a_button_in_a_spells_description(cast):
    spell = {"rank": 1, "description": [{"text": "14 force", "damage": "14 force"}]}
    assert cast(spell, {"resistances": ["spells 10"]}, button=0) == (-4, {})


def test_a_holy_casters_sanctified_spell_is_holy(cast):
    assert cast("Divine Lance", {"weaknesses": ["holy 5"]}, die=HIT, damage=10) == (-15, {})


@pytest.mark.parametrize("override", [False, True])
def test_a_mental_spell_does_nothing_at_all_to_what_is_immune(cast, override):
    assert cast("Daze", {"immunities": ["mental"]}, faces={20: [1]}, override=override) == (0, {})


@pytest.mark.parametrize("action", ["Trip", "Grapple"])
def test_a_swarm_is_neither_tripped_nor_grabbed(cast, action):
    assert cast(action, {"traits": ["swarm"]}, die=5) == (0, {})


@pytest.mark.parametrize(("spell", "change"), [("Heal (touch)", -8), ("Harm (touch)", 8), ("Vitality Lash", -8)])
def test_void_healing_needs_no_undead_trait(cast, spell, change):
    foe = {"abilities": [{"name": "Void Healing", "passive": True}]}
    assert cast(spell, foe, damage=8, faces={20: [10]}) == (change, {})


def test_a_spells_splash_is_not_doubled(cast):
    arrow = {"rank": 1, "check": {"roll": "spell", "against": "ac"}, "damage": "10 acid, 2 splash acid"}
    assert cast(arrow, {}, die=CRITICAL) == (-22, {})


@pytest.mark.parametrize(("level", "change"), [(2, -20), (3, -10)])
@pytest.mark.parametrize(
    ("check", "die"),
    [({"roll": "spell", "against": "ac"}, CRITICAL), ({"save": "will"}, 2), ({"save": "athletics"}, 2)],
)
def test_incapacitation_favours_a_strong_target_whoever_rolls(cast, check, die, level, change):
    spell = {"rank": 1, "traits": ["incapacitation"], "check": check, "damage": "10 force"}
    assert cast(spell, {"level": level}, faces={20: [die]}) == (change, {})


@pytest.mark.parametrize(
    ("type", "fields", "meant"),
    [
        ("edit_creature", {"strikes": [strike("Sword", 10, "10 slahsing")]}, "slashing"),
        ("edit_creature", {"strikes": [strike("Sword", 10, "1d8 magical slashing")]}, "slashing"),
        ("edit_creature", {"resistances": ["physical 5 except sliver"]}, "silver"),
        ("edit_creature", {"weaknesses": ["cold irn 5"]}, "cold-iron"),
        ("edit_creature", {"immunities": ["posion"]}, "poison"),
        ("damage", {"amount": 3, "damage_type": "Fier"}, "fire"),
        ("learn", {"ability": {"name": "Spit", "damage": "1d4 persistant acid"}}, "persistent"),
    ],
)
def test_a_misspelt_type_is_refused_with_the_nearest_right_one(gm, type, fields, meant):
    gm.add("Foe", [6, 5])
    response = gm.send(type, "Foe", **fields)
    assert (response.status_code, response.json()["message"][-len(meant) - 8 :]) == (422, f"write “{meant}”")


def test_the_library_checks_spelling_but_a_tables_own_type_is_let_be(gm):
    url = f"{gm.table_path}/library"
    assert gm.request("POST", url, json={"name": "Imp", "weaknesses": ["holly 3"]}).status_code == 422
    id = ok(gm.request("POST", url, json={"name": "Imp", "weaknesses": ["salt water 3", "music 3"]}))["id"]
    assert gm.request("PATCH", f"{url}/{id}", json={"immunities": ["fier"]}).status_code == 422
    assert dealt(gm, damage="10 music", weaknesses=["music 3"]) == 13
