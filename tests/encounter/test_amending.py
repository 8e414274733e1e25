import pytest

from tests.support.table import ok, strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Hero", [5, 5], seat=mina.seat, initiative=20, ac=15, hp=50, hero_points=2, strikes=[strike()])
    gm.add("Ogre", [6, 5], initiative=10, ac=20, hp=100, strikes=[strike()], spell_dc=15)
    gm.do("start_combat")
    return mina


def test_a_hero_point_rerolls_after_the_roll_and_is_one_entry_that_undoes(gm, mina):
    mina.do("strike", "Hero", target="Ogre", strike="Sword", faces={20: [3]})
    missed, log = gm.view(), gm.log()
    assert mina.do("reroll", "Hero", faces={20: [15], 8: [2]}) == [
        "Mina amends Hero's check.",
        "Hero spends a Hero Point to reroll the 3.",
        "Hero Strikes Ogre with Sword: hit.",
        "Ogre takes 6 slashing damage.",
    ]
    assert (gm["Ogre"]["hp"], gm["Hero"]["hero_points"], gm["Hero"]["actions_left"]) == (94, 1, 2)
    assert "Hero Strikes Ogre with Sword: miss." not in gm.log() + mina.log()
    assert mina.refused("reroll", "Hero") == "fortune"
    gm.do("undo")
    assert (gm.view(), gm.log()) == (missed, log)


def test_a_hero_point_on_one_save_among_many_keeps_every_other_die_and_open_prompt(gm, mina):
    ben = gm.join("Ben")
    gm.add("Scout", [5, 6], seat=ben.seat, initiative=1, hp=50)
    gm.add("Goblin", [4, 5], initiative=1, hp=50)
    gm.do("learn", "Ogre", spells=["Fireball"])
    gm.next()
    gm.do("cast", "Ogre", ability="Fireball", origin=[4, 6], faces={6: [2] * 6, 20: [20, 10]})
    mina.answer(True, die=10)
    prompt, hurt = ben.view()["prompts"], [gm[name]["hp"] for name in ("Ogre", "Goblin")]
    assert (gm["Hero"]["hp"], hurt) == (38, [100, 38])
    mina.do("reroll", "Hero", die=16)
    assert (gm["Hero"]["hp"], [gm[name]["hp"] for name in ("Ogre", "Goblin")]) == (44, hurt)
    assert ben.view()["prompts"] == prompt
    ben.answer(True, die=10)
    gm.do("amend", "Goblin", spared=True)
    assert [gm[name]["hp"] for name in ("Hero", "Scout", "Goblin")] == [44, 38, 50]
    assert gm["Hero"]["hero_points"] == 1


@pytest.mark.parametrize(
    ("who", "change", "hp"),
    [
        ("Hero", {"bonus": -1}, 100),
        ("Hero", {"bonus": 10}, 80),
        ("Hero", {"drop": ["Frightened"], "bonus": 9}, 80),
        ("Hero", {"degree": "critical_success"}, 80),
        ("Ogre", {"share": 0.5}, 95),
        ("Ogre", {"share": 2}, 80),
        ("Ogre", {"reduce": 3}, 93),
        ("Ogre", {"bonus": 3}, 87),
    ],
)
def test_a_check_or_its_damage_is_changed_with_the_same_dice(gm, mina, dice, who, change, hp):
    gm.do("set_condition", "Hero", name="frightened")
    dice.extend([11, 6])
    mina.do("strike", "Hero", target="Ogre", strike="Sword")
    gm.do("amend", who, **change)
    assert gm["Ogre"]["hp"] == hp


def test_amending_back_and_forth_never_rolls_the_damage_again(gm, mina, dice):
    dice.extend([10, 6])
    mina.do("strike", "Hero", target="Ogre", strike="Sword")
    mina.do("amend", "Hero", degree="failure")
    mina.do("amend", "Hero", degree="success")
    assert gm["Ogre"]["hp"] == 90


def test_a_player_amends_only_their_own_rolls_and_wounds(gm, mina):
    gm.next()
    gm.do("strike", "Ogre", target="Hero", strike="Sword", die=10, damage=50)
    assert mina.refused("amend", "Ogre", degree="failure") == "not_yours"
    assert mina.refused("reroll", "Hero") == "nothing_to_amend"
    assert "Mina amends the damage to Hero." in mina.do("amend", "Hero", reduce=5)
    assert (gm["Hero"]["hp"], gm["Hero"]["conditions"], gm.order) == (5, {}, ["Hero", "Ogre"])
    gm.do("roll_check", "Hero", statistic="perception", secret=True)
    assert mina.refused("reroll", "Hero") == "nothing_to_amend"


