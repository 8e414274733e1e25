def test_a_hold_on_what_cannot_be_held_leaves_no_effect(gm):
    gm.add("Hero", [5, 5], side="party")
    gm.add("Rats", [6, 5], traits=["swarm"])
    told = gm.do("cast", "Hero", ability="Grapple", targets=["Rats"], die=12)
    assert (told[-1], gm.effects("Rats")) == ("Rats avoids being grabbed.", {})


def test_one_who_stands_in_an_area_that_it_is_immune_to_is_not_told_of_at_every_change(gm):
    mina = gm.join()
    gm.add("Hero", [0, 0], seat=mina.seat)
    gm.add("Bones", [4, 4], immunities=["sickened"])
    gm.do("place_area", shape="burst", origin=[4, 4], feet=5, name="Stench", effect={"conditions": {"sickened": 1}})
    told = mina.log()
    gm.add("Lurker", [9, 9], hidden=True)
    assert (mina.log(), gm.do("move", "Hero", to=[1, 0])) == (told, ["Hero Strides 5 ft."])


def test_an_ability_of_steps_alone_leaves_its_immunity(gm):
    gm.add("Hero", [0, 0], side="party")
    gm.add("Ogre", [1, 0], hp=30)
    jab = {"name": "Jab", "immunity_minutes": 1, "steps": [{"step": "damage", "on": "target", "damage": "5"}]}
    gm.do("learn", "Hero", ability=jab)
    gm.do("cast", "Hero", ability="Jab", targets=["Ogre"])
    assert (gm.refused("cast", "Hero", ability="Jab", targets=["Ogre"]), gm["Ogre"]["hp"]) == ("too_soon", 25)


def test_an_areas_bonus_passes_over_one_who_is_immune_to_its_traits(gm):
    gm.add("Bard", [0, 0], side="party")
    gm.add("Golem", [1, 0], side="party", immunities=["mental"])
    gm.add("Squire", [0, 1], side="party")
    gm.do("learn", "Bard", spells=["Bless"])
    gm.do("cast", "Bard", ability="Bless")
    assert [list(gm.effects(name)) for name in ("Golem", "Squire")] == [[], ["Bless"]]
