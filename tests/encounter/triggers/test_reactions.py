import pytest

from tests.support.table import strike

GUARD = {"reactions": ["reactive-strike"], "strikes": [strike()], "ac": 15, "hp": 30}


@pytest.fixture
def mina(gm):
    return gm.join()


@pytest.fixture
def fight(gm, mina):
    gm.add("Fighter", [5, 5], seat=mina.seat, initiative=10, **GUARD)
    gm.add("Goblin", [3, 4], initiative=20, ac=15, hp=20, strikes=[strike("Bow", range_increment=60)])
    gm.do("start_combat")
    return gm


@pytest.mark.parametrize(("damage", "ends"), [(10, [4, 4]), (9, [8, 4])])
def test_the_move_pauses_where_it_triggers(fight, mina, damage, ends):
    fight.do("move", "Goblin", to=[8, 4])
    assert (fight["Goblin"]["at"], fight.asked) == ([4, 4], "Fighter")
    assert fight.refused("end_turn", "Goblin") == "prompt_open"
    mina.answer(True, die=20, damage=damage)
    assert (fight["Goblin"]["at"], fight.asked, fight["Fighter"]["reaction_ready"]) == (ends, None, False)


@pytest.mark.parametrize(
    ("before", "command"),
    [
        ({}, {"type": "move", "to": [3, 3], "action": "step"}),
        ({}, {"type": "force_move", "direction": "e", "feet": 20, "kind": "push"}),
        ({"type": "set_actions", "reaction_ready": False}, {"type": "move", "to": [8, 4]}),
        (
            {"type": "set_reaction", "reaction": "Attack of Opportunity", "mode": "never"},
            {"type": "move", "to": [8, 4]},
        ),
        ({"type": "edit_creature", "reactions": []}, {"type": "move", "to": [8, 4]}),
        ({"type": "edit_creature", "ally_of": "foes"}, {"type": "move", "to": [8, 4]}),
        ({"type": "set_condition", "name": "stunned"}, {"type": "move", "to": [8, 4]}),
    ],
)
def test_some_moves_trigger_no_reactive_strike(fight, before, command):
    fight.do("place_creature", "Goblin", at=[4, 4])
    if before:
        fight.do(creature="Fighter", **before)
    fight.do(creature="Goblin", **command)
    assert fight.asked is None and fight["Goblin"]["at"] != [4, 4]


def test_entering_reach_triggers_nothing_but_passing_through_longer_reach_does(fight):
    fight.do("move", "Goblin", to=[4, 4])
    assert fight.asked is None
    fight.do("undo")
    fight.do("edit_creature", "Fighter", strikes=[strike("Glaive", 10, "1d8", "reach")])
    fight.do("move", "Goblin", to=[4, 4])
    assert (fight.asked, fight["Goblin"]["at"]) == ("Fighter", [3, 4])


def test_a_wall_between_them_stops_the_trigger(fight):
    fight.wall([0, 5], [30, 5])
    fight.do("move", "Goblin", to=[8, 4])
    assert fight["Goblin"]["at"] == [8, 4]


def test_one_no_covers_the_move_unless_a_later_square_is_asked_for(fight, mina):
    fight.do("move", "Goblin", to=[8, 4])
    mina.answer(False, later=True)
    assert (fight["Goblin"]["at"], fight.asked) == ([5, 4], "Fighter")
    mina.answer(False)
    assert (fight["Goblin"]["at"], fight["Fighter"]["reaction_ready"]) == ([8, 4], True)


def test_always_strikes_without_asking(fight, mina, dice):
    mina.do("set_reaction", "Fighter", reaction="reactive-strike", mode="always")
    dice.extend([10, 1])
    fight.do("move", "Goblin", to=[8, 4])
    assert (fight["Goblin"]["at"], fight["Goblin"]["hp"]) == ([8, 4], 15)


