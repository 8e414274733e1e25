"""Conditions and basic actions apply as widely as their texts say, and no more."""

import pytest

from tests.support.table import ok, strike

SWORD, BOW = strike("Sword", 10, "10 slashing"), strike("Bow", 10, "10 piercing", range_increment=60)
STANCE = {"traits": ["stance"], "aim": "self", "effect": {"modifiers": [{"to": "ac", "value": 1}]}}


@pytest.fixture
def mina(gm):
    mina, body = gm.join(), {"ac": 15, "hp": 100, "strikes": [SWORD, BOW], "skills": {"athletics": 10}}
    gm.add("Hero", [5, 5], seat=mina.seat, initiative=20, rolls_unaided=True, shield={}, spell_attack=10, **body)
    gm.add("Ogre", [6, 5], initiative=10, **body)
    gm.do("start_combat")
    return mina


def rolled(gm, type, creature, **fields):
    """The facts of its first roll."""
    return next(each for each in ok(gm.send(type, creature, override=True, **fields))["events"] if "die" in each)


def test_the_numbers_shown_include_conditions_and_a_raised_shield(gm, mina):
    mina.do("cast", "Hero", ability="Raise a Shield")
    gm.do("set_condition", "Hero", name="frightened")
    assert (mina["Hero"]["current"]["ac"], mina["Hero"]["current"]["will"]) == (16, -1)
    assert mina.preview("targets", "Hero", strike="Sword")["targets"][0]["bonus"] == 9


def test_the_logged_formula_has_the_fatal_dice_and_the_bonuses(gm, mina):
    gm.do("edit_creature", "Hero", strikes=[strike("Pick", 10, "1d6+4 piercing", "fatal-d10")])
    gm.do("add_effect", name="Song", target="Hero", modifiers=[{"to": "damage", "value": 1}])
    events = ok(gm.send("strike", "Hero", target="Ogre", strike="Pick", die=20))["events"]
    assert events[-1]["rolled"] == "(1d10+5 piercing) \N{MULTIPLICATION SIGN} 2, 1d10 piercing"


def test_frightened_lowers_a_listed_dc(gm, mina):
    gm.do("learn", "Ogre", ability={"name": "Breath", "check": {"save": "reflex", "dc": 20}, "damage": "1 fire"})
    gm.do("set_condition", "Ogre", name="frightened", value=2)
    assert rolled(gm, "cast", "Ogre", ability="Breath", targets=["Hero"])["dc"] == 18


@pytest.mark.parametrize(("traits", "dealt"), [(["thrown"], 8), ([], 10), (["thrown", "splash"], 10)])
def test_enfeebled_weakens_a_throw_but_not_a_shot_or_a_bomb(gm, mina, traits, dealt):
    gm.do("edit_creature", "Hero", strikes=[BOW | {"traits": traits}])
    gm.do("set_condition", "Hero", name="enfeebled", value=2)
    mina.do("strike", "Hero", target="Ogre", strike="Bow", die=10)
    assert gm["Ogre"]["hp"] == 100 - dealt


def test_lying_low_is_cover_only_from_ranged_attacks(gm, mina):
    gm.do("set_condition", "Hero", name="prone")
    mina.do("cast", "Hero", ability="Take Cover")
    acs = [rolled(gm, "strike", "Ogre", target="Hero", strike=each, die=1)["ac"] for each in ("Sword", "Bow")]
    assert acs == [13, 17]


@pytest.mark.parametrize(("immunities", "ac"), [([], 13), (["off-guard"], 15)])
def test_one_that_is_immune_to_off_guard_is_not_flanked(gm, mina, immunities, ac):
    gm.add("Friend", [7, 5], side="party", initiative=1)
    gm.do("edit_creature", "Ogre", immunities=immunities)
    assert rolled(gm, "strike", "Hero", target="Ogre", strike="Sword")["ac"] == ac


