"""Poisons and diseases: further doses, virulence, and time."""

import pytest

from tests.support.table import ok

STAGES = [{"damage": "1 poison"}, {"damage": "2 poison", "conditions": {"off-guard": 1}}, {"damage": "3 poison"}]
FAILURE, SUCCESS, CRITICAL_SUCCESS = 10, 15, 20


@pytest.fixture
def expose(gm):
    gm.add("Snake", [6, 5], initiative=20, level=3)
    gm.add("Hero", [5, 5], side="party", hp=40, initiative=10, level=3)

    def expose(die=FAILURE, **course):
        step = {"step": "afflict", "dc": 15, "stages": STAGES} | course
        gm.do("learn", "Snake", ability={"name": "Bite", "actions": 0, "steps": [step]})
        gm.do("cast", "Snake", ability="Bite", targets=["Hero"], faces={20: [die]}, override=True)

    return expose


def stage(gm):
    return next((int(name[-1]) for name in gm.effects("Hero") if name.startswith("Bite")), 0)


def after_a_round(gm, die):
    gm.next()
    gm.do("end_turn", "Hero", faces={20: [die]})
    return stage(gm)


@pytest.mark.parametrize(("trait", "reached"), [("poison", 2), ("disease", 1)])
def test_a_further_dose_worsens_a_poison_but_not_a_disease(gm, expose, trait, reached):
    for die in (FAILURE, SUCCESS, FAILURE):
        expose(die, traits=[trait])
    assert stage(gm) == reached


def test_a_further_dose_does_not_lengthen_the_maximum_duration(gm, expose):
    gm.do("start_combat")
    expose(duration={"rounds": 2})
    assert after_a_round(gm, FAILURE) == 2
    expose(duration={"rounds": 2})
    assert (stage(gm), after_a_round(gm, FAILURE)) == (3, 0)


def test_a_virulent_one_needs_two_successes_in_a_row(gm, expose):
    gm.do("start_combat")
    expose(1, virulent=True)
    dice = SUCCESS, FAILURE, SUCCESS, SUCCESS, CRITICAL_SUCCESS
    assert [after_a_round(gm, die) for die in dice] == [2, 3, 3, 2, 1]


def test_an_incapacitating_one_spares_only_a_victim_of_a_higher_level(gm, expose):
    gm.do("edit_creature", "Hero", level=4)
    expose(traits=["poison", "incapacitation"])
    assert stage(gm) == 0
    gm.do("edit_creature", "Hero", level=3)
    expose(traits=["poison", "incapacitation"])
    assert stage(gm) == 1


def test_a_poison_runs_its_course_while_time_passes_and_is_not_rested_away(gm, expose):
    expose(duration={"rounds": 3})
    assert gm.refused("rest") == "in_danger"
    gm.do("pass_time", minutes=1, faces={20: [FAILURE] * 4})
    assert (gm["Hero"]["hp"], stage(gm)) == (40 - 1 - 2 - 3 - 3, 0)


def test_a_disease_lasts_through_a_night_and_is_saved_against_each_day(gm, expose):
    expose(traits=["disease"], stages=[{"rounds": 14_400}] * 3)
    gm.do("rest", night=True, faces={20: [FAILURE]})
    assert stage(gm) == 1
    gm.do("pass_time", minutes=16 * 60, faces={20: [FAILURE]})
    assert stage(gm) == 2


def test_a_poison_and_a_rage_go_along_to_another_encounter(gm, expose):
    gm.do("start_combat")
    expose(1)
    gm.do("learn", "Hero", abilities=["Rage"])
    gm.do("cast", "Hero", ability="Rage", override=True)
    gm.prepare()
    gm.do("add_party", at=[3, 3])
    gm.show()
    assert (list(gm.effects("Hero")), gm["Hero"]["temporary_hp"]) == (["Bite, stage 2", "Rage"], 3)


@pytest.mark.parametrize(("version", "dc", "damage"), [("elite", 16, "1d4+2 poison"), ("weak", 12, "1d4-2 poison")])
def test_a_version_changes_the_dcs_and_damage_inside_steps(gm, version, dc, damage):
    spit = {"step": "check", "check": {"save": "reflex", "dc": 14}, "damage": "1d4 poison"}
    abilities = [{"name": "Centipede Venom", "passive": True}, {"name": "Spit", "steps": [spit]}]
    entry = ok(gm.request("POST", f"{gm.table_path}/library", json={"name": "Bug", "abilities": abilities}))["id"]
    gm.do("add_from_library", entry=entry, at=[3, 3], version=version)
    venom, spit = gm.view()["creatures"][0]["abilities"]
    course, step = venom["rules"][0]["do"][0], spit["steps"][0]
    assert (course["dc"], course["stages"][0]["damage"]) == (step["check"]["dc"], step["damage"]) == (dc, damage)


@pytest.mark.parametrize("returns", [True, False])
def test_a_delay_brings_the_save_forward_and_that_turn_has_no_other(gm, expose, returns):
    gm.do("start_combat")
    expose(stages=[{}] * 5)
    gm.next()
    gm.do("delay", "Hero", faces={20: [FAILURE]})
    assert stage(gm) == 2
    if returns:
        gm.do("return_from_delay", "Hero")
    gm.do("end_turn", "Snake", faces={20: [FAILURE]})
    if returns:
        gm.do("end_turn", "Hero", faces={20: [FAILURE]})
    assert stage(gm) == 2
    if returns:
        gm.next()
    gm.do("end_turn", "Hero", faces={20: [FAILURE]})
    assert stage(gm) == 3


def test_one_that_lasts_until_a_roll_ends_with_its_next_save(gm):
    gm.add("Asp", [0, 0])
    gm.add("Victim", [1, 0], side="party", hp=30)
    stages = [{"conditions": {"clumsy": 1}}] * 3
    bite = {"step": "afflict", "dc": 40, "stages": stages, "duration": {"until": ["rolls"]}}
    gm.do("learn", "Asp", ability={"name": "Venom", "steps": [bite]})
    gm.do("cast", "Asp", ability="Venom", targets=["Victim"])
    assert gm["Victim"]["conditions"] == {"clumsy": 1}
    gm.do("pass_time", minutes=1)
    assert gm["Victim"]["conditions"] == {}
