import pytest

from tests.support.table import strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Hero", [2, 5], seat=mina.seat, strikes=[strike("Bow", range_increment=100)], ac=15, hp=30)
    return mina


def notes(person, name="Goblin", **rules):
    judged = next(
        each
        for each in person.preview("targets", "Hero", **rules)["targets"]
        if each["creature"] == person.table.ids[name]
    )
    return judged["refusal"] or judged["notes"]


def knows_ground(person, square):
    return square in person.preview("area", shape="burst", feet=5, origin=square)["squares"]


def test_players_see_what_the_party_sees_and_fog_can_be_switched_off(gm, mina):
    gm.wall([6, 0], [6, 20])
    gm.add("Goblin", [9, 5])
    assert mina.names() == ["Hero"]
    gm.add("Scout", [20, 5], side="party")
    assert "Goblin" in mina.names()
    assert notes(mina) == "Hero has no line of effect to Goblin."
    gm.do("undo")
    gm.do("set_scene", fog=False)
    assert mina.names() == ["Hero", "Goblin"]


def test_ground_is_explored_along_the_whole_path_and_undone_with_it(gm):
    mina = gm.join()
    gm.wall([0, 2], [5, 2])
    gm.wall([6, 2], [30, 2])
    gm.add("Hero", [0, 1], seat=mina.seat)
    assert not knows_ground(mina, [5, 9])
    mina.do("move", "Hero", to=[12, 1])
    assert knows_ground(mina, [5, 9])
    assert mina.refused("undo") == "not_yours"
    gm.do("undo")
    assert not knows_ground(mina, [5, 9])


def test_the_gm_reveals_and_covers_ground_by_hand(gm):
    mina, room = gm.join(), [[10, 0], [20, 0], [20, 10], [10, 10]]
    gm.add("Goblin", [12, 5])
    gm.do("reveal", region=room)
    assert (knows_ground(mina, [12, 5]), knows_ground(mina, [22, 5]), mina.names()) == (True, False, [])
    gm.do("reveal", region=room, explored=False)
    assert not knows_ground(mina, [12, 5])


@pytest.mark.parametrize(
    ("vision", "x", "found"),
    [
        ("normal", 5, []),
        ("normal", 9, ["DC 5 flat check"]),
        ("normal", 12, None),
        ("low-light", 9, []),
        ("low-light", 12, None),
        ("darkvision", 25, []),
    ],
)
def test_a_torch_is_bright_then_dim_then_dark(gm, mina, vision, x, found):
    gm.do("set_scene", light="dark")
    gm.do("edit_creature", "Hero", vision=vision)
    mina.do("carry_light", "Hero", feet=20)
    gm.add("Goblin", [x, 5])
    assert (notes(mina) if "Goblin" in mina.names() else None) == found


def test_a_lit_place_is_visible_from_the_dark(gm, mina):
    gm.do("set_scene", light="dark")
    gm.add("Goblin", [20, 5])
    gm.do("add_light", at=[21, 5], feet=10)
    assert notes(mina, needs_sight=True) == []
    gm.do("edit_light", light=gm.created, lit=False)
    assert mina.names() == ["Hero"]


def test_line_of_sight_needs_a_precise_sense_and_no_opaque_barrier(gm, mina):
    gm.add("Goblin", [6, 5])
    barrier = gm.wall([4, 0], [4, 20], "bars")
    assert notes(mina, needs_sight=True) == []
    gm.do("edit_wall", wall=barrier, kind="curtain")
    gm.do("edit_creature", "Hero", senses=[{"name": "scent", "feet": 30}])
    assert (notes(gm), notes(gm, needs_sight=True)) == (["DC 11 flat check"], "Hero has no line of sight to Goblin.")


@pytest.mark.parametrize(
    ("obscures", "vision", "found"),
    [
        ("mist", "darkvision", ["DC 5 flat check"]),
        ("darkness", "normal", None),
        ("darkness", "darkvision", []),
        ("greater-darkness", "normal", None),
        ("greater-darkness", "darkvision", ["DC 5 flat check"]),
        ("greater-darkness", "greater-darkvision", []),
    ],
)
def test_mist_and_magical_darkness_are_areas(gm, mina, obscures, vision, found):
    gm.do("edit_creature", "Hero", vision=vision)
    gm.add("Goblin", [12, 5])
    gm.do("place_area", shape="burst", feet=10, origin=[12, 5], obscures=obscures)
    assert (notes(mina) if "Goblin" in mina.names() else None) == found