@pytest.mark.parametrize(
    ("condition", "acuity", "perception"),
    [("blinded", "imprecise", -4), ("blinded", "precise", 0), ("deafened", "vague", 0)],
)
def test_a_lost_sense_lowers_only_the_perception_that_needs_it(gm, mina, condition, acuity, perception):
    gm.do("edit_creature", "Hero", senses=[{"name": "Scent", "acuity": acuity}])
    gm.do("set_condition", "Hero", name=condition)
    assert rolled(gm, "roll_check", "Hero", statistic="perception", die=10)["total"] == 10 + perception


@pytest.mark.parametrize(("condition", "action"), [("sickened", "Retch"), ("immobilized", "Escape")])
def test_shaking_something_off_is_against_its_own_dc(gm, mina, condition, action):
    outcomes = {"failure": {"effect": {"conditions": {condition: 1}}}}
    gm.do("learn", "Ogre", ability={"name": "Reek", "check": {"save": "will", "dc": 17}, "outcomes": outcomes})
    gm.do("cast", "Ogre", ability="Reek", targets=["Hero"], faces={20: [10]}, override=True)
    assert rolled(gm, "cast", "Hero", ability=action)["dc"] == 17


def test_escape_may_use_an_agile_unarmed_attack(gm, mina):
    gm.do("edit_creature", "Hero", strikes=[strike("Fist", 12, "1", "unarmed", "agile")])
    gm.do("set_condition", "Hero", name="grabbed")
    assert [rolled(gm, "cast", "Hero", ability="Escape", die=2)["total"] for _try in range(2)] == [14, 10]


def test_each_of_two_holds_ends_by_itself(gm, mina):
    gm.add("Troll", [4, 5], initiative=1, skills={"athletics": 12})
    gm.add("Imp", [5, 4], initiative=1)
    for name in ("Ogre", "Troll", "Imp"):
        gm.do("cast", name, ability="Grapple", targets=["Hero"], die=5, override=True)
    assert len(gm["Hero"]["effects"]) == 2
    assert rolled(gm, "cast", "Hero", ability="Escape", die=12)["dc"] == 22
    assert gm["Hero"]["conditions"] == {"grabbed": True}
    assert rolled(gm, "cast", "Hero", ability="Escape", die=15)["dc"] == 20
    assert gm["Hero"]["conditions"] == {}


def test_a_free_hand_is_agile(gm, mina):
    assert [rolled(gm, "cast", "Hero", ability="Trip", targets=["Ogre"], die=2)["total"] for _try in "ab"] == [12, 8]


@pytest.mark.parametrize(("ranks", "bonus"), [({}, 2), ({"melee": 2}, 2), ({"melee": 3}, 3), ({"melee": 4}, 4)])
def test_aid_grows_with_rank_and_says_when_that_is_not_known(gm, mina, ranks, bonus):
    gm.add("Friend", [4, 5], side="party", initiative=1, level=15, ranks=ranks, strikes=[SWORD])
    told = rolled(gm, "cast", "Friend", ability="Aid", targets=["Hero"], die=15)
    assert ("rank is not known" in str(told)) == (not ranks)
    assert rolled(gm, "strike", "Hero", target="Ogre", strike="Sword", die=2)["total"] == 12 + bonus


def test_only_the_higher_persistent_damage_of_a_type_is_dealt_and_one_check_ends_it(gm, mina):
    for damage in ("2 fire", "3 fire"):
        gm.do("add_effect", target="Hero", persistent=damage)
    gm.do("end_turn", "Hero", faces={20: [15, 1]})
    assert (gm["Hero"]["hp"], gm.effects("Hero")) == (97, {})


def test_delaying_twice_in_a_round_deals_persistent_damage_once(gm, mina, dice):
    gm.add("Imp", [9, 9], initiative=1)
    gm.do("add_effect", target="Hero", persistent="3 fire")
    dice.append(1)
    mina.do("delay", "Hero")
    mina.do("return_from_delay", "Hero")
    gm.next()
    mina.do("delay", "Hero")
    assert gm["Hero"]["hp"] == 97


