import pytest


@pytest.mark.parametrize(("rank", "dice"), [(None, "6d6+2"), (5, "10d6+2")])
def test_an_area_spells_formula_is_the_one_that_it_would_use(gm, rank, dice):
    mina = gm.join()
    gm.add("Hero", [5, 5], seat=mina.seat, spell_dc=20)
    gm.add("Ogre", [9, 5])
    mina.do("learn", "Hero", spells=["Fireball"])
    gm.do("add_effect", name="Fury", target="Hero", modifiers=[{"to": "spell-damage", "value": 2}])
    gm.do("set_condition", "Hero", name="frightened")
    seen = mina.preview("formula", "Hero", ability="Fireball", rank=rank)
    assert seen["words"] == f"Reflex save (DC 19). It deals {dice} fire."
    asked = {"type": "formula", "creature": gm.ids["Ogre"], "ability": "Trip"}
    assert mina.request("POST", f"{gm.path}/previews", json=asked).status_code == 403
