"""What the GM does unseen stops none of a player's undo, redo or amending."""

import pytest

from tests.support.table import strike


@pytest.fixture
def mina(gm):
    mina = gm.join()
    gm.add("Hero", [5, 5], seat=mina.seat, hero_points=1, strikes=[strike()])
    gm.add("Ogre", [6, 5], ac=20, hp=50)
    return mina


def test_a_player_undoes_and_redoes_past_changes_that_they_did_not_see(gm, mina):
    mina.do("move", "Hero", to=[3, 5])
    gm.add("Lurker", [20, 5], hidden=True)
    mina.do("undo")
    assert (gm["Hero"]["at"], gm.names()) == ([5, 5], ["Hero", "Ogre", "Lurker"])
    gm.do("place_creature", "Lurker", at=[21, 5])
    mina.do("redo")
    assert (gm["Hero"]["at"], gm["Lurker"]["at"]) == ([3, 5], [21, 5])
    for _entry in range(3):
        gm.do("undo")
    assert (gm["Hero"]["at"], gm.names()) == ([5, 5], ["Hero", "Ogre"])


def test_a_hero_point_can_be_spent_after_a_change_that_its_player_did_not_see(gm, mina):
    mina.do("strike", "Hero", target="Ogre", strike="Sword", die=2, damage=7)
    gm.add("Lurker", [20, 5], hidden=True)
    mina.do("reroll", "Hero", die=15)
    assert (gm["Ogre"]["hp"], gm.names()) == (43, ["Hero", "Ogre", "Lurker"])
    gm.do("undo")
    assert (gm["Ogre"]["hp"], gm["Hero"]["hero_points"], gm.names()) == (50, 1, ["Hero", "Ogre", "Lurker"])


def test_an_undo_never_takes_back_what_the_gm_changed_unseen_of_the_same_creature(gm, mina):
    mina.do("move", "Hero", to=[3, 5])
    gm.do("set_detection", "Hero", state="hidden")
    assert mina.refused("undo") == "not_yours"
