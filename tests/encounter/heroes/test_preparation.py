"""The party perceives and remembers only while its encounter is shown."""

import pytest

from tests.support.boards import picture_file
from tests.support.files import character
from tests.support.table import Table, ok, strike


@pytest.fixture
def mina(gm):
    """Her hero is in an encounter that is not shown, which the GM works in."""
    mina = gm.join()
    gm.prepare()
    gm.add("Hero", [1, 1], seat=mina.seat, hp=99, ac=10, perception=50)
    return mina


def explored(person):
    page = person.request("GET", person.table.path.removeprefix("/api"), params={"as": "onlooker"}).text
    return page.partition('id="explored"')[2].partition('id="seen"')[0]


def test_nothing_is_logged_explored_or_sighted_until_it_is_shown(gm, mina):
    gm.add("Ogre", [9, 1])
    gm.add("Spy", [2, 2])
    gm.do("remove_creature", "Spy")
    door = gm.wall([12, 1], [12, 2], "door")
    gm.do("set_door", door=door, open=True)
    gm.wall([5, 0], [5, 20])
    gm.show()
    assert (mina.log(), mina.names()) == ([], ["Hero"])
    assert door not in mina.request("GET", gm.path.removeprefix("/api")).text
    seen = explored(mina)
    gm.prepare()
    gm.wall([5, 0], [5, 20])
    gm.do("add_party", at=[1, 1])
    gm.show()
    assert "<image" in seen and explored(mina) == seen


def test_one_that_vanished_or_attacked_in_preparation_leaves_no_marker(gm, mina):
    for name, at in (("Imp", [9, 1]), ("Wisp", [9, 3])):
        gm.add(name, at, strikes=[strike("Dart", range_increment=60)])
        gm.do("set_condition", name, name="invisible")
    gm.do("strike", "Wisp", target="Hero", strike="Dart")
    gm.show()
    assert mina.names() == ["Hero"]
    gm.do("undo")
    assert mina.names() == ["Hero"]
    gm.do("strike", "Wisp", target="Hero", strike="Dart")
    paused = gm.prepare()
    gm.show()
    gm.show(paused)
    assert mina.names() == ["Hero", "?"]


def test_a_reaction_used_in_preparation_is_not_known(gm, mina):
    gm.add("Ogre", [2, 1], reactions=["reactive-strike"], strikes=[strike()], initiative=0)
    gm.do("start_combat")
    gm.do("move", "Hero", to=[1, 5])
    gm.answer(True)
    gm.show()
    assert "reactions" not in mina["Ogre"]


def test_the_players_view_of_an_unshown_encounter_is_what_they_will_see(gm, mina):
    gm.show()
    gm.prepare()
    gm.do("add_party", at=[1, 1])
    gm.wall([5, 0], [5, 20])
    gm.add("Rat", [3, 3])
    gm.add("Ogre", [9, 9])
    foreseen = ok(gm.request("GET", gm.path, params={"as": "onlooker"})), explored(gm)
    gm.show()
    assert foreseen == (mina.view(), explored(mina)) and mina.names() == ["Hero", "Rat"]


def test_a_first_picture_is_not_shown_and_an_import_waits_for_the_gm(client):
    gm = Table(client, width=None)
    mina = gm.join()
    gm.use(gm.upload(picture_file(20, 20), "map.png"))
    assert mina.request("GET", gm.path).status_code == 404
    gm.show()
    mina.imports(character())
    assert gm.names() == []
    gm.do("add_party", at=[1, 1])
    gm.join("Joon").imports(character("Wren"))
    assert mina.names() == ["Tamsin", "Wren"]