def test_a_successful_basic_save_halves_persistent_damage(gm, mina):
    burn = {"name": "Burn", "check": {"save": "reflex", "dc": 10}, "damage": "2d4 persistent fire"}
    gm.do("learn", "Ogre", ability=burn)
    gm.do("cast", "Ogre", ability="Burn", targets=["Hero"], faces={20: [10]}, override=True)
    gm.do("end_turn", "Hero", faces={4: [4, 4]})
    assert gm["Hero"]["hp"] == 96


@pytest.mark.parametrize(("type", "fields"), [("damage", {"creature": "Hero", "amount": 100}), ("end_combat", {})])
def test_a_shield_comes_down_with_its_bearer_or_the_fight(gm, mina, type, fields):
    mina.do("cast", "Hero", ability="Raise a Shield")
    gm.do(type, **fields)
    assert "Raise a Shield" not in gm.effects("Hero")


def test_dying_leaves_wounded_however_it_ends(gm, mina):
    gm.do("damage", "Hero", amount=100)
    gm.do("set_condition", "Hero", name="dying", value=0)
    gm.do("damage", "Hero", amount=1)
    gm.do("set_condition", "Hero", name="dying", value=0)
    gm.do("add_effect", target="Hero", name="Fading", conditions={"dying": 1})
    gm.do("remove_effect", effect=gm.created)
    assert gm["Hero"]["conditions"]["wounded"] == 3


def test_one_that_falls_unconscious_falls_prone(gm, mina):
    gm.do("set_condition", "Ogre", name="unconscious")
    assert gm["Ogre"]["conditions"] == {"unconscious": True, "prone": True}


def test_death_ends_doomed(gm, mina):
    gm.do("set_condition", "Ogre", name="doomed", value=4)
    assert gm["Ogre"]["dead"]
    gm.do("heal", "Ogre", amount=1)
    assert (gm["Ogre"]["dead"], gm["Ogre"]["conditions"]) == (False, {})


def test_bless_grows_once_a_round_after_the_first(gm, mina):
    gm.do("learn", "Hero", spells=["Bless"])
    mina.do("cast", "Hero", ability="Bless")
    area = mina.created
    assert mina.refused("sustain", effect=area) == "too_soon"
    gm.next(2)
    mina.do("sustain", effect=area)
    assert mina.refused("sustain", effect=area) == "too_soon"


def test_sure_strike_waits_for_an_attack_roll_and_leaves_its_caster_immune(gm, mina):
    gm.do("learn", "Hero", spells=["Sure Strike"])
    mina.do("cast", "Hero", ability="Sure Strike")
    assert rolled(gm, "cast", "Hero", ability="Trip", targets=["Ogre"], faces={20: [2, 19]})["die"] == 2
    dice = [rolled(gm, "strike", "Hero", target="Ogre", strike="Sword", faces={20: [2, 3]})["die"] for _try in "ab"]
    assert dice == [3, 2]
    gm.next(2)
    assert mina.refused("cast", "Hero", ability="Sure Strike") == "too_soon"


def test_rage_cannot_be_ended_at_will_and_bars_sustain_dismiss_and_ready(gm, mina):
    gm.do("learn", "Hero", abilities=["Rage"])
    gm.do("add_effect", name="Flame", source="Hero", target="Hero", duration={"sustained": True})
    mina.do("cast", "Hero", ability="Rage")
    flame, rage = (each["id"] for each in gm["Hero"]["effects"])
    assert mina.refused("remove_effect", effect=rage) == "cannot_end"
    assert {mina.refused("sustain", effect=flame), mina.refused("dismiss", effect=rage)} == {"cannot_act"}
    assert mina.refused("ready", "Hero", trigger="It moves", action="Sword") == "cannot_act"
    gm.do("remove_effect", effect=rage)
    assert list(gm.effects("Hero")) == ["Flame", "Spent Rage"]


