import pytest

from tests.support.table import ok, strike


@pytest.fixture
def fight(gm):
    gm.add("Cleric", [5, 5], side="party", initiative=30, level=3, ac=15, hp=20, strikes=[strike()])
    gm.add("Rogue", [0, 0], side="party", initiative=20)
    gm.add("Ogre", [6, 5], initiative=10, ac=15, hp=50, strikes=[strike()])
    gm.do("start_combat")
    return gm


def value(gm, name):
    return gm["Cleric"]["conditions"].get(name, 0)


def knock_out(gm, die=10):
    gm.next(2)
    gm.do("strike", "Ogre", target="Cleric", strike="Sword", die=die, damage=19 if die == 20 else 20)


@pytest.mark.parametrize(
    ("die", "wounded", "dying", "dead"), [(10, 0, 1, False), (20, 0, 2, False), (10, 1, 2, False), (20, 2, 4, True)]
)
def test_a_knock_out_gives_dying_plus_wounded(fight, die, wounded, dying, dead):
    fight.do("set_condition", "Cleric", name="wounded", value=wounded)
    knock_out(fight, die)
    assert (value(fight, "dying"), fight["Cleric"]["dead"]) == (dying, dead)


def test_a_knock_out_moves_its_turn_and_one_undo_takes_back_the_whole_blow(fight):
    knock_out(fight)
    assert fight.order == ["Rogue", "Cleric", "Ogre"]
    fight.do("undo")
    assert (fight.order, fight["Cleric"]["conditions"], fight["Cleric"]["hp"]) == (["Cleric", "Rogue", "Ogre"], {}, 20)


@pytest.mark.parametrize(("die", "dying", "wounded"), [(11, 0, 1), (10, 2, 0), (1, 3, 0)])
def test_a_recovery_check_comes_as_its_turn_starts(fight, die, dying, wounded):
    knock_out(fight)
    fight.next()
    fight.do("end_turn", "Rogue", die=die)
    assert (value(fight, "dying"), value(fight, "wounded"), value(fight, "unconscious")) == (dying, wounded, True)


def test_damage_while_dying_and_doomed_bring_death_nearer(fight):
    knock_out(fight)
    fight.do("damage", "Cleric", amount=1)
    fight.do("set_condition", "Cleric", name="doomed")
    assert (value(fight, "dying"), fight["Cleric"]["dead"]) == (2, False)
    assert "Cleric dies." in fight.do("damage", "Cleric", amount=1)


def test_healing_ends_dying_and_a_heroic_recovery_leaves_no_wound(fight):
    fight.do("set_pools", "Cleric", hero_points=2)
    knock_out(fight)
    fight.do("heal", "Cleric", amount=3)
    assert fight["Cleric"]["conditions"] == {"prone": True, "wounded": 1}
    fight.do("undo")
    fight.do("heroic_recovery", "Cleric")
    assert (fight["Cleric"]["conditions"], fight["Cleric"]["hero_points"]) == ({"prone": True, "unconscious": True}, 0)


def test_twice_its_hit_points_in_one_blow_kills_outright(fight):
    assert "Cleric dies." in fight.do("damage", "Cleric", amount=40)


@pytest.mark.parametrize(
    ("condition", "totals"),
    [
        ("clumsy", [10, 8, 10, 10]), ("drained", [8, 10, 10, 10]), ("enfeebled", [10, 10, 10, 8]),
        ("stupefied", [10, 10, 8, 10]), ("sickened", [8, 8, 8, 8]), ("fatigued", [9, 9, 9, 10]),
        ("fascinated", [10, 10, 10, 8]), ("encumbered", [10, 9, 10, 10]),
    ],
)  # fmt: skip
def test_each_condition_bears_on_its_own_statistics(fight, condition, totals):
    fight.do("set_condition", "Cleric", name=condition, value=2)
    rolled = (
        ok(fight.send("roll_check", "Cleric", statistic=name, die=10))
        for name in ("fortitude", "reflex", "will", "athletics")
    )
    assert [answer["events"][0]["total"] for answer in rolled] == totals


def test_drained_takes_hit_points_that_healing_does_not_return(fight):
    fight.do("set_condition", "Cleric", name="drained", value=3)
    fight.do("heal", "Cleric", amount=50)
    assert fight["Cleric"]["hp"] == 11


def test_frightened_runs_down_and_stunned_takes_the_actions_that_are_left(fight):
    fight.do("set_condition", "Cleric", name="frightened", value=2)
    fight.do("set_condition", "Cleric", name="stunned", value=2)
    assert (fight["Cleric"]["actions_left"], value(fight, "stunned")) == (1, 0)
    assert [fight.next(3) and value(fight, "frightened") for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("condition", "feet", "actions"), [("blinded", 40, 2), ("encumbered", 20, 2)])
def test_conditions_that_slow_a_move(fight, condition, feet, actions):
    fight.do("set_condition", "Cleric", name=condition)
    route = fight.route("Cleric", [1, 5])
    assert (route["feet"], route["actions"]) == (feet, actions)


def test_the_restrained_cannot_attack_and_the_grabbed_may_fumble(fight):
    fight.do("set_condition", "Cleric", name="grabbed")
    assert "Cleric's Interact is disrupted." in fight.do("cast", "Cleric", ability="Interact", flat_die=4)
    fight.do("set_condition", "Cleric", name="restrained")
    assert fight.refused("strike", "Cleric", target="Ogre", strike="Sword") == "cannot_act"


def test_a_lore_is_rolled_as_a_mental_skill(gm):
    gm.add("Sage", [1, 1], skills={"Sailing Lore": 6})
    gm.do("set_condition", "Sage", name="stupefied", value=2)
    rolls = (gm.do("roll_check", "Sage", statistic="sailing-lore", die=10, dc=dc) for dc in (14, 15))
    assert [told[0] for told in rolls] == ["Sage rolls Sailing Lore: success.", "Sage rolls Sailing Lore: failure."]
