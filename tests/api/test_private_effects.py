"""A private effect counts, but a player is never told of it and cannot touch it."""

import pytest

from tests.support.table import ok, strike

PENALTY = {"modifiers": [{"to": "everything", "value": -7}]}
SAVE = {"name": "Glare", "targets": ["Hero"], "check": {"save": "will", "dc": 15}}


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Hero", [2, 5], seat=mina.seat, ac=18, hp=90, spell_dc=20, strikes=[strike()], initiative=20)
    gm.add("Ogre", [3, 5], ac=15, hp=90, strikes=[strike("Club")], initiative=10)
    return mina


def curse(gm, target="Hero", **rules):
    gm.do("add_effect", name="Curse", target=target, private=True, **rules)


def newest(person, type):
    log = ok(person.request("GET", f"{person.table.path}/log"))
    return [event for entry in log for event in entry["events"] if event["type"] == type][-1]


@pytest.mark.parametrize("rules", [PENALTY, {"conditions": {"frightened": 7}}])
def test_a_private_penalty_counts_but_the_total_shown_leaves_it_out_and_keeps_what_it_displaced(gm, mina, rules):
    curse(gm, **rules)
    mina.do("set_condition", "Hero", name="frightened", value=1)
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=10)
    told, whole = newest(mina, "strike"), newest(gm, "strike")
    assert (told["total"], told["modifiers"], told["degree"]) == (19, [["Frightened", -1]], "failure")
    assert (whole["total"], whole["modifiers"][0][1]) == (13, -7)


def test_a_check_by_itself_leaves_out_a_private_penalty(gm, mina):
    curse(gm, **PENALTY)
    mina.do("roll_check", "Hero", statistic="will", die=10)
    assert (newest(mina, "check")["total"], newest(gm, "check")["total"]) == (10, 3)


def test_the_ac_and_dcs_shown_leave_out_a_private_penalty(gm, mina):
    curse(gm, **PENALTY)
    gm.do("strike", "Ogre", target="Hero", strike="Club", die=3)
    assert (newest(mina, "strike")["ac"], newest(mina, "strike")["defences"], newest(gm, "strike")["ac"]) == (
        18,
        [],
        11,
    )
    gm.do("cast", "Ogre", ability="Trip", targets=["Hero"], die=10)
    assert (newest(mina, "check")["dc"], newest(gm, "check")["dc"]) == (10, 3)
    mina.do("act", "Hero", name="Hex", targets=["Ogre"], check={"save": "will"})
    assert (newest(mina, "check")["dc"], newest(gm, "check")["dc"]) == (20, 13)


def test_an_undetected_flanker_is_not_among_the_defences_shown(gm, mina):
    gm.add("Imp", [1, 5], strikes=[strike()])
    gm.do("set_condition", "Imp", name="undetected")
    gm.do("strike", "Ogre", target="Hero", strike="Club", die=3)
    assert (newest(mina, "strike")["defences"], newest(gm, "strike")["defences"]) == ([], [["Flanked", -2]])


def test_a_save_prompt_does_not_list_a_hidden_creatures_private_aura(gm, mina):
    gm.add("Ghost", [2, 6], hidden=True)
    gm.do("place_area", "Ghost", name="Dread", shape="emanation", feet=5, private=True, effect=PENALTY)
    gm.do("act", "Ogre", **SAVE)
    assert (mina.view()["prompts"][0]["parts"], gm.view()["prompts"][0]["parts"]) == ([], [["Dread", -7]])
    assert "Dread" not in mina.page()
    mina.answer(True, die=16, drop=["Dread"])
    assert (newest(mina, "check")["total"], newest(gm, "check")["total"]) == (16, 9)


def test_only_the_gm_drops_a_private_modifier_even_when_the_gm_answers_a_prompt_on_the_way(gm, mina):
    curse(gm, **PENALTY)
    gm.do("strike", "Hero", target="Ogre", strike="Sword", die=10, drop=["Curse"])
    assert newest(gm, "strike")["total"] == 20
    gm.do("edit_creature", "Ogre", reactions=["reactive-strike"])
    gm.do("edit_creature", "Hero", strikes=[strike("Bow", range_increment=60)])
    gm.do("start_combat")
    mina.do("strike", "Hero", target="Ogre", strike="Bow", die=10, drop=["Curse"])
    gm.answer(False)
    assert newest(gm, "strike")["total"] == 13


@pytest.mark.parametrize("type", ["cast", "roll_check", "strike"])
def test_a_player_cannot_claim_that_a_roll_is_the_gms(mina, type):
    fields = {
        "cast": {"ability": "Hide"},
        "roll_check": {"statistic": "will"},
        "strike": {"strike": "Sword", "target": "Ogre"},
    }
    assert mina.send(type, "Hero", by_gm=True, **fields[type]).status_code == 422


def test_a_players_choice_of_cover_leaves_a_private_one(gm, mina):
    curse(gm, "Ogre", modifiers=[{"to": "ac", "value": 2, "type": "circumstance"}])
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=2, cover="none")
    assert newest(gm, "strike")["ac"] == 17


def test_a_private_penalty_to_damage_counts_on_real_dice_and_is_not_among_the_parts_shown(gm, mina):
    curse(gm, modifiers=[{"to": "damage", "value": -3}])
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=10, damage=9)
    assert (gm["Ogre"]["hp"], newest(mina, "damaged")["parts"]) == (84, [[9, "slashing", ""]])


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("set_condition", {"name": "sickened", "value": 0}),
        ("set_condition", {"name": "sickened", "value": 1}),
        ("cast", {"ability": "Retch", "die": 20}),
        (
            "act",
            {
                "name": "Curse",
                "targets": ["Hero"],
                "effect": {"conditions": {"sickened": 1}},
                "duration": {"rounds": 1},
            },
        ),
    ],
)
def test_a_player_can_neither_end_nor_lower_a_private_effect(gm, mina, type, fields):
    curse(gm, conditions={"sickened": 3})
    mina.do(type, "Hero", **fields)
    assert gm["Hero"]["conditions"] == {"sickened": 3}