def test_a_miss_that_becomes_a_hit_opens_the_prompts_of_a_hit(gm, mina):
    gm.do("edit_creature", "Ogre", hp=3, reactions=["Ferocity"])
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=2, damage=9)
    mina.do("reroll", "Hero", die=15)
    gm.answer(True)
    assert (gm["Ogre"]["hp"], gm["Hero"]["hero_points"]) == (1, 1)


def test_a_seats_real_dice_are_for_its_own_rolls_alone(gm, mina, dice):
    gm.do("learn", "Hero", spells=["Electric Arc"])
    dice.append(10)
    told = ok(mina.send("cast", "Hero", ability="Electric Arc", targets=["Ogre"], faces={20: [1], 4: [4, 4]}))
    assert (told["events"][1]["degree"], gm["Ogre"]["hp"]) == ("success", 96)
    assert mina.refused("strike", "Hero", target="Ogre", strike="Sword", faces={6: [7]}) == "malformed"


def test_a_card_is_amended_after_a_restart(gm, mina, hall):
    mina.do("strike", "Hero", target="Ogre", strike="Sword", faces={20: [10], 8: [2]})
    hall._rooms.pop(gm.encounter["id"])
    gm.do("amend", "Hero", degree="critical_success")
    assert gm["Ogre"]["hp"] == 88


def test_an_amendment_outlasts_a_prompt_that_comes_before_any_die(gm, mina):
    gm.do("learn", "Ogre", abilities=["Nimble Dodge"])
    mina.do("strike", "Hero", target="Ogre", strike="Sword")
    gm.answer(False, faces={20: [10], 8: [2]})
    gm.do("amend", "Hero", degree="critical_success")
    assert (gm.asked, gm["Ogre"]["hp"]) == (None, 88)


def test_real_dice_that_a_finished_command_left_over_are_not_used_for_a_reroll(gm, mina, dice):
    mina.do("strike", "Hero", target="Ogre", strike="Sword", faces={20: [3, 20]})
    dice.append(4)
    mina.do("reroll", "Hero")
    assert gm["Ogre"]["hp"] == 100


def test_persistent_damage_and_its_flat_check_are_amended_after_the_turn_has_passed(gm, mina):
    gm.do("add_effect", target="Hero", persistent="1d6 fire")
    gm.do("end_turn", "Hero", faces={6: [6], 20: [3]})
    mina.do("amend", "Hero", reduce=2)
    assert (gm["Hero"]["hp"], len(gm.effects("Hero")), gm.active) == (46, 1, "Ogre")
    mina.do("reroll", "Hero", die=15)
    assert (gm["Hero"]["hp"], gm.effects("Hero"), gm.active, gm["Ogre"]["actions_left"]) == (46, {}, "Ogre", 3)


def test_a_hero_who_has_just_died_of_a_recovery_check_rerolls_it_and_lives(gm, mina):
    gm.next()
    gm.do("damage", "Hero", amount=50)
    gm.do("set_condition", "Hero", name="dying", value=3)
    gm.do("end_turn", "Ogre", faces={20: [5]})
    mina.answer(False)
    assert gm["Hero"]["dead"]
    mina.do("reroll", "Hero", die=15)
    hero = gm["Hero"]
    assert (hero["dead"], hero["conditions"]["dying"], hero["hero_points"], gm.asked) == (False, 2, 1, None)


@pytest.mark.parametrize(("type", "change"), [("reroll", {}), ("amend", {"bonus": 1})])
def test_an_amendment_that_names_its_card_never_changes_a_newer_one(gm, mina, type, change):
    def rolled():
        mina.do("roll_check", "Hero", statistic="will")
        return ok(mina.request("GET", f"{gm.path}/log"))[-1]["id"]

    older, newer = rolled(), rolled()
    assert mina.refused(type, "Hero", card=older, **change) == "stale_card"
    gm.do("amend", "Hero", card=newer, bonus=2)
    mina.do(type, "Hero", card=newer, **change)
