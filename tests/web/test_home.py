import re

from tests.support.table import ok


def words_at_home(person):
    response = person.request("GET", "/")
    assert response.status_code == 200
    return " ".join(re.sub("(?s)<svg.*?</svg>|<[^>]*>", " ", response.text).split())


def test_the_home_page_shows_the_partys_present_health_and_where_it_is(gm):
    mina = gm.join()
    gm.add("Amiri", [1, 1], seat=mina.seat, hp=20, level=3)
    gm.add("Wick", [2, 1], side="party", hp=10)
    gm.add("Ogre", [5, 5], hp=50)
    gm.do("damage", "Amiri", amount=7)
    assert "The party Fight Amiri Level 3 · Mina 13/20 Wick Level 1 10/10 Encounters" in words_at_home(gm)
    ok(gm.request("PATCH", gm.path, json={"deleted": True}))
    assert "Between encounters" in words_at_home(gm)


def test_a_players_home_page_has_no_maps_and_no_party(gm):
    mina = gm.join()
    gm.add("Wick", [2, 1], side="party", hp=10, hidden=True)
    html = mina.request("GET", "/").text
    assert "Take your seat" in html and "Wick" not in html and "thumbnail" not in html
