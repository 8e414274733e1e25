import pytest
from fastapi.testclient import TestClient

from app.library.foundry.hazard_workings import read_workings
from app.live.hall import Hall
from app.server import create_app
from app.settings import Settings
from tests.support.server import HOST_KEY
from tests.support.table import Table, ok, strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    skills = {"skills": {"thievery": 9, "crafting": 9}, "ranks": {"thievery": 1}}
    gm.add("Ash", [1, 1], seat=mina.seat, level=2, ac=18, hp=60, rolls_unaided=True, strikes=[strike()], **skills)
    return mina


def lay(gm, entry, at=(4, 1), *, found=False):
    gm.do("add_from_library", entry=entry, at=at)
    gm.ids["Trap"] = gm.created
    if found:
        gm.do("edit_creature", "Trap", hidden=False)
    return gm.ids["Trap"]


def state(gm):
    return gm["Trap"]["mechanism"]["state"]


def test_entering_a_trigger_stops_the_move_and_the_gm_springs_it(gm, mina):
    lay(gm, "dart-plate")
    assert mina.route("Ash", [7, 1])["hazards"] == []
    mina.do("move", "Ash", to=[7, 1])
    assert (mina.names(), mina.view()["prompts"], mina["Ash"]["at"]) == (["Ash"], [], [4, 1])
    assert gm.view()["prompts"][0]["name"] == "Dart"
    gm.answer(True, faces={20: [7], 6: [4]})
    assert (mina.names(), mina["Ash"]["at"], mina["Ash"]["hp"]) == (["Ash", "Dart Plate"], [4, 1], 53)
    gm.do("undo")
    assert (mina.names(), mina["Ash"]["at"], mina["Ash"]["hp"], state(gm)) == (["Ash"], [1, 1], 60, "armed")


def test_teleporting_into_a_trigger_sets_it_off_too(gm, mina):
    lay(gm, "dart-plate")
    mina.do("learn", "Ash", spells=["Translocate"])
    mina.do("cast", "Ash", ability="Translocate", to=[4, 1])
    gm.answer(True, faces={20: [7], 6: [4]})
    assert (mina["Ash"]["at"], mina["Ash"]["hp"]) == ([4, 1], 53)


@pytest.mark.parametrize(
    ("fighting", "to", "via", "feet", "sprung"),
    [
        (True, [5, 1], [], 25, False),
        (True, [6, 1], [], 25, True),
        (False, [6, 1], [], 30, False),
        (False, [6, 1], [[4, 1]], 25, True),
    ],
)
def test_a_route_goes_round_a_found_trap_unless_that_costs_an_action_in_a_fight(
    gm, mina, fighting, to, via, feet, sprung
):
    lay(gm, "dart-plate", found=True)
    if fighting:
        gm.do("start_combat")
    assert mina.route("Ash", to, via=via)["feet"] == feet
    mina.do("move", "Ash", to=to, via=via)
    assert bool(gm.asked) == sprung


def test_a_move_goes_on_if_the_gm_says_no_and_is_asked_once_for_all_its_squares(gm, mina):
    lay(gm, "falling-stones")
    mina.do("move", "Ash", to=[7, 1])
    gm.answer(False)
    assert (gm.asked, mina.names(), mina["Ash"]["at"]) == (None, ["Ash"], [7, 1])


def test_a_hazard_whose_reaction_is_not_automated_offers_its_strikes(gm, mina):
    needle, reaction = strike("Needle", 10, "3 piercing"), {"name": "Prick", "reaction": True, "text": "It stings."}
    gm.add("Trap", [4, 1], traits=["hazard"], hidden=True, hazard={"rank": 1}, strikes=[needle], abilities=[reaction])
    mina.do("move", "Ash", to=[4, 1])
    assert gm.view()["prompts"][0]["options"] == ["Needle"]
    gm.answer(True, strike="Needle", die=8)
    assert gm["Ash"]["hp"] == 57


def test_a_trap_that_waits_for_the_gm_survives_a_restart(tmp_path):
    def started():
        return TestClient(create_app(Hall(Settings(data=tmp_path, host_key=HOST_KEY))))

    with started() as client:
        gm = Table(client)
        gm.add("Ash", [1, 1], side="party", ac=10, hp=20)
        lay(gm, "dart-plate")
        gm.do("move", "Ash", to=[7, 1])
    with started() as gm.client:
        gm.answer(True, die=5, damage=6)
        assert (gm["Ash"]["hp"], gm["Ash"]["at"], state(gm)) == (14, [4, 1], "sprung")


def test_a_trap_stops_the_partys_move_and_those_behind_close_up(gm, mina):
    gm.add("Bo", [0, 1], side="party")
    lay(gm, "blade-post", (6, 1))
    gm.do("move_party", to=[9, 1])
    gm.answer(True)
    assert (gm["Ash"]["at"][0], gm["Bo"]["at"][0], {*gm.order}) == (5, 4, {"Ash", "Bo", "Trap"})