def test_several_reactors_answer_in_initiative_order_and_the_gm_answers_for_anyone(fight, mina):
    fight.add("Knight", [4, 3], side="party", initiative=15, **GUARD)
    fight.do("place_creature", "Goblin", at=[4, 4])
    fight.do("move", "Goblin", to=[1, 4])
    assert (fight.asked, mina.view()["prompts"], mina.view()["waiting_for_gm"]) == ("Knight", [], True)
    fight.answer(True, die=10, damage=3)
    assert fight.asked == "Fighter"
    fight.answer(True, die=10, damage=4)
    assert (fight["Goblin"]["at"], fight["Goblin"]["hp"]) == ([1, 4], 13)


def test_undo_takes_back_a_move_with_the_answers_to_its_prompts(fight, mina):
    before = fight.view()
    fight.do("move", "Goblin", to=[8, 4])
    mina.answer(False, later=True)
    mina.answer(True, die=15, damage=5)
    after = fight.view()
    fight.do("undo")
    assert fight.view() == before
    fight.do("redo")
    assert fight.view() == after


def test_it_neither_takes_nor_adds_to_the_multiple_attack_penalty(fight):
    fight.do("place_creature", "Goblin", at=[4, 4])
    fight.next()
    fight.do("strike", "Fighter", target="Goblin", strike="Sword", die=2)
    fight.do("move", "Goblin", to=[1, 4], override=True)
    assert "Fighter Strikes Goblin with Sword: hit." in fight.answer(True, die=5, damage=1)
    assert fight["Fighter"]["attacks"] == 1


@pytest.mark.parametrize(("die", "effects"), [(10, ["Ward"]), (20, [])])
def test_a_critical_hit_disrupts_manipulate_and_its_actions_are_lost(fight, mina, die, effects):
    fight.do("place_creature", "Goblin", at=[4, 4])
    fight.do("act", "Goblin", name="Ward", actions=2, traits=["manipulate"], targets=["Goblin"], effect={})
    assert fight.effects("Goblin") == {}
    mina.answer(True, die=die, damage=1)
    assert (list(fight.effects("Goblin")), fight["Goblin"]["actions_left"]) == (effects, 1)


def test_a_ranged_attack_triggers_first_and_is_not_disrupted(fight, mina):
    fight.do("place_creature", "Goblin", at=[4, 4])
    fight.do("strike", "Goblin", target="Fighter", strike="Bow", die=10, damage=6)
    assert fight["Fighter"]["hp"] == 30
    mina.answer(True, die=20, damage=1)
    assert (fight["Goblin"]["hp"], fight["Fighter"]["hp"]) == (18, 24)


def test_the_dead_do_not_finish_their_attack(fight, mina):
    fight.do("place_creature", "Goblin", at=[4, 4])
    fight.do("strike", "Goblin", target="Fighter", strike="Bow", die=10, damage=6)
    mina.answer(True, die=20, damage=10)
    assert fight["Fighter"]["hp"] == 30


def test_standing_up_triggers_once_it_is_done(fight):
    fight.do("place_creature", "Goblin", at=[4, 4])
    fight.do("set_condition", "Goblin", name="prone")
    fight.do("stand", "Goblin")
    assert (fight.asked, fight["Goblin"]["conditions"]) == ("Fighter", {})


def test_a_readied_strike_keeps_its_penalty_and_can_itself_be_reacted_to(fight, mina):
    fight.add("Soldier", [4, 6], initiative=1, **GUARD)
    fight.do("strike", "Goblin", target="Fighter", strike="Bow", die=2)
    fight.do("ready", "Goblin", trigger="She moves", action="Bow")
    fight.do("place_creature", "Goblin", at=[4, 4])
    mina.do("move", "Fighter", to=[9, 5])
    assert fight.asked == "Soldier"
    fight.do("react", "Goblin", target="Fighter", die=9, damage=5)
    assert fight.asked == "Fighter"
    assert "Goblin Strikes Fighter with Bow: miss." in mina.answer(False) + fight.log()
    assert fight.asked == "Soldier"
    fight.answer(False)
    assert (fight["Fighter"]["at"], fight["Goblin"]["readied"], fight["Goblin"]["reaction_ready"]) == (
        [9, 5],
        None,
        False,
    )


