import pytest


@pytest.fixture
def mage(gm):
    mina = gm.join()
    gm.add("Mage", [0, 0], seat=mina.seat, hp=20, slots={1: 3}, focus=2)
    gm.do("learn", "Mage", spells=["Bless"])
    return mina


def pools(gm):
    return [gm["Mage"][name] for name in ("slots", "max_slots", "focus", "max_focus")]


def test_a_mistyped_count_does_not_become_the_maximum(gm, mage):
    mage.do("set_pools", "Mage", slots={1: 33}, focus=9)
    mage.do("set_pools", "Mage", slots={1: 1}, focus=1)
    gm.do("edit_creature", "Mage", hp=150)
    gm.do("edit_creature", "Mage", hp=15)
    assert (*pools(gm), gm["Mage"]["max_hp"]) == ({"1": 1}, {"1": 3}, 1, 2, 20)


def test_a_new_pool_takes_its_maximum_from_the_count_that_is_first_spent(gm, mage):
    mage.do("set_pools", "Mage", slots={1: 3, 2: 33})
    mage.do("set_pools", "Mage", slots={1: 3, 2: 3})
    mage.do("cast", "Mage", ability="Bless", rank=2)
    gm.do("rest", night=True)
    assert gm["Mage"]["slots"] == gm["Mage"]["max_slots"] == {"1": 3, "2": 3}


def test_a_player_sets_each_maximum_and_the_count_follows_it_down(gm, mage):
    mage.do("set_pools", "Mage", max_slots={1: 2, 2: 1}, max_focus=3)
    assert pools(gm) == [{"1": 2, "2": 1}, {"1": 2, "2": 1}, 2, 3]