def test_the_gm_lowers_a_private_condition_unheard(gm, mina):
    curse(gm, conditions={"sickened": 3})
    before = mina.log()
    gm.do("set_condition", "Hero", name="sickened", value=2)
    assert (gm["Hero"]["conditions"], mina.log()) == ({"sickened": 2}, before)


@pytest.mark.parametrize(("type", "condition"), [("stand", "prone"), ("heroic_recovery", "dying")])
def test_a_refusal_does_not_tell_of_a_private_condition(gm, mina, type, condition):
    mina.do("set_pools", "Hero", hero_points=1)
    before = mina.send(type, "Hero").json()
    curse(gm, conditions={condition: 1})
    assert mina.send(type, "Hero").json() == before


@pytest.mark.parametrize(
    ("condition", "type", "fields"),
    [
        ("paralyzed", "strike", {"target": "Ogre", "strike": "Sword"}),
        ("immobilized", "move", {"to": [2, 6]}),
        ("prone", "move", {"to": [2, 6]}),
    ],
)
def test_a_private_condition_binds_a_player_and_goes_unnamed(gm, mina, condition, type, fields):
    curse(gm, conditions={condition: 1})
    assert mina.refused(type, "Hero", **fields) == "prevented"
    assert mina.send(type, "Hero", **fields).json()["message"] == "Something keeps Hero from doing that. Ask the GM."


@pytest.mark.parametrize(("change", "squares", "left"), [(-15, 2, 2), (-15, 5, 0), (10, 7, 2)])
def test_a_move_costs_what_it_does_at_a_private_speed(gm, mina, change, squares, left):
    curse(gm, modifiers=[{"to": "speed", "value": change}])
    gm.do("start_combat")
    mina.do("move", "Hero", to=[2, 5 + squares])
    assert gm["Hero"]["actions_left"] == left


def test_a_private_penalty_to_speed_shortens_a_turns_move(gm, mina):
    curse(gm, modifiers=[{"to": "speed", "value": -15}])
    gm.do("start_combat")
    assert mina.route("Hero", [2, 12])["actions"] == 2
    assert mina.refused("move", "Hero", to=[2, 12]) == "prevented"


def test_a_player_cannot_disrupt_a_private_activity(gm, mina):
    gm.do("start_combat")
    gm.do("act", "Hero", name="Trance", rounds=3, private=True, override=True)
    assert mina.refused("disrupt", "Hero") == "not_found"


def test_the_flat_checks_of_a_private_effect_are_secret(gm, mina, dice):
    curse(gm, conditions={"stupefied": 2, "confused": 1}, persistent="4 poison")
    gm.do("start_combat")
    dice += [20, 2, 2]
    mina.do("act", "Hero", name="Spark", rank=1, targets=["Hero"], damage="1 fire")
    gm.next()
    assert [str(each.log()).count("flat check") for each in (mina, gm)] == [0, 3]
    assert newest(mina, "damaged")["rolled"] is None


def test_a_higher_persistent_damage_takes_the_place_of_a_private_one_without_ending_it(gm, mina, dice):
    curse(gm, "Ogre", persistent="2 fire")
    mina.do("act", "Hero", name="Burn", targets=["Ogre"], damage="5 persistent fire")
    gm.do("start_combat")
    dice.append(2)
    gm.next(2)
    assert (gm["Ogre"]["hp"], "Curse" in gm.effects("Ogre")) == (85, True)


@pytest.mark.parametrize(
    "fields",
    [
        {"targets": ["Hero"]},
        {"targets": ["Hero"], "immunity_minutes": 10, "damage": "2 persistent fire"},
        {"targets": ["Hero"], "with_traits": [], "traits": ["visual"]},
        {"targets": ["Hero"], "check": {"against": "ac"}},
        {"area": {"shape": "emanation", "feet": 10}, "again": ["turn-start"], "damage": "1 cold"},
    ],
)
def test_a_private_activity_is_never_named(gm, mina, fields):
    gm.do("edit_creature", "Hero", immunities=["visual"])
    gm.do("act", "Ogre", name="Evil Eye", private=True, **fields)
    gm.do("start_combat")
    assert ("Evil Eye" in mina.page(), mina.effects("Hero")) == (False, {})


@pytest.mark.parametrize(
    ("type", "fields"),
    [("strike", {"target": "Ogre", "strike": "Sword"}), ("act", {"name": "Glare", "targets": ["Ogre"]})],
)
@pytest.mark.parametrize(
    ("bearer", "rules"), [("Ogre", {"bars": "targeting"}), ("Hero", {"rules": [{"kind": "forbid"}]})]
)
def test_a_private_bar_binds_a_player(gm, mina, type, fields, bearer, rules):
    curse(gm, bearer, **rules)
    assert mina.refused(type, "Hero", **fields) == "prevented"


def test_a_charge_goes_no_farther_than_a_private_speed_allows(gm, mina):
    gm.do("learn", "Hero", ability={"name": "Sudden Charge"})
    curse(gm, modifiers=[{"to": "speed", "value": -15}])
    mina.send("cast", "Hero", ability="Sudden Charge", to=[2, 11])
    assert (gm["Hero"]["at"], gm.asked) == ([2, 5], "Hero")
