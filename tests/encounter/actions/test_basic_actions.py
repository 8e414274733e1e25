import pytest

from tests.support.table import strike


@pytest.fixture
def mina(gm):
    return gm.join()


@pytest.fixture
def fight(gm, mina):
    gm.add("Hero", [5, 5], seat=mina.seat, initiative=20, ac=15, hp=30, strikes=[strike()])
    gm.add("Ogre", [6, 5], initiative=10, ac=20, hp=50, strikes=[strike("Rock", range_increment=50)])
    gm.do("start_combat")
    return gm


def use(person, ability, die, *targets, creature="Hero", **more):
    """Every modifier is +0, so every DC is 10."""
    return person.do("cast", creature, ability=ability, die=die, targets=targets, **more)


@pytest.mark.parametrize(("die", "x", "mine"), [(20, 8, {}), (10, 7, {}), (9, 6, {}), (1, 6, {"prone": True})])
def test_a_shove_moves_its_target(fight, mina, die, x, mine):
    use(mina, "Shove", die, "Ogre")
    assert (fight["Ogre"]["at"], fight["Hero"]["conditions"], fight["Hero"]["attacks"]) == ([x, 5], mine, 1)


def test_maneuvers_take_the_multiple_attack_penalty_and_a_size_limit(fight, mina):
    use(mina, "Trip", 2, "Ogre")
    assert "Hero rolls Athletics: failure." in use(mina, "Trip", 13, "Ogre")
    fight.do("undo")
    assert "Hero rolls Athletics: success." in use(mina, "Trip", 14, "Ogre")  # a free hand is agile
    fight.do("edit_creature", "Ogre", size="huge")
    assert mina.refused("cast", "Hero", ability="Trip", targets=["Ogre"]) == "too_large"


def test_a_critical_trip_hurts(fight, mina, dice):
    dice.append(4)
    use(mina, "Trip", 20, "Ogre")
    assert (fight["Ogre"]["conditions"], fight["Ogre"]["hp"]) == ({"prone": True}, 46)


def test_a_reposition_stays_in_reach(fight, mina):
    use(mina, "Reposition", 20, "Ogre", toward=[6, 9])
    assert fight["Ogre"]["at"] == [6, 6]


def test_a_grapple_holds_until_it_is_escaped_or_the_holder_moves(fight, mina):
    use(mina, "Grapple", 10, "Ogre")
    fight.next()
    assert fight.refused("move", "Ogre", to=[9, 5]) == "cannot_act"
    use(fight, "Escape", 10, creature="Ogre")
    assert fight["Ogre"]["conditions"] == {}
    fight.do("undo")
    fight.next()
    assert "Grapple ends on Ogre: its source moved." in mina.do("move", "Hero", to=[4, 5])


def test_demoralize_frightens_once_in_ten_minutes(fight, mina):
    use(mina, "Demoralize", 20, "Ogre")
    assert fight["Ogre"]["conditions"] == {"frightened": 2}
    assert mina.refused("cast", "Hero", ability="Demoralize", targets=["Ogre"]) == "too_soon"


def test_the_mindless_are_not_demoralized(fight, mina):
    fight.do("edit_creature", "Ogre", immunities=["mental"])
    assert use(mina, "Demoralize", 20, "Ogre")[-1] == "Demoralize has no effect on Ogre."


def test_tumble_through_opens_a_difficult_way_through_a_foe(fight, mina):
    fight.wall([0, 5], [30, 5])
    fight.wall([0, 6], [30, 6])
    assert mina.route("Hero", [8, 5]) is None
    use(mina, "Tumble Through", 10, "Ogre")
    assert mina.do("move", "Hero", to=[8, 5]) == ["Hero Strides 20 ft."]
    assert (fight["Hero"]["actions_left"], mina.route("Hero", [4, 5])) == (2, None)


def test_a_leap_clears_a_pit_but_goes_no_farther_than_ten_feet(fight, mina):
    fight.paint("pit", *[[4, y] for y in range(20)])
    assert mina.refused("move", "Hero", to=[2, 5], action="leap") == "too_far"
    mina.do("move", "Hero", to=[3, 5], action="leap")
    assert (fight["Hero"]["at"], fight["Hero"]["hp"]) == ([3, 5], 30)


def test_taking_cover_and_aid_change_the_next_roll(fight, mina):
    fight.add("Friend", [6, 4], side="party", initiative=1, strikes=[strike()])
    use(fight, "Take Cover", None, creature="Ogre", override=True)
    use(fight, "Aid", 5, "Hero", creature="Friend")
    assert "Hero Strikes Ogre with Sword: miss." in mina.do("strike", "Hero", target="Ogre", strike="Sword", die=10)
    fight.do("undo")
    assert "Hero Strikes Ogre with Sword: hit." in mina.do("strike", "Hero", target="Ogre", strike="Sword", die=11)
    assert (fight.effects("Hero"), fight["Friend"]["reaction_ready"]) == ({}, False)


def test_hide_sneak_and_seek_change_detection(fight, mina):
    fight.next()
    use(fight, "Hide", 15, creature="Ogre")
    assert mina["Ogre"]["name"] == "Ogre"
    fight.do("place_area", shape="burst", feet=15, origin=[9, 5], obscures="mist")
    assert mina.names() == ["Hero", "?"]
    fight.do("move", "Ogre", to=[8, 5], action="sneak", die=15)
    assert mina.names() == ["Hero"]
    fight.next()
    assert use(mina, "Seek", 9) == ["Hero uses Seek."]
    assert mina.names() == ["Hero"]
    assert use(mina, "Seek", 10) == ["Hero uses Seek."]
    assert mina.names() == ["Hero", "?"]
    use(mina, "Seek", 10)
    assert mina.names() == ["Hero", "Ogre"]


def test_dismiss_takes_an_action(fight, mina):
    mina.do("add_effect", name="Light", source="Hero", target="Hero", duration={"minutes": 1})
    mina.do("dismiss", effect=mina.created)
    assert (fight.effects("Hero"), fight["Hero"]["actions_left"]) == ({}, 2)


def test_a_seek_never_reveals_what_the_gm_hides_but_tells_the_gm(fight, mina):
    fight.add("Spy", [5, 7], hidden=True, initiative=1)
    fight.add("Imp", [5, 8], initiative=1)
    fight.do("set_condition", "Imp", name="undetected")
    use(mina, "Seek", 20)
    assert mina.names() == ["Hero", "Ogre", "Imp"]
    assert "Hero's Perception against Spy: critical success." in fight.log()
