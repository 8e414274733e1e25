def test_a_hold_on_what_cannot_be_held_leaves_no_effect(gm):
    gm.add("Hero", [5, 5], side="party")
    gm.add("Rats", [6, 5], traits=["swarm"])
    told = gm.do("cast", "Hero", ability="Grapple", targets=["Rats"], die=12)
    assert (told[-1], gm.effects("Rats")) == ("Rats avoids being grabbed.", {})