def test_a_leap_clears_a_plate_and_a_push_onto_it_does_not(gm, mina):
    lay(gm, "dart-plate", (2, 1), found=True)
    assert mina.route("Ash", [3, 1], via=[[2, 1]])["hazards"] == [[2, 1]]
    mina.do("move", "Ash", to=[3, 1], action="leap")
    assert gm.asked is None
    gm.do("force_move", "Ash", direction="w", feet=5, kind="push")
    assert gm.asked == "Trap"


@pytest.mark.parametrize(("sprung", "at", "hp"), [(True, [3, 1], 54), (False, [5, 1], 60)])
def test_a_push_across_a_trigger_waits_there_and_goes_on_only_if_the_gm_says_no(gm, mina, sprung, at, hp):
    lay(gm, "dart-plate", (3, 1))
    gm.add("Ogre", [0, 1])
    gm.do("act", "Ogre", name="Gust", steps=[{"step": "force", "on": "target", "feet": 20}], targets=["Ash"])
    assert (gm.asked, mina["Ash"]["at"], mina.names()) == ("Trap", [3, 1], ["Ash", "Ogre"])
    gm.answer(sprung, **{"die": 10, "damage": 6} if sprung else {})
    assert (gm.asked, mina["Ash"]["at"], mina["Ash"]["hp"]) == (None, at, hp)


def test_a_trap_springs_once_for_two_who_are_pushed_into_it_together(gm, mina):
    gm.add("Bo", [1, 2], side="party")
    gm.add("Ogre", [0, 1])
    gm.do("add_hazard", name="Drip", at=[2, 0], hazard={"across": 3, "down": 9, "rank": 4}, damage="1 acid")
    gm.do("act", "Ogre", name="Gust", steps=[{"step": "force", "on": "target", "feet": 15}], targets=["Ash", "Bo"])
    gm.answer(True)
    assert (gm.view()["prompts"], gm.log().count("Drip springs.")) == ([], 1)


def test_the_gm_is_no_longer_asked_about_a_trap_that_is_disabled_meanwhile(gm, mina):
    trap = lay(gm, "dart-plate")
    mina.do("move", "Ash", to=[7, 1])
    gm.do("set_hazard", hazard=trap, state="disabled")
    assert (gm.asked, gm["Ash"]["at"]) == (None, [7, 1])


def test_a_creature_that_is_summoned_onto_a_trigger_sets_it_off(gm, mina):
    lay(gm, "dart-plate")
    mina.do("learn", "Ash", spells=["Summon Animal"])
    mina.do("cast", "Ash", ability="Summon Animal", to=[4, 1], option="Granary Rat")
    assert gm.view()["prompts"][0]["about"] == gm.view()["creatures"][-1]["id"] != gm.ids["Ash"]


def test_a_flier_sets_off_a_plate_only_when_it_falls_on_it(gm, mina):
    lay(gm, "dart-plate")
    gm.add("Bat", [3, 1], elevation=10, hp=20, speeds={"fly": 30})
    gm.do("move", "Bat", to=[4, 1], action="fly")
    assert gm.asked is None
    gm.do("fall", "Bat")
    assert gm.asked == "Trap"


def test_one_who_is_spat_out_into_a_trigger_sets_it_off(gm, mina):
    gm.add("Toad", [2, 1], size="large")
    gm.do("act", "Toad", name="Gulp", effect={"conditions": {"grabbed": 1}, "inside": True}, targets=["Ash"])
    gm.do("add_hazard", name="Drip", at=[0, 0], hazard={"across": 9, "down": 9, "rank": 4}, damage="1 acid")
    gm.do("set_condition", "Ash", name="grabbed", value=0)
    assert [each["about"] for each in gm.view()["prompts"]] == [gm.ids["Ash"]]


def test_growing_into_a_trigger_sets_it_off(gm, mina):
    lay(gm, "dart-plate", (2, 2))
    mina.do("learn", "Ash", spells=["Enlarge"])
    mina.do("cast", "Ash", ability="Enlarge", targets=[gm.ids["Ash"]])
    assert (gm["Ash"]["size"], gm.asked) == ("large", "Trap")


def test_a_sensor_does_not_reach_through_a_wall(gm, mina):
    gm.wall([0, 2], [9, 2])
    lay(gm, "flame-glyph", (4, 2))
    mina.do("move", "Ash", to=[7, 1])
    assert gm.asked is None