@pytest.mark.parametrize(("minutes", "effects"), [(1, ["Spent Rage"]), (2, [])])
def test_what_follows_an_effect_runs_down_in_the_time_that_has_passed(gm, mina, minutes, effects):
    gm.do("end_combat")
    gm.do("learn", "Hero", abilities=["Rage"])
    mina.do("cast", "Hero", ability="Rage")
    gm.do("pass_time", minutes=minutes)
    assert (list(gm.effects("Hero")), gm["Hero"]["temporary_hp"]) == (effects, 0)


def test_one_stance_a_round_replaces_another_and_ends_with_the_fight(gm, mina):
    for name in ("Crane", "Tiger"):
        mina.do("learn", "Hero", ability={"name": name} | STANCE)
    mina.do("cast", "Hero", ability="Crane")
    assert mina.refused("cast", "Hero", ability="Tiger") == "cannot_act"
    gm.next(2)
    mina.do("cast", "Hero", ability="Tiger")
    assert list(gm.effects("Hero")) == ["Tiger"]
    gm.do("end_combat")
    assert (gm.effects("Hero"), mina.refused("cast", "Hero", ability="Crane")) == ({}, "cannot_act")


def test_a_press_needs_a_multiple_attack_penalty(gm, mina):
    mina.do("learn", "Hero", ability={"name": "Lunge", "traits": ["press"], "steps": [{"step": "strike"}]})
    assert mina.refused("cast", "Hero", ability="Lunge", targets=["Ogre"]) == "cannot_act"
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=1)
    mina.do("cast", "Hero", ability="Lunge", targets=["Ogre"], strikes=["Sword"], die=10)
    assert gm["Ogre"]["hp"] == 90


def test_a_failed_hide_does_not_give_away_one_that_is_unseen(gm, mina):
    gm.do("add_effect", target="Hero", conditions={"concealed": 1})
    for die in (15, 2):
        gm.do("cast", "Hero", ability="Hide", die=die)
    assert list(gm["Hero"]["hiding"].values()) == ["hidden"]


@pytest.mark.parametrize(
    ("option", "total", "bonus"), [(None, 32, 2), ("melee", 30, 3), ("Medicine", 35, 4), ("Sailing Lore", 27, 2)]
)
def test_aid_rolls_what_its_user_chooses_with_the_rank_of_that(gm, mina, option, total, bonus):
    sheet = {"skills": {"medicine": 15, "sailing-lore": 7}, "ranks": {"melee": 3, "medicine": 4, "ranged": 1}}
    gm.add("Friend", [4, 5], side="party", initiative=1, strikes=[SWORD, BOW | {"bonus": 12}], **sheet)
    assert "medicine" in gm.send("cast", "Friend", ability="Aid", targets=["Hero"], option="will").json()["message"]
    assert rolled(gm, "cast", "Friend", ability="Aid", targets=["Hero"], die=20, option=option)["total"] == total
    assert rolled(gm, "strike", "Hero", target="Ogre", strike="Sword", die=2)["total"] == 12 + bonus


@pytest.mark.parametrize(("ability", "aim"), [("Shove", {}), ("Reposition", {"toward": [6, 6]})])
@pytest.mark.parametrize(("die", "moves"), [(11, False), (12, True)])
def test_moving_a_grabbed_creature_takes_a_check_against_its_holders_fortitude(gm, mina, ability, aim, die, moves):
    gm.add("Crab", [5, 4], saves={"fortitude": 12}, skills={"athletics": 30})
    gm.do("cast", "Crab", ability="Grapple", targets=["Ogre"], die=2, override=True)
    mina.do("cast", "Hero", ability=ability, targets=["Ogre"], die=5, faces={20: [die]}, **aim)
    assert (gm["Ogre"]["at"] != [6, 5], "restrained" not in gm["Ogre"]["conditions"]) == (moves, moves)


