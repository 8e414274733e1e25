import pytest


@pytest.fixture
def fight(gm):
    for place, name in enumerate("ABC"):
        gm.add(name, [place, 0], initiative=30 - 10 * place)
    gm.do("start_combat")
    return gm


def test_initiative_is_rolled_if_not_given_and_foes_win_ties(gm, dice):
    gm.add("Hero", [0, 0], side="party", initiative=15)
    gm.add("First", [1, 0], initiative=15)
    gm.add("Second", [2, 0], perception=5)
    gm.add("Quick", [3, 0], side="party", initiative=16)
    dice.append(10)
    gm.do("start_combat")
    assert (gm.order, gm.active, gm.view()["round"]) == (["Quick", "First", "Second", "Hero"], "Quick", 1)


def test_a_turn_brings_three_actions_and_one_reaction(fight):
    fight.do("set_actions", "B", reaction_ready=False)
    assert (fight["A"]["actions_left"], fight["B"]["actions_left"]) == (3, 0)
    fight.next()
    assert (fight["A"]["actions_left"], fight["B"]["actions_left"], fight["B"]["reaction_ready"]) == (0, 3, True)


def test_the_gm_decides_who_may_react_before_their_first_turn(gm):
    gm.add("A", [0, 0], initiative=3)
    gm.add("B", [1, 0], initiative=2)
    gm.add("C", [2, 0], initiative=1)
    gm.do("set_scene", early_reactions=False)
    gm.do("start_combat")
    gm.do("set_actions", "C", reaction_ready=True)
    assert [gm[name]["reaction_ready"] for name in "ABC"] == [True, False, True]


def test_a_double_click_cannot_skip_a_turn(fight):
    fight.do("end_turn", "A")
    assert fight.refused("end_turn", "A") == "not_your_turn"


def test_a_newcomer_whose_slot_has_passed_waits_for_the_next_round(fight):
    fight.next()
    fight.add("Early", [5, 5], initiative=25)
    fight.add("Late", [6, 5], initiative=15)
    assert fight.order == ["A", "Early", "B", "Late", "C"]
    assert [fight.next() and fight.active for _ in range(4)] == ["Late", "C", "A", "Early"]


@pytest.mark.parametrize("leaving", ["remove_creature", "leave_combat"])
def test_the_turn_passes_on_when_the_active_creature_leaves(fight, leaving):
    fight.do(leaving, "A")
    assert (fight.order, fight.active) == (["B", "C"], "B")


def test_reordering_gives_nobody_a_second_turn_and_takes_none_away(fight):
    fight.next()
    fight.do("reorder", "A")
    fight.do("reorder", "C", before="B")
    assert fight.order == ["C", "B", "A"]
    assert [(fight.next(), fight.active, fight.view()["round"])[1:] for _ in range(3)] == [("C", 1), ("C", 2), ("B", 2)]


def test_a_creature_returns_from_delay_after_any_turn_and_keeps_that_slot(fight):
    fight.do("delay", "A")
    fight.do("return_from_delay", "A")
    assert fight.active == "B"
    fight.next()
    assert (fight.active, fight["A"]["actions_left"], fight.order) == ("A", 3, ["B", "A", "C"])


def test_two_who_return_from_delay_act_in_the_order_they_asked(fight):
    fight.do("delay", "A")
    fight.do("delay", "B")
    fight.do("return_from_delay", "B")
    fight.do("return_from_delay", "A")
    assert [fight.next() and fight.active for _ in range(3)] == ["B", "A", "C"]
    assert fight.order == ["C", "B", "A"]


def test_a_whole_round_of_delay_loses_the_turn(fight):
    fight.do("delay", "A")
    assert "A Delayed a whole round, and loses that turn." in fight.next(2)
    assert (fight.active, fight.order) == ("A", ["A", "B", "C"])


def test_delay_comes_before_any_action(fight):
    fight.do("move", "A", to=[0, 1])
    assert fight.refused("delay", "A") == "already_acted"


@pytest.mark.parametrize(("slowed", "actions"), [(2, 1), (3, 0)])
def test_stunned_is_paid_off_and_slowed_stays(fight, slowed, actions):
    fight.do("set_condition", "B", name="stunned", value=1)
    fight.do("set_condition", "B", name="slowed", value=slowed)
    assert fight["B"]["conditions"] == {"stunned": 1, "slowed": slowed}
    fight.next()
    assert (fight["B"]["actions_left"], fight["B"]["conditions"]) == (actions, {"slowed": slowed})


def test_ending_the_fight_clears_the_order(fight):
    fight.do("end_combat")
    assert (fight.view()["round"], fight.order, fight["A"]["initiative"]) == (0, [], None)
