import pytest

from tests.support.table import ok, strike

STRIKES = [
    strike(),
    strike("Glaive", 10, "1d8", "reach"),
    strike("Dagger", 10, "1d4", "agile", "thrown 10 ft"),
    strike("Bow", range_increment=15),
]


@pytest.fixture
def duel(gm):
    gm.add("Fighter", [5, 5], side="party", initiative=20, strikes=STRIKES)
    gm.add("Ogre", [6, 5], initiative=10, ac=20, hp=60)
    gm.do("start_combat")
    return gm


def roll(gm, name="Sword", die=10, **more):
    events = ok(gm.send("strike", "Fighter", target="Ogre", strike=name, die=die, **more))["events"]
    return next(event for event in events if event["type"] == "strike")


@pytest.mark.parametrize(("die", "hp"), [(9, 60), (10, 53), (19, 53), (20, 46)])
def test_real_dice_give_the_degree_and_a_critical_hit_doubles(duel, die, hp):
    roll(duel, die=die, damage=7)
    assert (duel["Ogre"]["hp"], duel["Fighter"]["actions_left"]) == (hp, 2)


def test_the_server_rolls_what_is_not_typed(duel, dice):
    dice.extend([15, 3])
    assert duel.do("strike", "Fighter", target="Ogre", strike="sword") == [
        "Fighter Strikes Ogre with Sword: hit.",
        "Ogre takes 7 slashing damage.",
    ]


def test_the_multiple_attack_penalty_depends_on_the_weapon_in_use(duel):
    assert [roll(duel, name)["total"] for name in ("Sword", "Dagger", "Sword")] == [20, 16, 10]
    duel.next(2)
    assert roll(duel)["total"] == 20


def test_reach_belongs_to_each_attack(duel):
    duel.do("place_creature", "Ogre", at=[7, 7])
    assert duel.refused("strike", "Fighter", target="Ogre", strike="Sword") == "out_of_reach"
    assert roll(duel, "Glaive")["total"] == 20


def test_elevation_counts_in_reach(duel):
    duel.do("place_creature", "Ogre", at=[6, 5], elevation=10)
    assert duel.refused("strike", "Fighter", target="Ogre", strike="Sword") == "out_of_reach"
    assert roll(duel, "Glaive")["total"] == 20


@pytest.mark.parametrize(
    ("name", "x", "total"), [("Bow", 8, 20), ("Bow", 9, 18), ("Bow", 23, 10), ("Dagger", 6, 20), ("Dagger", 8, 18)]
)
def test_ranged_and_thrown_attacks_take_the_range_penalty(duel, name, x, total):
    duel.do("place_creature", "Ogre", at=[x, 5])
    assert roll(duel, name)["total"] == total


def test_nothing_goes_past_the_sixth_increment(duel):
    duel.do("place_creature", "Ogre", at=[24, 5])
    assert duel.refused("strike", "Fighter", target="Ogre", strike="Bow") == "out_of_range"


def test_a_flanked_target_is_off_guard_to_melee_and_reach_0_cannot_flank(duel):
    duel.add("Sprite", [7, 5], side="party", size="tiny", initiative=1)
    assert roll(duel)["ac"] == 20
    duel.do("edit_creature", "Sprite", size="small")
    assert [roll(duel, name)["ac"] for name in ("Sword", "Bow")] == [18, 20]


def test_a_creature_in_the_way_gives_lesser_cover(duel):
    duel.do("place_creature", "Ogre", at=[8, 5])
    duel.add("Goblin", [7, 5], initiative=1)
    assert roll(duel, "Bow")["ac"] == 21


def test_at_no_hit_points_a_foe_dies_and_loses_its_turns(duel):
    assert "Ogre dies." in duel.do("strike", "Fighter", target="Ogre", strike="Sword", die=20, damage=30)
    duel.next()
    assert (duel.active, duel["Ogre"]["hp"]) == ("Fighter", 0)


def test_with_no_ac_the_roll_is_left_to_the_gm(duel):
    duel.do("edit_creature", "Ogre", ac=None)
    assert roll(duel)["degree"] is None
    assert duel["Ogre"]["hp"] == 60


def test_the_gms_strike_obeys_turns_until_it_is_overridden(duel):
    duel.next()
    assert duel.refused("strike", "Fighter", target="Ogre", strike="Sword") == "not_your_turn"
    roll(duel, damage=5, override=True)
    assert duel["Ogre"]["hp"] == 55