def test_greater_darkness_conceals_from_darkvision_what_lies_behind_it_and_nothing_beside_it(gm, mina):
    gm.do("edit_creature", "Hero", vision="darkvision")
    gm.add("Goblin", [12, 5])
    gm.do("place_area", shape="burst", feet=5, origin=[8, 6], obscures="greater-darkness")
    assert notes(mina) == ["DC 5 flat check"]
    gm.do("place_creature", "Goblin", at=[2, 12])
    assert notes(mina) == []


def test_other_senses_work_in_the_dark(gm, mina):
    gm.do("set_scene", light="dark")
    gm.add("Goblin", [6, 5], hp=9)
    gm.do("edit_creature", "Hero", senses=[{"name": "tremorsense", "feet": 30}])
    assert {key: mina["Goblin"].get(key) for key in ("name", "at", "health", "conditions")} == {
        "name": "?",
        "at": [6, 5],
        "health": None,
        "conditions": {"hidden": True},
    }
    gm.do("place_creature", "Goblin", at=[6, 5], elevation=10)
    assert mina.names() == ["Hero"]
    gm.do("edit_creature", "Hero", senses=[{"name": "echolocation", "acuity": "precise", "feet": 30}])
    assert mina["Goblin"]["name"] == "Goblin"


def test_in_the_dark_a_creature_feels_its_way(gm):
    gm.do("set_scene", light="dark")
    mina = gm.join()
    gm.add("Hero", [2, 5], seat=mina.seat)
    assert mina.refused("move", "Hero", to=[5, 5]) == "no_path"
    assert [mina.do("move", "Hero", to=[x, 5]) for x in (3, 4)] == [["Hero Strides 5 ft."]] * 2


def test_a_creature_that_vanishes_in_view_is_hidden_until_it_moves(gm, mina):
    gm.add("Goblin", [6, 5])
    gm.do("set_condition", "Goblin", name="invisible")
    assert mina.names() == ["Hero", "?"]
    gm.do("move", "Goblin", to=[9, 5])
    assert mina.names() == ["Hero"]


def test_the_gm_overrules_detection_for_one_observer(gm, mina):
    gm.add("Goblin", [6, 5])
    gm.add("Scout", [2, 6], side="party")
    gm.do("set_detection", "Goblin", observer="Hero", state="undetected")
    assert "Goblin" in mina.names()
    assert mina.refused("strike", "Hero", target="Goblin", strike="Bow") == "undetected"
    gm.do("set_detection", "Goblin", observer="Hero")
    assert notes(mina) == []


@pytest.mark.parametrize(
    ("condition", "flat_die", "hp"),
    [("concealed", 4, 20), ("concealed", 5, 15), ("hidden", 10, 20), ("hidden", 11, 15)],
)
def test_the_flat_check_comes_before_the_roll(gm, mina, condition, flat_die, hp):
    gm.add("Goblin", [6, 5], ac=15, hp=20)
    gm.do("set_condition", "Goblin", name=condition)
    mina.do("strike", "Hero", target="Goblin", strike="Bow", flat_die=flat_die, die=10, damage=5)
    assert gm["Goblin"]["hp"] == hp


def test_an_undetected_creature_is_attacked_by_guessing_and_a_miss_does_not_say_why(gm, mina):
    gm.add("Goblin", [6, 5], ac=15, hp=20)
    gm.do("set_detection", "Goblin", state="undetected")
    assert mina.refused("strike", "Hero", target="Goblin", strike="Bow") == "not_found"

    def guess(square, **dice):
        return mina.do("strike", "Hero", square=square, strike="Bow", damage=5, **dice)

    assert guess([7, 7], die=19, flat_die=19) == guess([6, 5], die=19, flat_die=3) == guess([6, 5], die=2, flat_die=19)
    assert guess([6, 5], die=10, flat_die=19)[-1] == "Hero hits something."
    assert gm["Goblin"]["hp"] == 15


def test_an_unseen_attacker_finds_its_target_off_guard_and_gives_its_square_away(gm, mina):
    gm.do("set_scene", light="dark")
    gm.add("Goblin", [9, 5], vision="darkvision", strikes=[strike("Sling", range_increment=50)])
    gm.do("strike", "Goblin", target="Hero", strike="Sling", die=3, damage=4)
    assert mina.log()[-2:] == ["Something Strikes Hero: hit.", "Hero takes 4 slashing damage."]
    assert mina.names() == ["Hero", "?"]