def test_a_home_made_hazard_strikes_all_in_its_trigger_and_resets_by_the_clock(gm, mina):
    gm.add("Bo", [6, 1], side="party", level=2, hp=30)
    figures = {"save": "reflex", "dc": 15, "damage": "8 acid", "effect": {"conditions": {"prone": 1}}}
    gm.do("add_hazard", name="Drip", at=[4, 1], stealth_dc=99, hazard={"across": 3, "reset_minutes": 10}, **figures)
    gm.ids["Trap"] = gm.created
    mina.do("move", "Ash", to=[4, 1])
    gm.answer(True, faces={20: [10, 15]})
    assert [(gm[each]["hp"], gm[each]["conditions"]) for each in ("Bo", "Ash")] == [(22, {"prone": True}), (56, {})]
    gm.do("pass_time", minutes=9)
    assert state(gm) == "sprung"
    gm.do("pass_time", minutes=1)
    assert state(gm) == "armed"


def test_a_simple_hazard_gives_a_fifth_of_a_creatures_xp_once(gm, mina):
    for name in "BCD":
        gm.add(name, [9, 9], side="party", level=2)
    trap, awards = lay(gm, "falling-stones"), []
    for change in ("disabled", "armed", "disabled"):
        awards += [
            each["xp"] for each in ok(gm.send("set_hazard", hazard=trap, state=change))["events"] if "xp" in each
        ]
    assert awards == [8]


def test_disabling_takes_its_proficiency_its_reach_and_a_success(gm, mina):
    trap = lay(gm, "falling-stones")
    assert mina.refused("disable_hazard", "Ash", hazard=trap) == "not_found"
    gm.do("edit_creature", "Trap", hidden=False)
    assert mina.refused("disable_hazard", "Ash", hazard=trap) == "too_far"
    mina.do("move", "Ash", to=[3, 1])
    assert mina.refused("disable_hazard", "Ash", hazard=trap, skill="crafting") == "untrained"
    mina.do("disable_hazard", "Ash", hazard=trap, die=8)
    assert state(gm) == "armed"
    mina.do("disable_hazard", "Ash", hazard=trap, die=9)
    mina.do("move", "Ash", to=[7, 1])
    assert (state(gm), gm.asked) == ("disabled", None)


def test_a_critical_failure_to_disable_sets_it_off(gm, mina):
    mina.do("disable_hazard", "Ash", hazard=lay(gm, "dart-plate", (2, 1), found=True), die=1)
    assert gm.asked == "Trap"


def test_hardness_comes_off_a_blow_and_at_half_its_hit_points_it_is_broken(gm, mina):
    lay(gm, "dart-plate", (2, 1), found=True)
    mina.do("strike", "Ash", target="Trap", strike="Sword", die=20, damage=10)
    assert (gm["Trap"]["hp"], state(gm)) == (9, "armed")
    mina.do("strike", "Ash", target="Trap", strike="Sword", die=10, damage=4)
    assert state(gm) == "disabled"


def test_a_complex_hazard_starts_a_fight_and_takes_turns_until_it_is_disabled(gm, mina):
    trap = lay(gm, "blade-post")
    mina.do("move", "Ash", to=[7, 1])
    gm.answer(True, faces={20: [20, 5, 15]})
    assert (gm.order, gm["Trap"]["actions_left"], gm["Ash"]["at"]) == (["Trap", "Ash"], 1, [3, 1])
    gm.do("cast", "Trap", ability="Routine", faces={20: [15], 10: [4]})
    assert gm["Ash"]["hp"] == 50
    gm.next()
    mina.do("disable_hazard", "Ash", hazard=trap, die=11)
    assert (state(gm), gm["Ash"]["actions_left"]) == ("running", 1)
    gm.next(2)
    mina.do("disable_hazard", "Ash", hazard=trap, die=11)
    assert (state(gm), gm.order) == ("disabled", ["Ash"])


@pytest.mark.parametrize(
    ("words", "ways"),
    [
        ("@Check[thievery|dc:17|name:Pin] (expert) twice on the hinge", [("thievery", 17, 2, 2)]),
        (
            "@Check[arcana|dc:20], or @Check[nature|dc:22] (master) to calm it",
            [("arcana", 20, 3, 1), ("nature", 22, 3, 1)],
        ),
        ("@Check[crafting|dc:19]{Crafting (trained)} to plug each nozzle", [("crafting", 19, 1, None)]),
        ("@Check[thievery|dc:20] to blot it, or @UUID[Some.Spell]{Undo}", [("thievery", 20, 0, 1)]),
        ("@Check[thievery|dc:20] to jam a puppet's joints", [("thievery", 20, 0, None)]),
        ("Sing to it.", []),
    ],
)
def test_an_import_counts_the_successes_that_disable_it_only_where_its_words_are_plain(words, ways):
    read = read_workings("(expert) to hear it", words, "<p>2 hours</p>", "(4 actions) It whirs.")
    assert [tuple(each[name] for name in ("skill", "dc", "rank", "successes")) for each in read["disable"]] == ways
    assert (read["rank"], read["reset_minutes"], read["actions"]) == (2, 120, 4)
