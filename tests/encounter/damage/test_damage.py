import pytest

from tests.support.table import strike


def duel(gm, damage="1d8+4 slashing", *traits, **target):
    gm.add("Hero", [5, 5], side="party", initiative=20, strikes=[strike("Blade", 10, damage, *traits)])
    gm.add("Target", [6, 5], initiative=10, **{"ac": 20, "hp": 100} | target)
    gm.do("start_combat")


def hit(gm, die=10, **more):
    before = gm["Target"]["hp"]
    gm.do("strike", "Hero", target="Target", strike="Blade", die=die, **more)
    return before - gm["Target"]["hp"]


@pytest.mark.parametrize(
    ("damage", "traits", "target", "rolls", "total"),
    [
        ("1d8+4 slashing + 1d6 fire", [], {}, [3, 2], 18),
        ("1d8+4 slashing", ["deadly d10"], {}, [3, 9], 23),
        ("3d8 slashing", ["deadly d10"], {}, [1, 1, 1, 9, 9], 24),
        ("1d8+4 piercing", ["fatal d12"], {}, [12, 11], 43),
        ("1d6 piercing, 1d6 precision", [], {"resistances": ["piercing 5"]}, [2, 2], 3),
        ("1d6 piercing, 1d6 precision", [], {"immunities": ["precision"]}, [2, 6], 4),
        ("1d8 slashing", ["deadly d10"], {"immunities": ["critical hits"]}, [3, 9], 12),
        ("1d8 fire, 2 splash fire", [], {}, [3], 8),
    ],
)
def test_a_critical_hit_doubles_and_then_adds_its_extras(gm, dice, damage, traits, target, rolls, total):
    duel(gm, damage, *traits, **target)
    dice.extend(rolls)
    assert hit(gm, die=20) == total


@pytest.mark.parametrize(
    ("traits", "target", "total"),
    [
        ([], {"immunities": ["fire"]}, 7),
        ([], {"resistances": ["all 5"]}, 6),
        ([], {"resistances": ["all 5", "slashing 3"]}, 4),
        (["cold iron"], {"weaknesses": ["Cold Iron 5", "slashing 3"]}, 19),
        ([], {"resistances": ["physical 5 (except silver)"]}, 6),
        (["silver"], {"resistances": ["physical 5 (except silver)"]}, 11),
        ([], {"temporary_hp": 4}, 7),
    ],
)
def test_immunity_then_weakness_then_resistance(gm, traits, target, total):
    duel(gm, "1d8 slashing, 1d6 fire", *traits, **target)
    assert hit(gm, damage=[7, 4]) == total


def test_splash_reaches_the_target_on_a_miss_and_its_neighbours_on_a_hit(gm):
    duel(gm, "1d8 fire, 2 splash fire")
    gm.add("Near", [7, 6], hp=10, initiative=1)
    assert (hit(gm, die=5), gm["Near"]["hp"]) == (2, 10)
    assert (hit(gm, die=15, damage=3), gm["Near"]["hp"]) == (5, 8)


def test_persistent_damage_comes_as_the_turn_ends_until_its_flat_check(gm, dice):
    duel(gm, "1 acid, 1d6 persistent fire", resistances=["fire 1"])
    hit(gm)
    hit(gm, die=15)
    assert list(gm.effects("Target")) == ["Persistent 1d6 fire"]
    dice.extend([4, 14, 6, 15])
    gm.next(4)
    assert (gm["Target"]["hp"], gm.effects("Target")) == (100 - 2 - 3 - 5, {})


def test_delay_takes_persistent_damage_once(gm, dice):
    duel(gm)
    gm.do("edit_creature", "Hero", hp=20)
    gm.do("add_effect", target="Hero", persistent="3 bleed")
    dice.append(1)
    gm.do("delay", "Hero")
    gm.do("return_from_delay", "Hero")
    gm.next(2)
    assert gm["Hero"]["hp"] == 17


@pytest.mark.parametrize(("block", "hp", "shield"), [(True, 93, 13), (False, 88, 20)])
def test_a_raised_shield_adds_to_ac_and_may_block(gm, block, hp, shield):
    duel(gm, shield={}, reactions=["Shield Block"])
    gm.next()
    gm.do("cast", "Target", ability="Raise a Shield")
    gm.next()
    assert hit(gm, die=11) == 0
    hit(gm, die=17, damage=12)
    assert gm.view()["prompts"][0]["kind"] == "block"
    gm.answer(block)
    assert (gm["Target"]["hp"], gm["Target"]["shield"]["hp"], gm["Target"]["reaction_ready"]) == (hp, shield, not block)