def test_a_home_made_reaction_is_triggered_by_hand(fight, mina):
    fight.do("edit_creature", "Fighter", reactions=[{"name": "Nimble Dodge", "trigger": "An attack"}])
    assert mina.do("react", "Fighter", reaction="Nimble Dodge") == ["Fighter reacts with Nimble Dodge."]
    assert mina.refused("react", "Fighter", reaction="Nimble Dodge") == "no_reaction"


def test_a_preview_marks_only_the_reactions_that_its_viewer_knows_of(fight, mina):
    fight.add("Soldier", [6, 5], initiative=1, **GUARD)
    fight.next()
    assert (fight.route("Fighter", [2, 5])["provokes"], mina.route("Fighter", [2, 5])["provokes"]) == ([[5, 5]], [])
    mina.do("move", "Fighter", to=[5, 6])
    fight.answer(True, die=2)
    fight.next(3)
    assert mina.route("Fighter", [2, 6])["provokes"] == [[5, 6]]


def test_an_unnoticed_creature_pauses_a_move_only_if_the_gm_sets_it_to(fight, mina):
    fight.add("Lurker", [6, 5], initiative=1, hidden=True, **GUARD)
    fight.next()
    mina.do("move", "Fighter", to=[5, 6])
    assert fight.asked is None
    fight.do("set_reaction", "Lurker", reaction="reactive-strike", while_unnoticed=True)
    mina.do("move", "Fighter", to=[5, 5])
    assert (fight.asked, mina.view()["waiting_for_gm"], mina.names()) == ("Lurker", True, ["Fighter", "Goblin"])


@pytest.mark.parametrize("gone", ["Fighter", "Goblin"])
def test_a_prompt_closes_when_either_creature_is_removed(fight, gone):
    fight.do("move", "Goblin", to=[8, 4])
    fight.do("remove_creature", gone)
    assert fight.asked is None
    assert fight.next()


def test_a_player_opens_a_door_with_an_interact_action_that_provokes(fight, mina):
    door = fight.wall([5, 6], [6, 6], "door")
    fight.add("Soldier", [6, 5], initiative=1, **GUARD)
    fight.next()
    mina.do("set_door", door=door, open=True)
    fight.answer(True, die=20, damage=1)
    assert (fight.map()["walls"][0]["open"], fight["Fighter"]["actions_left"]) == (False, 2)
    mina.do("set_door", door=door, open=True)
    assert fight.map()["walls"][0]["open"]


def test_a_reaction_used_by_hand_takes_its_target_for_whoever_set_it_off(gm):
    gm.add("Knight", [0, 0], side="party")
    gm.add("Brute", [1, 0])
    flash = {"step": "give", "on": "origin", "effect": {"conditions": {"dazzled": 1}}}
    ability = {"name": "Flash", "reaction": True, "triggers": [{"moment": "targeted"}], "steps": [flash]}
    gm.do("learn", "Knight", ability=ability)
    gm.do("react", "Knight", reaction="Flash", target="Brute")
    assert [gm[name]["conditions"] for name in ("Knight", "Brute")] == [{}, {"dazzled": True}]


@pytest.mark.parametrize(("at", "lost"), [([1, 0], 5), ([9, 0], 0)])
def test_the_steps_of_a_reaction_with_an_area_befall_those_whom_it_catches(gm, at, lost):
    gm.add("Knight", [0, 0], side="party", hp=30, initiative=10)
    gm.add("Brute", at, hp=30, initiative=20)
    ability = {"name": "Scour", "reaction": True, "triggers": [{"moment": "turn-start"}]}
    ability |= {"area": {"shape": "emanation", "feet": 5, "affects": "enemies"}}
    gm.do("learn", "Knight", ability=ability | {"steps": [{"step": "damage", "damage": "5"}]})
    gm.do("start_combat")
    gm.next()
    gm.answer(True)
    assert (gm["Knight"]["hp"], gm["Brute"]["hp"]) == (30, 30 - lost)