def test_a_creature_repositions_what_it_holds_with_no_further_check(gm, mina):
    mina.do("cast", "Hero", ability="Grapple", targets=["Ogre"], die=5)
    mina.do("cast", "Hero", ability="Reposition", targets=["Ogre"], toward=[6, 6], die=9, faces={20: [1]})
    assert (gm["Ogre"]["at"], "grabbed" in gm["Ogre"]["conditions"]) == ([6, 6], True)


def test_a_hold_that_is_no_creatures_has_its_own_dc_and_the_gm_is_told_it_where_nothing_rolls(gm, mina):
    web = {
        "check": {"save": "reflex", "dc": 23},
        "outcomes": {"failure": {"effect": {"conditions": {"immobilized": 1}}}},
    }
    gm.do("learn", "Hero", ability={"name": "Web", "actions": 0, **web})
    gm.do("cast", "Hero", ability="Web", targets=["Ogre"], faces={20: [2]})
    mina.do("cast", "Hero", ability="Shove", targets=["Ogre"], die=5, faces={20: [12]})
    assert gm["Ogre"]["at"] == [6, 5]
    events = ok(gm.send("force_move", "Ogre", direction="e", feet=5))["events"]
    assert [each["dc"] for each in events if each["type"] == "held_at_dc"] == [23]


@pytest.mark.parametrize("way", ["fly", "climb", "swim", "burrow"])
def test_a_charge_goes_the_way_that_its_user_is_moving(gm, way):
    gm.add("Drake", [2, 5], speed=5, speeds={way: 30}, strikes=[SWORD | {"reach": 10}])
    gm.add("Hero", [13, 5], side="party", hp=50, ac=10)
    gm.do("learn", "Drake", abilities=["Sudden Charge"])
    if kind := {"swim": "water", "climb": "climbable"}.get(way):
        gm.do("paint_terrain", squares=[[x, 5] for x in range(2, 13)], kind=kind)
    gm.do("move", "Drake", to=[3, 5], action=way, elevation={"swim": 0, "burrow": -5}.get(way, 5))
    gm.do("cast", "Drake", ability="Sudden Charge", to=[12, 5], targets=["Hero"], die=5)
    assert gm["Drake"]["at"] == [12, 5]


def test_a_charge_may_be_flown_from_the_ground_by_one_with_that_speed(gm):
    gm.add("Drake", [2, 5], speed=5, speeds={"fly": 30}, strikes=[SWORD])
    gm.add("Hero", [13, 5], side="party", hp=50, ac=10)
    gm.do("learn", "Drake", abilities=["Sudden Charge"])
    charge = {"ability": "Sudden Charge", "to": [12, 5], "targets": ["Hero"], "die": 5}
    refusals = [gm.send("cast", "Drake", option=each, **charge).json()["code"] for each in (None, "swim")]
    gm.do("cast", "Drake", option="fly", **charge)
    assert (refusals, gm["Hero"]["hp"]) == (["too_far", "no_such_option"], 40)


def test_a_strikes_named_dice_do_not_add_to_the_feature_of_that_name(gm, mina):
    rule = {"kind": "add-dice", "name": "Sneak Attack", "damage": "1d6 precision"}
    gm.do("edit_creature", "Hero", strikes=[strike("Knife", 10, "1 piercing", "agile", rules=[rule])])
    gm.do("learn", "Hero", abilities=["Sneak Attack"])
    gm.do("set_condition", "Ogre", name="off-guard")
    mina.do("strike", "Hero", target="Ogre", strike="Knife", die=5, faces={6: [6, 6]})
    assert gm["Ogre"]["hp"] == 93


def test_a_trait_whose_dice_would_do_nothing_is_refused(gm, mina):
    answer = gm.send("edit_creature", "Hero", strikes=[strike("Knife", 10, "1", "two-hand-d8", "sneak-attack-2d6")])
    assert (answer.status_code, "“sneak-attack-2d6” would add no dice" in answer.json()["message"]) == (422, True)