def test_quick_damage_and_healing_reach_several_at_once(gm):
    ids = [gm.add("A", [0, 0], hp=20), gm.add("B", [1, 0], hp=20, weaknesses=["fire 5"])]
    gm.do("damage", "A", also=ids, amount=6, damage_type="Fire")
    gm.do("heal", "A", also=ids, amount=2)
    assert (gm["A"]["hp"], gm["B"]["hp"]) == (16, 11)


def test_a_part_of_a_roll_can_be_dropped_or_changed(gm):
    duel(gm)
    gm.add("Friend", [7, 5], side="party", initiative=1)
    gm.do("set_condition", "Hero", name="frightened", value=2)
    seen = gm.preview("targets", "Hero", strike="Blade")["targets"][0]
    assert ([(part["name"], part["value"]) for part in seen["parts"]], seen["flanker"]) == (
        [("Frightened", -2), ("Flanked", -2)],
        gm.ids["Friend"],
    )
    for change, dealt in (
        ({}, 1),
        ({"drop": ["Flanked"]}, 0),
        ({"cover": "greater"}, 0),
        ({"drop": ["Flanked"], "bonus": 2}, 1),
    ):
        assert hit(gm, damage=1, **change) == dealt
        gm.do("undo")


@pytest.mark.parametrize(
    ("change", "rolls", "dealt", "points"),
    [
        ({"fortune": "fortune"}, [3, 15], 1, 1),
        ({"fortune": "misfortune"}, [15, 3], 0, 1),
        ({"hero": True}, [3, 15], 1, 0),
        ({"hero": True}, [15], 1, 1),
    ],
)
def test_fortune_and_hero_points(gm, dice, change, rolls, dealt, points):
    duel(gm)
    gm.do("set_pools", "Hero", hero_points=1)
    dice.extend(rolls)
    assert (hit(gm, die=None, damage=1, **change), gm["Hero"]["hero_points"]) == (dealt, points)


def troll_fight(gm, **healing):
    gm.add("Hunter", [1, 1], side="party", initiative=20)
    gm.add("Troll", [2, 1], hp=50, initiative=10, **healing)
    gm.do("start_combat")


def test_fast_healing_comes_as_the_turn_starts_and_does_not_stave_off_death(gm):
    troll_fight(gm, fast_healing=7)
    gm.do("damage", "Troll", amount=10)
    assert "Troll is healed by 7." in gm.next()
    assert "Troll is healed by 3." in gm.next(2)
    gm.do("damage", "Troll", amount=50)
    assert gm["Troll"]["dead"]


def test_one_that_regenerates_cannot_die_of_its_wounds_and_wakes_as_its_turn_starts(gm):
    troll_fight(gm, regeneration=20, deactivated_by=["fire"])
    for _ in range(6):
        gm.do("damage", "Troll", amount=50, damage_type="slashing")
    assert (gm["Troll"]["dead"], gm["Troll"]["conditions"]["dying"]) == (False, 3)
    gm.next()
    assert (gm.active, gm["Troll"]["hp"], gm["Troll"]["conditions"]) == ("Troll", 20, {"prone": True, "wounded": 1})


def test_fire_switches_regeneration_off_to_the_end_of_its_next_turn_before_the_damage_lands(gm):
    troll_fight(gm, regeneration=20, deactivated_by=["fire"])
    gm.do("damage", "Troll", amount=30, damage_type="fire")
    assert list(gm.effects("Troll")) == ["No more Regeneration"]
    assert not gm.join().effects("Troll")
    gm.next()
    assert gm["Troll"]["hp"] == 20
    gm.next(2)
    assert gm["Troll"]["hp"] == 40
    gm.do("damage", "Troll", amount=40, damage_type="fire")
    assert gm["Troll"]["dead"]


def test_regeneration_goes_on_while_time_passes(gm):
    gm.add("Troll", [2, 1], hp=1, max_hp=50, regeneration=2)
    gm.do("pass_time", minutes=1)
    assert gm["Troll"]["hp"] == 21
